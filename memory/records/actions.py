"""The ledger of actions. It keeps what was attempted apart from what is known to be done."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col, func, select

from memory.conversations.events import Event
from memory.conversations.mail.pending_changes import PendingChanges
from memory.db.outbox import JobKind, Outbox
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Operator, Scope
from memory.identity.senders import SenderScope
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import ConversationId, CustomerId, new_id
from memory.kit.words import shortened
from memory.privacy.quoted_copies import REMOVED
from memory.records.records import Instruction, Outcome, Plan
from memory.records.tables import ActionRow

STUCK_AFTER = timedelta(minutes=10)


class ActionStatus(StrEnum):
    PROPOSED = "proposed"
    """Put to the customer, who has not said yes."""
    AWAITING_APPROVAL = "awaiting_approval"
    QUEUED = "queued"
    ATTEMPTED = "attempted"
    """Sent to the system of record, which may or may not have carried it out."""
    HELD = "held"
    """Only staff can find out what became of it: a tool gave no answer, or it was unfinished in a restored backup."""
    WITH_STAFF = "with_staff"
    """The built-in system of record has left staff a task, and they have yet to do it."""
    COMPLETED = "completed"
    REFUSED = "refused"
    """By the system of record."""
    DECLINED = "declined"
    """By staff."""

    @property
    def under_way(self) -> bool:
        """It has yet to be decided, or to reach the system of record."""
        return self in _UNDER_WAY

    @property
    def unfinished(self) -> bool:
        return self.under_way or self is ActionStatus.WITH_STAFF


_UNDER_WAY = (ActionStatus.AWAITING_APPROVAL, ActionStatus.QUEUED, ActionStatus.ATTEMPTED, ActionStatus.HELD)


@dataclass(frozen=True)
class Action:
    id: str
    customer: CustomerId
    conversation: ConversationId
    instruction: Instruction
    status: ActionStatus
    detail: str | None
    """What the system of record said."""
    approved_by: str | None
    attempts: int
    source: str | None
    at: datetime
    confirmed_at: datetime | None
    reviewed_at: datetime | None
    attempted_at: datetime | None
    finished_at: datetime | None
    done_wording: str
    pending_wording: str

    @property
    def may_be_marked_done(self) -> bool:
        return self.status in (ActionStatus.QUEUED, ActionStatus.ATTEMPTED, ActionStatus.HELD)


class Actions:
    def __init__(self, tx: Transaction, pending: PendingChanges, outbox: Outbox) -> None:
        self._tx = tx
        self._pending = pending
        self._outbox = outbox

    def propose(
        self, scope: CustomerScope, wanted: Instruction, said: Event, *, done: str = "", pending: str = ""
    ) -> Action:
        """The instruction gets its key here. `done` and `pending` are how the customer will be told."""
        for earlier in self._in_conversation(scope, said.conversation):
            if earlier.status == ActionStatus.PROPOSED:
                self._pending.delete(scope, earlier, unless_changed="status")
        row_id = new_id("act")
        row = ActionRow(
            id=row_id,
            tenant_id=scope.tenant,
            # It stays the customer's while their memory is off, or ending the conversation would drop it half done.
            owner=scope.thread if isinstance(scope, SenderScope) else scope.customer,
            conversation_id=said.conversation,
            key="key_" + self._tx.secret.derive("action", *(self._identity(scope, wanted) or [row_id]))[:32],
            action=wanted.action,
            record_id=wanted.record,
            day=wanted.date,
            text=shortened(wanted.text),
            wording=wanted.wording,
            done_wording=done,
            pending_wording=pending,
            arguments=json.dumps(wanted.arguments, ensure_ascii=False) if wanted.arguments else "",
            plan=wanted.plan.model_dump_json(exclude_defaults=True),
            status=ActionStatus.PROPOSED,
            source=said.id,
            at=self._tx.now,
        )
        return _action(self._tx.add(row))

    def _identity(self, scope: CustomerScope, wanted: Instruction) -> list[str]:
        """The same refund has the same key from any channel, even after this ledger was erased or restored."""
        if not (wanted.plan.once and wanted.record):
            return []
        taken = _units(one.instruction for one in self._of_its_name(scope, wanted))
        part = [f"{item}/{taken[item]}/{count}" for item, count in sorted(_units([wanted]).items())]
        # A system that has refused one address or variant would refuse the next too, under the same key.
        arguments = [json.dumps(wanted.arguments, sort_keys=True)] if wanted.arguments else []
        tool = [wanted.operation] if wanted.plan.by_tool else []
        return [scope.customer, wanted.action, wanted.record, *part, *arguments, *tool]

    def standing(self, scope: Scope, record: str | None) -> list[Action]:
        """Return those on one record that are done, or may yet be."""
        on_it = (one for one in self.all(scope) if one.instruction.record == record)
        return [one for one in on_it if one.status.unfinished or one.status is ActionStatus.COMPLETED]

    def _of_its_name(self, scope: Scope, wanted: Instruction) -> list[Action]:
        return [one for one in self.standing(scope, wanted.record) if one.instruction.action == wanted.action]

    def all(self, scope: Scope) -> list[Action]:
        """Return what the customer has confirmed, oldest first."""
        if not isinstance(scope, CustomerScope):
            return []
        rows = self._tx.rows_cached(ActionRow, "at", owner=scope.linked)
        return [_action(row) for row in rows if row.status != ActionStatus.PROPOSED]

    def unfinished(self, scope: Scope) -> list[Action]:
        return [action for action in self.all(scope) if action.status.unfinished]

    def in_conversation(self, scope: CustomerScope, conversation: ConversationId) -> list[Action]:
        """Those that the customer never confirmed too."""
        return [_action(row) for row in self._in_conversation(scope, conversation)]

    def _in_conversation(self, scope: CustomerScope, conversation: ConversationId) -> list[ActionRow]:
        here = (col(ActionRow.owner).in_(_owners(scope)), ActionRow.conversation_id == conversation)
        rows = (self._pending.view(scope, row) for row in self._tx.rows(ActionRow, *here, order=col(ActionRow.at)))
        return [row for row in rows if row]

    def get(self, by: Operator | CustomerScope, action: str) -> Action | None:
        row = self._pending.view(by, self._tx.of_tenant(by, ActionRow, action))
        return _action(row) if row and (not isinstance(by, CustomerScope) or row.owner in _owners(by)) else None

    def twin(self, scope: CustomerScope, wanted: Instruction) -> Action | None:
        """Return the action that this one would repeat."""
        for earlier in reversed(self._of_its_name(scope, wanted)):
            theirs = earlier.instruction
            if wanted.plan.once and wanted.record:
                # Which of its units are left is known only to whoever has the record.
                if not (theirs.plan.part and wanted.plan.part) or theirs.key == wanted.key:
                    return earlier
            elif earlier.status.unfinished and theirs.text == shortened(wanted.text) and does_the_same(theirs, wanted):
                return earlier
        return None

    def confirm(self, scope: CustomerScope, action: Action, *, needs_approval: bool) -> None:
        row = self._row(scope, action.id)
        if row.status != ActionStatus.PROPOSED or self.twin(scope, action.instruction):
            raise Conflict("That action is already under way.")
        row.status, row.confirmed_at = ActionStatus.AWAITING_APPROVAL, self._tx.now
        if not needs_approval:
            self._queue(scope, row)

    def withdraw(self, scope: CustomerScope, action: Action) -> None:
        # Under the lock, or staff might approve it at the same moment.
        self._tx.lock(action.id)
        if (row := self._row(scope, action.id)).status in (ActionStatus.PROPOSED, ActionStatus.AWAITING_APPROVAL):
            self._pending.delete(scope, row, unless_changed="status")

    def review(self, by: Operator, action: str, *, approve: bool, reviewer: str, attempts: int = 0) -> None:
        """Approving a held or stuck action sends it again, under the same key. `attempts` is as the reviewer saw it."""
        # Under the lock, so that of two who decide at once the second is refused.
        self._tx.lock(action)
        if action not in {waiting.id for waiting in self.for_staff(by)}:
            raise NotFound("No such action is waiting for staff.")
        row = self._row(by, action)
        if row.status == ActionStatus.HELD and instruction_of(row).plan.by_tool and row.attempts != attempts:
            raise Conflict("It has been sent since you saw it, and whether it went through is not known. Look again.")
        row.approved_by, row.reviewed_at = reviewer, self._tx.now
        if approve:
            self._queue(by, row)
        else:
            row.status, row.finished_at = ActionStatus.DECLINED, self._tx.now
            self._outbox.add(by, JobKind.CARRY_OUT, row.id)

    def mark_done(self, by: Operator, action: str, *, reviewer: str) -> None:
        """Staff have found that a held or stuck action went through, or have carried it out themselves."""
        row = self._row(by, action)
        if not any(waiting.id == action and waiting.may_be_marked_done for waiting in self.for_staff(by)):
            raise Conflict("Only an action that is held or stuck can be marked as done.")
        row.approved_by, row.reviewed_at = reviewer, self._tx.now
        row.status, row.finished_at = ActionStatus.COMPLETED, self._tx.now
        self._outbox.add(by, JobKind.TELL_TASK_CLOSED, row.id)

    def for_staff(self, by: Operator) -> list[Action]:
        rows = self._tx.rows(ActionRow, ActionRow.tenant_id == by.tenant, col(ActionRow.status).in_(_UNDER_WAY))
        stuck_since = self._tx.now - STUCK_AFTER
        return [
            _action(row)
            for row in rows
            if row.status in (ActionStatus.AWAITING_APPROVAL, ActionStatus.HELD)
            or (row.attempted_at and row.attempted_at < stuck_since)
        ]

    def decided_since(self, by: Operator, since: datetime, limit: int) -> list[Action]:
        """Return what staff have approved or declined, the latest first."""
        lately = (ActionRow.tenant_id == by.tenant, col(ActionRow.reviewed_at) >= since)
        return [
            _action(row)
            for row in self._tx.rows(ActionRow, *lately, order=col(ActionRow.reviewed_at).desc(), limit=limit)
        ]

    def totals(self, by: Operator, start: datetime, end: datetime) -> dict[tuple[str, ActionStatus], int]:
        """Count the actions that were put to customers in a period, by name and by how far they have got."""
        kind = (col(ActionRow.action), col(ActionRow.status))
        then = (ActionRow.tenant_id == by.tenant, ActionRow.at >= start, ActionRow.at < end)
        found = self._tx.session.exec(select(*kind, func.count()).where(*then).group_by(*kind))
        return {(action, ActionStatus(status)): count for action, status, count in found}

    def attempt(self, by: Operator, action: str) -> bool:
        """Record the attempt before it is made. False means that it must not be."""
        row = self._row(by, action)
        if row.status not in (ActionStatus.QUEUED, ActionStatus.ATTEMPTED):
            return False
        row.status, row.attempts, row.attempted_at = (
            ActionStatus.ATTEMPTED,
            row.attempts + 1,
            row.attempted_at or self._tx.now,
        )
        return True

    def not_sent(self, by: Operator, action: str) -> None:
        """The only attempt that could have had an effect certainly had none."""
        if (row := self._row(by, action)).status == ActionStatus.ATTEMPTED:
            row.status = ActionStatus.QUEUED

    def hold(self, by: Operator, action: str) -> None:
        """Leave it to staff to find out what became of an attempt."""
        if (row := self._row(by, action)).status == ActionStatus.ATTEMPTED:
            row.status = ActionStatus.HELD

    def finish(self, by: Operator, action: str, outcome: Outcome) -> bool:
        """False means that its outcome was already on record."""
        row = self._row(by, action)
        if row.status in (ActionStatus.COMPLETED, ActionStatus.REFUSED, ActionStatus.WITH_STAFF):
            return False
        if outcome.with_staff:
            # Staff may have declined it since it was sent.
            if row.status == ActionStatus.DECLINED:
                return False
            row.status = ActionStatus.WITH_STAFF
            return True
        row.status = ActionStatus.COMPLETED if outcome.done else ActionStatus.REFUSED
        row.detail, row.finished_at = outcome.detail, self._tx.now
        return True

    def task_closed(self, by: Operator, key: str, *, done: bool, tell: bool) -> None:
        """Finish the action that waited for this task, if the ledger still has it, and have the customer told."""
        for found in self._tx.rows(ActionRow, ActionRow.tenant_id == by.tenant, ActionRow.key == key):
            if ActionStatus((row := self._row(by, found.id)).status).unfinished:
                row.status, row.finished_at = ActionStatus.COMPLETED if done else ActionStatus.DECLINED, self._tx.now
                if tell:
                    self._outbox.add(by, JobKind.TELL_TASK_CLOSED, row.id)

    def hold_unfinished(self) -> int:
        """After a restore nothing is sent until the system of record, or else staff, has said what became of it."""
        rows = self._tx.rows(ActionRow, col(ActionRow.status).in_(_UNDER_WAY))
        for row in rows:
            row.status = ActionStatus.HELD
            self._outbox.add_for(row.tenant, JobKind.CARRY_OUT, row.id)
        return len(rows)

    def _queue(self, by: Operator | CustomerScope, row: ActionRow) -> None:
        row.status, row.attempted_at = ActionStatus.QUEUED, None
        self._outbox.add(by, JobKind.CARRY_OUT, row.id)

    def _row(self, by: Operator | CustomerScope, action: str) -> ActionRow:
        self._tx.lock(action)
        if self.get(by, action) is None:
            raise NotFound("There is no such action.")
        return self._tx.session.get_one(ActionRow, action)


def _owners(scope: CustomerScope) -> tuple[str, ...]:
    """What an unconfirmed mail proposes is its thread's until the link is pressed."""
    return (scope.thread, *scope.linked) if isinstance(scope, SenderScope) else scope.linked


