"""The base model's SentencePiece tokeniser, in a third of the memory.

The `tokenizers` library keeps a Unigram vocabulary as a tree of hash maps, which for these 128,000 pieces takes over
100 MB. Here it only normalises and splits the text, and the pieces are looked up in one dictionary.
"""

import json
import math
from array import array
from pathlib import Path

from tokenizers import Tokenizer

_UNKNOWN_PENALTY = 10


class Tokeniser:
    """Loaded once and shared between threads. No text gives a special token."""

    def __init__(self, file: Path) -> None:
        described = json.loads(file.read_bytes())
        model, special = described["model"], {token["content"] for token in described["added_tokens"]}
        self._unknown: int = model["unk_id"]
        self._ids = {piece: id for id, (piece, _) in enumerate(model["vocab"]) if piece not in special}
        self._longest = max(map(len, self._ids))
        self._scores = array("d", (score for _, score in model["vocab"]))
        self._scores[self._unknown] = min(self._scores) - _UNKNOWN_PENALTY
        self._stays_whole = bytearray(len(self._scores))
        """Flags the pieces that have been found likelier than any split of them, as most words are."""
        empty: dict[str, object] = {
            "model": model | {"vocab": [], "unk_id": None},
            "added_tokens": [],
            "post_processor": None,
        }
        self._splitter = Tokenizer.from_str(json.dumps(described | empty))

    def ids(self, text: str) -> list[int]:
        words = self._splitter.pre_tokenizer.pre_tokenize_str(self._splitter.normalizer.normalize_str(text))
        return [id for word, _ in words for id in self._pieces(word)]

    def _pieces(self, word: str) -> list[int]:
        if (whole := self._ids.get(word)) is None:
            return self._likeliest_pieces(word)
        if self._stays_whole[whole]:
            return [whole]
        pieces = self._likeliest_pieces(word)
        self._stays_whole[whole] = pieces == [whole]
        return pieces

    def _likeliest_pieces(self, word: str) -> list[int]:
        """This is Viterbi's algorithm. `best` has, for each start of the word, its score and its last piece."""
        best = [(0.0, 0, 0), *[(-math.inf, 0, 0)] * len(word)]
        for start in range(len(word)):
            for end in range(start + 1, min(start + self._longest, len(word)) + 1):
                id = self._ids.get(word[start:end], self._unknown if end == start + 1 else None)
                if id is not None and (score := best[start][0] + self._scores[id]) > best[end][0]:
                    best[end] = (score, start, id)
        backwards, end = list[int](), len(word)
        while end:
            _, end, id = best[end]
            if id != self._unknown or backwards[-1:] != [id]:
                backwards.append(id)
        return backwards[::-1]
