import httpx
import pytest
from fastapi import FastAPI

from app.console.access import Console
from app.console.oversight import routes
from app.server.application import _refused
from memory.identity.scopes import Role
from memory.kit.errors import Refused


class Staffer:
    """Somebody at the console. Its routes run in the test's own loop, so customers can talk between requests."""

    def __init__(self, company, app, role, name):
        self.company, self.app = company, app
        with company.store.writing() as memory:
            self.scope = memory.staff.add(company.tenant, f"{name.split()[0]}@example.com", name, None, role)

    async def ask(self, method, path, **options):
        # A session of its own each time, as tests move the clock by days.
        with self.company.store.writing() as memory:
            cookies = {"tellonce_desk": memory.staff.start_session(self.scope)}
        transport = httpx.ASGITransport(self.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://test", cookies=cookies) as client:
            return await client.request(method, path, **options)

    async def get(self, path, **query):
        return self._value(await self.ask("GET", path, params=query))

    async def post(self, path, **body):
        return self._value(await self.ask("POST", path, json=body))

    async def refusal(self, path, **body):
        response = await self.ask("POST", path, json=body)
        assert 400 <= response.status_code < 500, response.text
        return str(response.json()["detail"])

    def colleague(self, role, name, company=None):
        return Staffer(company or self.company, self.app, role, name)

    def _value(self, response):
        assert response.status_code == 200, response.text
        return response.json()


@pytest.fixture
def ada(company):
    """The whole server takes a second to build, so this has the oversight routes alone."""
    app = FastAPI(exception_handlers={Refused: _refused})
    routes.add_to(app.router, Console(company.application))
    return Staffer(company, app, Role.ADMIN, "Ada Admin")
