"""What a conversation came to, as lines that each name their source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.events import Channel
from memory.conversations.log import Log
from memory.conversations.requests import Requests
from memory.conversations.tables import SummaryLineRow
from memory.db.transaction import Transaction
from memory.facts.facts import Facts
from memory.identity.scopes import Scope
from memory.identity.visits import Visit
from memory.issues.commitments import Commitments
from memory.issues.issues import Issues
from memory.kit.ids import ConversationId, new_id
from memory.kit.words import shortened
from memory.recall.index import Index, ItemKind

BUDGET_TOKENS = 250
CHARS_PER_TOKEN = 4
MAX_LINE_CHARS = 240
WORDED = "In a model's words: "


@dataclass(frozen=True)
class SummaryLine:
    text: str
    source: str | None
    subject: str | None = None


@dataclass(frozen=True)
class Summary:
    conversation: ConversationId
    channel: Channel
    at: datetime
    lines: tuple[SummaryLine, ...]
    ids: tuple[str, ...]


class Summaries:
    def __init__(
        self,
        tx: Transaction,
        log: Log,
        requests: Requests,
        issues: Issues,
        facts: Facts,
        commitments: Commitments,
        index: Index,
    ) -> None:
        self._tx = tx
        self._log = log
        self._requests = requests
        self._issues = issues
        self._facts = facts
        self._commitments = commitments
        self._index = index

    def write(self, visit: Visit) -> None:
        """However long the conversation was, keep its weightiest lines within the budget. Writing twice adds none."""
        if self._rows(visit):
            return
        room = BUDGET_TOKENS * CHARS_PER_TOKEN
        for position, line in enumerate(self._lines(visit)):
            text = shortened(line.text, MAX_LINE_CHARS)
            if len(text) > room:
                continue
            room -= len(text)
            row = self._add(visit, position, SummaryLine(text, line.source, line.subject))
            # Issues, facts and promises are searched as they now stand, and a line would bring back an outdated one.
            if not line.subject or line.subject.startswith("stp_"):
                self._index.put(visit.scope, row.id, ItemKind.SUMMARY, text, at=row.at, conversation=visit.conversation)

    def add_worded(self, visit: Visit, lines: Sequence[SummaryLine]) -> bool:
        """Add a model's lines where the budget has room, and return whether any was added.

        They are not searchable, as recall quotes what it finds as the customer's own words.
        """
        rows = self._rows(visit)
        room, position = BUDGET_TOKENS * CHARS_PER_TOKEN - sum(len(row.text) for row in rows), len(rows)
        issues = self._issues.all(visit.scope)
        # A line must go with the issue that it tells of, even once its message has expired.
        subjects = {step.source: issue.id for issue in issues for step in issue.steps}
        subjects |= {mention.source: issue.id for issue in issues for mention in issue.mentions}
        for line in () if self.is_worded(visit) else lines:
            text = WORDED + shortened(line.text, MAX_LINE_CHARS)
            if len(text) <= room and line.source and self._log.message(visit.scope, line.source):
                self._add(visit, position, SummaryLine(text, line.source, subjects.get(line.source)))
                room, position = room - len(text), position + 1
        return position > len(rows)

    def is_worded(self, visit: Visit) -> bool:
        return any(row.text.startswith(WORDED) for row in self._rows(visit))

    def of(self, scope: Scope) -> list[Summary]:
        """Return the latest first."""
        grouped: dict[str, list[SummaryLineRow]] = {}
        for row in self._tx.owned(
            scope, SummaryLineRow, order=(col(SummaryLineRow.at).desc(), col(SummaryLineRow.position))
        ):
            grouped.setdefault(row.conversation_id, []).append(row)
        return [
            Summary(
                ConversationId(conversation),
                Channel(rows[0].channel),
                rows[0].at,
                tuple(SummaryLine(row.text, row.source, row.subject) for row in rows),
                tuple(row.id for row in rows),
            )
            for conversation, rows in grouped.items()
        ]

    def _rows(self, visit: Visit) -> Sequence[SummaryLineRow]:
        return self._tx.owned(visit.scope, SummaryLineRow, SummaryLineRow.conversation_id == visit.conversation)

    def _add(self, visit: Visit, position: int, line: SummaryLine) -> SummaryLineRow:
        row = SummaryLineRow(
            id=new_id("sum"),
            tenant_id=visit.scope.tenant,
            owner=visit.scope.owner,
            conversation_id=visit.conversation,
            channel=visit.channel,
            position=position,
            subject=line.subject,
            text=line.text,
            source=line.source,
            at=visit.started_at,
        )
        return self._tx.add(row)

    def _lines(self, visit: Visit) -> Iterator[SummaryLine]:
        """Yield in order of weight."""
        here = {event.id for event in self._log.events(visit) if event.text}
        issues = [issue for issue in self._issues.all(visit.scope) if visit.conversation in issue.conversations]
        for issue in issues:
            source = next(m.source for m in issue.mentions if m.conversation == visit.conversation)
            yield SummaryLine(f"{'Open' if issue.is_open else 'Resolved'}: “{issue.title}”", source, issue.id)
        for promise in self._commitments.all(visit.scope):
            if promise.source in here:
                yield SummaryLine(f"{promise.owed_by} promised: “{promise.text}”", promise.source, promise.id)
        for step in (step for issue in issues for step in issue.tried if step.source in here):
            yield SummaryLine(f"Tried ({step.status}): {step.text}", step.source, step.id)
        for fact in self._facts.all_current(visit.scope):
            if fact.source in here:
                yield SummaryLine(f"Gave their {fact.label}.", fact.source, fact.id)
        for request in (one for one in self._requests.of(visit) if not one.is_detail):
            yield SummaryLine(f"Asked{'' if request.met else ', with no answer'}: “{request.text}”", request.source)
