import asyncio
from dataclasses import replace

import pytest

from benchmarks.support.carrier import RATE
from channels.voice.pipeline import stt
from channels.voice.speech.endpointing import EndpointingDelay
from channels.voice.speech.prefetch import Prefetching
from memory.conversations.events import Author
from tests.channels.voice.phone import Scripted, Teletype, eventually


class Counting:
    def __init__(self):
        self.begun, self.closed, self.has_begun = [], [], asyncio.Event()

    async def stream(self, sentence, speed, awaited):
        self.begun.append(sentence)
        self.has_begun.set()
        try:
            for word in sentence.split():
                yield word.encode()
        finally:
            self.closed.append(sentence)


@pytest.mark.parametrize(("said", "begun"), [("It ships today", []), ("It has shipped", ["It has shipped"])])
async def test_a_sentence_that_was_begun_ahead_is_used_only_if_it_is_the_one_to_say(said, begun):
    voice = Prefetching(inner := Counting())
    holding = asyncio.create_task(voice.hold_ready("It ships today", 1))
    await inner.has_begun.wait()

    heard = [piece async for piece in voice.stream(said, 1, True)]
    holding.cancel()
    await asyncio.wait([holding])

    assert b" ".join(heard) == said.encode()
    assert inner.begun == ["It ships today", *begun] and sorted(inner.closed) == sorted(inner.begun)


async def test_an_answer_that_was_prepared_in_a_pause_is_neither_played_nor_logged_if_the_caller_goes_on(
    new_phone, speech, monkeypatch
):
    class Noting(Teletype):
        async def synthesise(self, text, *manner):
            made.append(text)
            return await super().synthesise(text, *manner)

    # However slow the machine, this pause is waited out for as long as the test needs.
    monkeypatch.setattr(
        stt, "endpointing_delay", lambda heard, *_: EndpointingDelay(0.3 if "person" in heard.text else 600)
    )
    monkeypatch.setattr(stt, "_PREPARATION_SECONDS", 600)
    made, word = [], await speech.synthesiser.synthesise("Hello.", RATE)
    recogniser = Scripted("What is your returns policy?")
    phone = new_phone(speech=replace(speech, synthesiser=Noting(), recogniser=recogniser))
    async with phone.call() as caller:
        await caller.greeted()
        await caller.call.say(word)
        await eventually(lambda: any("Unused" in text for text in made))
        recogniser.texts = ["No, I want a person."]
        await caller.call.say(word)
        await caller.reply(1)
        await caller.call.until(lambda: "team" in " ".join(map(Teletype.read, caller.call.played)))

    assert "Unused" not in " ".join(map(Teletype.read, caller.call.played))
    assert [one.text for one in phone.log(caller.record) if one.author is Author.CUSTOMER] == recogniser.texts
