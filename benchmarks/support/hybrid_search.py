"""The textbook baseline for recall: BM25 and embeddings, joined by reciprocal rank fusion. Nothing in it is tuned."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from memory.kit.words import content_words
from memory.recall.embedding import Embedder, Vectors
from memory.recall.terms import stemmed

K1, B, FUSION_K = 1.2, 0.75, 60


@dataclass(frozen=True)
class _Document:
    source: str
    terms: Counter[str]
    vector: Vectors


class HybridSearch:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._documents: dict[str, list[_Document]] = defaultdict(list)

    def add(self, user: str, text: str, source: str = "") -> None:
        self._documents[user].append(_Document(source, Counter(_terms(text)), self._embedder.embed(text)))

    def search(self, user: str, query: str) -> list[str]:
        """Return the sources of the ten best texts."""
        documents = self._documents[user]
        cosines = np.stack([one.vector for one in documents]) @ self._embedder.embed(query)
        by_words = _bm25(documents, set(_terms(query)))
        fused = 1 / (FUSION_K + _ranks(cosines)) + (by_words > 0) / (FUSION_K + _ranks(by_words))
        return [documents[place].source for place in np.argsort(-fused, kind="stable")[:10]]


def _terms(text: str) -> list[str]:
    return stemmed(content_words(text))


def _bm25(documents: list[_Document], terms: set[str]) -> Vectors:
    counts = np.array([[one.terms[term] for one in documents] for term in terms]).reshape(-1, len(documents))
    lengths, holding = np.array([one.terms.total() for one in documents]), (counts > 0).sum(axis=1)
    rarity = np.log1p((len(documents) - holding + 0.5) / (holding + 0.5))
    return np.asarray(rarity @ (counts * (K1 + 1) / (counts + K1 * (1 - B + B * lengths / lengths.mean()))), np.float32)


def _ranks(scores: Vectors) -> Vectors:
    return np.asarray(np.argsort(np.argsort(-scores, kind="stable")) + 1, np.float32)
