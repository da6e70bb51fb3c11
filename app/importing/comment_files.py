"""Comments that come in a file of their own, as Salesforce's CaseComment.csv does."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from app.importing.columns import bare, names_of, vocabulary
from app.importing.comments import comments_in
from app.importing.dates import Dates
from app.importing.entries import Entries, Entry
from app.importing.files import Export
from app.importing.reading import Options, read_export
from app.importing.salesforce import both_forms
from app.importing.values import is_true, reference
from memory.issues.tickets import Comment
from memory.kit.errors import Refused

_IDS = ("id", "caseid", "ticketid", "casenumber", "ticketnumber")
_UNDATED = datetime.max.replace(tzinfo=UTC)


class CommentFile:
    def __init__(self, path: Export, tickets: Sequence[Entry], options: Options, zone: ZoneInfo, region: str) -> None:
        entries, columns = read_export(path, vocabulary().comments, Options(encoding=options.encoding))
        needed = {"ticket": "ParentId", "comment": "CommentBody", "comment_public": "IsPublished"}
        if lacking := [column for field, column in needed.items() if not columns.of(field)]:
            raise Refused(f"{path} has no column {' or '.join(lacking)}. It has: {names_of(entries.columns)}.")
        dates = Dates(columns.texts("written_at"), options.date_order, zone, region)
        self._comments: dict[str, list[tuple[datetime, Comment]]] = defaultdict(list)
        named = set()
        for entry in entries.rows:
            try:
                values = columns.values(entry)
                named.add(ticket := _key(reference(values.one("ticket"))))
                if is_true(values.one("comment_public")) and not is_true(values.one("is_deleted")):
                    at = dates.moment(values.one("written_at")) or _UNDATED
                    self._comments[ticket] += [(at, comment) for comment in comments_in(values)]
            except Refused as refusal:
                raise Refused(f"{path}, line {entry.line}: {refusal}") from refusal
        if not any(named.intersection(_keys(entry)) for entry in tickets):
            raise Refused(f"No comment in {path} belongs to one of these tickets. Export them with their Id column.")

    def of(self, ticket: Entry) -> tuple[Comment, ...]:
        dated = (one for key in _keys(ticket) for one in self._comments.get(key, ()))
        return tuple(comment for _, comment in sorted(dated, key=lambda one: one[0]))


def refuse_comments_alone(entries: Entries, path: Export) -> None:
    if {"parentid", "commentbody"} <= set(map(bare, entries.columns)):
        raise Refused(
            f"{path} holds only comments. Import them with their cases: "
            f"tellonce import tickets Case.csv --comments {path.name}"
        )


def _keys(ticket: Entry) -> list[str]:
    return [*dict.fromkeys(_key(cell.text) for cell in ticket.cells if bare(cell.column) in _IDS)]


def _key(text: str) -> str:
    """A report gives a case's id in 15 characters, and an export in 18."""
    return forms[0] if (forms := both_forms(text)) else text
