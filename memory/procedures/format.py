"""A procedure as an operator writes it."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from memory.config.yaml_reading import Misplaced
from memory.facts.policy import Days, FieldName, Strict, Words
from memory.procedures.expressions import parsed, placeholders

MAX_STEPS = 200
ANY_LANGUAGE = ""


def _is_an_expression(text: str) -> str:
    parsed(text)
    return text


def _by_language(given: object) -> object:
    if isinstance(given, dict) and None in given.values():
        raise ValueError("put a text that begins with a brace in quotes")
    return {ANY_LANGUAGE: given} if isinstance(given, str) else given


def _is_a_template(texts: dict[str, str]) -> dict[str, str]:
    for text in texts.values():
        if not text.strip() or len(text) > 1000:
            raise ValueError("a text has between 1 and 1,000 characters")
        for expression in placeholders(text):
            parsed(expression)
    return texts


def _as_steps(given: object) -> object:
    """A branch may be only the name of the step to go to, and a list of steps may be only one."""
    if isinstance(given, str):
        return ["end"] if given == "end" else [{"go_to": given}]
    return [given] if isinstance(given, dict) else given


def _as_choices(given: object) -> object:
    if isinstance(given, list) and all(isinstance(one, str) for one in given):
        return dict.fromkeys(given, ())
    if isinstance(given, dict):
        return {choice: [words] if isinstance(words, str) else words or () for choice, words in given.items()}
    raise ValueError("give a list of choices, or each choice with a list of other words for it")


Expression = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(_is_an_expression)]
Text = Annotated[dict[str, str], Field(min_length=1), BeforeValidator(_by_language), AfterValidator(_is_a_template)]
Steps = Annotated[tuple["Step", ...], BeforeValidator(_as_steps)]
Choices = Annotated[dict[Words, tuple[Words, ...]], Field(max_length=100), BeforeValidator(_as_choices)]


def in_language(text: dict[str, str], language: str) -> str:
    return text.get(language) or next(iter(text.values()))


class SlotType(StrEnum):
    RECORD = "record"
    ITEMS = "items"
    CHOICE = "choice"
    DATE = "date"
    AMOUNT = "amount"
    NUMBER = "number"
    ADDRESS = "address"
    YES_NO = "yes_no"
    TEXT = "text"


_OF_ANY_SLOT = {"ask", "type", "help", "default", "check", "otherwise"}
_OF_TYPE = {
    SlotType.RECORD: {"kind"},
    SlotType.CHOICE: {"choices", "options", "label", "each", "same", "when"},
    SlotType.ADDRESS: {"options", "label"},
    SlotType.YES_NO: {"yes", "no"},
    SlotType.TEXT: {"from_request", "follows"},
}
_OF_STEP = {
    "slot": _OF_ANY_SLOT,
    "require": {"otherwise", "person"},
    "if": {"then", "else"},
    "let": set(),
    "say": set(),
    "try": {"help"},
    "go_to": set(),
    "end": set(),
    "hand_over": set(),
    "do": {"with", "confirm", "done", "pending", "approval"},
}
_NEEDS = {"require": "otherwise", "if": "then", "do": "confirm"}


class Step(Strict):
    name: FieldName | None = None
    """What `go_to` calls it."""

    slot: FieldName | None = None
    declared_type: SlotType | None = Field(default=None, alias="type")
    ask: Text | None = None
    help: Text | None = None
    """Told to a customer who asks what the question or the advice means."""
    kind: FieldName | None = None
    choices: Choices = {}
    options: Expression | None = None
    label: Text | None = None
    each: FieldName | None = None
    same: Expression | None = None
    default: Expression | None = None
    check: Expression | None = None
    from_request: bool = False
    follows: tuple[Words, ...] = ()
    yes: Steps = ()
    no: Steps = ()
    when: dict[Words, Steps] = {}

    require: Expression | None = None
    otherwise: Text | None = None
    person: bool = True

    condition: Expression | None = Field(default=None, alias="if")
    then: Steps = ()
    or_else: Steps = Field(default=(), alias="else")

    let: dict[FieldName, Expression] = {}
    say: Text | None = None
    advice: Text | None = Field(default=None, alias="try")
    go_to: FieldName | None = None
    end: Text | None = None
    hand_over: Text | None = None

    do: FieldName | None = None
    arguments: dict[Words, Expression] | None = Field(default=None, alias="with")
    confirm: Text | None = None
    done: Text | None = None
    pending: Text | None = None
    approval: Expression | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_bare_end(cls, given: object) -> object:
        if isinstance(given, str) and given != "end":
            raise ValueError(f'a step needs a key, as in "say: {given[:30]}"')
        return {"end": None} if given == "end" else given

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        keys = self._keys - {"name"}
        if len(does := [key for key in _OF_STEP if key in keys] or ["slot"] * ("ask" in keys)) != 1:
            raise ValueError(f"a step has exactly one of: {', '.join(_OF_STEP)}")
        verb = does[0]
        if verb == "slot" and self.type is None:
            raise ValueError(f"the slot needs a `type`: {', '.join(SlotType)}")
        known = {verb} | _OF_STEP[verb] | (_OF_TYPE.get(self.type, set()) if self.type else set())
        if stray := keys - known:
            what = f"a slot of type {self.type}" if verb == "slot" else f"a `{verb}` step"
            raise Misplaced([min(stray)], f"{what} has no such key")
        given = self.model_dump(by_alias=True, exclude_defaults=True)
        if verb in keys and verb != "end" and verb not in given:
            raise Misplaced([verb], "it is empty")
        if missing := next((key for key in (_NEEDS.get(verb), self.check and "otherwise") if key), None):  # noqa: SIM102
            if missing not in given:
                raise ValueError(f"`{verb if verb in _NEEDS else 'check'}` needs `{missing}` too")
        if self.type is SlotType.CHOICE and bool(self.choices) == bool(self.options):
            raise ValueError("a choice needs either `choices`, a list, or `options`, an expression")
        if self.type not in (None, SlotType.RECORD, SlotType.ITEMS) and not self.ask:
            raise ValueError("the slot needs `ask`, the question to put when the customer has not said it")
        if self.choices and (stray := self.when.keys() - self.choices.keys()):
            raise Misplaced(["when", min(stray)], "it is not one of the `choices`")
        return self

    @property
    def _keys(self) -> set[str]:
        return {Step.model_fields[name].alias or name for name in self.model_fields_set}

    @cached_property
    def verb(self) -> str:
        return next((key for key in _OF_STEP if key in self._keys), "slot")

    @property
    def type(self) -> SlotType | None:
        """It goes without saying beside choices, branches for yes and no, or a kind of record."""
        if self.declared_type or self.verb != "slot":
            return self.declared_type
        if self.choices or self.options:
            return SlotType.CHOICE
        return SlotType.YES_NO if self.yes or self.no else SlotType.RECORD if self.kind else None

    @property
    def branches(self) -> dict[tuple[str, ...], tuple["Step", ...]]:
        """Each under the keys that lead to it."""
        own = {("yes",): self.yes, ("no",): self.no, ("then",): self.then, ("else",): self.or_else}
        return {keys: steps for keys, steps in (own | {("when", k): v for k, v in self.when.items()}).items() if steps}


class Rules(Strict):
    approval: bool = False
    approval_above: Decimal | None = Field(default=None, ge=0)
    """An order with a higher total, or none on record, needs approval."""
    approval_if_proved_by_mail: bool = False
    within_days: Days | None = None
    """Refused when the order was delivered longer ago than this."""
    examples: tuple[Words, ...] = Field(default=(), max_length=50)


class Procedure(Rules):
    description: Words
    guide: bool = False
    """It is for a problem that is told, and not for a request."""
    once: bool = False
    """It is done at most once to a record, or to each of its items."""
    not_after: tuple[FieldName, ...] = Field(default=(), max_length=20)
    """It is not done to a record, or to an item, for which one of these procedures has been confirmed."""
    steps: Steps = Field(min_length=1)
