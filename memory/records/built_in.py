"""A system of record for a company that connects none of its own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, exists

from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Operator
from memory.identity.tables import CustomerRow
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import CustomerId, TenantId, new_id
from memory.kit.words import shortened
from memory.records.actions import ActionStatus, instruction_of
from memory.records.records import REFUND_REQUESTED, REFUNDED, Instruction, Outcome, Plan, Record
from memory.records.tables import ActionRow, RecordRow, TaskRow

CANCELLATION_REQUESTED = "cancellation requested"
_DONE_AT_ONCE = ("return_label", "move_installation", "pause_subscription", "open_task")
"""Changing the record or opening the task is all that these claim to do."""


@dataclass(frozen=True)
class Task:
    customer: str
    instruction: Instruction
    at: datetime
    left_by_erasure: bool
    said_done: bool
    by_hand: bool

    @property
    def is_awaited(self) -> bool:
        """The customer has been told that it is not done until staff say so."""
        return (self.by_hand or _waits_for_staff(self.instruction)) and not self.left_by_erasure


class BuiltInRecords:
    def __init__(self, tx: Transaction, on_loss: Callable[[RecordRow, CustomerId], None]) -> None:
        self._tx = tx
        self._on_loss = on_loss

    def put(self, scope: CustomerScope, record: Record) -> None:
        """Add a record, or change the given values of the one with its id. One that another customer had moves."""
        row = next(iter(self._tx.rows_cached(RecordRow, customer_id=scope.linked, reference=record.id)), None)
        if row is None and (others := self._of_another(scope, record)):
            self._move(others, scope, record)
            return
        if row is None:
            row = RecordRow(
                id=new_id("rec"),
                tenant_id=scope.tenant,
                customer_id=scope.customer,
                reference=record.id,
                body="",
                at=self._tx.now,
            )
        else:
            before = Record.model_validate_json(row.body).model_dump()
            # Among merged records it goes to the one whose address it now holds, in case the merge is undone.
            if record.ship_to and record.ship_to != before["ship_to"]:
                row.customer_id = scope.customer
            fields = {name: value for name, value in (before["fields"] | record.fields).items() if value is not None}
            record = Record.model_validate(before | record.model_dump(exclude_unset=True) | {"fields": fields})
        row.body = record.model_dump_json(exclude_defaults=True)
        self._tx.add(row)

    def is_anothers(self, scope: CustomerScope, record: Record) -> bool:
        """Whether `put` would move it. It raises as `put` would."""
        return self._of_another(scope, record) is not None

    def _of_another(self, scope: CustomerScope, record: Record) -> RecordRow | None:
        self._tx.lock(f"{scope.tenant}/record/{record.id}")
        rows = self._tx.rows_cached(RecordRow, "-at", reference=record.id, tenant_id=scope.tenant)
        for row in () if any(row.customer_id in scope.linked for row in rows) else rows:
            theirs = Record.model_validate_json(row.body)
            if theirs.kind != record.kind:
                continue
            pairs = ((getattr(theirs, name), getattr(record, name)) for name in ("item", "plan", "total", "placed_on"))
            differences = [one != other for one, other in pairs if one is not None and other is not None]
            # One detail may have been corrected, if another shows that it is the same record.
            if sum(differences) > 1 or differences == [True]:
                raise Conflict(
                    f'Another customer has a different {record.kind} numbered "{record.id}". Give each its own number.'
                )
            return row
        return None

    def _move(self, row: RecordRow, scope: CustomerScope, record: Record) -> None:
        """It takes its refunds along, or it could be refunded twice, but not the other customer's details."""
        before, loser = Record.model_validate_json(row.body), CustomerId(row.customer_id)
        values = before.without_personal_details().model_dump() | record.model_dump(exclude_unset=True)
        if before.refunds > record.refunds:
            values |= before.model_dump(include={"refunds", "status"})
        row.customer_id, row.body = scope.customer, Record.model_validate(values).model_dump_json(exclude_defaults=True)
        self._on_loss(row, loser)

    def predates_return(self, scope: CustomerScope, record: Record) -> bool:
        """Whether the customer was erased and came back, and nothing shows the record to be from after the erasure."""
        if (customer := self._tx.get(CustomerRow, scope.customer)) is None or customer.erased_before is None:
            return False
        day = record.placed_on or (record.date if record.kind == "installation" else None)
        same = (RecordRow.tenant_id == scope.tenant, RecordRow.reference == record.id)
        erased = exists().where(col(CustomerRow.id) == RecordRow.customer_id, col(CustomerRow.erased_at).is_not(None))
        return not day or day <= customer.erased_before.date() or bool(self._tx.count(RecordRow, *same, erased))

    def of(self, scope: CustomerScope) -> list[Record]:
        rows = self._tx.rows_cached(RecordRow, "-at -reference", customer_id=scope.linked)
        dated = [(Record.model_validate_json(row.body), row.at.date()) for row in rows]
        return [record for record, _ in sorted(dated, key=lambda pair: pair[0].placed_on or pair[1], reverse=True)]

    def holders(self, scope: CustomerScope) -> dict[str, str]:
        """Return, for each record, the external id of the one among merged customers who has it."""
        rows = self._tx.rows_cached(RecordRow, customer_id=scope.linked)
        customers = self._tx.rows(CustomerRow, col(CustomerRow.id).in_(scope.linked))
        return {row.reference: one.external_id for row in rows for one in customers if one.id == row.customer_id}

    def carry_out(self, scope: CustomerScope, instruction: Instruction) -> Outcome:
        """Change the record, and leave staff a task: this store moves no money and prints no label."""
        if known := self.outcome(scope, instruction.key):
            return known
        if instruction.plan.by_hand:
            return self._leave_task(scope, instruction, None)
        record = next((record for record in self.of(scope) if record.id == instruction.record), None)
        is_refunded = record and record.refunds > len(
            self._parts_refunded(scope, record) if instruction.plan.part else ()
        )
        if instruction.record and (record is None or (instruction.operation == "refund" and is_refunded)):
            return Outcome(done=False)
        if record and (changes := _changes(record, instruction)):
            self.put(scope, Record.model_validate({"kind": record.kind, "id": record.id, **changes}))
        return self._leave_task(scope, instruction, record)

    def _leave_task(self, scope: CustomerScope, instruction: Instruction, record: Record | None) -> Outcome:
        self._tx.add(
            TaskRow(
                id=instruction.key,
                tenant_id=scope.tenant,
                customer_id=scope.customer,
                action=instruction.action,
                plan=instruction.plan.model_dump_json(exclude_defaults=True),
                reference=instruction.record,
                day=instruction.date,
                at=self._tx.now,
                status_before=record.status if record else None,
            )
        )
        return Outcome(done=True, with_staff=instruction.plan.by_hand or _waits_for_staff(instruction))

    def _parts_refunded(self, scope: CustomerScope, record: Record) -> list[Instruction]:
        rows = self._tx.rows_cached(TaskRow, customer_id=scope.linked, reference=record.id)
        asked = (_task(row).instruction for row in rows if not row.left_by_erasure)
        return [one for one in asked if one.operation == "refund" and one.plan.part]

    def outcome(self, scope: CustomerScope, key: str) -> Outcome | None:
        row = self._tx.of_tenant(scope, TaskRow, key)
        return Outcome(done=True, with_staff=_task(row).is_awaited and row.done_by is None) if row else None

    def open_tasks(self, by: Operator) -> list[Task]:
        """A task's wording is the ledger's, and is gone once its customer has been erased."""
        rows = self._tx.rows(TaskRow, TaskRow.tenant_id == by.tenant, col(TaskRow.done_by).is_(None))
        in_ledger = (col(ActionRow.key).in_([row.id for row in rows]), ActionRow.status != ActionStatus.PROPOSED)
        asked = {row.key: instruction_of(row) for row in self._tx.rows(ActionRow, *in_ledger, order=col(ActionRow.at))}
        return [_task(row, asked.get(row.id)) for row in rows]

    def close_task(self, by: Operator, key: str, *, done_by: str, done: bool = True) -> Task:
        """Return the task as it was, without its wording."""
        self._tx.lock(key)
        if (row := self._tx.of_tenant(by, TaskRow, key)) is None or row.done_by is not None:
            raise NotFound("That has been dealt with already.")
        task = _task(row)
        if task.is_awaited and task.instruction.record and not task.by_hand:
            self._settle(row, done=done)
        # A refund that was declined has the same key when it is asked for again.
        if row.left_by_erasure or (task.is_awaited and not done):
            self._tx.session.delete(row)
        else:
            row.done_by = done_by
        return task

    def _settle(self, task: TaskRow, *, done: bool) -> None:
        self._tx.lock(f"{task.tenant_id}/record/{task.reference}")
        rows = self._tx.rows(RecordRow, RecordRow.tenant_id == task.tenant_id, RecordRow.reference == task.reference)
        in_ledger = self._tx.first(ActionRow, ActionRow.key == task.id, ActionRow.status == ActionStatus.WITH_STAFF)
        wanted = instruction_of(in_ledger) if in_ledger else _task(task).instruction
        # The order may have moved to another customer meanwhile.
        for row in [row for row in rows if row.customer_id == task.customer_id] or rows:
            record = Record.model_validate_json(row.body)
            changes = _once_done(record, wanted) if done else _once_declined(record, wanted, task.status_before)
            row.body = record.model_copy(update=changes).model_dump_json(exclude_defaults=True)


