"""A problem is told: it is matched to the right issue, reopens one, or starts another."""

from datetime import timedelta

from app.dialogue.commands import AskQuestion, ReportFixed, ReportProblem, RequestAction
from app.dialogue.flows.advice import steps_in_words
from app.dialogue.flows.choices import offer_articles
from app.dialogue.flows.facts import is_in_doubt
from app.dialogue.flows.recap import notice_repeat_contact, recap, take_up, tell_problem
from app.dialogue.resolution import answers
from app.dialogue.resolution.matching import RELATED
from app.dialogue.resolution.records import OVER, behind
from app.dialogue.state import Question
from app.dialogue.turn import Turn
from memory.identity.senders import SenderScope
from memory.issues.issues import Issue
from memory.issues.status import IssueStatus, StepStatus
from memory.kit.words import shortened
from memory.procedures.guides import guide_named
from memory.procedures.runs import RunStatus

# A problem that returns sooner was never fixed. One that returns later is new, and what fixed it may do so again.
A_FIX_HAS_LASTED = timedelta(days=30)
_LONGEST_ECHO = 100


def report_problem(turn: Turn, command: ReportProblem) -> None:
    issues = turn.memory.issues
    answer, found = (None, []) if command.article or command.grounded else answers.to_report(turn, command)
    article = command.article or (answer.article.id if answer else None)
    named = next((record for record in turn.records or () if record.id == command.record), None)
    # A fault in a thing that has arrived is no reason to tell of its delivery.
    has_arrived = named is not None and (named.status or "").lower() in OVER
    record = named if command.grounded and not (has_arrived and article) else behind(turn, command.text)
    is_sure = bool(command.article or answers.best(found, answers.SURE))
    issue = _told_before(turn, command, article, record.id if record else None, is_sure=is_sure)
    if (
        issue
        and issue.status is IssueStatus.RESOLVED
        and issue.closed_at
        and turn.memory.now - issue.closed_at > A_FIX_HAS_LASTED
    ):
        if worked := [step for step in issue.steps if step.status is StepStatus.WORKED]:
            turn.tell("fixed_before", issue.id, day=turn.day(issue.closed_at), steps=steps_in_words(turn, worked))
        article, issue = article or issue.article, None
    if issue is None:
        issue = issues.open(turn.scope, command.text, turn.said)
        turn.state.recapped.append(issue.id)
        if is_in_doubt(turn):
            turn.state.heard_problem = issue.id
            turn.tell("problem_heard", issue.id, text=shortened(issue.title, _LONGEST_ECHO).rstrip("."))
        else:
            turn.tell("problem_noted", issue.id)
    elif not issue.is_open:
        issue = issues.reopen(turn.scope, issue, turn.said)
        turn.tell("it_is_back", issue.id)
    if issue.id not in turn.state.recapped:
        recap(turn, issue)
    if not (issue.article or article or command.grounded) and len(issue.told) and command.text not in issue.told:
        answer = answers.best(answers.to_problem(turn, " ".join([*issue.told, command.text])))
        article = answer.article.id if answer else None
    issue = issues.learn(
        turn.scope,
        issue,
        article=None if turn.articles.get(issue.article) else article,
        record=record.id if record else None,
        started_on=command.started,
    )
    take_up(turn, issue, command.text if turn.matcher.adds_to(command.text, issue.told) else "")
    asks_more = any(isinstance(one, AskQuestion | RequestAction) and one.span != command.span for one in turn.commands)
    if not (issue.article or issue.record or turn.silent or asks_more):
        offer_articles(turn, [one for one in found if one.passage is None], command)


def report_fixed(turn: Turn, command: ReportFixed) -> None:
    still_open = turn.memory.issues.open_problems(turn.scope)
    named = next((issue for issue in still_open if issue.id == command.issue), None)
    named = named or (turn.matcher.on_topic(command.text, still_open, {}) if len(still_open) > 1 else None)
    in_hand = next((issue for issue in still_open if issue.id == turn.state.issue), None)
    if issue := named or in_hand or (still_open[0] if len(still_open) == 1 else None):
        issue = turn.memory.issues.mention(turn.scope, issue, turn.said)
        just_done = turn.last_step if turn.last_step and turn.last_step.status is StepStatus.ATTEMPTED else None
        if just_done:
            turn.memory.issues.note_step(turn.scope, issue, StepStatus.WORKED, source=turn.said.id, same_as=just_done)
        close(turn, turn.memory.issues.again(turn.scope, issue), command.text)
    elif not turn.last_step:
        turn.tell("glad")


