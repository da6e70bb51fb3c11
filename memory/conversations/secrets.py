"""Finds the codes and secrets in a message by what its conversation has just said."""

from collections.abc import Sequence
from dataclasses import replace

from memory.conversations.events import Author, Event, Expecting, Kind
from memory.conversations.own_numbers import own_numbers
from memory.conversations.recent import last_by
from memory.db.transaction import Transaction
from memory.identity.codes import DIGITS, CodeResult, Codes
from memory.identity.visits import Visit
from memory.kit.words import identifiers
from memory.redaction.awaited_codes import candidates, of_length, without
from memory.redaction.digits import runs
from memory.redaction.redact import Redacted, redact


def take_code(tx: Transaction, codes: Codes, visit: Visit, text: str) -> tuple[str, CodeResult | None]:
    """Return a message without the one-time code that it holds, and what came of that code."""
    if not any(len(run.value) > 3 for run in runs(text)) or not codes.awaited_at(visit):
        return text, None
    last = last_by(tx, visit, set(Author) - {Author.CUSTOMER})
    is_due = bool(last and last.expecting == Expecting.CODE)
    asked = is_due or bool(last and last.author == Author.REP and "code" in last.text.lower())
    found = candidates(text, DIGITS, asked=asked, own=own_numbers(tx, visit))
    attempts = [attempt for attempt in found.attempts if is_due or len(attempt.value) == DIGITS]
    others = dict.fromkeys(other.value for other in found.others)
    if right := next((value for value in others if codes.is_awaited(visit, value)), None):
        attempts += [other for other in found.others if other.value == right]
    if not attempts:
        return text, None
    same = [number for number in of_length(text, DIGITS) if number.value == attempts[-1].value]
    return without(text, [*attempts, *same]), codes.enter(visit, attempts[-1].value)


def redact_next(tx: Transaction, visit: Visit, author: Author, text: str) -> Redacted:
    earlier, question = last_by(tx, visit, {author}), last_by(tx, visit, set(Author) - {author})
    return _redact_after(tx, visit, author, text, earlier.text if earlier else "", question.text if question else "")


def without_secrets(tx: Transaction, visit: Visit, events: Sequence[Event]) -> list[Event]:
    found, earlier, asked = [], "", ""
    for event in (event for event in events if event.kind is Kind.MESSAGE and event.text):
        if event.author is Author.REP:
            earlier = _redact_after(tx, visit, Author.REP, event.text, earlier, asked).text
            found.append(replace(event, text=earlier))
        else:
            asked = event.text
            found.append(event)
    return found


def _redact_after(tx: Transaction, visit: Visit, author: Author, text: str, earlier: str, asked: str) -> Redacted:
    return redact(
        text,
        earlier=earlier,
        question=asked,
        # What the other side has just been let through with, such as a return code, may be repeated.
        own=lambda: [*own_numbers(tx, visit), *identifiers(asked)],
        by_staff=author is Author.REP,
    )
