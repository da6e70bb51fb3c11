"""Makes deleted text leave the database's files."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from memory.db.engine import Database
from memory.db.outbox import JobKind, Outbox
from memory.db.tables import JobRow, Table, all_tables
from memory.db.transaction import Transaction
from memory.identity.tenants import Tenants
from memory.kit.errors import Conflict

NIGHTLY = "nightly"
# Writers wait while a SQLite file is rewritten, so only a small one is rewritten by day.
REWRITTEN_AT_ANY_TIME_BYTES = 4_000_000
REWRITTEN_FOR_A_RECEIPT_BYTES = 64_000_000
_OLD_SNAPSHOTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND backend_xmin IS NOT NULL
    AND xact_start < now() - interval '10 seconds'
"""


def purge(database: Database, *, receipts_wait: bool, thorough: bool) -> bool:
    """False means that the rest must wait for the night."""
    if not database.is_sqlite:
        _rewrite_postgresql(database)
        return True
    most = REWRITTEN_FOR_A_RECEIPT_BYTES if receipts_wait else REWRITTEN_AT_ANY_TIME_BYTES
    # The session is only a place in the line of writers: neither statement can run within a transaction.
    with (
        database.session(writing=True),
        closing(sqlite3.connect(str(database.engine.url.database), timeout=2)) as connection,
    ):
        _empty_log(connection)
        size = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        if size[0] > most and not thorough:
            return False
        # secure_delete misses the copies that rows leave in a page's unused space when they move to another page.
        connection.execute("VACUUM")
        _empty_log(connection)
    return True


def purge_tonight(tx: Transaction, tenants: Tenants, outbox: Outbox) -> None:
    night = (tx.now + timedelta(hours=21)).replace(hour=3, minute=0, second=0, microsecond=0)
    if not tx.count(JobRow, JobRow.subject == NIGHTLY, JobRow.attempts == 0):
        outbox.add(tenants.all()[0], JobKind.PURGE, NIGHTLY, at=night)


def _empty_log(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise Conflict("A long read keeps the write-ahead log from being emptied.")


def _rewrite_postgresql(database: Database) -> None:
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.exec_driver_sql(_OLD_SNAPSHOTS).scalar():
            raise Conflict("A long transaction can still see deleted rows, so they cannot be removed yet.")
        # Every query on a table queues behind a rewrite that is waiting for it.
        usual = connection.exec_driver_sql("SHOW lock_timeout").scalar()
        connection.exec_driver_sql("SET lock_timeout = '3s'")
        try:
            for table in all_tables():
                if table.handling.erased != "holds_no_customer_data":
                    _rewrite_table(connection, table)
            # The planner's statistics hold sample values, and the samples that were just replaced are dead rows there.
            connection.exec_driver_sql("VACUUM FULL pg_catalog.pg_statistic")
        except OperationalError as error:
            raise Conflict("A table is in use, so it cannot be rewritten yet.") from error
        finally:
            connection.exec_driver_sql(f"SET lock_timeout = '{usual}'")


def _rewrite_table(connection: Connection, table: type[Table]) -> None:
    name = table.__tablename__
    # A plain VACUUM leaves the bytes in place.
    connection.exec_driver_sql(f'VACUUM (FULL, ANALYZE) "{name}"')
    if not connection.exec_driver_sql(f'SELECT 1 FROM "{name}" LIMIT 1').scalar():
        # ANALYZE keeps the old samples of a table that is now empty. Restating a column's type drops them.
        sampled = connection.exec_driver_sql(
            "SELECT attname, format_type(atttypid, atttypmod) FROM pg_stats NATURAL JOIN pg_attribute "
            "WHERE schemaname = current_schema() AND tablename = %(name)s "
            "AND attrelid = quote_ident(%(name)s)::regclass",
            {"name": name},
        )
        if restated := ", ".join(f'ALTER COLUMN "{column}" TYPE {kind}' for column, kind in sampled):
            connection.exec_driver_sql(f'ALTER TABLE "{name}" {restated}')
