"""The numbers that a conversation has every reason to hold, however much they look like secrets."""

from sqlmodel import col, select

from memory.conversations.tables import CitationRow, MessageRow
from memory.db.transaction import Transaction, within
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.kit.words import identifiers
from memory.records.records import Record
from memory.records.tables import RecordRow

_RECORD = "record:"


def own_numbers(tx: Transaction, visit: Visit) -> list[str]:
    """Return those of a proved customer's records. A visitor's claim must not show what is on file."""
    if not isinstance(scope := visit.scope, CustomerScope):
        return []
    numbers: list[str] = []
    for row in tx.rows(RecordRow, col(RecordRow.customer_id).in_(scope.linked)):
        record = Record.model_validate_json(row.body)
        goods = " ".join(filter(None, [record.item, *(f"{item.name} {item.options or ''}" for item in record.items)]))
        numbers += [record.id, record.tracking or "", *identifiers(goods)]
    # A connector cannot be asked within a write, but the replies have cited the records that it gave.
    cited = select(CitationRow.cited).join(MessageRow, col(MessageRow.id) == CitationRow.message_id).distinct()
    of_records = cited.where(within(scope, MessageRow), col(CitationRow.cited).startswith(_RECORD))
    return [*numbers, *(source.removeprefix(_RECORD) for source in tx.session.exec(of_records))]
