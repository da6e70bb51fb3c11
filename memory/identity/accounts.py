"""The other people of a customer's account."""

from dataclasses import dataclass

from sqlmodel import col, exists

from memory.identity.scopes import CustomerScope
from memory.identity.tables import CustomerRow
from memory.issues.status import IssueStatus
from memory.issues.tables import IssueRow
from memory.store import Memory

SHOWN = 20


@dataclass(frozen=True)
class Teammate:
    id: str
    name: str
    problems: list[str]


def teammates(memory: Memory, scope: CustomerScope) -> list[Teammate]:
    """Return those with an open problem first."""
    if not scope.account:
        return []
    unsolved = (col(IssueRow.status) == IssueStatus.OPEN, ~col(IssueRow.is_task))
    troubled = exists().where(col(IssueRow.owner) == CustomerRow.id, *unsolved)
    others = (CustomerRow.account == scope.account, col(CustomerRow.id).not_in(scope.linked))
    order = (troubled.desc(), col(CustomerRow.name))
    cards = memory.tx.rows(CustomerRow, CustomerRow.tenant_id == scope.tenant, *others, order=order, limit=SHOWN)
    issues = memory.tx.rows(IssueRow, col(IssueRow.owner).in_([card.id for card in cards if card.memory_on]), *unsolved)
    return [
        Teammate(card.id, card.name or card.external_id, [issue.title for issue in issues if issue.owner == card.id])
        for card in cards
    ]
