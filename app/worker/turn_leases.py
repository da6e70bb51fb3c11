"""Tells other processes that a slow turn is still in hand, so that they do not pay a model for it again.

A lease only saves work: a turn that two processes take is still answered once.
"""

from collections.abc import Callable, Collection

from limits.aio.storage import Storage

from memory.db.rate_limits import SharedCounts
from memory.kit.ids import ConversationId

RENEW_SECONDS = 2
_LEASE_SECONDS = 5


class TurnLeases:
    def __init__(self, counts: Storage, in_hand: Callable[[], Collection[ConversationId]]) -> None:
        # On SQLite there is no other process to tell.
        self._counts = counts if isinstance(counts, SharedCounts) else None
        self._in_hand = in_hand
        self._earlier: set[ConversationId] = set()

    async def renew(self) -> None:
        """Most turns end before they are seen twice, and cost nothing here."""
        earlier, self._earlier = self._earlier, set(self._in_hand())
        if self._counts:
            for conversation in earlier & self._earlier:
                await self._counts.hold(f"turn/{conversation}", _LEASE_SECONDS)

    async def is_held(self, conversation: ConversationId) -> bool:
        return bool(self._counts and await self._counts.get(f"turn/{conversation}"))
