"""Understanding sees one message. Here its readings are weighed against the customer's records, issues and articles."""

import re

from app.dialogue import commands as c
from app.dialogue.flows.history import issue_on
from app.dialogue.flows.records import record_named
from app.dialogue.turn import Turn
from app.dialogue.understanding.repairs import repaired
from app.dialogue.understanding.steps import told_in_passing
from memory.issues.status import CommitmentStatus, StepStatus
from memory.knowledge.articles import Article
from memory.words import identifiers

# Nobody takes this many words only to say hello, or to name a step without its problem.
LONG_MESSAGE_WORDS = 14
PLAINLY_THAT_ISSUE = 0.55

_SLIGHT = (c.AskQuestion, c.Remark, c.Unclear, c.Social)


def weigh(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    # An action and an erasure are confirmed anyway, and that one question settles the doubt too.
    commands = [
        one.options[0]
        if isinstance(one, c.Ambiguous) and isinstance(one.options[0], c.RequestAction | c.Forget)
        else one
        for one in commands
    ]
    if all(isinstance(command, c.Social) for command in commands):
        is_long = len(turn.said.text.split()) >= LONG_MESSAGE_WORDS
        opening = commands and all(command in (c.Social("greet"), c.Social("want_help")) for command in commands)
        commands = [c.AskQuestion(turn.said.text)] if is_long and opening else commands
    for against in (_facts, _records, _the_past, _articles, _open_issues, _advice):
        commands = against(turn, commands)
    return commands


def _facts(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """A question that speaks of nobody, and that an article answers, is not about a fact which we do not hold."""
    asked = [command for command in commands if isinstance(command, c.AskFact)]
    if not asked or turn.matcher.sounds("own", turn.said.text) or not _only(commands, c.AskFact, c.Social):
        return commands
    unknown = not any(turn.memory.facts.current(turn.scope, command.field) for command in asked)
    return [c.AskQuestion(turn.said.text)] if unknown and turn.articles.search(turn.said.text) else commands


def _records(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """Whatever a question sounds like, one that names the customer's own order is about that order."""
    asking = (*_SLIGHT, c.AskIssue, c.AskSaid, c.AskRecord, c.AskFact, c.GiveAddress)
    booked = any(record.kind == "installation" for record in turn.records or ())
    if booked and _only(commands, *_SLIGHT, c.ReportProblem) and turn.matcher.sounds("when_installed", turn.said.text):
        return [c.AskRecord("installation", turn.said.text)]
    if not turn.records or not _only(commands, *asking, c.ReportStep) or _only(commands, c.Social):
        return commands
    if _any(commands, c.ReportStep) and turn.memory.issues.open_problems(turn.scope):
        return commands
    text, matcher = repaired(turn.said.text), turn.matcher
    is_about_a_number = matcher.speaks_of_an_order(text) or not matcher.subject(re.sub(r"\S*\d\S*", "", text))
    named = record_named(turn, text, turn.records) if is_about_a_number else matcher.named_record(text, turn.records)
    about = [named] if named else []
    if not about and not _any(commands, c.AskRecord, c.AskSaid, c.AskFact):
        orders = [record for record in turn.records if record.kind == "order"]
        by_item = matcher.records_of_item(text, orders) if matcher.sounds("whereabouts", text) else []
        about = by_item or [record for record in turn.records if matcher.sounds(f"own_{record.kind}", text)]
        wants_a_list = about and about[0].kind == "order" and not by_item and not matcher.sounds("how_to", text)
        if about and not (wants_a_list and matcher.asks_for_several(text)) and turn.articles.search(text):
            return commands
        if about and (by_item or about[0].kind != "order") and issue_on(turn, matcher.subject(text) or text):
            return commands
    asked_about = turn.memory.issues.open_problems(turn.scope) if about and _any(commands, c.AskIssue) else []
    if not about or any(issue.record == about[0].id for issue in asked_about):
        return commands
    stated = any(isinstance(command, c.AskRecord) and command.stated for command in commands)
    only_told = _only(commands, c.Remark, c.Social) and turn.issue is not None
    return commands if stated or only_told else [c.AskRecord(about[0].kind, text)]


def _the_past(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """What no article answers may be about a problem or a promise that is on record."""
    text, matcher = turn.said.text, turn.matcher
    asks = [command for command in commands if isinstance(command, c.AskIssue)]
    if any(ask.aspect == "tried" for ask in asks):
        return [command for command in commands if not (isinstance(command, c.ReportStep) and command.text is None)]
    if asks and asks[0].aspect == "status" and matcher.sounds("since_when", text):
        return [c.AskIssue("start", asks[0].topic) if command is asks[0] else command for command in commands]
    if not turn.verified or turn.silent or _only(commands, c.Social, c.Unclear):
        return commands
    if _any(commands, c.AskSaid):
        # "I've lost my note, so what code did I give you?" brings no new problem.
        return [one for one in commands if not isinstance(one, c.ReportProblem) or _stands_alone(turn, one)]
    if matcher.sounds("since_when", text) and _only(commands, *_SLIGHT, c.ReportProblem) and issue_on(turn, text):
        return [c.AskIssue("start", text)]
    if _any(commands, c.WantCode) and matcher.sounds("error_code", text):
        return [c.AskSaid(text)]
    of_staff, of_their_own = matcher.sounds("staff", text), matcher.sounds("own", text)
    if not (of_staff or of_their_own) or not _only(commands, *_SLIGHT) or turn.issue or turn.articles.search(text):
        return commands
    if of_staff and any(one.status is CommitmentStatus.OPEN for one in turn.memory.commitments.all(turn.scope)):
        return [c.AskPromise()]
    topic = matcher.subject(text)
    issue = issue_on(turn, topic) if topic and of_their_own else None
    if issue and matcher.closeness(topic, issue.told) >= PLAINLY_THAT_ISSUE and not matcher.asks_about_own_past(text):
        return [c.AskIssue("status", topic)]
    return commands


def _articles(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """A step, or a doubtful fact, with no problem behind it: the message is the problem if an article is about it."""
    steps = [command for command in commands if isinstance(command, c.ReportStep | c.ReportFixed)]
    doubtful = [command for command in commands if isinstance(command, c.StateFact) and command.doubtful]
    if _any(commands, c.ReportProblem, c.AskIssue) or not (steps or doubtful) or turn.issue:
        return commands
    text, still_open = turn.said.text, turn.memory.issues.open_problems(turn.scope)
    answer = turn.articles.search(text)
    on_a_fault = (
        answer is not None
        and bool(answer.article.steps)
        and not any(i.article == answer.article.id for i in still_open)
    )
    asides = [command for command in commands if isinstance(command, c.Remark | c.AskQuestion)]
    failed = any(isinstance(step, c.ReportStep) and step.status is not StepStatus.WORKED for step in steps)
    if failed and (on_a_fault or (not still_open and (asides or len(text.split()) >= LONG_MESSAGE_WORDS))):
        told = max((aside.text for aside in asides), key=len, default=text)
        return [c.ReportProblem(told), *(command for command in commands if command not in asides)]
    if on_a_fault and doubtful and not steps and answer and not turn.matcher.sounds("how_to", answer.article.title):
        return [c.ReportProblem(text), *(command for command in commands if command not in doubtful)]
    return commands


def _open_issues(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    worked = any(isinstance(command, c.ReportStep) and command.status is StepStatus.WORKED for command in commands)
    if not _any(commands, c.ReportProblem) or not (worked or _any(commands, c.ReportFixed)):
        return commands
    is_back = any(isinstance(command, c.ReportProblem) and command.returning for command in commands)
    if turn.memory.issues.open_problems(turn.scope) and not is_back:
        # Beside good news, what sounds like another problem is how the known one came about.
        return [one for one in commands if not isinstance(one, c.ReportProblem) or _stands_alone(turn, one)]
    # "The old one worked fine" is no news of the problem that the same message brings.
    return [command for command in commands if not _is_bare_success(command)]


def _advice(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """Knowing the article's steps, one that is told in passing is noticed: "it works now that I've rebooted it"."""
    if not _any(commands, c.ReportProblem, c.ReportStep, c.ReportFixed, c.Remark) or _any(commands, c.DenyStep):
        return commands
    if (article := _article_at_hand(turn, commands)) is None:
        return commands
    deeds = turn.matcher.deeds
    read = {deeds.same_step(one.text, article.steps) for one in commands if isinstance(one, c.ReportStep) and one.text}
    found = [deed for deed, step in deeds.among(told_in_passing(turn.said.text), article.steps) if step not in read]
    if not found:
        return commands
    fixed = any(_is_bare_success(command) for command in commands)
    status = StepStatus.WORKED if fixed else StepStatus.FAILED if _says_it_persists(commands) else StepStatus.ATTEMPTED
    rest = [one for one in commands if not _is_bare_success(one) and one != c.ReportStep(StepStatus.FAILED)]
    return [*(one for one in rest if not isinstance(one, c.Remark)), *(c.ReportStep(status, deed) for deed in found)]


def _article_at_hand(turn: Turn, commands: list[c.Command]) -> Article | None:
    for command in commands:
        if isinstance(command, c.ReportProblem) and (answer := turn.articles.search(command.text)):
            return answer.article
    issue = turn.issue or next(iter(turn.memory.issues.open_problems(turn.scope)), None)
    return turn.articles.get(issue.article) if issue and issue.is_open and not issue.is_task else None


def _says_it_persists(commands: list[c.Command]) -> bool:
    return _any(commands, c.ReportProblem) or c.ReportStep(StepStatus.FAILED) in commands


def _stands_alone(turn: Turn, problem: c.ReportProblem) -> bool:
    answer = turn.articles.search(problem.text)
    known = {issue.article for issue in turn.memory.issues.open_problems(turn.scope)}
    return (
        problem.separate or bool(identifiers(problem.text)) or (answer is not None and answer.article.id not in known)
    )


def _is_bare_success(command: c.Command) -> bool:
    return command == c.ReportStep(StepStatus.WORKED) or isinstance(command, c.ReportFixed)


def _any(commands: list[c.Command], *kinds: type) -> bool:
    return any(isinstance(command, kinds) for command in commands)


def _only(commands: list[c.Command], *kinds: type) -> bool:
    return all(isinstance(command, kinds) for command in commands)
