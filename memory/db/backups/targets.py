"""The database that a restore replaces, held so that nothing else uses it meanwhile."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from memory.db.backups.copying import copy_rows
from memory.db.backups.folder import remove_database
from memory.db.engine import Database
from memory.db.tables import all_tables
from memory.kit.errors import Refused
from memory.privacy.purge import purge

IN_USE = "The database is in use. Stop the server, and anything else that is connected to it, and try again."
_OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


@dataclass(frozen=True)
class Target:
    holds_data: bool
    replace_with: Callable[[Database], None]
    """All or nothing."""


def alone_with(database: Database) -> AbstractContextManager[Target]:
    """A server keeps its connections open for as long as it runs, which is how both kinds can tell."""
    return _sqlite(Path(str(database.engine.url.database))) if database.is_sqlite else _postgresql(database)


@contextmanager
def _sqlite(path: Path) -> Iterator[Target]:
    def overwrite(source: Database, held: sqlite3.Connection) -> None:
        with closing(sqlite3.connect(str(source.engine.url.database))) as reading:
            reading.backup(held)

    def start_afresh(source: Database) -> None:
        remove_database(path)
        with closing(sqlite3.connect(path)) as fresh:
            overwrite(source, fresh)

    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as held:
        try:
            held.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            tables = held.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            target = Target(bool(tables), lambda source: overwrite(source, held))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise Refused(IN_USE) from error
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            held.close()
            target = Target(True, start_afresh)
        yield target


@contextmanager
def _postgresql(database: Database) -> Iterator[Target]:
    def refuse_company(connection: Connection) -> None:
        # PostgreSQL still lists a connection for a moment after it was closed.
        for _ in range(10):
            if not connection.exec_driver_sql(_OTHERS).scalar():
                return
            connection.exec_driver_sql("SELECT pg_sleep(0.2), pg_stat_clear_snapshot()")
        raise Refused(IN_USE)

    def overwrite(source: Database) -> None:
        with database.session(writing=True) as session:
            connection = session.connection()
            refuse_company(connection)
            names = ", ".join(f'"{table.__tablename__}"' for table in all_tables())
            connection.exec_driver_sql(f"TRUNCATE {names}")
            copy_rows(source, connection)
        # The planner's statistics still hold samples of the data that was replaced.
        purge(database, receipts_wait=False, thorough=True)

    database.migrate()
    # A writer's connection is the one that the migration used, and a reader's would be a second.
    with database.session(writing=True) as session:
        refuse_company(session.connection())
        tenants = session.connection().exec_driver_sql("SELECT count(*) FROM tenant").scalar()
    yield Target(bool(tenants), overwrite)
