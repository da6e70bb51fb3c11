from datetime import timedelta

import httpx
import pytest

from app.server.application import create_app
from memory.identity.scopes import Role
from tests.support.serving import serving


class Outside:
    """A company whose one team sends to the helpdesk "theirs"."""

    def __init__(self, company, cleanup):
        self.company, self._cleanup = company, cleanup
        transport = httpx.ASGITransport(create_app(company.application))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")

    def serve(self, double):
        return self._cleanup.enter_context(serving(double.app))

    def connect(self, endpoint, credentials):
        with self.company.store.writing() as memory:
            memory.helpdesks.put(self.company.tenant, "theirs", endpoint, credentials)
            memory.teams.publish(self.company.tenant, "teams:\n  support: {send_to: theirs}\n", author="test")

    def sign_in(self, role=Role.ADMIN, company=None):
        company = company or self.company
        with company.store.writing() as memory:
            staff = memory.staff.add(company.tenant, f"{role}@example.com", "Ada Admin", None, role)
            self.http.cookies.set("tellonce_desk", memory.staff.start_session(staff))

    async def sweep(self, **time):
        self.company.clock.advance(timedelta(**time))
        await self.company.application.helpdesk_sync.sweep()
        await self.company.application.assistant.settled()

    def standing(self, talk):
        """Return the handover's status, and its latest delivery."""
        with self.company.store.reading() as memory:
            visit = memory.visits.with_ticket(talk.line.ticket)
            return memory.queue.of(visit).status, next(iter(memory.deliveries.of(visit)), None)


@pytest.fixture
def outside(company, cleanup):
    return Outside(company, cleanup)
