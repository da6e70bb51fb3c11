"""Writes the words that give a field's value as the field stores it."""

import re
from collections.abc import Mapping
from datetime import date
from zoneinfo import available_timezones

from babel import Locale, localedata
from babel.core import get_global
from text_to_num import alpha2digit

from app.dialogue.text.dictation import dictated_date, dictated_digits
from app.dialogue.text.lexicon import sections, table
from app.dialogue.text.tokens import fold, plain, trimmed
from memory.facts.policy import EXAMPLE_VALUE, FieldRule, FieldType
from memory.kit.errors import Refused
from memory.redaction.markers import MARKER

_LONGEST_NAME = 4
_ARTICLE = re.compile(r"(?i)^(?:an?|the|my|our|un|una|el|la) ")
_VERSION = re.compile(r"(?<![\d.])\d{1,4}(?:\.(?:\d{1,5}|x)){0,3}(?:-[a-z]+\d*)?")
_OFFSET = re.compile(r"\b(?:utc|gmt) ?(\+|-|plus|minus) ?0?(\d\d?)(?::00)?(?![:\d])")


def with_digits(text: str) -> str:
    """Write "five point one" as 5.1."""
    parts = re.split(r" (?:point|dot) ", re.sub(r"(?<=point )oh\b", "zero", text, flags=re.IGNORECASE))
    joined = " point ".join(alpha2digit(part, "en", threshold=0) for part in parts)
    return re.sub(r"(?<=\d) point (?=\d)", ".", joined)


def named(text: str, names: Mapping[str, str]) -> str | None:
    """Return the one value that the text names. Where names overlap, the longest counts."""
    words, found, end = plain(text).split(), set(), 0
    for start in range(len(words)):
        for length in range(_LONGEST_NAME, 0, -1):
            if start >= end and (name := " ".join(words[start : start + length])) in names:
                found.add(names[name])
                end = start + length
    return found.pop() if len(found) == 1 else None


class Values:
    def __init__(self) -> None:
        readers, codes = sections()["languages"][0].split(), " ".join(sections()["languages"]).split()
        self._languages = {
            **{plain(Locale(reader).languages[code]): code for code in codes for reader in (*readers, code)},
            **{plain(Locale("en").languages[code]): code for code in codes},
            **table("language names"),
        }
        # Babel would keep all that it knows of these languages, which is 46 MB.
        localedata.clear_caches()
        zones = sorted(zone for zone in available_timezones() if re.match(r"(?!Etc|US|Brazil|Canada)\w+/", zone))
        self._cities = {**{plain(zone.rpartition("/")[2].replace("_", " ")): zone for zone in zones}, **table("cities")}
        countries = {
            plain(Locale("en").territories[country]): own[0]
            for country, own in get_global("territory_zones").items()
            if len(own) == 1 and country in Locale("en").territories
        }
        self._zones = {**countries, **self._cities, **{fold(zone): zone for zone in zones}, **table("zone names")}

    def stored(self, rule: FieldRule, words: str, today: date, region: str) -> str | None:
        """Return None if the words give nothing that the field can hold."""
        value = None if MARKER.search(words) else self._parsed(rule, trimmed(words).strip("\"“”'"), today, region)
        try:
            return rule.normalise(value) if value else None
        except Refused:
            return None

    def _parsed(self, rule: FieldRule, words: str, today: date, region: str) -> str | None:
        match rule.type:
            case FieldType.CHOICE:
                return named(words, _choices(rule)) or named(words, table("choices"))
            case FieldType.LANGUAGE:
                return named(words, self._languages)
            case FieldType.TIMEZONE:
                if offset := _OFFSET.search(with_digits(words.lower())):
                    # The signs of the Etc zones are the reverse of everyday use.
                    return f"Etc/GMT{'-' if offset[1] in ('+', 'plus') else '+'}{offset[2]}"
                return named(words, self._zones) or named(words, self._cities)
            case FieldType.VERSION:
                return max(_VERSION.findall(with_digits(words.lower())), key=lambda one: "." in one, default=None)
            case FieldType.NAME:
                return as_name(words)
            case FieldType.DIGITS:
                return dictated_digits(words)
            case FieldType.DATE:
                day = dictated_date(words, today, region, "past", needs_year=True)
                return day.isoformat() if day else None
        examples = [found[1] for example in rule.examples if (found := EXAMPLE_VALUE.search(example))]
        if examples and all(re.search(r"\d", example) for example in examples):
            code = re.sub(r"(?<=\b\d) (?=\d\b)", "", with_digits(_ARTICLE.sub("", words)))
            return code if re.search(r"\d", code) else None
        return _ARTICLE.sub("", words)


def as_name(words: str) -> str | None:
    """Return a person's name, capitalised if it came in lower case."""
    if not 0 < len(words.split()) <= _LONGEST_NAME or not re.fullmatch(r"(?:[^\W\d]|[ .'’-])+", words):
        return None
    return words.title() if words.islower() else words


def _choices(rule: FieldRule) -> dict[str, str]:
    names = {plain(choice.replace("_", " ")): choice for choice in rule.choices}
    marked = filter(None, map(EXAMPLE_VALUE.search, rule.examples))
    names |= {plain(found[1]): found[2] or found[1] for found in marked}
    return {f"{name}s": choice for name, choice in names.items()} | names
