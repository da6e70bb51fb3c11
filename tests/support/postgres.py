"""A throwaway PostgreSQL server, from the programs on this machine."""

import pytest

from benchmarks.support.postgres import postgres, programs


def postgres_server():
    if programs() is None:
        pytest.skip("PostgreSQL is not installed")
    return postgres("-c fsync=off -c autovacuum=off -c full_page_writes=off")
