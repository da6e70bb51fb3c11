"""Reads one file or page, of any format that is taken, into drafts of articles."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from bs4.dammit import EncodingDetector

from app.importing.files import as_text
from app.importing.knowledge.html import read_html
from app.importing.knowledge.pairs import answer_as_markdown, read_pairs
from app.importing.knowledge.pdf import read_pdf
from app.importing.knowledge.sections import Document, articles_of
from app.importing.knowledge.text import read_markdown, read_plain
from app.importing.knowledge.word import read_word
from memory.kit.errors import Refused
from memory.knowledge.drafts import Draft

MAX_TEXT_BYTES = 10_000_000
TABLES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".md", ".markdown", ".mdx", ".html", ".htm", ".pdf", ".docx", ".txt", *TABLES)


@dataclass(frozen=True)
class Reading:
    """What the operator said of how to read the files."""

    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class File:
    name: str
    """What an error calls it."""
    origin: str
    """Its path within the folder, or its address."""
    suffix: str
    data: bytes
    url: str | None = None


def drafts_of(file: File, reading: Reading) -> list[Draft]:
    if file.suffix not in SUFFIXES:
        raise Refused(f"{file.name} is of a kind that cannot be read. Save it as one of: {', '.join(SUFFIXES)}.")
    stem = " ".join(re.split(r"[-_\s]+", PurePosixPath(file.origin).stem)).strip()
    try:
        if file.suffix in TABLES:
            return _from_table(file, reading)
        document = _document(file, reading)
        document = Document(_tidy(document.title), _tidy(document.markdown))
        articles = list(articles_of(document, file.name, stem[:1].upper() + stem[1:]))
    except RecursionError as error:
        raise Refused(f"{file.name} is nested too deeply to be read.") from error
    return [_draft(file, file.name, title, text) for title, text in articles]


def _document(file: File, reading: Reading) -> Document:
    if file.suffix == ".pdf":
        return read_pdf(file.data, file.name)
    if file.suffix == ".docx":
        return read_word(file.data, file.name)
    if len(file.data) > MAX_TEXT_BYTES:
        raise Refused(f"{file.name} has more than {MAX_TEXT_BYTES // 1_000_000} MB of text. Split it.")
    if file.suffix in (".html", ".htm"):
        declared = EncodingDetector.find_declared_encoding(file.data, is_html=True)
        return read_html(as_text(file.data, file.name, reading.encoding or declared), file.url)
    text = as_text(file.data, file.name, reading.encoding)
    return read_plain(text) if file.suffix == ".txt" else read_markdown(text, file.name)


def _from_table(file: File, reading: Reading) -> list[Draft]:
    drafts: dict[str, tuple[int, Draft]] = {}
    for pair in read_pairs(file.data, file.name, sheet=reading.sheet, encoding=reading.encoding):
        draft = _draft(file, f"{file.name}, line {pair.line}", pair.question, _tidy(answer_as_markdown(pair.answer)))
        line, earlier = drafts.setdefault(draft.title.casefold(), (pair.line, draft))
        if earlier.text != draft.text:
            raise Refused(f'{file.name}, lines {line} and {pair.line}: "{draft.title}" has two answers. Keep one.')
    return [draft for _, draft in drafts.values()]


def _draft(file: File, place: str, title: str, text: str) -> Draft:
    try:
        return Draft.of(title, text, origin=file.origin, url=file.url)
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from refusal


def _tidy(text: str) -> str:
    return re.sub("[\u200b\u2060\ufeff\u00ad]", "", unicodedata.normalize("NFC", text)).replace("\u00a0", " ")
