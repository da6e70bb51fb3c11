"""One shape for the rows of every kind of file."""

import re
from dataclasses import dataclass

from app.importing.tables import Table

_SUMMING_UP = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt)( \(.*\))?:?", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    column: str
    """A column's name, or a path such as `items.name`."""
    text: str
    part: int = 0
    """Cells of one element of a list share it, as "Item 2" and "Quantity 2" do."""


@dataclass(frozen=True)
class Entry:
    line: int
    cells: tuple[Cell, ...]
    fault: str | None = None
    """Why the cells cannot be trusted."""


@dataclass(frozen=True)
class Entries:
    columns: tuple[str, ...]
    rows: tuple[Entry, ...]

    @classmethod
    def of(cls, rows: list[Entry]) -> "Entries":
        return cls(tuple(dict.fromkeys(cell.column for row in rows for cell in row.cells)), tuple(rows))


def table_entries(table: Table) -> Entries:
    parts = [int(number[0]) if (number := re.search(r"\d{1,4}", name)) else 0 for name in table.header]
    rows = [
        Entry(
            row.line,
            tuple(Cell(*cell) for cell in zip(table.header, row.cells, parts, strict=False) if cell[0] and cell[1]),
            f"It has {len(row.cells)} values and the header has {len(table.header)} names. "
            "Put quotation marks around a value that holds the separator, or name the extra column."
            if len(row.cells) > len(table.header)
            else None,
        )
        for row in table.rows
    ]
    del rows[_footer_start(table) :]
    if rows and _sums_up(rows[-1]):
        rows.pop()
    return Entries(tuple(dict.fromkeys(name for name in table.header if name)), tuple(rows))


def _footer_start(table: Table) -> int:
    """A report may end, after an empty line, in lines of prose that stand in the first column."""
    start, rows = len(table.rows), table.rows
    for at in range(len(rows) - 1, 0, -1):
        first, *others = rows[at].cells
        if not others or any(others) or not re.fullmatch(r"[^@]*[^\W\d_]{3}\W* [^@]*", first[:200]):
            break
        start = at if rows[at].line > rows[at - 1].line + 1 else start
    return start


def _sums_up(row: Entry) -> bool:
    words = [cell.text for cell in row.cells if re.search(r"[^\W\d_]", cell.text)]
    return len(words) == 1 and bool(_SUMMING_UP.fullmatch(words[0]))
