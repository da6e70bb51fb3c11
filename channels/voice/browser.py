"""Calls from a web page. static/phone/call.js is the other end.

Binary frames are 16 kHz mono 16-bit little-endian audio, both ways. Text frames are JSON with a `type`.
"""

import base64
import json
from typing import Annotated, Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, status
from pipecat.audio.dtmf.types import KeypadEntry
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InputDTMFFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    OutputTransportMessageFrame,
    OutputTransportMessageUrgentFrame,
)
from pydantic import BaseModel, Field, JsonValue, TypeAdapter

from channels.port import Arrival
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.build import Calls
from channels.voice.pipeline.frames import Fault, Means, Played, TurnEnded
from channels.voice.pipeline.serializer import (
    Broken,
    CallSerializer,
    close,
    closing_on_error,
    parse,
    receive,
    starting_within,
)
from channels.voice.policy import Admission, Stopping, SwitchedOff
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel
from memory.kit.errors import Refused, TooMany


class _Start(BaseModel):
    type: Literal["start"]
    number: str | None = Field(alias="from", default=None, max_length=64)
    agent: str | None = Field(default=None, max_length=200)


class _Key(BaseModel):
    type: Literal["key"]
    digit: KeypadEntry


class _Text(BaseModel):
    type: Literal["text"]
    text: str = Field(max_length=MAX_MESSAGE_CHARS)


class _Mark(BaseModel):
    type: Literal["mark"]
    name: str


_START = TypeAdapter(_Start)
_MESSAGE: TypeAdapter[_Key | _Text | _Mark] = TypeAdapter(Annotated[_Key | _Text | _Mark, Field(discriminator="type")])


class BrowserSerializer(CallSerializer):
    rate = 16000
    # Someone at a screen may be reading or typing.
    leisure = 4

    async def serialize(self, frame: Frame) -> str | bytes | None:
        match frame:
            case OutputAudioRawFrame():
                return frame.audio
            case InterruptionFrame():
                return json.dumps({"type": "clear"})
            case OutputTransportMessageFrame() | OutputTransportMessageUrgentFrame():
                return json.dumps(frame.message)
        return None

    async def read(self, data: str | bytes) -> Frame | None:
        if isinstance(data, bytes):
            if len(data) % 2:
                raise Broken("Malformed frame (audio: half a sample).", status.WS_1007_INVALID_FRAME_PAYLOAD_DATA)
            return InputAudioRawFrame(data, self.rate, num_channels=1)
        match parse(_MESSAGE, data):
            case _Key(digit=digit):
                return InputDTMFFrame(digit)
            case _Text(text=text):
                return TurnEnded(Means.TYPING, text.strip())
            case _Mark(name=name):
                return Played(name)

    def mark(self, name: str) -> JsonValue:
        return {"type": "mark", "name": name}

    def voice(self, audio: bytes) -> JsonValue:
        return {"type": "voice", "audio": base64.b64encode(audio).decode()}

    def notice(self, notice: BaseModel) -> JsonValue:
        return notice.model_dump(mode="json")


def browser_routes(admission: Admission, calls: Calls, options: VoiceOptions) -> APIRouter:
    router = APIRouter()

    @router.websocket("/voice/{tenant}/browser")
    async def call(tenant: str, socket: WebSocket) -> None:
        # A page can read why a socket was closed, but not why it was never accepted.
        await socket.accept()
        async with closing_on_error(socket):
            try:
                if not options.browser_calls:
                    raise Refused("Calls from a browser are off on this server.")
                if not _from_our_page(socket, options.public_url):
                    raise Refused("Calls can be made only from this server's own pages.")
                async with starting_within(options.connect_seconds):
                    start = parse(_START, await receive(socket))
                claimed = start.number if options.trust_browser_number else None
                arrival = Arrival(tenant, Channel.PHONE, claimed=claimed, agent=start.agent)
                async with admission.claim(tenant, None, await admission.answer(arrival)) as leg:
                    await calls.run(socket, BrowserSerializer(), leg)
            except (TooMany, SwitchedOff, Stopping) as error:
                number, prompts = await admission.fallback(tenant, None), options.prompts
                advice = prompts.call_instead.format(number=number) if number else prompts.call_later
                await close(socket, Fault(status.WS_1013_TRY_AGAIN_LATER, f"{error} {advice}"))

    return router


def _from_our_page(socket: WebSocket, public_url: str | None) -> bool:
    # Only browsers send an origin, and only they can be made to call by somebody else's page.
    origin = socket.headers.get("origin")
    return origin is None or origin.partition("://")[2] in (
        socket.headers.get("host"),
        urlsplit(public_url or "/").netloc,
    )
