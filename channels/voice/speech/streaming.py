"""Runs a streaming service of Pipecat's beside a call's pipeline.

The call's own stages keep deciding when a turn ends and what was heard, whoever provides the speech.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from pipecat.frames.frames import (
    ErrorFrame,
    Frame,
    InputAudioRawFrame,
    InterimTranscriptionFrame,
    StartFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    TTSStoppedFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.workers.runner import WorkerRunner

from channels.voice.pipeline.processor import Processor
from channels.voice.speech.batch_stt import joined
from channels.voice.speech.hosted import TIMEOUT_SECONDS, Account, HostedRecogniser, HostedSynthesiser
from channels.voice.speech.interfaces import Reader, SpeechFailed, Voice
from channels.voice.transcripts import Transcript
from memory.conversations.events import Expecting

# Pipecat passes on nothing when a service heard no words, or had already given them all, so only time can tell.
_FOR_FIRST_WORDS_SECONDS, _FOR_MORE_WORDS_SECONDS = 1.5, 0.3
_RESULTS = (TranscriptionFrame, InterimTranscriptionFrame, TTSAudioRawFrame, TTSStoppedFrame)


@dataclass(frozen=True)
class StreamingRecogniser(HostedRecogniser):
    account: Account
    service: Callable[[], FrameProcessor]
    confidence: Callable[[TranscriptionFrame], float] = lambda _: 1.0

    @asynccontextmanager
    async def reader(self, rate: int) -> AsyncIterator[Reader]:
        async with _Sideline(self.account, self.service(), rate).running() as sideline:
            yield _Reader(sideline, rate, self.confidence)


@dataclass(frozen=True)
class StreamingSynthesiser(HostedSynthesiser):
    account: Account
    service: Callable[[float], FrameProcessor]
    """Given the speed."""

    @asynccontextmanager
    async def voice(self, rate: int) -> AsyncIterator[Voice]:
        async with AsyncExitStack() as connections:
            yield _Voice(
                lambda speed: connections.enter_async_context(
                    _Sideline(self.account, self.service(speed), rate).running()
                )
            )


class _Sideline(Processor):
    """Stands after the service and collects what it gives. A failure is raised to whoever uses it next."""

    def __init__(self, account: Account, service: FrameProcessor, rate: int) -> None:
        super().__init__()
        self.account = account
        self.results: asyncio.Queue[Frame] = asyncio.Queue()
        self._settled = asyncio.Event()
        self._failure: SpeechFailed | None = None
        self._runs = PipelineWorker(
            Pipeline([service, self]),
            params=PipelineParams(audio_in_sample_rate=rate, audio_out_sample_rate=rate),
            enable_rtvi=False,
            enable_turn_tracking=False,
            idle_timeout_secs=None,
            setup_timeout_secs=TIMEOUT_SECONDS,
        )
        self._runs.add_event_handler("on_pipeline_error", self._failed)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["_Sideline"]:
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self._runs)
        running = asyncio.create_task(runner.run())
        try:
            yield self
        finally:
            await self._runs.cancel()
            await running

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, _RESULTS):
            self.results.put_nowait(frame)
        elif not isinstance(frame, InputAudioRawFrame):
            if isinstance(frame, StartFrame):
                self._settled.set()
            await self.push_frame(frame, direction)

    async def send(self, frame: Frame) -> None:
        self._raise_any_failure()
        await self._runs.queue_frame(frame)

    async def connected(self) -> None:
        try:
            await asyncio.wait_for(self._settled.wait(), TIMEOUT_SECONDS)
        except TimeoutError:
            raise self.account.timeout() from None

    async def result(self, seconds: float) -> Frame:
        """Raises `TimeoutError` when none comes in time."""
        self._raise_any_failure()
        async with asyncio.timeout(seconds):
            frame = await self.results.get()
        self._raise_any_failure()
        return frame

    def _failed(self, _: PipelineWorker, frame: ErrorFrame) -> None:
        error = frame.exception
        status = getattr(getattr(error, "response", error), "status_code", None)
        cause = f"could not be reached ({type(error).__name__})" if error else "reported an error"
        self._failure = self._failure or (self.account.refusal(status) if status else self.account.failure(cause))
        self._settled.set()
        self.results.put_nowait(frame)

    def _raise_any_failure(self) -> None:
        if self._failure:
            raise self._failure


class _Reader:
    def __init__(self, sideline: _Sideline, rate: int, confidence: Callable[[TranscriptionFrame], float]) -> None:
        self._sideline, self._rate, self._confidence = sideline, rate, confidence
        self._parts: list[Transcript] = []
        self._begun = False

    async def add(self, audio: bytes) -> None:
        # Words that came too late for the last turn do not belong to this one.
        while not self._begun and not self._sideline.results.empty():
            self._sideline.results.get_nowait()
        self._begun = True
        await self._sideline.send(InputAudioRawFrame(audio, self._rate, num_channels=1))

    async def read(self, expecting: Expecting) -> Transcript:
        # This has the service settle its words at once.
        await self._sideline.send(VADUserStoppedSpeakingFrame())
        await self._sideline.connected()
        wait = _FOR_FIRST_WORDS_SECONDS
        with suppress(TimeoutError):
            while True:
                frame, wait = await self._sideline.result(wait), _FOR_FIRST_WORDS_SECONDS
                if isinstance(frame, TranscriptionFrame):
                    self._parts.append(Transcript(frame.text.strip(), self._confidence(frame)))
                    if frame.finalized and self._sideline.results.empty():
                        break
                    wait = _FOR_MORE_WORDS_SECONDS
        return joined(self._parts)

    def clear(self) -> None:
        self._parts, self._begun = [], False


class _Voice:
    """Most services take their speed when they connect, so each speed has a connection of its own."""

    def __init__(self, connect: Callable[[float], Awaitable[_Sideline]]) -> None:
        self._connect = connect
        self._sidelines: dict[float, _Sideline] = {}
        self._unfinished: _Sideline | None = None

    async def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        # The rest of a sentence that the caller talked over is still to come.
        while self._unfinished:
            await self._next_piece(self._unfinished)
        if speed not in self._sidelines:
            self._sidelines[speed] = await self._connect(speed)
        sideline, silent = self._sidelines[speed], True
        await sideline.send(TTSSpeakFrame(sentence, append_to_context=False))
        self._unfinished = sideline
        while self._unfinished:
            if piece := await self._next_piece(sideline):
                silent = False
                yield piece
        if silent:
            raise sideline.account.failure("answered with no audio")

    async def _next_piece(self, sideline: _Sideline) -> bytes:
        try:
            frame = await sideline.result(TIMEOUT_SECONDS)
        except TimeoutError:
            raise sideline.account.timeout() from None
        if isinstance(frame, TTSStoppedFrame):
            self._unfinished = None
        return frame.audio if isinstance(frame, TTSAudioRawFrame) else b""
