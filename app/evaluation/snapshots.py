"""What memory holds at one moment of a preview, so that each turn's effects can be told from the difference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from handover.store import Memory
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.visits import Visit
from memory.procedures.naming import ORIGINS, slot_label, title_of
from memory.procedures.runs import RunStatus


@dataclass(frozen=True)
class Effect:
    group: Literal["write", "action", "gone"]
    kind: str
    text: str
    status: str = ""


Held = dict[str, Effect]


def held(memory: Memory, scope: Scope) -> Held:
    return dict(_remembered(memory, scope))


def happened(memory: Memory, visit: Visit) -> Held:
    found = {}
    if isinstance(visit.scope, CustomerScope):
        for action in memory.actions.in_conversation(visit.scope, visit.conversation):
            found[action.id] = Effect("action", "action", action.instruction.summary, action.status)
        if visit.proof:
            found["proof"] = Effect("action", "verified", f"By {visit.proof.replace('_', ' ')}")
    setup = memory.agents.current(visit.scope)
    for run in memory.runs.in_conversation(visit.scope, visit.conversation):
        cause = f": {run.step}" if run.status in (RunStatus.FAILED, RunStatus.REFUSED) else ""
        found[run.id] = Effect("action", "procedure", title_of(run.procedure), run.status + cause)
        for slot in run.slots:
            text = f"{slot_label(setup, run.procedure, slot.name)}: {slot.text}"
            found[f"{run.id}/{slot.name}"] = Effect("action", "slot", text, ORIGINS[slot.origin])
    for handover in memory.queue.all_of(visit):
        team = memory.teams.current(visit.scope).label(handover.team)
        status = "in the queue" if handover.in_queue else handover.status
        found[handover.id] = Effect("action", "handover", f"To {team}: {handover.reason.replace('_', ' ')}", status)
    return found


def differences(before: Held, after: Held) -> list[Effect]:
    kept = ((key, effect) for key, effect in before.items() if effect.kind not in ("procedure", "slot"))
    gone = (replace(effect, group="gone", status="") for key, effect in kept if key not in after)
    return [*(effect for key, effect in after.items() if before.get(key) != effect), *gone]


def _remembered(memory: Memory, scope: Scope) -> Iterator[tuple[str, Effect]]:
    for fact in memory.facts.all_current(scope):
        yield fact.field, Effect("write", "fact", f"{fact.label}: {fact.value}", "stale" if fact.stale else "")
    for fact in memory.facts.awaiting_approval(memory.tenants.with_id(scope.tenant)):
        if fact.owner in scope.owners:
            yield fact.id, Effect("write", "fact", f"{fact.label}: {fact.value}", fact.status)
    for issue in reversed(memory.issues.all(scope)):
        yield issue.id, Effect("write", "issue", issue.title, issue.status)
        for step in issue.steps:
            yield step.id, Effect("write", "step", step.text, step.status)
    for promise in memory.commitments.all(scope):
        yield promise.id, Effect("write", "promise", promise.text, "overdue" if promise.overdue else promise.status)
    if isinstance(scope, CustomerScope):
        for action in memory.actions.all(scope):
            yield action.id, Effect("action", "action", action.instruction.summary, action.status)
