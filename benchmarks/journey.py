"""Plays recorded people into live calls, and Twitter's customers into live chats, on a real server.

The company is the demo's and the people were writing to others, so many turns have no answer. JOURNEY_EXCHANGES names a
file that receives every exchange, one JSON object a line.
"""

import asyncio
import json
import logging
import os
import socket
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any, TypeVar, cast

import httpx
import structlog
import uvicorn
from pydantic import SecretStr
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from app.assistant import Assistant
from app.demo.company import TENANT, Demo, seed
from app.demo.inbox import Inbox
from app.server.application import create_app, server_config
from app.settings import Settings
from app.wiring import Application, build
from benchmarks.support.carrier import RATE, Call, Carrier
from benchmarks.support.voice_clips import recording, rows
from benchmarks.support.voice_servers import AUTH_TOKEN, PUBLIC_URL
from benchmarks.support.watched import Record, Watched
from channels import port
from channels.chat.routes import ChatLimits
from channels.voice import load_speech
from memory.conversations.events import Author, Event
from memory.knowledge.gaps import NO_ANSWER, NOT_UNDERSTOOD

CALLS_AT_ONCE, CHATS_AT_ONCE = 4, 4
# Speed is not measured here, and a busy machine must not pass for a missing answer.
PATIENCE_SECONDS = 30
FAULT = "fallback:fault"

_Item = TypeVar("_Item")


@dataclass
class Exchange:
    channel: str
    conversation: str
    said: str
    heard: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    answered: bool = False

    def note(self, replies: Sequence[Event]) -> None:
        self.replies = [reply.text for reply in replies]
        self.sources = [source for reply in replies for source in reply.sources]


