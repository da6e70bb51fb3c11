"""Twilio's side of a phone call, for the benchmarks and the tests: the signed webhook, then the media stream."""

import asyncio
import audioop
import base64
import json
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit
from xml.etree import ElementTree

import httpx
from twilio.request_validator import RequestValidator
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

RATE = 8000
_PACKETS_A_SECOND = 50
_SILENCE = b"\xff"


@dataclass(frozen=True)
class Stream:
    """What a webhook's TwiML asked Twilio to connect."""

    call_sid: str
    url: str
    parameters: dict[str, str]


@dataclass(frozen=True)
class Carrier:
    server: str
    """Where the server really listens. It stands for the proxy behind `public_url`."""
    public_url: str
    auth_token: str
    tenant: str

    async def ring(self, call_sid: str, number: str = "anonymous", query: str = "") -> httpx.Response:
        path = f"/voice/{self.tenant}/twilio{query}"
        form = {"CallSid": call_sid, "From": number, "To": "+12025550100", "CallStatus": "ringing", "FromZip": ""}
        async with httpx.AsyncClient(timeout=15, trust_env=False) as client:
            return await client.post(self.server + path, data=form, headers=self._sign(self.public_url + path, form))

    async def answered(self, number: str = "anonymous") -> Stream:
        call_sid = f"CA{secrets.token_hex(16)}"
        response = (await self.ring(call_sid, number)).raise_for_status()
        stream = ElementTree.fromstring(response.text).find("Connect/Stream")
        if stream is None or not response.headers["content-type"].startswith("text/xml"):
            raise ConnectionRefusedError(response.text)
        url = urlsplit(stream.attrib["url"])
        parameters = {parameter.attrib["name"]: parameter.attrib["value"] for parameter in stream}
        if url.scheme != "wss" or url.query or any(len(name + value) >= 500 for name, value in parameters.items()):
            raise ValueError(f"Twilio would refuse this TwiML: {response.text}")
        return Stream(call_sid, url.geturl(), parameters)

    @asynccontextmanager
    async def connect(self, stream: Stream, speed: float = 1) -> AsyncIterator["Call"]:
        address = self.server.replace("http", "ws", 1) + urlsplit(stream.url).path
        async with connect(
            address, additional_headers=self._sign(stream.url, {}), proxy=None, compression=None
        ) as socket:
            call = Call(socket, speed)
            tasks = await call.start(stream)
            try:
                yield call
            finally:
                await call.hang_up()
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
        for task in tasks:
            if not task.cancelled():
                task.result()

    @asynccontextmanager
    async def call(self, number: str = "anonymous", speed: float = 1) -> AsyncIterator["Call"]:
        async with self.connect(await self.answered(number), speed) as call:
            yield call

    def _sign(self, url: str, form: dict[str, str]) -> dict[str, str]:
        return {"X-Twilio-Signature": RequestValidator(self.auth_token).compute_signature(url, form)}


