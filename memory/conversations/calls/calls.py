"""Where each call stands. Its webhook, its stream and what follows may each reach another process."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from typing import Any

from sqlmodel import col

from memory.conversations.calls.tables import CallRow
from memory.db.transaction import Condition, Transaction
from memory.identity.scopes import AnyScope, TenantScope
from memory.identity.tenants import Tenants
from memory.kit.ids import ConversationId, StaffId, new_id


class Step(StrEnum):
    CONNECTING = "connecting"
    """Its stream is awaited."""
    LIVE = "live"
    """A process holds its audio."""
    MOVING = "moving"
    """That process has let go of it, for another to take."""
    FAILED = "failed"
    """The assistant cannot go on, and the carrier has yet to ask what to do."""
    RINGING = "ringing"
    """A phone rings: a rep's, or on a returned call the customer's."""
    BRIDGED = "bridged"
    """The carrier has joined the caller to a rep's phone."""
    ENDING = "ending"
    """Its line is free, and its conversation is being ended."""
    OVER = "over"


# A call that is not heard of for this long has ended without word. Twilio ends a bridge after four hours.
LEASE = timedelta(minutes=2)
_LEASES = {Step.RINGING: timedelta(minutes=3), Step.BRIDGED: timedelta(hours=4)}
_TAKE_A_LINE = (Step.CONNECTING, Step.LIVE, Step.MOVING)


@dataclass(frozen=True)
class Call:
    id: str
    tenant: TenantScope
    conversation: ConversationId
    """Empty for the moment between taking a line and opening the conversation."""
    sid: str | None
    """The carrier's id. A browser's call has none."""
    number: str | None
    """The company's own."""
    returned: bool
    """A rep placed it."""
    step: Step
    leg: int
    """Counts its streams."""
    heard: int
    """The last event of the log that its streams have dealt with."""
    breaks: int
    """How many of its streams were lost."""
    misses: int
    """How many transfers came to nothing."""
    staff: StaffId | None
    peer: str | None
    """Where the process that holds its audio can be reached."""
    outcome: str

    @property
    def has_unplayed(self) -> bool:
        """Whether, if it ends here without its stream, what follows `heard` in the log was never said."""
        return self.step in _TAKE_A_LINE and not self.returned


def call_topic(call: str) -> str:
    return f"call/{call}"


class CallStates:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def add(self, tenant: AnyScope, step: Step, **known: Any) -> Call:
        row = CallRow(id=new_id("cal"), tenant_id=tenant.tenant, step=step, at=self._tx.now, until=self._tx.now)
        call = _call(self._tx, self._tx.add(row))
        self._tx.session.flush()
        return self.move(call, step, **known) or call

    def get(self, scope: AnyScope, call: str) -> Call | None:
        return self._first(scope, CallRow.id == call) if call.isprintable() else None

    def with_sid(self, scope: AnyScope, sid: str) -> Call | None:
        return self._first(scope, CallRow.sid == sid) if sid.isprintable() else None

    def is_known(self, sid: str) -> bool:
        return bool(self._tx.count(CallRow, CallRow.sid == sid))

    def of(self, scope: AnyScope, conversation: ConversationId) -> list[Call]:
        """Return the caller's own call, then those that returned it. One that is under way comes last."""
        ours = (CallRow.tenant_id == scope.tenant, CallRow.conversation_id == conversation)
        calls = [
            _call(self._tx, row) for row in self._tx.rows(CallRow, *ours, order=(col(CallRow.at), col(CallRow.until)))
        ]
        return sorted(calls, key=lambda call: call.step is not Step.OVER)

    def lines_in_use(self) -> int:
        """Count for all tenants, and keep out whoever else would take a line until the transaction ends."""
        self._tx.lock("phone lines")
        in_use = (col(CallRow.step).in_(_TAKE_A_LINE), CallRow.until > self._tx.now, ~col(CallRow.returned))
        return self._tx.count(CallRow, *in_use)

    def move(self, call: Call, step: Step, **changes: Any) -> Call | None:
        """Renew the lease and return the call as it then is, or None if it has moved on since it was read."""
        moved = replace(call, step=step, **changes)
        values = {_COLUMNS.get(name, name): value for name, value in changes.items()}
        same = (col(CallRow.id) == call.id, col(CallRow.step) == call.step, col(CallRow.leg) == call.leg)
        if not self._tx.update(CallRow, *same, step=step, until=self._tx.now + _LEASES.get(step, LEASE), **values):
            return None
        if moved != call:
            self._tx.touched.update(topic for topic in (call_topic(call.id), moved.conversation) if topic)
        return moved

    def note_heard(self, call: Call, seq: int) -> None:
        same = (col(CallRow.id) == call.id, col(CallRow.step) == Step.LIVE, col(CallRow.leg) == call.leg)
        self._tx.update(CallRow, *same, heard=seq)

    def name(self, call: Call, sid: str) -> None:
        self._tx.update(CallRow, col(CallRow.id) == call.id, sid=sid)

    def drop(self, call: Call) -> None:
        self._tx.delete(CallRow, col(CallRow.id) == call.id)

    def lapsed(self) -> list[Call]:
        under_way = col(CallRow.step).in_([step for step in Step if step is not Step.OVER])
        return [_call(self._tx, row) for row in self._tx.rows(CallRow, under_way, CallRow.until <= self._tx.now)]

    def token(self, call: Call) -> str:
        """Return what admits this leg's stream. Admitting it moves the call on, so it works once."""
        return f"{call.id}.{self._tx.secret.sign('stream', call.id, str(call.leg))}"

    def with_token(self, scope: AnyScope, token: str) -> Call | None:
        call_id, _, signature = token.partition(".")
        call = self.get(scope, call_id)
        return call if call and self._tx.secret.matches(signature, "stream", call.id, str(call.leg)) else None

    def peer_key(self, call: Call) -> str:
        """Return what one process shows another to be joined to this leg's audio."""
        return self._tx.secret.sign("peer", call.id, str(call.leg))

    def _first(self, scope: AnyScope, where: Condition) -> Call | None:
        row = self._tx.first(CallRow, CallRow.tenant_id == scope.tenant, where)
        return _call(self._tx, row) if row else None


_COLUMNS = {"conversation": "conversation_id", "staff": "staff_id"}


def _call(tx: Transaction, row: CallRow) -> Call:
    return Call(
        id=row.id,
        tenant=Tenants(tx).with_id(row.tenant),
        conversation=ConversationId(row.conversation_id or ""),
        sid=row.sid,
        number=row.number,
        returned=row.returned,
        step=Step(row.step),
        leg=row.leg,
        heard=row.heard,
        breaks=row.breaks,
        misses=row.misses,
        staff=StaffId(row.staff_id) if row.staff_id else None,
        peer=row.peer,
        outcome=row.outcome,
    )
