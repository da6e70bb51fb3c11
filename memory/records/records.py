"""The company's own records, which memory points to and reads live."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from memory.errors import Refused
from memory.identity.scopes import CustomerScope

RecordKind = Literal["order", "installation", "subscription"]
Short = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    kind: RecordKind
    id: Short
    status: Short | None = None
    item: Short | None = None
    total: Decimal | None = None
    delivery_date: dt.date | None = None
    refunds: int = Field(default=0, ge=0)
    date: dt.date | None = None
    plan: Short | None = None

    @property
    def source(self) -> str:
        """How a reply or a brief cites it."""
        return f"record:{self.id}"

    @property
    def details(self) -> str:
        values = self.model_dump(mode="json", exclude={"kind", "id"}, exclude_defaults=True)
        return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items())


class RecordsDown(Refused):
    """The system of record did not answer."""


class SystemOfRecord(Protocol):
    def of(self, scope: CustomerScope) -> list[Record]:
        """Return the customer's records, newest first, or raise RecordsDown. Never called within a write."""
