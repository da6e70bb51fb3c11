# ruff: noqa: F811
import asyncio
import sys
from contextlib import aclosing
from dataclasses import replace

import httpx
import numpy as np
import pytest

from app.settings import Settings
from benchmarks.support.carrier import RATE
from channels.voice import load_speech
from channels.voice.pipeline.frames import SPEECH_FAILED
from channels.voice.speech.check import check_speech
from channels.voice.speech.interfaces import SpeechFailed
from channels.voice.speech.vendors import hosted_recogniser, hosted_synthesiser
from memory.conversations.events import Expecting
from memory.kit.errors import Refused
from memory.kit.model_files import ModelFiles
from tests.channels.voice.conftest import new_phone  # noqa: F401
from tests.channels.voice.phone import eventually, speech  # noqa: F401
from tests.doubles.speech_vendors import KEY, PITCH, SpeechVendors
from tests.support.serving import serving

HEARERS, SPEAKERS = ["openai", "deepgram", "cartesia"], ["openai", "deepgram", "cartesia", "elevenlabs"]


@pytest.fixture
def vendors(cleanup):
    double = SpeechVendors()
    double.url = cleanup.enter_context(serving(double.app))
    return double


def providers(vendors, hears="openai", speaks="openai", key=KEY):
    def url(name):
        return vendors.url if name == "openai" else vendors.url.replace("http", "ws")

    return Settings(
        recognition_provider=hears,
        recognition_url=url(hears),
        recognition_api_key=key,
        speech_provider=speaks,
        speech_url=url(speaks),
        speech_api_key=key,
        speech_voice="a-voice",
    ).speech_providers


def hosted(speech, chosen):
    recogniser, synthesiser = hosted_recogniser(chosen.recognition), hosted_synthesiser(chosen.synthesis)
    return replace(speech, recogniser=recogniser, synthesiser=synthesiser, hears_locally=False)


@pytest.mark.parametrize(("hears", "speaks"), [("openai", "openai"), ("deepgram", "cartesia")])
async def test_a_call_runs_on_hosted_speech_and_leaves_no_connection_open(new_phone, speech, vendors, hears, speaks):
    vendors.words = "Are you a real person?"
    words = await speech.synthesiser.synthesise(vendors.words, RATE)
    async with new_phone(speech=hosted(speech, providers(vendors, hears, speaks))).call() as caller:
        await caller.greeted()
        played = len(caller.call.played)
        await caller.call.say(words)
        await caller.call.until(lambda: len(caller.call.played) > played)

    assert caller.record.heard == [vendors.words]
    assert vendors.seconds_heard >= 0.8 * len(words) / 2 / RATE
    assert any("not a person" in text for text, _ in vendors.said)
    await eventually(lambda: not vendors.sockets)


@pytest.mark.parametrize("name", SPEAKERS)
async def test_a_hosted_voice_keeps_its_pitch_slows_down_and_recovers_from_an_interruption(vendors, name):
    async with hosted_synthesiser(providers(vendors, speaks=name).synthesis).voice(RATE) as voice:
        async with aclosing(voice.stream("This sentence is talked over before it gets to its end.", 1, True)) as sound:
            await anext(sound)
        usual, slow = [
            b"".join([piece async for piece in voice.stream("Is that the one you mean?", speed, True)])
            for speed in (1, 0.8)
        ]

    samples = np.frombuffer(usual, np.int16)
    assert len(samples) / RATE == pytest.approx(25 / 60, abs=0.02)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == pytest.approx(PITCH, abs=3)
    assert len(slow) / len(usual) == pytest.approx(1.25, abs=0.02)


@pytest.mark.parametrize("name", HEARERS)
async def test_a_hosted_recogniser_keeps_one_turn_apart_from_the_next(vendors, name):
    heard = []
    async with hosted_recogniser(providers(vendors, hears=name).recognition).reader(RATE) as reader:
        for vendors.words in ("My order is late.", "Thank you."):
            await reader.add(bytes(RATE))
            heard.append((await reader.read(Expecting.ANYTHING)).text)
            reader.clear()

    assert heard == ["My order is late.", "Thank you."]


