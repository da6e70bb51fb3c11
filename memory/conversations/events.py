"""What a conversation's log holds."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from memory.kit.ids import ConversationId, MessageId

MAX_MESSAGE_CHARS = 4000


class Channel(StrEnum):
    CHAT = "chat"
    PHONE = "phone"
    EMAIL = "email"
    API = "api"
    """Held by another of the company's agents, which reports it through the HTTP API."""


class Author(StrEnum):
    CUSTOMER = "customer"
    ASSISTANT = "assistant"
    REP = "rep"
    SYSTEM = "system"


class Kind(StrEnum):
    MESSAGE = "message"
    AMENDED = "amended"
    """The text of the event numbered `amends` is now this event's text. An empty one means that it was erased."""
    VERIFIED = "verified"
    SIGNED_OUT = "signed_out"
    """The proof has ended. The conversation goes on as a visitor's, without what was said before."""
    QUEUED = "queued"
    REP_JOINED = "rep_joined"
    SLOWER = "slower"
    """From here on the caller is spoken to slowly, and given longer to answer."""
    USUAL_PACE = "usual_pace"
    CALL_IN = "call_in"
    """The customer wants to go on by phone. Their client fetches the code, which is never in the log."""
    FILE = "file"
    """An attachment. The text is its name."""
    REP_LEFT = "rep_left"
    """The assistant speaks again. QUEUED follows if the conversation waits for somebody else."""
    ENDED = "ended"


class Expecting(StrEnum):
    """The kind of answer that an assistant's message asks for."""

    ANYTHING = "anything"
    YES_NO = "yes_no"
    OUTCOME = "outcome"
    """Whether a step helped. Any words may tell it, and a bare yes or no is a whole answer."""
    CHOICE = "choice"
    """One of the numbered lines that end the message: by its number, its label or any other words."""
    CODE = "code"
    CALL_IN_CODE = "call_in_code"
    ADDRESS = "address"
    DIGITS = "digits"
    """A number of no set length, which may hold letters."""
    DATE = "date"
    NAME = "name"
    NOTHING = "nothing"
    """It said goodbye."""


FREE_FORM = (Expecting.ANYTHING, Expecting.OUTCOME, Expecting.NOTHING)


@dataclass(frozen=True)
class Hearing:
    """What a channel knows of a spoken message, besides its words."""

    confidence: float | None = None
    """The recogniser's, from 0 to 1. None for what was keyed or typed."""
    continues: bool = False
    """The caller went on, just after their last words were taken for a whole turn."""


@dataclass(frozen=True)
class Event:
    id: MessageId
    conversation: ConversationId
    seq: int
    at: datetime
    kind: Kind
    author: Author
    text: str
    name: str = ""
    """The rep's name, on a rep's message and on REP_JOINED."""
    key: str | None = None
    """The idempotency key that the sender gave."""
    reply_to: MessageId | None = None
    amends: int | None = None
    expecting: Expecting = Expecting.ANYTHING
    sources: tuple[str, ...] = ()
    """Ids of the facts, issues, records, articles and messages behind a reply."""
    confidence: float | None = None
    """The recogniser's, on a message that was spoken."""
    redacted: bool = False
    """A secret, or words that the policy forbids, were taken out. A marker that its author typed does not count."""

    @property
    def choices(self) -> tuple[str, ...]:
        """The labels on offer, which are the message's last lines: `1. Label`, `2. Label`."""
        if self.expecting is not Expecting.CHOICE:
            return ()
        lines = self.text.rstrip().split("\n")
        # Numbered steps may come before the choices, so it is the last list that counts.
        first = max((at for at, line in enumerate(lines) if line.startswith("1. ")), default=len(lines))
        listed = [line.partition(". ") for line in lines[first:]]
        in_order = all(number == str(place) for place, (number, _, _) in enumerate(listed, 1))
        return tuple(label.strip() for _, _, label in listed) if in_order else ()
