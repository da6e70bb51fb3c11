"""Web chat: one socket carries one conversation between a browser and the assistant."""

import asyncio
from contextlib import aclosing, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from limits.aio.storage import Storage

from channels.chat.admission import Capacity, wait_to_begin, wait_to_send
from channels.chat.http_routes import request_routes
from channels.chat.port import Helpers
from channels.chat.protocol import (
    Ack,
    ClientFrame,
    Code,
    End,
    Hello,
    Message,
    Ping,
    Pong,
    Ready,
    Refusal,
    Renew,
    Renewed,
    Reset,
    Seen,
    ServerFrame,
    Shown,
    Status,
    Survey,
    Typing,
    parse,
)
from channels.chat.sign_in import SignIn
from channels.chat.throttle import ChatLimits, Throttles
from channels.port import Arrival, Assistant, ConversationHandle, Unclaimed
from channels.web.sockets import send_text, until_first
from memory.conversations.events import MAX_MESSAGE_CHARS, Author, Channel, Event, Kind
from memory.kit.errors import NotFound, Refused, TooMany
from memory.kit.ids import MessageId

__all__ = ["ChatLimits", "chat_routes"]

HELLO_SECONDS = 10


def chat_routes(
    assistant: Assistant,
    helpers: Helpers,
    capacity: Capacity,
    counts: Storage,
    limits: ChatLimits | None = None,
    *,
    calls: bool = False,
) -> APIRouter:
    router = APIRouter()
    throttles = Throttles(counts, limits or ChatLimits())
    router.include_router(request_routes(assistant, helpers, throttles))

    # Any origin may connect: the socket uses no cookie, so a page gains nothing that it does not already hold.
    @router.websocket("/chat/{tenant}")
    async def chat(socket: WebSocket, tenant: str) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            await _Chat(socket, tenant, assistant, helpers, capacity, throttles).run(calls=calls)

    return router


