from datetime import datetime

from sqlmodel import JSON, Field

from memory.db.tables import Expiry, Handling, Table


class PasswordLinkRow(Table, table=True):
    """Its id is the digest of the link's token."""

    __tablename__ = "password_link"
    handling = Handling("invitations and password resets", "holds_no_customer_data", False, Expiry("expires_at", 1))

    staff_id: str = Field(index=True)
    expires_at: datetime


class SecondFactorRow(Table, table=True):
    """Its id is the member of staff's."""

    __tablename__ = "second_factor"
    handling = Handling("second factors", "holds_no_customer_data", False, "never")

    seed_sealed: str
    confirmed: bool = False
    last_step: int = 0
    recovery_digests: list[str] = Field(sa_type=JSON)


class OriginsRow(Table, table=True):
    """Its id is the tenant's."""

    __tablename__ = "widget_origins"
    handling = Handling("the widget's sites", "holds_no_customer_data", False, "never")

    origins: list[str] = Field(sa_type=JSON)


REMEMBERED_DAYS = 30


class ApiKeyRow(Table, table=True):
    __tablename__ = "api_key"
    handling = Handling("API keys", "holds_no_customer_data", False, Expiry("expires_at", 1))

    name: str
    digest: str = Field(unique=True)
    permissions: list[str] = Field(sa_type=JSON)
    at: datetime
    expires_at: datetime | None = None


class RequestKeyRow(Table, table=True):
    """It outlasts an erasure, so that a late retry brings nothing back. Its id is a keyed digest of the key."""

    __tablename__ = "idempotency_key"
    handling = Handling("idempotency keys", "holds_no_customer_data", False, Expiry("at", REMEMBERED_DAYS))

    fingerprint: str
    made: str = Field(index=True)
    detail: str = ""
    at: datetime = Field(index=True)
