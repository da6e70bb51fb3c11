"""What the phone line needs of the queue and of the dialogue, besides the turns of `channels.port`."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from channels.port import Assistant, ConversationHandle
from memory.conversations.events import Event, Hearing
from memory.identity.scopes import AnyScope
from memory.identity.visits import Visit
from memory.kit.ids import ConversationId, StaffId
from memory.store import Store


@dataclass(frozen=True)
class Rep:
    id: StaffId
    name: str
    phone: str | None
    """Where they are rung. One without it takes calls at the desk."""
    holds: bool
    """They have taken the conversation. Until then it is only offered to them."""
    gone: bool
    """They have gone offline."""


@dataclass(frozen=True)
class Standing:
    """Of a caller who waits on the line for a rep, or is with one."""

    place: int
    hopeless: bool
    """Nobody is there, or all who are have passed."""
    rep: Rep | None


@dataclass(frozen=True)
class Revision:
    """A reply as the log now has it, while a language model words its end."""

    text: str
    settled: int
    """So many characters stay as they are, and can be spoken."""


class EarlySpeech(Protocol):
    def revisions(self, reply: Event) -> AsyncIterator[Revision] | None:
        """Return None if all of the reply is settled. Otherwise it is once they end."""

    def give_up(self) -> None:
        """Have the reply in hand stay as it stands."""


class CallHandover(Protocol):
    """`memory` is a unit of work from `store`, of a type that this package may not import."""

    @property
    def store(self) -> Store: ...

    def topic(self, scope: AnyScope) -> str:
        """Name what is touched when a standing may have changed."""

    def early_speech(self, conversation: ConversationId) -> AbstractContextManager[EarlySpeech]:
        """Meanwhile a reply may be logged when only its start is settled."""

    def standing(self, memory: Any, visit: Visit) -> Standing | None: ...

    def pass_over(self, memory: Any, visit: Visit, rep: StaffId) -> None:
        """Have the conversation wait for somebody else."""

    def offer_callback(self, memory: Any, visit: Visit) -> None:
        """Have the assistant book a callback and say so, asking for a number first if it has none."""

    def vocabulary(self, memory: Any, visit: Visit) -> tuple[str, ...]:
        """Return the names that this caller is likely to say, the likeliest first."""

    def awaits_consent(self, memory: Any, visit: Visit) -> bool:
        """Whether a yes would now start something that cannot be undone."""

    def only_agrees(self, memory: Any, visit: Visit, words: str) -> bool:
        """Whether the words are no more than a yes, an okay or thanks."""

    def asks_again(self, memory: Any, visit: Visit, words: str) -> bool:
        """Whether the words only ask to hear the last thing once more."""


class PhoneAssistant(Assistant, Protocol):
    @property
    def call_handover(self) -> CallHandover: ...

    def speculating(
        self, line: ConversationHandle, text: str, hearing: Hearing
    ) -> AbstractContextManager[Awaitable[str | None] | None]:
        """Work ahead on words that may prove to be a whole turn, and give the likely reply. Nothing is stored.

        A `hear` within this is answered sooner. None means that the work was not begun, as on a busy server.
        """
