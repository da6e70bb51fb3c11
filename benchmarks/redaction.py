"""Counts the secrets that redaction keeps, and the ordinary sentences that it changes.

A model wrote and labelled the sentences without seeing the rules. Study errors on the even lines of each file only.
The odd lines give the figures: do not read them, or they measure nothing.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from memory.redaction.markers import MARKER
from memory.redaction.redact import redact

FIXTURES = Path(__file__).parent / "fixtures"
HALVES = {"": slice(0, None, 2), "tuning_": slice(1, None, 2)}


class Sentence(BaseModel):
    text: str
    language: str
    spans: list[str]
    """The parts that must go, or in an ordinary sentence must stay."""


def run(_: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    for prefix, half in HALVES.items():
        for sort, figure, is_wrong in (
            ("secrets", "secrets_kept", is_kept),
            ("ordinary", "ordinary_destroyed", is_cut),
        ):
            sentences = read(sort)[half]
            wrong = [sentence for sentence in sentences if is_wrong(sentence)]
            figures[f"{prefix}{figure}"] = len(wrong) / len(sentences)
            figures[f"{prefix}{sort}"] = len(sentences)
            for language in () if prefix else sorted({sentence.language for sentence in sentences}):
                figures[f"{figure}_{language}"] = _count(wrong, language) / _count(sentences, language)
    return figures


def read(sort: str) -> list[Sentence]:
    lines = (FIXTURES / f"redaction_{sort}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Sentence.model_validate_json(line) for line in lines]


def is_kept(sentence: Sentence) -> bool:
    """A secret counts as kept if any word or group of digits of it is left."""
    around = sentence.text
    for span in sentence.spans:
        around = around.replace(span, " ")
    left = _words(MARKER.sub(" ", redact(sentence.text).text))
    return any(left.count(word) > _words(around).count(word) for span in sentence.spans for word in _words(span))


def is_cut(sentence: Sentence) -> bool:
    """Any change counts, within the labelled parts or not."""
    return redact(sentence.text).text != sentence.text


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text)


def _count(sentences: Sequence[Sentence], language: str) -> int:
    return sum(sentence.language == language for sentence in sentences)
