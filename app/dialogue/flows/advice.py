"""Choosing the next step. One that was tried is never advised again."""

from dataclasses import dataclass

from app.dialogue.commands import AskQuestion
from app.dialogue.flows import incidents
from app.dialogue.flows.handover import offer_person
from app.dialogue.procedures.spent_advice import spent_advice
from app.dialogue.resolution import answers
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.conversations.events import Channel
from memory.issues.incidents import Incident
from memory.issues.issues import Issue, Step
from memory.issues.prerequisites import in_workable_order
from memory.issues.status import StepStatus
from memory.knowledge.articles import Article
from memory.knowledge.gaps import NO_ANSWER


@dataclass(frozen=True)
class _Advice:
    text: str
    source: str
    incident: str | None = None


def advise(turn: Turn, issue: Issue) -> None:
    if turn.question and turn.question[0].put and turn.question[0].question.rank < Question.WANT_PERSON.rank:
        return
    issue = turn.memory.issues.again(turn.scope, issue)
    article = turn.articles.get(issue.article)
    if issue.is_task and article:
        _next_of_task(turn, issue, article)
        return
    earlier = [old for old in turn.memory.issues.all(turn.scope) if old.article and old.article == issue.article]
    incident = incidents.behind(turn, issue)
    candidates = _workarounds(turn, incident) if incident else _candidates(turn, issue, article, earlier)
    spent = spent_advice(turn, issue, [candidate.text for candidate in candidates])
    if advice := next((candidate for candidate in candidates if candidate.text not in spent), None):
        _give(turn, issue, advice, article)
        if incident:
            turn.memory.incidents.note_told(turn.visit, incident)
    elif incident:
        incidents.tell_known_fault(turn, incident)
    elif candidates:
        turn.tell("no_steps_left", issue.id)
        offer_person(turn, Reason.ADVICE_FAILED)
    else:
        _without_steps(turn, issue, article)


def give_step(turn: Turn, issue: Issue, text: str) -> None:
    """Advise the step that the issue's guide has come to."""
    _give(turn, issue, _Advice(text, issue.article or ""), None)


def tell_tried(turn: Turn, issue: Issue) -> None:
    failed = [step for step in issue.steps if step.status is StepStatus.FAILED]
    for key, steps in (
        ("tried_failed", failed),
        ("tried", [s for s in issue.steps if s.status is StepStatus.ATTEMPTED]),
    ):
        if steps:
            turn.tell(key, *(step.id for step in steps), steps=steps_in_words(turn, steps))


def steps_in_words(turn: Turn, steps: list[Step]) -> str:
    """The advice names a step that follows it, since the customer's words may only point at it, as "did that" does."""
    names = (
        turn.words.step(step.words)
        if step.words and step.words_suffice
        else turn.words.step(step.advice or "", imperative=True)
        for step in steps
    )
    return turn.words.listed(list(dict.fromkeys(names)))


def _workarounds(turn: Turn, incident: Incident) -> list[_Advice]:
    holding = turn.memory.incidents.workarounds(turn.scope)
    return [_Advice(one.text, one.id, incident.title) for one in holding if one.incident.id == incident.id]


def _candidates(turn: Turn, issue: Issue, article: Article | None, earlier: list[Issue]) -> list[_Advice]:
    if article is None:
        return []
    worked = {step.advice for old in earlier for step in old.steps if step.status is StepStatus.WORKED}
    waiting = {step.advice for step in issue.steps if not step.status.tried}
    ordered = turn.memory.advice.best_first(turn.scope, article.id, article.steps)
    preferred = sorted(ordered, key=lambda s: (s not in waiting, s not in worked))
    return [_Advice(text, article.id) for text in in_workable_order(article.steps, preferred)]


def _give(turn: Turn, issue: Issue, advice: _Advice, article: Article | None) -> None:
    known = next((step for step in issue.steps if step.advice == advice.text), None)
    turn.speak_of(issue.article)
    step = _suggest(turn, issue, advice.text, advice.source if advice.incident else None)
    key = "known_fault" if advice.incident else "same_step" if known else "next_step" if issue.steps else "first_step"
    turn.tell(key, advice.source, step.id, step=_sentence(advice.text), incident=(advice.incident or "").rstrip("."))
    if article and not advice.incident and not turn.spoken and not any(s.advice and not s.words for s in issue.steps):
        turn.tell("from_article", title=article.title)
    turn.ask(Awaiting(question=Question.STEP, about=[step.id]), "tell_me_if_it_helps")


def _next_of_task(turn: Turn, issue: Issue, article: Article) -> None:
    done = {step.advice for step in issue.steps if step.status.tried or step.id in turn.state.declined_steps}
    left = [(number, text) for number, text in enumerate(article.steps, 1) if text not in done]
    if not left:
        turn.memory.issues.resolve(turn.scope, issue, "All steps done.")
        turn.tell("task_done", issue.id)
    elif turn.visit.channel is Channel.EMAIL:
        turn.tell("task_all_steps", article.id, steps="\n".join(f"{number}. {text}" for number, text in left))
    else:
        number, text = left[0]
        step = _suggest(turn, issue, text, None)
        turn.tell("task_step", article.id, step.id, number=number, count=len(article.steps), step=_sentence(text))
        turn.ask(Awaiting(question=Question.STEP, about=[step.id]), "tell_me_when_done")


def _without_steps(turn: Turn, issue: Issue, article: Article | None) -> None:
    found = answers.to_question(turn, AskQuestion(" ".join(issue.told), article=article.id)) if article else []
    if (answer := answers.best(found, 0)) and answer.passage and not issue.tried:
        turn.speak_of(answer.article.id, answer.quotation.sentences)
        turn.tell("passage", answer.article.id, passage=answer.passage, title=answer.article.title)
    elif not issue.record:
        turn.tell("no_fix_known", NO_ANSWER)
    offer_person(turn, Reason.RECORD if issue.record else Reason.NO_ANSWER)


def _suggest(turn: Turn, issue: Issue, text: str, workaround: str | None) -> Step:
    known = next((step for step in issue.steps if step.advice == text), None)
    return known or turn.memory.issues.note_step(
        turn.scope, issue, StepStatus.SUGGESTED, source=turn.reply_id, advice=text, workaround=workaround
    )


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
