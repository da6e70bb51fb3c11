"""A PDF as Markdown. It stores only letters and their places, so headings and paragraphs are told by size and space."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTPage, LTTextLineHorizontal
from pdfminer.pdfdocument import PDFEncryptionError

from app.importing.knowledge.sections import Document
from app.importing.knowledge.text import LIST_MARK, as_markdown
from memory.kit.errors import Refused

MAX_PAGES = 1000
MARGIN = 0.1
"""The share of a page's height, at its top and its foot, in which running heads and page numbers stand."""
_PAGE_NUMBER = re.compile(r"[\W_]*(?:p[aá]g(?:e|ina)?\.? )?#(?: ?(?:/|of|de) ?#)?[\W_]*", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5,}\s*\d+$")


@dataclass(frozen=True)
class _Line:
    text: str
    size: float
    bold: bool
    page: int
    left: float
    right: float
    bottom: float
    in_margin: bool


@contextmanager
def refusing_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except PDFEncryptionError as error:
        raise Refused(f"{name} has a password. Save a copy without one.") from error
    except Exception as error:  # pdfminer meets a damaged file with errors of any kind.
        raise Refused(f"{name} is damaged, or is not a PDF.") from error


def read_pdf(data: bytes, name: str) -> Document:
    with refusing_unreadable(name):
        layout = LAParams(all_texts=True, char_margin=4)
        pages = [list(_lines(page)) for page in extract_pages(io.BytesIO(data), "", None, MAX_PAGES + 1, True, layout)]
    if len(pages) > MAX_PAGES:
        raise Refused(f"{name} has more than {MAX_PAGES:,} pages. Split it.")
    if not (lines := _without_running_heads(pages)):
        raise Refused(f"{name} holds no text. If it is a scan, run it through text recognition (OCR) first.")
    return Document("", "\n\n".join(_blocks(lines)))


def _lines(page: LTPage) -> Iterator[_Line]:
    found = [line for line in _text_lines(page) if line.get_text().strip()]
    # A list's numbers are often laid out as a column of their own, apart from their items.
    marks = {}
    for mark in [line for line in found if LIST_MARK.fullmatch(line.get_text().strip() + " ")]:
        beside = (line for line in found if line.x0 >= mark.x1 and line.voverlap(mark) > mark.height / 3)
        if item := min(beside, key=lambda line: line.x0, default=None):
            marks[item] = mark
    for line in found:
        if line not in marks.values():
            letters = [letter for letter in line if isinstance(letter, LTChar) and letter.get_text().strip()]
            words = f"{marks[line].get_text() if line in marks else ''} {line.get_text()}"
            yield _Line(
                re.sub("[\ufb00-\ufb06]", lambda m: unicodedata.normalize("NFKC", m[0]), " ".join(words.split())),
                Counter(round(letter.size) for letter in letters).most_common(1)[0][0],
                all("bold" in letter.fontname.lower() for letter in letters),
                page.pageid,
                marks.get(line, line).x0,
                line.x1,
                line.y0,
                not MARGIN < (line.y0 + line.y1) / 2 / page.height < 1 - MARGIN,
            )


def _text_lines(item: LTItem) -> Iterator[LTTextLineHorizontal]:
    if isinstance(item, LTTextLineHorizontal):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _text_lines(child)


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    def shape(line: _Line) -> tuple[str, float]:
        return re.sub(r"\d+", "#", line.text), line.size

    body = _body_size([line for page in pages for line in page])
    seen = Counter(one for page in pages for one in {shape(line) for line in page if line.in_margin})

    def is_running(line: _Line) -> bool:
        repeated = seen[shape(line)] > max(1, len(pages) / 2)
        return line.in_margin and (repeated or line.size < 0.8 * body or bool(_PAGE_NUMBER.fullmatch(shape(line)[0])))

    return [line for page in pages for line in page if not is_running(line) and not _CONTENTS_ENTRY.search(line.text)]


def _blocks(lines: list[_Line]) -> Iterator[str]:
    body = _body_size(lines)
    larger = sorted({line.size for line in lines if line.size > body * 1.08}, reverse=True)
    pages = {page: list(on_it) for page, on_it in groupby(lines, lambda line: line.page)}
    blocks = [[lines[0]]]
    for line in lines[1:]:
        if _goes_on(blocks[-1], line, _right_edge(pages[blocks[-1][-1].page], blocks[-1][-1])):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    numbered_at = None
    for first, *rest in blocks:
        text = first.text
        for line in rest:
            text += line.text if re.search(r"\w-$", text) else f" {line.text}"
        if first.size in larger:
            yield f"{'#' * min(5, larger.index(first.size) + 1)} {text}"
        elif first.bold and len(text) < 120 and not text.endswith((".", ":")) and not LIST_MARK.match(text):
            yield f"###### {text}"
        elif numbered_at is not None and first.left > numbered_at + first.size / 2:
            yield f"    {as_markdown(text)}"
            continue
        else:
            yield as_markdown(text)
        numbered_at = first.left if re.match(r"\d+[.)] ", text) and first.size not in larger else None


def _body_size(lines: list[_Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def _right_edge(lines: list[_Line], of: _Line) -> float:
    """Return how far the lines of this one's column reach."""
    return max(line.right for line in lines if abs(line.left - of.left) < 5 * of.size)


def _goes_on(block: list[_Line], line: _Line, edge: float) -> bool:
    last = block[-1]
    if (line.size, line.bold) != (last.size, last.bold) or LIST_MARK.match(line.text):
        return False
    ended = last.text.endswith((".", "!", "?", ":"))
    if line.page != last.page or line.bottom > last.bottom:
        return not ended and line.text[0].islower()
    if last.bottom - line.bottom > 1.7 * line.size and (ended or not line.text[0].islower()):
        return False
    if LIST_MARK.match(block[0].text) and ended and line.left <= block[0].left + 1:
        return False
    # A line that had room for the next word was ended on purpose.
    had_room = edge - last.right > (len(line.text.split()[0]) + 2) * line.size * 0.7
    return line.text[0].islower() or not (had_room or last.text.endswith(("?", ":")))
