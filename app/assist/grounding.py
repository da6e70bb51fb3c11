"""Whether sources support what a model made of them."""

import re
from collections.abc import Iterable

from app.dialogue.llm.entailment import Entailment
from memory.kit.words import content_words

FOLLOWS = 0.5
"""Lower than for the assistant's own answers, since a member of staff reads the text next."""
PREMISE_SENTENCES = 3
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")


def says_the_same(one: str, other: str, entailment: Entailment) -> bool:
    pairs = ((one, other), (other, one))
    return all(
        follows(part, [whole], entailment)
        for text, whole in pairs
        for part in _SENTENCE_END.split(text)
        if part not in whole
    )


def follows(text: str, sources: Iterable[str], entailment: Entailment) -> bool:
    """The entailment model reads only a few sentences, so it is given those that share most words with the text."""
    said, words = [part for source in sources for part in _SENTENCE_END.split(source)], set(content_words(text))
    nearest = sorted(said, key=lambda one: -len(words.intersection(content_words(one))))[:PREMISE_SENTENCES]
    premises = dict.fromkeys([*nearest[:1], " ".join(one for one in said if one in nearest)])
    return any(entailment.chance(premise, text) >= FOLLOWS for premise in premises if premise)
