"""Open chats, and turns that are sent into them on a fixed schedule whether or not the servers keep up."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import numpy as np
import psutil

from benchmarks.support.crowd import Crowd, mark
from benchmarks.support.fleet import START_SECONDS, Audit, Chatter, Process, audit

WARMING_TURNS = 60
OPENING_AT_ONCE = 8
QUIET_SECONDS = 20
"""Longer than a worker takes to pick up a turn that was dropped."""


@dataclass(frozen=True)
class Turn:
    kind: str
    wait_ms: float
    """From when it was due. One that got no reply counts until the waiting was given up."""
    is_lost: bool
    has_own_word: bool


@dataclass(frozen=True)
class Stage:
    rate: float
    turns: list[Turn]
    seconds: float
    answered: int
    """While turns were still being sent. The CPU times are of the same stretch."""
    machine_cpu: float
    generator_cpu: float
    server_cpu: float

    def wait_ms(self, percentile: int, kind: str | None = None) -> float:
        return float(np.percentile([turn.wait_ms for turn in self.turns if kind in (None, turn.kind)], percentile))

    def ms_a_turn(self, cpu: float) -> float:
        return 1000 * cpu / max(self.answered, 1)

    @property
    def cpu_limit(self) -> float:
        """The rate at which this stage's CPU time a turn would fill every core."""
        return 1000 * (os.cpu_count() or 1) / self.ms_a_turn(self.machine_cpu)


class Traffic:
    def __init__(self, crowd: Crowd, customers: Sequence[int], servers: Sequence[Process], database: str) -> None:
        self.chats = [Chatter(crowd, one, [server.port or 0 for server in servers]) for one in customers]
        self._scripts = [crowd.script(one) for one in customers]
        self._servers = [psutil.Process(server.pid) for server in servers]
        self._database = database
        self._sent = 0

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        holding = []
        try:
            for number, chat in enumerate(self.chats):
                holding.append(asyncio.create_task(chat.run()))
                await asyncio.wait_for(self.chats[max(0, number - OPENING_AT_ONCE)].greeted(), START_SECONDS)
            for chat, script in [*zip(self.chats, self._scripts, strict=True)][-WARMING_TURNS:]:
                await asyncio.wait_for(chat.say(next(script)[1]), START_SECONDS)
            yield
        finally:
            for task in holding:
                task.cancel()
            await asyncio.gather(*holding, return_exceptions=True)

    async def play(self, rate: float, seconds: float) -> Stage:
        """Return once the servers have caught up."""
        before, replies_before, began, sent = self._cpu(), self._replies(), time.monotonic(), {}
        for number in range(max(round(rate * seconds), 1)):
            place, key, due = self._sent % len(self.chats), f"t{self._sent}", began + number / rate
            self._sent += 1
            await asyncio.sleep(due - time.monotonic())
            kind, words = next(self._scripts[place])
            sent[place, key] = (kind, due)
            await self.chats[place].send(key, words)
        await asyncio.sleep(began + seconds - time.monotonic())
        took, answered = time.monotonic() - began, self._replies() - replies_before
        used = [now - then for now, then in zip(self._cpu(), before, strict=True)]
        replies, turns = await self._caught_up(set(sent)), []
        for (place, key), (kind, due) in sent.items():
            at, text = replies.get((place, key), (time.monotonic(), None))
            turns.append(Turn(kind, 1000 * (at - due), text is None, mark(self.chats[place].customer) in (text or "")))
        return Stage(rate, turns, took, answered, *used)

    def audit(self) -> Audit:
        return audit(self._database, self.chats)

    async def _caught_up(self, sent: set[tuple[int, str]]) -> dict[tuple[int, str], tuple[float, str]]:
        """Wait for as long as replies keep coming. The audit would delay them, so it runs only in a pause."""
        quiet = 0
        while True:
            replies = self._replies()
            await asyncio.sleep(1)
            quiet = quiet + 1 if self._replies() == replies else 0
            if quiet:
                answered = self.audit().answered
                if sent <= answered.keys() or quiet >= QUIET_SECONDS:
                    return answered

    def _replies(self) -> int:
        return sum(event["author"] == "assistant" for chat in self.chats for _, event in chat.events)

    def _cpu(self) -> list[float]:
        """Return the seconds of CPU used by the whole machine, by this process and by the servers."""
        times = psutil.cpu_times()
        machine = sum(times) - times.idle - getattr(times, "iowait", 0)
        return [machine, time.process_time(), sum(sum(server.cpu_times()[:2]) for server in self._servers)]
