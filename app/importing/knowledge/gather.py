"""Reads all that a path or an address holds. Nothing is written until all of it has been read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx

from app.importing.files import Export, Upload, read_bytes
from app.importing.knowledge.formats import SUFFIXES, File, Reading, drafts_of
from app.importing.knowledge.web import Page, Skipped, pages_at, site_of
from memory.kit.errors import Refused
from memory.knowledge.drafts import MAX_ARTICLES, Draft, printable

MAX_FAULTS = 20


@dataclass
class Gathered:
    drafts: list[Draft] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def gather(place: str, reading: Reading) -> Gathered:
    return _gather(pages_at(place) if _is_address(place) else _files(Path(place)), reading, MAX_ARTICLES)


def gather_upload(upload: Upload, reading: Reading, most_articles: int) -> Gathered:
    return _gather(iter([_page(upload, upload.name)]), reading, most_articles)


def gather_site(address: str, new_client: Callable[..., httpx.Client], most_pages: int, most_articles: int) -> Gathered:
    """For an address from the console, which must never be taken for a path on the server."""
    return _gather(pages_at(address, new_client, most_pages), Reading(), most_articles)


def _gather(pages: Iterator[Page | Skipped], reading: Reading, most_articles: int) -> Gathered:
    gathered, faults = Gathered(), []
    for found in pages:
        if isinstance(found, Skipped):
            gathered.skipped.append(found)
            continue
        try:
            drafts = drafts_of(found.file, replace(reading, encoding=reading.encoding or found.charset))
        except Refused as refusal:
            faults.append(str(refusal) if found.file.name in str(refusal) else f"{found.file.name}: {refusal}")
        else:
            gathered.drafts += drafts
            gathered.skipped += [] if drafts else [Skipped(found.file.name, "it has no text of its own")]
        if len(gathered.drafts) > most_articles:
            raise Refused(f"It holds more than {most_articles:,} articles.")
        if len(faults) >= MAX_FAULTS:
            break
    if faults:
        raise Refused("\n".join(faults))
    if not gathered.drafts:
        reasons = [f"{skipped.name}: {skipped.reason}." for skipped in gathered.skipped[:MAX_FAULTS]]
        raise Refused("\n".join([*reasons, "No article was found."]))
    return gathered


def source_name(place: str) -> str:
    """Name a source after its file, its folder or its address."""
    if _is_address(place):
        url = site_of(place)
        name = url.host + re.sub(r"/sitemap[^/]*$", "", url.path)
    else:
        path = Path(place).resolve()
        name = path.name if path.is_dir() else path.stem
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


def whole_place(place: str) -> str:
    """Return it in one form, from whichever folder it is named, and without a password that its address holds."""
    if not _is_address(place):
        return printable(str(Path(place).resolve()))
    url = site_of(place)
    return url.netloc.decode() + url.path.rstrip("/")


def _is_address(place: str) -> bool:
    return "://" in place


def _page(file: Export, origin: str) -> Page:
    return Page(File(str(file), origin, file.suffix.lower(), read_bytes(file)), None)


def _files(path: Path) -> Iterator[Page | Skipped]:
    if not path.is_dir():
        yield _page(path, path.name)
        return
    yield from _within(path, path)


def _within(folder: Path, root: Path) -> Iterator[Page | Skipped]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}.") from error
    # Office keeps a lock file beside an open document, and an archive from a Mac has a folder of such leftovers.
    for path in (path for path in paths if not path.name.startswith((".", "~$", "__MACOSX"))):
        if path.is_symlink() and (path.is_dir() or not path.resolve().is_relative_to(root.resolve())):
            yield Skipped(str(path), "it is a link to a folder, or out of this one")
        elif path.is_dir():
            yield from _within(path, root)
        elif path.is_file() and path.suffix.lower() in SUFFIXES:
            yield _page(path, path.relative_to(root).as_posix())
        else:
            yield Skipped(str(path), "not a kind of file that is read")
