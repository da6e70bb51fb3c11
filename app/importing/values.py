"""Values as people type them and spreadsheets mangle them. What could mean two things is refused."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum

from app.importing.entries import Cell
from app.importing.report import quoted
from app.importing.tables import EXACT_DIGITS, Number, Verbatim
from memory.kit.errors import Refused

MAX_CHARS = 200
MAX_AMOUNT = 10**12
CURRENCY_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR"}

_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_EXPONENT = re.compile(r"(\d)(?:[.,](\d+))?[eE]\+(\d{1,3})")
_GROUPED = re.compile(r"[1-9]\d{0,2}([. '’])\d{3}(\1\d{3})*")
_CURRENCY = re.compile(r"\b[A-Z]{3}(?![A-Za-z])|(?<=\d)[A-Z]{3}\b|[A-Z]{0,2}\$|[€£¥₹]|\bkr\b\.?|zł")


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


def refusal(cell: Cell, cause: str) -> Refused:
    return Refused(f"{cell.column} {quoted(cell.text)} {cause}")


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub("", text).split())


def short(cell: Cell | None) -> str:
    text = one_line(cell.text) if cell else ""
    if cell and len(text) > MAX_CHARS:
        raise refusal(cell, f"is longer than {MAX_CHARS} characters. Shorten it.")
    return text


def reference(cell: Cell | None) -> str:
    """Return an id or a phone number, undoing what a spreadsheet did to it if no digit was lost."""
    text = unicodedata.normalize("NFKC", short(cell))
    if cell and not (text.isprintable() and len(text) <= MAX_CHARS):
        raise refusal(cell, "holds a character that cannot be shown. Type it again.")
    if cell and (rounded := _EXPONENT.fullmatch(text)):
        digits = rounded[1] + (rounded[2] or "")
        if not int(rounded[3]) < len(digits) <= EXACT_DIGITS or digits[int(rounded[3]) + 1 :].strip("0"):
            raise refusal(cell, "was rounded by a spreadsheet. Export it again, with that column formatted as text.")
        return digits[: int(rounded[3]) + 1]
    if cell and not isinstance(cell.text, Number | Verbatim):
        text = ungrouped(text)
    return re.sub(r"\.0$|,", "", text) if re.fullmatch(r"\d+\.0|[1-9]\d{0,2}(,\d{3})+", text) else text


def ungrouped(text: str) -> str:
    """Return a whole number without the marks that a spreadsheet puts between its thousands."""
    return re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text


def is_true(cell: Cell | None) -> bool:
    return bool(cell and cell.text.lower() in ("true", "yes", "1"))


def is_false(cell: Cell | None) -> bool:
    return bool(cell and cell.text.lower() in ("false", "no", "0"))


class Amounts:
    """Whether 1.234 is more than a thousand is settled by the file's other amounts, or else by the operator."""

    def __init__(self, texts: Iterable[str], mark: DecimalMark | None) -> None:
        readings = (_readings(text) for text in texts if not isinstance(text, Number))
        seen = {next(iter(found)) for found in readings if len(found) == 1}
        self._given = mark
        self._mark = mark or (next(iter(seen)) if len(seen) == 1 else None)

    def amount(self, cell: Cell | None) -> Decimal | None:
        if cell is None:
            return None
        if isinstance(cell.text, Number) or re.fullmatch(r"-?\d(\.\d+)?[eE][+-]?\d{1,2}", cell.text):
            values = {Decimal(cell.text)}
        else:
            found = _readings(cell.text)
            values = {value for mark, value in found.items() if mark is (self._given or mark)}
            values = {found[self._mark]} if len(values) > 1 and self._mark else values
        if len(values) > 1:
            raise refusal(cell, "could be thousands or a fraction. Pass --decimal point or --decimal comma.")
        if not values or (value := values.pop()).copy_abs() >= MAX_AMOUNT:
            example = "1234,50" if self._given is DecimalMark.COMMA else "1234.50"
            raise refusal(cell, f"is not a number. Write it as {example}.")
        cents = value.quantize(Decimal("0.01"))
        return cents if abs(cents - value) < Decimal("0.0001") else value.quantize(Decimal("0.0001")).normalize()

    def bare_number(self, cell: Cell) -> Decimal | None:
        """For a column that may hold anything: None unless it is plainly a number, and not a code or a list."""
        text = plain(cell.text[:MAX_CHARS])
        fraction = r"\d+" if isinstance(cell.text, Number) else r"\d{1,2}"
        if re.fullmatch(rf"-?(0|[1-9]\d{{0,8}})(\.{fraction})?", text):
            return Decimal(text)
        point = "," if self._mark is DecimalMark.COMMA else r"\."
        # Without a fraction, digits in groups of three may as well be a phone number.
        if not re.fullmatch(rf"-?(0|[1-9][\d., '’]{{0,11}}){point}\d{{1,2}}|-?[1-9]\d{{0,2}}[.,]\d{{3}}", text):
            return None
        found = _readings(text)
        return found.get(self._mark or DecimalMark.POINT) if self._mark or len(found) == 1 else None

    def count(self, cell: Cell | None) -> int | None:
        value = self.amount(cell)
        if cell and value is not None and (value < 0 or value != int(value)):
            raise refusal(cell, "is not a count. Write a whole number.")
        return None if value is None else int(value)


def currency_in(text: str) -> str | None:
    """A dollar or yen sign does not say whose."""
    found = _CURRENCY.search(text)
    return found[0] if found and re.fullmatch("[A-Z]{3}", found[0]) else CURRENCY_SIGNS.get(found[0] if found else "")


def _readings(text: str) -> dict[DecimalMark, Decimal]:
    """Return the value under each convention in which the text is a well-formed number."""
    digits = _CURRENCY.sub("", plain(text[:MAX_CHARS])).replace("−", "-").strip()
    negative = digits.startswith("-") or (digits.startswith("(") and digits.endswith(")"))
    digits = re.sub(r"^[-+(] ?|\)$|[.,]-$", "", digits).strip()
    readings = {}
    for mark, point, group in ((DecimalMark.POINT, r"\.", ","), (DecimalMark.COMMA, ",", ".")):
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{2,3}})*[{group} '’][0-9]{{3}}"
        if digits and (found := re.fullmatch(rf"({whole})(?:{point}([0-9]+))?", digits)):
            readings[mark] = Decimal(f"{'-' * negative}0{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")
    return readings


def plain(text: str) -> str:
    return one_line(unicodedata.normalize("NFKC", text))
