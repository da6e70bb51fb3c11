"""The past days that a question names: "yesterday", "on Monday", "in March", "on 14 March 2027"."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = {"a": 1, "one": 1, "two": 2, "a couple of": 2, "three": 3, "a few": 3, "four": 4, "five": 5, "six": 6}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"

# dateparser's search takes longer than all the rest of a recall, and gives a day where a month was named.
_PERIOD = re.compile(
    r"\b(?:(?P<iso>\d{4}-\d\d-\d\d)"
    rf"|(?:(?P<lead>in|on|during|since|last|of) )?(?:the )?(?:(?P<day_first>{_DAY}) (?:of )?)?"
    rf"(?P<month>{'|'.join(_MONTHS)})(?: (?P<day_last>{_DAY})\b)?(?:,? ?(?P<year>(?:19|20)\d\d))?"
    r"|(?:in|during) (?P<whole_year>(?:19|20)\d\d)"
    rf"|(?:on|last) (?P<weekday>{'|'.join(_WEEKDAYS)})"
    rf"|(?P<count>\d{{1,2}}|{'|'.join(_COUNTS)}) (?P<units>day|week|month|year)s? ago"
    r"|(?P<which>last|this) (?P<unit>week|month|year)"
    r"|(?P<yesterday>yesterday|last night)|today|this (?:morning|afternoon))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Period:
    first: date
    last: date


def names_period(text: str) -> bool:
    return bool(_PERIOD.search(text))


def take_period(text: str, today: date) -> tuple[Period | None, str]:
    """Return the first period that the text names, and the text without it."""
    for match in _PERIOD.finditer(text):
        try:
            period = _period({name: value.lower() for name, value in match.groupdict().items() if value}, today)
        except (ValueError, OverflowError):
            # "31 February" names no day.
            continue
        if period:
            return period, text[: match.start()] + text[match.end() :]
    return None, text


def _period(parts: dict[str, str], today: date) -> Period | None:
    if "month" in parts:
        return _named_month(parts, today)
    if "iso" in parts:
        return _around(date.fromisoformat(parts["iso"]))
    if "whole_year" in parts:
        return _whole("year", date(int(parts["whole_year"]), 1, 1))
    if "weekday" in parts:
        return _around(today - timedelta((today.weekday() - _WEEKDAYS.index(parts["weekday"])) % 7 or 7))
    if "count" in parts:
        unit = _DAYS_IN[parts["units"]]
        count = _COUNTS.get(parts["count"]) or int(parts["count"])
        return _around(today - timedelta(count * unit), give_or_take=max(1, unit // 2))
    if "unit" in parts:
        current = _whole(parts["unit"], today)
        return current if parts["which"] == "this" else _whole(parts["unit"], current.first - timedelta(1))
    return _around(today - timedelta("yesterday" in parts))


def _named_month(parts: dict[str, str], today: date) -> Period | None:
    day = re.sub(r"\D", "", parts.get("day_first") or parts.get("day_last") or "")
    # By itself "may" is a verb, and "April" a colleague.
    if not (day or "year" in parts or "lead" in parts):
        return None
    month = _MONTHS.index(parts["month"]) + 1
    year = int(parts.get("year") or today.year - ((month, int(day or 1)) > (today.month, today.day)))
    return _around(date(year, month, int(day))) if day else _whole("month", date(year, month, 1))


def _around(day: date, give_or_take: int = 0) -> Period:
    return Period(day - timedelta(give_or_take), day + timedelta(give_or_take))


def _whole(unit: str, day: date) -> Period:
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    if unit == "month":
        return Period(day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1]))
    return Period(date(day.year, 1, 1), date(day.year, 12, 31))
