"""What a rep tried and promised aloud. Typed replies are learnt from as they are sent, but a call leaves no text."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from handover.desk.notes import NoteKind
from handover.store import Memory
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.issues.issues import Issue
from memory.issues.status import StepStatus
from memory.kit.errors import NotFound, Refused
from memory.redaction.screening import screened

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
CAME_OF = {
    StepStatus.WORKED: "Worked",
    StepStatus.FAILED: "Did not help",
    StepStatus.ATTEMPTED: "Tried",
    StepStatus.SUGGESTED: "Suggested",
}


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Tried(_Form):
    text: Words
    status: Literal["worked", "failed", "attempted", "suggested"]


class Promised(_Form):
    text: Words
    due: date | None = None


class WrapUp(_Form):
    issue: str | None = None
    """The id of the problem that it was about."""
    problem: Words | None = None
    """Or a problem that memory does not hold yet."""
    steps: list[Tried] = Field(default=[], max_length=8)
    promises: list[Promised] = Field(default=[], max_length=8)


def remember(memory: Memory, by: StaffScope, visit: Visit, wrap_up: WrapUp) -> None:
    """Put it into memory, and leave a note in the rep's name as its source."""
    scope, policy, notes = visit.scope, memory.policies.current(visit.scope), memory.notes
    lines = [
        *([f"Problem: {wrap_up.problem}"] if wrap_up.problem else []),
        *(f"{CAME_OF[StepStatus(step.status)]}: {step.text}" for step in wrap_up.steps),
        *(f"Promised{f' by {promise.due}' if promise.due else ''}: {promise.text}" for promise in wrap_up.promises),
    ]
    if not lines:
        return
    source = notes.anchor(visit)
    notes.add(by, visit, "\n".join(lines), f"wrap-up-{source.seq}", NoteKind.WRAP_UP)
    issue: Issue | None = None
    if wrap_up.problem:
        issue = memory.issues.open(scope, screened(wrap_up.problem, policy), source)
    elif wrap_up.issue:
        if (issue := memory.issues.get(scope, wrap_up.issue)) is None:
            raise NotFound("That problem is no longer kept. Describe it anew.")
        issue = memory.issues.mention(scope, issue, source)
    for step in wrap_up.steps:
        if issue is None:
            raise Refused("Say which problem the steps were for.")
        text = screened(step.text, policy)
        known = next((old for old in issue.steps if old.text.casefold() == text.casefold()), None)
        memory.issues.note_step(scope, issue, StepStatus(step.status), source=source.id, same_as=known, advice=text)
    for promise in wrap_up.promises:
        if promise.due and promise.due < memory.day(scope, memory.now):
            raise Refused(f"A promise cannot be due on {promise.due}, which has passed.")
        memory.commitments.make(
            scope,
            promise.text,
            owed_by=by.name,
            due=promise.due,
            staff=by.staff,
            issue=issue.id if issue else None,
            source=source.id,
        )
