"""Staff sessions at the desk and the console: the cookie, the limit on sign-in attempts, and the same-origin check."""

from contextlib import aclosing
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response, status
from fastapi.requests import HTTPConnection

from handover.store import Store
from memory.db.rate_limits import Rate
from memory.identity.scopes import Role, StaffScope
from memory.identity.staff import SESSION_LENGTH, NotSignedIn
from memory.kit.errors import Refused, TooMany

COOKIE = "tellonce_desk"
ACTING_AS = "x-acting-as"
FAILURES_PER_ACCOUNT = "10 per 15 minutes"
FAILURES_PER_ADDRESS = "50 per 15 minutes"
_TOO_MANY = "Too many failed attempts to sign in. Try again in 15 minutes."


def set_session_cookie(request: Request, response: Response, token: str) -> None:
    # Behind a proxy that ends TLS, only the Origin header shows that the browser used it.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    seconds = int(SESSION_LENGTH.total_seconds())
    response.set_cookie(COOKIE, token, seconds, secure=secure, httponly=True, samesite="strict")


class SameOrigin:
    """Refuses what a page of another origin asks for. SameSite alone would let a neighbouring subdomain or port in."""

    def __init__(self, public_url: str | None = None) -> None:
        self._public = "{0.scheme}://{0.netloc}".format(urlsplit(public_url)) if public_url else None

    async def __call__(self, connection: HTTPConnection) -> None:
        if not self._allows(connection):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "A page of another site may not use this.")

    def _allows(self, connection: HTTPConnection) -> bool:
        if site := connection.headers.get("sec-fetch-site"):
            return site in ("same-origin", "none")
        host = connection.headers.get("host")
        return connection.headers.get("origin") in (None, self._public, f"http://{host}", f"https://{host}")


class Sessions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._per_account = Rate(self._store.limits, "sign-in/account", FAILURES_PER_ACCOUNT)
        self._per_address = Rate(self._store.limits, "sign-in/address", FAILURES_PER_ADDRESS)

    async def staff(self, connection: HTTPConnection) -> StaffScope:
        staff = await self._store.read(lambda memory: memory.staff.in_session(connection.cookies.get(COOKIE, "")))
        # Tabs share the cookie, so one may still show somebody who has since made way for a colleague.
        # A browser cannot give a socket headers, so there the address says whom the tab shows.
        if (connection.headers.get(ACTING_AS) or connection.query_params.get("as", "")) not in ("", staff.staff):
            raise NotSignedIn("Somebody else has signed in in this browser.")
        return staff

    async def until_signed_out(self, connection: HTTPConnection) -> None:
        """Raise NotSignedIn as soon as the session ends, for a socket that is already open."""
        async with aclosing(self._store.pubsub.watch((await self.staff(connection)).staff)) as changes:
            async for _ in changes:
                await self.staff(connection)

    async def start(self, request: Request, response: Response, staff: StaffScope) -> None:
        set_session_cookie(request, response, await self._store.write(lambda m: m.staff.start_session(staff)))

    async def sign_in(
        self, request: Request, response: Response, email: str, password: str, code: str = ""
    ) -> StaffScope:
        account, address = email.strip().lower(), request.client.host if request.client else ""
        # An account's attempt is counted before it is checked, so that guesses made at once all count.
        if await self._per_address.spent(address) or await self._per_account.wait(account):
            raise TooMany(_TOO_MANY)
        try:
            staff = await self._proved(email, password, code)
        except NotSignedIn:
            await self._per_address.wait(address)
            raise
        await self._per_account.clear(account)
        await self.start(request, response, staff)
        return staff

    async def prove_again(self, staff: StaffScope, password: str, code: str) -> None:
        """Before a change to how they sign in, since a session may have been left open."""
        email = await self._store.read(lambda memory: memory.roster.get(staff, staff.staff).email)
        if await self._per_account.wait(email):
            raise TooMany(_TOO_MANY)
        try:
            await self._proved(email, password, code, staff)
        except NotSignedIn as refusal:
            # They are still signed in.
            raise Refused(str(refusal)) from refusal
        await self._per_account.clear(email)

    async def sign_out(self, request: Request, response: Response) -> None:
        await self._store.write(lambda memory: memory.staff.end_session(request.cookies.get(COOKIE, "")))
        response.delete_cookie(COOKIE)

    async def _proved(self, email: str, password: str, code: str, within: StaffScope | None = None) -> StaffScope:
        staff = await self._store.read(lambda memory: memory.staff.check_password(email, password, within))
        await self._store.write(lambda memory: memory.second_factors.check(staff, code))
        return staff


@dataclass(frozen=True)
class AtLeast:
    """A dependency that gives the member of staff who is signed in, if their role is this one or a higher one."""

    sessions: Sessions
    role: Role

    async def __call__(self, connection: HTTPConnection) -> StaffScope:
        staff, ranks = await self.sessions.staff(connection), list(Role)
        if ranks.index(staff.role) < ranks.index(self.role):
            who = "an admin" if self.role is Role.ADMIN else "a supervisor or an admin"
            raise HTTPException(status.HTTP_403_FORBIDDEN, f"Only {who} may do this.")
        return staff
