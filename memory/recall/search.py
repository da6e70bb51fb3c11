"""Recall within one scope and a token budget."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.facts.facts import Facts
from memory.identity.scopes import Scope
from memory.recall.embedding import Embedder
from memory.recall.index import ItemKind
from memory.recall.tables import EntryRow
from memory.words import stems

DEFAULT_BUDGET = 600
THRESHOLD = 0.4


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


class Recall:
    def __init__(self, tx: Transaction, embedder: Embedder, facts: Facts) -> None:
        self._tx = tx
        self._embedder = embedder
        self._facts = facts

    def search(
        self,
        scope: Scope,
        query: str,
        *,
        limit: int = 10,
        budget: int = DEFAULT_BUDGET,
        kinds: Collection[ItemKind] = tuple(ItemKind),
    ) -> list[Recalled]:
        """Return the best first, and nothing when nothing is about the query. A replaced fact is never returned."""
        current = {fact.id for fact in self._facts.all_current(scope)}
        rows = self._tx.owned(scope, EntryRow, col(EntryRow.kind).in_(kinds))
        vector, asked = self._embedder.embed(query), stems(query)
        found = []
        for row in rows:
            score = float(np.frombuffer(row.vector, np.float32) @ vector) if row.vector else 0.0
            score += 0.5 * len(asked & stems(row.text)) / max(1, len(asked))
            if score >= THRESHOLD and (row.kind != ItemKind.FACT or row.subject in current):
                found.append(
                    Recalled(row.subject, ItemKind(row.kind), row.text, row.speaker, row.at, row.conversation_id, score)
                )
        kept = []
        for item in sorted(found, key=lambda item: -item.score)[:limit]:
            budget -= len(item.text) // 4 + 1
            if budget >= 0:
                kept.append(item)
        return kept
