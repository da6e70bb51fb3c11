# ruff: noqa: F811
import asyncio
import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from pipecat.frames.frames import InputAudioRawFrame
from piper import PiperVoice, SynthesisConfig

from app.settings import Settings
from benchmarks.support.carrier import RATE
from channels.voice import offline
from channels.voice.pipeline.frames import TurnEnded
from channels.voice.pipeline.stt import SttProcessor
from channels.voice.speech.batch_stt import BatchReader
from channels.voice.speech.cache import FixedAudio
from channels.voice.speech.completeness import Completeness
from channels.voice.speech.cpu_scheduler import CpuScheduler, Priority
from channels.voice.speech.endpointing import endpointing_delay, is_whole
from channels.voice.speech.pace import Pace
from channels.voice.speech.piper import PiperSynthesiser, voice_files
from channels.voice.speech.voices import ByClause, FixedWords, Remembering
from channels.voice.transcripts import Transcript
from memory.conversations.events import Expecting
from tests.channels.voice.phone import Scripted, speech  # noqa: F401

ANYTHING, YES_NO, CODE = Expecting.ANYTHING, Expecting.YES_NO, Expecting.CODE


class Sounding:
    def __init__(self, finished):
        self.finished = finished

    async def sounds_finished(self, audio, rate):
        return self.finished


class Writing:
    def __init__(self):
        self.made = []

    async def synthesise(self, text, rate, speed=1, priority=None):
        self.made.append(text)
        return f"{text} ".encode()


def waited(text, expecting, confidence=1):
    return endpointing_delay(Transcript(text, confidence), expecting, Completeness()).seconds


async def turns(speech, texts, pause, *, expecting=lambda: ANYTHING, pace=Pace.USUAL, finished=True):
    """Play a word, a pause and the word again through the real detector, and return the turns that end."""
    word = await speech.synthesiser.synthesise("Hello.", RATE)
    speech = replace(speech, recogniser=Scripted(*texts), smart_turn=Sounding(finished))
    stt, ended = SttProcessor(speech, RATE, expecting, lambda: pace, is_live=False), []

    async def collect(frame, *_):
        ended.extend([frame] if isinstance(frame, TurnEnded) else [])

    stt.push_frame = collect
    audio = word + bytes(2 * int(RATE * pause)) + word + bytes(2 * RATE * 3)
    for at in range(0, len(audio), 512):
        await stt.handle(InputAudioRawFrame(audio[at : at + 512], RATE, 1), None)
        await stt.caught_up()
    return ended


@pytest.mark.parametrize(
    ("first", "pause", "finished"),
    [
        ("I bought a heater from you and", 1.3, True),
        ("Hi, this is Rosa Lind.", 2, True),
        ("The heater that I bought last week.", 0.7, False),
        ("The blue one.", 0.7, False),
    ],
)
async def test_a_caller_who_pauses_in_mid_sentence_is_heard_as_one_turn(speech, first, pause, finished):
    ended = await turns(speech, [first, "The whole of it, please."], pause, finished=finished)

    assert [turn.text for turn in ended] == ["The whole of it, please."]


async def test_a_sentence_that_sounds_finished_is_passed_on_at_once_and_what_follows_is_marked_as_more(speech):
    ended = await turns(speech, ["The heater stopped working today.", "It is new."], 0.8)

    assert [(turn.text, turn.continues) for turn in ended] == [
        ("The heater stopped working today.", False),
        ("It is new.", True),
    ]


async def test_words_that_leave_a_sentence_open_outlast_a_voice_that_falls(speech):
    first, second = [await speech.synthesiser.synthesise(t, RATE) for t in ("I would like.", "To speak to a person.")]

    (ending,) = await offline.play(replace(speech, smart_turn=Sounding(True)), first + bytes(RATE) + second, ANYTHING)

    assert "would like" in ending.turn.text and "person" in ending.turn.text


