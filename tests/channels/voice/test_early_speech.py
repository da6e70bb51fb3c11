"""A caller hears a worded answer while the model still writes it. The model holds back its second sentence."""

# ruff: noqa: F811
from dataclasses import replace

import pytest

from memory.audit.reply_notes import NoteKind
from memory.conversations.events import Author
from tests.app.dialogue.llm.conftest import llm, notes, outcomes  # noqa: F401
from tests.channels.voice.phone import Teletype, eventually
from tests.doubles.openai_chat import Ends, Held, proposals, sentences

QUESTION = "What happens to a parcel that I miss?"
WRITTEN = ("Parcels are held at the depot.", "The depot is closed on public holidays.")
WORDED = ("The depot holds parcels.", "On public holidays the depot is closed.")


@pytest.fixture
def company(new_company, llm):
    """The model outlasts any wait of a test."""
    return new_company(settings={**llm.settings, "llm_voice_timeout": 120})


@pytest.fixture
def phone(new_phone, speech, company, llm):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Missed parcels", " ".join(WRITTEN))
    llm.next("reading", lambda request: proposals(("question", QUESTION, [*request.data["articles"][0]["sentences"]])))
    return new_phone(speech=replace(speech, synthesiser=Teletype()))


def held_back(llm, second, ending="stop"):
    return llm.next("wording", Held(Ends(sentences((WORDED[0], "s1"), (second, "s2")), ending), before=second))


async def asks(phone, caller):
    await caller.greeted()
    await phone.company.application.assistant.hear(caller.record.line, QUESTION, "first")


async def hears(caller, sentence):
    """Return all that was heard after the greeting, up to this sentence."""

    def heard():
        return " ".join(map(Teletype.read, caller.call.played))

    await caller.call.until(lambda: sentence in heard())
    return heard()[heard().index(WORDED[0][:-1]) : heard().index(sentence) + len(sentence)]


def reply(phone, caller):
    return [event.text for event in phone.log(caller.record) if event.author is Author.ASSISTANT][1]


async def test_speech_starts_with_the_first_checked_sentence_and_after_the_turn_has_committed(phone, llm):
    held = held_back(llm, WORDED[1])
    async with phone.call() as caller:
        await asks(phone, caller)
        await hears(caller, WORDED[0])
        assert reply(phone, caller).startswith(f"{WORDED[0]} {WRITTEN[1]}")
        held.released.set()

        assert await hears(caller, WORDED[1]) == " ".join(WORDED)
        assert reply(phone, caller).startswith(" ".join(WORDED))


@pytest.mark.parametrize(
    ("second", "ending", "refused"), [("The depot is open on public holidays.", "stop", 1), ("On pub", "length", 0)]
)
async def test_a_later_sentence_that_fails_gives_way_to_its_source(
    phone, llm, notes, outcomes, second, ending, refused
):
    held = held_back(llm, second, ending)
    async with phone.call() as caller:
        await asks(phone, caller)
        await hears(caller, WORDED[0])
        held.released.set()

        assert await hears(caller, WRITTEN[1]) == f"{WORDED[0]} {WRITTEN[1]}"
        assert reply(phone, caller).startswith(f"{WORDED[0]} {WRITTEN[1]}")
        assert len(notes(phone.company, NoteKind.REFUSED)) == refused
        await eventually(lambda: outcomes(phone.company, "wording") == {"used" if refused else "cut_off": 1})


async def test_after_an_erasure_the_rest_of_the_models_answer_is_dropped(company, phone, llm):
    held, other = held_back(llm, WORDED[1]), company.customer()
    async with phone.call() as caller:
        await asks(phone, caller)
        await hears(caller, WORDED[0])
        company.write(other, lambda memory, scope: memory.erasure.everything(scope, card=False))
        held.released.set()

        assert await hears(caller, WRITTEN[1]) == f"{WORDED[0]} {WRITTEN[1]}"


async def test_a_sentence_that_comes_after_all_sources_were_covered_is_spoken_too(phone, llm):
    both = f"{WORDED[0][:-1]}, and the depot is closed on public holidays."
    held = llm.next("wording", Held(sentences((both, "s1", "s2"), (WORDED[1], "s2")), before=WORDED[1]))
    async with phone.call() as caller:
        await asks(phone, caller)
        await hears(caller, "closed on public holidays.")
        held.released.set()

        assert await hears(caller, WORDED[1]) == f"{both.replace(',', '')} {WORDED[1]}"


async def test_a_caller_who_breaks_in_is_answered_without_waiting_for_the_model(phone, llm):
    held_back(llm, WORDED[1])
    async with phone.call() as caller:
        await asks(phone, caller)
        await hears(caller, WORDED[0])
        await caller.call.press("0")
        await caller.reply(2)

        assert reply(phone, caller) == f"{WORDED[0]}…"
