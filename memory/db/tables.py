"""What every table shares, including its declaration of how it is erased, exported and expired."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from sqlmodel import Double, Field, SQLModel, UniqueConstraint

from memory.kit.ids import TenantId


@dataclass(frozen=True)
class Expiry:
    column: str
    after: str | int
    """A number of days, or the name of the policy's retention setting that gives it."""


@dataclass(frozen=True)
class Handling:
    label: str
    """What a receipt and an export call these rows."""
    erased: Literal[
        "with_owner", "with_parent", "with_card", "where_named", "holds_no_customer_data", "system_of_record"
    ]
    """Rows that go "where_named" are the company's own, and are searched for the details of whoever is erased."""
    exported: bool
    expires: Expiry | Literal["with_parent", "by_field", "never"]
    parents: tuple[str, ...] = ()
    """Columns that name a row without which this one means nothing. It goes when they go, for any reason."""
    texts: tuple[str, ...] = ()
    """Columns that can hold a customer's words."""
    restates_source: bool = False
    """It goes whenever its source's words do, even if they go only because they quote something else."""


class Table(SQLModel):
    handling: ClassVar[Handling]

    id: str = Field(primary_key=True)
    tenant_id: str

    @property
    def tenant(self) -> TenantId:
        return TenantId(self.tenant_id)


class Owned(Table):
    owner: str = Field(index=True)
    """A customer's id, or the id of a conversation that has not joined a customer's memory."""


class Derived(Owned):
    source: str | None = None
    """The message that this came from. Erasing that erases this; when it merely expires, `at` is its dated stub."""
    at: datetime


def all_tables() -> Iterator[type[Table]]:
    found: list[type[Table]] = [Table]
    for table in found:
        found.extend(table.__subclasses__())
        if hasattr(table, "__table__"):
            yield table


class JobRow(Table, table=True):
    __tablename__ = "job"
    handling = Handling("queued jobs", "with_parent", False, Expiry("run_at", "logs_days"), parents=("subject",))

    kind: str
    subject: str = Field(index=True)
    status: str = "due"
    attempts: int = 0
    run_at: datetime = Field(index=True)


class ConfigurationRow(Table, table=True):
    __tablename__ = "configuration"
    __table_args__ = (UniqueConstraint("tenant_id", "kind", "version", name="uq_configuration_version"),)
    handling = Handling("configuration", "holds_no_customer_data", False, "never")

    kind: str
    version: int
    text: str
    author: str
    at: datetime


class RateWindowRow(Table, table=True):
    """Only PostgreSQL has rows here, and the worker deletes each once its window has ended."""

    __tablename__ = "rate_window"
    handling = Handling("rate limits", "holds_no_customer_data", False, "never")

    used: int
    ends: float = Field(sa_type=Double)
