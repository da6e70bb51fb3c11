"""What waits for staff outside any conversation: overdue promises, disputed records and writes to approve."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from memory.errors import NotFound
from memory.identity.scopes import Operator
from memory.ids import CustomerId
from memory.issues.status import CommitmentStatus
from memory.store import Memory


@dataclass(frozen=True)
class Matter:
    id: str
    kind: Literal["overdue_promise", "disputed_record", "write_to_approve"]
    customer: CustomerId
    customer_name: str
    text: str
    at: datetime


def matters(memory: Memory, by: Operator) -> list[Matter]:
    """Return the oldest first."""
    found: list[tuple[str, Literal["overdue_promise", "disputed_record", "write_to_approve"], str, str, datetime]] = []
    for promise in memory.commitments.overdue(by):
        found.append(
            (
                promise.id,
                "overdue_promise",
                promise.owner,
                f"{promise.owed_by}: “{promise.text}”, due {promise.due}",
                promise.at,
            )
        )
    for dispute in memory.conflicts.unsettled(by):
        text = f"{dispute.record} has {dispute.on_record}. They said: “{dispute.claim}”"
        found.append((dispute.id, "disputed_record", dispute.owner, text, dispute.at))
    for fact in memory.facts.awaiting_approval(by):
        text = f"{fact.label.capitalize()}: {fact.value}, from {fact.author_name or fact.author}"
        found.append((fact.id, "write_to_approve", fact.owner, text, fact.since))
    return [
        Matter(
            matter,
            kind,
            CustomerId(owner),
            memory.customers.describe(memory.customers.scope(by, CustomerId(owner))).name,
            text,
            at,
        )
        for matter, kind, owner, text, at in sorted(found, key=lambda matter: matter[-1])
        if owner.startswith("cus_")
    ]


def settle(memory: Memory, by: Operator, matter_id: str, *, accept: bool, name: str) -> None:
    """Accept to mark a promise kept or approve a write, decline to cancel or drop it. Either closes a dispute."""
    if (matter := next((matter for matter in matters(memory, by) if matter.id == matter_id), None)) is None:
        raise NotFound("That has been dealt with already.")
    scope = memory.customers.scope(by, matter.customer)
    match matter.kind:
        case "overdue_promise":
            memory.commitments.close(scope, matter.id, CommitmentStatus.KEPT if accept else CommitmentStatus.CANCELLED)
        case "disputed_record":
            memory.conflicts.settle(by, matter.id, settled_by=name)
        case "write_to_approve":
            memory.facts.review(scope, matter.id, approve=accept, reviewer=name)
