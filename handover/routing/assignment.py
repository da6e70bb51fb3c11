"""Assignment: which reps serve a handover, and whom to ask first."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from handover.queue.models import Handover, Prospect
from handover.routing.reps import Rep
from handover.routing.teams import Routing

NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class RepPool:
    """A company's reps and unfinished handovers at one moment."""

    routing: Routing
    zone: ZoneInfo
    now: datetime
    reps: Sequence[Rep]
    unfinished: Sequence[Handover]

    def prospect(self, handover: Handover) -> Prospect:
        team = self.routing.existing(handover.team)
        line = [
            other.id
            for other in self.unfinished
            if other.id == handover.id or (other.in_queue and other.live and self.routing.existing(other.team) == team)
        ]
        serving = self._serving(handover)
        there = self._there(serving, handover)
        opens = self._opens(serving)
        return Prospect(
            place=line.index(handover.id) + 1 if handover.id in line else 1,
            online=len(there),
            free=sum(rep.has_room_for(handover) for rep in there),
            closed=opens != self.now,
            back_at=None if opens == self.now else opens,
        )

    def suited(self, handover: Handover, passed: Collection[str]) -> list[Rep]:
        """Return those who may be offered it now, the least busy first."""
        if not any(rep.is_there_for(handover) and rep.has_room_for(handover) for rep in self.reps):
            return []
        there = [rep for rep in self.there(handover) if rep.id not in passed]
        patient = self.now < handover.opened_at + timedelta(seconds=self.routing.waits.specialist_seconds)
        # At first it waits for the right rep even if they are busy. Later the best of those with room will do.
        reps = there if patient else [rep for rep in there if rep.has_room_for(handover)]
        wishes: tuple[Callable[[Rep], bool], ...] = (
            lambda rep: not handover.language or handover.language in (rep.profile.languages or [handover.language]),
            lambda rep: bool(set(handover.skills) & set(rep.profile.skills)),
            lambda rep: set(handover.skills) <= set(rep.profile.skills),
        )
        for wish in wishes:
            reps = [rep for rep in reps if wish(rep)] or reps
        return sorted(
            (rep for rep in reps if rep.has_room_for(handover)),
            key=lambda rep: ((rep.load + rep.offers) / rep.profile.capacity, rep.offered_at or NEVER),
        )

    def there(self, handover: Handover) -> list[Rep]:
        return self._there(self._serving(handover), handover)

    def _serving(self, handover: Handover) -> str:
        own = self.routing.existing(handover.team)
        choices = [team for team in (own, self.routing.teams[own].overflow) if team]
        return next((team for team in choices if self._opens(team) == self.now and self._there(team, handover)), own)

    def _there(self, team: str, handover: Handover) -> list[Rep]:
        # A team that nobody belongs to is everybody's, or its conversations would be offered to no one.
        members = [rep for rep in self.reps if team in rep.teams(self.routing)] or self.reps
        return [rep for rep in members if rep.is_there_for(handover)]

    def _opens(self, team: str) -> datetime | None:
        hours = self.routing.teams[team].hours
        return hours.next_open(self.now, self.zone) if hours else self.now
