"""A circuit breaker, which leaves a failing endpoint alone for a while."""

from datetime import datetime, timedelta

from memory.kit.clock import Clock

FIRST_REST = timedelta(seconds=10)
LONGEST_REST = timedelta(minutes=5)
LONGEST_RETRY_AFTER = timedelta(hours=1)


class CircuitBreaker:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._length = timedelta()
        self._until: datetime | None = None
        self.is_probed = False
        """After a rest, one call finds out whether the endpoint is back, and the others do not wait for it."""

    @property
    def is_on(self) -> bool:
        return self._until is not None

    @property
    def allows_a_call(self) -> bool:
        return self._until is None or (self._clock.now() >= self._until and not self.is_probed)

    def begin(self, *, after_a_probe: bool, at_least: float = 0) -> None:
        # Calls that fail together are one outage, and do not double the rest each.
        if after_a_probe or not self._length:
            self._length = min(max(2 * self._length, FIRST_REST), LONGEST_REST)
        asked = timedelta(seconds=max(0, min(at_least, LONGEST_RETRY_AFTER.total_seconds())))
        until = self._clock.now() + max(self._length, asked)
        self._until = max(until, self._until or until)

    def end(self) -> None:
        self._length, self._until = timedelta(), None
