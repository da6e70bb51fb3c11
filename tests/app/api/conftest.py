import httpx
import pytest

from app.server.application import create_app
from memory.access.api_keys import Permission


@pytest.fixture
async def connect():
    """Return a client of a company's API, with a new key that has the given permissions or else all."""
    apps, clients = {}, []

    def client(company, *permissions, name="Billing bot"):
        with company.store.writing() as memory:
            _, secret = memory.api_keys.new(company.tenant, name, permissions or list(Permission))
        app = apps.get(company.store) or apps.setdefault(company.store, create_app(company.application))
        clients.append(
            httpx.AsyncClient(
                transport=httpx.ASGITransport(app),
                base_url="http://localhost/api/v1",
                headers={"Authorization": f"Bearer {secret}"},
            )
        )
        return clients[-1]

    yield client
    for opened in clients:
        await opened.aclose()


@pytest.fixture
async def api(company, connect):
    """A key with every permission, and the customer "ana"."""
    client = connect(company)
    card = {"name": "Ana Costa", "addresses": ["ana@example.com"], "account": "globex"}
    (await client.put("/customers/ana", json=card)).raise_for_status()
    return client
