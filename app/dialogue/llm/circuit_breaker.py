"""A circuit breaker, which leaves a failing endpoint alone for a while."""

from datetime import datetime, timedelta

from memory.kit.backoff import Backoff
from memory.kit.clock import Clock

RESTS = Backoff(timedelta(seconds=10), longest=timedelta(minutes=5))


class CircuitBreaker:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures = 0
        self._until: datetime | None = None
        self.is_probed = False
        """After a rest, one call finds out whether the endpoint is back, and the others do not wait for it."""

    @property
    def is_on(self) -> bool:
        return self._until is not None

    @property
    def allows_a_call(self) -> bool:
        return self._until is None or (self._clock.now() >= self._until and not self.is_probed)

    def begin(self, *, after_a_probe: bool, at_least: timedelta | None = None) -> None:
        # Calls that fail together are one outage, and do not double the rest each.
        if after_a_probe or not self._failures:
            self._failures += 1
        until = self._clock.now() + RESTS.pause(self._failures, at_least)
        self._until = max(until, self._until or until)

    def end(self) -> None:
        self._failures, self._until = 0, None
