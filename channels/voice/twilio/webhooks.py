"""Twilio's requests about a call. Each is signed, and answered with TwiML."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog
from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams
from twilio.twiml.voice_response import VoiceResponse

from channels.twilio_requests import refusal
from channels.voice.options import VoiceOptions
from channels.voice.policy import Admission, Asking, Control, Forward, HangUp, Instruction
from channels.voice.twilio.twiml import Script
from memory.kit.errors import Conflict, NotFound, Refused

# Twilio gives up after 15.
_ANSWER_SECONDS = 12
# Some carriers send ANONYMOUS, RESTRICTED, BLOCKED, UNKNOWN and UNAVAILABLE as they are spelled on a keypad.
_WITHHELD = ("+266696687", "+7378742833", "+2562533", "+8656696", "+86282452253")

_Work = Callable[[Control, Asking, QueryParams], Awaitable[Instruction | None]]


def webhook_routes(admission: Admission, control_of: Callable[[str], Control], options: VoiceOptions) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def signed(request: Request, tenant: str | None, work: _Work, *, to_a_rep: bool = False) -> Response:
        """With no `tenant`, it is whichever has the number that was called."""
        if isinstance(form := await options.signatures.form(request), Response):
            return form
        if not (sid := form.get("CallSid", "")).isalnum() or len(sid) > 64:
            return refusal(400, "The webhook has no CallSid.")
        asking = _asking(form)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                tenant = tenant or await admission.tenant_of(asking.called)
                instruction = await work(control_of(tenant), asking, form)
        except Refused as error:
            return refusal(404 if isinstance(error, NotFound) else 409 if isinstance(error, Conflict) else 400, error)
        except Exception as error:
            structlog.get_logger().error("call turned away", reason=type(error).__name__)
            instruction = HangUp() if to_a_rep else _when_policy_fails(options, asking)
        twiml = Script(options, tenant or "").of(instruction) if instruction else VoiceResponse()
        return Response(str(twiml), media_type="text/xml")

    @router.post("/voice/twilio")
    async def any_number(request: Request) -> Response:
        return await signed(request, None, lambda control, asking, _: control.answer(asking, None))

    @router.post("/voice/{tenant}/twilio")
    async def one_tenant(request: Request, tenant: str, agent: str | None = None) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.answer(asking, agent))

    @router.post("/voice/{tenant}/twilio/next")
    async def stream_closed(request: Request, tenant: str, leg: int) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.stream_closed(asking, leg))

    @router.post("/voice/{tenant}/twilio/brief")
    async def brief(request: Request, tenant: str, call: str, leg: int) -> Response:
        return await signed(request, tenant, lambda control, *_: control.brief(call, leg), to_a_rep=True)

    @router.post("/voice/{tenant}/twilio/take")
    async def take(request: Request, tenant: str, call: str, leg: int) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.take(asking, call, leg), to_a_rep=True)

    @router.post("/voice/{tenant}/twilio/rung")
    async def rung(request: Request, tenant: str, leg: int) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.rung(asking, leg))

    @router.post("/voice/{tenant}/twilio/forwarded")
    async def forwarded(request: Request, tenant: str) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.forwarded(asking))

    @router.post("/voice/{tenant}/twilio/callback")
    async def callback(request: Request, tenant: str, attempt: int = 0) -> Response:
        return await signed(request, tenant, lambda control, asking, _: control.callback(asking, attempt))

    @router.post("/voice/{tenant}/twilio/returned")
    async def returned(request: Request, tenant: str, call: str) -> Response:
        return await signed(
            request, tenant, lambda control, _, form: control.returned(call, form.get("CallStatus", ""))
        )

    return router


def _when_policy_fails(options: VoiceOptions, asking: Asking) -> Instruction:
    """This needs no database."""
    if asking.hung_up or asking.bridged:
        return HangUp()
    if number := options.fallback_number:
        return Forward(number, asking.own_caller_id, None, follow_up=False)
    return HangUp((options.prompts.unavailable, options.prompts.call_later))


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
