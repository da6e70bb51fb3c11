"""Questions for the company's knowledge, and remarks. A good answer is given, near ones are offered, or it declines."""

import re
from dataclasses import replace

from app.dialogue.commands import AskAboutStep, AskQuestion, Deny, Remark, ReportProblem
from app.dialogue.flows.choices import offer_articles
from app.dialogue.flows.handover import is_queued, offer_person
from app.dialogue.flows.problems import report_problem
from app.dialogue.flows.recap import take_up
from app.dialogue.flows.records import recall_record
from app.dialogue.flows.taught import tell_taught
from app.dialogue.resolution import answers
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.issues.issues import Issue, Step
from memory.knowledge.articles import Answer
from memory.knowledge.gaps import CHOICES, NO_ANSWER
from memory.knowledge.taught import Match

_LINK = re.compile(r" \(https?://\S+\)")


def ask_question(turn: Turn, command: AskQuestion) -> None:
    if command.is_declined:
        turn.tell("topic_declined")
        return
    chosen = turn.memory.taught.get(turn.scope, command.taught) if command.taught else None
    match = Match(chosen, 1, 1) if chosen and not chosen.withdrawn_at else None
    if not command.article and (match := match or answers.taught_for(turn, command.text)):
        as_advice = answers.taught_for(turn, turn.to_advise.title) if turn.to_advise else None
        if as_advice is None or as_advice.taught != match.taught:
            tell_taught(turn, match, command.text)
        return
    found = answers.to_question(turn, command)
    answer = answers.best(found, answers.least_for(turn, command, found))
    issue = turn.to_advise or turn.issue
    on_its_steps = answer and issue and issue.is_open and issue.article == answer.article.id and _is_a_step(answer)
    if turn.to_advise and (answer is None or on_its_steps or answer.passage is None):
        _beside_a_problem(turn, command, found)
        return
    if on_its_steps and (step := _advised(turn)):
        _tell_step(turn, step)
    elif answer and _is_a_step(answer) and answers.is_about_a_fault(turn, answer.article):
        # Quoted as an answer, a step could be one that has failed them.
        _on_a_fault(turn, command, answer)
    elif answer:
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=True)
        _answer(turn, answer, command.text)
    elif not turn.question_put and not (
        turn.statements and turn.asked_before and not turn.matcher.subject(command.text)
    ):
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
        # An article that this reply has just quoted is no choice.
        if not offer_articles(turn, [one for one in found if one.article.id not in turn.sources], command):
            decline(turn)
    else:
        turn.memory.requests.note_detail(turn.visit, command.text, turn.said)


def decline(turn: Turn) -> None:
    turn.missed = not turn.statements
    turn.tell("no_answer", NO_ANSWER)
    offer_person(turn, Reason.NO_ANSWER)


def add_general_answer(turn: Turn, text: str) -> None:
    """The customer's own record could not answer, and an article may still be of use."""
    if (answer := answers.best(answers.to_question(turn, AskQuestion(text)))) and answer.passage:
        quote(turn, answer)


def explain_step(turn: Turn, command: AskAboutStep) -> None:
    """Say the step in full, with whatever the articles have on it."""
    question, step, issue = AskQuestion(command.text, leans=True), _advised(turn), turn.issue
    if step is None or issue is None or turn.to_advise:
        ask_question(turn, question)
        return
    if turn.state.topic.sentences:
        # A side question has been answered since, and this may follow that up.
        answer = answers.best(answers.to_question(turn, question))
        if answer and answer.article.id != issue.article and answer.passage:
            quote(turn, answer)
            return
    turn.background = [step.advice or step.text]
    more = _beyond_the_steps(issue, answers.to_question(turn, question))
    if not answers.best(more):
        more = answers.to_step(turn, step.advice or step.text, issue.article)
    _tell_step(turn, step)
    if (answer := answers.best(more)) and not answers.is_about_a_fault(turn, answer.article):
        quote(turn, answer)


