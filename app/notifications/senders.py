"""Sends short messages to a customer's address: texts through Twilio, mail through SMTP."""

import asyncio
from email.utils import make_msgid, parseaddr
from typing import Protocol
from urllib.parse import urlsplit

import aiosmtplib
from requests.exceptions import ConnectTimeout
from twilio.base.exceptions import TwilioRestException
from urllib3.exceptions import MaxRetryError

from app.bridges.voice.account import text_webhook, twilio_client
from app.settings import Settings
from channels.mail.composing import Outgoing
from channels.mail.servers import Rejected, Server, Smtp
from memory.identity.addresses import Address, AddressKind
from memory.kit.clock import SystemClock

TWILIO_OPTED_OUT = 21610
GATEWAY_TIMEOUT = 504


class Undeliverable(Exception):
    """Trying again cannot help. The message holds a status code and no address."""


class OptedOut(Undeliverable):
    """They have told the carrier to stop."""


def certainly_not_sent(error: Exception) -> bool:
    """True when the provider said no or was never reached. After any other error the message may have gone."""
    if isinstance(error, TwilioRestException):
        return bool(error.status != GATEWAY_TIMEOUT)
    said_no = (aiosmtplib.SMTPResponseException, aiosmtplib.SMTPRecipientsRefused)
    never_reached = (aiosmtplib.SMTPConnectError, ConnectTimeout, ConnectionRefusedError)
    # requests wraps a failure to connect in this, and a connection that broke later in something else.
    return isinstance(error, said_no + never_reached) or any(isinstance(arg, MaxRetryError) for arg in error.args)


class MessageSender(Protocol):
    def reaches(self, kind: AddressKind) -> bool: ...

    async def send(self, to: Address, subject: str, text: str) -> str | None:
        """Return the id under which the provider will report on it, if it does."""


class ConfiguredSender:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def reaches(self, kind: AddressKind) -> bool:
        s = self._settings
        return all(
            (s.smtp_host, s.smtp_from)
            if kind == "email"
            else (s.twilio_account_sid, s.twilio_auth_token, s.twilio_number)
        )

    async def send(self, to: Address, subject: str, text: str) -> str | None:
        if to.kind == "phone":
            return await asyncio.to_thread(self._text, to, text)
        await self._mail(to, subject, text)
        return None

    def _text(self, to: Address, text: str) -> str:
        settings = self._settings
        # Twilio refuses the whole text if its callback is an address that it could never reach.
        host = urlsplit(settings.public_url or "").hostname or ""
        callback = {"status_callback": f"{text_webhook(settings)}/status"} if "." in host else {}
        try:
            messages = twilio_client(settings).messages
            return str(messages.create(to=to.value, from_=settings.twilio_number, body=text, **callback).sid)
        except TwilioRestException as error:
            if error.code == TWILIO_OPTED_OUT:
                raise OptedOut(f"Twilio refused the text with error {error.code}.") from None
            if 400 <= error.status < 500 and error.status != 429:
                raise Undeliverable(f"Twilio refused the text with error {error.code}.") from None
            raise

    async def _mail(self, to: Address, subject: str, text: str) -> None:
        smtp, sender = smtp_of(self._settings), self._settings.smtp_from
        if smtp is None or sender is None:
            raise Undeliverable("No mail server is set up.")
        header_id = make_msgid(domain=parseaddr(sender)[1].partition("@")[2])
        try:
            await smtp.send(Outgoing(to, subject, text, header_id, SystemClock().now()).message(sender))
        except Rejected as refusal:
            raise Undeliverable(str(refusal)) from None


def smtp_of(s: Settings) -> Smtp | None:
    password = s.smtp_password.get_secret_value() if s.smtp_password else None
    return Smtp(Server(s.smtp_host, s.smtp_port, s.smtp_security, s.smtp_username, password)) if s.smtp_host else None
