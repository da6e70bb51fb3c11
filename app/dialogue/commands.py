"""The closed set of things that a customer's message can mean. One message may give several, in the order said.

Every `text` is a quotation from the message, never a paraphrase, and leaves out greetings and moods.
Only a language model's reading names issues, steps, records and the like by id.
"""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from memory.issues.status import StepStatus
from memory.records import records

RecordKind = records.RecordKind
Span = tuple[int, int]
OrderDetail = Literal["total", "tracking", "ship_to", "placed_on", "items"]


@dataclass(frozen=True, kw_only=True)
class Read:
    """What every command has. Two commands that mean the same are equal, wherever and however surely they were read."""

    span: Span = dataclasses.field(default=(0, 0), compare=False, repr=False)
    """The characters of the message that carry it."""
    confidence: float = dataclasses.field(default=1.0, compare=False, repr=False)
    grounded: bool = dataclasses.field(default=False, compare=False, repr=False)
    """Its reader saw all that is on record, so what it names, or leaves unnamed, is not guessed at again."""


def are_grounded(commands: Iterable[Read]) -> bool:
    return any(command.grounded for command in commands)


@dataclass(frozen=True)
class SlotValue:
    """What a reader found for one slot: keys that it picked, or else the customer's words."""

    slot: str
    message: str
    span: Span
    picked: tuple[str, ...] = ()
    record: str | None = None
    """The one whose items it speaks of."""


@dataclass(frozen=True)
class Social(Read):
    """Talk that carries no request."""

    kind: Literal["greet", "thank", "goodbye", "acknowledge", "complain", "wait", "want_help", "chat"]


@dataclass(frozen=True)
class Affirm(Read):
    pass


@dataclass(frozen=True)
class Deny(Read):
    pass


@dataclass(frozen=True)
class Unsure(Read):
    """Neither yes nor no: "maybe", "I don't know"."""


@dataclass(frozen=True)
class Inform(Read):
    """Gives a detail of the task in hand: "the cordless one", "March 22 then", "I meant the seat"."""

    text: str
    corrects: bool = False
    """It takes the place of a detail that was said or read back."""
    records: tuple[str, ...] = ()
    """Those that the request is for, in place of the one in hand."""
    slots: tuple[SlotValue, ...] = ()


@dataclass(frozen=True)
class Choose(Read):
    """Picks from the choices on offer."""

    number: int | None
    """Counted from 1. None picks them all."""


@dataclass(frozen=True)
class Cancel(Read):
    """Drops the task in hand, or takes back the last request."""

    text: str


@dataclass(frozen=True)
class AskRepeat(Read):
    pass


@dataclass(frozen=True)
class AskAboutAssistant(Read):
    """Whether it is a machine, or what it can do."""


@dataclass(frozen=True)
class ReportProblem(Read):
    text: str
    returning: bool = False
    """Said of a problem told before: "still", "again", "it's back"."""
    separate: bool = False
    """Said to be another problem than the one in hand."""
    started: date | None = None
    article: str | None = None
    """The article that the customer has chosen for it."""
    may_be_a_step: bool = dataclasses.field(default=False, compare=False, repr=False)
    """It may rather tell of a step that has failed."""
    issue: str | None = None
    record: str | None = None


@dataclass(frozen=True)
class ReportStep(Read):
    status: StepStatus
    """PLANNED, ATTEMPTED, FAILED or WORKED."""
    text: str | None = None
    """The action alone, as in "rotated the credential". None points at the step last spoken of: "did that, no luck"."""
    advised: bool = dataclasses.field(default=False, compare=False)
    """It seems to be the step that was just advised, in whatever words."""
    issue: str | None = None
    step: str | None = None
    advice: str | None = None
    """The article's step that the action is."""


@dataclass(frozen=True)
class DenyStep(Read):
    """Says that a step was not done, which takes back any earlier word that it was."""

    text: str | None = None
    retracts: bool = dataclasses.field(default=False, compare=False)
    """They say that they told it wrongly before."""
    step: str | None = None


