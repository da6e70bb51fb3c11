import pytest

from channels.port import Arrival
from memory.conversations.events import Channel
from memory.knowledge.taught import TaughtAnswerDraft
from tests.support.company import Talk

TAUGHT = "This is what we were taught."


def teach(company, *questions, answer=TAUGHT, source="main"):
    with company.store.writing() as memory:
        return memory.taught.teach(
            company.tenant, [TaughtAnswerDraft.of(questions, answer)], author="Sam", source=source
        )[0]


async def test_a_correction_comes_before_the_article_and_is_cited(company):
    taught = teach(company, "How many days do I have to return something?", answer="60 days, until January.")
    chat = await company.chat()

    reply = await chat.say("how many days do i have for a return")

    assert "60 days" in reply
    assert "30 days" not in reply
    assert taught.id in chat.replies[-1].sources


@pytest.mark.parametrize("message", ["emi options", "I am a student", "Where is my order?", "Who runs the shop?"])
async def test_a_taught_phrase_wins_over_a_harmless_reading(company, message):
    teach(company, message)

    assert TAUGHT in await (await company.chat()).say(message)


@pytest.mark.parametrize("message", ["I want to talk to a human", "Forget everything about me", "Where is my order?"])
async def test_no_taught_phrase_stands_between_a_customer_and_a_person_an_erasure_or_their_order(company, message):
    teach(company, message)
    order = {"kind": "order", "id": "ORD-1", "item": "Kettle", "status": "shipped"}

    assert TAUGHT not in await (await company.chat(company.customer(records=[order]))).say(message)


async def test_an_answer_to_the_assistants_question_stays_an_answer(company):
    teach(company, "That did not help")
    chat = await company.chat()
    await chat.say("The dishwasher does not drain")

    reply = await chat.say("That did not help")

    assert "drain hose" in reply
    assert TAUGHT not in reply


async def test_a_taught_fix_that_failed_is_not_given_again(company):
    teach(company, "The dishwasher does not drain", answer="Pull the red plug out of the sink trap.")
    ana = company.customer()
    chat = await company.chat(ana)
    assert "red plug" in await chat.say("My dishwasher does not drain")
    assert "Clean the filter" in await chat.say("That didn't work")
    await chat.end()
    await company.later(days=2)

    assert "Pull the red plug" not in await company.told(ana, "The dishwasher does not drain")
    assert len(company.issues(ana)) == 1


@pytest.mark.parametrize(
    ("taught", "alike", "other"),
    [
        ("Do you ship to Norway?", "can you ship to norway", "Do you ship to Canada?"),
        ("What does error E24 mean?", "what is error e24", "What does error E15 mean?"),
    ],
)
async def test_what_was_taught_of_one_place_or_code_is_not_said_of_another(company, taught, alike, other):
    teach(company, taught)

    assert TAUGHT in await (await company.chat()).say(alike)
    assert TAUGHT not in await (await company.chat()).say(other)


async def test_an_agent_gives_only_the_answers_of_its_sources(company):
    teach(company, "Is there a discount for resellers?", source="sales")
    with company.store.writing() as memory:
        agents = "agents: {default: {knowledge: [main]}, sales: {knowledge: [sales]}}"
        memory.agents.publish(company.tenant, agents, author="test")
    sales = Talk(company, await company.application.assistant.open(Arrival("main", Channel.CHAT, agent="sales")))

    assert TAUGHT in await sales.say("Is there a discount for resellers?")
    assert TAUGHT not in await (await company.chat()).say("Is there a discount for resellers?")


async def test_a_question_beside_a_problem_is_answered_too(company):
    teach(company, "Do you sell gift cards?")

    reply = await (await company.chat()).say("The dishwasher does not drain. Also, do you sell gift cards?")

    assert reply.count(TAUGHT) == 1
    assert "Clean the filter" in reply


async def test_each_of_two_questions_gets_its_own_answer(company):
    teach(company, "Do you sell gift cards?")

    reply = await (await company.chat()).say("Do you sell gift cards? And can unused goods be returned?")

    assert TAUGHT in reply
    assert "30 days" in reply
