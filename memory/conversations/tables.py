from datetime import datetime

from sqlmodel import JSON, Field, Index, UniqueConstraint, false, text

from memory.db.tables import Derived, Expiry, Handling, Owned, Table


class ConversationRow(Owned, table=True):
    __tablename__ = "conversation"
    __table_args__ = (
        UniqueConstraint("key", "tenant_id", name="uq_conversation_key"),
        Index("ix_conversation_idle", "ended_at", "last_at"),
        Index("ix_conversation_at", "tenant_id", "at"),
    )
    handling = Handling(
        "conversations", "with_owner", True, Expiry("last_at", "transcripts_days"), texts=("claimed_name",)
    )

    channel: str
    key: str | None = None
    agent: str = "default"
    agents_version: int = 0
    policy_version: int
    claimed: str | None = Field(default=None, index=True)
    claimed_name: str | None = None
    customer_id: str | None = Field(default=None, index=True)
    proof: str | None = None
    proof_detail: str | None = None
    verified_at: datetime | None = None
    # After a code to a number that several people share: that number, and the records that it could stand for.
    half_proved: str | None = None
    candidates: list[str] = Field(default_factory=list, sa_type=JSON)
    confined: bool = False
    off_record: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Some of it was said while its customer's memory was off. What it owns then never joins that memory."""
    ticket_revoked: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    erasures: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How often all of it was erased while it went on."""
    held_by: str | None = None
    state: str = ""
    last_seq: int = 0
    at: datetime
    last_at: datetime
    ended_at: datetime | None = None


class MessageRow(Owned, table=True):
    __tablename__ = "message"
    __table_args__ = (
        UniqueConstraint("conversation_id", "seq", name="uq_message_seq"),
        UniqueConstraint("conversation_id", "key", name="uq_message_key"),
        Index("ix_message_pending", "at", sqlite_where=text("pending = 1"), postgresql_where=text("pending")),
    )
    handling = Handling(
        "messages", "with_owner", True, Expiry("at", "transcripts_days"), parents=("conversation_id",), texts=("text",)
    )

    conversation_id: str
    seq: int
    at: datetime
    kind: str
    author: str
    staff_id: str | None = None
    name: str = ""
    text: str
    redacted: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    key: str | None = None
    reply_to: str | None = None
    amends: int | None = None
    expecting: str
    code_result: str | None = None
    confidence: float | None = None
    took_ms: int | None = None
    """On a reply: how long after the message that it answers it was ready."""
    pending: bool = False


class CitationRow(Table, table=True):
    __tablename__ = "citation"
    handling = Handling("trail entries", "with_parent", False, "with_parent", parents=("message_id",))

    message_id: str = Field(index=True)
    cited: str = Field(index=True)


class SummaryLineRow(Derived, table=True):
    __tablename__ = "summary_line"
    handling = Handling(
        "summaries",
        "with_owner",
        True,
        Expiry("at", "summaries_days"),
        parents=("subject",),
        texts=("text",),
        restates_source=True,
    )

    conversation_id: str
    channel: str
    position: int
    subject: str | None = Field(default=None, index=True)
    """The issue, step, fact or commitment that the line restates."""
    text: str


class RequestRow(Derived, table=True):
    __tablename__ = "request"
    handling = Handling(
        "questions and requests", "with_owner", True, "with_parent", parents=("source",), texts=("text",)
    )

    source: str | None = Field(default=None, index=True)
    conversation_id: str
    text: str
    met: bool
    is_detail: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class RepeatRow(Table, table=True):
    """A message in which a customer told again what they had told in an earlier conversation."""

    __tablename__ = "repeat"
    handling = Handling("trail entries", "with_parent", False, "with_parent", parents=("message_id",))

    conversation_id: str = Field(index=True)
    message_id: str = Field(index=True)


class CorrectionRow(Table, table=True):
    __tablename__ = "correction"
    handling = Handling("trail entries", "with_parent", False, "with_parent", parents=("message_id",))

    message_id: str = Field(index=True)
    taught_id: str
    staff_name: str
    at: datetime
