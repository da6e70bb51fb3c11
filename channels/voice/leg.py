"""One stream of a call. A call has another after a transfer that came to nothing, or when its process stops."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from channels.port import ConversationHandle
from channels.voice.rep_bridge import RepBridge
from memory.conversations.calls.calls import Call, Step
from memory.identity.visits import Visit
from memory.store import Memory

Result = TypeVar("Result")


@dataclass
class Leg:
    call: Call
    line: ConversationHandle
    rep_bridge: RepBridge = field(default_factory=RepBridge)
    must_move: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when this process can hold the call no longer."""
    then: Step = Step.OVER
    """What becomes of the call once this stream has closed."""
    followed: int | None = None
    """The number of the last event that this stream took up, if it spoke for the assistant."""

    def with_visit(self, work: Callable[[Memory, Visit], Result]) -> Callable[[Memory], Result]:
        return lambda memory: work(memory, memory.visits.with_ticket(self.line.ticket))
