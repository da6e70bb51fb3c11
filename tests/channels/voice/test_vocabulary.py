from dataclasses import replace

import pytest

from channels.voice import offline
from channels.voice.speech.vocabulary import brings_in_a_name, names_like
from memory.conversations.events import Expecting
from memory.identity.visits import Proof
from memory.knowledge.names import names_in
from tests.channels.voice.phone import Scripted, Teletype, eventually

NAMES = ("Velora Pro", "Nimbo Hub", "Aurex", "Cable Tidy")


@pytest.mark.parametrize(
    ("text", "doubted", "near"),
    [
        ("I have the oryx.", {"oryx"}, ["Aurex"]),
        ("My Vela aura is loud.", {"vela"}, ["Velora Pro"]),
        ("The table is wobbly.", {"wobbly"}, []),
        ("Two cables are missing.", {"cables"}, []),
    ],
)
def test_only_a_doubted_word_brings_a_name_to_mind(text, doubted, near):
    assert names_like(text, doubted, NAMES) == near


@pytest.mark.parametrize(("first", "is_taken"), [("The look is still stuck.", True), ("The no is still stuck.", False)])
def test_a_name_never_takes_the_place_of_a_no(first, is_taken):
    assert brings_in_a_name(first, "The Nook is still stuck.", ["Nook"]) is is_taken


def test_a_word_with_a_capital_inside_is_a_name_even_at_the_start_of_a_sentence():
    assert names_in(["SnugFit covers are washable. Dry them flat."]) == ("SnugFit",)


@pytest.mark.parametrize(
    ("said", "word"),
    [("Is the Velora Pro waterproof?", "velora pro"), ("The table has a wobbly leg.", "table")],
)
async def test_a_companys_name_is_heard_and_other_words_stay_as_they_were(speech, said, word):
    audio = await speech.synthesiser.synthesise(said, offline.RATE)

    (ending,) = await offline.play(speech.knowing(lambda: NAMES), audio, Expecting.ANYTHING)

    assert word in ending.turn.text.lower()


async def test_a_call_knows_the_articles_names_and_those_of_the_callers_orders_only_after_proof(
    company, new_phone, speech
):
    class Learning(Scripted):
        names = tuple

        def knowing(self, names):
            self.names = names
            return self

    ana, recogniser = company.customer(records=[{"kind": "order", "id": "ORD-1", "item": "Tarn Subwoofer"}]), Learning()
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Pairing", "Hold the button on the Nimbo Hub. Wait for the light.")
    phone = new_phone(speech=replace(speech, synthesiser=Teletype(), recogniser=recogniser))
    async with phone.call(ana.phone) as caller:
        await eventually(lambda: "Nimbo Hub" in recogniser.names())
        assert not {"Tarn Subwoofer", "Wait"} & set(recogniser.names())

        with company.store.writing() as memory:
            visit = memory.visits.with_ticket(caller.record.line.ticket)
            memory.visits.verify(visit, memory.customers.scope(company.tenant, ana.id), Proof.CODE)
        await company.application.assistant.hear(caller.record.line, "Hello.", "typed")
        await eventually(lambda: "Tarn Subwoofer" in recogniser.names())
