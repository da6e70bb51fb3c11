"""The agents file: who answers, from which knowledge, with which actions, in which system of record."""

from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Self

from pydantic import Field, RootModel, StringConstraints, field_validator, model_validator

from memory.config.versions import Versions
from memory.config.yaml_reading import Misplaced, packaged_yaml
from memory.db.transaction import Transaction
from memory.facts.policy import FieldName, Strict, Words
from memory.kit.errors import Refused
from memory.kit.urls import ServiceUrl
from memory.procedures.checks import check
from memory.procedures.format import Procedure, Rules
from memory.procedures.program import Program
from memory.records.kinds import BUILT_IN_KINDS, RecordType
from memory.records.records import TRAINED_ACTIONS, Record
from memory.records.tools import CUSTOMER, Tool

DEFAULT_AGENT = "default"
AgentName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")]


class Agent(Strict):
    name: Words | None = None
    persona: Annotated[str, StringConstraints(max_length=1000)] = ""
    """The manner in which a language model, if there is one, words this agent's answers."""
    guidance: tuple[Words, ...] = Field(default=(), max_length=30)
    """Plain sentences for that model. They can make it say less, and never more than its sources do."""
    greeting: Words | dict[str, Words] | None = None
    """Follows the sentence in which it says that it is an AI. May be given for each language."""
    knowledge: tuple[Words, ...] | None = None
    """The knowledge sources that it may use. None means all."""
    actions: tuple[FieldName, ...] | None = None

    def may(self, action: str) -> bool:
        return self.actions is None or action in self.actions


class ActionRule(Rules):
    """Switches a built-in procedure on, or is the short form of one that collects nothing."""

    label: Words | None = None
    """For the operator's own action. It completes "Shall I …?"."""
    record: FieldName | None = None

    def procedure(self, name: str) -> Procedure | None:
        rules = {key: getattr(self, key) for key in Rules.model_fields}
        built_in = built_in_procedures().get(name)
        if built_in and (name in TRAINED_ACTIONS or not self.label):
            return built_in.model_copy(update=rules | {"examples": (*built_in.examples, *self.examples)})
        if not (self.label and self.examples):
            return None
        confirm = self.label.replace("{", "{{").replace("}", "}}") + " ({record.id})" * bool(self.record)
        first = [{"slot": "record", "kind": self.record}, _NOT_ENDED] if self.record else []
        steps = [*first, {"do": name, "with": {}, "confirm": confirm}]
        return Procedure.model_validate(rules | {"description": self.label, "steps": steps})


_NOT_ENDED = {
    "require": 'record.status not in ["cancelled", "canceled", "completed", "refunded", "expired"]',
    "otherwise": {
        "en": "Since it's already {record.status}, I can't do that myself.",
        "es": "Como ya consta como {record.status}, no puedo hacerlo yo.",
    },
}


class _Procedures(RootModel[dict[str, Procedure]]):
    pass


@cache
def built_in_procedures() -> dict[str, Procedure]:
    return packaged_yaml("memory.procedures", "built_in.yaml", _Procedures).root


class Connector(Strict):
    url: ServiceUrl
    timeout_seconds: float = Field(default=4, gt=0, le=30)
    notes: bool = False
    """Write each conversation's summary back."""
    items: bool = False
    """It can act on some of a record's items. If not, it is never asked to."""


