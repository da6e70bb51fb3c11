"""What the assistant had collected for procedures that came to no action, so that the rep does not ask for it again."""

import re
from collections.abc import Iterator

from handover.brief.lines import BriefLine
from handover.brief.story import Story
from memory.procedures.naming import ORIGINS, slot_label, title_of
from memory.procedures.runs import Origin, Run, RunStatus, Slot
from memory.records.records import SOURCE_PREFIX

STOPS = {
    RunStatus.WAITING: "not finished",
    RunStatus.ENDED: "ended with no action",
    RunStatus.DROPPED: "dropped",
    RunStatus.REFUSED: "the assistant could not do it",
    RunStatus.HANDED_OVER: "passed to a person",
    RunStatus.FAILED: "stopped by a fault",
}
NAMED = 3
SAID_FOR_IT = (Origin.REQUEST, Origin.ANSWER)


def collected(story: Story) -> Iterator[BriefLine]:
    memory, visit = story.memory, story.visit
    setup = memory.agents.current(visit.scope)
    for run in memory.runs.in_conversation(visit.scope, visit.conversation):
        if run.status is RunStatus.CONFIRMED or not run.slots:
            continue
        program = setup.programs.get(run.procedure)
        began = run.source or visit.conversation
        is_unmet = (
            run.status is RunStatus.REFUSED and program and any(n.step.require == run.step for n in program.nodes)
        )
        stop = f"refused, as it needs {_in_words(run.step)}" if is_unmet else STOPS[run.status]
        yield BriefLine(f"{title_of(run.procedure)}: {stop}", began)
        for slot in run.slots:
            label = slot_label(setup, run.procedure, slot.name)
            value = f"“{slot.text}”" if slot.is_free_text else slot.text
            note = "" if slot.origin in SAID_FOR_IT else f" ({ORIGINS[slot.origin]})"
            text = f"{label}{'' if label.endswith('?') else ':'} {value}{note}"
            yield BriefLine(text, _source(story, run, slot) or began, unconfirmed=slot.origin not in SAID_FOR_IT)


def _in_words(condition: str | None) -> str:
    """A rule's list may be long, and a rep is no programmer."""

    def one_of(listed: re.Match[str]) -> str:
        values = [value.strip(" \"'") for value in listed[2].split(",")]
        more = f" or {len(values) - NAMED} more" if len(values) > NAMED else ""
        return f" {listed[1] or ''}to be {', '.join(values[:NAMED])}{more}"

    plain = re.sub(r" (not )?in \[([^]]*)]", one_of, condition or "")
    return re.sub(r"(?<=[a-z])[._](?=[a-z])", " ", plain)


def _source(story: Story, run: Run, slot: Slot) -> str | None:
    if slot.origin is Origin.MEMORY:
        facts = story.memory.facts.all_current(story.visit.scope)
        return next((fact.id for fact in facts if fact.value.casefold() == slot.text.casefold()), None)
    return SOURCE_PREFIX + run.record if slot.origin is Origin.RECORD and run.record else slot.source
