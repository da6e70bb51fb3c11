# ruff: noqa: F811
"""Promises are the rep's to confirm, and none is lost or overwritten unseen."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.journeys.browser import Network, accessibility_faults, until
from tests.journeys.desk import at_desk, follow, press, reply
from tests.journeys.shift import PERSON, chat_of, desk, show, supervisor, take_over  # noqa: F401


def standing(company, person):
    return [promise.text for promise in company.read(person, lambda memory, scope: memory.commitments.all(scope))]


def test_a_customer_is_quoted_only_the_promises_that_the_rep_let_stand(company, desk, chat_of):
    take_over(desk, chat := chat_of(ana := company.customer(), PERSON))
    plain, doubtful = (desk.get_by_role("group", name=name, exact=True) for name in ("Promise", "Possible promise"))

    reply(desk, "I'll keep my fingers crossed for you.")
    reply(desk, "I will send you a new hub on Friday.")
    reply(desk, "I'll try to call you tomorrow.")
    call = doubtful.filter(has_text="call you")
    expect(call).to_contain_text("Kept only if you confirm")
    assert standing(company, ana) == ["I will send you a new hub on Friday"]
    press(plain, "Dismiss")
    press(desk.get_by_role("dialog"), "Dismiss")
    expect(plain).to_have_count(0)
    press(call, "Confirm")
    expect(plain).to_contain_text("call you")

    press(desk, "Hand back")
    press(desk.get_by_role("dialog"), "Hand back")
    chat.until(kind="rep_left")
    chat.until(kind="message", author="assistant")
    answer = chat.say("What about the voucher that you promised me?")["text"]
    assert "call you" in answer and not any(words in answer for words in ("no record", "fingers", "hub"))


def test_of_two_who_edit_a_promise_the_second_is_shown_the_firsts_words(company, desk, supervisor, chat_of):
    network = Network(supervisor.context)
    supervisor.reload()
    take_over(desk, chat := chat_of(ana := company.customer(), PERSON))
    reply(desk, "I will send you a new hub on Friday.")
    show(supervisor, chat)
    form, promise = supervisor.get_by_role("dialog"), supervisor.get_by_role("group", name="Promise", exact=True)

    def edit(page, label, value):
        press(page.get_by_role("group", name="Promise", exact=True), "Edit")
        page.get_by_role("dialog").get_by_label(label).fill(value)

    def save(page):
        press(page.get_by_role("dialog"), "Save")
        expect(page.get_by_role("dialog")).to_have_count(0)

    edit(supervisor, "What was promised", "A hub and a cable")
    edit(desk, "Due", "2027-03-08")
    save(desk)
    expect(promise).to_contain_text("due 8 Mar 2027")
    press(form, "Save")
    expect(form.get_by_role("alert")).to_contain_text("due 8 March 2027, since you opened it. Save again")
    expect(form.get_by_label("What was promised")).to_have_value("A hub and a cable")
    assert standing(company, ana) == ["I will send you a new hub on Friday"]
    assert accessibility_faults(supervisor) == []
    save(supervisor)
    expect(desk.get_by_role("log")).to_contain_text("A hub and a cable")
    expect(promise).to_contain_text("A hub and a cable")

    network.cut()
    edit(desk, "What was promised", "Two hubs")
    save(desk)
    edit(supervisor, "What was promised", "A refund")
    press(form, "Save")
    expect(form.get_by_role("alert")).to_contain_text("“Two hubs”")
    save(supervisor)
    assert standing(company, ana) == ["A refund"]


def test_a_promise_that_a_colleague_has_just_changed_is_not_dismissed(company, desk, supervisor, chat_of):
    take_over(desk, chat := chat_of(ana := company.customer(), PERSON))
    reply(desk, "I will send you a new hub on Friday.")
    show(supervisor, chat)
    mine, theirs = (page.get_by_role("group", name="Promise", exact=True) for page in (desk, supervisor))

    press(mine, "Dismiss")
    press(theirs, "Edit")
    supervisor.get_by_label("What was promised").fill("A refund")
    press(supervisor.get_by_role("dialog"), "Save")
    expect(theirs).to_contain_text("A refund")
    press(desk.get_by_role("dialog"), "Dismiss")

    expect(desk.get_by_text("A colleague has changed it to “A refund”")).to_be_visible()
    assert standing(company, ana) == ["A refund"]


def test_an_overdue_promise_to_a_visitor_reaches_follow_ups(company, site, desk, chat_of):
    take_over(desk, chat_of(None, PERSON))
    reply(desk, "I will send you a new hub today.")
    expect(desk.get_by_role("group", name="Promise", exact=True)).to_contain_text("due 1 Mar 2027")
    follow(desk, "Follow-ups")
    expect(desk.get_by_text("Nothing to follow up")).to_be_visible()

    company.clock.advance(timedelta(hours=16))
    desk.goto("about:blank")
    at_desk(desk, company, site, "Kim Lee", place="desk#follow-ups")

    expect(desk.get_by_role("main").get_by_role("listitem")).to_contain_text("VisitorOverdue promise")
    follow(desk, "Open the conversation")
    expect(desk.get_by_role("log")).to_contain_text("a new hub today")
    follow(desk, "Follow-ups")
    press(desk, "Mark as kept")
    press(desk.get_by_role("dialog"), "Mark as kept")
    expect(desk.get_by_text("Nothing to follow up")).to_be_visible()


def test_a_rep_who_writes_first_confirms_the_promises_before_the_message_goes(company, site, desk, sent_messages):
    ana, dialog = company.customer(), desk.get_by_role("dialog")
    desk.goto(f"{site.server}/desk#{ana.id}")
    press(desk, "Write to them")
    dialog.get_by_label("Message").fill("I will send you a new hub on Friday. I'll try to call you tomorrow.")

    press(dialog, "Send")

    expect(dialog.get_by_label("on Friday”, due 5 Mar 2027")).to_be_checked()
    expect(dialog.get_by_role("checkbox", name="call you")).not_to_be_checked()
    assert accessibility_faults(desk) == [] and (sent_messages, standing(company, ana)) == ([], [])
    press(dialog, "Send")
    expect(desk.get_by_role("region", name="Open promises")).to_contain_text("Sam Rivera, due 5 Mar 2027")
    until(desk, lambda: len(sent_messages))
    assert standing(company, ana) == ["I will send you a new hub on Friday"]
