"""Which of the customer's own records their words mean, so that nobody gives a number twice."""

import re
from collections.abc import Sequence

from app.dialogue.commands import AskRecord, Remark, ReportProblem, RequestAction
from app.dialogue.spoken.phonetic_matching import nearest_reference
from app.dialogue.turn import Turn
from memory.kit.words import identifiers
from memory.records.records import Record

OVER = {
    "delivered",
    "cancelled",
    "canceled",
    "refunded",
    "refund requested",
    "returned",
    "completed",
    "complete",
    "fulfilled",
    "voided",
}
_NUMBER = r"(\d+(?:,\d{3})*(?:\.\d\d)?)"
_SUM = rf"(?:[$£€] ?{_NUMBER}|\b{_NUMBER}[ -]?(?:dollar|buck|pound|quid|euro)s?)"
_AMOUNT = re.compile(rf"(?i){_SUM} (?:one|order)\b|\b(?:one|order)(?: that| which)? (?:came to|cost|was|for|of) {_SUM}")
_THE_OTHER = re.compile(r"(?i)\b(?:other|another|second order|otr[oa])\b")


def holds(turn: Turn, asked: AskRecord) -> bool:
    return any(record.kind == asked.kind for record in turn.records or ())


def numbered(turn: Turn, text: str, records: Sequence[Record]) -> Record | None:
    """On a call, a number that is nearly one of the caller's own orders stands for it. It is then read back."""
    if (named := turn.matcher.named_record(text, records)) or not turn.spoken:
        return named
    nearest = nearest_reference(text, [record.id for record in records if record.kind == "order"])
    return next((record for record in records if record.id == nearest), None)


def all_numbered(turn: Turn, text: str, records: Sequence[Record]) -> list[Record]:
    found = [record for record in records if turn.matcher.named_record(text, [record])]
    return found if len(found) > 1 and " and " in text.lower() else [*filter(None, [numbered(turn, text, records)])]


def named(turn: Turn, words: str, records: Sequence[Record]) -> list[Record]:
    """Return the records that a few words name, by number, total, item or as "the other one"."""
    if record := numbered(turn, words, records):
        return [record]
    if found := of_total(words, records) or turn.matcher.records_of_item(words, records, loosely=True):
        return found
    return _the_other(turn, words, records)


def meant(turn: Turn, text: str, item: str | None, records: Sequence[Record], *, guess: bool = True) -> list[Record]:
    """Narrow by the words that name one, then by the rest of the request, then by what was last spoken of.

    With `guess`, what is still under way is taken to be meant before what is over. None left means that the customer
    named something that they do not have.
    """
    if found := (item and named(turn, item, records)) or [*filter(None, [numbered(turn, text, records)])]:
        return found
    if found := of_total(text, records):
        return found
    if records and records[0].kind == "order":
        has_a_number = identifiers(text) - identifiers(" ".join(record.item or "" for record in records))
        if has_a_number or (item and turn.matcher.names_another_item(item, records)):
            return []
    records = turn.matcher.records_of_item(text, records) or _the_other(turn, text, records) or records
    if len(records) > 1 and (last := _last_spoken_of(turn, records) or _cited_before(turn, records)):
        return [last]
    return [record for record in records if guess and _is_under_way(turn, record)] or list(records)


def behind(turn: Turn, problem: str) -> Record | None:
    """Return the record that a problem is about, if its wording leaves no doubt."""
    if record := turn.matcher.named_record(problem, turn.records or []):
        return record
    if not turn.matcher.speaks_of_an_order(problem) or identifiers(problem):
        return None
    orders = [record for record in turn.records or () if record.kind == "order"]
    found = turn.matcher.records_of_item(problem, orders) or orders
    found = found if len(found) == 1 else [order for order in found if _is_under_way(turn, order)]
    return found[0] if len(found) == 1 else None


def of_total(words: str, records: Sequence[Record]) -> list[Record]:
    """People drop the cents: "the 49 dollar one"."""
    amounts = [float("".join(found).replace(",", "")) for found in _AMOUNT.findall(words)]
    return [r for r in records if r.total is not None and any(abs(float(r.total) - one) < 1 for one in amounts)]


def _the_other(turn: Turn, words: str, records: Sequence[Record]) -> list[Record]:
    last = _last_spoken_of(turn, records) if _THE_OTHER.search(words) else None
    return [record for record in records if record != last] if last else []


def _last_spoken_of(turn: Turn, records: Sequence[Record]) -> Record | None:
    """What this message said before comes first, then what the assistant spoke of, then their last messages."""
    told = [record for record in records if record.id == turn.state.topic.record]

    def in_words(text: str) -> list[Record]:
        record = turn.matcher.named_record(text, records)
        return [record] if record else turn.matcher.records_of_item(text, records)

    beside = [one for one in turn.commands if isinstance(one, Remark | ReportProblem | AskRecord)]
    asked_at = min((one.span for one in turn.commands if isinstance(one, RequestAction)), default=None)
    before = [turn.quote(one) for one in beside if asked_at is None or one.span < asked_at]
    # After a request, a remark is as likely to be about what they keep, so only a problem says what "it" is.
    after = [one.text for one in beside if isinstance(one, ReportProblem)]
    found = (*map(in_words, [*reversed(before), *after]), told, *map(in_words, turn.earlier))
    return next((one[0] for one in found if len(one) == 1), None)


def _cited_before(turn: Turn, records: Sequence[Record]) -> Record | None:
    at_issue = [issue.record for issue in turn.memory.issues.open_problems(turn.scope)]
    if found := [record for wanted in at_issue for record in records if record.id == wanted]:
        return found[0]
    last = turn.memory.log.last_cited(turn.scope, [record.source for record in records])
    return next((record for record in records if record.source == last), None)


def _is_under_way(turn: Turn, record: Record) -> bool:
    return (record.status or "").lower() not in OVER and (record.date is None or record.date >= turn.today)
