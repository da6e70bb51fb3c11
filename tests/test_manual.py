import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from docs.generate import pages

ROOT = Path(__file__).parent.parent


def markdown_files(root):
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [
            name for name in subfolders if name[0] != "." and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        yield from (Path(folder, name) for name in names if name.endswith(".md"))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    found = tokens(page)
    titles = (found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    for token in (child for block in tokens(page) for child in block.children or ()):
        link = token.attrs.get("href") or token.attrs.get("src")
        if link and not (parts := urlsplit(link)).scheme:
            target = page.parent / unquote(parts.path) if parts.path else page
            if not target.exists() or (parts.fragment and unquote(parts.fragment) not in anchors(target)):
                yield link


def test_the_reference_pages_say_what_the_code_does():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "Run `make docs`, or `python -m docs.generate`."


def test_every_relative_link_leads_somewhere():
    broken = {str(page.relative_to(ROOT)): list(broken_links(page)) for page in markdown_files(ROOT)}

    assert "README.md" in broken
    assert {page: links for page, links in broken.items() if links} == {}


def test_a_missing_page_picture_or_heading_counts_as_broken(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A rep's `desk`\n\n[a](#a-reps-desk) [b](page.md#gone) [c](gone.md) ![d](gone.png)")

    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]
