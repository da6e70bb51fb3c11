"""Actions that an operator declares with only a few ways of asking for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from app.dialogue.commands import Ambiguous, AskQuestion, Command, RequestAction
from app.dialogue.understanding.acts import Reading
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.speller import Speller
from memory.recall.embedding import Embedder, Vectors

_SURE, _POSSIBLE = 0.72, 0.62
_OVERRULES = 0.88
"""The likeness at which an operator's action wins over a clause that the classifier read as something particular."""
_YIELDING = ("question", "remark", "problem", "open_task", "unclear", "want_help")


@dataclass(frozen=True)
class _Wording:
    stems: tuple[frozenset[str], ...]
    vectors: Vectors


class OwnActions:
    def __init__(self, lexicon: Lexicon, speller: Speller, embedder: Embedder) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._embedder = embedder
        self._wording = lru_cache(maxsize=1024)(self._study)

    def requested(self, reading: Reading, actions: Mapping[str, tuple[str, ...]]) -> Command | None:
        lexicon, plain = self._lexicon, reading.plain
        if not any(actions.values()) or reading.supposes or lexicon.has("no_request", plain):
            return None
        if not lexicon.has("request", plain) and lexicon.opens("statement", plain):
            return None
        core = self._core(plain)
        vector, stems = self._embedder.embed(core), lexicon.stems(core)
        likeness, name = max(
            (self._likeness(self._wording(examples), vector, stems), name)
            for name, examples in actions.items()
            if examples
        )
        # "Unblock my card" is as near to "block my card" as words can be.
        known = frozenset().union(*self._wording(actions[name]).stems)
        if any(f"un{stem}"[:5] in stems - known for stem in known):
            return None
        is_taken = reading.act not in _YIELDING and reading.chance(reading.act) > 0.8
        if likeness < (_OVERRULES if is_taken else _POSSIBLE):
            return None
        action = RequestAction(name, reading.phrase.text)
        return action if likeness >= _SURE else Ambiguous((action, AskQuestion(reading.phrase.text)))

    def _likeness(self, wording: _Wording, vector: Vectors, stems: frozenset[str]) -> float:
        """The embedding finds "cancel my order" and "track my order" alike, so the words in common count too."""
        covered = max((len(own & stems) / len(own) for own in wording.stems if own), default=0)
        return float((wording.vectors @ vector).max()) + 0.3 * (covered - 0.6)

    def _core(self, plain: str) -> str:
        """Leave out "could you please", which would make every request like every other."""
        plain = self._lexicon["order_number"].sub("my order", plain)
        return " ".join(self._lexicon["courtesy"].sub("", plain).split()) or plain

    def _study(self, examples: tuple[str, ...]) -> _Wording:
        cores = [self._core(self._speller.read(example).plain) for example in examples]
        return _Wording(tuple(map(self._lexicon.stems, cores)), self._embedder.embed_all(cores))