def close(turn: Turn, issue: Issue, outcome: str) -> None:
    turn.memory.issues.resolve(turn.scope, issue, outcome)
    for run in turn.memory.runs.all_of_issue(turn.scope, issue.id) if guide_named(issue.article) else ():
        turn.memory.runs.close(turn.scope, run.id, RunStatus.ENDED)
    if worked := [step for step in issue.steps if step.status is StepStatus.WORKED]:
        notes = [text for text, told in turn.told.items() if told.key in ("problem_noted", "problem_heard")]
        turn.statements = [one for one in turn.statements if one not in notes]
        turn.tell("resolved_by", issue.id, *(step.id for step in worked), steps=steps_in_words(turn, worked))
    else:
        turn.tell("resolved", issue.id)
    turn.state.issue, turn.to_advise, turn.question = issue.id, None, None
    others = turn.memory.issues.open_problems(turn.scope)
    if waiting := [one for one in others if turn.visit.conversation in one.conversations and one.article]:
        tell_problem(turn, waiting[0])
        take_up(turn, waiting[0])


def join_issues(turn: Turn) -> Issue | None:
    """Merge what a visitor told into the issues that they turn out to have. Return the one in hand if it merged."""
    if isinstance(turn.scope, SenderScope):
        return None
    issues = turn.memory.issues.all(turn.scope)
    here = [issue for issue in issues if issue.conversations == {turn.visit.conversation}]
    before = [issue for issue in issues if issue not in here and (issue.is_open or _closed_lately(turn, issue))]
    merged = None
    for issue in here:
        kin = [old for old in before if old.is_task == issue.is_task]
        same = turn.matcher.same_problem(issue.title, kin, article=issue.article, record=None, returning=True)
        if same:
            if issue.is_open and not same.is_open:
                same = turn.memory.issues.reopen(turn.scope, same, turn.said)
            turn.memory.runs.move(turn.scope, issue.id, into=same.id)
            same = turn.memory.issues.merge(turn.scope, issue, into=same)
            if issue.id == turn.state.issue:
                turn.state.issue, merged = same.id, same
    return merged


def resume_merged(turn: Turn, issue: Issue) -> None:
    recap(turn, issue)
    notice_repeat_contact(turn, take_up(turn, issue))


def _closed_lately(turn: Turn, issue: Issue) -> bool:
    return issue.closed_at is not None and turn.memory.now - issue.closed_at <= A_FIX_HAS_LASTED


def _told_before(
    turn: Turn, command: ReportProblem, article: str | None, record: str | None, *, is_sure: bool
) -> Issue | None:
    known = [issue for issue in turn.memory.issues.all(turn.scope) if not issue.is_task]
    if command.grounded and (command.issue or not command.returning):
        twin = next((issue for issue in known if issue.is_open and article and issue.article == article), None)
        return next((issue for issue in known if issue.id == command.issue), None if command.separate else twin)
    in_hand = next((issue for issue in known if issue.id == turn.state.issue), None)
    if command.separate:
        known = [issue for issue in known if issue is not in_hand and article and issue.article == article]
        in_hand = None
    matcher, text = turn.matcher, command.text
    if in_hand and command.article and not in_hand.article:
        return in_hand
    if same := matcher.same_problem(text, known, article=article, record=record, returning=command.returning):
        return same
    nameless = not matcher.names_what_fails(text) and not record
    if in_hand and not matcher.differs(text, in_hand, record):
        other_article = is_sure and in_hand.article and article != in_hand.article
        # What is said in answer to a step belongs to the issue in hand.
        on_a_step = not record and any(task.question is Question.STEP for task in turn.state.agenda)
        akin = in_hand.is_open and (on_a_step or matcher.closeness(text, in_hand.told) >= RELATED)
        was_never_fixed = command.returning and not in_hand.is_open
        if not other_article and (nameless or akin or was_never_fixed):
            return in_hand
    still_open = [issue for issue in known if issue.is_open and not matcher.differs(text, issue, record)]
    if (
        command.returning
        and len(still_open) == 1
        and not is_sure
        and matcher.closeness(text, still_open[0].told) >= RELATED
    ):
        return still_open[0]
    if nameless and command.returning and not article:
        return next((issue for issue in known if issue.is_open), None) or next(iter(known), None)
    return None
