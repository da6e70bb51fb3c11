"""A customer's issues, and what the company has promised, decided and done."""

import datetime as dt
from typing import Literal

from fastapi import APIRouter
from pydantic import AliasPath, Field

from app.api.access import Caller, Gate
from app.api.schemas import Created, ExternalId, Given, Name, Note, Segment, Shown
from handover.follow_ups.follow_ups import FollowUpKind, FollowUpStatus
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.identity.addresses import AddressKind
from memory.identity.scopes import CustomerScope
from memory.issues import issues
from memory.issues.status import CommitmentStatus, IssueStatus, StepStatus
from memory.kit.errors import NotFound
from memory.records.actions import ActionStatus
from memory.redaction.screening import screened


class Step(Shown):
    id: str
    text: str
    status: StepStatus
    source: str | None
    at: dt.datetime


class Issue(Shown):
    id: str
    title: str
    status: IssueStatus
    outcome: str | None
    record: str | None
    source: str | None
    opened_at: dt.datetime
    closed_at: dt.datetime | None
    conversations: list[str]
    steps: list[Step]


class Resolution(Given):
    status: Literal["resolved"]
    outcome: Note


class NewCommitment(Given):
    text: Note
    owed_by: Name | None = Field(None, description="The key's name, unless it is given.")
    due: dt.date | None = None
    issue: Name | None = None


class CommitmentChange(Given):
    status: CommitmentStatus
    news: Note | None = Field(None, description="Words for the customer, sent once by their preferred channel.")


class Commitment(Shown):
    id: str
    text: str
    owed_by: str
    due: dt.date | None
    status: CommitmentStatus
    overdue: bool
    issue: str | None
    source: str | None
    at: dt.datetime


class FollowUp(Shown):
    id: str
    kind: FollowUpKind
    text: str
    status: FollowUpStatus
    via: str | None
    failure: str | None
    at: dt.datetime
    send_at: dt.datetime


class OptOut(Given):
    out: bool


class NewDecision(Given):
    text: Note
    reason: Note
    decided_by: Name | None = None


class Decision(Shown):
    id: str
    text: str
    reason: str
    decided_by: str
    at: dt.datetime


class Action(Shown):
    id: str
    action: str = Field(validation_alias=AliasPath("instruction", "action"))
    record: str | None = Field(validation_alias=AliasPath("instruction", "record"))
    date: dt.date | None = Field(validation_alias=AliasPath("instruction", "date"))
    status: ActionStatus
    approved_by: str | None
    source: str | None
    at: dt.datetime
    finished_at: dt.datetime | None


def add_to(api: APIRouter, gate: Gate) -> None:
    reader, writer = gate.reader(Permission.READ), gate.writer(Permission.WRITE)
    carder = gate.writer(Permission.CUSTOMERS)

    @api.get("/customers/{customer}/issues", response_model=list[Issue])
    async def list_issues(customer: ExternalId, caller: Caller = reader) -> object:
        """Each with its steps, the one last spoken of first. Issues and steps are learnt from events."""
        return await caller.recall(customer, lambda memory, scope: memory.issues.all(scope))

    @api.patch("/customers/{customer}/issues/{issue}", status_code=204)
    async def resolve_issue(customer: ExternalId, issue: Segment, end: Resolution, caller: Caller = writer) -> None:
        def resolve(memory: Memory, scope: CustomerScope) -> Made:
            outcome = screened(end.outcome, memory.policies.current(scope))
            memory.issues.resolve(scope, _issue(memory, scope, issue), outcome)
            return Made(issue)

        await caller.remember(customer, resolve)

    @api.get("/customers/{customer}/commitments", response_model=list[Commitment])
    async def list_commitments(customer: ExternalId, caller: Caller = reader) -> object:
        return await caller.recall(customer, lambda memory, scope: memory.commitments.all(scope))

    @api.post("/customers/{customer}/commitments", status_code=201, response_model=Created)
    async def add_commitment(customer: ExternalId, new: NewCommitment, caller: Caller = writer) -> Made:
        def make(memory: Memory, scope: CustomerScope) -> Made:
            issue = _issue(memory, scope, new.issue).id if new.issue else None
            owed_by = new.owed_by or caller.key.name
            return Made(memory.commitments.make(scope, new.text, owed_by=owed_by, due=new.due, issue=issue).id)

        return await caller.remember(customer, make)

    @api.patch("/customers/{customer}/commitments/{commitment}", status_code=204)
    async def set_commitment_status(
        customer: ExternalId, commitment: Segment, change: CommitmentChange, caller: Caller = writer
    ) -> None:
        def settle(memory: Memory, scope: CustomerScope) -> None:
            memory.commitments.close(scope, commitment, change.status)
            if change.news:
                memory.follow_ups.promise_news(caller.tenant, scope, commitment, change.news)

        await caller.remember(customer, settle)

    @api.get("/customers/{customer}/follow-ups", response_model=list[FollowUp])
    async def list_follow_ups(customer: ExternalId, caller: Caller = reader) -> object:
        """What was sent after them, or is still to be, oldest first."""
        return await caller.recall(customer, lambda memory, scope: memory.follow_ups.of(scope))

    @api.put("/customers/{customer}/opt-outs/{kind}", status_code=204)
    async def set_opt_out(customer: ExternalId, kind: AddressKind, wish: OptOut, caller: Caller = carder) -> None:
        """Stop or resume follow-ups to their mail addresses or phone numbers. Codes that they ask for still go."""
        await caller.write(lambda memory: memory.opt_outs.set_for(caller.card(memory, customer), [kind], out=wish.out))

    @api.get("/customers/{customer}/decisions", response_model=list[Decision])
    async def list_decisions(customer: ExternalId, caller: Caller = reader) -> object:
        return await caller.recall(customer, lambda memory, scope: memory.commitments.decisions(scope))

    @api.post("/customers/{customer}/decisions", status_code=201, response_model=Created)
    async def add_decision(customer: ExternalId, new: NewDecision, caller: Caller = writer) -> Made:
        def decide(memory: Memory, scope: CustomerScope) -> Made:
            by = caller.on_behalf_of(new.decided_by) if new.decided_by else caller.key.name
            return Made(memory.commitments.decide(scope, new.text, reason=new.reason, decided_by=by).id)

        return await caller.remember(customer, decide)

    @api.get("/customers/{customer}/actions", response_model=list[Action])
    async def list_actions(customer: ExternalId, caller: Caller = reader) -> object:
        """Refunds and other actions that the customer has confirmed, so that you do not start one again."""
        return await caller.store.read(lambda memory: memory.actions.all(caller.card(memory, customer)))


def _issue(memory: Memory, scope: CustomerScope, issue_id: str) -> issues.Issue:
    if (issue := memory.issues.get(scope, issue_id)) is None:
        raise NotFound("This customer has no such issue.")
    return issue
