"""Turns text into plain English words: contractions written out, typos mended, Spanish glossed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.dialogue.understanding.gloss import Gloss
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import Phrase, Word, tokenise

_CLITIC = re.compile(r"(.+?)(n't|'m|'re|'ve|'ll|'d)")
_CLITICS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_BARE = {"id": "would", "ill": "will"}
_SHORTEST_MENDED = 4
_KEYS = "qwertyuiopasdfghjkl;zxcvbnm"


def _is_slip(typed: str, meant: str) -> bool:
    """A wrong letter counts only if it is a near key or a vowel for a vowel: "insured" is no typo of "injured"."""
    if (typed[0] != meant[0] and len(typed) <= 5) or meant in (f"{typed}d", f"{typed}s", typed.removeprefix("un")):
        return False
    wrong = [pair for pair in zip(typed, meant, strict=False) if pair[0] != pair[1]]
    if len(typed) != len(meant) or len(wrong) != 1 or set(wrong[0]) <= set("aeiouy"):
        return True
    (row, column), (other_row, other_column) = (divmod(_KEYS.find(letter), 10) for letter in wrong[0])
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1


class Speller:
    def __init__(self, lexicon: Lexicon, usage: Iterable[str], in_dictionary: Callable[[str], bool]) -> None:
        """`usage` is text in the words that matter here: only towards those is a typo mended."""
        self._spellings = lexicon.table("spellings")
        self._filler = lexicon["filler"]
        self._after_has, self._after_is = lexicon["after_has"], lexicon["after_is"]
        self._after_modal = lexicon["after_modal"]
        self._foreign = lexicon["foreign_wish"]
        self._counts = Counter(word for text in usage for word in re.findall("[a-z]+", text.lower()))
        self._targets = [word for word in self._counts if len(word) >= _SHORTEST_MENDED]
        self._in_dictionary = in_dictionary
        self._gloss = Gloss(lexicon, self._counts.__contains__)

    def knows(self, word: str) -> bool:
        stems = {
            word,
            *(word.removesuffix(end) + add for end in ("s", "es", "ed", "ing", "'s", "er", "ers") for add in ("", "e")),
        }
        return any(stem in self._counts or self._in_dictionary(stem) for stem in stems)

    def read(self, text: str) -> Phrase:
        typed = list(tokenise(text))
        if self._gloss.applies(typed):
            return Phrase(text, tuple(self._gloss.read(text, typed)))
        words: list[Word] = []
        gap = ""
        for word in typed:
            gap += word.gap
            if self._filler.fullmatch(word.plain):
                continue
            is_name = text[word.start : word.end].istitle() and gap == " " and bool(words)
            for part in self._spell(word.plain, is_name).split():
                words.append(replace(word, plain=part, gap=gap))
                gap = ""
        return Phrase(text, tuple(self._with_verbs(words)))

    def _with_verbs(self, words: list[Word]) -> Iterator[Word]:
        """Only the next word tells whether 's is "is", "has" or a possessive, and whether "id" is "I'd"."""
        for word, after in zip_longest(words, words[1:]):
            is_perfect = after is not None and self._after_has.fullmatch(after.plain)
            if word.plain == "is" and not word.gap and is_perfect:
                yield replace(word, plain="has")
            elif word.plain in _BARE and after and self._after_modal.fullmatch(after.plain):
                yield replace(word, plain="i")
                yield replace(word, plain=_BARE[word.plain], gap="")
            elif word.plain.endswith("'s") and after and (is_perfect or self._after_is.fullmatch(after.plain)):
                yield replace(word, plain=word.plain.removesuffix("'s"))
                yield replace(word, plain="has" if is_perfect else "is", gap="")
            else:
                yield word

    def _spell(self, word: str, is_name: bool) -> str:
        word = re.sub(r"^(re|un|e|wi)-(?=[a-z])", r"\1", word)
        if word in self._spellings:
            return self._spellings[word]
        if clitic := _CLITIC.fullmatch(word):
            return f"{clitic[1]} {_CLITICS[clitic[2]]}"
        if is_name or not word.isalpha() or not _SHORTEST_MENDED <= len(word) <= 20 or self.knows(word):
            return word
        return word if self._foreign.fullmatch(word) else self._mend(word)

    def _mend(self, word: str) -> str:
        if (calm := re.sub(r"(.)\1{2,}", r"\1", word)) != word and calm in self._counts:
            return self._spellings.get(calm, calm)
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=1 + (len(word) > 9), limit=8)
        if alike := [target for target, _, _ in near if _is_slip(word, target)]:
            best = max(alike, key=self._counts.__getitem__)
            return self._spellings.get(best, best)
        for cut in range(1, len(word)):
            # A missed space, as in "speakto". Both halves must be everyday words.
            if min(self._counts[word[:cut]], self._counts[word[cut:]]) >= 15 and len(word) > 5:
                return f"{word[:cut]} {word[cut:]}"
        return word
