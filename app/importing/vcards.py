"""vCard 2.1, 3.0 and 4.0, as phones and address books export them."""

import re
from collections.abc import Iterator

import vobject

from app.importing.entries import Cell, Entries, Entry
from app.importing.tables import MAX_ROWS, tidied
from memory.errors import Refused

CARD_START = re.compile(r"^BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
# Space at the end of another line may be part of a value that is folded there.
_BLANK_ENDS = re.compile(r"^((?:BEGIN|VERSION|END):\S*|)[ \t]+$", re.IGNORECASE | re.MULTILINE)
_NOT_READ = frozenset({"version", "prodid", "rev", "photo", "logo", "sound", "key"})


def vcard_entries(text: str, name: str) -> Entries:
    text = re.sub(r"\r\n?", "\n", text)
    starts = [match.start() for match in CARD_START.finditer(text)]
    if len(starts) > MAX_ROWS:
        raise Refused(f"{name} has more than {MAX_ROWS:,} cards. Split it.")
    entries, line = [], 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            entries.append(Entry(line, tuple(_cells(text[start:end]))))
        except (vobject.base.VObjectError, ValueError, LookupError, AttributeError):
            entries.append(Entry(line, (), "The card is damaged or cut short. Export it again."))
        line += text.count("\n", start, end)
    return Entries.of(entries)


def _cells(card: str) -> Iterator[Cell]:
    for line in vobject.readOne(_BLANK_ENDS.sub(r"\1", card), allowQP=True).getChildren():
        kind, value = line.name.lower(), line.value
        types = " ".join([*line.params.get("TYPE", ()), *line.singletonparams]).lower()
        if kind == "n":
            for column, part in (("given", value.given), ("middle", value.additional), ("family", value.family)):
                yield Cell(f"{column} name", _text(part))
        elif kind == "adr":
            yield Cell("country", _text(value.country))
        elif kind == "org":
            yield Cell("ORG", _text(value[:1]))
        elif kind not in _NOT_READ and "fax" not in types and isinstance(value, str):
            yield Cell(line.name, _text(value))


def _text(value: str | list[str]) -> str:
    return tidied(value if isinstance(value, str) else " ".join(value))
