"""Procedures as oversight shows them: each run with its slots, and how the runs of a period ended."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from handover.store import Memory
from memory.config.agents import Setup
from memory.identity.scopes import Operator
from memory.identity.visits import Visit
from memory.kit.periods import Period
from memory.procedures.naming import ORIGINS, slot_label
from memory.procedures.runs import Run, RunStatus, Slot

CONFIRMATION = "confirmation"
GOING_ON = "going_on"
OUTCOMES = {
    RunStatus.CONFIRMED: "Confirmed",
    RunStatus.ENDED: "Ended with no action",
    RunStatus.REFUSED: "Refused",
    RunStatus.HANDED_OVER: "Handed over",
    RunStatus.FAILED: "Failed",
    RunStatus.DROPPED: "Dropped out",
    GOING_ON: "Going on",
}
_STOPPED = (RunStatus.REFUSED, RunStatus.FAILED, RunStatus.DROPPED, RunStatus.WAITING)


@dataclass(frozen=True)
class SlotTrail:
    label: str
    value: str
    origin: str
    message: str | None
    """None unless the customer said it, in a message that is still kept."""
    conversation: str | None


@dataclass(frozen=True)
class RunTrail:
    id: str
    procedure: str
    status: RunStatus
    stopped_at: str | None
    slots: list[SlotTrail]


@dataclass(frozen=True)
class Stop:
    outcome: str
    at: str
    count: int


@dataclass(frozen=True)
class Funnel:
    procedure: str
    began: int
    outcomes: dict[str, int]
    stops: list[Stop]
    """Where runs were left, refused or failed, the commonest first."""


def runs_in(memory: Memory, visit: Visit) -> list[RunTrail]:
    setup = memory.agents.current(visit.scope)

    def slot_trail(run: Run, slot: Slot) -> SlotTrail:
        said = memory.log.message(visit.scope, slot.source) if slot.source else None
        where = (said.id, said.conversation) if said else (None, None)
        return SlotTrail(slot_label(setup, run.procedure, slot.name), slot.text, ORIGINS[slot.origin], *where)

    return [
        RunTrail(
            run.id,
            run.procedure,
            run.status,
            _place(setup, run.procedure, run.status, run.step),
            [slot_trail(run, slot) for slot in run.slots],
        )
        for run in memory.runs.in_conversation(visit.scope, visit.conversation)
    ]


def funnels(memory: Memory, by: Operator, period: Period) -> list[Funnel]:
    setup = memory.agents.current(by)
    outcomes, stops = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[tuple[str, str]]](Counter)
    for total in memory.runs.totals(by, period.start, period.end):
        is_left = total.status in (RunStatus.WAITING, RunStatus.DROPPED)
        outcome = (GOING_ON if total.is_going_on else RunStatus.DROPPED) if is_left else total.status
        outcomes[total.procedure][outcome] += total.runs
        if outcome != GOING_ON and (place := _place(setup, total.procedure, total.status, total.step)):
            stops[total.procedure][outcome, place] += total.runs
    found = (
        Funnel(
            name,
            counts.total(),
            {outcome: counts[outcome] for outcome in OUTCOMES},
            [Stop(*where, count) for where, count in stops[name].most_common()],
        )
        for name, counts in outcomes.items()
    )
    return sorted(found, key=lambda funnel: (-funnel.began, funnel.procedure))


def _place(setup: Setup, procedure: str, status: RunStatus, step: str) -> str | None:
    """A run keeps the name of a slot, the expression of a condition, or the cause of a failure."""
    if status not in _STOPPED or not step:
        return None
    if step == CONFIRMATION:
        return "The read-back"
    program = setup.programs.get(procedure)
    is_condition = program and any(node.step.require == step for node in program.nodes)
    return slot_label(setup, procedure, step) if step.isidentifier() and not is_condition else step
