"""The words on the queue's rows. Each row's take several reads, so the open desks of a process share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from handover.brief.builder import Headline, headline
from handover.desk.customers import customer_of
from handover.desk.typing_and_receipts import SAID
from handover.queue.queue import Handover
from handover.store import Memory
from memory.conversations.events import Author
from memory.conversations.tables import MessageRow
from memory.identity.scopes import StaffScope
from memory.kit.ids import CustomerId
from memory.kit.words import shortened

FRESH_FOR, NEVER_OLDER_THAN = timedelta(seconds=20), timedelta(seconds=60)
REFRESHED_AT_ONCE = 50


@dataclass(frozen=True)
class LastWords:
    author: Author
    text: str
    at: datetime


@dataclass(frozen=True)
class Words:
    customer: CustomerId | None
    head: Headline
    last: LastWords | None
    read_at: datetime


_Key = tuple[object, ...]
SharedWords = WeakValueDictionary[_Key, Words]
"""It holds only what some open desk shows, so nothing of an erased customer stays behind in it."""


class RowWords:
    """One desk's. A row is read again at once when its log grows or an erasure leaves a receipt.

    Other changes, such as a corrected name or an undone merge, leave no such sign. For those, the oldest few rows are
    read each time, and every row within a minute.
    """

    def __init__(self, by: StaffScope, shared: SharedWords | None = None) -> None:
        self._by = by
        self._shared = SharedWords() if shared is None else shared
        self._shown: dict[_Key, Words] = {}

    def of(self, memory: Memory, handovers: Sequence[Handover]) -> list[Words]:
        erasures = memory.llm_calls.erasures(self._by)
        rows: dict[_Key, Handover] = {(h.id, h.last_seq, h.reason, h.status, erasures): h for h in handovers}
        known = {key: words for key in rows if (words := self._shared.get(key) or self._shown.get(key))}
        known = {key: words for key, words in known.items() if memory.now < words.read_at + NEVER_OLDER_THAN}
        doubtful = [key for key in known if key not in self._shown or known[key].read_at + FRESH_FOR <= memory.now]
        for key in sorted(doubtful, key=lambda key: known[key].read_at)[:REFRESHED_AT_ONCE]:
            del known[key]
        for key in rows.keys() - known.keys():
            known[key] = self._shared[key] = self._read(memory, rows[key])
        self._shown = known
        return [known[key] for key in rows]

    def _read(self, memory: Memory, handover: Handover) -> Words:
        visit = memory.visits.get(self._by, handover.conversation)
        said = {"conversation_id": visit.conversation, "kind": tuple(SAID), "author": (Author.CUSTOMER, Author.REP)}
        rows = memory.tx.rows_cached(MessageRow, "-seq", 1, **said)
        last = LastWords(Author(rows[0].author), shortened(rows[0].text), rows[0].at) if rows else None
        return Words(customer_of(visit.scope), headline(memory, visit, handover), last, memory.now)
