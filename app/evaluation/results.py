"""What happened in a case, and whether that was what its checks asked for."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel, Field, JsonValue

from app.evaluation.cases import Case, Checks, Conversation
from app.evaluation.writes import Write, differences
from memory.audit.eval_scores import Score
from memory.issues.status import StepStatus


class Source(BaseModel):
    kind: str
    text: str
    recalled: bool
    """It was in the customer's memory before this conversation began."""


class Message(BaseModel):
    author: str = Field(serialization_alias="from")
    text: str
    turn: int | None
    sources: list[Source] = []
    choices: tuple[str, ...] = Field(default=(), exclude_if=lambda choices: not choices)
    spoken: str | None = Field(default=None, exclude_if=lambda spoken: spoken is None)
    """What a voice said, where `text` is what was heard of it."""


class StepResult(BaseModel):
    text: str
    status: StepStatus


class ConversationResult(BaseModel):
    messages: list[Message]
    facts: dict[str, str]
    steps: list[StepResult]
    open_issues: int
    handover: bool
    brief: str | None
    records: dict[str, dict[str, JsonValue]]
    writes: list[Write] = []


class CaseResult(BaseModel):
    name: str
    group: str | None
    passed: bool
    failures: list[str]
    data_dir: str | None
    conversations: list[ConversationResult]
    voice: str | None = Field(default=None, exclude_if=lambda voice: voice is None)


class Report(BaseModel):
    cases: list[CaseResult]


def failures(conversation: Conversation, result: ConversationResult) -> Iterator[str]:
    replies = [message for message in result.messages if message.author == "assistant"]
    for number, turn in enumerate(conversation.turns):
        said = [message.text for message in replies if message.turn == number]
        yield from _patterns(f"the reply to turn {number}", said, turn.has, turn.lacks)
        yield from _patterns(f"what turn {number} recalled", _recalled(result, number), turn.recalls or [], [])
    then = conversation.then
    yield from _patterns("what the assistant said", [reply.text for reply in replies], then.heard, then.never_heard)
    yield from _patterns(
        "the steps tried", [s.text for s in result.steps if s.status.tried], then.tried, then.not_tried
    )
    if result.brief is None and (then.brief_has or then.brief_lacks):
        yield "there is no brief to check, as no handover was opened"
    else:
        yield from _patterns("the brief", [result.brief or ""], then.brief_has, then.brief_lacks)
    yield from _state(then, result)


def score(case: Case, result: CaseResult) -> Score:
    """Count what the labelled turns recalled, and what they should have."""
    retrieved = relevant = needed = found = 0
    for conversation, played in zip(case.conversations, result.conversations, strict=False):
        for number, turn in enumerate(conversation.turns):
            if (labels := turn.recalls) is not None:
                recalled = _recalled(played, number)
                retrieved, needed = retrieved + len(recalled), needed + len(labels)
                relevant += sum(any(_matches(label, text) for label in labels) for text in recalled)
                found += sum(any(_matches(label, text) for text in recalled) for label in labels)
    return Score(retrieved, relevant, needed, found)


def _recalled(result: ConversationResult, turn: int) -> list[str]:
    sources = (source for message in result.messages if message.turn == turn for source in message.sources)
    return list(dict.fromkeys(source.text for source in sources if source.recalled))


def found_in_files(folder: Path, texts: Iterable[str]) -> Iterator[str]:
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        content = path.read_bytes().decode(errors="replace").casefold()
        yield from (f'"{text}" is in {path.relative_to(folder)}' for text in texts if text.casefold() in content)


def _state(then: Checks, result: ConversationResult) -> Iterator[str]:
    for field, pattern in then.facts.items():
        value = result.facts.get(field)
        if not _matches(pattern, value):
            yield f"{field} is {_shown(value)}, and should be {_shown(pattern)}"
    if then.open_issues is not None and then.open_issues != result.open_issues:
        yield f"{result.open_issues} issues are open, and should be {then.open_issues}"
    if then.handover is not None and then.handover != result.handover:
        yield "a handover was opened" if result.handover else "no handover was opened"
    if then.writes is not None:
        yield from differences(then.writes, result.writes)
    for record, patterns in then.records.items():
        for key, pattern in patterns.items():
            held = result.records.get(record, {}).get(key)
            if not _matches(pattern, value := None if held is None else str(held)):
                yield f"the {key} of {record} is {_shown(value)}, and should be {_shown(pattern)}"


def _patterns(where: str, texts: list[str], wanted: list[str], unwanted: list[str]) -> Iterator[str]:
    joined = "\n".join(texts)
    for pattern in wanted:
        if not any(_matches(pattern, text) for text in [joined, *texts] if text):
            yield f'"{pattern}" is not in {where}'
    for pattern in unwanted:
        if any(_matches(pattern, text) for text in [joined, *texts] if text):
            yield f'"{pattern}" is in {where}'


def _matches(pattern: str | None, value: str | None) -> bool:
    return pattern is value if pattern is None or value is None else bool(re.search(pattern, value, re.IGNORECASE))


def _shown(text: str | None) -> str:
    return "nothing" if text is None else f'"{text}"'
