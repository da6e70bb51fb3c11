"""`tellonce import knowledge`, `knowledge`, `answers` and `gaps`."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from app.cli.options import (
    DEFAULT_TENANT,
    DataDir,
    DryRun,
    Encoding,
    Sheet,
    TenantName,
    add_group,
    tenant_memory,
    tenant_store,
)
from app.importing.knowledge.formats import Reading
from app.importing.knowledge.gather import gather, source_name, whole_place
from app.importing.knowledge.taught_answers import read_taught_answers
from handover.store import Memory
from memory.identity.scopes import TenantScope
from memory.kit.errors import Refused
from memory.knowledge.articles import Changes
from memory.knowledge.drafts import DEFAULT_SOURCE, checked_source, indexed, printable
from memory.knowledge.gaps import NO_ANSWER, grouped, unanswered
from memory.knowledge.personal import refuse_personal
from memory.knowledge.taught import Taught, TaughtAnswerDraft, beginning

NAMED = 10

Author = Annotated[str, typer.Option("--by", help="Who approves this, for the record.", metavar="NAME")]


def add_to(cli: typer.Typer) -> None:
    add_group(cli, "knowledge", "The sources of help articles.", list=list_sources, remove=remove_source)
    add_group(
        cli, "answers", "Approved answers, given before articles.", teach=teach, list=list_answers, withdraw=withdraw
    )
    cli.command()(gaps)


def import_knowledge(
    place: Annotated[
        str,
        typer.Argument(
            metavar="PATH|URL", help="Markdown, HTML, PDF, Word, text, CSV or xlsx; a folder; a page or a sitemap."
        ),
    ],
    source: Annotated[
        str | None,
        typer.Option(help="The source that this replaces.", metavar="NAME", show_default="named after PATH or URL"),
    ] = None,
    dry_run: DryRun = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Make these the help articles of a source: add the new, update the changed, and retire what is gone."""
    named, source = source is not None, checked_source(source_name(place) if source is None else source)
    with tenant_store(data_dir, tenant) as (store, scope):
        try:
            found = gather(place, Reading(sheet, encoding))
        except Refused as refusal:
            raise Refused(f"{refusal}\nNothing was changed.") from refusal
        with store.reading() as memory:
            changes = memory.articles.changes(scope, source, found.drafts)
            if not named:
                _refuse_namesake(source, memory.articles.place_of(scope, source), whole_place(place), changes)
            waiting = memory.articles.unindexed(scope, source, found.drafts)
            unused = _unused(memory, scope, source)
        if not dry_run:
            # Outside any transaction, so that conversations go on meanwhile.
            console = Console(stderr=True)
            progress = track(waiting, "Indexing", console=console, transient=True, disable=not console.is_terminal)
            ready = {draft: indexed(store.embedder, draft.title, draft.text) for draft in progress}
            with store.writing() as memory:
                changes = memory.articles.replace(scope, source, found.drafts, ready, whole_place(place))
                memory.change_log.add(scope, "knowledge", f'Imported the source "{source}": {_totals(changes)}')
    _show(*_some("Skipped", [f"{skipped.name}: {skipped.reason}" for skipped in found.skipped]))
    _show(*_report(source, changes), *unused, *["This was a dry run. Nothing was changed."] * dry_run)