class _Chat:
    def __init__(
        self,
        socket: WebSocket,
        tenant: str,
        assistant: Assistant,
        helpers: Helpers,
        capacity: Capacity,
        throttles: Throttles,
    ) -> None:
        self._socket = socket
        self._tenant = tenant
        self._assistant = assistant
        self._helpers = helpers
        self._capacity = capacity
        self._throttles = throttles
        self._handed_over = asyncio.Event()
        self._acknowledging = asyncio.Lock()
        """A reply may commit together with its message, and must not overtake the receipt."""
        self._seen = 0
        self._unseen: dict[int, MessageId] = {}
        self._address = socket.client.host if socket.client else ""

    async def run(self, *, calls: bool) -> None:
        hello = await self._throttles.connections.refusal(self._address) or await self._hello()
        if isinstance(hello, Refusal):
            return await self._close(hello)
        handle = await self._admit(hello)
        if not isinstance(handle, ConversationHandle):
            return await self._close(handle)
        await self._send(Ready(ticket=handle.ticket, company=handle.company, calls=calls, expires_in=_seconds(handle)))
        sign_in = SignIn(self._assistant, handle, hello.token)
        work = (self._relay(handle, hello, sign_in), self._report(handle), self._listen(handle, sign_in))
        return await self._close(await until_first(*work, sign_in.until_lapsed()))

    async def _hello(self) -> Hello | Refusal:
        with suppress(TimeoutError):
            frame = await asyncio.wait_for(self._receive(), HELLO_SECONDS)
            if isinstance(frame, Hello | Refusal):
                return frame
        return Refusal(code=Code.MALFORMED, message=f"The first frame must be a hello, within {HELLO_SECONDS} s.")

    async def _admit(self, hello: Hello) -> ConversationHandle | Reset | Refusal:
        try:
            if hello.ticket:
                return await self._assistant.resume(self._tenant, hello.ticket, hello.token, mine=hello.mine) or Reset()
            if not self._capacity.takes_new_chat():
                return wait_to_begin()
            if refusal := await self._throttles.new_chats.refusal(self._address):
                return refusal
            arrival = Arrival(self._tenant, Channel.CHAT, site_token=hello.token, agent=hello.agent)
            return await self._assistant.open(arrival)
        except Unclaimed:
            return Reset(unclaimed=True)
        except Refused as refused:
            return _refusal(refused, Code.BAD_TOKEN if hello.token else Code.REFUSED)

    async def _relay(self, handle: ConversationHandle, hello: Hello, sign_in: SignIn) -> Reset | Refusal | None:
        after = hello.after if hello.ticket else 0
        try:
            # Replayed from the start, since a handover may lie among the events that the client has already shown.
            async with aclosing(self._assistant.follow(handle)) as events:
                async for event in events:
                    if event.kind is Kind.QUEUED:
                        self._handed_over.set()
                    unprompted = _may_be_sent_after(event)
                    checked = event.seq > after and (unprompted or event.kind is Kind.VERIFIED)
                    if checked and (lapse := await sign_in.lapse()):
                        return lapse
                    if unprompted:
                        self._unseen[event.seq] = event.id
                    if event.seq > after:
                        await self._show(handle, event)
                    await self._note_seen(handle, 0 if hello.receipts else event.seq)
        except NotFound:
            return Reset()
        return None

    async def _show(self, handle: ConversationHandle, event: Event) -> None:
        if event.kind is Kind.ENDED and self._handed_over.is_set() and await self._helpers.awaits_rating(handle.ticket):
            await self._send(Survey())
        async with self._acknowledging:
            await self._send(Shown.of(event))

    async def _report(self, handle: ConversationHandle) -> Reset:
        """Most chats never reach a person, and cost nothing here."""
        await self._handed_over.wait()
        with suppress(NotFound):
            async with aclosing(self._helpers.watch(handle.ticket)) as standings:
                async for standing in standings:
                    await self._send(Status.model_validate(standing, from_attributes=True))
        return Reset()

    async def _note_seen(self, handle: ConversationHandle, up_to: int) -> None:
        self._seen = max(self._seen, up_to)
        if seen := [self._unseen.pop(seq) for seq in [*self._unseen] if seq <= self._seen]:
            with suppress(NotFound):
                await asyncio.shield(self._helpers.seen(handle.ticket, seen))

    async def _listen(self, handle: ConversationHandle, sign_in: SignIn) -> Reset | Refusal:
        while True:
            frame = await self._receive()
            if flood := await self._throttles.frames.refusal(handle.conversation):
                return flood
            match frame:
                case Renew():
                    if last := await self._renew(handle, frame.token, sign_in):
                        return last
                case Message():
                    if lapse := await sign_in.lapse():
                        return lapse
                    async with self._acknowledging:
                        await self._send(await self._hear(handle, frame))
                case Ping():
                    await self._send(Pong())
                case Typing() if self._handed_over.is_set():
                    with suppress(NotFound):
                        await self._helpers.typing(handle.ticket, on=frame.on)
                case Seen():
                    await self._note_seen(handle, frame.seq)
                case End():
                    # A browser that signs out closes its socket without waiting.
                    await asyncio.shield(self._assistant.end(handle))
                case Hello():
                    await self._send(Refusal(code=Code.MALFORMED, message="A socket says hello only once."))
                case Refusal():
                    await self._send(frame)

    async def _renew(self, handle: ConversationHandle, token: str, sign_in: SignIn) -> Reset | Refusal | None:
        renewed = await self._admit(Hello(type="hello", ticket=handle.ticket, token=token))
        if not isinstance(renewed, ConversationHandle):
            return renewed
        sign_in.renew(renewed, token)
        await self._send(Renewed(expires_in=_seconds(renewed)))
        return None

    async def _hear(self, handle: ConversationHandle, message: Message) -> Ack | Refusal:
        if len(message.text) > MAX_MESSAGE_CHARS:
            cause = f"A message can hold at most {MAX_MESSAGE_CHARS:,} characters. Send it in parts."
            return Refusal(code=Code.TOO_LONG, message=cause, key=message.key)
        if not self._capacity.takes_message(handle.conversation):
            return wait_to_send(message.key)
        if refusal := await self._throttles.messages.refusal(handle.conversation, message.key):
            return refusal
        try:
            event = await self._assistant.hear(handle, message.text, message.key)
        except Refused as refused:
            return _refusal(refused, Code.REFUSED, message.key)
        return Ack(key=message.key, seq=event.seq)

    async def _receive(self) -> ClientFrame | Refusal:
        received = await self._socket.receive()
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return parse(received.get("text"))

    async def _send(self, frame: ServerFrame) -> None:
        await send_text(self._socket, frame.model_dump_json(exclude_none=True))

    async def _close(self, last: Reset | Refusal | None) -> None:
        if last:
            await self._send(last)
        refused = isinstance(last, Refusal)
        with suppress(RuntimeError):
            await self._socket.close(status.WS_1008_POLICY_VIOLATION if refused else status.WS_1000_NORMAL_CLOSURE)


def _seconds(handle: ConversationHandle) -> int | None:
    return None if handle.expires_in is None else max(0, int(handle.expires_in))


def _may_be_sent_after(event: Event) -> bool:
    """A rep's reply, a notice, or news that the assistant gives unasked. Its greeting is among the first two events."""
    unasked = event.author is Author.ASSISTANT and event.reply_to is None and event.seq > 2
    return event.kind is Kind.MESSAGE and (event.author in (Author.REP, Author.SYSTEM) or unasked)


def _refusal(refused: Refused, otherwise: Code, key: str | None = None) -> Refusal:
    match refused:
        case NotFound():
            code = Code.NOT_FOUND
        case TooMany():
            code = Code.TOO_MANY
        case _:
            code = otherwise
    return Refusal(code=code, message=str(refused), key=key)
