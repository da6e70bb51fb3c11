"""Opening hours and quiet hours."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Annotated, Self
from zoneinfo import ZoneInfo

import holidays
from pydantic import AfterValidator, Field, field_validator, model_validator

from memory.config.yaml_reading import Misplaced
from memory.facts.policy import Strict

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
LOOK_AHEAD_DAYS = 370
_EARLIEST_OPENING = 6 * 60
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = r"(\d{1,2})(?:[:.]([0-5]\d))? *(?:([ap])\.?m\.?)?"
_SPAN = re.compile(rf"{_TIME} *(?:[-–—]|to) *{_TIME}")


def _minutes(span: str) -> tuple[int, int]:
    """Return the start and the end in minutes after midnight. An end before the start lies in the next day."""
    if not (match := _SPAN.fullmatch(span.strip().lower().replace("noon", "12pm").replace("midnight", "12am"))):
        raise ValueError(f'"{span}" is not a span of time such as 09:00-17:30 or 9am-5:30pm')
    start, end = _time(span, *match.group(1, 2, 3)), _time(span, *match.group(4, 5, 6))
    if match[6] and not match[3] and 1 <= int(match[1]) <= 12 and not match[1].startswith("0"):
        if _EARLIEST_OPENING <= start < (end or 1440) - 720:
            raise ValueError(f'"{span}" could start in the morning or in the evening. Add am or pm')
        # "9-5pm" and "1-5pm": the reading that starts nearest before the end.
        start = min((start % 720, start % 720 + 720), key=lambda one: (end - one - 1) % 1440)
    elif not match[6] and 1 <= int(match[4]) <= 12 and (match[3] or (end < start < 780 and not match[5])):
        raise ValueError(f'"{span}" could end in the morning or in the afternoon. Add am or pm')
    if start >= 1440 or end > 1440 or start == end:
        raise ValueError(f'"{span}" must lie within 00:00-24:00, and not end when it starts')
    return start, end if end > start else end + 1440


def _time(span: str, hour: str, minute: str | None, half: str | None) -> int:
    if half and not 1 <= int(hour) <= 12:
        raise ValueError(f'"{span}" has am or pm after an hour that is not from 1 to 12')
    return (int(hour) % 12 + 12 * (half == "p") if half else int(hour)) * 60 + int(minute or 0)


def _checked(span: str) -> str:
    _minutes(span)
    return span


Span = Annotated[str, AfterValidator(_checked)]


def end_of(span: str, at: datetime, zone: ZoneInfo) -> datetime | None:
    """Return when a daily span ends, if `at` lies within it."""
    today = at.astimezone(zone).date()
    stretches = (_on(day, span, zone) for day in (today - timedelta(1), today))
    return next((end for start, end in stretches if start <= at < end), None)


class Hours(Strict):
    timezone: ZoneInfo | None = None
    """None is the company's."""
    open: dict[str, tuple[Span, ...]] = Field(min_length=1, max_length=14)
    holidays: str | None = None
    """A country, or a part of one such as US-CA, whose public holidays are days off."""
    closed: tuple[date, ...] = Field(default=(), max_length=500)

    @field_validator("open", mode="before")
    @classmethod
    def _one_span_needs_no_list(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {days: [spans] if isinstance(spans, str) else spans for days, spans in given.items()}

    @model_validator(mode="after")
    def _names_real_days(self) -> Self:
        for days in self.open:
            if not _weekdays(days):
                raise Misplaced(["open", days], "name days as in `mon`, `mon-fri` or `sat,sun`")
        if not any(self.open.values()):
            raise Misplaced(["open"], "give at least one span of time, or leave `hours` out")
        try:
            self._is_day_off(date(2000, 1, 1))
        except NotImplementedError:
            raise Misplaced(["holidays"], f'"{self.holidays}" is not a code such as PT, US-CA or GB-SCT') from None
        return self

    def next_open(self, at: datetime, company_zone: ZoneInfo) -> datetime | None:
        """Return `at` itself within the hours, and None if the team does not open within a year."""
        zone = self.timezone or company_zone
        return next((max(start, at) for start, end in self._stretches(at, zone) if at < end), None)

    def _stretches(self, at: datetime, zone: ZoneInfo) -> Iterator[tuple[datetime, datetime]]:
        for ahead in range(-1, LOOK_AHEAD_DAYS):
            day = at.astimezone(zone).date() + timedelta(ahead)
            if not self._is_day_off(day):
                spans = (span for days, of in self.open.items() if day.weekday() in _weekdays(days) for span in of)
                yield from sorted(_on(day, span, zone) for span in spans)

    def _is_day_off(self, day: date) -> bool:
        return bool(self.holidays and day in _public_holidays(self.holidays, day.year)) or day in self.closed


def _on(day: date, span: str, zone: ZoneInfo) -> tuple[datetime, datetime]:
    # Adding to a local time moves the wall clock, so 09:00 stays 09:00 on the day that the clocks change.
    start, end = (datetime.combine(day, time(), zone) + timedelta(minutes=minutes) for minutes in _minutes(span))
    return start.astimezone(UTC), end.astimezone(UTC)


def _weekdays(days: str) -> set[int]:
    found: set[int] = set()
    for part in re.sub("–| to ", "-", days.lower()).replace(" ", "").split(","):
        ends = [end[:3] if any(day.startswith(end) for day in _DAYS) else end for end in part.split("-")]
        if len(ends) > 2 or not set(ends) <= set(WEEKDAYS):
            return set()
        first, last = WEEKDAYS.index(ends[0]), WEEKDAYS.index(ends[-1])
        found |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    return found


@lru_cache(maxsize=64)
def _public_holidays(code: str, year: int) -> frozenset[date]:
    country, _, part = code.upper().partition("-")
    if not re.fullmatch("[A-Z]{2}", country):
        raise NotImplementedError
    return frozenset(holidays.country_holidays(country, subdiv=part or None, years=year))
