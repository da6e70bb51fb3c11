"""The tasks that are still open. Whatever interrupts one, it is taken up again here and nowhere else."""

from app.dialogue.flows import actions, forgetting, guides, handover, procedures, verification
from app.dialogue.state import ACTION_QUESTIONS, GUIDE_QUESTIONS, Awaiting, Question
from app.dialogue.turn import Turn
from memory.issues.status import StepStatus
from memory.records.actions import ActionStatus

MOST_TASKS = 5
MOST_REMINDERS = 2
"""A task that is passed over more often than this stays open, and is no longer spoken of."""

_TASKS = (Question.STEP, Question.CODE, Question.ADDRESS, Question.ERASURE, *ACTION_QUESTIONS, *GUIDE_QUESTIONS)


def suspend(turn: Turn, awaiting: Awaiting | None) -> None:
    """Keep the pending question, in case the message does not answer it."""
    if awaiting and awaiting.question in _TASKS:
        turn.state.agenda = [*turn.state.agenda, awaiting][-MOST_TASKS:]


def resume(turn: Turn) -> None:
    """Go on with the next request of the message, or else with the task that was interrupted last."""
    state, asked = turn.state, turn.question[0] if turn.question else None
    state.agenda = [task for task in state.agenda if _is_open(turn, task) and not (asked and _replaces(asked, task))]
    if (asked and (asked.put or asked.question in _TASKS)) or turn.farewell or turn.silent:
        return
    while state.requests and not actions.in_hand(turn) and not turn.question_put:
        procedures.take_up_request(turn, state.requests.pop(0))
    if state.agenda and not turn.question_put:
        _remind(turn, state.agenda.pop())


def _remind(turn: Turn, task: Awaiting) -> None:
    is_due = task.reminders < MOST_REMINDERS and not turn.complete and not handover.is_queued(turn)
    task = task.model_copy(update={"reminders": task.reminders + is_due})
    if task.question is Question.STEP:
        is_due = is_due and task.put and task.reminders == 1
    if task.question is Question.STEP and (is_due or not turn.question):
        turn.ask(task, "how_did_step_go" if is_due else None)
    elif not is_due:
        # A yes must follow its read-back, so a task that is not put again cannot be the pending question.
        turn.state.agenda.append(task)
    elif task.question is Question.CODE:
        verification.ask_for_the_code(turn, task)
    elif task.question is Question.ADDRESS:
        turn.ask(task, "which_address")
    elif task.question is Question.ERASURE:
        forgetting.ask_again(turn, task)
    elif task.question in GUIDE_QUESTIONS:
        guides.ask_again(turn, task)
    else:
        procedures.ask_again(turn, task)


def _replaces(asked: Awaiting, task: Awaiting) -> bool:
    families = (
        (Question.STEP, *GUIDE_QUESTIONS),
        (Question.CODE, Question.ADDRESS),
        ACTION_QUESTIONS,
        (Question.ERASURE,),
    )
    return any(asked.question in family and task.question in family for family in families)


def _is_open(turn: Turn, task: Awaiting) -> bool:
    if task.question is Question.STEP:
        undecided = (StepStatus.SUGGESTED, StepStatus.PLANNED, StepStatus.ATTEMPTED)
        steps = turn.issue.steps if turn.issue and turn.issue.is_open else ()
        is_wanted = set(task.about).isdisjoint(turn.state.declined_steps)
        return is_wanted and any(step.id in task.about and step.status in undecided for step in steps)
    if task.question in GUIDE_QUESTIONS:
        return turn.issue is not None and turn.issue.is_open and turn.issue.id in task.about
    if task.question in (Question.CODE, Question.ADDRESS):
        return not turn.verified and bool(turn.state.need_proof)
    if task.question is Question.ERASURE:
        return forgetting.still_stands(turn)
    action = actions.proposed_in(turn, task)
    return task.question is not Question.ACTION or (action is not None and action.status is ActionStatus.PROPOSED)
