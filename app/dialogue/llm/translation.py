"""Has a finished reply translated, line by line. Code holds back what must not change, and puts it in again."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from pydantic import BaseModel
from text_to_num import alpha2digit

from app.dialogue.llm.client import Prompt, as_data, list_of, object_of, one_of, text_of
from app.dialogue.llm.entities import LINK, MONTHS, REFERENCE, SPELLED_IN, in_digits
from memory.audit.llm_calls import Purpose

_NUMBERED = re.compile(r"\d+\. ")
_HELD = re.compile(
    rf"(?P<link>{LINK.pattern})|(?P<code>{REFERENCE.pattern}|\+\d[\d ]{{6,}}\d|\{{\w*\}})"
    r"|(?P<amount>[$€£¥₹] ?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)* ?(?:[$€£¥₹%]|(?:USD|EUR|GBP)\b)|\d+\.\d\d [A-Z]{3}\b)"
    rf"|(?P<date>\b(?P<day>\d\d?) (?P<month>{'|'.join(MONTHS.values())})\b(?: (?P<year>\d{{4}})\b)?)",
    re.ASCII,
)
_PLACEHOLDER = re.compile(r"\{\w*\}")
_PER_CENT = re.compile(r"\bp(?:ou|o|e)r ci?ento?\b")
_LEAP_YEAR = 2000
_MOST_IN_AN_IDIOM = 15


class Mistranslation(StrEnum):
    MISSING = "The line was not translated."
    PLACEHOLDER = "It loses, repeats or adds a link, reference, amount or date."
    NUMBER = "It loses or adds a number."
    FORM = "It holds markup, or is much longer than the original."
    SAME_CHOICES = "Two choices read the same."


class Line(BaseModel):
    id: str
    text: str


class Translation(BaseModel):
    language: str
    lines: list[Line]


@dataclass(frozen=True)
class Masked:
    """One line of a reply."""

    number: str
    """That of a choice or a step, as in "2. "."""
    text: str
    held: Mapping[str, re.Match[str]]

    @classmethod
    def of(cls, line: str) -> "Masked":
        number = found[0] if (found := _NUMBERED.match(line)) else ""
        held: dict[str, re.Match[str]] = {}

        def hold(value: re.Match[str]) -> str:
            held[name := f"{{{value.lastgroup}{len(held) + 1}}}"] = value
            return name

        return cls(number, _HELD.sub(hold, line.removeprefix(number)), held)

    def filled(self, translated: str, language: str) -> str:
        for name, value in self.held.items():
            translated = translated.replace(name, _written(value, language))
        return self.number + translated


@dataclass(frozen=True)
class Translated:
    language: str
    lines: Mapping[str, str]
    """By their masked originals."""

    def of(self, text: str) -> str:
        lines = ((line, Masked.of(line)) for line in text.split("\n"))
        return "\n".join(
            one.filled(self.lines[one.text], self.language) if one.text in self.lines else line for line, one in lines
        )


def language_name(code: str) -> str | None:
    return Locale("en").languages.get(code) if re.fullmatch("[a-z]{2,3}", code) else None


def translation_prompt(instructions: str, lines: Sequence[str], language: str | None, sample: str) -> Prompt:
    """The customer's words are sent only when nothing else tells their language."""
    data = as_data(
        translate_into=f"{language_name(language)} ({language})" if language else None,
        customer_wrote=None if language else sample,
        lines=[{"id": f"l{number}", "text": line} for number, line in enumerate(lines, 1)],
    )
    line = object_of(id={"type": "string"}, text={"type": "string"})
    schema = object_of(language={"type": "string"}, lines={"type": "array", "items": line})
    longest = max(map(_most_chars, lines), default=1)
    line = object_of(id=one_of(f"l{number}" for number in range(1, len(lines) + 1)), text=text_of(longest))
    narrow = object_of(language=text_of(3), lines=list_of(line, len(lines)))
    return Prompt(Purpose.REPLY_TRANSLATION, instructions, data, schema, narrow)


def faults_in(
    lines: Sequence[str], choices: Sequence[str], translation: Translation, language: str
) -> tuple[dict[str, str], list[tuple[str, Mistranslation]]]:
    """Return the sound translations by their lines, and those that cannot be sent."""
    given = {line.id: " ".join(line.text.split()) for line in translation.lines}
    paired = {line: given.get(f"l{number}", "") for number, line in enumerate(lines, 1)}
    found = {line: _fault(line, text, language) for line, text in paired.items()}
    faults = [(paired[line] or line, fault) for line, fault in found.items() if fault]
    labels = Counter(paired.get(choice, choice).casefold() for choice in dict.fromkeys(choices))
    sound = {line: text for line, text in paired.items() if not found[line] and labels[text.casefold()] < 2}
    return sound, faults + [(label, Mistranslation.SAME_CHOICES) for label, count in labels.items() if count > 1]


def _fault(line: str, text: str, language: str) -> Mistranslation | None:
    if not text:
        return Mistranslation.MISSING
    if Counter(_PLACEHOLDER.findall(text)) != Counter(_PLACEHOLDER.findall(line)):
        return Mistranslation.PLACEHOLDER
    line, text = _PLACEHOLDER.sub(" ", line), _PLACEHOLDER.sub(" ", text)
    if LINK.search(text) or any(unicodedata.category(sign) == "Sc" and sign not in line for sign in text):
        return Mistranslation.PLACEHOLDER
    # A number that was spelled out may come back in digits.
    if not _numbers(line) <= _numbers(text) <= _numbers(line) + _numbers(alpha2digit(line, "en", 0)):
        return Mistranslation.NUMBER
    if language in SPELLED_IN and _differ_in_words(line, text, language):
        return Mistranslation.NUMBER
    is_marked_up = set(re.findall(r"[<>\[\]{}*`\\]", text)) - set(line) or _NUMBERED.match(text)
    # Joiners are part of Persian and Indic spelling. Other invisible marks can turn a figure round.
    is_hidden = not re.sub("[\u200c\u200d]", "", text).isprintable()
    return Mistranslation.FORM if is_marked_up or is_hidden or len(text) > _most_chars(line) else None


def _differ_in_words(line: str, text: str, language: str) -> bool:
    """A small number may be new, for "a fortnight" and the like, and "two" may become a word for "both"."""
    before, after = _numbers(alpha2digit(line, "en", 0)), _numbers(in_digits(_PER_CENT.sub("", text), language))
    added, lost = after - before, before - after
    return bool(added and lost) or max(added, default=0) > _MOST_IN_AN_IDIOM or max(lost, default=0) > 2


def _most_chars(line: str) -> int:
    return int(1.8 * len(line)) + 30


def _numbers(text: str) -> Counter[int]:
    """In the digits of any script."""
    return Counter(int(digits[:30]) for digits in re.findall(r"\d+", text))


def _written(value: re.Match[str], language: str) -> str:
    if not value["date"]:
        return value[0]
    month = next(number for number, name in MONTHS.items() if name == value["month"])
    try:
        day = date(int(value["year"] or _LEAP_YEAR), month, int(value["day"]))
        return format_skeleton("yMMMd" if value["year"] else "MMMMd", day, locale=language)
    except (ValueError, KeyError, UnknownLocaleError):
        return value[0]
