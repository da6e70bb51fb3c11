"""vCard 2.1, 3.0 and 4.0, as phones and address books export them."""

import quopri
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

import vobject

from app.importing.entries import Cell, Entries, Entry
from app.importing.labels import is_a_machines, is_somebody_elses
from app.importing.tables import MAX_ROWS, tidied
from memory.kit.errors import Refused

# Files that were joined end to end may lack a line break between their cards, or have a byte-order mark there.
CARD_START = re.compile(r"(?:^|(?<=END:VCARD))[ \t\ufeff]*BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
# Space at the end of another line may be part of a value that is folded there.
_BLANK_ENDS = re.compile(r"^((?:BEGIN|VERSION|END):\S*|)[ \t]+$", re.IGNORECASE | re.MULTILINE)
_PROPERTY = re.compile(r'(?:[\w-]+\.)?([\w-]+)(?:;(?:"[^"]*"|[^":])*)?:.*', re.DOTALL)
# Android writes a label that is not ASCII as a parameter in brackets, which no version of the format allows.
_ANDROID_LABEL = re.compile(r";X-CUSTOM\(([^()]*)\)", re.IGNORECASE)
_NOT_READ = frozenset({"prodid", "rev", "photo", "logo", "sound", "key", "agent"})
_SEVERAL = frozenset({"email", "tel"})


def vcard_entries(text: str, name: str) -> Entries:
    text = re.sub(r"\r*\n|\r", "\n", text)
    starts = [match.start() for match in CARD_START.finditer(text)]
    if len(starts) > MAX_ROWS:
        raise Refused(f"{name} has more than {MAX_ROWS:,} cards. Split it.")
    entries, line = [], 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            if not _is_group(properties := _properties(text[start:end])):
                entries.append(Entry(line, tuple(_cells(properties))))
        except (vobject.base.VObjectError, ValueError, LookupError, AttributeError):
            entries.append(Entry(line, (), "The card is damaged or cut short. Export it again."))
        line += text.count("\n", start, end)
    return Entries.of(entries)


def _properties(card: str) -> list[Any]:
    card = _BLANK_ENDS.sub(r"\1", card.lstrip(" \t\ufeff"))
    if card.upper().startswith("BEGIN:VCARD\n\n"):
        card = card.replace("\n\n", "\n")
    lines = []
    for line, _ in vobject.base.getLogicalLines(StringIO(card), allowQP=True):
        found = _PROPERTY.fullmatch(_ANDROID_LABEL.sub(_as_type, line))
        # The lines of a picture in version 2.1 need not be indented.
        if found is None and not re.fullmatch(r"[\w+/=\s]*", line):
            raise ValueError("not a property")
        if found and found[1].lower() not in _NOT_READ:
            lines.append(f"{found[0]}\n")
    return list(vobject.readOne("".join(lines), allowQP=True).getChildren())


def _as_type(android_label: re.Match[str]) -> str:
    label = quopri.decodestring(android_label[1].rpartition(",")[2].encode()).decode(errors="replace")
    return ";TYPE=" + "-".join(["X", *re.findall(r"\w+", label)])


def _is_group(properties: list[Any]) -> bool:
    return any(one.name.upper().endswith("KIND") and str(one.value).lower() == "group" for one in properties)


def _cells(properties: list[Any]) -> Iterator[Cell]:
    labels = {one.group.lower(): one.value for one in properties if one.group and one.name.upper() == "X-ABLABEL"}
    taken = {"version", "x-ablabel"}
    # Addresses keep their order, since the first is the customer's id.
    for one in sorted(properties, key=lambda one: 0 if one.name.lower() in _SEVERAL else _preference(one)):
        kind, value = one.name.lower(), one.value
        if kind in taken:
            continue
        taken |= {kind} - _SEVERAL
        if kind == "n":
            for column, part in (("given", value.given), ("middle", value.additional), ("family", value.family)):
                yield Cell(f"{column} name", _text(part))
        elif kind == "adr":
            yield Cell("country", _text(value.country))
        elif kind == "nickname":
            yield Cell(one.name, _text(value).partition(",")[0])
        elif kind == "org":
            yield Cell("ORG", _text(value[:1]))
        elif isinstance(value, str):
            label = f"{_types(one)} {labels.get((one.group or '').lower(), '')}"
            is_fax = kind == "tel" and is_a_machines(label) and not re.search("voice|cell", _types(one))
            if not is_fax and not (kind in _SEVERAL and is_somebody_elses(label)):
                yield Cell(one.name, _text(value))


def _types(one: Any) -> str:
    return " ".join([*one.params.get("TYPE", ()), *one.singletonparams]).lower()


def _preference(one: Any) -> int:
    """Of a language, a title or a name that is given several times, the lowest counts."""
    given = "".join(one.params.get("PREF", ()))
    return int(given) if given.isdecimal() else 1 if "pref" in _types(one) else 101


def _text(value: str | list[str]) -> str:
    return tidied(value if isinstance(value, str) else " ".join(value))
