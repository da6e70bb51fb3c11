"""What the ids that a reply cites stand for, in a line each."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.tables import MessageRow, SummaryLineRow
from memory.db.tables import Owned, Table
from memory.facts.tables import FactRow
from memory.identity.scopes import CustomerScope, Scope
from memory.issues.tables import (
    CommitmentRow,
    DecisionRow,
    IncidentRow,
    IssueRow,
    MentionRow,
    StepRow,
    WorkaroundRow,
)
from memory.knowledge.tables import ArticleRow, PlaybookRow, TaughtRow
from memory.procedures.guides import guide_named
from memory.records.tables import ConflictRow
from memory.store import Memory

# For each table, what its rows are called and the columns that tell of one.
_REMEMBERED: dict[type[Owned], tuple[str, tuple[str, ...]]] = {
    IssueRow: ("issue", ("title",)),
    MentionRow: ("detail", ("text",)),
    StepRow: ("step", ("words", "advice")),
    CommitmentRow: ("promise", ("text",)),
    DecisionRow: ("decision", ("text",)),
    ConflictRow: ("dispute", ("claim",)),
    SummaryLineRow: ("summary", ("text",)),
    MessageRow: ("message", ("text",)),
}
_COMPANYS: dict[type[Table], tuple[str, str]] = {
    ArticleRow: ("article", "title"),
    TaughtRow: ("taught_answer", "answer"),
    PlaybookRow: ("playbook", "text"),
    IncidentRow: ("incident", "title"),
    WorkaroundRow: ("workaround", "text"),
}


@dataclass(frozen=True)
class Item:
    id: str
    kind: str
    text: str
    at: datetime | None = None
    remembered: bool = False
    """It is of the customer's memory, and not the company's knowledge or records."""


def items(memory: Memory, scope: Scope, ids: Collection[str]) -> dict[str, Item]:
    """An id that is no longer kept, or lies outside the scope, is left out."""
    return {item.id: item for item in _found(memory, scope, set(ids)) if item.text} if ids else {}


def _found(memory: Memory, scope: Scope, ids: set[str]) -> Iterator[Item]:
    tx = memory.tx
    for row in tx.rows(FactRow, col(FactRow.id).in_(ids)):
        if fact := memory.facts.get(scope, row.id):
            yield Item(fact.id, "fact", f"{fact.label}: {fact.value}", fact.since, remembered=True)
    for table, (kind, columns) in _REMEMBERED.items():
        for own in tx.owned(scope, table, col(table.id).in_(ids)):
            text = " / ".join(filter(None, (getattr(own, column) for column in columns)))
            yield Item(own.id, kind, text, getattr(own, "at", None), remembered=True)
    for shared, (kind, column) in _COMPANYS.items():
        for known in tx.rows(shared, shared.tenant_id == scope.tenant, col(shared.id).in_(ids)):
            yield Item(known.id, kind, getattr(known, column) or "Untitled")
    for cited in ids:
        prefix, _, rest = cited.partition(":")
        if prefix == "record":
            yield Item(cited, "record", rest)
        elif guide := memory.agents.current(scope).procedures.get(guide_named(cited) or ""):
            yield Item(cited, "article", guide.description)
        elif isinstance(scope, CustomerScope) and cited in scope.linked:
            yield Item(cited, "profile", memory.customers.describe(scope).name)
        elif (
            isinstance(scope, CustomerScope) and cited.startswith("act_") and (act := memory.actions.get(scope, cited))
        ):
            yield Item(cited, "action", act.instruction.summary, act.at)
