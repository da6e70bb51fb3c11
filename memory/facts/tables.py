from datetime import datetime

from sqlmodel import Field, Index

from memory.db.tables import Derived, Expiry, Handling, Table


class FactRow(Derived, table=True):
    """A value holds from `at` until the next row of its field, so merging or erasing rows needs no repair."""

    __tablename__ = "fact"
    __table_args__ = (Index("ix_fact_at", "tenant_id", "at"), Index("ix_fact_waiting", "tenant_id", "status"))
    handling = Handling("facts", "with_owner", True, "by_field", texts=("value", "reason"))

    account: str | None = Field(default=None, index=True)
    field: str
    value: str
    reason: str | None = None
    ordinal: int
    status: str
    author: str
    author_name: str = ""
    reviewed_by: str | None = None
    confirmed_at: datetime | None = None
    disputed_at: datetime | None = None


class ReviewRow(Table, table=True):
    """A verdict on a write. It stays when the fact is erased, or erasing wrong facts would improve the figure."""

    __tablename__ = "write_review"
    __table_args__ = (Index("ix_write_review_written", "tenant_id", "written_at"),)
    handling = Handling("reviews of writes", "holds_no_customer_data", False, Expiry("at", "logs_days"))

    subject: str = Field(unique=True)
    field: str
    right: bool
    staff_name: str
    written_at: datetime
    at: datetime
