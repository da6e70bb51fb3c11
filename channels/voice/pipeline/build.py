"""Assembles and runs the pipeline of one call."""

import asyncio
import traceback
from contextlib import AsyncExitStack
from dataclasses import astuple

import structlog
from fastapi import WebSocket
from pipecat.frames.frames import ErrorFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.transports.websocket.fastapi import (
    FastAPIWebsocketOutputTransport,
    FastAPIWebsocketParams,
    FastAPIWebsocketTransport,
)
from pipecat.workers.runner import WorkerRunner

from channels.port import ConversationHandle
from channels.voice.leg import Leg
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.assistant import AssistantProcessor
from channels.voice.pipeline.dtmf import DtmfProcessor
from channels.voice.pipeline.frames import FAILED, SPEECH_FAILED, Fault, LineClosed
from channels.voice.pipeline.serializer import CHUNK_SECONDS, CallSerializer, close
from channels.voice.pipeline.speculation import SpeculationProcessor
from channels.voice.pipeline.stt import SttProcessor
from channels.voice.pipeline.tts import TtsProcessor
from channels.voice.speech import Speech
from channels.voice.speech.cache import FixedAudio
from channels.voice.speech.cpu_scheduler import Priority
from channels.voice.speech.interfaces import LiveRecogniser, LiveSynthesiser, Reader, SpeechFailed, Voice
from channels.voice.speech.malloc import give_back
from channels.voice.speech.prefetch import Prefetching
from channels.voice.speech.voices import ByClause, FixedWords, Remembering
from channels.voice_port import PhoneAssistant

_PHONE_RATE = 8000


class Calls:
    def __init__(self, assistant: PhoneAssistant, speech: Speech, options: VoiceOptions) -> None:
        self._assistant, self._speech, self._options = assistant, speech, options
        self._fixed_audio = FixedAudio(speech.synthesiser, speech.sounds)
        prompts = [prompt for prompt in astuple(options.prompts) if isinstance(prompt, str)]
        self._fixed = FixedWords.of([*options.fixed_replies, *prompts])
        self._naming_company = [reply for reply in options.fixed_replies if "{company}" in reply]
        self._live = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def prepare(self) -> None:
        """Make the sound that each fixed reply begins with, while no call is on. What is made is kept for good."""
        for words in self._fixed.first if self._speech.sounds else ():
            await self._idle.wait()
            await self._fixed_audio.synthesise(words, _PHONE_RATE, 1, Priority.AHEAD)
        await asyncio.to_thread(give_back)

    async def run(self, socket: WebSocket, serializer: CallSerializer, leg: Leg) -> Fault | None:
        """Hold one stream of a call until either side closes it. Return the fault that ended it."""
        self._live += 1
        self._idle.clear()
        try:
            async with AsyncExitStack() as connections:
                voice = await self._voice(leg.line, serializer.rate, connections)
                hears, reader = self._speech.recogniser, None
                if isinstance(hears, LiveRecogniser):
                    reader = await connections.enter_async_context(hears.reader(serializer.rate))
                return await self._hold(socket, serializer, leg, voice, reader)
        finally:
            self._live -= 1
            if not self._live:
                self._idle.set()
            # Not awaited, so that it holds up neither a transfer nor the end of the conversation.
            asyncio.get_running_loop().run_in_executor(None, give_back)

    async def _hold(
        self, socket: WebSocket, serializer: CallSerializer, leg: Leg, voice: Voice, reader: Reader | None
    ) -> Fault | None:
        over: asyncio.Future[Fault | None] = asyncio.get_running_loop().create_future()

        def hang_up(fault: Fault | None) -> None:
            if not over.done():
                over.set_result(fault)

        def failed(_: PipelineWorker, frame: ErrorFrame) -> None:
            _log_failure(leg.line, frame.exception)
            hang_up(SPEECH_FAILED if frame.processor in (stt, speaker) else FAILED)

        prefetching = Prefetching(voice) if self._speech.speaks_locally else None
        speaker = TtsProcessor(serializer, prefetching or voice)
        assistant_processor = AssistantProcessor(self._assistant, leg, serializer, speaker, self._options, hang_up)
        speech = self._speech.knowing(lambda: assistant_processor.vocabulary)
        stt = SttProcessor(
            speech,
            serializer.rate,
            lambda: assistant_processor.expecting,
            lambda: speaker.pace,
            reader,
            awaits_consent=lambda: assistant_processor.awaits_consent,
        )
        transport = _Transport(socket, serializer)
        stages = [
            transport.input(),
            stt,
            SpeculationProcessor(self._assistant, leg.line, prefetching, lambda: speaker.pace),
            DtmfProcessor(
                lambda: assistant_processor.expecting,
                lambda: self._options.key_seconds * speaker.pace.waits,
                lambda: assistant_processor.menu,
            ),
            assistant_processor,
            speaker,
            transport.output(),
        ]
        worker = PipelineWorker(
            Pipeline(stages),
            params=PipelineParams(audio_in_sample_rate=serializer.rate, audio_out_sample_rate=serializer.rate),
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
        running.add_done_callback(lambda _: hang_up(FAILED))
        try:
            await close(socket, await over)
            return over.result()
        finally:
            await speaker.hold()
            await worker.cancel()
            await running
            await assistant_processor.finish()

    async def _voice(self, line: ConversationHandle, rate: int, connections: AsyncExitStack) -> Voice:
        fixed = self._fixed | FixedWords.of(reply.replace("{company}", line.company) for reply in self._naming_company)
        if isinstance(speaks := self._speech.synthesiser, LiveSynthesiser):
            voice = await connections.enter_async_context(speaks.voice(rate))
        else:
            voice = ByClause(speaks, rate, fixed, self._fixed_audio)
        return Remembering(voice, rate, fixed, self._fixed_audio)


class _Transport(FastAPIWebsocketTransport):
    def __init__(self, socket: WebSocket, serializer: CallSerializer) -> None:
        params = FastAPIWebsocketParams(
            serializer=serializer,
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


def _log_failure(line: ConversationHandle, error: BaseException | None) -> None:
    # Any other exception's message can quote what the caller said, so only its type and place are logged.
    stack = traceback.extract_tb(error.__traceback__) if error else []
    structlog.get_logger().error(
        "call failed",
        conversation=line.conversation,
        error=str(error) if isinstance(error, SpeechFailed) else type(error).__name__,
        at=[f"{frame.filename}:{frame.lineno}" for frame in stack[-3:]],
    )