def remark(turn: Turn, command: Remark, awaiting: Awaiting | None, *, alone: bool) -> None:
    """A remark is no problem and no miss. It is kept for whoever reads the brief."""
    issue = turn.issue
    in_hand = issue is not None and issue.is_open and not issue.is_task
    if issue and in_hand:
        turn.memory.issues.mention(turn.scope, issue, turn.said, command.text)
    else:
        turn.memory.requests.note_detail(turn.visit, command.text, turn.said)
    if not alone or turn.silent:
        return
    offered = awaiting is not None and awaiting.question in (Question.WANT_PERSON, Question.ARTICLE)
    if issue and in_hand:
        turn.tell("detail_noted", issue.id)
        if not issue.article and (guide := answers.guide_for(turn, " ".join([*issue.told, command.text]))):
            take_up(turn, turn.memory.issues.learn(turn.scope, issue, article=guide.id))
            return
    elif record := turn.matcher.named_record(command.text, turn.records or []):
        recall_record(turn, record)
    elif is_queued(turn):
        turn.tell("noted_for_team")
    elif not (command.grounded or (offered and Deny() in turn.commands)) and _answers_a_remark(turn, command):
        # Unless it turns an offer down, a remark after one may be the question in other words.
        return
    else:
        turn.tell("remark_noted")
        if not offered and not turn.state.agenda:
            turn.ask(Question.PROBLEM, "how_help_with_that")
    if awaiting and offered:
        offer_person(turn, Reason.NO_ANSWER if awaiting.question is Question.ARTICLE else Reason(awaiting.detail))


def quote(turn: Turn, answer: Answer) -> None:
    article, passage = answer.article, answer.quotation.text
    if any(answer.quotation.gist in statement for statement in turn.statements):
        return
    turn.speak_of(article.id, answer.quotation.sentences)
    if turn.spoken:
        turn.tell("passage", article.id, passage=" ".join(_LINK.sub("", passage).split()), title=article.title)
    else:
        key = "passage_with_link" if article.url else "passage"
        turn.tell(key, article.id, passage=passage, title=article.title, url=article.url)


def _beside_a_problem(turn: Turn, command: AskQuestion, found: list[Answer]) -> None:
    """The advice answers a question about the problem. Any other must not vanish, though it cannot have choices."""
    if (found and found[0].passage is None) or command.confidence < answers.SURE:
        return
    turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
    if found and found[0].score >= 2 * answers.NEAR and not _is_a_step(found[0]):
        turn.tell("nearest_answer", CHOICES, found[0].article.id, label=found[0].quotation.gist.rstrip("."))
    else:
        turn.tell("no_answer_to_question", NO_ANSWER)


def _answers_a_remark(turn: Turn, command: Remark) -> bool:
    """Nobody opens with a remark for its own sake, so what is plainly about an article gets that article."""
    if answers.guide_for(turn, command.text):
        return offer_articles(
            turn, answers.to_problem(turn, command.text)[:1], ReportProblem(command.text, span=command.span)
        )
    if turn.earlier:
        answer = answers.unasked(turn, command.text)
    else:
        answer = answers.best(answers.to_question(turn, AskQuestion(command.text)))
    if answer and answer.passage:
        quote(turn, answer)
    return bool(answer and answer.passage)


def _on_a_fault(turn: Turn, command: AskQuestion, answer: Answer) -> None:
    """A question that is near a guide to a fault does not say that they have it, so that is asked first."""
    problem = ReportProblem(command.text, article=answer.article.id, span=command.span)
    if command.article or any(
        issue.article == answer.article.id for issue in turn.memory.issues.open_problems(turn.scope)
    ):
        report_problem(turn, problem)
    else:
        offer_articles(turn, [replace(answer, score=1)], problem)


def _answer(turn: Turn, answer: Answer, asked: str) -> None:
    article = answer.article
    if answer.passage or (turn.issue and turn.issue.is_open and not turn.issue.is_task and turn.state.agenda):
        quote(turn, answer)
        return
    begun = next((i for i in turn.memory.issues.all(turn.scope) if i.is_open and i.article == article.id), None)
    if begun and begun.tried:
        turn.tell("task_resumed", begun.id)
    elif not turn.spoken:
        turn.tell("from_article", article.id, title=article.title)
    task = begun or turn.memory.issues.open(turn.scope, asked, turn.said, is_task=True)
    take_up(turn, turn.memory.issues.learn(turn.scope, task, article=article.id))


def _beyond_the_steps(issue: Issue, found: list[Answer]) -> list[Answer]:
    return [one for one in found if one.article.id != issue.article or not _is_a_step(one)]


def _is_a_step(answer: Answer) -> bool:
    return answer.passage is None or answer.passage in answer.article.steps


def _advised(turn: Turn) -> Step | None:
    asked = [step for task in turn.state.agenda if task.question is Question.STEP for step in task.about]
    return next((step for step in turn.issue.steps if step.id in asked[-1:]), None) if turn.issue else None


def _tell_step(turn: Turn, step: Step) -> None:
    turn.tell("step_in_full", step.id, step=step.advice or step.text)
    turn.ask(Awaiting(question=Question.STEP, about=[step.id]), "tell_me_or_skip")
