"""What recall searches. An entry is written with its subject and embedded after the commit."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.scopes import Scope
from memory.ids import new_id
from memory.recall.embedding import Vectors
from memory.recall.tables import EntryRow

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


class Index:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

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
        self._tx.add(
            EntryRow(
                id=new_id("ent"),
                tenant_id=scope.tenant,
                owner=owner or scope.owner,
                subject=subject,
                account=account,
                kind=kind,
                text=text,
                speaker=speaker,
                conversation_id=conversation,
                seq=seq,
                at=at,
            )
        )
        self._tx.touched.add(TOPIC)

    def drop(self, subject: str) -> bool:
        return bool(self._tx.delete(EntryRow, col(EntryRow.subject) == subject))

    def unembedded(self, limit: int) -> list[Unembedded]:
        rows = self._tx.rows(EntryRow, col(EntryRow.vector).is_(None), order=col(EntryRow.at).desc(), limit=limit)
        return [Unembedded(row.id, row.text) for row in rows]

    def set_vector(self, entry: Unembedded, vector: Vectors, model: str) -> None:
        """Only ever an update, so that work which finishes after an erasure brings nothing back."""
        self._tx.update(EntryRow, col(EntryRow.id) == entry.id, vector=vector.tobytes(), model=model)

    def forget_other_models(self, model: str) -> None:
        self._tx.update(EntryRow, col(EntryRow.model) != model, vector=None, model=None)
