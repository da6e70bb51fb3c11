# ruff: noqa: F811
"""A rep picks a conversation up: from the brief, from search, or after a snooze."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from handover.queue.queue import Reason
from memory.facts.facts import Writer
from memory.identity.addresses import Address
from tests.app.console.oversight.history import KETTLE, hold_refunds
from tests.journeys.browser import accessibility_faults, until
from tests.journeys.desk import focus_is_lost, follow, press, reply
from tests.journeys.shift import PERSON, chat_of, desk, show, take_over  # noqa: F401
from tests.support.chat import chat_socket

ORDER = {"kind": "order", "id": "ORD-1058", "item": "probe", "status": "processing"}


def test_a_rep_reads_first_what_each_customer_wants_and_finds_them_again_by_it(company, desk, chat_of):
    chat_of(company.customer(records=[ORDER]), "I want to cancel order ORD-1058", PERSON)
    chat_of(company.customer("Ben Okafor"), "My probe is broken. I want a refund.", "The light blinks orange", PERSON)
    top, dialog = desk.get_by_role("region", name="In short").get_by_role("listitem"), desk.get_by_role("dialog")

    expect(desk.get_by_role("link", name="Ana Costa")).to_contain_text("cancel order ORD-1058")
    follow(desk, "Ana Costa")
    expect(top).to_contain_text(["Ana Costa, verified", "cancel order ORD-1058", "Do not ask again: order ORD-1058"])
    expect(desk.get_by_role("region", name="Brief")).to_contain_text("Asked for a person")
    top.nth(1).get_by_role("button").click()
    expect(dialog.locator(".marked")).to_contain_text("I want to cancel order ORD-1058")
    desk.keyboard.press("Escape")
    follow(desk, "Ben Okafor")
    expect(top.nth(1)).to_contain_text("probe is broken")
    expect(top.nth(1)).to_contain_text("refund")

    press(desk, "Search")
    expect(dialog).to_contain_text("Not searched: the assistant’s replies")
    for query, name in (("Ana Costa cancel", "Ana Costa"), ("broken orange", "Ben Okafor")):
        dialog.get_by_role("textbox").fill(query)
        expect(dialog.get_by_role("link").locator("strong")).to_have_text([name])


def test_a_rep_takes_back_a_snooze_and_a_tag_and_resolves_to_follow_up_once_the_reply_has_gone(company, desk, chat_of):
    take_over(desk, chat := chat_of(company.customer(), PERSON))
    dialog, tag = desk.get_by_role("dialog"), desk.get_by_role("button", name="Remove the tag vip")
    press(desk, "Add a tag")
    dialog.get_by_label("Tag").fill("VIP")
    press(dialog, "Add")
    tag.click()
    expect(tag).to_have_count(0)

    chat.send("end")
    desk.get_by_role("textbox", name="Reply").fill("Half a thought")
    press(desk, "Snooze")
    press(dialog, "Snooze")
    follow(desk.get_by_role("region", name="Snoozed"), "Ana Costa")
    press(desk, "Unsnooze")
    expect(desk.get_by_role("region", name="Yours")).to_contain_text("Ana Costa")
    expect(desk.get_by_role("textbox", name="Reply")).to_have_value("Half a thought")

    held = []
    desk.route("**/messages", lambda route: held.append(route))
    reply(desk, "I will look into it.")
    until(desk, lambda: held)
    press(desk, "Resolve")
    dialog.get_by_text("To follow up").click()
    dialog.get_by_label("By", exact=True).fill("2027-03-04")
    press(dialog, "Resolve")
    expect(dialog.get_by_role("alert")).to_contain_text("still on its way")
    held.pop().continue_()
    expect(desk.get_by_text("Sending…")).to_have_count(0)
    press(dialog, "Resolve")
    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    assert not focus_is_lost(desk)
    follow(desk, "Follow-ups")
    expect(desk.get_by_role("main")).to_contain_text("Get back to them.")
    press(desk, "Done")
    press(dialog, "Done")
    expect(desk.get_by_text("Nothing to follow up")).to_be_visible()


def test_a_snoozed_mail_comes_back_when_they_write_and_when_its_time_is_up(company, desk):
    with company.store.writing() as memory:
        visit = memory.mail_threads.start(company.tenant, Address("mira@example.com"), None)
        said = memory.log.hear(visit, "Is the blue one back in stock?", "1")
        memory.log.claim(memory.log.next_pending(visit))
        memory.queue.open(visit, Reason.UNSURE_MAIL, said.id)
    dialog, snoozed, log = (
        desk.get_by_role("dialog"),
        desk.get_by_role("region", name="Snoozed"),
        desk.get_by_role("log"),
    )

    def snooze(last_words):
        expect(log).to_contain_text(last_words)
        press(desk, "Snooze")
        dialog.get_by_label("For").select_option("1")
        press(dialog, "Snooze")
        expect(desk.get_by_role("heading", name="Desk")).to_be_attached()
        expect(snoozed).to_contain_text("mira@example.com")

    follow(desk, "mira@example.com")
    press(desk, "Take over")
    field = desk.get_by_role("textbox", name="Reply")
    expect(field).to_be_focused()
    desk.keyboard.type("Hello,\nI will ask.")
    desk.keyboard.press("Control+Enter")
    expect(log.locator(".own .bubble")).to_have_text(["Hello,\nI will ask."])
    expect(desk.get_by_text("Sending…")).to_have_count(0)
    snooze("blue one")
    with company.store.writing() as memory:
        memory.log.hear(memory.visits.again(visit), "Or the green one", "2")
    follow(desk.get_by_role("region", name="Yours"), "mira@example.com")
    expect(log).to_contain_text("No longer snoozed")

    snooze("green one")
    company.clock.advance(timedelta(hours=1))
    expect(snoozed).to_have_count(0)
    expect(desk.get_by_role("link", name="mira@example.com")).to_be_visible()


def test_a_rep_sees_that_a_visitor_has_closed_their_last_tab_and_that_they_are_back(company, site, desk, chat_of):
    def away_since():
        with company.store.reading() as memory:
            return memory.queue.of(memory.visits.with_ticket(chat.ticket)).away_since

    take_over(desk, chat := chat_of(None, PERSON))
    notice = desk.get_by_text("They closed the page or lost their connection")
    chat.until(type="status", waiting=False)
    chat.socket.close()
    until(desk, away_since)
    company.clock.advance(timedelta(seconds=15))
    reply(desk, "Are you there?")

    expect(notice).to_be_visible()
    expect(desk.get_by_role("link", name="Visitor")).to_contain_text("Left the page")
    expect(desk.get_by_role("log")).to_contain_text("Not seen yet")
    assert accessibility_faults(desk) == []
    expect(desk.get_by_text("Sending…")).to_have_count(0)
    press(desk, "Snooze")
    press(desk.get_by_role("dialog"), "Snooze")
    expect(desk.get_by_role("dialog")).to_have_count(0)
    follow(desk.get_by_role("region", name="Snoozed"), "Visitor")
    expect(notice).to_be_visible()

    with chat_socket(site.server) as first:
        first.hello(ticket=chat.ticket)
        expect(notice).to_have_count(0)


def test_a_rep_approves_and_pays_a_refund_beside_the_brief_which_follows_it(company, desk, chat_of):
    hold_refunds(company)
    chat = chat_of(company.customer(records=[KETTLE]), "I want a refund for the kettle", "Yes")
    top, waiting = desk.get_by_role("region", name="In short"), desk.get_by_role("list", name="Waiting for staff")
    take_over(desk, chat)
    expect(top).to_contain_text("Needs approval")
    expect(waiting).to_be_visible()
    assert accessibility_faults(desk) == []

    for verb, standing in (("Approve", "Approved by Sam Rivera, for staff to do"), ("Done", "Done: Refund")):
        press(waiting, verb)
        press(desk.get_by_role("dialog"), verb)
        expect(top).to_contain_text(standing)

    expect(waiting).to_have_count(0)
    expect(desk.get_by_role("log")).to_contain_text("has been put through")


def test_a_wrap_up_outlasts_escape_and_a_reload(company, desk, chat_of):
    take_over(desk, chat_of(company.customer(), PERSON))
    press(desk, "Resolve")
    desk.get_by_label("Wrap up").check()
    desk.get_by_label("Step 1", exact=True).fill("Wiped the frost off")
    desk.keyboard.press("Escape")
    press(desk.get_by_role("dialog", name="Discard what you typed?"), "Cancel")
    desk.on("dialog", lambda warning: warning.accept())
    desk.reload()
    press(desk, "Resolve")
    expect(desk.get_by_label("Step 1", exact=True)).to_have_value("Wiped the frost off")


def test_a_rep_writes_first_by_mail_and_sees_it_on_the_customers_page(company, desk, sent_messages):
    ana = company.customer()
    dialog = desk.get_by_role("dialog")
    press(desk, "Search")
    dialog.get_by_role("textbox").fill("Ana Costa")
    follow(dialog, "Ana Costa")

    press(desk, "Write to them")
    dialog.get_by_label("Message").fill("Your hub is in stock.")
    desk.go_back()
    press(desk.get_by_role("dialog", name="Discard what you typed?"), "Cancel")
    expect(desk).to_have_url(re.compile(f"#{ana.id}$"))
    press(dialog, "Send")

    until(desk, lambda: len(sent_messages))
    assert [(to, "in stock" in text) for to, text in sent_messages] == [(ana.email, True)]
    expect(desk.get_by_role("main")).to_contain_text("Your hub is in stock.")


def test_of_two_tabs_that_correct_a_fact_the_second_is_shown_the_firsts_value(company, site, desk):
    ana = company.customer()
    company.write(
        ana, lambda memory, scope: memory.facts.replace(scope, "delivery_note", "Blue gate", author=Writer.API)
    )
    other = desk.context.new_page()
    for page, value in ((desk, "Red gate"), (other, "Side door")):
        page.goto(f"{site.server}/desk#{ana.id}")
        press(page, "Correct the delivery note")
        page.get_by_label("Delivery note", exact=True).fill(value)

    press(desk, "Save")
    expect(desk.get_by_role("region", name="Facts")).to_contain_text("Red gate")
    press(other, "Save")

    expect(other.get_by_role("alert")).to_contain_text("Red gate")
    assert company.facts(ana) == {"delivery_note": "Red gate"}
    press(other, "Save")
    expect(other.get_by_role("region", name="Facts")).to_contain_text("Side door")
