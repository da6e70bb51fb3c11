"""A message as plain words, each of which remembers where it stands in the text, so that it can be quoted."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

REDACTED = "redacted"
_TOKEN = re.compile(
    r"(?P<secret>\[[a-z ]{1,30} removed\])"
    r"|(?P<noise>\[(?:handle|url|email|phone|number|noise|laughter|unintelligible|inaudible)\]|<unk>|https?://\S+|(?<!\w)@\w+)"
    r"|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|[^\W_]+(?:(?:['’_-]|(?<=\d)[.,:/](?=\d)|(?<=[A-Za-z]{4})/(?=[A-Z]))[^\W_]+)*|&|👍",
    re.IGNORECASE,
)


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


def tokenise(text: str) -> Iterator[Word]:
    """Yield the words as they were typed, less links, handles and a recogniser's notes."""
    position, gap = 0, ""
    for token in _TOKEN.finditer(text):
        gap += text[position : token.start()]
        position = token.end()
        if not token["noise"] and (plain := REDACTED if token["secret"] else fold(token[0])):
            yield Word(plain, token.start(), token.end(), gap)
            gap = ""