def list_sources(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print each source, and how many articles it has."""
    with tenant_store(data_dir, tenant) as (store, scope), store.reading() as memory:
        sources = memory.articles.sources(scope)
    lines = [
        f"{one.name}: {_count(one.articles, 'article')}, last changed {one.changed_at:%Y-%m-%d}" for one in sources
    ]
    _show(*lines or ["There are no articles. Add some with `tellonce import knowledge`."])


def remove_source(source: str, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Retire every article of a source."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        retired = memory.articles.remove(scope, source)
        memory.change_log.add(scope, "knowledge", f'Retired every article of the source "{source}"')
    _show(f"Retired {_count(retired, 'article')}.")


def teach(
    author: Author,
    table: Annotated[Path | None, typer.Argument(help="CSV or xlsx with the columns question and answer.")] = None,
    question: Annotated[list[str] | None, typer.Option(help="An example of how it is asked. Repeatable.")] = None,
    answer: Annotated[str | None, typer.Option(help="What to reply, word for word.")] = None,
    source: Annotated[str, typer.Option(help="Agents that use this source give it.", metavar="NAME")] = DEFAULT_SOURCE,
    sheet: Sheet = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Approve an answer for questions like these, or a table of them. It counts from the next message."""
    if table and not question and answer is None:
        answer_drafts = read_taught_answers(table, Reading(sheet, encoding))
    elif question and answer is not None and not table:
        answer_drafts = [TaughtAnswerDraft.of(question, answer)]
    else:
        raise Refused("Give either a table, or --answer with at least one --question.")
    with tenant_store(data_dir, tenant) as (store, scope):
        with store.reading() as memory:
            refuse_personal(memory, scope, answer_drafts)
        ready = {text: store.embedder.embed(text) for answer_draft in answer_drafts for text in answer_draft.questions}
        with store.writing() as memory:
            before = {taught.id for taught in memory.taught.all(scope) if taught.withdrawn_at}
            taught = memory.taught.teach(scope, answer_drafts, author=author, source=source, ready=ready)
            memory.change_log.add(scope, "knowledge", f"Taught {_count(len(taught), 'answer')}", author=author)
            replaced = [one.id for one in memory.taught.all(scope) if one.withdrawn_at and one.id not in before]
            unused = _unused(memory, scope, source)
    _show(*_some("Taught", [f"{one.id}, with {_count(len(one.questions), 'example question')}" for one in taught]))
    _show(*_some("Withdrawn, as its questions now have another answer", replaced), *unused)


def list_answers(
    withdrawn: Annotated[bool, typer.Option("--withdrawn", help="Also those that were withdrawn.")] = False,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Print the taught answers, with their questions and who approved them."""
    with tenant_store(data_dir, tenant) as (store, scope), store.reading() as memory:
        answers = [one for one in memory.taught.all(scope) if withdrawn or not one.withdrawn_at]
    _show("\n\n".join("\n".join(_described(one)) for one in answers) or "No answer is taught.")


def withdraw(
    answer: Annotated[str, typer.Argument(metavar="ID")],
    author: Author,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Stop giving a taught answer, from the next message."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        taught = memory.taught.withdraw(scope, answer, author=author)
        memory.change_log.add(scope, "knowledge", f"Withdrew the answer {beginning(taught.answer)}", author=author)
    _show(f"Withdrew {answer}.")


def gaps(
    days: Annotated[int, typer.Option(min=1, max=3650, help="How far back to look.")] = 30,
    limit: Annotated[int, typer.Option(min=1, help="How many to print.")] = 50,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Print the questions and problems that still have no answer, most asked first."""
    with tenant_store(data_dir, tenant) as (store, scope), store.reading() as memory:
        found = grouped(
            unanswered(memory, scope, NO_ANSWER, memory.now - timedelta(days=days)),
            store.embedder,
            lambda text: bool(memory.taught.match(scope, text, None) or memory.articles.search(scope, text, None)),
        )
    _show("Asked  Last on     Question" if found else f"Nothing of the last {_count(days, 'day')} lacks an answer.")
    for gap in found[:limit]:
        _show(f"{gap.conversations:>5}  {gap.last_at:%Y-%m-%d}  {gap.wordings[0]}")
        _show(*(f"{'':19}also: {wording}" for wording in gap.wordings[1:3]))


def _refuse_namesake(source: str, before: str | None, place: str, changes: Changes) -> None:
    """Two files of one name would take turns at replacing each other's articles."""
    if before:
        lost = len(changes.retired + changes.updated) if before != place else 0
    else:
        lost = 0 if changes.unchanged or changes.updated else len(changes.retired)
    if lost:
        raise Refused(
            f'The source "{source}" came from {before or "somewhere else"}, and {place} would replace '
            f"{_count(lost, 'article')} of it. Pass --source with a new name to keep both, or --source {source} "
            "to replace it.\nNothing was changed."
        )


def _unused(memory: Memory, scope: TenantScope, source: str) -> list[str]:
    used = memory.agents.current(scope).uses(source)
    return [] if used else [f'No agent uses the source "{source}" yet. Add it to an agent\'s `knowledge`.']


def _report(source: str, changes: Changes) -> Iterator[str]:
    yield from _some("Added", changes.added)
    yield from _some("Updated", changes.updated)
    yield from _some("Retired", changes.retired)
    yield f'Source "{source}": {_totals(changes)}.'


def _totals(changes: Changes) -> str:
    return ", ".join(f"{len(titles):,} {what}" for what, titles in vars(changes).items())


def _described(taught: Taught) -> Iterator[str]:
    yield f'{taught.id} in "{taught.source}", approved by {", ".join(taught.authors)} on {taught.at:%Y-%m-%d}'
    if taught.withdrawn_at:
        yield f"  Withdrawn by {taught.withdrawn_by} on {taught.withdrawn_at:%Y-%m-%d}"
    yield from (f"  Q: {question}" for question in taught.questions)
    yield f"  A: {taught.answer}"


def _some(what: str, names: list[str]) -> Iterator[str]:
    yield from (f"{what}: {name}" for name in names[:NAMED])
    if len(names) > NAMED:
        yield f"{what}: {len(names) - NAMED:,} more"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _show(*lines: str) -> None:
    """Customers and web pages wrote some of this, and a terminal obeys control characters."""
    for line in lines:
        print(printable(line))
