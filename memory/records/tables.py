from datetime import datetime

from sqlmodel import Field, UniqueConstraint

from memory.db.tables import Derived, Expiry, Handling, Table


class RecordRow(Table, table=True):
    __tablename__ = "record"
    __table_args__ = (UniqueConstraint("customer_id", "reference", name="uq_record_reference"),)
    handling = Handling("orders, installations and subscriptions", "system_of_record", True, "never")

    customer_id: str
    reference: str
    body: str
    at: datetime


class ConflictRow(Derived, table=True):
    __tablename__ = "conflict"
    handling = Handling("disputed records", "with_owner", True, Expiry("at", "closed_issues_days"), texts=("claim",))

    record_id: str
    claim: str
    on_record: str
    settled_by: str | None = Field(default=None, index=True)
