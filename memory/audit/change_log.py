"""The log of changes that staff, the command line and the API make. It names no customer."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from memory.audit.tables import ChangeRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator, StaffScope
from memory.kit.ids import new_id
from memory.knowledge.drafts import printable

COMMAND_LINE = "command line"
MAX_SUMMARY_CHARS = 500
PAGE = 100


@dataclass(frozen=True)
class Change:
    number: int
    area: str
    summary: str
    author: str
    at: datetime


def author_of(by: Operator) -> str:
    return by.name if isinstance(by, StaffScope) else COMMAND_LINE


class ChangeLog:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def add(self, by: Operator, area: str, summary: str, *, author: str | None = None) -> None:
        """Call it in the transaction that makes the change. Changes made at the same moment may share a number."""
        last = self._tx.first(ChangeRow, ChangeRow.tenant_id == by.tenant, order=col(ChangeRow.number).desc())
        self._tx.add(
            ChangeRow(
                id=new_id("chg"),
                tenant_id=by.tenant,
                number=last.number + 1 if last else 1,
                area=area,
                summary=printable(summary[:MAX_SUMMARY_CHARS]),
                author=author or author_of(by),
                staff_id=by.staff if isinstance(by, StaffScope) else None,
                at=self._tx.now,
            )
        )

    def page(self, by: Operator, *, area: str = "", before: int | None = None) -> list[Change]:
        """Return the newest changes, or those older than the one numbered `before`."""
        rows = self._tx.rows(
            ChangeRow,
            ChangeRow.tenant_id == by.tenant,
            ChangeRow.area == area if area else True,
            ChangeRow.number < before if before else True,
            order=col(ChangeRow.number).desc(),
            limit=PAGE,
        )
        return [Change(row.number, row.area, row.summary, row.author, row.at) for row in rows]

    def areas(self, by: Operator) -> list[str]:
        return sorted(self._tx.session.exec(select(ChangeRow.area).where(ChangeRow.tenant_id == by.tenant).distinct()))