@dataclass(frozen=True)
class AskAboutStep(Read):
    """Asks about the advised step: "how do I do that?", "for how long?"."""

    text: str


@dataclass(frozen=True)
class ReportFixed(Read):
    """The problem is gone, and no step is credited."""

    text: str
    issue: str | None = None


@dataclass(frozen=True)
class DeclineStep(Read):
    """The advised step cannot or will not be done: "I have no access to the router", "anything else I can try?"."""


@dataclass(frozen=True)
class StateFact(Read):
    """What the customer says of themselves, as true now. Never a question, a supposition or another person's wish."""

    field: str
    value: str
    doubtful: bool = False
    """Hedged by the customer, or read with little confidence."""
    reason: str | None = None
    about: Literal["me", "us"] | None = dataclasses.field(default=None, compare=False)
    """Whether the words say that it is theirs alone, or their team's."""


@dataclass(frozen=True)
class WithdrawFact(Read):
    """Says that a value no longer holds, and gives no other."""

    field: str
    value: str | None = None


@dataclass(frozen=True)
class AskFact(Read):
    field: str
    earlier: bool = False
    """Asks for the value before the current one."""
    on: date | None = None


@dataclass(frozen=True)
class AskProfile(Read):
    """Asks for all that is remembered."""


@dataclass(frozen=True)
class AskRecord(Read):
    """Asks about, or brings up, the customer's own order, installation (any booked visit) or subscription."""

    kind: str
    text: str
    stated: bool = False
    """A claim about the record, not a question: "I'm on the Enterprise plan"."""
    item: str | None = dataclasses.field(default=None, compare=False)
    """The words that say which."""
    detail: OrderDetail | None = None
    every: bool = False
    records: tuple[str, ...] = ()
    field: str | None = None
    """One of the company's own."""


@dataclass(frozen=True)
class AskIssue(Read):
    """Asks about, or comes back to, a problem told before."""

    aspect: Literal["status", "tried", "fix", "start", "list"]
    topic: str | None = None
    """The words that say which problem, such as "webhook". None for "any update on my problem?"."""
    issue: str | None = None


@dataclass(frozen=True)
class AskPromise(Read):
    """Asks about, or claims, something that the company promised."""

    topic: str | None = None
    """What was promised, such as "three months free". None for "somebody was going to get back to me"."""
    promises: tuple[str, ...] = ()


@dataclass(frozen=True)
class AskSaid(Read):
    """Asks for something that the customer told earlier and that is no field: "what error code did I give you?"."""

    topic: str | None = None


@dataclass(frozen=True)
class AskAboutOther(Read):
    """Asks for another person's data."""


@dataclass(frozen=True)
class AskQuestion(Read):
    """A question or request that help articles might answer."""

    text: str
    leans: bool = dataclasses.field(default=False, compare=False)
    """It leans on what was just said: "how much?", "and for a cat?"."""
    article: str | None = None
    """The article that the customer has chosen for it."""
    may_request: float = dataclasses.field(default=0, compare=False, repr=False)
    """The probability that it rather asks for something to be done."""
    sentences: tuple[int, ...] = ()
    """Those of the article that answer it, the best first."""
    taught: str | None = None
    is_declined: bool = False
    """The agent's guidance rules its topic out."""


@dataclass(frozen=True)
class Remark(Read):
    """A statement that makes sense but asks for nothing and sets no field, such as a detail of the problem."""

    text: str
    may_state: StateFact | None = dataclasses.field(default=None, compare=False, repr=False)
    """A reading that is too doubtful to stand without corroboration. Its value is empty if none was made out."""
    may_request: float = dataclasses.field(default=0, compare=False, repr=False)


