"""Tells SQLite's query planner how selective each index is.

Left to guess, it takes `tenant_id = ?` to match ten rows, and reads all of a company's facts to find one customer's.
ANALYZE would mend that only until the tables had grown. These figures hold at any size, so a plan never changes:
https://www.sqlite.org/optoverview.html#manual_control_of_query_plans_using_sqlite_stat_tables
"""

from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import Connection

_ROWS = 1_000_000
_ROWS_IN_A_PARTIAL_INDEX = 100
_ROWS_OF_ONE_VALUE = 10
# By how much naming a value narrows a search, for the columns in which very many rows have the same one.
_NARROWS_BY = {
    **dict.fromkeys(("tenant_id", "leased_until"), 4),
    **dict.fromkeys(("status", "step", "live", "done_by", "closed_at", "ended_at"), 100),
}
_INDEXES = """
    SELECT tables.name, indexes.name, indexes."unique", indexes.partial, columns.name
    FROM sqlite_master AS tables, pragma_index_list(tables.name) AS indexes, pragma_index_info(indexes.name) AS columns
    WHERE tables.type = 'table' ORDER BY indexes.name, columns.seqno
"""


def declare_statistics(connection: Connection) -> None:
    """Call it after migrating, and before other connections are opened: each reads the figures once."""
    run, wanted = connection.exec_driver_sql, set()
    for (table, index, unique, partial), columns in groupby(run(_INDEXES).all(), lambda row: row[:4]):
        rows = _rows_by_prefix(_ROWS_IN_A_PARTIAL_INDEX if partial else _ROWS, [row[4] for row in columns])
        wanted.add((table, index, " ".join(map(str, [*rows[:-1], 1 if unique else rows[-1]]))))
    # This creates sqlite_stat1 if need be, and has the planner read it. It analyses none of our tables.
    load = "ANALYZE sqlite_master"
    run(load)
    if wanted != {tuple(row) for row in run("SELECT tbl, idx, stat FROM sqlite_stat1")}:
        run("DELETE FROM sqlite_stat1")
        run("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", sorted(wanted))
        run(load)


def _rows_by_prefix(size: int, columns: Sequence[str]) -> list[int]:
    """Return the rows in the index, then those that share its first column, its first two, and so on."""
    rows = [size]
    for column in columns:
        narrowed = rows[-1] // _NARROWS_BY[column] if column in _NARROWS_BY else min(rows[-1], _ROWS_OF_ONE_VALUE)
        rows.append(max(narrowed, 1))
    return rows
