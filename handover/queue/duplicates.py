"""Finds where a customer who joins the queue is in it already, about the same thing."""

from collections.abc import Iterator

from sqlmodel import col, select

from handover.queue.models import Handover, Reason, Status, load
from handover.tables import HandoverRow
from memory.conversations.events import Channel
from memory.conversations.tables import ConversationRow
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.store import Memory


def waiting_already(memory: Memory, visit: Visit, new: Handover) -> Iterator[Visit]:
    """Yield the earlier conversations for which the new one can stand, so that nothing they wait for is lost."""
    scope = visit.scope
    if not isinstance(scope, CustomerScope) or scope.confined_to or not _can_merge(new):
        return
    theirs = select(ConversationRow.id).where(col(ConversationRow.customer_id).in_(scope.linked))
    others = (col(HandoverRow.conversation_id).in_(theirs), HandoverRow.id != new.id)
    for _, old in load(memory.tx, *others, col(HandoverRow.closed_at).is_(None)):
        # A promised call, a caller who is holding and a sensitive matter each keep an entry of their own.
        owed = (old.callback and not new.callback) or old.on_the_line or old.matter not in (None, new.matter)
        if _can_merge(old) and old.outside == new.outside and not owed:
            earlier = memory.visits.get(memory.tenants.with_id(scope.tenant), old.conversation)
            if (not old.outside or _ticket_serves(old, earlier, new, scope)) and _is_covered(memory, earlier, visit):
                yield earlier


def _can_merge(handover: Handover) -> bool:
    waits = handover.in_queue or handover.status is Status.OUTSIDE
    return waits and handover.reason is not Reason.APPROVAL and handover.channel is not Channel.EMAIL


def _ticket_serves(old: Handover, earlier: Visit, new: Handover, scope: CustomerScope) -> bool:
    """A ticket keeps the priority and the requester that it was opened with, even if a merge of records is undone."""
    same_record = isinstance(earlier.scope, CustomerScope) and earlier.scope.customer == scope.customer
    being_answered = old.staff_name and not earlier.ended_at
    return same_record and not being_answered and (old.urgent or not new.urgent)


def _is_covered(memory: Memory, earlier: Visit, later: Visit) -> bool:
    if not isinstance(earlier.scope, CustomerScope) or earlier.scope.confined_to:
        return False
    (old_issues, old_asks), (issues, asks) = _subjects(memory, earlier), _subjects(memory, later)
    # Somebody who only asks for a person has come about their open issues, with which the brief then begins.
    return old_asks <= asks and (old_issues <= issues or not (issues or asks))


def _subjects(memory: Memory, visit: Visit) -> tuple[set[str], set[str]]:
    issues = memory.issues.all(visit.scope)
    return (
        {issue.id for issue in issues if issue.is_open and visit.conversation in issue.conversations},
        {request.text.casefold() for request in memory.requests.of(visit) if not request.met},
    )
