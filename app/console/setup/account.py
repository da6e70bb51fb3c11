"""One's own password and second factor."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response

from app.console.access import Console
from app.console.setup.schemas import Short
from handover.store import Memory
from memory.access.roster import Member
from memory.identity.scopes import StaffScope
from memory.identity.staff import password_hash


@dataclass(frozen=True)
class Account:
    member: Member
    recovery_codes_left: int | None


@dataclass(frozen=True)
class Scannable:
    seed: str
    image: str


def add_to(api: APIRouter, console: Console) -> None:
    store, sessions = console.store, console.sessions
    Rep = Annotated[StaffScope, Depends(console.rep)]

    @api.get("/account")
    async def account(by: Rep) -> Account:
        return await store.read(
            lambda m: Account(m.roster.get(by, by.staff), m.second_factors.recovery_codes_left(by, by.staff))
        )

    @api.post("/account/password")
    async def change_password(
        by: Rep, request: Request, response: Response, password: Short, new: Short, code: Short = ""
    ) -> None:
        hashed = await asyncio.to_thread(password_hash, new)
        await sessions.prove_again(by, password, code)
        await store.write(lambda memory: memory.roster.set_password(by, hashed))
        await sessions.start(request, response, by)

    @api.post("/account/second-factor")
    async def begin_second_factor(by: Rep, password: Short) -> Scannable:
        await sessions.prove_again(by, password, "")
        begun = await store.write(lambda m: m.second_factors.begin(by, m.roster.get(by, by.staff).email))
        return Scannable(begun.seed, segno.make(begun.uri, error="m").svg_data_uri(scale=4, light="white"))

    @api.post("/account/second-factor/confirm")
    async def confirm_second_factor(by: Rep, request: Request, response: Response, code: Short) -> list[str]:
        def confirm(memory: Memory) -> list[str]:
            # Whoever had only the password must not stay signed in.
            memory.staff.end_sessions(by)
            return memory.second_factors.confirm(by, code)

        codes = await store.write(confirm)
        await sessions.start(request, response, by)
        return codes

    @api.post("/account/second-factor/recovery-codes")
    async def renew_recovery_codes(by: Rep, password: Short, code: Short) -> list[str]:
        await sessions.prove_again(by, password, code)
        return await store.write(lambda memory: memory.second_factors.renew_recovery_codes(by))

    @api.post("/account/second-factor/remove")
    async def remove_own_second_factor(by: Rep, password: Short, code: Short) -> None:
        await sessions.prove_again(by, password, code)
        await store.write(lambda memory: memory.second_factors.remove(by, by))
