"""Reads a transcript for its form alone: digits, letters, addresses, and words that say nothing."""

import calendar
import re
from dataclasses import dataclass

from text_to_num import text2num

from memory.conversations.events import FREE_FORM, Expecting

CONVERSING = (*FREE_FORM, Expecting.YES_NO, Expecting.CHOICE)
"""Whatever is not dictated."""
CODE_LENGTHS = {Expecting.CODE: 6, Expecting.CALL_IN_CODE: 8}

_UNITS = "zero|one|two|three|four|five|six|seven|eight|nine"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
NUMBER_WORDS = (*f"{_UNITS}|{_TEENS}|{_TENS}".split("|"), "oh", "hundred", "thousand", "double", "triple")
MONTHS = tuple(calendar.month_name[1:])
_TWO_DIGITS = rf"(?:{_TENS})(?:[ -](?!zero)(?:{_UNITS}))?|{_TEENS}"
_HUNDREDS = rf"(?!zero)(?:{_UNITS}) hundred(?: (?:and )?(?:{_TWO_DIGITS})| and (?!zero)(?:{_UNITS}))?"
_THOUSANDS = (
    rf"(?!zero)(?:{_TWO_DIGITS}|{_UNITS}) thousand(?: (?:and )?(?:{_HUNDREDS}|{_TWO_DIGITS}|(?!zero)(?:{_UNITS})))?"
)
_GROUP = rf"(?:(?:double|triple) )?(?:\d+|{_THOUSANDS}|{_HUNDREDS}|{_TWO_DIGITS}|{_UNITS}|oh|o)"
_ONE_GROUP = re.compile(rf"\b{_GROUP}\b", re.I)
_RUN = re.compile(rf"(?<![\w@$£€/:.'’-]){_GROUP}(?:[\s,.-]+{_GROUP})*(?![\w@/:'’])", re.I)
# Among digits, these can only be digits.
_SOUNDS_LIKE = {"won": "one", "to": "two", "too": "two", "tree": "three", "for": "four", "ate": "eight"}
_AROUND_A_CHOICE = frozenset({"number", "option", "press", "please"})
_EMAIL = re.compile(
    r"\b((?:[a-z][ -])*[\w+-]+(?:(?:\.|,? dot |,? underscore |,? dash )[\w+-]+)*)(?:,? at | ?@ ?)"
    r"([\w-]+(?:(?:\.|,? dot )[\w-]+)+)",
    re.I,
)
_SPELLED = re.compile(r"(?<![\w'’])(?:[Dd]ouble[ -])?[A-Z](?:[ ,.-]{1,2}(?:[Dd]ouble[ -])?[A-Z](?![\w'’])){2,}")

YES = frozenset({"yes", "yeah", "yep", "yup", "correct"})
_NO = frozenset({"no", "nope", "nah"})
_HESITATION = re.compile(r"u+[hm]+|e+r+m*|h+m+|m+|a+h+")
_LISTENING = frozenset({"mhm", "hmm", "huh", "oh", "ok", "okay"})


@dataclass(frozen=True)
class Transcript:
    text: str
    confidence: float = 1.0
    """From 0 to 1: how sure the recogniser is of the words that it is least sure of."""


def as_typed(text: str, expecting: Expecting) -> str:
    """Write digits and addresses as the caller would type them, so that codes and card numbers are seen whole."""
    if expecting is Expecting.ADDRESS:
        text = _EMAIL.sub(_join_email, text)
    text = _SPELLED.sub(_join_letters, text)
    if expecting is Expecting.DATE:
        # Where one number ends and the next begins is what tells 1 11 from 11 1.
        return _RUN.sub(lambda run: _in_groups(run[0]), text) if is_mostly_digits(text) else text
    if expecting is Expecting.CHOICE and (number := _choice_number(text)):
        return number
    awaited = expecting in (Expecting.CODE, Expecting.CALL_IN_CODE, Expecting.ADDRESS, Expecting.DIGITS)
    if awaited and (digits := _only_digits(text)):
        return digits

    def join(run: re.Match[str]) -> str:
        groups = [_digits(group) for group in _ONE_GROUP.findall(run[0])]
        digits = "".join(groups)
        # Unasked, "14, 2026" is likelier a date than a number in two groups, and "2.4.1" is a version.
        parted = not re.search(r"\d[.,-]\d", run[0]) or re.fullmatch(r"\d(?:-\d){3,}", run[0])
        dictated = awaited or (parted and (len(digits) >= 10 or len(digits) == len(groups)))
        return digits if dictated and len(digits) >= 3 and len(groups) > 1 else run[0]

    return _RUN.sub(join, text)


