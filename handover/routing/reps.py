"""What each rep can take on, and whether they are there."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import Field
from sqlmodel import col

from handover.queue.models import DISPATCH_TOPIC, Handover, load, queue_topic
from handover.routing.teams import Language, Name, Routing, Teams
from handover.tables import HandoverRow, RepRow
from memory.facts.policy import Strict
from memory.identity.addresses import parse_address
from memory.identity.scopes import AnyScope, Operator, Role, StaffScope
from memory.identity.staff import scope_of
from memory.identity.tables import StaffRow
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import StaffId
from memory.store import Memory

GONE_AFTER = timedelta(seconds=60)
AWAY_AFTER_MISSING = 3


class Presence(StrEnum):
    AVAILABLE = "available"
    AWAY = "away"
    """Keeps their conversations, and is offered no more."""
    ON_CALL = "on_call"
    """Takes calls on their phone, with no desk open."""
    OFFLINE = "offline"


class Profile(Strict):
    teams: tuple[Name, ...] = Field(default=(), max_length=50)
    skills: tuple[Name, ...] = Field(default=(), max_length=50)
    languages: tuple[Language, ...] = Field(default=(), max_length=50)
    capacity: int = Field(default=3, ge=1, le=50)
    phone: str | None = Field(default=None, max_length=40)


@dataclass(frozen=True)
class Rep:
    id: StaffId
    name: str
    role: Role
    profile: Profile
    presence: Presence
    load: int
    """The conversations that they hold."""
    offers: int
    """Of those who are waiting at the other end."""
    message_offered: bool
    in_a_call: bool
    """They hold a call, or one is ringing for them."""
    seen_at: datetime | None
    offered_at: datetime | None

    def teams(self, routing: Routing) -> set[str]:
        return set(self.profile.teams) & routing.teams.keys() or {routing.default_team}

    def is_there_for(self, handover: Handover) -> bool:
        return self.presence is Presence.AVAILABLE or (self.presence is Presence.ON_CALL and handover.on_the_line)

    def has_room_for(self, handover: Handover) -> bool:
        """A call takes all their attention. Messages are offered one at a time, and keep nobody waiting."""
        if handover.offered_to == self.id:
            return True
        if self.in_a_call or (self.message_offered and not handover.live):
            return False
        return self.presence is Presence.ON_CALL or self.load + self.offers < self.profile.capacity


class Reps:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def all(self, by: AnyScope, unfinished: Sequence[Handover] | None = None) -> list[Rep]:
        """Return the active staff. Give `unfinished` if it is at hand."""
        if unfinished is None:
            ours = (HandoverRow.tenant_id == by.tenant, col(HandoverRow.closed_at).is_(None))
            unfinished = [handover for _, handover in load(self._tx, *ours)]
        held, offered = (
            Counter(h.staff for h in unfinished if not h.snoozed_until),
            Counter(h.offered_to for h in unfinished if h.live),
        )
        with_messages = {h.offered_to for h in unfinished if not h.live}
        in_calls = {h.staff or h.offered_to for h in unfinished if h.on_the_line}
        rows = {row.id: row for row in self._tx.rows(RepRow, RepRow.tenant_id == by.tenant)}
        active = (StaffRow.tenant_id == by.tenant, col(StaffRow.active))
        found = []
        for staff in self._tx.rows(StaffRow, *active, order=(col(StaffRow.name), col(StaffRow.id))):
            rep, row = StaffId(staff.id), rows.get(staff.id)
            found.append(
                Rep(
                    id=rep,
                    name=staff.name,
                    role=Role(staff.role),
                    profile=Profile.model_validate_json(row.profile) if row else Profile(),
                    presence=self._presence(row) if row else Presence.OFFLINE,
                    load=held[rep],
                    offers=offered[rep],
                    message_offered=rep in with_messages,
                    in_a_call=rep in in_calls,
                    seen_at=row.seen_at if row else None,
                    offered_at=row.offered_at if row else None,
                )
            )
        return found

    def get(self, by: AnyScope, staff: str) -> Rep:
        self.scope(by, staff)
        return next(rep for rep in self.all(by) if rep.id == staff)

    def scope(self, by: AnyScope, staff: str) -> StaffScope:
        row = self._tx.of_tenant(by, StaffRow, staff) if staff.isprintable() else None
        if row is None or not row.active:
            raise NotFound("There is no such active member of staff.")
        return scope_of(row)

    def set_profile(self, by: Operator, staff: str, profile: Profile) -> None:
        if not staff.isprintable() or self._tx.of_tenant(by, StaffRow, staff) is None:
            raise NotFound("There is no such member of staff.")
        routing = Teams(self._tx).current(by)
        for what, given, known in (("team", profile.teams, routing.teams), ("skill", profile.skills, routing.skills)):
            if unknown := set(given) - set(known):
                raise Refused(f'The teams file has no {what} "{min(unknown)}". Add it there first.')
        phone = parse_address(profile.phone, self._memory.tenants.describe(by).region) if profile.phone else None
        if phone and phone.kind != "phone":
            raise Refused(f'"{profile.phone}" is not a phone number.')
        row = self._row(by, staff)
        row.profile = profile.model_copy(update={"phone": phone.value if phone else None}).model_dump_json()
        if row.presence == Presence.ON_CALL and not phone:
            row.presence = Presence.AVAILABLE
        self._changed(by)

    def set_presence(self, staff: StaffScope, presence: Presence) -> None:
        row = self._row(staff, staff.staff)
        if presence is Presence.ON_CALL and not Profile.model_validate_json(row.profile).phone:
            raise Refused("To take calls on your phone, an admin must first add its number to your profile.")
        row.presence, row.seen_at, row.missed = presence, self._tx.now, 0
        self._changed(staff)

    def heartbeat(self, staff: StaffScope) -> None:
        """One who signed off is available again when they next open the desk, but not while it stays open."""
        row = self._row(staff, staff.staff)
        if self._is_gone(row):
            row.presence = Presence.AVAILABLE if row.presence == Presence.OFFLINE else row.presence
            self._changed(staff)
        row.seen_at = self._tx.now

    def note_work(self, staff: StaffScope) -> None:
        """Whoever takes a conversation or writes in one is there, and keeps it."""
        row = self._row(staff, staff.staff)
        if row.presence == Presence.OFFLINE and not self._is_gone(row):
            row.presence = Presence.AWAY
        self.heartbeat(staff)
        row.missed = 0

    def note_offer(self, by: AnyScope, staff: str) -> None:
        self._row(by, staff).offered_at = self._tx.now

    def note_miss(self, by: AnyScope, staff: str) -> None:
        """A desk left open must not go on making customers wait for nobody."""
        row = self._row(by, staff)
        row.missed += 1
        if row.missed >= AWAY_AFTER_MISSING and row.presence == Presence.AVAILABLE:
            row.presence = Presence.AWAY
            self._changed(by)

    def _presence(self, row: RepRow) -> Presence:
        return Presence.OFFLINE if self._is_gone(row) and row.presence != Presence.ON_CALL else Presence(row.presence)

    def _is_gone(self, row: RepRow) -> bool:
        return row.seen_at is None or row.seen_at + GONE_AFTER < self._tx.now

    def _row(self, by: AnyScope, staff: str) -> RepRow:
        self._tx.lock(f"rep/{staff}")
        row = self._tx.first(RepRow, RepRow.id == staff)
        return row or self._tx.add(RepRow(id=staff, tenant_id=by.tenant, presence=Presence.AVAILABLE))

    def _changed(self, by: AnyScope) -> None:
        self._tx.touched.update((queue_topic(by), DISPATCH_TOPIC))
