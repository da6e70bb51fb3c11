"""What cannot be undone waits until the caller has surely finished. Pauses are counted in audio."""

import asyncio
from dataclasses import replace

import pytest
from pipecat.frames.frames import InputAudioRawFrame

from benchmarks.support.carrier import RATE
from channels.voice.pipeline.frames import FAILED, LineClosed, TurnEnded
from channels.voice.pipeline.stt import SttProcessor
from channels.voice.speech.pace import Pace
from channels.voice.speech.text_normalisation import sentences
from memory.conversations.events import Channel, Expecting, Kind
from memory.identity.visits import Proof
from tests.app.worker.test_actions import KETTLE, REFUND, statuses
from tests.channels.voice.phone import Scripted, Teletype, eventually

FORGET = "Please forget everything about me."


@pytest.fixture
def phone(new_phone, speech):
    return new_phone(speech=replace(speech, synthesiser=Teletype()))


@pytest.fixture
def ana(company):
    return company.customer(records=[KETTLE])


async def asked(company, caller, person, words):
    """Have a verified caller hear all of the question that these words bring."""
    await caller.greeted()
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(caller.record.line.ticket)
        memory.visits.verify(visit, memory.customers.scope(company.tenant, person.id), Proof.CODE)
    await company.application.assistant.hear(caller.record.line, words, "first")
    question = await caller.reply(1)
    count = sum(len(sentences(one.text)) for one in (caller.record.events[0], question))
    await caller.call.until(lambda: len(caller.call.played) >= count)


@pytest.mark.parametrize(("wish", "first"), [(REFUND, "Yes."), (FORGET, "Yes, please go ahead.")])
async def test_a_but_that_follows_a_yes_after_a_long_pause_stops_it(company, phone, speech, ana, wish, first):
    await company.told(ana, "My dishwasher does not drain")
    yes, but = [await speech.synthesiser.synthesise(text, RATE) for text in (first, "But wait, no, don't do that.")]
    async with phone.call(ana.phone, speed=1) as caller:
        await asked(company, caller, ana, wish)
        await caller.call.say(yes + bytes(3 * RATE) + but)
        await caller.reply(2)

    [heard] = caller.record.heard
    assert heard.startswith("Yes") and "wait" in heard
    assert statuses(company, ana) == [] and company.issues(ana)


async def test_a_yes_with_nothing_after_it_stands(company, phone, speech, ana):
    async with phone.call(ana.phone) as caller:
        await asked(company, caller, ana, REFUND)
        await caller.call.say(await speech.synthesiser.synthesise("Yes, please go ahead.", RATE))
        await caller.reply(2)

    assert len(statuses(company, ana)) == 1


async def test_a_key_wins_over_a_spoken_yes_whose_turn_is_still_open(company, new_phone, speech, ana):
    class Slow(Scripted):
        """Makes nothing out until a key has been taken."""

        async def transcribe(self, audio, rate, expecting):
            self.is_listening = True
            await eventually(lambda: "no" in phone.records[-1].heard)
            return await super().transcribe(audio, rate, expecting)

    recogniser = Slow("Yes.")
    phone = new_phone(speech=replace(speech, synthesiser=Teletype(), recogniser=recogniser))
    voice = await speech.synthesiser.synthesise("Hello.", RATE)
    async with phone.call(ana.phone) as caller:
        await asked(company, caller, ana, REFUND)
        await caller.call.say(voice)
        await eventually(lambda: hasattr(recogniser, "is_listening"))
        await caller.call.press("2")
        await caller.reply(2)
    await eventually(lambda: phone.log(caller.record)[-1].kind is Kind.ENDED)

    assert recogniser.lengths and caller.record.heard == ["no"]
    assert statuses(company, ana) == []


@pytest.mark.parametrize(("words", "is_consent"), [(REFUND, True), ("Where is my order?", False)])
async def test_an_ordinary_question_seeks_no_consent(company, ana, words, is_consent):
    call = await company.chat(ana, Channel.PHONE)
    await call.say(words)

    with company.store.reading() as memory:
        visit = memory.visits.with_ticket(call.line.ticket)
        assert company.application.assistant.call_handover.awaits_consent(memory, visit) is is_consent


@pytest.mark.parametrize(
    ("words", "is_consent", "then", "turns"),
    [
        ("Yes.", False, None, ["Yes."]),
        ("No.", True, None, ["No."]),
        ("Yes.", True, None, []),
        ("No problem, go ahead.", True, None, []),
        ("Yes.", True, LineClosed(), ["Yes."]),
        ("Yes.", True, LineClosed(FAILED), []),
    ],
)
async def test_only_a_consent_is_waited_out_and_a_hang_up_ends_the_wait(speech, words, is_consent, then, turns):
    audio = await speech.synthesiser.synthesise("Hello.", RATE) + bytes(3 * RATE)

    assert [turn.text for turn in await turns_in(speech, audio, words, is_consent, then)] == turns


@pytest.mark.parametrize(("is_whole", "confidence"), [(True, 1), (False, 0)])
async def test_a_hang_up_loses_no_words_and_only_whole_ones_are_sure(speech, is_whole, confidence):
    voice = await speech.synthesiser.synthesise("Yes, please go ahead and do that now.", RATE)
    audio = voice + bytes(RATE // 2) if is_whole else voice[: len(voice) // 4 * 3 // 2 * 2]

    [turn] = await turns_in(speech, audio, "Yes, go ahead", True, LineClosed())

    assert (turn.text, turn.confidence) == ("Yes, go ahead", confidence)


async def test_a_hang_up_does_not_wait_for_a_slow_recogniser(speech, monkeypatch):
    async def stall(*arguments, transcribe=Scripted.transcribe):
        await asyncio.sleep(0.5)
        return await transcribe(*arguments)

    monkeypatch.setattr(Scripted, "transcribe", stall)
    monkeypatch.setattr("channels.voice.pipeline.stt._LAST_WORDS_SECONDS", 0.01)
    voice = await speech.synthesiser.synthesise("Yes, please go ahead and do that now.", RATE)

    assert await turns_in(speech, voice[: len(voice) // 4 * 3 // 2 * 2], "Yes", True, LineClosed()) == []


async def turns_in(speech, audio, words, is_consent, then):
    speech, pushed = replace(speech, recogniser=Scripted(words)), []
    stt = SttProcessor(
        speech, RATE, lambda: Expecting.YES_NO, lambda: Pace.USUAL, awaits_consent=lambda: is_consent, is_live=False
    )

    async def collect(frame, *_):
        pushed.append(frame)

    stt.push_frame = collect
    packets = [InputAudioRawFrame(audio[at : at + 512], RATE, 1) for at in range(0, len(audio), 512)]
    for frame in packets:
        await stt.handle(frame, None)
        await stt.caught_up()
    if then:
        await stt.handle(then, None)
    await stt.cleanup()

    return [frame for frame in pushed if isinstance(frame, TurnEnded)]


@pytest.mark.parametrize("words", ["Yes. Wait.", "Yes. Actually, hold on.", "Yes. But..."])
async def test_a_yes_that_is_held_back_in_the_same_breath_erases_nothing(company, ana, words):
    await company.told(ana, "My dishwasher does not drain")
    call = await company.chat(ana, Channel.PHONE)
    await call.say(FORGET)
    await call.say(words)

    assert company.issues(ana)
