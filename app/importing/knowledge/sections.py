"""Cuts a document into articles, so that each has one subject and at most one set of steps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from memory.kit.errors import Refused
from memory.kit.words import shortened, stems
from memory.knowledge.markdown import blocks_of, plain, take_apart

LONG_CHARS = 6000
MAX_PART_CHARS = 50_000
MAX_HEADING_CHARS = 140
QUESTION_MARK = re.compile(r"(?:Q|Question|P|Pregunta) ?\d*(?::|\.(?=.*\?$))\s+")
_ANSWER_MARK = re.compile(r"^[*_]*(?:A|Answer|R|Respuesta) ?\d*[*_]*:[*_]*\s+")
_PIECE = re.compile(rf".{{1,{MAX_PART_CHARS}}}(?:\n|\Z|(?<=[.!?]) )|.{{1,{MAX_PART_CHARS}}}", re.DOTALL)
_TITLE = re.compile(r"\w[\w ,'’&-]{0,79}")
_STEP_MARK = re.compile(r"(?:step|paso) (\d{1,2})\b[*_]*\s*(?:[.:)–—-]|$)[*_]*\s*", re.IGNORECASE)
# "Why does this happen?" and "Still stuck?" go on with an article's subject.
_SAID_OF_ANY_SUBJECT = frozenset(
    stems("article cause error fix happen help issue mean next problem question resolve solution solve stuck work")
)
# Questions and bold lines that serve as headings rank below all real ones.
_INFORMAL = 7


@dataclass(frozen=True)
class Document:
    title: str
    """What the file calls itself outside its text, if anything."""
    markdown: str


@dataclass
class _Section:
    heading: str
    level: int
    blocks: list[str] = field(default_factory=list)
    children: list["_Section"] = field(default_factory=list)

    @property
    def text(self) -> str:
        below = (f"{'#' * min(6, child.level)} {child.heading}\n\n{child.text}" for child in self.children)
        return "\n\n".join([*self.blocks, *below]).strip()


def articles_of(document: Document, name: str, fallback_title: str) -> Iterator[tuple[str, str]]:
    """Yield each article's title and Markdown."""
    if "\0" in document.markdown:
        raise Refused(f"{name} is not text.")
    root = _outline(document.markdown)
    root.heading = document.title
    if not root.heading and root.children and len(root.blocks) == 1 and _TITLE.fullmatch(root.blocks[0]):
        root.heading = root.blocks.pop()
    if len(root.children) == 1 and (root.children[0].level == 1 or not (root.blocks or root.heading)):
        only = root.children[0]
        root = _Section(only.heading, 0, [*root.blocks, *only.blocks], only.children)
    elif root.children and not root.heading and not root.blocks and not root.children[0].text:
        root.heading = root.children.pop(0).heading
    yield from _cut(root, root.heading, fallback_title)


def _outline(markdown: str) -> _Section:
    # Without an empty line between them, a question and its answer are one paragraph.
    markdown = re.sub(r"(?<=\S)[ \t]*\n(?=[*_]*(?:Q|A|Question|Answer)[*_]*:)", "\n\n", markdown)
    lines, path = re.split(r"\r\n?|\n", markdown), [_Section("", 0)]
    step_level = None
    for block in blocks_of(markdown):
        text, words = "\n".join(lines[slice(*block.map)]).rstrip() if block.map else "", plain(block)
        level = _level(block, words)
        if block.type in ("heading", "paragraph") and (step := _STEP_MARK.match(words)):
            path[-1].blocks.append(f"{step[1]}. {_sentence(words[step.end() :])}")
            # What stands under a step's heading, or under a bare "Step 2", belongs to that step.
            step_level = level or (_INFORMAL if step.end() == len(words) else None)
        elif step_level and not (level and level <= step_level):
            path[-1].blocks[-1] = f"{path[-1].blocks[-1].rstrip()} {_sentence(words)}"
        elif level and words:
            while path[-1].level >= level:
                path.pop()
            section, step_level = _Section(_heading(words), level), None
            path[-1].children.append(section)
            path.append(section)
        elif block.type == "paragraph":
            path[-1].blocks.append(_ANSWER_MARK.sub("", text))
        elif text:
            path[-1].blocks.append(text)
    return path[0]


def _level(block: SyntaxTreeNode, words: str) -> int | None:
    if block.type == "heading":
        return int(block.tag[1])
    if block.type != "paragraph" or len(words) > 2 * MAX_HEADING_CHARS:
        return None
    inline = [node for node in block.children[0].children if node.content or node.children]
    bold = len(inline) == 1 and inline[0].type == "strong" and not words.endswith((".", "!", ":"))
    question = words.endswith("?") and not re.search(r"[.!] ", words)
    return _INFORMAL if bold or question or QUESTION_MARK.match(words) else None


def _heading(words: str) -> str:
    words = words[mark.end() :] if (mark := QUESTION_MARK.match(words)) else words
    # A section's number changes when another is put before it.
    return shortened(re.sub(r"^(?:\d{1,2}(?:\.\d{1,2})*\.|\d{1,2}\)) +", "", words), MAX_HEADING_CHARS)


def _cut(section: _Section, title: str, fallback_title: str) -> Iterator[tuple[str, str]]:
    if not _has_several_subjects(section, titled=bool(title)):
        yield from _whole(title or fallback_title, section.text)
        return
    yield from _whole(title or fallback_title, "\n\n".join(section.blocks))
    for child in section.children:
        # The nearest heading above is context enough, and keeps a title short.
        within = shortened(section.heading, MAX_HEADING_CHARS)
        yield from _cut(child, f"{within}: {child.heading}" if within else child.heading, fallback_title)


def _has_several_subjects(section: _Section, *, titled: bool) -> bool:
    every = [section]
    for one in every:
        every += one.children
    procedures = sum(bool(re.search(r"^1[.)] ", "\n".join(one.blocks), re.MULTILINE)) for one in every)
    known = _SAID_OF_ANY_SUBJECT | stems(section.heading)
    questions = sum(bool(one.heading.endswith("?") and one.blocks and stems(one.heading) - known) for one in every[1:])
    untitled = not titled and len(section.children) > 1
    return bool(section.children) and (procedures > 1 or questions > 1 or untitled or len(section.text) > LONG_CHARS)


def _whole(title: str, text: str) -> Iterator[tuple[str, str]]:
    parts = [""]
    for block in (piece for whole in text.split("\n\n") for piece in _PIECE.findall(whole)):
        if parts[-1] and len(parts[-1]) + len(block) > MAX_PART_CHARS:
            parts.append("")
        parts[-1] += f"{block}\n\n"
    for number, part in enumerate(parts, 1):
        if not take_apart(part).is_empty:
            yield shortened(title, 2 * MAX_HEADING_CHARS + 5) + (f" ({number})" if number > 1 else ""), part.strip()


def _sentence(text: str) -> str:
    text = re.sub(r"([\\*_<`\[])", r"\\\1", text)
    return text if not text or text.endswith((".", "!", "?", ":")) else f"{text}."
