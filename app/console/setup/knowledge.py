"""Articles and taught answers. Every change here goes into the draft."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from app.admin.draft import drafted_agents
from app.console.access import Console
from app.console.setup.merging import Edited, merged, merged_fields
from app.console.setup.schemas import Given, Id, Option, Text, in_form_words, uploaded
from app.importing.files import Upload
from app.importing.knowledge.formats import Reading
from app.importing.knowledge.gather import Gathered, gather_site, gather_upload, source_name
from app.importing.knowledge.taught_answers import read_taught_answers
from handover.store import Memory
from memory.config.draft_knowledge import MAX_CHANGES, Entry, EntryKind, EntryState
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, NotFound
from memory.knowledge.articles import Changes
from memory.knowledge.drafts import DEFAULT_SOURCE, Draft, checked_source, indexed
from memory.knowledge.personal import refuse_personal
from memory.knowledge.taught import TaughtAnswerDraft, beginning

PAGE = 50
EXCERPT_CHARS = 200
MAX_SITE_PAGES = 500


@dataclass(frozen=True)
class Source:
    name: str
    entries: int
    used: bool


@dataclass(frozen=True)
class Listing:
    sources: list[Source]
    entries: list[Entry]
    total: int
    blanks: dict[str, int]
    """How many each unfinished entry has left."""


@dataclass(frozen=True)
class Brought:
    source: str
    changes: Changes
    skipped: list[str]


class Wording(Given):
    source: Text = DEFAULT_SOURCE
    title: Text
    """Of an answer, its example questions, one to a line."""
    text: Text


class Written(Wording, Edited):
    id: str | None = Field(default=None, max_length=80)
    was: Wording | None = None
    """What the form was opened with."""


class Shown(BaseModel):
    """How the page listed an entry."""

    state: EntryState | None = None
    at: datetime | None = None


class Site(Given):
    address: Text = Field(max_length=2000)
    source: Text = ""


class Named(Given):
    source: Text


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    async def bring(by: StaffScope, source: str, found: Gathered, place: str, *, whole: bool) -> Brought:
        known = {entry.draft for entry in await store.read(lambda m: m.draft_knowledge.entries(by, "article"))}
        # Outside any transaction, so that conversations go on meanwhile.
        ready = await asyncio.to_thread(
            lambda: {d: None if d in known else indexed(store.embedder, d.title, d.text) for d in found.drafts}
        )

        def write(memory: Memory) -> Changes:
            changes = memory.draft_knowledge.put_articles(by, source, ready, whole=whole)
            memory.change_log.add(by, "knowledge", f'Read {place} into the draft of the source "{source}"')
            return changes

        return Brought(source, await store.write(write), [f"{one.name}: {one.reason}" for one in found.skipped])

    async def merge(by: StaffScope, kind: EntryKind, given: Written) -> tuple[Entry | None, Wording]:
        """Return the entry as it stands, and what it is to be."""
        if not given.id:
            return None, given
        now = await store.read(lambda memory: memory.draft_knowledge.get(by, kind, given.id or ""))
        if not given.was:
            return now, given
        mine = {key: getattr(given, key) for key in Wording.model_fields}
        theirs = {key: getattr(now, key) for key in mine}
        if now.state == "removed":
            merged(f"this {kind}", was=dict(given.was), mine=mine, theirs=None, overwrite=given.overwrite)
        values = merged_fields(was=dict(given.was), mine=mine, theirs=theirs, overwrite=given.overwrite)
        return now, Wording.model_validate(values)

    async def teach(
        by: StaffScope, entry: Entry | None, source: str, answer_drafts: list[TaughtAnswerDraft], summary: str
    ) -> None:
        await store.read(lambda memory: refuse_personal(memory, by, answer_drafts))
        questions = {question for answer_draft in answer_drafts for question in answer_draft.questions}
        ready = await asyncio.to_thread(lambda: {question: store.embedder.embed(question) for question in questions})

        def write(memory: Memory) -> None:
            memory.draft_knowledge.put_answers(by, _unchanged(memory, by, entry), source, answer_drafts, ready)
            memory.change_log.add(by, "knowledge", summary)

        await store.write(write)

    @api.post("/knowledge/article")
    async def write_article(by: Supervisor, given: Written) -> None:
        entry, wanted = await merge(by, "article", given)
        draft, source = Draft.of(wanted.title, wanted.text), checked_source(wanted.source.strip())
        ready = await asyncio.to_thread(indexed, store.embedder, draft.title, draft.text)

        def write(memory: Memory) -> None:
            memory.draft_knowledge.put_article(by, _unchanged(memory, by, entry), source, draft, ready)
            memory.change_log.add(by, "knowledge", f'Wrote the article "{draft.title}" in the draft')

        await store.write(write)

    @api.post("/knowledge/answer")
    async def write_answer(by: Supervisor, given: Written) -> None:
        entry, wanted = await merge(by, "answer", given)
        answer_draft = TaughtAnswerDraft.of([line for line in wanted.title.splitlines() if line.strip()], wanted.text)
        # The log is kept for good, and a question may be in a customer's words.
        summary = f"Wrote the answer {beginning(answer_draft.answer)} in the draft"
        await teach(by, entry, checked_source(wanted.source.strip()), [answer_draft], summary)

    @api.post("/uploads/knowledge/article")
    async def upload_articles(by: Supervisor, sent: Annotated[_Sent, Depends(_sent)]) -> Brought:
        with in_form_words():
            found = await asyncio.to_thread(gather_upload, sent.file, sent.reading, MAX_CHANGES)
        return await bring(by, sent.source, found, sent.file.name, whole=False)

    @api.post("/uploads/knowledge/answer")
    async def upload_answers(by: Supervisor, sent: Annotated[_Sent, Depends(_sent)]) -> int:
        with in_form_words():
            answer_drafts = await asyncio.to_thread(read_taught_answers, sent.file, sent.reading)
        change = f'Read answers from {sent.file.name} into the draft of the source "{sent.source}"'
        await teach(by, None, sent.source, answer_drafts, change)
        return len({answer_draft.answer for answer_draft in answer_drafts})

    @api.post("/knowledge/site")
    async def fetch_site(by: Supervisor, given: Site) -> Brought:
        address = given.address.strip()
        found = await asyncio.to_thread(gather_site, address, store.outbound.client, MAX_SITE_PAGES, MAX_CHANGES)
        source = checked_source(given.source.strip() or source_name(address)[:100])
        return await bring(by, source, found, f"the site {source_name(address)}", whole=True)

    @api.get("/knowledge/{kind}")
    async def listing(
        by: Supervisor, kind: EntryKind, source: Option = "", search: Option = "", skip: Annotated[int, Query(ge=0)] = 0
    ) -> Listing:
        def read(memory: Memory) -> Listing:
            entries, setup = memory.draft_knowledge.entries(by, kind), drafted_agents(memory, by)
            counts = Counter(entry.source for entry in entries)
            found = [
                entry
                for entry in entries
                if source in ("", entry.source)
                and all(word in f"{entry.title} {entry.text}".casefold() for word in search.casefold().split())
            ]
            page = [replace(entry, text=entry.text[:EXCERPT_CHARS], before=None) for entry in found[skip : skip + PAGE]]
            sources = [Source(name, count, setup.uses(name)) for name, count in counts.items()]
            return Listing(sources, page, len(found), {one.id: len(one.blanks) for one in found if one.blanks})

        return await store.read(read)

    @api.post("/knowledge/{kind}/remove-source")
    async def remove_source(by: Supervisor, kind: EntryKind, given: Named) -> None:
        def write(memory: Memory) -> None:
            if not (entries := [e for e in memory.draft_knowledge.entries(by, kind) if e.source == given.source]):
                raise NotFound("There is no such source.")
            memory.draft_knowledge.remove(by, entries)
            memory.change_log.add(by, "knowledge", f'Removed every {kind} of the source "{given.source}" in the draft')

        await store.write(write)

    @api.get("/knowledge/{kind}/{entry}")
    async def read_entry(by: Supervisor, kind: EntryKind, entry: Id) -> Entry:
        return await store.read(lambda memory: memory.draft_knowledge.get(by, kind, entry))

    @api.delete("/knowledge/{kind}/{entry}")
    async def remove_entry(by: Supervisor, kind: EntryKind, entry: Id, shown: Annotated[Shown, Query()]) -> None:
        def write(memory: Memory) -> None:
            memory.draft_knowledge.remove(by, [found := _as_shown(memory, by, kind, entry, shown)])
            memory.change_log.add(by, "knowledge", f"Removed {_named(found)} in the draft")

        await store.write(write)

    @api.post("/knowledge/{kind}/{entry}/undo")
    async def undo_entry(by: Supervisor, kind: EntryKind, entry: Id, shown: Annotated[Shown, Query()]) -> None:
        def write(memory: Memory) -> None:
            memory.draft_knowledge.undo(by, found := _as_shown(memory, by, kind, entry, shown))
            memory.change_log.add(by, "knowledge", f"Took the change to {_named(found)} out of the draft")

        await store.write(write)


def _unchanged(memory: Memory, by: StaffScope, entry: Entry | None) -> str | None:
    """Return its id. It was read outside this transaction, since embedding takes a while."""
    memory.draft_files.lock(by)
    if entry and memory.draft_knowledge.get(by, entry.kind, entry.id) != entry:
        raise Conflict("A colleague changed this at the same moment. Try again.")
    return entry.id if entry else None


def _as_shown(memory: Memory, by: StaffScope, kind: EntryKind, entry: str, shown: Shown) -> Entry:
    memory.draft_files.lock(by)
    now = memory.draft_knowledge.get(by, kind, entry)
    if shown.state not in (None, now.state) or shown.at not in (None, now.at):
        raise Conflict(f"{now.author or 'A colleague'} has changed it since this list was loaded. Look at it again.")
    return now


def _named(entry: Entry) -> str:
    return f'the article "{entry.title}"' if entry.kind == "article" else f"the answer {beginning(entry.text)}"


@dataclass(frozen=True)
class _Sent:
    file: Upload
    source: str
    reading: Reading


async def _sent(
    request: Request, name: Option, source: Option = DEFAULT_SOURCE, sheet: Option = "", encoding: Option = ""
) -> _Sent:
    file = await uploaded(request, name)
    return _Sent(file, checked_source(source.strip()), Reading(sheet or None, encoding or None))
