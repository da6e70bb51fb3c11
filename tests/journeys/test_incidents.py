# ruff: noqa: F811
"""A supervisor sees whom an incident will reach, and it reaches nobody else."""

from playwright.sync_api import expect

from memory.facts.facts import Writer
from tests.journeys.browser import Network
from tests.journeys.desk import follow, press
from tests.journeys.shift import PERSON, chat_of, desk, supervisor, take_over  # noqa: F401

WEBHOOKS = "Webhooks are rejected with 401"


def declare(page, title, product=None):
    """Fill in the form, and return the question that comes before anybody is told."""
    press(page, "Declare an incident")
    page.get_by_label("What is wrong").fill(title)
    if product:
        page.get_by_label("Who is affected").select_option("product")
        page.get_by_label("Their product").fill(product)
    page.keyboard.press("Control+Enter")
    return page.get_by_role("dialog", name="Declare it now")


def test_a_customer_with_a_rep_hears_of_her_products_incident_once_and_not_of_its_withdrawal(
    company, supervisor, chat_of
):
    ana = company.customer()
    company.write(ana, lambda memory, scope: memory.facts.replace(scope, "product", "Fernhill Hub", author=Writer.API))
    take_over(supervisor, chat := chat_of(ana, PERSON))
    follow(supervisor, "Team")

    question = declare(supervisor, "Alerts are late", "Hub")
    expect(question).to_contain_text("No customer has “Hub”. On record: “Fernhill Hub”. Nobody is told at once.")
    press(question, "Cancel")
    expect(supervisor.get_by_role("alert")).to_contain_text("Not declared.")
    supervisor.get_by_label("Their product").fill("Fernhill Hub")
    supervisor.keyboard.press("Control+Enter")
    expect(question).to_contain_text("Told at once: Ana Costa.")
    press(question, "Declare it")
    assert "Alerts are late" in chat.until(kind="message", author="system")["text"]

    declare(supervisor, "alerts are late.", "fernhill hub")
    expect(supervisor.get_by_role("alert")).to_contain_text("open already")
    press(supervisor, "Cancel")
    press(supervisor, "End it")
    supervisor.get_by_label("It was a mistake").check()
    press(supervisor.get_by_role("dialog"), "End it")
    expect(supervisor.get_by_role("main")).not_to_contain_text("Alerts are late")

    # The next thing that she hears shows that neither the duplicate nor the withdrawal said anything.
    press(declare(supervisor, "Invoices are missing", "Fernhill Hub"), "Declare it")
    assert "Invoices are missing" in chat.until(kind="message", author="system")["text"]


def test_somebody_who_cannot_sign_in_is_not_told_that_a_webhook_fault_is_hers(company, supervisor, chat_of):
    ana = chat_of(company.customer(), "I can't sign in, it says error 401")
    ben = chat_of(company.customer("Ben Okafor"), "Our webhook returns 401")
    follow(supervisor, "Team")

    question = declare(supervisor, WEBHOOKS)
    expect(question).to_contain_text("Told at once: Ben Okafor.")
    press(question, "Declare it")

    assert WEBHOOKS in ben.until(kind="message")["text"]
    ana.say("I still can't sign in, it says error 401")
    assert WEBHOOKS not in str(ana.frames)

    press(supervisor, "Edit")
    supervisor.get_by_label("What is wrong").fill("Nobody can sign in")
    press(supervisor, "Save")
    expect(supervisor.get_by_role("dialog", name="Tell more customers?")).to_contain_text("Told at once: Ana Costa.")


def test_of_two_tabs_that_reword_an_incident_the_second_is_shown_the_firsts_words(company, supervisor):
    with company.store.writing() as memory:
        incident = memory.incident_desk.declare(company.tenant, WEBHOOKS)
    other = supervisor.context.new_page()
    network = Network(other)
    other.goto(supervisor.url)
    for page, words in ((supervisor, "Retry in an hour."), (other, "Retry tomorrow.")):
        follow(page, "Team")
        press(page, "Edit")
        page.get_by_label("What else to tell them").fill(words)

    # The second tab has not heard of the change when it saves.
    network.deaf = True
    press(supervisor, "Save")
    expect(supervisor.get_by_role("dialog")).to_have_count(0)
    press(other, "Save")

    expect(other.get_by_role("alert")).to_contain_text("Retry in an hour.")
    with company.store.writing() as memory:
        memory.incident_desk.reword(company.tenant, incident.id, WEBHOOKS, "Retry at noon.")
    press(other, "Save")
    expect(other.get_by_role("alert")).to_contain_text("Retry at noon.")
    press(other, "Save")
    expect(other.get_by_role("dialog")).to_have_count(0)
    follow(supervisor, "Inbox")
    expect(supervisor.get_by_role("complementary", name="Inbox", exact=True)).to_contain_text("Retry tomorrow.")
