"""A running server, with reps' browsers and customers' chats."""

from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from memory.identity.scopes import Role
from tests.support.chat import Peer, chat_socket

REPORT = "Our webhook returns 401. I rotated the credential and it did not help."


def session_of(company, name="Sam Rivera", role=Role.REP):
    """Add a member of staff, and return their session's cookie."""
    with company.store.writing() as memory:
        staff = memory.staff.add(company.tenant, f"{name.lower().replace(' ', '.')}@example.com", name, None, role)
        return memory.staff.start_session(staff)


class DeskServer:
    def __init__(self, company, url, cleanup):
        self.company, self.url, self._cleanup = company, url, cleanup

    def browser(self, **options):
        return self._cleanup.enter_context(
            httpx.Client(base_url=f"{self.url}/desk/api", trust_env=False, verify=False, timeout=30, **options)
        )

    def signed_in(self, name="Sam Rivera", company=None, role=Role.REP):
        return self.browser(cookies={"tellonce_desk": session_of(company or self.company, name, role)})

    @contextmanager
    def feed(self, browser, path, **options):
        cookie = {"Cookie": f"tellonce_desk={browser.cookies.get('tellonce_desk', '')}"}
        address = f"{self.url.replace('http', 'ws')}/desk/api/{path}"
        with connect(address, additional_headers=cookie, proxy=None, **options) as socket:
            yield Peer(socket)

    def waiting_customer(self, person=None, *, visitor=False):
        """Return their chat, and the path of their conversation at the desk."""
        chat = self._cleanup.enter_context(chat_socket(self.url))
        chat.hello(token=None if visitor else self.company.token(person or self.company.customer()))
        chat.say(REPORT)
        chat.say("I want to talk to a person")
        return chat, f"conversations/{chat.ticket.partition('.')[0]}"
