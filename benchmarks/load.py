"""Two servers on PostgreSQL: the highest rate of turns that they hold, and whether more customers slow a turn down.

LOAD_CUSTOMERS, LOAD_CHATS, LOAD_SECONDS and LOAD_MEMORY_MB change the run. LOAD_RATE fixes the rate of the comparison.
"""

import asyncio
import multiprocessing
import os
import random
import resource
import shutil
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import numpy as np
import psutil
import uvloop

from app.settings import Settings
from app.wiring import build
from benchmarks.support.crowd import KINDS, Crowd, gather
from benchmarks.support.fleet import Process
from benchmarks.support.memory_limit import MemoryUse, memory_limit
from benchmarks.support.postgres import postgres
from benchmarks.support.traffic import Stage, Traffic

SERVERS = 2
HELD_P95_MS = 500
FIRST_RATE, TRIES = 8, 7
DISK_BYTES, DISK_BYTES_A_CUSTOMER = 2 * 2**30, 60_000
USUAL = {"CUSTOMERS": 100_000, "CHATS": 1000, "SECONDS": 60, "MEMORY_MB": 4000, "RATE": 0}


@dataclass
class Company:
    crowd: Crowd
    servers: list[Process]
    database: str
    traffic: list[Traffic] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)

    def play(self, chats: int, plan: Callable[[Traffic], Awaitable[list[Stage]]]) -> list[Stage]:
        """Each plan has new chats, so that none is timed on conversations that an earlier one has made long."""

        async def within() -> list[Stage]:
            await asyncio.gather(*(server.ready() for server in self.servers))
            customers = random.Random(len(self.traffic)).sample(range(self.crowd.size), min(chats, self.crowd.size))
            self.traffic.append(traffic := Traffic(self.crowd, customers, self.servers, self.database))
            async with traffic.open():
                return await plan(traffic)

        self.stages += (stages := uvloop.run(within()))
        return stages

    def counts(self) -> dict[str, int]:
        audits, turns = [one.audit() for one in self.traffic], [turn for one in self.stages for turn in one.turns]
        return {
            "turns": len(turns),
            "lost": sum(turn.is_lost for turn in turns),
            "duplicated": sum(one.duplicated for one in audits),
            "cross_customer": sum(one.cross_customer for one in audits),
            "told_to_wait": sum(chat.told_to_wait for one in self.traffic for chat in one.chats),
            "server_errors": sum(one.log.read_text().count('"level": "error"') for one in self.servers),
        }


def run(data: Path) -> dict[str, float]:
    customers, chats, seconds, memory_mb, fixed_rate = (int(os.environ.get(f"LOAD_{n}", v)) for n, v in USUAL.items())
    _check_machine(customers, chats)

    async def at_half(traffic: Traffic) -> list[Stage]:
        return [await traffic.play(fixed_rate or highest.rate / 2, seconds)]

    with memory_limit(memory_mb, "Change LOAD_MEMORY_MB, LOAD_CUSTOMERS or LOAD_CHATS.") as memory:
        with _company(data, customers, memory) as large:
            tried = large.play(chats, lambda traffic: search(lambda rate: traffic.play(rate, seconds / 3)))
            held = [sandbox for sandbox in tried if is_held(sandbox)]
            highest = max(held, key=lambda sandbox: sandbox.rate) if held else tried[-1]
            [many] = large.play(chats, at_half)
            rss = max(psutil.Process(server.pid).memory_info().rss for server in large.servers)
            counts = large.counts()
        with _company(data, max(customers // 10, 1), memory) as small:
            [few] = small.play(chats, at_half)
            counts = {name: count + counts[name] for name, count in small.counts().items()}
    return {
        "customers": customers,
        "chats": min(chats, customers),
        **counts,
        "recalls_with_own_word": float(np.mean([turn.has_own_word for turn in many.turns if turn.kind == "recall"])),
        "sustained_a_second": highest.rate if held else 0,
        "cpu_limit_a_second": highest.cpu_limit,
        "sustained_over_cpu_limit": highest.rate / highest.cpu_limit if held else 0,
        "server_cpu_ms_a_turn": highest.ms_a_turn(highest.server_cpu),
        "machine_cpu_ms_a_turn": highest.ms_a_turn(highest.machine_cpu),
        "generator_cpu_share": highest.generator_cpu / highest.machine_cpu,
        "machine_busy_share": highest.machine_cpu / highest.seconds / (os.cpu_count() or 1),
        "answered_a_second": many.answered / many.seconds,
        **{f"p{percentile}_ms": many.wait_ms(percentile) for percentile in (50, 95, 99)},
        **{f"p95_ms_{kind}": many.wait_ms(95, kind) for kind in KINDS if any(t.kind == kind for t in many.turns)},
        "p95_ms_at_a_tenth": few.wait_ms(95),
        "p95_growth_10x": many.wait_ms(95) / few.wait_ms(95),
        "rss_mb_per_process": rss / 2**20,
        "peak_memory_mb": memory.peak_mb,
    }


def is_held(sandbox: Stage) -> bool:
    return sandbox.wait_ms(95) < HELD_P95_MS and not any(turn.is_lost for turn in sandbox.turns)


async def search(play: Callable[[float], Awaitable[Stage]]) -> list[Stage]:
    """Raise the rate until it is not held, and then halve the gap to the highest that was."""
    stages, rate, held, too_high = [], float(FIRST_RATE), 0.0, None
    for _ in range(TRIES):
        stages.append(sandbox := await play(rate))
        held, too_high = (rate, too_high) if is_held(sandbox) else (held, rate)
        rate = (held + too_high) / 2 if too_high else max(1.2 * rate, 0.8 * sandbox.cpu_limit)
    return stages


@contextmanager
def _company(data: Path, customers: int, memory: MemoryUse) -> Iterator[Company]:
    with TemporaryDirectory() as folder, postgres("-c shared_buffers=512MB") as server, ExitStack() as stack:
        memory.roots.append(psutil.Process(server.pid))
        settings = {"data_dir": folder, "database_url": (url := server.new_database()), "voice": "false"}
        application = build(Settings.model_validate(settings))
        with closing(application.store):
            crowd = asyncio.run(gather(application, data, customers))
        del application
        spawn, servers = multiprocessing.get_context("spawn"), []
        for number in range(SERVERS):
            servers.append(Process(spawn, settings, Path(folder) / f"{number}.log", "serve"))
            stack.callback(servers[-1].kill)
        yield Company(crowd, servers, url)


def _check_machine(customers: int, chats: int) -> None:
    needed, free = DISK_BYTES + DISK_BYTES_A_CUSTOMER * customers, shutil.disk_usage(gettempdir()).free
    if free < needed:
        cause = f"This needs {needed / 2**30:.1f} GB in {gettempdir()}, which has {free / 2**30:.1f}."
        raise SystemExit(f"{cause} Set TMPDIR, or lower LOAD_CUSTOMERS.")
    files, (usual, most) = 2 * chats + 256, resource.getrlimit(resource.RLIMIT_NOFILE)
    if most != resource.RLIM_INFINITY and most < files:
        raise SystemExit(f"This needs {files:,} open files, and the limit is {most:,}. Raise it, or lower LOAD_CHATS.")
    if usual != resource.RLIM_INFINITY and usual < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
