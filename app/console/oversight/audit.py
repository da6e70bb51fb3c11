"""One month on one page."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends

from app.console.access import Console
from app.console.oversight.approvals import SAMPLE
from app.console.oversight.metrics import Figure, Figures
from app.console.oversight.schemas import Given, Id, looked_at, period_of
from handover.analytics.memory_audit import Contradiction, SignOff
from handover.store import Memory
from memory.audit.access_log import AccessKind, StaffAccessTotals
from memory.facts.policy import FieldType
from memory.identity.scopes import StaffScope
from memory.kit.errors import Refused
from memory.kit.periods import Period

CONTRADICTIONS_SHOWN = 25
SHAPING = ("detail_level", "contact_preference", "speaking_pace")
"""Fields that the product itself reads, to put an answer or to choose where a follow-up goes."""
HEADLINES = ("conversations", "resolution", "handover", "abandonment", "repeat_request", "recognition", "satisfaction")


@dataclass(frozen=True)
class FieldUse:
    field: str
    label: str
    purpose: str
    held: int
    stale: int | None
    """None for a field without a freshness limit."""
    written: int
    used: int
    shapes_replies: bool
    """It decides how replies are put, which no reply cites."""


@dataclass(frozen=True)
class Chores:
    approvals: int
    reviewed: int
    right: int
    to_review: int
    requests: int
    overdue_requests: int


@dataclass(frozen=True)
class Month:
    first: date
    last: date
    figures: list[Figure]
    customers: int
    written_by: dict[str, int]
    erasures: int
    fields: list[FieldUse]
    contradictions: list[Contradiction]
    all_contradictions: dict[str, int]
    names: dict[str, str]
    lookers: list[StaffAccessTotals]
    chores: Chores
    sign_offs: list[SignOff]


class Signature(Given):
    month: date
    note: str = ""


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    store = console.store

    @api.get("/audit")
    async def audit(by: Supervisor, month: date | None = None) -> Month:
        def read(memory: Memory) -> Month:
            return _month(memory, by, _period(memory, by, month))

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: found.names)

    @api.post("/audit/disputes/{dispute}")
    async def settle(by: Supervisor, dispute: Id) -> None:
        def write(memory: Memory) -> None:
            memory.conflicts.settle(by, dispute, settled_by=by.name)
            memory.change_log.add(by, "audit", "Marked a disputed record as looked into")

        await store.write(write)

    @api.post("/audit/sign-offs")
    async def sign_off(by: Supervisor, signature: Signature) -> None:
        def write(memory: Memory) -> None:
            first = _period(memory, by, signature.month).first
            memory.memory_audit.sign_off(by, first, signature.note)
            memory.change_log.add(by, "audit", f"Signed the audit of {first:%B %Y}")

        await store.write(write)


def _period(memory: Memory, by: StaffScope, month: date | None) -> Period:
    lately = period_of(memory, by, None, None)
    if (period := Period.month(month or lately.last, lately.zone)).first > lately.last:
        raise Refused("That month has not begun.")
    return period


def _month(memory: Memory, by: StaffScope, period: Period) -> Month:
    audit, writes, figures = memory.memory_audit, memory.fact_reviews, Figures(memory, by, period)
    rules = memory.policies.current(by).fields
    held, by_field, by_author = audit.held(by, list(rules)), Counter[str](), Counter[str]()
    for field, author, count in audit.written(by, period):
        by_field[field] += count
        by_author[author] += count
    fields = [
        FieldUse(
            field=name,
            label=rule.label,
            purpose=rule.purpose,
            held=held[name].values,
            stale=held[name].stale if rule.fresh_days else None,
            written=by_field[name],
            used=figures.counts["use"][name],
            shapes_replies=rule.type in (FieldType.LANGUAGE, FieldType.TIMEZONE) or name in SHAPING,
        )
        for name, rule in rules.items()
    ]
    contradictions = audit.contradictions(by, period)
    shown = contradictions[:CONTRADICTIONS_SHOWN]
    cards = memory.duplicates.cards(by, {one.customer for one in shown})
    verdicts, requests = [review.right for review in writes.reviews(by, period)], memory.subject_requests.unanswered(by)
    return Month(
        first=period.first,
        last=period.last,
        figures=[figure for figure in figures.all() if figure.id in HEADLINES],
        customers=audit.customers(by),
        written_by=dict(by_author),
        erasures=audit.erasures(by, period),
        fields=fields,
        contradictions=shown,
        all_contradictions=dict(Counter(one.kind for one in contradictions)),
        names={card.id: card.name or card.external_id for card in cards.values()},
        lookers=memory.access_log.by_staff(by, period.start, period.end),
        chores=Chores(
            approvals=len(memory.actions.for_staff(by)) + writes.count_waiting(by),
            reviewed=len(verdicts),
            right=sum(verdicts),
            to_review=len(writes.sample(by, period, max(0, SAMPLE - len(verdicts)))),
            requests=len(requests),
            overdue_requests=sum(request.overdue for request in requests),
        ),
        sign_offs=audit.sign_offs(by, period.first),
    )
