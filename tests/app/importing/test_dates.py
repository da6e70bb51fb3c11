from datetime import date
from zoneinfo import ZoneInfo

import pytest

from app.importing.dates import DateOrder, Dates
from app.importing.entries import Cell
from memory.kit.errors import Refused

MARCH, APRIL = date(2026, 3, 4), date(2026, 4, 3)


def read(text, region, *others, order=None):
    return Dates([text, *others], order, ZoneInfo("UTC"), region).day(Cell("Date", text))


@pytest.mark.parametrize(
    "text", ["03/04/2026", "3-4-26", "03/04/2026 at 9:05 pm", "9:05 PM 03/04/2026", "3/4/2026 9:05 EST"]
)
def test_the_region_says_which_comes_first(text):
    assert [read(text, region) for region in ("US", "GB", "mx")] == [MARCH, APRIL, APRIL]


@pytest.mark.parametrize("region", ["US", "GB", "CA"])
def test_a_weekday_or_another_date_outweighs_the_region(region):
    assert {read(text, region) for text in ("Wed 03/04/2026", "03/04/2026 (Wed)", "Wed, 2026-03-04 09:00")} == {MARCH}
    assert {read(text, region) for text in ("Friday, 03/04/2026", "vie. 03/04/2026 9:05")} == {APRIL}
    assert (read("03/04/2026", region, "Wed 03/25/2026"), read("03/04/2026", region, "25/03/26")) == (MARCH, APRIL)
    assert read("03/04/2026", region, order=DateOrder.DAY_FIRST) == APRIL


@pytest.mark.parametrize(
    "given",
    [
        ("03/04/2026", "CA"),
        ("03/04/2026", "JP"),
        ("03.04.2026", "US"),
        ("03/04/2026", "US", "03/25/2026", "25/03/2026"),
        ("Mon 03/04/2026", "US"),
    ],
)
def test_where_the_signs_disagree_or_there_are_none_the_operator_is_asked(given):
    with pytest.raises(Refused, match="--date-order"):
        read(*given)


def test_the_report_says_which_rows_the_region_settled(importer):
    importer.customers()

    report = importer.records("customer id,order,date\nC1,1,03/04/2026\nC2,2,2026-03-04")

    assert importer.orders()[0].placed_on == MARCH
    assert [("month first, as in US" in note, lines) for note, lines in report.notes.items()] == [(True, [2])]
