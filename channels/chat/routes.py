"""Web chat: one socket carries one conversation between a browser and the assistant."""

import asyncio
from contextlib import aclosing, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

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
    Reset,
    ServerFrame,
    Shown,
    parse,
)
from channels.chat.throttle import ChatLimits, Throttles
from channels.port import Arrival, Assistant, Line
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel
from memory.errors import NotFound, Refused, TooMany
from static.sockets import send_text, until_first

__all__ = ["ChatLimits", "chat_routes"]

HELLO_SECONDS = 10


def chat_routes(assistant: Assistant, limits: ChatLimits | None = None) -> APIRouter:
    router = APIRouter()
    throttles = Throttles(limits or ChatLimits())

    # Any origin may connect: the socket uses no cookie, so a page gains nothing that it does not already hold.
    @router.websocket("/chat/{tenant}")
    async def chat(socket: WebSocket, tenant: str) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            await _Chat(socket, tenant, assistant, throttles).run()

    return router


class _Chat:
    def __init__(self, socket: WebSocket, tenant: str, assistant: Assistant, throttles: Throttles) -> None:
        self._socket = socket
        self._tenant = tenant
        self._assistant = assistant
        self._throttles = throttles
        self._address = socket.client.host if socket.client else ""

    async def run(self) -> None:
        hello = await self._throttles.connections.refusal(self._address) or await self._hello()
        if isinstance(hello, Refusal):
            return await self._close(hello)
        line = await self._admit(hello)
        if not isinstance(line, Line):
            return await self._close(line)
        await self._send(Ready(ticket=line.ticket, company=line.company))
        after = hello.after if hello.ticket else 0
        return await self._close(await until_first(self._relay(line, after), self._listen(line)))

    async def _hello(self) -> Hello | Refusal:
        with suppress(TimeoutError):
            frame = await asyncio.wait_for(self._receive(), HELLO_SECONDS)
            if isinstance(frame, Hello | Refusal):
                return frame
        return Refusal(code=Code.MALFORMED, message=f"The first frame must be a hello, within {HELLO_SECONDS} s.")

    async def _admit(self, hello: Hello) -> Line | Reset | Refusal:
        try:
            if hello.ticket:
                return await self._assistant.resume(self._tenant, hello.ticket, hello.token) or Reset()
            if refusal := await self._throttles.new_chats.refusal(self._address):
                return refusal
            arrival = Arrival(self._tenant, Channel.CHAT, site_token=hello.token, agent=hello.agent)
            return await self._assistant.open(arrival)
        except Refused as refused:
            return _refusal(refused, Code.BAD_TOKEN if hello.token else Code.REFUSED)

    async def _relay(self, line: Line, after: int) -> Reset | None:
        try:
            async with aclosing(self._assistant.follow(line, after)) as events:
                async for event in events:
                    await self._send(Shown.of(event))
        except NotFound:
            return Reset()
        return None

    async def _listen(self, line: Line) -> Refusal:
        while True:
            frame = await self._receive()
            if flood := await self._throttles.frames.refusal(line.conversation):
                return flood
            match frame:
                case Message():
                    await self._send(await self._hear(line, frame))
                case Ping():
                    await self._send(Pong())
                case End():
                    # A browser that signs out closes its socket without waiting.
                    await asyncio.shield(self._assistant.end(line))
                case Hello():
                    await self._send(Refusal(code=Code.MALFORMED, message="A socket says hello only once."))
                case Refusal():
                    await self._send(frame)

    async def _hear(self, line: Line, message: Message) -> Ack | Refusal:
        if len(message.text) > MAX_MESSAGE_CHARS:
            cause = f"A message can hold at most {MAX_MESSAGE_CHARS:,} characters. Send it in parts."
            return Refusal(code=Code.TOO_LONG, message=cause, key=message.key)
        if refusal := await self._throttles.messages.refusal(line.conversation, message.key):
            return refusal
        try:
            event = await self._assistant.hear(line, message.text, message.key)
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


def _refusal(refused: Refused, otherwise: Code, key: str | None = None) -> Refusal:
    match refused:
        case NotFound():
            code = Code.NOT_FOUND
        case TooMany():
            code = Code.TOO_MANY
        case _:
            code = otherwise
    return Refusal(code=code, message=str(refused), key=key)