class Call:
    """A line that always carries audio, buffers what it is sent, and plays it `speed` times as fast as life."""

    def __init__(self, socket: ClientConnection, speed: float) -> None:
        self.socket = socket
        self.played: list[bytes] = []
        """The PCM that the caller heard, one item for each mark."""
        self.clears = 0
        self.closed = False
        self.listening_speed = speed
        """A caller may speak in real time and still be spared the wait for long answers."""
        self.arrivals: list[tuple[float, bytes]] = []
        """When each packet of mu-law came, since the line was last cleared."""
        self.cleared_at = 0.0
        self._next_packet_from = 0.0
        self._speed = speed
        self._stream_sid = f"MZ{secrets.token_hex(16)}"
        self._sequence = 0
        self._to_say = bytearray()
        self._to_play: deque[bytearray | str] = deque()
        self._playing = bytearray()
        self._changed = asyncio.Event()

    @property
    def seconds_into_sentence(self) -> float:
        return len(self._playing) / RATE

    @property
    def quiet(self) -> bool:
        return not self._to_play

    async def start(self, stream: Stream) -> list[asyncio.Task[None]]:
        await self.socket.send(json.dumps({"event": "connected", "protocol": "Call", "version": "1.0.0"}))
        start = {
            "streamSid": self._stream_sid,
            "callSid": stream.call_sid,
            "tracks": ["inbound"],
            "customParameters": stream.parameters,
            "mediaFormat": {"encoding": "audio/x-mulaw", "sampleRate": RATE, "channels": 1},
        }
        await self._send("start", start)
        return [asyncio.create_task(self._receive()), asyncio.create_task(self._tick())]

    async def say(self, pcm: bytes) -> None:
        self.begin_saying(pcm)
        await self.until(lambda: not self._to_say)

    def begin_saying(self, pcm: bytes) -> float:
        """Return the monotonic time at which its first sample is spoken."""
        at = self._next_packet_from + len(self._to_say) / RATE / self._speed
        self._to_say += audioop.lin2ulaw(pcm, 2)
        return at

    async def press(self, keys: str) -> None:
        for key in keys:
            await self._send("dtmf", {"track": "inbound_track", "digit": key})

    async def hang_up(self) -> None:
        await self._send("stop", {})
        await self.socket.close()

    async def until(self, condition: Callable[[], object], limit: float = 60) -> None:
        async with asyncio.timeout(limit):
            while not condition():
                if self.closed:
                    raise ConnectionResetError(f"The call ended: {self.socket.close_code} {self.socket.close_reason}")
                self._changed.clear()
                await self._changed.wait()

    async def _send(self, event: str, body: object) -> None:
        self._sequence += 1
        message = {"event": event, "sequenceNumber": str(self._sequence), "streamSid": self._stream_sid, event: body}
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps(message))

    async def _receive(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for data in self.socket:
                    await self._handle(data)
        finally:
            self.closed = True
            self._changed.set()

    async def _handle(self, data: str | bytes) -> None:
        message = json.loads(data)
        if not isinstance(data, str) or message.get("streamSid") != self._stream_sid:
            raise ValueError("Twilio takes only text frames that name their stream.")
        match message["event"]:
            case "media":
                sound = base64.b64decode(message["media"]["payload"], validate=True)
                self.arrivals.append((time.monotonic(), sound))
                self._to_play.append(bytearray(sound))
            case "mark":
                self._to_play.append(message["mark"]["name"])
            case "clear":
                marks = [item for item in self._to_play if isinstance(item, str)]
                self._to_play.clear()
                self._playing.clear()
                self.arrivals.clear()
                self.clears += 1
                self.cleared_at = time.monotonic()
                for name in marks:
                    await self._send("mark", {"name": name})
            case event:
                raise ValueError(f"Twilio knows no event {event!r}.")

    async def _tick(self) -> None:
        # Fifty packets a second at any speed, which at the speed of life is Twilio's own 20 ms each.
        size = round(RATE * self._speed / _PACKETS_A_SECOND)
        began, packets = time.monotonic(), 0
        while not self.closed:
            packet = bytes(self._to_say[:size]).ljust(size, _SILENCE)
            del self._to_say[:size]
            # A packet leaves once all of its sound has been spoken.
            self._next_packet_from = began + packets / _PACKETS_A_SECOND
            packets += 1
            media = {"track": "inbound", "chunk": str(packets), "timestamp": str(packets * size * 1000 // RATE)}
            await self._send("media", media | {"payload": base64.b64encode(packet).decode()})
            await self._play(round(RATE * self.listening_speed / _PACKETS_A_SECOND))
            self._changed.set()
            await asyncio.sleep(began + packets / _PACKETS_A_SECOND - time.monotonic())

    async def _play(self, size: int) -> None:
        while self._to_play and size:
            item = self._to_play[0]
            if isinstance(item, str):
                self._to_play.popleft()
                self.played.append(audioop.ulaw2lin(bytes(self._playing), 2))
                self._playing.clear()
                await self._send("mark", {"name": item})
                continue
            piece = item[:size]
            self._playing += piece
            size -= len(piece)
            del item[: len(piece)]
            if not item:
                self._to_play.popleft()
