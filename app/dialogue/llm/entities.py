"""The numbers, amounts, dates, links and references of a text, in forms that survive rewording and translation."""

import re
import unicodedata
from collections.abc import Iterator

from babel.dates import get_day_names, get_month_names
from text_to_num import alpha2digit

# Thai, Chinese, Japanese and Korean put no space after a link.
_ENDS_A_LINK = r"\s<>“”\"\u0e00-\u0e7f\u3000-\ud7af\uff00-\uffef"
LINK = re.compile(
    rf"(?:\w+://|[\w.+-]+@)[^{_ENDS_A_LINK}]*[^{_ENDS_A_LINK}.,;:!?)]"
    rf"|(?<![\w.-])[\w-]+(?:\.[\w-]+)*\.[a-z]{{2,}}\b(?:/[^{_ENDS_A_LINK}]*[\w/])?",
    re.ASCII,
)
REFERENCE = re.compile(r"\b(?=[\w-]*[\d_])(?=[A-Za-z]|[\w-]*[A-Z][\w-]*\d)\w+(?:-\w+)*", re.ASCII)
"""Such as ORD-7001 or 1Z999. "30-day" and "8am" are none."""
MONTHS = dict(get_month_names("wide", locale="en"))
_NUMBER = r"\d+(?:[.,:/]\d+)*"
_MONTH = "|".join(MONTHS.values())
_DAY = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)? (?:of )?({_MONTH})\b|\b({_MONTH}) (\d\d?)(?:st|nd|rd|th)?\b")
# "May" is a month only beside a number.
_NAMES = re.compile(rf"\b(?!May\b)({_MONTH}|{'|'.join(get_day_names('wide', locale='en').values())})")
_MEASURE = re.compile(
    rf"([$€£¥₹]?) ?({_NUMBER})"
    r"(?: ?(%|[$€£¥₹]|[ap]m\b|[A-Z]{3}\b|[KMGT]b?[Bb](?:ps)?\b)|[ -](?:\w+ )?(second|minute|hour|day|week|month|year))?"
)
_ANY_NUMBER = re.compile(r"\d{1,3}(?:[.,'\u00a0\u202f]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)?")
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s", re.M)
SPELLED_IN = ("en", "es", "fr", "de", "pt", "it", "nl")


def figures(text: str) -> set[str]:
    """Of an English text. A number goes with its unit, so that "30 days, $5" cannot become "5 days, $30"."""
    return set(_figures(text))


def bare_figures(text: str, language: str | None = None) -> dict[str, str]:
    """Of a text in any language, so without units: each as it is written, under its plain form.

    With a `language`, numbers in words count too.
    """
    names, rest = _taken_apart(_LIST_NUMBER.sub(" ", text), language)
    plain_names = {re.sub(r"^https?://", "", name.casefold()).rstrip("/"): name for name in names}
    return plain_names | {_plain(number): number for number in _ANY_NUMBER.findall(rest)}


def in_digits(text: str, language: str | None) -> str:
    """A lone "one" is mostly a pronoun or an article, and stays."""
    return alpha2digit(text, language, 2) if language in SPELLED_IN else text


def missing_from(source: str, text: str, language: str | None = None) -> list[str]:
    """Return the bare figures of a text that its source lacks. Both are in this language, if one is given."""
    known = bare_figures(source) | bare_figures(source, language)
    return [written for plain, written in bare_figures(text, language).items() if plain not in known]


def _taken_apart(text: str, language: str | None) -> tuple[list[str], str]:
    """Return the links and references, and the rest with its numbers in digits."""
    names = []
    for pattern in (LINK, REFERENCE):
        names += pattern.findall(text)
        text = pattern.sub(" ", text)
    return names, in_digits(text, language)


def _plain(number: str) -> str:
    """1,000.50 and 1.000,5 are one number, in the digits of any script."""
    number = "".join(str(unicodedata.decimal(char, char)) for char in number)
    if not number.startswith("0"):
        number = re.sub(r"\D(?=\d{3}(?!\d))", "", number)
    whole, _, fraction = number.replace(",", ".").partition(".")
    return f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")


def _figures(text: str) -> Iterator[str]:
    names, text = _taken_apart(text, "en")
    yield from names
    for day, month, month_first, day_last in _DAY.findall(text):
        yield f"{int(day or day_last)} {month or month_first}"
    text = _DAY.sub(" ", text)
    yield from _NAMES.findall(text)
    for sign, number, unit, period in _MEASURE.findall(text):
        plain = re.sub(r"[.:]00$|,(?=\d{3})", "", number)
        yield f"{sign}{plain} {unit or period}".strip()
