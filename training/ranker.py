"""Fits the weights by which sentences are ranked as answers."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray
from scipy.optimize import minimize

from app.dialogue.commands import AskQuestion
from app.dialogue.reading import Context, Reader
from memory.facts.policy import default_policy
from memory.kit.words import shortened
from memory.knowledge import ranking
from memory.knowledge.drafts import indexed
from memory.knowledge.markdown import take_apart
from memory.knowledge.ranking import Judge, Stage, Weights
from memory.knowledge.retrieval import ArticleIndex, Candidates, Entry, Query
from memory.recall.embedding import Embedder
from training.examples import HelpCentre

FILE = Path(ranking.__file__).with_suffix(".yaml")
_PENALTY = 0.02
_SHARE_OF_SMALL = 0.4
_SHARE_UNANSWERED = 0.3
_SHARE_RUN_TOGETHER = 0.4
# Codes have a fixed weight. The others would keep a large help centre's right sentences from ever being judged.
_NOT_IN_THE_FIRST_STAGE = ("codes", "articles", "titled_with_a_question", "question_in_title")


@dataclass(frozen=True)
class Asked:
    query: Query
    candidates: Candidates
    right: frozenset[tuple[str, int]]
    """The articles and sentences that answer."""
    is_held_out: bool
    """The encoder was not trained on it, so its verdicts are as they will be on a company's own articles."""


def questions(centre: HelpCentre, embedder: Embedder, reader: Reader) -> Iterator[Asked]:
    """Hold each conversation with the help centre as it is written, and some again with its articles run together."""
    dice = random.Random(centre.name)
    yield from _held(centre, embedder, reader, dice)
    some = [one for one in centre.conversations if dice.random() < _SHARE_RUN_TOGETHER]
    yield from _held(replace(centre, articles=_run_together(centre, dice), conversations=some), embedder, reader, dice)


def _run_together(centre: HelpCentre, dice: random.Random) -> dict[str, list[tuple[int, str]]]:
    """Real pages are longer than the examples, and cover more than their titles say."""
    guides = {title: own for title, own in centre.articles.items() if any(line[0] == ">" for _, line in own)}
    left, pages = [title for title in centre.articles if title not in guides], {}
    while left:
        size = dice.randint(2, 5)
        titles, left = left[:size], left[size:]
        lines = [line for title in titles for line in centre.articles[title]]
        pages[dice.choice([titles[0].rstrip("?"), shortened(lines[0][1], 60)])] = lines
    return pages | guides


def _held(centre: HelpCentre, embedder: Embedder, reader: Reader, dice: random.Random) -> Iterator[Asked]:
    entries = {title: _entry(embedder, title, [line for _, line in own]) for title, own in centre.articles.items()}
    places = {
        number: [(title, at) for at, one in enumerate(take_apart(entries[title].text).sentences) if one.text in line]
        for title, own in centre.articles.items()
        for number, line in own
    }
    width, policy = embedder.width, default_policy()
    whole = ArticleIndex(list(entries.values()), width)
    for conversation in centre.conversations:
        # A help centre of a few articles has no rivals to judge by, so each conversation is also held with one.
        needed = {title for one in conversation for n in one.answers for title, _ in places[n] if dice.random() < 0.7}
        few = sorted(needed | set(dice.sample(list(entries), dice.randint(1, 4))))
        small = ArticleIndex([entries[title] for title in few], width)
        query = Query("")
        for question in conversation:
            right = [place for number in sorted(question.answers) for place in places[number]]
            if question.is_problem and right:
                right = [place for own in places.values() for place in own if place[0] == right[0][0]]
            told = take_apart(entries[query.article].text).sentences[query.told[0]].text if query.article else ""
            commands = reader.read(question.text, Context(policy, date.min, question=told)) if told else []
            leans = any(isinstance(command, AskQuestion) and command.leans for command in commands)
            query = replace(query, text=question.text, is_problem=question.is_problem, leans=leans)
            indexes = [whole, small][: 1 + (dice.random() < _SHARE_OF_SMALL)]
            if question.is_problem and right:
                # Far more problems have no guide than the examples show.
                others = [entries[title] for title in dice.choice([few, list(entries)]) if title != right[0][0]]
                indexes += [ArticleIndex(others, width)] if others else []
            elif right and dice.random() < _SHARE_UNANSWERED:
                # The hardest questions to decline are about the same product as the articles that remain.
                others = [entry for title, entry in entries.items() if title not in dict(right)]
                indexes += [ArticleIndex(others, width)] if others else []
            for index in indexes:
                if candidates := index.candidates(query, embedder):
                    yield Asked(query, candidates, frozenset(right), centre.is_held_out)
            query = replace(query, earlier=(question.text, *query.earlier[:1]))
            if right:
                query = replace(query, article=right[0][0], told=(right[0][1],))


def _entry(embedder: Embedder, title: str, lines: Sequence[str]) -> Entry:
    text = "\n\n".join(f"1. {line[2:]}" if line[0] == ">" else line for line in lines)
    ready = indexed(embedder, title, text)
    return Entry(title, title, text, ready.terms, ready.vectors)


def fit(asked: Sequence[Asked], judge: Judge) -> None:
    signals = [name for name in asked[0].candidates.signals if name not in _NOT_IN_THE_FIRST_STAGE]
    of_no_answer = [name for name in asked[0].candidates.of_no_answer if name not in _NOT_IN_THE_FIRST_STAGE]
    first = _fitted([(one.candidates, one.right) for one in asked], signals, of_no_answer)
    again = []
    for one in asked:
        scores = ranking.first_scores(one.candidates, first)
        if one.is_held_out and (rows := ranking.worth_judging(one.candidates, scores)):
            again.append((ranking.judged(one.candidates, scores, rows, one.query, judge), one.right))
    weights = Weights(first=first, judged=_fitted(again, list(again[0][0].signals), ["always", "problem", "articles"]))
    FILE.write_text(f"# Written by `python -m training`.\n{yaml.safe_dump(weights.model_dump())}", encoding="utf-8")


def _fitted(
    asked: Sequence[tuple[Candidates, frozenset[tuple[str, int]]]], signals: list[str], of_no_answer: list[str]
) -> Stage:
    """A conditional logit: each question's candidates, and no answer, share one probability."""
    blocks, marks = [], []
    for candidates, right in asked:
        none = np.tile([-candidates.of_no_answer[name] for name in of_no_answer], (len(candidates.entries), 1))
        own = np.hstack([np.array([candidates.signals[name] for name in signals]).T, none])
        blocks.append(np.vstack([own, np.zeros_like(own[0])]))
        holds = [(e.id, n) in right for e, n in zip(candidates.entries, candidates.sentences, strict=True)]
        marks += [*holds, not any(holds)]
    rows, wanted, sizes = np.vstack(blocks), np.array(marks), [len(block) for block in blocks]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(rows @ weights, -60, 60))
        every, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * wanted, starts)
        slope = odds / np.repeat(every, sizes) - odds * wanted / np.repeat(right, sizes)
        return np.log(every / right).sum() + _PENALTY * weights @ weights, slope @ rows + 2 * _PENALTY * weights

    found = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x.round(3).tolist()
    return Stage(
        sentence=dict(zip(signals, found, strict=False)),
        no_answer=dict(zip(of_no_answer, found[len(signals) :], strict=True)),
    )
