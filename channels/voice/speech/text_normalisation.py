"""Text normalisation: turns a written message into sentences that a synthesiser reads as a person would."""

import calendar
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import sentencex
from markdown_it import MarkdownIt
from num2words import num2words

# Synthesis takes time and memory in step with length, and nothing is heard until a sentence is done.
# So a long one is parted at a clause, or failing that at a word.
_PIECE = re.compile(r".{1,110}$|.{30,110}[,;:]\s|.{1,200}$|.{1,200}\s|.{1,200}")
_MARKDOWN = MarkdownIt("commonmark", {"html": False})
_LIST_NUMBER = re.compile(r"\s*\d{1,2}[.)]\s*")
_MONTHS = tuple(calendar.month_name)
_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS[1:]) + r"|Sept)\b"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d)\b)?"
_AMOUNT = r"(?P<whole>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.(?P<part>\d\d?))?(?!\.?\d)"
_DOLLARS, _EUROS = ("dollar", "cent", "cents"), ("euro", "cent", "cents")
_POUNDS = ("pound", "penny", "pence")
_CURRENCIES = {
    "$": _DOLLARS, "US$": _DOLLARS, "USD": _DOLLARS, "€": _EUROS, "EUR": _EUROS, "£": _POUNDS, "GBP": _POUNDS,
    **dict.fromkeys(("C$", "CA$", "CAD"), ("Canadian dollar", "cent", "cents")),
    **dict.fromkeys(("A$", "AU$", "AUD"), ("Australian dollar", "cent", "cents")),
    **dict.fromkeys(("₹", "INR"), ("rupee", "paisa", "paise")),
}  # fmt: skip
_CURRENCY = "(?P<currency>" + "|".join(r"\b" * sign[0].isalpha() + re.escape(sign) for sign in _CURRENCIES) + ")"
_MAGNITUDES = {"k": "thousand", "m": "million", "bn": "billion", "million": "million", "billion": "billion"}
_WEEKDAYS = {name[:3]: name for name in calendar.day_name}
_WEEKDAY = "(" + "|".join(_WEEKDAYS) + r")(?:[a-z]*day|s|rs)?\b"
_FRACTIONS = {"1/2": "a half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter", "3/4": "three quarters"}
_SIGNS = {"=": "equals", "+": "plus", "<": "under", ">": "over", "~": "about"}
_SHORTHAND = {"e.g.": "for example", "i.e.": "that is", "approx.": "about", "w/": "with", "and/or": "or"}
_MEASURES = {
    "ms": "milliseconds", "KB": "kilobytes", "MB": "megabytes", "GB": "gigabytes", "TB": "terabytes",
    "GHz": "gigahertz", "MHz": "megahertz", "Mbps": "megabits per second", "kg": "kilograms", "km": "kilometres",
    "cm": "centimetres", "mm": "millimetres", "°C": "degrees Celsius", "°F": "degrees Fahrenheit", "%": "percent",
    "min": "minutes", "mins": "minutes", "sec": "seconds", "secs": "seconds", "hrs": "hours", "ft": "feet",
    "lbs": "pounds", "oz": "ounces", "ml": "millilitres", "mAh": "milliamp hours", "°": "degrees",
}  # fmt: skip
_COUNTED = re.compile(
    r" (?:percent|[a-z]+hertz|(?!(?:is|was|has|means|errors|responses|shows|says|appears)\b)[a-z]{2,}s)\b"
)
_NAMED = re.compile(r"\b(?:error|code|status|http|order|number|ending|ending in|ends in|port|extension)\W*$", re.I)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    """Its place in the written message."""
    spoken: str


def sentences(message: str, choices: Sequence[str] = ()) -> list[Sentence]:
    """`choices` are the labels of the numbered lines that end the message. Each is said with its key."""
    lines = list(re.finditer(r".+", message.rstrip()))[-len(choices) :] if choices else []
    lead_in = message[: lines[0].start()] if lines else message
    found = [Sentence(start, end, spoken(message[start:end])) for start, end in _spans(lead_in)]
    found += [Sentence(*line.span(), spoken(said)) for line, said in zip(lines, with_keys(choices), strict=True)]
    return [sentence for sentence in found if re.search(r"\w", sentence.spoken)]


