"""The unpublished text of a company's configuration files. All its staff share one draft."""

from dataclasses import dataclass
from typing import Any

from memory.config.tables import DraftFileRow
from memory.config.versions import Versions
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator
from memory.kit.ids import new_id


@dataclass(frozen=True)
class DraftFile:
    text: str
    changed: bool
    overtaken: bool
    """Another version has been published since the draft began, and publishing the draft would undo that."""


class DraftFiles:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def get(self, by: Operator, file: Versions[Any]) -> DraftFile:
        """Without a draft, it is the published text."""
        row, live = self._row(by, file), file.text(by)
        if row is None or row.text == live:
            return DraftFile(live, False, False)
        return DraftFile(row.text, True, row.based_on != file.version(by))

    def put(self, by: Operator, file: Versions[Any], text: str) -> None:
        if text == file.text(by) or not self.get(by, file).changed:
            self.discard(by, file)
        if row := self._row(by, file):
            row.text = text
        elif text != file.text(by):
            self._tx.add(
                DraftFileRow(
                    id=new_id("dft"), tenant_id=by.tenant, kind=file.kind, text=text, based_on=file.version(by)
                )
            )

    def discard(self, by: Operator, file: Versions[Any]) -> None:
        if row := self._row(by, file):
            self._tx.session.delete(row)
            self._tx.session.flush()

    def lock(self, by: Operator) -> None:
        """One lock covers the whole draft, its knowledge too."""
        lock_draft(self._tx, by)

    def _row(self, by: Operator, file: Versions[Any]) -> DraftFileRow | None:
        self.lock(by)
        return self._tx.first(DraftFileRow, DraftFileRow.tenant_id == by.tenant, DraftFileRow.kind == file.kind)


def lock_draft(tx: Transaction, by: Operator) -> None:
    tx.lock(f"{by.tenant}/draft")
