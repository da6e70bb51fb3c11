"""Assembles and runs the pipeline of one call."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import astuple

import structlog
from fastapi import WebSocket, status
from pipecat.frames.frames import ErrorFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.transports.websocket.fastapi import (
    FastAPIWebsocketOutputTransport,
    FastAPIWebsocketParams,
    FastAPIWebsocketTransport,
)
from pipecat.workers.runner import WorkerRunner

from channels.port import Assistant, Line
from channels.voice.frames import Fault, LineClosed
from channels.voice.keypad import Keypad
from channels.voice.listener import Listener
from channels.voice.options import VoiceOptions
from channels.voice.pronounce import sentences
from channels.voice.relay import Relay
from channels.voice.speaker import Speaker
from channels.voice.speech import Speech
from channels.voice.speech.cache import FixedAudio
from channels.voice.wire import CHUNK_SECONDS, Wire, close

_FAILED = Fault(status.WS_1011_INTERNAL_ERROR, "The call failed on our side. Please call again.")


class Calls:
    def __init__(self, assistant: Assistant, speech: Speech, options: VoiceOptions) -> None:
        self._assistant, self._speech, self._options = assistant, speech, options
        self._fixed_audio = FixedAudio(speech.synthesiser)
        self._fixed = _spoken_sentences([*options.fixed_replies, *astuple(options.prompts)])
        self._naming_company = [reply for reply in options.fixed_replies if "{company}" in reply]

    async def run(self, socket: WebSocket, wire: Wire, line: Line) -> None:
        """Hold the call until either side hangs up, then end its conversation."""
        over: asyncio.Future[Fault | None] = asyncio.get_running_loop().create_future()

        def hang_up(fault: Fault | None) -> None:
            if not over.done():
                over.set_result(fault)

        def failed(_: PipelineWorker, frame: ErrorFrame) -> None:
            _log_failure(line, frame.exception)
            hang_up(_FAILED)

        speaker = Speaker(wire, self._voice(line, wire.rate))
        relay = Relay(self._assistant, line, wire, speaker, self._options, hang_up)
        transport = _Transport(socket, wire)
        stages = [
            transport.input(),
            # With no queue of its own, any backlog of audio stays in the transport, and keys, marks and the hang-up
            # do not wait behind it.
            VADProcessor(vad_analyzer=self._speech.activity.analyser(), enable_direct_mode=True),
            Listener(self._speech.recogniser, wire.rate, lambda: relay.expecting),
            Keypad(lambda: relay.expecting, self._options.key_seconds),
            relay,
            speaker,
            transport.output(),
        ]
        worker = PipelineWorker(
            Pipeline(stages),
            params=PipelineParams(audio_in_sample_rate=wire.rate, audio_out_sample_rate=wire.rate),
            enable_rtvi=False,
            enable_turn_tracking=False,
            idle_timeout_secs=None,
        )
        worker.add_event_handler("on_pipeline_error", failed)

        # As a frame, the hang-up comes after the keys and words that were sent before it.
        async def disconnected(*_: object) -> None:
            await transport.input().push_frame(LineClosed())

        transport.add_event_handler("on_client_disconnected", disconnected)
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(worker)
        running = asyncio.create_task(runner.run())
        running.add_done_callback(lambda _: hang_up(_FAILED))
        try:
            await close(socket, await over)
        finally:
            await speaker.hold()
            await worker.cancel()
            await running
            await relay.finish()

    def _voice(self, line: Line, rate: int) -> Callable[[str], Awaitable[bytes]]:
        named = _spoken_sentences([reply.replace("{company}", line.company) for reply in self._naming_company])

        def synthesise(sentence: str) -> Awaitable[bytes]:
            # Any other sentence may be about the caller, and its sound must not outlive the call.
            fixed = sentence in self._fixed or sentence in named
            return (self._fixed_audio if fixed else self._speech.synthesiser).synthesise(sentence, rate)

        return synthesise


class _Transport(FastAPIWebsocketTransport):
    def __init__(self, socket: WebSocket, wire: Wire) -> None:
        params = FastAPIWebsocketParams(
            serializer=wire,
            audio_in_enabled=True,
            audio_out_enabled=True,
            audio_out_10ms_chunks=round(CHUNK_SECONDS * 100),
            allowed_origins=[],
        )
        super().__init__(socket, params)
        self._output = _UnpacedOutput(self, self._client, params)


class _UnpacedOutput(FastAPIWebsocketOutputTransport):
    async def _write_audio_sleep(self) -> None:
        """Pipecat sends audio as fast as it plays, which leaves the far end no reserve when the server is busy."""


def _spoken_sentences(replies: list[str]) -> frozenset[str]:
    return frozenset(s.spoken for reply in replies for s in sentences(reply) if "{" not in reply[s.start : s.end])


def _log_failure(line: Line, error: BaseException | None) -> None:
    # An exception's message can quote what the caller said, so only its type and place are logged.
    stack = traceback.extract_tb(error.__traceback__) if error else []
    structlog.get_logger().error(
        "call failed",
        conversation=line.conversation,
        error=type(error).__name__,
        at=[f"{frame.filename}:{frame.lineno}" for frame in stack[-3:]],
    )
