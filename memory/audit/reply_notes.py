"""How a model came to a reply's words. The notes go when the reply does."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement
from sqlmodel import col

from memory.audit.tables import ReplyNoteRow
from memory.conversations.events import MAX_MESSAGE_CHARS
from memory.conversations.tables import MessageRow
from memory.db.transaction import Transaction
from memory.facts.policy import Policy
from memory.identity.visits import Visit
from memory.kit.ids import new_id
from memory.redaction.redact import redact


class NoteKind(StrEnum):
    GIVEN = "given"
    """A sentence of an article or a record that the model could draw on."""
    REFUSED = "refused"
    """What the model wrote, and was not sent."""
    DECLINED = "declined"
    """The guidance by which it declined the topic."""
    ORIGINAL = "original"
    """The reply before it was translated."""
    AHEAD = "ahead"
    """A line that may be said later, and under it its translation. The `reason` is the language."""


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    text: str
    reason: str = ""


class ReplyNotes:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def keep(self, reply: str, notes: Sequence[Note], policy: Policy) -> None:
        if not notes or (message := self._tx.first(MessageRow, MessageRow.id == reply)) is None:
            return
        for place, note in enumerate(notes, self._tx.count(ReplyNoteRow, ReplyNoteRow.message_id == reply)):
            text = "".join(sign for sign in note.text[:MAX_MESSAGE_CHARS] if sign.isprintable() or sign == "\n")
            self._tx.add(
                ReplyNoteRow(
                    id=new_id("rnt"),
                    tenant_id=message.tenant_id,
                    owner=message.owner,
                    message_id=reply,
                    place=place,
                    kind=note.kind,
                    text=policy.without_forbidden(redact(text).text),
                    reason=note.reason,
                    at=self._tx.now,
                )
            )

    def of(self, visit: Visit) -> dict[str, list[Note]]:
        """Return a conversation's, by reply."""
        found: dict[str, list[Note]] = {}
        for row in self._rows(visit, col(ReplyNoteRow.kind) != NoteKind.AHEAD):
            found.setdefault(row.message_id, []).append(Note(NoteKind(row.kind), row.text, row.reason))
        return found

    def ahead(self, visit: Visit, language: str) -> list[Note]:
        rows = self._rows(visit, col(ReplyNoteRow.kind) == NoteKind.AHEAD, col(ReplyNoteRow.reason) == language)
        return [Note(NoteKind.AHEAD, row.text, language) for row in rows]

    def _rows(self, visit: Visit, *which: ColumnElement[bool]) -> Sequence[ReplyNoteRow]:
        of_it = (ReplyNoteRow.message_id == MessageRow.id, MessageRow.conversation_id == visit.conversation)
        return self._tx.rows(ReplyNoteRow, *of_it, *which, order=col(ReplyNoteRow.place))
