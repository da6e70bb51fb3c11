import httpx
import pytest

from memory.identity.scopes import Role


class ConsoleServer:
    """The console's routes on a real server."""

    def __init__(self, company, url, cleanup):
        self.company, self.url, self._cleanup = company, url, cleanup

    def browser(self, **options):
        client = httpx.Client(base_url=f"{self.url}/console/api", trust_env=False, verify=False, timeout=60, **options)
        return self._cleanup.enter_context(client)

    def signed_in(self, role=Role.ADMIN, name="Ada Admin", company=None):
        """Their address is ada.admin@example.com."""
        company = company or self.company
        with company.store.writing() as memory:
            staff = memory.staff.add(company.tenant, f"{name.lower().replace(' ', '.')}@example.com", name, None, role)
            return self.browser(cookies={"tellonce_desk": memory.staff.start_session(staff)})


@pytest.fixture
def console_server(company, serve, cleanup):
    return ConsoleServer(company, serve(company.application), cleanup)
