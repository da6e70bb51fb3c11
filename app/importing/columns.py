"""Which column holds which value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

from pydantic import BaseModel

from app.importing.entries import Cell, Entries, Entry
from app.importing.nested import KEY_COLUMN
from app.importing.report import Report, quoted
from memory.config.yaml_reading import parse_yaml
from memory.kit.errors import Refused

# In this letter case only: Null and Nan are people's names.
PLACEHOLDERS = frozenset(
    {"", "-", "--", "–", "—", "?", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", r"\N"}
    # Salesforce's id for no record.
    | {"0" * 15, "0" * 15 + "AAA"}
)

_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|##+)")
_WRAPPING = re.compile(
    r"^(properties|fields|attributes|(custom|user)_(fields|attributes))\.|__c$|(?<=\S)\s*[(\[].*[)\]]$"
)
_PAYMENT = re.compile(
    r"(credit|debit|payment|bank)card|card(number|no$|num$|expir|holder|brand|last)|^(card|pan|ccnumber|bic|swift)$"
    r"|cvv|cvc|iban|sortcode|routingnumber|bankaccount|lastfour|last4|payment(method|reference|token|id)"
)


_Rank = tuple[int, bool, bool]


class MissingColumn(Refused):
    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report
        """The columns that there are, from which to choose."""


class KindNames(BaseModel):
    lists: str
    fields: dict[str, str]
    ignored: str


class Vocabulary(BaseModel):
    customers: KindNames
    records: KindNames
    tickets: KindNames
    comments: KindNames
    facts: dict[str, str]
    open: str
    closed: str


def vocabulary() -> Vocabulary:
    text = files("app.importing").joinpath("columns.yaml").read_text(encoding="utf-8")
    return parse_yaml(text, Vocabulary, "columns.yaml")


def bare(name: str) -> str:
    """Return a name as it is compared: `E-mail Address` and `emailAddress` are one."""
    if name == KEY_COLUMN:
        return name
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold().replace("#", "no") if c.isalnum())


def _key(name: str) -> str:
    return re.sub("(number|num|nr)$", "no", bare(name))


def listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


def holds_payment_details(column: str) -> bool:
    return bool(_PAYMENT.search(bare(column)))


class Names:
    """The names that one kind of import knows, with those that the operator has mapped."""

    def __init__(self, fields: Mapping[str, str], mapped: Sequence[str], ignored: str = "") -> None:
        self.fields = list(fields)
        self._ignored = [alias.partition(" + ") for alias in listed(ignored) if alias]
        self._mapped: dict[str, tuple[str, str]] = {}
        for pair in mapped:
            column, equals, field = (part.strip() for part in pair.rpartition("="))
            meant = next((known for known in fields if bare(known) == bare(field)), "")
            if not equals or not column or (field and not meant):
                raise Refused(f'--map {quoted(pair)} must be "COLUMN=FIELD". The fields are: {", ".join(fields)}.')
            if meant and holds_payment_details(column):
                raise Refused(f"The column {quoted(column)} holds payment details, which are never stored.")
            self._mapped[bare(column)] = column, meant
        taken = {field for _, field in self._mapped.values()}
        self._aliases: dict[str, list[tuple[str, int, str]]] = defaultdict(list)
        for field, aliases in fields.items():
            for rank, alias in enumerate([*listed(aliases), field] if field not in taken else ()):
                name, _, beside = alias.partition(" + ")
                self._aliases[_key(name) + "*" * name.endswith("*")].append((field, rank, bare(beside)))

    def knows(self, column: str) -> bool:
        return bare(column) in self._mapped or bool(self._candidates(column))

    def place(self, entries: Entries, file: str) -> "Columns":
        present = {bare(column) for column in entries.columns}
        for key, (column, _) in self._mapped.items():
            if key not in present:
                raise Refused(f"{file} has no column {quoted(column)}. It has: {names_of(entries.columns)}.")
        ignored = {_key(name) for name, _, beside in self._ignored if bare(beside) in present}
        places = {}
        for column in entries.columns:
            if bare(column) in self._mapped:
                if field := self._mapped[bare(column)][1]:
                    places[column] = _Place(field, (list(self._mapped).index(bare(column)), False, False))
            elif not holds_payment_details(column) and _key(column) not in ignored:
                fitting = [found for found in self._candidates(column) if not found[1] or found[1] in present]
                if fitting:
                    places[column] = max(fitting, key=lambda found: bool(found[1]))[0]
        return Columns(entries, places, self.fields)

    def _candidates(self, column: str) -> list[tuple["_Place", str]]:
        # "City (Billing)" is not a city with a note: it is the billing city.
        name = _WRAPPING.sub("", re.sub(r"(?i)^(.*)\((billing|shipping)\)$", r"\2 \1", column[:200]))
        exact, unnumbered = _key(name), _key(re.sub(r"\d", "", name))
        for key in (exact, unnumbered, bare(name.rpartition(".")[0]) + "*"):
            if found := self._aliases.get(key):
                # A ticket's own `id` comes before the `id` of each of its custom fields.
                wrapped = "." in column and "." not in name
                return [(_Place(field, (rank, key != exact, wrapped)), beside) for field, rank, beside in found]
        return []


@dataclass(frozen=True)
class _Place:
    field: str
    rank: _Rank


class Columns:
    """The columns of one file."""

    def __init__(self, entries: Entries, places: dict[str, _Place], fields: list[str]) -> None:
        self._fields = fields
        self._entries = entries
        self._places = places

    def of(self, field: str) -> list[str]:
        """Return the field's columns, best first."""
        columns = (column for column, place in self._places.items() if place.field == field)
        return sorted(columns, key=lambda column: self._places[column].rank)

    def keep_best(self, field: str, *, filled: bool = False) -> None:
        """Two columns of ids are two systems of numbering, so one must not fill the gaps of the other."""
        columns = self.of(field)
        if filled and len(columns) > 1:
            used = {cell.column for row in self._entries.rows for cell in row.cells if cell.text not in PLACEHOLDERS}
            columns.sort(key=lambda column: column not in used)
        for column in columns[1:]:
            if self._places[column] != self._places[columns[0]]:
                del self._places[column]

    def drop(self, field: str) -> None:
        for column in self.of(field):
            del self._places[column]

    def require(self, file: str, what: str, *fields: str) -> None:
        if not any(self.of(field) for field in fields):
            raise MissingColumn(
                f"{file} has no column for {what}. It has: {names_of(self._entries.columns)}. "
                f'Name the right one with --map "COLUMN={fields[0]}".',
                self.report(file),
            )

    def report(self, file: str, of: str = "") -> Report:
        """Begin the report of an import with these columns."""
        unused = [column for column in self._entries.columns if column not in self._places and column != KEY_COLUMN]
        return Report(file, {column: place.field for column, place in self._places.items()}, unused, self._fields, of)

    def texts(self, *fields: str) -> list[str]:
        """Return all that the file gives for these fields, from which its way of writing them can be told."""
        columns = {column for field in fields for column in self.of(field)}
        return [cell.text for row in self._entries.rows for cell in row.cells if cell.column in columns]

    def values(self, entry: Entry) -> "Values":
        if entry.fault:
            raise Refused(entry.fault)
        found: dict[str, list[tuple[_Rank, Cell]]] = defaultdict(list)
        for cell in entry.cells:
            if (place := self._places.get(cell.column)) and cell.text not in PLACEHOLDERS:
                if _SPREADSHEET_ERROR.fullmatch(cell.text):
                    raise Refused(f"{cell.column} shows the spreadsheet error {cell.text}. Fix or empty the cell.")
                found[place.field].append((place.rank, cell))
        return Values({field: sorted(cells, key=lambda ranked: ranked[0]) for field, cells in found.items()})


