"""What was written in a ticket: its first message, and the comments that the customer could see."""

import re
from dataclasses import replace

from app.importing.columns import Values, bare
from app.importing.entries import Cell, Entry
from app.importing.values import is_false, is_true, one_line
from channels.mail.html_text import text_of_html
from channels.mail.reply_text import own_words
from memory.issues.tickets import MAX_TEXT_CHARS, Comment, Commenter

_HTML = re.compile(
    r"</?(p|div|br|li|ul|ol|tr|td|table|h\d|blockquote|body|html|a|b|i|u|em|strong|span|font|img|code|pre)"
    r"(\s[^<>]*)?/?>",
    re.IGNORECASE,
)
# Chatwoot numbers its messages' types: 0 came in, 1 went out, 2 is an activity and 3 a template.
_CUSTOMER = frozenset({"user", "lead", "contact", "visitor", "customer", "enduser", "incoming", "true", "0"})
_STAFF = frozenset({"admin", "agent", "team", "bot", "staff", "outgoing", "false", "1"})
_NOT_SAID = frozenset({"activity", "template", "2", "3"})


def text_in(cell: Cell | None) -> str:
    text = cell.text[: 50 * MAX_TEXT_CHARS] if cell else ""
    return text_of_html(text) if _HTML.search(text) else text


def words_in(cell: Cell | None) -> str:
    """Return a message on one line, without its HTML, its signature and the mail that it quotes."""
    text = text_in(cell)
    return one_line(own_words(text, is_reply=False).text or text)


def without_staff_as_author(entry: Entry) -> Entry:
    """An Intercom conversation may open with the company's message, whose author and words are not the customer's."""
    if not any(cell.column == "source.author.type" and bare(cell.text) in _STAFF for cell in entry.cells):
        return entry
    return replace(entry, cells=tuple(cell for cell in entry.cells if not cell.column.startswith("source.")))


def comments_in(row: Values) -> list[Comment]:
    """Private notes are not read: the assistant may say what it keeps, and the customer may download it."""
    authors, private = _by_part(row, "comment_author"), _private_parts(row)
    requester = {cell.text.casefold() for field in ("contact_id", "email") for cell in row.all(field)}
    comments = []
    for cell in row.best("comment"):
        author = authors.get(cell.part)
        if cell.part not in private and not (author and _is_type(author) and bare(author.text) in _NOT_SAID):
            comments.append(Comment(_commenter(author, requester), words_in(cell)))
    return [comment for comment in comments if comment.text]


def description_in(row: Values) -> str:
    """Zendesk gives a ticket's first comment as its description, even if that was a private note."""
    description, private = words_in(row.one("description")), _private_parts(row)
    is_note = any(cell.part in private and words_in(cell) == description for cell in row.all("comment"))
    return "" if is_note else description


def _private_parts(row: Values) -> set[int]:
    return {
        *(part for part, cell in _by_part(row, "comment_public").items() if is_false(cell)),
        *(part for part, cell in _by_part(row, "comment_private").items() if is_true(cell)),
        *(part for part, cell in _by_part(row, "comment_type").items() if bare(cell.text).startswith("note")),
    }


def _by_part(row: Values, field: str) -> dict[int, Cell]:
    return {cell.part: cell for cell in reversed(row.all(field))}


def _is_type(author: Cell) -> bool:
    return not bare(author.column).endswith(("id", "email"))


def _commenter(author: Cell | None, requester: set[str]) -> Commenter:
    if author is None:
        return Commenter.UNKNOWN
    if author.text.casefold() in requester and not _is_type(author):
        return Commenter.CUSTOMER
    if not _is_type(author):
        # Somebody in copy is no member of staff, and an id does not tell the two apart.
        return Commenter.OTHER if requester else Commenter.UNKNOWN
    role = bare(author.text)
    return Commenter.CUSTOMER if role in _CUSTOMER else Commenter.OTHER if role in _STAFF else Commenter.UNKNOWN
