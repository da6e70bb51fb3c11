"""What the customer did, or means to do, about an issue."""

import re

from app.dialogue.commands import DeclineStep, DenyStep, ReportStep
from app.dialogue.flows.advice import steps_in_words
from app.dialogue.flows.handover import offer_person
from app.dialogue.flows.problems import close
from app.dialogue.flows.recap import recap, take_up
from app.dialogue.resolution.step_matching import PLAINLY_THE_SAME
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.issues.issues import Issue, Step
from memory.issues.status import StepStatus
from memory.kit.words import content_words, stems

_POINTS = re.compile(r"(?i)(?:changed|fixed|updated|corrected|switched|turned|set) (?:it|that|them)(?: off| on)?")
"""These verbs fit almost any step."""


def report_step(turn: Turn, command: ReportStep) -> None:
    if (issue := _issue_of(turn, command)) is None:
        if command.status in (StepStatus.WORKED, StepStatus.PLANNED):
            turn.tell("glad" if command.status is StepStatus.WORKED else "all_right")
        else:
            turn.state.need_problem = [*turn.state.need_problem, turn.said.id][-3:]
            turn.ask(Question.PROBLEM, "which_problem")
        return
    if not issue.is_open and issue.id in turn.sources:
        # This message has closed it, and goes on to tell how.
        return
    if not issue.is_open and command.status is StepStatus.FAILED:
        issue = turn.memory.issues.reopen(turn.scope, issue, turn.said)
        turn.tell("it_is_back", issue.id)
    problem_just_told = turn.to_advise is not None
    if issue.id != turn.state.issue:
        if issue.id not in turn.state.recapped and command.status is not StepStatus.WORKED:
            recap(turn, issue)
        issue = take_up(turn, issue)
        turn.to_advise = None
    pointed = _pointed_at(turn, issue, advised=command.advised)
    known, advice = pointed, None
    if command.step or command.advice:
        known = next(
            (one for one in issue.steps if one.id == command.step or (command.advice and one.advice == command.advice)),
            None,
        )
        advice = known.advice if known else command.advice
    elif command.text and command.grounded and issue.article:
        # Its reader saw the article's steps, and found it to be none of them.
        known = None
    elif command.text:
        advised = pointed.advice if pointed and command.advised else None
        known, advice = _identify_in_context(turn, issue, command, advised)
    elif known and _is_denied(turn, known):
        # "It still leaks, I haven't tried that yet" tells of the problem and not of the step.
        turn.to_advise = issue
        return
    if known or advice or command.text:
        turn.last_step = turn.memory.issues.note_step(
            turn.scope, issue, command.status, source=turn.said.id, same_as=known, words=command.text, advice=advice
        )
    issue = turn.memory.issues.again(turn.scope, issue)
    step = turn.last_step
    if issue.is_task:
        _go_on_with_task(turn, issue, command.status)
    elif command.status is StepStatus.WORKED:
        close(turn, issue, f"Fixed by: {step.text}" if step else "Fixed.")
    elif command.status is StepStatus.FAILED or problem_just_told:
        turn.to_advise = issue
        if turn.asks(Question.STEP):
            turn.question = None
    elif step and command.status is StepStatus.ATTEMPTED and not turn.to_advise:
        turn.ask(Awaiting(question=Question.STEP, about=[step.id]), "did_it_help", step.id)
    elif step and not turn.to_advise:
        turn.tell("step_planned" if turn.verified else "step_planned_visitor", step.id)
        turn.ask(Awaiting(question=Question.STEP, about=[step.id]), None)
        turn.complete = True
    elif not step:
        turn.tell("all_right")


def acknowledge_steps(turn: Turn, issue: Issue) -> None:
    """Show that the steps of this message were heard, before the advice that skips them."""
    told = [s for s in turn.memory.issues.again(turn.scope, issue).tried if s.source == turn.said.id]
    told = [step for step in told if step.id not in turn.sources]
    advised = {step for task in turn.state.agenda for step in task.about}
    if named := [step for step in told if step.words and step.id not in advised]:
        failed = all(step.status is StepStatus.FAILED for step in named)
        turn.tell(
            "tried_failed" if failed else "tried", *(step.id for step in named), steps=steps_in_words(turn, named)
        )
    elif told:
        turn.tell("step_failed", *(step.id for step in told))


def deny_step(turn: Turn, command: DenyStep, *, alone: bool) -> None:
    for issue in turn.memory.issues.open_problems(turn.scope) if command.text or command.step else ():
        step, advice = next((one for one in issue.steps if one.id == command.step), None), None
        if not command.step:
            step, advice = _identify(turn, issue, command.text or "", tried=True)
        # Whoever retracts a "did that" may name the step loosely, so a word in common is enough.
        nodded = [one for one in issue.tried if not one.words and stems(one.text) & stems(command.text or "")]
        step = step or (nodded[0] if command.retracts and len(nodded) == 1 and not advice else None)
        if step and step.status.tried and step.source != turn.said.id:
            turn.memory.issues.take_back(turn.scope, issue, step)
            turn.tell("step_taken_back", issue.id)
            turn.state.agenda = [task for task in turn.state.agenda if task.question is not Question.STEP]
            take_up(turn, turn.memory.issues.again(turn.scope, issue))
            return
    if alone and turn.issue and turn.issue.is_open:
        turn.to_advise = turn.issue
    elif alone:
        turn.tell("all_right")


