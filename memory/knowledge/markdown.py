"""Takes an article's Markdown apart into sentences to quote and steps to walk through."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from sentencex import segment

from memory.kit.words import shortened
from memory.knowledge.terms import search_terms

# About 25 seconds of speech.
PASSAGE_CHARS = 400
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_NOT_PROSE = re.compile(r"\{#[\w.:-]+\}|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]")
"""A heading's anchor, and the mark of an alert."""


@dataclass(frozen=True)
class Sentence:
    """The least that is quoted: a sentence, a table's row, a short list or a step."""

    heading: str
    text: str
    block: int
    """Sentences of one paragraph, table or list have the same number."""
    step: int | None = None
    """Its number in a numbered list."""


@dataclass(frozen=True)
class Parts:
    sentences: tuple[Sentence, ...]

    @property
    def is_empty(self) -> bool:
        return not self.sentences

    @cached_property
    def steps(self) -> tuple[str, ...]:
        """The items of the numbered lists."""
        return tuple(sentence.text for sentence in self.sentences if sentence.step)

    @cached_property
    def passages(self) -> tuple[str, ...]:
        """The paragraphs, tables and lists that are no steps."""
        prose = (sentence for sentence in self.sentences if not sentence.step)
        return tuple(joined(list(block)) for _, block in groupby(prose, lambda sentence: sentence.block))

    @cached_property
    def terms(self) -> list[set[str]]:
        return [search_terms(f"{sentence.heading} {sentence.text}") for sentence in self.sentences]


@lru_cache(1024)
def take_apart(text: str) -> Parts:
    sentences: list[Sentence] = []
    heading, after = "", ""
    for number, block in enumerate(blocks_of(text)):
        # "We accept these cards:" is no answer without what follows it, and the other way round.
        lead = sentences[-1].text if after == "paragraph" and sentences and sentences[-1].text.endswith(":") else ""
        found: Iterable[str] = ()
        if block.type == "heading":
            heading = plain(block)
        elif block.type == "ordered_list":
            steps = enumerate(filter(None, map(plain, block.children)), int(block.attrs.get("start", 1)) or 1)
            sentences += (Sentence(heading, step, number, place) for place, step in steps)
        elif block.type == "bullet_list":
            items = (f"- {shortened(plain(item), 2 * PASSAGE_CHARS)}" for item in block.children)
            found = (f"{lead}\n{items}".strip() for items in _packed(items, PASSAGE_CHARS - len(lead)))
        elif block.type == "table":
            found = (shortened(f"{lead} {row}", 2 * PASSAGE_CHARS) for row in _rows(block))
        elif first := _sentences(plain(block)):
            found = [f"{lead} {first[0]}".strip(), *first[1:]]
        if new := [Sentence(heading, part, number) for part in found if part]:
            sentences[len(sentences) - bool(lead) :] = new
        after = block.type
    return Parts(tuple(sentences))


def joined(sentences: Sequence[Sentence]) -> str:
    """Return the sentences as one quotation. Steps, rows and lists keep lines of their own."""
    text = ""
    for sentence in sentences:
        runs_on = text.endswith((".", "!", "?")) and not sentence.step
        text += (" " if runs_on else "\n") + (f"{sentence.step}. " if sentence.step else "") + sentence.text
    return text.strip()


def blocks_of(text: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children


def plain(node: SyntaxTreeNode) -> str:
    return " ".join(_NOT_PROSE.sub("", _words(node)).split())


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


def _sentences(paragraph: str) -> list[str]:
    return [shortened(sentence, 2 * PASSAGE_CHARS) for sentence in segment("en", paragraph) if sentence.strip()]


def _packed(lines: Iterable[str], most: int) -> Iterator[str]:
    packed = ""
    for line in lines:
        if packed and len(packed) + len(line) >= most:
            yield packed
            packed = ""
        packed = f"{packed}\n{line}" if packed else line
    if packed:
        yield packed
