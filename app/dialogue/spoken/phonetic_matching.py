"""Whether what a recogniser wrote could be a known name or reference. Candidates come from one customer's scope.

A near match is tried only on calls, and it verifies nobody.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from jellyfish import metaphone
from rapidfuzz.distance import OSA, Indel

from app.dialogue.text.spelled_out import letters_said
from app.dialogue.text.tokens import fold
from app.dialogue.text.values import with_digits

_ALIKE, _FAINTLY_ALIKE = 0.8, 0.66
_SOUNDS_THE_SAME, _SAME_CONSONANTS = 0.85, 0.67
_SHORTEST_NUMBER = 4
_SPOKEN_DIGITS = {"o": "0", "oh": "0", "won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}


def likeness(heard: str, known: str) -> float:
    """Return how alike two words are, by spelling or by sound, from 0 to 1."""
    heard, known = _letters(heard), _letters(known)
    spelling = Indel.normalized_similarity(heard, known)
    if spelling < 0.5 or metaphone(heard) != metaphone(known):
        return spelling
    # The sound code leaves out vowels, so by itself it would take Jane for John.
    return max(spelling, _SOUNDS_THE_SAME if _vowel(heard) == _vowel(known) else _SAME_CONSONANTS)


def is_their_name(attempts: Sequence[str], name: str) -> bool:
    """Whether the first and the last name were each said or spelled, in one attempt or in different ones."""
    parts = [part for part in name.split() if len(_letters(part)) > 1 and not part.endswith(".")]
    if not parts:
        return False
    words = {word for text in attempts for word in re.findall(r"[^\W\d_][\w'’-]*", text)}
    spellings = [letters_said(text) for text in attempts]
    if (last := _best_likeness(parts[-1], words, spellings)) < _FAINTLY_ALIKE:
        return False
    first = _best_likeness(parts[0], words, spellings)
    return first >= _FAINTLY_ALIKE and (first + last) / 2 >= _ALIKE


def as_on_record(heard: str, name: str) -> str:
    """Spell each word as the record does, where the two cannot be told apart by ear."""
    return " ".join(next((own for own in name.split() if _is_homophone(word, own)), word) for word in heard.split())


def nearest_reference(text: str, references: Sequence[str]) -> str | None:
    """Return the one reference that a number in the text is the end of, or misses by a digit or two."""
    distances: dict[str, int] = {}
    for reference in references:
        number = re.sub(r"\D", "", reference)
        for said in _numbers(text) if len(number) >= _SHORTEST_NUMBER else ():
            distance = 0 if number.endswith(said) else OSA.distance(said, number)
            if distance <= 1 + (len(number) >= 7):
                distances[reference] = min(distance, distances.get(reference, distance))
    nearest = [reference for reference, distance in distances.items() if distance == min(distances.values())]
    return nearest[0] if len(nearest) == 1 else None


def is_exact(text: str, reference: str) -> bool:
    """Whether the text has the reference's number, or the end of it, as it stands."""
    number = re.sub(r"\D", "", reference)
    return number in re.sub(r"\D", "", text) or any(number.endswith(said) for said in _numbers(text))


def _best_likeness(part: str, words: Collection[str], spellings: Sequence[str]) -> float:
    wanted = _letters(part)
    # Any string of letters holds something faintly like a short name.
    sizes, least = (range(len(wanted) - 1, len(wanted) + 2), 0.75) if len(wanted) > 4 else ([len(wanted)], 1)
    stretches = (one[at : at + size] for one in spellings for size in sizes for at in range(len(one) - size + 1))
    spelled = [Indel.normalized_similarity(stretch, wanted, score_cutoff=least) for stretch in stretches]
    return max([*spelled, *(likeness(word, part) for word in words)], default=0)


def _is_homophone(heard: str, known: str) -> bool:
    same_sound = metaphone(_letters(heard)) == metaphone(_letters(known))
    return same_sound and likeness(heard, known) >= _ALIKE and _build(heard) == _build(known)


def _numbers(text: str) -> Iterator[str]:
    """Yield each run of digits, across the pauses and the words that a recogniser makes of them."""
    tokens = re.findall(r"\d+|[a-z]+", with_digits(text.lower()))
    for mended in (tokens, [_SPOKEN_DIGITS.get(token, token) for token in tokens]):
        yield from re.findall(rf"\d{{{_SHORTEST_NUMBER},}}", "".join(mended))


def _letters(word: str) -> str:
    return re.sub(r"[\W\d_]", "", fold(word))


def _vowel(word: str) -> str:
    """Return the first vowel as written, with those that spell one sound taken together."""
    found = re.search(r"e[ao]|a[uw]|[aeiouy]", word)
    return {"eo": "e", "ea": "au", "aw": "au", "y": "i"}.get(found[0], found[0]) if found else ""


def _build(word: str) -> tuple[int, str]:
    """Return a name's runs of vowels and its last vowel, which tell Annie from Anna and Jane from Jan."""
    letters = re.sub("(ie|ey|ee|y)$", "i", re.sub("ah$", "a", _letters(word)))
    return len(re.findall("[aeiouy]+", letters)), letters[-1:] if letters[-1:] in "aeiou" else ""
