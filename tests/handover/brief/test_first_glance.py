"""What a rep reads at a glance belongs to what the customer came for."""

import pytest

from handover.desk.customers import People
from tests.support.team import SupportTeam


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


async def test_a_request_in_the_same_sentence_as_the_problem_is_at_the_top(company, support_team):
    talk = await support_team.waiting(None, "one of the probes arrived cracked, I'd like my money back for that order")

    need = (await support_team.brief(talk)).top[1].text

    assert "arrived cracked" in need and need.count("my money back") == 1


async def test_steps_of_an_earlier_problem_do_not_pass_for_steps_of_this_request(company, support_team):
    ana = company.customer()
    await company.told(ana, "My dishwasher does not drain and shows E24. I cleaned the filter, and it did not help.")
    await company.later(days=3)
    talk = await support_team.waiting(ana, "I need to change where my order is going")

    _, need, tried = (line.text for line in (await support_team.brief(talk)).top)

    assert "where my order is going" in need
    assert tried == "Tried for an earlier problem: cleaned the filter"


async def test_the_timeline_sums_up_a_chat_without_its_bare_answers(company, support_team):
    ana, sam = company.customer(), company.rep()
    await support_team.waiting(ana, "My dishwasher does not drain", "No", "It shows E24 as well")

    with company.store.writing() as memory:
        [chat] = [moment for moment in People(memory, sam, ana.id).timeline() if moment.kind == "conversation"]

    assert chat.lines == ["My dishwasher does not drain", "It shows E24 as well"]
