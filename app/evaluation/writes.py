"""What was done in the system of record, as a case states it."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, JsonValue

from memory.config.yaml_reading import as_typed
from memory.facts.policy import FieldName, Strict
from memory.records.actions import ActionStatus
from memory.records.records import Instruction

WRITTEN = (ActionStatus.COMPLETED, ActionStatus.WITH_STAFF, ActionStatus.ATTEMPTED)
"""One that was sent and not answered may have been carried out."""


def _counted(given: object) -> object:
    return Counter(given) if isinstance(given, list) and all(isinstance(name, str) for name in given) else given


class Write(Strict):
    action: FieldName
    record: str | None = None
    items: Annotated[dict[str, Annotated[int, Field(ge=1)]], BeforeValidator(_counted)] = {}
    """Empty for the whole record."""
    date: dt.date | None = None
    arguments: Annotated[dict[str, JsonValue], BeforeValidator(as_typed)] = {}

    @classmethod
    def of(cls, done: Instruction) -> "Write":
        items = Counter[str]()
        for line in done.plan.part:
            items[line.name] += line.quantity
        arguments = dict(done.arguments or {})
        return cls(action=done.action, record=done.record, items=items, date=done.date, arguments=arguments)

    def __str__(self) -> str:
        items = ", ".join(f"{count} × {name}" for name, count in self.items.items())
        arguments = ", ".join(f"{name}: {value}" for name, value in self.arguments.items())
        parts = (self.action, self.record, items and f"only {items}", self.date, arguments and f"with {arguments}")
        return " ".join(str(part) for part in parts if part)


def differences(wanted: Sequence[Write], done: Sequence[Write]) -> Iterator[str]:
    if [*map(_compared, wanted)] != [*map(_compared, done)]:
        were, should = ("; ".join(f"[{one}]" for one in writes) or "none" for writes in (done, wanted))
        yield f"the writes were {were}, and should be {should}"


def _compared(write: Write) -> object:
    items = {name.casefold(): count for name, count in write.items.items()}
    return write.action, write.record, items, write.date, _as_text(write.arguments)


def _as_text(value: JsonValue) -> object:
    """An id of digits need not be put in quotes, and 20 is 20.00."""
    match value:
        case dict():
            return {key: _as_text(member) for key, member in value.items()}
        case list():
            return [_as_text(member) for member in value]
        case bool():
            return str(value).lower()
        case int() | float():
            return f"{Decimal(str(value)).normalize():f}"
    return value
