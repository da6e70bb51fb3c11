from datetime import datetime

from sqlmodel import Field

from memory.db.tables import Derived, Expiry, Handling, Owned, Table


class NoteRow(Derived, table=True):
    """Its source is the event with which the conversation joined the queue, so it goes when that is erased."""

    __tablename__ = "private_note"
    handling = Handling(
        "private notes", "with_owner", True, "with_parent", parents=("conversation_id",), texts=("text",)
    )

    conversation_id: str = Field(index=True)
    after_seq: int
    position: int
    key: str
    kind: str
    staff_id: str
    author_name: str
    text: str


class TagRow(Owned, table=True):
    __tablename__ = "conversation_tag"
    handling = Handling("tags", "with_owner", True, "with_parent", parents=("conversation_id",), texts=("text",))

    conversation_id: str = Field(index=True)
    text: str
    at: datetime


class RatingRow(Owned, table=True):
    __tablename__ = "rating"
    handling = Handling("ratings", "with_owner", True, "with_parent", parents=("conversation_id",), texts=("comment",))

    conversation_id: str = Field(unique=True)
    staff_id: str
    at: datetime = Field(index=True)
    """When the question was put."""
    score: int | None = None
    comment: str = ""
    rated_at: datetime | None = None


class ReadRow(Table, table=True):
    __tablename__ = "read_mark"
    handling = Handling("read marks", "with_parent", False, "with_parent", parents=("conversation_id",))

    conversation_id: str = Field(index=True)
    staff_id: str
    seq: int


class TypingRow(Table, table=True):
    """It holds when somebody last typed, and never what."""

    __tablename__ = "typing"
    handling = Handling("signs of typing", "with_parent", False, Expiry("at", 1), parents=("conversation_id",))

    conversation_id: str = Field(index=True)
    at: datetime


class SavedReplyRow(Table, table=True):
    __tablename__ = "saved_reply"
    handling = Handling("saved replies", "holds_no_customer_data", False, "never")

    staff_id: str | None = None
    """None for one that the whole company shares."""
    shortcut: str
    text: str


class FactEditRow(Owned, table=True):
    """Who changed or deleted which fact. It holds no value, so it can outlive one that was erased."""

    __tablename__ = "fact_edit"
    handling = Handling("changes by staff", "with_owner", True, Expiry("at", "closed_issues_days"))

    field: str
    kind: str
    staff_id: str
    author_name: str
    at: datetime
