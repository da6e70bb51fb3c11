"""What an import did, or would do."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from memory.errors import Refused
from memory.privacy.redaction import redact

QUOTED_CHARS = 60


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

    @contextmanager
    def row(self, line: int) -> Iterator[None]:
        """Go on to the next row after a fault, so that one run reports them all."""
        try:
            yield
        except Refused as refusal:
            self.refused[line].append(str(refusal))
        except LeftOut as reason:
            self.left_out[str(reason)].append(line)


def quoted(text: str) -> str:
    """A report may be mailed or logged, so it shows no secret, and nothing that a terminal would obey."""
    text = "".join(c if c.isprintable() else " " for c in redact(text[: 4 * QUOTED_CHARS]).text)
    return f'"{text[:QUOTED_CHARS]}{"…" * (len(text) > QUOTED_CHARS)}"'
