import asyncio

import pytest

from handover.brief.sources import GONE
from memory.kit.errors import Conflict, NotFound
from tests.support.company import Company

pytestmark = pytest.mark.both_databases

PROBLEM = "Our webhook fails with 401. I rotated the credential and it made no difference."
PERSON = "Can I talk to a person?"


async def handed_over(company, person):
    chat = await company.chat(person)
    await chat.say(PERSON)
    return chat


async def test_every_line_of_the_brief_opens_its_source(company):
    ana = company.customer(records=[{"kind": "installation", "id": "INS-1", "date": "2027-03-14"}])
    rep, desk = company.rep(), company.application.desk
    monday = await company.chat(ana)
    for text in (PROBLEM, "I prefer email", PERSON):
        await monday.say(text)
    await desk.claim(rep, monday.line.conversation)
    await desk.say(rep, monday.line.conversation, "I will check the logs and write to you by Tuesday.", "k")
    await desk.finish(rep, monday.line.conversation)
    await company.later(days=3)
    thursday = (await handed_over(company, ana)).line.conversation

    brief = await desk.brief(rep, thursday)

    lines = {section.title: section.lines for section in brief.sections}
    assert "Did not help: rotated the credential" in lines["Tried"][0].text
    assert lines["Promised"][0].text.startswith("Overdue. Sam Rivera")
    assert [matter.kind for matter in await desk.matters(rep)] == ["overdue_promise"]
    for line in (line for section in brief.sections for line in section.lines):
        assert await desk.source(rep, thursday, line.source) != GONE
    told = await desk.source(rep, thursday, lines["Problem"][0].source)
    assert [event.text for event in told.events if event.id == told.highlight] == [PROBLEM]


async def test_a_source_outside_the_conversations_scope_opens_nothing(company):
    ana, rep = company.customer(), company.rep()
    await company.told(ana, PROBLEM)
    call = await company.call(ana.phone)
    await call.say(PERSON)

    assert await company.application.desk.source(rep, call.line.conversation, company.issues(ana)[0].source) == GONE


async def test_of_two_reps_who_claim_at_once_one_wins_and_only_they_can_speak(company):
    desk, reps = company.application.desk, [company.rep(), company.rep("Kim Ode")]
    chat = await handed_over(company, company.customer())

    outcomes = await asyncio.gather(*(desk.claim(rep, chat.line.conversation) for rep in reps), return_exceptions=True)

    (loser,) = [rep for rep, outcome in zip(reps, outcomes, strict=True) if isinstance(outcome, Conflict)]
    with pytest.raises(Conflict, match="has this conversation"):
        await desk.say(loser, chat.line.conversation, "Hello", "k")
    assert await chat.say("Can I return goods?") == ""


async def test_a_reps_advice_and_its_outcome_enter_memory(company):
    ana, rep, desk = company.customer(), company.rep(), company.application.desk
    chat = await company.chat(ana)
    await chat.say("Our webhook fails with 401")
    await chat.say(PERSON)
    await desk.claim(rep, chat.line.conversation)

    await desk.say(rep, chat.line.conversation, "Please disable your proxy.", "k")
    await chat.say("Did that, no luck")

    assert ["proxy" in step.text for step in company.issues(ana)[0].tried] == [True]


async def test_a_rep_of_another_company_sees_nothing(company):
    stranger = Company(company.application, company.codes, "other").rep()
    chat = await handed_over(company, company.customer())

    assert await company.application.desk.queue(stranger) == []
    with pytest.raises(NotFound):
        await company.application.desk.brief(stranger, chat.line.conversation)
