"""The frames of the chat socket, as docs/reference/chat-protocol.md describes them."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from memory.conversations.events import Author, Event, Expecting, Kind

MAX_FRAME_CHARS = 65_536

Secret = Annotated[str, Field(min_length=1, max_length=8192)]


class Code(StrEnum):
    MALFORMED = "malformed"
    TOO_LONG = "too_long"
    TOO_MANY = "too_many"
    BUSY = "busy"
    NOT_FOUND = "not_found"
    BAD_TOKEN = "bad_token"
    REFUSED = "refused"


class _FromClient(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Hello(_FromClient):
    type: Literal["hello"]
    agent: str | None = Field(default=None, max_length=100)
    ticket: Secret | None = None
    token: Secret | None = None
    after: int = Field(default=0, ge=0, lt=2**31)
    receipts: bool = False
    mine: bool = False
    """The signed-in customer has said that the visitor's chat which the ticket opens is theirs."""


class Renew(_FromClient):
    type: Literal["renew"]
    token: Secret


class Message(_FromClient):
    type: Literal["message"]
    key: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    text: str


class Ping(_FromClient):
    type: Literal["ping"]


class End(_FromClient):
    type: Literal["end"]


class Typing(_FromClient):
    type: Literal["typing"]
    on: bool


class Seen(_FromClient):
    type: Literal["seen"]
    seq: int = Field(ge=0, lt=2**31)


ClientFrame = Hello | Renew | Message | Ping | End | Typing | Seen
_CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(Annotated[ClientFrame, Field(discriminator="type")])


class Ready(BaseModel):
    type: Literal["ready"] = "ready"
    ticket: str
    company: str
    calls: bool
    """Whether a verified chat can be continued by phone."""
    expires_in: int | None


class Renewed(BaseModel):
    type: Literal["renewed"] = "renewed"
    expires_in: int | None


class Reset(BaseModel):
    type: Literal["reset"] = "reset"
    unclaimed: Literal[True] | None = None


class Ack(BaseModel):
    type: Literal["ack"] = "ack"
    key: str
    seq: int


class Pong(BaseModel):
    type: Literal["pong"] = "pong"


class Status(BaseModel):
    type: Literal["status"] = "status"
    waiting: bool
    left_message: bool
    place: int | None
    typing: bool


class Survey(BaseModel):
    type: Literal["survey"] = "survey"


class Refusal(BaseModel):
    type: Literal["refused"] = "refused"
    code: Code
    message: str
    key: str | None = None
    retry_after: int | None = None


class Shown(BaseModel):
    """The part of an event that a customer may see: no internal ids."""

    type: Literal["event"] = "event"
    seq: int
    at: datetime
    kind: Kind
    author: Author
    text: str
    name: str
    key: str | None
    amends: int | None
    expecting: Expecting
    choices: tuple[str, ...]

    @classmethod
    def of(cls, event: Event) -> Self:
        shown = cls.model_validate(event, from_attributes=True)
        return shown if event.author is Author.CUSTOMER else shown.model_copy(update={"key": None})


ServerFrame = Ready | Renewed | Reset | Ack | Pong | Status | Survey | Refusal | Shown


def parse(text: str | None) -> ClientFrame | Refusal:
    """Read a frame, given None for a binary one. A refusal names the fault and never quotes the frame."""
    if text is None:
        return Refusal(code=Code.MALFORMED, message="A frame must be JSON text, not binary.")
    if len(text) > MAX_FRAME_CHARS:
        return Refusal(code=Code.TOO_LONG, message=f"A frame can hold at most {MAX_FRAME_CHARS:,} characters.")
    try:
        return _CLIENT_FRAME.validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        if len(fault["loc"]) < 2:
            cause = 'A frame must be a JSON object whose "type" is hello, renew, message, typing, seen, ping or end.'
        else:
            cause = f'In a {fault["loc"][0]} frame, "{str(fault["loc"][1])[:40]}" is wrong: {fault["msg"]}.'
        return Refusal(code=Code.MALFORMED, message=cause)
