"""What the desk's call control shows, and its buttons that need no audio."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, WebSocket

from app.settings import Settings
from app.wiring import Application
from handover.desk.sockets import Feed
from handover.staff_sessions import Sessions
from handover.store import Memory
from memory.conversations.calls.calls import Step
from memory.conversations.calls.numbers import callable_number
from memory.conversations.events import Channel
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import ConversationId


@dataclass(frozen=True)
class CallView:
    step: Step | None
    """Of the latest call."""
    returned: bool
    outcome: str
    owed: bool
    """A callback was promised, and is still to be made."""
    number: str | None
    """Where the customer can be called back. Only the rep who has the conversation is told."""
    cannot_dial: str | None


def call_view(memory: Memory, rep: StaffScope, visit: Visit, settings: Settings, *, voice: bool) -> CallView:
    if (handover := memory.queue.of(visit)) is None:
        raise NotFound("This conversation was not handed over.")
    callbacks, calls = memory.callbacks, memory.calls.of(rep, visit.conversation)
    callback, last = callbacks.of(visit), calls[-1] if calls else None
    left = visit.channel is Channel.PHONE and visit.ended_at
    address = callback.number if callback else callbacks.number_for(visit) if left else None
    number = address.value if address and handover.staff == rep.staff and not handover.closed_at else None
    if not (voice and settings.public_url and settings.twilio_account_sid and settings.twilio_auth_token):
        cannot_dial = "This server is not set up to place calls."
    elif not company_number(memory, visit, settings):
        cannot_dial = "The company has no number to call from."
    elif number and not callable_number(number, memory.tenants.describe(rep).region):
        cannot_dial = "That number is not in use, or costs a premium."
    else:
        cannot_dial = None
    return CallView(
        step=last.step if last else None,
        returned=bool(last and last.returned),
        outcome=last.outcome if last else "",
        owed=callback is not None,
        number=number,
        cannot_dial=cannot_dial,
    )


def company_number(memory: Memory, visit: Visit, settings: Settings) -> str | None:
    """Return the number that the customer called, which they will know again, or else another of the company's."""
    called = [call.number for call in memory.calls.of(visit.scope, visit.conversation)]
    own = [number.number for number in memory.phone_numbers.all(visit.scope)]
    return next(filter(None, [*called, *own, settings.twilio_number]), None)


def control_routes(application: Application, sessions: Sessions, *, voice: bool) -> APIRouter:
    router, store = APIRouter(), application.store
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    async def views(rep: StaffScope, conversation: ConversationId) -> AsyncGenerator[CallView, None]:
        def read(memory: Memory) -> CallView:
            return call_view(memory, rep, memory.visits.get(rep, conversation), application.settings, voice=voice)

        last = None
        async with aclosing(store.pubsub.watch(conversation, every=60)) as changes:
            async for _ in changes:
                if (view := await store.read(read)) != last:
                    yield (last := view)

    @router.websocket("/{conversation}")
    async def watch(socket: WebSocket, conversation: ConversationId) -> None:
        async with Feed(socket, sessions) as feed:
            await feed.run(call=views(await sessions.staff(socket), conversation))

    @router.post("/{conversation}/hang-up")
    async def hang_up(rep: Rep, conversation: ConversationId) -> None:
        """End the caller's own call. The conversation stays with the rep, for the wrap-up."""

        def end(memory: Memory) -> None:
            visit = held(memory, rep, conversation)
            if visit.channel is not Channel.PHONE:
                raise Conflict("This conversation is not a call.")
            memory.log.end(visit)
            memory.queue.touch(visit)

        await store.write(end)

    @router.post("/{conversation}/reached")
    async def reached(rep: Rep, conversation: ConversationId) -> None:
        """Only the rep can tell the customer from their voicemail, so the promise is kept when they say so."""
        await store.write(lambda memory: memory.callbacks.returned(rep, held(memory, rep, conversation)))

    return router


def held(memory: Memory, rep: StaffScope, conversation: ConversationId) -> Visit:
    visit = memory.visits.get(rep, conversation)
    memory.queue.require_held(rep, visit)
    return visit