async def test_the_rest_of_a_number_is_dictation_whatever_its_first_half_was_answered_with(speech):
    awaited = iter([Expecting.ADDRESS, YES_NO])

    ended = await turns(speech, ["4420255501", "Four three."], 1.4, expecting=lambda: next(awaited))

    assert [(turn.text, turn.continues) for turn in ended] == [("4420255501", False), ("43", True)]


@pytest.mark.parametrize(("pace", "count"), [(Pace.USUAL, 2), (Pace.SLOW, 1)])
async def test_a_caller_who_asked_for_a_slower_pace_may_pause_for_longer(speech, pace, count):
    assert len(await turns(speech, ["I wanted to ask about the", "Never mind."], 2.2, pace=pace)) == count


async def test_a_slower_pace_slows_the_voice(speech):
    usual, slow = [await speech.synthesiser.synthesise("Is that the one you mean?", RATE, p.speed) for p in Pace]

    assert len(slow) > 1.12 * len(usual)


@pytest.mark.parametrize(
    ("finished", "unfinished", "expecting"),
    [
        ("315820", "315", CODE),
        ("31582047", "315820", Expecting.CALL_IN_CODE),
        ("2025550143", "202555", Expecting.ADDRESS),
        ("March 4, 2027.", "March 4.", Expecting.DATE),
        ("Rosa Lind.", "L-I-N", Expecting.NAME),
        ("Yes.", "No.", YES_NO),
        ("315820", "It's three, one.", CODE),
        ("I would like to order a new remote.", "I would like.", ANYTHING),
        ("My freezer has stopped working.", "My freezer.", ANYTHING),
        ("Could I have a receipt?", "Could I?", ANYTHING),
        ("Please send it to my office.", "Please send it to 12.", ANYTHING),
        ("Yes, please.", "Yes, but.", YES_NO),
        ("No.", "It did and", Expecting.OUTCOME),
        ("What is it for?", "Can you check my?", ANYTHING),
        ("That is all, thank you.", "Good morning.", ANYTHING),
    ],
)
def test_a_caller_who_may_have_more_to_say_is_given_longer(finished, unfinished, expecting):
    assert waited(finished, expecting) < waited(unfinished, expecting)


def test_a_word_that_was_barely_made_out_is_given_longer():
    assert waited("Bye.", ANYTHING, 0.4) > waited("Bye.", ANYTHING)


@pytest.mark.parametrize("answer", ["Yes.", "No."])
async def test_a_bare_answer_to_whether_a_step_helped_is_not_waited_out(company, answer):
    chat = await company.chat(company.customer())
    await chat.say("My dishwasher does not drain")

    assert waited(answer, chat.replies[-1].expecting) < waited(answer, ANYTHING)


async def test_the_local_voice_begins_before_it_has_made_a_sentence_and_its_pieces_join_without_a_seam(model_files):
    name, sentence = Settings().speech_voice, "Your parcel left the depot this morning and should arrive on Friday."
    whole = PiperVoice.load(voice_files(model_files, name)[0])
    [chunk] = whole.synthesize(sentence, SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=0.92))
    voice = PiperSynthesiser(model_files, name, CpuScheduler())

    pieces = [piece async for piece in voice.pieces(sentence, chunk.sample_rate, 1, Priority.ANSWERING)]

    joined = np.frombuffer(b"".join(pieces), np.int16).astype(float)
    assert len(pieces[0]) / 2 < chunk.sample_rate / 2 < len(joined) / 4
    assert np.abs(joined / np.abs(joined).max() - chunk.audio_float_array).max() < 0.002


async def test_a_long_turn_is_read_in_pieces_that_whisper_can_take_and_each_only_once():
    recogniser = Scripted("One.", "Two.", "Three.")
    reader = BatchReader(recogniser, RATE)
    for seconds in (40, 2):
        for _ in range(seconds):
            await reader.add(bytes(2 * RATE))
        heard = await reader.read(ANYTHING)

    assert heard.text == "One. Two. Three."
    assert recogniser.lengths == [27, 13, 2]


