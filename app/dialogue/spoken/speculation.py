"""Works on a caller's words while the pause after them is still being waited out.

Nothing of it is stored. What the models made of the words is kept in memory for the real turn, which is taken in the
ordinary way, and the likely reply lets the line have its first sound ready.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from app.dialogue.procedures.look_ups import LookUpsNeeded
from app.dialogue.spoken.corrections import hear_or_revise
from app.dialogue.understanding.encoder import Runs
from handover.store import Memory, Store
from memory.conversations.events import Hearing
from memory.conversations.log import Pending
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, Refused
from memory.kit.ids import ConversationId
from memory.recall.embedding import EmbeddingCache
from memory.redaction.digits import runs

_AT_ONCE = 2
_SHORTEST_CODE = 4


@dataclass
class Memo:
    """The models' outputs by their inputs. They hold a customer's words, so they must go with the turn."""

    embedded: EmbeddingCache = field(default_factory=dict)
    runs: Runs = field(default_factory=dict)


@dataclass
class Speculation:
    ticket: str
    text: str
    hearing: Hearing
    memo: Memo = field(default_factory=Memo)
    is_over: bool = False
    """The caller has gone on, or their turn has ended. Either way no further stage is worth its time."""

    @property
    def may_hold_a_code(self) -> bool:
        """Words that go on from the last are joined to them, so a single digit may complete one."""
        return any(self.hearing.continues or len(run.value) >= _SHORTEST_CODE for run in runs(self.text))

    def as_if_heard(self, memory: Memory) -> tuple[Visit, Pending]:
        """Log the words in a dry run, so that they are redacted and joined to earlier ones as they would be."""
        hear_or_revise(memory, visit := memory.visits.with_ticket(self.ticket), self.text, "speculation", self.hearing)
        if self.is_over or (pending := memory.log.next_pending(visit := memory.visits.again(visit))) is None:
            raise Conflict("The call has moved on.")
        if pending.code_result:
            raise Conflict("Only the real turn may learn what came of a code.")
        return visit, pending


class Speculations:
    """Those of this process."""

    def __init__(self, store: Store, likely_reply: Callable[[Speculation], str | None]) -> None:
        self._store, self._likely_reply = store, likely_reply
        self._held: dict[ConversationId, tuple[Speculation, asyncio.Task[str | None]]] = {}
        self._running: set[asyncio.Task[str | None]] = set()

    @contextmanager
    def on(self, conversation: ConversationId, speculation: Speculation) -> Iterator[Awaitable[str | None] | None]:
        """Yield the likely reply, or None if the words are not worked on. Leaving drops all that was made of them."""
        # A code that was tried in a dry run would not count as an attempt.
        if len(self._running) >= _AT_ONCE or speculation.may_hold_a_code:
            yield None
            return
        self._running.add(task := asyncio.create_task(self._work(speculation)))
        task.add_done_callback(self._running.discard)
        self._held[conversation] = held = (speculation, task)
        try:
            yield asyncio.shield(task)
        finally:
            speculation.is_over = True
            if self._held.get(conversation) is held:
                del self._held[conversation]

    async def take(self, conversation: ConversationId) -> Memo:
        """For the real turn. Waiting for the stage in hand is quicker than doing it again."""
        if conversation not in self._held:
            return Memo()
        speculation, task = self._held.pop(conversation)
        speculation.is_over = True
        await asyncio.wait([task])
        return speculation.memo

    async def _work(self, speculation: Speculation) -> str | None:
        try:
            return await self._store.in_thread(lambda: self._likely_reply(speculation))
        except (LookUpsNeeded, Refused):
            # A look-up is not made on a guess, and the real turn meets any refusal itself.
            return None
        except Exception:
            structlog.get_logger().exception("speculation_failed")
            return None
