from datetime import datetime

from sqlmodel import Field, Index

from memory.db.tables import Handling, Table


class HandoverRow(Table, table=True):
    """It holds no content: a brief is put together from memory each time that it is read."""

    __tablename__ = "handover"
    __table_args__ = (Index("ix_handover_open", "tenant_id", "closed_at"),)
    handling = Handling("handovers and briefs", "with_parent", False, "with_parent", parents=("conversation_id",))

    conversation_id: str = Field(unique=True)
    reason: str
    source: str | None = None
    staff_id: str | None = None
    staff_name: str | None = None
    at: datetime
    claimed_at: datetime | None = None
    closed_at: datetime | None = None
