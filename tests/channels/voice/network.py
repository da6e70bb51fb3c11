"""A company on the Twilio double: its server processes, its reps, and their headsets."""

import asyncio
import audioop
import json
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx
import numpy as np
import pytest
from websockets.asyncio.client import connect

from app.bridges.voice import routes
from app.server.application import create_app
from app.wiring import build
from handover.routing.reps import Presence, Profile
from handover.staff_sessions import COOKIE
from memory.conversations.calls.calls import Step
from memory.db import pubsub
from tests.channels.voice.phone import PUBLIC_URL, Teletype, eventually
from tests.doubles.twilio_voice import Twilio
from tests.support.serving import serving


class Network:
    def __init__(self, company, twilio, speech, cleanup):
        self.company, self.twilio, self.store, self.tenant = company, twilio, company.store, company.tenant
        self.urls = []
        self._speech, self._cleanup = speech, cleanup

    def start_process(self, speech=None):
        """Each has its own loop, connections and wake-ups, and shares only the database with the others."""
        application = self.company.application
        if self.urls:
            application = build(
                application.settings, models=application.models, clock=self.company.clock, sender=application.sender
            )
            self._cleanup.callback(application.store.close)

        async def stop():
            application.draining.set()

        app = create_app(application, speech=speech or self._speech)
        app.add_api_route("/sigterm", stop, methods=["POST"])
        app.add_api_route("/tasks", _tasks_of_calls, methods=["POST"])
        self.urls.append(self._cleanup.enter_context(serving(app)))
        self.twilio.servers.append(self.urls[-1])
        return self.urls[-1]

    async def post(self, url, path, rep=None):
        async with httpx.AsyncClient(trust_env=False, verify=False, headers=self._cookie(rep)) as client:
            return await client.post(url + path, json={})

    def write(self, work):
        with self.store.writing() as memory:
            return work(memory)

    def read(self, work):
        with self.store.reading() as memory:
            return work(memory)

    def rep(self, name="Sam Rivera", phone=None, capacity=3):
        """With a `phone` they take calls on it, and otherwise at the desk."""
        rep = self.company.rep(name)
        with self.store.writing() as memory:
            memory.reps.set_profile(self.tenant, rep.staff, Profile(phone=phone, capacity=capacity))
            memory.reps.set_presence(rep, Presence.ON_CALL if phone else Presence.AVAILABLE)
        return rep

    def numbers(self, change):
        return self.write(lambda memory: change(memory.phone_numbers, self.tenant))

    def call_of(self, caller):
        return self.read(lambda memory: memory.calls.with_sid(self.tenant, caller.sid))

    def about(self, caller, look, *, writing=False):
        conversation = self.call_of(caller).conversation
        return (self.write if writing else self.read)(lambda m: look(m, m.visits.get(self.tenant, conversation)))

    def handover(self, caller):
        return self.about(caller, lambda memory, visit: memory.queue.of(visit))

    def callback(self, caller):
        return self.about(caller, lambda memory, visit: memory.callbacks.of(visit))

    def events(self, caller):
        return self.about(caller, lambda memory, visit: memory.log.events(visit))

    def claim(self, rep, caller):
        self.about(caller, lambda memory, visit: memory.queue.claim(rep, visit), writing=True)

    async def asks_for_a_person(self, number="anonymous"):
        caller = self.twilio.call(number)
        await caller.hears("can I help")
        await caller.press("0")
        return caller

    async def say(self, caller, text, speech):
        await caller.stream.say(await speech.synthesiser.synthesise(text, 8000))

    async def leaves_nothing(self, caller):
        """The call is over in the database, its conversation has ended with no turn in hand, and nothing runs."""
        await eventually(lambda: self.call_of(caller).step is Step.OVER)
        assert self.about(caller, lambda memory, visit: visit.ended_at and not memory.log.next_pending(visit))
        assert self.read(lambda memory: memory.calls.lines_in_use()) == 0
        await self.falls_idle()

    async def tasks(self):
        return [task for url in self.urls for task in (await self.post(url, "/tasks")).json()]

    async def falls_idle(self):
        async with asyncio.timeout(20):
            while await self.tasks():  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    @asynccontextmanager
    async def desk(self, rep, caller, path="", url=None):
        address = f"{(url or self.urls[0]).replace('http', 'ws')}/desk/api/calls/{self.call_of(caller).conversation}"
        async with connect(address + path, additional_headers=self._cookie(rep), proxy=None, max_queue=None) as socket:
            yield socket

    def session(self, rep):
        return self.write(lambda memory: memory.staff.start_session(rep))

    def _cookie(self, rep):
        return {"Cookie": f"{COOKIE}={self.session(rep)}"} if rep else {}


async def _tasks_of_calls():
    files = [task.get_coro().cr_code.co_filename for task in asyncio.all_tasks() if hasattr(task.get_coro(), "cr_code")]
    ours = ("pipecat", "channels/voice", "app/telephony", "websockets/asyncio/")
    return [file for file in files if any(part in file for part in ours) and "/tests/" not in file]


def tone(hertz, seconds=0.4, rate=8000):
    return (8000 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)).astype(np.int16).tobytes()


def holds_tone(audio, hertz, rate=8000):
    """Whether a tenth of a second somewhere in it is loud, and of this pitch."""
    samples, size = np.frombuffer(audio, np.int16), rate // 10
    windows = samples[: len(samples) // size * size].reshape(-1, size)
    spectra = np.abs(np.fft.rfft(windows)) / size
    return bool(len(windows)) and bool(((spectra.argmax(axis=1) == hertz // 10) & (spectra.max(axis=1) > 500)).any())


def sent_to(stream):
    return audioop.ulaw2lin(b"".join(sound for _, sound in stream.arrivals), 2)


async def talk_both_ways(headset, party, first_frame=None):
    assert json.loads(first_frame or await headset.recv()) == {"type": "connected", "rate": 8000}
    await party.until(lambda: party.stream and party.stream.quiet)
    async with asyncio.timeout(30):
        while not holds_tone(sent_to(party.stream), 700):
            await headset.send(tone(700, 0.1))
            await asyncio.sleep(0.1)
        party.stream.begin_saying(tone(1900))
        heard = b""
        while not holds_tone(heard, 1900):
            heard += await headset.recv()


@pytest.fixture
async def new_network(new_company, speech, cleanup, monkeypatch):
    """The assistant's voice is a `Teletype`. It listens with the real recogniser."""
    monkeypatch.setattr(pubsub, "LOOK_AGAIN_SECONDS", 0.2)
    usual = routes.voice_options
    async with Twilio(PUBLIC_URL, Teletype.read) as twilio:

        def new(*, processes=1, settings=(), **options):
            options = {"silence_seconds": 600, **options}
            monkeypatch.setattr(routes, "voice_options", lambda *a, **k: replace(usual(*a, **k), **options))
            company = new_company(settings={**twilio.settings, "public_url": PUBLIC_URL, **dict(settings)})
            network = Network(company, twilio, replace(speech, synthesiser=Teletype()), cleanup)
            for _ in range(processes):
                network.start_process()
            return network

        yield new
    assert twilio.errors == []
