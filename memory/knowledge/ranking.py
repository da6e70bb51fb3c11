"""Which article answers a message, if any does.

Closeness alone cannot tell: in a help centre about one product, every question is close to every article. What marks
an answer is that it stands out from the next best.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from memory.knowledge.drafts import NAMES
from memory.knowledge.markdown import Parts
from memory.knowledge.terms import asked_terms, codes, search_terms, shape
from memory.recall.embedding import Vectors

THRESHOLD = 0.275
TITLE_WEIGHT, PASSAGE_WEIGHT, WHOLE_WEIGHT = 0.3, 0.3, 0.4
WORDS_WEIGHT = 0.06
SOLE_WORDS_WEIGHT = 0.3
"""A question about a detail is far from any title, and is known by its words being in one article alone."""
RIVALS = 5
RIVAL_WEIGHT = 0.75
UNRELATED = 0.08
"""What an article on another subject scores. It stands in for the rivals that a small help centre lacks."""
TWINS = 0.8
"""Articles whose titles are this close say the same thing, and are no rivals."""
IN_TITLE, IN_TEXT = 0.25, 0.12
"""What a code adds when the article names it too."""
OWN_DETAIL = 0.2
"""How well a passage must meet what was asked beyond the title, to be quoted in place of the article's start."""


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    terms: str
    vectors: bytes


@dataclass(frozen=True)
class Ranked:
    id: str
    closeness: float
    score: float
    """How far it stands out."""


class ArticleIndex:
    """The vectors and terms of some articles, held in memory. It is never changed, so threads may share it."""

    def __init__(self, entries: Sequence[Entry], width: int) -> None:
        self._ids = [entry.id for entry in entries]
        self._vectors = np.frombuffer(b"".join(entry.vectors for entry in entries), np.float32).reshape(-1, width)
        self._starts = np.cumsum([0, *(len(entry.vectors) // (4 * width) for entry in entries)])[:-1]
        self._titles = self._vectors[self._starts + NAMES - 1]
        sums = [np.frombuffer(entry.vectors, np.float32).reshape(-1, width)[NAMES:].sum(axis=0) for entry in entries]
        self._wholes = np.array([whole / np.linalg.norm(whole) for whole in sums])
        self._texts = np.array([hash(entry.terms) for entry in entries])
        self._with_term = _postings(entry.terms.split() for entry in entries)
        in_text = [[term[1:] for term in entry.terms.split() if term[0] == "#"] for entry in entries]
        in_title = [codes(entry.title) if found else set() for entry, found in zip(entries, in_text, strict=True)]
        self._with_title_code = _postings(in_title)
        self._with_shape = _postings(map(shape, found) for found in in_text)
        self._with_title_shape = _postings(map(shape, found) for found in in_title)

    def best(self, query: str, vector: Vectors) -> Ranked | None:
        terms = asked_terms(query)
        if not self._ids or not terms:
            return None
        cosines = self._vectors @ vector
        names = self._starts[:, None] + np.arange(NAMES)
        titles = cosines[names].max(axis=1)
        cosines[names] = -1
        passages = np.maximum.reduceat(cosines, self._starts)
        closeness = TITLE_WEIGHT * titles + PASSAGE_WEIGHT * passages + WHOLE_WEIGHT * (self._wholes @ vector)
        shares = self._share_of(terms)
        scores = closeness + WORDS_WEIGHT * shares + self._by_codes(codes(query))
        best = int(scores.argmax())
        rivals = (self._titles @ self._titles[best] < TWINS) & (self._texts != self._texts[best])
        nearest = np.sort(np.append(scores[rivals], [UNRELATED] * RIVALS))[-RIVALS:]
        score = scores[best] - RIVAL_WEIGHT * (nearest[-1] + nearest.mean()) / 2
        score += SOLE_WORDS_WEIGHT * shares[best] * max(0, shares[best] - shares[rivals].max(initial=0))
        return Ranked(self._ids[best], float(closeness[best]), float(score))

    def _share_of(self, terms: set[str]) -> Vectors:
        """Return how much of the message's wording each article has. Rare words count most."""
        shares, total = np.zeros(len(self._ids), np.float32), 0.0
        for term in terms:
            found = self._with_term.get(term, [])
            weight = np.log((len(self._ids) + 10) / (len(found) + 1))
            shares[found] += weight
            total += weight
        return shares / np.float32(total)

    def _by_codes(self, asked: set[str]) -> Vectors:
        """Embeddings put "error E24" beside "error E15", and they are different faults."""
        change = np.zeros(len(self._ids), np.float32)
        for postings, keys, value in (
            (self._with_shape, [shape(code) for code in asked if not code.isdigit()], -1.5 * IN_TEXT),
            (self._with_title_shape, [shape(code) for code in asked], -1.0),
            (self._with_term, [f"#{code}" for code in asked], IN_TEXT),
            (self._with_title_code, list(asked), IN_TITLE),
        ):
            for key in keys:
                change[postings.get(key, [])] = value
        return change


def best_passage(title: str, parts: Parts, vectors: Vectors, query: str, vector: Vectors) -> str | None:
    """Return the passage that answers, or None when it is the steps that do."""
    # Every passage was embedded with the title, so only what the message asks beyond the title tells them apart.
    beyond = vectors[NAMES:] - np.outer(vectors[NAMES:] @ vectors[0], vectors[0])
    fit = beyond @ vector / np.maximum(np.linalg.norm(beyond, axis=1), 0.3)
    if asked := asked_terms(query) - search_terms(title):
        for place in np.argsort(-fit)[:20]:
            shared = asked & parts.terms[place]
            fit[place] += 0.3 * len(shared) / len(asked) + 0.3 * any(term[0] == "#" for term in shared)
    usual = len(parts.passages) if parts.steps else 0
    fit[usual] = max(fit[usual], OWN_DETAIL) if parts.steps else fit[usual] + OWN_DETAIL / 3
    chosen = int(fit.argmax())
    return parts.passages[chosen].text if chosen < len(parts.passages) else None


def _postings(keys_of_each: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, keys in enumerate(keys_of_each):
        for key in set(keys):
            found[key].append(place)
    return dict(found)
