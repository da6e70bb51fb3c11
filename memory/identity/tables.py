from datetime import datetime

from sqlmodel import Field, Index, UniqueConstraint, false

from memory.db.tables import Expiry, Handling, Owned, Table


class TenantRow(Table, table=True):
    __tablename__ = "tenant"
    handling = Handling("tenants", "holds_no_customer_data", False, "never")

    slug: str = Field(unique=True)
    name: str
    region: str
    timezone: str
    stamp: str | None = None
    """New with each change of the tenant's configuration or knowledge, so that processes can keep those."""


class SiteKeyRow(Table, table=True):
    __tablename__ = "site_key"
    handling = Handling("site keys", "holds_no_customer_data", False, "never")

    at: datetime
    token_seconds: int | None = None
    """The longest that a token without `iat` still had to run when it was seen."""
    forgotten_until: datetime | None = None
    """When the last such token expires that a restore may have forgotten."""


class CustomerRow(Table, table=True):
    __tablename__ = "customer"
    __table_args__ = (UniqueConstraint("tenant_id", "external_id", name="uq_customer_external_id"),)
    handling = Handling("contact card", "with_card", True, "never")

    external_id: str
    name: str
    account: str | None = None
    origin: str
    memory_on: bool = True
    active: bool = True
    at: datetime
    erased_at: datetime | None = None
    erased_before: datetime | None = None
    """When the card was erased, if its customer has come back since. Nothing older may be imported."""
    # The latest times of the site tokens that were seen, and a digest of the details that the last one gave.
    token_issued_at: datetime | None = None
    token_expires_at: datetime | None = None
    token_digest: str | None = Field(default=None, exclude=True)


class AddressRow(Table, table=True):
    __tablename__ = "address"
    __table_args__ = (Index("ix_address_value", "value", "tenant_id"),)
    handling = Handling("addresses", "with_card", True, "never")

    customer_id: str = Field(index=True)
    kind: str
    value: str
    origin: str
    at: datetime
    proved_at: datetime | None = None
    signed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """A site token gave it, so a token with another replaces it."""
    looked_up: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The system of record has found this customer by it."""


class FormerAddressRow(Table, table=True):
    """Keeps an old token or export from bringing an address back."""

    __tablename__ = "former_address"
    handling = Handling("digests of former addresses", "with_card", True, "never")

    customer_id: str = Field(index=True)
    digest: str
    removed_by: str
    at: datetime


class LinkRow(Table, table=True):
    __tablename__ = "link"
    handling = Handling("links between records", "with_card", True, Expiry("undone_at", "logs_days"))

    customer_id: str = Field(index=True)
    other_id: str = Field(index=True)
    decided_by: str
    reason: str
    at: datetime
    undone_by: str | None = None
    undone_at: datetime | None = None


class MergeRequestRow(Table, table=True):
    """The customer entered a code that went to an address of the other's."""

    __tablename__ = "merge_request"
    handling = Handling("records that may be one person", "with_card", True, Expiry("at", "logs_days"))

    customer_id: str = Field(index=True)
    other_id: str = Field(index=True)
    at: datetime


class ChallengeRow(Owned, table=True):
    __tablename__ = "challenge"
    handling = Handling("one-time codes", "with_owner", False, Expiry("at", 1), parents=("conversation_id",))

    conversation_id: str = Field(index=True)
    address: str
    at: datetime
    spent: bool = False
    elsewhere: str | None = None
    """The kinds of address to which the code may go instead, when `address` only says whose it is."""


class CallInRow(Owned, table=True):
    __tablename__ = "call_in"
    handling = Handling("call-in codes", "with_owner", False, Expiry("at", 1), parents=("conversation_id",))

    conversation_id: str = Field(index=True)
    at: datetime = Field(index=True)
    used_by: str | None = None
    """The call that it proved."""


class AttemptRow(Table, table=True):
    """Kept apart from challenges, under a keyed digest, so that an erasure does not reset a limit."""

    __tablename__ = "code_attempt"
    handling = Handling("code attempts", "holds_no_customer_data", False, Expiry("at", 1))

    digest: str = Field(index=True)
    at: datetime


class StaffRow(Table, table=True):
    __tablename__ = "staff"
    __table_args__ = (UniqueConstraint("email", "tenant_id", name="uq_staff_email"),)
    handling = Handling("staff", "holds_no_customer_data", False, "never")

    email: str
    name: str
    role: str
    password_hash: str
    active: bool = True


class StaffSessionRow(Table, table=True):
    __tablename__ = "staff_session"
    handling = Handling("staff sessions", "holds_no_customer_data", False, Expiry("at", 1))

    staff_id: str
    at: datetime


class DistinctRow(Table, table=True):
    """Staff found that two records which look alike are two people."""

    __tablename__ = "distinct_pair"
    handling = Handling("records found to be different people", "with_card", True, "never")

    customer_id: str = Field(index=True)
    other_id: str = Field(index=True)
    staff_name: str
    at: datetime
