"""A web page's own content as Markdown, without the site around it."""

import re
from itertools import accumulate
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdownify import MarkdownConverter

from app.importing.knowledge.sections import Document

_NEVER_CONTENT = (
    "script, style, noscript, template, svg, iframe, img, nav, aside, footer, input, select, textarea, dialog, "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog], [role=complementary], "
    "a.headerlink, a.anchor, a.hash-link"
)
_FURNITURE = re.compile(
    r"(?:.*[-_])?(?:breadcrumbs?|sidebar|footer|navbar|toc|cookie-?(?:banner|notice|consent|bar)|votes?|comments"
    r"|share|author|meta|related|relatives|skip-?(?:link|navigation))(?:[-_].*)?",
    re.IGNORECASE,
)
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
# A page that is mostly links lists articles, and is none.
MOST_LINKED = 0.7
MAX_DEPTH = 1000
_NESTING = re.compile(r"<(/?)(?:div|section|article|span|table|ul|ol|blockquote|font|b|i)[\s>]", re.IGNORECASE)


def read_html(html: str, url: str | None = None) -> Document:
    # The parser's time grows with the square of the depth.
    if max(accumulate(-1 if closing else 1 for closing in _NESTING.findall(html)), default=0) > MAX_DEPTH:
        raise RecursionError
    page = BeautifulSoup(html, "html5lib")
    title = re.split(r"\s+[|–—·]\s+", page.title.get_text(" ", strip=True))[0] if page.title else ""
    for tag in page.select(f"title, {_NEVER_CONTENT}"):
        tag.extract()
    content = _content(page)
    heading, size = content.find("h1"), _size(content)
    for tag in content.find_all(_is_furniture):
        # Themes put classes such as "has-sidebar" on what wraps the article too.
        if not tag.find("h1") and _size(tag) < size / 2:
            tag.extract()
    for tag in content.find_all("header"):
        if not tag.find(_HEADINGS):
            tag.extract()
    if heading is None and (outside := page.find_all("h1")):
        title = outside[-1].get_text(" ", strip=True)
    if sum(map(_size, content.find_all("a", href=True))) > MOST_LINKED * (_size(content) - _size(heading)):
        return Document(title, "")
    for tag in content.find_all(["summary", "dt"]):
        tag.name = "div" if tag.find(_HEADINGS) else "h6"
    for tag in content.find_all("dd"):
        tag.name = "div"
    for tag in content.find_all("button"):
        if tag.get_text().strip().endswith("?") and not tag.find_parent(_HEADINGS):
            tag.name = "h6"
        elif not tag.find_parent([*_HEADINGS, "p", "li"]):
            tag.extract()
    for link in content.find_all("a"):
        _keep_if_reachable(link, url)
    converter = MarkdownConverter(heading_style="atx", table_infer_header=True, bullets="-", wrap=True, wrap_width=None)
    # Text that looks like a tag, such as "<your key>", must stay text in Markdown.
    for text in content.find_all(string=re.compile("<")):
        if type(text) is NavigableString and not text.find_parent(["code", "pre", "kbd", "samp"]):
            text.replace_with(text.replace("<", r"\<"))
    return Document(title, converter.convert_soup(content))


def _content(page: BeautifulSoup) -> Tag:
    main = page.select_one("main, [role=main]") or page
    articles = main.find_all("article")
    largest = max(articles, key=_size, default=None)
    if largest and _size(largest) > 0.6 * sum(_size(one) for one in articles if not one.find_parent("article")):
        return largest
    if main is page:
        for header in page.find_all("header"):
            if len(page.find_all("h1")) > len(header.find_all("h1")):
                header.extract()
    return main


def _is_furniture(tag: Tag) -> bool:
    if tag.name not in ("div", "section", "ul", "ol", "span", "a"):
        return False
    return any(_FURNITURE.fullmatch(name) for name in tag.get_attribute_list("class"))


def _keep_if_reachable(link: Tag, url: str | None) -> None:
    href = str(link.get("href", "#"))
    try:
        address = urljoin(url or "", href)
    except ValueError:
        address = ""
    if address.startswith(("https://", "http://")) and not href.startswith("#") and not link.find_parent(_HEADINGS):
        link.attrs = {"href": address}
    else:
        link.unwrap()


def _size(tag: Tag | None) -> int:
    return len(tag.get_text(strip=True)) if tag else 0
