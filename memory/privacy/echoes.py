"""Patterns that find a deleted value where somebody has repeated it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from memory.words import content_words, identifiers


def echo_pattern(phrases: Iterable[str]) -> re.Pattern[str] | None:
    """Match a phrase's only word, any two of its words that stand side by side, or any code or name in it."""
    parts: set[str] = set()
    for phrase in phrases:
        words = content_words(phrase)
        names = {name.lower() for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", phrase)}
        parts.update(re.escape(word) for word in words if len(words) == 1 or identifiers(word) or word in names)
        parts.update(rf"{re.escape(a)}\W+(?:\w+\W+){{0,2}}?{re.escape(b)}" for a, b in pairwise(words))
        if whole := phrase.strip():
            parts.add(re.escape(whole))
    if not parts:
        return None
    return re.compile(rf"(?<!\w)(?:{'|'.join(sorted(parts, key=len, reverse=True))})(?!\w)", re.IGNORECASE)
