"""Redacts a text file. In a table, the heading of a column names every value under it."""

import re

from memory.redaction.redact import redact

_SEPARATORS = ",;\t|"
_BREAK = " \0 . \0 "
_MAX_TITLE_LINES = 3


def redact_file(text: str) -> str:
    lines = text.splitlines(keepends=True)
    for first in range(0 if "PRIVATE KEY" in text else min(len(lines), _MAX_TITLE_LINES + 1)):
        separator = max(_SEPARATORS, key=lines[first].count)
        headings = [cell.strip('\ufeff" \r\n') for cell in _cells(lines[first], separator)]
        if (first == 0 or len(headings) > 1) and _is_table(headings, lines[first + 1 :], separator):
            names = [re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", heading) for heading in headings]
            rows = (_line(names, line, separator) for line in lines[first + 1 :])
            return "".join([redact("".join(lines[: first + 1])).text, *rows])
    return redact(text).text


def _is_table(headings: list[str], lines: list[str], separator: str) -> bool:
    # "Dear Sam," opens a letter.
    if not any(headings[1:] or headings) or not all(re.fullmatch(r"[^\d:=]{0,40}\d?", one) for one in headings):
        return False
    rows = [line.strip("\r\n") for line in lines if line.strip()]
    if len(headings) == 1 and not all(re.fullmatch(r"\S*|[\d -]+", row.strip()) for row in rows):
        return False
    return 2 * sum(len(_cells(row, separator)) == len(headings) for row in rows) > len(rows)


def _line(names: list[str], line: str, separator: str) -> str:
    """Some programs leave out the empty cells at the end of a row."""
    cells = _cells(line, separator)
    fits = len(cells) == len(names) or 1 < len(cells) < len(names)
    return separator.join(_row(names[: len(cells)], cells)) if fits else redact(line).text


def _cells(line: str, separator: str) -> list[str]:
    """Split with quotes and line ends left in place, so that whatever holds no secret stays byte for byte."""
    cells = [""]
    for piece in re.findall(rf'"[^"]*"|[^"{re.escape(separator)}]+|.', line, re.DOTALL):
        if piece == separator:
            cells.append("")
        else:
            cells[-1] += piece
    return cells


def _row(names: list[str], cells: list[str]) -> list[str]:
    """Each cell is read as a sentence of one message, so that a card number gives away the expiry beside it."""
    values = [cell.strip('" \t\r\n') for cell in cells]
    said = _BREAK.join(f"{name}: {value}" for name, value in zip(names, values, strict=True))
    read = [one.partition(": ")[2] for one in redact(said).text.split(_BREAK)]
    if len(read) != len(cells):
        read = [redact(value).text for value in values]
    return [cell.replace(value, left, 1) for cell, value, left in zip(cells, values, read, strict=True)]
