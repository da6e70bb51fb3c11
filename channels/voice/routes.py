"""The phone channel's routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from channels.voice.admission import CallAdmission
from channels.voice.browser import browser_routes
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.build import Calls
from channels.voice.speech import Speech
from channels.voice.twilio.media_stream import stream_routes
from channels.voice.twilio.webhooks import webhook_routes
from channels.voice_port import PhoneAssistant


def voice_routes(
    assistant: PhoneAssistant, speech: Speech, options: VoiceOptions, draining: asyncio.Event | None = None
) -> APIRouter:
    """`draining` is set when the process has been told to stop."""
    admission = CallAdmission(assistant, options, draining or asyncio.Event())
    calls = Calls(assistant, speech, options)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with admission.running():
            preparing = asyncio.create_task(calls.prepare())
            yield
            preparing.cancel()

    router = APIRouter(lifespan=lifespan)
    router.include_router(webhook_routes(assistant.call_handover, admission, options))
    router.include_router(stream_routes(admission, calls, options))
    router.include_router(browser_routes(admission, calls, options))
    return router
