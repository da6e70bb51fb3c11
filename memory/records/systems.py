"""Each tenant's systems of record: its declared tools, beside its connector or else the built-in store."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import cached_property

import httpx
import structlog
from pydantic import JsonValue

from memory.config.agents import Setup
from memory.identity.addresses import Address
from memory.identity.scopes import AnyScope, CustomerScope, TenantScope
from memory.records.calls import NotSent
from memory.records.connector import Connection, signing_secret
from memory.records.listing import records_in
from memory.records.records import Card, Instruction, Outcome, Record, RecordsDown
from memory.records.toolbox import Tools
from memory.records.tools import LookUp
from memory.store import Store

log = structlog.get_logger()

_AT_ONCE = 4


class Systems:
    def __init__(self, store: Store, tools: Tools) -> None:
        self._store = store
        self._tools = tools

    def of(self, scope: CustomerScope) -> list[Record]:
        with self._store.reading() as memory:
            setup = memory.agents.current(scope)
            records = [] if setup.connector else memory.records.of(scope)
        if setup.connector:
            with self._connection(scope) as connection:
                records = [record for one in self._ids(scope) if connection for record in connection.records(one)]
        records = [one for record in records if (one := _as_declared(record, setup))]
        if not (listed := [record for _, record in self._listed(scope, setup)]):
            return records
        return sorted([*listed, *records], key=lambda record: record.placed_on or date.min, reverse=True)

    def look_up(self, tenant: TenantScope, address: Address) -> list[Card]:
        with self._connection(tenant) as connection:
            return connection.look_up(address) if connection else []

    def read(self, scope: CustomerScope, wanted: LookUp) -> JsonValue:
        setup, tenant = self._setup(scope)
        with _logged(scope):
            if (tool := setup.tools.get(wanted.tool)) is None or not tool.only_reads:
                raise RecordsDown(f"{wanted.tool} is no longer a tool that only reads.")
            if not (ids := self._ids(scope)):
                raise RecordsDown(f"The customer has no id to give {wanted.tool}.")
        holders = self._holders(scope, setup) if len(ids) > 1 else {}
        named = (holders[str(value)] for value in wanted.arguments.values() if str(value) in holders)
        with _logged(scope):
            return self._tools.read(tenant, wanted.tool, tool, next(named, ids[0]), wanted.arguments).body

    def carry_out(self, scope: CustomerScope, instruction: Instruction) -> Outcome:
        if instruction.plan.by_tool:
            return self._write(scope, instruction)
        setup, _ = self._setup(scope)
        holder = self._holder(scope, setup, instruction.record) if setup.connector else None
        with self._connection(scope) as connection:
            if connection:
                return connection.carry_out(holder, instruction) if holder else Outcome(done=False)
        if instruction.record and any(record.id == instruction.record for _, record in self._listed(scope, setup)):
            instruction = replace(instruction, plan=instruction.plan.model_copy(update={"by_hand": True}))
        with self._store.writing() as memory:
            memory.tx.lock(*scope.linked)
            return memory.records.carry_out(scope, instruction)

    def outcome(self, scope: CustomerScope, key: str) -> Outcome | None:
        with self._connection(scope) as connection:
            if connection:
                return connection.outcome(key)
        with self._store.reading() as memory:
            return memory.records.outcome(scope, key)

    def write_note(self, scope: CustomerScope, key: str, text: str) -> None:
        with self._connection(scope) as connection:
            if connection and (ids := self._ids(scope)):
                connection.write_note(ids[0], key, text)

    @cached_property
    def _client(self) -> httpx.Client:
        return self._store.outbound.client()

    @contextmanager
    def _connection(self, scope: AnyScope) -> Iterator[Connection | None]:
        with self._store.reading() as memory:
            connector, now = memory.agents.current(scope).connector, memory.now
            secret = signing_secret(memory.tx.secret, scope.tenant)
        with _logged(scope):
            yield Connection(self._client, connector, secret, now) if connector else None

    def _setup(self, scope: CustomerScope) -> tuple[Setup, str]:
        with self._store.reading() as memory:
            return memory.agents.current(scope), memory.tenants.describe(scope).slug

    def _ids(self, scope: CustomerScope) -> list[str]:
        with self._store.reading() as memory:
            return [one for one in memory.customers.external_ids(scope) if one]

    def _write(self, scope: CustomerScope, wanted: Instruction) -> Outcome:
        setup, tenant = self._setup(scope)
        try:
            holder = self._holder(scope, setup, wanted.record)
        except RecordsDown as down:
            raise NotSent(str(down)) from None
        with _logged(scope):
            if (tool := setup.tools.get(wanted.operation)) is None or tool.only_reads:
                raise NotSent(f"{wanted.operation} is no longer a tool that writes.")
            return self._tools.write(tenant, tool, holder, wanted) if holder else Outcome(done=False)

    def _listed(self, scope: CustomerScope, setup: Setup) -> list[tuple[str, Record]]:
        """Return the records that tools list, each with the id of the customer who has it."""
        if not (sources := {name: kind.source for name, kind in setup.records.items() if kind.source}):
            return []
        _, tenant = self._setup(scope)

        def ask(name: str, customer: str) -> list[tuple[str, Record]]:
            answer = self._tools.read(tenant, sources[name], setup.tools[sources[name]], customer, {})
            records = [] if answer.is_not_found else records_in(answer.body, name, setup.records[name])
            return [(customer, record) for record in records]

        with _logged(scope), ThreadPoolExecutor(_AT_ONCE) as threads:
            asked = [threads.submit(ask, name, customer) for customer in self._ids(scope) for name in sources]
            return [found for one in asked for found in one.result()]

    def _holder(self, scope: CustomerScope, setup: Setup, record: str | None) -> str | None:
        ids = self._ids(scope)
        return self._holders(scope, setup).get(record) if record and len(ids) > 1 else next(iter(ids), None)

    def _holders(self, scope: CustomerScope, setup: Setup) -> dict[str, str]:
        """Customers who were merged here are still two there. Return whose each record is."""
        with self._store.reading() as memory:
            holders = {} if setup.connector else memory.records.holders(scope)
        with self._connection(scope) as connection:
            for customer in reversed(self._ids(scope)):
                holders |= {record.id: customer for record in connection.records(customer)} if connection else {}
        return holders | {record.id: customer for customer, record in reversed(self._listed(scope, setup))}


def _as_declared(record: Record, setup: Setup) -> Record | None:
    """None for a kind that is not declared, or that a tool lists."""
    if (kind := setup.kinds.get(record.kind)) is None or kind.source:
        return None
    fields = {name: record.fields[name] for name in kind.fields if name in record.fields}
    return record if fields == record.fields else record.model_copy(update={"fields": fields})


@contextmanager
def _logged(scope: AnyScope) -> Iterator[None]:
    try:
        yield
    except RecordsDown as down:
        log.warning("records_down", tenant=scope.tenant, cause=str(down))
        raise
