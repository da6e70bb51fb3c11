"""Where helpdesks call in, and what the desk shows of a delivery."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import ValidationError

from channels.web.pages import no_store
from handover.helpdesks import chatwoot, webhook, zendesk
from handover.helpdesks.deliveries import Delivery
from handover.helpdesks.incoming import Bridge, take_news
from handover.helpdesks.settings import Helpdesk
from handover.staff_sessions import SameOrigin, Sessions
from handover.store import Memory, Store
from memory.identity.scopes import StaffScope, TenantScope
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import ConversationId

TOLERANCE = timedelta(minutes=5)
_SIGNED_AT = {"chatwoot": chatwoot.signed_at, "zendesk": zendesk.signed_at, "webhook": webhook.signed_at}
_REFERENCE_IN = {"chatwoot": chatwoot.reference_in, "zendesk": zendesk.reference_in}


def helpdesk_routes(store: Store, voice: Bridge, public_url: str | None) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post("/helpdesks/{tenant}/{name}", status_code=204)
    async def called(tenant: str, name: str, request: Request) -> None:
        body = await request.body()
        scope, helpdesk = await store.read(lambda memory: _signer(memory, tenant, name, request.headers, body))
        try:
            if reference_in := _REFERENCE_IN.get(helpdesk.endpoint.kind):
                reference = reference_in(body)
                await store.write(lambda memory: _ask_soon(memory, scope, name, reference))
                return
            news = webhook.news_in(request.headers, body)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refused(f"{'.'.join(map(str, fault['loc'])) or 'The body'}: {fault['msg']}.") from None

        def take(memory: Memory) -> ConversationId:
            deliveries = memory.deliveries
            if (row := deliveries.with_reference(scope, name, news.ticket.reference)) is None or row.erased:
                raise NotFound("There is no such handover.")
            visit = memory.visits.get(scope, ConversationId(row.subject))
            row = deliveries.row(row.id)
            take_news(memory, voice, helpdesk, row, news)
            if not row.live:
                deliveries.rest(row, None)
            return visit.conversation

        voice.wake(scope.tenant, await store.write(take))

    desk = APIRouter(prefix="/desk/api", dependencies=[Depends(SameOrigin(public_url)), Depends(no_store)])
    Staff = Annotated[StaffScope, Depends(Sessions(store).staff)]

    @desk.get("/conversations/{conversation}/deliveries")
    async def deliveries(staff: Staff, conversation: ConversationId) -> list[Delivery]:
        return await store.read(lambda memory: memory.deliveries.of(memory.visits.get(staff, conversation)))

    @desk.post("/deliveries/{delivery}/retry")
    async def retry(staff: Staff, delivery: str) -> None:
        await store.write(lambda memory: memory.deliveries.retry(staff, delivery))

    router.include_router(desk)
    return router


def _signer(
    memory: Memory, tenant: str, name: str, headers: Mapping[str, str], body: bytes
) -> tuple[TenantScope, Helpdesk]:
    """A name that does not exist is refused in the same words as a wrong signature."""
    with suppress(NotFound, ValueError, TypeError, OverflowError, OSError):
        scope = memory.tenants.named(tenant)
        helpdesk = memory.helpdesks.get(scope, name)
        secret, signed_at = helpdesk.credentials.signing_secret, _SIGNED_AT.get(helpdesk.endpoint.kind)
        if secret and signed_at and (at := signed_at(secret, headers, body)) and abs(memory.now - at) <= TOLERANCE:
            return scope, helpdesk
    raise HTTPException(401, "The signature is missing, wrong, or more than five minutes old.")


def _ask_soon(memory: Memory, scope: TenantScope, name: str, reference: str) -> None:
    """The call only says that there is news. It is then read from the API, so a lost call loses nothing."""
    if (row := memory.deliveries.with_reference(scope, name, reference)) and not row.erased and not row.error:
        row.due_at = memory.now
