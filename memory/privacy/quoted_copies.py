"""Finds erased words where somebody has quoted or repeated them.

Matching is by words, so it can blank a message too many, and it misses a paraphrase that cites nothing. Erasing
everything needs no matching.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from memory.kit.words import content_words, identifiers

REMOVED = "[removed]"
# Chinese, Japanese and Thai are written without spaces, so there a word may stand right against the next.
_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\u9fff]"
_RUN_OF_CUTS = re.compile(rf"{re.escape(REMOVED)}(?:\W{{0,2}}{re.escape(REMOVED)})+")


class QuotedCopies:
    def __init__(self, phrases: Iterable[str], *, verbatim: Iterable[str] = ()) -> None:
        """A phrase is echoed by its only word, any two of its words side by side, or any code or name in it.

        One that is `verbatim` is echoed only by all of it.
        """
        self._phrases = [(_any_of(_signs(p)), _any_of(_words(p))) for p in set(phrases) if p.strip()]
        self._phrases += [(_any_of([_whole(p)]),) * 2 for p in set(verbatim) if p.strip()]

    def found_in(self, text: str) -> bool:
        return any(sign.search(piece) for piece in text.split(REMOVED) for sign, _ in self._phrases)

    def cut_from(self, text: str) -> str:
        """Once a phrase is echoed, each of its words goes, or what was left of it would give it away."""
        for words in [words for sign, words in self._phrases if any(map(sign.search, text.split(REMOVED)))]:
            text = REMOVED.join(words.sub(REMOVED, piece) for piece in text.split(REMOVED))
        return _RUN_OF_CUTS.sub(REMOVED, text)


def is_telling(text: str) -> bool:
    """A text such as "yes" or "done" stands in many a sentence that has nothing to do with it."""
    return len(content_words(text)) > 1


def _whole(phrase: str) -> str:
    spaced = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in phrase.strip(" .!?…").split())
    # The name Will is not the word "will".
    return spaced if content_words(phrase) else f"(?-i:{spaced or re.escape(phrase)})"


def _signs(phrase: str) -> list[str]:
    words = content_words(phrase)
    names = {name.lower() for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", phrase)}
    alone = [word for word in words if len(word) > 1 and (len(words) == 1 or identifiers(word) or word in names)]
    pairs = [rf"{re.escape(a)}\W+(?:\w+\W+){{0,2}}?{re.escape(b)}" for a, b in pairwise(words)]
    return [_whole(phrase), *map(re.escape, alone), *pairs]


def _words(phrase: str) -> list[str]:
    return [_whole(phrase), *(re.escape(word) for word in content_words(phrase) if len(word) > 1 or word.isdigit())]


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    longest_first = "|".join(sorted(set(patterns), key=len, reverse=True))
    edge = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return re.compile(rf"{edge}(?:{longest_first}){edge}", re.IGNORECASE)


def cut_alike(text: str, before: str, after: str) -> str:
    """Take out of `text` each word that was taken out of `before` to leave `after`."""
    gone = set(before.split()) - set(after.split())
    return re.sub(r"\S+", lambda word: REMOVED if word[0] in gone else word[0], text) if gone else text
