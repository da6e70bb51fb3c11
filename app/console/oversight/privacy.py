"""Data subject requests that reach staff directly, and the inventory of what is kept."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from app.api.conversations import end_conversations
from app.console.access import Console
from app.console.oversight.schemas import Given, Id, download, looked_at
from handover.store import Memory
from memory.audit.access_log import AccessKind
from memory.identity.scopes import StaffScope
from memory.kit.ids import CustomerId
from memory.privacy.inventory import Inventory, inventory
from memory.privacy.subject_requests import Answer, RequestKind, SubjectRequest


@dataclass(frozen=True)
class Requests:
    open: list[SubjectRequest]
    closed: list[SubjectRequest]


class Amendment(Given):
    customer: Id | None = None
    due_on: date | None = None

    @property
    def matched(self) -> CustomerId | None:
        return CustomerId(self.customer) if self.customer else None


class NewRequest(Amendment):
    kind: RequestKind
    reference: str = Field(min_length=1, max_length=100)
    received_on: date
    sender: str = Field("", max_length=200)


class Erasing(Given):
    card: bool


class Closing(Given):
    outcome: Answer


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    Admin = Annotated[StaffScope, Depends(console.admin)]
    store = console.store

    @api.get("/privacy/record")
    async def record(by: Supervisor) -> Inventory:
        return await store.read(lambda memory: inventory(memory, by))

    @api.get("/privacy/requests")
    async def requests(by: Supervisor) -> Requests:
        def read(memory: Memory) -> Requests:
            return Requests(memory.subject_requests.unanswered(by), memory.subject_requests.answered(by))

        return await looked_at(
            store, by, AccessKind.LIST, read, lambda all_: (r.customer for r in all_.open + all_.closed)
        )

    @api.post("/privacy/requests")
    async def log(by: Supervisor, new: NewRequest) -> SubjectRequest:
        def write(memory: Memory) -> SubjectRequest:
            letters = memory.subject_requests
            made = letters.log(
                by, new.kind, new.reference, new.received_on, due_on=new.due_on, customer=new.matched, sender=new.sender
            )
            memory.change_log.add(by, "privacy", f"Logged the request {made} to {new.kind}")
            return letters.get(by, made)

        return await store.write(write)

    @api.get("/privacy/requests/{request}")
    async def one(by: Supervisor, request: Id) -> SubjectRequest:
        return await looked_at(
            store, by, AccessKind.LIST, lambda m: m.subject_requests.get(by, request), lambda it: [it.customer]
        )

    @api.put("/privacy/requests/{request}")
    async def amend(by: Supervisor, request: Id, change: Amendment) -> None:
        def write(memory: Memory) -> None:
            memory.subject_requests.amend(by, request, customer=change.matched, due_on=change.due_on)
            what = f"due date, to {change.due_on}," if change.due_on else "customer"
            memory.change_log.add(by, "privacy", f"Changed the {what} of the request {request}")

        await store.write(write)

    @api.post("/privacy/requests/{request}/export")
    async def export(by: Admin, request: Id) -> Response:
        def write(memory: Memory) -> bytes:
            scope, file = memory.subject_requests.export(by, request)
            memory.access_log.note(by, AccessKind.EXPORT, [scope.customer])
            memory.change_log.add(by, "privacy", f"Exported a customer's data for the request {request}")
            return file

        return download(f"{request}.json", await store.write(write), "application/json")

    @api.post("/privacy/requests/{request}/erasure")
    async def erase(by: Admin, request: Id, erasing: Erasing) -> None:
        def write(memory: Memory) -> None:
            scope = memory.subject_requests.erase(by, request, card=erasing.card)
            if erasing.card:
                end_conversations(memory, scope)
            memory.change_log.add(by, "privacy", f"Erased a customer's data for the request {request}")

        await store.write(write)
        await store.in_thread(store.purge_if_quick)

    @api.post("/privacy/requests/{request}/closing")
    async def close(by: Supervisor, request: Id, closing: Closing) -> None:
        def write(memory: Memory) -> None:
            memory.subject_requests.turn_down(by, request, closing.outcome)
            memory.change_log.add(by, "privacy", f"Closed the request {request}: {closing.outcome.replace('_', ' ')}")

        await store.write(write)