@pytest.mark.parametrize(
    ("first", "expecting", "lengths"),
    [
        ("My heater has stopped working.", ANYTHING, [3, 1]),
        ("I bought a heater from you and.", ANYTHING, [3, 4]),
        ("My heater has stopped working.", Expecting.NAME, [3, 4]),
    ],
)
async def test_only_whole_sentences_are_not_read_again_when_the_caller_goes_on(first, expecting, lengths):
    recogniser = Scripted(first, "It is new.")
    reader = BatchReader(recogniser, RATE, partial(is_whole, completeness=Completeness()))
    for seconds in (3, 1):
        await reader.add(bytes(2 * RATE * seconds))
        await reader.read(expecting)

    assert recogniser.lengths == lengths


async def test_a_sentence_is_still_read_while_the_caller_speaks_the_next():
    begun, may_end = asyncio.Event(), asyncio.Event()

    class Slow(Scripted):
        async def transcribe(self, *arguments):
            begun.set()
            await may_end.wait()
            begun.set()
            return await super().transcribe(*arguments)

    recogniser = Slow("My heater has stopped working.", "It is new.")
    reader = BatchReader(recogniser, RATE, lambda _: True)
    await reader.add(bytes(2 * RATE * 3))
    at_the_pause = asyncio.create_task(reader.read(ANYTHING))
    await begun.wait()
    at_the_pause.cancel()
    await reader.add(bytes(2 * RATE))
    begun.clear()
    may_end.set()
    await begun.wait()

    assert (await reader.read(ANYTHING)).text == "My heater has stopped working. It is new."
    assert recogniser.lengths == [3, 1]


async def test_a_caller_who_waits_in_silence_is_served_first_and_a_dropped_reading_costs_nothing():
    scheduler, done, gates = CpuScheduler(), [], []
    for _ in range(scheduler.count):
        started, gate = threading.Event(), threading.Event()
        job = asyncio.create_task(scheduler.run(Priority.HEARING, lambda s, g: (s.set(), g.wait()), started, gate))
        await asyncio.to_thread(started.wait)
        gates.append((gate, job))
    jobs = {"dropped": Priority.HEARING, "heard": Priority.HEARING, "answered": Priority.ANSWERING}
    dropped, *others = [
        asyncio.create_task(scheduler.run(priority, done.append, name)) for name, priority in jobs.items()
    ]
    await asyncio.sleep(0)
    dropped.cancel()
    await asyncio.wait([dropped])

    gates[0][0].set()
    await asyncio.gather(*others)
    for gate, job in gates:
        gate.set()
        await job

    assert done == ["answered", "heard"]


async def test_only_words_that_are_the_same_for_everyone_outlive_a_restart(tmp_path):
    fixed = FixedWords.of(["Our record shows {record}. Is that right?"])
    for _ in range(2):
        synthesiser = Writing()
        kept = FixedAudio(synthesiser, tmp_path)
        voice = Remembering(ByClause(synthesiser, RATE, fixed, kept), RATE, fixed, kept)
        said = [
            piece
            for sentence in ("Our record shows a heater for Rosa.", "Is that right?")
            async for piece in voice.stream(sentence, 1, True)
        ]

    assert b"".join(said) == b"Our record shows, a heater for Rosa. Is that right? "
    assert synthesiser.made == ["a heater for Rosa."]
    assert not any(b"Rosa" in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("awaited", "first"), [(True, "Most parcels leave,"), (False, "Most parcels leave on the fourth of March,")]
)
async def test_a_sentence_is_broken_inside_a_clause_only_when_the_caller_is_waiting_for_it(awaited, first):
    sentence = "Most parcels leave on the fourth of March, and they reach you within three days of that."
    synthesiser = Writing()

    async for _ in ByClause(synthesiser, RATE, FixedWords(), FixedAudio(synthesiser)).stream(sentence, 1, awaited):
        pass

    assert synthesiser.made[0] == first
    assert " ".join(synthesiser.made).replace(",", "") == sentence.replace(",", "")
