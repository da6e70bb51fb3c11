"""How fast a visitor may connect and write."""

import math
import time
from dataclasses import dataclass

from limits import parse
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from channels.chat.protocol import Code, Refusal


@dataclass(frozen=True)
class ChatLimits:
    """Rates in the notation of the `limits` library."""

    connections: str = "600/minute"
    """Sockets from one network address."""
    new_chats: str = "120/minute"
    """Conversations opened from one network address."""
    messages: str = "60/minute"
    """Messages in one conversation."""
    frames: str = "300/minute"
    """Frames of any kind in one conversation. Past this the socket is closed."""


class Throttle:
    def __init__(self, rate: str, what: str) -> None:
        self._rate = parse(rate)
        self._what = what
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def refusal(self, who: str, key: str | None = None) -> Refusal | None:
        """Count one use, and return the refusal if it is one too many."""
        if await self._limiter.hit(self._rate, who):
            return None
        window = await self._limiter.get_window_stats(self._rate, who)
        wait = max(1, math.ceil(window.reset_time - time.time()))
        message = f"Too many {self._what}: the limit is {self._rate}. Try again in {wait} s."
        return Refusal(code=Code.TOO_MANY, message=message, key=key, retry_after=wait)


class Throttles:
    def __init__(self, limits: ChatLimits) -> None:
        self.connections = Throttle(limits.connections, "connections from your network")
        self.new_chats = Throttle(limits.new_chats, "new chats from your network")
        self.messages = Throttle(limits.messages, "messages")
        self.frames = Throttle(limits.frames, "frames")
