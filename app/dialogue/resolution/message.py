"""The commands of one message are weighed against each other: what is news, and what only its background."""

from app.dialogue import commands as c
from app.dialogue.resolution import answers, records
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import only_agrees
from memory.issues.status import StepStatus
from memory.kit.words import content_words, identifiers, stems

_DOUBTFUL, _BEYOND_DOUBT, _PLAINLY = 0.6, 0.97, 0.99
_WORDS_FOR_A_STEP = 6
_NEWS = (c.ReportProblem, c.ReportStep, c.ReportFixed)


def weighed_together(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> list[c.Command]:
    if awaiting and awaiting.question is Question.STEP and turn.state.topic.sentences:
        commands = _after_a_side_answer(commands, was_asked=awaiting.put)
    commands = [_unless_off_the_point(turn, one) for one in commands]
    for against in (_of_one_record, _steps_without_a_problem, _background_of_a_question, _good_news, _beside_news):
        commands = against(turn, commands)
    return commands


def _unless_off_the_point(turn: Turn, command: c.Command) -> c.Command:
    """A yes that goes on about something else than the problem does not say that the step has fixed it."""
    if not (isinstance(command, c.ReportStep) and turn.issue):
        return command
    is_a_guess = command.status is StepStatus.ATTEMPTED and not command.text and command.confidence < answers.SURE
    if command.status is not StepStatus.WORKED and not is_a_guess:
        return command
    said, guide = own_words(turn.said.text), turn.articles.get(turn.issue.article)
    about = stems(" ".join([*turn.issue.told, guide.title if guide else ""]))
    advice = stems(" ".join(step.text for step in turn.issue.steps[-1:]))
    rest = stems(said) - stems("yep yup ok okay")
    if only_agrees(said) and rest and not rest & about and len(rest & advice) < 2:
        return c.Remark(turn.quote(command), span=command.span)
    return command


def _after_a_side_answer(commands: list[c.Command], *, was_asked: bool) -> list[c.Command]:
    """Unless it answers "did that help?", "that works for me" speaks of the side answer and closes no issue."""
    if was_asked and not has_any(commands, c.AskQuestion):
        return commands
    return [
        c.Social("acknowledge") if one == c.ReportStep(StepStatus.WORKED) and one.confidence <= _BEYOND_DOUBT else one
        for one in commands
    ]


def _background_of_a_question(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """ "My knees are bad. How much is a robot mower?" tells why they ask, and brings no fault of ours to mend."""
    asked = [one for one in commands if isinstance(one, c.AskQuestion) and not one.leans]
    if not asked or has_any(commands, c.ReportStep, c.RequestAction, c.WantPerson) or turn.issue:
        return commands

    def is_background(problem: c.ReportProblem) -> bool:
        is_plain = problem.confidence > _BEYOND_DOUBT or problem.returning
        is_ours = is_plain or identifiers(problem.text) or records.behind(turn, problem.text)
        if c.NotCustomer() not in commands and (is_ours or answers.guide_for(turn, problem.text)):
            return False
        turn.focus(asked[-1])
        answer = answers.best(answers.to_question(turn, asked[-1]))
        return answer is not None and not answers.is_about_a_fault(turn, answer.article)

    return [
        c.Remark(one.text, span=one.span) if isinstance(one, c.ReportProblem) and is_background(one) else one
        for one in commands
    ]


def _of_one_record(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """In "I'm waiting on a printer, which day is it coming?", the second part asks for no visit of its own."""
    asked = [one for one in commands if isinstance(one, c.AskRecord)]
    if not any(records.holds(turn, one) for one in asked):
        return commands
    return [one for one in commands if not isinstance(one, c.AskRecord) or one.item or records.holds(turn, one)]


def _steps_without_a_problem(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """A step that failed has a problem behind it. If none was named or is in hand, the rest of the message tells it."""
    failed = [one for one in commands if isinstance(one, c.ReportStep) and one.status is StepStatus.FAILED]
    if not failed or has_any(commands, c.ReportProblem, c.AskIssue) or turn.issue:
        return commands
    remarks = [
        one
        for one in commands
        if isinstance(one, c.Remark) or (isinstance(one, c.AskQuestion) and one.confidence < _DOUBTFUL)
    ]
    first: c.Command = max(remarks, key=lambda one: len(one.text)) if remarks else failed[0]
    whole = " ".join(dict.fromkeys(turn.quote(one) for one in sorted([*remarks, *failed], key=lambda one: one.span)))
    known = turn.memory.issues.all(turn.scope)
    guide = answers.guide_for(turn, whole, answers.SURE if known else answers.GOOD)
    is_near = not known and len(content_words(whole)) > _WORDS_FOR_A_STEP and bool(answers.to_problem(turn, whole))
    if (guide and all(issue.article != guide.id for issue in known)) or (remarks and not known) or is_near:
        problem = c.ReportProblem(turn.quote(first), article=guide.id if guide else None, span=first.span)
        return [problem, *(one for one in commands if one not in remarks)]
    return commands


def _good_news(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    worked = any(isinstance(command, c.ReportStep) and command.status is StepStatus.WORKED for command in commands)
    if not has_any(commands, c.ReportProblem) or not (worked or has_any(commands, c.ReportFixed)):
        return commands
    is_back = any(isinstance(command, c.ReportProblem) and command.returning for command in commands)
    if turn.memory.issues.open_problems(turn.scope) and not is_back:
        # Beside good news, what sounds like another problem is how the known one came about.
        return [one for one in commands if not isinstance(one, c.ReportProblem) or _stands_alone(turn, one)]
    # "The old one worked fine" is no news of the problem that the same message brings.
    return [one for one in commands if one != c.ReportStep(StepStatus.WORKED) and not isinstance(one, c.ReportFixed)]


def _beside_news(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """Beside news of a problem, "I'm following up" and "what now?" ask for nothing more than the next step."""
    if has_any(commands, c.AskSaid):
        # "I've lost my note, so what code did I give you?" brings no new problem.
        doubtful = [one for one in commands if isinstance(one, c.ReportProblem) and one.confidence <= _PLAINLY]
        return [one for one in commands if one not in [other for other in doubtful if not _stands_alone(turn, other)]]
    if not has_any(commands, *_NEWS):
        return commands
    commands = [one for one in commands if not isinstance(one, c.AskAboutAssistant | c.AskRepeat)]

    def is_implied(command: c.Command) -> bool:
        if isinstance(command, c.AskQuestion | c.AskAboutStep) and not has_any(commands, c.ReportFixed):
            return not turn.matcher.subject(command.text) and not _is_planned(commands)
        is_status = isinstance(command, c.AskIssue) and command.aspect == "status" and turn.verified
        is_about_the_order = (
            isinstance(command, c.AskRecord) and not command.detail and has_any(commands, c.ReportProblem)
        )
        return (is_status and len(turn.memory.issues.open_problems(turn.scope)) < 2) or (
            is_about_the_order
            and any(isinstance(one, c.ReportProblem) and records.behind(turn, one.text) for one in commands)
        )

    return [command for command in commands if not is_implied(command)]


def _is_planned(commands: list[c.Command]) -> bool:
    return any(isinstance(one, c.ReportStep) and one.status is StepStatus.PLANNED for one in commands)


def _stands_alone(turn: Turn, problem: c.ReportProblem) -> bool:
    guide = answers.guide_for(turn, problem.text, answers.SURE)
    known = {issue.article for issue in turn.memory.issues.open_problems(turn.scope)}
    return problem.separate or bool(identifiers(problem.text)) or (guide is not None and guide.id not in known)


def has_any(commands: list[c.Command], *kinds: type) -> bool:
    return any(isinstance(command, kinds) for command in commands)
