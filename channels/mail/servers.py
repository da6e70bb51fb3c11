"""The IMAP and SMTP servers. Errors name the cause, and hold no address and no password."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import EmailMessage
from typing import Literal

import aiosmtplib
from imapclient import ANSWERED, FLAGGED, SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from memory.conversations.mail.mail_log import ImapCursor
from memory.kit.errors import Refused

TIMEOUT_SECONDS = 15
MAX_MAIL_BYTES = 40_000_000
# A shorter one is a place in a queue, and comes round again.
_SERVERS_ID = re.compile(r"([\w.-]{20,})(?:@\S+|>)?\s*$")


class Rejected(Exception):
    """The server will never take this mail."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["starttls", "tls", "none"]
    username: str | None = None
    password: str | None = field(default=None, repr=False)


class Folder:
    """A selected folder. Its calls block."""

    def __init__(self, client: IMAPClient, name: str) -> None:
        self._client = client
        selected = client.select_folder(name)
        last = selected[b"UIDNEXT"] - 1 if b"UIDNEXT" in selected else max(client.search("ALL"), default=0)
        self.end = ImapCursor(selected[b"UIDVALIDITY"], last)

    def waiting(self, after: ImapCursor | None) -> list[int]:
        """With no place to go on from, only unread mail is taken, or years of old mail would be answered."""
        since = after.uid if after and after.validity == self.end.validity else None
        wanted = ["UNSEEN"] if since is None else ["UID", f"{since + 1}:*"]
        # A range that ends in * always holds the last mail, however low its UID.
        return sorted(uid for uid in self._client.search([*wanted, "UNANSWERED", "UNDELETED"]) if uid > (since or 0))

    def fetch(self, uid: int) -> tuple[bytes, bool] | None:
        """Return a mail and whether that is the whole of it. Of one that is too large, only the header is read."""
        if not (sized := self._client.fetch(uid, ["RFC822.SIZE"]).get(uid)):
            return None
        part = "" if sized[b"RFC822.SIZE"] <= MAX_MAIL_BYTES else "HEADER"
        raw = self._client.fetch(uid, [f"BODY.PEEK[{part}]"]).get(uid, {}).get(f"BODY[{part}]".encode())
        return None if raw is None else (raw, not part)

    def mark_taken(self, uid: int) -> None:
        self._client.add_flags(uid, [SEEN, ANSWERED], silent=True)

    def mark_for_a_person(self, uid: int) -> None:
        self._client.add_flags(uid, [FLAGGED], silent=True)


@dataclass(frozen=True)
class Imap:
    server: Server
    folder: str

    @contextmanager
    def opened(self) -> Iterator[Folder]:
        server, tls = self.server, ssl.create_default_context() if self.server.security != "none" else None
        try:
            with IMAPClient(
                server.host, server.port, ssl=server.security == "tls", ssl_context=tls, timeout=TIMEOUT_SECONDS
            ) as client:
                if server.security == "starttls":
                    client.starttls(tls)
                client.login(server.username or "", server.password or "")
                if not client.folder_exists(self.folder):
                    raise Refused(f'The mailbox has no folder "{self.folder}". Check TELLONCE_IMAP_FOLDER.')
                yield Folder(client, self.folder)
        except (LoginError, UnicodeEncodeError):
            raise Refused("The IMAP server refused TELLONCE_IMAP_USERNAME or TELLONCE_IMAP_PASSWORD.") from None
        except (IMAPClientError, OSError) as error:
            raise Refused(_unreachable("IMAP", server, error)) from None

    def check(self) -> str:
        with self.opened() as folder:
            return f"Signed in at {self.server.host}. {self.folder} has {len(folder.waiting(None))} unread."


@dataclass(frozen=True)
class Smtp:
    server: Server

    async def send(self, message: EmailMessage) -> str | None:
        """Return the id that the server gave it, if it names one. Amazon SES makes the Message-ID anew from that.

        Raise Rejected when this mail is refused for good. After any other error a later try may work.
        """
        client = self._client()
        try:
            await client.connect()
            _, answer = await client.send_message(message)
        except aiosmtplib.SMTPRecipientsRefused as error:
            if (code := error.recipients[0].code) < 500:
                raise
            raise Rejected(f"The mail server refused the message with status {code}.") from None
        except aiosmtplib.SMTPDataError as error:
            if error.code < 500:
                raise
            raise Rejected(f"The mail server refused the message with status {error.code}.") from None
        except aiosmtplib.SMTPNotSupported:
            raise Rejected("The mail server cannot deliver to an address with accents.") from None
        finally:
            # Waiting for the answer to QUIT would only widen the moment in which a crash sends the mail again.
            client.close()
        return named[1] if (named := _SERVERS_ID.search(answer)) else None

    async def check(self) -> str:
        try:
            async with self._client():
                return f"{'Signed in at' if self.server.username else 'Reached'} {self.server.host}."
        except aiosmtplib.SMTPAuthenticationError:
            raise Refused("The SMTP server refused TELLONCE_SMTP_USERNAME or TELLONCE_SMTP_PASSWORD.") from None
        except (aiosmtplib.SMTPException, OSError) as error:
            raise Refused(_unreachable("SMTP", self.server, error)) from None

    def _client(self) -> aiosmtplib.SMTP:
        server = self.server
        return aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",
            timeout=TIMEOUT_SECONDS,
        )


def _unreachable(protocol: str, server: Server, error: Exception) -> str:
    return (
        f"The {protocol} server at {server.host}, port {server.port}, cannot be used: {str(error).rstrip('.')}. "
        f"Check TELLONCE_{protocol}_HOST, _PORT and _SECURITY."
    )
