"""Two admins at the console at once, and what the console says of a decision."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from memory.identity.addresses import Address
from memory.identity.scopes import Role
from memory.records.records import Outcome
from tests.app.console.oversight.history import KETTLE, hold_refunds
from tests.journeys.browser import accessibility_faults, company_site
from tests.journeys.desk import at_desk, follow, press, sign_in
from tests.support.company import PASSWORD


def test_of_two_admins_neither_undoes_the_other_unasked(company, site, new_page):
    company.set_policy(
        lambda text: text.replace("fields:\n", "fields:\n  born: {label: birthday, purpose: Cards., type: date}\n", 1)
    )
    with company.store.writing() as memory:
        memory.staff.add(company.tenant, "ada@example.com", "Ada", PASSWORD, Role.ADMIN)
        sue = memory.staff.add(company.tenant, "sue@example.com", "Sue", None, Role.ADMIN)
    ada, bo = new_page(), at_desk(new_page(), company, site, "Bo", Role.ADMIN, "console")
    ada.goto(f"{site.server}/console")
    sign_in(ada, "ada")
    expect(ada.get_by_role("navigation")).to_be_visible()

    def both_open(view, button=None):
        for page in (ada, bo):
            page.goto(f"{site.server}/console#/{view}")
            if button:
                press(page, button)
            expect(page.locator("form").last).to_be_visible()

    def save(page):
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_have_count(0)

    both_open("staff", "Edit Sue")
    ada.get_by_label("Role").select_option("rep")
    save(ada)
    bo.get_by_label("Conversations at once").fill("7")
    save(bo)
    with company.store.reading() as memory:
        now = memory.reps.get(company.tenant, sue.staff)
    assert (now.role, now.profile.capacity) == (Role.REP, 7)

    both_open("channels/widget")
    for page, name in ((ada, "ada"), (bo, "bo")):
        page.get_by_label("Sites").fill(f"https://{name}.example.com")
        press(page, "Save")
        expect(page.get_by_text("The widget works only on these.")).to_be_visible()
    expect(bo.get_by_label("Sites")).to_have_value("https://ada.example.com\nhttps://bo.example.com")

    both_open("policy/safeguards", "Add")
    for page, what in ((ada, "badge"), (bo, "project")):
        page.get_by_label("What it is").fill(what)
        page.get_by_label("Words", exact=True).fill(f"secret {what}")
        save(page)
    expect(bo.get_by_role("table").locator("b")).to_have_text(["Badge", "Project"])

    follow(bo, "Fields")
    press(bo, "Edit birthday")
    bo.get_by_label("Why you keep it").fill("To send a card.")
    save(bo)
    with company.store.reading() as memory:
        assert "type: date" in memory.draft_files.get(company.tenant, memory.policies).text

    both_open("knowledge", "Edit Returns")
    ada.get_by_label("Text").fill("Within 60 days.")
    save(ada)
    bo.get_by_label("Text").fill("Within 90 days.")
    press(bo, "Save")
    question = bo.get_by_role("dialog", name="Replace a colleague")
    expect(question).to_contain_text("Within 60 days.")
    assert accessibility_faults(bo) == []
    press(question, "Cancel")
    expect(bo.get_by_label("Text")).to_have_value("Within 90 days.")
    press(bo, "Save")
    press(question, "Replace it")
    expect(bo.get_by_role("table")).to_contain_text("Within 90 days.")

    press(ada, "Write an article")
    ada.get_by_label("Title").fill("Gift wrap")
    ada.get_by_label("Text").fill("We wrap for free.")
    ada.context.clear_cookies()
    press(ada, "Save")
    expect(ada.get_by_text("Your session has ended")).to_be_visible()
    sign_in(ada, "ada")
    expect(ada.get_by_role("alert")).to_contain_text("this was not done")
    save(ada)
    expect(ada.get_by_role("table")).to_contain_text("We wrap for free.")

    bo.get_by_role("button", name="Remove Dishwasher").dblclick(delay=120)
    expect(bo.get_by_text("Removed in draft")).to_have_count(1)


def test_a_decision_is_confirmed_and_what_came_of_it_is_shown_and_told(company, serve, cleanup, new_page, monkeypatch):
    hold_refunds(company)
    sam = company.rep()
    ana, ben = company.customer(records=[KETTLE]), company.customer("Ben Okafor", records=[{**KETTLE, "id": "B-2"}])

    async def ask_for_refunds():
        await company.told(ben, "I want a refund for the kettle", "Yes")
        chat = await company.chat(ana)
        for words in ("I want a refund for the kettle", "Yes"):
            await chat.say(words)
        return chat

    with ThreadPoolExecutor(1) as thread:
        chat = thread.submit(asyncio.run, ask_for_refunds()).result()
    with company.store.writing() as memory:
        memory.queue.claim(sam, memory.visits.with_ticket(chat.line.ticket))
    monkeypatch.setattr(
        company.application.records, "carry_out", lambda *_: Outcome(done=False, detail="Card expired.")
    )
    site = cleanup.enter_context(company_site(serve(company.application)))
    page = at_desk(new_page(), company, site, "Ada", Role.ADMIN, "console#/approvals")
    dialog, decided = page.get_by_role("dialog"), page.get_by_role("table", name="Decided lately")

    page.get_by_role("button", name="Approve").first.dblclick(delay=120)
    expect(dialog).to_contain_text("Ben Okafor")
    dialog.get_by_role("button", name="Approve").dblclick(delay=120)
    expect(decided.get_by_role("row", name="Ben Okafor")).to_contain_text("Refused by the systemCard expired.")
    expect(decided.get_by_role("row", name="Ben Okafor")).to_contain_text("Told by mail or text")
    press(page, "Decline")
    press(dialog, "Decline")

    expect(decided.get_by_role("row", name="Ana Costa")).to_contain_text("Declined by staff")
    assert accessibility_faults(page) == []
    page.goto(f"{site.server}/desk#follow-ups")
    expect(page.get_by_role("main")).to_contain_text("Ada approved it, and the system of record refused it.")
    page.goto(f"{site.server}/desk#{chat.line.conversation}")
    expect(page.get_by_role("log").locator(".message", has_text="Notice")).to_contain_text("refund")


def test_the_console_warns_of_a_customer_who_was_not_told_and_a_lesson_that_is_not_given(
    company, serve, cleanup, new_page, sent_messages
):
    hold_refunds(company)
    ana = company.customer(records=[KETTLE])
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, company.told(ana, "I want a refund for the kettle", "Yes")).result()
    (action,) = company.write(ana, lambda memory, scope: memory.actions.all(scope))
    with company.store.writing() as memory:
        for address in (ana.email, ana.phone):
            memory.opt_outs.set(company.tenant, Address(address))
    site = cleanup.enter_context(company_site(serve(company.application)))
    page = at_desk(new_page(), company, site, "Ada", Role.ADMIN, "console#/approvals")
    dialog = page.get_by_role("dialog")

    press(page, "Decline")
    press(dialog, "Decline")

    expect(page.get_by_role("table", name="Decided lately").get_by_text("Not told", exact=True)).to_be_visible()
    assert sent_messages == []

    page.goto(f"{site.server}/console#/trail/{action.conversation}")
    press(page, "Correct this answer")
    dialog.get_by_label("Questions").fill("I want to talk to a person")
    dialog.get_by_label("The right answer").fill("We sponsor no athletes.")
    press(dialog, "Teach")

    expect(dialog.get_by_role("status")).to_contain_text("still does not give your answer")
    expect(dialog.locator("blockquote")).not_to_contain_text("athletes")
