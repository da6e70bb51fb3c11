import pytest

from tests.app.dialogue.llm.conftest import ana, company, llm, outcomes, stored  # noqa: F401
from tests.support.chat import chat_socket
from tests.support.desk import Office


@pytest.fixture
def office(company, serve, cleanup):  # noqa: F811
    return Office(company, serve(company.application), cleanup)


@pytest.fixture
def rep(office):
    return office.signed_in()


@pytest.fixture
def held(office, rep, cleanup):
    """Have these things said in a chat that the rep then takes. Returns the chat and its path at the desk."""

    def held(person, *said):
        chat = cleanup.enter_context(chat_socket(office.url))
        chat.hello(token=office.company.token(person) if person else None)
        for text in (*said, "I want to talk to a person"):
            chat.say(text)
        path = f"conversations/{chat.ticket.partition('.')[0]}"
        rep.post(f"{path}/claim").raise_for_status()
        return chat, path

    return held
