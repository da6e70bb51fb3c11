"""A large import of customers into SQLite, while a server answers chats.

IMPORT_ROWS changes the size.
"""

import asyncio
import multiprocessing
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
from sqlmodel import col

from app.settings import Settings
from app.wiring import build
from benchmarks.support.crowd import TENANT, Crowd, mark
from benchmarks.support.fleet import Chatter, Process
from memory.facts.tables import FactRow
from memory.identity.tables import CustomerRow

CHATS = 20
TURN_EVERY_SECONDS = 2
PATIENCE_SECONDS = 30


def run(_data: Path) -> dict[str, float]:
    rows = int(os.environ.get("IMPORT_ROWS", 100_000))
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder, settings = Path(name), {"data_dir": name, "voice": "false"}
        store = stack.enter_context(closing(build(Settings.model_validate(settings)).store))
        with store.writing() as memory:
            key = memory.site_tokens.new_key(memory.tenants.create(TENANT, "Acme"))
        (file := folder / "customers.csv").write_text(
            "id,name,email,phone,language\n" + "".join(map(_row, range(rows)))
        )
        spawn = multiprocessing.get_context("spawn")
        server = Process(spawn, settings, folder / "server.log", "serve")
        stack.callback(server.kill)

        def start_import() -> Process:
            importer = Process(spawn, settings, folder / "import.log", "import", "customers", str(file))
            stack.callback(importer.kill)
            return importer

        figures = asyncio.run(_measure(Crowd(CHATS, key, ["Do you ship to Norway?"]), server, start_import))
        with store.reading() as memory:
            customers = memory.tx.count(CustomerRow, col(CustomerRow.external_id).startswith("C-"))
            facts = memory.tx.count(FactRow, col(FactRow.author) == "import")
        errors = server.log.read_text().count('"level": "error"')
    return {"rows": rows, "customers": customers, "facts": facts, **figures, "server_errors": errors}


def _row(number: int) -> str:
    phone = f"+1{202 + number // 10_000 % 2}{555 + number // 20_000}{number % 10_000:04}"
    return f"C-{number},Ana {mark(CHATS + number)},c{number}@example.com,{phone},es\n"


async def _measure(crowd: Crowd, server: Process, start_import: Callable[[], Process]) -> dict[str, float]:
    await server.ready()
    chats = [Chatter(crowd, customer, [server.port or 0]) for customer in range(CHATS)]
    holding = [asyncio.create_task(chat.run()) for chat in chats]
    scripts = [crowd.script(chat.customer) for chat in chats]
    alone = [await _turn(chat, "first", next(script)[1]) for chat, script in zip(chats, scripts, strict=True)]
    importing, turns, not_ready = asyncio.create_task(_time(start_import())), [], 0
    async with httpx.AsyncClient(timeout=PATIENCE_SECONDS) as http:
        for number, (chat, script) in zip(count(), cycle(zip(chats, scripts, strict=True))):
            if importing.done():
                break
            turns.append(asyncio.create_task(_turn(chat, f"t{number}", next(script)[1])))
            not_ready += not (await http.get(f"http://127.0.0.1:{server.port}/readyz")).is_success
            await asyncio.sleep(TURN_EVERY_SECONDS)
    waits = await asyncio.gather(*turns)
    for task in holding:
        task.cancel()
    return {
        "import_seconds": importing.result(),
        "turns": len(waits),
        "unanswered": sum(wait >= 1000 * PATIENCE_SECONDS for wait in waits),
        "reconnections": sum(chat.connections - 1 for chat in chats),
        "not_ready": not_ready,
        "p50_ms_before": float(np.median(alone)),
        "p50_ms": float(np.median(waits)),
        "p95_ms": float(np.percentile(waits, 95)),
        "slowest_ms": max(waits),
    }


async def _time(importer: Process) -> float:
    began = time.monotonic()
    if await asyncio.to_thread(importer.wait):
        raise RuntimeError(f"The import failed: {importer.log.read_text()[-1000:]}")
    return time.monotonic() - began


async def _turn(chat: Chatter, key: str, words: str) -> float:
    began = time.monotonic()
    await chat.send(key, words)
    with suppress(TimeoutError):
        await asyncio.wait_for(chat.reply_to(key), PATIENCE_SECONDS)
    return 1000 * (time.monotonic() - began)
