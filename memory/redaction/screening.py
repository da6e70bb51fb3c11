"""The check on text that reaches memory by any other way than the conversation log."""

from memory.facts.policy import Policy
from memory.kit.errors import Refused
from memory.redaction.redact import redact

MAX_NOTE_CHARS = 1000


def screened(text: str, policy: Policy) -> str:
    """Return the text on one line, with secrets and all that the policy forbids cut out."""
    text = " ".join(text.split())
    if not 0 < len(text) <= MAX_NOTE_CHARS or any(c < " " or "\ud800" <= c <= "\udfff" for c in text):
        raise Refused(f"The text must be 1 to {MAX_NOTE_CHARS:,} characters long, without control characters.")
    return policy.without_forbidden(redact(text).text)
