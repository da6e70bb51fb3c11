"""A table as people save one: CSV with any usual separator, or an xlsx workbook, perhaps under a title."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice
from zipfile import ZipFile

import openpyxl

from app.importing.files import as_text
from memory.kit.errors import Refused

MAX_ROWS = 200_000
MAX_COLUMNS = 2000
MAX_CELL_CHARS = 1_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
HEADER_WITHIN = 30
SEPARATORS = ",;\t|"
# A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
EXACT_DIGITS = 15

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_FORMULA_GUARD = re.compile(r"""="([^"]*)"|'([=+@-].*|\d[\d ()./-]*)""", re.DOTALL)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\u00ad]")

Known = Callable[[str], bool]


class Number(str):
    """A value that its file marks as a number, so that its point is surely a decimal point."""


class Verbatim(str):
    """A value that its file marks as text, so that no spreadsheet has put its points and spaces there."""


@dataclass(frozen=True)
class Row:
    line: int
    """Where it starts in the file, or its row in the sheet."""
    cells: tuple[str, ...]
    """One for each column. There are more only when a separator inside a value was not quoted."""


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[Row, ...]


def parse_table(data: bytes, name: str, known: Known, *, sheet: str | None, encoding: str | None) -> Table:
    """Return the rows below the header, trimmed, without empty ones.

    `known` tells whether a text is a column name that the caller expects. The header is the early row with the most
    of those, or else the first of the widest.
    """
    if data.startswith(_OLD_OFFICE):
        raise Refused(f"{name} is an old .xls workbook, or has a password. Save it as .xlsx or CSV without one.")
    rows = (
        _workbook(data, name, known, sheet) if is_workbook(data) else _csv(as_text(data, name, encoding), name, known)
    )
    if not rows:
        raise Refused(f"{name} is empty.")
    if len(rows) > MAX_ROWS + HEADER_WITHIN or any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise Refused(f"{name} has more than {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns. Split it.")
    header = max(rows[:HEADER_WITHIN], key=lambda row: _likeness(row, known))
    return Table(
        header.cells,
        tuple(
            Row(row.line, row.cells + ("",) * (len(header.cells) - len(row.cells)))
            for row in rows
            # Exports that were joined end to end repeat their header.
            if row.line > header.line and row.cells != header.cells
        ),
    )


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def tidied(text: str) -> str:
    """Drop outer space, invisible marks, and the guards with which exports keep a spreadsheet from changing a value."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip().replace("\r\n", "\n").replace("\r", "\n")
    return Verbatim(guarded[1] or guarded[2] or "") if (guarded := _FORMULA_GUARD.fullmatch(text)) else text


def _likeness(row: Row, known: Known) -> tuple[int, int]:
    names = {cell for cell in row.cells if cell}
    return sum(map(known, names)), len(names)


def _best_likeness(rows: Sequence[Row], known: Known) -> tuple[int, int]:
    return max((_likeness(row, known) for row in rows[:HEADER_WITHIN]), default=(0, 0))


def _row(line: int, cells: list[str]) -> Row:
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, tuple(cells))


def _csv(text: str, name: str, known: Known) -> list[Row]:
    csv.field_size_limit(MAX_CELL_CHARS)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(
            SEPARATORS, key=lambda one: _best_likeness(list(islice(_lines(text, name, one), HEADER_WITHIN)), known)
        )
    return list(islice(_lines(text, name, separator, checked=True), MAX_ROWS + HEADER_WITHIN + 1))


def _lines(text: str, name: str, separator: str, *, checked: bool = False) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A stray quotation mark swallows the lines after it, and a lenient reader would not say so.
            if checked and (reader.line_num > line or any(cell.endswith(("\n", "\r")) for cell in cells)):
                list(
                    csv.reader(
                        lines[line - 1 : reader.line_num], delimiter=separator, skipinitialspace=True, strict=True
                    )
                )
            if (row := _row(line, [tidied(cell) for cell in cells])).cells:
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if checked:
            raise Refused(
                f"{name}, line {line}: a quotation mark is not closed, or a value has over {MAX_CELL_CHARS:,} "
                'characters. Inside a quoted value, write a quotation mark twice ("").'
            ) from error


def _workbook(data: bytes, name: str, known: Known, sheet: str | None) -> list[Row]:
    try:
        sheets = _sheets(data, name, sheet)
    except Refused:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Refused(f"{name} is damaged, or is not an xlsx workbook. Save it again as .xlsx or CSV.") from error
    scores = {title: _best_likeness(rows, known)[0] for title, rows in sheets.items() if rows}
    best = [title for title, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        raise Refused(f"{name} has several sheets that could be meant: {', '.join(best)}. Name one with --sheet.")
    return sheets[best[0]] if best else []


def _sheets(data: bytes, name: str, wanted: str | None) -> dict[str, list[Row]]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refused(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000:,} MB. Split it.")
    # openpyxl warns of styles and extensions that it drops, and none of them holds a value.
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            if sheet.title.casefold() == wanted.casefold() if wanted else sheet.sheet_state == "visible":
                # Some exporters declare a sheet smaller than it is.
                sheet.reset_dimensions()
                rows = (
                    _row(line, [_shown(cell.value, cell.number_format) for cell in cells])
                    for line, cells in enumerate(sheet.iter_rows(), 1)
                )
                sheets[sheet.title] = list(islice((row for row in rows if row.cells), MAX_ROWS + HEADER_WITHIN + 1))
    if wanted and not sheets:
        raise Refused(f'{name} has no sheet "{wanted}". It has: {", ".join(book.sheetnames)}.')
    return sheets


def _shown(value: object, number_format: str | None) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case int() | float() if abs(value) >= 10**EXACT_DIGITS:
            return f"{value:.5E}"
        case int() | float() if value == int(value):
            padded = number_format and set(number_format) == {"0"}
            return Number(str(int(value)).zfill(len(number_format or "") if padded else 0))
        case float():
            return Number(format(Decimal(f"{value:.{EXACT_DIGITS}g}"), "f"))
    return Verbatim(tidied(str(value).replace("_x000D_", "")))
