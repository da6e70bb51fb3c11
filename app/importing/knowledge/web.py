"""Fetches a page, or every page of a sitemap. It never leaves the site that the operator named."""

import gzip
import io
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import PurePosixPath
from xml.etree.ElementTree import ParseError

import httpx
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from app.importing.knowledge.formats import SUFFIXES, File
from memory.kit.backoff import Backoff, retry_after
from memory.kit.errors import Refused
from memory.kit.http import read_within

MAX_PAGES = 10_000
MAX_SITEMAPS = 100
MAX_BYTES = 50_000_000
MAX_REDIRECTS = 5
TIMEOUT_SECONDS = 30
MAX_SECONDS_A_PAGE = 120
RETRIES = Backoff(timedelta(seconds=2), longest=timedelta(minutes=1), max_attempts=4)
_SUFFIX_OF = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Page:
    file: File
    charset: str | None


class _NotThere(Refused):
    """A page that a sitemap may list without the import failing."""

    def __init__(self, url: httpx.URL, reason: str) -> None:
        super().__init__(f"{_shown(url)}: {reason}.")
        self.skipped = Skipped(_shown(url), reason)


def site_of(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL as error:
        raise Refused(f"{address} is not a web address: {error}") from error
    if url.scheme not in ("http", "https") or not url.host:
        raise Refused(f"{address} is not a web address that starts with https:// or http://.")
    return url


def pages_at(
    address: str, new_client: Callable[..., httpx.Client] = httpx.Client, most: int = MAX_PAGES
) -> Iterator[Page | Skipped]:
    start = site_of(address)
    with new_client(timeout=TIMEOUT_SECONDS, headers={"User-Agent": "Tellonce"}, auth=_sign_in(start)) as client:
        site = _Site(client, start)
        first = site.fetch(start)
        if not _is_sitemap(first.file):
            yield first
            return
        for listed in site.listed(first.file, most):
            try:
                page = site.fetch(site_of(listed))
            except _NotThere as absent:
                yield absent.skipped
            else:
                yield page if page.file.suffix in SUFFIXES else Skipped(listed, "not a kind of file that is read")


class _Site:
    def __init__(self, client: httpx.Client, start: httpx.URL) -> None:
        self._client = client
        self._start = start

    def listed(self, sitemap: File, most: int) -> list[str]:
        pages: dict[str, None] = {}
        sitemaps = [sitemap.origin]
        for number, address in enumerate(sitemaps):
            is_index, entries = _entries(self.fetch(site_of(address)).file if number else sitemap)
            if is_index:
                sitemaps += [entry for entry in dict.fromkeys(entries) if entry not in sitemaps[: MAX_SITEMAPS + 1]]
            else:
                pages |= dict.fromkeys(entries)
            if len(pages) > most or len(sitemaps) > MAX_SITEMAPS:
                raise Refused(
                    f"{sitemap.name} lists more than {most:,} pages or {MAX_SITEMAPS} sitemaps. "
                    "Name the sitemap of the help centre alone."
                )
        return list(pages)

    def fetch(self, url: httpx.URL) -> Page:
        asked, redirects, attempts = url, 0, 1
        while True:
            if not self._is_own(url):
                where = f"it leads to {_shown(url)}, on another site" if redirects else "it is on another site"
                raise _NotThere(asked, where)
            response, data = self._get(url)
            if response.next_request and redirects < MAX_REDIRECTS:
                url, redirects = response.next_request.url, redirects + 1
            elif response.status_code in (429, 503) and not RETRIES.is_spent(attempts):
                wait = retry_after(response.headers.get("retry-after", ""), datetime.now(UTC))
                time.sleep((RETRIES.pause(attempts) if wait is None else min(wait, RETRIES.longest)).total_seconds())
                attempts += 1
            elif response.status_code in (404, 410):
                raise _NotThere(asked, f"the site answers {response.status_code}")
            elif response.status_code != 200:
                why = "redirects too often" if response.is_redirect else f"answers {response.status_code}"
                raise Refused(f"{_shown(asked)}: the site {why}.")
            else:
                return _page(url, response, data)

    def _get(self, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        deadline = time.monotonic() + MAX_SECONDS_A_PAGE
        try:
            with self._client.stream("GET", url) as response:
                data = read_within(response, MAX_BYTES, deadline)
        except httpx.HTTPError as error:
            raise Refused(f"{_shown(url)} cannot be fetched: {str(error) or type(error).__name__}.") from error
        if data is None:
            raise Refused(f"{_shown(url)} has over {MAX_BYTES // 1_000_000} MB, or takes over {MAX_SECONDS_A_PAGE} s.")
        return response, data

    def _is_own(self, url: httpx.URL) -> bool:
        same = (url.host.removeprefix("www."), url.port) == (self._start.host.removeprefix("www."), self._start.port)
        # A password in the address must not go out in the clear.
        return same and (
            url.scheme in ("https", self._start.scheme) or (url.scheme == "http" and not self._start.userinfo)
        )


def _sign_in(url: httpx.URL) -> tuple[str, str] | None:
    return (url.username, url.password) if url.userinfo else None


def _shown(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b"", fragment=None))


def _page(url: httpx.URL, response: httpx.Response, data: bytes) -> Page:
    kind = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    suffix = _SUFFIX_OF.get(kind) or PurePosixPath(url.path).suffix.lower() or (".txt" if kind == "text/plain" else "")
    return Page(File(_shown(url), _shown(url), suffix, data, _shown(url)), response.charset_encoding)


def _is_sitemap(file: File) -> bool:
    return file.suffix in (".xml", ".gz") or any(tag in file.data[:2000] for tag in (b"<urlset", b"<sitemapindex"))


def _entries(sitemap: File) -> tuple[bool, list[str]]:
    """Return whether it lists sitemaps rather than pages, and their addresses."""
    try:
        packed = sitemap.data.startswith(b"\x1f\x8b")
        data = gzip.GzipFile(fileobj=io.BytesIO(sitemap.data)).read(MAX_BYTES + 1) if packed else sitemap.data
        if len(data) > MAX_BYTES:
            raise Refused(f"{sitemap.name} unpacks to more than {MAX_BYTES // 1_000_000} MB.")
        root = fromstring(data.lstrip())
    except (ParseError, DefusedXmlException, OSError, EOFError, zlib.error) as error:
        raise Refused(f"{sitemap.name} is not a valid sitemap: {error}.") from error
    if (kind := root.tag.rpartition("}")[2]) not in ("urlset", "sitemapindex"):
        raise Refused(f"{sitemap.name} is not a sitemap: it starts with <{kind}>.")
    return kind == "sitemapindex", [text for loc in root.iterfind("*/{*}loc") if (text := (loc.text or "").strip())]