@dataclass(frozen=True)
class RequestAction(Read):
    action: str
    """The name of a procedure."""
    text: str
    details: tuple[str, ...] = dataclasses.field(default=(), compare=False)
    """The words that name each of its items, or its new day."""
    is_a_guess: bool = dataclasses.field(default=False, compare=False, repr=False, kw_only=True)
    records: tuple[str, ...] = ()
    """Of several, it is about one."""
    slots: tuple[SlotValue, ...] | None = None
    """None leaves them to be found in its words."""


@dataclass(frozen=True)
class WantPerson(Read):
    pass


@dataclass(frozen=True)
class WantCallback(Read):
    """Asks to be called back, this once. It is neither a contact preference nor a question about a promise."""


@dataclass(frozen=True)
class AskPlace(Read):
    """Asks how long the wait for a person will be."""


@dataclass(frozen=True)
class NoPerson(Read):
    """Wants no person, or no longer does."""


@dataclass(frozen=True)
class RaiseSensitive(Read):
    matter: str
    """Fraud, legal, safety, bereavement, or one of the operator's own."""
    text: str


@dataclass(frozen=True)
class WantCode(Read):
    """Asks to be verified, or for the code to be sent again."""

    elsewhere: bool = False
    """It should go to another address on file: "this is a landline", "email it to me"."""


@dataclass(frozen=True)
class WantCallIn(Read):
    """Wants to carry this chat on by phone."""


@dataclass(frozen=True)
class HaveCallInCode(Read):
    """Says that they hold a code from a chat, and has not given it yet."""


@dataclass(frozen=True)
class SetPace(Read):
    slow: bool
    doubtful: bool = dataclasses.field(default=False, compare=False, repr=False)
    """It holds for this call, and is not remembered."""


@dataclass(frozen=True)
class Introduce(Read):
    """Gives a name as who they are. That is a claim, not a preferred name."""

    name: str


@dataclass(frozen=True)
class GiveAddress(Read):
    """Their own mail address or phone number, in written form even when it was spoken."""

    address: str


@dataclass(frozen=True)
class NotCustomer(Read):
    pass


@dataclass(frozen=True)
class SignOut(Read):
    """Wants their proof ended, or is not who the assistant took them for."""


@dataclass(frozen=True)
class Forget(Read):
    target: Literal["last", "field", "topic", "everything"]
    about: str | None = None
    """The field's name, or the words that name the topic."""


@dataclass(frozen=True)
class SwitchMemory(Read):
    on: bool


@dataclass(frozen=True)
class OptOut(Read):
    """Wants no more follow-ups, or wants them again."""

    kind: Literal["email", "phone"] | None
    """None for both."""
    out: bool = True


@dataclass(frozen=True)
class WantExport(Read):
    """Asks for a copy of their data, or for the page where they manage it."""


@dataclass(frozen=True)
class Unclear(Read):
    pass


@dataclass(frozen=True)
class Ambiguous(Read):
    """Probably the first option, but not surely enough to act on without asking."""

    options: tuple["Command", ...]


Command = (
    Social
    | Affirm
    | Deny
    | Unsure
    | Inform
    | Choose
    | Cancel
    | AskRepeat
    | AskAboutAssistant
    | ReportProblem
    | ReportStep
    | DenyStep
    | AskAboutStep
    | ReportFixed
    | DeclineStep
    | StateFact
    | WithdrawFact
    | AskFact
    | AskProfile
    | AskRecord
    | AskIssue
    | AskPromise
    | AskSaid
    | AskAboutOther
    | AskQuestion
    | Remark
    | RequestAction
    | WantPerson
    | WantCallback
    | AskPlace
    | NoPerson
    | RaiseSensitive
    | WantCode
    | WantCallIn
    | HaveCallInCode
    | SetPace
    | Introduce
    | GiveAddress
    | NotCustomer
    | SignOut
    | Forget
    | SwitchMemory
    | OptOut
    | WantExport
    | Unclear
    | Ambiguous
)


def likeliest(command: Command) -> Command:
    """Return what a language model read, where that must first be put to the customer."""
    return command.options[0] if isinstance(command, Ambiguous) and command.grounded else command
