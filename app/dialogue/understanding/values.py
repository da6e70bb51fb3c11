"""Finds the values that fields hold, and writes them as they are stored."""

import re
from collections.abc import Iterable, Mapping
from zoneinfo import available_timezones

from babel import Locale, localedata
from babel.core import get_global
from text_to_num import alpha2digit

from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import Phrase, fold

Mention = tuple[int, int, str]
"""Where in the plain text a value is named, and the value."""

_LONGEST_NAME = 4


def with_digits(text: str) -> str:
    """Write "five point one" as 5.1."""
    parts = re.split(r" (?:point|dot) ", re.sub(r"(?<=point )oh\b", "zero", text, flags=re.IGNORECASE))
    joined = " point ".join(alpha2digit(part, "en", threshold=0) for part in parts)
    return re.sub(r"(?<=\d) point (?=\d)", ".", joined)


def mentions(plain: str, names: Mapping[str, str]) -> list[Mention]:
    """Find the names in a text, the longest first where they overlap."""
    words = list(re.finditer(r"\S+", plain))
    found: list[Mention] = []
    for index, first in enumerate(words):
        for last in reversed(words[index : index + _LONGEST_NAME]):
            name = plain[first.start() : last.end()]
            if name in names and not (found and found[-1][1] > first.start()):
                found.append((first.start(), last.end(), names[name]))
    return found


def _plain(name: str) -> str:
    return " ".join(fold(word) for word in name.replace("_", " ").split())


class Values:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        codes = " ".join(lexicon.sections["languages"]).split()
        self.english_names = {_plain(Locale("en").languages[code]): code for code in codes}
        self.english_names |= lexicon.table("language names")
        readers = lexicon.sections["languages"][0].split()
        self._languages = {
            _plain(Locale(reader).languages[code]): code for code in codes for reader in (*readers, code)
        } | self.english_names
        # Babel would keep all that it knows of these languages, which is 46 MB.
        localedata.clear_caches()
        zones = sorted(zone for zone in available_timezones() if re.match(r"(?!Etc|US|Brazil|Canada)\w+/", zone))
        self.cities = {_plain(zone.rpartition("/")[2]): zone for zone in zones} | lexicon.table("cities")
        countries = {
            _plain(Locale("en").territories[country]): own[0]
            for country, own in get_global("territory_zones").items()
            if len(own) == 1 and country in Locale("en").territories
        }
        self._zones = countries | self.cities | {fold(zone): zone for zone in zones} | lexicon.table("zone names")

    def chosen(self, plain: str, found: Iterable[Mention]) -> str | None:
        """Return the one value that is not turned down, as phone is in "email, not phone"."""
        kept: set[str] = set()
        position, is_refused = 0, False
        for start, end, value in sorted(found):
            before = plain[position:start]
            is_refused = (
                self._lexicon.has("refusal_before", before.strip())
                or (is_refused and before.strip() in ("or", "nor", "", "me", "me on my", "me by", "or by"))
                or (bool(kept) and before.strip() in ("to", "over", "to a") and "prefer" in plain)
            )
            if not is_refused and not self._lexicon.opens("refusal_after", plain[end:].strip()):
                kept.add(value)
            position = end
        return kept.pop() if len(kept) == 1 else None

    def choice(self, field: str, plain: str) -> str | None:
        family = f"choice {field}"
        return self.chosen(
            plain,
            [
                (*match.span(match.lastindex or 0), value)
                for value in self._lexicon.variants(family)
                for match in self._lexicon[f"{family} {value}"].finditer(plain)
            ],
        )

    def language(self, plain: str) -> str | None:
        return self.chosen(plain, mentions(plain, self._languages))

    def zone(self, phrase: Phrase) -> str | None:
        if offset := re.search(
            r"\b(?:utc|gmt) ?(\+|-|plus|minus) ?0?(\d\d?)(?::00)?(?![:\d])", with_digits(phrase.text.lower())
        ):
            # The signs of the Etc zones are the reverse of everyday use.
            return f"Etc/GMT{'-' if offset[1] in ('+', 'plus') else '+'}{offset[2]}"
        found = mentions(phrase.plain, self._zones)
        cities = [mention for mention in found if phrase.plain[mention[0] : mention[1]] in self.cities]
        return self.chosen(phrase.plain, found) or self.chosen(phrase.plain, cities)

    def version(self, plain: str) -> str | None:
        plain = with_digits(plain)
        found = self._lexicon["version_number"].finditer(plain)
        return self.chosen(plain, [(*match.span(), match[match.lastindex or 0]) for match in found])

    def name(self, phrase: Phrase) -> str | None:
        """Return the person's name with which the phrase begins, capitalised if it came in lower case."""
        phrase = phrase.without(self._lexicon["value_edge"])
        if after := self._lexicon["after_name"].search(phrase.plain, 1):
            phrase = phrase.between(0, after.start())
        if not 0 < len(phrase) <= _LONGEST_NAME or not re.fullmatch(r"(?:[^\W\d]|[ .'’-])+", phrase.text):
            return None
        typed = " ".join(fold(word) for word in phrase.text.split())
        is_capitalised = phrase.text.istitle() and phrase.words[0].start > 0
        if self._lexicon.has("no_name", typed) and not (is_capitalised and self._lexicon.has("also_name", typed)):
            return None
        return phrase.text.title() if phrase.text.islower() else phrase.text