def with_keys(choices: Sequence[str]) -> list[str]:
    return [f"For {label.rstrip('.?!:;, ')}, press {key}." for key, label in enumerate(choices, 1)]


def spoken(text: str) -> str:
    # Stars that mask an address are not emphasis.
    text = re.sub(r"[*•]{2,}(?=@)|•+", " ", text.strip())
    blocks = (block.children or [block] for block in _MARKDOWN.parse(text))
    tokens = (token for block in blocks for token in block if token.type != "image")
    text = "".join(" " if token.type.endswith("break") else token.content for token in tokens)
    for pattern, say in _RULES:
        text = re.sub(pattern, say, text)
    return " ".join(text.split()).strip(" ,")


def _spans(message: str) -> Iterator[tuple[int, int]]:
    at = 0
    for line in message.splitlines():
        for sentence in sentencex.segment("en", line):
            if not (sentence := sentence.strip()) or (start := message.find(sentence, at)) < 0:
                continue
            at = start + len(sentence)
            if not (_LIST_NUMBER.fullmatch(sentence) and line.lstrip().startswith(f"{sentence} ")):
                yield from ((start + piece.start(), start + piece.end()) for piece in _PIECE.finditer(sentence))


def _words(number: int | str, to: str = "cardinal") -> str:
    return str(num2words(int(number), to=to)).replace(",", "")


def _one_by_one(characters: str) -> str:
    """Spell out, with a breath after every few."""
    # A lone A would be read as the article.
    names = [_words(c) if c.isdecimal() else "eigh" if c in "aA" else c.upper() for c in characters]
    groups = []
    while names:
        size = len(names) if len(names) <= 5 else 3
        groups.append(" ".join(names[:size]))
        names = names[size:]
    return ", ".join(groups)


def _address(text: str) -> str:
    for mark, word in (("@", "at"), (".", "dot"), ("_", "underscore"), ("-", "dash"), ("+", "plus")):
        text = text.replace(mark, f" {word} ")
    return text


def _date(match: re.Match[str]) -> str:
    month = match["month"]
    name = _MONTHS[int(month)] if month.isdecimal() else next(m for m in _MONTHS if m.startswith(month[:3]))
    year = f", {_words(match['year'], 'year')}" if match["year"] else ""
    return f"the {_words(match['day'], 'ordinal')} of {name}{year}"


def _numeric_date(match: re.Match[str]) -> str:
    """Which number is the month depends on the writer's country, unless only one of them can be."""
    first, second = int(match[1]), int(match[2])
    if not 1 <= min(first, second) <= 12 or (first != second and max(first, second) <= 12):
        return f"{first}, {second}, {match[3]}"
    return f"{max(first, second)} {_MONTHS[min(first, second)]} {match[3]}"


def _large_money(match: re.Match[str]) -> str:
    return f"{match['number']} {_MAGNITUDES[match['size'].lower()]} {_CURRENCIES[match['currency']][0]}s"


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    half = match["half"] or ("p" if hour > 12 else "a" if match["hour"].startswith("0") else "")
    minutes = f"{'oh ' * (minute < 10)}{_words(minute)}" if minute else "" if half else "o'clock"
    return f"{_words(hour % 12 or 12)} {minutes} {_one_by_one(f'{half}m') if half else ''}".rstrip()


def _money(match: re.Match[str]) -> str:
    unit, one_part, parts = _CURRENCIES[match["currency"]]
    whole, part = int(match["whole"].replace(",", "")), int((match["part"] or "0").ljust(2, "0"))
    said = [f"{_words(whole)} {unit}{'s' * (whole != 1)}"] if whole or not part else []
    return " and ".join(said + [f"{_words(part)} {one_part if part == 1 else parts}"] * bool(part))


