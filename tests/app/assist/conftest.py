import pytest

from tests.app.dialogue.llm.conftest import ana, company, llm, outcomes, stored  # noqa: F401
from tests.support.chat import chat_socket
from tests.support.desk import DeskServer


@pytest.fixture
def desk_server(company, serve, cleanup):  # noqa: F811
    return DeskServer(company, serve(company.application), cleanup)


@pytest.fixture
def rep(desk_server):
    return desk_server.signed_in()


@pytest.fixture
def held(desk_server, rep, cleanup):
    """Have these things said in a chat that the rep then takes. Returns the chat and its path at the desk."""

    def held(person, *said):
        chat = cleanup.enter_context(chat_socket(desk_server.url))
        chat.hello(token=desk_server.company.token(person) if person else None)
        for text in (*said, "I want to talk to a person"):
            chat.say(text)
        path = f"conversations/{chat.ticket.partition('.')[0]}"
        rep.post(f"{path}/claim").raise_for_status()
        return chat, path

    return held
