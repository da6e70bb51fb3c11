"""What the transport asks of call policy, and the instructions that it gets back. It decides nothing itself."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from channels.port import Arrival
from channels.voice.leg import Leg
from memory.kit.errors import Refused


class SwitchedOff(Refused):
    pass


class Stopping(Refused):
    pass


@dataclass(frozen=True)
class Asking:
    """What the carrier says of the call in each of its requests."""

    sid: str
    caller: str | None
    """None when it is withheld."""
    called: str | None
    hung_up: bool
    digits: str
    bridged: bool

    @property
    def own_caller_id(self) -> str | None:
        """A carrier passes the caller's own number on, and refuses to forward a call that has none."""
        return None if self.caller else self.called


@dataclass(frozen=True)
class Connect:
    """Stream the call to this server."""

    token: str
    leg: int


@dataclass(frozen=True)
class Ring:
    """Ring a rep's phone."""

    phone: str
    caller_id: str | None
    call: str
    leg: int


@dataclass(frozen=True)
class Whisper:
    """Ask whoever has picked up a rep's phone to take the call."""

    company: str
    call: str
    leg: int


@dataclass(frozen=True)
class Brief:
    """Read these to the rep, and then join them to the caller."""

    lines: list[str]


@dataclass(frozen=True)
class Forward:
    number: str
    caller_id: str | None
    apology: str | None
    follow_up: bool
    """Without it, the carrier asks this server nothing more."""


@dataclass(frozen=True)
class OfferCallback:
    apology: str


@dataclass(frozen=True)
class AskNumber:
    attempt: int


@dataclass(frozen=True)
class HangUp:
    last_words: tuple[str, ...] = ()


Instruction = Connect | Ring | Whisper | Brief | Forward | OfferCallback | AskNumber | HangUp


class Admission(Protocol):
    def running(self) -> AbstractAsyncContextManager[None]:
        """Calls are admitted only within this."""

    async def tenant_of(self, called: str | None) -> str:
        """Return the short name of the tenant that has this number."""

    async def answer(self, arrival: Arrival) -> str:
        """Take a line and return the token that claims it, or raise `TooMany`, `SwitchedOff` or `Stopping`."""

    def claim(self, tenant: str, sid: str | None, token: str) -> AbstractAsyncContextManager[Leg]:
        """Hold the call for one stream. On leaving, `Leg.then` says what becomes of it."""

    async def fallback(self, tenant: str, called: str | None) -> str | None:
        """Return the number for callers who cannot be served."""


class Control(Protocol):
    """Of one tenant. Each method answers one of the carrier's requests."""

    async def answer(self, asking: Asking, agent: str | None) -> Instruction: ...

    async def stream_closed(self, asking: Asking, leg: int) -> Instruction: ...

    async def brief(self, call_id: str, leg: int) -> Instruction:
        """A rep's phone was picked up."""

    async def take(self, asking: Asking, call_id: str, leg: int) -> Instruction:
        """The rep has pressed a key."""

    async def rung(self, asking: Asking, leg: int) -> Instruction:
        """The call to the rep is over, whether or not they took it."""

    async def forwarded(self, asking: Asking) -> Instruction: ...

    async def callback(self, asking: Asking, attempt: int) -> Instruction:
        """With no `attempt` the digits answer the offer. Otherwise they are the number."""

    async def returned(self, call_id: str, status: str) -> None:
        """A call that a rep placed has ended."""
