"""Offering choices, and taking the pick. Channels turn the numbered lines into buttons or keys."""

from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.resolution.answers import NEAR
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from memory.conversations.events import Expecting
from memory.kit.words import shortened
from memory.knowledge.articles import Answer
from memory.knowledge.gaps import CHOICES

MOST_ALOUD = 2
LABEL_CHARS = 140
LIKE_A_LABEL = 0.4
A_PROBLEM = "problem"


def offer(turn: Turn, awaiting: Awaiting, key: str, labels: Sequence[str], *sources: str, **values: object) -> bool:
    if not turn.ask(awaiting.model_copy(update={"form": Expecting.CHOICE}), key, *sources, **values):
        return False
    assert turn.question
    lines = (f"{number}. {shortened(label, LABEL_CHARS)}" for number, label in enumerate(labels, 1))
    turn.question = (turn.question[0], "\n".join([turn.question[1], *lines]))
    return True


def offer_articles(turn: Turn, found: Sequence[Answer], asked: c.AskQuestion | c.ReportProblem) -> bool:
    """Offer those that are near, by title or by first words. Return False if none is."""
    if not (near := [answer for answer in found if answer.score >= NEAR][: MOST_ALOUD if turn.spoken else None]):
        return False
    is_problem = isinstance(asked, c.ReportProblem)
    labels = [one.article.title if is_problem or one.passage is None else one.quotation.gist for one in near]
    about = [turn.said.id, *(answer.article.id for answer in near)]
    awaiting = Awaiting(question=Question.ARTICLE, about=about, detail=A_PROBLEM * is_problem, span=asked.span)
    turn.speak_of(near[0].article.id, () if is_problem else near[0].quotation.sentences)
    if len(near) > 1:
        return offer(turn, awaiting, "which_fault" if is_problem else "which_article", labels, CHOICES, *about[1:])
    label = shortened(labels[0], LABEL_CHARS).rstrip(".")
    return turn.ask(
        awaiting, "is_it_this_fault" if is_problem else "is_it_this_article", CHOICES, *about[1:], label=label
    )


def picked(turn: Turn, commands: Sequence[c.Command], count: int) -> list[int]:
    """Return the places of the choices that the message picks. A yes takes the first."""
    last = turn.memory.log.last_reply(turn.visit)
    for command in commands:
        if isinstance(command, c.Choose):
            return list(range(count)) if command.number is None else [command.number - 1][: command.number <= count]
        if isinstance(command, c.Inform) and last and (labels := last.choices):
            likeness, place = max((turn.matcher.closeness(command.text, [one]), at) for at, one in enumerate(labels))
            if likeness >= LIKE_A_LABEL and place < count:
                return [place]
    return [0] if count and c.Affirm() in commands else []


def for_articles(turn: Turn, awaiting: Awaiting, places: Sequence[int]) -> list[c.Command]:
    """Return the earlier question or problem again, once for each article that was picked for it."""
    message, *articles = awaiting.about
    if not (text := turn.words_at(message, awaiting.span)):
        return []
    if awaiting.detail == A_PROBLEM:
        return [c.ReportProblem(text, article=articles[places[0]])]
    return [c.AskQuestion(text, article=articles[place]) for place in places]
