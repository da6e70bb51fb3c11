"""How well memory was drawn on in each run of the labelled cases."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.audit.tables import ScoreRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator
from memory.kit.ids import new_id


@dataclass(frozen=True)
class Score:
    retrieved: int
    """The items of memory behind the labelled replies."""
    relevant: int
    """Those of them that a label asks for."""
    needed: int
    """The labels."""
    found: int
    """Those of them that an item meets."""


class Scores:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, by: Operator, score: Score) -> None:
        if score.retrieved or score.needed:
            self._tx.add(ScoreRow(id=new_id("scr"), tenant_id=by.tenant, at=self._tx.now, **vars(score)))

    def between(self, by: Operator, start: datetime, end: datetime) -> list[tuple[datetime, Score]]:
        """Return the oldest first."""
        then = (ScoreRow.tenant_id == by.tenant, ScoreRow.at >= start, ScoreRow.at < end)
        rows = self._tx.rows(ScoreRow, *then, order=col(ScoreRow.at))
        return [(row.at, Score(row.retrieved, row.relevant, row.needed, row.found)) for row in rows]
