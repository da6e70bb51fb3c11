"""Facts: now, on a given day, and as they have changed."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import AwareDatetime, Field

from app.api.access import Caller, Gate
from app.api.schemas import Created, ExternalId, Given, Note, Segment, Shown
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.facts.facts import Writer
from memory.facts.policy import FieldType
from memory.identity.scopes import CustomerScope
from memory.kit.errors import NotFound, Refused

EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
Day = Annotated[date | None, Query(description="What held at the end of this day, in the customer's time zone.")]


class DeclaredField(Shown):
    name: str
    label: str
    purpose: str
    type: FieldType
    choices: list[str]
    belongs_to: Literal["person", "account"]


class Fact(Shown):
    id: str
    field: str
    value: str
    reason: str | None
    author: Writer
    author_name: str
    source: str | None
    since: datetime
    until: datetime | None
    stale: bool = Field(description="Ask the customer about it, and do not assert it.")
    shared: bool = Field(description="It belongs to the account, and a teammate may have given it.")


class NewFact(Given):
    value: Note
    reason: Note | None = None
    since: AwareDatetime | None = Field(None, description="When it became true, if earlier than now.")
    doubtful: bool = Field(False, description="It then waits for approval.")


class FactWritten(Created):
    status: Literal["kept", "awaiting_approval"]


def add_to(api: APIRouter, gate: Gate) -> None:
    reader, writer = gate.reader(Permission.READ), gate.writer(Permission.WRITE)

    @api.get("/fields")
    async def list_fields(caller: Caller = reader) -> list[DeclaredField]:
        """The fields that the policy lets memory keep."""
        policy = await caller.store.read(lambda memory: memory.policies.current(caller.tenant))
        return [DeclaredField(name=name, **vars(rule)) for name, rule in policy.fields.items()]

    @api.get("/customers/{customer}/facts", response_model=list[Fact])
    async def list_facts(customer: ExternalId, caller: Caller = reader) -> object:
        """All that hold now."""
        return await caller.recall(customer, lambda memory, scope: memory.facts.all_current(scope))

    @api.get("/customers/{customer}/facts/{field}", response_model=Fact)
    async def get_fact(customer: ExternalId, field: Segment, on: Day = None, caller: Caller = reader) -> object:
        def get(memory: Memory, scope: CustomerScope) -> object:
            label = memory.policies.current(scope).rule(field).label
            at = datetime.combine(on, time.max, memory.timezone(scope)) if on else None
            if fact := memory.facts.as_of(scope, field, at) if at else memory.facts.current(scope, field):
                return fact
            raise NotFound(f"No {label} is on record{' for that day' if on else ''}.")

        return await caller.recall(customer, get)

    @api.get("/customers/{customer}/facts/{field}/history", response_model=list[Fact])
    async def get_fact_history(customer: ExternalId, field: Segment, caller: Caller = reader) -> object:
        """Every value that has held, oldest first."""

        def history(memory: Memory, scope: CustomerScope) -> object:
            memory.policies.current(scope).rule(field)
            return memory.facts.history(scope, field)

        return await caller.recall(customer, history)

    @api.put("/customers/{customer}/facts/{field}")
    async def put_fact(customer: ExternalId, field: Segment, new: NewFact, caller: Caller = writer) -> FactWritten:
        """Replace a field's value. The earlier one stays in its history."""

        def put(memory: Memory, scope: CustomerScope) -> Made:
            # A little ahead is the caller's clock, and counts as now.
            if new.since and (new.since < EARLIEST or (new.since - memory.now).total_seconds() > 300):
                raise Refused(f"`since` must lie between {EARLIEST.year} and now.")
            fact = memory.facts.replace(
                scope,
                field,
                new.value,
                author=Writer.API,
                author_name=caller.key.name,
                at=new.since.astimezone(UTC) if new.since else None,
                reason=new.reason,
                doubtful=new.doubtful,
            )
            return Made(fact.id, fact.status)

        made = await caller.remember(customer, put)
        return FactWritten.model_validate({"id": made.id, "status": str(made.detail)})
