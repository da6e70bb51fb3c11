"""What is typed at speed, pasted, or cut off by the other side arrives whole or is shown as not sent."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.journeys.browser import Widget, accessibility_faults, until
from tests.journeys.desk import at_desk, follow, press, reply
from tests.journeys.shift import take_over
from tests.support.chat import chat_socket


@pytest.fixture
def waiting(company, site, cleanup):
    def chat_of(person):
        chat = cleanup.enter_context(chat_socket(site.server))
        chat.hello(token=company.token(person, lasts=timedelta(days=1)))
        chat.say("I want to talk to a person")
        return chat

    return chat_of


def test_a_rep_who_types_before_the_take_over_is_answered_loses_no_letter(company, site, new_page, waiting):
    kim = company.rep("Kim Lee")
    anas, bens = waiting(company.customer()), waiting(company.customer("Ben Okafor"))
    desk, claims = at_desk(new_page(), company, site), []
    heading = desk.get_by_role("heading", level=1)
    desk.route("**/claim", lambda route: claims.append(route))

    follow(desk, "Ana Costa")
    expect(heading).to_have_text("Ana Costa")
    desk.keyboard.type("aWe know, just a moment\n")
    until(desk, lambda: claims)
    claims.pop().continue_()

    assert anas.until(author="rep", kind="message")["text"] == "We know, just a moment"
    expect(heading).to_have_text("Ana Costa")

    follow(desk, "Ben Okafor")
    expect(heading).to_have_text("Ben Okafor")
    desk.keyboard.type("aHello Ben")
    until(desk, lambda: claims)
    with company.store.writing() as memory:
        memory.queue.claim(kim, memory.visits.with_ticket(bens.ticket))
    claims.pop().continue_()

    expect(desk.get_by_role("alert")).to_contain_text("Kim Lee has this conversation")
    expect(desk.get_by_text("Your draft, which was not sent: Hello Ben")).to_be_visible()


def test_resolving_names_the_customer_and_cuts_off_nothing_that_they_type(company, site, new_page):
    site.token = company.token(company.customer(), lasts=timedelta(days=1))
    shop = new_page()
    shop.goto(site.url)
    widget = Widget(shop).open()
    widget.say("I want to talk to a person")
    desk = at_desk(new_page(), company, site)
    follow(desk, "Ana Costa")
    press(desk, "Take over")
    expect(widget.log).to_contain_text("Sam Rivera joined")

    press(desk, "Resolve")
    dialog = desk.get_by_role("dialog", name="Resolve the chat with Ana Costa")
    widget.field.fill("And the postcode is")
    anyway = dialog.get_by_label("End the chat anyway")
    expect(anyway).to_be_visible()
    desk.keyboard.press("Control+Enter")
    expect(anyway).to_be_focused()
    anyway.check()
    desk.keyboard.press("Control+Enter")

    expect(widget.log).to_contain_text("And the postcode is")
    expect(widget.log.get_by_role("alert")).to_have_text("Not sent. Start a new chat to send it.")
    assert accessibility_faults(shop) == []
    widget.press("Start a new chat")
    expect(widget.field).to_have_value("And the postcode is")


def test_a_long_paste_is_not_cut_and_one_key_confirms_any_dialog(company, site, new_page):
    company.customer()
    desk = at_desk(new_page(), company, site)
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(desk, "Search")
    desk.keyboard.type("Ana Costa\n")
    press(desk, "Write to them")
    message, long = desk.get_by_label("Message", exact=True), "Your hub is in stock. " * 50 + "The end."
    expect(message).to_be_focused()
    desk.evaluate("(text) => navigator.clipboard.writeText(text)", long)

    desk.keyboard.press("Control+v")
    desk.keyboard.press("Control+Enter")

    expect(message).to_have_value(long)
    assert "1000" in message.evaluate("(field) => field.validationMessage").replace(",", "")
    desk.keyboard.press("Escape")
    expect(desk.get_by_role("dialog", name="Discard what you typed?")).to_be_visible()
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_role("dialog")).to_have_count(0)

    press(desk, "Write to them")
    message.fill("Your hub is in stock.")
    desk.get_by_role("button", name="Close").focus()
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_role("group", name="Timeline").get_by_text("Your hub is in stock.")).to_have_count(1)


def test_a_window_that_narrows_to_a_phone_keeps_the_last_line_and_every_control(company, site, new_page, waiting):
    with company.store.writing() as memory:
        priya = memory.staff.add(company.tenant, "priya@example.com", "Priya Nair", None, Role.SUPERVISOR)
        memory.saved_replies.put(priya, "hello", "Hello", shared=True)
    waiting(company.customer())
    desk = at_desk(new_page(), company, site)
    follow(desk, "Ana Costa")
    press(desk, "Take over")
    for text in ("A long explanation. " * 40, "Another one. " * 40, "The last line"):
        reply(desk, text)
    last = desk.get_by_role("log").locator(".bubble:not(.unsettled)", has_text="The last line")
    expect(last).to_be_in_viewport()

    desk.set_viewport_size({"width": 360, "height": 700})

    expect(last).to_be_in_viewport()
    expect(desk.get_by_role("button", name="Saved replies")).to_be_in_viewport(ratio=1)
    desk.keyboard.press("Control+k")
    expect(desk.get_by_label("Period")).to_be_in_viewport(ratio=1)
    assert all(one.bounding_box()["width"] > 100 for one in desk.get_by_role("dialog").get_by_role("combobox").all())


def test_what_is_typed_on_in_the_next_conversation_is_no_command(company, site, new_page, waiting):
    kim, anas, bens = company.rep("Kim Lee"), waiting(company.customer()), waiting(company.customer("Ben Okafor"))
    with company.store.writing() as memory:
        memory.queue.claim(kim, memory.visits.with_ticket(bens.ticket))
    desk = at_desk(new_page(), company, site)
    take_over(desk, anas)
    expect(desk.get_by_role("region", name="Yours")).to_contain_text("Ana Costa")

    desk.keyboard.press("Alt+ArrowDown")
    expect(desk.get_by_role("heading", level=1)).to_have_text("Ben Okafor")
    for key in ("n", "Escape", "?"):
        desk.keyboard.press(key)

    expect(desk.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    expect(desk.locator(".reply")).to_have_attribute("data-mode", "reply")
