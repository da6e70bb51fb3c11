"""Fields that an operator declares with only a label and a few examples.

The encoder finds that a customer tells or asks something of themselves, and the words of the value. Which field that
is, is settled here by likeness, so a new field needs no training.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from app.dialogue.understanding.tagging import Part
from memory.facts.policy import EXAMPLE_VALUE, FieldRule, Policy
from memory.kit.words import stems
from memory.recall.embedding import Embedder, Vectors

_ALIKE, _VERY_ALIKE, _OVERRULES = 0.5, 0.62, 0.8
"""The last is for a part that the encoder took for one of the default fields."""
_LABEL_WEIGHT = 0.3


@dataclass(frozen=True)
class _Profile:
    label: frozenset[str]
    sentences: Vectors


class CustomFields:
    def __init__(self, embedder: Embedder, built_in: Collection[str]) -> None:
        self._embedder = embedder
        self._built_in = built_in
        self._profile = lru_cache(maxsize=1024)(self._study)

    def nearest(self, policy: Policy, part: Part) -> tuple[str, bool] | None:
        """Return the operator's field that the part is about, and whether that is sure."""
        own = {field: rule for field, rule in policy.fields.items() if rule.examples or field not in self._built_in}
        if not own:
            return None
        vector, words = self._embedder.embed(part.text), stems(part.text)

        def likeness(rule: FieldRule) -> float:
            profile = self._profile(rule)
            named = len(profile.label & words) / max(len(profile.label), 1)
            return float((profile.sentences @ vector).max()) + _LABEL_WEIGHT * named

        best, field = max((likeness(rule), field) for field, rule in own.items())
        is_free = part.qualifier in ("other", "topic", "")
        return (field, best >= _VERY_ALIKE) if best >= (_ALIKE if is_free else _OVERRULES) else None

    def _study(self, rule: FieldRule) -> _Profile:
        sentences = [f"my {rule.label}", *(EXAMPLE_VALUE.sub(r"\1", example) for example in rule.examples)]
        return _Profile(frozenset(stems(rule.label)), self._embedder.embed_all(sentences))
