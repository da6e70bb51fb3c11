"""Each day's counts. They are derived from rows that exist anyway, so a turn records nothing for them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import exists, func, select
from sqlmodel import col

from handover.analytics.filters import Trait, ending, spoke, trait
from handover.desk.tables import RatingRow
from handover.tables import HandoverRow
from memory.audit.tables import DailyCountsRow, ModelCallRow
from memory.conversations.events import Channel
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow, RepeatRow
from memory.facts.tables import FactRow
from memory.identity.scopes import Operator
from memory.kit.periods import MAX_DAYS, Period
from memory.store import Memory, Store

SETTLES_IN_DAYS = 7
"""Until then a day is counted again, since its conversations may still end, be taken by a rep, or be rated."""
COUNT_AGAIN_AFTER = timedelta(minutes=30)

Counts = defaultdict[str, Counter[str]]
"""For each subject, such as "channel", how often each of its values occurred."""


def no_counts() -> Counts:
    return defaultdict(Counter)


def update_daily_counts(store: Store, by: Operator) -> None:
    """Count the days that are over. Call it before retention, which removes what there is to count."""
    with store.reading() as memory:
        due = DailyCounts(memory).due(by)
    for day in due:
        with store.reading() as memory:
            counts = DailyCounts(memory).count(by, day)
        with store.writing() as memory:
            DailyCounts(memory).keep(by, day, counts)


class DailyCounts:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def of(self, by: Operator, period: Period) -> dict[date, Counts]:
        """Return the days on which anything happened. Those after the last kept one are counted now."""
        ours = DailyCountsRow.tenant_id == by.tenant
        rows = self._tx.rows(
            DailyCountsRow, ours, DailyCountsRow.day >= period.first, DailyCountsRow.day <= period.last
        )
        found = {row.day: no_counts() | {key: Counter(counts) for key, counts in row.counts.items()} for row in rows}
        latest = self._tx.first(DailyCountsRow, ours, order=col(DailyCountsRow.day).desc())
        first = max(period.first, latest.day + timedelta(1)) if latest else period.first
        return found | {day: self.count(by, day) for day in self._active(by, first, period.last)}

    def due(self, by: Operator) -> list[date]:
        today = self._tx.now.astimezone(self._memory.tenants.describe(by).timezone).date()
        retention = self._memory.policies.current(by).retention
        settles = timedelta(min(SETTLES_IN_DAYS, retention.visitors_days - 1, retention.transcripts_days - 1))
        latest = self._tx.rows(
            DailyCountsRow,
            DailyCountsRow.tenant_id == by.tenant,
            order=col(DailyCountsRow.day).desc(),
            limit=SETTLES_IN_DAYS + 2,
        )
        settled = [row.day for row in latest if row.at >= self._day(by, row.day).end + settles]
        fresh = {row.day for row in latest if row.at > self._tx.now - COUNT_AGAIN_AFTER}
        first = settled[0] + timedelta(1) if settled else today - timedelta(min(MAX_DAYS, retention.logs_days))
        return [day for day in self._active(by, first, today - timedelta(1)) if day not in fresh]

    def keep(self, by: Operator, day: date, counts: Counts) -> None:
        self._tx.lock(row_id := f"tly_{by.tenant}_{day}")
        self._tx.delete(DailyCountsRow, col(DailyCountsRow.id) == row_id)
        plain = {subject: dict(values) for subject, values in counts.items()}
        self._tx.add(DailyCountsRow(id=row_id, tenant_id=by.tenant, day=day, counts=plain, at=self._tx.now))

    def count(self, by: Operator, day: date) -> Counts:
        """All that happens in a conversation counts on the day on which it began."""
        counts, period, here = no_counts(), self._day(by, day), ConversationRow
        began = (col(here.tenant_id) == by.tenant, col(here.at) >= period.start, col(here.at) < period.end)

        def within(table: Any, *columns: Any) -> Any:
            return select(*columns).select_from(here).join(table, table.conversation_id == here.id).where(*began)

        traits = (trait(one).label(one) for one in Trait)
        each = select(col(here.channel), ending().label("ending"), *traits).where(*began, spoke()).subquery()
        for channel, ended, *flags, number in self._grouped(select(*each.c)):
            counts["channel"][channel] += number
            counts["ending"][ended] += number
            if channel != Channel.API:
                counts["trait"].update({one.value: number for one, flag in zip(Trait, flags, strict=True) if flag})

        for took, number in self._grouped(within(MessageRow, MessageRow.took_ms).where(col(MessageRow.took_ms) >= 0)):
            counts["latency"][_rounded(took)] += number
        for score, number in self._grouped(within(RatingRow, RatingRow.score)):
            counts["rating"][str(score or "none")] += number

        live = (HandoverRow.message_at, HandoverRow.callback_at)
        handovers = within(HandoverRow, HandoverRow.reason, here.channel, HandoverRow.at, HandoverRow.claimed_at, *live)
        for reason, channel, at, claimed_at, message_at, callback_at in self._tx.session.exec(handovers):
            counts["reason"][reason] += 1
            if claimed_at and not (message_at or callback_at or channel == Channel.EMAIL):
                counts["waiting"][_rounded((claimed_at - at).total_seconds())] += 1

        # Saying a value back to whoever has just given it is no use of memory.
        uses = (
            within(MessageRow, FactRow.field)
            .join(CitationRow, col(CitationRow.message_id) == MessageRow.id)
            .join(FactRow, col(FactRow.id) == CitationRow.cited)
            .where(FactRow.at < here.at, ~exists().where(col(RepeatRow.message_id) == MessageRow.reply_to))
        )
        counts["use"].update(dict(self._grouped(uses)))

        call = ModelCallRow
        tokens = select(func.sum(call.input_tokens), func.sum(call.output_tokens))
        then = (col(call.tenant_id) == by.tenant, col(call.at) >= period.start, col(call.at) < period.end)
        read, written = self._tx.session.execute(tokens.where(*then)).one()
        if read is not None:
            counts["tokens"].update(input=read, output=written or 0)
        return counts

    def _grouped(self, query: Any) -> list[Any]:
        return list(self._tx.session.exec(query.add_columns(func.count()).group_by(*query.selected_columns)))

    def _active(self, by: Operator, first: date, last: date) -> Iterator[date]:
        """Leap over the days on which nothing happened."""
        while first <= last:
            period = self._day(by, first)
            times = [at for table in (ConversationRow, ModelCallRow) if (at := self._next(by, table, period.start))]
            if not times or (day := min(times).astimezone(period.zone).date()) > last:
                return
            yield day
            first = day + timedelta(1)

    def _next(self, by: Operator, table: type[ConversationRow | ModelCallRow], start: datetime) -> datetime | None:
        row = self._tx.first(table, table.tenant_id == by.tenant, table.at >= start, order=col(table.at))
        return getattr(row, "at", None)

    def _day(self, by: Operator, day: date) -> Period:
        return Period(day, day, self._memory.tenants.describe(by).timezone)


def _rounded(value: float) -> str:
    """Two significant digits keep a day's distribution small, and its percentiles within 5%."""
    return str(round(float(f"{value:.2g}")))
