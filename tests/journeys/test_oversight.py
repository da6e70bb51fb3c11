"""A month's audit, as an admin does it in Chromium."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.app.console.oversight.history import UNANSWERABLE, play
from tests.app.importing.knowledge.documents import pdf
from tests.journeys.browser import accessibility_faults, overflows


def test_an_admin_audits_a_month(company, serve, new_page):
    with ThreadPoolExecutor(1) as thread:
        ana, _, _ = thread.submit(asyncio.run, play(company)).result()
    company.customer("Anna Costa", phone=ana.phone)
    with company.store.writing() as memory:
        session = memory.staff.start_session(
            memory.staff.add(company.tenant, "ada@example.com", "Ada", None, Role.ADMIN)
        )
    url, page = serve(company.application), new_page(width=390)
    page.context.add_cookies([{"name": "tellonce_desk", "value": session, "url": url}])
    dialog = page.get_by_role("dialog")

    def press(name, within=page):
        within.get_by_role("button", name=name).first.click()

    def follow(name):
        page.get_by_role("main").get_by_role("link", name=name).first.click()

    def see(text):
        expect(page.get_by_role("main").get_by_text(text).first).to_be_visible()
        assert not overflows(page)

    page.goto(f"{url}/console#/insights")
    recognition = page.get_by_role("region", name="Recognition rate")
    expect(recognition).to_contain_text("83.3%")
    expect(page.get_by_role("region", name="Tokens")).to_contain_text("No data")
    press("Show the table", recognition)
    expect(recognition.get_by_role("row", name="2 Mar")).to_contain_text(["83.3% (5 of 6)"])
    see(UNANSWERABLE.rstrip("?"))
    assert accessibility_faults(page) == []

    page.get_by_role("region", name="Knowledge gaps").get_by_role("link").click()
    follow(UNANSWERABLE)
    see("No article or taught answer covered this")
    press("Correct this answer")
    dialog.get_by_label("The right answer").fill("We sponsor <b>no</b> athletes.")
    press("Teach", dialog)
    expect(dialog.locator("blockquote")).to_contain_text("We sponsor <b>no</b> athletes.")
    expect(dialog).to_contain_text("The assistant now gives your answer.")
    press("Done", dialog)
    see("Corrected by Ada")

    page.goto(f"{url}/console#/audit?month=2027-03-01")
    follow("Decide")
    see("kettle · delivered · 40")
    press("Approve")
    press("Approve", dialog)
    see("No action waits")
    follow("Random sample")
    press("Right")
    see("1 of 1 right so far")
    page.goto(f"{url}/console#/audit?month=2027-03-01")
    see("1 of 1 sampled write found right")
    press("Sign", page.get_by_role("main"))
    see("Signed by Ada")

    page.goto(f"{url}/console#/customers")
    page.get_by_label("Find a customer").fill(ana.email)
    follow("Ana Costa")
    press("Add an address")
    dialog.get_by_label("Mail address or phone number").fill("home@example.org")
    press("Add", dialog)
    press("Remove home@example.org")
    press("Remove", dialog)
    expect(page.get_by_role("main")).not_to_contain_text("home@example.org")
    press("Read a document")
    form = pdf([(60, 700, 11, "Ana Costa"), (60, 680, 11, "Job title: Buyer")])
    dialog.get_by_label("A form").set_input_files({"name": "form.pdf", "mimeType": "application/pdf", "buffer": form})
    press("Read it")
    press("Decide on 1 fact")
    press("Approve")
    press("Approve", dialog)
    expect(page.get_by_role("link", name="Buyer")).to_be_visible()
    press("Merge", page.get_by_role("group", name="Anna Costa"))
    dialog.get_by_label("How do you know").fill("She told us")
    press("Merge", dialog)
    see("by Ada: She told us")
    assert accessibility_faults(page) == []

    page.goto(f"{url}/console#/privacy")
    press("Log a request")
    dialog.get_by_label("It asks for").select_option("erase")
    dialog.get_by_label("Your reference").fill("DP-17")
    dialog.get_by_label("From").fill(ana.email)
    dialog.get_by_role("checkbox", name="Ana Costa").check()
    press("Log it")
    press("Erase their data")
    dialog.get_by_label("I have checked").check()
    press("Erase", dialog)
    see("What remains")
    assert company.facts(ana) == {}
