"""Who is calling, what they may do, and how often."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, HTTPException, Request, Security
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItemPerMinute
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from handover.store import Memory, Store
from memory.access.api_keys import ApiKey, Permission
from memory.access.idempotency import Made
from memory.identity.scopes import CustomerScope, TenantScope

Result = TypeVar("Result")

MEMORY_OFF = 423
_BEARER = HTTPBearer(scheme_name="ApiKey", description="A key from `tellonce api-key new`.", auto_error=False)
IdempotencyKey = Annotated[
    str | None, Header(min_length=1, max_length=200, description="Makes the request safe to send again for 30 days.")
]


@dataclass(frozen=True)
class Caller:
    store: Store
    key: ApiKey
    retry: tuple[str, str] | None = None
    """The request's idempotency key, and what it asks for."""

    @property
    def tenant(self) -> TenantScope:
        return self.key.tenant

    def on_behalf_of(self, person: str) -> str:
        """The key vouches for the name, so the log holds both."""
        return f"{person} (through {self.key.name})"

    def card(self, memory: Memory, customer: str) -> CustomerScope:
        """Return the scope for the company's own records and for the customer's rights, which need no memory."""
        return memory.customers.known_as(self.tenant, customer)

    def remembered(self, memory: Memory, customer: str) -> CustomerScope:
        scope = self.card(memory, customer)
        if not memory.customers.remembers(scope):
            raise HTTPException(MEMORY_OFF, "This customer has switched memory off, so nothing is recalled or kept.")
        return scope

    async def recall(self, customer: str, work: Callable[[Memory, CustomerScope], Result]) -> Result:
        return await self.store.read(lambda memory: work(memory, self.remembered(memory, customer)))

    async def remember(self, customer: str, work: Callable[[Memory, CustomerScope], Made | None]) -> Made:
        return await self.write(lambda memory: work(memory, self.remembered(memory, customer)))

    async def write(self, work: Callable[[Memory], Made | None]) -> Made:
        def once(memory: Memory) -> Made:
            def write() -> Made:
                return work(memory) or Made()

            return memory.idempotency.once(self.tenant, *self.retry, write) if self.retry else write()

        return await self.store.write(once)


class Gate:
    def __init__(self, store: Store, requests_per_minute: int) -> None:
        self._store = store
        self._rate = RateLimitItemPerMinute(requests_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def reader(self, permission: Permission) -> Any:
        """Return the default for a route's `Caller` parameter."""

        async def admit(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> Caller:
            return Caller(self._store, await self._admit(bearer.credentials if bearer else "", permission))

        return Security(admit, scopes=[permission])

    def writer(self, permission: Permission) -> Any:
        reader = self.reader(permission)

        async def admit(request: Request, idempotency_key: IdempotencyKey = None, caller: Caller = reader) -> Caller:
            if idempotency_key is None:
                return caller
            asked = f"{request.method} {request.scope['path']} {(await request.body()).hex()}"
            return replace(caller, retry=(f"request {idempotency_key}", asked))

        return Depends(admit)

    async def _admit(self, secret: str, permission: Permission) -> ApiKey:
        if not secret or (key := await self._store.read(lambda memory: memory.api_keys.with_secret(secret))) is None:
            fault = "That API key is unknown or was revoked." if secret else "Send `Authorization: Bearer <API key>`."
            raise HTTPException(401, fault, {"WWW-Authenticate": "Bearer"})
        if not await self._limiter.hit(self._rate, key.id):
            window = await self._limiter.get_window_stats(self._rate, key.id)
            wait = max(1, math.ceil(window.reset_time - time.time()))
            fault = f"This key may make {self._rate.amount:,} requests a minute. Try again in {wait} s."
            raise HTTPException(429, fault, {"Retry-After": str(wait)})
        if permission not in key.permissions:
            raise HTTPException(403, f'This key lacks the permission "{permission}".')
        return key
