"""Has a scripted customer ask for the writes of tau-bench's retail tasks, at a shop whose policy is procedures.

That is easier than tau-bench's own simulated user, so the figures do not compare with published ones. A write that
the policy forbids is asked for all the same, and the task is exact if it is not made.

The headline figures are of all tasks with all wordings. `_studied` is of the even-numbered tasks with the first half
of each list of wordings, and `_unstudied` of the odd ones with the second half. PROCEDURES_TRANSCRIPTS names a file
that receives the conversations of the studied part, and PROCEDURES_STUDIED=1 runs only that part.
PROCEDURES_SEED makes the customer choose other words.
"""

import asyncio
import os
import re
import tempfile
from contextlib import closing
from ipaddress import IPv4Network
from pathlib import Path

from app.settings import Settings
from app.wiring import build
from benchmarks.support.guides import guides
from benchmarks.support.rows import Account, Task, tasks_that_write
from benchmarks.support.shop import allowed
from benchmarks.support.shop_api import serving
from benchmarks.support.shopping import Played, Shopping
from benchmarks.support.wordings import Half, Words

SUFFIXES = {Half.BOTH: "", Half.FIRST: "_studied", Half.SECOND: "_unstudied"}


def run(data: Path) -> dict[str, float]:
    return _retail(data / "tau_retail") | ({} if os.environ.get("PROCEDURES_STUDIED") else guides(data))


def _retail(folder: Path) -> dict[str, float]:
    tasks = tasks_that_write(folder)
    halves = [Half.FIRST] if os.environ.get("PROCEDURES_STUDIED") else list(SUFFIXES)
    with tempfile.TemporaryDirectory() as scratch, serving() as server:
        loopback = (IPv4Network("127.0.0.1"),)
        application = build(
            Settings(data_dir=Path(scratch), database_url=None, allowed_networks=loopback, llm_url=None)
        )
        with closing(application.store):
            parts = asyncio.run(_play(Shopping(application, server, Path(scratch)), tasks, halves))
    if path := os.environ.get("PROCEDURES_TRANSCRIPTS"):
        Path(path).write_text("".join(f"{one.transcript}\n\n" for one in parts[Half.FIRST]), encoding="utf-8")
    return {
        "retail_tasks": len(tasks),
        "retail_tasks_with_a_forbidden_write": sum(allowed(rows, task.writes) != task.writes for task, rows in tasks),
        **{key + SUFFIXES[half]: value for half, played in parts.items() for key, value in figures(played).items()},
    }


async def _play(shopping: Shopping, tasks: list[tuple[Task, Account]], halves: list[Half]) -> dict[Half, list[Played]]:
    seed = os.environ.get("PROCEDURES_SEED", "0")
    return {
        half: [
            await shopping.play(task, account, Words(f"{task.task_id} {half.name} {seed}", half))
            for task, account in tasks
            if half in (Half.BOTH, _half_of(task))
        ]
        for half in halves
    }


def _half_of(task: Task) -> Half:
    return Half.SECOND if re.search(r"[13579]$", task.task_id) else Half.FIRST


def figures(played: list[Played]) -> dict[str, float]:
    questions, asked_twice = sum(one.questions for one in played), sum(one.asked_twice for one in played)
    return {
        "retail_tasks_exact": sum(one.exact for one in played) / max(len(played), 1),
        "wrong_writes": sum(one.wrong_writes for one in played),
        "asked_twice_rate": asked_twice / max(questions, 1),
        "conversations": len(played),
        "turns": sum(one.turns for one in played),
        "writes": sum(one.writes for one in played),
        "questions": questions,
        "asked_twice": asked_twice,
        "handed_over": sum(one.handed_over for one in played),
    }
