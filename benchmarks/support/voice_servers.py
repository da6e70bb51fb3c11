"""The two servers of the voice-speed benchmark. Each runs in a process of its own, so that its memory can be read."""

import gc
import multiprocessing
import socket
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import psutil
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel, SecretStr

from app.demo.company import TENANT, Demo, seed
from app.demo.inbox import Inbox
from app.server.application import create_app, server_config
from app.settings import Settings
from app.wiring import Application, build, load_models
from channels.port import Arrival, ConversationHandle
from channels.voice import load_speech
from channels.voice.speech.text_normalisation import sentences
from handover.store import Memory
from memory.conversations.events import Author, Channel, Event, Kind
from memory.kit.ids import ConversationId

if TYPE_CHECKING:
    from app.assistant import Assistant

PUBLIC_URL, AUTH_TOKEN = "https://support.example.com", "a-token-for-the-benchmark"


class Words(BaseModel):
    number: str = ""
    texts: list[str]


@contextmanager
def running(serve: Callable[[socket.socket], None]) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}"
        process = multiprocessing.get_context("spawn").Process(target=serve, args=(listening,))
        process.start()
    try:
        yield url, psutil.Process(process.pid)
    finally:
        process.terminate()
        process.join(15)
        process.kill()


def prepare_models() -> None:
    """A server that trains and converts its models, as on its very first start, holds the tools for that as well."""
    process = multiprocessing.get_context("spawn").Process(target=_load_models)
    process.start()
    process.join()


def _load_models() -> None:
    load_models(settings := Settings())
    load_speech(settings.model_files, settings.recognition_model, settings.speech_voice)


def serve_on(listening: socket.socket, app: FastAPI) -> None:
    uvicorn.Server(server_config(app, *listening.getsockname())).run([listening])


def tellonce(listening: socket.socket) -> None:
    """The product as `tellonce serve` runs it, with the demo's company and a few routes that set the scene."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            data_dir=Path(folder),
            database_url=None,
            public_url=PUBLIC_URL,
            twilio_auth_token=SecretStr(AUTH_TOKEN),
            max_calls=16,
        )
        application = build(settings, sender=Inbox())
        scene = _Scene(application, seed(application))
        speech = load_speech(settings.model_files, settings.recognition_model, settings.speech_voice)
        app = create_app(replace(application, assistant=cast("Assistant", scene)), speech=speech)
        app.post("/scene/customer")(scene.customer)
        app.post("/scene/articles")(scene.articles)
        app.post("/scene/type")(scene.type)
        app.post("/scene/log")(scene.log)
        gc.freeze()
        serve_on(listening, app)


class _Scene:
    """The real assistant, except that a customer's call is verified from the start, and a stranger's has no number."""

    def __init__(self, application: Application, demo: Demo) -> None:
        self._assistant, self._store, self._demo = application.assistant, application.store, demo
        self._tokens: dict[str, str] = {}
        self._lines: dict[str, ConversationHandle] = {}
        self._heard_at: dict[ConversationId, list[float]] = defaultdict(list)

    def __getattr__(self, name: str) -> object:
        return getattr(self._assistant, name)

    async def open(self, arrival: Arrival) -> ConversationHandle:
        token = self._tokens.get(number := arrival.claimed or "")
        self._lines[number] = await self._assistant.open(replace(arrival, claimed=token and number, site_token=token))
        return self._lines[number]

    async def articles(self, tasks: Words) -> None:
        def put(memory: Memory) -> None:
            for task in tasks.texts:
                text = f"To {task}, sign in to the app and open the Services page. It takes about two minutes."
                memory.articles.put(self._demo.tenant, f"How to {task}", text)

        await self._store.write(put)

    async def hear(self, line: ConversationHandle, *said: Any) -> Event:
        self._heard_at[line.conversation].append(time.monotonic())
        return await self._assistant.hear(line, *said)

    async def customer(self, earlier: Words) -> None:
        number, tenant = earlier.number, self._demo.tenant
        await self._store.write(lambda memory: memory.customers.put(tenant, number, "Kim Marsh", [number], None))
        token = self._tokens[number] = self._demo.site_key.sign(number, self._store.clock.now() + timedelta(hours=1))
        line = await self._assistant.open(Arrival(TENANT, Channel.CHAT, site_token=token))
        await self._type(line, earlier.texts)
        await self._assistant.end(line)

    async def type(self, words: Words) -> None:
        await self._type(self._lines[words.number], words.texts)

    async def log(self, words: Words) -> dict[str, Any]:
        line = self._lines[words.number]
        await self._assistant.settled(line.conversation)
        events = await self._store.read(lambda memory: memory.log.events(memory.visits.with_ticket(line.ticket)))
        messages = [event for event in events if event.kind is Kind.MESSAGE]
        last = next(event for event in reversed(messages) if event.author is Author.ASSISTANT)
        return {
            "heard_at": self._heard_at[line.conversation],
            "heard": [event.text for event in messages if event.author is Author.CUSTOMER],
            "reply": last.text,
            "sentences": len(sentences(last.text)),
            "sources": last.sources,
            "handed_over": any(event.kind is Kind.QUEUED for event in events),
        }

    async def _type(self, line: ConversationHandle, texts: list[str]) -> None:
        for text in texts:
            await self._assistant.hear(line, text, f"scene-{time.monotonic_ns()}")
            await self._assistant.settled(line.conversation)
