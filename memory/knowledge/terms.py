"""The words and the codes by which knowledge is found."""

import re

from memory.kit.words import content_words, identifiers
from memory.recall.terms import stemmed

# They frame a question, as in "do you take PayPal?", and its answer seldom repeats them.
_FRAMING = frozenset(
    stemmed(
        """able accept allow available bring come find give happen help long look make many may mean might must offer
        often own possible provide put say see sell somehow support take tell use way work""".split()  # noqa: SIM905
    )
)


def asked_terms(question: str) -> set[str]:
    return search_terms(question) - _FRAMING or search_terms(question)


def search_terms(text: str) -> set[str]:
    """Return stems, and codes with a # before them."""
    return {*stemmed(list(set(content_words(text)))), *(f"#{code}" for code in codes(text))}


def codes(text: str) -> set[str]:
    """Return error codes and the like, so spelled that "E-04", "e4" and a spoken "E 4" are one."""
    text = re.sub(r"(?<![\w'’])([B-HJ-Zb-hj-z]) (?=\d{1,3}\b)", r"\1", text)
    # Prices and the digits of a link are no codes.
    text = re.sub(r"https?://\S+|[$€£₹] ?\d[\d.,]*|\d{1,3}(?:,\d{3})+", " ", text)
    text = re.sub(r"\b([45]\d\d)s\b", r"\1", text)
    numbered = re.findall(r"\b(?:error|code|fault|código) (\d{1,2})\b", text, re.IGNORECASE)
    return {re.sub(r"(?<=[a-z])0+(?=\d)", "", code) for code in identifiers(text)} | {str(int(n)) for n in numbered}


def shape(code: str) -> str:
    """Codes of one shape are alternatives, as E15 and F3 are. An order's number is no alternative to 401."""
    if code.isdigit():
        return "0" * max(2, len(code))
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]{1,2}", "a", code))
