"""The frame serializer that each socket protocol implements, and the limits that hold for every one."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from fastapi import WebSocket, WebSocketDisconnect, status
from pipecat.frames.frames import Frame, InputAudioRawFrame
from pipecat.serializers.base_serializer import FrameSerializer
from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError

from channels.voice.pipeline.frames import Fault, LineClosed
from memory.kit.errors import Refused

CHUNK_SECONDS = 0.04
MAX_FRAME_BYTES = 32 * 1024
# A frame costs the pipeline the same whatever its length. Twilio's last 20 ms, and this is one window of the model
# that detects a voice.
_GATHER_SECONDS = 0.032

_Message = TypeVar("_Message")


class Broken(Exception):
    """The far end broke the protocol or a limit."""

    def __init__(self, message: str, code: int = status.WS_1008_POLICY_VIOLATION) -> None:
        super().__init__(message)
        self.fault = Fault(code, message)


class Allowance:
    """Permits a steady rate, and a burst on top of it."""

    def __init__(self, per_second: float, burst: float, refusal: str) -> None:
        self._per_second, self._burst, self._refusal = per_second, burst, refusal
        self._left = burst
        self._at = time.monotonic()

    def spend(self, amount: float = 1) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second) - amount
        self._at = now
        if self._left < 0:
            raise Broken(self._refusal)


class CallSerializer(FrameSerializer):
    rate: int
    """Samples a second, both ways."""
    leisure: float = 1
    """How many times longer than on a phone a silence may last."""

    def __init__(self) -> None:
        super().__init__()
        self.tap: Callable[[bytes], None] | None = None
        """Is given the caller's audio as it arrives."""
        self._closed = False
        self._gathered = b""
        # A line that stalled delivers its backlog at once, hence the bursts.
        self._frames = Allowance(500, 5000, "Frames are arriving too fast.")
        self._audio = Allowance(4, 90, "Audio is arriving much faster than it can be spoken.")

    @abstractmethod
    async def read(self, data: str | bytes) -> Frame | None:
        """Return what a frame from the far end means. Raises `Broken`."""

    @abstractmethod
    def mark(self, name: str) -> JsonValue:
        """Return the message that the far end echoes once it has played all that came before."""

    def voice(self, audio: bytes) -> JsonValue:
        """Return the message that plays a piece of a rep's live voice."""
        raise NotImplementedError

    def notice(self, notice: BaseModel) -> JsonValue:
        """Return the message that shows this on the caller's screen, or None if there is no screen."""
        return None

    async def deserialize(self, data: str | bytes) -> Frame | None:
        if self._closed:
            return None
        try:
            self._frames.spend()
            frame = await self.read(within_size(data))
            if isinstance(frame, InputAudioRawFrame):
                self._audio.spend(frame.num_frames / self.rate)
                if self.tap:
                    self.tap(frame.audio)
                frame = self._gather(frame.audio)
        except Broken as broken:
            frame = LineClosed(broken.fault)
        self._closed = isinstance(frame, LineClosed)
        return frame

    def _gather(self, audio: bytes) -> InputAudioRawFrame | None:
        self._gathered += audio
        whole = len(self._gathered) - len(self._gathered) % (2 * round(_GATHER_SECONDS * self.rate))
        audio, self._gathered = self._gathered[:whole], self._gathered[whole:]
        return InputAudioRawFrame(audio, self.rate, num_channels=1) if audio else None


def within_size(data: str | bytes) -> str | bytes:
    if len(data) > MAX_FRAME_BYTES:
        raise Broken(f"A frame can hold {MAX_FRAME_BYTES} bytes at most.", status.WS_1009_MESSAGE_TOO_BIG)
    return data


def parse(shape: TypeAdapter[_Message], data: str | bytes) -> _Message:
    try:
        return shape.validate_json(data)
    except ValidationError as error:
        # Pydantic's own message quotes the input, which may be a keyed digit.
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "frame"
        raise Broken(
            f"Malformed frame ({where}: {fault['type']}).", status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
        ) from None


async def receive(socket: WebSocket) -> str | bytes:
    """Read one frame before the pipeline has the socket."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"])
    return within_size(message.get("text") or message.get("bytes") or "")


@asynccontextmanager
async def starting_within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Broken(f"The call was not started within {seconds:g} seconds.") from None


@asynccontextmanager
async def closing_on_error(socket: WebSocket) -> AsyncIterator[None]:
    """Close the socket with the reason for a broken protocol or a refusal. That the far end has gone is no error."""
    try:
        yield
    except Broken as broken:
        await close(socket, broken.fault)
    except Refused as error:
        await close(socket, Fault(status.WS_1008_POLICY_VIOLATION, str(error)))
    except WebSocketDisconnect:
        pass


async def close(socket: WebSocket, fault: Fault | None) -> None:
    # The far end may have gone first.
    with suppress(WebSocketDisconnect, RuntimeError):
        if fault:
            # A close frame has room for 123 bytes of reason.
            await socket.close(fault.code, fault.message.encode()[:123].decode(errors="ignore"))
        else:
            await socket.close()
