"""Takes an issue through its guide: the next question, the next thing to try, or the conclusion."""

import structlog

from app.dialogue.flows import advice, choices, incidents
from app.dialogue.flows.handover import hand_over, offer_person
from app.dialogue.procedures.diagnosis import Diagnosis
from app.dialogue.procedures.interpreter import Ask, Refuse, Stop
from app.dialogue.state import GUIDE_QUESTIONS, Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.issues.issues import Issue
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import ANY_LANGUAGE, SlotType, in_language
from memory.procedures.program import Node
from memory.procedures.runs import RunStatus

log = structlog.get_logger()

MOST_CHOICES = 9
MOST_RECALLED, MOST_RECALLED_ALOUD = 5, 2


def go_on(turn: Turn, issue: Issue, task: Awaiting | None = None) -> bool:
    """Return False if no guide leads the issue. `task` is its question, if that is only being put again."""
    if (diagnosis := Diagnosis.of(turn, issue)) is None or incidents.behind(turn, issue):
        return False
    task = task or in_hand(turn)
    turn.state.agenda = [one for one in turn.state.agenda if one.question not in (Question.STEP, *GUIDE_QUESTIONS)]
    if turn.question and turn.question[0].put and turn.question[0].question.rank < Question.WANT_PERSON.rank:
        turn.state.agenda.insert(0, task or Awaiting(question=Question.GUIDE, about=[issue.id]))
        return True
    try:
        stop = diagnosis.advance()
        if not diagnosis.before:
            turn.tell("guide_begins", issue.article or "", title=diagnosis.program.procedure.description.rstrip("."))
        _tell_what_is_known(turn, diagnosis)
        diagnosis.keep(*_act_on(turn, diagnosis, stop, task))
    except FaultyExpression as fault:
        log.warning("procedure_failed", procedure=diagnosis.request.action, cause=str(fault))
        _run_out(turn, issue)
        diagnosis.fail(fault)
    return True


def in_hand(turn: Turn) -> Awaiting | None:
    return next((task for task in reversed(turn.state.agenda) if task.question in GUIDE_QUESTIONS), None)


def ask_again(turn: Turn, task: Awaiting) -> None:
    if turn.issue and not go_on(turn, turn.issue, task):
        advice.advise(turn, turn.issue)


def _act_on(turn: Turn, diagnosis: Diagnosis, stop: Stop, task: Awaiting | None) -> tuple[RunStatus, str]:
    issue, walk = diagnosis.issue, diagnosis.walk
    for passed, text in walk.told:
        _say_once(turn, diagnosis, passed, text)
    if isinstance(stop, Ask):
        _ask(turn, diagnosis, stop, task)
        return RunStatus.WAITING, stop.node.slot
    if isinstance(stop, Refuse):
        _say(turn, diagnosis, stop.text)
        if stop.offers_person:
            offer_person(turn, Reason.ADVICE_FAILED)
        return RunStatus.REFUSED, stop.node.step.require or stop.node.slot
    node = stop.node
    if node and node.step.advice:
        advice.give_step(turn, issue, walk.text(node.step.advice))
        return RunStatus.WAITING, in_language(node.step.advice, ANY_LANGUAGE)
    if node and node.step.hand_over:
        _say(turn, diagnosis, walk.text(node.step.hand_over))
        hand_over(turn, Reason.ADVICE_FAILED)
        return RunStatus.HANDED_OVER, ""
    if node and node.step.end:
        if _say_once(turn, diagnosis, node, text := walk.text(node.step.end)):
            return RunStatus.ENDED, ""
        if diagnosis.before and diagnosis.before.conversation != turn.visit.conversation:
            _say(turn, diagnosis, text)
    _run_out(turn, issue)
    return RunStatus.ENDED, ""


def _run_out(turn: Turn, issue: Issue) -> None:
    turn.tell("no_steps_left", issue.id)
    offer_person(turn, Reason.ADVICE_FAILED)


def _ask(turn: Turn, diagnosis: Diagnosis, ask: Ask, task: Awaiting | None) -> None:
    kind, options, guide = ask.node.step.type, ask.options[:MOST_CHOICES], diagnosis.issue.article or ""
    awaiting = Awaiting(
        question=Question.GUIDE if kind in (SlotType.YES_NO, SlotType.CHOICE) else Question.GUIDE_VALUE,
        about=[diagnosis.issue.id, *(one.key for one in options)],
        detail=ask.slot,
    )
    if task and task.detail == ask.slot:
        awaiting = awaiting.model_copy(update=task.model_dump(include={"reminders", "unclear", "helped"}))
    if ask.because:
        _say(turn, diagnosis, ask.because)
    if kind is SlotType.CHOICE:
        labels = [one.label[:1].upper() + one.label[1:] for one in options]
        is_put = choices.offer(turn, awaiting, "operators_words", labels, guide, text=ask.question)
    else:
        key = "guide_plainly" if kind is SlotType.YES_NO and awaiting.unclear else "operators_words"
        is_put = turn.ask(awaiting, key, guide, text=ask.question)
    if not is_put:
        turn.state.agenda.append(awaiting)


def _tell_what_is_known(turn: Turn, diagnosis: Diagnosis) -> None:
    """Name each answer that was not just given to its question, so that a wrong one can be put right."""
    before, turn.state.assumed = diagnosis.before, []
    is_resumed = before is not None and before.conversation != turn.visit.conversation
    shown = {(slot.name, slot.text) for slot in before.slots} if before else set()
    new = [one for one in diagnosis.answered if not one.was_asked and (one.question, one.slot.text) not in shown]
    old = [one for one in diagnosis.answered if is_resumed and one not in new and one.slot.source != turn.said.id]
    for one in (known := [*old[-(MOST_RECALLED_ALOUD if turn.spoken else MOST_RECALLED) :], *new]):
        turn.state.assumed.append(one.node.slot)
    if known:
        answers = " ".join(turn.line("guide_answer", question=one.question, answer=one.slot.text) for one in known)
        turn.tell(
            "guide_known", *filter(None, (one.slot.source for one in known)), *diagnosis.walk.sources, answers=answers
        )


def _say_once(turn: Turn, diagnosis: Diagnosis, node: Node, text: str) -> bool:
    """Return whether it was new to them."""
    if is_new := (place := ".".join(map(str, node.place))) not in diagnosis.request.told:
        diagnosis.request.told.append(place)
        _say(turn, diagnosis, text)
    return is_new


def _say(turn: Turn, diagnosis: Diagnosis, text: str) -> None:
    turn.tell("operators_words", diagnosis.issue.article or "", text=text)
