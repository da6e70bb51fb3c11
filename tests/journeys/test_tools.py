# ruff: noqa: F811
"""A write by a tool whose outcome only staff can find out."""

import pytest
from playwright.sync_api import expect

from memory.records.actions import ActionStatus
from tests.journeys.browser import accessibility_faults
from tests.journeys.desk import follow, press
from tests.journeys.shift import chat_of, supervisor  # noqa: F401
from tests.memory.records.conftest import company, hotel  # noqa: F401
from tests.support.hotel import CHANGE, statuses


@pytest.mark.parametrize(
    ("where", "verb", "sent"),
    [("desk", "Mark as done", 1), ("console", "Mark as done", 1), ("desk", "Send again", 2), ("console", "Approve", 2)],
)
def test_staff_mark_it_as_done_or_send_it_again(company, hotel, site, supervisor, chat_of, where, verb, sent):
    hotel.mishaps["POST"] = [(502, {})]
    chat = chat_of(ana := company.customer(), CHANGE, "yes")
    assert "can't tell whether" in chat.until(kind="message", author="assistant")["text"]

    if where == "desk":
        follow(supervisor, "Follow-ups")
    else:
        supervisor.goto(f"{site.server}/console")
        follow(supervisor, "Approvals")
    expect(supervisor.get_by_role("main")).to_contain_text("whether it went through is not known")
    assert accessibility_faults(supervisor) == []
    press(supervisor, verb)
    press(supervisor.get_by_role("dialog"), verb)

    assert "has been carried out" in chat.until(kind="message", author="assistant")["text"]
    assert (len(hotel.writes), statuses(company, ana)) == (sent, [ActionStatus.COMPLETED])
