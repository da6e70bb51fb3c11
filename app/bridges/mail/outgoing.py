"""Mails what the assistant and the reps have said in a thread.

SMTP has no way to ask whether a mail was accepted. If a worker dies between the server's acceptance and its own note of
that, the mail is sent again with the same Message-ID.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from email.utils import parseaddr
from functools import partial
from itertools import groupby, takewhile

import aiosmtplib
import structlog

from app.bridges.mail.links import offer_in
from app.dialogue.flows.mail_confirmation import LINK_LIFETIME
from app.dialogue.flows.social import form_of_address
from app.dialogue.llm.phrasebook import Phrasebook
from app.dialogue.replies.languages import Languages
from app.notifications.senders import Undeliverable
from channels.mail.composing import Outgoing
from channels.mail.servers import Rejected, Smtp
from handover.follow_ups.follow_ups import FollowUpKind
from handover.store import Memory, Store
from memory.conversations.events import Author, Channel, Event, Kind
from memory.conversations.mail.mail_log import Mail, MailStatus
from memory.identity.addresses import Address
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, TenantId

log = structlog.get_logger()

REFERENCES = 10


class Dispatch:
    def __init__(self, store: Store, smtp: Smtp, sender: str, public_url: str, languages: Languages) -> None:
        self._store = store
        self._smtp = smtp
        self._sender = sender
        self._public_url = public_url.rstrip("/")
        self._languages = languages
        self.address = Address(parseaddr(sender)[1].lower())

    async def send_due(self) -> None:
        """Any number of workers may do this at once."""
        for tenant, conversation in await self._store.read(lambda memory: memory.mail_threads.behind()):
            with _on_its_own(conversation):
                await self._store.write(partial(self._queue, tenant=tenant, conversation=conversation))
        for mail in await self._store.read(lambda memory: memory.mail_log.due()):
            with _on_its_own(mail.conversation):
                if outgoing := await self._store.write(partial(self._undertake, mail=mail)):
                    await self._send(mail, outgoing)

    async def follow_up(
        self, tenant: TenantId, conversation: ConversationId | None, to: Address, subject: str, text: str, key: str
    ) -> bool:
        """Mail a follow-up, within its conversation's thread if that was with the same address."""

        def compose(memory: Memory) -> Outgoing:
            mails: list[Mail] = []
            with suppress(NotFound):
                visit = memory.visits.get(memory.tenants.with_id(tenant), conversation or ConversationId(""))
                thread = memory.mail_threads.of(visit)
                mails = memory.mail_log.of(visit) if thread and thread.address == to else []
            return Outgoing(to, _subject(mails) or subject, text, self._header_id(key), memory.now, _references(mails))

        try:
            await self._hand_over(tenant, await self._store.read(compose))
        except Rejected as refusal:
            raise Undeliverable(str(refusal)) from None
        return True

    def bounced(self, memory: Memory, tenant: TenantScope, header_ids: Sequence[str]) -> None:
        header_ids = as_we_named_them(memory, tenant, header_ids)
        for mail in memory.mail_log.sent_as(tenant, header_ids):
            _fail(memory, mail)
        for header_id in header_ids:
            if found := re.match(r"<(\w+)@", header_id):
                memory.follow_ups.bounced(tenant, found[1])

    async def _hand_over(self, tenant: TenantId, outgoing: Outgoing) -> None:
        if theirs := await self._smtp.send(outgoing.message(self._sender)):
            await self._store.write(lambda m: m.sent_messages.note(tenant, theirs, outgoing.to, outgoing.header_id))

    def _header_id(self, key: str) -> str:
        """It is the same at each try, so that mail programs show a mail that was sent twice only once."""
        return f"<{key}@{self.address.value.partition('@')[2]}>"

    def _queue(self, memory: Memory, tenant: TenantId, conversation: ConversationId) -> None:
        visit, threads, mail_log = (
            memory.visits.get(memory.tenants.with_id(tenant), conversation),
            memory.mail_threads,
            memory.mail_log,
        )
        if (thread := threads.of(visit)) is None or memory.log.next_pending(visit):
            return
        events, mails = memory.log.events(visit), mail_log.of(visit)
        # What is said after the end goes out as a follow-up.
        within = takewhile(lambda event: event.kind is not Kind.ENDED, events)
        said = [event for event in within if event.kind in (Kind.MESSAGE, Kind.FILE) and event.text]
        new = [event for event in said if event.seq > thread.posted_seq and event.author is not Author.CUSTOMER]
        received = [mail for mail in mails if mail.status.incoming]
        for _, group in groupby(new, lambda event: event.author is Author.ASSISTANT or event.id):
            batch = list(group)
            if batch[0].author is Author.ASSISTANT:
                unanswered = received and received[-1].status is MailStatus.UNANSWERED
                if unanswered or _says_nothing_new(memory, visit, batch, said):
                    continue
            mail_log.add(threads.as_sender(visit), batch, MailStatus.DUE, self._header_id(batch[-1].id))
        threads.pass_over(visit)

    def _undertake(self, memory: Memory, mail: Mail) -> Outgoing | None:
        visit, mail_log = memory.visits.get(memory.tenants.with_id(mail.tenant), mail.conversation), memory.mail_log
        if not mail_log.lease(mail):
            return None
        events = _events(memory, visit, mail)
        if not events or (to := memory.mail_threads.recipient(visit)) is None:
            _fail(memory, mail)
            return None
        earlier = [one for one in mail_log.of(visit) if one.seq < mail.seq]
        words = self._languages.of(memory, memory.mail_threads.as_sender(visit))
        company, last = memory.tenants.describe(visit.scope).name, events[-1]
        return Outgoing(
            to=to,
            subject=_subject(earlier) or words.line("mail_subject", Channel.EMAIL, company=company),
            text=self._text(memory, visit, mail, events),
            header_id=mail.header_id,
            at=mail.at,
            references=_references(earlier),
            automatic=last.author is Author.ASSISTANT,
            file=memory.attachments.open(visit, last.seq) if last.kind is Kind.FILE else None,
        )

    def _text(self, memory: Memory, visit: Visit, mail: Mail, events: list[Event]) -> str:
        as_sender, company = memory.mail_threads.as_sender(visit), memory.tenants.describe(visit.scope).name
        words, phrasebook = self._languages.of(memory, as_sender), Phrasebook.of(memory, visit)

        def line(key: str, **values: object) -> str:
            return phrasebook.say(words.line(key, Channel.EMAIL, company=company, **values))

        parts, signed = [event.text for event in events], f"{events[-1].name}\n{company}"
        if events[-1].author is Author.ASSISTANT:
            named = None if phrasebook.translated else form_of_address(memory, as_sender.scope)
            parts.insert(0, line("mail_greeting_by_name", name=named[0]) if named else line("mail_greeting"))
            agent = memory.agents.current(visit.scope).agent(visit.agent).name
            signed = line("mail_signed_by_name", name=agent) if agent else line("mail_signed")
        if offer := offer_in(memory, visit, mail):
            # The link is in no transcript, since whoever reads one could press it.
            invitation = line("mail_link_to_act" if offer.question else "mail_link_to_keep", days=LINK_LIFETIME.days)
            parts.append(f"{invitation}\n{self._public_url}/mail/confirm/{memory.mail_log.token(mail)}")
        return "\n\n".join([*parts, f"-- \n{signed}"])

    async def _send(self, mail: Mail, outgoing: Outgoing) -> None:
        try:
            await self._hand_over(mail.tenant, outgoing)
        except Rejected as refusal:
            log.warning("mail_refused", mail=mail.id, cause=str(refusal))
            await self._store.write(partial(_fail, mail=mail))
        except (aiosmtplib.SMTPException, OSError) as error:
            log.warning("mail_not_sent", mail=mail.id, error=type(error).__name__)
            if not await self._store.write(lambda memory: memory.mail_log.try_later(mail)):
                await self._store.write(partial(_fail, mail=mail))
        else:
            await self._store.write(lambda memory: memory.mail_log.finish(mail, MailStatus.SENT))


