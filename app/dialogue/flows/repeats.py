"""Notes a customer telling again what memory already holds. It changes no reply."""

from app.dialogue.commands import Command, ReportStep, StateFact
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from memory.issues.status import StepStatus


def notice(turn: Turn, commands: list[Command], awaiting: Awaiting | None) -> None:
    """Call it before the commands are obeyed. It reads only what their own flows are about to read."""
    if turn.verified and any(_was_known(turn, command, awaiting) for command in commands):
        turn.memory.annotations.note_repeat(turn.scope, turn.said)


def _was_known(turn: Turn, command: Command, awaiting: Awaiting | None) -> bool:
    began = turn.visit.started_at
    if isinstance(command, StateFact):
        # "Yes, still 4.2" answers a check, and repeats nothing.
        checked = awaiting is not None and awaiting.question is Question.FACT and awaiting.detail == command.field
        fact = None if checked else turn.memory.facts.current(turn.scope, command.field)
        return fact is not None and fact.since < began and fact.value.casefold() == command.value.casefold()
    if isinstance(command, ReportStep) and command.text and command.status in (StepStatus.ATTEMPTED, StepStatus.FAILED):
        steps = (step for issue in turn.memory.issues.open_problems(turn.scope) for step in issue.steps)
        failed = [step for step in steps if step.status is StepStatus.FAILED and step.at < began]
        matcher, done = turn.matcher.steps, command.text
        return any(
            (step.advice and matcher.same_step(done, [step.advice]))
            or (step.words and matcher.same_action(done, step.words))
            for step in failed
        )
    return False
