"""`tellonce phone`."""

from typing import Annotated

import typer
from requests import RequestException
from twilio.base.exceptions import TwilioException

from app.bridges.voice.account import shared_webhook, text_webhook, twilio_client
from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, existing, tenant_memory
from app.settings import Settings
from memory.config.agents import DEFAULT_AGENT
from memory.kit.errors import Refused

AUTHOR = "The command line"
PhoneNumber = Annotated[str, typer.Argument(help="Such as +12025550100.")]


def add_to(cli: typer.Typer) -> None:
    about = "The company's phone numbers, the fallback number and the off switch."
    add_group(cli, "phone", about, list=show, add=add, remove=remove, fallback=fallback, off=off, on=on)


def add(
    number: PhoneNumber,
    agent: Annotated[str, typer.Option(help="The agent that answers it.")] = DEFAULT_AGENT,
    fallback: Annotated[str | None, typer.Option(help="A fallback for this number alone.", metavar="NUMBER")] = None,
    set_webhook: Annotated[
        bool, typer.Option("--set-webhook", help="Also have Twilio send calls and texts here.")
    ] = False,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Have a tenant's agent answer a number, or change which one does."""
    settings = existing(data_dir)
    with tenant_memory(data_dir, tenant) as (memory, scope):
        added = memory.phone_numbers.put(scope, number, agent, fallback)
    print(f"The agent {added.agent} of {tenant} answers {added.number}.")
    if set_webhook:
        _set_webhook(settings, added.number)
        print(f"Twilio now sends its calls to {shared_webhook(settings)}.")
    else:
        print(f'In Twilio, set "A call comes in" to {shared_webhook(settings)}, by HTTP POST.')
        print(f'Set "A message comes in" to {text_webhook(settings)}.')


def remove(number: PhoneNumber, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Stop answering a number. Nothing changes at Twilio."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.phone_numbers.remove(scope, number)
    print(f"Removed {number}.")


def show(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print whether the line is on, its fallback, and each number with its agent."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        line, numbers = memory.phone_numbers.line(scope), memory.phone_numbers.all(scope)
    since = f" ({line.switched_by}, {line.switched_at:%Y-%m-%d %H:%M} UTC)" if line.switched_at else ""
    print(f"The line is {'on' if line.on else 'off'}{since}.")
    print(_where_calls_go(existing(data_dir), line.fallback))
    for number in numbers:
        print(f"{number.number}  {number.agent}{f'  fallback {number.fallback}' if number.fallback else ''}")
    if not numbers:
        print("There are no numbers. Add one with `tellonce phone add`.")


def fallback(
    number: Annotated[str, typer.Argument(help='A number that people answer, or "none".')],
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Set where calls go when speech fails, the line is full or it is switched off."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.phone_numbers.set_fallback(scope, None if number.lower() == "none" else number)
        line = memory.phone_numbers.line(scope)
    print(_where_calls_go(existing(data_dir), line.fallback))


def off(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Have the assistant take no new call, at once and with no restart."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.phone_numbers.switch(scope, on=False, author=AUTHOR)
        line = memory.phone_numbers.line(scope)
    print(f"The line is off. Calls under way go on. {_where_calls_go(existing(data_dir), line.fallback)}")


def on(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Have the assistant take calls again."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.phone_numbers.switch(scope, on=True, author=AUTHOR)
    print("The line is on.")


def _where_calls_go(settings: Settings, own: str | None) -> str:
    if number := own or settings.fallback_number:
        return f"Calls that the assistant cannot take go to {number}."
    return "There is no fallback number, so a caller whom the assistant cannot take is offered a callback."


def _set_webhook(settings: Settings, number: str) -> None:
    if not (settings.public_url and settings.twilio_account_sid and settings.twilio_auth_token):
        raise Refused(
            "To set its webhook, first set TELLONCE_PUBLIC_URL, TELLONCE_TWILIO_ACCOUNT_SID and "
            "TELLONCE_TWILIO_AUTH_TOKEN."
        )
    try:
        found = twilio_client(settings).incoming_phone_numbers.list(phone_number=number)
        if (theirs := next((one for one in found if one.phone_number == number), None)) is None:
            raise Refused(f"{number} is not on this Twilio account, so its webhook was not set.")
        if theirs.voice_application_sid or theirs.trunk_sid:
            raise Refused(f"A TwiML app or a SIP trunk takes the calls of {number}. Detach it in Twilio's console.")
        # Another number's texts may well be some other program's.
        takes_texts = number == settings.twilio_number or not theirs.sms_url
        texts = {"sms_url": text_webhook(settings), "sms_method": "POST"} if takes_texts else {}
        theirs.update(voice_url=shared_webhook(settings), voice_method="POST", **texts)
    except (TwilioException, RequestException) as error:
        raise Refused("Twilio did not take the webhook. Run `tellonce doctor` to see why.") from error
