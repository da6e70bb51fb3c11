"""What real providers do: reasoning, refusals, filters, slow answers and bills."""

import asyncio
from datetime import timedelta

import pytest
from pydantic import BaseModel

from app.dialogue.llm.client import Prompt, as_data, object_of
from app.wiring import build
from memory.audit.llm_calls import Purpose
from memory.config.llm_spending import Tokens
from memory.conversations.events import Channel
from tests.doubles.openai_chat import FILTERED, FLAGGED, TOO_LONG, Ends, Held, Raw, Refuses

PROMPT = Prompt(Purpose.SUMMARY, "Answer in JSON.", as_data(said=["Hello"]), object_of(lines={"type": "string"}))
ANSWER = {"lines": "Hello"}
PROBLEM = "My dishwasher does not drain"


class Lines(BaseModel):
    lines: str


@pytest.fixture(autouse=True)
def _answers(llm):
    llm.always["summary"] = ANSWER


async def ask(company, model=None):
    model = model or await company.application.llms.of(company.tenant)
    return (await model.ask(PROMPT, Lines))[1]


async def for_turn(company, channel):
    chat = await company.chat(channel=channel)
    visit = await company.store.read(lambda memory: memory.visits.with_ticket(chat.line.ticket))
    return await company.application.llms.for_turn(visit)


def today(company):
    with company.store.reading() as memory:
        return memory.llm_spending.today(company.tenant, company.application.llms.installed)


async def test_a_reasoning_model_is_sent_nothing_that_it_refuses_and_has_room_to_think(new_company, llm):
    llm.reasons(hidden_tokens=3000)

    call = await ask(new_company(settings={**llm.settings, "llm_reasoning_effort": "low"}))

    assert (call.outcome, call.output_tokens) == ("unused", 3030)
    assert [request.body["reasoning_effort"] for request in llm.requests] == ["low"]


@pytest.mark.parametrize("lacks", [{"max_tokens", "temperature"}, set()])
async def test_a_model_that_reasons_unannounced_is_given_room_too(company, llm, lacks):
    llm.hidden_tokens, llm.lacks = 3000, lacks

    assert (await ask(company)).outcome == "unused"
    assert today(company).tokens.output == (3030 if lacks else 2000 + 3030)
    llm.requests.clear()
    assert (await ask(company)).outcome == "unused"
    assert len(llm.requests) == 1


@pytest.mark.parametrize(("efforts", "sent"), [(("low", "high"), "low"), ((), None)])
async def test_an_effort_that_the_model_lacks_gives_way_to_the_nearest(new_company, llm, efforts, sent):
    llm.efforts = efforts
    company = new_company(settings={**llm.settings, "llm_reasoning_effort": "none"})
    model = await company.application.llms.of(company.tenant)

    assert (await ask(company, model)).outcome == "unused"
    assert llm.requests[-1].body.get("reasoning_effort") == sent
    assert 'refuses the reasoning effort "none"' in model.adjustments[0]


async def test_messages_that_the_provider_will_not_answer_rest_the_model_for_nobody(company, llm):
    await ask(company)
    declined = [FILTERED, FLAGGED, TOO_LONG, Refuses(), Ends(ANSWER, "content_filter"), Raw(400), Raw(413)] * 2
    for answer in declined:
        llm.next("summary", answer)
        assert (await ask(company)).outcome == "declined"

    assert (await ask(company)).outcome == "unused"
    assert len(llm.requests) == len(declined) + 2
    assert {request.body["response_format"]["type"] for request in llm.requests} == {"json_schema"}


async def test_a_filtered_message_is_answered_by_the_trained_reader(company, llm, outcomes):
    llm.next("reading", FILTERED)

    assert "Clean the filter" in await (await company.chat()).say(PROBLEM)
    assert outcomes(company) == {"declined": 1}
    assert len(llm.requests) == 1
    assert (await ask(company)).outcome == "unused"


async def test_an_answer_that_ran_out_of_tokens_is_not_used_and_is_still_counted(company, llm):
    llm.next("summary", Ends(ANSWER, "length"))

    call = await ask(company)

    assert (call.outcome, call.output_tokens) == ("cut_off", 30)
    assert (await ask(company)).outcome == "unused"


async def test_cached_tokens_are_counted(company, llm):
    llm.cached_tokens = 512
    await (await company.chat()).say("Thanks for nothing")

    assert today(company).tokens.cached == 512 * len(llm.requests)
    assert "came from the provider's cache" in company.command("usage").output


async def test_a_server_that_reports_no_tokens_still_uses_up_the_budget(company, llm):
    llm.lacks = {"stream_options"}

    assert (await ask(company)).input_tokens is None
    assert today(company).tokens == Tokens(8, 4)


@pytest.mark.both_databases
async def test_past_the_days_budget_the_trained_reader_serves_in_every_process(new_company, llm, outcomes, cleanup):
    company = new_company(settings={**llm.settings, "llm_daily_tokens": 6 * 730})
    other = build(company.application.settings, models=company.application.models, clock=company.store.clock)
    cleanup.callback(other.store.close)
    models = [await application.llms.of(company.tenant) for application in (company.application, other) * 3]
    await asyncio.gather(*(ask(company, model) for model in models))

    assert "Clean the filter" in await (await company.chat()).say(PROBLEM)
    assert (await ask(company, await other.llms.of(company.tenant))).outcome == "over_budget"
    assert (len(llm.requests), outcomes(company)) == (6, {"over_budget": 1})
    await company.later(days=1)
    assert (await ask(company)).outcome == "unused"


async def test_a_model_too_slow_for_callers_still_serves_chats(new_company, llm):
    company = new_company(settings={**llm.settings, "llm_voice_timeout": 0.2})
    llm.next("summary", Held(ANSWER))

    channels = (Channel.PHONE, Channel.PHONE, Channel.CHAT)
    calls = [await ask(company, await for_turn(company, channel)) for channel in channels]

    assert [call.outcome for call in calls] == ["timeout", "skipped", "unused"]


async def test_a_turn_has_the_time_of_three_answers_and_no_more(new_company, llm):
    company = new_company(settings={**llm.settings, "llm_timeout": 0.2})
    llm.always["summary"], model, found = Held(ANSWER), await for_turn(company, Channel.CHAT), []
    for _ in range(4):
        found.append((await ask(company, model)).outcome)
        await company.later(minutes=6)

    assert (found[:2], found[3]) == (["timeout"] * 2, "skipped")


@pytest.mark.postgresql_only
async def test_another_process_does_not_pay_again_for_a_turn_that_waits_for_the_model(company, llm, cleanup):
    other = build(company.application.settings, models=company.application.models, clock=company.store.clock)
    cleanup.callback(other.store.close)
    chat, held = await company.chat(), llm.next("reading", Held(llm.always["reading"]))
    await chat.assistant.hear(chat.line, PROBLEM, "1")
    await held.arrived()

    company.store.clock.at += timedelta(seconds=8)
    for _ in range(3):
        await company.application.worker.leases.renew()
    await other.worker.sweep()

    assert not other.assistant.in_hand()
    held.released.set()
    await chat.assistant.settled()
