"""What a conversation's log holds."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from memory.ids import ConversationId, MessageId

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
    QUEUED = "queued"
    REP_JOINED = "rep_joined"
    ENDED = "ended"


class Expecting(StrEnum):
    """The kind of answer that an assistant's message asks for."""

    ANYTHING = "anything"
    YES_NO = "yes_no"
    CODE = "code"
    ADDRESS = "address"
    NOTHING = "nothing"
    """It said goodbye."""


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
