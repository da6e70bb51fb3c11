"""The phone line's routes, and the desk's for its calls."""

from typing import TYPE_CHECKING

from fastapi import APIRouter, Depends

from app.bridges.voice.account import twilio_signatures
from app.bridges.voice.desk import control_routes
from app.dialogue.replies.catalogue import Catalogue
from app.wiring import Application
from channels.web.pages import no_store
from handover.staff_sessions import SameOrigin, Sessions

if TYPE_CHECKING:
    from channels.voice import Speech, VoiceOptions


def telephony_routes(application: Application, speech: "Speech | None", *, demo: bool) -> APIRouter:
    """Without `speech` there are no calls, and a rep is still shown a callback that they owe."""
    router, sessions = APIRouter(include_in_schema=False), Sessions(application.store)
    desk = APIRouter(
        prefix="/desk/api/calls", dependencies=[Depends(SameOrigin(application.settings.public_url)), Depends(no_store)]
    )
    desk.include_router(control_routes(application, sessions, voice=speech is not None))
    if speech:
        # Pipecat takes seconds to import, and a server without a phone line never needs it.
        from app.bridges.voice.headset import headset_routes
        from app.bridges.voice.line import line_routes

        options = voice_options(application, demo=demo)
        router.include_router(line_routes(application.assistant, speech, options, application.draining))
        desk.include_router(headset_routes(application, sessions, options))
    router.include_router(desk)
    return router


def voice_options(application: Application, *, demo: bool) -> "VoiceOptions":
    from channels.voice import VoiceOptions

    settings = application.settings
    return VoiceOptions(
        public_url=settings.public_url,
        twilio_auth_token=settings.twilio_auth_token.get_secret_value() if settings.twilio_auth_token else None,
        twilio_shared_keys=twilio_signatures(settings).shared_keys,
        max_calls=settings.max_calls,
        browser_calls=demo or settings.browser_calls,
        trust_browser_number=demo,
        fixed_replies=tuple(Catalogue().lines.values()),
        fallback_number=settings.fallback_number,
        peer_host=settings.peer_host,
        drain_seconds=settings.drain_seconds,
    )
