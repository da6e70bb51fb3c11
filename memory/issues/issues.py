"""A customer's problems, with each contact about them and each step taken."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.mail.pending_changes import PendingChanges
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.senders import SenderScope
from memory.issues.advice import AdviceCounts
from memory.issues.status import IssueStatus, StepStatus
from memory.issues.tables import CommitmentRow, IssueRow, MentionRow, StepRow
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, IssueId, new_id
from memory.kit.words import shortened, stems
from memory.recall.index import Index, ItemKind


@dataclass(frozen=True)
class Step:
    id: str
    words: str | None
    """How the customer put it."""
    advice: str | None
    """How the article, the workaround or the rep put it."""
    workaround: str | None
    status: StepStatus
    source: str | None
    at: datetime

    @property
    def words_suffice(self) -> bool:
        """They name the action and its object as the advice does. "Turned that off" would tell a rep nothing."""
        words, advice = self.words or "", self.advice or ""
        points = not {"it", "that", "this", "them", "those"}.isdisjoint(words.lower().split())
        has_its_verb = stems(advice.partition(" ")[0]) <= stems(words)
        return bool(words) and (not advice or len(stems(words) & stems(advice)) >= 3 + points - has_its_verb)

    @property
    def text(self) -> str:
        if self.words and self.advice and not self.words_suffice:
            return f"{self.words} ({self.advice.rstrip('.')})"
        return self.words or self.advice or ""


@dataclass(frozen=True)
class Mention:
    id: str
    conversation: ConversationId
    text: str
    """Empty when the customer came back to the issue and added nothing."""
    source: str | None
    at: datetime


@dataclass(frozen=True)
class Issue:
    id: IssueId
    title: str
    is_task: bool
    """Work whose steps are all done in order, not a fault whose steps are alternatives."""
    status: IssueStatus
    outcome: str | None
    article: str | None
    record: str | None
    source: str | None
    opened_at: datetime
    started_on: date | None
    last_at: datetime
    closed_at: datetime | None
    mentions: tuple[Mention, ...]
    steps: tuple[Step, ...]

    @property
    def is_open(self) -> bool:
        return self.status is IssueStatus.OPEN

    @property
    def conversations(self) -> set[ConversationId]:
        return {mention.conversation for mention in self.mentions}

    @property
    def told(self) -> list[str]:
        """Every way in which the customer has described it."""
        return list(dict.fromkeys([self.title, *(mention.text for mention in self.mentions if mention.text)]))

    @property
    def tried(self) -> list[Step]:
        return [step for step in self.steps if step.status.tried]


class Issues:
    def __init__(self, tx: Transaction, pending: PendingChanges, index: Index, counts: AdviceCounts) -> None:
        self._tx = tx
        self._pending = pending
        self._index = index
        self._counts = counts

    def all(self, scope: Scope) -> list[Issue]:
        """Return the issues, the one last spoken of first."""
        return [*self._tx.once(("issues", scope), lambda: self._load_all(scope))]

    def open_problems(self, scope: Scope) -> list[Issue]:
        return [issue for issue in self.all(scope) if issue.is_open and not issue.is_task]

    def get(self, scope: Scope, issue: str | None) -> Issue | None:
        row = self._pending.find(scope, IssueRow, issue) if issue else None
        return self._load(scope, row) if row else None

    def again(self, scope: Scope, issue: Issue) -> Issue:
        return self._load(scope, self._row(scope, issue))

    def open(self, scope: Scope, title: str, said: Event, *, is_task: bool = False) -> Issue:
        row = IssueRow(
            id=new_id("iss"),
            tenant_id=scope.tenant,
            owner=scope.owner,
            title=shortened(title),
            is_task=is_task,
            status=IssueStatus.OPEN,
            source=said.id,
            at=said.at,
            last_at=self._tx.now,
        )
        self._tx.add(row)
        self._index.put(scope, row.id, ItemKind.ISSUE, row.title, at=said.at)
        return self.mention(scope, _issue(row, (), ()), said)

    def mention(self, scope: Scope, issue: Issue, said: Event, text: str = "") -> Issue:
        """Count a contact about the issue, and keep what the customer added."""
        self._update(scope, issue, last_at=self._tx.now)
        text = "" if shortened(text) in issue.told else shortened(text)
        if text or said.conversation not in issue.conversations:
            self._tx.add(
                MentionRow(
                    id=new_id("men"),
                    tenant_id=scope.tenant,
                    owner=scope.owner,
                    issue_id=issue.id,
                    conversation_id=said.conversation,
                    text=text,
                    source=said.id,
                    at=said.at,
                )
            )
        return self.again(scope, issue)

    def learn(
        self,
        scope: Scope,
        issue: Issue,
        *,
        article: str | None = None,
        record: str | None = None,
        started_on: date | None = None,
    ) -> Issue:
        """Fill in what was not known of the issue."""
        row = self._row(scope, issue)
        self._pending.update(
            scope,
            row,
            article_id=article or row.article_id,
            record_id=row.record_id or record,
            started_on=row.started_on or started_on,
        )
        return self.again(scope, issue)

    def note_step(
        self,
        scope: Scope,
        issue: Issue,
        status: StepStatus,
        *,
        source: str,
        same_as: Step | None = None,
        words: str | None = None,
        advice: str | None = None,
        workaround: str | None = None,
    ) -> Step:
        parent = self._update(scope, issue, last_at=self._tx.now)
        row = self._pending.find(scope, StepRow, same_as.id) if same_as else None
        if row is None:
            row = StepRow(
                id=new_id("stp"),
                tenant_id=scope.tenant,
                owner=scope.owner,
                issue_id=issue.id,
                position=self._tx.count(StepRow, StepRow.issue_id == issue.id),
                workaround_id=workaround,
                status=status,
                at=self._tx.now,
            )
            self._tx.add(row)
        elif _known(status) < _known(StepStatus(row.status)):
            return _step(row)
        words, advice = row.words or (shortened(words) if words else None), row.advice or advice
        row = self._pending.update(
            scope, row, status=status, source=source, at=self._tx.now, words=words, advice=advice
        )
        # Strangers could sway the order of advice for everyone, so only proved customers' outcomes count.
        proved = isinstance(scope, CustomerScope) and not isinstance(scope, SenderScope)
        if proved and parent.article_id and row.advice and not parent.is_task:
            self._counts.move(scope, parent.article_id, row.advice, row.counted_as, status)
            row.counted_as = status
        return _step(row)

    def take_back(self, scope: Scope, issue: Issue, step: Step) -> None:
        """The customer says that they never did it after all."""
        if row := self._pending.find(scope, StepRow, step.id):
            if issue.article and row.advice and not self._pending.waits(scope, row):
                self._counts.move(scope, issue.article, row.advice, row.counted_as, StepStatus.SUGGESTED)
            self._pending.delete(scope, row, unless_changed="at", cascade=True)

    def take_back_issue(self, scope: Scope, issue: Issue) -> None:
        """The customer says that it is no problem after all."""
        self._pending.delete(scope, self._row(scope, issue), unless_changed="last_at", cascade=True)

    def resolve(self, scope: Scope, issue: Issue, outcome: str) -> None:
        self._update(scope, issue, status=IssueStatus.RESOLVED, outcome=shortened(outcome), closed_at=self._tx.now)

    def reopen(self, scope: Scope, issue: Issue, said: Event) -> Issue:
        """The problem is back, so what seemed to fix it did not."""
        self._update(scope, issue, status=IssueStatus.OPEN, outcome=None, closed_at=None)
        for step in issue.steps:
            if step.status is StepStatus.WORKED:
                self.note_step(scope, issue, StepStatus.FAILED, source=said.id, same_as=step)
        return self.again(scope, issue)

    def turn_into_problem(self, scope: Scope, issue: Issue) -> Issue:
        self._update(scope, issue, is_task=False)
        return self.again(scope, issue)

    def merge(self, scope: Scope, issue: Issue, *, into: Issue) -> Issue:
        """Make one issue of two tellings of the same problem."""
        row, kept = self._row(scope, issue), self._row(scope, into)
        for mention in self._tx.rows(MentionRow, MentionRow.issue_id == issue.id):
            mention.issue_id = into.id
            mention.text = mention.text or (issue.title if mention.source == issue.source else "")
        for step in self._tx.rows(StepRow, StepRow.issue_id == issue.id):
            twin = next((old for old in into.steps if old.advice and old.advice == step.advice), None)
            if twin:
                status = StepStatus(step.status)
                self.note_step(scope, into, status, source=step.source or "", same_as=twin, words=step.words)
                self._tx.session.delete(step)
            else:
                step.issue_id, step.position = into.id, step.position + len(into.steps)
        self._tx.update(
            CommitmentRow,
            col(CommitmentRow.owner).in_(scope.owners),
            col(CommitmentRow.issue_id) == issue.id,
            issue_id=into.id,
        )
        kept.status, kept.outcome, kept.closed_at, kept.last_at = row.status, row.outcome, row.closed_at, row.last_at
        self._index.drop(row.id)
        self._tx.session.delete(row)
        return self.learn(scope, into, article=into.article or issue.article, record=issue.record)

    def _update(self, scope: Scope, issue: Issue, **values: object) -> IssueRow:
        return self._pending.update(scope, self._row(scope, issue), **values)

    def _row(self, scope: Scope, issue: Issue) -> IssueRow:
        if (row := self._pending.find(scope, IssueRow, issue.id)) is None:
            raise NotFound("There is no such issue.")
        return row

    def _load(self, scope: Scope, row: IssueRow) -> Issue:
        mentions = self._pending.rows(scope, MentionRow, "at", issue_id=row.id)
        return _issue(row, mentions, self._pending.rows(scope, StepRow, "position", issue_id=row.id))

    def _load_all(self, scope: Scope) -> list[Issue]:
        read = self._pending.rows if isinstance(scope, SenderScope) else self._tx.copies
        if not (rows := read(scope, IssueRow, "-last_at")):
            return []
        mentions, steps = defaultdict(list), defaultdict(list)
        for mention in read(scope, MentionRow, "at"):
            mentions[mention.issue_id].append(mention)
        for step in read(scope, StepRow, "position"):
            steps[step.issue_id].append(step)
        return [_issue(row, mentions[row.id], steps[row.id]) for row in rows]


def _issue(row: IssueRow, mentions: Sequence[MentionRow], steps: Sequence[StepRow]) -> Issue:
    return Issue(
        id=IssueId(row.id),
        title=row.title,
        is_task=row.is_task,
        status=IssueStatus(row.status),
        outcome=row.outcome,
        article=row.article_id,
        record=row.record_id,
        source=row.source,
        opened_at=row.at,
        started_on=row.started_on,
        last_at=row.last_at,
        closed_at=row.closed_at,
        mentions=tuple(Mention(m.id, ConversationId(m.conversation_id), m.text, m.source, m.at) for m in mentions),
        steps=tuple(map(_step, steps)),
    )


def _known(status: StepStatus) -> int:
    """A step never falls back to a state in which less is known of it."""
    return min(list(StepStatus).index(status), list(StepStatus).index(StepStatus.FAILED))


def _step(row: StepRow) -> Step:
    return Step(row.id, row.words, row.advice, row.workaround_id, StepStatus(row.status), row.source, row.at)
