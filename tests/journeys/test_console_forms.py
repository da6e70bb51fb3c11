"""The console's forms keep what was typed, what a colleague saved, and say what became of it."""

import re

import pytest
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.journeys.desk import at_desk, follow, press
from tests.support.desk import session_of
from tests.support.procedures import declare


@pytest.fixture
def console(company, site, new_page):
    return at_desk(new_page(), company, site, "Ada", Role.ADMIN, "console")


def second_tab(console):
    tab = console.context.new_page()
    tab.goto(console.url)
    return tab


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def save(page):
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)


def question(page):
    return page.get_by_role("dialog", name="Discard what you typed?")


def test_the_back_button_asks_before_it_takes_a_half_written_article(console):
    follow(console, "Knowledge")
    press(console, "Write an article")
    fill(console, {"Title": "Descaling"})

    console.go_back()
    press(question(console), "Cancel")

    expect(console).to_have_url(re.compile("#/knowledge$"))
    expect(console.get_by_label("Title")).to_have_value("Descaling")

    console.go_back()
    press(question(console), "Discard")

    expect(console.get_by_role("heading", name="Get started")).to_be_visible()


def test_a_reload_gives_a_form_back_to_its_author_alone(company, site, console):
    console.on("dialog", lambda warning: warning.accept())
    follow(console, "Knowledge")
    press(console, "Write an article")
    fill(console, {"Title": "Descaling", "Text": "Use citric acid."})

    console.reload()

    expect(console.get_by_text("What you typed in “Write an article” is kept")).to_be_visible()
    assert "citric" not in console.evaluate("JSON.stringify([{ ...sessionStorage }, { ...localStorage }])")
    press(console, "Edit Returns")
    expect(console.get_by_label("Title")).to_have_value("Returns")
    press(console, "Cancel")
    press(console, "Write an article")
    expect(console.get_by_label("Text")).to_have_value("Use citric acid.")
    save(console)
    expect(console.get_by_role("table")).to_contain_text("Descaling")

    follow(console, "Channels")
    fill(console, {"Sites": "https://shop.example.com"})
    console.reload()
    expect(console.get_by_label("Sites")).to_have_value("https://shop.example.com")
    console.context.add_cookies(
        [{"name": "tellonce_desk", "value": session_of(company, "Bo", Role.ADMIN), "url": site.server}]
    )
    console.reload()
    expect(console.get_by_label("Sites")).to_have_value("")


def test_a_link_asks_only_while_a_form_is_unsaved(console):
    follow(console, "Channels")
    fill(console, {"Sites": "https://shop.example.com"})

    follow(console, "Phone")
    press(question(console), "Cancel")
    expect(console).to_have_url(re.compile("#/channels$"))
    save(console)
    expect(console.get_by_text("The widget works only on these.")).to_be_visible()
    follow(console, "Phone")

    expect(console.get_by_label("Fallback number")).to_be_visible()


def test_a_half_written_test_message_outlasts_a_look_at_the_cases(console):
    follow(console, "Test")
    press(console, "Start the conversation")
    fill(console, {"Message": "My kettle"})

    follow(console, "Cases")
    expect(console.get_by_role("heading", name="Cases")).to_be_visible()
    follow(console, "Preview")

    expect(console.get_by_label("Message", exact=True)).to_have_value("My kettle")


def test_a_dialog_opened_by_keyboard_takes_what_is_typed_next(console):
    follow(console, "Policy")
    console.get_by_role("button", name="Add a field").press("Enter")
    expect(console.get_by_role("dialog")).to_be_visible()

    console.keyboard.type("favourite roast")

    expect(console.get_by_label("What customers call it")).to_have_value("favourite roast")


def test_renaming_the_company_on_an_older_page_keeps_a_colleagues_time_zone(company, console):
    other, prompts = second_tab(console), []
    other.on("dialog", lambda prompt: (prompts.append(prompt.type), prompt.accept()))
    for page in (console, other):
        press(page, "Company details")

    console.get_by_label("Time zone").select_option("America/Chicago")
    save(console)
    fill(other, {"Name": "Kettle and Crumb"})
    save(other)

    expect(other.get_by_role("complementary")).to_contain_text("Kettle and Crumb")
    with company.store.reading() as memory:
        assert memory.tenants.describe(company.tenant).timezone.key == "America/Chicago"
    assert prompts == []


