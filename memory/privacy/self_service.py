"""What a verified customer may do with their own memory, from their page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import JsonValue

from memory.conversations.summaries import Summary
from memory.facts.facts import Fact, Writer
from memory.facts.policy import FieldRule
from memory.identity.addresses import parse_address
from memory.identity.customers import Customer, Origin
from memory.identity.scopes import CustomerScope
from memory.issues.commitments import Commitment, Decision
from memory.issues.issues import Issue
from memory.kit.errors import NotFound, Refused
from memory.privacy.erasure import Receipt
from memory.records.actions import Action
from memory.store import Memory, Store


class NotVerified(Refused):
    pass


@dataclass(frozen=True)
class Remembered:
    field: str
    rule: FieldRule
    current: Fact | None
    earlier: tuple[Fact, ...]
    said: str | None
    """The customer's own message that the current value came from, while that is kept."""


@dataclass(frozen=True)
class PastConversation:
    id: str
    channel: str
    at: datetime
    summary: Summary | None
    is_this_one: bool


@dataclass(frozen=True)
class Overview:
    company: str
    customer: Customer
    fields: tuple[Remembered, ...]
    issues: tuple[Issue, ...]
    commitments: tuple[Commitment, ...]
    decisions: tuple[Decision, ...]
    conversations: tuple[PastConversation, ...]
    unfinished: tuple[Action, ...]


class SelfService:
    """Each method takes the ticket of a verified conversation that has not ended."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def overview(self, ticket: str) -> Overview:
        return await self._store.read(lambda memory: _overview(memory, ticket))

    async def correct(self, ticket: str, field: str, value: str) -> Fact:
        """A value that is shared changes for everybody only if it was this customer who gave it."""

        def replace(memory: Memory) -> Fact:
            scope = _scope(memory, ticket)
            held = memory.facts.current(scope, field)
            own = held is not None and (not held.shared or memory.facts.is_the_teams(scope, held))
            return memory.facts.replace(scope, field, value, author=Writer.CUSTOMER, own=own)

        return await self._store.write(replace)

    async def delete(self, ticket: str, what: Literal["field", "item", "conversation"], name: str) -> Receipt:
        """Delete a field with its history, the issue, commitment or decision with this id, or a conversation."""
        erase: dict[str, Callable[[Memory, CustomerScope], Receipt]] = {
            "field": lambda memory, scope: _erase_own_values(memory, scope, name),
            "item": lambda memory, scope: memory.erasure.items(scope, [name]),
            "conversation": lambda memory, scope: memory.erasure.conversation(scope, name),
        }
        return await self._erase(lambda memory: erase[what](memory, _scope(memory, ticket)), ticket)

    async def remove_address(self, ticket: str, address: str) -> None:
        """A chat that was proved by a code to this address is no longer verified afterwards."""

        def remove(memory: Memory) -> None:
            scope = _scope(memory, ticket)
            memory.addresses.remove(scope, parse_address(address, memory.tenants.describe(scope).region), Origin.CODE)

        await self._store.write(remove)

    async def delete_everything(self, ticket: str) -> Receipt:
        return await self._erase(lambda memory: erase_own(memory, _scope(memory, ticket)), ticket)

    async def export(self, ticket: str) -> dict[str, JsonValue]:
        return await self._store.read(lambda memory: memory.export.of(_scope(memory, ticket)))

    async def switch_memory(self, ticket: str, *, on: bool) -> None:
        """While it is off nothing kept is used, and each conversation is dropped when it ends."""

        def switch(memory: Memory) -> None:
            memory.customers.switch_memory(_scope(memory, ticket), on=on)
            memory.visits.join(memory.visits.with_ticket(ticket))

        await self._store.write(switch)

    async def _erase(self, erase: Callable[[Memory], Receipt], ticket: str) -> Receipt:
        receipt = await self._store.write(erase)
        await self._store.in_thread(self._store.purge_if_quick)
        return await self._store.read(lambda memory: memory.erasure.receipt(_scope(memory, ticket), receipt.id))


def erase_own(memory: Memory, scope: CustomerScope, asked_at: datetime | None = None) -> Receipt:
    """A card that came from the company's own records is part of those, and only the company can have it erased."""
    tenant = memory.tenants.with_id(scope.tenant)
    cards = (memory.customers.describe(memory.customers.scope(tenant, customer)) for customer in scope.linked)
    card = all(linked.origin is not Origin.COMPANY for linked in cards)
    return memory.erasure.everything(scope, card=card, asked_at=asked_at)


def _erase_own_values(memory: Memory, scope: CustomerScope, field: str) -> Receipt:
    if field.isprintable() and (own := memory.facts.own_ids_of(scope, field)):
        return memory.erasure.items(scope, own)
    if field.isprintable() and memory.facts.ids_of(scope, field):
        raise Refused("That is your team's, so it stays. You can correct it for yourself.")
    raise NotFound("Nothing is kept under that field.")


def _scope(memory: Memory, ticket: str) -> CustomerScope:
    visit = memory.visits.with_ticket(ticket)
    scope = memory.visits.whole_scope(visit)
    if visit.ended_at or not isinstance(scope, CustomerScope):
        raise NotVerified("Open the chat and prove who you are, then come back to this page.")
    return scope


def _overview(memory: Memory, ticket: str) -> Overview:
    scope, here = _scope(memory, ticket), memory.visits.with_ticket(ticket).conversation
    fields = []
    for field, rule in memory.policies.current(scope).fields.items():
        history = memory.facts.history(scope, field)
        current = history.pop() if history and history[-1].until is None else None
        said = memory.log.message(scope, current.source) if current and current.source else None
        fields.append(Remembered(field, rule, current, tuple(reversed(history)), said.text if said else None))
    summaries = {summary.conversation: summary for summary in memory.summaries.of(scope)}
    conversations = {
        s.conversation: PastConversation(s.conversation, s.channel, s.at, s, False) for s in summaries.values()
    }
    tenant = memory.tenants.with_id(scope.tenant)
    for visit in (memory.visits.get(tenant, conversation) for conversation in memory.visits.of_customer(scope)):
        if visit.conversation not in (here, *summaries) and memory.log.is_blank(visit):
            continue
        conversations[visit.conversation] = PastConversation(
            visit.conversation,
            visit.channel,
            visit.started_at,
            summaries.get(visit.conversation),
            visit.conversation == here,
        )
    return Overview(
        company=memory.tenants.describe(scope).name,
        customer=memory.customers.describe(scope),
        fields=tuple(fields),
        issues=tuple(memory.issues.all(scope)),
        commitments=tuple(memory.commitments.all(scope)),
        decisions=tuple(memory.commitments.decisions(scope)),
        conversations=tuple(sorted(conversations.values(), key=lambda past: past.at, reverse=True)),
        unfinished=tuple(memory.actions.unfinished(scope)),
    )
