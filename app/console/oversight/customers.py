"""Finding a customer, the briefing before a call, duplicates, and documents."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from app.console.access import Console
from app.console.oversight.briefing import Briefing, briefing
from app.console.oversight.document_facts import Proposed, Setting, findings, propose
from app.console.oversight.documents import read_document
from app.console.oversight.schemas import Given, Id, looked_at
from handover.store import Memory
from memory.audit.access_log import Access, AccessKind
from memory.db.rate_limits import Rate
from memory.facts.review import Write
from memory.identity.addresses import parse_address
from memory.identity.customers import Customer, Origin
from memory.identity.directory import find_customers
from memory.identity.duplicates import Decision, Pair
from memory.identity.scopes import CustomerScope, StaffScope
from memory.kit.errors import Conflict, NotFound, TooMany
from memory.kit.ids import CustomerId
from memory.records.records import Record
from memory.redaction.screening import screened

SHOWN = 25
DOCUMENTS = "20/minute"


@dataclass(frozen=True)
class Suggested:
    pairs: list[Pair]
    total: int


@dataclass(frozen=True)
class Care:
    """What only a supervisor sees of a customer."""

    waiting: list[Write]
    duplicates: list[Pair]
    looks: list[Access]


class Two(Given):
    one: Id
    other: Id


class Merging(Two):
    reason: str


class NewAddress(Given):
    address: str


def add_to(api: APIRouter, console: Console) -> None:
    Rep = Annotated[StaffScope, Depends(console.rep)]
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    store, application = console.store, console.application
    documents = Rate(store.limits, "documents", DOCUMENTS)

    @api.get("/customers")
    async def search(by: Rep, q: str = "") -> list[Customer]:
        def read(memory: Memory) -> list[Customer]:
            return find_customers(memory, by, q, SHOWN)

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: (card.id for card in found))

    @api.get("/customers/{customer}")
    async def brief(by: Rep, customer: Id) -> Briefing:
        found = await looked_at(
            store, by, AccessKind.PROFILE, lambda m: briefing(m, by, _living(m, by, customer)), lambda _: [customer]
        )
        if found.teammates:
            await store.write(
                lambda memory: memory.access_log.note(by, AccessKind.LIST, [one.id for one in found.teammates])
            )
        return found

    @api.get("/customers/{customer}/records")
    async def records(by: Rep, customer: Id) -> list[Record]:
        """Apart from the briefing, so that a slow system of record holds nothing up."""
        scope = await looked_at(store, by, AccessKind.PROFILE, lambda m: _living(m, by, customer), lambda _: [customer])
        return (await application.desk.records(scope))[:SHOWN]

    @api.get("/customers/{customer}/care")
    async def care(by: Supervisor, customer: Id) -> Care:
        def read(memory: Memory) -> Care:
            scope = _living(memory, by, customer)
            waiting = memory.fact_reviews.waiting(by, SHOWN, scope)
            return Care(waiting, memory.duplicates.of(by, scope)[:SHOWN], memory.access_log.at(scope))

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: [customer, *_ids(found.duplicates)])

    @api.post("/customers/{customer}/documents")
    async def read_in(
        by: Supervisor, customer: Id, request: Request, name: Annotated[str, Query(max_length=300)] = ""
    ) -> Proposed:
        scope = await looked_at(
            store, by, AccessKind.PROFILE, lambda m: _remembered(m, by, customer), lambda _: [customer]
        )
        if await documents.wait(by.staff):
            raise TooMany(f"Up to {DOCUMENTS.replace('/', ' documents a ')} can be read. Try again shortly.")
        rows = await asyncio.to_thread(read_document, name, await request.body())
        setting = await store.read(lambda memory: Setting.of(memory, scope))
        found = await asyncio.to_thread(findings, rows, setting, application.models.reader)
        return await store.write(lambda memory: propose(memory, by, _remembered(memory, by, customer), found))

    @api.post("/customers/{customer}/addresses")
    async def add_address(by: Supervisor, customer: Id, new: NewAddress) -> None:
        def write(memory: Memory) -> None:
            scope = _living(memory, by, customer)
            address = parse_address(new.address, memory.tenants.describe(by).region)
            memory.lock(f"{by.tenant}/address/{address.value}")
            if memory.customers.with_address(by, address):
                raise Conflict(f"{address.value} is on a customer's profile already.")
            memory.addresses.add(scope, address, Origin.STAFF)
            memory.change_log.add(by, "customers", f"Added an address to the profile {customer}")

        await store.write(write)

    @api.delete("/customers/{customer}/addresses/{address}")
    async def remove_address(by: Supervisor, customer: Id, address: Id) -> None:
        def write(memory: Memory) -> None:
            scope = _living(memory, by, customer)
            if not (found := [one for one in memory.customers.describe(scope).addresses if one.id == address]):
                raise NotFound("That address is not on this customer's profile.")
            memory.addresses.remove(scope, found[0].address, Origin.STAFF)
            memory.change_log.add(by, "customers", f"Removed an address from the profile {customer}")

        await store.write(write)

    @api.get("/duplicates")
    async def suggested(by: Supervisor) -> Suggested:
        def read(memory: Memory) -> Suggested:
            pairs = memory.duplicates.suggested(by)
            return Suggested(pairs[: 2 * SHOWN], len(pairs))

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: _ids(found.pairs))

    @api.get("/duplicates/decisions")
    async def decisions(by: Supervisor) -> list[Decision]:
        return await looked_at(store, by, AccessKind.LIST, lambda memory: memory.duplicates.decisions(by), _ids)

    @api.post("/duplicates/merges")
    async def merge(by: Supervisor, merging: Merging) -> None:
        def write(memory: Memory) -> None:
            reason = screened(merging.reason, memory.policies.current(by)) if merging.reason.strip() else ""
            link = memory.customers.link(*_both(memory, by, merging), decided_by=by.name, reason=reason)
            memory.change_log.add(by, "customers", f"Merged two records, as {link.id}")

        await store.write(write)

    @api.delete("/customers/{customer}/merges/{link}")
    async def undo_merge(by: Supervisor, customer: Id, link: Id) -> None:
        def write(memory: Memory) -> None:
            memory.erasure.unlink(_living(memory, by, customer), link, decided_by=by.name)
            memory.change_log.add(by, "customers", f"Undid the merge {link}")

        await store.write(write)

    @api.post("/duplicates/apart")
    async def keep_apart(by: Supervisor, two: Two) -> None:
        def write(memory: Memory) -> None:
            memory.duplicates.keep_apart(by, *_both(memory, by, two))
            memory.change_log.add(by, "customers", "Found two records to be different people")

        await store.write(write)

    @api.delete("/duplicates/apart/{decision}")
    async def suggest_again(by: Supervisor, decision: Id) -> None:
        def write(memory: Memory) -> None:
            memory.duplicates.suggest_again(by, decision)
            memory.change_log.add(by, "customers", "Took back that two records are different people")

        await store.write(write)


def _living(memory: Memory, by: StaffScope, customer: str) -> CustomerScope:
    if not memory.duplicates.cards(by, [customer]):
        raise NotFound("There is no such customer, or they were erased.")
    return memory.customers.scope(by, CustomerId(customer))


def _remembered(memory: Memory, by: StaffScope, customer: str) -> CustomerScope:
    if not memory.customers.remembers(scope := _living(memory, by, customer)):
        raise Conflict("This customer has asked that nothing be remembered about them.")
    return scope


def _both(memory: Memory, by: StaffScope, two: Two) -> tuple[CustomerScope, CustomerScope]:
    # In one order, so that two requests which name them the other way round cannot wait for each other.
    scopes = {customer: _living(memory, by, customer) for customer in sorted((two.one, two.other))}
    return scopes[two.one], scopes[two.other]


def _ids(pairs: Sequence[Pair | Decision]) -> list[str]:
    return [card.id for pair in pairs for card in pair.cards]
