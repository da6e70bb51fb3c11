"""Moves an installation from SQLite to PostgreSQL."""

from sqlalchemy import func, select

from memory.db.backups.targets import alone_with
from memory.db.engine import Database
from memory.db.tables import all_tables
from memory.kit.errors import Refused


def move(source: Database, target: Database) -> int:
    """Copy every row or none, and return their number. The source keeps its data."""
    if target.is_sqlite:
        raise Refused("Data can be moved only to PostgreSQL, at an address like postgresql://user:password@host/name.")
    with alone_with(source):
        pass
    source.migrate()
    # While this transaction is open, a server that starts meanwhile can write nothing that would be left behind.
    with source.session(writing=True), alone_with(target) as there:
        if there.holds_data:
            raise Refused("That database already holds a company. Name an empty one.")
        there.replace_with(source)
        if (counted := _counts(target)) != _counts(source):
            raise Refused("The copy does not hold the same rows. Go on with SQLite, and empty the new database.")
    return sum(counted)


def _counts(database: Database) -> list[int]:
    with database.session(writing=False) as session:
        return [session.execute(select(func.count()).select_from(table)).scalar_one() for table in all_tables()]
