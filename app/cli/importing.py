"""`tellonce import`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from app.cli.knowledge import import_knowledge
from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, existing
from app.dialogue.understanding.local import LocalUnderstanding
from app.importing.columns import names_of
from app.importing.customers import import_customers
from app.importing.reading import Options
from app.importing.records import import_records
from app.importing.report import Outcome, Report, quoted
from app.importing.tickets import import_tickets
from app.importing.values import DateOrder, DecimalMark
from app.wiring import open_store
from memory.errors import Refused
from memory.identity.scopes import TenantScope
from memory.records.records import RecordKind
from memory.store import Store

LINES_NAMED = 10

File = Annotated[Path, typer.Argument(help="CSV, xlsx, JSON, JSON Lines or vCard.", readable=False)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")]
SkipRefused = Annotated[bool, typer.Option("--skip-refused", help="Import the sound rows even if others are refused.")]
Mapped = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="COLUMN=FIELD", help="Say what a column holds. COLUMN= leaves it out. Repeatable."),
]
Sheet = Annotated[str | None, typer.Option(help="The workbook's sheet, or the key of the JSON list.", metavar="NAME")]
Encoding = Annotated[str | None, typer.Option(help="If it is not UTF-8, such as cp1252.", metavar="NAME")]
Region = Annotated[
    str | None,
    typer.Option(help="The country of numbers without a code.", metavar="CODE", show_default="the company's"),
]
Order = Annotated[DateOrder | None, typer.Option(help="Whether 03/04 has the day or the month first.")]


def add_to(cli: typer.Typer) -> None:
    about = "Bring in customers, records, past tickets and knowledge."
    add_group(cli, "import", about, customers=customers, records=records, tickets=tickets, knowledge=import_knowledge)


def customers(
    file: File,
    dry_run: DryRun = False,
    skip_refused: SkipRefused = False,
    mapped: Mapped = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    region: Region = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Add or update customers. Columns that the policy declares become facts."""
    options = Options(dry_run, skip_refused, tuple(mapped or ()), sheet, encoding, region)
    _run("Customers", data_dir, tenant, options, lambda store, scope: import_customers(store, scope, file, options))


def records(
    file: File,
    dry_run: DryRun = False,
    skip_refused: SkipRefused = False,
    mapped: Mapped = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    region: Region = None,
    date_order: Order = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The mark before the fraction of an amount.")] = None,
    kind: Annotated[RecordKind | None, typer.Option(help="What the rows are, if the file does not say.")] = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Add or update the orders, installations and subscriptions of customers who are already here."""
    options = Options(dry_run, skip_refused, tuple(mapped or ()), sheet, encoding, region, date_order, decimal, kind)
    _run("Records", data_dir, tenant, options, lambda store, scope: import_records(store, scope, file, options))


def tickets(
    file: File,
    dry_run: DryRun = False,
    skip_refused: SkipRefused = False,
    mapped: Mapped = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    region: Region = None,
    date_order: Order = None,
    closed: Annotated[
        list[str] | None, typer.Option(metavar="STATUS", help="A status of your own that means closed. Repeatable.")
    ] = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Turn a helpdesk's past tickets into issues that the assistant recalls. Import the help articles first."""
    options = Options(
        dry_run, skip_refused, tuple(mapped or ()), sheet, encoding, region, date_order, closed=tuple(closed or ())
    )

    def work(store: Store, scope: TenantScope) -> Report:
        understanding = LocalUnderstanding(store.embedder, existing(data_dir).model_files)
        return import_tickets(store, scope, file, options, understanding)

    _run("Tickets", data_dir, tenant, options, work)


def _run(
    what: str, data_dir: Path | None, tenant: str, options: Options, work: Callable[[Store, TenantScope], Report]
) -> None:
    with closing(open_store(existing(data_dir))) as store:
        with store.reading() as memory:
            scope = memory.tenants.named(tenant)
        report = work(store, scope)
    print(f"Read: {', '.join(f'{quoted(column)} as {field}' for column, field in report.used.items())}.")
    if report.unused:
        print(f"Not stored: {names_of(report.unused)}.")
    refusals = report.refusals
    if refusals and not options.skip_refused:
        count = f"{len(refusals):,} rows were" if len(refusals) > 1 else "1 row was"
        remedy = "Nothing was changed. Mend the file, or pass --skip-refused to import the rest."
        raise Refused("\n".join([*refusals, f"{count} refused. {remedy}"]))
    print("\n".join([*refusals, *_summary(what, report)]))


def _summary(what: str, report: Report) -> Iterator[str]:
    for reason, lines in report.left_out.items():
        yield f"{_lines(lines)}: Left out, because {reason}."
    for note, lines in report.notes.items():
        yield f"{_lines(lines)}: {note}"
    others = {"left out": sum(map(len, report.left_out.values())), "refused": len(report.refusals)}
    counts = [f"{report.outcomes[outcome]:,} {outcome}" for outcome in Outcome]
    counts += [f"{count:,} {name}" for name, count in others.items() if count]
    yield f"{what}: {', '.join(counts)}." + (f" Facts: {report.facts:,} written." if report.facts else "")
    if not report.saved:
        yield "This was a dry run. Nothing was changed."


def _lines(lines: list[int]) -> str:
    more = f" and {len(lines) - LINES_NAMED:,} more" if len(lines) > LINES_NAMED else ""
    return f"Line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:LINES_NAMED]))}{more}"
