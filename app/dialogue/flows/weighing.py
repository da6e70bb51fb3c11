"""Understanding sees one message. Here its readings are weighed against what the conversation already holds."""

from app.dialogue import commands as c
from app.dialogue.turn import Turn
from memory.issues.status import StepStatus
from memory.words import identifiers

# Nobody takes this many words only to say hello, or to name a step without its problem.
LONG_MESSAGE_WORDS = 14


def weigh(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    is_long = len(turn.said.text.split()) >= LONG_MESSAGE_WORDS
    still_open = turn.memory.issues.open_problems(turn.scope)
    problems = [command for command in commands if isinstance(command, c.ReportProblem)]
    worked = any(isinstance(command, c.ReportStep) and command.status is StepStatus.WORKED for command in commands)
    if problems and (worked or any(isinstance(command, c.ReportFixed) for command in commands)):
        if still_open:
            # Beside good news, what sounds like another problem is how the known one came about.
            return [
                command
                for command in commands
                if not isinstance(command, c.ReportProblem) or _stands_alone(turn, command)
            ]
        # "The old one worked fine" is no news of the problem that the same message brings.
        return [command for command in commands if not _is_bare_success(command)]
    if is_long and all(
        command in (c.Social("greet"), c.Social("want_help"), c.AskAboutAssistant()) for command in commands
    ):
        return (
            [c.AskQuestion(turn.said.text)] if c.AskAboutAssistant() not in commands or len(commands) > 1 else commands
        )
    remarks = [command for command in commands if isinstance(command, c.Remark | c.AskQuestion)]
    tried = any(isinstance(command, c.ReportStep) and command.status is not StepStatus.WORKED for command in commands)
    if tried and not problems and not still_open and turn.issue is None and (remarks or is_long):
        told = max((remark.text for remark in remarks), key=len, default=turn.said.text)
        return [c.ReportProblem(told), *(command for command in commands if command not in remarks)]
    return commands


def _stands_alone(turn: Turn, problem: c.ReportProblem) -> bool:
    return problem.separate or bool(identifiers(problem.text)) or turn.articles.search(problem.text) is not None


def _is_bare_success(command: c.Command) -> bool:
    unnamed_step = isinstance(command, c.ReportStep) and command.status is StepStatus.WORKED and command.text is None
    return unnamed_step or isinstance(command, c.ReportFixed)
