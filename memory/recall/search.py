"""Recall within one scope and a token budget.

A search reads the scope's entries by index and scores all of them exactly, so its cost follows the size of that one
memory. There is no vector server, and no cache in which an erasure could miss a copy.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

import numpy as np
import structlog

from memory.db.transaction import Transaction
from memory.facts.facts import Facts
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.tables import CustomerRow
from memory.kit.errors import Refused
from memory.recall.embedding import DEFAULT_MODEL, Embedder, Vectors
from memory.recall.index import Entry, Index, ItemKind, unpacked
from memory.recall.periods import names_period
from memory.recall.query import CUSTOMER, Query, may_name_somebody
from memory.recall.ranking import Candidate, Ranked, rank
from memory.recall.scripts import has_other_script

DEFAULT_BUDGET = 1000
MAX_QUERY_CHARS = 20_000
CHARS_PER_TOKEN = 4
_ONE_QUESTION = re.compile(r"[^.!?]*\?+")


@dataclass(frozen=True)
class Recalled:
    source: str
    """The id of the message, fact, issue, commitment, decision or summary line."""
    kind: ItemKind
    text: str
    speaker: str
    at: datetime
    conversation: str | None
    score: float
    direct: bool = True
    """False for context, such as the turn after a match, which may not be about the query by itself."""


class Recall:
    def __init__(
        self, tx: Transaction, embedder: Embedder, index: Index, facts: Facts, timezone: Callable[[Scope], tzinfo]
    ) -> None:
        self._tx = tx
        self._embedder = embedder
        self._index = index
        self._facts = facts
        self._timezone = timezone

    def search(
        self,
        scope: Scope,
        query: str,
        *,
        limit: int = 10,
        budget: int = DEFAULT_BUDGET,
        kinds: Collection[ItemKind] = tuple(ItemKind),
    ) -> list[Recalled]:
        """Return the best first, within `budget` tokens, and nothing when nothing is about the query.

        A replaced fact is never returned, and the message that gave it comes after all that still holds.
        """
        if len(query) > MAX_QUERY_CHARS:
            raise Refused(f"That query has {len(query):,} characters, and the limit is {MAX_QUERY_CHARS:,}.")
        entries = sorted(self._index.entries(scope, kinds), key=lambda entry: (_thread(entry), entry.seq or 0))
        if query.endswith("?"):
            # Having asked the same thing before is no answer.
            entries = [entry for entry in entries if entry.text.casefold() != query.casefold()]
        if not entries:
            return []
        # The time zone, the customer's name and their facts each cost a read, so each waits until it is needed.
        zone = self._timezone(scope) if names_period(query) else UTC
        today = self._tx.now.astimezone(zone).date()
        asked = Query.parse(query, today, self._names(scope, query, entries))
        similarity = self._similarity(asked, entries)
        ranked = rank(asked, [_candidate(entry, zone) for entry in entries], similarity, today)
        if replaced := self._replaced(scope, entries, ranked):
            outdated = {fact.source for subject in replaced if (fact := self._facts.get(scope, subject))}
            kept = [at for at, entry in enumerate(entries) if entry.subject not in replaced]
            entries = [entries[at] for at in kept]
            candidates = [_candidate(entry, zone, outdated=entry.subject in outdated) for entry in entries]
            ranked = rank(asked, candidates, similarity[kept], today) if kept else []
        return _within(budget, entries, ranked[: max(limit, 0)])

    def _replaced(self, scope: Scope, entries: Sequence[Entry], ranked: Sequence[Ranked]) -> set[str]:
        """Return the facts among the entries that do not hold for this scope, if any fact has been ranked."""
        if all(entries[place.position].kind != ItemKind.FACT for place in ranked):
            return set()
        current = {fact.id for fact in self._facts.all_current(scope)}
        return {entry.subject for entry in entries if entry.kind == ItemKind.FACT} - current

    def _names(self, scope: Scope, query: str, entries: Sequence[Entry]) -> dict[str, str]:
        names = {entry.speaker: entry.speaker for entry in entries}
        if isinstance(scope, CustomerScope) and may_name_somebody(query):
            card = self._tx.session.get(CustomerRow, scope.customer)
            names[CUSTOMER] = card.name if card else ""
        return names

    def _similarity(self, query: Query, entries: Sequence[Entry]) -> Vectors:
        """Return each entry's cosine with the query, or NaN where its words alone must find it."""
        similarity = np.full(len(entries), np.nan, np.float32)
        vectors = {at: e.vector for at, e in enumerate(entries) if e.vector and e.model == self._embedder.model}
        # The default model knows only the Latin script, and takes any two texts in another for much the same.
        if not vectors or not query.terms or (self._embedder.model == DEFAULT_MODEL and _is_foreign(query)):
            return similarity
        try:
            sought = self._embedder.embed(query.text)
        except Exception as error:
            # Its message could quote the query.
            structlog.get_logger().warning("recall_without_embedding", error=type(error).__name__)
            return similarity
        similarity[list(vectors)] = unpacked(list(vectors.values())) @ sought
        return similarity


def _is_foreign(query: Query) -> bool:
    return 2 * sum(map(has_other_script, query.terms)) >= len(query.terms)


def _thread(entry: Entry) -> str:
    return entry.conversation_id if entry.kind == ItemKind.MESSAGE and entry.conversation_id else entry.subject


def _candidate(entry: Entry, zone: tzinfo, *, outdated: bool = False) -> Candidate:
    day = entry.at.astimezone(zone).date()
    asks, only_asks = "?" in entry.text, bool(_ONE_QUESTION.fullmatch(entry.text))
    return Candidate(entry.terms.split(), entry.speaker, day, _thread(entry), asks, only_asks, outdated)


def _within(budget: int, entries: Sequence[Entry], ranked: Sequence[Ranked]) -> list[Recalled]:
    kept: list[Recalled] = []
    room = budget * CHARS_PER_TOKEN
    for place in ranked:
        entry = entries[place.position]
        if room <= 0 or (kept and len(entry.text) > room):
            continue
        # The best item is cut short and not left out, or a long mail could never be recalled.
        text = entry.text if len(entry.text) <= room else f"{entry.text[: room - 1]}…"
        room -= len(text)
        kept.append(
            Recalled(
                source=entry.subject,
                kind=ItemKind(entry.kind),
                text=text,
                speaker=entry.speaker,
                at=entry.at,
                conversation=entry.conversation_id,
                score=place.score,
                direct=place.direct,
            )
        )
    return kept
