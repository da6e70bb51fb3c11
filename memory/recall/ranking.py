"""Scoring every entry of one memory against a question. All weights are in units of cosine similarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from memory.recall.embedding import Vectors
from memory.recall.periods import Period
from memory.recall.query import Query

Scores = NDArray[np.float64]

THRESHOLD = 0.33
"""What an entry must reach by its own words. Unless one does, nothing is returned."""
CONTEXT_THRESHOLD = 0.25
"""What a further entry must reach with the help of its neighbours and its date, to be returned as context."""
_COVERAGE = 0.3
# Stands in for the cosine of an entry that awaits its embedding, so that half of the terms find it.
_UNEMBEDDED = 0.4
_LEXICAL = 0.5
_NEIGHBOURS = {1: 0.3, 2: 0.1}
_CONVERSATION = 0.3
_SPEAKER = 0.5
_PERIOD, _PERIOD_AS_CONTEXT = 0.5, 0.2
_SUBSTANCE = 0.1
_ONLY_ASKS = 0.3
_OUTDATED = 2.0
_RECENCY = 0.05
_RECENCY_HALF_LIFE_DAYS = 30
# What happened on a day is often told some days later, and seldom before.
_HALF_LIFE_DAYS_BEFORE, _HALF_LIFE_DAYS_AFTER = 1, 7
_BM25_K1, _BM25_B = 1.2, 0.5
# "Tracking number" is not answered by just any number.
_VAGUE_TERMS = {"number": 0.5, "code": 0.5, "name": 0.5}


@dataclass(frozen=True)
class Candidate:
    """The entries of a memory are given in order, with the turns of each conversation together."""

    terms: Sequence[str]
    speaker: str
    day: date
    thread: str
    """Shared by the turns of one conversation, and by nothing else."""
    asks: bool
    only_asks: bool
    outdated: bool
    """It gave a fact that has since been replaced."""


@dataclass(frozen=True)
class Ranked:
    position: int
    score: float
    direct: bool


def rank(query: Query, candidates: Sequence[Candidate], similarity: Vectors, today: date) -> list[Ranked]:
    """Return the candidates that bear on the query, best first. `similarity` is NaN for one without an embedding."""
    lengths = np.array([len(candidate.terms) for candidate in candidates])
    days = np.array([candidate.day.toordinal() for candidate in candidates])
    threads = np.unique([candidate.thread for candidate in candidates], return_inverse=True)[1]
    by_speaker = np.array([candidate.speaker in query.speakers for candidate in candidates])
    timely = _timeliness(days, query.period)
    prior = (
        _SPEAKER * by_speaker
        + _PERIOD * timely
        + _RECENCY * 0.5 ** ((today.toordinal() - days).clip(0) / _RECENCY_HALF_LIFE_DAYS)
    )
    # A question is closer to another question than to its answer.
    prior -= _ONLY_ASKS * np.array([candidate.only_asks for candidate in candidates])
    prior -= _OUTDATED * np.array([candidate.outdated for candidate in candidates])
    if not lengths.any():
        return []
    if not query.terms:
        # "What did I say yesterday?" has no topic, and is answered by that day alone.
        that_day = np.flatnonzero((lengths > 0) & (timely == 1) & (by_speaker | (not query.speakers))).tolist()
        return [Ranked(at, float(prior[at]), True) for at in sorted(that_day, key=lambda at: -prior[at])]

    counts = np.array([[candidate.terms.count(term) for candidate in candidates] for term in query.terms])
    weights = np.array([_VAGUE_TERMS.get(term, 1.0) for term in query.terms])
    coverage = weights @ (counts > 0) / weights.sum()
    cosine = np.where(np.isnan(similarity), _UNEMBEDDED * coverage, similarity)
    relevance = np.where(lengths > 0, cosine + _COVERAGE * coverage, 0)
    direct = relevance >= THRESHOLD
    if not direct.any():
        return []
    beside = np.maximum(_shifted(relevance, threads, 1), _shifted(relevance, threads, -1))
    supported = relevance + _NEIGHBOURS[1] * beside + _PERIOD_AS_CONTEXT * timely >= CONTEXT_THRESHOLD

    match = cosine + _LEXICAL * _bm25(counts, weights, lengths)
    asks = np.array([candidate.asks for candidate in candidates])
    # A short remark is close to many questions and answers few.
    score = match + _context(match, threads, asks) + prior + _SUBSTANCE * np.log1p(lengths)
    # Callers quote the first item, so it must be one that needs no neighbour to make sense.
    best = int(np.argmax(np.where(direct, score, -np.inf)))
    others = np.flatnonzero((direct | supported) & (lengths > 0)).tolist()
    order = sorted(others, key=lambda at: (at != best, -score[at]))
    return [Ranked(at, float(min(score[at], score[best])), bool(direct[at])) for at in order]


def _bm25(counts: NDArray[np.int_], weights: Scores, lengths: NDArray[np.int_]) -> Scores:
    """Return 1 for the best entry. Rarity is counted within this memory alone."""
    holding = (counts > 0).sum(axis=1)
    rarity = weights * np.log1p((len(lengths) - holding + 0.5) / (holding + 0.5))
    saturated = counts * (_BM25_K1 + 1) / (counts + _BM25_K1 * (1 - _BM25_B + _BM25_B * lengths / lengths.mean()))
    scores: Scores = rarity @ saturated
    return scores / (float(scores.max()) or 1.0)


def _context(match: Scores, threads: NDArray[np.intp], asks: NDArray[np.bool_]) -> Scores:
    """Return what each entry gains from the turns around it, since a reply seldom repeats its subject."""
    above_average = (match - match.mean()).clip(0)
    best_of_thread = np.zeros(threads.max() + 1)
    np.maximum.at(best_of_thread, threads, above_average)
    gain: Scores = _CONVERSATION * best_of_thread[threads]
    for distance, weight in _NEIGHBOURS.items():
        gain += weight * (_shifted(above_average, threads, distance) + _shifted(above_average, threads, -distance))
    # The turn after a question that matches is likely to be its answer.
    return gain + _NEIGHBOURS[1] * _shifted(above_average * asks, threads, 1)


def _shifted(scores: Scores, threads: NDArray[np.intp], by: int) -> Scores:
    """Return for each entry the score of the turn `by` places before it in its conversation, or 0."""
    source = np.arange(len(scores)) - by
    clipped = source.clip(0, len(scores) - 1)
    return np.where((source == clipped) & (threads[clipped] == threads), scores[clipped], 0)


def _timeliness(days: NDArray[np.int_], period: Period | None) -> Scores:
    """Return 1 within the period, and less the further from it."""
    if period is None:
        return np.zeros(len(days))
    early, late = (period.first.toordinal() - days).clip(0), (days - period.last.toordinal()).clip(0)
    timeliness: Scores = 0.5 ** (early / _HALF_LIFE_DAYS_BEFORE + late / _HALF_LIFE_DAYS_AFTER)
    return timeliness
