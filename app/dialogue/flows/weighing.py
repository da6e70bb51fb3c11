"""Understanding sees one message. Here its readings are weighed against what the conversation already holds."""

from app.dialogue import commands as c
from app.dialogue.flows.history import issue_on
from app.dialogue.turn import Turn
from memory.issues.status import StepStatus
from memory.words import identifiers

# Nobody takes this many words only to say hello, or to name a step without its problem.
LONG_MESSAGE_WORDS = 14


def weigh(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    return _against_issues(turn, _against_records(turn, commands))


def _against_records(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """Whatever a question sounds like, one that names the customer's own order is about that order."""
    asking = (c.AskQuestion, c.AskIssue, c.AskSaid, c.AskRecord, c.AskFact, c.Remark, c.Unclear, c.GiveAddress)
    if not turn.records or not all(isinstance(command, (*asking, c.Social)) for command in commands):
        return commands
    if all(isinstance(command, c.Social) for command in commands):
        return commands
    text, matcher = turn.said.text, turn.matcher
    named = matcher.named_record(text, turn.records)
    about = [named] if named else []
    if not about and not any(isinstance(command, c.AskRecord | c.AskSaid | c.AskFact) for command in commands):
        orders = [record for record in turn.records if record.kind == "order"]
        by_item = matcher.records_of_item(text, orders) if matcher.asks_where_it_is(text) else []
        about = by_item or (orders if matcher.asks_after_orders(text) else [])
        listing = about and not by_item and not matcher.asks_how(text)
        if about and not listing and (turn.articles.search(text) or issue_on(turn, matcher.subject(text) or text)):
            return commands
    at_issue = {issue.record for issue in turn.memory.issues.open_problems(turn.scope)}
    if not about or (about[0].id in at_issue and any(isinstance(command, c.AskIssue) for command in commands)):
        return commands
    stated = any(isinstance(command, c.AskRecord) and command.stated for command in commands)
    only_told = turn.issue is not None and all(isinstance(command, c.Remark | c.Social) for command in commands)
    return commands if stated or only_told else [c.AskRecord(about[0].kind, text)]


def _against_issues(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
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
