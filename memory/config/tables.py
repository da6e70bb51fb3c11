from datetime import datetime

from sqlmodel import JSON, BigInteger, Field, Index, UniqueConstraint

from memory.db.tables import Expiry, Handling, Table


class ConnectionRow(Table, table=True):
    """Its id is its tenant's. It is not versioned, so that a key which was replaced is gone."""

    __tablename__ = "model_connection"
    handling = Handling("language models", "holds_no_customer_data", False, "never")

    settings: str
    key_sealed: str
    revision: str


class SpendingRow(Table, table=True):
    """One day of one tenant's, on its own model or on the installation's."""

    __tablename__ = "model_spending"
    handling = Handling("daily token counts", "holds_no_customer_data", False, Expiry("at", 30))

    calls: int = 0
    input_tokens: int = Field(default=0, sa_type=BigInteger)
    cached_tokens: int = Field(default=0, sa_type=BigInteger)
    output_tokens: int = Field(default=0, sa_type=BigInteger)
    at: datetime


class DraftFileRow(Table, table=True):
    __tablename__ = "draft_file"
    __table_args__ = (UniqueConstraint("tenant_id", "kind", name="uq_draft_file_kind"),)
    handling = Handling("drafts", "holds_no_customer_data", False, "never")

    kind: str
    text: str
    based_on: int


class DraftEntryRow(Table, table=True):
    """An article or a taught answer as it is to be. One with no text is to go."""

    __tablename__ = "draft_entry"
    __table_args__ = (Index("ix_draft_entry_kind", "tenant_id", "kind"),)
    handling = Handling("drafts", "where_named", False, "never")

    kind: str
    replaces: str | None = None
    source: str
    title: str
    """An answer's example questions, one to a line."""
    text: str
    origin: str = ""
    url: str | None = None
    author: str
    at: datetime
    method: str = ""
    terms: str = ""
    vectors: bytes = b""


class CaseRow(Table, table=True):
    __tablename__ = "saved_case"
    __table_args__ = (UniqueConstraint("tenant_id", "name", name="uq_saved_case_name"),)
    handling = Handling("test cases", "where_named", False, "never")

    name: str
    text: str
    author: str
    at: datetime
    ran_on: str | None = None
    """The stamp of the set-up on which it was last run."""
    failures: list[str] = Field(sa_type=JSON)
    score: list[int] = Field(sa_type=JSON)
