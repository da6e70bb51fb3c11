from datetime import date, datetime

from sqlalchemy import JSON
from sqlmodel import Field, Index

from memory.db.tables import Expiry, Handling, Owned, Table


class ChangeRow(Table, table=True):
    __tablename__ = "change"
    __table_args__ = (Index("ix_change_number", "tenant_id", "number"),)
    handling = Handling("changes made by staff", "where_named", False, "never")

    number: int
    area: str
    summary: str
    author: str
    staff_id: str | None = None
    at: datetime


class DailyCountsRow(Table, table=True):
    """A day's counts. They name nobody, so they outlast the conversations that were counted."""

    __tablename__ = "tally"
    __table_args__ = (Index("ix_tally_day", "tenant_id", "day"),)
    handling = Handling("daily counts", "holds_no_customer_data", False, Expiry("at", "logs_days"))

    day: date
    counts: dict[str, dict[str, int]] = Field(sa_type=JSON)
    at: datetime


class ScoreRow(Table, table=True):
    __tablename__ = "retrieval_score"
    handling = Handling("scores of test cases", "holds_no_customer_data", False, Expiry("at", "logs_days"))

    retrieved: int
    relevant: int
    needed: int
    found: int
    at: datetime


class AccessRow(Table, table=True):
    __tablename__ = "look"
    __table_args__ = (Index("ix_look_at", "tenant_id", "at"),)
    handling = Handling("looks by staff", "with_card", True, Expiry("at", "logs_days"))

    customer_id: str = Field(index=True)
    staff_id: str
    staff_name: str
    kind: str
    at: datetime


class SignOffRow(Table, table=True):
    __tablename__ = "audit_sign_off"
    handling = Handling("signed audits", "holds_no_customer_data", False, "never")

    month: date
    staff_name: str
    note: str
    at: datetime


class ModelCallRow(Table, table=True):
    __tablename__ = "model_call"
    # It outlives an erasure, so that the totals still match the provider's bill.
    handling = Handling("model calls", "holds_no_customer_data", False, Expiry("at", "logs_days"))

    subject: str = Field(index=True)
    """The id of the message that was answered, or of the conversation that was summarised."""
    model: str
    purpose: str
    outcome: str
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    milliseconds: int
    at: datetime = Field(index=True)


class ReplyNoteRow(Owned, table=True):
    __tablename__ = "reply_note"
    handling = Handling("trail entries", "with_owner", True, "with_parent", parents=("message_id",), texts=("text",))

    message_id: str = Field(index=True)
    place: int
    kind: str
    text: str
    reason: str
    at: datetime


class ReadingRow(Table, table=True):
    __tablename__ = "model_reading"
    handling = Handling("trail entries", "with_parent", False, "with_parent", parents=("message_id",))

    message_id: str = Field(index=True)
    chars: int
    """The message's length, by which a later amendment shows that the places below no longer hold."""
    reading: str
    """A `Reading`, as JSON."""
