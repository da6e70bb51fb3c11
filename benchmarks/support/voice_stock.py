"""The baseline: Pipecat's own Whisper and Piper services, with our models and every turn setting at its default."""

import json
import socket

from fastapi import FastAPI, Response, WebSocket
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    Frame,
    InputDTMFFrame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameDirection
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner
from twilio.twiml.voice_response import VoiceResponse

from app.settings import Settings
from benchmarks.support.carrier import RATE
from benchmarks.support.voice_servers import Words, serve_on
from channels.voice.pipeline.processor import Processor
from channels.voice.speech.piper import voice_files
from channels.voice.speech.text_normalisation import sentences
from channels.voice.speech.whisper_weights import converted


class _Replies(Processor):
    """Answers at once with what it was told to, so the baseline pays nothing for a dialogue. A key stops it."""

    text = ""

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, LLMContextFrame):
            for answer in (LLMFullResponseStartFrame(), LLMTextFrame(self.text), LLMFullResponseEndFrame()):
                await self.push_frame(answer)
        elif isinstance(frame, InputDTMFFrame):
            await self.broadcast_interruption()  # type: ignore[no-untyped-call]
        else:
            await self.push_frame(frame, direction)


def stock(listening: socket.socket) -> None:
    """Takes one call."""
    settings, app, replies = Settings(), FastAPI(), _Replies()
    model = converted(settings.model_files, settings.recognition_model)
    hearing = WhisperSTTService(
        device="cpu", compute_type="int8", settings=WhisperSTTService.Settings(model=str(model))
    )
    speaking = PiperTTSService(
        download_dir=voice_files(settings.model_files, settings.speech_voice)[0].parent,
        settings=PiperTTSService.Settings(voice=settings.speech_voice),
    )
    user, assistant = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )

    @app.get("/healthz")
    async def healthz() -> None:
        pass

    @app.post("/scene/reply")
    async def reply(words: Words) -> None:
        replies.text = " ".join(sentence.spoken for text in words.texts for sentence in sentences(text))

    @app.post("/voice/{tenant}/twilio")
    async def webhook() -> Response:
        twiml = VoiceResponse()
        twiml.connect().stream(url="wss://stock.example.com/stream")
        return Response(str(twiml), media_type="text/xml")

    @app.websocket("/stream")
    async def stream(line: WebSocket) -> None:
        await line.accept()
        await line.receive_text()
        stream_sid = json.loads(await line.receive_text())["streamSid"]
        codec = TwilioFrameSerializer(stream_sid, params=TwilioFrameSerializer.InputParams(auto_hang_up=False))
        transport = FastAPIWebsocketTransport(
            line, FastAPIWebsocketParams(serializer=codec, audio_in_enabled=True, audio_out_enabled=True)
        )
        # Stock Whisper takes its input to be at 16 kHz, which is the pipeline's default.
        worker = PipelineWorker(
            Pipeline([transport.input(), hearing, user, replies, speaking, transport.output(), assistant]),
            params=PipelineParams(audio_out_sample_rate=RATE),
            enable_rtvi=False,
        )

        async def hung_up(*_: object) -> None:
            await worker.cancel()

        transport.add_event_handler("on_client_disconnected", hung_up)
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(worker)
        await runner.run()

    serve_on(listening, app)
