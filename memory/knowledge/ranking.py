"""How likely each candidate is to answer, against the outcome that none does.

A linear model weighs the signals. A judge that reads the question together with a sentence may then weigh the best few
again. `python -m training` fits the weights in ranking.yaml.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from pydantic import BaseModel

from memory.config.yaml_reading import packaged_yaml
from memory.knowledge.markdown import Sentence, take_apart
from memory.knowledge.retrieval import Candidates, Entry, Query
from memory.recall.embedding import Vectors

Judge = Callable[[str, str, str, str], float]
"""Takes the earlier question, the question, a title and a sentence, and returns the log odds that it answers."""
Each = Callable[[Callable[[int], float], Iterable[int]], Iterable[float]]
"""Like `map`, and free to use several threads."""

JUDGED, JUDGED_OF_AN_ARTICLE = 6, 3
NEGLIGIBLE = 0.01
MOST_ARTICLES = 3
CODES_WEIGHT = 12.0
"""The examples hold too few error codes for this to be fitted."""
SAME_ANSWER = 0.7
"""The cosine from which two sentences say the same."""
TITLE_WEIGHT, SAME_AS_THE_TITLE = 12.0, 0.8
"""Whoever types an article's title wants that article, though no one sentence answers a title."""
LARGE_WEIGHT = 8.0
"""Among many long pages, several mention a subject, and the one that is about it is told by its closeness."""
NARROW_WEIGHT, NARROW_PIVOT = 12.0, 0.55
NARROW_DISCOUNT, SAME_QUESTION = 3.0, 0.75
"""In a large FAQ some sentence sounds like an answer to any question about the product, and the judge believes it.

So there closeness counts for more, and an article that is short of asking the same question is discounted.
"""
STAYING, STAYING_WITH_WORDS, NOT_LEANING = 1.2, 3.5, 0.25
"""Log odds for the article last quoted. The examples change the subject more often than customers do."""
_WEIGHED_AGAIN = ("very_close", "titled_with_a_question", "question_in_title")


class Stage(BaseModel):
    sentence: dict[str, float]
    no_answer: dict[str, float]

    def scores(self, candidates: Candidates) -> Vectors:
        """Return the log odds of each sentence against no answer."""
        none = sum(weight * candidates.of_no_answer[name] for name, weight in self.no_answer.items())
        weighed = np.array([weight * candidates.signals[name] for name, weight in self.sentence.items()])
        scores: Vectors = weighed.sum(axis=0) - none
        return scores


class Weights(BaseModel):
    first: Stage
    judged: Stage


@dataclass(frozen=True)
class Found:
    entry: Entry
    chance: float
    closeness: float
    sentences: Mapping[int, float]
    """The probability of each of its sentences, if this article is the one. The best comes first."""


@cache
def weights() -> Weights:
    return packaged_yaml("memory.knowledge", "ranking.yaml", Weights)


def ranked(candidates: Candidates | None, query: Query, judge: Judge | None, each: Each = map) -> list[Found]:
    if candidates is None:
        return []
    scores = first_scores(candidates, weights().first)
    if judge and (rows := worth_judging(candidates, scores)):
        again = weights().judged.scores(judged(candidates, scores, rows, query, judge, each))
        # The sentences that were not judged stay behind the judged ones, as far as they were.
        scores = scores + (again - scores[rows]).min()
        scores[rows] = again
    chances = _adjusted(scores + _staying_on_topic(candidates, query), candidates)
    by_article: dict[Entry, list[int]] = {}
    for row in np.argsort(-chances, kind="stable").tolist():
        by_article.setdefault(candidates.entries[row], []).append(row)
    articles = sorted(by_article.values(), key=lambda own: -chances[own].sum())
    return [
        Found(
            candidates.entries[own[0]],
            chance,
            float(candidates.signals["closeness"][own[0]]),
            {candidates.sentences[row]: float(chances[row] / chances[own].sum()) for row in own},
        )
        for own, chance in _pooled(articles, chances, candidates)[:MOST_ARTICLES]
    ]


