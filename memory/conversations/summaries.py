"""What a conversation came to, as lines that each name their source."""

from collections.abc import Iterator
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
from memory.ids import ConversationId, new_id
from memory.issues.commitments import Commitments
from memory.issues.issues import Issues
from memory.recall.index import Index, ItemKind
from memory.words import shortened

BUDGET_TOKENS = 250
CHARS_PER_TOKEN = 4
MAX_LINE_CHARS = 240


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
        if self._tx.owned(visit.scope, SummaryLineRow, SummaryLineRow.conversation_id == visit.conversation):
            return
        room = BUDGET_TOKENS * CHARS_PER_TOKEN
        for position, line in enumerate(self._lines(visit)):
            text = shortened(line.text, MAX_LINE_CHARS)
            if len(text) > room:
                continue
            room -= len(text)
            row = SummaryLineRow(
                id=new_id("sum"),
                tenant_id=visit.scope.tenant,
                owner=visit.scope.owner,
                conversation_id=visit.conversation,
                channel=visit.channel,
                position=position,
                subject=line.subject,
                text=text,
                source=line.source,
                at=visit.started_at,
            )
            self._tx.add(row)
            # Issues, facts and promises are searched as they now stand, and a line would bring back an outdated one.
            if not line.subject or line.subject.startswith("stp_"):
                self._index.put(visit.scope, row.id, ItemKind.SUMMARY, text, at=row.at, conversation=visit.conversation)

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
        for request in self._requests.of(visit):
            yield SummaryLine(f"Asked{'' if request.met else ', with no answer'}: “{request.text}”", request.source)
