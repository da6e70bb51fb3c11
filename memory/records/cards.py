"""Takes in the customers whom the system of record found for an address."""

from collections.abc import Sequence
from contextlib import suppress

from memory.identity.addresses import Address, parse_address
from memory.identity.scopes import TenantScope
from memory.kit.errors import Refused
from memory.records.records import Card
from memory.store import Store


def keep_cards(store: Store, tenant: TenantScope, asked: Address, cards: Sequence[Card]) -> None:
    """`cards` are all the customers who have the address `asked` there."""
    with store.reading() as memory:
        if not cards and memory.agents.current(tenant).connector is None:
            return
    for card in cards:
        # One who was erased is not revived, and a faulty card keeps nobody else out.
        with suppress(Refused), store.writing() as memory:
            addresses = [address for address in (card.email, card.phone) if address]
            scope = memory.customers.put(tenant, card.id, card.name, addresses, card.account)
            for text in addresses:
                address = parse_address(text, memory.tenants.describe(tenant).region)
                memory.addresses.follow_lookup(scope, address, found=True)
    with store.writing() as memory:
        for scope in memory.customers.with_address(tenant, asked):
            found = memory.customers.describe(scope).external_id in {card.id for card in cards}
            memory.addresses.follow_lookup(scope, asked, found=found)
