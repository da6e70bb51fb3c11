"""JSON and JSON Lines: finding the entries in a document, and flattening each into cells."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from app.importing.entries import Cell, Entries, Entry
from app.importing.tables import MAX_COLUMNS, MAX_ROWS, Known, Number, Verbatim, tidied
from memory.kit.errors import Refused

MAX_DEPTH = 20
KEY_COLUMN = "(key)"

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]\n]')
_GAP = re.compile(r"\s*")
_ENVELOPES = frozenset({"data", "node", "result", "record", "fields", "attributes", "properties"})


@dataclass(frozen=True)
class _Object:
    line: int
    pairs: list[tuple[str, "_Value"]]


_Value = _Object | list["_Value"] | str | bool | None


def json_entries(text: str, name: str, known: Known, names_the_kind: Callable[[str], bool]) -> Entries:
    """`names_the_kind` accepts a key, such as `orders`, under which the wanted entries stand."""
    finder = _Finder(name, known, names_the_kind)
    entries = Entries.of(
        [entry for line, document in _documents(text, name) for entry in finder.within(document, line)]
    )
    if len(entries.rows) > MAX_ROWS or len(entries.columns) > MAX_COLUMNS:
        raise Refused(f"{name} has more than {MAX_ROWS:,} entries or {MAX_COLUMNS:,} different keys. Split it.")
    return entries


class _Finder:
    def __init__(self, name: str, known: Known, names_the_kind: Callable[[str], bool]) -> None:
        self._name = name
        self._known = known
        self._names_the_kind = names_the_kind

    def within(self, value: _Value, line: int, *, listed: bool = False) -> Iterator[Entry]:
        if isinstance(value, list):
            for element in value:
                yield from self.within(element, line, listed=True)
        elif not isinstance(value, _Object):
            yield Entry(line, (), "A list holds a bare value. Each entry must be an object with named values.")
        elif value.pairs:
            yield from self._in_object(value, listed=listed)

    def _in_object(self, found: _Object, *, listed: bool) -> Iterator[Entry]:
        inner = {key: value for key, value in found.pairs if isinstance(value, _Object) or _holds_objects(value)}
        wanted = [key for key, value in found.pairs if isinstance(value, list) and self._names_the_kind(key)]
        wanted = [key for key in wanted if key in inner or not dict(found.pairs)[key]]
        # A ticket may list its own conversations.
        if wanted and "subject" not in dict(found.pairs):
            # Orders inside a customer belong to that customer.
            owner = tuple(
                Cell(f"customer.{key.removeprefix('customer_')}", tidied(value))
                for key, value in found.pairs
                if isinstance(value, str) and self._known(f"customer.{key.removeprefix('customer_')}")
            )
            users = _side_loaded_users(inner.get("users"))
            for key in wanted:
                for entry in self.within(inner.get(key, []), found.line):
                    requester = next((cell.text for cell in entry.cells if cell.column == "requester_id"), "")
                    yield Entry(entry.line, entry.cells + owner + users.get(requester, ()), entry.fault)
        elif len(found.pairs) == 1 and inner and (found.pairs[0][0] in _ENVELOPES or self._names_the_kind(*inner)):
            yield from self.within(found.pairs[0][1], found.line, listed=listed)
        elif listed or not inner or self._is_entry(found):
            yield Entry(found.line, tuple(_cells(found)))
        elif all(isinstance(value, _Object) and self._is_entry(value) for _, value in found.pairs):
            for key, value in found.pairs:
                if isinstance(value, _Object):
                    yield Entry(value.line, (*_cells(value), Cell(KEY_COLUMN, tidied(key))))
        else:
            lists = [key for key, value in inner.items() if isinstance(value, list)]
            lists = lists or [key for key in inner if key in _ENVELOPES or self._names_the_kind(key)] or list(inner)
            if len(lists) > 1:
                raise Refused(f"{self._name} holds several lists: {', '.join(lists[:10])}. Name one with --sheet.")
            yield from self.within(inner[lists[0]], found.line)

    def _is_entry(self, found: _Object) -> bool:
        """An envelope may have a `status` and a `total` beside its list, but it has no id and no mail address."""
        return any(
            isinstance(value, str) and self._known(key) and re.search("id$|mail|phone|name$|number$", key.lower())
            for key, value in found.pairs
        )


def _side_loaded_users(users: _Value) -> dict[str, tuple[Cell, ...]]:
    """Zendesk lists the people beside the tickets, which name them by number."""
    found = {}
    for user in users if isinstance(users, list) else ():
        cells = {cell.column: cell for cell in _cells(user, "requester")}
        if number := cells.get("requester.id"):
            named = ("requester.external_id", "requester.email", "requester.phone")
            found[number.text] = tuple(cells[column] for column in named if column in cells)
    return found


def _holds_objects(value: _Value) -> bool:
    return isinstance(value, list) and any(isinstance(element, _Object) for element in value)


def _cells(value: _Value, path: str = "", part: int = 0) -> Iterator[Cell]:
    if isinstance(value, _Object):
        for key, inner in value.pairs:
            yield from _cells(inner, f"{path}.{tidied(key)}" if path else tidied(key), part)
    elif isinstance(value, list):
        for position, inner in enumerate(value, 1):
            yield from _cells(inner, path, part or position)
    elif isinstance(value, bool):
        yield Cell(path, str(value).lower(), part)
    else:
        yield Cell(path, value if isinstance(value, Number) else Verbatim(tidied(value or "")), part)


def _documents(text: str, name: str) -> Iterator[tuple[int, _Value]]:
    """Numbers stay as they were written, so that a long id or a price loses no digit."""
    lines = _object_lines(text, name)
    decoder = json.JSONDecoder(
        object_pairs_hook=lambda pairs: _Object(next(lines), pairs),
        parse_float=Number,
        parse_int=Number,
        parse_constant=str,
        strict=False,
    )
    line, counted, at = 1, 0, 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise Refused(f"{name}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}.") from error
        yield line, document


def _object_lines(text: str, name: str) -> Iterator[int]:
    """Return the first line of each object, in the order in which a parser finishes them."""
    line, opened, closed = 1, [], []
    for token in _TOKEN.finditer(text):
        line += token[0].count("\n")
        if token[0] in ("{", "["):
            opened.append(line)
            if len(opened) > MAX_DEPTH:
                raise Refused(f"{name}, line {line}: nested more than {MAX_DEPTH} levels deep.")
        elif token[0] in ("}", "]") and opened:
            start = opened.pop()
            closed += [start] if token[0] == "}" else []
    return iter(closed)
