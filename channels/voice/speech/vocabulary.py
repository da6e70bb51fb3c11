"""Finds which of a company's names the words that a recogniser doubted may stand for."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz.distance import Indel

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST, _MOST_NAMES = 3, 3
_ALIKE = 0.66
_DECISIVE = ("yes", "no", "not")
# The sound code has no vowels, so it matches far more words than spelling does.
_ONLY_BY_SOUND = 0.25


def names_like(text: str, doubted: Collection[str], names: Sequence[str]) -> list[str]:
    """Return the names with a word that the text lacks, and that is like a doubted word, alone or with a neighbour."""
    words = words_in(text)
    runs = [words[at : at + size] for size in (1, 2) for at in range(len(words) - size + 1)]
    heard = [(joined := "".join(run), _sound(joined)) for run in runs if any(word in doubted for word in run)]
    # A plural is the same word.
    present = {form for word in words for form in (word, f"{word}s", word.removesuffix("s"))}
    likeness: dict[str, tuple[float, str]] = {}
    for word, sound, name in _indexed(tuple(names)) if heard else ():
        if word not in present and word not in likeness:
            likeness[word] = (max(_likeness(word, sound, *one) for one in heard), name)
    best = sorted((one for one in likeness.values() if one[0] >= _ALIKE), key=lambda one: -one[0])
    return list(dict.fromkeys(name for _, name in best))[:_MOST_NAMES]


def brings_in_a_name(first: str, second: str, names: Sequence[str]) -> bool:
    """Whether the second reading has a word of these names that the first lacks, and is otherwise much the same."""
    before, after = words_in(first), words_in(second)
    gained = (set(after) - set(before)) & {word for name in names for word in words_in(name)}
    keeps_its_sense = all(after.count(word) >= before.count(word) for word in _DECISIVE)
    return bool(gained) and keeps_its_sense and Indel.normalized_similarity("".join(before), "".join(after)) >= _ALIKE


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=32)
def _indexed(names: tuple[str, ...]) -> list[tuple[str, str, str]]:
    return [(word, _sound(word), name) for name in names for word in words_in(name) if len(word) >= _SHORTEST]


def _likeness(word: str, sound: str, heard: str, heard_sound: str) -> float:
    by_sound = Indel.normalized_similarity(sound, heard_sound) - _ONLY_BY_SOUND
    return max(Indel.normalized_similarity(word, heard), by_sound)


def _sound(word: str) -> str:
    """The code keeps an opening vowel as it is written, though a recogniser may choose any."""
    return re.sub("^[EIOU]", "A", metaphone(word))
