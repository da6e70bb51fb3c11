"""The promises of one conversation, which its rep confirms, corrects, dismisses or adds."""

from dataclasses import dataclass
from datetime import date

from handover.store import Memory
from memory.identity.scopes import Role, StaffScope
from memory.identity.visits import Visit
from memory.issues.status import CommitmentStatus
from memory.kit.errors import Changed, NotFound, Refused


@dataclass(frozen=True)
class Noted:
    id: str
    source: str | None
    text: str
    due: date | None
    doubtful: bool
    staff: str | None


class Promises:
    def __init__(self, memory: Memory, visit: Visit) -> None:
        self._memory = memory
        self._visit = visit
        self._commitments = memory.commitments

    def noted(self) -> list[Noted]:
        standing = [one for one in self._commitments.all(self._visit.scope) if one.status is CommitmentStatus.OPEN]
        doubtful = self._commitments.doubtful(self._visit.scope)
        return [Noted(one.id, one.source, one.text, one.due, one in doubtful, one.staff) for one in standing + doubtful]

    def add(self, by: StaffScope, text: str, due: date | None) -> None:
        self._check(due)
        scope, source = self._visit.scope, self._memory.notes.anchor(self._visit)
        self._commitments.make(scope, text, owed_by=by.name, due=due, staff=by.staff, source=source.id)
        self._memory.tx.touched.add(self._visit.conversation)

    def confirm(
        self, by: StaffScope, promise: str, text: str, due: date | None, *, was: tuple[str, date | None] | None = None
    ) -> None:
        """`was` is the text and the day that the editor saw."""
        now = self._own(by, promise)
        if was and (now.text, now.due) not in (was, (text, due)):
            raise _changed(now)
        if due != now.due:
            self._check(due)
        self._commitments.revise(self._visit.scope, promise, text, due)

    def dismiss(self, by: StaffScope, promise: str, *, was: tuple[str, date | None] | None = None) -> None:
        now = self._own(by, promise)
        if was and (now.text, now.due) != was:
            raise _changed(now)
        self._commitments.take_back(self._visit.scope, now.id)

    def _own(self, by: StaffScope, promise: str) -> Noted:
        if (found := next((one for one in self.noted() if one.id == promise), None)) is None:
            raise NotFound("That promise has been settled or dismissed.")
        if found.staff != by.staff and by.role is Role.REP:
            raise Refused("Only whoever made a promise, or a supervisor, may change it.")
        self._memory.tx.touched.add(self._visit.conversation)
        return found

    def _check(self, due: date | None) -> None:
        if due and due < self._memory.day(self._visit.scope, self._memory.now):
            raise Refused(f"A promise cannot be due on {due}, which has passed.")


def _changed(now: Noted) -> Changed:
    day = f", due {now.due.day} {now.due:%B %Y}," if now.due else ""
    seen = (now.text, now.due.isoformat() if now.due else None)
    return Changed(f"A colleague has changed it to “{now.text}”{day} since you opened it.", seen)
