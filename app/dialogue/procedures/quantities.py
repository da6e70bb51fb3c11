"""Finds sums of money and counts in a customer's words."""

import re
from collections.abc import Sequence
from decimal import Decimal

from text_to_num import alpha2digit

from memory.kit.words import stems

_NUMBER = r"(?<![\w#/:.,-])(\d{1,3}(?:,\d{3})+(?:\.\d\d?)?|\d{1,9}(?:[.,]\d\d?)?)(?![\w/:]|[.,]\d)"
_MONEY = re.compile(
    rf"(?i)[$£€] ?{_NUMBER}|{_NUMBER} ?(?:[$£€]|(?:dollar|buck|pound|quid|euro|usd|eur|gbp|d[oó]lare)s?\b)"
)
_BEFORE_A_SUM = re.compile(r"(?i)\b(?:refund|credit|reimburse)(?: me| us| of)?(?: just| only)? $")
_AFTER_A_SUM = re.compile(r"(?i) (?:refund|back|off)\b")
_A_SHARE = re.compile(r"(?i)\d ?(?:%|percent) (?:refund|back|off)|\bhalf (?:of )?(?:my|the) (?:money|price|cost)")
_PUTS_RIGHT = r"(?i)(?:\b(?:no|yes|yeah|but|sorry|actually|just|only|was|it'?s|meant|should be|make (?:it|that)) |\w, )"
_LEADS_TO_A_COUNT = re.compile(r"(?i)(?:\b(?:for|of|make (?:it|that)|is|says|reads|shows)|'s) $")
_LEADS_TO_A_TOTAL = re.compile(r"(?i)(?:\b(?:so|makes|making|total(?: of)?|altogether)(?: that'?s| we'?re)?|=),? $")
_ONLY_ME = re.compile(r"(?i)\b(?:just|only) (?:me|myself)\b(?! and)")
_A_THING = re.compile(r"(?i)(?<!just )(?<!only )\b(?:an?|the|that|this|which)(?: \w+)? one\b")
_MULTIPLES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_MULTIPLE = re.compile(rf"(?i){_NUMBER} ({'|'.join(_MULTIPLES)})\b")
_WITH_CENTS = re.compile(r"(?i)(?<![\d.])(\d+) (dollars?|euros?|pounds?),? (?:and )?(\d\d?) (?:cents?|pence)\b")


def in_figures(text: str) -> str:
    """Write numbers in digits, and drop those that are turned down. The other functions read what this returns."""
    text = re.sub(r"(?i)\ba couple(?: of)?\b(?! (?:of )?(?:hundred|thousand))", "2", text)
    text = re.sub(r"(?i)\b(?:a|one) fortnight\b", "2 weeks", text)
    text = _MULTIPLE.sub(lambda one: str(int(as_decimal(one[1]) * _MULTIPLES.get(one[2].lower(), 1))), text)
    text = _WITH_CENTS.sub(lambda one: f"{one[1]}.{one[3]:0>2} {one[2]}", alpha2digit(text, "en", threshold=0))
    return re.sub(r"(?i)\b(?:not|instead of|rather than) \S+", "", text)


def as_decimal(figure: str) -> Decimal:
    return Decimal(re.sub(r",(?=\d{3})", "", figure).replace(",", "."))


def figures_in(text: str) -> set[Decimal]:
    """The "100%" of a hearty yes is none."""
    return {as_decimal(one) for one in re.findall(rf"{_NUMBER}(?! ?%)", text)}


def numbers_in(text: str) -> list[str]:
    return re.findall(_NUMBER, text)


def corrections_in(text: str) -> list[str]:
    return re.findall(rf"{_PUTS_RIGHT}{_NUMBER}(?! ?%)(?=\W*$|,| please| thanks)", text.strip())


def sums_in(text: str) -> list[str]:
    return ["".join(one) for one in _MONEY.findall(text)]


def sums_wanted_back(text: str) -> list[Decimal]:
    return [
        as_decimal(money[1] or money[2])
        for money in _MONEY.finditer(text)
        if _BEFORE_A_SUM.search(text[: money.start()][-30:]) or _AFTER_A_SUM.match(text, money.end())
    ]


def wants_a_share_back(text: str) -> bool:
    return _A_SHARE.search(text) is not None


def for_counting(text: str) -> str:
    """Like `in_figures`, without sums of money or the "one" of "the blue one"."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _MONEY.sub("", in_figures(_A_THING.sub("", text))))
    return text if any(map(str.isdigit, text)) else re.sub(r"(?i)\bboth\b(?: (?:our|my|the)\b)?", "2", text)


def counts_in(text: str) -> list[re.Match[str]]:
    return [*re.finditer(r"(?<![\w#/:.-])\d{1,6}(?![\w/:]|\.\d)", text)]


def is_led_up_to(figure: re.Match[str]) -> bool:
    return _LEADS_TO_A_COUNT.search(figure.string[: figure.start()]) is not None


def means_one(text: str, units: set[str]) -> bool:
    unit = re.fullmatch(r"(?i)(?:\w+,? ){0,2}an? (\w+)(?:,? \w+)?", text)
    return bool(_ONLY_ME.search(text) or (unit and stems(unit[1]) & units))


def is_a_total(figure: re.Match[str], among: Sequence[re.Match[str]]) -> bool:
    is_the_largest = all(int(one[0]) < int(figure[0]) for one in among if one is not figure)
    return is_the_largest and _LEADS_TO_A_TOTAL.search(figure.string[: figure.start()]) is not None


def is_count_of(figure: re.Match[str], units: set[str]) -> bool:
    words = re.sub(r"^ of (?:those|the|your) ", " ", figure.string[figure.end() :]).split()[:2]
    return bool(stems(" ".join(words)) & units) or words == ["of", "us"]
