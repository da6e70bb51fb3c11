import gc
import os
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from app.dialogue.understanding.encoder import Encoder
from app.dialogue.understanding.trained import TrainedReader
from app.server.application import create_app
from app.settings import Settings
from app.wiring import Models, build
from memory.db.engine import SQLITE_FILE, Database, sqlite_url
from memory.kit.clock import SetClock
from memory.recall.embedding import Embedder
from tests.support.company import Company, SentCodes
from tests.support.postgres import postgres_server
from tests.support.serving import serving
from tests.support.team import SentMessages

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
IN_MEMORY = Path("/dev/shm")
SLOWEST = (
    "tests/journeys/",
    "tests/memory/identity/test_walks.py",
    "tests/memory/test_properties.py",
    "tests/app/console/test_generated.py",
    "tests/channels/voice/",
    "tests/app/server/",
    "tests/app/doctor/",
    "tests/app/cli/",
    "tests/app/api/",
    "tests/app/console/",
)
"""These start first, so that no process is left to finish one of them alone."""


@pytest.fixture(scope="session")
def model_files():
    return Settings().model_files


@pytest.fixture(scope="session")
def embedder(model_files):
    threadpool_limits(1, user_api="blas")
    return Embedder(model_files)


@pytest.fixture(scope="session")
def models(embedder, model_files):
    encoder = Encoder(model_files)
    return Models(embedder, encoder, TrainedReader(encoder, embedder, model_files))


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def new_postgres_database(postgres):
    return postgres.new_database


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    with closing(Database(url := postgres.new_database())) as database:
        database.migrate()
    return url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    with closing(Database(sqlite_url(folder := tmp_path_factory.mktemp("migrated")))) as database:
        database.migrate()
    return folder / SQLITE_FILE


@pytest.fixture
def database_url(request):
    """None stands for SQLite in the data folder."""
    if getattr(request, "param", None) != "postgresql":
        yield None
        return
    server = request.getfixturevalue("postgres")
    yield (url := server.new_database(like=request.getfixturevalue("migrated_postgres")))
    server.drop(url)


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgresql", "both"], default="sqlite")


def pytest_configure():
    """Every commit waits for the disk, so temporary folders go in memory where it has room."""
    if "TMPDIR" not in os.environ and os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2**31:
        tempfile.tempdir = os.environ["TMPDIR"] = str(IN_MEMORY)


def pytest_collection_modifyitems(items):
    def file_of(item):
        return item.nodeid.partition("::")[0]

    def place(item):
        slow = (rank for rank, start in enumerate(SLOWEST) if item.nodeid.startswith(start))
        return next(slow, len(SLOWEST)), -with_database[file_of(item)], file_of(item)

    with_database = Counter(file_of(item) for item in items if "database_url" in item.fixturenames)
    items.sort(key=place)


def pytest_generate_tests(metafunc):
    if "database_url" in metafunc.fixturenames:
        marked = {mark.name for mark in metafunc.definition.iter_markers()}
        wanted = "both" if "both_databases" in marked else metafunc.config.getoption("database")
        wanted = "sqlite" if "sqlite_only" in marked else "postgresql" if "postgresql_only" in marked else wanted
        metafunc.parametrize("database_url", ["sqlite", "postgresql"] if wanted == "both" else [wanted], indirect=True)


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def cleanup(tmp_path):
    """It unwinds before the test's folder is removed."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_company(tmp_path, models, database_url, migrated_sqlite, cleanup):
    """Build a product with one tenant, "main", whose clock stands at Monday 1 March 2027.

    `sender=None` sends codes as the settings say, to a double.
    """

    def new(*, settings=(), **wiring):
        given = {"data_dir": tmp_path / "data", "database_url": database_url, "allowed_networks": "127.0.0.1"}
        given |= dict(settings)
        if not given["database_url"] and not given["data_dir"].exists():
            given["data_dir"].mkdir(mode=0o700, parents=True)
            shutil.copy(migrated_sqlite, given["data_dir"])
        wiring = {"clock": SetClock(MONDAY), "sender": SentCodes(), "models": models, **wiring}
        application = build(Settings(**given), **wiring)
        cleanup.callback(application.store.close)
        return Company(application, wiring["sender"])

    return new


@pytest.fixture
def sent_messages():
    return SentMessages()


@pytest.fixture
def company(new_company, request):
    """In a test that uses `sent_messages`, they catch all that the company sends."""
    if "sent_messages" in request.fixturenames:
        return new_company(sender=request.getfixturevalue("sent_messages"))
    return new_company()


@pytest.fixture
def serve(cleanup):
    """Run a product's server and return its URL. From then on, talk to it only over the network."""
    return lambda application, **options: cleanup.enter_context(serving(create_app(application, **options)))


def pytest_sessionfinish(session):
    # pytest's last collections of garbage would take seconds.
    gc.freeze()
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("NO_SKIPS"):
        print(f"\nNO_SKIPS is set, and {len(skipped)} tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
