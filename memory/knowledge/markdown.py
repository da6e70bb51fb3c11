"""Takes an article's Markdown apart into passages to quote and steps to walk through."""

from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode


@dataclass(frozen=True)
class Parts:
    passages: tuple[str, ...]
    steps: tuple[str, ...]
    """The items of the numbered lists."""
    lead_in: str | None
    """The paragraph that stands just before the first step."""


def take_apart(text: str) -> Parts:
    passages: list[str] = []
    steps: list[str] = []
    lead_in = None
    for block in SyntaxTreeNode(MarkdownIt().parse(text)).children:
        if block.type == "ordered_list":
            lead_in = passages[-1] if passages and not steps else lead_in
            steps += filter(None, map(_plain, block.children))
        elif block.type == "bullet_list":
            lead = [passages.pop()] if passages and passages[-1].endswith(":") else []
            passages.append("\n".join([*lead, *(f"- {_plain(item)}" for item in block.children)]))
        elif block.type != "heading" and (plain := _plain(block)):
            passages.append(plain)
    return Parts(tuple(passages), tuple(steps), lead_in)


def _plain(node: SyntaxTreeNode) -> str:
    return " ".join(_words(node).split())


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if not node.children:
        return node.content
    inner = "".join(map(_words, node.children))
    if node.type == "link" and inner != node.attrs["href"]:
        return f"{inner} ({node.attrs['href']})"
    return f"{inner} " if node.type == "paragraph" else inner
