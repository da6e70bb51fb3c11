"""The text of a PDF or a picture, as rows of cells, so that a label stays beside its value."""

import io
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pytesseract
from pdfminer.high_level import extract_pages
from pdfminer.image import ImageWriter
from pdfminer.layout import LAParams, LTContainer, LTImage, LTItem, LTPage, LTTextLineHorizontal
from PIL import Image, ImageOps

from app.importing.knowledge.pdf import refusing_unreadable
from memory.kit.errors import Refused

MAX_PAGES = 20
MAX_SCANNED_PAGES = 3
MAX_PIXELS = 60_000_000
READ_AT = range(1200, 3301)
"""The length in pixels of a picture's longer side at which Tesseract reads a card or a page well."""
OCR_SECONDS = 30
PICTURES = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
LANGUAGES = ("eng", "spa")
NO_TESSERACT = (
    "Reading a picture or a scan needs Tesseract, which is not installed on the server. Install it (on Debian or "
    "Ubuntu: apt install tesseract-ocr), or upload a PDF that holds text."
)

Rows = list[list[str]]


@dataclass(frozen=True)
class _Piece:
    text: str
    left: float
    right: float
    middle: float
    """Measured from the top."""
    height: float


def read_document(name: str, content: bytes) -> Rows:
    name = " ".join(filter(str.isprintable, name.split()))[:100] or "The file"
    if not content:
        raise Refused(f"{name} is empty.")
    try:
        rows = _pdf(name, content) if b"%PDF-" in content[:1024] else _recognised(_picture(name, content, PICTURES))
    except pytesseract.TesseractNotFoundError as error:
        raise Refused(NO_TESSERACT) from error
    except RuntimeError as error:
        raise Refused(f"Tesseract could not read {name} within {OCR_SECONDS} seconds. Crop it to the text.") from error
    if not rows:
        raise Refused(f"No text could be read in {name}. A photo must be sharp, and taken straight from above.")
    return rows


def _pdf(name: str, content: bytes) -> Rows:
    with refusing_unreadable(name):
        pages = list(extract_pages(io.BytesIO(content), maxpages=MAX_PAGES + 1, laparams=LAParams(all_texts=True)))
        texts = [_rows(list(_lines(page))) for page in pages]
        scanned = [place for place, rows in enumerate(texts) if not rows][:MAX_SCANNED_PAGES]
        scans = {place: scan for place in scanned if (scan := _scan(pages[place]))}
    if len(pages) > MAX_PAGES:
        raise Refused(f"{name} has more than {MAX_PAGES} pages. Upload the pages that matter.")
    for place, scan in scans.items():
        texts[place] = _recognised(_picture(f"The scan in {name}", scan, (*PICTURES, "JPEG2000")))
    return [row for rows in texts for row in rows]


def _parts(item: LTItem) -> Iterator[LTItem]:
    yield item
    if isinstance(item, LTContainer) and not isinstance(item, LTTextLineHorizontal):
        for child in item:
            yield from _parts(child)


def _lines(page: LTPage) -> Iterator[_Piece]:
    for line in _parts(page):
        if isinstance(line, LTTextLineHorizontal) and (text := " ".join(line.get_text().split())):
            yield _Piece(text, line.x0, line.x1, -(line.y0 + line.y1) / 2, line.height)


def _scan(page: LTPage) -> bytes | None:
    images = [part for part in _parts(page) if isinstance(part, LTImage)]
    if not (largest := max(images, key=lambda image: image.width * image.height, default=None)):
        return None
    # The name comes from the file, and the writer makes a path of it.
    largest.name = "scan"
    with tempfile.TemporaryDirectory() as folder:
        return (Path(folder) / ImageWriter(folder).export_image(largest)).read_bytes()


def _picture(name: str, content: bytes, formats: tuple[str, ...]) -> Image.Image:
    too_large = Refused(f"{name} has more than {MAX_PIXELS // 10**6} megapixels. Save it smaller.")
    try:
        opened = Image.open(io.BytesIO(content), formats=formats)
        if opened.width * opened.height > MAX_PIXELS:
            raise too_large
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refused(
            f"{name} is damaged, or is none of PDF, {', '.join(PICTURES)}. Save it as one of them."
        ) from error
    grey = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("L")
    side = min(max(*grey.size, READ_AT[0]), READ_AT[-1])
    return ImageOps.autocontrast(grey.resize([max(1, side * n // max(grey.size)) for n in grey.size]))


def _recognised(picture: Image.Image) -> Rows:
    """A card is photographed any way up, and holds too little text for Tesseract to tell which by itself."""
    language = "+".join(one for one in LANGUAGES if one in pytesseract.get_languages()) or None
    best: list[_Piece] = []
    for turn in (0, 270, 90, 180):
        data = pytesseract.image_to_data(
            picture.rotate(turn, expand=True), language, output_type=pytesseract.Output.DICT, timeout=OCR_SECONDS
        )
        columns = (data[key] for key in ("text", "conf", "left", "top", "width", "height"))
        words = [word for word in zip(*columns, strict=True) if word[0].strip()]
        # Tesseract also reads words that lie on their side, whose places would make no rows.
        sure = [text for text, conf, _, _, width, height in words if conf >= 70 and len(text) > 3 and width > height]
        if sum(map(len, sure)) > 0.5 * sum(len(word[0]) for word in words):
            return _rows(_pieces(words))
        best = best or (_pieces(words) if len(sure) > 2 else [])
    return _rows(best)


def _pieces(words: Sequence[tuple[str, float, int, int, int, int]]) -> list[_Piece]:
    return [_Piece(text, x, x + width, y + height / 2, height) for text, _, x, y, width, height in words]


def _rows(pieces: Sequence[_Piece]) -> Rows:
    lines: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        above = lines[-1][-1] if lines else None
        if above and piece.middle - above.middle < max(piece.height, above.height) / 2:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    rows = []
    for line in lines:
        line.sort(key=lambda piece: piece.left)
        cells, wide = [line[0].text], 1.2 * max(piece.height for piece in line)
        for before, piece in pairwise(line):
            if piece.left - before.right > wide:
                cells.append(piece.text)
            else:
                cells[-1] += f" {piece.text}"
        rows.append(cells)
    return rows
