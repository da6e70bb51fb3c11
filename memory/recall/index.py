"""What recall searches. An entry is written with its subject, and embedded after the commit if it has not been yet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from sqlalchemy import and_, bindparam, or_, select, update
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.scopes import Scope
from memory.kit.ids import new_id
from memory.recall.embedding import Embedder, Vectors
from memory.recall.tables import EntryRow
from memory.recall.terms import terms

TOPIC = "index"


class ItemKind(StrEnum):
    FACT = "fact"
    ISSUE = "issue"
    COMMITMENT = "commitment"
    DECISION = "decision"
    SUMMARY = "summary"
    MESSAGE = "message"


@dataclass(frozen=True)
class Unembedded:
    id: str
    text: str


class Entry(NamedTuple):
    """The columns that a search reads. Building a table object for each row would take longer than the search."""

    subject: str
    kind: str
    text: str
    terms: str
    speaker: str
    conversation_id: str | None
    seq: int | None
    at: datetime
    model: str | None
    vector: bytes | None


# Built once, since building a statement takes longer than running it. No account equals NULL.
_VISIBLE = select(*(getattr(EntryRow, name) for name in Entry._fields)).where(
    col(EntryRow.tenant_id) == bindparam("tenant"),
    or_(
        col(EntryRow.owner).in_(bindparam("owners", expanding=True)),
        and_(col(EntryRow.account) == bindparam("account"), col(EntryRow.kind) == ItemKind.FACT),
    ),
)
_VECTORS = select(col(EntryRow.subject), col(EntryRow.vector)).where(
    col(EntryRow.tenant_id) == bindparam("tenant"),
    col(EntryRow.owner).in_(bindparam("owners", expanding=True)),
    col(EntryRow.kind).in_(bindparam("kinds", expanding=True)),
    col(EntryRow.model) == bindparam("model"),
)


def packed(vector: Vectors) -> bytes:
    """Keep a byte for each dimension, which is a quarter of the size and moves a cosine by about 0.001."""
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))


def unpacked(vectors: Sequence[bytes]) -> Vectors:
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1).astype(np.float32)
    units: Vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return units


class Index:
    def __init__(self, tx: Transaction, embedder: Embedder) -> None:
        self._tx = tx
        self._embedder = embedder

    def put(
        self,
        scope: Scope,
        subject: str,
        kind: ItemKind,
        text: str,
        *,
        at: datetime,
        conversation: str | None = None,
        seq: int | None = None,
        speaker: str = "",
        account: str | None = None,
        owner: str | None = None,
    ) -> None:
        """`speaker` is empty for the customer. `owner` is for a subject that a linked record or a teammate owns."""
        row = self._tx.add(
            EntryRow(
                id=new_id("ent"),
                tenant_id=scope.tenant,
                owner=owner or scope.owner,
                subject=subject,
                account=account,
                kind=kind,
                text=text,
                terms=" ".join(terms(text)),
                speaker=speaker,
                conversation_id=conversation,
                seq=seq,
                at=at,
            )
        )
        if (vector := self._embedder.at_hand(text)) is None:
            self._tx.touched.add(TOPIC)
        else:
            row.vector, row.model = packed(vector), self._embedder.model

    def entries(self, scope: Scope, kinds: Collection[ItemKind]) -> list[Entry]:
        """Return the scope's own entries, and those of the facts that its account shares."""
        self._tx.session.flush()
        given = {"tenant": scope.tenant, "owners": scope.owners, "account": scope.shared_with}
        rows = self._tx.session.connection().execute(_VISIBLE, given)
        return [entry for row in rows if (entry := Entry(*row)).kind in kinds]

    def vectors(self, scope: Scope, *kinds: ItemKind) -> dict[str, Vectors]:
        """Return the stored embeddings of the scope's own entries, by subject. The newest may have none yet."""
        given = {"tenant": scope.tenant, "owners": scope.owners, "kinds": kinds, "model": self._embedder.model}
        rows = self._tx.session.connection().execute(_VECTORS, given).all()
        vectors = unpacked([row.vector for row in rows]) if rows else ()
        return {row.subject: vector for row, vector in zip(rows, vectors, strict=True)}

    def drop(self, subject: str) -> bool:
        return bool(self._tx.delete(EntryRow, col(EntryRow.subject) == subject))

    def unembedded(self, limit: int) -> list[Unembedded]:
        waiting = select(col(EntryRow.id), col(EntryRow.text)).where(col(EntryRow.vector).is_(None))
        rows = self._tx.session.execute(waiting.order_by(col(EntryRow.at).desc()).limit(limit))
        return [Unembedded(*row) for row in rows]

    def set_vectors(self, entries: Sequence[Unembedded], vectors: Vectors, model: str) -> None:
        """Only ever an update, so that work which finishes after an erasure brings nothing back."""
        given = [{"entry": one.id, "packed": packed(vector)} for one, vector in zip(entries, vectors, strict=True)]
        # A row that a turn or an erasure holds is left for the next batch. Waiting for it could deadlock.
        free = select(col(EntryRow.id)).where(col(EntryRow.id) == bindparam("entry")).with_for_update(skip_locked=True)
        one = update(EntryRow).where(col(EntryRow.id) == free.correlate(None).scalar_subquery())
        self._tx.session.connection().execute(one.values(vector=bindparam("packed"), model=model), given)

    def forget_other_models(self, model: str) -> None:
        self._tx.update(EntryRow, col(EntryRow.model) != model, vector=None, model=None)
