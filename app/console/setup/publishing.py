"""Reviewing the draft, and publishing or discarding it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, status
from pydantic import Field

from app.admin.draft import changed_parts, drafted_agents, score_of_cases, stamp
from app.admin.files import DRAFTED, file_of, losses, publish
from app.console.access import Console
from app.console.setup.schemas import Given, difference
from handover.store import Memory
from memory.config.draft_knowledge import Entry
from memory.identity.scopes import Role, StaffScope
from memory.kit.errors import Conflict

MAX_SHOWN = 200

Part = Literal["agents", "policy", "knowledge"]


@dataclass(frozen=True)
class ProcedureChange:
    name: str
    state: Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class FileChange:
    kind: str
    difference: Sequence[str]
    losses: list[str]
    overtaken: bool
    procedures: list[ProcedureChange]


@dataclass(frozen=True)
class EntryChange:
    id: str
    kind: str
    title: str
    state: str
    author: str
    difference: Sequence[str]
    same_title_in: list[str]
    """The sources of other articles that will have its title."""


@dataclass(frozen=True)
class Unfinished:
    title: str
    blanks: list[str]


@dataclass(frozen=True)
class Review:
    stamp: str
    files: list[FileChange]
    knowledge: list[EntryChange]
    knowledge_changes: int
    unfinished: list[Unfinished]
    """Publishing leaves these in the draft."""


class Decision(Given):
    stamp: str
    """Of the review that was seen."""
    parts: set[Part] = Field(min_length=1)
    accept_losses: bool = False


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.get("/draft/parts")
    async def parts(by: Supervisor) -> list[str]:
        return await store.read(lambda memory: changed_parts(memory, by))

    @api.get("/draft")
    async def review(by: Supervisor) -> Review:
        def read(memory: Memory) -> Review:
            files = []
            for kind in DRAFTED:
                live = file_of(memory, kind)
                if (draft := memory.draft_files.get(by, live)).changed:
                    lines = difference(live.text(by), draft.text)
                    named = _procedure_changes(memory, by) if kind == "agents" else []
                    files.append(FileChange(kind, lines, losses(memory, by, kind, draft.text), draft.overtaken, named))
            entries = memory.draft_knowledge.changes(by)
            titled: dict[str, list[Entry]] = defaultdict(list)
            for article in memory.draft_knowledge.entries(by, "article") if entries else ():
                if article.state != "removed":
                    titled[article.title.casefold()].append(article)
            changes = [_change(entry, titled[entry.title.casefold()]) for entry in entries[:MAX_SHOWN]]
            unfinished = [Unfinished(entry.title.splitlines()[0], entry.blanks) for entry in entries if entry.blanks]
            return Review(stamp(memory, by), files, changes, len(entries), unfinished)

        return await store.read(read)

    @api.post("/draft/publish")
    async def publish_draft(by: Supervisor, given: Decision) -> None:
        def write(memory: Memory) -> None:
            _check(memory, by, given)
            changed = set(changed_parts(memory, by))
            if changed and changed <= given.parts and (score := score_of_cases(memory, by)):
                memory.eval_scores.note(by, score)
            for kind in DRAFTED:
                if kind in given.parts and (draft := memory.draft_files.get(by, file_of(memory, kind))).changed:
                    if (lost := losses(memory, by, kind, draft.text)) and not given.accept_losses:
                        raise Conflict(f"The {kind} file {lost[0]} Say that you accept this, or change the draft.")
                    memory.draft_files.discard(by, file_of(memory, kind))
                    publish(memory, by, kind, draft.text)
            drafted = memory.draft_knowledge.changes(by) if "knowledge" in given.parts else []
            entries = [entry for entry in drafted if not entry.blanks]
            if drafted and not entries and not changed & given.parts - {"knowledge"}:
                raise Conflict(f'"{drafted[0].title[:80]}" has a blank left. Fill it in, or take it out.')
            if entries:
                memory.draft_knowledge.publish(by)
                counts = Counter(f"{entry.kind}s {entry.state}" for entry in entries)
                told = ", ".join(f"{what}: {count}" for what, count in counts.items())
                memory.change_log.add(by, "knowledge", f"Published the draft's knowledge ({told})")

        await store.write(write)

    @api.post("/draft/discard")
    async def discard_draft(by: Supervisor, given: Decision) -> None:
        def write(memory: Memory) -> None:
            _check(memory, by, given)
            for part in sorted(given.parts):
                if part == "knowledge":
                    memory.draft_knowledge.discard(by)
                else:
                    memory.draft_files.discard(by, file_of(memory, part))
                memory.change_log.add(by, part, f"Discarded the draft of the {part}")

        await store.write(write)


def _check(memory: Memory, by: StaffScope, given: Decision) -> None:
    if by.role is not Role.ADMIN and given.parts != {"knowledge"}:
        raise HTTPException(status.HTTP_403_FORBIDDEN, "Only an admin may decide on the agents or the policy.")
    if stamp(memory, by) != given.stamp:
        raise Conflict("The set-up has changed since you opened this page. Reload it, and look again.")


def _procedure_changes(memory: Memory, by: StaffScope) -> list[ProcedureChange]:
    old, new = (
        {name: program.procedure.model_dump() for name, program in setup.programs.items()}
        for setup in (memory.agents.current(by), drafted_agents(memory, by))
    )
    return [
        ProcedureChange(name, "added" if name not in old else "changed" if name in new else "removed")
        for name in new | old
        if old.get(name) != new.get(name)
    ]


def _change(entry: Entry, titled_alike: list[Entry]) -> EntryChange:
    before = entry if entry.state == "removed" else entry.before
    old, new = (f"{one.title}\n\n{one.text}" if one else "" for one in (before, None if before is entry else entry))
    twins = [one.source for one in titled_alike if one.id != entry.id and entry in titled_alike]
    return EntryChange(
        entry.id, entry.kind, entry.title.splitlines()[0], entry.state, entry.author, difference(old, new), twins
    )
