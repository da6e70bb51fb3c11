"""The widget's sites, the phone line, and the state of mail."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, cast

from fastapi import APIRouter, Depends
from pydantic import Field

from app.bridges.mail.wiring import imap_of
from app.console.access import Console
from app.console.setup.merging import Edited, merged, merged_fields, overtaken
from app.console.setup.schemas import Given, Text
from app.notifications.senders import smtp_of
from handover.store import Memory
from memory.config.agents import DEFAULT_AGENT
from memory.conversations.calls.numbers import Number, PhoneLine
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict

Phone = Annotated[Text, Field(max_length=40)]


@dataclass(frozen=True)
class Widget:
    public_url: str | None
    agents: list[str]
    origins: tuple[str, ...]


@dataclass(frozen=True)
class PhoneSetup:
    public_url: str | None
    connected: bool
    agents: list[str]
    numbers: list[Number]
    line: PhoneLine


@dataclass(frozen=True)
class Mail:
    sends_as: str | None
    answers: bool


class Sites(Given):
    origins: list[Annotated[Text, Field(max_length=2000)]]
    was: list[Text] | None = None
    """What the form was opened with."""


class Dialled(Given):
    number: Phone


class Answering(Given):
    agent: Text = Field(default=DEFAULT_AGENT, max_length=40)
    fallback: Phone = ""


class Answered(Dialled, Answering, Edited):
    was: Answering | None = None
    is_new: bool = False


class Fallback(Dialled, Edited):
    was: Phone | None = None


class Switch(Given):
    on: bool


def add_to(api: APIRouter, console: Console) -> None:
    store, settings = console.store, console.application.settings
    Admin = Annotated[StaffScope, Depends(console.admin)]
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.get("/widget")
    async def widget(by: Admin) -> Widget:
        return await store.read(
            lambda m: Widget(settings.public_url, list(m.agents.current(by).agents), m.origins.allowed(by))
        )

    @api.put("/widget/origins")
    async def allow_origins(by: Admin, given: Sites) -> None:
        def write(memory: Memory) -> None:
            memory.lock(f"{by.tenant}/origins")
            now = memory.origins.allowed(by)
            was = now if given.was is None else given.was
            sites = merged("the sites", was=[*was], mine=[*given.origins], theirs=[*now], overwrite=False)
            if given.origins and not sites:
                raise Conflict(
                    "A colleague has removed the other sites, and an empty list allows all. Reload the page."
                )
            memory.origins.allow(by, cast(list[str], sites))

        await store.write(write)

    @api.get("/mail")
    async def mail(by: Admin) -> Mail:
        ours = await store.read(lambda memory: memory.tenants.describe(by).slug == settings.imap_tenant)
        return Mail(settings.smtp_from if settings.smtp_host else None, ours and bool(settings.imap_host))

    @api.post("/mail/check")
    async def check_mail(by: Admin) -> list[str]:
        smtp, imap = smtp_of(settings), imap_of(settings) if (await mail(by)).answers else None
        lines = [await smtp.check()] if smtp else []
        return [*lines, await asyncio.to_thread(imap.check)] if imap else lines

    @api.get("/phone")
    async def phone(by: Supervisor) -> PhoneSetup:
        def read(memory: Memory) -> PhoneSetup:
            numbers, agents = memory.phone_numbers, list(memory.agents.current(by).agents)
            return PhoneSetup(
                settings.public_url, bool(settings.twilio_auth_token), agents, numbers.all(by), numbers.line(by)
            )

        return await store.read(read)

    @api.put("/phone/numbers")
    async def put_number(by: Admin, given: Answered) -> None:
        def write(memory: Memory) -> None:
            memory.lock("phone numbers")
            before = {one.number: one for one in memory.phone_numbers.all(by)}
            wanted = _merged(given, before.get(given.number))
            put = memory.phone_numbers.put(by, given.number, wanted.agent, wanted.fallback)
            if given.is_new and put.number in before:
                raise Conflict(f"{put.number} is listed already. Edit it there.")
            otherwise = f", or else {put.fallback}" if put.fallback else ""
            memory.change_log.add(by, "phone", f'Had the agent "{put.agent}" answer {put.number}{otherwise}')

        await store.write(write)

    @api.post("/phone/numbers/remove")
    async def remove_number(by: Admin, given: Dialled) -> None:
        def write(memory: Memory) -> None:
            memory.phone_numbers.remove(by, given.number)
            memory.change_log.add(by, "phone", f"Removed the number {given.number}")

        await store.write(write)

    @api.put("/phone/fallback")
    async def set_fallback(by: Admin, given: Fallback) -> None:
        def write(memory: Memory) -> None:
            memory.lock("phone numbers")
            now = memory.phone_numbers.line(by).fallback
            was = now if given.was is None else given.was or None
            number = merged("the fallback", was=was, mine=given.number or None, theirs=now, overwrite=given.overwrite)
            memory.phone_numbers.set_fallback(by, cast(str, number or ""))
            memory.change_log.add(
                by, "phone", f"Set the fallback number to {memory.phone_numbers.line(by).fallback or 'none'}"
            )

        await store.write(write)

    @api.put("/phone/switch")
    async def switch_line(by: Supervisor, given: Switch) -> None:
        def write(memory: Memory) -> None:
            memory.phone_numbers.switch(by, on=given.on, author=by.name)
            memory.change_log.add(by, "phone", f"Switched the assistant {'on' if given.on else 'off'} for calls")

        await store.write(write)


def _merged(given: Answered, now: Number | None) -> Answering:
    if given.was is None:
        return given
    if now is None:
        if not given.overwrite:
            raise overtaken("this number", None)
        return given
    mine, theirs = ({"agent": one.agent, "fallback": one.fallback or ""} for one in (given, now))
    return Answering.model_validate(
        merged_fields(was=dict(given.was), mine=mine, theirs=theirs, overwrite=given.overwrite)
    )
