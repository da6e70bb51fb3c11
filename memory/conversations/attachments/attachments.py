"""A conversation's files. They are kept in the database, so that every machine and every backup has them."""

from dataclasses import dataclass

from sqlmodel import col, select

from memory.conversations.attachments.tables import AttachmentRow, ContentRow
from memory.conversations.attachments.uploads import Upload, with_text_cut
from memory.conversations.events import Event, Kind
from memory.conversations.log import Log
from memory.conversations.tables import MessageRow
from memory.db.transaction import Condition, Transaction
from memory.facts.policies import Policies
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, NotFound, TooMany
from memory.kit.ids import new_id

MAX_FILES = 20
MAX_BYTES_TOGETHER = 50_000_000


@dataclass(frozen=True)
class Attachment:
    seq: int
    name: str
    media_type: str
    size: int


class Attachments:
    def __init__(self, tx: Transaction, log: Log) -> None:
        self._tx = tx
        self._log = log

    def add(self, visit: Visit, upload: Upload, key: str, by: StaffScope | str | None = None) -> Event:
        """Keep a file from a rep, or with None from the customer. A key that was used before returns its event."""
        same_key = (MessageRow.conversation_id == visit.conversation, MessageRow.key == key)
        is_new = not key.isprintable() or not self._tx.count(MessageRow, *same_key)
        if is_new:
            self._check_room(visit, upload)
        event = self._log.name_file(visit, by, upload.name, key)
        if event.kind is not Kind.FILE:
            raise Conflict("That key belongs to a message. Send the file with a new one.")
        if is_new:
            upload = with_text_cut(upload, Policies(self._tx).current(visit.scope).without_forbidden)
            row = AttachmentRow(
                id=new_id("att"),
                tenant_id=visit.scope.tenant,
                owner=visit.scope.owner,
                conversation_id=visit.conversation,
                message_id=event.id,
                kind=upload.media_type,
                size=len(upload.content),
                at=self._tx.now,
            )
            self._tx.add(row)
            self._tx.add(
                ContentRow(id=new_id("byt"), tenant_id=row.tenant, attachment_id=row.id, content=upload.content)
            )
        return event

    def of(self, visit: Visit) -> list[Attachment]:
        return [Attachment(seq, name, row.kind, row.size) for row, seq, name in self._rows(visit)]

    def open(self, visit: Visit, seq: int) -> Upload:
        for row, _, name in self._rows(visit, MessageRow.seq == seq):
            if stored := self._tx.first(ContentRow, ContentRow.attachment_id == row.id):
                return Upload(name, row.kind, stored.content)
        raise NotFound("There is no such file. It may have been erased.")

    def _check_room(self, visit: Visit, upload: Upload) -> None:
        kept = self.of(visit)
        if len(kept) >= MAX_FILES or sum(file.size for file in kept) + len(upload.content) > MAX_BYTES_TOGETHER:
            raise TooMany(f"A conversation can hold {MAX_FILES} files, of {MAX_BYTES_TOGETHER // 10**6} MB together.")

    def _rows(self, visit: Visit, *where: Condition) -> list[tuple[AttachmentRow, int, str]]:
        named = select(AttachmentRow, MessageRow.seq, MessageRow.text).where(
            AttachmentRow.conversation_id == visit.conversation, MessageRow.id == AttachmentRow.message_id, *where
        )
        return list(self._tx.session.exec(named.order_by(col(MessageRow.seq))))
