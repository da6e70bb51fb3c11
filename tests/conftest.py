import os

import pytest

from app.settings import Settings
from memory.recall.embedding import Embedder


@pytest.fixture(scope="session")
def model_files():
    return Settings().model_files


@pytest.fixture(scope="session")
def embedder(model_files):
    return Embedder(model_files)


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("NO_SKIPS"):
        print(f"\nNO_SKIPS is set, and {len(skipped)} tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
