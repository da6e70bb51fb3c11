"""Twilio's webhooks for text messages: what became of ours, and what customers send."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial

import structlog
from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams
from twilio.twiml.messaging_response import MessagingResponse

from app.bridges.voice.account import twilio_signatures
from app.notifications.senders import TWILIO_OPTED_OUT
from app.settings import Settings
from channels.twilio_requests import refusal
from handover.queue.queue import Reason, queue_topic
from handover.store import Memory, Store
from memory.conversations.events import Channel
from memory.conversations.log import Pending
from memory.identity.addresses import Address
from memory.identity.codes import DIGITS
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visit
from memory.redaction.awaited_codes import unnamed, without

# Twilio acts on these itself, and answers them.
_STOP = frozenset({"STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"})
_START = frozenset({"START", "UNSTOP"})
_NUMBER = re.compile(r"\+[1-9]\d{6,14}")
# A report can overtake the worker's note of the text that it is about.
_PAUSES_FOR_THE_NOTE = (0, 0.2, 1, 3)


def sms_routes(store: Store, settings: Settings) -> APIRouter:
    router, signatures = APIRouter(prefix="/sms/twilio", include_in_schema=False), twilio_signatures(settings)

    @router.post("")
    async def received(request: Request) -> Response:
        if isinstance(form := await signatures.form(request), Response):
            return form
        if not re.fullmatch(r"\w{1,64}", form.get("MessageSid", "")):
            return refusal(400, "The webhook has no MessageSid.")
        # Short codes and named senders are machines, to which nobody could answer.
        if _NUMBER.fullmatch(form.get("From", "")):
            await store.write(partial(_take, form=form, shared=form.get("To") == settings.twilio_number))
        return Response(str(MessagingResponse()), media_type="text/xml")

    @router.post("/status")
    async def status(request: Request) -> Response:
        if isinstance(form := await signatures.form(request), Response):
            return form
        if form.get("MessageStatus") in ("failed", "undelivered"):
            structlog.get_logger().warning("text_not_delivered", error=form.get("ErrorCode", "")[:10])
            for pause in _PAUSES_FOR_THE_NOTE:
                await asyncio.sleep(pause)
                if await store.write(partial(_dropped, form=form)):
                    break
        return Response(status_code=204)

    return router


def _dropped(memory: Memory, form: QueryParams) -> bool:
    """Return whether the text is known. A visitor is not told, since only a number on file is sent a code."""
    sid, messages = form.get("MessageSid", ""), memory.sent_messages
    if (sent := messages.find(sid)) and messages.note_dropped(sid):
        tenant = memory.tenants.with_id(sent.tenant)
        memory.follow_ups.bounced(tenant, sent.subject)
        memory.notify(queue_topic(tenant), sent.subject)
        if form.get("ErrorCode") == str(TWILIO_OPTED_OUT):
            memory.opt_outs.set(tenant, Address(form.get("To", "")))
    return sent is not None


def _take(memory: Memory, form: QueryParams, shared: bool) -> None:
    """`shared` says that it came to the number from which every tenant's texts are sent."""
    sender, text = Address(form["From"]), form.get("Body", "").strip()
    word = form.get("OptOutType") or text.upper()
    if text.upper() == "YES":
        # Twilio takes it for START, but it may as well answer a rep's question.
        _opt(memory, [_tenant(memory, form, shared)], sender, out=False)
    elif word in _STOP or word in _START:
        _opt(memory, memory.tenants.all() if shared else [_tenant(memory, form, shared)], sender, out=word in _STOP)
        return
    if form.get("NumMedia", "0") != "0":
        text = f"{text}\n[With a picture or a file, which is in Twilio's message log]".strip()
    last = memory.sent_messages.last_to(sender)
    if last and last.subject.startswith("con_"):
        # Our last text held a code, which people send back in place of typing it where they were asked.
        text = without(text, unnamed(text, DIGITS))
    if text:
        _queue(memory, _conversation(memory, _tenant(memory, form, shared), sender), text, form["MessageSid"])


def _opt(memory: Memory, tenants: Sequence[TenantScope], sender: Address, *, out: bool) -> None:
    for tenant in tenants:
        if memory.opt_outs.holds(tenant, sender) != out:
            memory.opt_outs.set(tenant, sender, out=out)


def _tenant(memory: Memory, form: QueryParams, shared: bool) -> TenantScope:
    if shared and (last := memory.sent_messages.last_to(Address(form["From"]))):
        return memory.tenants.with_id(last.tenant)
    tenants = memory.tenants.all()
    return tenants[0] if len(tenants) == 1 else memory.phone_numbers.tenant_of(form.get("To", ""))


def _conversation(memory: Memory, tenant: TenantScope, sender: Address) -> Visit:
    """A number is only a claim, so this is a visitor's conversation. A rep's answer follows them to that number."""
    thread, part = memory.secret.derive("text messages", tenant.tenant, sender.value), 0
    memory.lock(thread)
    while (visit := memory.visits.with_key(tenant, f"{thread}.{part}")) and visit.ended_at:
        part += 1
    return visit or memory.visits.start(
        tenant,
        Channel.CHAT,
        policy_version=memory.policies.version(tenant),
        agents_version=memory.agents.version(tenant),
        claimed=sender,
        key=f"{thread}.{part}",
    )


def _queue(memory: Memory, visit: Visit, text: str, key: str) -> None:
    said = memory.log.hear(visit, text, key)
    if memory.log.next_pending(visit):
        # The assistant has no way to answer a text, so it takes no turn.
        memory.log.claim(Pending(said, None, None))
        memory.requests.note(visit := memory.visits.again(visit), said.text, said, met=False)
        memory.queue.open(visit, Reason.TEXT_MESSAGE, said.id)
