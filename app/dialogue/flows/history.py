"""Questions about the past. What is not on record is said to be so."""

import re

from app.dialogue.commands import AskIssue, AskPromise, AskSaid
from app.dialogue.flows.actions import left_unfinished, tell_actions_on
from app.dialogue.flows.advice import steps_in_words, tell_tried
from app.dialogue.flows.facts import recall_fact, said_as
from app.dialogue.flows.handover import offer_person
from app.dialogue.flows.recap import ask_which, quoted, recap, take_up, tell_problem, tell_promise
from app.dialogue.resolution.answers import guide_for
from app.dialogue.resolution.matching import ON_TOPIC
from app.dialogue.state import Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus, IssueStatus, StepStatus
from memory.issues.tickets import ticket_of
from memory.kit.words import identifiers, shortened
from memory.recall.index import ItemKind
from memory.recall.search import Recalled

LISTED = 4
LISTED_ALOUD = 2


def ask_issue(turn: Turn, command: AskIssue) -> None:
    issues, topic = turn.memory.issues.all(turn.scope), turn.matcher.subject(command.topic)
    if named := next((issue for issue in issues if issue.id == command.issue), None):
        _answer(turn, command, named)
        return
    if topic:
        if issue := issue_on(turn, topic):
            _answer(turn, command, issue)
        elif not tell_actions_on(turn, topic) and not _recall(turn, topic, turn.quote(command)):
            turn.tell("no_such_issue")
            if still_open := turn.memory.issues.open_problems(turn.scope):
                ask_which(turn, still_open)
            else:
                turn.ask(Question.PROBLEM, "describe_it")
        return
    still_open = [issue for issue in issues if issue.is_open]
    if command.aspect == "status" and (requests := left_unfinished(turn.memory, turn.visit)) and not turn.earlier:
        turn.state.requests += requests
    elif not issues and command.aspect == "list" and turn.memory.facts.all_current(turn.scope):
        ask_profile(turn)
    elif not issues:
        _without_issues(turn)
    elif command.aspect == "list":
        _list(turn, issues)
    elif command.aspect == "fix":
        _answer(turn, command, next((issue for issue in issues if issue.status is IssueStatus.RESOLVED), issues[0]))
    elif turn.issue is None and command.aspect == "status" and (len(still_open) > 1 or (still_open and turn.spoken)):
        ask_which(turn, still_open)
    else:
        _answer(turn, command, turn.issue or (still_open or issues)[0])


def issue_on(turn: Turn, topic: str) -> Issue | None:
    issues = turn.memory.issues.all(turn.scope)
    articles = (turn.articles.get(article) for article in {issue.article for issue in issues})
    if issue := turn.matcher.on_topic(topic, issues, {article.id: article.title for article in articles if article}):
        return issue
    # They may have a word for it that neither they nor the guide's title used, and that still finds the guide.
    guide = guide_for(turn, topic) if issues and not identifiers(topic) else None
    return next((issue for issue in issues if guide and issue.article == guide.id), None)


def ask_said(turn: Turn, command: AskSaid) -> None:
    if not turn.matcher.subject(command.topic):
        ask_issue(turn, AskIssue("list"))
    elif not _recall(turn, command.topic or "", turn.quote(command)):
        turn.tell("no_such_words")


def ask_promise(turn: Turn, command: AskPromise) -> None:
    promises = turn.memory.commitments.all(turn.scope)
    still_open = [promise for promise in promises if promise.status is CommitmentStatus.OPEN]
    meant = still_open or promises[-1:]
    if topic := turn.matcher.subject(command.topic):
        issue = issue_on(turn, topic)
        meant = [
            promise
            for promise in promises
            if turn.matcher.closeness(topic, [promise.text]) >= ON_TOPIC or (issue and promise.issue == issue.id)
        ]
    meant = [promise for promise in promises if promise.id in command.promises] or meant
    if not meant and topic and tell_actions_on(turn, topic):
        return
    if not meant:
        turn.memory.requests.note(turn.visit, command.topic or turn.quote(command), turn.said, met=False)
        turn.tell("other_promises" if still_open else "no_promise")
        offer_person(turn, Reason.PROMISE)
    for promise in (meant or still_open)[-LISTED:]:
        tell_promise(turn, promise)


def ask_profile(turn: Turn) -> None:
    facts, issues = turn.memory.facts.all_current(turn.scope), turn.memory.issues.all(turn.scope)
    promises = [p for p in turn.memory.commitments.all(turn.scope) if p.status is CommitmentStatus.OPEN]
    if not (facts or issues or promises):
        turn.tell("profile_empty")
        return
    turn.tell("profile")
    has_more = False
    if turn.spoken:
        fields = turn.memory.policies.current(turn.scope).fields
        sayable = [fact for fact in facts if fields[fact.field].spoken][:LISTED]
        has_more = len(sayable) < len(facts) or max(len(issues), len(promises)) > LISTED_ALOUD
        facts, promises = sayable, promises[-LISTED_ALOUD:]
    for fact in facts:
        day = turn.day(fact.confirmed_at or fact.since)
        turn.tell("profile_stale_fact" if fact.stale else "profile_fact", fact.id, day=day, **said_as(turn, fact))
    _list(turn, issues)
    for promise in promises:
        tell_promise(turn, promise)
    turn.tell("profile_more" if has_more else "profile_control")


