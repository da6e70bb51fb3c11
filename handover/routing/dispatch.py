"""Offers what waits to the right rep, and puts back what a rep has dropped.

It keeps nothing between rounds and decides from the rows alone, so any number of processes may run it or be killed.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from sqlmodel import col, select

from handover.queue.models import DISPATCH_TOPIC, Handover, Status
from handover.routing.reps import GONE_AFTER, Presence, Rep
from handover.store import Memory, Store
from handover.tables import HandoverRow
from memory.conversations.events import Author, Channel, Kind
from memory.conversations.tables import MessageRow
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visit
from memory.issues.status import CommitmentStatus
from memory.kit.ids import StaffId, TenantId

# A phone rings for 20 seconds, and the brief is spoken before the rep presses a key.
SHORTEST_OFFER_OF_A_CALL = timedelta(seconds=75)
SHORTEST_OFFER_OF_A_MESSAGE = timedelta(minutes=5)
BETWEEN_ROUNDS = timedelta(minutes=1)
# The phone line ends a call or books its callback long before these, unless its process was killed.
LONGEST_HOLD = timedelta(minutes=20)
LONGEST_CALL = timedelta(hours=2)

Step = Callable[[Visit], None]


class Dispatcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._started = store.clock.now()

    async def sweep(self) -> None:
        await self._store.in_thread(self._sweep)

    def _sweep(self) -> None:
        with self._store.reading() as memory:
            waiting = select(HandoverRow.tenant_id).where(col(HandoverRow.closed_at).is_(None)).distinct()
            tenants = [memory.tenants.with_id(TenantId(tenant)) for tenant in memory.tx.session.exec(waiting).all()]
        for tenant in tenants:
            while (due := self._first_due(tenant)) and self._take_step(tenant, due):
                pass

    def _first_due(self, tenant: TenantScope) -> Handover | None:
        with self._store.reading() as memory:
            return next(_Round(memory, tenant, self._started).due(), None)

    def _take_step(self, tenant: TenantScope, due: Handover) -> bool:
        with self._store.writing() as memory:
            # Taken first, so that two processes never both fill a rep's last free place.
            memory.tx.lock(f"{tenant.tenant}/{DISPATCH_TOPIC}")
            visit = memory.visits.get(tenant, due.conversation)
            handover = memory.queue.current(visit)
            if handover and (step := _Round(memory, tenant, self._started).step_for(handover)):
                step(visit)
                return True
            return False


class _Round:
    def __init__(self, memory: Memory, tenant: TenantScope, started: datetime) -> None:
        self._memory = memory
        self._tenant = tenant
        self._now = memory.now
        self._queue = memory.queue
        self._pool = self._queue.pool(tenant)
        self._reps = {rep.id: rep for rep in self._pool.reps}
        # After a restart every rep looks gone, until their desk has had time to connect again.
        self._just_started = self._now < started + GONE_AFTER

    def due(self) -> Iterator[Handover]:
        """Those who wait at the other end are served before those who left a message."""
        return (one for one in sorted(self._pool.unfinished, key=lambda one: not one.live) if self.step_for(one))

    def step_for(self, handover: Handover) -> Step | None:
        if handover.snoozed_until:
            snoozes = self._memory.snoozes
            return snoozes.wake if snoozes.is_over(handover) else None
        if handover.status is Status.HELD:
            why = self._dropped(handover)
            return (lambda visit: self._queue.put_back(visit, why)) if why else None
        if not handover.in_queue:
            return None
        if self._has_waited_enough(handover):
            return lambda visit: self._queue.take_message(visit, tell=True)
        if handover.offered_to:
            rep = self._reps.get(handover.offered_to)
            lapsed = handover.offer_ends_at is not None and handover.offer_ends_at <= self._now
            if lapsed or rep is None or not rep.is_there_for(handover) or self._is_ringing_off(handover):
                return lambda visit: self._take_back(handover, visit, missed=lapsed)
            return None
        if self._is_ringing_off(handover):
            return None
        reps = self._pool.suited(handover, self._passed(handover))
        return (lambda visit: self._offer(handover, visit, reps)) if reps else None

    def _dropped(self, handover: Handover) -> str | None:
        rep = self._reps.get(handover.staff) if handover.staff else None
        if rep is None:
            return "deactivated"
        since = handover.attended_at or handover.opened_at
        if handover.on_the_line:
            return "offline" if rep.presence is Presence.OFFLINE and since + LONGEST_CALL < self._now else None
        if rep.presence is Presence.OFFLINE and not self._just_started:
            return "offline"
        patience = timedelta(minutes=self._pool.routing.waits.reply_minutes)
        if handover.channel is not Channel.CHAT or handover.left_at or self._now < since + patience:
            return None
        unanswered = self._memory.tx.first(
            MessageRow,
            MessageRow.conversation_id == handover.conversation,
            MessageRow.kind == Kind.MESSAGE,
            MessageRow.author == Author.CUSTOMER,
            MessageRow.at > since,
            MessageRow.at <= self._now - patience,
        )
        return "timeout" if unanswered or (handover.live and not handover.holder_spoke) else None

    def _has_waited_enough(self, handover: Handover) -> bool:
        if handover.is_message or handover.callback or not handover.live:
            return False
        chat = timedelta(minutes=self._pool.routing.waits.message_after_minutes)
        return handover.queued_at + (LONGEST_HOLD if handover.channel is Channel.PHONE else chat) <= self._now

    def _passed(self, handover: Handover) -> tuple[str, ...]:
        """When all have let it go by, they are asked again after a while. Nobody's phone is rung twice for one call."""
        rested = handover.offer_ends_at is None or handover.offer_ends_at + BETWEEN_ROUNDS <= self._now
        if handover.passed and rested and not handover.on_the_line and not self._pool.suited(handover, handover.passed):
            return ()
        return handover.passed

    def _offer(self, handover: Handover, visit: Visit, suited: list[Rep]) -> None:
        passed = self._passed(handover)
        free = {rep.id: rep for rep in self._pool.there(handover) if rep.has_room_for(handover)}
        familiar = (free[staff] for staff in self._had_it_before(visit) if staff in free and staff not in passed)
        rep = next(familiar, suited[0])
        least = SHORTEST_OFFER_OF_A_CALL if handover.on_the_line else timedelta()
        least = least if handover.live else SHORTEST_OFFER_OF_A_MESSAGE
        ends = self._now + max(least, timedelta(seconds=self._pool.routing.waits.offer_seconds))
        self._update(handover, visit, offered_to=rep.id, offer_ends_at=ends, passed=[*passed])
        self._memory.reps.note_offer(self._tenant, rep.id)

    def _take_back(self, handover: Handover, visit: Visit, *, missed: bool) -> None:
        passed = [*handover.passed, *[handover.offered_to] * missed]
        self._update(handover, visit, offered_to=None, offer_ends_at=self._now, passed=passed)
        if missed and handover.live and handover.offered_to:
            self._memory.reps.note_miss(self._tenant, handover.offered_to)

    def _update(self, handover: Handover, visit: Visit, **values: object) -> None:
        self._memory.tx.update(HandoverRow, col(HandoverRow.id) == handover.id, **values)
        self._queue.touch(visit)

    def _had_it_before(self, visit: Visit) -> list[StaffId]:
        """Return the reps who dealt with this matter, the latest first, and then those who owe them something."""
        issues = self._memory.issues.all(visit.scope)
        meant = [i for i in issues if visit.conversation in i.conversations] or [i for i in issues if i.is_open]
        conversations = {visit.conversation}.union(*(issue.conversations for issue in meant))
        earlier = self._memory.tx.rows(
            HandoverRow, col(HandoverRow.conversation_id).in_(conversations), order=col(HandoverRow.at).desc()
        )
        promises = self._memory.commitments.all(visit.scope)
        owing = [promise.staff for promise in reversed(promises) if promise.status is CommitmentStatus.OPEN]
        return [StaffId(staff) for staff in (*(row.staff_id for row in earlier), *owing) if staff]

    def _is_ringing_off(self, handover: Handover) -> bool:
        """A caller who was promised a callback cannot be rung until they have hung up."""
        still_on = handover.channel is Channel.PHONE and not handover.left_at
        return handover.callback and still_on and self._now < handover.queued_at + LONGEST_HOLD
