"""What an import did, or would do."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from memory.kit.errors import Refused
from memory.redaction.redact import redact

QUOTED_CHARS = 60
LINES_NAMED = 10


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class LeftOut(Exception):
    """The row is sound, and must not be kept. The message completes "Left out, because …"."""


@dataclass
class Report:
    file: str
    used: dict[str, str] = field(default_factory=dict)
    """The field that each column gave."""
    unused: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    """All that a column could give."""
    of: str = ""
    """What the rows are."""
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    facts: int = 0
    refused: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The cause and the remedy, by line. JSON may have many entries on one."""
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    notes: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    saved: bool = False

    @property
    def refusals(self) -> list[str]:
        return [f"{self.file}, line {line}: {cause}" for line in sorted(self.refused) for cause in self.refused[line]]

    @property
    def remarks(self) -> list[str]:
        left_out = [f"{_lines(lines)}: Left out, because {reason}." for reason, lines in self.left_out.items()]
        return [*left_out, *(f"{_lines(lines)}: {note}" for note, lines in self.notes.items())]

    @property
    def counts(self) -> dict[str, int]:
        others = {"left out": sum(map(len, self.left_out.values())), "refused": len(self.refusals)}
        return {str(outcome): self.outcomes[outcome] for outcome in Outcome} | {k: n for k, n in others.items() if n}

    @property
    def totals(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self.counts.items())

    @contextmanager
    def row(self, line: int) -> Iterator[None]:
        """Go on to the next row after a fault, so that one run reports them all."""
        try:
            yield
        except Refused as refusal:
            self.refused[line].append(str(refusal))
        except LeftOut as reason:
            self.left_out[str(reason)].append(line)


def _lines(lines: list[int]) -> str:
    more = f" and {len(lines) - LINES_NAMED:,} more" if len(lines) > LINES_NAMED else ""
    return f"Line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:LINES_NAMED]))}{more}"


def quoted(text: str) -> str:
    """A report may be mailed or logged, so it shows no secret, and nothing that a terminal would obey."""
    text = "".join(c if c.isprintable() else " " for c in redact(text[: 4 * QUOTED_CHARS]).text)
    return f'"{text[:QUOTED_CHARS]}{"…" * (len(text) > QUOTED_CHARS)}"'
