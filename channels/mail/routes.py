"""The page behind a link in a mail. Scanners open every link, so opening it does nothing: only its buttons do."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from string import Template
from typing import Annotated, Literal, Protocol

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse

from channels.web.pages import page


@dataclass(frozen=True)
class Page:
    language: str
    title: str
    paragraphs: Sequence[str]
    quoted: Sequence[str] = ()
    changes: tuple[str, Sequence[str]] = ("", ())
    """A heading, and what stands under it."""
    question: str | None = None
    buttons: tuple[str, str] | None = None
    """Yes and no."""
    spent: bool = False


class Links(Protocol):
    async def show(self, token: str) -> Page: ...

    async def confirm(self, token: str) -> Page: ...

    async def deny(self, token: str) -> Page: ...


def mail_routes(links: Links) -> APIRouter:
    router = APIRouter(prefix="/mail/confirm", include_in_schema=False)

    @router.get("/{token}")
    async def show(token: str) -> HTMLResponse:
        return _rendered(await links.show(token))

    @router.post("/{token}")
    async def press(token: str, answer: Annotated[Literal["yes", "no"], Form()]) -> HTMLResponse:
        return _rendered(await (links.confirm if answer == "yes" else links.deny)(token))

    return router


def _rendered(shown: Page) -> HTMLResponse:
    """It is made on the server, as the browser inside a mail program may run no script."""
    parts = [_tags("p", shown.paragraphs), _tags("blockquote", shown.quoted)]
    if shown.changes[1]:
        parts += [_tags("h2", shown.changes[:1]), f"<ul>{_tags('li', shown.changes[1])}</ul>"]
    if shown.question:
        parts.append(_tags("h2", [shown.question]))
    if shown.buttons:
        yes, no = map(escape, shown.buttons)
        parts.append(
            f'<form method="post"><button class="button primary" name="answer" value="yes">{yes}</button>'
            f'<button class="button" name="answer" value="no">{no}</button></form>'
        )
    blank = page("mail/confirm.html")
    text = Template(bytes(blank.body).decode()).substitute(
        language=shown.language, title=escape(shown.title), content="".join(parts)
    )
    headers = {name: value for name, value in blank.headers.items() if name != "content-length"}
    return HTMLResponse(text, 410 if shown.spent else 200, headers | {"cache-control": "no-store"})


def _tags(tag: str, texts: Sequence[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
