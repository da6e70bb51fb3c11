"""The end of a conversation's log, which a turn reads once and asks about many times."""

from collections.abc import Sequence

from memory.conversations.events import Author, Kind
from memory.conversations.tables import MessageRow
from memory.db.transaction import Transaction
from memory.identity.visits import Visit

RECENT = 4


def recent(tx: Transaction, visit: Visit) -> Sequence[MessageRow]:
    return tx.rows_cached(MessageRow, "-seq", RECENT, conversation_id=visit.conversation)


def last_by(tx: Transaction, visit: Visit, authors: set[Author]) -> MessageRow | None:
    latest = recent(tx, visit)
    found = [row for row in latest if row.kind == Kind.MESSAGE and row.author in authors]
    if not found and len(latest) == RECENT:
        theirs = {"conversation_id": visit.conversation, "kind": Kind.MESSAGE, "author": tuple(authors)}
        found = [*tx.rows_cached(MessageRow, "-seq", 1, **theirs)]
    return next(iter(found), None)
