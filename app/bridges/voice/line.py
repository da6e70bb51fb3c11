"""Joins the phone channel to the call policy."""

import asyncio
from functools import partial

from fastapi import APIRouter

from app.assistant import Assistant
from app.bridges.voice.admission import CallAdmission
from app.bridges.voice.call_control import CallControl
from channels.voice import Speech, VoiceOptions, voice_routes


def line_routes(assistant: Assistant, speech: Speech, options: VoiceOptions, draining: asyncio.Event) -> APIRouter:
    """`draining` is set when the process has been told to stop."""
    admission = CallAdmission(assistant, options, draining)
    control = partial(CallControl, assistant.call_handover, admission, options)
    return voice_routes(assistant, speech, options, admission, control)
