"""Synthesised callers who stop to think. A comma before a pause keeps the voice from falling."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.support.carrier import RATE
from benchmarks.support.voice_clips import voiced_span
from channels.voice.speech import Synthesiser
from memory.conversations.events import Expecting

_TURNS = Path(__file__).parents[1] / "fixtures" / "paused_turns.txt"


@dataclass(frozen=True)
class Spoken:
    expecting: Expecting
    audio: bytes


async def paused_turns(voice: Synthesiser) -> list[Spoken]:
    turns = []
    for line in _TURNS.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        expecting, _, text = line.partition(" ")
        pieces, audio = re.split(r" \|([\d.]+)\| ", text), b""
        for words, pause in zip(pieces[::2], [*pieces[1::2], 0], strict=True):
            samples = np.frombuffer(await voice.synthesise(words, RATE), np.int16)
            first, last = voiced_span(samples)
            # A sound's faint start and end lie outside its voiced span.
            margin = RATE // 25
            audio += samples[max(first - margin, 0) : last + margin].tobytes()
            audio += bytes(2 * max(int(RATE * float(pause)) - 2 * margin, 0))
        turns.append(Spoken(Expecting(expecting), audio))
    return turns
