"""What a question is about, as against how it is put."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from memory.kit.words import content_words
from memory.recall.periods import Period, take_period
from memory.recall.scripts import take_unspaced_topic
from memory.recall.terms import stemmed

CUSTOMER = ""
"""The speaker of the customer's own words."""

_SAYING = r"say|said|tell|told|mention(?:ed)?|g[ia]ve|ask(?:ed)?|described?"
# These can be the topic too, as in "the monthly report", so they count as saying only after a pronoun.
_SAYING_AFTER_PRONOUN = rf"{_SAYING}|report(?:ed)?|sen[dt]|wr[io]te|promised?"
# Such words are in every question about the past, and say nothing of its topic.
_FRAME = re.compile(
    rf"\b(?:{_SAYING}|remember|(?<=you )recall|remind|earlier|previously|exactly"
    r"|(?:last|previous|other) (?:time|call|chat|conversation)"
    r"|(?:talk|spoke|speak)(?:ed|ing)?(?= about)|(?<=how )(?:many|long|often)|(?:kind|sort|type)s? of)\b",
    re.IGNORECASE,
)
# A question's stand-ins for what it seeks, and its hedges. The answer has no reason to repeat them.
_PLACEHOLDERS = frozenset(
    {"both", "else", "item", "items", "likely", "may", "might", "other", "things", "times", "way", "ways", "whose"}
    | {"я", "мой", "моя", "мне", "вы", "что", "как", "про", "о", "об", "в", "на", "с", "и", "говорил", "говорила"}
)
_BY_CUSTOMER = re.compile(rf"\bI(?:['’]ve| have)? (?:{_SAYING_AFTER_PRONOUN})\b", re.IGNORECASE)
_BY_COMPANY = re.compile(
    rf"\b(?:you|they|(?:your|the) (?:colleague|rep|agent|team)) (?:{_SAYING_AFTER_PRONOUN})\b", re.IGNORECASE
)


def may_name_somebody(text: str) -> bool:
    return bool(content_words(" ".join(word for word in text.split() if word[0].isupper())))


@dataclass(frozen=True)
class Query:
    text: str
    """The question without the names of those who spoke, which seldom occur in their own words."""
    terms: tuple[str, ...]
    """The stems of the topic."""
    speakers: frozenset[str]
    period: Period | None

    @classmethod
    def parse(cls, text: str, today: date, names: Mapping[str, str]) -> "Query":
        """`names` gives the name of each speaker in the memory."""
        speakers = set()
        for speaker, name in names.items():
            # Only with its capital, or a rep called Bill would be meant by every question about a bill.
            forms = "|".join(re.escape(form) for form in (name, *name.split()[:1]) if form[:1].isupper())
            if forms:
                text, found = re.subn(rf"(?<!about )\b(?:{forms})\b(?:['’]s)?", "", text)
                speakers |= {speaker} if found else set()
        if not speakers and _BY_CUSTOMER.search(text):
            speakers = {CUSTOMER}
        elif not speakers and _BY_COMPANY.search(text):
            speakers = set(names) - {CUSTOMER}
        period, undated = take_period(text, today)
        # In "what did I say about 12 April" the date is the topic.
        if re.search(r"\babout\W*$", undated):
            period, undated = None, text
        for frame in (_BY_CUSTOMER, _BY_COMPANY, _FRAME):
            undated = frame.sub(" ", undated)
        unspaced, undated = take_unspaced_topic(undated)
        words = content_words(undated)
        words = [word for word in words if word not in _PLACEHOLDERS] or words
        return cls(text, tuple(dict.fromkeys(stemmed(words) + unspaced)), frozenset(speakers), period)
