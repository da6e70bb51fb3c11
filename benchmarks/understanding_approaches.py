"""The understanding benchmark with each half of the classifier alone, and with both."""

from pathlib import Path
from typing import get_args

from app.dialogue.understanding.classifier import Evidence
from benchmarks.understanding import Reader, held_out, measure


def run(data: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    for evidence in get_args(Evidence):
        read = Reader(evidence)
        own = measure(read, data) | held_out(read)
        figures |= {f"{evidence}_{key}": value for key, value in own.items() if not key.startswith("untouched_")}
    return figures
