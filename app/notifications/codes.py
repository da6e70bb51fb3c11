"""Sends one-time codes, once the company's records have said whose address it is."""

import asyncio

from app.dialogue.replies.languages import Languages
from app.notifications.senders import MessageSender
from app.worker.handlers import Handler
from handover.store import Store
from memory.conversations.events import Channel
from memory.db.outbox import Job, JobKind
from memory.identity.addresses import Address
from memory.kit.ids import ConversationId
from memory.records.cards import keep_cards
from memory.records.records import RecordsDown, SystemOfRecord


class CodeSender:
    def __init__(self, store: Store, sender: MessageSender, records: SystemOfRecord, languages: Languages) -> None:
        self._store = store
        self._sender = sender
        self._records = records
        self._languages = languages

    def handlers(self) -> list[Handler]:
        return [Handler(JobKind.SEND_CODE, self._send_code)]

    async def _send_code(self, job: Job) -> None:
        if message := await asyncio.to_thread(self._code_message, job):
            conversation, to, subject, text = message
            if sid := await self._sender.send(to, subject, text):
                await self._store.write(lambda memory: memory.sent_messages.note(job.tenant, sid, to, conversation))

    def _code_message(self, job: Job) -> tuple[ConversationId, Address, str, str] | None:
        with self._store.reading() as memory:
            tenant = memory.tenants.with_id(job.tenant)
            if (delivery := memory.codes.delivery(tenant, job.subject)) is None:
                return None
        try:
            cards = self._records.look_up(tenant, delivery.to)
        except RecordsDown:
            # Those whom memory knows already can still prove themselves, and the others wait for the next try.
            if delivery.code is None:
                raise
        else:
            keep_cards(self._store, tenant, delivery.to, cards)
        with self._store.reading() as memory:
            if (delivery := memory.codes.delivery(tenant, job.subject)) is None or delivery.code is None:
                return None
            words, company = self._languages.of(memory, delivery.visit), memory.tenants.describe(tenant).name
        subject, text = (
            words.line(key, Channel.EMAIL, company=company, code=delivery.code)
            for key in ("code_subject", "code_message")
        )
        return delivery.visit.conversation, delivery.to, subject, text
