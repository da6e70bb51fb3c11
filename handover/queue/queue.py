"""Conversations that wait for a person, or are with one.

A handover changes only under its conversation's lock, which a writer takes by reading the visit.
"""

from dataclasses import dataclass

from sqlmodel import col

from handover.follow_ups.follow_ups import FollowUpKind, FollowUps
from handover.helpdesks.settings import Helpdesks
from handover.queue.duplicates import waiting_already
from handover.queue.history import HandoverHistory, name_of
from handover.queue.models import (
    DISPATCH_TOPIC,
    Handover,
    Move,
    MoveKind,
    Outcome,
    Prospect,
    Reason,
    Status,
    queue_topic,
)
from handover.routing.reps import Presence, Reps
from handover.routing.teams import Takes
from handover.tables import CallbackRow, HandoverRow
from memory.conversations.events import Author, Channel, Event, Kind
from memory.db.outbox import JobKind
from memory.identity.scopes import Operator, Role, StaffScope
from memory.identity.visits import Visit
from memory.issues.status import CommitmentStatus
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import new_id

__all__ = ["Handover", "Move", "MoveKind", "Outcome", "Prospect", "Queue", "Reason", "Status", "queue_topic"]

THE_TEAM = "The team"
MAX_HAND_BACKS = 2
NOBODY_WAITS = (Reason.APPROVAL, Reason.LEFT_DETAILS, Reason.MISSED_CALL, Reason.TEXT_MESSAGE)
ONLY_FOR_A_PERSON = (
    Reason.ASKED,
    Reason.SENSITIVE,
    Reason.APPROVAL,
    Reason.LEFT_DETAILS,
    Reason.UNSURE_MAIL,
    Reason.TEXT_MESSAGE,
)


@dataclass(frozen=True)
class Released:
    conversations: int
    promises: int