def _dotted(match: re.Match[str]) -> str:
    whole, *parts = match["number"].split(".")
    decimal = len(parts) == 1 and match["version"] is None
    said = [_one_by_one(part) if decimal or part.startswith("0") else _words(part) for part in parts]
    named = match["version"] and not match.string[: match.start()].lower().endswith("version ")
    return "version " * bool(named) + " point ".join([_words(whole), *said])


def _identifier(match: re.Match[str]) -> str:
    runs = re.findall(r"\d+|[A-Za-z]+", match[0])

    def say(run: str) -> str:
        if run.isdecimal():
            return _words(run) if len(run) <= 2 and not run.startswith("0") else _one_by_one(run)
        return run if len(run) > 3 and re.search("[aeiou]", run, re.I) else _one_by_one(run)

    return (" " if len(match[0]) <= 4 else ", ").join(map(say, runs))


def _hyphenated(match: re.Match[str]) -> str:
    """A count in a compound such as "6-digit" is a word, and anything else with letters and digits is spelled."""
    if compound := re.fullmatch(r"([1-9]\d{0,2})((?:-[a-z]{3,})+)", match[0]):
        return _words(compound[1]) + compound[2]
    return _identifier(match) if re.search(r"\d", match[0]) and re.search("[A-Za-z]", match[0]) else match[0]


def _number(match: re.Match[str]) -> str:
    digits, before = match[0], match.string[: match.start()]
    named = bool(_NAMED.search(before))
    if len(digits) > 9 or (len(digits) > 1 and digits.startswith("0")):
        return _one_by_one(digits)
    if len(digits) <= 2 or (not named and _COUNTED.match(match.string, match.end())):
        return _words(digits)
    if len(digits) == 3:
        # Status codes and the like are read in two parts: four oh one, four twenty-nine.
        rest = "hundred" if digits.endswith("00") else "oh " * (digits[1] == "0") + _words(digits[1:])
        return f"{_words(digits[0])} {rest}"
    if not named and re.fullmatch(r"(?:19|20)\d\d", digits):
        return _words(digits, "year")
    return _one_by_one(digits)


