"""The preview, and the cases that are saved from it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from app.admin.draft import changed_parts, drafted_agents, drafted_agents_file, drafted_policy, score_of_cases, stamp
from app.console.access import Console
from app.console.setup.schemas import Given, Id, Text
from app.evaluation.cases import Case, CaseFile, Cast, Name
from app.evaluation.preview import Played, Script
from app.evaluation.preview_runner import PreviewRunner
from app.evaluation.results import CaseResult, score
from handover.store import Memory
from memory.audit.eval_scores import Score
from memory.config.yaml_editing import Quoted, as_yaml
from memory.config.yaml_reading import NUMBER_OR_TRUTH, parse_yaml
from memory.identity.scopes import StaffScope
from memory.kit.errors import Refused

MAX_CASE_TURNS = 500


class Recorded(Given):
    name: Name
    script: Script


class Written(Given):
    text: Text
    replaces: str | None = Field(default=None, max_length=80)


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    text: str
    author: str
    at: datetime
    failures: list[str] | None
    """None when it has not been run on the set-up as it is now."""


def add_to(api: APIRouter, console: Console, previews: PreviewRunner) -> None:
    store = console.store
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.get("/preview/agents")
    async def preview_agents(by: Supervisor) -> list[str]:
        return await store.read(lambda memory: list(drafted_agents(memory, by).agents))

    @api.get("/preview/kinds")
    async def preview_kinds(by: Supervisor) -> dict[str, tuple[str, ...]]:
        """Each kind of record, with its own fields."""
        kinds = await store.read(lambda memory: drafted_agents(memory, by).kinds)
        return {name: kind.fields for name, kind in kinds.items()}

    @api.get("/preview/look-ups")
    async def preview_look_ups(by: Supervisor) -> list[str]:
        """Without those that list records, for which the test customers' own stand in."""
        setup = await store.read(lambda memory: drafted_agents(memory, by))
        listing = {kind.source for kind in setup.records.values()}
        return [name for name, tool in setup.tools.items() if tool.only_reads and name not in listing]

    @api.post("/preview")
    async def preview(by: Supervisor, script: Script) -> list[Played]:
        return await previews.show(by, script)

    @api.get("/cases")
    async def cases(by: Supervisor) -> list[Listed]:
        def read(memory: Memory) -> list[Listed]:
            now = stamp(memory, by)
            return [
                Listed(
                    case.id, case.name, case.text, case.author, case.at, case.failures if case.ran_on == now else None
                )
                for case in memory.saved_cases.all(by)
            ]

        return await store.read(read)

    @api.post("/cases/recorded")
    async def save_preview(by: Supervisor, given: Recorded) -> None:
        case = Case(name=given.name, conversations=given.script.conversations)
        await write_cases(by, Written(text=_alone(given.script, case)))

    @api.post("/cases")
    async def write_cases(by: Supervisor, given: Written) -> int:
        file = await store.read(lambda memory: _parsed(memory, by, given.text))
        if given.replaces and len(file.cases) > 1:
            raise Refused("This must stay one case. Add the others as a file.")

        def write(memory: Memory) -> None:
            for case in file.cases:
                text = given.text if len(file.cases) == 1 else _alone(file, case)
                memory.saved_cases.put(by, " ".join(case.name.split()), text, replaces=given.replaces)

        await store.write(write)
        return len(file.cases)

    @api.post("/cases/scores")
    async def note_scores(by: Supervisor) -> None:
        """After a run of every case, for the insights. A draft's scores count only once it is published."""

        def write(memory: Memory) -> None:
            if not changed_parts(memory, by) and (total := score_of_cases(memory, by)):
                memory.eval_scores.note(by, total)

        await store.write(write)

    @api.post("/cases/{case}/run")
    async def run_case(by: Supervisor, case: Id) -> CaseResult:
        text, now = await store.read(lambda memory: (memory.saved_cases.get(by, case).text, stamp(memory, by)))
        try:
            file = await store.read(lambda memory: _parsed(memory, by, text))
        except Refused as refusal:
            failures = [str(refusal)]
            await store.write(lambda memory: memory.saved_cases.note_run(by, case, now, failures, Score(0, 0, 0, 0)))
            raise
        ran_on, result = await previews.run(by, file, file.cases[0])
        await store.write(
            lambda m: m.saved_cases.note_run(by, case, ran_on, result.failures, score(file.cases[0], result))
        )
        return result

    @api.delete("/cases/{case}")
    async def delete_case(by: Supervisor, case: Id) -> None:
        await store.write(lambda memory: memory.saved_cases.remove(by, case))


def _parsed(memory: Memory, by: StaffScope, text: str) -> CaseFile:
    file = parse_yaml(text, CaseFile.under(drafted_policy(memory, by), drafted_agents_file(memory, by)), "The case")
    for case in file.cases:
        if sum(len(conversation.turns) for conversation in case.conversations) > MAX_CASE_TURNS:
            raise Refused(f'"{case.name}" has more than {MAX_CASE_TURNS} turns. Run it with `tellonce eval --draft`.')
        if not case.name.isprintable():
            raise Refused("A case's name must be one line of printable characters.")
    return file


def _alone(cast: Cast, case: Case) -> str:
    """Return a file of this one case, with only the customers who are in it."""
    present = {conversation.customer for conversation in case.conversations}
    customers = {key: person for key, person in cast.customers.items() if key in present}
    shared = {name: getattr(cast, name) for name in Cast.model_fields}
    file = CaseFile.model_construct(None, **shared | {"customers": customers, "cases": [case]})
    values = file.model_dump(mode="json", exclude_defaults=True)
    return as_yaml({key: _keeping_types(value, untyped=key == "tools") for key, value in values.items()})


def _keeping_types(value: object, *, untyped: bool = False) -> object:
    """In a record's own fields, only quotation marks tell the text "10001" from the number."""
    if isinstance(value, dict):
        return {key: _keeping_types(one, untyped=untyped or key == "fields") for key, one in value.items()}
    if isinstance(value, list):
        return [_keeping_types(one, untyped=untyped) for one in value]
    return Quoted(value) if untyped and isinstance(value, str) and NUMBER_OR_TRUTH.fullmatch(value) else value
