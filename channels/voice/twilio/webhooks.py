"""Twilio's requests about a call. Each is signed, and answered with TwiML."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog
from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams
from twilio.twiml.voice_response import VoiceResponse

from channels.twilio_requests import refusal
from channels.voice.admission import CallAdmission
from channels.voice.options import VoiceOptions
from channels.voice.twilio.call_control import Asking, CallControl, without_the_database
from channels.voice.twilio.twiml import goodbye
from channels.voice_port import CallHandover
from memory.kit.errors import Conflict, NotFound, Refused
from memory.store import Memory

# Twilio gives up after 15.
_ANSWER_SECONDS = 12
# Some carriers send ANONYMOUS, RESTRICTED, BLOCKED, UNKNOWN and UNAVAILABLE as they are spelled on a keypad.
_WITHHELD = ("+266696687", "+7378742833", "+2562533", "+8656696", "+86282452253")

_Work = Callable[[Asking, QueryParams], Awaitable[VoiceResponse]]


def webhook_routes(call_handover: CallHandover, admission: CallAdmission, options: VoiceOptions) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    def control(tenant: str) -> CallControl:
        return CallControl(call_handover, admission, options, tenant)

    async def signed(request: Request, work: _Work, *, to_a_rep: bool = False) -> Response:
        if isinstance(form := await options.signatures.form(request), Response):
            return form
        if not (sid := form.get("CallSid", "")).isalnum() or len(sid) > 64:
            return refusal(400, "The webhook has no CallSid.")
        asking = _asking(form)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                twiml = await work(asking, form)
        except Refused as error:
            return refusal(404 if isinstance(error, NotFound) else 409 if isinstance(error, Conflict) else 400, error)
        except Exception as error:
            structlog.get_logger().error("call turned away", reason=type(error).__name__)
            twiml = goodbye() if to_a_rep else without_the_database(options, asking)
        return Response(str(twiml), media_type="text/xml")

    @router.post("/voice/twilio")
    async def any_number(request: Request) -> Response:
        async def answer(asking: Asking, _: QueryParams) -> VoiceResponse:
            def tenant(memory: Memory) -> str:
                return memory.tenants.describe(memory.phone_numbers.tenant_of(asking.called or "")).slug

            return await control(await call_handover.store.read(tenant)).answer(asking, None)

        return await signed(request, answer)

    @router.post("/voice/{tenant}/twilio")
    async def one_tenant(request: Request, tenant: str, agent: str | None = None) -> Response:
        return await signed(request, lambda asking, _: control(tenant).answer(asking, agent))

    @router.post("/voice/{tenant}/twilio/next")
    async def stream_closed(request: Request, tenant: str, leg: int) -> Response:
        return await signed(request, lambda asking, _: control(tenant).stream_closed(asking, leg))

    @router.post("/voice/{tenant}/twilio/brief")
    async def brief(request: Request, tenant: str, call: str, leg: int) -> Response:
        return await signed(request, lambda *_: control(tenant).brief(call, leg), to_a_rep=True)

    @router.post("/voice/{tenant}/twilio/take")
    async def take(request: Request, tenant: str, call: str, leg: int) -> Response:
        return await signed(request, lambda asking, _: control(tenant).take(asking, call, leg), to_a_rep=True)

    @router.post("/voice/{tenant}/twilio/rung")
    async def rung(request: Request, tenant: str, leg: int) -> Response:
        return await signed(request, lambda asking, _: control(tenant).rung(asking, leg))

    @router.post("/voice/{tenant}/twilio/forwarded")
    async def forwarded(request: Request, tenant: str) -> Response:
        return await signed(request, lambda asking, _: control(tenant).forwarded(asking))

    @router.post("/voice/{tenant}/twilio/callback")
    async def callback(request: Request, tenant: str, attempt: int = 0) -> Response:
        return await signed(request, lambda asking, _: control(tenant).callback(asking, attempt))

    @router.post("/voice/{tenant}/twilio/returned")
    async def returned(request: Request, tenant: str, call: str) -> Response:
        return await signed(request, lambda _, form: control(tenant).returned(call, form.get("CallStatus", "")))

    return router


def _asking(form: QueryParams) -> Asking:
    caller, called = (
        n if n[1:].isdecimal() and n[0] == "+" else None for n in (form.get(k, "") for k in ("From", "To"))
    )
    return Asking(
        sid=form["CallSid"],
        caller=None if caller in _WITHHELD else caller,
        called=called,
        hung_up=form.get("CallStatus") == "completed" or form.get("Digits") == "hangup",
        digits=form.get("Digits", ""),
        bridged=form.get("DialBridged") == "true",
    )