class Queue(HandoverHistory):
    def open(
        self,
        visit: Visit,
        reason: Reason,
        source: str | None,
        *,
        matter: str | None = None,
        team: str | None = None,
        language: str | None = None,
    ) -> Handover:
        """While one is open no other is, but a sensitive matter makes it urgent and new words may change its team."""
        row = last = self._latest(visit)
        if row is None or row.closed_at:
            waiting = (HandoverRow.tenant_id == visit.scope.tenant, col(HandoverRow.closed_at).is_(None))
            newest = self._tx.first(HandoverRow, *waiting, order=col(HandoverRow.position).desc())
            row = HandoverRow(
                id=new_id("hnd"),
                tenant_id=visit.scope.tenant,
                conversation_id=visit.conversation,
                position=max((one.position for one in (last, newest) if one), default=0) + 1,
                reason=reason,
                matter=matter,
                source=source,
                team=team,
                team_is_settled=team is not None,
                language=language,
                at=self._tx.now,
                queued_at=self._tx.now,
                message_at=self._tx.now if reason in NOBODY_WAITS else None,
            )
            self._route(visit, self._tx.add(row))
            if not visit.ended_at:
                self._memory.log.mark(visit, Kind.QUEUED)
            self.note(visit, MoveKind.OPENED)
            self._send_outside_if_due(visit, row)
        else:
            if row.reason == Reason.APPROVAL and reason is not Reason.APPROVAL:
                row.reason, row.source = reason, source
            if matter and not row.matter:
                row.reason, row.matter, row.source = reason, matter, source
            if not row.claimed_at and not row.outside:
                row.language = language or row.language
                self._route(visit, row)
                if not row.team_is_settled:
                    self._send_outside_if_due(visit, row)
            self.touch(visit)
        self.merge_duplicates(visit)
        return self._described(visit, row)

    def merge_duplicates(self, visit: Visit) -> None:
        """A customer has one entry for one matter, at the place of their first."""
        for earlier in waiting_already(self._memory, visit, self._described(visit, self._open_row(visit))):
            # A rep may have taken it before its lock was ours.
            if (handover := self.current(earlier)) and handover.in_queue:
                self.merge(visit, earlier)

    def merge(self, visit: Visit, earlier: Visit) -> None:
        row, old = self._open_row(visit), self._open_row(earlier)
        row.at = min(row.at, old.at)
        self._close(earlier, old, Outcome.MERGED, None)
        if not earlier.ended_at:
            self._memory.log.mark(earlier, Kind.REP_LEFT)
        self.note(visit, MoveKind.MERGED, detail=earlier.conversation)
        for move in self.moves(earlier):
            if move.kind is MoveKind.MERGED and move.detail != visit.conversation:
                self.note(visit, MoveKind.MERGED, detail=move.detail)

    def claim(self, by: StaffScope, visit: Visit) -> None:
        """Take the conversation from the assistant. Of two reps who try at once, one is refused."""
        row = self._open_row(visit)
        if row.staff_id is None:
            self._give(visit, row, by)
            Reps(self._memory).note_work(by)
            self.note(visit, MoveKind.CLAIMED, by)
        self.require_held(by, visit)

    def take_back(self, by: StaffScope, visit: Visit) -> None:
        """A rep who lost it only because their desk was cut off has it again, unless a colleague has taken it."""
        if (handover := self.current(visit)) and handover.in_queue:
            moves = self.moves(visit)
            holder = next((move.staff_name for move in reversed(moves) if move.staff_name), None)
            why = next((move.detail for move in reversed(moves) if move.kind is MoveKind.PUT_BACK), None)
            if (holder, why) == (by.name, "offline"):
                self.claim(by, visit)

    def decline(self, by: StaffScope, visit: Visit) -> None:
        row = self._open_row(visit)
        if row.offered_to == by.staff:
            row.offered_to, row.offer_ends_at, row.passed = None, self._tx.now, [*(row.passed or ()), by.staff]
            self._moved(visit)

    def say(self, by: StaffScope | str, visit: Visit, text: str, key: str, *, as_written: bool = False) -> Event:
        """Log a reply by the holder, or by the named person of a helpdesk, and see that it reaches the customer."""
        if isinstance(by, StaffScope):
            row = self.require_held(by, visit)
            Reps(self._memory).note_work(by)
        elif (latest := self._latest(visit)) is None:
            raise NotFound("This conversation was not handed over.")
        elif not (row := latest).closed_at:
            self.take_outside(visit, by)
        event = self._memory.log.hear_rep(visit, by, text, key, after_end=True, as_written=as_written)
        if event.author is not Author.REP:
            raise Conflict("That key belongs to a message of the customer's. Use another.")
        row.spoke_at, row.answered_at = self._tx.now, row.answered_at or self._tx.now
        if visit.channel is Channel.PHONE and not visit.ended_at:
            self._settle_callback(visit, row, CommitmentStatus.KEPT)
        staff = by.staff if isinstance(by, StaffScope) else None
        FollowUps(self._memory).unless_seen(visit, event.id, FollowUpKind.REPLY, staff=staff)
        return event

    def transfer(self, by: Operator, visit: Visit, *, to: str | None = None, team: str | None = None) -> None:
        """Give it to a colleague, or put it in a team's queue, where it keeps the place of its first arrival."""
        row = self._in_charge(by, visit)
        if team is not None:
            if team not in self._teams.current(by).teams:
                raise NotFound("There is no such team.")
            row.team, row.team_is_settled = team, True
        if to is None:
            self.put_back(visit, "transfer", by)
            if team is not None:
                self._send_outside_if_due(visit, row)
        elif to != row.staff_id:
            reps = Reps(self._memory)
            if (colleague := reps.get(by, to)).presence is Presence.OFFLINE:
                raise Conflict(f"{colleague.name} is offline. Choose somebody else, or a team.")
            self._give(visit, row, reps.scope(by, to))
            self.note(visit, MoveKind.TRANSFERRED, by)

    def put_back(self, visit: Visit, why: str, by: Operator | None = None) -> None:
        row = self._open_row(visit)
        row.passed = [row.staff_id] if row.staff_id else []
        self._let_go(visit)
        row.staff_id = row.staff_name = row.offered_to = row.outside = row.taken_at = row.spoke_at = None
        row.snoozed_until = None
        row.queued_at = row.offer_ends_at = self._tx.now
        if not visit.ended_at:
            self._memory.log.mark(visit, Kind.QUEUED)
        self.note(visit, MoveKind.PUT_BACK, by, why)

    def take_message(self, visit: Visit, *, tell: bool = False) -> None:
        """The customer need not wait. With `tell`, the worker lets them know."""
        row = self._open_row(visit)
        if not row.message_at:
            row.message_at = self._tx.now
            self.note(visit, MoveKind.BECAME_MESSAGE, tell=tell)

    def wait_again(self, visit: Visit) -> None:
        """Somebody who left a message would rather wait, now that a rep is there."""
        row = self._open_row(visit)
        row.message_at, row.queued_at = None, self._tx.now
        self._moved(visit)

    def hand_back(self, by: Operator | str, visit: Visit, *, tell: bool = True) -> None:
        row = self._in_charge(by, visit)
        if visit.ended_at:
            raise Conflict("The customer has left, so there is nobody to hand back. Resolve it instead.")
        if sum(one.outcome == Outcome.HANDED_BACK for one in self._rows(visit)) >= MAX_HAND_BACKS:
            raise Conflict("They have come back from the assistant twice already. Resolve it, or transfer it.")
        self._let_go(visit)
        self._close(visit, row, Outcome.HANDED_BACK, by, tell=tell)

    def withdraw(self, visit: Visit) -> None:
        """Take it off the queue, unless somebody has it."""
        if (handover := self.current(visit)) and handover.in_queue:
            self._close(visit, self._open_row(visit), Outcome.WITHDRAWN, None)
            if not visit.ended_at:
                self._memory.log.mark(visit, Kind.REP_LEFT)

    def resolve(self, by: Operator | str, visit: Visit, outcome: Outcome = Outcome.RESOLVED) -> None:
        """Close the handover and end the conversation."""
        if outcome in (Outcome.HANDED_BACK, Outcome.WITHDRAWN, Outcome.MERGED):
            raise Refused(f'"{outcome}" is not an outcome to resolve a conversation with.')
        row = self._in_charge(by, visit)
        if outcome is Outcome.RESOLVED:
            for issue in self._memory.issues.open_problems(visit.scope):
                if visit.conversation in issue.conversations:
                    self._memory.issues.resolve(visit.scope, issue, f"Resolved by {name_of(by) or THE_TEAM.lower()}.")
        self._close(visit, row, outcome, by)
        self._memory.log.end(visit)

    def reopen(self, by: StaffScope, visit: Visit) -> None:
        """Take up a conversation that has ended. What the rep then writes goes by mail or text."""
        if (row := self._latest(visit)) is None:
            raise NotFound("This conversation was not handed over.")
        if not row.closed_at:
            raise Conflict("This conversation is open already.")
        if not visit.ended_at:
            raise Conflict("They are still talking to the assistant.")
        row.closed_at = row.outcome = row.callback_at = None
        self._give(visit, row, by)
        Reps(self._memory).note_work(by)
        self.note(visit, MoveKind.REOPENED, by)

    def release(self, by: Operator, staff: str, *, to: str | None = None) -> Released:
        """Pass on the conversations, promises and follow-ups of a rep who leaves."""
        reps = Reps(self._memory)
        heir = reps.get(by, to) if to else None
        self._tx.lock(f"{by.tenant}/{DISPATCH_TOPIC}")
        moved = 0
        for handover in [one for one in self.unfinished(by) if one.staff == staff]:
            visit = self._memory.visits.get(by, handover.conversation)
            if (row := self._latest(visit)) and row.staff_id == staff and not row.closed_at:
                moved += 1
                if heir and heir.presence is not Presence.OFFLINE:
                    self._give(visit, row, reps.scope(by, heir.id))
                    self.note(visit, MoveKind.TRANSFERRED, by)
                else:
                    self.put_back(visit, "deactivated", by)
        FollowUps(self._memory).pass_on(by, staff, to)
        self._tx.touched.update((queue_topic(by), DISPATCH_TOPIC))
        owed_by = heir.name if heir else THE_TEAM
        return Released(moved, self._memory.commitments.pass_on(by, staff, to=to, owed_by=owed_by))

    def send_outside(self, visit: Visit, name: str) -> None:
        """Leave it to a helpdesk or another agent, unless somebody has it."""
        row = self._open_row(visit)
        if not row.outside and not row.staff_id:
            row.outside, row.offered_to = name, None
            self.note(visit, MoveKind.SENT_OUTSIDE, detail=name)

    def take_outside(self, visit: Visit, name: str) -> None:
        """Somebody at a helpdesk, or another agent, speaks for the company from now on."""
        row = self._open_row(visit)
        if row.staff_id is None and row.staff_name != name:
            row.staff_name, row.claimed_at = name, row.claimed_at or self._tx.now
            row.outside, row.offered_to = row.outside or name, None
            self._memory.visits.hold(visit, row.outside)
            if not visit.ended_at:
                self._memory.log.mark(visit, Kind.REP_JOINED, name)
            self.note(visit, MoveKind.CLAIMED, name)

    def bring_home(self, visit: Visit) -> None:
        """The helpdesk cannot be reached, so the desk must serve the customer."""
        if (handover := self.current(visit)) and handover.status is Status.OUTSIDE:
            self._open_row(visit).team_is_settled = True
            self.put_back(visit, "not_delivered")

    def require_held(self, by: StaffScope, visit: Visit) -> HandoverRow:
        row = self._open_row(visit)
        if row.staff_id != by.staff:
            raise Conflict(
                f"{row.staff_name} has this conversation." if row.staff_id else "Take the conversation first."
            )
        return row

    def _route(self, visit: Visit, row: HandoverRow) -> None:
        routing = self._teams.current(visit.scope)
        if routing.skills:
            said = [event.text for event in self._memory.log.events(visit) if event.author is Author.CUSTOMER]
            issues = self._memory.issues.open_problems(visit.scope)
            row.skills = routing.skills_for(
                [*said, *(i.title for i in issues if visit.conversation in i.conversations)]
            )
        conversation = Takes.model_construct(
            reasons=(Reason(row.reason),),
            matters=(row.matter or "",),
            skills=tuple(row.skills or ()),
            agents=(visit.agent,),
            channels=(visit.channel,),
            languages=(row.language or "",),
        )
        if (team := routing.existing(row.team) if row.team_is_settled else routing.team_for(conversation)) != row.team:
            row.team, row.offered_to = team, None
            self._moved(visit)

    def _send_outside_if_due(self, visit: Visit, row: HandoverRow) -> None:
        routing = self._teams.current(visit.scope)
        if name := routing.teams[routing.existing(row.team)].send_to:
            # Another AI agent gets one try, in writing, and never at what only a person may deal with.
            has_tried = any(move.kind is MoveKind.SENT_OUTSIDE and move.detail == name for move in self.moves(visit))
            unfit = row.reason in ONLY_FOR_A_PERSON or has_tried or visit.channel is Channel.PHONE
            if not (unfit and Helpdesks(self._tx).is_agent(visit.scope, name)):
                self.send_outside(visit, name)

    def _give(self, visit: Visit, row: HandoverRow, to: StaffScope) -> None:
        row.staff_id, row.staff_name, row.offered_to, row.outside = to.staff, to.name, None, None
        row.claimed_at, row.taken_at, row.spoke_at = row.claimed_at or self._tx.now, self._tx.now, None
        row.snoozed_until = None
        self._memory.visits.hold(visit, to.staff)
        if not visit.ended_at:
            self._memory.log.mark(visit, Kind.REP_JOINED, to.name)

    def _let_go(self, visit: Visit) -> None:
        row = self._open_row(visit)
        self._memory.visits.hold(visit, None)
        if not visit.ended_at and row.staff_name:
            self._memory.log.mark(visit, Kind.REP_LEFT, row.staff_name)

    def _close(
        self, visit: Visit, row: HandoverRow, outcome: Outcome, by: Operator | str | None, *, tell: bool = True
    ) -> None:
        row.closed_at, row.outcome, row.offered_to = self._tx.now, outcome, None
        row.snoozed_until = None
        if outcome not in (Outcome.FOLLOW_UP, Outcome.UNRESOLVED):
            kept = outcome in (Outcome.RESOLVED, Outcome.HANDED_BACK)
            self._settle_callback(visit, row, CommitmentStatus.KEPT if kept else CommitmentStatus.CANCELLED)
        self.note(visit, MoveKind.HANDED_BACK if outcome is Outcome.HANDED_BACK else MoveKind.CLOSED, by, outcome, tell)
        if visit.ended_at:
            # The summary lacks what happened since they left, and a customer whose memory is off is forgotten now.
            self._memory.outbox.add(visit.scope, JobKind.CLOSE_CONVERSATION, visit.conversation)

    def _settle_callback(self, visit: Visit, row: HandoverRow, status: CommitmentStatus) -> None:
        if row.callback_at:
            booked = {one.id for one in self._tx.rows(CallbackRow, CallbackRow.handover_id == row.id)}
            for promise in self._memory.commitments.all(visit.scope):
                if promise.id in booked and promise.status is CommitmentStatus.OPEN:
                    self._memory.commitments.close(visit.scope, promise.id, status)

    def _in_charge(self, by: Operator | str, visit: Visit) -> HandoverRow:
        is_rep = isinstance(by, StaffScope) and by.role is Role.REP
        return self.require_held(by, visit) if isinstance(by, StaffScope) and is_rep else self._open_row(visit)