def leave_to_staff(tx: Transaction, tenant: TenantId, customers: Collection[str]) -> int:
    """Before these customers' ledger is erased, see that staff have a task for each unfinished action. Count them."""
    rows = tx.rows(ActionRow, ActionRow.tenant_id == tenant, col(ActionRow.owner).in_(customers))
    unfinished = [row for row in rows if ActionStatus(row.status).unfinished]
    for row in unfinished:
        # Not under the action's own key, which would pass for proof that it was carried out.
        if not tx.count(TaskRow, col(TaskRow.id).in_((row.key, key := f"{row.key}_erased"))):
            tx.add(
                TaskRow(
                    id=key,
                    tenant_id=tenant,
                    customer_id=row.owner,
                    action=row.action,
                    reference=row.record_id,
                    day=row.day,
                    plan=row.plan,
                    at=row.at,
                    left_by_erasure=True,
                )
            )
    return len(unfinished)


def _task(row: TaskRow, asked: Instruction | None = None) -> Task:
    bare = Instruction(row.id, row.action, row.reference, row.day, "", Plan.model_validate_json(row.plan or "{}"))
    return Task(row.customer_id, asked or bare, row.at, row.left_by_erasure, row.said_done, bare.plan.by_hand)


def _waits_for_staff(wanted: Instruction) -> bool:
    return wanted.operation not in _DONE_AT_ONCE and not (wanted.operation == "change_address" and wanted.plan.built_in)


