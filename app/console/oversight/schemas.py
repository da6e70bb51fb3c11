"""What the oversight routes share: the shape of an id, a period, and reads that enter the access log."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Annotated, TypeVar

from fastapi import Response
from pydantic import BaseModel, ConfigDict, StringConstraints

from handover.store import Memory, Store
from memory.audit.access_log import AccessKind
from memory.identity.scopes import Operator, StaffScope
from memory.kit.periods import Period

Shown = TypeVar("Shown")
Id = Annotated[str, StringConstraints(pattern=r"^[a-z]{3}_[0-9a-f]{1,64}$")]

USUAL_DAYS = 30


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=2000)


def period_of(memory: Memory, by: Operator, first: date | None, last: date | None) -> Period:
    """Without a first day, it is the last 30."""
    zone = memory.tenants.describe(by).timezone
    one_day = Period(last or (today := memory.now.astimezone(zone).date()), last or today, zone)
    return Period(first or one_day.last - timedelta(USUAL_DAYS - 1), one_day.last, zone)


async def looked_at(
    store: Store,
    by: StaffScope,
    kind: AccessKind,
    read: Callable[[Memory], Shown],
    whose: Callable[[Shown], Iterable[str | None]],
) -> Shown:
    """Nothing is shown until the look is on record. The read is apart, so that it holds up no writer."""
    shown = await store.read(read)
    if owners := [owner for owner in whose(shown) if owner]:
        await store.write(lambda memory: memory.access_log.note(by, kind, owners))
    return shown


def download(name: str, content: bytes, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(content, media_type=media_type, headers=headers)
