"""How often a troubleshooting guide ends at the right node, when every answer is a real person's own words.

Each FloDial flowchart is declared as a guide of one company, and each path that has a real reply at every branch is
played in an anonymous chat, from a real opening. Asked again, the customer gives another real reply of the same label,
or else a plain yes or no. A path fails if its guide is not found, if a question is asked a third time, or if a wrong
answer is taken. The openings were written for other paths, so one that the reply takes as known may be wrong for this
one: the customer then says so.

Errors were studied on the even replies and openings only. Each `untouched_` figure is for the odd ones alone.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from app.dialogue.state import Question, State
from app.settings import Settings
from app.wiring import Application, build
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.knowledge.articles import GUIDE
from memory.knowledge.gaps import FAULT

TENANT = "flodial"
SEED = 1
ROUNDS = 3
"""Each path is played this often, with other replies and openings."""
_BRANCHES = ("yes", "no")

Row = dict[str, Any]


@dataclass(frozen=True)
class Case:
    guide: str
    opening: str
    answers: dict[str, tuple[str, list[str]]]
    """For each question on the path, its label and the real replies that have it."""
    conclusion: str


@dataclass
class Played:
    is_found: bool = False
    is_solved: bool = False
    asked: list[str] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)

    @property
    def asked_again(self) -> int:
        return len(self.asked) - len(set(self.asked))


def guides(data: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    parts = {"": slice(None), "untouched_": slice(1, None, 2)}
    for prefix, played in zip(parts, play(data, [*parts.values()]), strict=True):
        if played:
            questions = sum(len(set(one.asked)) for one in played)
            figures |= {
                f"{prefix}guides_solved": mean(one.is_solved for one in played),
                f"{prefix}guides_solved_at_first_asking": mean(one.is_solved and not one.asked_again for one in played),
                f"{prefix}guides_found": mean(one.is_found for one in played),
                f"{prefix}guide_questions_asked_again": sum(one.asked_again for one in played) / max(questions, 1),
                f"{prefix}guide_paths": len(played) // ROUNDS,
            }
    return figures


def play(data: Path, parts: Sequence[slice]) -> list[list[Played]]:
    """Play the paths once for each part of the replies and openings."""
    charts, openings, replies = (
        _rows(data / "flodial" / f"{name}.jsonl") for name in ("guides", "openings", "replies")
    )

    async def every(application: Application) -> list[list[Played]]:
        return [
            [await _play(application, case) for case in _cases(charts, openings[part], replies[part])] for part in parts
        ]

    with TemporaryDirectory() as folder:
        application = build(Settings(data_dir=Path(folder), database_url=None, llm_url=None))
        with closing(application.store):
            with application.store.writing() as memory:
                setup = {"agents": {"default": {}}, "procedures": {one["guide"]: _declared(one) for one in charts}}
                memory.agents.publish(
                    memory.tenants.create(TENANT, "our company"), yaml.safe_dump(setup), author="benchmark"
                )
            return asyncio.run(every(application))


def _declared(chart: Row) -> Row:
    """Its one example is its description, so that no opening is both declared and played."""
    nodes, steps = chart["nodes"], []
    for key in dict.fromkeys(node for path, end in _paths(chart, chart["start"]) for node in (*path, end)):
        text = nodes[key]["text"].strip().replace("{", "{{").replace("}", "}}")
        branches = {label: f"node_{nodes[key][label]}" if label in nodes[key] else "end" for label in _BRANCHES}
        asks = any(label in nodes[key] for label in _BRANCHES)
        steps.append({"name": f"node_{key}", **({"ask": text, **branches} if asks else {"end": text})})
    return {"guide": True, "description": chart["problem"], "examples": [chart["problem"]], "steps": steps}


def _paths(chart: Row, key: str) -> Iterator[tuple[dict[str, str], str]]:
    """Yield the answers that lead to each last node."""
    if not (labels := [label for label in _BRANCHES if label in chart["nodes"][key]]):
        yield {}, key
    for label in labels:
        for path, end in _paths(chart, chart["nodes"][key][label]):
            yield {key: label} | path, end


def _cases(charts: Sequence[Row], openings: Sequence[Row], replies: Sequence[Row]) -> Iterator[Case]:
    random, real = Random(SEED), defaultdict(list)
    for row in replies:
        real[row["guide"], row["node"], row["label"]].append(row["reply"])
    for chart in [*charts] * ROUNDS:
        name = chart["guide"]
        told = [row["text"] for row in openings if row["guide"] == name] or [chart["problem"]]
        for path, end in _paths(chart, chart["start"]):
            own = {key: sorted({*real[name, key, label]}) for key, label in path.items()}
            if all(own.values()):
                answers = {f"node_{key}": (path[key], random.sample(own[key], len(own[key]))) for key in path}
                yield Case(name, random.choice(told), answers, chart["nodes"][end]["text"].strip())


async def _play(application: Application, case: Case) -> Played:
    line, played = await application.assistant.open(Arrival(TENANT, Channel.CHAT)), Played()
    text: str | None = case.opening
    for key in range(3 * len(case.answers) + 3):
        if text is None:
            break
        said = await application.assistant.hear(line, text, str(key))
        await application.assistant.settled()
        with application.store.reading() as memory:
            visit = memory.visits.with_ticket(line.ticket)
            [reply] = [event for event in memory.log.events(visit) if event.reply_to == said.id]
            taken = {
                saying["slot"]: saying["picked"]
                for run in memory.runs.in_conversation(visit.scope, visit.conversation)
                for saying in json.loads(run.request)["sayings"]
                if saying.get("picked")
            }
            is_found = any(issue.article == GUIDE + case.guide for issue in memory.issues.all(visit.scope))
        if FAULT in reply.sources:
            raise RuntimeError(f"The turn failed on: {text}")
        played.transcript += [text, reply.text]
        played.is_found |= is_found
        wrong = [slot for slot, (label, _) in case.answers.items() if taken.get(slot, [label]) != [label]]
        if is_found and not wrong and taken.keys() >= case.answers.keys():
            played.is_solved = case.conclusion in reply.text
            break
        text = _next_words(case, State.load(visit.state), played, wrong)
    return played


def _next_words(case: Case, state: State, played: Played, wrong: Sequence[str]) -> str | None:
    if wrong:
        return "That's wrong." if {*wrong} <= {*state.assumed} else None
    if (awaiting := state.awaiting) is None:
        return None
    if awaiting.question is Question.ARTICLE and GUIDE + case.guide in awaiting.about:
        return str(awaiting.about.index(GUIDE + case.guide)) if awaiting.form else "Yes"
    if awaiting.question is Question.MEANING:
        return "No"
    if awaiting.question is not Question.GUIDE or not played.is_found or awaiting.detail not in case.answers:
        return None
    label, replies = case.answers[awaiting.detail]
    times = played.asked.count(awaiting.detail)
    played.asked.append(awaiting.detail)
    return [*replies, label.capitalize()][times] if times < 2 else None


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
