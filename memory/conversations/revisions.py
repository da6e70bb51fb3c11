"""Takes back a message that was misheard or cut in two, with all that was learnt from it."""

from collections.abc import Collection

from sqlmodel import col

from memory.conversations.events import Author, Event, Kind
from memory.conversations.log import Pending
from memory.conversations.tables import MessageRow, RequestRow
from memory.db.transaction import within
from memory.facts.tables import FactRow
from memory.identity.visits import Visit
from memory.issues.tables import IssueRow, MentionRow
from memory.privacy.cascade import Cascade
from memory.records.tables import ConflictRow
from memory.store import Memory

WITHDRAWN = "…"
"""What the log shows in its place. No text at all would read as an erasure."""


def last_said(memory: Memory, visit: Visit) -> tuple[Event, bool] | None:
    """Return the customer's last message, unless it is gone or held a code, and whether it still awaits its turn."""
    here = (MessageRow.conversation_id == visit.conversation, MessageRow.kind == Kind.MESSAGE)
    row = memory.tx.first(MessageRow, *here, MessageRow.author == Author.CUSTOMER, order=col(MessageRow.seq).desc())
    said = memory.log.message(visit.scope, row.id) if row and not row.code_result and row.text != WITHDRAWN else None
    return (said, row.pending) if row and said else None


def is_repeated(memory: Memory, visit: Visit, key: str) -> bool:
    here = MessageRow.conversation_id == visit.conversation
    return key.isprintable() and bool(memory.tx.count(MessageRow, here, MessageRow.key == key))


def withdraw(memory: Memory, visit: Visit, said: Event) -> None:
    replies = memory.tx.rows(
        MessageRow, MessageRow.conversation_id == visit.conversation, MessageRow.reply_to == said.id
    )
    _unlearn(memory, visit, {said.id, *(reply.id for reply in replies)})
    memory.log.claim(Pending(said, None, None))
    memory.index.drop(said.id)
    memory.log.amend(visit, said.seq, WITHDRAWN)


def _unlearn(memory: Memory, visit: Visit, sources: Collection[str]) -> None:
    for issue in memory.issues.all(visit.scope):
        for step in issue.steps:
            if step.source in sources:
                memory.issues.take_back(visit.scope, issue, step)
    walk = Cascade(memory.tx)
    for table in (FactRow, IssueRow, MentionRow, RequestRow, ConflictRow):
        walk.delete(table, within(visit.scope, table), col(table.source).in_(sources))
