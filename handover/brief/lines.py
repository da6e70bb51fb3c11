"""What a brief is made of."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "good", "warning"]


@dataclass(frozen=True)
class BriefLine:
    text: str
    source: str
    """What `open_source` opens."""
    tone: Tone = "plain"
    unconfirmed: bool = False
    """Nobody should rely on it without asking."""


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[BriefLine, ...]


@dataclass(frozen=True)
class Brief:
    name: str | None
    """The verified customer's name."""
    verified: bool
    top: tuple[BriefLine, BriefLine, BriefLine]
    """Who they are and how they proved it, what they need, and what not to repeat."""
    sections: tuple[Section, ...]

    @property
    def lines(self) -> list[BriefLine]:
        return [*self.top, *(line for section in self.sections for line in section.lines)]

    @property
    def text(self) -> str:
        rest = ("\n".join([s.title, *(f"- {line.text}" for line in s.lines)]) for s in self.sections)
        return "\n\n".join(["\n".join(line.text for line in self.top), *rest])
