"""What waits for a decision by staff: actions, writes to memory, and the sample of writes to review."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends

from app.console.access import Console
from app.console.oversight.schemas import Given, Id, looked_at, period_of
from handover.desk.tasks import why_waiting
from handover.follow_ups.follow_ups import FollowUpStatus
from handover.store import Memory
from memory.audit.access_log import AccessKind
from memory.facts.review import Write
from memory.identity.scopes import CustomerScope, StaffScope
from memory.kit.errors import NotFound
from memory.records.actions import Action
from memory.records.records import Record

SHOWN = 50
SAMPLE = 20
LATELY = timedelta(days=7)


@dataclass(frozen=True)
class WaitingAction:
    action: Action
    summary: str
    customer_name: str
    said: str | None
    why: str
    may_be_marked_done: bool
    rules: list[str]
    """What the account's playbook says of such an action."""


@dataclass(frozen=True)
class Waiting:
    actions: list[WaitingAction]
    writes: list[Write]
    all_actions: int
    all_writes: int


@dataclass(frozen=True)
class Decided:
    action: Action
    summary: str
    customer_name: str
    told: FollowUpStatus | None
    """What has become of the message about its present status, if there is one yet."""
    why_not_told: str | None


@dataclass(frozen=True)
class Sample:
    first: date
    last: date
    writes: list[Write]
    size: int
    reviewed: int
    right: int


class Decision(Given):
    approve: bool


class ActionDecision(Decision):
    attempts: int = 0
    """As the page showed it."""


class WriteDecision(Decision):
    value: str | None = None


class Verdict(Given):
    right: bool
    value: str | None = None


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    store = console.store

    @api.get("/approvals")
    async def waiting(by: Supervisor) -> Waiting:
        def read(memory: Memory) -> Waiting:
            actions, writes = sorted(memory.actions.for_staff(by), key=lambda action: action.at), memory.fact_reviews
            shown = [_waiting(memory, by, action) for action in actions[:SHOWN]]
            return Waiting(shown, writes.waiting(by, SHOWN), len(actions), writes.count_waiting(by))

        def whose(found: Waiting) -> list[str | None]:
            return [*(one.action.customer for one in found.actions), *(write.customer for write in found.writes)]

        return await looked_at(store, by, AccessKind.LIST, read, whose)

    @api.get("/approvals/decided")
    async def decided(by: Supervisor) -> list[Decided]:
        def read(memory: Memory) -> list[Decided]:
            return [_decided(memory, by, one) for one in memory.actions.decided_since(by, memory.now - LATELY, SAMPLE)]

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: (one.action.customer for one in found))

    @api.get("/approvals/actions/{action}/record")
    async def record(by: Supervisor, action: Id) -> Record | None:
        """What the action would change, as the system of record has it now."""

        def read(memory: Memory) -> tuple[Action, CustomerScope]:
            if (found := memory.actions.get(by, action)) is None:
                raise NotFound("There is no such action.")
            return found, memory.customers.scope(by, found.customer)

        found, scope = await looked_at(store, by, AccessKind.LIST, read, lambda both: [both[0].customer])
        records = await console.application.desk.records(scope)
        return next((one for one in records if one.id == found.instruction.record), None)

    @api.post("/approvals/actions/{action}")
    async def decide_action(by: Supervisor, action: Id, decision: ActionDecision) -> None:
        def decide(memory: Memory) -> None:
            memory.actions.review(by, action, approve=decision.approve, reviewer=by.name, attempts=decision.attempts)
            memory.change_log.add(by, "approvals", f"{_verb(decision)} the action {action}")

        await store.write(decide)

    @api.post("/approvals/actions/{action}/done")
    async def mark_done(by: Supervisor, action: Id) -> None:
        def mark(memory: Memory) -> None:
            memory.actions.mark_done(by, action, reviewer=by.name)
            memory.change_log.add(by, "approvals", f"Marked the action {action} as done")

        await store.write(mark)

    @api.post("/approvals/writes/{fact}")
    async def decide_write(by: Supervisor, fact: Id, decision: WriteDecision) -> None:
        def decide(memory: Memory) -> None:
            write = memory.fact_reviews.decide(by, fact, approve=decision.approve, value=decision.value)
            memory.change_log.add(by, "approvals", f'{_verb(decision)} a write to the field "{write.field}"')

        await store.write(decide)

    @api.get("/approvals/sample")
    async def sample(by: Supervisor, first: date | None = None, last: date | None = None) -> Sample:
        def read(memory: Memory) -> Sample:
            period, writes = period_of(memory, by, first, last), memory.fact_reviews
            verdicts = [review.right for review in writes.reviews(by, period)]
            drawn = writes.sample(by, period, SAMPLE - len(verdicts) % SAMPLE)
            return Sample(period.first, period.last, drawn, SAMPLE, len(verdicts), sum(verdicts))

        return await looked_at(
            store, by, AccessKind.LIST, read, lambda found: (write.customer for write in found.writes)
        )

    @api.post("/approvals/sample/{fact}")
    async def review(by: Supervisor, fact: Id, verdict: Verdict) -> None:
        def judge(memory: Memory) -> None:
            write = memory.fact_reviews.review(by, fact, right=verdict.right, value=verdict.value)
            if not verdict.right:
                memory.change_log.add(by, "approvals", f'Took back a wrong write to the field "{write.field}"')

        await store.write(judge)


def _waiting(memory: Memory, by: StaffScope, action: Action) -> WaitingAction:
    scope = memory.customers.scope(by, action.customer)
    said = memory.log.message(scope, action.source) if action.source else None
    return WaitingAction(
        action=action,
        summary=action.instruction.summary,
        customer_name=memory.customers.describe(scope).name,
        said=said.text if said else None,
        why=why_waiting(action).strip(),
        may_be_marked_done=action.may_be_marked_done,
        rules=[rule.text for rule in memory.playbooks.of(scope) if rule.topic == action.instruction.action],
    )


def _decided(memory: Memory, by: StaffScope, action: Action) -> Decided:
    name = memory.customers.describe(memory.customers.scope(by, action.customer)).name
    news = memory.follow_ups.with_key(by, f"{action.id}/{action.status}")
    return Decided(
        action, action.instruction.summary, name, news.status if news else None, news.failure if news else None
    )


def _verb(decision: Decision) -> str:
    return "Approved" if decision.approve else "Declined"