def run(data: Path) -> dict[str, float]:
    calls, chats = _calls(data / "speech/harper_valley"), rows(data / "twitter_care/conversations.jsonl")
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            data_dir=Path(folder),
            database_url=None,
            public_url=PUBLIC_URL,
            twilio_auth_token=SecretStr(AUTH_TOKEN),
            max_calls=2 * CALLS_AT_ONCE,
        )
        application = build(settings, sender=Inbox())
        try:
            players = Players(application, seed(application))
            asyncio.run(players.play(calls, chats))
        finally:
            application.store.close()
    exchanges = players.exchanges
    if path := os.environ.get("JOURNEY_EXCHANGES"):
        lines = (json.dumps(asdict(e), ensure_ascii=False) for e in sorted(exchanges, key=lambda e: e.conversation))
        Path(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def share(*marks: str, channel: str | None = None) -> float:
        among = [exchange for exchange in exchanges if channel in (None, exchange.channel)]
        return sum(any(mark in exchange.sources for mark in marks) for exchange in among) / max(len(among), 1)

    return {
        "calls": len(calls),
        "chats": len(chats),
        "turns": len(exchanges),
        "unanswered_turns": sum(not exchange.answered for exchange in exchanges),
        "server_errors": players.errors + sum(FAULT in exchange.sources for exchange in exchanges),
        "fallback_share": share(NOT_UNDERSTOOD, NO_ANSWER),
        "unclear_share": share(NOT_UNDERSTOOD),
        "no_answer_share": share(NO_ANSWER),
        "call_fallback_share": share(NOT_UNDERSTOOD, NO_ANSWER, channel="call"),
        "chat_fallback_share": share(NOT_UNDERSTOOD, NO_ANSWER, channel="chat"),
    }


class Players:
    def __init__(self, application: Application, demo: Demo) -> None:
        self.exchanges: list[Exchange] = []
        self.errors = 0
        self._watched = Watched(cast(port.Assistant, application.assistant))
        self._application, self._demo = replace(application, assistant=cast(Assistant, self._watched)), demo
        self._url = ""
        self._numbers = count(2_000_000)

    async def play(self, calls: dict[str, list[tuple[str, bytes]]], chats: list[dict[str, Any]]) -> None:
        settings = self._application.settings
        speech = load_speech(settings.model_files, settings.recognition_model, settings.speech_voice)
        # Every customer comes from this one address.
        limits = ChatLimits(connections="100000/minute", new_chats="100000/minute")
        with socket.create_server(("127.0.0.1", 0)) as listening:
            host, number = listening.getsockname()
            self._url = f"http://{host}:{number}"
            app = create_app(self._application, speech=speech, chat_limits=limits)
            server = uvicorn.Server(server_config(app, host, number))
            with self._counting_logged_errors():
                serving = asyncio.create_task(server.serve([listening]))
                try:
                    await _each(list(calls.items()), self._call, CALLS_AT_ONCE)
                    await _each(list(enumerate(chats)), self._chat, CHATS_AT_ONCE)
                finally:
                    server.should_exit = True
                    await serving

    async def _call(self, recording: tuple[str, list[tuple[str, bytes]]]) -> None:
        name, clips = recording
        turns = [(Exchange("call", name, text), audio) for text, audio in clips]
        self.exchanges += [exchange for exchange, _ in turns]
        try:
            # The assistant hangs up after a goodbye. A person who has more to say rings again.
            while turns:
                number = f"+1202{next(self._numbers)}"
                async with Carrier(self._url, PUBLIC_URL, AUTH_TOKEN, TENANT).call(number) as call:
                    record = next(r for r in self._watched.records.values() if r.arrival.claimed == number)
                    await call.until(lambda: call.played)
                    await _until_quiet(call)
                    await _speak(call, record, *turns.pop(0))
                    while turns and not call.closed:
                        await _speak(call, record, *turns.pop(0))
                self.errors += call.socket.close_code != 1000
        except (OSError, httpx.HTTPError, WebSocketException):
            self.errors += 1

    async def _chat(self, numbered: tuple[int, dict[str, Any]]) -> None:
        number, row = numbered
        texts = [turn["text"] for turn in row["turns"] if turn["role"] == "customer" and turn["text"].strip()]
        exchanges = [Exchange("chat", str(row["conversation"]), text) for text in texts]
        self.exchanges += exchanges
        hello = {"type": "hello"}
        # Every other customer is signed in, so that what they say is also written to memory.
        if number % 2:
            expires = self._application.store.clock.now() + timedelta(hours=1)
            hello["token"] = self._demo.site_key.sign(f"customer-{number}", expires)
        try:
            async with connect(f"{self._url.replace('http', 'ws', 1)}/chat/{TENANT}", proxy=None) as chat:
                await chat.send(json.dumps(hello))
                ticket = (await _frame(chat, type="ready"))["ticket"]
                record = next(r for r in reversed(self._watched.records.values()) if r.line.ticket == ticket)
                for key, exchange in enumerate(exchanges):
                    await _type(chat, record, exchange, f"turn-{key}")
                await chat.send(json.dumps({"type": "end"}))
                await _frame(chat, kind="ended")
        except (OSError, WebSocketException):
            self.errors += 1

    @contextmanager
    def _counting_logged_errors(self) -> Iterator[None]:
        def note(_: logging.LogRecord) -> bool:
            self.errors += 1
            return True

        handler = logging.StreamHandler()
        handler.setLevel(logging.ERROR)
        handler.addFilter(note)
        for name in ("", "uvicorn"):
            logging.getLogger(name).addHandler(handler)
        structlog.configure(logger_factory=structlog.stdlib.LoggerFactory())
        try:
            yield
        finally:
            structlog.reset_defaults()
            for name in ("", "uvicorn"):
                logging.getLogger(name).removeHandler(handler)


async def _speak(call: Call, record: Record, exchange: Exchange, audio: bytes) -> None:
    """A turn is answered when the last thing heard in it has a reply in the log, and sound has come back."""
    heard, played = len(record.heard), len(call.played)
    with suppress(ConnectionResetError, TimeoutError):
        await call.say(audio)
        await call.until(lambda: len(call.played) > played or not call.quiet, PATIENCE_SECONDS)
        await _until_quiet(call)
    exchange.heard = record.heard[heard:]
    said = [message.id for message in record.messages(Author.CUSTOMER)[heard:]]
    replies = [reply for reply in record.messages(Author.ASSISTANT) if reply.reply_to in said]
    exchange.note(replies)
    exchange.answered = len(call.played) > played and (not said or any(r.reply_to == said[-1] for r in replies))
    if exchange.answered and not said:
        # The line itself said that it caught no words.
        exchange.sources.append(NOT_UNDERSTOOD)


async def _until_quiet(call: Call) -> None:
    """Wait as a caller does, until nothing has been said for a while."""
    with suppress(ConnectionResetError):
        while True:
            await call.until(lambda: call.quiet, limit=300)
            played = len(call.played)
            await call.say(bytes(2 * RATE))
            if call.quiet and len(call.played) == played:
                return


async def _type(chat: ClientConnection, record: Record, exchange: Exchange, key: str) -> None:
    await chat.send(json.dumps({"type": "message", "key": key, "text": exchange.said}))
    with suppress(TimeoutError):
        await _frame(chat, type="event", key=key)
        await _frame(chat, kind="message", author="assistant")
        said = next(message.id for message in record.messages(Author.CUSTOMER) if message.key == key)
        exchange.note([reply for reply in record.messages(Author.ASSISTANT) if reply.reply_to == said])
        exchange.answered = bool(exchange.replies)


async def _frame(chat: ClientConnection, **wanted: str) -> dict[str, Any]:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not wanted.items() <= (frame := json.loads(await chat.recv())).items():
            pass
    return dict(frame)


async def _each(items: list[_Item], play: Callable[[_Item], Awaitable[None]], at_once: int) -> None:
    left = iter(items)

    async def simulator() -> None:
        for item in left:
            await play(item)

    await asyncio.gather(*(simulator() for _ in range(at_once)))


def _calls(folder: Path) -> dict[str, list[tuple[str, bytes]]]:
    """Group the clips, which are named `<call>-<turn>.wav`, by call."""
    calls = defaultdict(list)
    for row in sorted(rows(folder / "clips.jsonl"), key=lambda row: row["file"]):
        calls[row["file"].rsplit("-", 1)[0]].append((row["text"], recording(folder / row["file"]).tobytes()))
    return calls
