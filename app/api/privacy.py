"""Export, erasure and receipts. They work whether or not the customer's memory is on."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from pydantic import Field, JsonValue

from app.api.access import Caller, Gate
from app.api.conversations import end_conversations
from app.api.schemas import ExternalId, Segment, Shown
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.identity.scopes import CustomerScope
from memory.privacy import erasure


class Receipt(Shown):
    id: str
    extent: Literal["items", "memory", "memory_and_card"]
    asked_at: datetime
    erased_at: datetime = Field(description="When the data left the database's tables.")
    done_at: datetime | None = Field(description="When it left the database's files too.")
    removed: dict[str, int]
    remains: list[str]


def add_to(api: APIRouter, gate: Gate) -> None:
    exporter = gate.reader(Permission.EXPORT)
    eraser, auditor = gate.writer(Permission.ERASE), gate.reader(Permission.ERASE)

    @api.get("/customers/{customer}/export")
    async def export(customer: ExternalId, caller: Caller = exporter) -> dict[str, JsonValue]:
        """All that is kept about the customer and every record merged with them."""
        return await caller.store.read(lambda memory: memory.export.of(caller.card(memory, customer)))

    @api.delete("/customers/{customer}/items/{item}")
    async def erase_item(customer: ExternalId, item: Segment, caller: Caller = eraser) -> Receipt:
        """Erase the fact, issue, step, commitment, decision, message or conversation with this id."""
        return await _erase(caller, customer, lambda memory, scope: memory.erasure.items(scope, [item]))

    @api.delete("/customers/{customer}/facts/{field}")
    async def erase_field(customer: ExternalId, field: Segment, caller: Caller = eraser) -> Receipt:
        """Erase every value that a field has had."""
        return await _erase(caller, customer, lambda memory, scope: memory.erasure.field(scope, field))

    @api.delete("/customers/{customer}/memory")
    async def erase_memory(customer: ExternalId, caller: Caller = eraser) -> Receipt:
        """Erase the memory of the customer and every record merged with them, and keep their profiles."""
        return await _erase(caller, customer, lambda memory, scope: memory.erasure.everything(scope, card=False))

    @api.delete("/customers/{customer}")
    async def erase_customer(customer: ExternalId, caller: Caller = eraser) -> Receipt:
        """Erase their names and addresses as well, and end their conversations."""

        def erase(memory: Memory, scope: CustomerScope) -> erasure.Receipt:
            receipt = memory.erasure.everything(scope, card=True)
            # Ended afterwards, so that an open chat is first told to blank what it shows.
            end_conversations(memory, scope)
            return receipt

        return await _erase(caller, customer, erase)

    @api.get("/receipts/{receipt}")
    async def get_receipt(receipt: Segment, caller: Caller = auditor) -> Receipt:
        return await _receipt(caller, receipt)


async def _erase(caller: Caller, customer: str, erase: Callable[[Memory, CustomerScope], erasure.Receipt]) -> Receipt:
    made = await caller.write(lambda memory: Made(erase(memory, caller.card(memory, customer)).id))
    await caller.store.in_thread(caller.store.purge_if_quick)
    return await _receipt(caller, made.id)


async def _receipt(caller: Caller, receipt: str) -> Receipt:
    return Receipt.model_validate(
        await caller.store.read(lambda memory: memory.erasure.receipt(caller.tenant, receipt))
    )
