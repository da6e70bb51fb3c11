"""The Twilio account, where each number sends its calls, and what happens to those that cannot be taken."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import parse_qs

from requests import RequestException
from twilio.base.exceptions import TwilioException
from twilio.rest.api.v2010.account.incoming_phone_number import IncomingPhoneNumberInstance
from twilio.rest.api.v2010.account.message import MessageInstance

from app.bridges.voice.account import shared_webhook, text_webhook, twilio_client
from app.doctor.findings import Finding, Verdict
from app.settings import Settings
from handover.store import Memory
from memory.conversations.calls.numbers import Number, PhoneLine

_TEXTS = 10
_UNREGISTERED = 30034


@dataclass(frozen=True)
class Lines:
    """One tenant's."""

    slug: str
    agents: list[str]
    line: PhoneLine
    numbers: list[Number]


def read_lines(memory: Memory) -> list[Lines]:
    numbers = memory.phone_numbers
    return [
        Lines(memory.tenants.describe(t).slug, list(memory.agents.current(t).agents), numbers.line(t), numbers.all(t))
        for t in memory.tenants.all()
    ]


def check_twilio(settings: Settings, tenants: list[Lines]) -> list[Finding]:
    stored = [number.number for tenant in tenants for number in tenant.numbers]
    if not (settings.twilio_account_sid or settings.twilio_auth_token or settings.twilio_number or stored):
        return [Finding(Verdict.OFF, "Twilio", "Not set up. There are no phone calls and no text messages.")]
    credentials = "Copy TELLONCE_TWILIO_ACCOUNT_SID and TELLONCE_TWILIO_AUTH_TOKEN from Twilio's console."
    if not (settings.twilio_account_sid and settings.twilio_auth_token):
        return [Finding(Verdict.FAULT, "Twilio", "The account's id or its token is not set.", credentials)]
    client = twilio_client(settings)
    try:
        account = client.api.accounts(settings.twilio_account_sid).fetch()
        owned = {number.phone_number: number for number in client.incoming_phone_numbers.list()}
        texts = client.messages.list(from_=settings.twilio_number, limit=_TEXTS) if settings.twilio_number else []
    except TwilioException as error:
        refused = getattr(error, "status", None) in (401, 403, 404)
        if refused:
            return [Finding(Verdict.FAULT, "Twilio", "It refuses the credentials.", credentials)]
        return [Finding(Verdict.FAULT, "Twilio", "Its API answered with an error.", "See status.twilio.com.")]
    except RequestException as error:
        text = f"{settings.twilio_api_url} cannot be reached ({type(error).__name__})."
        return [Finding(Verdict.FAULT, "Twilio", text, "Let this machine make https requests to it.")]
    findings = [_account(account.status, account.type), *_deliveries(texts)]
    pointed = [n for n, theirs in owned.items() if settings.public_url and _path(settings, theirs.voice_url)]
    wanted = list(dict.fromkeys(filter(None, [*stored, settings.twilio_number, *pointed])))
    if not wanted and settings.voice:
        findings.append(Finding(Verdict.WARNING, "Numbers", "None leads here.", "Run `tellonce phone add NUMBER`."))
    for number in wanted:
        if theirs := owned.get(number):
            findings += _number(settings, tenants, theirs)
        else:
            remedy = "Buy or port it there. A number is written with its country code, as +12025550100."
            findings.append(Finding(Verdict.FAULT, number, "It is not on this Twilio account.", remedy))
    return findings


def check_lines(settings: Settings, tenants: list[Lines]) -> Iterator[Finding]:
    if any(number.number == settings.fallback_number for tenant in tenants for number in tenant.numbers):
        text = "The assistant answers that number, so a forwarded call would come back."
        yield Finding(Verdict.FAULT, "Fallback", text, "Set TELLONCE_FALLBACK_NUMBER to one that people answer.")
    for tenant in tenants if settings.voice and settings.twilio_auth_token else ():
        subject, which = f"Line of {tenant.slug}", "" if tenant.slug == "main" else f" --tenant {tenant.slug}"
        if not tenant.line.on:
            text = f"{tenant.line.switched_by} switched it off."
            yield Finding(Verdict.WARNING, subject, text, f"Run `tellonce phone on{which}`.")
        if fallback := tenant.line.fallback or settings.fallback_number:
            yield Finding(Verdict.OK, subject, f"Calls that cannot be taken go to {fallback}.")
        elif not tenant.numbers or not all(number.fallback for number in tenant.numbers):
            text = "It has no fallback number, so a caller who cannot be served is only offered a callback."
            yield Finding(Verdict.WARNING, subject, text, f"Run `tellonce phone fallback NUMBER{which}`.")
        for number in tenant.numbers:
            if number.agent not in tenant.agents:
                text = f'Its agent "{number.agent}" is gone, so the default one answers.'
                yield Finding(Verdict.WARNING, number.number, text, f"Run `tellonce phone add {number.number}{which}`.")


