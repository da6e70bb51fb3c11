"""What belongs to the whole tenant: matters that wait for staff, incidents, and accounts' playbooks."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import Field

from app.api.access import Caller, Gate
from app.api.customers import Decided
from app.api.schemas import Created, ExternalId, Given, Name, Note, Segment, Shown
from handover.desk import tasks
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.kit.errors import NotFound

# What a customer has asked the company to do goes on while their memory is off.
_NEED_NO_MEMORY = ("action_to_approve", "task")


class Matter(Shown):
    id: str
    kind: tasks.MatterKind
    customer: str
    text: str
    at: datetime
    awaited: bool = Field(description="A task that the customer waits for, such as a refund to pay.")
    may_be_marked_done: bool = Field(False, description="An action that is held or stuck, and may have gone through.")
    attempts: int = Field(0, description="How often an action has been tried.")


class Verdict(Decided):
    accept: bool = Field(
        description="Approves, or marks a promise kept or an awaited task done. "
        "Either value closes a dispute or another task."
    )
    done: bool = Field(False, description="With `accept`: marks a held or stuck action as done, and sends nothing.")
    attempts: int = Field(0, description="The matter's. Needed to send again, or decline, a tool's write that is held.")


class NewIncident(Given):
    title: Note = Field(description="The fault as a customer would meet it. Whoever reports the like is affected.")
    message: Note | None = Field(None, description="What affected customers are told after the title.")
    while_field: Name | None = Field(None, description="With `while_value`: it affects customers of whom that holds.")
    while_value: Name | None = None
    everyone: bool = Field(False, description="It affects everybody who gets in touch.")
    notify: bool = Field(False, description="Write to all of whom the condition holds, without waiting for them.")


class IncidentEnd(Given):
    message: Note | None = Field(None, description="Added to the notice that it is over.")


class Incident(Shown):
    id: str
    title: str
    opened_at: datetime


class NewWorkaround(Given):
    text: Note
    while_field: Name | None = Field(None, description="With `while_value`: only for customers of whom that holds.")
    while_value: Name | None = None


class Workaround(Shown):
    id: str
    incident: Incident
    text: str


class NewPlaybook(Given):
    text: Note


class Playbook(Shown):
    topic: str
    text: str
    author: str
    at: datetime


def add_to(api: APIRouter, gate: Gate) -> None:
    reader, guide = gate.reader(Permission.READ), gate.writer(Permission.GUIDE)
    overseer, reviewer = gate.reader(Permission.REVIEW), gate.writer(Permission.REVIEW)

    @api.get("/matters")
    async def list_matters(caller: Caller = overseer) -> list[Matter]:
        """Overdue promises, disputed records, tasks, and writes and actions to approve, oldest first."""
        return await caller.store.read(lambda memory: _matters(memory, caller))

    @api.post("/matters/{matter}/settle", status_code=204)
    async def settle_matter(matter: Segment, verdict: Verdict, caller: Caller = reviewer) -> None:
        def settle(memory: Memory) -> None:
            if matter not in {waiting.id for waiting in _matters(memory, caller)}:
                raise NotFound("No such matter is waiting.")
            name = caller.on_behalf_of(verdict.decided_by)
            tasks.settle(
                memory,
                caller.tenant,
                matter,
                accept=verdict.accept,
                name=name,
                done=verdict.done,
                attempts=verdict.attempts,
            )

        await caller.write(settle)

    @api.get("/incidents", response_model=list[Incident])
    async def list_incidents(caller: Caller = reader) -> object:
        """Those that are open."""
        return await caller.store.read(lambda memory: memory.incidents.open(caller.tenant))

    @api.post("/incidents", status_code=201, response_model=Created)
    async def declare_incident(new: NewIncident, caller: Caller = guide) -> Made:
        """Affected customers hear of it at once, and are not taken through troubleshooting."""
        return await caller.write(lambda memory: Made(memory.incidents.declare(caller.tenant, **new.model_dump()).id))

    @api.post("/incidents/{incident}/workarounds", status_code=201, response_model=Created)
    async def add_workaround(incident: Segment, new: NewWorkaround, caller: Caller = guide) -> Made:
        def add(memory: Memory) -> Made:
            condition = {"while_field": new.while_field, "while_value": new.while_value}
            return Made(memory.incidents.add_workaround(caller.tenant, incident, new.text, **condition))

        return await caller.write(add)

    @api.post("/incidents/{incident}/close", status_code=204)
    async def close_incident(incident: Segment, end: IncidentEnd | None = None, caller: Caller = guide) -> None:
        """Its workarounds close with it, and all who heard of it are told once."""
        await caller.write(lambda memory: memory.incidents.close(caller.tenant, incident, end.message if end else None))

    @api.get("/customers/{customer}/workarounds", response_model=list[Workaround])
    async def list_workarounds(customer: ExternalId, caller: Caller = reader) -> object:
        """Those that hold for this customer now."""
        return await caller.recall(customer, lambda memory, scope: memory.incidents.workarounds(scope))

    @api.get("/accounts/{account}/playbooks", response_model=list[Playbook])
    async def list_playbooks(account: Segment, caller: Caller = reader) -> object:
        return await caller.store.read(lambda memory: memory.playbooks.of_account(caller.tenant, account))

    @api.put("/accounts/{account}/playbooks/{topic}", status_code=204)
    async def put_playbook(account: Segment, topic: Segment, new: NewPlaybook, caller: Caller = guide) -> None:
        """A topic that names an action, such as `refund`, is shown whenever that action is asked for."""

        def put(memory: Memory) -> None:
            memory.playbooks.put(caller.tenant, account, topic, new.text, author=caller.key.name)

        await caller.write(put)

    @api.delete("/accounts/{account}/playbooks/{topic}", status_code=204)
    async def remove_playbook(account: Segment, topic: Segment, caller: Caller = guide) -> None:
        await caller.write(lambda memory: memory.playbooks.remove(caller.tenant, account, topic))


def _matters(memory: Memory, caller: Caller) -> list[Matter]:
    shown = []
    for matter in tasks.matters(memory, caller.tenant):
        if matter.customer is None:
            continue
        card = memory.customers.describe(memory.customers.scope(caller.tenant, matter.customer))
        if card.memory_on or matter.kind in _NEED_NO_MEMORY:
            shown.append(
                Matter(
                    id=matter.id,
                    kind=matter.kind,
                    customer=card.external_id,
                    text=matter.text,
                    at=matter.at,
                    awaited=matter.awaited,
                    may_be_marked_done=matter.may_be_marked_done,
                    attempts=matter.attempts,
                )
            )
    return shown
