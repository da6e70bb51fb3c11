from datetime import timedelta

import pytest

from memory.facts.facts import Writer
from tests.support.traces import traces

PROBLEM = "My wombat dishwasher does not drain."


def keep(company, person, field, value, **options):
    company.write(person, lambda m, scope: m.facts.replace(scope, field, value, author=Writer.API, **options))


async def left_after(company, days, *words):
    await company.later(days=days)
    # On PostgreSQL the purge waits for the night.
    await company.later(days=1)
    return {trace.partition(":")[0] for trace in traces(company.application.settings, *words)}


@pytest.mark.both_databases
async def test_a_fact_outlives_its_transcript_with_its_date(company):
    ana = company.customer()
    await company.told(ana, "Hello from a numbat.", "Please leave my deliveries behind the quokka statue.")

    assert await left_after(company, 178, "numbat", "quokka") == {"numbat", "quokka"}
    assert await left_after(company, 2, "numbat", "quokka") == {"quokka"}

    fact = company.read(ana, lambda memory, scope: memory.facts.current(scope, "delivery_note"))
    assert f"{fact.since:%F}" == "2027-03-01"
    assert company.read(ana, lambda memory, scope: memory.log.message(scope, fact.source)) is None


async def test_a_visitors_words_go_after_thirty_days(company):
    chat = await company.chat()
    await chat.say(PROBLEM)
    await chat.end()

    assert await left_after(company, 28, "wombat")
    assert not await left_after(company, 2, "wombat")


async def test_an_idle_issue_lapses_and_goes_a_year_later_with_its_steps_and_summary(company):
    ana = company.customer()
    await company.told(ana, PROBLEM)

    await company.later(days=91)

    assert [issue.status for issue in company.issues(ana)] == ["lapsed"]
    assert await left_after(company, 360, "wombat")
    assert not await left_after(company, 5, "wombat")


@pytest.mark.both_databases
async def test_replaced_backdated_and_unapproved_values_go_and_the_current_one_stays(company):
    ana = company.customer()
    keep(company, ana, "delivery_note", "By the bilby")
    keep(company, ana, "delivery_note", "By the quokka")
    keep(company, ana, "delivery_note", "By the numbat", at=company.clock.now() - timedelta(5))
    keep(company, ana, "delivery_note", "By the wombat", doubtful=True)

    assert await left_after(company, 366, "bilby", "quokka", "numbat", "wombat") == {"quokka"}


async def test_a_fact_is_kept_for_its_fields_time_from_when_it_was_last_confirmed(company):
    ana = company.customer()
    keep(company, ana, "role", "Quokka keeper")
    await company.later(days=700)
    keep(company, ana, "role", "Quokka keeper")

    assert await left_after(company, 700, "quokka")
    assert not await left_after(company, 30, "quokka")


async def test_a_shorter_retention_and_a_dropped_field_apply_to_what_is_already_kept(company):
    ana = company.customer()
    keep(company, ana, "delivery_note", "By the quokka")
    await company.told(ana, "Hello from a numbat.")

    company.set_policy(lambda text: text.replace("delivery_note:", "gate:").replace("ts_days: 180", "ts_days: 2"))

    assert not await left_after(company, 3, "quokka", "numbat")
