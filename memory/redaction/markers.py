"""What stands in a text in place of a secret, or of words that the policy forbids."""

import re

MARKER = re.compile(r"\[[^\[\]\n]{1,300} removed\]")
"""It may as well have been typed. `Event.redacted` says whether anything was taken out of a message."""


def marker(what: str) -> str:
    return f"[{what} removed]"
