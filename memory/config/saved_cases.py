"""The cases with which a company tests its set-up. Each is kept as a file of one case."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime

from sqlmodel import col

from memory.audit.change_log import ChangeLog, author_of
from memory.audit.eval_scores import Score
from memory.config.tables import CaseRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator
from memory.kit.errors import Conflict, NotFound, TooMany
from memory.kit.ids import new_id

MAX_CASES = 500


@dataclass(frozen=True)
class SavedCase:
    id: str
    name: str
    text: str
    author: str
    at: datetime
    ran_on: str | None
    failures: list[str]
    score: Score


class SavedCases:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def all(self, by: Operator) -> list[SavedCase]:
        return [_case(row) for row in self._tx.rows(CaseRow, CaseRow.tenant_id == by.tenant, order=col(CaseRow.name))]

    def get(self, by: Operator, case: str) -> SavedCase:
        return _case(self._row(by, case))

    def put(self, by: Operator, name: str, text: str, *, replaces: str | None = None) -> None:
        self._tx.lock(f"{by.tenant}/cases")
        if replaces:
            self._tx.delete(CaseRow, col(CaseRow.id) == self._row(by, replaces).id)
        if self._tx.count(CaseRow, CaseRow.tenant_id == by.tenant, CaseRow.name == name):
            raise Conflict(f'There is already a case named "{name}". Choose another name, or delete that one.')
        if self._tx.count(CaseRow, CaseRow.tenant_id == by.tenant) >= MAX_CASES:
            raise TooMany(f"A company can keep {MAX_CASES} cases. Delete some first.")
        self._tx.add(
            CaseRow(
                id=new_id("case"),
                tenant_id=by.tenant,
                name=name,
                text=text,
                author=author_of(by),
                at=self._tx.now,
                failures=[],
                score=[0, 0, 0, 0],
            )
        )
        ChangeLog(self._tx).add(by, "cases", f'{"Changed" if replaces else "Saved"} the case "{name}"')

    def remove(self, by: Operator, case: str) -> None:
        self._tx.session.delete(row := self._row(by, case))
        ChangeLog(self._tx).add(by, "cases", f'Deleted the case "{row.name}"')

    def note_run(self, by: Operator, case: str, stamp: str, failures: Sequence[str], score: Score) -> None:
        row = self._row(by, case)
        row.ran_on, row.failures, row.score = stamp, list(failures), list(astuple(score))

    def _row(self, by: Operator, case: str) -> CaseRow:
        if not case.isprintable() or (row := self._tx.of_tenant(by, CaseRow, case)) is None:
            raise NotFound("There is no such case. It may have been changed or deleted since.")
        return row


def _case(row: CaseRow) -> SavedCase:
    return SavedCase(row.id, row.name, row.text, row.author, row.at, row.ran_on, row.failures, Score(*row.score))
