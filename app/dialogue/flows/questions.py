"""Questions for the help articles, requests, and remarks."""

from app.dialogue.commands import AskQuestion, Remark, ReportProblem
from app.dialogue.flows.people import is_queued, offer_person
from app.dialogue.flows.problems import report_problem
from app.dialogue.flows.recap import take_up
from app.dialogue.flows.records import recall_record
from app.dialogue.matching import RELATED
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import NO_ANSWER, NOT_UNDERSTOOD, Turn
from handover.queue import Reason
from memory.knowledge.articles import Answer
from memory.words import identifiers


def ask_question(turn: Turn, command: AskQuestion) -> None:
    answer = turn.articles.search(command.text)
    if turn.to_advise and (answer is None or answer.article.id == turn.to_advise.article or answer.article.steps):
        return
    if record := turn.matcher.named_record(command.text, turn.records or []):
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
        turn.tell("remark_noted")
        _carry_on(turn, awaiting)
    else:
        turn.missed = True
        turn.tell("remark_noted", NOT_UNDERSTOOD)
        turn.ask(Question.PROBLEM, "how_help_with_that")


def _carry_on(turn: Turn, awaiting: Awaiting | None) -> None:
    if awaiting and awaiting.question is Question.STEP:
        turn.ask(awaiting, "did_it_help")
    elif awaiting and awaiting.question is Question.WANT_PERSON:
        offer_person(turn, Reason(awaiting.detail))


def _answer(turn: Turn, answer: Answer, asked: str) -> None:
    article = answer.article
    if not article.steps or (answer.passage and answer.passage != article.lead_in):
        _quote(turn, answer)
    elif any(isinstance(command, ReportProblem) for command in turn.understand(article.title, turn.memory.now)):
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


def _quote(turn: Turn, answer: Answer) -> None:
    turn.tell("passage", answer.article.id, passage=answer.passage, title=answer.article.title)