class Setup(Strict):
    agents: dict[AgentName, Agent] = Field(max_length=50)
    actions: dict[FieldName, ActionRule] = Field(default={}, max_length=50)
    procedures: dict[FieldName, Procedure] = Field(default={}, max_length=100)
    records: dict[FieldName, RecordType] = Field(default={}, max_length=20)
    tools: dict[FieldName, Tool] = Field(default={}, max_length=100)
    connector: Connector | None = None

    @field_validator("agents", "actions", "records", mode="before")
    @classmethod
    def _a_bare_name_takes_the_defaults(cls, given: object) -> object:
        return {name: value or {} for name, value in given.items()} if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if DEFAULT_AGENT not in self.agents:
            raise Misplaced(["agents"], f"one agent must be named `{DEFAULT_AGENT}`, for those who ask for none")
        programs = self.programs
        for name, agent in self.agents.items():
            if unknown := set(agent.actions or ()) - programs.keys():
                cause = f"`{min(unknown)}` is not listed under `actions` or `procedures`"
                raise Misplaced(["agents", name, "actions"], cause)
        for name, kind in self.records.items():
            if kind.source and kind.source not in self.tools:
                cause = f"`{kind.source}` is not listed under `tools`. Declare the tool first"
                raise Misplaced(["records", name, "from"], cause)
            if kind.source and not self.tools[kind.source].only_reads:
                cause = f"`{kind.source}` is no tool that only reads. If it changes nothing, give it `reads: true`"
                raise Misplaced(["records", name, "from"], cause)
            if kind.source and (needed := self.tools[kind.source].placeholders - {CUSTOMER}):
                cause = f"`{kind.source}` needs `{min(needed)}`, and a list of records is given only the customer"
                raise Misplaced(["records", name, "from"], cause)
        for name, procedure in self.procedures.items():
            if not procedure.examples and name not in TRAINED_ACTIONS:
                raise Misplaced(["procedures", name], "it needs a few `examples` of what customers say")
            if unknown := {*procedure.not_after} - programs.keys() - built_in_procedures().keys():
                raise Misplaced(["procedures", name, "not_after"], f"`{min(unknown)}` is no procedure")
        return self

    @property
    def has_outside_records(self) -> bool:
        """Whether reading a customer's records asks one of the company's systems."""
        return self.connector is not None or any(kind.source for kind in self.records.values())

    @cached_property
    def kinds(self) -> dict[str, RecordType]:
        return BUILT_IN_KINDS | {
            name: kind.model_copy(update={"words": (*kind.words, *BUILT_IN_KINDS.get(name, RecordType()).words)})
            for name, kind in self.records.items()
        }

    @cached_property
    def programs(self) -> dict[str, Program]:
        """Every procedure that is switched on, built in or declared."""
        programs = {}
        for name in (*self.actions, *self.procedures):
            is_declared = name in self.procedures
            if is_declared and name in self.actions:
                raise Misplaced(
                    ["actions", name], "it is under `procedures` too. Delete it here, and set its rules there"
                )
            if (procedure := self.procedures[name] if is_declared else self.actions[name].procedure(name)) is None:
                raise Misplaced(["actions", name], "an action of your own needs a `label` and a few `examples`")
            try:
                programs[name] = Program(procedure)
                check(programs[name], self.kinds, self.tools)
            except Misplaced as fault:
                place = ["procedures", name, *fault.location] if is_declared else ["actions", name]
                raise Misplaced(place, str(fault)) from None
        return programs

    @property
    def urls(self) -> set[str]:
        """Of the company's own systems."""
        return {tool.url for tool in self.tools.values()} | ({str(self.connector.url)} if self.connector else set())

    def require_kind(self, name: str) -> RecordType:
        """Refuse one whose records would never be read from the built-in store."""
        if (kind := self.kinds.get(name)) is None:
            raise Refused(
                f'"{name}" is no kind of record. Give one of {", ".join(self.kinds)}, '
                "or list it under `records` in the agents file."
            )
        if kind.source:
            raise Refused(f"Records of the kind {name} are read from the tool {kind.source}, so change them there.")
        return kind

    def require_declared(self, record: Record) -> None:
        if unknown := record.fields.keys() - self.require_kind(record.kind).fields:
            raise Refused(
                f'The kind {record.kind} has no field "{min(unknown)[:60]}". '
                "List it in that kind's `fields`, under `records` in the agents file."
            )

    def programs_of(self, agent: str) -> dict[str, Program]:
        return {name: program for name, program in self.programs.items() if self.agent(agent).may(name)}

    def agent(self, name: str) -> Agent:
        """The default agent, whom anybody can reach, goes on with the conversations of one that was removed."""
        return self.agents.get(name, self.agents[DEFAULT_AGENT])

    def uses(self, source: str) -> bool:
        return any(agent.knowledge is None or source in agent.knowledge for agent in self.agents.values())


class Agents(Versions[Setup]):
    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx, "agents", Setup, default_text())


@cache
def default_text() -> str:
    return files("memory.config").joinpath("default_agents.yaml").read_text(encoding="utf-8")
