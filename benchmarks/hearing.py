"""How well recorded callers are understood, on the first attempt, with no keypad and no answer on file.

Each clip goes from its mu-law file through a call's listener (voice activity, end of turn, recogniser) and then local
understanding, as the answer to the question that the dialogue would have put. Only its first turn counts. The audio
stands still while a model runs, so a pause in it ends a turn as soon as it could on the fastest machine.

Settings were chosen on every other row of each kind. A key that ends in `_held_out` is for the rest. HEARING_CLIPS
names a file in which to keep what was made of each clip.
"""

import asyncio
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from app.dialogue import commands as c
from app.dialogue.flows.verification import NAME_ATTEMPTS
from app.dialogue.reading import Asked, Context, Reader
from app.dialogue.spoken.phonetic_matching import is_their_name
from app.settings import Settings
from app.wiring import load_models
from benchmarks.support.spoken_cases import audio_over_text
from benchmarks.support.voice_clips import recording, rows
from channels.voice import offline
from channels.voice.speech import Speech, load_speech
from channels.voice.transcripts import as_typed
from memory.conversations.events import Expecting
from memory.facts.policy import FieldRule, FieldType, default_policy
from memory.kit.clock import SystemClock

_FIELDS = {
    "zip_code": FieldRule(label="zip code", purpose="To deliver.", type=FieldType.DIGITS),
    "birth_date": FieldRule(label="date of birth", purpose="To send a card.", type=FieldType.DATE),
}
# What is asked for each kind of clip: what the line then expects, and what understanding is told.
_QUESTIONS = {
    "yes_no": (Expecting.YES_NO, Asked.YES_NO, None),
    "phone": (Expecting.ADDRESS, Asked.ADDRESS, None),
    "zip": (Expecting.DIGITS, Asked.VALUE, "zip_code"),
    "digit": (Expecting.DIGITS, Asked.VALUE, "zip_code"),
    "date": (Expecting.DATE, Asked.VALUE, "birth_date"),
    "spelled_name": (Expecting.NAME, Asked.NAME, None),
}
_KEYS = {
    "yes_no_accuracy": ("yes_no",),
    "digits_exact": ("phone", "zip"),
    "dates_exact": ("date",),
    "single_digits_exact": ("digit",),
    "spelled_names_exact": ("spelled_name",),
}
_SAMPLED = {"digit": 110, "spelled_name": 30}
"""At most so many clips of these kinds are played, to keep the run short."""


@dataclass(frozen=True)
class _Result:
    kind: str
    held_out: bool
    wanted: str
    got: str | None
    text: str
    confidence: float


def run(data: Path) -> dict[str, float]:
    settings = Settings()
    speech = load_speech(
        settings.model_files, settings.recognition_model, settings.speech_voice, settings.speech_providers
    )
    models = load_models(settings)
    results = asyncio.run(_play(_clips(data / "speech"), speech, models.reader))
    if keep := os.environ.get("HEARING_CLIPS"):
        Path(keep).write_text("".join(json.dumps(asdict(result)) + "\n" for result in results), encoding="utf-8")
    figures: dict[str, float] = {"clips": len(results)}
    for key, kinds in _KEYS.items():
        figures |= _halves(key, [(r.held_out, r.got == r.wanted) for r in results if r.kind in kinds])
    answers = [result for result in results if result.kind == "yes_no"]
    figures["yes_no_opposite"] = sum(answer.got not in (None, answer.wanted) for answer in answers)
    figures |= _names(rows(data / "evi_identity" / "calls.jsonl"))
    return figures | audio_over_text(data, settings, models)


def _clips(folder: Path) -> list[tuple[Path, dict[str, Any], bool]]:
    by_kind = defaultdict(list)
    for listing in sorted(folder.glob("*/clips.jsonl")):
        for row in rows(listing):
            if row["kind"] in _QUESTIONS and row["value"] is not None:
                by_kind[row["kind"]].append((listing.parent / row["file"], row))
    if not by_kind:
        raise SystemExit(f"{folder} holds no */clips.jsonl. Name the folder that holds the data with DATA=DIR.")
    clips = []
    for kind, found in by_kind.items():
        halved = [(path, row, bool(place % 2)) for place, (path, row) in enumerate(found)]
        # An odd step takes from both halves.
        clips += halved[:: (len(halved) // _SAMPLED[kind] + 1) | 1] if kind in _SAMPLED else halved
    return clips


async def _play(clips: Sequence[tuple[Path, dict[str, Any], bool]], speech: Speech, reader: Reader) -> list[_Result]:
    policy = default_policy()
    context = Context(
        policy.model_copy(update={"fields": policy.fields | _FIELDS}), SystemClock().now().date(), region="US"
    )
    lines = asyncio.Semaphore(speech.scheduler.count)

    async def play(path: Path, row: dict[str, Any], held_out: bool) -> _Result:
        expecting, asked, field = _QUESTIONS[row["kind"]]
        async with lines:
            endings = await offline.play(speech, recording(path).tobytes(), expecting, only_first=True)
        turn = endings[0].turn if endings else None
        commands = reader.read(turn.text, replace(context, asked=asked, field=field)) if turn else []
        text, confidence = (turn.text, turn.confidence or 0) if turn else ("", 0)
        # To the dialogue a lone 0 is a request for a person, so a single digit is scored as the listener wrote it.
        got = text or None if row["kind"] == "digit" else _answer(commands)
        return _Result(row["kind"], held_out, row["value"], got, text, confidence)

    return await asyncio.gather(*(play(*clip) for clip in clips))


def _answer(commands: list[c.Command]) -> str | None:
    for command in commands:
        match command:
            case c.Affirm():
                return "yes"
            case c.Deny():
                return "no"
            case c.GiveAddress(value) | c.StateFact(_, value):
                return value
            case c.Introduce(name):
                return name.lower()
    return None


def _names(calls: list[dict[str, Any]]) -> dict[str, float]:
    """Match each caller's attempts, as the recogniser's first choice, with their own name and with every other."""
    names = [f"{call['profile']['first_name']} {call['profile']['last_name']}" for call in calls]
    own, others, near = [], [], []
    for place, (call, name) in enumerate(zip(calls, names, strict=True)):
        said = [as_typed(turn["text"], Expecting.NAME) for turn in call["turns"] if turn["item"] == "name"]
        own.append((bool(place % 2), is_their_name(said[:NAME_ATTEMPTS], name)))
        for other in sorted(set(names) - {name}):
            others.append((bool(place % 2), is_their_name(said[:NAME_ATTEMPTS], other)))
            near += [others[-1][1]] if set(other.split()) & set(name.split()) else []
    sharing = {"wrong_person_sharing_a_name": sum(near) / len(near)} if near else {}
    return _halves("name_match", own) | _halves("wrong_person", others) | sharing


def _halves(key: str, outcomes: Sequence[tuple[bool, bool]]) -> dict[str, float]:
    parts = {key: [hit for _, hit in outcomes], f"{key}_held_out": [hit for held_out, hit in outcomes if held_out]}
    return {name: sum(hits) / len(hits) for name, hits in parts.items() if hits}
