"""How long to wait before trying again, and when to stop trying."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

LONGEST_RETRY_AFTER = timedelta(hours=1)
# Days of failures would otherwise overflow a timedelta.
_MOST_DOUBLINGS = 20


@dataclass(frozen=True)
class Backoff:
    """Pauses that double. It keeps no count, since the next try may be another process's."""

    first: timedelta
    longest: timedelta = timedelta.max
    max_attempts: int | None = None
    give_up_after: timedelta = timedelta.max

    def pause(self, failures: int, at_least: timedelta | None = None) -> timedelta:
        """Return the wait after so many failures in a row. `at_least` is what the other side asked for."""
        doubled = self.first * (1 << min(max(failures - 1, 0), _MOST_DOUBLINGS))
        return max(min(doubled, self.longest), at_least or timedelta())

    def is_spent(self, attempts: int, failing_for: timedelta = timedelta()) -> bool:
        return failing_for > self.give_up_after or (self.max_attempts is not None and attempts >= self.max_attempts)


def retry_after(header: str, now: datetime) -> timedelta | None:
    """Read a Retry-After header, which gives seconds or a date. It is obeyed for up to an hour."""
    try:
        if header.strip().replace(".", "", 1).isdecimal():
            seconds = float(header)
        else:
            until = parsedate_to_datetime(header)
            seconds = (until.replace(tzinfo=until.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=max(0, min(seconds, LONGEST_RETRY_AFTER.total_seconds())))
