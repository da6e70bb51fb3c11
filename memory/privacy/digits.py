"""Runs of digits in a message, however they were typed or said."""

# A list of words reads better as running text than as one quoted word a line.
# ruff: noqa: SIM905

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

_UNITS = {word: n for n, word in enumerate("zero one two three four five six seven eight nine".split())}
_TEENS = {
    word: n
    for n, word in enumerate(
        "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(), 10
    )
}
_TENS = {word: n * 10 for n, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}
_REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_SCALES = {"hundred": 2, "thousand": 3}
_ZEROS = {"oh": 0, "o": 0, "nought": 0}
# What a speech recogniser writes for a digit. They count only between two number words.
_HOMOPHONES = {"won": 1, "to": 2, "too": 2, "for": 4, "ate": 8}
_PAUSES = frozenset({"um", "uh", "er", "erm", "ah", "dash", "hyphen", "space", "then", "and"})

NUMBER_WORDS = frozenset({*_UNITS, *_TEENS, *_TENS, *_REPEATS, *_SCALES})

_TOKEN = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")
_JOINER = re.compile(r"[\s,.…_*·\u2010-\u2015\u200b-\u200d-]{0,6}")


@dataclass(frozen=True)
class Digits:
    start: int
    end: int
    value: str
    """In ASCII, whatever script or words they came in."""


@dataclass(frozen=True)
class Run(Digits):
    """Digits with nothing but spacing, light punctuation and hesitations between them."""

    groups: tuple[Digits, ...]

    @classmethod
    def of(cls, groups: Sequence[Digits]) -> "Run":
        return cls(groups[0].start, groups[-1].end, "".join(group.value for group in groups), tuple(groups))


def runs(text: str) -> list[Run]:
    """Return each run in order: "4111 1111", "four one double one" and "forty-one eleven" are one run each."""
    return [Run.of(groups) for stretch in _stretches(text) if (groups := list(_groups(stretch)))]


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    word: str

    @property
    def is_number(self) -> bool:
        return self.word.isdecimal() or self.word in NUMBER_WORDS


def _stretches(text: str) -> Iterator[list[_Token]]:
    tokens = [_Token(match.start(), match.end(), match[0].lower()) for match in _TOKEN.finditer(text)]
    edge = _Token(0, 0, "")
    stretch: list[_Token] = []
    for (before, token), after in zip(pairwise([edge, *tokens]), [*tokens[1:], edge], strict=False):
        if stretch and not _JOINER.fullmatch(text, before.end, token.start):
            yield stretch
            stretch = []
        # "Oh, 4111" opens with an interjection and "oh four" with a zero.
        opens = text[token.end : after.start] in (" ", "-") and (after.word in NUMBER_WORDS or after.word in _ZEROS)
        if (
            token.is_number
            or (token.word in _ZEROS and (stretch or opens))
            or (token.word in _HOMOPHONES and before.word in _UNITS and after.word in _UNITS)
            or (token.word in _PAUSES and stretch)
        ):
            stretch.append(token)
        elif stretch:
            yield stretch
            stretch = []
    if stretch:
        yield stretch


def _groups(stretch: Sequence[_Token]) -> Iterator[Digits]:
    group: Digits | None = None
    repeat: _Token | None = None
    # How many trailing zeros the next word may fill: one after "forty", two after "hundred".
    room = 0
    for token in stretch:
        word = token.word
        if word in _REPEATS:
            repeat = token
        elif word in _SCALES and group:
            room = _SCALES[word]
            head, tail = group.value[:-3], group.value[-3:]
            # In "four thousand one hundred" the hundred multiplies the one alone.
            within = word == "hundred" and head and tail.startswith("00")
            group = Digits(group.start, token.end, head + tail[-1] + "00" if within else group.value + "0" * room)
        elif value := _value(word):
            if group and not repeat and word in NUMBER_WORDS and value != "0" and len(value) <= room:
                group = Digits(group.start, token.end, group.value[: -len(value)] + value)
            else:
                if group:
                    yield group
                if repeat:
                    value = value[0] * _REPEATS[repeat.word] + value[1:]
                group = Digits((repeat or token).start, token.end, value)
            repeat, room = None, int(word in _TENS)
    if group:
        yield group


def _value(word: str) -> str:
    if word.isdecimal():
        return "".join(str(int(digit)) for digit in word)
    return next((str(table[word]) for table in (_UNITS, _TEENS, _TENS, _ZEROS, _HOMOPHONES) if word in table), "")
