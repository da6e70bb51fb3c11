"""A caller for tests, who speaks with a synthesised voice and listens with the recogniser."""

import asyncio
import audioop
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache

import pytest

from app.settings import Settings
from benchmarks.support.carrier import RATE, Carrier
from channels.voice import load_speech
from channels.voice.speech.cache import FixedAudio
from channels.voice.speech.text_normalisation import sentences
from channels.voice.transcripts import Transcript
from memory.conversations.events import Author, Expecting
from tests.doubles.twilio_sms import AUTH_TOKEN

PUBLIC_URL = "https://support.example.com"
SPEED = 3


class Caller:
    def __init__(self, call, speech):
        self.call, self._speech = call, speech
        self.transcript = []

    async def say(self, text):
        await self.call.say(await self._speech.synthesiser.synthesise(text, RATE))

    async def hears(self, pattern):
        """Listen until a sentence matches. Return all that was heard on the way, in lower case."""
        since = len(self.transcript)
        try:
            while len(self.transcript) == since or not re.search(pattern, self.transcript[-1]):
                await self.call.until(lambda: len(self.call.played) > len(self.transcript))
                audio = self.call.played[len(self.transcript)]
                self.transcript.append(
                    (await self._speech.recogniser.transcribe(audio, RATE, Expecting.ANYTHING)).text.lower()
                )
        except (TimeoutError, ConnectionResetError) as error:
            raise AssertionError(f"Never heard {pattern!r} in {self.transcript}") from error
        return " ".join(self.transcript[since:])


class WatchedCaller(Caller):
    """One whose test can also see what passes between the channel and the assistant."""

    def __init__(self, call, speech, record):
        super().__init__(call, speech)
        self.record = record

    async def greeted(self):
        await self.call.until(lambda: self.record.events)
        await self.call.until(lambda: len(self.call.played) >= len(sentences(self.record.events[0].text)))

    async def reply(self, number):
        """Wait until the log has the reply to the caller's turn of that number, counted from 1."""
        await self.call.until(lambda: len(self.record.messages(Author.ASSISTANT)) > number)
        return self.record.messages(Author.ASSISTANT)[number]


class Phone:
    def __init__(self, url, company, watched, speech):
        self.url, self.company, self.watched, self._speech = url, company, watched, speech
        self.carrier = Carrier(url, PUBLIC_URL, AUTH_TOKEN, "main")

    @property
    def records(self):
        return list(self.watched.records.values())

    @asynccontextmanager
    async def call(self, number="anonymous", speed=SPEED):
        async with self.carrier.call(number, speed) as call:
            yield WatchedCaller(call, self._speech, self.records[-1])

    def log(self, record):
        with self.company.store.reading() as memory:
            return memory.log.events(memory.visits.with_ticket(record.line.ticket))


async def eventually(condition):
    """The server runs on another thread, so there is no event of this loop to wait for."""
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture(scope="session")
def speech(model_files):
    return _speech(model_files)


# The journeys import the fixture too, and pytest would count that as a second one.
@cache
def _speech(model_files):
    settings = Settings()
    speech = load_speech(model_files, settings.recognition_model, settings.speech_voice)
    # The tests say and hear the same few sentences over and over.
    return replace(speech, synthesiser=FixedAudio(speech.synthesiser), sounds=None)


class Teletype:
    """A voice whose sound is its text, a byte to a sample, for tests of what is said and not of how it sounds."""

    async def synthesise(self, text, rate, *manner):
        return audioop.ulaw2lin(f"{text} ".encode(), 2)

    @staticmethod
    def read(audio):
        return " ".join(audioop.lin2ulaw(audio, 2).replace(b"\xff", b" ").decode(errors="replace").split()).replace(
            ",", ""
        )


class Scripted:
    """Hears the next of its texts each time that it is asked."""

    def __init__(self, *texts):
        self.texts, self.lengths = list(texts), []

    async def transcribe(self, audio, rate, expecting):
        self.lengths.append(len(audio) / 2 / rate)
        return Transcript(self.texts.pop(0) if len(self.texts) > 1 else self.texts[0])
