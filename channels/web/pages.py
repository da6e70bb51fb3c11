"""Serves a page under a policy that lets it run its own scripts and nothing else."""

from importlib.resources import files

from fastapi import Response
from fastapi.responses import HTMLResponse

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"


def page(name: str, *, framed_by: str = "'none'") -> HTMLResponse:
    return HTMLResponse(
        files("static").joinpath(name).read_text(encoding="utf-8"),
        headers={
            "Content-Security-Policy": f"{_POLICY}; frame-ancestors {framed_by}",
            "Cache-Control": "no-cache",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        },
    )


async def no_store(response: Response) -> None:
    """A dependency for routes whose answers must not stay in a browser's cache."""
    response.headers["Cache-Control"] = "no-store"
