"""Customers' cards, their built-in records, and merges."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from fastapi.exceptions import RequestValidationError
from pydantic import Field

from app.api.access import Caller, Gate
from app.api.conversations import end_conversations
from app.api.schemas import Created, ExternalId, Given, Name, Note, Segment, Shown
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.identity.address_book import Listing, Origin
from memory.identity.addresses import parse_address
from memory.identity.scopes import CustomerScope
from memory.kit.errors import Refused
from memory.kit.ids import CustomerId
from memory.records.records import Record
from memory.redaction.screening import screened


class NewCard(Given):
    name: Name
    addresses: list[Name] | None = Field(
        None, max_length=20, description="All their mail addresses and phone numbers. Left out, they stay as they were."
    )
    account: Name | Literal[""] | None = Field(None, description="Left out, it stays as it was. Empty, it is cleared.")


class Switches(Given):
    active: bool | None = None
    memory_on: Literal[False] | None = Field(None, description="Only the customer can switch it on again.")


class Card(Shown):
    id: str
    name: str
    addresses: list[str]
    account: str | None
    active: bool
    memory_on: bool
    merged_with: list[str]


class Decided(Given):
    decided_by: Name


class NewMerge(Decided):
    other: Name
    reason: Note


class Merge(Shown):
    id: str
    customers: list[str]
    decided_by: str
    reason: str
    at: datetime
    undone_by: str | None
    undone_at: datetime | None


def add_to(api: APIRouter, gate: Gate) -> None:
    reader, keeper = gate.reader(Permission.READ), gate.writer(Permission.CUSTOMERS)
    merger = gate.writer(Permission.MERGE)

    @api.put("/customers/{customer}", status_code=204)
    async def put_customer(customer: ExternalId, card: NewCard, caller: Caller = keeper) -> None:
        """Create or update a customer. One who was erased is refused."""

        def put(memory: Memory) -> None:
            listing = Listing.BY_KIND if card.addresses is None else Listing.COMPLETE
            memory.customers.put(
                caller.tenant, customer, card.name, card.addresses or (), card.account, listing=listing
            )

        await caller.write(put)

    @api.delete("/customers/{customer}/addresses/{address}", status_code=204)
    async def remove_address(customer: ExternalId, address: Segment, caller: Caller = keeper) -> None:
        """Take one address off the profile, whoever added it. It verifies nobody from then on."""

        def remove(memory: Memory) -> None:
            parsed = parse_address(address, memory.tenants.describe(caller.tenant).region)
            memory.addresses.remove(caller.card(memory, customer), parsed, Origin.COMPANY)

        await caller.write(remove)

    @api.get("/customers/{customer}")
    async def get_customer(customer: ExternalId, caller: Caller = reader) -> Card:
        return await caller.store.read(lambda memory: _card(memory, caller.card(memory, customer)))

    @api.patch("/customers/{customer}", status_code=204)
    async def switch_customer(customer: ExternalId, switches: Switches, caller: Caller = keeper) -> None:
        """Deactivate or reactivate a customer, or pass on their wish that memory be off."""

        def switch(memory: Memory) -> None:
            scope = caller.card(memory, customer)
            if switches.memory_on is not None:
                memory.customers.switch_memory(scope, on=False)
            if switches.active is not None:
                memory.customers.set_active(scope, active=switches.active)
            if switches.active is False:
                end_conversations(memory, scope)

        await caller.write(switch)

    @api.post("/customers/{customer}/records", status_code=204)
    async def put_record(customer: ExternalId, record: Record, caller: Caller = keeper) -> None:
        """Add a record to the built-in system of record, or change the given values of the one with its id."""

        def put(memory: Memory) -> None:
            try:
                memory.agents.current(caller.tenant).require_declared(record)
            except Refused as refusal:
                raise RequestValidationError([{"loc": ["body"], "msg": str(refusal)}]) from None
            memory.records.put(caller.card(memory, customer), record)

        await caller.write(put)

    @api.get("/customers/{customer}/records")
    async def list_records(customer: ExternalId, caller: Caller = reader) -> list[Record]:
        """The built-in system of record's, newest first."""
        return await caller.store.read(lambda memory: memory.records.of(caller.card(memory, customer)))

    @api.post("/customers/{customer}/merges", status_code=201, response_model=Created)
    async def merge(customer: ExternalId, decision: NewMerge, caller: Caller = merger) -> Made:
        """Record that two customers are one person. Each then recalls the other's memory."""

        def link(memory: Memory) -> Made:
            # In one order, so that two requests which name them the other way round cannot wait for each other.
            scopes = {name: caller.card(memory, name) for name in sorted((customer, decision.other))}
            reason = screened(decision.reason, memory.policies.current(caller.tenant))
            by = caller.on_behalf_of(decision.decided_by)
            return Made(
                memory.customers.link(scopes[customer], scopes[decision.other], decided_by=by, reason=reason).id
            )

        return await caller.write(link)

    @api.get("/customers/{customer}/merges")
    async def list_merges(customer: ExternalId, caller: Caller = reader) -> list[Merge]:
        """Those that were undone are listed too."""

        def merges(memory: Memory) -> list[Merge]:
            return [
                Merge.model_validate(
                    vars(link) | {"customers": [external_id(memory, caller, end) for end in link.customers]}
                )
                for link in memory.customers.links(caller.card(memory, customer))
            ]

        return await caller.store.read(merges)

    @api.post("/customers/{customer}/merges/{merge}/undo", status_code=204)
    async def unmerge(customer: ExternalId, merge: Segment, decision: Decided, caller: Caller = merger) -> None:
        """Each record keeps what is its own. Replies and summaries that drew on the other are erased."""
        by = caller.on_behalf_of(decision.decided_by)
        await caller.write(lambda memory: memory.erasure.unlink(caller.card(memory, customer), merge, decided_by=by))


def external_id(memory: Memory, caller: Caller, customer: CustomerId) -> str:
    return memory.customers.describe(memory.customers.scope(caller.tenant, customer)).external_id


def _card(memory: Memory, scope: CustomerScope) -> Card:
    card = memory.customers.describe(scope)
    return Card(
        id=card.external_id,
        name=card.name,
        addresses=[on_file.address.value for on_file in card.addresses],
        account=card.account,
        active=card.active,
        memory_on=card.memory_on,
        merged_with=memory.customers.external_ids(scope)[1:],
    )
