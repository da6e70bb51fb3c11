"""Taking secrets out of a message before anything stores, embeds, logs or shows it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache

from memory.redaction.credentials import credentials
from memory.redaction.labels import Message, Secret
from memory.redaction.numbers import Numbers
from memory.redaction.vocabulary import folded

# One secret gives away the next: a card number, the expiry beside it, the security code beside that.
_PASSES = 8


@dataclass(frozen=True)
class Redacted:
    text: str
    earlier: str | None = None
    """What to store in place of the previous message, when it turns out to hold part of a secret."""


def redact(
    text: str,
    *,
    earlier: str = "",
    question: str = "",
    own: Callable[[], Iterable[str]] = tuple,
    by_staff: bool = False,
) -> Redacted:
    """Replace each secret by a marker such as `[card number removed]`.

    `earlier` is the same person's previous message as it was stored, and `question` the last thing said to them.
    `own` gives the numbers of the customer's records, and is called only if something looks like a secret.
    """
    known, stored = cache(lambda: _forms(own())), earlier
    for _ in range(_PASSES):
        both = f"{earlier}\n{text}" if earlier else text
        message = Message(both, len(both) - len(text), question, by_staff=by_staff)
        found = [*credentials(message), *Numbers(message).secrets()]
        found = [one for one in found if one.named or not _is_known(both[one.start : one.end], known())]
        replaced = with_markers(earlier, found), with_markers(text, found, offset=message.start)
        if replaced == (earlier, text):
            break
        earlier, text = replaced
    # What the earlier message shows by itself was left there for a reason: its question, or a rep's decision.
    is_amended = earlier != stored and earlier != redact(stored, own=known, by_staff=by_staff).text
    return Redacted(text, earlier if is_amended else None)


def with_markers(text: str, secrets: Iterable[Secret], offset: int = 0) -> str:
    """Put a marker over the part of each secret that lies in `text`, which begins at `offset`."""
    pieces, done = [], 0
    for secret in sorted(secrets, key=lambda secret: (secret.start, -secret.end)):
        start, end = max(secret.start - offset, 0), min(secret.end - offset, len(text))
        if end <= max(start, done):
            continue
        if start >= done:
            pieces += [text[done:start], secret.kind.marker]
        done = end
    return "".join([*pieces, text[done:]])


def _forms(numbers: Iterable[str]) -> frozenset[str]:
    """People say ORD-2044 as "2044" too."""
    return frozenset(form for one in numbers for form in (_bare(one), re.sub(r"\D", "", one)) if len(form) > 2)


def _is_known(value: str, known: Collection[str]) -> bool:
    return _bare(value) in known or all(part in known for part in re.split(r"\W+", folded(value)))


def _bare(value: str) -> str:
    return re.sub(r"[\W_]", "", folded(value))
