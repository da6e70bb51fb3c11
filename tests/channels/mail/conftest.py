import re
from datetime import timedelta
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import count

import httpx
import pytest
from fastapi import FastAPI
from imapclient import IMAPClient

from channels.mail.routes import mail_routes
from tests.doubles.mail_servers import PASSWORD, dovecot, smtp_server

SUPPORT = "support@acme.example.com"


@pytest.fixture(scope="session")
def imap_server():
    with dovecot() as port:
        yield port, count()


class Mailroom:
    """A company whose mailbox is on a real server, and the people who write to it."""

    def __init__(self, company, imap, sent):
        self.company, self.imap, self.sent = company, imap, sent
        pages = FastAPI()
        pages.include_router(mail_routes(company.application.mail.links))
        self.browser = httpx.AsyncClient(transport=httpx.ASGITransport(pages))

    def compose(self, sender, text, *, subject="Hello", answering=None, **headers):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Message-ID"] = sender, SUPPORT, make_msgid(domain="example.com")
        mail["Subject"] = answering["Subject"] if answering else subject
        if answering:
            mail["In-Reply-To"] = answering["Message-ID"]
            mail["References"] = f"{answering['References'] or ''} {answering['Message-ID']}".strip()
            quoted = "".join(f"> {line}\n" for line in answering.text.splitlines())
            text += f"\n\nOn Mon, 1 Mar 2027 at 09:00, Acme <{SUPPORT}> wrote:\n{quoted}"
        for name, value in headers.items():
            mail[name.replace("_", "-")] = value
        mail.set_content(text)
        return mail

    def drop(self, mail, flags=()):
        self.imap.append("INBOX", mail if isinstance(mail, bytes) else mail.as_bytes(), flags)

    async def replies(self, **time):
        """Let the worker do what is due, and return the mail that it sends."""
        before, mail = len(self.sent.mails), self.company.application.mail
        if time:
            await self.company.later(**time)
        await mail.intake.collect()
        await self.company.application.assistant.settled()
        await self.company.application.worker.run_jobs()
        await mail.dispatch.send_due()
        return self.sent.mails[before:]

    async def write(self, *args, **options):
        """Send a mail, and return the one reply."""
        self.company.clock.advance(timedelta(seconds=30))
        self.drop(self.compose(*args, **options))
        [reply] = await self.replies()
        return reply

    def link(self, reply):
        found = re.search(r"https://\S+/mail/confirm/\S+", reply.text)
        return found and found[0]

    async def press(self, reply, answer="yes"):
        return await self.browser.post(self.link(reply), data={"answer": answer})


@pytest.fixture
def mail_settings(imap_server, cleanup):
    (port, boxes), (smtp_port, sent) = imap_server, cleanup.enter_context(smtp_server())
    imap = {
        "host": "127.0.0.1",
        "port": port,
        "security": "none",
        "username": f"box{next(boxes)}",
        "password": PASSWORD,
    }
    smtp = imap | {"port": smtp_port, "from": f"Acme <{SUPPORT}>"}
    named = {f"{kind}_{key}": value for kind, given in (("imap", imap), ("smtp", smtp)) for key, value in given.items()}
    return named | {"public_url": "https://help.acme.example.com"}, sent


@pytest.fixture
def mailroom(new_company, mail_settings, cleanup):
    settings, sent = mail_settings
    imap = cleanup.enter_context(IMAPClient("127.0.0.1", settings["imap_port"], ssl=False))
    imap.login(settings["imap_username"], PASSWORD)
    return Mailroom(new_company(settings=settings), imap, sent)
