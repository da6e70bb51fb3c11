from datetime import date

import pytest

from memory.conversations.events import Channel
from memory.facts.facts import Writer
from memory.issues.status import IssueStatus, StepStatus

PROBLEM = "My dishwasher does not drain"


def steps(company, person):
    return [(step.advice, step.status) for issue in company.issues(person) for step in issue.steps]


@pytest.mark.both_databases
async def test_advice_goes_one_step_at_a_time_across_days_and_ends_with_a_person(company):
    ana = company.customer()
    assert "Clean the filter" in await company.told(ana, PROBLEM)
    assert steps(company, ana) == [("Clean the filter.", StepStatus.SUGGESTED)]
    await company.later(days=2)
    chat = await company.chat(ana)

    second = await chat.say("I cleaned the filter but the dishwasher still does not drain")
    third = await chat.say("no")
    last = await chat.say("That didn't help either")

    assert "Straighten" in second and "Clean the filter" not in second
    assert "rinse" in third
    assert "person" in last
    assert [status for _, status in steps(company, ana)] == [StepStatus.FAILED] * 3


async def test_a_step_in_other_words_is_still_not_advised(company):
    reply = await company.told(company.customer(), f"{PROBLEM}. I washed out the filter and it made no difference.")

    assert "Straighten" in reply


async def test_a_step_that_the_customer_takes_back_is_advised_after_all(company):
    ana = company.customer()
    await company.told(ana, f"{PROBLEM}. Cleaning the filter did not help.")

    await company.told(ana, "Sorry, I never actually cleaned the filter")

    assert not company.issues(ana)[0].tried


async def test_a_problem_that_returns_soon_reopens_and_one_that_returns_late_is_new(company):
    ana = company.customer()
    await company.told(ana, PROBLEM, "Cleaning the filter fixed it")
    await company.later(days=3)
    soon = await company.told(ana, "The dishwasher is not draining again")
    await company.told(ana, "Straightening the hose fixed it")
    await company.later(days=100)

    late = await company.told(ana, "The dishwasher is not draining again")

    assert "reopened" in soon and "Straighten" in soon
    assert "You had this before" in late and "Clean the filter" not in late
    assert [issue.status for issue in company.issues(ana)] == [IssueStatus.OPEN, IssueStatus.RESOLVED]


async def test_work_of_several_steps_resumes_where_it_stopped(company):
    ana = company.customer()
    assert "Step 2 of 3" in await company.told(ana, "How do I pair the remote?", "done")
    await company.later(days=5)
    chat = await company.chat(ana)

    assert "Step 2 of 3" in await chat.say("How do I pair the remote?")
    await chat.say("done")
    assert "last step" in await chat.say("done")


@pytest.mark.both_databases
async def test_what_solved_it_for_others_is_advised_first_and_holds_none_of_their_words(company):
    for number in range(4):
        person = company.customer(f"Person Number{number}")
        await company.told(
            person, f"{PROBLEM}. Cleaning the filter did not help.", "Running the rinse programme fixed it"
        )
        company.write(person, lambda memory, scope: memory.erasure.everything(scope, card=True))

    assert "Run the rinse programme" in await company.told(company.customer(), PROBLEM)


@pytest.mark.both_databases
async def test_a_workaround_holds_while_its_condition_does_and_closes_with_its_incident(company):
    ana, ben = company.customer(), company.customer("Ben Adler")
    with company.store.writing() as memory:
        incident = memory.incidents.declare(company.tenant, "Webhooks fail with 401")
        memory.incidents.add_workaround(
            company.tenant, incident.id, "Use the legacy endpoint.", while_field="product_version", while_value="4.2"
        )
    for person, version in ((ana, "4.2"), (ben, "5.0")):
        company.write(
            person, lambda m, scope, v=version: m.facts.replace(scope, "product_version", v, author=Writer.STAFF)
        )

    assert "legacy endpoint" in await company.told(ana, "Our webhook fails with 401")
    assert "legacy endpoint" not in await company.told(ben, "Our webhook fails with 401")
    with company.store.writing() as memory:
        memory.incidents.close(company.tenant, incident.id)
    after = await company.told(ana, "Any update on the webhook?")
    assert "no longer applies" in after and "legacy endpoint" not in after


async def test_yesterday_counts_in_the_customers_own_time_zone(company):
    ana = company.customer()
    company.write(ana, lambda m, scope: m.facts.replace(scope, "timezone", "Pacific/Honolulu", author=Writer.STAFF))

    await company.told(ana, "My dishwasher stopped draining yesterday")

    assert company.issues(ana)[0].started_on == date(2027, 2, 27)


async def test_a_caller_with_two_open_issues_is_asked_which(company):
    ana = company.customer()
    await company.told(ana, PROBLEM)
    await company.told(ana, "Our webhook fails with 401")
    call = await company.chat(ana, Channel.PHONE)

    replies = [await call.say(text) for text in ("Any update on my problem?", "no", "yes")]

    assert "401" in replies[0] and "dishwasher" in replies[1] and "filter" in replies[2]


@pytest.mark.both_databases
async def test_a_conversation_that_goes_idle_ends_with_a_summary_within_the_budget(company):
    ana = company.customer()
    chat = await company.chat(ana)
    await chat.say(f"{PROBLEM}. Cleaning the filter did not help.")
    for number in range(30):
        company.write(
            ana,
            lambda m, _, n=number: m.requests.note(
                m.visits.with_ticket(chat.line.ticket), f"Question {n}: {'x' * 60}", chat.events[-2], met=True
            ),
        )

    await company.later(minutes=31)

    (summary,) = company.read(ana, lambda memory, scope: memory.summaries.of(scope))
    texts = [line.text for line in summary.lines]
    assert "does not drain" in texts[0] and "filter" in texts[1]
    assert sum(map(len, texts)) <= 1000
