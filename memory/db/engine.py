"""Opens SQLite or PostgreSQL, and holds all that differs between them."""

import sqlite3
import threading
import time
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, cast

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError
from sqlalchemy.exc import TimeoutError as NoConnectionFree
from sqlmodel import Session

from memory.db.dialects import new_engine
from memory.db.read_cache import CachingSession
from memory.db.statistics import declare_statistics
from memory.kit.errors import Refused, Unavailable

CONNECTIONS = 8
SQLITE_FILE = "tellonce.db"
WAIT_SECONDS = 15.0
"""How long a writer waits for its turn."""
_RETRY_SECONDS = 0.005
_BUSY = "The database is busy just now. Try again in a moment."


def sqlite_url(data_dir: Path) -> str:
    return f"sqlite:///{data_dir.resolve() / SQLITE_FILE}"


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = make_url(url)
        except ArgumentError as error:
            raise Refused("TELLONCE_DATABASE_URL must look like postgresql://user:password@host/name.") from error
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if not self.is_sqlite:
            # Without these, a database that falls silent holds its callers for minutes or hours.
            patience = {"connect_timeout": "5", "keepalives_idle": "30"}
            address = address.set(drivername="postgresql", query={**patience, **address.query})
        self._address = address
        self.dsn = address.render_as_string(hide_password=False)
        # Parameters are hidden so that a customer's words never reach an error message.
        options = {"pool_size": CONNECTIONS, "pool_use_lifo": True, "hide_parameters": True}
        self.engine = self._reader = new_engine(address, **options)
        if not self.is_sqlite:
            # Each of PostgreSQL's statements sees the latest commit anyway, so a reader needs no transaction.
            self._reader = new_engine(address, isolation_level="AUTOCOMMIT", **options)
        self.configured: dict[Hashable, tuple[str | None, Any]] = {}
        """Each tenant's configuration, with the stamp that it had when it was read."""
        # SQLite's own wait for the write lock is a sleep and a retry, which starves some writers.
        self._one_writer = threading.Lock()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        else:
            event.listen(self.engine, "connect", _prepare_postgresql)

    def migrate(self) -> None:
        try:
            with self.session(writing=True) as session:
                if not self.is_sqlite:
                    # Another process may be migrating, for as long as that takes.
                    session.connection().exec_driver_sql("SET LOCAL lock_timeout = 0")
                self.lock(session, "migrations")
                if MigrationContext.configure(session.connection()).get_current_revision() != _latest_revision():
                    command.upgrade(_migrations(session.connection()), "head")
                if self.is_sqlite:
                    declare_statistics(session.connection())
        except Unavailable as error:
            cause = cast(OperationalError, error.__cause__).orig
            raise Refused(f"Cannot open the database {self._address}: {cause}") from error
        except DatabaseError as error:
            raise Refused(f"Cannot open the database {self._address}: {error.orig}") from error
        except CommandError as error:
            raise Refused(f"The database was written by a newer Tellonce. Upgrade this one. ({error})") from error

    @contextmanager
    def session(self, *, writing: bool, wait: float | None = None) -> Iterator[CachingSession]:
        deadline = time.monotonic() + (wait or WAIT_SECONDS) if writing else None
        with (
            _reachable(),
            self._turn_to_write(deadline),
            (self.engine if writing else self._reader).connect().execution_options(write_by=deadline) as connection,
            CachingSession(connection, expire_on_commit=False) as session,
        ):
            yield session
            if writing:
                session.commit()

    @contextmanager
    def _turn_to_write(self, deadline: float | None) -> Iterator[None]:
        if deadline is None or not self.is_sqlite:
            yield
            return
        if not self._one_writer.acquire(timeout=max(0, deadline - time.monotonic())):
            raise Unavailable(_BUSY)
        try:
            yield
        finally:
            self._one_writer.release()

    def check_writable(self, wait: float) -> None:
        """Raise Unavailable unless a writer would have its turn within so many seconds. Nothing is written."""
        with self.session(writing=True, wait=wait) as session:
            connection = session.connection()
            if not self.is_sqlite:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = {wait * 1000:.0f}")
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock_shared(0)")

    def at_once(self, statement: str, values: Mapping[str, object]) -> Any:
        """Run one statement as a transaction of its own, and return the first value that it gives, if any."""
        with _reachable(), self._reader.connect() as connection:
            result = connection.exec_driver_sql(statement, values)
            return result.scalar() if result.returns_rows else None

    def lock(self, session: Session, key: str) -> None:
        """Keep other writers of `key` out until the transaction ends. On SQLite a writer is alone already."""
        if not self.is_sqlite:
            session.connection().exec_driver_sql(
                "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0)) FROM pg_advisory_xact_lock_shared(0)", (key,)
            )

    def lock_found(self, session: Session, finding: str, *values: str) -> str | None:
        """Lock the key that a query gives, if it gives one, in the same statement. This is for PostgreSQL alone."""
        locking = "SELECT key, pg_advisory_xact_lock(hashtextextended(key, 0)) FROM pg_advisory_xact_lock_shared(0)"
        return session.connection().exec_driver_sql(f"{locking}, ({finding}) AS found (key)", values).scalar()

    @contextmanager
    def advisory_lock(self, work: str) -> Iterator[bool]:
        """Yield whether no other process is doing this work. None can start it until this one leaves, or dies."""
        if self.is_sqlite:
            yield True
            return
        with self.session(writing=True) as session:
            trying = "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 1))"
            yield bool(session.connection().exec_driver_sql(trying, (work,)).scalar())

    def lock_everything(self, session: Session) -> None:
        """Keep out the writers of every key. PostgreSQL has room for only some thousand locks at a time."""
        connection = session.connection()
        if not self.is_sqlite:
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(0)")

    def close(self) -> None:
        """Close the idle connections. A later use opens new ones."""
        self.engine.dispose()
        self._reader.dispose()


def _migrations(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "memory.db:migrations")
    return config


@cache
def _latest_revision() -> str | None:
    return ScriptDirectory.from_config(_migrations()).get_current_head()


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except NoConnectionFree as error:
        raise Unavailable(_BUSY) from error
    except OperationalError as error:
        if _is_busy(error):
            raise Unavailable(_BUSY) from error
        if isinstance(error.orig, psycopg.OperationalError):
            raise Unavailable("The database cannot be reached just now. Try again in a moment.") from error
        raise


def _is_busy(error: OperationalError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return isinstance(error.orig, psycopg.errors.LockNotAvailable)


def _prepare_postgresql(connection: psycopg.Connection, _: object) -> None:
    connection.execute("SELECT set_config('lock_timeout', %s, false)", (f"{WAIT_SECONDS * 1000:.0f}",))
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in (_busy_timeout(), "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _busy_timeout() -> str:
    return f"busy_timeout={WAIT_SECONDS * 1000:.0f}"


def _begin_sqlite(connection: Connection) -> None:
    if (deadline := connection.get_execution_options().get("write_by")) is None:
        connection.exec_driver_sql("BEGIN")
        return
    # SQLite's own pauses grow to 100 ms, and would miss the gaps that an import leaves for other processes.
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    driver.execute("PRAGMA busy_timeout=0")
    try:
        while True:
            try:
                # A transaction that starts as a read fails at once, without waiting, if it must later become a write.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except OperationalError as error:
                if not _is_busy(error) or time.monotonic() > deadline:
                    raise
                time.sleep(_RETRY_SECONDS)
    finally:
        driver.execute(f"PRAGMA {_busy_timeout()}")
