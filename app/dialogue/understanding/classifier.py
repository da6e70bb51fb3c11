"""Learns from the examples what a clause does: report a problem, ask for a refund, say thanks."""

import hashlib
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from app.dialogue.understanding.lexicon import Lexicon
from memory.recall.embedding import Embedder

VERSION = 2
"""Part of the cache key: raise it when `_train` changes. Changes to examples and features are noticed unaided."""

Evidence = Literal["both", "embedding", "words"]
_TENSORS = ("words", "meaning", "examples", "starts")
_WORD_CLASSES = ("remedy_past", "remedy_ing", "relative", "staff", "auxiliary", "question_word", "fault_word")
_WORD_WEIGHT, _MEANING_WEIGHT, _NEIGHBOUR_WEIGHT = 2.0, 0.6, 5.0
"""Chosen by holding whole templates out of training."""
_SCALE = {"both": 1.0, "embedding": 1.4, "words": 3.0}
"""Keeps scores as far apart when a part of the evidence is left out."""


@dataclass(frozen=True)
class _Weights:
    acts: list[str]
    features: dict[str, int]
    words: NDArray[np.float32]
    """A row for each feature, then the bias."""
    meaning: NDArray[np.float32]
    """A row for each dimension of the embedding, then the bias."""
    examples: NDArray[np.float32]
    """The examples' embeddings, in the order of their acts."""
    starts: NDArray[np.int64]
    """Where each act's examples begin."""


class Classifier:
    """Adds three scores: a linear model of the words, one of the embedding, and the likeness of the nearest example."""

    def __init__(
        self,
        examples: Sequence[tuple[str, str]],
        lexicon: Lexicon,
        embedder: Embedder,
        cache: Path,
        evidence: Evidence = "both",
    ) -> None:
        self._embedder = embedder
        self._evidence = evidence
        self._negation = lexicon["negation"]
        self._classes = {
            word: name.upper() for name in _WORD_CLASSES for line in lexicon.sections[name] for word in line.split("|")
        }
        examples = sorted(set(examples))
        features = [self._features(plain) for _, plain in examples]
        key = hashlib.sha256(json.dumps([VERSION, embedder.model, examples, features]).encode()).hexdigest()
        path = cache / f"understanding-{key[:20]}.safetensors"
        try:
            self._weights = _load(path)
        except (OSError, SafetensorError):
            print(f"Learning from {len(examples):,} example messages. This is done once...", file=sys.stderr)
            self._weights = self._train(examples, features)
            _store(self._weights, path)

    def scores(self, plain: str) -> dict[str, float]:
        """Return each act's score, on the scale of log odds."""
        weights = self._weights
        total = np.zeros(len(weights.acts))
        if self._evidence != "embedding":
            features = self._features(plain)
            rows = [weights.features[feature] for feature in features if feature in weights.features]
            total += _WORD_WEIGHT * (weights.words[rows].sum(axis=0) / len(features) ** 0.5 + weights.words[-1])
        if self._evidence != "words":
            vector = self._embedder.embed(plain)
            total += _MEANING_WEIGHT * (vector @ weights.meaning[:-1] + weights.meaning[-1])
            total += _NEIGHBOUR_WEIGHT * np.maximum.reduceat(weights.examples @ vector, weights.starts)
        return dict(zip(weights.acts, (total * _SCALE[self._evidence]).tolist(), strict=True))

    def _features(self, plain: str) -> list[str]:
        words = ["0" if any(letter.isdigit() for letter in word) else word for word in plain.split()]
        classes = [self._classes.get(word, word) for word in words]
        features = {*words, *classes, *(f"{word[:5]}~" for word in words if len(word) > 4)}
        for row in (words, classes):
            features.update(f"{first} {second}" for first, second in pairwise(["^", *row, "$"]))
            features.add(" ".join(["^", *row[:2]]))
        for index, word in enumerate(words):
            if self._negation.fullmatch(word):
                features.update(f"!{negated[:5]}" for negated in words[index + 1 : index + 4])
        features.add(f"#{min(len(words) // 2, 4)}")
        return sorted(features)

    def _train(self, examples: Sequence[tuple[str, str]], features: list[list[str]]) -> _Weights:
        # Imported here because it takes a second or two, which a start from the cache need not spend.
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import LinearSVC

        acts = [act for act, _ in examples]
        vectorizer = DictVectorizer()
        counts = vectorizer.fit_transform([dict.fromkeys(row, len(row) ** -0.5) for row in features])
        counts.indices, counts.indptr = counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
        names, starts, sizes = np.unique(acts, return_index=True, return_counts=True)
        balance = dict(zip(names, np.sqrt(sizes.mean() / sizes), strict=True))
        words = LinearSVC(class_weight=balance, random_state=0).fit(counts, acts)
        vectors = self._embedder.embed_all([plain for _, plain in examples])
        meaning = LogisticRegression(C=20, max_iter=300, class_weight="balanced").fit(vectors, acts)
        by_words, by_meaning = (
            np.ascontiguousarray(np.vstack([model.coef_.T, model.intercept_]), np.float32) for model in (words, meaning)
        )
        return _Weights(names.tolist(), vectorizer.vocabulary_, by_words, by_meaning, vectors, starts)


def _load(path: Path) -> _Weights:
    with safe_open(path, "numpy") as file:
        acts, features = json.loads(file.metadata()["names"])
        return _Weights(acts, features, *(file.get_tensor(name) for name in _TENSORS))


def _store(weights: _Weights, path: Path) -> None:
    names = json.dumps([weights.acts, weights.features])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(save({name: getattr(weights, name) for name in _TENSORS}, {"names": names}))
        Path(file.name).replace(path)
    except OSError as error:
        print(f"Could not write {path} ({error.strerror}), so the next start will learn again.", file=sys.stderr)
