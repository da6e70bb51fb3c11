"""What the desk asks of a language model, and what it gets back. None of it is stored."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit

DESK_LANGUAGE = "en"
"""Suggestions and draft articles are written in it, since their check knows no other."""

SourceKind = Literal["article", "answer", "record", "brief", "message"]


@dataclass(frozen=True)
class Evidence:
    source: str
    """What `open_source` opens."""
    kind: SourceKind
    title: str
    text: str
    unconfirmed: bool = False
    """It is the customer's own word, or may be out of date."""


@dataclass(frozen=True)
class Material:
    """All that a model may be shown of one conversation."""

    first_name: str | None
    guidance: tuple[str, ...]
    messages: list[Evidence]
    """Each is titled with its author."""
    known: list[Evidence]


@dataclass(frozen=True)
class Remark:
    sentence: str
    reason: str


@dataclass(frozen=True)
class SuggestedReply:
    text: str
    sources: list[Evidence]
    to_check: list[Remark]
    left_out: list[Remark]


@dataclass(frozen=True)
class Translation:
    text: str
    language: str | None
    """The original's."""
    warnings: list[str]


Search = Callable[[str], Awaitable[list[Evidence]]]


class Assistance(Protocol):
    """When the model gives no answer, a call raises Refused, with words fit to show."""

    async def is_offered(self, by: StaffScope) -> bool: ...

    async def language(self, by: StaffScope) -> str:
        """Return the company's, into which messages are translated."""

    async def says_the_same(self, one: str, other: str) -> bool:
        """True also where that cannot be judged."""

    async def suggest(self, by: StaffScope, visit: Visit, material: Material, search: Search) -> SuggestedReply: ...

    async def translate(self, by: StaffScope, visit: Visit, texts: Sequence[str], into: str) -> list[Translation]: ...
