"""Markdown and plain text files."""

import re

import yaml

from app.importing.knowledge.sections import QUESTION_MARK, Document
from memory.kit.errors import Refused

# Word's bullets are letters of a symbol font, which lie in Unicode's private area.
_BULLET = "[•◦▪■●○‣·–\uf000-\uf0ff]"
LIST_MARK = re.compile(rf"(?:\d{{1,2}}[.)]|[-*]|{_BULLET}|(?:step|paso) \d+[.:])\s+", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_RULE = re.compile(r"[-=]{3,}")
MAX_HEADING_CHARS = 80


def read_markdown(text: str, name: str) -> Document:
    text = "\n".join(text.splitlines())
    if not (front := _FRONT_MATTER.match(text)):
        return Document("", text)
    try:
        values = yaml.load(front[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise Refused(f"{name}: the front matter between the --- lines is not valid YAML.") from error
    values = values if isinstance(values, dict) else {}
    title = values.get("title")
    hidden = values.get("draft") == "true" or values.get("published") == "false"
    return Document(title if isinstance(title, str) else "", "" if hidden else text[front.end() :])


def read_plain(text: str) -> Document:
    """A short line without a full stop, which follows an empty one and has text after it, is a heading."""
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    written: list[str] = []
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        alone = not before and (not after or after[0].isupper() or bool(LIST_MARK.match(after)))
        if QUESTION_MARK.match(line):
            written.append(f"## {as_markdown(line)}")
        elif alone and line and len(line) <= MAX_HEADING_CHARS and _may_be_heading(line):
            written.append(f"{'##' if written or line.endswith('?') else '#'} {as_markdown(line)}")
        elif LIST_MARK.match(line):
            written.append(f"\n{as_markdown(line)}")
        else:
            written.append(as_markdown(line))
    return Document("", "\n".join(written))


def as_markdown(line: str) -> str:
    """Keep a line's list mark as one, and its other signs as they are."""
    line = re.sub(rf"^(?:{_BULLET}\s*|\*\s+)", "- ", line)
    line = re.sub(r"^\((\d{1,2})\) |^(\d{1,2})(?:[.)](?=[A-Z])| [-–] )", lambda m: f"{m[1] or m[2]}. ", line)
    return re.sub(r"([\\*_<`\[]|^#(?=#* \d))", r"\\\1", line)


def _may_be_heading(line: str) -> bool:
    plain = not (LIST_MARK.match(as_markdown(line)) or _RULE.fullmatch(line) or line.startswith("#") or "://" in line)
    return plain and not line.endswith((".", "!", ":", ",", ";"))
