"""Answers to a guide's questions, where the reader has said which question each one answers."""

from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.commands import Command, SlotValue
from app.dialogue.flows import guide_answers, guides
from app.dialogue.flows.grounded_requests import sayings_of
from app.dialogue.flows.recap import take_up
from app.dialogue.procedures.diagnosis import Diagnosis
from app.dialogue.procedures.interpreter import Ask, Reach
from app.dialogue.procedures.said import ASK_AGAIN
from app.dialogue.state import GUIDE_QUESTIONS, Awaiting, Question, Role
from app.dialogue.turn import Turn
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.runs import RunStatus

_ANSWERS = (c.Affirm, c.Deny, c.Unsure, c.Unclear, c.Inform, c.Choose)
_LOST = (c.AskAboutStep, c.Unsure, c.DeclineStep)


def hear(turn: Turn, awaiting: Awaiting | None, commands: list[Command]) -> list[Command] | None:
    """Return the commands that remain, or None if the message says nothing to a pending question of a guide."""
    if not awaiting or awaiting.question not in (Question.STEP, *GUIDE_QUESTIONS) or c.SignOut() in commands:
        return None
    diagnosis = Diagnosis.of(turn, turn.issue)
    try:
        stop = diagnosis.stop() if diagnosis else None
        if diagnosis and isinstance(stop, Ask) and stop.slot == awaiting.detail:
            return _answer(turn, diagnosis, stop, awaiting, commands)
        if diagnosis and isinstance(stop, Reach) and awaiting.question is Question.STEP:
            return guide_answers.explain_advice(turn, diagnosis, stop, awaiting, commands)
    except FaultyExpression:
        pass
    # The guide has changed or is faulty, which is told in the same way whoever read the message.
    return None if awaiting.question is Question.STEP else guide_answers.hear(turn, awaiting, commands)


def amend(turn: Turn, detail: c.Inform) -> bool:
    """Take answers that nobody has just asked for. Return False if no guide has such questions."""
    diagnosis = Diagnosis.of(turn, turn.issue or next(iter(turn.memory.issues.open_problems(turn.scope)), None))
    try:
        return diagnosis is not None and _note(turn, diagnosis, detail.slots, asked="")
    except FaultyExpression:
        return False


def _answer(turn: Turn, diagnosis: Diagnosis, ask: Ask, task: Awaiting, commands: list[Command]) -> list[Command]:
    slots = [slot for one in commands if isinstance(one, c.Inform) for slot in one.slots]
    if pick := _picked(ask, task, commands):
        slots.insert(0, SlotValue(ask.slot, turn.said.id, (0, 0), (pick,)))
    rest: list[Command] = [one for one in commands if not isinstance(one, _ANSWERS)]
    if _note(turn, diagnosis, slots, asked=ask.slot):
        if any(isinstance(one, c.RaiseSensitive) for one in rest):
            # What the guide says to do about a danger must not be lost to the handover.
            guides.go_on(turn, diagnosis.issue)
        return [one for one in rest if not isinstance(one, c.Social | c.Remark | c.AskAboutStep)]
    if any(isinstance(one, _LOST) for one in commands):
        guide_answers.give_help(turn, diagnosis, ask, task, [one for one in rest if isinstance(one, c.AskAboutStep)])
        return [one for one in rest if not isinstance(one, _LOST)]
    if not rest:
        guide_answers.ask_plainly(turn, diagnosis, task)
    return rest


def _picked(ask: Ask, task: Awaiting, commands: Sequence[Command]) -> str | None:
    if ask.node.step.type is SlotType.YES_NO:
        return "no" if c.Deny() in commands else "yes" if c.Affirm() in commands else None
    return next((key for number, key in enumerate(task.about[1:], 1) if c.Choose(number) in commands), None)


def _note(turn: Turn, diagnosis: Diagnosis, slots: Sequence[SlotValue], *, asked: str) -> bool:
    known = {node.slot for node in diagnosis.program.slots()}
    if not (given := sayings_of([one for one in slots if one.slot in known], None, is_later=True)):
        return False
    diagnosis.stop()
    before = {one.node.slot: one for one in diagnosis.answered}
    for saying in given:
        old = before.get(saying.slot)
        if old and old.saying and old.saying.picked and saying.picked and saying.picked != [ASK_AGAIN]:
            if old.saying.picked != saying.picked:
                guide_answers.change_answer(turn, diagnosis, old, saying.picked[0])
        elif saying.slot == asked or not saying.picked:
            diagnosis.request.sayings.append(saying)
        else:
            # The reply names what was not asked for, so that it can be put right.
            diagnosis.request.sayings.append(saying.model_copy(update={"role": Role.BESIDE}))
    after = diagnosis.stop()
    if turn.issue is None:
        take_up(turn, diagnosis.issue)
    diagnosis.keep(RunStatus.WAITING, after.node.slot if isinstance(after, Ask) else "")
    turn.to_advise = diagnosis.issue
    return True
