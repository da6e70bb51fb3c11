"""The operator's Twilio account."""

from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

from app.settings import Settings
from channels.twilio_requests import Signatures

TIMEOUT_SECONDS = 15


def twilio_client(settings: Settings) -> Client:
    """Its requests block."""
    token = settings.twilio_auth_token.get_secret_value() if settings.twilio_auth_token else None
    client = Client(settings.twilio_account_sid, token, http_client=TwilioHttpClient(timeout=TIMEOUT_SECONDS))
    client.api.base_url = settings.twilio_api_url
    return client


def twilio_signatures(settings: Settings) -> Signatures:
    token = settings.twilio_auth_token.get_secret_value() if settings.twilio_auth_token else None
    return Signatures(settings.public_url, token, tuple(key.get_secret_value() for key in settings.twilio_shared_keys))


def shared_webhook(settings: Settings) -> str:
    return f"{_public(settings)}/voice/twilio"


def text_webhook(settings: Settings) -> str:
    return f"{_public(settings)}/sms/twilio"


def _public(settings: Settings) -> str:
    return (settings.public_url or "https://YOUR-PUBLIC-URL").rstrip("/")
