from datetime import datetime

from sqlmodel import Field

from memory.db.tables import Derived, Expiry, Handling, Owned, Table


class ThreadRow(Owned, table=True):
    """Marks a conversation whose replies are mailed, and says to where."""

    __tablename__ = "mail_thread"
    handling = Handling("mail threads", "with_owner", False, "with_parent", parents=("conversation_id",))

    conversation_id: str = Field(unique=True)
    address: str
    customer_id: str | None = Field(default=None, index=True)
    """Whose memory it is answered from."""
    posted_seq: int = 0
    """Events up to this number have been mailed or passed over."""
    confirmed_seq: int = 0
    """Links in mail up to this number are spent."""
    live: bool = Field(default=True, index=True)


class MailRow(Owned, table=True):
    """One mail, in either direction. Its body is the message that it names."""

    __tablename__ = "mail"
    handling = Handling("mail headers", "with_owner", True, "with_parent", parents=("message_id",), texts=("title",))

    conversation_id: str = Field(index=True)
    message_id: str = Field(index=True)
    first_seq: int
    """What the assistant said in one go is one mail, from this number to `seq`."""
    seq: int
    header_id: str = Field(index=True)
    title: str = ""
    status: str
    attempts: int = 0
    at: datetime
    due_at: datetime | None = Field(default=None, index=True)


class MailTextRow(Owned, table=True):
    """A received mail's whole text, where its message holds only what the sender wrote this time."""

    __tablename__ = "mail_text"
    handling = Handling("whole mails", "with_owner", True, "with_parent", parents=("message_id",), texts=("text",))

    conversation_id: str = Field(index=True)
    message_id: str = Field(index=True)
    seq: int
    text: str
    quotes: bool
    """It holds earlier mail, and so goes when any earlier message does."""
    at: datetime


class PendingChangeRow(Derived, table=True):
    """One column of an unconfirmed mail's command. It has a row of its own so that an erasure can cut its words."""

    __tablename__ = "pending_change"
    handling = Handling("unconfirmed changes", "with_owner", True, "with_parent", parents=("subject",), texts=("text",))

    position: int
    """The command's place in its thread. The columns of one command are set together or not at all."""
    subject: str = Field(index=True)
    """The customer's row."""
    deletes: bool
    field: str
    text: str | None = None
    key: str
    """A digest of the value that the mail found in that column. If the value has changed, the command is dropped."""


class TakenRow(Table, table=True):
    """Its id is a keyed digest of a mail, and `sender` one of its address, so that an erasure resets no limit."""

    __tablename__ = "mail_taken"
    handling = Handling("digests of mail", "holds_no_customer_data", False, Expiry("at", 30))

    sender: str = Field(index=True)
    answered: bool
    at: datetime


class MailboxRow(Table, table=True):
    __tablename__ = "mailbox"
    handling = Handling("mailboxes", "holds_no_customer_data", False, "never")

    place: str
    """The server's UIDVALIDITY and the last UID taken. Both can exceed a signed 32-bit column."""
