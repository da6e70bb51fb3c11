import asyncio

import pytest

from app.bridges.voice.line import line_routes
from app.dialogue.replies.catalogue import Catalogue
from app.server.application import create_app
from benchmarks.support.watched import Watched
from channels.voice import VoiceOptions
from tests.channels.voice.phone import PUBLIC_URL, Phone, speech  # noqa: F401
from tests.doubles.twilio_sms import AUTH_TOKEN
from tests.support.serving import serving


@pytest.fixture
def new_phone(company, speech, cleanup):  # noqa: F811
    """Run the real server with these options for its phone line."""

    def new(*, speech=speech, **options):
        app, watched = create_app(company.application), Watched(company.application.assistant)
        options = {
            "public_url": PUBLIC_URL,
            "twilio_auth_token": AUTH_TOKEN,
            "fixed_replies": tuple(Catalogue().lines.values()),
            "silence_seconds": 600,
            **options,
        }
        app.include_router(line_routes(watched, speech, VoiceOptions(**options), asyncio.Event()))
        return Phone(cleanup.enter_context(serving(app)), company, watched, speech)

    return new


@pytest.fixture
def phone(new_phone):
    return new_phone()
