"""The figures, the unanswered questions, and both as a CSV file."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.console.access import Console
from app.console.oversight.metrics import Figure, Figures, Step, staleness, step_of
from app.console.oversight.procedures import OUTCOMES, Funnel, funnels
from app.console.oversight.schemas import download, period_of
from handover.store import Memory
from memory.identity.scopes import Operator, StaffScope
from memory.kit.periods import Period
from memory.knowledge.gaps import NO_ANSWER, Gap, grouped, unanswered
from memory.recall.embedding import Embedder

GAPS_COMPARED, GAPS_SHOWN = 200, 25
HEADER = ("figure", "row", "series", "value", "unit", "part", "whole", "from", "to", "definition")


@dataclass(frozen=True)
class Insights:
    first: date
    last: date
    step: Step
    figures: list[Figure]


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    store = console.store

    @api.get("/insights")
    async def insights(by: Supervisor, first: date | None = None, last: date | None = None) -> Insights:
        def read(memory: Memory) -> Insights:
            period = period_of(memory, by, first, last)
            return Insights(period.first, period.last, step_of(period), Figures(memory, by, period).all())

        return await store.read(read)

    @api.get("/insights/staleness")
    async def stale(by: Supervisor) -> Figure:
        return await store.read(lambda memory: staleness(memory, by))

    @api.get("/insights/gaps")
    async def gaps(by: Supervisor, first: date | None = None, last: date | None = None) -> list[Gap]:
        return await store.read(lambda memory: _gaps(memory, store.embedder, by, period_of(memory, by, first, last)))

    @api.get("/insights/procedures")
    async def procedures(by: Supervisor, first: date | None = None, last: date | None = None) -> list[Funnel]:
        return await store.read(lambda memory: funnels(memory, by, period_of(memory, by, first, last)))

    @api.get("/insights.csv")
    async def as_csv(by: Supervisor, first: date | None = None, last: date | None = None) -> Response:
        def read(memory: Memory) -> Response:
            period = period_of(memory, by, first, last)
            figures = [*Figures(memory, by, period).all(), staleness(memory, by)]
            file = io.StringIO()
            lines = _lines(period, figures, funnels(memory, by, period), _gaps(memory, store.embedder, by, period))
            csv.writer(file).writerows([_as_text(cell) for cell in line] for line in lines)
            # Without the byte order mark, Excel takes the file for the computer's own code page.
            return download(
                f"insights-{period.first}-{period.last}.csv", file.getvalue().encode("utf-8-sig"), "text/csv"
            )

        return await store.read(read)


def _gaps(memory: Memory, embedder: Embedder, by: Operator, period: Period) -> list[Gap]:
    def is_answered(text: str) -> bool:
        return bool(memory.taught.match(by, text, None) or memory.articles.search(by, text, None))

    asked = unanswered(memory, by, NO_ANSWER, period.start, period.end)
    return grouped(asked, embedder, is_answered, GAPS_COMPARED)[:GAPS_SHOWN]


def _lines(
    period: Period, figures: Sequence[Figure], procedures: Sequence[Funnel], gaps: Sequence[Gap]
) -> Iterator[Sequence[object]]:
    yield HEADER
    days = (period.first, period.last)
    for figure in figures:
        meaning, drawn, total = figure.meaning, figure.drawn, figure.drawn.total
        yield meaning.title, "Total", "", total.value, meaning.unit, total.part, total.whole, *days, meaning.definition
        unit = "count" if drawn.rows_count else meaning.unit
        for row in drawn.rows:
            for series, one in zip(drawn.series, row.values, strict=True):
                yield meaning.title, row.label, series, one.value, unit, one.part, one.whole, *days, ""
    for funnel in procedures:
        counts = {"Began": funnel.began} | {OUTCOMES[outcome]: count for outcome, count in funnel.outcomes.items()}
        counts |= {f"{OUTCOMES[stop.outcome]}: {stop.at}": stop.count for stop in funnel.stops}
        for series, count in counts.items():
            yield "Procedures", funnel.procedure, series, count, "count", None, None, *days, ""
    for gap in gaps:
        yield (
            "Unanswered questions",
            gap.wordings[0],
            "Conversations",
            gap.conversations,
            "count",
            None,
            None,
            *days,
            "",
        )


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that begins like a formula. In some countries a semicolon begins a cell too."""
    if isinstance(cell, float):
        return round(cell, 4)
    if not isinstance(cell, str):
        return cell
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else part for part in parts)
