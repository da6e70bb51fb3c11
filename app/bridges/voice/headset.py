"""A rep's audio at the desk: on a caller's call, or on one that the rep returns. static/phone/headset.js is the page.

Binary frames are mono 16-bit audio, both ways, at the rate that the `connected` frame gives.
"""

import asyncio
from contextlib import aclosing, suppress

import structlog
from fastapi import APIRouter, WebSocket
from requests import RequestException
from twilio.base.exceptions import TwilioRestException
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from app.bridges.voice.account import twilio_client
from app.bridges.voice.desk import call_view, company_number, held
from app.wiring import Application
from channels.voice.browser import BrowserSerializer
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.serializer import Allowance, close, closing_on_error, receive
from channels.voice.rep_bridge import REPLACED, reach
from channels.voice.twilio.media_stream import TwilioSerializer
from channels.voice.twilio.twiml import FALLBACK_RING_SECONDS, Script
from channels.web.sockets import send_text, until_first
from handover.staff_sessions import Sessions
from handover.store import Memory
from memory.conversations.calls.calls import Call, Step, call_topic
from memory.db.rate_limits import Rate
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, Refused, TooMany
from memory.kit.ids import ConversationId

CALLS_PLACED = "60/hour"
_ON_ITS_WAY = (Step.CONNECTING, Step.LIVE, Step.MOVING)


def headset_routes(application: Application, sessions: Sessions, options: VoiceOptions) -> APIRouter:
    router, placed = APIRouter(), Rate(application.store.limits, "calls placed", CALLS_PLACED)

    @router.websocket("/{conversation}/audio")
    async def audio(socket: WebSocket, conversation: ConversationId, dial: bool = False) -> None:
        await socket.accept()
        async with closing_on_error(socket):
            rep = await sessions.staff(socket)
            headset = Headset(application, options, socket, rep, conversation)
            if dial and await placed.wait(rep.staff):
                raise TooMany("You have placed too many calls in the last hour.")
            call = await (headset.dial() if dial else headset.find())
            try:
                await until_first(
                    headset.listen(call), headset.speak(), headset.while_held(), sessions.until_signed_out(socket)
                )
            finally:
                if dial:
                    await headset.hang_up(call)
            await close(socket, None)

    return router


class Headset:
    def __init__(
        self,
        application: Application,
        options: VoiceOptions,
        socket: WebSocket,
        rep: StaffScope,
        conversation: ConversationId,
    ) -> None:
        self._store, self._settings, self._options = application.store, application.settings, options
        self._socket, self._rep, self._conversation = socket, rep, conversation
        self._peer: ClientConnection | None = None

    async def find(self) -> Call:
        def read(memory: Memory) -> Call:
            held(memory, self._rep, self._conversation)
            for call in memory.calls.of(self._rep, self._conversation):
                if call.step in _ON_ITS_WAY and not call.returned:
                    return call
            raise Conflict("The caller is not on the line here.")

        return await self._store.read(read)

    async def dial(self) -> Call:
        def prepare(memory: Memory) -> tuple[Call, dict[str, object]]:
            visit, book = held(memory, self._rep, self._conversation), memory.calls
            view = call_view(memory, self._rep, visit, self._settings, voice=True)
            if view.step not in (None, Step.FAILED, Step.ENDING, Step.OVER):
                raise Conflict("A call with this customer is under way.")
            if view.cannot_dial or not view.number:
                raise Refused(view.cannot_dial or "There is no number at which to call them.")
            number = company_number(memory, visit, self._settings)
            call = book.add(
                self._rep,
                Step.RINGING,
                conversation=visit.conversation,
                number=number,
                returned=True,
                staff=self._rep.staff,
            )
            script = Script(self._options, memory.tenants.describe(self._rep).slug)
            return call, {
                "to": view.number,
                "from_": number,
                "twiml": str(script.connect(book.token(call), leg=None)),
                "status_callback": script.url("returned", call=call.id),
                "timeout": FALLBACK_RING_SECONDS,
            }

        call, request = await self._store.write(prepare)
        try:
            placed = await asyncio.to_thread(lambda: twilio_client(self._settings).calls.create(**request))
        except (TwilioRestException, RequestException) as error:
            await self._store.write(lambda memory: memory.calls.move(call, Step.OVER, outcome="failed"))
            raise Refused(_why_not_placed(error)) from None
        await self._store.write(lambda memory: memory.calls.name(call, placed.sid))
        return call

    async def hang_up(self, placed: Call) -> None:
        """Nobody may pick up a call that its rep has left."""

        def end(memory: Memory) -> Call | None:
            book = memory.calls
            call = book.get(self._rep, placed.id)
            if call is None or call.step is Step.OVER:
                return None
            book.move(call, Step.OVER, peer=None, outcome="answered" if call.step is Step.LIVE else "cancelled")
            return call

        if call := await self._store.write(end):
            try:
                await asyncio.to_thread(
                    lambda: twilio_client(self._settings).calls(call.sid).update(status="completed")
                )
            except (TwilioRestException, RequestException) as error:
                structlog.get_logger().info("call not hung up", call=call.id, error=type(error).__name__)

    async def listen(self, wanted: Call) -> None:
        """Bring the caller's voice to the rep until the call ends, following it from process to process."""

        def read(memory: Memory) -> tuple[Call | None, str]:
            book = memory.calls
            call = book.get(self._rep, wanted.id)
            return call, book.peer_key(call) if call else ""

        joined = 0
        async with aclosing(self._store.pubsub.watch(call_topic(wanted.id))) as changes:
            async for _ in changes:
                call, key = await self._store.read(read)
                if call is None or not (call.step in _ON_ITS_WAY or (call.returned and call.step is Step.RINGING)):
                    return
                if call.step is Step.LIVE and call.peer and call.leg > joined:
                    joined = call.leg
                    async with await reach(call.peer, key, self._rep.staff) as peer:
                        await self._carry(
                            peer, TwilioSerializer.rate if call.sid or call.returned else BrowserSerializer.rate
                        )

    async def speak(self) -> None:
        frames = Allowance(200, 1000, "Audio is arriving too fast.")
        while True:
            audio = await receive(self._socket)
            frames.spend()
            if self._peer and isinstance(audio, bytes):
                with suppress(ConnectionClosed):
                    await self._peer.send(audio)

    async def while_held(self) -> None:
        """Raise as soon as the conversation is no longer this rep's."""
        async with aclosing(self._store.pubsub.watch(self._conversation, every=60)) as changes:
            async for _ in changes:
                await self._store.read(lambda memory: held(memory, self._rep, self._conversation))

    async def _carry(self, peer: ClientConnection, rate: int) -> None:
        self._peer = peer
        await send_text(self._socket, f'{{"type": "connected", "rate": {rate}}}')
        with suppress(ConnectionClosed, RuntimeError):
            async for audio in peer:
                await self._socket.send({"type": "websocket.send", "bytes": audio})
        self._peer = None
        if peer.close_code == REPLACED:
            raise Conflict("You have joined this call in another window.")


def _why_not_placed(error: Exception) -> str:
    if not isinstance(error, TwilioRestException):
        return "Twilio did not answer. Try again."
    causes = {
        20003: "Twilio refuses the account's credentials. An admin can run `tellonce doctor`.",
        21210: "The company's number is not on the Twilio account.",
        21211: "Twilio says that this is not a valid number.",
        21215: "The Twilio account may not call that country.",
    }
    return causes.get(error.code, f"Twilio refused the call with error {error.code}.")
