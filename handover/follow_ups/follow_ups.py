"""Words for a customer who has left. This keeps their record, and the worker sends them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Literal

from sqlmodel import col, or_

from handover.follow_ups.opt_outs import OptOuts
from handover.queue.models import queue_topic
from handover.routing.assignment import NEVER
from handover.routing.hours import end_of
from handover.routing.teams import Teams
from handover.tables import FollowUpRow
from memory.conversations.events import Channel
from memory.conversations.tables import ConversationRow, MessageRow
from memory.db.outbox import JobKind
from memory.db.tables import JobRow
from memory.identity.addresses import Address, AddressKind
from memory.identity.scopes import AnyScope, CustomerScope, Operator, Role, Scope, StaffScope
from memory.identity.tables import StaffRow
from memory.identity.visits import Visit
from memory.kit.backoff import Backoff
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import ConversationId, CustomerId, MessageId, StaffId, new_id
from memory.privacy.journal import Line
from memory.redaction.screening import screened
from memory.store import Memory

REPEAT_WITHIN = timedelta(minutes=10)
UNSEEN_AFTER = timedelta(minutes=2)
SENDING_TAKES = timedelta(minutes=5)
RETRIES = Backoff(timedelta(seconds=30), max_attempts=8)
MAX_FAILED_LISTED = 200

Via = Literal["email", "sms"]


class FollowUpKind(StrEnum):
    REPLY = "reply"
    APPROVAL = "approval"
    PROMISE = "promise"
    INCIDENT = "incident"
    MESSAGE = "message"
    """A rep wrote first."""


class FollowUpStatus(StrEnum):
    DUE = "due"
    SENDING = "sending"
    SENT = "sent"
    SEEN = "seen"
    """They read it in the chat, so it was never sent."""
    FAILED = "failed"
    DISMISSED = "dismissed"


_UNSENT = col(FollowUpRow.status).in_((FollowUpStatus.DUE, FollowUpStatus.SENDING))


class Failure(StrEnum):
    NO_ADDRESS = "no_address"
    OPTED_OUT = "opted_out"
    REFUSED = "refused"
    BOUNCED = "bounced"
    PROVIDER_DOWN = "provider_down"
    UNSURE = "unsure"

    @property
    def explained(self) -> str:
        return {
            Failure.NO_ADDRESS: "They have no address that can be written to.",
            Failure.OPTED_OUT: "They have opted out of messages.",
            Failure.REFUSED: "The provider refused their address.",
            Failure.BOUNCED: "It came back as undeliverable.",
            Failure.PROVIDER_DOWN: "The provider could not be reached.",
            Failure.UNSURE: "The provider did not answer, so it may or may not have arrived.",
        }[self]


@dataclass(frozen=True)
class FollowUp:
    id: str
    kind: FollowUpKind
    customer: CustomerId | None
    conversation: ConversationId | None
    subject: str | None
    text: str
    status: FollowUpStatus
    via: str | None
    failure: str | None
    staff: StaffId | None
    at: datetime
    send_at: datetime


@dataclass(frozen=True)
class OutgoingFollowUp:
    """A follow-up that one worker alone has undertaken to send."""

    follow_up: FollowUp
    scope: Scope
    addresses: tuple[Address, ...]
    """The preferred one first. The next is tried only when one is refused for good."""
    sender: str | None


class FollowUps:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def send(
        self,
        scope: Scope,
        text: str,
        *,
        key: str,
        kind: FollowUpKind,
        conversation: ConversationId | None = None,
        staff: str | None = None,
        subject: str | None = None,
    ) -> None:
        """A key that was used before sends nothing. The follow-up goes when its `subject` does."""
        text = screened(text, self._memory.policies.current(scope))
        self._add(scope, text, key, kind, conversation, staff, subject, self._tx.now)

    def write_first(self, by: StaffScope, scope: CustomerScope, text: str, *, key: str, via: Via) -> str | None:
        """Return its id, unless the key was used before."""
        addresses = [one for one in self.addresses(scope, None) if _via(one) == via]
        if not addresses:
            raise Refused(Failure.NO_ADDRESS.explained)
        if all(OptOuts(self._memory).holds(scope, one) for one in addresses):
            raise Refused(Failure.OPTED_OUT.explained)
        if (kept := screened(text, self._memory.policies.current(scope))) != " ".join(text.split()):
            raise Refused(f"Part of that cannot be kept, so it was not sent. It would read: {kept}")
        key = f"{scope.customer}/{key}"
        if (earlier := self.with_key(scope, key)) and earlier.text != text.strip():
            raise Conflict("Your earlier wording was accepted after all. Look at the timeline before you write again.")
        # A page that was reloaded has lost its key, and may not know that its message was accepted.
        same = (FollowUpRow.owner == scope.owner, FollowUpRow.text == text.strip(), FollowUpRow.staff_id == by.staff)
        recent = (FollowUpRow.tenant_id == scope.tenant, FollowUpRow.at > self._tx.now - REPEAT_WITHIN)
        if not earlier and self._tx.rows(FollowUpRow, *same, *recent, FollowUpRow.channel == via):
            raise Conflict("You sent them these very words a moment ago. The timeline shows it.")
        if row := self._add(scope, text.strip(), key, FollowUpKind.MESSAGE, None, by.staff, None, self._tx.now):
            row.channel = via
        return row.id if row else None

    def unless_seen(
        self, visit: Visit, message: MessageId, kind: FollowUpKind, *, staff: str | None = None, key: str | None = None
    ) -> None:
        """Send a message of the log after the customer, unless their chat shows it to them first."""
        if visit.ended_at or visit.channel is Channel.CHAT:
            at = self._tx.now if visit.ended_at else self._tx.now + UNSEEN_AFTER
            self._add(visit.scope, "", key or message, kind, visit.conversation, staff, message, at)
        elif key:
            # The call or the thread carries it, and the key keeps it from being sent by another way too.
            self._add(visit.scope, "", key, kind, visit.conversation, staff, message, None)

    def unsent_until(self, visit: Visit) -> datetime | None:
        """Return when the last of a conversation's follow-ups will have been tried, if any is still to go."""
        rows = self._tx.rows(FollowUpRow, FollowUpRow.conversation_id == visit.conversation, _UNSENT)
        return max((max(row.send_at, self._tx.now) + timedelta(seconds=10) for row in rows), default=None)

    def knows(self, scope: AnyScope, key: str) -> bool:
        return bool(self._tx.count(FollowUpRow, FollowUpRow.key == key, FollowUpRow.tenant_id == scope.tenant))

    def with_key(self, scope: AnyScope, key: str) -> FollowUp | None:
        row = self._tx.first(FollowUpRow, FollowUpRow.key == key, FollowUpRow.tenant_id == scope.tenant)
        return self._described(row) if row else None

    def seen(self, visit: Visit, message: str) -> None:
        unsent = col(FollowUpRow.status).in_((FollowUpStatus.DUE, FollowUpStatus.FAILED))
        here = (col(FollowUpRow.conversation_id) == visit.conversation, col(FollowUpRow.subject) == message)
        self._tx.update(FollowUpRow, *here, unsent, status=FollowUpStatus.SEEN, state=None)

    def unheard(self, visit: Visit, message: str, text: str) -> None:
        """Send a message after all that a call was to carry, and did not."""
        here = (FollowUpRow.conversation_id == visit.conversation, FollowUpRow.subject == message)
        for row in self._tx.rows(FollowUpRow, *here, FollowUpRow.status == FollowUpStatus.SEEN):
            row.text = text
            self._schedule(row, self._tx.now)

    def unheard_from_rep(self, visit: Visit, message: str) -> None:
        """Send what a rep typed after a caller who left before it was read out."""
        if row := self._tx.get(MessageRow, message):
            self._add(
                visit.scope, "", row.id, FollowUpKind.REPLY, visit.conversation, row.staff_id, row.id, self._tx.now
            )

    def promise_news(self, by: Operator, scope: Scope, commitment: str, text: str) -> None:
        if commitment not in {promise.id for promise in self._memory.commitments.all(scope)}:
            raise NotFound("There is no such commitment.")
        key = f"{commitment}/{self._tx.secret.derive('news', text)[:16]}"
        staff = by.staff if isinstance(by, StaffScope) else None
        self.send(scope, text, key=key, kind=FollowUpKind.PROMISE, staff=staff, subject=commitment)

    def of(self, scope: Scope, conversation: ConversationId | None = None) -> list[FollowUp]:
        here = [FollowUpRow.conversation_id == conversation] if conversation else []
        return [self._described(row) for row in self._tx.owned(scope, FollowUpRow, *here, order=col(FollowUpRow.at))]

    def failed(self, by: Operator) -> list[FollowUp]:
        """A rep gets their own and those of nobody, and a supervisor all."""
        where = [col(FollowUpRow.tenant_id) == by.tenant, col(FollowUpRow.status) == FollowUpStatus.FAILED]
        if isinstance(by, StaffScope) and by.role is Role.REP:
            where.append(or_(FollowUpRow.staff_id == by.staff, col(FollowUpRow.staff_id).is_(None)))
        rows = self._tx.rows(FollowUpRow, *where, order=col(FollowUpRow.at), limit=MAX_FAILED_LISTED)
        return [self._described(row) for row in rows]

    def retry(self, by: Operator, follow_up: str) -> None:
        row = self._failed_row(by, follow_up)
        row.state, row.attempts = None, 0
        self._schedule(row, self._tx.now)

    def dismiss(self, by: Operator, follow_up: str) -> None:
        self._failed_row(by, follow_up).status = FollowUpStatus.DISMISSED

    def bounced(self, by: Operator, key: str) -> None:
        """`key` is the follow-up's id. A carrier's word can come before the worker has noted that it was sent."""
        if (found := self._locked(by, key)) and found[0].status in (FollowUpStatus.SENT, FollowUpStatus.SENDING):
            self._fail(by, found[0], Failure.BOUNCED)

    def pass_on(self, by: Operator, staff: str, to: str | None) -> None:
        theirs = (col(FollowUpRow.tenant_id) == by.tenant, col(FollowUpRow.staff_id) == staff)
        self._tx.update(FollowUpRow, *theirs, staff_id=to)

    def addresses(self, scope: Scope, conversation: ConversationId | None) -> list[Address]:
        """Return where they can be written to, the preferred address first, whether or not they have opted out.

        A visitor's own word is good enough for them, because nothing that is said to a visitor draws on memory.
        """
        visit = self._tx.first(ConversationRow, ConversationRow.id == conversation) if conversation else None
        if not isinstance(scope, CustomerScope):
            return [Address(visit.claimed)] if visit and visit.claimed else []
        wish = self._memory.facts.current(scope, "contact_preference")
        by_phone = wish.value in ("sms", "phone") if wish else bool(visit and visit.channel == Channel.PHONE)
        on_file = sorted(
            self._memory.customers.describe(scope).addresses,
            key=lambda one: ((one.address.kind == "phone") != by_phone, -(one.proved_at or NEVER).timestamp()),
        )
        return list(dict.fromkeys(one.address for one in on_file))

    def undertake(self, by: Operator, follow_up: str, reachable: Collection[AddressKind]) -> OutgoingFollowUp | None:
        """Return what to send now, if anything. It is marked first, so that a crash can never send it twice."""
        if (found := self._locked(by, follow_up)) is None:
            return None
        row, scope = found
        if row.status not in (FollowUpStatus.DUE, FollowUpStatus.SENDING) or row.send_at > self._tx.now:
            return None
        described = self._described(row)
        known = [one for one in self.addresses(scope, described.conversation) if one.kind in reachable]
        if row.kind == FollowUpKind.MESSAGE:
            known = [one for one in known if _via(one) == row.channel]
        allowed = [one for one in known if not OptOuts(self._memory).holds(scope, one)]
        if row.status == FollowUpStatus.SENDING:
            self._fail(by, row, Failure.UNSURE)
        elif not described.text or self._is_stale(row):
            row.status = FollowUpStatus.DISMISSED
        elif not allowed:
            self._fail(by, row, Failure.OPTED_OUT if known else Failure.NO_ADDRESS)
        elif morning := self._quiet_until(scope, allowed[0]):
            self._schedule(row, morning)
        else:
            row.attempts += 1
            # If this worker is never heard from again, the job that this adds hands the follow-up to its owner.
            self._schedule(row, self._tx.now + SENDING_TAKES, FollowUpStatus.SENDING)
            message = self._tx.first(MessageRow, MessageRow.id == row.subject)
            now = tuple(one for one in allowed if not self._quiet_until(scope, one))
            writer = self._tx.get(StaffRow, row.staff_id) if row.staff_id and row.kind == FollowUpKind.MESSAGE else None
            return OutgoingFollowUp(described, scope, now, author.name if (author := message or writer) else None)
        return None

    def report(self, by: Operator, follow_up: str, result: Address | Failure) -> None:
        """Record where an undertaken follow-up went, or why it did not."""
        if (found := self._locked(by, follow_up)) is None:
            return
        if (row := found[0]).state == Failure.BOUNCED:
            return
        if isinstance(result, Address):
            row.status, row.state, row.channel, row.send_at = FollowUpStatus.SENT, None, _via(result), self._tx.now
            self._tx.delete(JobRow, col(JobRow.subject) == row.id, col(JobRow.attempts) == 0)
            self._touch(by, row)
        elif result is Failure.PROVIDER_DOWN and not RETRIES.is_spent(row.attempts):
            self._schedule(row, self._tx.now + RETRIES.pause(row.attempts))
        else:
            self._fail(by, row, result)

    def _add(
        self,
        scope: Scope,
        text: str,
        key: str,
        kind: FollowUpKind,
        conversation: ConversationId | None,
        staff: str | None,
        subject: str | None,
        at: datetime | None,
    ) -> FollowUpRow | None:
        self._tx.lock(f"{scope.tenant}/follow-up/{key}")
        if not self.knows(scope, key):
            row = FollowUpRow(
                id=new_id("fup"),
                tenant_id=scope.tenant,
                owner=scope.owner,
                key=key,
                kind=kind,
                conversation_id=conversation,
                subject=subject,
                text=text,
                staff_id=staff,
                status=FollowUpStatus.SEEN,
                at=self._tx.now,
                send_at=self._tx.now,
            )
            self._tx.add(row)
            if at:
                self._schedule(row, at)
            return row
        return None

    def _schedule(self, row: FollowUpRow, at: datetime, status: FollowUpStatus = FollowUpStatus.DUE) -> None:
        row.status, row.send_at = status, at
        self._memory.outbox.add_for(row.tenant, JobKind.FOLLOW_UP, row.id, at=at)

    def _fail(self, by: Operator, row: FollowUpRow, failure: Failure) -> None:
        # A notice to many that some cannot receive is nobody's to chase.
        nobody_s = row.kind == FollowUpKind.INCIDENT and failure in (Failure.NO_ADDRESS, Failure.OPTED_OUT)
        row.status, row.state = FollowUpStatus.DISMISSED if nobody_s else FollowUpStatus.FAILED, failure
        self._touch(by, row)

    def _touch(self, by: Operator, row: FollowUpRow) -> None:
        self._tx.touched.update(topic for topic in (queue_topic(by), row.conversation_id) if topic)

    def _locked(self, by: Operator, follow_up: str) -> tuple[FollowUpRow, Scope] | None:
        if not follow_up.isprintable() or (row := self._tx.of_tenant(by, FollowUpRow, follow_up)) is None:
            return None
        scope = self._memory.visits.scope_of(by, row.owner)
        fresh = self._tx.session.get(FollowUpRow, row.id, populate_existing=True, with_for_update=True)
        return (fresh, scope) if fresh else None

    def _failed_row(self, by: Operator, follow_up: str) -> FollowUpRow:
        if (found := self._locked(by, follow_up)) is None:
            raise NotFound("There is no such follow-up.")
        if found[0].status != FollowUpStatus.FAILED:
            raise Conflict("That follow-up has been dealt with already.")
        self._touch(by, found[0])
        return found[0]

    def _is_stale(self, row: FollowUpRow) -> bool:
        """An incident may be over before the quiet hours are."""
        incident, _, rest = row.key.partition("/")
        if row.kind != FollowUpKind.INCIDENT or not rest.startswith("on/"):
            return False
        return incident not in {one.id for one in self._memory.incidents.open(self._memory.tenants.with_id(row.tenant))}

    def _quiet_until(self, scope: Scope, address: Address) -> datetime | None:
        routing = Teams(self._tx).current(scope)
        if routing.quiet_hours and _via(address) in routing.quiet_channels:
            return end_of(routing.quiet_hours, self._tx.now, self._memory.timezone(scope))
        return None

    def _described(self, row: FollowUpRow) -> FollowUp:
        message = None if row.text else self._tx.first(MessageRow, MessageRow.id == row.subject)
        return FollowUp(
            id=row.id,
            kind=FollowUpKind(row.kind),
            customer=CustomerId(row.owner) if row.owner.startswith("cus_") else None,
            conversation=ConversationId(row.conversation_id) if row.conversation_id else None,
            subject=row.subject,
            text=message.text if message else row.text,
            status=FollowUpStatus(row.status),
            via=row.channel,
            failure=Failure(row.state).explained if row.state else None,
            staff=StaffId(row.staff_id) if row.staff_id else None,
            at=row.at,
            send_at=row.send_at,
        )


def after_restore(memory: Memory, journal: Sequence[Line]) -> None:
    """What a backup holds as unsent may have gone out since, and somebody may have opted out."""
    memory.tx.update(FollowUpRow, _UNSENT, status=FollowUpStatus.FAILED, state=Failure.UNSURE)
    OptOuts(memory).repeat(journal)


def _via(address: Address) -> str:
    return "email" if address.kind == "email" else "sms"
