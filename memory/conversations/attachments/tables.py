from datetime import datetime

from sqlmodel import Field

from memory.db.tables import Handling, Owned, Table


class AttachmentRow(Owned, table=True):
    """Its name is the text of its message, so that it is redacted and erased as any other words are."""

    __tablename__ = "attachment"
    handling = Handling("attachments", "with_owner", True, "with_parent", parents=("message_id",))

    conversation_id: str = Field(index=True)
    message_id: str = Field(index=True)
    kind: str
    """The media type."""
    size: int
    at: datetime


class ContentRow(Table, table=True):
    """Apart from its attachment, so that what walks a customer's rows never loads the bytes."""

    __tablename__ = "attachment_content"
    handling = Handling("contents of attachments", "with_parent", False, "with_parent", parents=("attachment_id",))

    attachment_id: str = Field(index=True)
    content: bytes
