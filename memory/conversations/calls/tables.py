from datetime import datetime

from sqlmodel import Field

from memory.db.tables import Expiry, Handling, Table


class PhoneNumberRow(Table, table=True):
    __tablename__ = "phone_number"
    handling = Handling("the company's phone numbers", "holds_no_customer_data", False, "never")

    number: str = Field(unique=True)
    agent: str
    fallback: str | None = None


class PhoneLineRow(Table, table=True):
    """A tenant has one at most, under the tenant's own id."""

    __tablename__ = "phone_line"
    handling = Handling("the phone line's settings", "holds_no_customer_data", False, "never")

    on: bool = True
    fallback: str | None = None
    switched_by: str = ""
    switched_at: datetime | None = None


class CallRow(Table, table=True):
    """It holds nothing of the caller: their number and their words are the conversation's."""

    __tablename__ = "call"
    handling = Handling("calls", "with_parent", True, Expiry("at", "logs_days"), parents=("conversation_id",))

    conversation_id: str | None = Field(default=None, index=True)
    sid: str | None = Field(default=None, unique=True)
    number: str | None = None
    returned: bool = False
    step: str = Field(index=True)
    leg: int = 1
    heard: int = 0
    breaks: int = 0
    misses: int = 0
    staff_id: str | None = None
    peer: str | None = Field(default=None, exclude=True)
    """An address inside the installation, which no export may show."""
    outcome: str = ""
    at: datetime
    until: datetime