def _answer(turn: Turn, command: AskIssue, issue: Issue) -> None:
    turn.state.issue = issue.id
    if command.aspect in ("status", "list") and issue.is_open:
        recap(turn, issue)
        promises = turn.memory.commitments.all(turn.scope)
        if issue.is_task or not any(promise.id in turn.sources for promise in promises):
            turn.tell("task_resumed" if issue.is_task else "still_open")
        take_up(turn, issue)
        return
    tell_problem(turn, issue)
    if command.aspect == "start":
        key = "started_on" if issue.started_on else "start_unknown"
        turn.tell(key, issue.id, day=turn.day(issue.started_on or issue.opened_at))
        return
    if command.aspect == "tried" or issue.is_open:
        tell_tried(turn, issue)
        if not issue.tried:
            turn.tell("tried_nothing")
        if command.aspect == "tried" and issue.is_open and issue.article:
            take_up(turn, issue)
    worked = [step for step in issue.steps if step.status is StepStatus.WORKED]
    if issue.closed_at is None:
        if command.aspect == "fix":
            turn.tell("no_fix_yet")
    elif worked and not issue.is_task:
        turn.tell(
            "was_fixed_by", *(s.id for s in worked), day=turn.day(issue.closed_at), steps=steps_in_words(turn, worked)
        )
    else:
        turn.tell("lapsed" if issue.status is IssueStatus.LAPSED else "was_resolved", day=turn.day(issue.closed_at))
        if ticket_of(issue) and issue.outcome:
            turn.tell("noted_then", issue.id, day=turn.day(issue.closed_at), text=quoted(issue.outcome))
        elif command.aspect == "fix":
            turn.tell("fix_unknown")


def _list(turn: Turn, issues: list[Issue]) -> None:
    for issue in sorted(issues, key=lambda issue: not issue.is_open)[: LISTED_ALOUD if turn.spoken else LISTED]:
        key = "issue_open" if issue.is_open else "issue_closed"
        turn.tell(key, issue.id, day=turn.day(issue.closed_at or issue.opened_at), problem=quoted(issue.title))
        if issue.is_open and not issue.is_task:
            tell_tried(turn, issue)


def _without_issues(turn: Turn) -> None:
    promises = [p for p in turn.memory.commitments.all(turn.scope) if p.status is CommitmentStatus.OPEN]
    for promise in promises[-LISTED:]:
        tell_promise(turn, promise)
    if promises:
        return
    turn.tell("no_issues")
    for summary in turn.memory.summaries.of(turn.scope)[:1]:
        for line, line_id in list(zip(summary.lines, summary.ids, strict=True))[:2]:
            if not line.subject:
                turn.tell("noted_then", line_id, day=turn.day(summary.at), text=quoted(line.text))
    turn.ask(Question.PROBLEM, "describe_it")


def _recall(turn: Turn, topic: str, question: str) -> bool:
    """Quote what is on record about a topic, and return whether there was anything."""
    facts = turn.memory.facts
    histories = (facts.history(turn.scope, field) for field in turn.memory.policies.current(turn.scope).fields)
    outdated = {fact.source for history in histories for fact in history if fact.until}
    found = _search(turn, question, outdated) or _search(turn, topic, outdated)
    if not found:
        return False
    best = found[0]
    if best.kind is ItemKind.FACT and (fact := facts.get(turn.scope, best.source)):
        recall_fact(turn, fact)
        return True
    # Of things said about equally to the point, the latest may correct the others, so it is given too.
    near = [item for item in found if item.kind is ItemKind.MESSAGE and item.score >= 0.8 * best.score]
    latest = max(near, key=lambda item: item.at, default=best)
    for item in [best, latest] if latest.at > best.at else [best]:
        _quote(turn, item, topic)
    return True


def _search(turn: Turn, query: str, outdated: set[str | None]) -> list[Recalled]:
    """A summary line only stands in for words that have expired."""
    hits = turn.memory.recall.search(turn.scope, query)
    found = [item for item in hits if item.direct and item.source not in {*outdated, turn.said.id}]
    return [item for item in found if item.kind is not ItemKind.SUMMARY] or found


def _quote(turn: Turn, item: Recalled, topic: str) -> None:
    # The message that gave a value may word it in ways that no masking would find.
    if turn.spoken and item.source in {fact.source for fact in turn.memory.speech_mask.facts(turn.scope)}:
        turn.tell("words_unspoken", item.source, day=turn.day(item.at))
        return
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])|\n+", item.text)
    best = max(sentences, key=lambda sentence: turn.matcher.closeness(topic, [sentence]))
    text = " ".join(sentence for sentence in sentences if sentence == best or identifiers(sentence))
    key = "noted_then" if item.kind is ItemKind.SUMMARY else "they_said" if item.speaker else "you_said"
    turn.tell(key, item.source, day=turn.day(item.at), who=item.speaker, text=quoted(shortened(text)))