def _changes(record: Record, wanted: Instruction) -> dict[str, object]:
    """The status speaks of the whole record, so an action on a part leaves it."""
    whole: dict[str, dict[str, object]] = {
        "refund": {"status": REFUND_REQUESTED},
        "return_label": {} if record.status == REFUND_REQUESTED else {"status": "return label requested"},
        "cancel_order": {"status": CANCELLATION_REQUESTED} if wanted.plan.built_in else {},
        "move_installation": {"date": wanted.date} if wanted.date else {},
        "pause_subscription": {"status": "paused"},
        "change_address": {"ship_to": _argument(wanted, "address")} if wanted.plan.built_in else {},
    }
    counted = {"refunds": record.refunds + 1} if wanted.operation == "refund" else {}
    return {**({} if wanted.plan.part else whole.get(wanted.operation, {})), **counted}


def _once_done(record: Record, wanted: Instruction) -> dict[str, object]:
    if wanted.operation == "refund" and record.kind == "order":
        return {"refunds": max(record.refunds, 1)} | ({} if wanted.plan.part else {"status": REFUNDED})
    if wanted.operation == "cancel_order" and record.status == CANCELLATION_REQUESTED:
        return {"status": "cancelled"}
    is_new_plan = wanted.operation == "change_plan" and wanted.plan.built_in and record.kind == "subscription"
    return {"plan": plan} if is_new_plan and (plan := _argument(wanted, "plan")) else {}


def _once_declined(record: Record, wanted: Instruction, status_before: str | None) -> dict[str, object]:
    if wanted.operation == "refund" and record.kind == "order" and record.status != REFUNDED:
        status = status_before if record.status == REFUND_REQUESTED else record.status
        return {"status": status, "refunds": max(record.refunds - 1, 0)}
    is_called_off = wanted.operation == "cancel_order" and record.status == CANCELLATION_REQUESTED
    return {"status": status_before} if is_called_off else {}


def _argument(wanted: Instruction, name: str) -> str:
    return shortened(str((wanted.arguments or {}).get(name) or ""), 199)
