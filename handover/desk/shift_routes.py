"""What a rep or a supervisor does outside any one conversation."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Body, Depends, Path
from pydantic import BaseModel

from handover.desk.customers import Moment, People, Person, customer_of
from handover.desk.draft_keys import MAX_ASKED, draft_keys
from handover.desk.outreach import NoticedPromise, write_first
from handover.desk.saved_replies import SavedReply
from handover.desk.search import Filters, Found, search
from handover.desk.service import Desk
from handover.desk.tasks import StaffTask
from handover.follow_ups.follow_ups import Via
from handover.follow_ups.incidents import Reach
from handover.routing.reps import Presence
from handover.routing.teams import Checklist
from handover.staff_sessions import AtLeast, Sessions
from handover.store import Memory
from memory.audit.access_log import AccessKind
from memory.identity.scopes import Role, StaffScope
from memory.records.records import Record

Result = TypeVar("Result")
Text = Annotated[str, Body()]
Key = Annotated[str, Body(pattern=r"^[\w-]{1,60}$")]
Id = Annotated[str, Path(pattern=r"^\w{1,64}$")]


class Declaration(BaseModel):
    """An incident as a supervisor words it. Its reach is counted from the same body that declares it."""

    title: str
    message: str = ""
    field: str = ""
    value: str = ""
    everyone: bool = False
    notify: bool = False


def add_to(api: APIRouter, desk: Desk, sessions: Sessions) -> None:
    store = desk.store
    Rep = Annotated[StaffScope, Depends(sessions.staff)]
    Supervisor = Annotated[StaffScope, Depends(AtLeast(sessions, Role.SUPERVISOR))]

    async def look(rep: StaffScope, subject: str, at: Callable[[People], Result]) -> Result:
        def read(memory: Memory) -> tuple[str | None, Result]:
            people = People(memory, rep, subject)
            return customer_of(people.scope), at(people)

        customer, result = await store.read(read)
        await desk.looked(rep, AccessKind.PROFILE, [customer])
        return result

    @api.put("/presence")
    async def set_presence(rep: Rep, presence: Annotated[Presence, Body(embed=True)]) -> None:
        await store.write(lambda memory: memory.reps.set_presence(rep, presence))

    @api.post("/draft-keys")
    async def keys_of_drafts(
        rep: Rep, conversations: Annotated[list[str], Body(embed=True, max_length=MAX_ASKED)]
    ) -> dict[str, str]:
        return await store.read(lambda memory: draft_keys(memory, rep, conversations))

    # A POST, so that customers' names and addresses stay out of proxies' logs.
    @api.post("/search")
    async def find(rep: Rep, query: Text, filters: Annotated[Filters | None, Body()] = None) -> Found:
        found = await store.read(lambda memory: search(memory, rep, query, filters or Filters()))
        await desk.looked(
            rep, AccessKind.LIST, [*(c.id for c in found.customers), *(h.customer for h in found.conversations)]
        )
        return found

    @api.get("/people/{subject}")
    async def person(rep: Rep, subject: str) -> Person:
        return await look(rep, subject, People.describe)

    @api.get("/people/{subject}/timeline")
    async def timeline(rep: Rep, subject: str) -> list[Moment]:
        return await look(rep, subject, People.timeline)

    @api.get("/people/{subject}/records", response_model_exclude_defaults=True)
    async def records(rep: Rep, subject: str) -> list[Record]:
        return await desk.records(await look(rep, subject, lambda people: people.scope))

    @api.put("/people/{subject}/facts/{field}")
    async def correct(
        rep: Rep, subject: str, field: str, value: Text, was: Annotated[str | None, Body()] = None
    ) -> None:
        await store.write(lambda memory: People(memory, rep, subject).correct(field, value, was))

    @api.delete("/people/{subject}/facts/{field}")
    async def delete(rep: Rep, subject: str, field: str) -> None:
        await store.write(lambda memory: People(memory, rep, subject).delete(field))

    @api.post("/people/{subject}/promises/{promise}")
    async def close_promise(
        rep: Rep, subject: str, promise: Id, kept: Annotated[bool, Body()], news: Text = ""
    ) -> None:
        await store.write(lambda memory: People(memory, rep, subject).close_promise(promise, kept=kept, news=news))

    @api.post("/people/{subject}/letters")
    async def send_letter(
        rep: Rep,
        subject: str,
        text: Text,
        key: Key,
        via: Annotated[Via, Body()],
        promises: Annotated[list[str] | None, Body()] = None,
    ) -> list[NoticedPromise]:
        """`promises` are the texts of those to keep. Without it, noticed ones are returned and nothing is sent."""
        noticed = await store.read(lambda memory: desk.promises_in(memory, People(memory, rep, subject).scope, text))
        if noticed and promises is None:
            return noticed
        kept = [one for one in noticed if one.text in (promises or ())]
        await store.write(lambda m: write_first(m, rep, People(m, rep, subject).scope, text, kept, key=key, via=via))
        return []

    @api.get("/checklist")
    async def checklist(rep: Rep) -> Checklist | None:
        return await store.read(lambda memory: memory.rep_verification.checklist(rep))

    @api.get("/replies")
    async def replies(rep: Rep) -> list[SavedReply]:
        return await store.read(lambda memory: memory.saved_replies.all(rep))

    @api.post("/replies")
    async def save_reply(
        rep: Rep,
        shortcut: Text,
        text: Text,
        shared: Annotated[bool, Body()] = False,
        id: Annotated[str | None, Body()] = None,
    ) -> None:
        await store.write(lambda memory: memory.saved_replies.put(rep, shortcut, text, shared=shared, reply=id))

    @api.delete("/replies/{reply}")
    async def delete_reply(rep: Rep, reply: str) -> None:
        await store.write(lambda memory: memory.saved_replies.remove(rep, reply))

    @api.get("/matters")
    async def matters(rep: Rep) -> list[StaffTask]:
        return await desk.matters(rep)

    @api.post("/matters/{matter}")
    async def settle(
        rep: Rep,
        matter: str,
        accept: Annotated[bool, Body()],
        done: Annotated[bool, Body()] = False,
        attempts: Annotated[int, Body()] = 0,
    ) -> None:
        await desk.settle(rep, matter, accept=accept, done=done, attempts=attempts)

    @api.get("/fields")
    async def fields(by: Supervisor) -> dict[str, str]:
        rules = await store.read(lambda memory: memory.policies.current(by).fields)
        return {name: rule.label for name, rule in rules.items()}

    @api.post("/incidents")
    async def declare(by: Supervisor, given: Declaration) -> None:
        await store.write(
            lambda memory: memory.incident_desk.declare(
                by,
                given.title,
                message=given.message,
                field=given.field or None,
                value=given.value or None,
                everyone=given.everyone,
                notify=given.notify,
            )
        )

    @api.post("/incidents/reach")
    async def reach(by: Supervisor, given: Declaration) -> Reach:
        def read(memory: Memory) -> Reach:
            planned = memory.incidents.planned(
                by,
                given.title,
                message=given.message,
                while_field=given.field,
                while_value=given.value,
                everyone=given.everyone,
                notify=given.notify,
            )
            return memory.incident_desk.reach(by, planned, desk.explains)

        found = await store.read(read)
        await desk.looked(by, AccessKind.LIST, found.named)
        return found

    @api.post("/incidents/{incident}/reach")
    async def further_reach(
        by: Supervisor, incident: Id, title: Annotated[str, Body(embed=True, max_length=200)]
    ) -> Reach:
        found = await store.read(lambda memory: memory.incident_desk.further_reach(by, incident, title, desk.explains))
        await desk.looked(by, AccessKind.LIST, found.named)
        return found

    @api.put("/incidents/{incident}")
    async def reword_incident(
        by: Supervisor,
        incident: Id,
        title: Text,
        message: Text = "",
        was: Annotated[tuple[str, str] | None, Body()] = None,
    ) -> None:
        await store.write(lambda memory: memory.incident_desk.reword(by, incident, title, message, was=was))

    @api.post("/incidents/{incident}/end")
    async def end_incident(
        by: Supervisor, incident: Id, message: Text = "", quietly: Annotated[bool, Body()] = False
    ) -> None:
        await store.write(lambda memory: memory.incident_desk.end(by, incident, message, quietly=quietly))
