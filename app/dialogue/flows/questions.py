"""Questions for the help articles, requests, and remarks."""

import re
from dataclasses import replace

from app.dialogue.commands import (
    Ambiguous,
    AskAboutOther,
    AskQuestion,
    Command,
    Remark,
    ReportProblem,
    Social,
    StateFact,
    Unclear,
    WantExport,
)
from app.dialogue.flows.people import is_queued, offer_person
from app.dialogue.flows.problems import report_problem
from app.dialogue.flows.recap import take_up
from app.dialogue.flows.records import recall_record
from app.dialogue.flows.taught import is_pending, taught_for, tell_taught
from app.dialogue.matching import RELATED
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue import Reason
from memory.knowledge.articles import Answer
from memory.knowledge.gaps import NO_ANSWER, NOT_UNDERSTOOD
from memory.words import identifiers, stems

# Whoever asks what a thing costs has named the thing, and that alone brings its repair article near.
SURELY_THE_FAULT = 0.5
NEARLY_ITS_TITLE = 0.55
_POINTS_BACK = re.compile(r"\b(?:it|this|that|these|those|them|one|so|eso|esto)\b", re.IGNORECASE)
_LINK = re.compile(r" \(https?://\S+\)")
# Somebody who has used this many words must not be asked what it is about.
SAYS_WHAT_IT_IS_ABOUT = 10


def as_question(turn: Turn, commands: list[Command], awaiting: Awaiting | None) -> list[Command]:
    """Take a message for a question after all, when it was read as something slight and an article is plainly on it.

    Understanding does not know the company: "who can see my photos?" sounds like a question about another person.
    """
    slight = (Social, Unclear, Remark, Ambiguous, AskAboutOther)
    # These are still obeyed, and the article is given as well.
    kept = (WantExport, StateFact) if "?" in turn.said.text else (WantExport,)
    if turn.text or is_pending(awaiting) or not commands or not all(isinstance(one, slight + kept) for one in commands):
        return commands
    if any(isinstance(one, Remark) for one in commands) and (len(commands) == 1 or turn.issue):
        return commands
    answer = turn.articles.search(turn.said.text)
    if answer is None or answer.closeness < NEARLY_ITS_TITLE:
        return commands
    return [AskQuestion(turn.said.text), *(one for one in commands if isinstance(one, kept))]


def ask_question(turn: Turn, command: AskQuestion) -> None:
    record = turn.matcher.named_record(command.text, turn.records or [])
    if not record and (match := taught_for(turn, command.text)):
        as_advice = taught_for(turn, turn.to_advise.title) if turn.to_advise else None
        if as_advice is None or as_advice.taught != match.taught:
            tell_taught(turn, match, command.text)
        return
    answer = _search(turn, command.text)
    if answer and answer.closeness < SURELY_THE_FAULT and _is_about_a_fault(turn, answer):
        explains = answer.passage and not answer.passage.endswith(":")
        answer = replace(answer, article=replace(answer.article, steps=())) if explains else None
    if turn.to_advise and (answer is None or answer.article.id == turn.to_advise.article or answer.article.steps):
        return
    if record:
        recall_record(turn, record, command.text)
    elif answer:
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=True)
        _answer(turn, answer, command.text)
    elif not turn.statements or not turn.question:
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
        turn.missed = not turn.statements
        turn.tell("no_answer", NO_ANSWER)
        offer_person(turn, Reason.NO_ANSWER)


def remark(turn: Turn, command: Remark, awaiting: Awaiting | None, *, alone: bool) -> None:
    issue = turn.issue
    if (
        issue
        and issue.is_open
        and (identifiers(command.text) or turn.matcher.closeness(command.text, issue.told) >= RELATED)
    ):
        turn.memory.issues.mention(turn.scope, issue, turn.said, command.text)
        if alone and not turn.silent:
            turn.tell("detail_noted", issue.id)
            _carry_on(turn, awaiting)
    elif not alone or turn.silent:
        return
    elif record := turn.matcher.named_record(command.text, turn.records or []):
        recall_record(turn, record, command.text)
    elif answer := turn.articles.search(command.text):
        _answer(turn, answer, command.text)
    elif is_queued(turn) or (issue and issue.is_open) or identifiers(command.text):
        if is_queued(turn) and not (issue and issue.is_open):
            turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
        turn.tell("noted_for_team" if is_queued(turn) else "remark_noted")
        _carry_on(turn, awaiting)
    elif len(command.text.split()) >= SAYS_WHAT_IT_IS_ABOUT:
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
        turn.missed = True
        turn.tell("no_answer", NO_ANSWER)
        offer_person(turn, Reason.NO_ANSWER)
    else:
        turn.missed = True
        turn.tell("remark_noted", NOT_UNDERSTOOD)
        turn.ask(Question.PROBLEM, "how_help_with_that")


def _search(turn: Turn, question: str) -> Answer | None:
    """In "I like Markdown. Can I use it here?", the subject lies outside the question."""
    alone, said = turn.articles.search(question), turn.said.text
    if said.count("?") > 1 or stems(said) <= stems(question) or (alone and not _POINTS_BACK.search(question)):
        return alone
    if turn.to_advise and not _POINTS_BACK.search(question):
        return alone
    whole = turn.articles.search(said)
    return max(filter(None, (alone, whole)), key=lambda answer: answer.score, default=None)


def _carry_on(turn: Turn, awaiting: Awaiting | None) -> None:
    if awaiting and awaiting.question is Question.STEP:
        turn.ask(awaiting, "did_it_help")
    elif awaiting and awaiting.question is Question.WANT_PERSON:
        offer_person(turn, Reason(awaiting.detail))


def _answer(turn: Turn, answer: Answer, asked: str) -> None:
    article = answer.article
    if not _is_steps(answer):
        _quote(turn, answer)
    elif _is_about_a_fault(turn, answer):
        report_problem(turn, ReportProblem(asked))
    else:
        begun = next((i for i in turn.memory.issues.all(turn.scope) if i.is_open and i.article == article.id), None)
        if begun and begun.tried:
            turn.tell("task_resumed", begun.id)
        elif answer.passage:
            _quote(turn, answer)
        elif not turn.spoken:
            turn.tell("from_article", article.id, title=article.title)
        task = begun or turn.memory.issues.open(turn.scope, asked, turn.said, is_task=True)
        take_up(turn, turn.memory.issues.learn(turn.scope, task, article=article.id))


def _is_steps(answer: Answer) -> bool:
    return bool(answer.article.steps) and answer.passage in (None, answer.article.lead_in)


def _is_about_a_fault(turn: Turn, answer: Answer) -> bool:
    title = answer.article.title.rpartition(": ")[2]
    return _is_steps(answer) and ReportProblem in map(type, turn.understand(title, turn.memory.now))


def _quote(turn: Turn, answer: Answer) -> None:
    article, passage = answer.article, answer.passage or ""
    if turn.spoken:
        turn.tell("passage", article.id, passage=_LINK.sub("", passage), title=article.title)
    else:
        key = "passage_with_link" if article.url else "passage"
        turn.tell(key, article.id, passage=passage, title=article.title, url=article.url)
