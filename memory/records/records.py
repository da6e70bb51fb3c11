"""The company's own records, which memory points to and reads live."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, field_validator

from memory.facts.policy import FieldName
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope, TenantScope
from memory.kit.errors import Refused
from memory.kit.words import shortened
from memory.records.tools import LookUp

RecordKind = Literal["order", "installation", "subscription"]
"""Those that every company has."""
TRAINED_ACTIONS = ("refund", "return_label", "move_installation", "pause_subscription", "open_task")
"""The reader knows a request for these without any examples."""
REFUND_REQUESTED, REFUNDED = "refund requested", "refunded"
MAX_ITEMS = 1000
SOURCE_PREFIX = "record:"
Short = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: Short
    quantity: int = Field(default=1, ge=1)
    price: Decimal | None = None
    """Of one."""
    options: Short | None = None
    """Such as "colour: blue, size: M"."""
    id: Short | None = None
    fields: dict[str, JsonValue] = {}

    @field_validator("options", mode="before")
    @classmethod
    def _on_one_line(cls, given: object) -> object:
        return (
            ", ".join(f"{key}: {value}" for key, value in given.items()) or None if isinstance(given, dict) else given
        )

    @property
    def details(self) -> str:
        options, price = f" ({self.options})" * bool(self.options), f" at {self.price}" * (self.price is not None)
        return f"{self.quantity} × {self.name}{options}{price}"


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    kind: FieldName = Field(examples=["order", "installation", "subscription"])
    id: Short
    status: Short | None = None
    item: Short | None = None
    """What it is for, in words fit to speak."""
    total: Decimal | None = None
    delivery_date: dt.date | None = None
    refunds: int = Field(default=0, ge=0)
    date: dt.date | None = None
    plan: Short | None = None
    placed_on: dt.date | None = None
    currency: Short | None = None
    tracking: Short | None = None
    ship_to: Short | None = None
    items: tuple[Item, ...] = Field(default=(), max_length=MAX_ITEMS)
    fields: dict[str, JsonValue] = {}
    """Those that the company has declared for its kind."""

    @property
    def source(self) -> str:
        """How a reply or a brief cites it."""
        return SOURCE_PREFIX + self.id

    @property
    def details(self) -> str:
        values = self.model_dump(
            mode="json", exclude={"kind", "id", "ship_to", "items", "fields"}, exclude_defaults=True
        )
        return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items())

    @property
    def shown_fields(self) -> dict[str, str]:
        """The company's own fields, each on one line."""
        return {name: shortened(text) for name, value in self.fields.items() if (text := _on_one_line(value))}

    def without_personal_details(self) -> "Record":
        """Nothing tells which of the company's own fields name a person, so all of them go."""
        items = tuple(item.model_copy(update={"fields": {}}) for item in self.items)
        return self.model_copy(update={"ship_to": None, "tracking": None, "fields": {}, "items": items})

    @property
    def texts_in_fields(self) -> list[str]:
        values: list[JsonValue] = [self.fields, *(item.fields for item in self.items)]
        for value in values:
            values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [value for value in values if isinstance(value, str)]


def _on_one_line(value: JsonValue) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(filter(None, map(_on_one_line, value)))
        case dict():
            return _on_one_line(value.get("name") or [*value.values()])
    return "" if value is None else " ".join(str(value).split())


class RecordsDown(Refused):
    """The system of record did not answer."""


class Line(BaseModel):
    """So many units of one of a record's items."""

    model_config = ConfigDict(frozen=True)

    position: int
    name: str
    quantity: int
    id: str | None = None
    options: str | None = None


class Plan(BaseModel):
    """What an action does, as far as that holds no word of the customer's."""

    model_config = ConfigDict(frozen=True)

    operation: str = ""
    """What the system of record calls it, or the name of a tool."""
    by_tool: bool = False
    built_in: bool = False
    """The built-in system of record knows what the operation does to a record."""
    declared: bool = False
    """It comes from a procedure that an operator wrote."""
    once: bool = False
    by_hand: bool = False
    """Its record is in a system that can only be read from here, so all of it is left to staff."""
    part: tuple[Line, ...] = ()
    """Empty for the whole record."""
    worth: Decimal | None = None
    """Of the part, or of a refund."""


@dataclass(frozen=True)
class Instruction:
    key: str
    """The system of record carries out each key at most once."""
    action: str
    record: str | None
    date: dt.date | None
    text: str
    plan: Plan = field(default_factory=Plan)
    arguments: Mapping[str, JsonValue] | None = field(default_factory=dict)
    """None once an erasure has cut into them."""
    wording: str = ""
    """What was read back. It completes "Shall I …?"."""

    @property
    def operation(self) -> str:
        return self.plan.operation or self.action

    @property
    def summary(self) -> str:
        if self.plan.declared and self.wording:
            record = f" ({self.record})" if self.record and self.record not in self.wording else ""
            return f"{self.wording[0].upper()}{self.wording[1:]}{record}"
        parts = (self.action.replace("_", " ").capitalize(), self.record, f"to {self.date}" if self.date else None)
        lines = [f"{one.quantity} × {one.name}" + f" ({one.options})" * bool(one.options) for one in self.plan.part]
        summary = " ".join(filter(None, parts)) + f", only {', '.join(lines)}" * bool(lines)
        summary += f", worth {self.plan.worth:.2f}" if self.plan.worth is not None else ""
        told = ", ".join(map(str, (self.arguments or {}).values())) or self.text
        return summary + (f": “{told}”" if told else "")


@dataclass(frozen=True)
class Outcome:
    done: bool
    detail: str | None = None
    """Fit to tell the customer, such as why it was refused."""
    with_staff: bool = False
    """It was accepted, and is not done until staff have finished their task."""


class Card(BaseModel):
    """A customer as the system of record has them."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: Short
    name: Short
    email: Short | None = None
    phone: Short | None = None
    account: Short | None = None


class SystemOfRecord(Protocol):
    """Each method may raise RecordsDown, and none is called within a write."""

    def of(self, scope: CustomerScope) -> list[Record]:
        """Return the customer's records, newest first."""

    def look_up(self, tenant: TenantScope, address: Address) -> list[Card]:
        """Return the customers with this address, as far as memory may not know of them yet."""

    def read(self, scope: CustomerScope, wanted: LookUp) -> JsonValue:
        """Return what a declared tool that only reads has answered, after its `pick`."""

    def carry_out(self, scope: CustomerScope, instruction: Instruction) -> Outcome: ...

    def outcome(self, scope: CustomerScope, key: str) -> Outcome | None:
        """Return None when no instruction with this key has arrived."""

    def write_note(self, scope: CustomerScope, key: str, text: str) -> None: ...
