"""Twilio's media stream."""

import asyncio
import audioop
import base64
import json
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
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
from starlette.datastructures import QueryParams

from channels.voice.leg import Leg
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.build import Calls
from channels.voice.pipeline.frames import FAILED, SPEECH_FAILED, LineClosed, Played
from channels.voice.pipeline.serializer import (
    Broken,
    CallSerializer,
    close,
    closing_on_error,
    parse,
    receive,
    starting_within,
)
from channels.voice.policy import Admission
from channels.voice.twilio.twiml import Script
from channels.web.sockets import send_text, until_first
from memory.conversations.calls.calls import Step

_BASE64 = r"^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"


class _Format(BaseModel):
    encoding: Literal["audio/x-mulaw"]
    sample_rate: Literal[8000] = Field(alias="sampleRate")


class _Start(BaseModel):
    stream_sid: str = Field(alias="streamSid", max_length=64)
    call_sid: str = Field(alias="callSid")
    parameters: dict[str, str] = Field(alias="customParameters", default={})
    media_format: _Format | None = Field(alias="mediaFormat", default=None)


class _Media(BaseModel):
    payload: Annotated[str, Field(pattern=_BASE64)]


class _Key(BaseModel):
    digit: Annotated[str, Field(pattern=r"^[0-9*#A-Dw]$")]


class _Mark(BaseModel):
    name: str


class _Message(BaseModel):
    event: str
    start: _Start | None = None
    media: _Media | None = None
    dtmf: _Key | None = None
    mark: _Mark | None = None


_MESSAGE = TypeAdapter(_Message)


class TwilioSerializer(CallSerializer):
    """Pipecat's own serialiser checks nothing, and ignores marks and the end of the stream."""

    rate = 8000

    def __init__(self, stream_sid: str) -> None:
        super().__init__()
        self._stream_sid = stream_sid

    async def serialize(self, frame: Frame) -> str | bytes | None:
        match frame:
            case OutputAudioRawFrame():
                return json.dumps(self.voice(frame.audio))
            case InterruptionFrame():
                return json.dumps({"event": "clear", "streamSid": self._stream_sid})
            case OutputTransportMessageFrame() | OutputTransportMessageUrgentFrame():
                return json.dumps(frame.message)
        return None

    async def read(self, data: str | bytes) -> Frame | None:
        match parse(_MESSAGE, data):
            case _Message(event="media", media=_Media(payload=payload)):
                return InputAudioRawFrame(audioop.ulaw2lin(base64.b64decode(payload), 2), self.rate, num_channels=1)
            case _Message(event="dtmf", dtmf=_Key(digit=digit)):
                return None if digit.isalpha() else InputDTMFFrame(KeypadEntry(digit))
            case _Message(event="mark", mark=_Mark(name=name)):
                return Played(name)
            case _Message(event="stop"):
                return LineClosed()
            case _Message(event="media" | "dtmf" | "mark" as event):
                raise Broken(f"Malformed frame ({event}: missing).", status.WS_1007_INVALID_FRAME_PAYLOAD_DATA)
        # Twilio may add events.
        return None

    def mark(self, name: str) -> JsonValue:
        return {"event": "mark", "streamSid": self._stream_sid, "mark": {"name": name}}

    def voice(self, audio: bytes) -> JsonValue:
        payload = base64.b64encode(audioop.lin2ulaw(audio, 2)).decode()
        return {"event": "media", "streamSid": self._stream_sid, "media": {"payload": payload}}


def stream_routes(admission: Admission, calls: Calls, options: VoiceOptions) -> APIRouter:
    router = APIRouter()

    @router.websocket("/voice/{tenant}/twilio/stream")
    async def stream(tenant: str, socket: WebSocket) -> None:
        url = Script(options, tenant).stream_url
        # Twilio's documentation warns that the signed address of a socket may end in a slash.
        if refusal := options.signatures.unless_signed(socket, [url, f"{url}/"], QueryParams()):
            await socket.send_denial_response(refusal)
            return
        await socket.accept()
        async with closing_on_error(socket):
            async with starting_within(options.connect_seconds):
                start = await _start(socket)
            serializer = TwilioSerializer(start.stream_sid)
            async with admission.claim(tenant, start.call_sid, start.parameters.get("token", "")) as leg:
                if leg.call.returned:
                    await _join_only(socket, serializer, leg, options)
                elif await calls.run(socket, serializer, leg) in (FAILED, SPEECH_FAILED):
                    leg.then = Step.FAILED

    return router


async def _join_only(socket: WebSocket, serializer: CallSerializer, leg: Leg, options: VoiceOptions) -> None:
    """A call that a rep placed has no assistant on it, and lasts as long as the rep stays."""

    async def caller() -> None:
        while not isinstance(await serializer.deserialize(await receive(socket)), LineClosed):
            pass

    async def play(audio: bytes) -> None:
        with suppress(WebSocketDisconnect):
            await send_text(socket, json.dumps(serializer.voice(audio)))

    async def rep() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(leg.rep_bridge.joined.wait(), options.connect_seconds)
            await asyncio.wait_for(leg.rep_bridge.parted.wait(), options.max_call_seconds)

    serializer.tap = leg.rep_bridge.overhear
    leg.rep_bridge.open(serializer.rate, play)
    with suppress(WebSocketDisconnect):
        await until_first(caller(), rep(), leg.must_move.wait())
    await close(socket, None)


async def _start(socket: WebSocket) -> _Start:
    message = parse(_MESSAGE, await receive(socket))
    if message.event == "connected":
        message = parse(_MESSAGE, await receive(socket))
    if message.event != "start" or not message.start:
        raise Broken("A stream must begin with a start frame.")
    return message.start