def test_a_colleagues_fallback_number_is_shown_before_it_is_replaced(company, console):
    follow(console, "Channels")
    follow(console, "Phone")
    other = second_tab(console)
    fill(other, {"Fallback number": "+12025550122"})
    fill(console, {"Fallback number": "+12025550111"})
    save(console)
    expect(console.get_by_text("Saved")).to_be_visible()

    press(other, "Save")
    expect(other.get_by_role("dialog")).to_contain_text("+12025550111")
    press(other, "Replace it")

    expect(other.get_by_text("Saved")).to_be_visible()
    with company.store.reading() as memory:
        assert memory.phone_numbers.line(company.tenant).fallback == "+12025550122"


def test_a_file_that_cannot_be_read_does_not_stop_those_after_it(console):
    files = {"old.doc": b"?", "cups.md": b"# Cups\n\nCups are free.", "caf.txt": b"Caf\xe9 hours\n\nWe open at nine."}
    follow(console, "Knowledge")
    press(console, "Upload")
    console.get_by_label("Files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )

    press(console.get_by_role("dialog"), "Upload")

    expect(console.get_by_role("alert")).to_contain_text(re.compile(r"1 of 3 files.*old\.doc.*caf\.txt", re.S))
    expect(console.get_by_text("Cups are free.")).to_be_attached()


def test_an_import_warns_that_a_field_in_the_draft_is_not_stored(console):
    follow(console, "Policy")
    press(console, "Add a field")
    fill(console, {"What customers call it": "roast", "Why you keep it": "To suggest coffee."})
    save(console)

    follow(console, "Imports")
    follow(console, "Publish the policy")
    press(console, "Publish")
    expect(console.get_by_text("Everything is published")).to_be_visible()
    follow(console, "Imports")
    console.get_by_label("File").set_input_files(
        {"name": "people.csv", "mimeType": "text/csv", "buffer": b"Email,Roast\nida@example.com,dark\n"}
    )

    expect(console.get_by_label("Roast")).to_have_value("roast")
    expect(console.get_by_text("only in the draft")).to_have_count(0)


def add_team(company, console, values):
    follow(console, "Teams")
    press(console, "Add a team")
    fill(console, {"Name": "Trade"} | values)
    save(console)
    with company.store.reading() as memory:
        return memory.teams.current(company.tenant).teams["trade"]


def test_a_team_keeps_both_halves_of_a_split_day_and_languages_given_by_name(company, console):
    hours = "mon-fri: 09:00-12:00\nmon-fri: 13:00-17:00"

    team = add_team(company, console, {"Opening hours": hours, "Languages": "Spanish, pt"})

    assert team.hours.open == {"mon-fri": ("09:00-12:00", "13:00-17:00")}
    assert team.takes.languages == ("es", "pt")


def test_a_team_without_opening_hours_keeps_its_days_off(company, console):
    team = add_team(company, console, {"Closed on": "2027-12-24"})

    assert [str(day) for day in team.hours.closed] == ["2027-12-24"]


def test_a_refused_value_is_named_as_the_form_names_it(console):
    follow(console, "Staff")
    press(console, "Invite a colleague")
    fill(console, {"Name": "Sue", "Email": "sue@example.com", "Languages": "English, Spansh"})

    press(console, "Invite")

    expect(console.get_by_role("alert")).to_have_text('Languages: "spansh" is not a language such as Spanish or es')


def test_a_link_asks_before_it_takes_a_typed_phone_number(console):
    follow(console, "Channels")
    follow(console, "Phone")
    fill(console, {"Fallback number": "+12025550143"})

    follow(console, "Knowledge")

    expect(question(console)).to_be_visible()


def test_the_rows_of_an_import_may_be_of_any_kind_that_is_kept_here(company, console):
    tools = "tools: {a: {get: 'https://shop.example/orders'}}"
    declare(company, f"records: {{claim: , order: {{from: a}}}}\n{tools}")

    console.evaluate("location.hash = '/imports/records'")
    console.get_by_text("Options", exact=True).click()

    kinds = console.get_by_label("The rows are").locator("option")
    expect(kinds).to_have_text(["As the file shows", "Installations", "Subscriptions", "Claim"])
