"""Decides each clause's act: the classifier proposes, and grammar rules out what the words cannot mean."""

import math
from dataclasses import dataclass

from app.dialogue.understanding.classifier import Classifier
from app.dialogue.understanding.clauses import Clause
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import Phrase

_HINT = 3.0
"""What a `hints` pattern adds to an act's log odds."""
_OPEN_ACTS = ("problem", "question", "remark")
_OPEN_PRIOR = 1.2
"""Anything at all can be said in an open act, so the examples cover these more thinly than the rest."""
_SURE_OF_A_FIX = 0.7
"""A fix closes an issue, so without a word that says so the classifier must be this sure."""


def _least_chance(act: str, words: int) -> float:
    """Below this, a clause is taken for an open act, which does nothing that is hard to undo.

    The examples of the other acts are short, so the longer a clause, the less a likeness to them says.
    """
    if words <= 2:
        return 0
    return 0.35 if act.startswith(("fact_", "deed")) else min(0.35 + 0.06 * max(words - 8, 0), 0.7)


@dataclass(frozen=True)
class Reading:
    phrase: Phrase
    sentence: int
    link: str
    act: str
    chances: dict[str, float]
    asks: bool
    """Has the form of a question. A polite request, "could you text me", does not count."""
    supposes: bool

    @property
    def plain(self) -> str:
        return self.phrase.plain

    def chance(self, act: str) -> float:
        return self.chances.get(act, 0.0)


class ActReader:
    def __init__(self, classifier: Classifier, lexicon: Lexicon) -> None:
        self._classifier = classifier
        self._lexicon = lexicon
        self._known_by_form = lexicon.variants("is")

    def read(self, clauses: list[Clause]) -> list[Reading]:
        readings = []
        supposing = None
        for clause in clauses:
            plain = clause.phrase.plain
            if self._lexicon.has("supposition", plain):
                supposing = clause.sentence
            chances = self._chances(plain)
            if "aside" in chances:
                continue
            asks, supposes = self._asks(clause.phrase), supposing == clause.sentence
            act = max(chances, key=chances.__getitem__)
            if act == "worked" and chances[act] < _SURE_OF_A_FIX and not self._lexicon.has("success", plain):
                act = max(_OPEN_ACTS, key=lambda act: chances.get(act, 0))
            if asks and act.startswith("fact_") and self._lexicon.has("about_own_value", plain):
                # The embedding sees the same thing in "we are on 4.2" and "what were we on?".
                act = "ask_fact"
            if chances[act] < _least_chance(act, len(clause.phrase)):
                act = max(_OPEN_ACTS, key=lambda act: chances.get(act, 0))
            readings.append(Reading(clause.phrase, clause.sentence, clause.link, act, chances, asks, supposes))
        return readings

    def _asks(self, phrase: Phrase) -> bool:
        if self._lexicon.opens("polite_request", phrase.plain):
            return False
        return phrase.has_question_mark or self._lexicon.has("question_form", phrase.plain)

    def _chances(self, plain: str) -> dict[str, float]:
        lexicon = self._lexicon
        for act in self._known_by_form:
            if lexicon.covers(f"is {act}", plain):
                return {act: 1.0}
        odds = {}
        for act, score in self._classifier.scores(plain).items():
            if f"needs {act}" in lexicon and not lexicon.has(f"needs {act}", plain):
                continue
            if f"never {act}" in lexicon and lexicon.has(f"never {act}", plain):
                continue
            is_hinted = f"hints {act}" in lexicon and lexicon.has(f"hints {act}", plain)
            odds[act] = math.exp(score + _HINT * is_hinted + _OPEN_PRIOR * (act in _OPEN_ACTS))
        total = sum(odds.values())
        return {act: odd / total for act, odd in odds.items()}
