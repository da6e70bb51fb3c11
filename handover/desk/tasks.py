"""What waits for staff outside any conversation: promises, disputes, approvals, tasks and failed deliveries."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from handover.follow_ups.follow_ups import FollowUps
from handover.follow_ups.tasks import DeskTask, TaskKind
from handover.store import Memory
from memory.identity.scopes import Operator
from memory.issues.status import CommitmentStatus
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import ConversationId, CustomerId
from memory.records.actions import Action, ActionStatus
from memory.records.built_in import Task

MatterKind = Literal[
    "overdue_promise",
    "disputed_record",
    "write_to_approve",
    "action_to_approve",
    "task",
    "failed_delivery",
    "follow_up",
    "refused_action",
]
_WHY_WAITING = {
    ActionStatus.QUEUED: " It could not be sent, and the log says why. Approve to try again.",
    ActionStatus.HELD: " It was unfinished in a restored backup, and the system of record has not confirmed it.",
    ActionStatus.ATTEMPTED: " It was sent, and the system of record has not answered. Approve to send it again.",
}
_OUTCOME_UNKNOWN = (
    " It was sent, and whether it went through is not known. Look in your system first: approving sends it again."
)
LEFT_BY_ERASURE = (
    ". The customer's memory was erased while this waited for approval or for the system of record. "
    "Check whether it is still owed, and carry it out yourself if so."
)


@dataclass(frozen=True)
class StaffTask:
    id: str
    kind: MatterKind
    customer: CustomerId | None
    """None for a visitor."""
    customer_name: str
    text: str
    at: datetime
    awaited: bool = False
    """A task that the customer waits for. They are told when it is done or declined."""
    conversation: str | None = None
    """One that the desk can open."""
    may_be_marked_done: bool = False
    """An action that may have gone through already, or that staff may carry out themselves."""
    attempts: int = 0
    """How often an action has been tried."""


def why_waiting(action: Action) -> str:
    """Return a sentence that begins with a space, unless it only waits for approval."""
    is_unknown = action.status is ActionStatus.HELD and action.instruction.plan.by_tool and action.attempts
    return _OUTCOME_UNKNOWN if is_unknown else _WHY_WAITING.get(action.status, "")


def matters(memory: Memory, by: Operator) -> list[StaffTask]:
    """Return the oldest first."""
    found, tasks, actions = [], memory.records.open_tasks(by), memory.actions.for_staff(by)
    in_doubt = {action.id for action in actions if action.may_be_marked_done}
    attempts = {action.id: action.attempts for action in actions}
    awaited = {task.instruction.key for task in tasks if task.is_awaited}
    own = memory.desk_tasks.open(by)
    about = {task.id: task.conversation for task in own}
    about |= {action.id: _if_handed_over(memory, by, action.conversation) for action in actions}
    waiting = _waiting(memory, by, tasks, actions)
    for matter, kind, owner, text, at in (*waiting, *(_told(memory, by, task) for task in own)):
        if owner.startswith("cus_"):
            customer = memory.customers.describe(memory.customers.scope(by, CustomerId(owner)))
            more = (matter in awaited, about.get(matter), matter in in_doubt, attempts.get(matter, 0))
            found.append(StaffTask(matter, kind, customer.id, customer.name, text, at, *more))
        elif kind in ("failed_delivery", "overdue_promise", "follow_up"):
            visit = memory.visits.get(by, ConversationId(owner)) if owner else None
            where = owner if visit and memory.queue.of(visit) else None
            found.append(
                StaffTask(matter, kind, None, (visit and visit.claimed_as) or "Visitor", text, at, False, where)
            )
    return sorted(found, key=lambda matter: matter.at)


def _if_handed_over(memory: Memory, by: Operator, conversation: ConversationId) -> str | None:
    with suppress(NotFound):
        return conversation if memory.queue.of(memory.visits.get(by, conversation)) else None
    return None


def _told(memory: Memory, by: Operator, task: DeskTask) -> tuple[str, MatterKind, str, str, datetime]:
    if task.kind is TaskKind.REFUSED_ACTION and (action := memory.actions.get(by, task.action or "")):
        text = f"{action.instruction.summary}. {action.approved_by} approved it, and the system of record refused it."
        return task.id, "refused_action", task.owner, f"{text} {action.detail or ''}".strip(), task.at
    due = f", due {task.due}" if task.due else ""
    return task.id, "follow_up", task.owner, f"{task.author_name}{due}: {task.text or 'Get back to them.'}", task.at


def _waiting(
    memory: Memory, by: Operator, tasks: list[Task], actions: list[Action]
) -> Iterator[tuple[str, MatterKind, str, str, datetime]]:
    for promise in memory.commitments.overdue(by):
        text = f"{promise.owed_by}: “{promise.text}”, due {promise.due}"
        yield promise.id, "overdue_promise", promise.owner, text, promise.at
    for dispute in memory.conflicts.unsettled(by):
        text = f"{dispute.record} has {dispute.on_record}. They said: “{dispute.claim}”"
        yield dispute.id, "disputed_record", dispute.owner, text, dispute.at
    for fact in memory.facts.awaiting_approval(by):
        text = f"{fact.label.capitalize()}: {fact.value}, from {fact.author_name or fact.author}"
        yield fact.id, "write_to_approve", fact.owner, text, fact.since
    for action in actions:
        playbooks = memory.playbooks.of(memory.customers.scope(by, action.customer))
        rules = "".join(f" Account rule: {p.text}" for p in playbooks if p.topic == action.instruction.action)
        text = f"{action.instruction.summary}.{why_waiting(action)}{rules}"
        yield action.id, "action_to_approve", action.customer, text, action.at
    for task in tasks:
        text = task.instruction.summary + (LEFT_BY_ERASURE if task.left_by_erasure else "")
        yield task.instruction.key, "task", task.customer, text, task.at
    for failed in memory.follow_ups.failed(by):
        yield (
            failed.id,
            "failed_delivery",
            failed.customer or failed.conversation or "",
            f"“{failed.text}” {failed.failure}",
            failed.at,
        )


def settle(
    memory: Memory, by: Operator, matter_id: str, *, accept: bool, name: str, done: bool = False, attempts: int = 0
) -> None:
    """Accept to mark a promise kept or an action done, to approve or to send again, and decline for the opposite.

    Either closes a dispute, or a task that no customer waits for. `done` marks an action as done without sending it.
    """
    if (matter := next((matter for matter in matters(memory, by) if matter.id == matter_id), None)) is None:
        raise NotFound("That has been dealt with already.")
    if done and not (accept and matter.may_be_marked_done):
        raise Refused("Only an action that is held or stuck can be marked as done, and only by accepting it.")
    match matter.kind:
        case "action_to_approve" if done:
            memory.actions.mark_done(by, matter.id, reviewer=name)
        case "failed_delivery":
            (FollowUps.retry if accept else FollowUps.dismiss)(memory.follow_ups, by, matter.id)
        case "follow_up" | "refused_action":
            memory.desk_tasks.close(by, matter.id)
        case "overdue_promise":
            owner = next(promise.owner for promise in memory.commitments.overdue(by) if promise.id == matter.id)
            status = CommitmentStatus.KEPT if accept else CommitmentStatus.CANCELLED
            memory.commitments.close(memory.visits.scope_of(by, owner), matter.id, status)
        case "disputed_record":
            memory.conflicts.settle(by, matter.id, settled_by=name)
        case "write_to_approve" if matter.customer:
            memory.facts.review(memory.customers.scope(by, matter.customer), matter.id, approve=accept, reviewer=name)
        case "action_to_approve":
            memory.actions.review(by, matter.id, approve=accept, reviewer=name, attempts=attempts)
        case "task":
            if (task := memory.records.close_task(by, matter.id, done_by=name, done=accept)).is_awaited:
                memory.actions.task_closed(by, matter.id, done=accept, tell=not (accept and task.said_done))
