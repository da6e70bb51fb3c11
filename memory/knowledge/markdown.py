"""Takes an article's Markdown apart into passages to quote and steps to walk through."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from sentencex import segment

from memory.knowledge.terms import search_terms
from memory.words import shortened

# About 25 seconds of speech.
PASSAGE_CHARS = 400
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    heading: str
    text: str


@dataclass(frozen=True)
class Parts:
    passages: tuple[Passage, ...]
    steps: tuple[str, ...]
    """The items of the numbered lists."""
    lead_in: str | None
    """The paragraph that stands just before the first step."""

    @property
    def is_empty(self) -> bool:
        return not (self.passages or self.steps)

    @cached_property
    def terms(self) -> list[set[str]]:
        """Of each passage, and then of the steps together."""
        texts = [f"{passage.heading} {passage.text}" for passage in self.passages] + [" ".join(self.steps)]
        return [search_terms(text) for text in texts]


@lru_cache(256)
def take_apart(text: str) -> Parts:
    passages: list[Passage] = []
    steps: list[str] = []
    heading, lead_in, after = "", None, ""
    for block in blocks_of(text):
        # "We accept these cards:" is no answer without what follows it, and the other way round.
        lead = passages[-1].text if after == "paragraph" and passages and passages[-1].text.endswith(":") else ""
        found: Iterable[str] = ()
        if block.type == "heading":
            heading = plain(block)
        elif block.type == "ordered_list":
            lead_in = passages[-1].text if passages and not steps else lead_in
            steps += filter(None, map(plain, block.children))
        elif block.type == "bullet_list":
            items = (f"- {part}" for item in block.children for part in _short(plain(item)))
            found = (f"{lead}\n{items}".strip() for items in _packed(items, "\n", PASSAGE_CHARS - len(lead)))
        elif block.type == "table":
            found = (part for row in _rows(block) for part in _short(f"{lead} {row}".strip()))
        else:
            found = _short(f"{lead} {plain(block)}".strip())
        if new := [Passage(heading, part) for part in found]:
            passages[len(passages) - bool(lead) :] = new
        after = block.type
    return Parts(tuple(passages), tuple(steps), lead_in)


def blocks_of(text: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children


def plain(node: SyntaxTreeNode) -> str:
    return " ".join(_words(node).split())


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak") or (node.type == "html_inline" and node.content.startswith("<br")):
        return " "
    if node.type == "image":
        return ""
    if node.type in ("html_block", "html_inline"):
        return html.unescape(_MARKUP.sub(" " if node.type == "html_block" else "", node.content))
    if not node.children:
        return node.content
    if node.type in ("bullet_list", "ordered_list"):
        items = [plain(item) for item in node.children]
        return "".join(f"{item} " if item.endswith((".", "!", "?", ":")) else f"{item}. " for item in items if item)
    inner = "".join(map(_words, node.children))
    if node.type == "link" and inner and inner != (href := str(node.attrs["href"])) and "://" in href:
        return f"{inner} ({href})"
    return f"{inner} " if node.type in ("paragraph", "heading", "td", "th") else inner


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    header, *rows = ([plain(cell) for cell in row.children] for part in table.children for row in part.children)
    for row in rows or [header]:
        cells = (f"{name}: {cell}" if name and rows else cell for name, cell in zip(header, row, strict=False) if cell)
        yield "; ".join(cells)


def _short(paragraph: str) -> Iterator[str]:
    """Cut a long paragraph between sentences, into parts of about equal length."""
    if len(paragraph) <= PASSAGE_CHARS:
        return iter([paragraph] if paragraph else [])
    sentences = (shortened(sentence, 2 * PASSAGE_CHARS) for sentence in segment("en", paragraph) if sentence.strip())
    even = len(paragraph) // (len(paragraph) // PASSAGE_CHARS + 1)
    return _packed(sentences, " ", min(PASSAGE_CHARS, even + 80))


def _packed(pieces: Iterable[str], joint: str, most: int) -> Iterator[str]:
    packed = ""
    for piece in pieces:
        if packed and len(packed) + len(piece) >= most:
            yield packed
            packed = ""
        packed = f"{packed}{joint}{piece}" if packed else piece
    if packed:
        yield packed
