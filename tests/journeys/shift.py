"""A desk that is open in a browser, and the customers who come to it."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.journeys.desk import at_desk, press
from tests.support.chat import chat_socket

PERSON = "I want to talk to a person"


@pytest.fixture
def chat_of(company, site, cleanup):
    """Open a chat, as a visitor if there is no person, and say these things in it."""

    def chat_of(person, *said):
        chat = cleanup.enter_context(chat_socket(site.server))
        chat.hello(token=company.token(person, lasts=timedelta(days=30)) if person else None)
        for text in said:
            chat.say(text)
        return chat

    return chat_of


@pytest.fixture
def desk(company, site, new_page):
    return _available(at_desk(new_page(), company, site))


@pytest.fixture
def supervisor(company, site, new_page):
    return _available(at_desk(new_page(), company, site, "Priya Nair", Role.SUPERVISOR))


def _available(page):
    """Until then, whoever asks for a person is told that nobody is there."""
    expect(page.get_by_role("button", name=", Available")).to_be_visible()
    return page


def show(desk, chat):
    desk.evaluate("(place) => (location.hash = place)", chat.ticket.partition(".")[0])


def take_over(desk, chat):
    show(desk, chat)
    press(desk, "Take over")
    expect(desk.get_by_role("textbox", name="Reply")).to_be_focused()
    # The field is there before the server has granted the claim.
    expect(desk.get_by_role("button", name="Add a promise")).to_be_visible()
