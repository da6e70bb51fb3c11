"""Takes in and hands out attachments, for the widget's routes and the desk's."""

import asyncio
from typing import Annotated
from urllib.parse import quote

from fastapi import Path, Query, Request, Response

from memory.conversations.attachments.uploads import Upload, inspect

FileName = Annotated[str, Query(max_length=1000)]
FileKey = Annotated[str, Query(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
FileNumber = Annotated[int, Path(ge=0, lt=2**31)]


async def received(request: Request, name: str) -> Upload:
    return await asyncio.to_thread(inspect, name, await request.body())


def download(file: Upload) -> Response:
    """A browser saves it and never shows it as a page. Were it shown all the same, it could run and load nothing."""
    return Response(
        file.content,
        media_type=file.media_type,
        headers={
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}",
            "Content-Security-Policy": "default-src 'none'; sandbox",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        },
    )
