"""The audit log of calls to a language model. It holds no word of a prompt or an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import func, select
from sqlmodel import col

from memory.audit.llm_readings import Reading
from memory.audit.tables import ModelCallRow, ReadingRow
from memory.conversations.events import Event
from memory.conversations.tables import MessageRow
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, Operator
from memory.identity.visits import Visit
from memory.kit.ids import new_id
from memory.privacy.tables import ReceiptRow


class Purpose(StrEnum):
    READING = "reading"
    WORDING = "wording"
    REPLY_TRANSLATION = "reply_translation"
    SUMMARY = "summary"
    SUGGESTION = "suggestion"
    TRANSLATION = "translation"
    ARTICLE = "article"


class Outcome(StrEnum):
    USED = "used"
    UNUSED = "unused"
    """A sound answer that added nothing."""
    REFUSED = "refused"
    """An answer in the right form that its source does not back."""
    LATE = "late"
    BAD_OUTPUT = "bad_output"
    CUT_OFF = "cut_off"
    """The answer ran out of tokens."""
    DECLINED = "declined"
    """The provider would not answer this one request."""
    TIMEOUT = "timeout"
    RATE_LIMITED = "rate_limited"
    FAILED = "failed"
    SKIPPED = "skipped"
    """Nothing was sent, as the endpoint was being rested or had enough to do, or the turn's time was up."""
    OVER_BUDGET = "over_budget"
    """Nothing was sent, as the day's tokens were used up."""


@dataclass(frozen=True)
class Call:
    model: str
    purpose: Purpose
    outcome: Outcome
    input_tokens: int | None = None
    """None when the endpoint did not say."""
    output_tokens: int | None = None
    milliseconds: int = 0
    cached_tokens: int | None = None
    """The part of the input that the provider had in its cache."""


@dataclass(frozen=True)
class Usage:
    model: str
    purpose: str
    outcome: str
    calls: int
    metered: int
    """The calls whose tokens the endpoint reported."""
    input_tokens: int
    output_tokens: int
    milliseconds: int
    cached_tokens: int


class LlmCallLog:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, scope: AnyScope, subject: str, calls: Iterable[Call]) -> None:
        for call in calls:
            row = ModelCallRow(id=new_id("llm"), tenant_id=scope.tenant, subject=subject, at=self._tx.now, **vars(call))
            self._tx.add(row)

    def usage(self, by: Operator, since: datetime) -> list[Usage]:
        row = ModelCallRow
        kind = (col(row.model), col(row.purpose), col(row.outcome))
        counts = (row.input_tokens, row.output_tokens, row.milliseconds, row.cached_tokens)
        sums = (func.coalesce(func.sum(n), 0) for n in counts)
        totals = select(*kind, func.count(), func.count(col(row.input_tokens)), *sums)
        recent = totals.where(col(row.tenant_id) == by.tenant, col(row.at) >= since).group_by(*kind).order_by(*kind)
        rows: Sequence[Any] = self._tx.session.connection().execute(recent).all()
        return [Usage(*found) for found in rows]

    def failing_since(self, by: Operator, since: datetime) -> datetime | None:
        """Return when the first call failed of those that no answer has followed."""
        row, theirs = ModelCallRow, ModelCallRow.tenant_id == by.tenant
        answered = col(row.outcome).in_((Outcome.USED, Outcome.UNUSED, Outcome.REFUSED))
        last = self._tx.first(row, theirs, row.at >= since, answered, order=col(row.at).desc())
        failed = col(row.outcome).in_((Outcome.FAILED, Outcome.TIMEOUT, Outcome.RATE_LIMITED))
        first = self._tx.first(row, theirs, row.at > (last.at if last else since), failed, order=col(row.at))
        return first.at if first else None

    def calls(self, subjects: Sequence[str]) -> dict[str, list[Call]]:
        found: dict[str, list[Call]] = {}
        for row in self._tx.rows(ModelCallRow, col(ModelCallRow.subject).in_(subjects), order=col(ModelCallRow.at)):
            spent = (row.input_tokens, row.output_tokens, row.milliseconds, row.cached_tokens)
            found.setdefault(row.subject, []).append(
                Call(row.model, Purpose(row.purpose), Outcome(row.outcome), *spent)
            )
        return found

    def timings(self, visit: Visit) -> dict[str, int | None]:
        """Return the milliseconds that each reply of a conversation took."""
        timed = (MessageRow.conversation_id == visit.conversation, col(MessageRow.took_ms).is_not(None))
        return {row.id: row.took_ms for row in self._tx.rows(MessageRow, *timed)}

    def keep_reading(self, visit: Visit, said: Event, reading: Reading) -> None:
        """It takes the place of one that was made before the visitor had proved who they are."""
        row = self._tx.first(ReadingRow, ReadingRow.message_id == said.id)
        row = row or ReadingRow(id=new_id("rdg"), tenant_id=visit.scope.tenant, message_id=said.id, chars=0, reading="")
        row.chars, row.reading = len(said.text), reading.model_dump_json(exclude_defaults=True)
        self._tx.add(row)

    def reading(self, visit: Visit, text: str) -> Reading | None:
        """Return what was kept for the latest message of this conversation that has this text."""
        same = (MessageRow.conversation_id == visit.conversation, MessageRow.text == text)
        of_it = (ReadingRow.message_id == MessageRow.id, ReadingRow.chars == len(text))
        row = self._tx.first(ReadingRow, *same, *of_it, order=col(MessageRow.seq).desc())
        return Reading.model_validate_json(row.reading) if row else None

    def readings(self, visit: Visit) -> dict[str, Reading]:
        """Return a conversation's by message, less those of messages that have been amended since."""
        of_it = (ReadingRow.message_id == MessageRow.id, ReadingRow.chars == func.length(MessageRow.text))
        rows = self._tx.rows(ReadingRow, MessageRow.conversation_id == visit.conversation, *of_it)
        return {row.message_id: Reading.model_validate_json(row.reading) for row in rows}

    def erasures(self, scope: AnyScope) -> int:
        """A receipt does not say whose it is, so any erasure in the company outdates an answer that is under way."""
        return self._tx.count(ReceiptRow, ReceiptRow.tenant_id == scope.tenant)
