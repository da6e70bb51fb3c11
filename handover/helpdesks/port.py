"""What passes between a conversation and any kind of helpdesk."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Protocol

from pydantic import BaseModel


class Failure(Exception):
    """The message is shown to staff. It names the cause, and quotes nothing that was sent or answered."""

    def __init__(
        self, cause: str, *, lasting: bool = False, status: int | None = None, retry_after: timedelta | None = None
    ) -> None:
        super().__init__(cause)
        self.lasting = lasting
        self.status = status
        self.retry_after = retry_after


class Person(BaseModel):
    """A verified customer. What a visitor claims is in the brief only, so that it links to nobody's record there."""

    id: str
    name: str
    email: str | None
    phone: str | None


class BriefLine(BaseModel):
    section: str
    text: str
    source: str
    unconfirmed: bool


class Summary(BaseModel):
    verified: bool
    customer: Person | None
    text: str
    lines: list[BriefLine]


class Said(BaseModel):
    id: str
    at: datetime
    author: str
    name: str
    text: str
    file: bool


class Case(BaseModel):
    handover: str
    conversation: str
    channel: str
    reason: str
    urgent: bool
    language: str | None
    subject: str
    brief: Summary
    transcript: list[Said]


class Change(StrEnum):
    MESSAGE = "message.created"
    BRIEF = "brief.updated"
    LEFT = "customer.left"
    TAKEN_BACK = "handover.taken_back"
    CLOSED = "handover.closed"
    ERASED = "customer.erased"


@dataclass(frozen=True)
class Update:
    id: str
    """The same at every try."""
    change: Change
    said: Said | None = None
    brief: Summary | None = None


@dataclass(frozen=True)
class Reply:
    key: str
    author: str
    text: str


class Ending(StrEnum):
    RESOLVED = "resolved"
    DONE = "done"
    """The assistant takes over again."""
    RETURNED = "returned"
    """It needs a person at the desk."""


@dataclass(frozen=True)
class Ticket:
    """The other side's name for a handover, and how far it has been read."""

    handover: str
    reference: str
    cursor: str = ""


@dataclass(frozen=True)
class Incoming:
    ticket: Ticket
    replies: Sequence[Reply] = ()
    ending: Ending | None = None
    busy: bool = False
    """It can take no update yet."""


class Client(Protocol):
    """Each method raises Failure. With `again`, an earlier try may have succeeded, and must not be repeated."""

    async def check(self) -> str: ...

    async def open(self, case: Case, *, again: bool) -> Incoming: ...

    async def update(self, ticket: Ticket, update: Update, *, again: bool) -> Incoming: ...

    async def news(self, ticket: Ticket) -> Incoming: ...