def _staying_on_topic(candidates: Candidates, query: Query) -> Vectors:
    """ "And for accessories?" fits several articles. The one just quoted is meant, above all if it has those words."""
    signals = candidates.signals
    weight = (STAYING + STAYING_WITH_WORDS * signals["words_in_article"]) * (1 if query.leans else NOT_LEANING)
    return np.asarray(weight * signals["topic"] * (1 - candidates.largeness), np.float32)


def _adjusted(scores: Vectors, candidates: Candidates) -> Vectors:
    """Return the probabilities, corrected for what the examples hold too little of."""
    signals, narrowness = candidates.signals, candidates.narrowness
    closeness = signals["closeness"]
    chances = _chances(
        scores
        + TITLE_WEIGHT * np.maximum(signals["title"] - SAME_AS_THE_TITLE, 0)
        + LARGE_WEIGHT * candidates.largeness * (1 - narrowness) * signals["very_close"]
        + NARROW_WEIGHT * narrowness * (closeness - NARROW_PIVOT)
    )
    # The topic is known to be what they are asking about, however they put it.
    distance = np.maximum(SAME_QUESTION - closeness, 0) * (1 - signals["topic"])
    discounted: Vectors = chances / (1 + narrowness * NARROW_DISCOUNT * distance)
    return discounted


def _pooled(articles: list[list[int]], chances: Vectors, candidates: Candidates) -> list[tuple[list[int], float]]:
    """Articles that would answer as the likeliest does are no rivals to it, so their chance is added to its own."""
    first, *others = articles
    pooled, rest = float(chances[first].sum()), []
    for own in others:
        chance = float(chances[own].sum())
        if _say_the_same(candidates, first[0], own[0]):
            pooled += chance
        rest.append((own, chance))
    return [(first, pooled), *rest]


def _say_the_same(candidates: Candidates, row: int, other: int) -> bool:
    """Like sentences with other figures or codes, such as the prices of two models, are different answers."""
    if candidates.vectors[row] @ candidates.vectors[other] < SAME_ANSWER:
        return False
    texts = [f"{candidates.entries[one].title} {_sentence(candidates, one).text}" for one in (row, other)]
    own, others = (set(re.findall(r"\d+", text)) for text in texts)
    is_a_step = any(_sentence(candidates, one).step for one in (row, other))
    return not is_a_step and (own <= others or others <= own)


def _sentence(candidates: Candidates, row: int) -> Sentence:
    return take_apart(candidates.entries[row].text).sentences[candidates.sentences[row]]


def first_scores(candidates: Candidates, stage: Stage) -> Vectors:
    return stage.scores(candidates) + CODES_WEIGHT * candidates.signals["codes"]


def worth_judging(candidates: Candidates, scores: Vectors) -> list[int]:
    chances, rows = _chances(scores), []
    taken: Counter[str] = Counter()
    for row in np.argsort(-chances, kind="stable").tolist():
        taken[article := candidates.entries[row].id] += 1
        if taken[article] <= JUDGED_OF_AN_ARTICLE and chances[row] >= NEGLIGIBLE:
            rows.append(row)
    return rows[:JUDGED]


def judged(
    candidates: Candidates, scores: Vectors, rows: list[int], query: Query, judge: Judge, each: Each = map
) -> Candidates:
    earlier = next(iter(query.earlier), "")

    def verdict(row: int) -> float:
        return judge(earlier, query.text, candidates.entries[row].title, _sentence(candidates, row).text)

    verdicts = np.fromiter(each(verdict, rows), np.float32)
    signals = {"first": scores[rows], "verdict": verdicts, "verdict_on_a_problem": verdicts * query.is_problem}
    return replace(
        candidates,
        entries=[candidates.entries[row] for row in rows],
        sentences=[candidates.sentences[row] for row in rows],
        signals=signals | {name: candidates.signals[name][rows] for name in _WEIGHED_AGAIN},
        vectors=candidates.vectors[rows],
    )


def _chances(scores: Vectors) -> Vectors:
    odds = np.exp(np.clip(scores, -50, 50))
    chances: Vectors = odds / (1 + odds.sum())
    return chances