class Values:
    """One row's cells by field. Empty ones are absent."""

    def __init__(self, found: dict[str, list[tuple[_Rank, Cell]]]) -> None:
        self._found = found

    @classmethod
    def of(cls, field: str, cells: list[Cell]) -> "Values":
        return cls({field: [((0, False, False), cell) for cell in cells]})

    def all(self, field: str) -> list[Cell]:
        return [cell for _, cell in self._found.get(field, ())]

    def best(self, field: str) -> list[Cell]:
        """Return the cells of the best-named column that is filled, and of its numbered fellows."""
        found = self._found.get(field, [])
        return [cell for rank, cell in found if rank[0] == found[0][0][0]]

    def one(self, field: str) -> Cell | None:
        found = self._found.get(field, [])
        cells = [cell for rank, cell in found if rank == found[0][0]]
        if other := next((cell for cell in cells if cell.text != cells[0].text), None):
            raise Refused(
                f"{other.column} is given twice, as {quoted(cells[0].text)} and {quoted(other.text)}. Keep one."
            )
        return cells[0] if cells else None


def names_of(columns: Sequence[str], most: int = 40) -> str:
    more = f" and {len(columns) - most} more" if len(columns) > most else ""
    return ", ".join(quoted(column) for column in columns[:most]) + more
