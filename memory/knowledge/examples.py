"""Which taught answer a message asks for, going by the example questions of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz

from memory.knowledge.terms import codes, shape
from memory.recall.embedding import Vectors

MEANING_WEIGHT = 0.6
"""The rest goes to spelling, which carries typos, names and mixed languages."""
NEIGHBOURS = 100
SMOOTHING = 1.0
FEW, APART, MEANING_ALONE = 3, 0.2, 0.22
"""A few examples cannot hold every wording. Their meaning alone counts, less this, when no other answer is near."""
OTHER_NAME = 0.25
"""Taken off when the message lacks a name or a code on which all of an answer's examples turn."""


@dataclass(frozen=True)
class Examples:
    id: str
    questions: Sequence[str]
    vectors: bytes


@dataclass(frozen=True)
class Likeliest:
    id: str
    score: float
    closeness: float
    """The cosine of its nearest example."""


class ExampleIndex:
    """It is never changed, so threads may share it."""

    def __init__(self, answers: Sequence[Examples]) -> None:
        # It takes 70 MB and a second, which a company with no taught answer need not spend.
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

        self._answers = answers
        questions = [question for answer in answers for question in answer.questions]
        self._answer_of = np.repeat(np.arange(len(answers)), [len(answer.questions) for answer in answers])
        self._exact = {same_wording(question): place for place, question in enumerate(questions)}
        self._vectors = np.frombuffer(b"".join(a.vectors for a in answers), np.float32).reshape(len(questions), -1)
        # Hashed, so that letters which no example has still count against a match.
        self._letters = HashingVectorizer(
            analyzer="char_wb", ngram_range=(2, 4), n_features=2**18, alternate_sign=False, norm=None
        )
        self._weights = TfidfTransformer(sublinear_tf=True)
        self._spellings = self._weights.fit_transform(self._letters.transform(questions))

    def best(self, text: str, vector: Vectors) -> Likeliest:
        if (exact := self._exact.get(same_wording(text))) is not None:
            return Likeliest(self._answers[self._answer_of[exact]].id, 1.0, 1.0)
        spelling = self._weights.transform(self._letters.transform([text]))
        cosines = self._vectors @ vector
        likeness = _mixed(cosines, (self._spellings @ spelling.T).toarray()[:, 0])
        near = np.argsort(-likeness)[:NEIGHBOURS]
        vectors, spellings = self._vectors[near], self._spellings[near]
        among = _mixed(vectors @ vectors.T, (spellings @ spellings.T).toarray())
        # Kernel ridge regression over the neighbours: it discounts what the examples of different answers share, and
        # needs no training, so that an answer counts from the moment it is taught.
        votes = np.linalg.solve(among + SMOOTHING * np.eye(len(near)), likeness[near])
        nearest = np.zeros(len(self._answers))
        np.maximum.at(nearest, self._answer_of[near], likeness[near])
        scores = (nearest + np.bincount(self._answer_of[near], votes, len(self._answers))) / 2
        first = self._answer_of[cosines.argmax()]
        apart = cosines.max() - cosines[self._answer_of != first].max(initial=0) >= APART
        if apart and len(self._answers[first].questions) <= FEW:
            scores[first] = max(scores[first], cosines.max() - MEANING_ALONE)
        for place in np.argsort(-scores)[:5]:
            scores[place] -= OTHER_NAME * _is_about_another(text, self._answers[place].questions)
        best = int(scores.argmax())
        return Likeliest(self._answers[best].id, float(scores[best]), float(cosines[self._answer_of == best].max()))


def same_wording(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _mixed(meaning: Vectors, spelling: Vectors) -> Vectors:
    return np.clip(MEANING_WEIGHT * meaning + (1 - MEANING_WEIGHT) * spelling, 0, 1)


def _is_about_another(text: str, questions: Sequence[str]) -> bool:
    """What was taught of Norway or of E24 does not hold for Canada or E15, however alike the questions sound."""
    asked, taught = codes(text), [codes(question) for question in questions]
    if not asked & set().union(*taught) and all(taught) and (asked or len(set(map(frozenset, taught))) == 1):
        return not asked or bool(set(map(shape, asked)) & {shape(code) for found in taught for code in found})
    names = [_names(question) for question in questions]
    words = same_wording(text).split()
    return all(names) and not any(fuzz.ratio(name, word) >= 75 for name in set().union(*names) for word in words)


def _names(question: str) -> set[str]:
    later = re.findall(r"(?<=[\w,] )[^\W\d]{2,}", question)
    names = {word.casefold() for word in later if word != word.lower()}
    # In a heading every word has a capital.
    return names if len(names) < len(later) else set()
