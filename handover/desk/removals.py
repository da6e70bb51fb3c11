"""A rep sees what redaction would take out of their words before anything is sent, and decides."""

from dataclasses import dataclass
from enum import StrEnum

from memory.kit.errors import Conflict

MAX_LINES_SHOWN = 10


class Secrets(StrEnum):
    """What to do about anything that looks like a secret."""

    ASK = "ask"
    REMOVE = "remove"
    KEEP = "keep"


@dataclass(frozen=True)
class Removal:
    text: str
    """What would be sent. Of a file, the lines that change."""
    may_keep: bool
    """False when it is the company's policy alone that takes something out."""


class WouldRemove(Conflict):
    def __init__(self, removal: Removal) -> None:
        cause = "looks like a secret" if removal.may_keep else "is not allowed by the company's policy"
        super().__init__(f"Part of it {cause}.")
        self.removal = removal


def ask_about(written: str, *, redacted: str, kept: str, changes_only: bool = False) -> None:
    """`kept` is what is left if the rep keeps all that they may."""
    if redacted.split() == written.split():
        return
    shown, there = redacted, set(written.splitlines())
    if changes_only:
        shown = "\n".join([line[:300] for line in redacted.splitlines() if line not in there][:MAX_LINES_SHOWN])
    raise WouldRemove(Removal(shown, may_keep=kept != redacted))
