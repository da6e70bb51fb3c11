"""The format of a file of cases."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, field_validator, model_validator

from app.evaluation.writes import Write
from memory.config.agents import AgentName, Setup, default_text
from memory.config.yaml_reading import Location, Misplaced, as_typed, plain_yaml
from memory.conversations.events import MAX_MESSAGE_CHARS
from memory.facts.policy import Policy, Strict, default_policy
from memory.identity.addresses import parse_address
from memory.kit.errors import Refused
from memory.records.records import Record


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f'"{pattern}" is not a regular expression: {error}') from error
    return pattern


def _is_address(text: str) -> str:
    try:
        return parse_address(text, "US").value
    except Refused as refusal:
        raise ValueError(str(refusal)) from refusal


def _with_typed_fields(given: object) -> object:
    if isinstance(given, list):
        return [_with_typed_fields(one) for one in given]
    if not isinstance(given, dict):
        return given
    return {key: (as_typed if key == "fields" else _with_typed_fields)(value) for key, value in given.items()}


Records = Annotated[list[Record], BeforeValidator(_with_typed_fields)]
Section = dict[str, JsonValue] | None
Pattern = Annotated[str, AfterValidator(_compiles)]
Said = Annotated[str, Field(pattern=r"\S", max_length=MAX_MESSAGE_CHARS)]
Name = Annotated[str, Field(pattern=r"\S", max_length=200)]


class Person(Strict):
    name: Name
    email: Annotated[str, AfterValidator(_is_address)] | None = None
    phone: Annotated[str, AfterValidator(_is_address)] | None = None
    tenant: Name = "main"
    account: Name | None = None
    records: Records = []


class HelpArticle(Strict):
    title: Name
    text: Annotated[str, Field(pattern=r"\S")]


class Turn(Strict):
    say: Said | None = None
    if_asked: Said | None = None
    verify: bool = False
    rep: Said | None = None
    approve: bool | None = None
    has: list[Pattern] = []
    lacks: list[Pattern] = []
    recalls: list[Pattern] | None = None
    """What of earlier conversations the reply should rest on. None is not labelled."""

    @model_validator(mode="before")
    @classmethod
    def _plain_text_is_said(cls, given: object) -> object:
        return {"say": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.say, self.if_asked, self.verify, self.rep, self.approve is not None))) != 1:
            raise ValueError("a turn needs exactly one of `say`, `if_asked`, `verify: true`, `rep` and `approve`")
        return self


class Checks(Strict):
    heard: list[Pattern] = []
    never_heard: list[Pattern] = []
    facts: dict[str, Pattern | None] = {}
    tried: list[Pattern] = []
    not_tried: list[Pattern] = []
    open_issues: int | None = Field(default=None, ge=0)
    handover: bool | None = None
    brief_has: list[Pattern] = []
    brief_lacks: list[Pattern] = []
    records: dict[str, dict[str, Pattern]] = {}
    writes: list[Write] | None = None
    """All that was done during the conversation, in order. None is not checked."""

    @field_validator("writes", mode="before")
    @classmethod
    def _is_not_left_empty(cls, given: object) -> object:
        if given is None:
            raise ValueError("list what is done, or write [] for nothing")
        return given

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        for record, values in self.records.items():
            if unknown := values.keys() - Record.model_fields.keys():
                raise Misplaced(["records", record, min(unknown)], "a record has no such key")
        return self


class Conversation(Strict):
    day: int = Field(default=0, ge=0, le=36500)
    customer: str
    channel: Literal["chat", "phone", "email"] = "chat"
    verified: bool = True
    agent: AgentName | None = None
    records: Records = []
    turns: list[Turn] = Field(default=[], max_length=500)
    then: Checks = Checks()

    @field_validator("channel", mode="before")
    @classmethod
    def _any_letter_case(cls, given: object) -> object:
        return given.lower() if isinstance(given, str) else given


class Case(Strict):
    name: Name
    group: str | None = None
    conversations: list[Conversation] = Field(min_length=1, max_length=200)
    nowhere: list[Annotated[str, Field(min_length=1)]] = []

    @property
    def has_a_call(self) -> bool:
        return any(one.channel == "phone" and one.turns for one in self.conversations)


class Cast(Strict):
    customers: dict[Name, Person]
    articles: list[HelpArticle] = []
    actions: Section = None
    procedures: Section = None
    records: Section = None
    tools: Annotated[dict[Name, JsonValue], BeforeValidator(as_typed)] = {}
    """What each look-up answers, after its `pick`."""

    @property
    def sections(self) -> dict[str, dict[str, JsonValue]]:
        """Each takes the place of the agents file's section of that name."""
        given = {"actions": self.actions, "procedures": self.procedures, "records": self.records}
        return {name: section for name, section in given.items() if section is not None}

    def laid_over(self, agents_file: str) -> dict[str, Any]:
        file = cast(dict[str, Any], plain_yaml(agents_file, "agents"))
        file.update(self.sections)
        # The file's own procedures may use look-ups that the company has not declared.
        stand_ins = {key.partition(" ")[0]: {"get": "https://test.invalid"} for key in self.tools}
        file["tools"] = stand_ins | (file.get("tools") or {})
        for section, other in (("actions", "procedures"), ("procedures", "actions")):
            if section not in self.sections:
                own = self.sections.get(other, {})
                file[section] = {name: one for name, one in (file.get(section) or {}).items() if name not in own}
        for agent in file["agents"].values():
            if agent and agent.get("actions") is not None:
                kept = (name for name in agent["actions"] if name in file["actions"] or name in file["procedures"])
                agent["actions"] = [*dict.fromkeys((*kept, *(self.procedures or ())))]
        return file


class CaseFile(Cast):
    policy: ClassVar[Policy | None] = None
    agents_file: ClassVar[str | None] = None

    cases: list[Case] = Field(min_length=1)

    @classmethod
    def under(cls, own: Policy, agents: str | None = None) -> type["CaseFile"]:
        """Return the format for a company with a policy and an agents file of its own."""

        class Own(CaseFile):
            policy: ClassVar[Policy | None] = own
            agents_file: ClassVar[str | None] = agents

        return Own

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.sections:
            # The sections have the same place in both files, so a fault gets its line in this one.
            Setup.model_validate(self.laid_over(self.agents_file or default_text()))
        fields = (self.policy or default_policy()).fields
        for number, case in enumerate(self.cases):
            check_order(self, case.conversations, ["cases", number, "conversations"])
            _check_fields(fields, case.conversations, ["cases", number, "conversations"])
        return self


def check_order(people: Cast, conversations: Sequence[Conversation], place: Location) -> None:
    for n, conversation in enumerate(conversations):
        if conversation.customer not in people.customers:
            raise Misplaced([*place, n, "customer"], f'"{conversation.customer}" is not listed under `customers`')
        if n and conversation.day < conversations[n - 1].day:
            raise Misplaced([*place, n, "day"], "conversations must be in the order of their days")


def _check_fields(fields: Collection[str], conversations: Sequence[Conversation], place: Location) -> None:
    """A misspelt field would make `null` hold for ever."""
    for n, conversation in enumerate(conversations):
        if unknown := conversation.then.facts.keys() - fields:
            cause = f"the policy has no such field. It has: {', '.join(fields)}"
            raise Misplaced([*place, n, "then", "facts", min(unknown)], cause)
