# ruff: noqa: F811
"""The model helps staff on their pages, and nothing that it writes goes anywhere by itself."""

from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.app.assist.answers import ENGLISH, FRENCH, NORWAY, drafting, suggesting, translating
from tests.app.dialogue.llm.conftest import ana, company, llm  # noqa: F401
from tests.doubles.openai_chat import Held, Raw
from tests.journeys.browser import accessibility_faults, company_site, overflows
from tests.journeys.desk import at_desk, focus_is_lost, follow, press, reply
from tests.journeys.shift import PERSON, chat_of, desk, take_over  # noqa: F401
from tests.support.desk import DeskServer

SUGGESTED = "You can return it within 30 days."


def test_a_suggestion_goes_into_the_draft_with_its_sources_and_the_rep_sends_it(llm, desk, chat_of, ana):
    take_over(desk, chat := chat_of(ana, "Can I return unused goods?", PERSON))
    sentences = (SUGGESTED, "Unused goods can be"), ("ORD-7001 was delivered.", "Order ORD-7001")
    llm.next("suggestion", suggesting(*sentences, ("A courier will come.",), ("The fee is 9 euros.",)))
    field, card = desk.get_by_role("textbox", name="Reply"), desk.get_by_role("region", name="Suggested reply")

    press(desk, "Suggest a reply")

    expect(field).to_have_value(f"{SUGGESTED} ORD-7001 was delivered. A courier will come.")
    expect(field).to_be_focused()
    expect(card).to_contain_text("It has no source.")
    expect(card).to_contain_text("No source gives 9.")
    expect(desk.get_by_role("log")).not_to_contain_text("courier")
    assert accessibility_faults(desk) == []
    press(card, "Returns")
    expect(desk.get_by_role("dialog")).to_contain_text("Unused goods can be returned")
    desk.keyboard.press("Escape")
    desk.set_viewport_size({"width": 375, "height": 700})
    assert not overflows(desk)
    reply(desk, SUGGESTED)
    assert chat.until(kind="message", author="rep")["text"] == SUGGESTED
    expect(card).to_have_count(0)


def test_what_the_rep_types_meanwhile_stays_and_a_model_that_is_down_is_reported(llm, desk, chat_of, ana):
    take_over(desk, chat_of(ana, PERSON))
    slow = llm.next("suggestion", Held({"sentences": [{"text": "What is wrong?"}]}))
    field, card = desk.get_by_role("textbox", name="Reply"), desk.get_by_role("region", name="Suggested reply")

    press(desk, "Suggest a reply")
    field.fill("Hello Ana.")
    slow.released.set()

    expect(card).to_contain_text("What is wrong?")
    expect(field).to_have_value("Hello Ana.")
    press(card, "Add to my reply")
    expect(field).to_have_value("Hello Ana.\nWhat is wrong?")
    press(card, "Take it out")
    expect(field).to_have_value("Hello Ana.")
    assert not focus_is_lost(desk)

    llm.next("suggestion", Raw(500))
    press(desk, "Suggest a reply")
    expect(card).to_contain_text("The language model is not answering")
    expect(field).to_have_value("Hello Ana.")


def test_a_rep_and_a_customer_each_read_their_own_language_until_an_erasure(company, llm, desk, chat_of, ana):
    mine, theirs = "Sorry about that. Send it back within 30 days.", "Désolé. Renvoyez-le sous 13 jours."
    back = "Sorry. Send it back within 13 days."
    llm.always["translation"] = translating(fr={FRENCH: ENGLISH, theirs: back}, en={mine: theirs})
    take_over(desk, chat := chat_of(ana, FRENCH, PERSON))
    field, dialog, log = desk.get_by_role("textbox", name="Reply"), desk.get_by_role("dialog"), desk.get_by_role("log")

    press(desk, "Translate")
    expect(log).to_contain_text(f"from French{ENGLISH}")
    expect(log).to_contain_text(FRENCH)
    field.fill(mine)
    press(desk, "Translate my reply")
    expect(dialog).to_contain_text(back)
    expect(dialog).to_contain_text("The translation lacks 30.")
    assert accessibility_faults(desk) == []
    press(dialog, "Cancel")
    expect(field).to_have_value(mine)

    press(desk, "Translate my reply")
    dialog.get_by_label("They get").fill(corrected := theirs.replace("13", "30"))
    press(dialog, "Send")
    assert chat.until(kind="message", author="rep")["text"] == corrected
    expect(field).to_have_value("")
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    expect(desk.get_by_text(ENGLISH)).to_have_count(0)


def test_without_a_model_the_desk_has_no_such_controls(new_company, serve, new_page, cleanup):
    company = new_company()
    site = cleanup.enter_context(company_site(serve(company.application)))
    chat, _ = DeskServer(company, site.server, cleanup).waiting_customer()
    page = at_desk(new_page(), company, site)

    with page.expect_response("**/assistance"):
        take_over(page, chat)

    for name in ("Suggest", "Translate"):
        expect(page.get_by_role("button", name=name)).to_have_count(0)


def test_a_gap_becomes_an_article_that_is_published_only_once_it_is_filled_in(company, llm, site, desk, chat_of, ana):
    take_over(desk, chat := chat_of(ana, NORWAY, PERSON))
    reply(desk, "Hi Ana, we ship to Norway for 12 euros.")
    chat.until(kind="message", author="rep")
    price = "We ship to Norway for 12 euros."
    llm.next("article", drafting(NORWAY, ("the price", price, "12 euros"), ("how long it takes", "")))
    page = at_desk(desk, company, site, "Priya Nair", Role.SUPERVISOR, "console#/knowledge/gaps")
    dialog = page.get_by_role("dialog")

    press(page, "Draft an article")
    expect(dialog.get_by_label("Text")).to_have_value(f"{price}\n\n[[Fill in: how long it takes]]")
    expect(dialog).to_contain_text("1 blank left")
    assert accessibility_faults(page) == []
    press(dialog, "Save in the draft")
    expect(dialog).to_have_count(0)

    follow(page, "Publish")
    expect(page.get_by_text("stays in the draft until its blanks are filled in: how long it takes")).to_be_visible()
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("has a blank left")
    follow(page, "Find it")
    expect(page.get_by_role("table")).to_contain_text("1 blank left")
    press(page, f"Edit {NORWAY}")
    dialog.get_by_label("Text").fill(f"{price} It takes a week.")
    press(dialog, "Save")
    expect(dialog).to_have_count(0)
    follow(page, "Publish")
    press(page, "Publish")
    expect(page.get_by_text("Everything is published")).to_be_visible()
    assert "12 euros" in chat_of(None).say(NORWAY)["text"]
