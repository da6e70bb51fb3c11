# ruff: noqa: F811
"""What the console says of a draft, a lesson and a case is what happened."""

import pytest
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.app.console.oversight.history import KETTLE
from tests.journeys.desk import at_desk, press
from tests.journeys.shift import PERSON, chat_of  # noqa: F401

VAT = "Can I get a VAT invoice for my order?"
CASES = b"""
customers: {bo: {name: Bo}}
cases:
  - name: The role is kept
    conversations: [{customer: bo, then: {facts: {role: null}}}]
  - name: The problem is recalled
    conversations:
      - {customer: bo, turns: [{say: My dishwasher does not drain}]}
      - {customer: bo, turns: [{say: "What did I contact you about?", recalls: [dishwasher]}]}
"""


@pytest.fixture
def console(company, site, new_page):
    return at_desk(new_page(), company, site, "Ada", Role.ADMIN, "console")


def go(console, view):
    console.evaluate("(view) => (location.hash = `/${view}`)", view)


def submit(console, verb):
    press(console.get_by_role("dialog"), verb)
    expect(console.get_by_role("dialog")).to_have_count(0)


def publish(console):
    go(console, "publish")
    press(console, "Publish")
    expect(console.get_by_text("Everything is published")).to_be_visible()


def write_article(console, title, source="main"):
    go(console, "knowledge")
    press(console, "Write an article")
    for label, value in (("Title", title), ("Text", "Ask in the shop."), ("Source", source)):
        console.get_by_role("dialog").get_by_label(label, exact=True).fill(value)
    submit(console, "Save")


def test_a_correction_from_the_trail_reaches_a_customer_with_orders_and_outlasts_an_older_draft(
    company, console, chat_of
):
    chat = chat_of(company.customer(records=[KETTLE]), VAT)
    dialog = console.get_by_role("dialog")
    go(console, "knowledge/answers")
    press(console, "Teach an answer")
    dialog.get_by_label("Questions").fill(f"{VAT}\nDo you sell gift cards?")
    dialog.get_by_label("Answer", exact=True).fill("No, we do not.")
    submit(console, "Save")

    go(console, f"trail/{chat.ticket.partition('.')[0]}")
    press(console, "Correct this answer")
    dialog.get_by_label("The right answer").fill("Yes. Download it under Billing.")
    press(dialog, "Teach")
    expect(dialog.locator("blockquote")).to_contain_text("under Billing")
    expect(dialog).to_contain_text("The draft had another answer to this.")
    submit(console, "Done")
    with company.store.reading() as memory:
        logged = [change.summary for change in memory.change_log.page(company.tenant)]
    assert 'Taught the answer "Yes. Download it under Billing." to correct a reply' in logged
    publish(console)

    chat = chat_of(company.customer("Ben Okafor", records=[{**KETTLE, "id": "B-2"}]))
    answer = chat.say(VAT)["text"]
    assert "under Billing" in answer and "B-2" not in answer
    chat.say(PERSON)
    go(console, f"trail/{chat.ticket.partition('.')[0]}")
    expect(console.get_by_role("main")).to_contain_text("HandoverAsked for a person.")
    expect(console.get_by_text("Gone", exact=True)).to_have_count(0)


def test_an_admin_is_warned_of_a_twin_article_and_a_broken_case_and_sees_no_discarded_drafts_scores(console):
    def run_cases(outcome):
        go(console, "test/cases")
        with console.expect_response("**/cases/scores"):
            press(console, "Run all")
        expect(console.get_by_text(outcome)).to_be_visible()

    go(console, "test/cases")
    press(console, "Add a file")
    console.get_by_label("File", exact=True).set_input_files(
        {"name": "a.yaml", "mimeType": "text/yaml", "buffer": CASES}
    )
    submit(console, "Add")
    expect(console.get_by_role("row", name="The role is kept")).to_contain_text("Not run on this set-up")
    write_article(console, "returns", source="shop")
    press(console, "Remove Dishwasher")
    press(console, "Undo the change to Dishwasher")
    expect(console.get_by_role("button", name="Remove Dishwasher")).to_be_visible()
    go(console, "policy")
    press(console, "Remove role")
    submit(console, "Remove")

    run_cases("1 of 2 pass.")
    console.reload()
    expect(console.get_by_role("row", name="The role is kept")).to_contain_text("Fails")
    go(console, "publish")
    expect(console.get_by_text("Cases that fail on this draft: 1 of 2.")).to_be_visible()
    expect(console.get_by_text("Another article is titled “returns”, in the source main")).to_be_visible()
    for part in ("policy", "knowledge"):
        press(console, f"Discard the changes to {part}")
        submit(console, "Discard")
        expect(console.get_by_role("button", name=f"Discard the changes to {part}")).to_have_count(0)
    go(console, "insights")
    coverage = console.get_by_role("region", name="Recall coverage")
    expect(coverage).to_contain_text("No data")

    write_article(console, "Gift wrap")
    run_cases("2 of 2 pass.")
    publish(console)
    go(console, "insights")
    expect(coverage).to_contain_text("100%")
