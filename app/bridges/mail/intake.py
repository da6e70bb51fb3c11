"""Takes each mail from the mailbox into a conversation, once."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import structlog

from app.bridges.mail.outgoing import Dispatch, as_we_named_them
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.replies.languages import Languages
from app.server.backlog import Backlog
from channels.mail.bodies import CUT
from channels.mail.parsing import MAX_FILES, Incoming, read_mail
from channels.mail.servers import MAX_MAIL_BYTES, Folder, Imap
from handover.queue.queue import Reason
from handover.store import Memory, Store
from memory.conversations.attachments.uploads import Upload, inspect
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel, Event
from memory.conversations.log import MAX_EVENTS, Pending
from memory.conversations.mail.mail_log import ImapCursor, MailStatus
from memory.conversations.mail.texts import WholeText, storable
from memory.identity.addresses import Address
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visit
from memory.kit.errors import Refused
from memory.kit.ids import ConversationId, MessageId, TenantId, new_id
from memory.kit.words import identifiers, shortened, stems
from memory.records.cards import keep_cards
from memory.records.records import RecordsDown, SystemOfRecord
from memory.redaction.redact import redact
from memory.redaction.screening import screened

_OF_A_DEPARTMENT = stems(
    "customer service support team help helpdesk desk account accounting payable billing sales info admin office order "
    "purchasing finance reception contact enquiry inquiry cliente equipo soporte ventas"
)

log = structlog.get_logger()

# A robot that marks nothing is stopped by these, and so is a flood of forgeries aimed at somebody's address.
ANSWERS = ((10, timedelta(hours=1)), (25, timedelta(days=1)))
MAILS_A_DAY = 100
MAX_NAME_CHARS = 100
ROOM_IN_THE_LOG = 100
TRIES = 3
WAIT_FOR_ROOM_SECONDS = 30

Wake = Callable[[TenantId, ConversationId], object]


@dataclass(frozen=True)
class _Envelope:
    mail: Incoming
    sender: Address
    whole: bool
    text: WholeText
    uploads: list[Upload]
    refused: list[tuple[str, Refused]]


class Intake:
    def __init__(
        self,
        store: Store,
        imap: Imap,
        tenant: str,
        records: SystemOfRecord,
        languages: Languages,
        dispatch: Dispatch,
        wake: Wake,
        backlog: Backlog,
    ) -> None:
        self._store = store
        self._imap = imap
        self._tenant = tenant
        self._records = records
        self._languages = languages
        self._dispatch = dispatch
        self._wake = wake
        self._backlog = backlog
        self._faults: Counter[int] = Counter()

    async def collect(self) -> None:
        """Any number of workers may do this at once."""
        loop = asyncio.get_running_loop()
        try:
            await asyncio.to_thread(self._collect, lambda *heard: loop.call_soon_threadsafe(self._wake, *heard))
        except Refused as refusal:
            log.warning("mailbox_not_read", cause=str(refusal))

    def _collect(self, wake: Wake) -> None:
        with self._store.reading() as memory:
            tenant = memory.tenants.named(self._tenant)
            place = memory.mail_log.place(tenant, self._name)
        with self._imap.opened() as folder:
            for uid in folder.waiting(place):
                if not self._wait_for_room():
                    return
                self._try(tenant, folder, uid, wake)
                # Until a first reading is through, a restart must still tell unread mail from old mail.
                if place and place.validity == folder.end.validity:
                    self._move_on(tenant, ImapCursor(place.validity, uid))
            if place != folder.end:
                self._move_on(tenant, folder.end)

    def _wait_for_room(self) -> bool:
        """The mailbox is the queue: what is left there is taken at a later poll."""
        deadline = time.monotonic() + WAIT_FOR_ROOM_SECONDS
        while not self._backlog.has_room_for_mail:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.05)
        return True

    @property
    def _name(self) -> str:
        return f"{self._imap.server.username}/{self._imap.folder}"

    def _move_on(self, tenant: TenantScope, place: ImapCursor) -> None:
        with self._store.writing() as memory:
            memory.mail_log.move_on(tenant, self._name, place)

    def _try(self, tenant: TenantScope, folder: Folder, uid: int, wake: Wake) -> None:
        if (fetched := folder.fetch(uid)) is None:
            return
        try:
            taken = self._deal_with(tenant, *fetched, wake, partial(folder.mark_for_a_person, uid))
        except Exception as error:
            # A fault may pass, as the database's does, but one mail must not hold up the rest for ever.
            self._faults[uid] += 1
            if not isinstance(error, Refused) and self._faults[uid] < TRIES:
                raise
            log.warning(
                "mail_not_taken", uid=uid, cause=str(error) if isinstance(error, Refused) else type(error).__name__
            )
            taken = False
            folder.mark_for_a_person(uid)
        self._faults.pop(uid, None)
        if taken:
            folder.mark_taken(uid)

    def _deal_with(self, tenant: TenantScope, raw: bytes, whole: bool, wake: Wake, flag: Callable[[], None]) -> bool:
        """Return False for mail that no person wrote."""
        mail = read_mail(raw, self._dispatch.address)
        if mail.bounced:
            with self._store.writing() as memory:
                self._dispatch.bounced(memory, tenant, mail.bounced)
        if mail.automatic:
            return False
        if mail.sender == self._dispatch.address:
            raise Refused("It is from our own address, so an answer would come back to this mailbox.")
        if mail.whole.endswith(CUT) or mail.more_files:
            flag()
        if conversation := self._take(tenant, _unpacked(mail, whole)):
            wake(tenant.tenant, conversation)
        return True

    def _take(self, tenant: TenantScope, envelope: _Envelope) -> ConversationId | None:
        try:
            keep_cards(self._store, tenant, envelope.sender, self._records.look_up(tenant, envelope.sender))
        except RecordsDown:
            log.info("sender_not_looked_up")
        with self._store.writing() as memory:
            mail_log, sender = memory.mail_log, envelope.sender
            if mail_log.was_taken(tenant, sender, envelope.mail.fingerprint):
                return None
            if mail_log.taken_from(tenant, sender, timedelta(days=1)) >= MAILS_A_DAY:
                raise Refused(f"Its address has sent {MAILS_A_DAY} mails within a day.")
            answered = not envelope.mail.for_a_person and all(
                mail_log.taken_from(tenant, sender, within, answered=True) < most for most, within in ANSWERS
            )
            mail_log.take(tenant, sender, envelope.mail.fingerprint, answered=answered)
            visit = _conversation_for(memory, tenant, envelope)
            self._hear(memory, memory.mail_threads.as_sender(visit), envelope, answered=answered)
            return visit.conversation

    def _hear(self, memory: Memory, visit: Visit, envelope: _Envelope, *, answered: bool) -> None:
        mail, mail_log, words = envelope.mail, memory.mail_log, self._languages.of(memory, visit)
        policy, key = memory.policies.current(visit.scope), mail.fingerprint
        heard: list[Event] = []
        refused = list(envelope.refused)
        for number, upload in enumerate(envelope.uploads):
            try:
                heard.append(memory.attachments.add(visit, upload, f"{key}-{number}"))
            except Refused as refusal:
                refused.append((upload.name, refusal))
        text = _text(mail, begins=not (mail.references and mail.text) and not mail_log.of(visit))
        text, redacted = _cut_short(text, words) if len(text) > MAX_MESSAGE_CHARS else (text, False)
        if more := mail.more_files:
            others = f", so I kept none of the last {len(more)}" if len(more) > 1 else ""
            refused.append((_shown(more[0]), Refused(f"I open the first {MAX_FILES} files of a mail{others}.")))
        refused = [(screened(shortened(name), policy), cause) for name, cause in refused]
        notes = [words.line("mail_file_refused", Channel.EMAIL, name=name, cause=cause) for name, cause in refused]
        if not envelope.whole:
            notes.append(words.line("mail_too_large", Channel.EMAIL, megabytes=MAX_MAIL_BYTES // 10**6))
        elif heard and not text and not visit.held_by:
            notes.append(words.line("mail_only_files", Channel.EMAIL))
        heard.append(memory.log.hear(visit, text or "…", key, redacted=redacted))
        missing = _only_in_the_mailbox(envelope, [name for name, _ in refused])
        memory.mail_texts.keep(visit, heard[-1], text, envelope.text, quotes=mail.quotes, note=missing)
        if notes and answered:
            memory.log.reply(visit, MessageId(new_id("msg")), "\n\n".join(notes), to=heard[-1].id)
        if not answered or not envelope.whole or (notes and not text):
            memory.log.claim(Pending(heard[-1], None, None))
        if not answered:
            if text:
                memory.requests.note(visit, heard[-1].text, heard[-1], met=False)
            memory.queue.open(visit, Reason.UNSURE_MAIL if mail.for_a_person else Reason.REPEAT_CONTACT, heard[-1].id)
        status = MailStatus.RECEIVED if answered else MailStatus.UNANSWERED
        mail_log.add(visit, heard, status, mail.header_id, mail.subject and screened(mail.subject, policy))


def _unpacked(mail: Incoming, whole: bool) -> _Envelope:
    if mail.sender is None:
        raise Refused("Its From line names no single address.")
    uploads, refused = [], []
    for name, content in mail.files:
        try:
            uploads.append(inspect(name, content))
        except Refused as refusal:
            refused.append((_shown(name), refusal))
    return _Envelope(mail, mail.sender, whole, WholeText(mail.whole), uploads, refused)


def _shown(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name)).strip() or "…"


def _only_in_the_mailbox(envelope: _Envelope, refused: list[str]) -> str:
    missing = [f"“{name}”" for name in refused] if envelope.whole else ["all of this mail, which is too large"]
    if (unnamed := len(envelope.mail.more_files) - 1) > 0:
        missing.append(f"and {unnamed} more")
    return f"\n\n[Only in the mailbox: {', '.join(missing)}]" if missing else ""


def _conversation_for(memory: Memory, tenant: TenantScope, envelope: _Envelope) -> Visit:
    threads, queue = memory.mail_threads, memory.queue
    earlier = threads.answered_by(tenant, envelope.sender, as_we_named_them(memory, tenant, envelope.mail.references))
    if earlier and not earlier.ended_at:
        if memory.visits.row(tenant, earlier.conversation).last_seq < MAX_EVENTS - ROOM_IN_THE_LOG:
            return earlier
        memory.log.end(earlier)
    visit = threads.start(tenant, envelope.sender, earlier)
    name = "".join(filter(str.isprintable, envelope.mail.name))[:MAX_NAME_CHARS].strip()
    # An erasure cuts a claimed name out of what staff wrote, which a shared mailbox's name must not bring about.
    if name and not stems(name) & _OF_A_DEPARTMENT:
        visit = memory.visits.claim(visit, name=screened(name, memory.policies.current(tenant)))
    if earlier and (waiting := queue.current(earlier)):
        queue.open(visit, waiting.reason, None, matter=waiting.matter, team=waiting.team)
        queue.withdraw(earlier)
    return visit


def _text(mail: Incoming, *, begins: bool) -> str:
    """People put half of what they have to say in the subject, or else a mere label."""
    subject, text = mail.subject, mail.text
    adds = len(stems(subject) - stems(text)) > 1 or set(identifiers(subject)) - set(identifiers(text))
    if subject and begins and (adds or not text):
        text = f"{subject}{'.' * subject[-1].isalnum()}\n\n{text}"
    return storable(text)


def _cut_short(text: str, words: Catalogue) -> tuple[str, bool]:
    """Return its start, and whether a secret was taken out of that. Half of one would no longer be known for one."""
    note = words.line("mail_cut_short", Channel.EMAIL)
    start = redact(text[: 2 * MAX_MESSAGE_CHARS]).text[: MAX_MESSAGE_CHARS - len(note) - 2]
    start = start[:-50] + start[-50:].rsplit(" ", 1)[0]
    return f"{start}\n\n{note}", not text.startswith(start)
