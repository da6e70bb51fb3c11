"""Rows that were read for many keys at once, so that an import need not ask about each of its rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any


class ReadAhead:
    """For each key that it covers it holds every row, also those that the transaction has added since."""

    def __init__(self) -> None:
        self._tables: dict[type, dict[str, dict[object, dict[str, Any]]]] = defaultdict(dict)
        """By table, column, key and row id."""

    def __bool__(self) -> bool:
        return bool(self._tables)

    def cover(self, table: type, column: str, keys: Iterable[str], rows: Iterable[Any]) -> None:
        self._tables[table][column] = {key: {} for key in keys}
        self.note(rows)

    def cover_new(self, row_id: str, *columns: str) -> None:
        """Nothing points yet to a row that was just made."""
        for table in self._tables.values():
            for column in table.keys() & columns:
                table[column][row_id] = {}

    def note(self, rows: Iterable[Any]) -> None:
        """Call it for rows that are new or have changed."""
        for row in rows:
            for column, keys in self._tables.get(type(row), {}).items():
                if (same := keys.get(getattr(row, column))) is not None:
                    same[row.id] = row

    def find(self, table: type, equal: Mapping[str, object], order: str) -> list[Any] | None:
        """Answer as `Transaction.rows_cached` would, or with None if only the database can."""
        wanted = {name: value if isinstance(value, tuple) else (value,) for name, value in equal.items()}
        for column, keys in self._tables.get(table, {}).items():
            if column in wanted and all(key in keys for key in wanted[column]):
                near = {row_id: row for key in wanted[column] for row_id, row in keys[key].items()}
                rows = [row for row in near.values() if all(getattr(row, name) in wanted[name] for name in wanted)]
                for name in reversed(order.split()):
                    rows.sort(key=attrgetter(name.lstrip("-")), reverse=name[0] == "-")
                return rows
        return None

    def clear(self) -> None:
        self._tables.clear()
