"""What staff write to each other about a conversation. It is kept out of the log, which is all that a channel reads."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import partial

from sqlmodel import col

from handover.desk.removals import Secrets, ask_about
from handover.desk.tables import NoteRow
from memory.conversations.events import MAX_MESSAGE_CHARS, Event, Kind
from memory.conversations.own_numbers import own_numbers
from memory.identity.scopes import Role, Scope, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound, Refused, TooMany
from memory.kit.ids import new_id
from memory.redaction.redact import redact
from memory.store import Memory

MAX_NOTES = 200


class NoteKind(StrEnum):
    NOTE = "note"
    WRAP_UP = "wrap_up"


@dataclass(frozen=True)
class Note:
    id: str
    conversation: str
    kind: NoteKind
    after: int
    """The number of the event that it follows."""
    key: str
    staff: str
    name: str
    text: str
    source: str | None
    at: datetime


def notes_topic(conversation: str) -> str:
    return f"notes/{conversation}"


def checked_text(text: str, what: str) -> str:
    text = text.strip()
    if not 0 < len(text) <= MAX_MESSAGE_CHARS or any(
        (c < " " and c not in "\r\n\t") or "\ud800" <= c <= "\udfff" for c in text
    ):
        raise Refused(f"{what} must be 1 to {MAX_MESSAGE_CHARS:,} characters long, without control characters.")
    return text


class Notes:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def add(
        self,
        by: StaffScope,
        visit: Visit,
        text: str,
        key: str,
        kind: NoteKind = NoteKind.NOTE,
        *,
        secrets: Secrets = Secrets.REMOVE,
    ) -> Note:
        """A key that was used before returns its note."""
        rows = self._rows(visit)
        if repeated := next((row for row in rows if row.key == key), None):
            return _note(repeated)
        if len(rows) >= MAX_NOTES:
            raise TooMany(f"A conversation can hold {MAX_NOTES} notes.")
        policy = self._memory.policies.current(visit.scope)
        text, own = checked_text(text, "A note"), partial(own_numbers, self._tx, visit)
        kept = policy.without_forbidden(text)
        redacted = policy.without_forbidden(redact(text, own=own, by_staff=True).text)
        if secrets is Secrets.ASK:
            ask_about(text, redacted=redacted, kept=kept)
        row = NoteRow(
            id=new_id("nte"),
            tenant_id=by.tenant,
            owner=visit.scope.owner,
            conversation_id=visit.conversation,
            after_seq=self._memory.visits.row(visit.scope, visit.conversation).last_seq,
            position=1 + max((row.position for row in rows), default=0),
            key=key,
            kind=kind,
            staff_id=by.staff,
            author_name=by.name,
            text=kept if secrets is Secrets.KEEP else redacted,
            source=self.anchor(visit).id,
            at=self._tx.now,
        )
        self._tx.touched.add(notes_topic(visit.conversation))
        return _note(self._tx.add(row))

    def remove(self, by: StaffScope, visit: Visit, note: str) -> None:
        if (row := next((row for row in self._rows(visit) if row.id == note), None)) is None:
            raise NotFound("There is no such note.")
        if row.kind == NoteKind.WRAP_UP:
            raise Refused("A wrap-up stays, since what it put into memory rests on it.")
        if row.staff_id != by.staff and by.role is Role.REP:
            raise Refused(f"Only {row.author_name} or a supervisor may delete this note.")
        self._tx.delete(NoteRow, col(NoteRow.id) == row.id)
        self._tx.touched.add(notes_topic(visit.conversation))
        self._memory.outbox.add_purge(by)

    def of(self, visit: Visit) -> list[Note]:
        return [_note(row) for row in self._rows(visit)]

    def about(self, scope: Scope) -> list[Note]:
        return [_note(row) for row in self._tx.owned(scope, NoteRow, order=(col(NoteRow.at), col(NoteRow.position)))]

    def wrap_up(self, scope: Scope, source: str) -> Note | None:
        """Return the wrap-up behind a step or a promise with this source."""
        return next((n for n in self.about(scope) if n.kind is NoteKind.WRAP_UP and n.source == source), None)

    def anchor(self, visit: Visit) -> Event:
        """Return the source for what staff note: an event without words, so that nobody is misquoted."""
        events = self._memory.log.events(visit)
        if (mark := next((e for e in reversed(events) if e.kind in (Kind.QUEUED, Kind.ENDED)), None)) is None:
            raise NotFound("This conversation was not handed over.")
        return mark

    def _rows(self, visit: Visit) -> list[NoteRow]:
        return [*self._tx.rows(NoteRow, NoteRow.conversation_id == visit.conversation, order=col(NoteRow.position))]


def _note(row: NoteRow) -> Note:
    return Note(
        id=row.id,
        conversation=row.conversation_id,
        kind=NoteKind(row.kind),
        after=row.after_seq,
        key=row.key,
        staff=row.staff_id,
        name=row.author_name,
        text=row.text,
        source=row.source,
        at=row.at,
    )
