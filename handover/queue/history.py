"""The history of handovers: how each stands, and the moves that brought it there."""

from datetime import datetime

from sqlmodel import col

from handover.queue.models import DISPATCH_TOPIC, Handover, Move, MoveKind, Prospect, described, load, queue_topic
from handover.routing.assignment import RepPool
from handover.routing.reps import Reps
from handover.routing.teams import Teams
from handover.tables import HandoverRow, MoveRow
from memory.conversations.events import Channel
from memory.db.outbox import JobKind
from memory.db.transaction import Condition
from memory.identity.scopes import AnyScope, Operator, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import new_id
from memory.store import Memory

TAKEN_UP_BY_THE_ASSISTANT = (
    MoveKind.PUT_BACK,
    MoveKind.BECAME_MESSAGE,
    MoveKind.HANDED_BACK,
    MoveKind.VERIFIED,
    MoveKind.CODE_SENT,
)


class HandoverHistory:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx
        self._teams = Teams(memory.tx)

    def of(self, visit: Visit) -> Handover | None:
        """Return the latest handover, even if it is closed."""
        row = self._latest(visit)
        return self._described(visit, row) if row else None

    def current(self, visit: Visit) -> Handover | None:
        handover = self.of(visit)
        return handover if handover and not handover.closed_at else None

    def all_of(self, visit: Visit) -> list[Handover]:
        return [self._described(visit, row) for row in self._rows(visit)]

    def get(self, by: Operator, handover: str) -> Handover:
        if not handover.isprintable() or not (found := self._load(by, HandoverRow.id == handover)):
            raise NotFound("There is no such handover.")
        return found[0]

    def unfinished(self, by: AnyScope) -> list[Handover]:
        """Return the urgent ones first, and then the longest wait."""
        return self._load(by, col(HandoverRow.closed_at).is_(None))

    def between(self, by: Operator, start: datetime, end: datetime) -> list[Handover]:
        return self._load(by, HandoverRow.at >= start, HandoverRow.at < end)

    def moves(self, visit: Visit) -> list[Move]:
        return [
            _move(move)
            for row in self._rows(visit)
            for move in self._tx.rows(MoveRow, MoveRow.handover_id == row.id, order=col(MoveRow.position))
        ]

    def pool(self, by: AnyScope) -> RepPool:
        unfinished, zone = self.unfinished(by), self._memory.tenants.describe(by).timezone
        return RepPool(self._teams.current(by), zone, self._tx.now, Reps(self._memory).all(by, unfinished), unfinished)

    def prospect(self, visit: Visit) -> Prospect:
        return self.pool(visit.scope).prospect(self._described(visit, self._open_row(visit)))

    def nobody_left(self, visit: Visit) -> bool:
        """Say whether every rep who is there has let it go by."""
        handover = self._described(visit, self._open_row(visit))
        return all(rep.id in handover.passed for rep in self.pool(visit.scope).there(handover))

    def note(
        self,
        visit: Visit,
        kind: MoveKind,
        by: Operator | str | None = None,
        detail: str | None = None,
        tell: bool = True,
    ) -> None:
        """Add to the history of the latest handover."""
        row = self._rows(visit)[-1]
        move = MoveRow(
            id=new_id("mov"),
            tenant_id=row.tenant_id,
            handover_id=row.id,
            position=self._tx.count(MoveRow, MoveRow.handover_id == row.id),
            kind=kind,
            staff_name=row.staff_name,
            by_name=name_of(by),
            team=row.team,
            detail=detail,
            at=self._tx.now,
        )
        self._tx.add(move)
        if tell and kind in TAKEN_UP_BY_THE_ASSISTANT and not visit.ended_at and visit.channel is not Channel.EMAIL:
            self._memory.outbox.add(visit.scope, JobKind.TELL_MOVE, move.id)
        self._moved(visit)

    def to_tell(self, by: Operator, move: str) -> tuple[Visit, Move] | None:
        """Return a move once, and only while it still says where the customer stands."""
        if (row := self._tx.of_tenant(by, MoveRow, move)) is None:
            return None
        visit = self._memory.visits.get(by, self.get(by, row.handover_id).conversation)
        first = self._tx.update(MoveRow, col(MoveRow.id) == move, ~col(MoveRow.told), told=True)
        later = (MoveRow.handover_id == row.handover_id, MoveRow.position > row.position)
        overtaken = self._tx.count(MoveRow, *later, MoveRow.kind != MoveKind.SENT_OUTSIDE)
        current = row.kind == MoveKind.VERIFIED or (self._rows(visit)[-1].id == row.handover_id and not overtaken)
        return (visit, _move(row)) if first and current and not visit.ended_at else None

    def touch(self, visit: Visit) -> None:
        self._tx.touched.update((queue_topic(visit.scope), visit.conversation))

    def _moved(self, visit: Visit) -> None:
        self.touch(visit)
        self._tx.touched.add(DISPATCH_TOPIC)

    def _open_row(self, visit: Visit) -> HandoverRow:
        if (row := self._latest(visit)) is None:
            raise NotFound("This conversation was not handed over.")
        if row.closed_at:
            raise Conflict("This conversation has been dealt with already.")
        return row

    def _latest(self, visit: Visit) -> HandoverRow | None:
        return next(reversed(self._rows(visit)), None)

    def _rows(self, visit: Visit) -> list[HandoverRow]:
        return list(self._tx.rows_cached(HandoverRow, "position", conversation_id=visit.conversation))

    def _load(self, by: AnyScope, *where: Condition) -> list[Handover]:
        return [handover for _, handover in load(self._tx, HandoverRow.tenant_id == by.tenant, *where)]

    def _described(self, visit: Visit, row: HandoverRow) -> Handover:
        conversation = self._memory.visits.row(visit.scope, visit.conversation)
        return described(row, visit.channel, conversation.last_seq, conversation.ended_at)


def _move(row: MoveRow) -> Move:
    return Move(MoveKind(row.kind), row.staff_name, row.by_name, row.team, row.detail, row.at)


def name_of(by: Operator | str | None) -> str | None:
    return by.name if isinstance(by, StaffScope) else by if isinstance(by, str) else None
