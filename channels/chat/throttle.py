"""How fast a visitor may connect and write."""

from dataclasses import dataclass

from limits.aio.storage import MemoryStorage, Storage

from channels.chat.protocol import Code, Refusal
from memory.db.rate_limits import Rate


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
    files: str = "60/hour"
    """Files sent from one network address."""
    requests: str = "120/minute"
    """Downloads, ratings and uploads in one conversation."""


class Throttle:
    def __init__(self, storage: Storage, rate: str, what: str) -> None:
        self._rate = Rate(storage, f"chat {what}", rate)
        self._what = what

    async def refusal(self, who: str, key: str | None = None) -> Refusal | None:
        """Count one use, and return the refusal if it is one too many."""
        if not (wait := await self._rate.wait(who)):
            return None
        message = f"Too many {self._what}: the limit is {self._rate.limit}. Try again in {wait} s."
        return Refusal(code=Code.TOO_MANY, message=message, key=key, retry_after=wait)


class Throttles:
    def __init__(self, shared: Storage, limits: ChatLimits) -> None:
        self.connections = Throttle(shared, limits.connections, "connections from your network")
        self.new_chats = Throttle(shared, limits.new_chats, "new chats from your network")
        self.messages = Throttle(shared, limits.messages, "messages")
        self.files = Throttle(shared, limits.files, "files from your network")
        self.requests = Throttle(shared, limits.requests, "requests")
        # It guards this process against a flood, which a count in the database would only pass on.
        self.frames = Throttle(MemoryStorage(), limits.frames, "frames")
