"""A table of questions and their answers."""

import re
from dataclasses import dataclass

from app.importing.knowledge.html import read_html
from app.importing.knowledge.text import LIST_MARK, as_markdown
from app.importing.tables import parse_table
from memory.kit.errors import Refused

_QUESTION = ("question", "questions", "q", "pregunta", "faq", "title", "articletitle", "título", "titulo", "subject")
_ANSWER = ("answer", "answers", "a", "respuesta", "response", "reply", "body", "articlebody", "content", "text")
_MARKUP = re.compile(r"</(?:p|li|div|a|b|strong|h\d)>|<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class Pair:
    line: int
    question: str
    answer: str


def read_pairs(data: bytes, name: str, *, sheet: str | None, encoding: str | None) -> list[Pair]:
    table = parse_table(data, name, lambda cell: _key(cell) in _QUESTION + _ANSWER, sheet=sheet, encoding=encoding)
    keys = [_key(cell) for cell in table.header]
    columns = [next((key for key in names if key in keys), None) for names in (_QUESTION, _ANSWER)]
    if columns[0] is None or columns[1] is None:
        found = ", ".join(table.header)[:200]
        raise Refused(f'{name} needs a header with the columns "question" and "answer". It has: {found}.')
    if twice := next((key for key in columns if key and keys.count(key) > 1), None):
        raise Refused(f'{name} has two columns named "{twice}". Rename one.')
    pairs = []
    for row in table.rows:
        question, answer = row.cells[keys.index(columns[0])], row.cells[keys.index(columns[1])]
        if len(row.cells) > len(table.header):
            raise Refused(f"{name}, line {row.line} has more values than columns. Quote those that hold a separator.")
        if bool(question) != bool(answer):
            lacking, has = ("answer", question) if question else ("question", answer)
            raise Refused(f'{name}, line {row.line}: "{has[:60]}" has no {lacking}. Add one, or delete the row.')
        if question:
            pairs.append(Pair(row.line, question, answer))
    if not pairs:
        raise Refused(f"{name} has no rows below its header.")
    return pairs


def answer_as_markdown(answer: str) -> str:
    """Help desks export HTML. In a typed cell, a line break is meant as one."""
    if _MARKUP.search(answer):
        return read_html(answer).markdown or answer
    lines = [as_markdown(line.strip()) for line in answer.splitlines() if line.strip()]
    if len(lines) == 1 and re.search(r"(?:^|[:.] )1[.)] .+ 2[.)] ", lines[0]):
        lines = re.split(r" (?=\d{1,2}[.)] \D)", lines[0])
    ends = ("\n\n" if LIST_MARK.match(line) or line.endswith((".", "!", "?", ":")) else "\n" for line in lines)
    return "".join(line + end for line, end in zip(lines, ends, strict=True)).strip()


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
