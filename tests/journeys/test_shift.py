"""A rep's work outlasts reloads, outages and sign-ins, and what they press applies to what they saw."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.journeys.browser import accessibility_faults, until
from tests.journeys.desk import at_desk, focus_is_lost, follow, press, reply, sign_in
from tests.journeys.shift import show, take_over
from tests.support.chat import chat_socket
from tests.support.company import PASSWORD


@pytest.fixture
def waiting(company, site, cleanup):
    def chat_of(person):
        chat = cleanup.enter_context(chat_socket(site.server))
        chat.hello(token=company.token(person, lasts=timedelta(days=1)) if person else None)
        chat.say("I want to talk to a person")
        return chat

    return chat_of


def stored(page):
    return page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes(':draft:'))")


def end_session(company, rep):
    with company.store.writing() as memory:
        memory.staff.end_sessions(rep)


def test_drafts_outlast_a_reload_and_a_sign_in_and_reach_nobody_else(company, site, new_page, waiting):
    sam, _ = company.rep(password=PASSWORD), company.rep("Kim Lee", password=PASSWORD)
    ana, ben = company.customer(), company.customer("Ben Okafor")
    anas, _ = waiting(ana), waiting(ben)
    desk = new_page()
    desk.goto(f"{site.server}/desk")
    sign_in(desk, "sam.rivera")
    field, note = desk.get_by_role("textbox", name="Reply"), desk.get_by_role("textbox", name="Private note")
    follow(desk, "Ben Okafor")
    press(desk, "Private note")
    note.fill("Ben rang twice")
    follow(desk, "Ana Costa")
    press(desk, "Take over")
    desk.route("**/messages", lambda route: route.abort())
    reply(desk, "On its way")
    until(desk, lambda: [key.endswith(":reply") for key, _ in stored(desk)] == [False, False])
    field.fill("Half a thought")
    until(desk, lambda: len(stored(desk)) == 3)
    assert not any(words in str(stored(desk)) for words in ("thought", "rang", "its way"))

    # An outage of over a minute puts the conversation back in the queue.
    with company.store.writing() as memory:
        memory.queue.put_back(memory.visits.with_ticket(anas.ticket), "offline")
    desk.reload()
    expect(desk.get_by_role("log")).to_contain_text("On its way")
    desk.unroute("**/messages")
    assert anas.until(author="rep")["text"] == "On its way"
    expect(field).to_have_value("Half a thought")

    other_tab = desk.context.new_page()
    other_tab.goto(desk.url)
    expect(other_tab.get_by_role("textbox", name="Reply")).to_have_value("Half a thought")
    other_tab.get_by_role("textbox", name="Reply").fill("A whole thought")
    expect(field).to_have_value("A whole thought")
    other_tab.close()

    press(desk, "Transfer")
    desk.get_by_role("dialog").get_by_label("Private note").fill("She is in a hurry")
    end_session(company, sam)
    expect(desk.get_by_text("Your session has ended")).to_be_visible()
    desk.keyboard.press("Escape")
    expect(desk.get_by_text("Ana Costa").locator("visible=true")).to_have_count(0)
    assert accessibility_faults(desk) == []
    sign_in(desk, "sam.rivera")
    expect(desk.get_by_role("dialog").get_by_label("Private note")).to_have_value("She is in a hurry")
    desk.get_by_role("dialog").get_by_label("Private note").press("Escape")
    press(desk, "Discard")
    anas.send("message", key="again", text="Still there?")
    expect(desk.get_by_role("log")).to_contain_text("Still there?")

    end_session(company, sam)
    sign_in(desk, "kim.lee")
    expect(desk.get_by_text("Sam Rivera has this conversation")).to_be_visible()
    assert "thought" not in desk.content()
    press(desk, "Kim Lee")
    press(desk, "Sign out")
    sign_in(desk, "sam.rivera")
    follow(desk, "Ben Okafor")
    press(desk, "Private note")
    expect(note).to_have_value("Ben rang twice")

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    until(desk, lambda: len(stored(desk)) == 1)
    expect(note).to_have_value("Ben rang twice")


def test_what_a_rep_presses_applies_to_what_they_saw(company, site, new_page, waiting):
    ana, _, _ = company.customer(), company.customer("Ben Okafor"), company.customer("Mei Chen")
    chat = waiting(ana)
    with company.store.writing() as memory:
        priya = memory.staff.add(company.tenant, "priya@example.com", "Priya Nair", None, Role.SUPERVISOR)
        memory.saved_replies.put(priya, "hello", "Hello {customer}, how can I help?", shared=True)
    desk = at_desk(new_page(), company, site)
    dialog, field = desk.get_by_role("dialog"), desk.get_by_role("textbox", name="Reply")

    press(desk, "Search")
    desk.keyboard.type("Ben")
    expect(dialog.get_by_role("link")).to_contain_text("Ben Okafor")
    dialog.get_by_role("textbox").fill("Mei")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("heading", level=1)).to_have_text("Mei Chen")

    follow(desk, "Ana Costa")
    press(desk, "Take over")
    reply(desk, "Type /help")
    assert chat.until(author="rep")["text"] == "Type /help"
    field.fill("I have read it.")
    field.press("Home")
    desk.keyboard.type("/hello")
    desk.keyboard.press("Enter")
    expect(field).to_have_value("Hello Ana, how can I help? I have read it.")
    reply(desk, "/hello One moment.")
    expect(field).to_have_value("Hello Ana, how can I help? One moment.")

    press(desk, "Resolve")
    chat.send("message", key="late", text="How long do I have to return goods?")
    expect(dialog).to_contain_text("How long do I have")
    dialog.get_by_label("Discard it").check()
    press(dialog, "Resolve")
    expect(dialog.get_by_label("I have read it")).to_be_focused()
    assert accessibility_faults(desk) == []
    unseen = desk.request.post(
        f"{site.server}/desk/api/conversations/{desk.url.split('#')[1]}/finish", data={"seen": 1}
    )
    assert unseen.status == 409
    press(dialog, "Cancel")

    press(desk, "Hand back")
    dialog.get_by_label("Discard it").check()
    press(dialog, "Hand back")
    assert "30 days" in chat.until(author="assistant")["text"]
    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    expect(dialog).to_have_count(0)
    until(desk, lambda: not stored(desk))
    assert not focus_is_lost(desk)


def test_a_rep_confirms_promises_and_comes_back_to_a_visitor_later(company, site, new_page, waiting, sent_messages):
    company.customer()
    chat = waiting(None)
    desk = at_desk(new_page(), company, site)
    dialog, log = desk.get_by_role("dialog"), desk.get_by_role("log")
    follow(desk, "Visitor")
    name = desk.get_by_role("heading", level=1).filter(has_text="Visitor").inner_text()
    press(desk, "Take over")
    expect(log).to_contain_text("took over")

    chat.send("message", key="address", text="Please mail me the answer at ana.costa@example.com")
    expect(desk.get_by_role("region", name="In short")).to_contain_text("Gave ana.costa@example.com")
    press(desk, "Send a code")
    expect(dialog.get_by_role("textbox")).to_have_value("ana.costa@example.com")
    press(dialog, "Send")
    assert "six-digit code" in chat.until(kind="message", author="system")["text"]
    until(desk, lambda: len(sent_messages))
    chat.send("message", key="code", text="123456" if "123456" not in sent_messages.pop()[1] else "654321")
    expect(log).to_contain_text("That code isn't right")

    reply(desk, "I will send you a new hub on Friday.")
    promise = log.get_by_role("group", name="Promise", exact=True)
    expect(promise).to_contain_text("due 5 Mar 2027")
    reply(desk, "Sorry: Thursday, not Friday.")
    expect(promise).to_contain_text(["due 4 Mar 2027"])
    press(promise, "Edit")
    dialog.get_by_label("What was promised").fill("A new hub")
    press(dialog, "Save")
    press(desk, "Add a promise")
    dialog.get_by_label("What was promised").fill("A spare cable")
    press(dialog, "Save")
    expect(desk.get_by_role("region", name="Brief")).to_contain_text(re.compile("A new hub.*A spare cable|cable.*hub"))
    press(promise.filter(has_text="A spare cable"), "Dismiss")
    press(dialog, "Dismiss")
    expect(desk.get_by_role("region", name="Brief")).not_to_contain_text("A spare cable")
    press(desk, "Add a tag")
    desk.keyboard.type("Late delivery\n")
    expect(desk.get_by_role("button", name="Remove the tag late-delivery")).to_be_visible()
    assert accessibility_faults(desk) == []

    press(desk, "Resolve")
    dialog.get_by_text("To follow up").click()
    dialog.get_by_label("What is left to do").fill("Ask whether it came")
    press(dialog, "Resolve")
    follow(desk, "Follow-ups")
    expect(desk.get_by_role("main")).to_contain_text("Sam Rivera: Ask whether it came")
    desk.keyboard.press("Control+k")
    dialog.get_by_role("textbox").fill(f"{name} late-delivery answer hub")
    expect(dialog.get_by_role("link")).to_have_count(1)
    dialog.get_by_label("State").select_option("open")
    expect(dialog).to_contain_text("Nothing matches that.")
    dialog.get_by_label("State").select_option("closed")
    expect(dialog.get_by_role("link").locator("mark")).to_have_text(["answer"])
    assert accessibility_faults(desk) == []
    follow(dialog, name)
    press(desk, "Reopen")
    reply(desk, "Has it come?")
    until(desk, lambda: any(to == "ana.costa@example.com" and "Has it come?" in text for to, text in sent_messages))
    # The desk lets go of a conversation only once it has shown all of it.
    expect(log).to_contain_text("Sent by mail")

    press(desk, "Snooze")
    press(dialog, "Snooze")
    expect(desk.get_by_role("region", name="Snoozed")).to_contain_text(name)
    expect(dialog).to_have_count(0)
    desk.keyboard.press("Control+k")
    desk.keyboard.type("Ana Costa\n")
    press(desk, "Write to them")
    dialog.get_by_label("By", exact=True).select_option("sms")
    dialog.get_by_label("Message").fill("Your hub is in stock.")
    press(dialog, "Send")
    until(desk, lambda: any(to.startswith("+1") and "in stock" in text for to, text in sent_messages))


def test_a_tab_that_missed_an_erasure_leaves_alone_what_is_typed_after_it(company, site, new_page, waiting):
    chat = waiting(ana := company.customer())
    desk = at_desk(new_page(), company, site)
    take_over(desk, chat)
    other, field = desk.context.new_page(), desk.get_by_role("textbox", name="Reply")
    other.goto(desk.url)
    expect(other.get_by_role("textbox", name="Reply")).to_be_visible()
    other.route("**/draft-keys", lambda route: route.abort())
    follow(other, "Replies")
    expect(other.get_by_role("heading", name="Saved replies", exact=True)).to_be_visible()
    field.fill("Before")

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    expect(desk.get_by_text("A conversation was erased")).to_be_visible()
    expect(field).to_have_value("")
    field.press_sequentially("After the erasure")
    show(other, chat)

    expect(other.get_by_role("textbox", name="Reply")).to_have_value("After the erasure")
    expect(field).to_have_value("After the erasure")
