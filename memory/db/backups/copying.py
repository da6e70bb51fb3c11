"""Copies every row from one database to another of either kind."""

from sqlalchemy import Connection, inspect
from sqlmodel import SQLModel

from memory.db.engine import Database

ROWS_AT_ONCE = 1000


def copy_rows(source: Database, target: Connection) -> None:
    """The source is read as it stood at one moment, whoever writes to it meanwhile."""
    snapshot = {} if source.is_sqlite else {"isolation_level": "REPEATABLE READ"}
    with source.engine.connect().execution_options(**snapshot) as reading:
        ours = inspect(reading if source.is_sqlite else target).get_table_names()
        # Looked up by the migration's names, so that a table whose module is not loaded fails and is not left out.
        for table in (SQLModel.metadata.tables[name] for name in ours if name != "alembic_version"):
            result = reading.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE))
            for rows in result.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
