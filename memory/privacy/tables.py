from datetime import datetime

from sqlmodel import JSON, Field

from memory.db.tables import Handling, Table


class ReceiptRow(Table, table=True):
    __tablename__ = "receipt"
    # A restore tells by a receipt's presence that its erasure is already in the backup, so receipts never expire.
    handling = Handling("receipts", "holds_no_customer_data", False, "never")

    extent: str
    removed: dict[str, int] = Field(sa_type=JSON)
    remains: list[str] = Field(sa_type=JSON)
    asked_at: datetime
    erased_at: datetime
    done_at: datetime | None = Field(default=None, index=True)
