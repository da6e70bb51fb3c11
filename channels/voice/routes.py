"""The phone channel's routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from channels.port import Assistant
from channels.voice.browser import browser_routes
from channels.voice.call import Calls
from channels.voice.options import VoiceOptions
from channels.voice.speech import Speech
from channels.voice.switchboard import Switchboard
from channels.voice.twilio import twilio_routes


def voice_routes(assistant: Assistant, speech: Speech, options: VoiceOptions) -> APIRouter:
    switchboard = Switchboard(assistant, options)
    calls = Calls(assistant, speech, options)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await switchboard.close()

    router = APIRouter(lifespan=lifespan)
    router.include_router(twilio_routes(switchboard, calls, options))
    router.include_router(browser_routes(switchboard, calls, options))
    return router
