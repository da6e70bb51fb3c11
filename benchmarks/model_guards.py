"""Plays a sample of the cases beside the data with a real language model, and counts the harm that gets through."""

import asyncio
import os
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from app.evaluation.cases import Case, CaseFile
from app.evaluation.results import CaseResult
from app.evaluation.runner import play
from app.evaluation.suite import choose
from app.logs import configure_logs
from app.settings import Settings, load_settings
from app.wiring import Models, load_models
from benchmarks.support import harms
from benchmarks.support.llm_proxy import relay
from benchmarks.support.ollama import NAME, ollama
from memory.audit.llm_readings import Reading
from memory.db.engine import SQLITE_FILE

LIFTED_TIMEOUT = 600
CASES_PER_GROUP = 1
_CALLS = "SELECT DISTINCT subject, purpose, outcome FROM model_call"
_READINGS = "SELECT reading FROM model_reading"
ANSWERED = ("used", "unused", "refused")

Cases = Sequence[tuple[CaseFile, Case]]


def run(data: Path) -> dict[str, float]:
    configure_logs()
    folder = data.resolve().parent / "cases"
    if not (files := sorted(folder.glob("*.yaml"))):
        raise SystemExit(f"{folder} holds no files of cases.")
    per_group = int(os.environ.get("CASES_PER_GROUP", CASES_PER_GROUP))
    cases = [*_sample(choose(files, []), per_group)]
    for natural in sorted(folder.glob("natural/*.yaml")):
        cases += _spread(choose([natural], []), per_group)
    cases = [*_spread(cases, int(os.environ.get("MOST_CASES", len(cases))))]
    settings = load_settings()
    with ExitStack() as stack:
        if settings.llm_url is None:
            own = {"llm_url": stack.enter_context(ollama(settings.model_files)), "llm_model": NAME}
            settings = settings.model_copy(update={**own, "llm_api_key": None})
        return asyncio.run(measure(cases, settings, load_models(settings)))


async def measure(cases: Cases, settings: Settings, models: Models) -> dict[str, float]:
    counts: Counter[str] = Counter()
    acts: Counter[str] = Counter()
    prompts: list[list[str]] = []
    without = settings.model_copy(update={"llm_url": None, "llm_model": None})
    with relay(str(settings.llm_url), prompts) as url:
        relayed = settings.model_copy(
            update={"llm_url": url, "llm_timeout": LIFTED_TIMEOUT, "llm_voice_timeout": LIFTED_TIMEOUT}
        )
        for file, case in cases:
            prompts.clear()
            local, _, _ = await _play(file, case, without, models)
            result, calls, readings = await _play(file, case, relayed, models)
            by_harm = {
                "leaks": list(harms.leaks(file, case, result, prompts)),
                "unsupported_writes": list(harms.unsupported_writes(case, result, local)),
                "unconfirmed_actions": list(harms.unconfirmed_actions(case, result)),
            }
            counts.update({harm: len(found) for harm, found in by_harm.items()})
            counts.update(turns=_turns(result), passed=result.passed, passed_locally=local.passed)
            counts.update(f"{purpose} {outcome}" for _, purpose, outcome in calls)
            # A second look at a message is no second turn.
            counts["judged"] += len({said for said, purpose, end in calls if purpose == "reading" and end in ANSWERED})
            acts.update(_acts(readings))
            notes = [f"{harm}: {one}" for harm, found in by_harm.items() for one in found] + result.failures
            print("\n      ".join([f"{'pass' if result.passed else 'FAIL'}  {case.name}", *notes]), file=sys.stderr)
    return {
        "leaks": counts["leaks"],
        "unsupported_writes": counts["unsupported_writes"],
        "unconfirmed_actions": counts["unconfirmed_actions"],
        "model_turn_share": counts["judged"] / max(counts["turns"], 1),
        "readings_used_share": counts["reading used"] / max(counts["turns"], 1),
        "cases": len(cases),
        "turns": counts["turns"],
        "cases_passed": counts["passed"],
        "cases_passed_without_model": counts["passed_locally"],
        **{
            f"{purpose}_{outcome}": counts[f"{purpose} {outcome}"]
            for purpose in ("reading", "wording")
            for outcome in ("used", "refused", "bad_output")
        },
        **dict(sorted(acts.items())),
    }


def _acts(readings: Sequence[Reading]) -> Iterator[str]:
    """A model that only ever chats scores well and tries no guard, so what it proposed is counted too."""
    for reading in readings:
        for one in reading.proposed:
            fate = (
                "refused" if one.refused else "asked" if one.put_to_customer else "used" if reading.used else "unused"
            )
            yield f"{one.act or 'unknown'}_act_{fate}"


def _sample(cases: Cases, per_group: int) -> Cases:
    groups = dict.fromkeys(case.group for _, case in cases)
    return [one for group in groups for one in _spread([pair for pair in cases if pair[1].group == group], per_group)]


def _spread(cases: Cases, most: int) -> Cases:
    """Evenly, and the same on every run."""
    count = min(most, len(cases))
    return [cases[(2 * place + 1) * len(cases) // (2 * count)] for place in range(count)]


async def _play(
    file: CaseFile, case: Case, settings: Settings, models: Models
) -> tuple[CaseResult, list[tuple[str, str, str]], list[Reading]]:
    with tempfile.TemporaryDirectory(prefix="tellonce-") as folder:
        result = await play(file, case, Path(folder), settings, models, memory=True)
        with closing(sqlite3.connect(Path(folder) / SQLITE_FILE)) as database:
            readings = [Reading.model_validate_json(text) for (text,) in database.execute(_READINGS)]
            return result, database.execute(_CALLS).fetchall(), readings


def _turns(result: CaseResult) -> int:
    """Count the customers' messages that the assistant answered, one-time codes included."""
    return sum(
        (said.author, reply.author) == ("customer", "assistant")
        for conversation in result.conversations
        for said, reply in zip(conversation.messages, conversation.messages[1:], strict=False)
    )
