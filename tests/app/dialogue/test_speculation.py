"""A caller's words are worked on while their pause is waited out, and nothing comes of that until the turn ends."""

import pytest

from app.dialogue.understanding.encoder import Encoder
from memory.conversations.events import Channel, Hearing
from memory.identity.codes import Codes
from tests.app.worker.test_actions import KETTLE, REFUND, configure, statuses

PROBLEM = "My dishwasher does not drain."


async def likely_reply(call, words, *, continues=False):
    with call.assistant.speculating(call.line, words, Hearing(continues=continues)) as likely:
        return await likely if likely else None


@pytest.mark.both_databases
@pytest.mark.parametrize("words", [PROBLEM, REFUND, "What is your returns policy?"])
async def test_the_real_turn_gives_the_likely_reply_without_running_the_reader_again(company, words, monkeypatch):
    call = await company.chat(company.customer(records=[KETTLE]), Channel.PHONE)
    forward, runs = Encoder._forward, []
    monkeypatch.setattr(Encoder, "_forward", lambda *given: runs.append(given) or forward(*given))

    with call.assistant.speculating(call.line, words, Hearing()) as likely:
        foreseen, runs_ahead = await likely, len(runs)
        await call.assistant.hear(call.line, words, "real")
        await call.assistant.settled()

    assert [reply.text for reply in call.replies[1:]] == [foreseen]
    assert 0 < runs_ahead == len(runs)


@pytest.mark.both_databases
@pytest.mark.parametrize("words", [PROBLEM, REFUND, "Call me Annie.", "Turn memory off.", "I want a person."])
async def test_words_that_prove_to_be_no_whole_turn_leave_nothing(company, words):
    ana = company.customer(records=[KETTLE])
    call = await company.chat(ana, Channel.PHONE)
    events, journal = call.events, company.store.journal.entries()

    assert await likely_reply(call, words)

    assert (call.events, company.store.journal.entries()) == (events, journal)
    assert (company.issues(ana), company.facts(ana), statuses(company, ana)) == ([], {}, [])


async def test_a_consent_is_not_even_tried(company):
    ana = company.customer(records=[KETTLE])
    call = await company.chat(ana, Channel.PHONE)
    await call.say(REFUND)

    assert await likely_reply(call, "Yes.") is None


async def test_a_code_is_not_tried(company):
    call = await company.call(company.customer().phone)
    await call.say("Where is my order?")
    code = (await company.codes.next())[1]

    assert await likely_reply(call, code) is None


async def test_a_code_is_not_tried_when_a_pause_has_cut_it_in_two(company, monkeypatch):
    call = await company.call(company.customer(records=[KETTLE]).phone)
    await call.say("Where is my order?")
    code, enter, tried = (await company.codes.next())[1], Codes.enter, []
    await call.say(code[:3])
    monkeypatch.setattr(Codes, "enter", lambda *given: tried.append(given[-1]) or enter(*given))

    assert (await likely_reply(call, code[3:], continues=True), tried) == (None, [])


async def test_the_companys_own_system_is_not_asked_on_a_guess(company, monkeypatch):
    configure(company, lambda text: f"{text}connector: {{url: 'https://shop.example.com/tellonce'}}\n")
    call, asked = await company.chat(company.customer(), Channel.PHONE), []
    monkeypatch.setattr(type(company.application.records), "of", lambda *given: asked.append(given) or [])

    assert await likely_reply(call, "Where is my order?") is None
    assert asked == []
