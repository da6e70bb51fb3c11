"""How long a recall takes beside mem0's search, and whether that grows with the number of other customers."""

import random
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.support.memories import Mem0, default_embedder, embed_everything, rows, store_in, verified_visit
from handover.store import Store
from memory.db.engine import SQLITE_FILE
from memory.facts.facts import Writer
from memory.identity.scopes import TenantScope
from memory.kit.clock import SystemClock

CUSTOMERS = 1000
MESSAGES_EACH = 9
"""With one fact, that is ten records a customer."""
COPIES = 100
WARM_UP, QUERIES = 20, 500
PRODUCTS = ("Everyday account", "Travel card", "Business account", "Savings pot")
# The columns that set a copy of a row apart, in each table that a recall reads.
COPIED = {"customer": ("id", "external_id"), "fact": ("id", "owner"), "recall_entry": ("id", "owner", "subject")}


def run(data: Path) -> dict[str, float]:
    chance = random.Random(0)
    messages = chance.sample(rows(data / "banking77/train.jsonl"), CUSTOMERS * MESSAGES_EACH)
    said = [messages[number::CUSTOMERS] for number in range(CUSTOMERS)]
    embedder, clock = default_embedder(), SystemClock()
    with TemporaryDirectory() as folder, closing(Mem0(Path(folder, "mem0"), embedder, hybrid=False)) as peer:
        small, large = Path(folder, "small"), Path(folder, "large")
        with store_in(small, clock, embedder) as store:
            tenant = _write(store, peer, said)
        shutil.copytree(small, large)
        records = _multiply(large / SQLITE_FILE)
        with store_in(small, clock, embedder) as few, store_in(large, clock, embedder) as many:
            times: dict[str, list[float]] = defaultdict(list)
            cpu_times: dict[str, list[float]] = defaultdict(list)
            answered = 0
            for customer, query in _queries(rows(data / "banking77/test.jsonl"), said, chance):
                copy = chance.randrange(1, COPIES)
                searches: list[tuple[str, Callable[[], Sequence[object]]]] = [
                    ("10k", partial(_recall, few, tenant, str(customer), query)),
                    ("1m", partial(_recall, many, tenant, f"{customer}-{copy}", query)),
                    ("mem0", partial(peer.search, str(customer), query)),
                ]
                # In turn and in changing order, so that other load and cold caches fall on all three alike.
                for name, search in chance.sample(searches, len(searches)):
                    started, cpu_before = time.perf_counter(), time.process_time()
                    found = search()
                    times[name].append((time.perf_counter() - started) * 1000)
                    cpu_times[name].append((time.process_time() - cpu_before) * 1000)
                    answered += name == "1m" and bool(found)
    p50, p95 = ({name: float(np.percentile(ms[WARM_UP:], q)) for name, ms in times.items()} for q in (50, 95))
    cpu_p95 = {name: float(np.percentile(ms[WARM_UP:], 95)) for name, ms in cpu_times.items()}
    return {
        "p95_ratio_to_mem0": p95["10k"] / p95["mem0"],
        "growth_10k_to_1m": p95["1m"] / p95["10k"],
        "cpu_p95_ratio_to_mem0": cpu_p95["10k"] / cpu_p95["mem0"],
        "cpu_growth_10k_to_1m": cpu_p95["1m"] / cpu_p95["10k"],
        "cpu_p95_ms": cpu_p95["10k"],
        "p50_ms": p50["10k"],
        "p95_ms": p95["10k"],
        "mem0_p50_ms": p50["mem0"],
        "mem0_p95_ms": p95["mem0"],
        "p50_ms_1m": p50["1m"],
        "p95_ms_1m": p95["1m"],
        "records_1m": records,
        "answered_share_1m": answered / (WARM_UP + QUERIES),
    }


def _recall(store: Store, tenant: TenantScope, customer: str, query: str) -> Sequence[object]:
    """All that a caller with a customer's id pays for: a transaction, the scope, the embedding and the search."""
    with store.reading() as memory:
        return memory.recall.search(memory.customers.known_as(tenant, customer), query)


def _write(store: Store, peer: Mem0, said: list[list[dict[str, Any]]]) -> TenantScope:
    with store.writing() as memory:
        tenant = memory.tenants.create("main", "Benchmark")
    for number, messages in enumerate(said):
        product = PRODUCTS[number % len(PRODUCTS)]
        with store.writing() as memory:
            customer = memory.customers.put(tenant, str(number), "Ana Costa")
            visit = verified_visit(memory, tenant, customer)
            for key, message in enumerate(messages):
                memory.log.make_searchable(visit, memory.log.hear(visit, message["text"], str(key)))
            memory.facts.replace(customer, "product", product, author=Writer.CUSTOMER)
        for text in (*(message["text"] for message in messages), f"product: {product}"):
            peer.add(str(number), text)
    embed_everything(store)
    return tenant


def _multiply(database: Path) -> int:
    """Copy every customer with their records, vectors included, and return how many records there then are."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-1000000;")
        for table, distinct in COPIED.items():
            columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f""""{c}" || '-' || copy""" if c in distinct else f'"{c}"' for c in columns)
            # Shuffled, since in real use one customer's rows are written months apart and lie on different pages.
            connection.execute(
                f"WITH RECURSIVE copies(copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < ?) "
                f"INSERT INTO {table} SELECT {values} FROM {table}, copies ORDER BY random()",
                (COPIES - 1,),
            )
        return int(connection.execute("SELECT count(*) FROM recall_entry").fetchone()[0])


def _queries(
    unseen: list[dict[str, Any]], said: list[list[dict[str, Any]]], chance: random.Random
) -> list[tuple[int, str]]:
    """Pair each query with a customer who once raised its topic, so that there is something to rank. None repeats."""
    raised_by = defaultdict(list)
    for customer, messages in enumerate(said):
        for message in messages:
            raised_by[message["label"]].append(customer)
    return [(chance.choice(raised_by[q["label"]]), q["text"]) for q in chance.sample(unseen, WARM_UP + QUERIES)]
