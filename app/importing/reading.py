"""Opening an export of any kind, and the choices that settle what it leaves open."""

import re
from dataclasses import dataclass

from app.importing.columns import Columns, KindNames, Names, bare, listed
from app.importing.dates import DateOrder
from app.importing.entries import Entries, table_entries
from app.importing.files import Export, as_text, read_bytes
from app.importing.nested import json_entries
from app.importing.progress import Watcher, unwatched
from app.importing.tables import is_workbook, parse_table
from app.importing.values import DecimalMark
from app.importing.vcards import CARD_START, vcard_entries
from memory.identity.scopes import Operator
from memory.kit.errors import Refused

_JSON_START = re.compile(r'\s*(\{|\[\s*[\[{\]"])')


@dataclass(frozen=True)
class Options:
    dry_run: bool = False
    skip_refused: bool = False
    mapped: tuple[str, ...] = ()
    """Each is `COLUMN=FIELD`, or `COLUMN=` to leave a column out."""
    sheet: str | None = None
    encoding: str | None = None
    region: str | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    kind: str | None = None
    closed: tuple[str, ...] = ()
    by: Operator | None = None
    """Under whose name the import is logged."""
    progress: Watcher = unwatched
    comments: Export | None = None
    """A file of the tickets' comments, one to a row."""


def read_export(path: Export, kind: KindNames, options: Options) -> tuple[Entries, Columns]:
    """The content tells the format, since exports are often saved under another ending."""
    data, file, names = read_bytes(path), str(path), Names(kind.fields, options.mapped, kind.ignored)
    text = "" if is_workbook(data) else as_text(data, file, options.encoding)
    if CARD_START.match(text.lstrip()):
        entries = vcard_entries(text, file)
    elif _JSON_START.match(text) or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        lists = {bare(name) for name in ([options.sheet] if options.sheet else listed(kind.lists))}
        entries = json_entries(text, file, names.knows, lambda key: bare(key) in lists)
    else:
        entries = table_entries(parse_table(data, file, names.knows, sheet=options.sheet, encoding=options.encoding))
    if not entries.rows:
        raise Refused(f"{file} holds no rows.")
    return entries, names.place(entries, file)
