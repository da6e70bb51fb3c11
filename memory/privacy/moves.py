"""Tickets and records that turned out to be somebody else's. A restore must not give them back."""

from collections.abc import Iterator

from memory.db.transaction import Transaction
from memory.identity.customers import Customers
from memory.identity.tables import CustomerRow
from memory.identity.tenants import Tenants
from memory.issues.tables import TicketRow
from memory.privacy.journal import Journal, Moved
from memory.privacy.tombstones import TombstoneKind, Tombstones
from memory.records.records import Record
from memory.records.tables import RecordRow


class Moves:
    def __init__(self, tx: Transaction, journal: Journal, customers: Customers) -> None:
        self._tx = tx
        self._journal = journal
        self._customers = customers
        self._marks = Tombstones(tx)
        self._tenants = Tenants(tx)
        self._lines: dict[str, Moved] = {}

    def note(self, row: TicketRow | RecordRow, loser: str, gainer: str | None = None) -> None:
        if (line := self._lines.get(row.tenant)) is None:
            line = self._lines[row.tenant] = Moved(tenant=row.tenant, at=self._tx.now, moves=[])
            self._journal.append_on_commit(self._tx, line)
        line.moves.append((key := self._key(row, loser), loser, gainer))
        self._marks.put_key(self._tenants.with_id(row.tenant), key)

    def repeat(self, line: Moved) -> Iterator[tuple[TicketRow | RecordRow, str]]:
        """Yield what restored data must lose, and who loses it. A record has then been given away already."""
        for key, loser, gainer in line.moves:
            # The backup knows of this move, so what it holds may have been moved back since.
            if (known := self._marks.since_key(key)) and known >= line.at:
                continue
            self._marks.put_key(self._tenants.with_id(line.tenant), key, line.at)
            for ticket in self._tx.rows(TicketRow, TicketRow.owner == loser):
                if self._key(ticket, loser) == key:
                    yield ticket, loser
            for record in self._tx.rows(RecordRow, RecordRow.customer_id == loser):
                if self._key(record, loser) == key:
                    self._give(record, gainer)
                    yield record, loser

    def _give(self, row: RecordRow, gainer: str | None) -> None:
        """If the backup lacks its new owner, it waits with its refunds for the next import."""
        known = self._tx.get(CustomerRow, gainer) if gainer else None
        row.customer_id = known.id if known else self._customers.add_nobody(row.tenant, row.at, self._tx.now)
        record = Record.model_validate_json(row.body)
        row.body = record.without_personal_details().model_dump_json(exclude_defaults=True)

    def _key(self, row: TicketRow | RecordRow, loser: str) -> str:
        kind = Record.model_validate_json(row.body).kind if isinstance(row, RecordRow) else "ticket"
        return self._marks.key(
            self._tenants.with_id(row.tenant), TombstoneKind.MOVED, f"{loser}/{kind}/{row.reference}"
        )
