"""Limits on how often something may be done. On PostgreSQL all processes count together."""

import math
import time
from collections.abc import Awaitable, Callable
from typing import Any

from limits import parse
from limits.aio.storage import Storage
from limits.aio.strategies import FixedWindowRateLimiter
from sqlalchemy.exc import DBAPIError

from memory.db.engine import Database
from memory.db.secret import Secret

# A count that a crash loses does no harm, so it does not wait for the disk.
_COUNT = """
INSERT INTO rate_window AS w (id, tenant_id, used, ends) VALUES (%(id)s, '', %(amount)s, %(ends)s)
ON CONFLICT (id) DO UPDATE SET
    used = CASE WHEN w.ends > %(now)s THEN w.used ELSE 0 END + excluded.used,
    ends = CASE WHEN w.ends > %(now)s THEN w.ends ELSE excluded.ends END
RETURNING used, set_config('synchronous_commit', 'off', true)
"""
_HOLD = """
INSERT INTO rate_window (id, tenant_id, used, ends) VALUES (%(id)s, '', 1, %(ends)s)
ON CONFLICT (id) DO UPDATE SET ends = excluded.ends
RETURNING used, set_config('synchronous_commit', 'off', true)
"""


class Rate:
    def __init__(self, storage: Storage, name: str, rate: str) -> None:
        """`rate` is in the notation of the `limits` library, such as "60/minute"."""
        self.limit = parse(rate)
        self._name = name
        self._limiter = FixedWindowRateLimiter(storage)

    async def wait(self, who: str) -> int:
        """Count one use. Return 0 if it is allowed, or else the seconds until one is."""
        if await self._limiter.hit(self.limit, self._name, who):
            return 0
        window = await self._limiter.get_window_stats(self.limit, self._name, who)
        return max(1, math.ceil(window.reset_time - time.time()))

    async def spent(self, who: str) -> bool:
        return not await self._limiter.test(self.limit, self._name, who)

    async def clear(self, who: str) -> None:
        await self._limiter.clear(self.limit, self._name, who)


class SharedCounts(Storage):
    """Keys name mail and network addresses, so only their keyed hashes are stored."""

    STORAGE_SCHEME = None

    def __init__(
        self, database: Database, secret: Secret, in_thread: Callable[[Callable[[], Any]], Awaitable[Any]]
    ) -> None:
        super().__init__()
        self._database = database
        self._secret = secret
        self._in_thread = in_thread

    @property
    def base_exceptions(self) -> type[Exception]:
        return DBAPIError

    async def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return int(await self._value(_COUNT, key, amount=amount, ends=time.time() + expiry))

    async def hold(self, key: str, seconds: float) -> None:
        """Keep a count above zero for so long from now."""
        await self._value(_HOLD, key, ends=time.time() + seconds)

    async def get(self, key: str) -> int:
        return int(await self._value("SELECT used FROM rate_window WHERE id = %(id)s AND ends > %(now)s", key))

    async def get_expiry(self, key: str) -> float:
        return await self._value("SELECT ends FROM rate_window WHERE id = %(id)s", key)

    async def check(self) -> bool:
        return bool(await self._value("SELECT 1"))

    async def reset(self) -> None:
        await self._value("DELETE FROM rate_window")

    async def clear(self, key: str) -> None:
        await self._value("DELETE FROM rate_window WHERE id = %(id)s", key)

    async def expire(self) -> None:
        await self._value("DELETE FROM rate_window WHERE ends < %(now)s")

    async def _value(self, statement: str, key: str = "", **values: float) -> float:
        given = {"id": self._secret.derive("rate", key), "now": time.time(), **values}
        return float(await self._in_thread(lambda: self._database.at_once(statement, given)) or 0)