def as_we_named_them(memory: Memory, tenant: TenantScope, header_ids: Sequence[str]) -> list[str]:
    """Put our own Message-ID in place of each that a server replaced. Its domain differs from region to region."""
    found = ((one, memory.sent_messages.find(one.strip("<>").partition("@")[0])) for one in header_ids)
    return [sent.subject if sent and sent.tenant == tenant.tenant else one for one, sent in found]


@contextmanager
def _on_its_own(conversation: ConversationId) -> Iterator[None]:
    """One thread's fault, or its erasure at this moment, holds up no other."""
    try:
        yield
    except NotFound:
        pass
    except Exception:
        log.exception("mail_not_prepared", conversation=conversation)


def _says_nothing_new(memory: Memory, visit: Visit, batch: list[Event], said: list[Event]) -> bool:
    """Somebody who waits for a person is told so once. A ticket system would otherwise be told after each receipt."""
    before = [event.text for event in said if event.author is Author.ASSISTANT and event.seq < batch[0].seq]
    return before[-1:] == [batch[-1].text] and len(batch) == 1 and memory.queue.current(visit) is not None


def _events(memory: Memory, visit: Visit, mail: Mail) -> list[Event]:
    events = memory.log.events(visit, mail.first_seq - 1)
    ours = [event for event in events if event.seq <= mail.seq and event.author is not Author.CUSTOMER]
    return [event for event in ours if event.kind in (Kind.MESSAGE, Kind.FILE) and event.text]


def _fail(memory: Memory, mail: Mail) -> None:
    """A rep's words are tried as a follow-up, which knows other ways and returns to the rep if none works."""
    visit = memory.visits.get(memory.tenants.with_id(mail.tenant), mail.conversation)
    memory.mail_log.finish(mail, MailStatus.FAILED)
    handover = memory.queue.of(visit)
    for event in _events(memory, visit, mail):
        if event.author is Author.REP:
            gone = replace(visit, ended_at=memory.now)
            memory.follow_ups.unless_seen(
                gone, event.id, FollowUpKind.REPLY, staff=handover.staff if handover else None
            )


def _subject(mails: Sequence[Mail]) -> str:
    return next((f"Re: {mail.title}" for mail in reversed(mails) if mail.title), "")


def _references(mails: Sequence[Mail]) -> list[str]:
    known = [mail.header_id for mail in mails if mail.header_id and mail.status is not MailStatus.FAILED]
    return list(dict.fromkeys([*known[:1], *known[-REFERENCES:]]))
