"""What the callers of the voice-speed benchmark say."""

import json
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from faster_whisper import decode_audio

from benchmarks.support.carrier import RATE

_CALLS, _YES_OR_NO, _PHONE_NUMBERS = 8, 8, 2
_FRAME = RATE // 100
_LEAD_IN_FRAMES = 30
_EARLIER = ("Our webhook fails with a 401.", "I rotated the credential and it didn't help.")


@dataclass(frozen=True)
class Clip:
    name: str
    audio: bytes
    first_voiced: float
    last_voiced: float
    """Both in seconds from its start."""
    lead_in: str = ""
    """Typed into the call beforehand, so that the assistant asks what this clip answers."""


@dataclass(frozen=True)
class Script:
    clips: list[Clip]
    earlier: tuple[str, ...] | None
    """What this customer said in a chat before. With None the caller is a stranger."""
    tasks: tuple[str, ...] = ()
    """What they call about. The company has an article on each."""


def scripts(data: Path) -> list[Script]:
    """Whole calls first, then answers to questions. Clips are taken by their place in the list, and by nothing else."""
    bank, details = data / "speech/harper_valley", data / "speech/an4_spoken_details"
    found = []
    by_call = groupby(sorted(rows(bank / "clips.jsonl"), key=_file), lambda row: _file(row).rsplit("-", 1)[0])
    for turns in _spread([list(turns) for _, turns in by_call], _CALLS):
        requests = [row for row in turns if row["kind"] == "request"]
        earlier, tasks = (tuple(str(row[field]) for row in requests) for field in ("text", "value"))
        found.append(Script([_clip(bank, row) for row in turns], earlier, tasks))
    answers = rows(details / "clips.jsonl")
    for row in _spread([row for row in answers if row["kind"] == "yes_no"], _YES_OR_NO):
        found.append(Script([_clip(details, row, "It still doesn't work.")], _EARLIER))
    for row in _spread([row for row in answers if row["kind"] == "phone"], _PHONE_NUMBERS):
        found.append(Script([_clip(details, row, "What is the status of my order?")], None))
    return found


def voiced_span(samples: np.ndarray) -> tuple[int, int]:
    """Return the first and the last sample of a voice: 30 ms in a row within 25 dB of the loudest 10 ms.

    It owes nothing to the detector that is being measured.
    """
    frames = samples[: len(samples) // _FRAME * _FRAME].astype(np.float32).reshape(-1, _FRAME)
    level = frames.std(axis=1)
    runs = np.flatnonzero(np.convolve(level >= level.max() * 10 ** (-25 / 20), np.ones(3), "valid") == 3)
    return (int(runs[0]) * _FRAME, (int(runs[-1]) + 3) * _FRAME) if len(runs) else (0, len(samples))


def recording(path: Path) -> np.ndarray:
    return np.asarray(decode_audio(str(path), sampling_rate=RATE) * 32768).astype(np.int16)


def rows(path: Path) -> list[dict[str, Any]]:
    if not path.is_file():
        raise SystemExit(f"{path} is missing. Name the folder that holds the data with DATA=DIR.")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _clip(folder: Path, row: dict[str, Any], lead_in: str = "") -> Clip:
    samples = recording(folder / row["file"])
    first, last = voiced_span(samples)
    start = max(0, first - _LEAD_IN_FRAMES * _FRAME)
    return Clip(row["file"], samples[start:].tobytes(), (first - start) / RATE, (last - start) / RATE, lead_in)


def _file(row: dict[str, Any]) -> str:
    return str(row["file"])


def _spread(items: list[Any], most: int) -> list[Any]:
    count = min(most, len(items))
    return [items[place * len(items) // count] for place in range(count)]