def _units(instructions: Iterable[Instruction]) -> Counter[str]:
    """Count them by what the item is, since its position may change with the next import."""
    lines = (line for one in instructions for line in one.plan.part)
    return sum((Counter({f"{line.name}/{line.options}".casefold(): line.quantity}) for line in lines), Counter())


def does_the_same(one: Instruction, other: Instruction) -> bool:
    mine, theirs = ((i.operation, i.record, i.date, i.plan.part, i.arguments) for i in (one, other))
    return mine == theirs


def instruction_of(row: ActionRow) -> Instruction:
    arguments = None if REMOVED in row.arguments else json.loads(row.arguments or "{}")
    plan = Plan.model_validate_json(row.plan or "{}")
    return Instruction(row.key, row.action, row.record_id, row.day, row.text, plan, arguments, row.wording)


def _action(row: ActionRow) -> Action:
    return Action(
        id=row.id,
        customer=CustomerId(row.owner),
        conversation=ConversationId(row.conversation_id),
        instruction=instruction_of(row),
        status=ActionStatus(row.status),
        detail=row.detail,
        approved_by=row.approved_by,
        attempts=row.attempts,
        source=row.source,
        at=row.at,
        confirmed_at=row.confirmed_at,
        reviewed_at=row.reviewed_at,
        attempted_at=row.attempted_at,
        finished_at=row.finished_at,
        done_wording=row.done_wording,
        pending_wording=row.pending_wording,
    )
