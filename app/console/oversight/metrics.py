"""Turns counts into the figures that the charts show. A figure with nothing behind it is None, never 0."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate, groupby
from typing import Literal

from pydantic import RootModel

from handover.analytics.daily_counts import Counts, no_counts
from handover.analytics.filters import Ending, Trait
from handover.store import Memory
from memory.audit.eval_scores import Score
from memory.config.yaml_reading import packaged_yaml
from memory.facts.policy import Strict
from memory.identity.scopes import Operator
from memory.kit.periods import Period
from memory.procedures.naming import title_of
from memory.records.actions import ActionStatus

Chart = Literal["line", "columns", "bars"]
Step = Literal["day", "week", "month"]

MOST_DAYS, MOST_WEEKS = 45, 30
LATEST_RUNS = 12
CHANNELS = {"Chat": "chat", "Phone": "phone", "Mail": "email", "Other agents": "api"}
WITH_A_PERSON = (Ending.RESOLVED_BY_PERSON, Ending.HANDED_OVER, Ending.LEFT_QUEUE)
SETTLED = (*WITH_A_PERSON, Ending.RESOLVED, Ending.ANSWERED, Ending.UNRESOLVED, Ending.ABANDONED)
STAGES = {
    "Completed": (ActionStatus.COMPLETED,),
    "Not confirmed": (ActionStatus.PROPOSED,),
    "Waiting for staff": (ActionStatus.AWAITING_APPROVAL, ActionStatus.HELD, ActionStatus.WITH_STAFF),
    "Waiting for the system": (ActionStatus.QUEUED, ActionStatus.ATTEMPTED),
    "Declined by staff": (ActionStatus.DECLINED,),
    "Refused by the system": (ActionStatus.REFUSED,),
}


class Meaning(Strict):
    group: str
    title: str
    unit: Literal["count", "share", "seconds", "milliseconds", "score"]
    better: Literal["higher", "lower"] | None = None
    trail: dict[str, str] = {}
    """The filter that lists the conversations behind it."""
    definition: str


class _Meanings(RootModel[dict[str, Meaning]]):
    pass


@dataclass(frozen=True)
class Value:
    value: float | None
    part: int | None = None
    whole: int | None = None
    """How many cases it rests on."""


@dataclass(frozen=True)
class Row:
    label: str
    values: Sequence[Value]


@dataclass(frozen=True)
class Drawn:
    total: Value
    before: Value | None
    """The same for the period before."""
    chart: Chart
    series: Sequence[str]
    rows: Sequence[Row]
    rows_count: bool = False
    """The rows are counts, whatever the unit of the total."""


@dataclass(frozen=True)
class Figure:
    id: str
    meaning: Meaning
    drawn: Drawn


Measure = Callable[[Counts], Value]


def step_of(period: Period) -> Step:
    days = len(period.days)
    return "day" if days <= MOST_DAYS else "week" if days <= 7 * MOST_WEEKS else "month"


def summed(days: Iterable[Counts]) -> Counts:
    total = no_counts()
    for counts in days:
        for subject, values in counts.items():
            total[subject].update(values)
    return total


def staleness(memory: Memory, by: Operator) -> Figure:
    """Apart from the others, since it reads every value that is held."""
    rules = {name: rule for name, rule in memory.policies.current(by).fields.items() if rule.fresh_days}
    held = memory.memory_audit.held(by, list(rules))
    rows = [Row(title_of(rules[name].label), [_share(one.stale, one.values)]) for name, one in held.items()]
    total = _share(sum(one.stale for one in held.values()), sum(one.values for one in held.values()))
    return Figure("staleness", _meanings()["staleness"], Drawn(total, None, "bars", ["Stale"], rows))


class Figures:
    def __init__(self, memory: Memory, by: Operator, period: Period) -> None:
        self._memory, self._by, self._period = memory, by, period
        self._days = memory.daily_counts.of(by, period)
        self.counts = summed(self._days.values())
        self._before = summed(memory.daily_counts.of(by, period.before).values())
        self._steps = {first: summed(self._days.get(day, no_counts()) for day in days) for first, days in self._runs()}

    def all(self) -> list[Figure]:
        scores = self._memory.eval_scores.between(self._by, self._period.start, self._period.end)[-LATEST_RUNS:]
        runs = [(f"{at.astimezone(self._period.zone):%Y-%m-%d %H:%M}", score) for at, score in scores]
        drawn = {
            "conversations": self._over_time(
                "columns", _count("channel"), {label: _count("channel", key) for label, key in CHANNELS.items()}
            ),
            "resolution": self._endings({"By the assistant": Ending.RESOLVED, "By a rep": Ending.RESOLVED_BY_PERSON}),
            "answered": self._rate(_ended(Ending.ANSWERED)),
            "handover": self._rate(_ended(*WITH_A_PERSON)),
            "abandonment": self._endings({"With the assistant": Ending.ABANDONED, "In the queue": Ending.LEFT_QUEUE}),
            "reasons": self._reasons(),
            "waiting": self._spread("waiting", 90),
            "satisfaction": self._satisfaction(),
            "repeat_request": self._rate(_among(Trait.REPEATED, Trait.RECOGNISED)),
            "recognition": self._rate(_among(Trait.RECOGNISED, Trait.RECOGNISED, Trait.UNRECOGNISED)),
            "came_back": self._rate(_among(Trait.CAME_BACK, Trait.RECOGNISED)),
            "retrieval_precision": _of_runs(runs, lambda score: _share(score.relevant, score.retrieved)),
            "recall_coverage": _of_runs(runs, lambda score: _share(score.found, score.needed)),
            "write_precision": self._write_precision(),
            "gaps": self._rate(_gaps),
            "actions": self._actions(),
            "latency": self._spread("latency", 95),
            "tokens": self._over_time(
                "columns", _count("tokens"), {"Input": _count("tokens", "input"), "Output": _count("tokens", "output")}
            ),
        }
        return [Figure(name, meaning, drawn[name]) for name, meaning in _meanings().items() if name in drawn]

    def _runs(self) -> list[tuple[date, list[date]]]:
        """Return the days of each step. The first week or month may be a part of one."""
        begins: dict[Step, Callable[[date], date]] = {
            "day": lambda day: day,
            "week": lambda day: day - timedelta(day.weekday()),
            "month": lambda day: day.replace(day=1),
        }
        runs = [list(days) for _, days in groupby(self._period.days, begins[step_of(self._period)])]
        return [(days[0], days) for days in runs]

    def _over_time(self, chart: Chart, total: Measure, series: Mapping[str, Measure]) -> Drawn:
        rows = [Row(str(first), [one(counts) for one in series.values()]) for first, counts in self._steps.items()]
        return Drawn(total(self.counts), total(self._before), chart, list(series), rows)

    def _rate(self, measure: Measure) -> Drawn:
        return self._over_time("line", measure, {"Rate": measure})

    def _endings(self, parts: Mapping[str, Ending]) -> Drawn:
        return self._over_time("columns", _ended(*parts.values()), {name: _ended(one) for name, one in parts.items()})

    def _spread(self, subject: str, high: int) -> Drawn:
        median = _percentile(subject, 50)
        return self._over_time("line", median, {"Median": median, f"{high}th percentile": _percentile(subject, high)})

    def _reasons(self) -> Drawn:
        rows = [Row(title_of(reason), [Value(count)]) for reason, count in self.counts["reason"].most_common()]
        return Drawn(_count("reason")(self.counts), _count("reason")(self._before), "bars", ["Handovers"], rows)

    def _satisfaction(self) -> Drawn:
        def mean(counts: Counts) -> Value:
            given = {int(score): number for score, number in counts["rating"].items() if score.isdigit()}
            whole = sum(given.values())
            return Value(sum(score * number for score, number in given.items()) / whole if whole else None, None, whole)

        labels = {**{f"{score} of 5": str(score) for score in range(5, 0, -1)}, "No answer": "none"}
        rows = [Row(label, [_count("rating", key)(self.counts)]) for label, key in labels.items()]
        return Drawn(mean(self.counts), mean(self._before), "bars", ["Customers"], rows, rows_count=True)

    def _write_precision(self) -> Drawn:
        def right(verdicts: Sequence[bool]) -> Value:
            return _share(sum(verdicts), len(verdicts))

        writes, rules = self._memory.fact_reviews, self._memory.policies.current(self._by).fields
        reviews, earlier = (writes.reviews(self._by, period) for period in (self._period, self._period.before))
        rows = [
            Row(
                title_of(rules[name].label if name in rules else name),
                [right([r.right for r in reviews if r.field == name])],
            )
            for name in sorted({review.field for review in reviews})
        ]
        return Drawn(right([r.right for r in reviews]), right([r.right for r in earlier]), "bars", ["Right"], rows)

    def _actions(self) -> Drawn:
        def completed(totals: Mapping[tuple[str, ActionStatus], int]) -> Value:
            done = sum(count for (_, status), count in totals.items() if status is ActionStatus.COMPLETED)
            return _share(done, sum(totals.values()))

        now, before = (
            self._memory.actions.totals(self._by, p.start, p.end) for p in (self._period, self._period.before)
        )
        rows = [
            Row(title_of(name), [Value(sum(now.get((name, one), 0) for one in stage)) for stage in STAGES.values()])
            for name in sorted({name for name, _ in now})
        ]
        return Drawn(completed(now), completed(before), "bars", list(STAGES), rows, rows_count=True)


def _meanings() -> dict[str, Meaning]:
    return packaged_yaml("app.console.oversight", "definitions.yaml", _Meanings).root


def _share(part: int, whole: int) -> Value:
    return Value(part / whole if whole else None, part, whole)


def _count(subject: str, key: str | None = None) -> Measure:
    def measure(counts: Counts) -> Value:
        return Value((counts[subject][key] if key else counts[subject].total()) if counts[subject] else None)

    return measure


def _ended(*endings: Ending) -> Measure:
    return lambda counts: _share(_sum(counts["ending"], endings), _sum(counts["ending"], SETTLED))


def _among(part: Trait, *whole: Trait) -> Measure:
    return lambda counts: _share(counts["trait"][part], _sum(counts["trait"], whole))


def _gaps(counts: Counts) -> Value:
    return _share(counts["trait"][Trait.NO_ANSWER], _sum(counts["ending"], (*SETTLED, Ending.ONGOING)))


def _percentile(subject: str, percent: int) -> Measure:
    """By nearest rank: the least value that so many percent do not exceed."""

    def measure(counts: Counts) -> Value:
        values, whole = sorted(counts[subject], key=int), counts[subject].total()
        reached = zip(values, accumulate(counts[subject][value] for value in values), strict=True)
        return Value(
            next((int(value) for value, so_far in reached if 100 * so_far >= percent * whole), None), None, whole
        )

    return measure


def _of_runs(runs: Sequence[tuple[str, Score]], measure: Callable[[Score], Value]) -> Drawn:
    rows = [Row(when, [measure(score)]) for when, score in reversed(runs)]
    return Drawn(rows[0].values[0] if rows else Value(None), None, "bars", ["Run"], rows)


def _sum(counts: Counter[str], keys: Iterable[str]) -> int:
    return sum(counts[key] for key in keys)
