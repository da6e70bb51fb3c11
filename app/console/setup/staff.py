"""The staff: inviting them, what each can take on, and seeing them out."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from app.admin.staff import address_of, deactivate, in_words, mail
from app.console.access import Console
from app.console.setup.merging import Edited, Values, merged_fields
from app.console.setup.schemas import Given, Id
from handover.queue.queue import Released
from handover.routing.reps import Profile, Rep
from handover.store import Memory
from memory.access.roster import Member, PasswordLink
from memory.identity.scopes import Role, StaffScope
from memory.kit.errors import Refused


@dataclass(frozen=True)
class Roster:
    members: list[Member]
    reps: dict[str, Rep]
    teams: dict[str, str]
    default_team: str
    skills: list[str]


class Change(Given):
    name: str = Field(max_length=320)
    role: Role
    profile: Profile = Profile()


class Update(Change, Edited):
    was: Change | None = None
    """What the form was opened with."""


class Invitation(Change):
    email: str = Field(max_length=320)


class Leaving(Given):
    to: str | None = Field(default=None, max_length=80)


@dataclass(frozen=True)
class Sent:
    email: str
    lasts: str
    link: str | None
    """Only when it could not be mailed, for the admin to pass on."""


def add_to(api: APIRouter, console: Console) -> None:
    store, settings = console.store, console.application.settings
    Admin = Annotated[StaffScope, Depends(console.admin)]

    async def sent(by: StaffScope, link: PasswordLink) -> Sent:
        company = await store.read(lambda memory: memory.tenants.describe(by).name)
        mailed = await mail(link, company, settings, console.application.sender)
        return Sent(link.member.email, in_words(link.lasts), None if mailed else address_of(link, settings))

    @api.get("/staff")
    async def roster(by: Admin) -> Roster:
        def read(memory: Memory) -> Roster:
            routing, reps = memory.teams.current(by), memory.reps.all(by)
            teams = {team: routing.label(team) for team in routing.teams}
            by_id = {str(rep.id): rep for rep in reps}
            return Roster(memory.roster.all(by), by_id, teams, routing.default_team, list(routing.skills))

        return await store.read(read)

    @api.post("/staff")
    async def invite(by: Admin, given: Invitation) -> Sent:
        def write(memory: Memory) -> PasswordLink:
            link = memory.roster.invite(by, given.email.strip(), given.name, given.role)
            _set_profile(memory, by, link.member.id, given.profile)
            return link

        return await sent(by, await store.write(write))

    @api.put("/staff/{staff}")
    async def change_member(by: Admin, staff: Id, given: Update) -> None:
        def write(memory: Memory) -> None:
            memory.lock(f"{by.tenant}/staff/{staff}")
            wanted = _merged(given, given.was, memory.reps.get(by, staff)) if given.was else given
            memory.roster.change(by, staff, name=wanted.name, role=wanted.role)
            _set_profile(memory, by, staff, wanted.profile)

        await store.write(write)

    @api.post("/staff/{staff}/link")
    async def new_link(by: Admin, staff: Id) -> Sent:
        return await sent(by, await store.write(lambda memory: memory.roster.new_link(by, staff)))

    @api.delete("/staff/{staff}/second-factor")
    async def remove_second_factor(by: Admin, staff: Id) -> None:
        if staff == by.staff:
            raise Refused("Remove your own second factor on your account's page, with a code.")
        await store.write(lambda memory: memory.second_factors.remove(by, memory.roster.scope(by, staff)))

    @api.post("/staff/{staff}/deactivate")
    async def deactivate_member(by: Admin, staff: Id, given: Leaving) -> Released:
        return await store.write(lambda memory: deactivate(memory, by, staff, to=given.to))

    @api.post("/staff/{staff}/reactivate")
    async def reactivate_member(by: Admin, staff: Id) -> None:
        await store.write(lambda memory: memory.roster.set_active(by, staff, active=True))


def _merged(given: Update, was: Change, now: Rep) -> Change:
    def flat(one: Change | Rep) -> Values:
        return {"name": one.name, "role": one.role.value, **one.profile.model_dump(mode="json")}

    values = merged_fields(was=flat(was), mine=flat(given), theirs=flat(now), overwrite=given.overwrite)
    return Change.model_validate({"name": values.pop("name"), "role": values.pop("role"), "profile": values})


def _set_profile(memory: Memory, by: StaffScope, staff: str, profile: Profile) -> None:
    reps = memory.reps
    before = reps.get(by, staff).profile
    reps.set_profile(by, staff, profile)
    rep = reps.get(by, staff)
    if changed := [key for key, value in rep.profile if value != getattr(before, key)]:
        memory.change_log.add(by, "staff", f"Changed the {', '.join(changed)} of {rep.name}")
