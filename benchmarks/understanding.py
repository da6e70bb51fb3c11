"""How well messages by real people are read and answered, with no language model.

Messages are read by the reader that serves users, in the context that the engine would give it. Each `untouched_`
figure is for the odd rows alone: errors were studied, and thresholds chosen, on the even rows only.
"""

import json
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple
from datetime import date
from pathlib import Path
from statistics import mean, quantiles
from typing import Any

import yaml

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.context import question_in
from app.dialogue.reading import Asked, Context
from app.dialogue.text.language import detect_language
from app.settings import Settings
from app.wiring import Models, load_models
from benchmarks.support import answers
from memory.facts.policy import default_policy
from memory.issues.status import StepStatus

_FIXTURES = Path(__file__).with_name("fixtures")

Row = dict[str, Any]
Marks = dict[str, list[bool | None]]
"""For each figure, a mark for each row. None where the figure does not apply to the row."""

_SHORT_REPLIES: dict[str, Callable[[Command], bool]] = {
    "yes": lambda command: command == c.Affirm(),
    "no": lambda command: command == c.Deny(),
    "maybe": lambda command: command == c.Unsure(),
    "repeat": lambda command: command == c.AskRepeat(),
    "goodbye": lambda command: command == c.Social("goodbye"),
    "thank_you": lambda command: command == c.Social("thank"),
    "are_you_a_bot": lambda command: command == c.AskAboutAssistant(),
    "change_language": lambda command: isinstance(command, c.StateFact) and command.field == "language",
}
_QUESTIONS = {"yes_no": "Is that right?", "step_outcome": "Switch it off and on again."}


class Timed:
    def __init__(self, models: Models) -> None:
        self._reader = models.reader
        self._policy = default_policy()
        self.seconds: list[float] = []

    def __call__(self, text: str, asked: Asked = Asked.NOTHING, question: str = "") -> list[Command]:
        context = Context(self._policy, date(2027, 3, 1), asked, question)
        start = time.thread_time()
        commands = self._reader.read(text, context)
        self.seconds.append(time.thread_time() - start)
        return commands


def run(data: Path) -> dict[str, float]:
    read = Timed(models := load_models(Settings()))
    figures = measure(read, data) | held_out(read)
    percentiles = quantiles(read.seconds, n=100)
    figures |= {"cpu_ms_p50": 1000 * percentiles[49], "cpu_ms_p99": 1000 * percentiles[98]}
    return figures | answers.run(data, models)


def held_out(read: Timed) -> dict[str, float]:
    """The share of our own held-out messages that give the command that they should, in each language."""

    def gives(wanted: str, commands: list[Command]) -> bool:
        kind, *values = wanted.split()
        return any(
            type(command).__name__ == kind and set(values) <= set(map(str, astuple(command))) for command in commands
        )

    messages = yaml.load(
        Path(__file__).with_name("fixtures").joinpath("understanding_messages.yaml").read_bytes(), yaml.BaseLoader
    )
    return {
        f"held_out_accuracy_{language}": mean(
            gives(row[0], read(row[column], Asked(asked), _QUESTIONS.get(asked, "")))
            for asked, own in messages.items()
            for row in own
        )
        for column, language in enumerate(("en", "es"), 1)
    } | {"fresh_reply_accuracy": mean(row["label"] == _verdict(read, row) for row in rows(_FIXTURES, "replies.jsonl"))}


def measure(read: Timed, data: Path) -> dict[str, float]:
    marks = (
        _confirmations(read, data)
        | _people(read, data)
        | _steps(read, data)
        | _others(read, data)
        | _replies(read, data)
    )
    return {
        f"{prefix}{key}": float(mean(mark for mark in row_marks[part] if mark is not None))
        for prefix, part in (("", slice(None)), ("untouched_", slice(1, None, 2)))
        for key, row_marks in marks.items()
    }


def rows(data: Path, *patterns: str) -> list[Row]:
    found: list[Row] = []
    for pattern in patterns:
        if not (paths := sorted(data.glob(pattern))):
            raise SystemExit(f"{data / pattern} is missing.")
        for path in paths:
            found += [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    return found


def confirmation(commands: Sequence[Command]) -> str:
    if c.Deny() in commands:
        return "no" if all(isinstance(command, c.Deny | c.Social) for command in commands) else "correction"
    return "yes" if c.Affirm() in commands else "neither"


def step_status(commands: Sequence[Command], step: str) -> str:
    """The status of the reported step that shares most words with the labelled one."""

    def stems(text: str) -> set[str]:
        return {word[:4] for word in re.findall(r"\w{3,}", text.lower())} - {"the", "and", "trie"}

    steps = [command for command in commands if isinstance(command, c.ReportStep) and command.status.tried]
    best = max(steps, key=lambda found: len(stems(found.text or "") & stems(step)), default=None)
    if not best or not stems(best.text or "") & stems(step):
        return "not_tried"
    return {StepStatus.FAILED: "tried_failed", StepStatus.WORKED: "tried_worked"}.get(best.status, "tried")


def _confirmations(read: Timed, data: Path) -> Marks:
    pairs = [
        (row["label"], confirmation(read(row["reply"], Asked.YES_NO, question_in(row["system"]))))
        for row in rows(data, "sgd_confirmations/replies.jsonl")
    ]
    return {
        "confirmation_accuracy": [label == found for label, found in pairs],
        "false_yes_rate": [None if label == "yes" else found == "yes" for label, found in pairs],
    }


def _verdict(read: Timed, row: Row) -> str | None:
    commands = read(row["reply"], Asked.YES_NO, question_in(row["question"]))
    return "no" if c.Deny() in commands else "yes" if c.Affirm() in commands else None


def _replies(read: Timed, data: Path) -> Marks:
    told = [row for row in rows(data, "flodial/replies.jsonl") if row["label"] in ("yes", "no")]
    pairs = [(row["label"], _verdict(read, row)) for row in told]
    return {
        "reply_accuracy": [label == found for label, found in pairs],
        "reply_opposite_rate": [found not in (label, None) for label, found in pairs],
    }


def _people(read: Timed, data: Path) -> Marks:
    pairs = [
        (row["asks_for_human"], any(isinstance(one, c.WantPerson | c.WantCallback) for one in read(row["text"])))
        for row in rows(data, "nlupp/messages.jsonl", "bitext_human_requests/messages.jsonl")
    ]
    return {
        "human_request_recall": [found if label else None for label, found in pairs],
        "human_request_false_rate": [None if label else found for label, found in pairs],
    }


def _steps(read: Timed, data: Path) -> Marks:
    pairs = [
        (row["status"], step_status(read(row["text"]), row["step"]))
        for row in rows(data, "twitter_care/already_tried.jsonl")
    ]
    return {
        "step_status_accuracy": [label == found for label, found in pairs],
        "false_tried_rate": [found != "not_tried" if label == "not_tried" else None for label, found in pairs],
    }


def _others(read: Timed, data: Path) -> Marks:
    messages = rows(data, "banking77/test.jsonl", "hint3_live_chat/*/test.jsonl")
    return {
        "false_fact_rate": [any(isinstance(found, c.StateFact) for found in read(row["text"])) for row in messages],
        "false_language_rate": [detect_language(row["text"], ("es", "fr", "de", "pt")) is not None for row in messages],
        "short_reply_accuracy": [
            any(map(_SHORT_REPLIES[row["label"]], read(row["text"], Asked.YES_NO, _QUESTIONS["yes_no"])))
            if row["label"] in _SHORT_REPLIES
            else None
            for row in rows(data, "clinc_short_replies/messages.jsonl")
        ],
    }