def _account(status: str, kind: str) -> Finding:
    if status != "active":
        return Finding(Verdict.FAULT, "Twilio", f"The account is {status}.", "Reactivate it in Twilio's console.")
    if kind == "Trial":
        text = "It is a trial account, which streams no call's audio and texts only numbers verified in its console."
        return Finding(Verdict.FAULT, "Twilio", text, "Upgrade it in Twilio's console.")
    return Finding(Verdict.OK, "Twilio", "The credentials work.")


def _deliveries(texts: list[MessageInstance]) -> Iterator[Finding]:
    """The latest first. Some numbers always fail, but most of them do only when something is wrong with the sender."""
    dropped = [text for text in texts if text.status in ("failed", "undelivered")]
    if 2 * len(dropped) > len(texts):
        code = dropped[0].error_code
        text = f"{len(dropped)} of the last {len(texts)} were not delivered, the latest with error {code}."
        remedy = (
            "Register the number for A2P 10DLC." if code == _UNREGISTERED else f"See twilio.com/docs/errors/{code}."
        )
        yield Finding(Verdict.FAULT, "Texts", text, remedy)


def _number(settings: Settings, tenants: list[Lines], theirs: IncomingPhoneNumberInstance) -> Iterator[Finding]:
    number, can = theirs.phone_number, theirs.capabilities or {}
    if number == settings.twilio_number and not can.get("sms"):
        yield Finding(Verdict.FAULT, number, "It cannot send texts.", "Set TELLONCE_TWILIO_NUMBER to one that can.")
    elif number == settings.twilio_number and (theirs.sms_url != text_webhook(settings) or theirs.sms_method == "GET"):
        remedy = f"Run `tellonce phone add {number} --set-webhook`, or send its messages to {text_webhook(settings)}."
        yield Finding(Verdict.FAULT, "Texts", "Replies to them do not come here, and are lost.", remedy)
    owner = next((tenant for tenant in tenants if any(n.number == number for n in tenant.numbers)), None)
    if not settings.voice:
        return
    if fault := _routing_fault(settings, tenants, owner, theirs):
        # A number that only sends texts may well ring elsewhere.
        verdict = Verdict.FAULT if owner or _path(settings, theirs.voice_url) else Verdict.WARNING
        remedy = f"Run `tellonce phone add {number} --set-webhook`, or set its webhook to {shared_webhook(settings)}."
        yield Finding(verdict, number, fault, remedy if can.get("voice") else "Use a number that takes calls.")
        return
    yield Finding(Verdict.OK, number, "Its calls come here.")
    if not theirs.voice_fallback_url:
        remedy = 'Set "Primary handler fails" to a TwiML Bin that dials your fallback number.'
        yield Finding(Verdict.WARNING, number, "While this server is down, its callers hear an error.", remedy)


def _routing_fault(
    settings: Settings, tenants: list[Lines], owner: Lines | None, theirs: IncomingPhoneNumberInstance
) -> str | None:
    if not (theirs.capabilities or {}).get("voice"):
        return "It cannot take calls."
    if theirs.voice_application_sid or theirs.trunk_sid:
        return "A TwiML app or a SIP trunk takes its calls, and its webhook is ignored."
    path, _, query = _path(settings, theirs.voice_url).partition("?")
    named = next((tenant for tenant in tenants if path == f"/voice/{tenant.slug}/twilio"), None)
    if not named and path != "/voice/twilio":
        return f"Its calls go to {theirs.voice_url or 'no webhook'}."
    if (theirs.voice_method or "POST").upper() != "POST":
        return "Its webhook is fetched with GET, and must be POST."
    if not named and not owner:
        return "No tenant has this number."
    if named and owner and named is not owner:
        return f"Its webhook names the tenant {named.slug}, and the number is {owner.slug}'s."
    if named and (agent := parse_qs(query).get("agent", [""])[0]) and agent not in named.agents:
        return f'Its webhook names the agent "{agent}", and there is none of that name.'
    return None


def _path(settings: Settings, url: str | None) -> str:
    public = (settings.public_url or "").rstrip("/")
    return url.removeprefix(public) if public and url and url.startswith(f"{public}/voice/") else ""
