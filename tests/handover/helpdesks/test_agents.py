from datetime import timedelta

import pytest
from a2a.helpers import get_data_parts, get_message_text

from handover.helpdesks.settings import Agent, Credentials
from handover.queue.queue import Reason
from tests.doubles.a2a_agent import TOKEN, ScriptedAgent


@pytest.fixture
def agent(outside):
    agent = ScriptedAgent()
    agent.serve_at(url := outside.serve(agent))
    outside.connect(Agent(url=url, label="Fixer"), Credentials(token=TOKEN))
    return agent


async def beyond_the_assistant(company, person=None):
    chat = await company.chat(person)
    await chat.say("The zeppelin's gasbag keeps leaking.")
    assert "another AI agent, Fixer" in await chat.say("Yes please")
    return chat


async def until(outside, holds):
    for _ in range(100):
        await outside.sweep(seconds=1)
        if holds():
            return
    raise AssertionError("It never came about.")


def answers(chat):
    return [(event.name, event.text) for event in chat.events if event.author == "rep"]


async def test_an_agent_gets_the_brief_once_talks_as_an_ai_and_hands_back(company, outside, agent):
    ana = company.customer()
    await company.told(ana, "I'm on version 5.1")
    company.clock.advance(timedelta(days=100))
    agent.script, agent.answers_to_lose = [("ask", "Which valve is it?"), ("complete", "Tighten that valve.")], 1
    chat = await beyond_the_assistant(company, ana)

    await until(outside, lambda: answers(chat))
    assert await chat.say("The rear one.") == ""
    await until(outside, lambda: outside.standing(chat)[0] == "closed")

    opening, answer = agent.heard
    lines = get_data_parts(opening.parts)[0]["brief"]["lines"]
    assert all(line["source"] for line in lines) and any("gasbag" in line["text"] for line in lines)
    assert [line["unconfirmed"] for line in lines if "5.1" in line["text"]] == [True]
    assert "(unconfirmed) [source: fct_" in get_message_text(opening)
    assert (get_message_text(answer), answer.task_id) == ("The rear one.", opening.task_id)
    assert answers(chat) == [("Fixer (AI)", "Which valve is it?"), ("Fixer (AI)", "Tighten that valve.")]

    with company.store.writing() as memory:
        memory.queue.open(memory.visits.with_ticket(chat.line.ticket), Reason.NO_ANSWER, None)
    assert outside.standing(chat)[0] == "waiting"


async def test_a_person_stays_reachable(company, outside, agent):
    asked = await company.chat()
    await asked.say("Let me speak to a human")
    agent.script = [("say", "Hello, I can look into that.")]
    chat = await beyond_the_assistant(company)
    await until(outside, lambda: answers(chat))

    await chat.say("No, I want a real person.")
    await outside.sweep()

    assert outside.standing(chat)[0] == outside.standing(asked)[0] == "waiting" and len(agent.heard) == 1


@pytest.mark.parametrize("fault", ["fail", "ponder", "another server"])
async def test_an_agent_that_fails_leaves_the_customer_in_the_queue(company, outside, agent, fault):
    agent.script = [(fault, "Traceback (most recent call last)")]
    if other := fault == "another server" and ScriptedAgent():
        agent.serve_at(outside.serve(other))
    chat = await beyond_the_assistant(company)

    await outside.sweep()
    await outside.sweep(minutes=2 * (fault == "ponder"))
    await until(outside, lambda: outside.standing(chat)[0] == "waiting")
    await outside.sweep()

    assert answers(chat) == [] and not (other and other.heard)
    assert await chat.say("Can I return goods?")
