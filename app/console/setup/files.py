"""The agents, policy and teams files: their forms, their text and their versions."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from pydantic import Field, JsonValue, field_validator

from app.admin.files import DRAFTED, FileKind, file_of, publish
from app.console.access import Console
from app.console.setup.merging import Edited, merged_all
from app.console.setup.schemas import Given, Text, difference, storable
from handover.store import Memory, Store
from memory.config.agents import Setup
from memory.config.versions import Version
from memory.config.yaml_editing import edited
from memory.config.yaml_reading import MAX_DEPTH, parse_yaml
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, Refused

Number = Annotated[int, Path(ge=0, lt=2**31)]


@dataclass(frozen=True)
class File:
    text: str
    stamp: str
    values: JsonValue
    """What the text means, with every default filled in."""
    version: int
    changed: bool
    versions: list[Version]


@dataclass(frozen=True)
class Earlier:
    text: str
    difference: Sequence[str]
    """From the version before it."""


class Edit(Given):
    path: list[Annotated[str, Field(max_length=100)]] = Field(min_length=1, max_length=8)
    value: JsonValue = None
    was: JsonValue = None
    """What the page showed there. Left out, the value is set whatever stands there."""

    @field_validator("value", "was")
    @classmethod
    def _fits_in_a_file(cls, value: JsonValue) -> JsonValue:
        _check(value, MAX_DEPTH)
        return value


class Edits(Edited):
    edits: list[Edit] = Field(max_length=50)


class NewText(Given):
    text: Text
    stamp: str
    """Of the text from which this one was made."""


async def save_file(store: Store, by: StaffScope, kind: FileKind, change: Callable[[str], str], summary: str) -> None:
    before = await store.read(lambda memory: _text(memory, by, kind))
    model = await store.read(lambda memory: file_of(memory, kind).model)

    def checked() -> str:
        new = parse_yaml(text := change(before), model, kind)
        # One that was let in before must not stop a change to something else.
        for url in sorted(new.urls - parse_yaml(before, Setup, kind).urls) if isinstance(new, Setup) else ():
            store.outbound.check(url)
        return text

    def write(memory: Memory) -> None:
        if _text(memory, by, kind) != before:
            raise Conflict("A colleague changed this at the same moment. Try again.")
        if kind in DRAFTED:
            memory.draft_files.put(by, file_of(memory, kind), text)
            memory.change_log.add(by, kind, f"{summary} in the draft")
        else:
            publish(memory, by, kind, text)

    if (text := await store.in_thread(checked)) != before:
        await store.write(write)


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Admin = Annotated[StaffScope, Depends(console.admin)]

    @api.get("/files/{kind}")
    async def file(by: Admin, kind: FileKind) -> File:
        def read(memory: Memory) -> File:
            versions = file_of(memory, kind)
            draft = memory.draft_files.get(by, versions)
            values = parse_yaml(draft.text, versions.model, kind).model_dump(mode="json")
            return File(
                draft.text, _stamp(draft.text), values, versions.version(by), draft.changed, versions.history(by)
            )

        return await store.read(read)

    @api.post("/files/{kind}/edits")
    async def edit_file(by: Admin, kind: FileKind, given: Edits) -> None:
        model = await store.read(lambda memory: file_of(memory, kind).model)

        def change(text: str) -> str:
            values = parse_yaml(text, model, kind).model_dump(mode="json")
            checked = {" › ".join(edit.path): edit for edit in given.edits if "was" in edit.model_fields_set}
            for edit in checked.values():
                # It would come back with this one value, and the defaults in place of its other rules.
                if _at(values, edit.path[:-1]) is None and edit.value is not None:
                    raise Conflict(f"A colleague has removed {' › '.join(edit.path[:-1])}. Reload the page.")
            changes = {place: (edit.was, edit.value, _at(values, edit.path)) for place, edit in checked.items()}
            wanted = merged_all(changes, overwrite=given.overwrite)
            for edit in given.edits:
                text = edited(text, edit.path, wanted.get(" › ".join(edit.path), edit.value))
            return text

        places = dict.fromkeys(" › ".join(edit.path) for edit in given.edits)
        try:
            await save_file(store, by, kind, change, f"Changed {', '.join(places)}")
        except Refused as refusal:
            # Somebody who fills in a form has no lines before them.
            raise type(refusal)(re.sub(rf"(?m)^{kind}, line \d+: ", "", str(refusal))) from refusal

    @api.put("/files/{kind}")
    async def replace_file(by: Admin, kind: FileKind, given: NewText) -> None:
        def change(text: str) -> str:
            if _stamp(text) != given.stamp:
                raise Conflict(
                    "The file has changed since you opened it. Copy your text, reload the page, and try again."
                )
            return given.text

        await save_file(store, by, kind, change, f"Edited the {kind} file")

    @api.get("/files/{kind}/versions/{number}")
    async def version(by: Admin, kind: FileKind, number: Number) -> Earlier:
        def read(memory: Memory) -> Earlier:
            text, before = (file_of(memory, kind).text_of(by, n) for n in (number, max(number - 1, 0)))
            return Earlier(text, difference(before, text))

        return await store.read(read)

    @api.post("/files/{kind}/versions/{number}/restore")
    async def restore_version(by: Admin, kind: FileKind, number: Number) -> None:
        earlier = await version(by, kind, number)
        await save_file(store, by, kind, lambda _: earlier.text, f"Went back to version {number} of the {kind} file")


def _at(values: JsonValue, path: Sequence[str]) -> JsonValue:
    for key in path:
        values = values.get(key) if isinstance(values, dict) else None
    return values


def _check(value: JsonValue, depth: int) -> None:
    if not depth:
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, str):
        storable(value)
    elif isinstance(value, dict | list):
        for part in [*value, *(value.values() if isinstance(value, dict) else ())]:
            _check(part, depth - 1)


def _text(memory: Memory, by: StaffScope, kind: FileKind) -> str:
    return memory.draft_files.get(by, file_of(memory, kind)).text


def _stamp(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
