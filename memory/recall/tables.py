from datetime import datetime

from sqlmodel import Field, Index, text

from memory.db.tables import Handling, Owned


class EntryRow(Owned, table=True):
    __tablename__ = "recall_entry"
    __table_args__ = (
        Index(
            "ix_recall_entry_waiting",
            "at",
            sqlite_where=text("vector IS NULL"),
            postgresql_where=text("vector IS NULL"),
        ),
    )
    handling = Handling("embeddings", "with_owner", False, "with_parent", parents=("subject",))

    subject: str = Field(index=True)
    account: str | None = Field(default=None, index=True)
    kind: str
    text: str
    terms: str = ""
    """The stems by which it is found, with spaces between."""
    speaker: str = ""
    conversation_id: str | None = None
    seq: int | None = None
    at: datetime
    model: str | None = None
    vector: bytes | None = None
