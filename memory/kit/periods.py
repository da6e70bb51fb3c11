"""Runs of whole days, in the company's time zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from memory.kit.errors import Refused

MAX_DAYS = 731
YEARS = range(2000, 2200)


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    zone: ZoneInfo

    def __post_init__(self) -> None:
        if self.first.year not in YEARS or self.last.year not in YEARS:
            raise Refused(f"A period must lie in the years {YEARS[0]} to {YEARS[-1]}.")
        if self.last < self.first:
            raise Refused("The period ends before it begins.")
        if (self.last - self.first).days >= MAX_DAYS:
            raise Refused(f"A period can be up to {MAX_DAYS} days long.")

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first, time.min, self.zone).astimezone(UTC)

    @property
    def end(self) -> datetime:
        """The first moment after it."""
        return datetime.combine(self.last + timedelta(1), time.min, self.zone).astimezone(UTC)

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    @property
    def before(self) -> "Period":
        """The period of the same length that ends where this one begins."""
        length = timedelta(len(self.days))
        return Period(self.first - length, self.last - length, self.zone)

    @classmethod
    def month(cls, day: date, zone: ZoneInfo) -> "Period":
        first = cls(day, day, zone).first.replace(day=1)
        return cls(first, (first + timedelta(31)).replace(day=1) - timedelta(1), zone)