_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?s)<(script|style)\b.*?</\1>", " "),
    (r"</?(?:a|b|br|code|div|em|h[1-6r]|i|img|li|ol|p|pre|span|strong|table|tbody|thead|t[dhr]|ul?)\b[^<>]*>", " "),
    (r"\s*\|[\s|:-]*", ", "),
    (r"(?:\bhttps?://(?:www\.)?|\bwww\.)([\w-]+(?:\.[\w-]+)*)(?:\S*[^\s.,;:!?)])?", lambda m: _address(m[1])),
    (r"[\w.+-]*@[\w-]+(?:\.[\w-]+)+", lambda m: _address(m[0])),
    (rf"\b(?:{'|'.join(map(re.escape, _SHORTHAND))})(?!\w)", lambda m: _SHORTHAND[m[0]]),
    (r"\bNo\. ?(?=\d)", "number "),
    (r"\b((?:[a-z][a-z-]+\.)+[a-z]{2,})\b(?:/\S*[^\s.,;:!?)])?", lambda m: _address(m[1])),
    (r"(?<=\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z?)", lambda m: f" at {m[1]}{' UTC' * len(m[2])}"),
    (r"\b([0-2]?\d|3[01])/([0-2]?\d|3[01])/((?:19|20)\d\d)\b", _numeric_date),
    (rf"\b{_WEEKDAY} ?[-–] ?{_WEEKDAY}", lambda m: f"{_WEEKDAYS[m[1]]} to {_WEEKDAYS[m[2]]}"),
    (rf"\b{_WEEKDAY}(?=,? \d)", lambda m: _WEEKDAYS[m[1]]),
    (rf"(?<![\w-])([12]?\d|30)[-–](?={_DAY} {_MONTH})", lambda m: f"the {_words(m[1], 'ordinal')} to "),
    (r"(?i)(\d ?[ap]m|:\d\d) ?[-–] ?(?=\d)|(\d) ?[-–] ?(?=[$€£]|\d\d?(?::\d\d)? ?[ap]m\b)", r"\1\2 to "),
    (r"(?<![^\s(])[-−](?=[$€£]?\d)", "minus "),
    (r"(?<=\S) ?/ ?(hour|day|week|month|year|user|seat)\b", r" per \1"),
    (r"(?<![\d/])[123]/[234](?![\d/])", lambda m: _FRACTIONS.get(m[0], m[0])),
    (r"(?:\b[Tt]he )?\b(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>0[1-9]|[12]\d|3[01])\b", _date),
    (rf"(?:\b[Tt]he )?\b{_DAY} (?:of )?{_MONTH}{_YEAR}", _date),
    (rf"\b{_MONTH} {_DAY}{_YEAR}", _date),
    (r"(?i)\b(?P<hour>1[0-2]|0?[1-9])(?::(?P<minute>[0-5]\d))? ?(?P<half>[ap])(?:m\b|\.m\.)", _time),
    (r"\b(?P<hour>2[0-3]|[01]?\d):(?P<minute>[0-5]\d)\b(?P<half>)", _time),
    (rf"{_CURRENCY}(?P<number>\d{{1,3}}(?:\.\d+)?) ?(?P<size>(?i:{'|'.join(_MAGNITUDES)}))\b", _large_money),
    (rf"(?<![\w.,])\$?{_AMOUNT} ?(?P<currency>€|(?:{'|'.join(filter(str.isalpha, _CURRENCIES))})\b)", _money),
    (rf"{_CURRENCY} ?{_AMOUNT}", _money),
    (r"¥ ?(\d+(?:,\d{3})*)", r"\1 yen"),
    (rf"(?<=\d) ?({'|'.join(_MEASURES)})(?!\w)", lambda m: f" {_MEASURES[m[1]]}"),
    (r"\b(\d{1,4})(?:st|nd|rd|th)\b", lambda m: _words(m[1], "ordinal")),
    (r"\b\d{1,3}(?:,\d{3}){1,2}(?=\.\d)", lambda m: m[0].replace(",", "")),
    (r"\b(?P<version>[vV]|(?<=[Vv]ersion ))?(?P<number>\d{1,9}(?:\.\d{1,9})+)\b", _dotted),
    (r"\b\d{1,3}(?:,\d{3}){1,3}\b", lambda m: _words(m[0].replace(",", ""))),
    (r"(?<![\w-])(\d{1,2})[-–](\d{1,3})(?![\w-])", r"\1 to \2"),
    (r"\*(\d+)#", lambda m: f"star {_one_by_one(m[1])} hash"),
    (r"(?<=[Pp]ress )\*", "star"),
    (r"(?<= )[=+](?= )|(?<!\S)[<>~](?=\d)", lambda m: f"{_SIGNS[m[0]]} "),
    (r"#(?=\w)", "number "),
    (r"(?a)\b\w+(?:-\w+)*\b", _hyphenated),
    (r"\+1(\d{10})\b", lambda m: f"plus one, {_one_by_one(m[1])}"),
    (r"\+(?=\d)", "plus "),
    (
        r"\(?\b\d+\)?(?:[ -]\(?\d{2,}\)?){2,}|\b\d+-\d+\b",
        lambda m: ", ".join(map(_one_by_one, re.findall(r"\d+", m[0]))),
    ),
    (r"\d+", _number),
    (r"\s+(?:>|→|->|›)\s+", ", then "),
    (r"\s*[()—–]\s*|\s+-\s+", ", "),
    (r"&", " and "),
    (r"#", " hash "),
    (r"[^\w\s.,;:!?'’-]|_", " "),
    (r"[\s,]+([.,;:!?])", r"\1"),
)
