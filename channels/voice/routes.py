"""The phone channel's routes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from channels.voice.browser import browser_routes
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.build import Calls
from channels.voice.policy import Admission, Control
from channels.voice.speech import Speech
from channels.voice.twilio.media_stream import stream_routes
from channels.voice.twilio.webhooks import webhook_routes
from channels.voice_port import PhoneAssistant


def voice_routes(
    assistant: PhoneAssistant,
    speech: Speech,
    options: VoiceOptions,
    admission: Admission,
    control: Callable[[str], Control],
) -> APIRouter:
    """`control` gives that of a tenant."""
    calls = Calls(assistant, speech, options)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with admission.running():
            preparing = asyncio.create_task(calls.prepare())
            yield
            preparing.cancel()

    router = APIRouter(lifespan=lifespan)
    router.include_router(webhook_routes(admission, control, options))
    router.include_router(stream_routes(admission, calls, options))
    router.include_router(browser_routes(admission, calls, options))
    return router
