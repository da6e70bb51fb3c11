"""Twilio's voice webhook and its media stream."""

from typing import Annotated, Literal
from urllib.parse import quote

import structlog
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect, status
from fastapi.responses import PlainTextResponse
from pipecat.audio.dtmf.types import KeypadEntry
from pipecat.frames.frames import Frame, InputDTMFFrame
from pipecat.processors.frame_processor import FrameProcessorSetup
from pipecat.serializers.twilio import TwilioFrameSerializer
from pydantic import BaseModel, Field, JsonValue, TypeAdapter
from starlette.datastructures import QueryParams
from starlette.requests import HTTPConnection
from twilio.request_validator import (
    SIGNATURE_HEADER,
    SIGNATURE_SETTINGS_HEADER,
    RequestValidator,
    get_signature_algorithm,
)
from twilio.twiml.voice_response import VoiceResponse

from channels.port import Arrival
from channels.voice.call import Calls
from channels.voice.frames import Fault, LineClosed, Played
from channels.voice.options import VoiceOptions
from channels.voice.switchboard import Switchboard
from channels.voice.wire import MAX_FRAME_BYTES, Broken, Wire, close, parse, receive, starting_within
from memory.conversations.events import Channel
from memory.errors import Conflict, NotFound, Refused, TooMany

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


class TwilioWire(Wire):
    """Pipecat's serialiser does the audio. It checks nothing, and ignores marks and the end of the stream."""

    rate = 8000

    def __init__(self, stream_sid: str) -> None:
        super().__init__()
        self._stream_sid = stream_sid
        # Nothing follows <Connect> in our TwiML, so closing the socket hangs up, with no call to Twilio's API.
        self._codec = TwilioFrameSerializer(stream_sid, params=TwilioFrameSerializer.InputParams(auto_hang_up=False))

    async def setup(self, setup: FrameProcessorSetup) -> None:  # type: ignore[override]
        await self._codec.setup(setup)

    async def serialize(self, frame: Frame) -> str | bytes | None:
        return await self._codec.serialize(frame)

    async def read(self, data: str | bytes) -> Frame | None:
        match parse(_MESSAGE, data):
            case _Message(event="media", media=_Media()):
                return await self._codec.deserialize(data)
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


def twilio_routes(switchboard: Switchboard, calls: Calls, options: VoiceOptions) -> APIRouter:
    router = APIRouter()
    public_url = (options.public_url or "").rstrip("/")

    def webhook_url(tenant: str) -> str:
        return f"{public_url}/voice/{quote(tenant, safe='')}/twilio"

    def stream_url(tenant: str) -> str:
        return f"wss://{webhook_url(tenant).partition('://')[2]}/stream"

    def unless_signed(request: HTTPConnection, urls: list[str], form: QueryParams) -> Response | None:
        if not options.twilio_auth_token:
            return _refusal(503, "Twilio calls are off. Set TELLONCE_TWILIO_AUTH_TOKEN to the account's auth token.")
        if not public_url.startswith(("https://", "http://")):
            return _refusal(503, "Twilio calls are off. Set TELLONCE_PUBLIC_URL to this server's https address.")
        validator = RequestValidator(options.twilio_auth_token)
        signature = request.headers.get(SIGNATURE_HEADER, "")
        algorithm = get_signature_algorithm(request.headers.get(SIGNATURE_SETTINGS_HEADER))
        if any(validator.validate(url, form, signature, algorithm) for url in urls):
            return None
        return _refusal(
            403, "X-Twilio-Signature does not match. Check TELLONCE_PUBLIC_URL and TELLONCE_TWILIO_AUTH_TOKEN."
        )

    @router.post("/voice/{tenant}/twilio", include_in_schema=False)
    async def webhook(tenant: str, request: Request) -> Response:
        body = b""
        async for piece in request.stream():
            if len(body := body + piece) > MAX_FRAME_BYTES:
                return _refusal(413, f"A webhook's body can hold {MAX_FRAME_BYTES} bytes at most.")
        form = QueryParams(body)
        query = f"?{request.url.query}" if request.url.query else ""
        if refusal := unless_signed(request, [webhook_url(tenant) + query], form):
            return refusal
        if not form.get("CallSid"):
            return _refusal(400, "The webhook has no CallSid.")
        twiml = VoiceResponse()
        try:
            arrival = Arrival(tenant, Channel.PHONE, claimed=form.get("From"), agent=request.query_params.get("agent"))
            token = await switchboard.answer(form["CallSid"], arrival)
            twiml.connect().stream(url=stream_url(tenant)).parameter(name="token", value=token)
        except TooMany:
            structlog.get_logger().warning("call turned away", reason="all lines are busy")
            twiml.say(options.prompts.busy)
            twiml.hangup()
        except Refused as error:
            return _refusal(404 if isinstance(error, NotFound) else 409 if isinstance(error, Conflict) else 400, error)
        return Response(str(twiml), media_type="text/xml")

    @router.websocket("/voice/{tenant}/twilio/stream")
    async def stream(tenant: str, socket: WebSocket) -> None:
        # Twilio's documentation warns that the signed address of a socket may end in a slash.
        if refusal := unless_signed(socket, [stream_url(tenant), f"{stream_url(tenant)}/"], QueryParams()):
            await socket.send_denial_response(refusal)
            return
        await socket.accept()
        try:
            async with starting_within(options.connect_seconds):
                start = await _start(socket)
            async with switchboard.claim(tenant, start.call_sid, start.parameters.get("token", "")) as line:
                await calls.run(socket, TwilioWire(start.stream_sid), line)
        except Broken as broken:
            await close(socket, broken.fault)
        except Refused as error:
            await close(socket, Fault(status.WS_1008_POLICY_VIOLATION, str(error)))
        except WebSocketDisconnect:
            pass

    return router


async def _start(socket: WebSocket) -> _Start:
    message = parse(_MESSAGE, await receive(socket))
    if message.event == "connected":
        message = parse(_MESSAGE, await receive(socket))
    if message.event != "start" or not message.start:
        raise Broken("A stream must begin with a start frame.")
    return message.start


def _refusal(status_code: int, reason: object) -> Response:
    structlog.get_logger().warning("call refused", status=status_code, reason=str(reason))
    return PlainTextResponse(str(reason), status_code)
