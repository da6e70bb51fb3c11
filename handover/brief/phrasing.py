"""Fits what a customer said into the few words that a brief has room for."""

import re
from datetime import date

from memory.kit.words import identifiers, shortened

_LABELS = "order|pedido|error|code|código|ticket|case|ref|reference|invoice|tracking|serial|model|version|status"
_LABEL = rf"\b(?:(?:{_LABELS})(?: number| no\.?| id)?\W{{0,3}}){{1,2}}"
_GROUP = r"(?<=\d{3}) \d{3,}\b|(?<=\d),\d{3}\b"
_REFERENCE = re.compile(rf"(?P<label>{_LABEL})?[#-]?\w+(?:[.:/-]\w+|{_GROUP})*", re.IGNORECASE)
_NO_REFERENCE = re.compile(
    r"(?i)\S+@\S+|https?://\S+|(?:\b(?:than|over|under|about|around|costs?|paid) |[$£€] ?)\d[\d,.]{0,6}(?![\w-])"
)
"""Addresses and amounts."""


def references_in(text: str) -> list[str]:
    """Return order numbers, error codes and the like as they were written, each with the word that names it."""
    found = (match for match in _REFERENCE.finditer(_NO_REFERENCE.sub(" ", text)))
    named = (m[0] for m in found if identifiers(m[0]) or re.match(r"[^\W\d].*\d", m[0]))
    return list(dict.fromkeys(named))


def holds(text: str, reference: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(reference.split()[-1].lstrip('#'))}(?!\w)", text, re.IGNORECASE))


def overlap(one: str, other: str) -> bool:
    """Say whether one quotation holds the other."""
    one, other = (text.casefold().rstrip(".!?") for text in (one, other))
    return one in other or other in one


def beyond(text: str, quoted: str) -> str:
    """Return what a sentence says after the part of it that is quoted already."""
    if not overlap(text, quoted):
        return text
    parts = re.split(re.escape(quoted.rstrip(".!?")), text, maxsplit=1, flags=re.IGNORECASE)
    return parts[1].lstrip(" ,;:.!?-\N{EM DASH}") if len(parts) > 1 else ""


def cut(text: str, most: int) -> str:
    words = shortened(text).split()
    return " ".join(words[:most]) + "…" * (len(words) > most)


def listed(items: list[str], most: int) -> str:
    """Name as many as fit into so many words, and count the rest."""
    items = list(dict.fromkeys(items))
    for count in range(len(items), 0, -1):
        rest = f" (+{len(items) - count} more)" * (count < len(items))
        if len((text := "; ".join(items[:count]) + rest).split()) <= most:
            return text
    return cut(items[0], most - 2) + rest


def age(days: int) -> str:
    for length, unit in ((365, "year"), (30, "month"), (1, "day")):
        if days >= 2 * length:
            return f"{days // length} {unit}s ago"
    return "a day ago" if days == 1 else "within the last day"


def written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
