"""What is told while memory is off holds for that conversation only, whatever happens to the switch afterwards."""

import pytest

from tests.memory.identity.people import QUESTION, export
from tests.support.traces import traces

NOTE = "Please leave my deliveries behind the quokka statue."
PROBLEM = "My wombat dishwasher does not drain."


def switch(company, person, *, on):
    company.write(person, lambda memory, scope: memory.customers.switch_memory(scope, on=on))


@pytest.mark.both_databases
async def test_switching_on_in_the_same_chat_keeps_only_what_is_said_afterwards(company):
    ana = company.customer()
    await company.told(ana, "I prefer email")
    switch(company, ana, on=False)
    chat = await company.chat(ana)
    for text in (NOTE, "Call me Bobo"):
        await chat.say(text)

    await company.application.self_service.switch_memory(chat.line.ticket, on=True)

    assert company.facts(ana) == {"contact_preference": "email"}
    known = await chat.say(QUESTION)
    assert "quokka" in known and "email" in known
    for text in (PROBLEM, "Call me Bobo"):
        await chat.say(text)
    await chat.end()
    assert company.facts(ana) == {"contact_preference": "email", "preferred_name": "Bobo"}
    assert "quokka" not in export(company, ana.key) and PROBLEM in export(company, ana.key)


async def test_switching_on_elsewhere_keeps_nothing_of_a_chat_that_was_open_or_waiting_for_a_rep(company):
    ana, rep = company.customer(), company.rep()
    switch(company, ana, on=False)
    still_open, waiting = await company.chat(ana), await company.chat(ana)
    await still_open.say(NOTE)
    for text in (PROBLEM, "I want to talk to a person"):
        await waiting.say(text)
    await waiting.end()

    switch(company, ana, on=True)
    await still_open.end()
    await company.application.desk.claim(rep, waiting.line.conversation)
    await company.application.desk.finish(rep, waiting.line.conversation)
    await company.later(hours=1)

    assert (company.facts(ana), company.issues(ana)) == ({}, [])
    assert not traces(company.application.settings, "quokka", "wombat")


async def test_what_was_said_before_memory_went_off_and_on_again_stays(company):
    ana = company.customer()
    chat = await company.chat(ana)
    await chat.say(PROBLEM)
    switch(company, ana, on=False)
    await chat.say(NOTE)
    switch(company, ana, on=True)

    await chat.end()

    assert "quokka" not in export(company, ana.key) and PROBLEM in export(company, ana.key)
