"""Runs of digits in a message, however they were typed or said."""

# A list of words reads better as running text than as one quoted word a line.
# ruff: noqa: SIM905

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from memory.redaction.vocabulary import folded

_UNITS = {word: n for n, word in enumerate("zero one two three four five six seven eight nine".split())}
_TEENS = {
    word: n
    for n, word in enumerate(
        "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(), 10
    )
}
_TENS = {word: n * 10 for n, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}
_SPANISH = {
    word: n
    for n, word in enumerate(
        """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete
        dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete
        veintiocho veintinueve""".split()
    )
}
_SPANISH_TENS = {
    word: n * 10 for n, word in enumerate("treinta cuarenta cincuenta sesenta setenta ochenta noventa".split(), 3)
}
_SPANISH_HUNDREDS = {"cien": 100} | {
    word: n * 100
    for n, word in enumerate(
        """ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos
        novecientos""".split(),
        1,
    )
}
_REPEATS = {"doble": 2, "double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_SCALES = {"hundred": 2, "thousand": 3, "mil": 3}
_ZEROS = {"oh": 0, "o": 0, "nought": 0}
# What a speech recogniser writes for a digit. They count only between two number words.
_HOMOPHONES = {"won": 1, "to": 2, "too": 2, "for": 4, "ate": 8}
_PAUSES = frozenset(
    {"um", "uh", "er", "erm", "ah", "dash", "hyphen", "space", "then", "and", "eh", "guion", "luego", "y"}
)
_VALUES = _UNITS | _TEENS | _TENS | _SPANISH | _SPANISH_TENS | _SPANISH_HUNDREDS | _ZEROS | _HOMOPHONES

NUMBER_WORDS = frozenset({*_VALUES, *_REPEATS, *_SCALES} - {*_ZEROS, *_HOMOPHONES, "once"})
"""Without those that are other words too, and count only among these."""

_TOKEN = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")
_JOINER = re.compile(r"[\s,.…_*·\u2010-\u2015\u200b-\u200d-]{0,6}")
_BETWEEN_NUMBERS = re.compile(r"[,\n]|\.\s|\b(?:and|y)\b")
_UNIT_BEFORE = re.compile(r"(?:(?:[$€£₹+]|\b(?:usd|eur|gbp|rs\.?)) ?|(?<![a-z])\d[/:])\Z", re.I)
_UNIT_AFTER = re.compile(
    r"[/:]\d|\s?(?:[%$€£]|(?:dollars?|euros?|pounds?|quid|bucks|rupees|usd|eur|gbp|times|tries|attempts|points|miles|units|mm|cm|kg"
    r"|days?|hours?|min(?:ute)?s?|sec(?:ond)?s?|years?|characters|d[oó]lares|pesos|soles|veces|intentos|puntos|d[ií]as"
    r"|horas|minutos|segundos|años|caracteres)\b)",
    re.I,
)
_DATE_OR_AMOUNT = re.compile(
    r"(?:19|20)\d\d([-.])[01]?\d\1[0-3]?\d|[0-3]?\d([-.])[0-3]?\d\2(?:19|20)\d\d|[\d,]+\.\d\d|[\d.]+,\d\d"
    r"|\d\d?\.\d\d?\.[\d.]+"
)
_PART_OF_NAME = re.compile(r"[^\W\d][-_]?\Z")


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


def numbers_in(text: str, run: Run) -> list[Run]:
    """Return the separate numbers that a run may be: "4471, 4472" is two, and so is "ORD-2044 7306"."""
    found: list[list[Digits]] = [[run.groups[0]]]
    for before, group in pairwise(run.groups):
        joiner = text[before.end : group.start]
        typed = [len(one.value) if text[one.start].isdecimal() else 0 for one in (before, group)]
        ends_name = (
            len(found[-1]) == 1 and is_part_of_name(text, before) and joiner.isspace() and typed[0] not in (0, 2)
        )
        if (
            ends_name
            or (_BETWEEN_NUMBERS.search(joiner) and (max(typed) > 3 or (typed[0] == 3 and typed[1] < 3)))
            or (max(typed) > 3 and not min(typed))
            or (joiner == " " and typed[0] > 2 and group is run.groups[-1] and _UNIT_AFTER.match(text, group.end))
        ):
            found.append([])
        found[-1].append(group)
    return [Run.of(groups) for groups in found]


def is_quantity(text: str, run: Digits) -> bool:
    """Tell whether the digits are written as an amount, a date, a time, a version or an international number."""
    return bool(
        _UNIT_BEFORE.search(text, max(0, run.start - 5), run.start)
        or _UNIT_AFTER.match(text, run.end)
        or _DATE_OR_AMOUNT.fullmatch(text, run.start, run.end)
    )


def is_part_of_name(text: str, run: Digits) -> bool:
    """Tell whether the digits belong to something like ORD-1001 or E4417."""
    return bool(_PART_OF_NAME.search(text, max(0, run.start - 2), run.start)) or text[run.end : run.end + 1].isalpha()


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    word: str

    @property
    def is_number(self) -> bool:
        return self.word.isdecimal() or self.word in NUMBER_WORDS


def _stretches(text: str) -> Iterator[list[_Token]]:
    tokens = [_Token(match.start(), match.end(), match[0]) for match in _TOKEN.finditer(folded(text))]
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
            or (token.word in _ZEROS and (stretch or opens) and not _means_or(before, token))
            or (token.word == "once" and any(_is_spanish(one.word) for one in (before, after)))
            or (token.word in _HOMOPHONES and before.word in _UNITS and after.word in _UNITS)
            or (token.word in _PAUSES and stretch)
        ):
            stretch.append(token)
        elif stretch:
            yield stretch
            stretch = []
    if stretch:
        yield stretch


def _is_spanish(word: str) -> bool:
    return word in _SPANISH or word in _SPANISH_TENS or word in _SPANISH_HUNDREDS


def _means_or(before: _Token, token: _Token) -> bool:
    return token.word == "o" and (_is_spanish(before.word) or (before.word.isdecimal() and len(before.word) > 2))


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
            if (
                group
                and not repeat
                and (word in NUMBER_WORDS or word == "once")
                and value != "0"
                and len(value) <= room
            ):
                group = Digits(group.start, token.end, group.value[: -len(value)] + value)
            else:
                if group:
                    yield group
                if repeat:
                    value = value[0] * _REPEATS[repeat.word] + value[1:]
                group = Digits((repeat or token).start, token.end, value)
            repeat, room = None, 2 if word in _SPANISH_HUNDREDS else int(word in _TENS or word in _SPANISH_TENS)
    if group:
        yield group


def _value(word: str) -> str:
    if word.isdecimal():
        return "".join(str(int(digit)) for digit in word)
    return str(_VALUES.get(word, ""))
