"""A caterer: requests told as a story, and answers that are given before their question is put."""

import pytest

from app.dialogue.understanding.encoder import Encoder
from memory.conversations.events import Channel, Hearing
from tests.support.procedures import declare, done

FILE = """
records:
  event: {words: [party, booking]}
procedures:
  change_numbers:
    description: Change the number of guests at an event
    examples: [Change my guest count, Update the numbers for my party]
    steps:
      - {slot: event, type: record}
      - {slot: guests, type: number, ask: "How many guests will there be?"}
      - {slot: waiters, type: yes_no, ask: "Would you like our staff to serve the food?"}
      - {do: set_numbers, confirm: "cater for {guests} guests at {event}"}
  call_off:
    description: Cancel the catering for an event
    examples: [Cancel my booking, Call off the catering]
    steps:
      - {slot: event, type: record}
      - {slot: why, ask: "Why are you cancelling?", choices: [illness, too expensive, bad weather]}
      - {do: call_off, confirm: "cancel {event}"}
  complain:
    description: Make a complaint about the food or service
    examples: [I want to complain, Report a problem with the food]
    steps:
      - {slot: what, type: text, ask: "What went wrong?"}
      - {do: complaint, confirm: "pass on your complaint"}
"""


@pytest.fixture
def ann(company):
    declare(company, FILE)
    return company.customer(records=[{"kind": "event", "id": "EV-208", "status": "booked", "date": "2027-03-20"}])


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        (["we won't need the food after all, the host has come down with flu"], {"why": "illness"}),
        (["cancel my booking, there's a storm forecast"], {"why": "bad weather"}),
        (["cancel my booking", "we just can't afford it"], {"why": "too expensive"}),
        (["update my numbers to 40 guests, and we'll serve it ourselves"], {"guests": 40, "waiters": False}),
        (["change my guest count", "30 adults and 5 children, so 35", "yes"], {"guests": 35, "waiters": True}),
        (["change my guest count", "53", "no", "whoops, typo, 35"], {"guests": 35, "waiters": False}),
        (["change my guest count to 40 guests, so 10 more than before", "no"], {"guests": 40, "waiters": False}),
        (["change my guest count", "both of us", "no"], {"guests": 2, "waiters": False}),
        (["change my guest count", "it's only me", "no"], {"guests": 1, "waiters": False}),
        (
            ["I want to complain, the soup was served cold. The cake never arrived."],
            {"what": "the soup was served cold. The cake never arrived"},
        ),
        (["I want to complain, the soup was served cold"], {"what": "the soup was served cold"}),
    ],
)
async def test_nothing_that_was_said_is_asked_for(company, ann, words, arguments):
    await company.told(ann, *words, "yes")

    assert [one.arguments for one in done(company, ann)] == [arguments]


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("please cancel my booking for the 20th", "Why are you cancelling?"),
        ("I want to make a complaint please", "What went wrong?"),
        ("I want to complain", "What went wrong?"),
        ("change my guest count to 40 guests", "Would you like our staff"),
        ("can you change the numbers for my party on the 20th", "How many guests"),
    ],
)
async def test_what_was_not_said_is_not_guessed(company, ann, words, question):
    assert question in await company.told(ann, words)


@pytest.mark.parametrize(
    "words",
    [
        "last year we had to cancel and you were very kind about it",
        "I thought we'd have to cancel, but it's going ahead",
        "Cancel my booking. On second thoughts, don't cancel it.",
        "what would happen if we had to cancel?",
    ],
)
async def test_speaking_of_a_procedure_does_not_start_it(company, ann, words):
    chat = await company.chat(ann)

    await chat.say(words)

    assert not company.read(ann, lambda memory, scope: memory.runs.in_conversation(scope, chat.line.conversation))


async def test_a_count_below_zero_is_asked_for_again(company, ann):
    assert "How many guests" in await company.told(ann, "change my guest count", "-2")


@pytest.mark.parametrize("before", [[], ["illness"]])
async def test_forget_it_drops_the_request_and_offers_no_erasure(company, ann, before):
    reply = await company.told(ann, "cancel my booking", *before, "forget it")

    assert "delete" not in reply
    assert "dropped" in reply or "won't" in reply


@pytest.mark.parametrize(
    "words", ["Ask for Marco when you get here.", "Cancel my booking. If there is a fee, use Paypal."]
)
async def test_a_detail_is_kept_as_no_fact_about_them(company, ann, words):
    await company.told(ann, words)

    assert company.facts(ann) == {}


@pytest.mark.sqlite_only
async def test_searches_past_the_few_allowed_are_made_outside_the_write_lock(company, ann, models, monkeypatch):
    run, locked = models.encoder.procedure_logits, []
    lock = company.store.database._one_writer
    monkeypatch.setattr(models.encoder, "procedure_logits", lambda ids: (locked.append(lock.locked()), run(ids))[1])
    monkeypatch.setattr("app.dialogue.resolution.turn_searches.MOST_UNDER_THE_LOCK", 0)

    await company.told(ann, "cancel my booking, there's a storm forecast", "yes")

    assert [one.arguments for one in done(company, ann)] == [{"why": "bad weather"}]
    assert locked
    assert not any(locked)


@pytest.mark.sqlite_only
async def test_a_callers_pause_makes_those_searches_outside_the_lock_too_and_only_once(company, ann, monkeypatch):
    call, words = await company.chat(ann, Channel.PHONE), "cancel my booking, there's a storm forecast"
    forward, lock, locked = Encoder._forward, company.store.database._one_writer, []
    monkeypatch.setattr(Encoder, "_forward", lambda *given: locked.append(lock.locked()) or forward(*given))
    monkeypatch.setattr("app.dialogue.resolution.turn_searches.MOST_UNDER_THE_LOCK", 0)

    with call.assistant.speculating(call.line, words, Hearing()) as likely:
        foreseen, runs_ahead = await likely, len(locked)
        await call.assistant.hear(call.line, words, "real")
        await call.assistant.settled()

    assert call.replies[-1].text == foreseen
    assert locked == [False] * runs_ahead