@pytest.mark.parametrize(
    ("url", "model"), [(None, "gpt-transcribe"), ("http://speech.example/v1", "whisper-1")], ids=["openai", "own"]
)
async def test_openai_is_asked_for_its_current_recogniser_and_a_server_of_ones_own_for_whisper(monkeypatch, url, model):
    double = SpeechVendors()
    network = httpx.ASGITransport(double.app, root_path="/v1")
    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", network.handle_async_request)
    chosen = Settings(recognition_provider="openai", recognition_url=url, recognition_api_key=KEY).speech_providers

    heard = await hosted_recogniser(chosen.recognition).transcribe(bytes(RATE), RATE, Expecting.ANYTHING)

    assert heard.text == double.words
    assert double.recognised_by == [(model, "en")]


@pytest.mark.parametrize("name", SPEAKERS)
async def test_an_operator_whose_key_is_refused_is_told_which_setting_to_check(vendors, name):
    chosen = providers(vendors, name if name in HEARERS else "openai", name, key="another-key")

    with pytest.raises(SpeechFailed, match=rf"{name} answered HTTP 401\. Check TELLONCE_SPEECH_API_KEY"):
        await hosted_synthesiser(chosen.synthesis).synthesise("Hello.", RATE)
    with pytest.raises(SpeechFailed, match="Check TELLONCE_RECOGNITION_API_KEY"):
        await hosted_recogniser(chosen.recognition).transcribe(bytes(RATE), RATE, Expecting.ANYTHING)


async def test_a_provider_that_fails_in_mid_call_ends_it_as_a_speech_fault_and_no_words_are_logged(
    new_phone, speech, vendors, capfd
):
    async with new_phone(speech=hosted(speech, providers(vendors, speaks="cartesia"))).call() as caller:
        await caller.greeted()
        vendors.down = True
        await caller.call.press("0")
        await caller.call.until(lambda: caller.call.closed)

    written = "".join(capfd.readouterr())
    assert caller.call.socket.close_reason == SPEECH_FAILED.message
    assert "cartesia reported an error" in written
    assert "team" not in written


async def test_hosted_speech_needs_no_local_model_and_the_check_tells_working_from_garbled(vendors, tmp_path):
    speech = await asyncio.to_thread(load_speech, ModelFiles(tmp_path, tmp_path), "", "", providers(vendors))

    assert "recognised in" in await check_speech(speech)
    vendors.words = "Je voudrais parler."
    with pytest.raises(SpeechFailed, match="are for English"):
        await check_speech(speech)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"recognition_provider": "openai"}, "needs TELLONCE_RECOGNITION_API_KEY"),
        ({"speech_provider": "deepgram"}, "needs TELLONCE_SPEECH_API_KEY"),
        ({"speech_provider": "elevenlabs", "speech_api_key": KEY}, "needs TELLONCE_SPEECH_VOICE"),
        ({"speech_provider": "openai", "speech_url": "localhost:8000"}, "TELLONCE_SPEECH_URL must be"),
        ({"recognition_provider": "deepgram", "recognition_api_key": KEY}, "pip install 'deepgram-sdk"),
        ({"speech_provider": "openai", "speech_api_key": KEY}, "2027-01-06. Set TELLONCE_SPEECH_PROVIDER to local"),
        (
            {"speech_provider": "openai", "speech_url": "https://EU.api.openai.com/v1/", "speech_model": "tts-1-hd"},
            "tts-1-hd and the other models",
        ),
        ({"recognition_provider": "openai", "recognition_model": "whisper-1"}, "to use gpt-transcribe"),
    ],
)
def test_a_provider_that_lacks_something_stops_the_start_and_names_it(tmp_path, monkeypatch, settings, complaint):
    monkeypatch.setitem(sys.modules, "pipecat.services.deepgram.stt", None)

    with pytest.raises(Refused, match=complaint):
        load_speech(ModelFiles(tmp_path, tmp_path), "", "", Settings(**settings).speech_providers)
