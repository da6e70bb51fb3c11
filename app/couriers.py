"""Sends short messages to a customer's address: texts through Twilio, mail through SMTP."""

import asyncio
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Protocol

import aiosmtplib
from twilio.base.exceptions import TwilioRestException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

from app.settings import Settings
from memory.identity.addresses import Address, AddressKind

TIMEOUT_SECONDS = 15


class Undeliverable(Exception):
    """Trying again cannot help. The message holds a status code and no address."""


class Courier(Protocol):
    def reaches(self, kind: AddressKind) -> bool: ...

    async def send(self, to: Address, subject: str, text: str) -> None: ...


class ConfiguredCourier:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def reaches(self, kind: AddressKind) -> bool:
        s = self._settings
        return all(
            (s.smtp_host, s.smtp_from)
            if kind == "email"
            else (s.twilio_account_sid, s.twilio_auth_token, s.twilio_number)
        )

    async def send(self, to: Address, subject: str, text: str) -> None:
        await (self._mail(to, subject, text) if to.kind == "email" else asyncio.to_thread(self._text, to, text))

    def _text(self, to: Address, text: str) -> None:
        s = self._settings
        token = s.twilio_auth_token.get_secret_value() if s.twilio_auth_token else None
        client = Client(s.twilio_account_sid, token, http_client=TwilioHttpClient(timeout=TIMEOUT_SECONDS))
        client.api.base_url = s.twilio_api_url
        try:
            client.messages.create(to=to.value, from_=s.twilio_number, body=text)
        except TwilioRestException as error:
            # An opt-out (21610) is among these, and must never be retried.
            if 400 <= error.status < 500 and error.status != 429:
                raise Undeliverable(f"Twilio refused the text with error {error.code}.") from None
            raise

    async def _mail(self, to: Address, subject: str, text: str) -> None:
        s = self._settings
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = s.smtp_from, to.value, subject
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=message["From"].addresses[0].domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text)
        try:
            await aiosmtplib.send(
                message,
                hostname=s.smtp_host,
                port=s.smtp_port,
                username=s.smtp_username,
                password=s.smtp_password.get_secret_value() if s.smtp_password else None,
                use_tls=s.smtp_security == "tls",
                start_tls=s.smtp_security == "starttls",
                timeout=TIMEOUT_SECONDS,
            )
        except (aiosmtplib.SMTPRecipientsRefused, aiosmtplib.SMTPResponseException) as error:
            code = error.recipients[0].code if isinstance(error, aiosmtplib.SMTPRecipientsRefused) else error.code
            if code >= 500:
                raise Undeliverable(f"The mail server refused the message with status {code}.") from None
            raise
