"""A message as plain words, each of which remembers where it stands in the text, so that it can be quoted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.dialogue.understanding.lexicon import Lexicon

REDACTED = "redacted"
_TOKEN = re.compile(
    r"(?P<secret>\[[a-z ]{1,30} removed\])"
    r"|(?P<noise>\[(?:handle|url|email|phone|number|noise|laughter|unintelligible|inaudible)\]|<unk>|https?://\S+|(?<!\w)@\w+)"
    r"|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|[^\W_]+(?:(?:['’_-]|(?<=\d)[.,:/](?=\d)|(?<=[A-Za-z]{4})/(?=[A-Z]))[^\W_]+)*|&|👍",
    re.IGNORECASE,
)
_CLITIC = re.compile(r"(.+?)(n't|'m|'re|'ve|'ll|'d)")
_CLITICS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_SHORTEST_MENDED = 4
_KEYS = "qwertyuiopasdfghjkl;zxcvbnm"


@dataclass(frozen=True)
class Word:
    plain: str
    start: int
    end: int
    gap: str
    """The spaces and marks between this word and the one before."""


@dataclass(frozen=True)
class Phrase:
    """A run of words in a message."""

    message: str
    words: tuple[Word, ...]

    @cached_property
    def plain(self) -> str:
        """Lower case, with no marks, accents, fillers or contractions, and with typos mended."""
        return " ".join(word.plain for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(self.message[self.words[0].start : self.words[-1].end].split()) if self.words else ""

    @property
    def has_question_mark(self) -> bool:
        return bool(self.words) and re.match(r"[ !.)\"]{0,4}\?", self.message[self.words[-1].end :]) is not None

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.message, self.words[part])

    def between(self, start: int, end: int | None = None) -> "Phrase":
        """Return the words between two offsets into `plain`."""
        return self[len(self.plain[:start].split()) : len(self.plain[:end].split())]

    def captured(self, match: re.Match[str]) -> "Phrase":
        """Return what a lexicon pattern marked with «», or else all that it matched."""
        return self.between(*match.span(match.lastindex or 0))

    def without(self, edge: re.Pattern[str]) -> "Phrase":
        """Drop what the pattern matches, for as long as it matches at either end."""
        for match in edge.finditer(self.plain):
            if match.start() == 0 and match.end() > 0:
                return self.between(match.end()).without(edge)
            if match.end() == len(self.plain) > match.start():
                return self.between(0, match.start()).without(edge)
        return self


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and not letter.isspace())


def _is_slip(typed: str, meant: str) -> bool:
    """A wrong letter counts only if it is a near key or a vowel for a vowel: "insured" is no typo of "injured"."""
    if typed[0] != meant[0] and len(typed) <= 5:
        return False
    wrong = [pair for pair in zip(typed, meant, strict=False) if pair[0] != pair[1]]
    if len(typed) != len(meant) or len(wrong) != 1 or set(wrong[0]) <= set("aeiouy"):
        return True
    (row, column), (other_row, other_column) = (divmod(_KEYS.find(letter), 10) for letter in wrong[0])
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1


class Speller:
    """Turns text into plain words."""

    def __init__(self, lexicon: Lexicon, usage: Iterable[str], in_dictionary: Callable[[str], bool]) -> None:
        """`usage` is text in the words that matter here: only towards those is a typo mended."""
        self._spellings = lexicon.table("spellings")
        self._filler = lexicon["filler"]
        self._after_has, self._after_is = lexicon["after_has"], lexicon["after_is"]
        self._counts = Counter(word for text in usage for word in re.findall("[a-z]+", text.lower()))
        self._targets = [word for word in self._counts if len(word) >= _SHORTEST_MENDED]
        self._in_dictionary = in_dictionary

    def knows(self, word: str) -> bool:
        stems = {word, *(word.removesuffix(end) + add for end in ("s", "es", "ed", "ing", "'s") for add in ("", "e"))}
        return word in self._counts or any(self._in_dictionary(stem) for stem in stems)

    def read(self, text: str) -> Phrase:
        words: list[Word] = []
        position, gap = 0, ""
        for token in _TOKEN.finditer(text):
            gap += text[position : token.start()]
            position = token.end()
            plain = REDACTED if token["secret"] else fold(token[0])
            if not plain or token["noise"] or self._filler.fullmatch(plain):
                continue
            for part in self._spell(plain, is_name=token[0].istitle() and gap == " " and bool(words)).split():
                words.append(Word(part, token.start(), token.end(), gap))
                gap = ""
        return Phrase(text, tuple(self._with_verbs(words)))

    def _with_verbs(self, words: list[Word]) -> Iterator[Word]:
        """Only the next word tells whether 's is "is", "has" or a possessive."""
        for word, after in zip_longest(words, words[1:]):
            is_perfect = after is not None and self._after_has.fullmatch(after.plain)
            if word.plain == "is" and not word.gap and is_perfect:
                yield replace(word, plain="has")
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
        return self._mend(word)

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
