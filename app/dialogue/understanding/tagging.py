"""Cuts a message into parts that each do one thing. The labels are described in training/examples/README.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from app.dialogue.commands import Span
from app.dialogue.text.tokens import trimmed
from app.dialogue.understanding.encoder import Encoder
from app.dialogue.understanding.inputs import MAX_MESSAGE_TOKENS, Head, Prompt
from app.dialogue.understanding.second_opinion import SecondOpinion
from memory.redaction.markers import MARKER

Logits = NDArray[np.float32]

_WORD_WEIGHT = 0.6
"""The words of a part are judged together, so they are not that many independent signs of its label."""
_ENCODER_WEIGHT, _SECOND_WEIGHT = 0.75, 0.45
"""Chosen on the held-out examples."""
_WORD = re.compile(rf"{MARKER.pattern}\S*|\S+")
_CONJUNCTIONS = frozenset({"so", "but", "and", "as", "because", "pero", "y", "porque"})
_ASKS_NOTHING = ("ok", "greet", "thank", "remark", "noise", "aside", "complain")
_OBJECTS = frozenset({"it", "them"})
_ENDS_NOTHING = frozenset({"the", "my", "our", "of", "to", "not", "all"})
"""A span that is cut short after one of these is taken for something else."""
_IN_PASSING = ("fact", "withdraw", "do")
_WHO_THEY_ARE = ("fact.role", "fact.product", "fact.timezone")
_OF_ONESELF = re.compile(r"(?i)(?:i|we)(?:['’]?(?:m|ve|re))? ")
_MOST_CLAUSES = 4
_PLAIN, _SURE, _LIKELY, _NOT_RULED_OUT = 0.9, 0.68, 0.5, 0.05


@dataclass(frozen=True)
class Part:
    label: str
    text: str
    span: Span
    marked: tuple[str, ...]
    """The words that carry it, such as each step or a value."""
    value: str | None
    """The surest of them."""
    chances: Mapping[str, float]
    has_question_mark: bool

    @property
    def intent(self) -> str:
        return self.label.partition(".")[0]

    @property
    def qualifier(self) -> str:
        return self.label.partition(".")[2]

    def chance(self, *labels: str) -> float:
        """Return the probability that it has one of these labels. An intent stands for all of its labels."""
        return sum(p for label, p in self.chances.items() if label in labels or label.partition(".")[0] in labels)


class Tagger:
    def __init__(self, encoder: Encoder, second: SecondOpinion) -> None:
        self._second = second
        self._encoder = encoder
        intents = [label.partition(".")[0] for label in encoder.labels]
        self._of_intent = np.array(
            [[intent == one for one in dict.fromkeys(intents)] for intent in intents], np.float32
        )

    def parts(self, text: str, prompt: Prompt) -> list[Part]:
        words = list(_WORD.finditer(text))
        parts = self._parts(text, prompt, words) if words else []
        return [one for part in parts for one in self._by_clause(text, prompt, words, part) or [part]]

    def _by_clause(self, text: str, prompt: Prompt, words: Sequence[re.Match[str]], part: Part) -> list[Part]:
        """A fact or a request told in passing is blurred by the clauses around it, so each is read alone too."""
        own = [word for word in words if part.span[0] <= word.start() < part.span[1]]
        cuts = [n for n in range(1, len(own)) if own[n - 1][0][-1] in ",.;:!?" or own[n][0] in _CONJUNCTIONS]
        if not 0 < len(cuts) < _MOST_CLAUSES:
            return []
        if part.chance(part.label) < _PLAIN and part.chance(*_IN_PASSING) >= 2 * _NOT_RULED_OUT:
            clauses = [one for a, b in pairwise([0, *cuts, len(own)]) for one in self._parts(text, prompt, own[a:b])]
            sure = {one.label for one in clauses if one.chance(one.label) >= _SURE and one.intent not in _ASKS_NOTHING}
            loses_none = part.label in sure or part.intent in _ASKS_NOTHING or part.chance(part.label) < _SURE
            is_borne_out = loses_none and all(part.chance(label) >= _NOT_RULED_OUT for label in sure)
            return clauses if is_borne_out and any(label.startswith(_IN_PASSING) for label in sure) else []
        if part.intent in ("ask", "fact") and _OF_ONESELF.match(part.text):
            first, *more = self._parts(text, prompt, own[: cuts[0]])
            if not more and first.label in _WHO_THEY_ARE and first.label != part.label:
                rest = self._parts(text, prompt, own[cuts[0] :]) if first.chance(first.label) >= _LIKELY else []
                return [first, *rest] if any(one.intent == part.intent for one in rest) else []
        return []

    def _parts(self, text: str, prompt: Prompt, words: Sequence[re.Match[str]]) -> list[Part]:
        tokens = self._encoder.inputs.words([word[0] for word in words])
        logits = np.concatenate([self._by_word(prompt, tokens[start:end]) for start, end in _windows(words, tokens)])
        chances = _softmax(logits[:, Head.LABELS :])
        cuts = _cuts(np.log(chances @ self._of_intent + 1e-9), logits[:, Head.STARTS_PART])
        return [
            self._part(text, prompt, words[a:b], logits[a:b], chances[a:b]) for a, b in pairwise([*cuts, len(words)])
        ]

    def _by_word(self, prompt: Prompt, tokens: Sequence[list[int]]) -> Logits:
        ids, first = self._encoder.inputs.message(prompt, tokens)
        lengths = np.array([len(word) for word in tokens])
        sums = np.add.reduceat(self._encoder.logits(ids)[first:-1], np.cumsum(lengths) - lengths)
        return np.asarray(sums / lengths[:, None], np.float32)

    def _part(self, text: str, prompt: Prompt, words: Sequence[re.Match[str]], logits: Logits, chances: Logits) -> Part:
        span = (words[0].start(), words[-1].end())
        own = trimmed(text[span[0] : span[1]])
        second = _SECOND_WEIGHT * self._second.logits(own, prompt)
        mean = _softmax(_ENCODER_WEIGHT * np.log(chances.mean(axis=0) + 1e-9) + second)
        intent = self._of_intent[:, (mean @ self._of_intent).argmax()]
        marked = {trimmed(text[a:b]): sureness for (a, b), sureness in _marked(words, logits)}
        marked.pop("", None)
        return Part(
            label=self._encoder.labels[int((mean * intent).argmax())],
            text=own,
            span=span,
            marked=tuple(marked),
            value=max(marked, key=marked.__getitem__, default=None),
            chances=dict(zip(self._encoder.labels, mean.tolist(), strict=True)),
            has_question_mark="?" in words[-1][0],
        )


def _windows(words: Sequence[re.Match[str]], tokens: Sequence[list[int]]) -> Iterator[tuple[int, int]]:
    """Cut a message that is too long for the encoder, between sentences if it has them."""
    start = sentence = 0
    for place, word in enumerate(words):
        while sum(map(len, tokens[start : place + 1])) > MAX_MESSAGE_TOKENS:
            end = sentence if sentence > start else place
            yield start, end
            start = end
        if word[0][-1] in ".!?":
            sentence = place + 1
    yield start, len(words)


def _cuts(intents: Logits, starts: Logits) -> list[int]:
    """Return the first word of each part, on the likeliest path through the intents (Viterbi)."""
    best = _WORD_WEIGHT * intents[0]
    steps = []
    for place in range(1, len(intents)):
        anew = best.max() + starts[place]
        steps.append((anew > best, int(best.argmax())))
        best = np.maximum(best, anew) + _WORD_WEIGHT * intents[place]
    cuts, intent = [], int(best.argmax())
    for place, (is_cut, before) in reversed(list(enumerate(steps, 1))):
        if is_cut[intent]:
            cuts.append(place)
            intent = before
    return [0, *reversed(cuts)]


def _marked(words: Sequence[re.Match[str]], logits: Logits) -> list[tuple[Span, float]]:
    """Return each run of marked words, with the probability of its surest word."""
    runs: list[tuple[Span, float]] = []
    is_inside = is_unfinished = False
    for word, row in zip(words, _softmax(logits[:, Head.OUTSIDE_SPAN : Head.LABELS]), strict=True):
        inside, starts, goes_on = float(1 - row[0]), row[1], row[2]
        is_its_object = is_inside and word[0].lower() in _OBJECTS and " " not in word.string[slice(*runs[-1][0])]
        if is_unfinished or is_its_object or (inside > 0.5 and is_inside and goes_on > starts):
            runs[-1] = ((runs[-1][0][0], word.end()), max(runs[-1][1], inside))
        elif inside > 0.5:
            runs.append((word.span(), inside))
        is_inside = (is_unfinished or is_its_object or inside > 0.5) and word[0][-1] not in ".;!?"
        is_unfinished = is_inside and word[0] in _ENDS_NOTHING
    return runs


def _softmax(logits: Logits) -> Logits:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Logits = odds / odds.sum(axis=-1, keepdims=True)
    return chances
