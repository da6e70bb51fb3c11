"""Listing, checking, saving and removing the draft's procedures, its kinds of record and its tools."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from app.admin.draft import drafted_agents_file
from app.console.access import Console
from app.console.procedures.texts import PROCEDURES, Checked, checked, copy_of, with_text, without
from app.console.setup.files import save_file
from app.console.setup.merging import Edited, overtaken
from app.console.setup.schemas import Given, Text
from memory.config.agents import Setup, built_in_procedures
from memory.config.yaml_editing import text_under
from memory.config.yaml_reading import parse_yaml
from memory.facts.policy import FieldName
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, NotFound, Refused
from memory.procedures.program import Program

MAX_CHARS = 100_000

Section = Literal["records", "tools"]
Typed = Annotated[Text, Field(max_length=MAX_CHARS)]


@dataclass(frozen=True)
class Listed:
    name: str
    description: str
    origin: Literal["built_in", "short_form", "declared", "copy"]
    guide: bool
    steps: int
    on: bool
    agents: list[str]
    example: str
    kind: str | None
    """Of the record that it is about."""


@dataclass(frozen=True)
class Opened:
    text: str
    was: str | None
    """What the file holds there. None for an action, whose text is what a copy would begin with."""
    about: Listed | None = None


class Trial(Given):
    text: Typed


class Saving(Edited):
    text: Typed
    was: Text | None
    is_new: bool = False


class Removal(Given):
    was: Text
    back_to_built_in: bool = False


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Admin = Annotated[StaffScope, Depends(console.admin)]

    async def drafted(by: StaffScope) -> str:
        return await store.read(lambda memory: drafted_agents_file(memory, by))

    async def save(by: StaffScope, path: list[str], given: Saving, what: str) -> None:
        def change(file: str) -> str:
            if given.is_new and path[-1] in _listed(file):
                raise Conflict(f"There is a procedure named {path[-1]} already. Choose another name.")
            if (theirs := text_under(file, path)) not in (given.was, given.text) and not given.overwrite:
                raise overtaken(what, theirs)
            if faults := checked(file, path, given.text).faults:
                raise Refused("\n".join(map(str, faults)))
            return with_text(file, path, given.text)

        await save_file(store, by, "agents", change, f"{'Added' if given.was is None else 'Changed'} {what}")

    @api.get("/files/agents/procedures")
    async def procedures(by: Admin) -> list[Listed]:
        file = await drafted(by)
        return await store.in_thread(lambda: [*_listed(file).values()])

    @api.get("/files/agents/procedures/{name}")
    async def procedure(by: Admin, name: FieldName) -> Opened:
        def opened() -> Opened:
            was = text_under(file, [PROCEDURES, name])
            if (text := was or copy_of(parse_yaml(file, Setup, "agents"), name)) is None:
                raise NotFound("The draft has no such procedure.")
            return Opened(text, was, _listed(file)[name])

        file = await drafted(by)
        return await store.in_thread(opened)

    @api.post("/checks/procedures/{name}")
    async def check_procedure(by: Admin, name: FieldName, given: Trial) -> Checked:
        file = await drafted(by)
        return await store.in_thread(lambda: checked(file, [PROCEDURES, name], given.text))

    @api.put("/files/agents/procedures/{name}")
    async def save_procedure(by: Admin, name: FieldName, given: Saving) -> Opened:
        await save(by, [PROCEDURES, name], given, f"the procedure {name}")
        return await procedure(by, name)

    @api.post("/files/agents/procedures/{name}/remove")
    async def remove_procedure(by: Admin, name: FieldName, given: Removal) -> None:
        def change(file: str) -> str:
            if (theirs := text_under(file, [PROCEDURES, name])) is None:
                raise NotFound("The draft has no such procedure.")
            if theirs != given.was:
                raise Conflict("A colleague has changed it since you opened it. Reload, and look again.")
            return without(file, name, back_to_built_in=given.back_to_built_in)

        await save_file(store, by, "agents", change, f"Removed the procedure {name}")

    @api.get("/files/agents/sections/{kind}")
    async def section(by: Admin, kind: Section) -> Opened:
        file = await drafted(by)
        was = await store.in_thread(lambda: text_under(file, [kind]))
        return Opened(was or "", was)

    @api.post("/checks/sections/{kind}")
    async def check_section(by: Admin, kind: Section, given: Trial) -> Checked:
        file = await drafted(by)
        return await store.in_thread(lambda: checked(file, [kind], given.text))

    @api.put("/files/agents/sections/{kind}")
    async def save_section(by: Admin, kind: Section, given: Saving) -> Opened:
        await save(by, [kind], given, f"the {kind}")
        return await section(by, kind)


def _listed(file: str) -> dict[str, Listed]:
    setup, built_in, found = parse_yaml(file, Setup, "agents"), built_in_procedures(), {}
    for name in dict.fromkeys((*setup.procedures, *built_in, *setup.actions)):
        program = setup.programs.get(name) or Program(built_in[name])
        procedure, is_declared = program.procedure, name in setup.procedures
        is_built_in = name in built_in and procedure.steps is built_in[name].steps
        found[name] = Listed(
            name=name,
            description=procedure.description,
            origin=("copy" if name in built_in else "declared")
            if is_declared
            else ("built_in" if is_built_in else "short_form"),
            guide=procedure.guide,
            steps=sum(not node.step.go_to for node in program.nodes),
            on=name in setup.programs,
            agents=[agent for agent in setup.agents if name in setup.programs_of(agent)],
            example=next(iter(procedure.examples), ""),
            kind=program.kind,
        )
    return found
