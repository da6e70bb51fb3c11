"""Finding the one-time code in a message, while one is awaited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from memory.redaction.digits import Run, is_part_of_name, is_quantity, numbers_in, runs
from memory.redaction.labels import Kind, Message, Secret, only_links
from memory.redaction.meanings import is_listed, meaning
from memory.redaction.redact import with_markers
from memory.redaction.vocabulary import FAULTS, GOODS, MESSAGES, SIGNING_IN, Label

_CODES = (Label.CODE, Label.SOME_CODE, Label.PIN, Label.SECURITY_CODE, Label.PASSWORD, Label.SOME_PASSWORD)
_LOCAL_PHONE = re.compile(r"\d{3}-\d{4}")
_SENTENCE_BREAK = re.compile(r"[.!?\n]")
_CLAUSE_BREAK = re.compile(r"[,.;!?\n]|\b(?:and|but|y|pero)\b")


@dataclass(frozen=True)
class Candidates:
    attempts: list[Run]
    """What is given as the code, in order. The last is meant, and a wrong length can be refused clearly."""
    others: list[Run]
    """Whatever else has the code's length, such as an order number. It may be the code all the same."""


def candidates(text: str, length: int, *, asked: bool = False, own: Iterable[str] = ()) -> Candidates:
    """When the code was just `asked` for, a number of its length counts wherever it stands and nothing names it.

    `own` holds the numbers of the customer's records.
    """
    if not (numbers := _numbers(text, length)):
        return Candidates([], [])
    message, theirs = Message(text), {re.sub(r"\D", "", number) for number in own}
    given: list[Run] = []
    nameless: list[Run] = []
    before: tuple[Run, Label | None] | None = None
    for number in numbers:
        label = message.label(number.start, number.end)
        if label is None and before and is_listed(message, before[0].end, number.start):
            label = before[1] if len(before[0].value) == len(number.value) else None
        before = number, label
        if len(number.value) not in range(4, 9) or number.value in theirs or _is_something_else(text, number):
            continue
        if label in _CODES and meaning(message, Label.PIN, number.start, number.end, number.value) is Label.PIN:
            given += [number] if label is not Label.SOME_CODE or not _has_other_topic(message, number) else []
        elif label is None and _stands_alone(text, number):
            given.append(number)
        elif label is None and asked and len(number.value) == length and not _has_other_topic(message, number):
            nameless.append(number)
    attempts = [one for one in given if len(one.value) == length] or nameless or given
    stretches = [one for number in numbers for one in _stretches(number, length) if one.value not in theirs]
    return Candidates(attempts, [one for one in stretches if not attempts or one.value != attempts[-1].value])


def of_length(text: str, length: int) -> list[Run]:
    return [number for number in _numbers(text, length) if len(number.value) == length]


def unnamed(text: str, length: int) -> list[Run]:
    """Return the numbers of a code's length that are not plainly something else, such as an order or an amount."""
    message = Message(text)
    return [
        number
        for number in of_length(text, length)
        if not _is_something_else(text, number) and message.label(number.start, number.end) is not Label.HARMLESS
    ]


def without(text: str, codes: Iterable[Run]) -> str:
    return with_markers(text, (Secret(code.start, code.end, Kind.CODE) for code in codes))


def _numbers(text: str, length: int) -> list[Run]:
    found: list[Run] = []
    for run in runs(text):
        if run.value in (run.value[:length], run.value[:length] * 2):
            found.append(Run(run.start, run.end, run.value[:length], run.groups))
        else:
            found += numbers_in(text, run)
    return [number for number in found if len(number.value) > 3]


def _stretches(number: Run, length: int) -> Iterator[Run]:
    """A caller's "the one four eight two nine one three" has seven digits, and the code is six of them."""
    if len(number.value) == length:
        yield number
        return
    is_nearly = len(number.value) <= length + 2
    for first in range(len(number.groups)):
        stretches = (Run.of(number.groups[first : first + size]) for size in range(1, length + 1 if is_nearly else 2))
        yield from next(([one] for one in stretches if len(one.value) == length), [])


def _is_something_else(text: str, run: Run) -> bool:
    return (
        is_quantity(text, run) or is_part_of_name(text, run) or bool(_LOCAL_PHONE.fullmatch(text, run.start, run.end))
    )


def _has_other_topic(message: Message, run: Run) -> bool:
    after = message.folded[run.end : run.end + 40]
    clause = f"{_CLAUSE_BREAK.split(message.lead(run.start))[-1]} {_CLAUSE_BREAK.split(after)[0]}"
    is_sent = any(message.is_about(topic, run.start, run.end) for topic in (MESSAGES, SIGNING_IN))
    return bool(FAULTS.search(clause) or GOODS.search(clause)) and not is_sent


def _stands_alone(text: str, run: Run) -> bool:
    """A number after "here you go," or "it came at last, it's" does, and one after "I live in Leeds," does not."""
    lead = text[max(0, run.start - 80) : run.start]
    clause = _CLAUSE_BREAK.split(lead)[-1]
    introduced = only_links(re.sub(r"\d", "", clause if clause.strip() else _SENTENCE_BREAK.split(lead)[-1]))
    return introduced and only_links(re.sub(r"\d", "", _CLAUSE_BREAK.split(text[run.end : run.end + 80])[0]))
