"""An article on its way in, and the slow work on it that needs no transaction."""

import re
from dataclasses import dataclass

from memory.kit.errors import Refused
from memory.kit.words import content_words
from memory.knowledge.markdown import take_apart
from memory.knowledge.terms import search_terms
from memory.recall.embedding import Embedder

DEFAULT_SOURCE = "main"
MAX_SOURCE_CHARS = 100
MAX_TITLE_CHARS = 300
MAX_TEXT_CHARS = 100_000
MAX_ARTICLES = 20_000
"""In one source."""
NAMES = 2
"""An article's first vectors: of its title, and of the title without the name of the document that it is part of."""
# Raise it when articles are cut or indexed in another way, and stored ones are indexed anew.
_LAYOUT = 2
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Draft:
    title: str
    text: str
    origin: str
    """The file or page of its source that it came from."""
    url: str | None

    @classmethod
    def of(cls, title: str, text: str, *, origin: str = "", url: str | None = None) -> "Draft":
        title, text = " ".join(printable(title).split()), printable(text)
        if not 0 < len(title) <= MAX_TITLE_CHARS or len(text) > MAX_TEXT_CHARS or take_apart(text).is_empty:
            raise Refused(
                f'The article "{title[:60]}" needs a title of up to {MAX_TITLE_CHARS} characters '
                f"and a text of up to {MAX_TEXT_CHARS:,}."
            )
        return cls(title, text, printable(origin), url)


@dataclass(frozen=True)
class Indexed:
    method: str
    vectors: bytes
    """Those of its names, then one for each sentence."""
    terms: str


def method_of(embedder: Embedder) -> str:
    return f"{embedder.model}#{_LAYOUT}"


def indexed(embedder: Embedder, title: str, text: str) -> Indexed:
    parts = take_apart(text)
    own = title.rpartition(": ")[2]
    bodies = [f"{sentence.heading}. {sentence.text}".removeprefix(". ") for sentence in parts.sentences]
    terms = search_terms(title).union(*parts.terms)
    texts = [title, own if len(content_words(own)) > 1 else title, *(f"{title}. {body}" for body in bodies)]
    return Indexed(method_of(embedder), embedder.embed_all(texts).tobytes(), " ".join(sorted(terms)))


def checked_source(source: str) -> str:
    if not 0 < len(source) <= MAX_SOURCE_CHARS or not source.isprintable() or source != source.strip():
        raise Refused(f"A source's name must be 1 to {MAX_SOURCE_CHARS} characters, without space around it.")
    return source


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", re.sub(r"\r\n?", "\n", text))
