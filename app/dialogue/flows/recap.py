"""Picking an issue up where it was left."""

from app.dialogue.flows.advice import tell_tried
from app.dialogue.flows.handover import offer_person
from app.dialogue.flows.records import tell_record
from app.dialogue.resolution.records import behind
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.issues.commitments import Commitment
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus

CONTACTS_BEFORE_A_PERSON = 3


def recap(turn: Turn, issue: Issue) -> None:
    """Say what is on record, so that the customer need not."""
    tell_problem(turn, issue)
    if issue.id not in turn.state.recapped:
        turn.state.recapped.append(issue.id)
    if not issue.is_task:
        tell_tried(turn, issue)
    holding = {workaround.id for workaround in turn.memory.incidents.workarounds(turn.scope)}
    for step in issue.steps:
        if step.workaround and step.workaround not in holding:
            turn.tell("workaround_over", step.id)
    for promise in turn.memory.commitments.all(turn.scope):
        if promise.issue == issue.id and promise.status is CommitmentStatus.OPEN:
            tell_promise(turn, promise)


def tell_problem(turn: Turn, issue: Issue) -> None:
    turn.tell("recap", issue.id, day=turn.day(issue.opened_at), problem=quoted(issue.title))


def take_up(turn: Turn, issue: Issue, added: str = "") -> Issue:
    """Make it the issue in hand, count the contact, and go on to advice."""
    returning = turn.said.conversation not in issue.conversations
    issue = turn.memory.issues.mention(turn.scope, issue, turn.said, added)
    turn.state.issue, turn.to_advise = issue.id, issue
    turn.speak_of(issue.article)
    record = next((record for record in turn.records or () if record.id == issue.record), None)
    if record := record or behind(turn, issue.title):
        issue = turn.memory.issues.learn(turn.scope, issue, record=record.id)
        turn.state.topic.record = record.id
        tell_record(turn, record)
    if returning:
        notice_repeat_contact(turn, issue)
    return issue


def notice_repeat_contact(turn: Turn, issue: Issue) -> None:
    if len(issue.conversations) >= CONTACTS_BEFORE_A_PERSON and not issue.is_task:
        turn.tell("third_contact", issue.id, count=len(issue.conversations))
        offer_person(turn, Reason.REPEAT_CONTACT)


def ask_which(turn: Turn, issues: list[Issue]) -> None:
    """Offer the likeliest, and keep the others for a no."""
    recap(turn, issues[0])
    turn.ask(Awaiting(question=Question.WHICH_ISSUE, about=[issue.id for issue in issues]), "is_it_about")


def confirm_which(turn: Turn, awaiting: Awaiting, *, yes: bool, alone: bool) -> None:
    issues = [issue for issue_id in awaiting.about if (issue := turn.memory.issues.get(turn.scope, issue_id))]
    if yes and issues:
        if issues[0].id not in turn.state.recapped:
            recap(turn, issues[0])
        take_up(turn, issues[0])
    elif alone and len(issues) > 1:
        ask_which(turn, issues[1:])
    elif alone:
        turn.ask(Question.PROBLEM, "then_what")


def tell_promise(turn: Turn, promise: Commitment) -> None:
    turn.tell("promise", promise.id, day=turn.day(promise.at), who=promise.owed_by, text=quoted(promise.text))
    if promise.status is CommitmentStatus.OPEN and promise.due:
        key = "promise_overdue" if promise.overdue else "promise_due"
        turn.tell(key, weekday=turn.words.weekday(promise.due), day=turn.day(promise.due))
    else:
        turn.tell(f"promise_{promise.status}")
    if promise.overdue:
        offer_person(turn, Reason.PROMISE)


def quoted(text: str) -> str:
    return text.rstrip(".!,; ")
