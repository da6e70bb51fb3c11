from contextlib import closing

import httpx
import pytest

from memory.access.api_keys import Permission
from memory.db.engine import Database
from memory.kit.errors import Unavailable


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr("memory.db.engine.WAIT_SECONDS", 0.2)
    monkeypatch.setattr("app.server.health.READY_WITHIN_SECONDS", 0.2)


@pytest.mark.both_databases
def test_a_database_that_another_process_holds_gives_503_until_it_is_free(company, serve):
    with company.store.writing() as memory:
        _, key = memory.api_keys.new(company.tenant, "Shop", list(Permission))
    url = company.store.database.engine.url.render_as_string(hide_password=False)
    client = httpx.Client(
        base_url=serve(company.application, works=False), headers={"Authorization": f"Bearer {key}"}, trust_env=False
    )

    def put():
        return client.put("/api/v1/customers/C1", json={"name": "Ana"})

    with closing(Database(url)) as other, other.session(writing=True) as session:
        other.lock_everything(session)
        refused = put()
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1") and "busy" in refused.text
        assert (client.get("/readyz").status_code, client.get("/healthz").status_code) == (503, 200)

    assert put().is_success and client.get("/readyz").is_success


@pytest.mark.sqlite_only
async def test_a_writer_does_not_wait_for_ever_behind_one_in_its_own_process(company):
    with company.store.writing(), pytest.raises(Unavailable, match="busy"):
        await company.store.write(lambda memory: None)