def decline_step(turn: Turn, command: DeclineStep) -> None:
    if (issue := turn.issue) is None or not issue.is_open:
        if (issue := next(iter(turn.memory.issues.open_problems(turn.scope)), None)) is None:
            turn.ask(Question.PROBLEM, "which_problem")
            return
        recap(turn, issue)
        take_up(turn, issue)
    # On another day, "what else can I do?" is asked without the last advice in mind.
    just_advised = any(task.question is Question.STEP for task in turn.state.agenda)
    if just_advised and (step := _pointed_at(turn, issue, advised=True)) and not step.status.tried:
        turn.state.declined_steps.append(step.id)
        if turn.matcher.adds_to(reason := turn.quote(command), [step.text]):
            turn.memory.issues.mention(turn.scope, issue, turn.said, reason)
        if not issue.is_task:
            turn.tell("step_skipped")
    turn.to_advise = issue


def went_unheard(turn: Turn, awaiting: Awaiting | None) -> bool:
    """Whether the caller broke in before the step that the last reply asks about."""
    if not (awaiting and awaiting.cut_off and awaiting.question is Question.STEP and turn.issue):
        return False
    return not any(step.id in awaiting.about and _was_heard(turn, step) for step in turn.issue.steps)


def give_again(turn: Turn) -> None:
    """Unless the reply has moved on to something else."""
    if turn.issue and turn.issue.is_open and not (turn.to_advise or turn.question or turn.complete or turn.farewell):
        turn.to_advise = turn.issue


def _go_on_with_task(turn: Turn, issue: Issue, status: StepStatus) -> None:
    if status is StepStatus.FAILED:
        turn.memory.issues.turn_into_problem(turn.scope, issue)
        turn.tell("task_stuck", issue.id)
        offer_person(turn, Reason.ADVICE_FAILED)
    elif status is StepStatus.PLANNED:
        turn.tell("step_planned" if turn.verified else "step_planned_visitor")
        turn.complete = True
    else:
        turn.to_advise = issue


def _issue_of(turn: Turn, command: ReportStep) -> Issue | None:
    """The issue in hand, unless the step plainly belongs to another that is open."""
    if command.issue and (named := turn.memory.issues.get(turn.scope, command.issue)):
        return named
    in_hand, others = turn.issue, [issue for issue in turn.memory.issues.all(turn.scope) if issue.is_open]
    if command.text and turn.to_advise is None and not (command.advised or command.grounded) and len(others) > 1:
        for issue in [*([in_hand] if in_hand else []), *others]:
            if any(_identify(turn, issue, command.text)):
                return issue
    return in_hand or next(iter(others), None)


def _identify(
    turn: Turn, issue: Issue, done: str, advised: str | None = None, *, tried: bool = False
) -> tuple[Step | None, str | None]:
    """Return the step on record that the customer's action is, and the advice that it follows."""
    article = turn.articles.get(issue.article)
    given = [step.advice for step in issue.steps if step.advice]
    expected = [step.advice for step in issue.steps if step.advice and step.status.tried == tried]
    known = list(dict.fromkeys([*given, *(article.steps if article else ())]))
    if advice := turn.matcher.steps.same_step(done, known, advised, expected, PLAINLY_THE_SAME):
        return next((step for step in issue.steps if step.advice == advice), None), advice
    own = [step for step in issue.steps if step.words and not step.advice]
    return next((step for step in own if turn.matcher.steps.same_action(done, step.words or "")), None), None


def _identify_in_context(
    turn: Turn, issue: Issue, command: ReportStep, advised: str | None
) -> tuple[Step | None, str | None]:
    """What a step was done to may stand earlier in the sentence: "it had my old postcode, so I changed it"."""
    done, sentence = command.text or "", turn.quote(command)
    is_alone = sum(isinstance(one, ReportStep) and one.span == command.span for one in turn.commands) == 1
    if advised and _POINTS.fullmatch(done):
        before = sentence.partition(done)[0]
        return _identify(turn, issue, before if is_alone and len(content_words(before)) > 1 else advised, advised)
    known, advice = _identify(turn, issue, done, advised)
    if advised and known and known.status is StepStatus.FAILED and command.status is StepStatus.WORKED:
        # "Put a new one in" may sound more like a step that has failed than like the one that it answers.
        return _identify(turn, issue, advised, advised) if "one" in done.split() else (known, advice)
    if is_alone and not (known or advice):
        # The rest of a sentence tells of the problem too, so it is enough only for a step that they were given.
        fuller = _identify(turn, issue, sentence, advised)
        return fuller if fuller[0] and fuller[1] else (known, advice)
    return known, advice


def _is_denied(turn: Turn, step: Step) -> bool:
    denials = [one.text for one in turn.commands if isinstance(one, DenyStep)]
    return any(
        not text or stems(text) <= stems(step.text) or turn.matcher.steps.same_action(text, step.text)
        for text in denials
    )


def _pointed_at(turn: Turn, issue: Issue, *, advised: bool) -> Step | None:
    """Return the step that "that" means. Beside a rep it can only be what the rep has just advised."""
    asked = [step for task in turn.state.agenda if task.question is Question.STEP for step in task.about][-1:]
    meant = [turn.last_step.id] if turn.last_step and not (advised and asked) else asked
    heard = [step for step in issue.steps if _was_heard(turn, step)]
    if step := next((step for step in heard if step.id in meant), None):
        return step
    undecided = [step for step in heard if step.status not in (StepStatus.FAILED, StepStatus.WORKED)]
    undecided = [step for step in undecided if step.id not in turn.state.declined_steps]
    return max(undecided, key=lambda step: step.at) if undecided and not turn.silent else None


def _was_heard(turn: Turn, step: Step) -> bool:
    """A caller may speak again before the reply to their last words has been written."""
    if not turn.spoken or step.status is not StepStatus.SUGGESTED:
        return True
    advice = turn.memory.log.message(turn.scope, step.source) if step.source else None
    came_later = advice is not None and advice.conversation == turn.said.conversation and advice.seq > turn.said.seq
    return not came_later and step.id not in turn.state.unheard_steps