def is_mostly_digits(text: str) -> bool:
    return len(digits_in(text)) > len(_words(_ONE_GROUP.sub("", text)))


def digits_in(text: str) -> str:
    return "".join(_digits(group) for group in _ONE_GROUP.findall(text))


def is_spelled(text: str) -> bool:
    return _SPELLED.search(text) is not None


def is_yes_or_no(text: str) -> bool:
    return bool(words := set(_words(text))) and (words <= YES or words <= _NO)


def is_hesitation(text: str) -> bool:
    words = _words(text)
    # "Mm-hmm" is made of the same sounds, and is an answer.
    return bool(words) and all(_HESITATION.fullmatch(word) for word in words) and not re.search(r"\w-\w", text)


def is_only_listening(text: str) -> bool:
    """Whether this is what people murmur while they let someone else go on talking."""
    return all(word in _LISTENING or _HESITATION.fullmatch(word) for word in _words(text))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _choice_number(text: str) -> str:
    words = [word for word in _words(text) if word not in _AROUND_A_CHOICE and not _HESITATION.fullmatch(word)]
    number = _only_digits(_SOUNDS_LIKE.get(words[0], words[0])) if len(words) == 1 else ""
    return number if len(number) == 1 else ""


def _only_digits(text: str) -> str:
    if not _ONE_GROUP.search(text):
        return ""
    spoken = " ".join(_SOUNDS_LIKE.get(word, word) for word in _words(text) if not _HESITATION.fullmatch(word))
    if not _RUN.fullmatch(spoken) or spoken in ("oh", "o"):
        return ""
    # A comma parts "twenty, one" and is gone from `spoken`, so the groups are taken from the text as it was.
    marked = re.sub(r"[a-z]+", lambda word: _SOUNDS_LIKE.get(word[0], word[0]), text.lower())
    return "+" * text.startswith("+") + "".join(_digits(group) for group in _ONE_GROUP.findall(marked))


def _digits(group: str) -> str:
    first, _, rest = group.lower().partition(" ")
    if first in ("double", "triple"):
        return _digits(rest) * (2 if first == "double" else 3)
    if first in ("oh", "o"):
        return "0"
    return group if group.isdecimal() else str(text2num(group.lower(), "en"))


def _in_groups(run: str) -> str:
    groups = " ".join(_digits(group) for group in _ONE_GROUP.findall(run))
    return run if not re.search("[a-z]", run, re.IGNORECASE) else re.sub(r"\b0 (?=\d\b)", "0", groups)


def _join_letters(match: re.Match[str]) -> str:
    letters = re.sub(r"[Dd]ouble[ -](\w)", r"\1\1", match[0])
    return "-".join(re.findall("[A-Z]", letters))


def _join_email(match: re.Match[str]) -> str:
    # A recogniser writes letters that are spelled out with hyphens or spaces between them.
    name = re.sub(r"(?<![\w'])(\w)[ -](?=\w\b)", r"\1", match[1].lower())
    address = f"{name}@{match[2].lower()}"
    for word, mark in (("dot", "."), ("underscore", "_"), ("dash", "-")):
        address = re.sub(f",? {word} ", mark, address)
    before, _, address = address.rpartition(" ")
    return f"{before} {address}".lstrip()
