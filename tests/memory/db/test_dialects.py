from contextlib import closing

import pytest
from sqlalchemy import literal, select
from sqlalchemy.engine.interfaces import CacheStats

from memory.db.engine import Database, sqlite_url


@pytest.mark.both_databases
def test_a_second_database_uses_the_statements_of_the_first_with_its_own_values(database_url, tmp_path):
    def ask(word):
        with closing(Database(database_url or sqlite_url(tmp_path))) as database, database.engine.connect() as one:
            result = one.execute(select(literal(word).label("word")))
            return result.context.cache_hit, result.scalar()

    ask("first")

    assert ask("second") == (CacheStats.CACHE_HIT, "second")
