"""What a handover is, as the desk, the channels and the insights see it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col, select

from handover.tables import HandoverRow
from memory.conversations.events import Channel
from memory.conversations.tables import ConversationRow
from memory.db.transaction import Condition, Transaction
from memory.identity.scopes import AnyScope
from memory.kit.ids import ConversationId, StaffId

DISPATCH_TOPIC = "dispatch"


def queue_topic(scope: AnyScope) -> str:
    return f"queue/{scope.tenant}"


class Reason(StrEnum):
    ASKED = "asked"
    NOT_UNDERSTOOD = "not_understood"
    NO_ANSWER = "no_answer"
    ADVICE_FAILED = "advice_failed"
    REPEAT_CONTACT = "repeat_contact"
    SENSITIVE = "sensitive"
    ACTION = "action"
    APPROVAL = "approval"
    RECORD = "record"
    PROMISE = "promise"
    PROOF = "proof"
    LEFT_DETAILS = "left_details"
    MISSED_CALL = "missed_call"
    UNSURE_MAIL = "unsure_mail"
    TEXT_MESSAGE = "text_message"
    FAULT = "fault"


class Status(StrEnum):
    WAITING = "waiting"
    OFFERED = "offered"
    HELD = "held"
    OUTSIDE = "outside"
    CLOSED = "closed"


class Outcome(StrEnum):
    RESOLVED = "resolved"
    FOLLOW_UP = "follow_up"
    UNRESOLVED = "unresolved"
    NO_RESPONSE = "no_response"
    SPAM = "spam"
    HANDED_BACK = "handed_back"
    WITHDRAWN = "withdrawn"
    """Nobody was needed after all."""
    MERGED = "merged"
    """They came back about the same thing, and the later conversation has taken its place."""


class MoveKind(StrEnum):
    OPENED = "opened"
    CLAIMED = "claimed"
    TRANSFERRED = "transferred"
    PUT_BACK = "put_back"
    BECAME_MESSAGE = "became_message"
    SENT_OUTSIDE = "sent_outside"
    CALLBACK_BOOKED = "callback_booked"
    CALLED_BACK = "called_back"
    CODE_SENT = "code_sent"
    CODE_REFUSED = "code_refused"
    CHECKLIST = "checklist"
    VERIFIED = "verified"
    HANDED_BACK = "handed_back"
    MERGED = "merged"
    """Its detail is the earlier conversation whose place this one took."""
    CLOSED = "closed"
    REOPENED = "reopened"
    SNOOZED = "snoozed"
    WOKEN = "woken"


@dataclass(frozen=True)
class Move:
    kind: MoveKind
    staff_name: str | None
    """Who had the conversation afterwards."""
    by_name: str | None
    team: str | None
    detail: str | None
    at: datetime


@dataclass(frozen=True)
class Prospect:
    """What somebody who waits can expect."""

    place: int
    online: int
    free: int
    closed: bool
    back_at: datetime | None

    @property
    def nobody_there(self) -> bool:
        return self.closed or not self.online


@dataclass(frozen=True)
class Handover:
    id: str
    conversation: ConversationId
    channel: Channel
    last_seq: int
    reason: Reason
    matter: str | None
    source: str | None
    """The message that led to it."""
    team: str | None
    skills: tuple[str, ...]
    language: str | None
    status: Status
    staff: StaffId | None
    staff_name: str | None
    offered_to: StaffId | None
    offer_ends_at: datetime | None
    passed: tuple[str, ...]
    outside: str | None
    is_message: bool
    """The customer was told not to wait."""
    callback: bool
    opened_at: datetime
    queued_at: datetime
    attended_at: datetime | None
    """When its present holder got it or last wrote."""
    holder_spoke: bool
    claimed_at: datetime | None
    answered_at: datetime | None
    left_at: datetime | None
    closed_at: datetime | None
    outcome: Outcome | None
    snoozed_until: datetime | None = None
    away_since: datetime | None = None

    @property
    def urgent(self) -> bool:
        return self.reason is Reason.SENSITIVE

    @property
    def in_queue(self) -> bool:
        return self.status in (Status.WAITING, Status.OFFERED)

    @property
    def live(self) -> bool:
        """The customer is at the other end, or has kept their place by a callback."""
        return self.callback or not (self.left_at or self.is_message or self.channel is Channel.EMAIL)

    @property
    def on_the_line(self) -> bool:
        """A caller is holding for a rep, or talking to one."""
        holding = self.status is Status.HELD or not (self.is_message or self.callback)
        return self.channel is Channel.PHONE and not self.left_at and holding

    @property
    def waited(self) -> timedelta | None:
        return self.claimed_at - self.opened_at if self.claimed_at else None

    @property
    def abandoned(self) -> bool:
        """They were told to wait, and left before anybody came."""
        if self.left_at is None or self.is_message or self.callback or self.outside or self.channel is Channel.EMAIL:
            return False
        ended = self.claimed_at or self.closed_at
        return ended is None or self.left_at < ended


def load(tx: Transaction, *where: Condition) -> list[tuple[HandoverRow, Handover]]:
    """Return the urgent ones first, and then the longest wait."""
    joined = select(HandoverRow, ConversationRow.channel, ConversationRow.last_seq, col(ConversationRow.ended_at)).join(
        ConversationRow, col(ConversationRow.id) == HandoverRow.conversation_id
    )
    order = (col(HandoverRow.reason) != Reason.SENSITIVE, col(HandoverRow.at), col(HandoverRow.position))
    found = tx.session.exec(joined.where(*where).order_by(*order))
    return [(row, described(row, Channel(channel), last_seq, ended)) for row, channel, last_seq, ended in found]


def described(row: HandoverRow, channel: Channel, last_seq: int, left_at: datetime | None) -> Handover:
    return Handover(
        id=row.id,
        conversation=ConversationId(row.conversation_id),
        channel=channel,
        last_seq=last_seq,
        reason=Reason(row.reason),
        matter=row.matter,
        source=row.source,
        team=row.team,
        skills=tuple(row.skills or ()),
        language=row.language,
        status=_status(row),
        staff=StaffId(row.staff_id) if row.staff_id else None,
        staff_name=row.staff_name,
        offered_to=StaffId(row.offered_to) if row.offered_to else None,
        offer_ends_at=row.offer_ends_at,
        passed=tuple(row.passed or ()),
        outside=row.outside,
        is_message=row.message_at is not None,
        callback=row.callback_at is not None,
        opened_at=row.at,
        queued_at=row.queued_at or row.at,
        attended_at=row.spoke_at or row.taken_at or row.claimed_at,
        holder_spoke=row.spoke_at is not None,
        claimed_at=row.claimed_at,
        answered_at=row.answered_at,
        left_at=left_at,
        closed_at=row.closed_at,
        outcome=Outcome(row.outcome) if row.outcome else None,
        snoozed_until=row.snoozed_until,
        away_since=row.away_since,
    )


def _status(row: HandoverRow) -> Status:
    if row.closed_at:
        return Status.CLOSED
    if row.staff_id:
        return Status.HELD
    return Status.OUTSIDE if row.outside else Status.OFFERED if row.offered_to else Status.WAITING
