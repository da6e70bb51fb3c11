"""Real processes of the product around one database, and customers who chat with them as the widget does."""

import asyncio
import json
import multiprocessing
import os
import random
import socket
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from multiprocessing.context import ForkServerContext, SpawnContext
from pathlib import Path
from typing import Any

import httpx
import psycopg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from app.cli import main
from benchmarks.support.crowd import MARK, TENANT, Crowd, mark

START_SECONDS = 180


class Process:
    """`tellonce ARGUMENTS`. A server keeps its port when it is started again."""

    def __init__(
        self, context: SpawnContext | ForkServerContext, settings: Mapping[str, str], log: Path, *arguments: str
    ) -> None:
        self.port = _free_port() if arguments[0] == "serve" else None
        self.log = log
        self._context = context
        self._given = ([*arguments, *(["--port", str(self.port)] if self.port else [])], dict(settings), log)
        self.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def start(self) -> None:
        self.log.touch()
        self._started = self.log.read_text().count("Working")
        self._process = self._context.Process(target=_run, args=self._given)
        self._process.start()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def wait(self) -> int | None:
        """Return its exit status, once it has ended."""
        self._process.join()
        return self._process.exitcode

    async def ready(self) -> None:
        """A process that found no database at its start is started again, as a supervisor would."""
        async with httpx.AsyncClient() as client, asyncio.timeout(START_SECONDS):
            while True:
                if not self._process.is_alive():
                    self.start()
                with suppress(httpx.HTTPError):
                    if self.port and (await client.get(f"http://127.0.0.1:{self.port}/readyz")).is_success:
                        return
                if not self.port and self.log.read_text().count("Working") > self._started:
                    return
                await asyncio.sleep(0.2)


def _run(arguments: list[str], settings: dict[str, str], log: Path) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ.update({f"TELLONCE_{name.upper()}": value for name, value in settings.items()})
    sys.argv = ["tellonce", *arguments]
    with log.open("a", buffering=1) as file:
        sys.stdout = sys.stderr = file
        main()


def _exit_with_parent() -> None:
    """A benchmark that is killed cannot stop its servers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Chatter:
    """One chat. It reconnects to any server, resumes from its last event, and sends again what had no receipt."""

    def __init__(self, crowd: Crowd, customer: int, ports: Sequence[int], agent: str | None = None) -> None:
        self.customer = customer
        self.events: list[tuple[float, dict[str, Any]]] = []
        """Each as it arrived, with the time."""
        self.acknowledged: dict[str, int] = {}
        self.conversation = ""
        self.connections = self.told_to_wait = 0
        token = crowd.site_key.sign(mark(customer), datetime.now(UTC) + timedelta(hours=1))
        self._hello = {"type": "hello", "token": token, "agent": agent}
        self._ports = ports
        self._unacknowledged: dict[str, str] = {}
        self._socket: ClientConnection | None = None
        self._changed = asyncio.Condition()
        self._resending: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        """Hold the chat until it ends, or until cancelled."""
        # As from behind a proxy, since limits are by network address.
        address = {"X-Forwarded-For": f"2001:db8::{self.customer >> 16:x}:{self.customer & 0xFFFF:x}"}
        port = self._ports[self.customer % len(self._ports)]
        while not self.saw("ended"):
            with suppress(OSError, WebSocketException):
                url = f"ws://127.0.0.1:{port}/chat/{TENANT}"
                async with connect(url, additional_headers=address, ping_interval=None, proxy=None) as line:
                    await line.send(json.dumps({**self._hello, "after": self._seen}))
                    async for frame in line:
                        await self._take(line, json.loads(frame))
            self._socket, port = None, random.choice(self._ports)
            await asyncio.sleep(0.3)

    async def send(self, key: str, text: str) -> None:
        self._unacknowledged[key] = frame = json.dumps({"type": "message", "key": key, "text": text})
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(frame)

    async def _send_later(self, key: str, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._socket and key in self._unacknowledged:
            with suppress(WebSocketException):
                await self._socket.send(self._unacknowledged[key])

    async def say(self, text: str) -> str:
        await self.send(key := f"k{len(self.acknowledged)}", text)
        return await self.reply_to(key)

    async def greeted(self) -> None:
        await self.until(lambda: self.events)

    async def reply_to(self, key: str) -> str:
        """Return the assistant's next message."""
        await self.until(lambda: key in self.acknowledged and self._reply_after(self.acknowledged[key]))
        return self._reply_after(self.acknowledged[key])

    async def until(self, condition: Callable[[], object]) -> None:
        async with self._changed:
            await self._changed.wait_for(condition)

    def saw(self, kind: str) -> bool:
        return any(event["kind"] == kind for _, event in self.events)

    @property
    def _seen(self) -> int:
        return self.events[-1][1]["seq"] if self.events else 0

    def _reply_after(self, seq: int) -> str:
        return next((e["text"] for _, e in self.events if e["seq"] > seq and e["author"] == "assistant"), "")

    async def _take(self, line: ClientConnection, frame: dict[str, Any]) -> None:
        match frame["type"]:
            case "ready":
                self._hello["ticket"], self.conversation = frame["ticket"], frame["ticket"].partition(".")[0]
                self._socket, self.connections = line, self.connections + 1
                for again in [*self._unacknowledged.values()]:
                    await line.send(again)
            case "ack":
                self.acknowledged[frame["key"]] = frame["seq"]
                self._unacknowledged.pop(frame["key"], None)
            case "refused" if frame["code"] == "busy":
                self.told_to_wait += 1
                if "key" in frame:
                    self._resending.append(asyncio.create_task(self._send_later(frame["key"], frame["retry_after"])))
                else:
                    await asyncio.sleep(frame["retry_after"])
            case "event":
                self.events.append((time.monotonic(), frame))
        async with self._changed:
            self._changed.notify_all()


@dataclass(frozen=True)
class Audit:
    """The database says which reply answers which message, and the customer's side says whether and when it came."""

    answered: dict[tuple[int, str], tuple[float, str]]
    """By a chat's place in the list and a message's key: when its reply arrived, and its words."""
    duplicated: int
    cross_customer: int


def audit(url: str, chats: Sequence[Chatter]) -> Audit:
    replies: dict[tuple[str, str], list[int]] = defaultdict(list)
    with psycopg.connect(url) as connection:
        for conversation, key, seq in connection.execute(
            "SELECT said.conversation_id, said.key, reply.seq FROM message said JOIN message reply"
            " ON reply.conversation_id = said.conversation_id AND reply.reply_to = said.id"
            " WHERE said.conversation_id = ANY(%s)",
            ([chat.conversation for chat in chats],),
        ):
            replies[conversation, key].append(seq)
    answered, duplicated, crossed = {}, 0, 0
    for place, chat in enumerate(chats):
        shown = {event["seq"]: (at, event["text"]) for at, event in reversed(chat.events)}
        keys = [event["key"] for _, event in chat.events if "key" in event]
        duplicated += len(chat.events) - len(shown) + len(keys) - len(set(keys))
        crossed += sum(any(_strangers(text, chat.customer)) for _, text in shown.values())
        for key in chat.acknowledged:
            duplicated += len(replies[chat.conversation, key][1:])
            if arrived := [shown[seq] for seq in replies[chat.conversation, key] if seq in shown]:
                answered[place, key] = min(arrived)
    return Audit(answered, duplicated, crossed)


def _strangers(text: str, customer: int) -> Iterator[str]:
    return (word for word in MARK.findall(text) if word.lower() != mark(customer).lower())
