"""Taking secrets out of a message before anything stores, embeds, logs or shows it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from memory.privacy.digits import Run, runs
from memory.privacy.redaction_credentials import credentials
from memory.privacy.redaction_labels import Kind, Label, Labels, Secret, announced, asked_for, label_after, only_links
from memory.privacy.redaction_numbers import Numbers, is_part_of_name, is_quantity

_MARKER = re.compile("|".join(re.escape(kind.marker) for kind in Kind))
_CODE_LABELS = (Label.CODE, Label.SOME_CODE, Label.PIN, Label.SECURITY_CODE, Label.PASSWORD)
_LOCAL_PHONE = re.compile(r"\d{3}-\d{4}")
_SENTENCE_BREAK = re.compile(r"[.!?\n]")
_CLAUSE_BREAK = re.compile(r"[,.;!?\n]|\b(?:and|but)\b")
# One secret gives away the next: a card number, the expiry beside it, the security code beside that.
_PASSES = 8


@dataclass(frozen=True)
class Redacted:
    text: str
    earlier: str | None = None
    """What to store in place of the previous message, when it turns out to hold part of a secret."""


def redact(text: str, *, earlier: str = "", question: str = "") -> Redacted:
    """Replace each secret by a marker such as `[card number removed]`.

    `earlier` is the same person's previous message as it was stored, and `question` the last thing said to them.
    """
    asked, stored = asked_for(question) or announced(earlier), earlier
    for _ in range(_PASSES):
        both = f"{earlier}\n{text}" if earlier else text
        start = len(both) - len(text)
        # Markers are blanked, or "[password removed]" would itself name a password.
        plain = _MARKER.sub(lambda marker: "\0" * len(marker[0]), both)
        found = [*credentials(plain, start, asked), *Numbers(plain, both, start, asked, question).secrets()]
        replaced = _replace(earlier, found), _replace(text, found, offset=start)
        if replaced == (earlier, text):
            break
        earlier, text = replaced
    return Redacted(text, earlier if earlier != stored else None)


def take_code(text: str) -> tuple[str | None, str]:
    """Return the digits of an attempt at a one-time code that is awaited, and the text without them.

    Four to eight digits count, so that a wrong length can be refused clearly. Of several attempts the last is meant.
    """
    labels = Labels(text)
    attempts = [(run, code) for run in runs(text) if (code := _attempt(text, run, labels))]
    if not attempts:
        return None, text
    return attempts[-1][1], _replace(text, (Secret(run.start, run.end, Kind.CODE) for run, _ in attempts))


def _attempt(text: str, run: Run, labels: Labels) -> str | None:
    code, half = run.value, len(run.value) // 2
    if half > 4 and code[:half] == code[half:]:
        code = code[:half]
    if len(code) not in range(4, 9) or is_quantity(text, run) or _LOCAL_PHONE.fullmatch(text, run.start, run.end):
        return None
    if label := labels.before(run.start) or label_after(text, run.end):
        return code if label in _CODE_LABELS else None
    lead = text[max(0, run.start - 80) : run.start]
    clause = _CLAUSE_BREAK.split(lead)[-1]
    # "Here you go, 482913" and "it came at last, it's 482913" are attempts. "I live in Leeds, 48291" is none.
    introduced = only_links(re.sub(r"\d", "", clause if clause.strip() else _SENTENCE_BREAK.split(lead)[-1]))
    closed = only_links(re.sub(r"\d", "", _CLAUSE_BREAK.split(text[run.end : run.end + 80])[0]))
    return code if introduced and closed and not is_part_of_name(text, run) else None


def _replace(text: str, secrets: Iterable[Secret], offset: int = 0) -> str:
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
