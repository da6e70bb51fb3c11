from datetime import date, datetime

from sqlmodel import JSON, Field

from memory.db.tables import Expiry, Handling, Table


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


class SubjectRequestRow(Table, table=True):
    """Erasing the card takes `customer_id` and leaves the rest, which is the proof that the request was met."""

    __tablename__ = "privacy_request"
    handling = Handling("privacy requests", "with_card", True, Expiry("closed_at", "logs_days"))

    customer_id: str | None = Field(default=None, index=True)
    sender: str = ""
    """Kept only while the request is open and no customer has been matched to it."""
    reference: str
    kind: str
    received_on: date
    due_on: date
    logged_by: str
    at: datetime
    outcome: str | None = None
    closed_by: str | None = None
    closed_at: datetime | None = None
    receipt_id: str | None = None
    digest: str | None = None
    exported: dict[str, int] = Field(default_factory=dict, sa_type=JSON)


class DeliveryRow(Table, table=True):
    """One handover's way to one helpdesk. It holds ids only, and outlives an erasure so as to pass that on."""

    __tablename__ = "delivery"
    handling = Handling("deliveries to helpdesks", "holds_no_customer_data", False, Expiry("at", "logs_days"))

    subject: str = Field(index=True)
    """The conversation."""
    handover_id: str = Field(index=True)
    helpdesk: str
    label: str
    """What the helpdesk was called at the time."""
    status: str
    live: bool = Field(default=True, index=True)
    reference: str | None = Field(default=None, index=True)
    cursor: str = ""
    opening_seq: int
    """The transcript ends here at every try, so that a try which succeeded unseen leaves out no message."""
    sent_seq: int
    seen_seq: int
    tried: bool = False
    """Something may have arrived there, even if no answer said so."""
    unsure: bool = False
    """The last thing sent was not acknowledged, and is looked for there before it is sent again."""
    attempts: int = 0
    error: str | None = None
    failing_since: datetime | None = None
    brought_home: bool = False
    """An outage sent the handover to the desk, and its end may send it back."""
    erased: bool = False
    at: datetime
    due_at: datetime | None = Field(default=None, index=True)
    leased_until: datetime | None = Field(default=None, index=True)


class TombstoneRow(Table, table=True):
    """Its id is a keyed digest, which answers "was this one erased?" and cannot be read back."""

    __tablename__ = "mark"
    # An old export can turn up at any time.
    handling = Handling("marks", "holds_no_customer_data", False, "never")

    at: datetime
