"""Lets the engines of one process share their compiled statements.

Every case and every preview has a database of its own, and PostgreSQL has one engine to read and one to write.
Compiling the statements of a first conversation takes as long as holding it.
"""

from typing import Any

from sqlalchemy import URL, Engine, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.util import LRUCache

_DRIVER = "tellonce"
_COMPILED: LRUCache[Any, Any] = LRUCache(2000)


class _Interchangeable:
    """SQLAlchemy files a compiled statement under its dialect, and gives each engine a dialect of its own."""

    server_version_info: tuple[Any, ...] | None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.server_version_info == other.server_version_info

    def __hash__(self) -> int:
        return hash(type(self))


class SQLite(_Interchangeable, SQLiteDialect_pysqlite):
    supports_statement_cache = True


class PostgreSQL(_Interchangeable, PGDialect_psycopg):
    supports_statement_cache = True


registry.register(f"sqlite.{_DRIVER}", __name__, SQLite.__name__)
registry.register(f"postgresql.{_DRIVER}", __name__, PostgreSQL.__name__)


def new_engine(address: URL, **options: Any) -> Engine:
    ours = address.set(drivername=f"{address.get_backend_name()}+{_DRIVER}")
    return create_engine(ours, execution_options={"compiled_cache": _COMPILED}, **options)
