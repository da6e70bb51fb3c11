"""A message as plain words, each of which remembers where it stands in the text, so that it can be quoted."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from memory.redaction.markers import MARKER

REDACTED = "redacted"
_TOKEN = re.compile(
    rf"(?P<secret>{MARKER.pattern})"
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


def fold(text: str) -> str:
    if text.isascii():
        return "".join(text.lower().split())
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


def plain(text: str) -> str:
    """Return the words in lower case, with no marks or accents."""
    return " ".join(word.plain for word in tokenise(text))


def trimmed(text: str) -> str:
    """Return a quotation on one line, without the marks at its ends. A minus sign stays."""
    line = " ".join(text.split())
    sign = "-" if re.match(r"-\d", line) else ""
    return sign + line.strip(" .,;:!?¿¡…–—-")
