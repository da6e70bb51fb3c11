"""`tellonce import`."""

import inspect
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from app.cli.knowledge import import_knowledge
from app.cli.options import (
    DEFAULT_TENANT,
    DataDir,
    DryRun,
    Encoding,
    Sheet,
    TenantName,
    add_group,
    existing,
    tenant_store,
)
from app.importing.columns import names_of
from app.importing.dates import DateOrder
from app.importing.kinds import ImportKind, import_export
from app.importing.progress import Progress
from app.importing.reading import Options
from app.importing.report import Report, quoted
from app.importing.values import DecimalMark
from app.wiring import load_models
from memory.kit.errors import Refused

PROGRESS_EVERY_SECONDS = 5.0

File = Annotated[Path, typer.Argument(help="CSV, xlsx, JSON, JSON Lines or vCard.", readable=False)]
SkipRefused = Annotated[bool, typer.Option("--skip-refused", help="Import the valid rows even if others are refused.")]
Mapped = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="COLUMN=FIELD", help="Say what a column holds. COLUMN= leaves it out. Repeatable."),
]
Region = Annotated[
    str | None,
    typer.Option(
        help="The country of numbers without a code, and of dates such as 03/04.",
        metavar="CODE",
        show_default="the company's",
    ),
]
Order = Annotated[DateOrder | None, typer.Option(help="Whether 03/04 has the day or the month first.")]
Decimal = Annotated[DecimalMark | None, typer.Option(help="The mark before the fraction of an amount.")]
Kind = Annotated[str | None, typer.Option(help="What the rows are, if the file does not say.")]
Closed = Annotated[
    list[str] | None, typer.Option(metavar="STATUS", help="A status of your own that means closed. Repeatable.")
]
Comments = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Their comments, such as Salesforce's CaseComment.csv.", readable=False),
]


def add_to(cli: typer.Typer) -> None:
    add_group(
        cli,
        "import",
        "Bring in customers, records, past tickets and knowledge.",
        customers=_command(
            "customers",
            "Add or update customers. Columns that the policy declares become facts.",
            without={"date_order", "decimal", "kind", "closed", "comments"},
        ),
        records=_command(
            "records",
            "Add or update the orders and other records of customers who are already imported.",
            without={"closed", "comments"},
        ),
        tickets=_command(
            "tickets",
            "Turn a helpdesk's past tickets into issues that the assistant recalls. Import the help articles first.",
            without={"decimal", "kind"},
        ),
        knowledge=import_knowledge,
    )


def _command(what: ImportKind, about: str, *, without: set[str]) -> Callable[..., None]:
    def command(
        file: File,
        dry_run: DryRun = False,
        skip_refused: SkipRefused = False,
        mapped: Mapped = None,
        sheet: Sheet = None,
        encoding: Encoding = None,
        region: Region = None,
        date_order: Order = None,
        decimal: Decimal = None,
        kind: Kind = None,
        closed: Closed = None,
        comments: Comments = None,
        data_dir: DataDir = None,
        tenant: TenantName = DEFAULT_TENANT,
    ) -> None:
        with tenant_store(data_dir, tenant) as (store, scope):
            reading = (tuple(mapped or ()), sheet, encoding, region)
            options = Options(dry_run, skip_refused, *reading, date_order, decimal, kind, tuple(closed or ()), scope)
            options = replace(options, progress=_Ticker(), comments=comments)
            report = import_export(what, store, scope, file, options, lambda: load_models(existing(data_dir)))
        _print(report, options)

    # Typer offers the options that the signature lists.
    whole = inspect.signature(command)
    own = whole.replace(parameters=[one for one in whole.parameters.values() if one.name not in without])
    command.__signature__, command.__doc__ = own, about  # type: ignore[attr-defined]
    return command


class _Ticker:
    """A line now and then suits a terminal and a scheduled job's log alike, and a small import prints none."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, progress: Progress) -> None:
        if time.monotonic() - self._last >= PROGRESS_EVERY_SECONDS:
            self._last = time.monotonic()
            print(f"{progress.step}: {progress.done:,} of {progress.total:,}", file=sys.stderr, flush=True)


def _print(report: Report, options: Options) -> None:
    print(f"Read: {', '.join(f'{quoted(column)} as {field}' for column, field in report.used.items())}.")
    if report.unused:
        print(f"Not stored: {names_of(report.unused)}.")
    refusals = report.refusals
    if refusals and not options.skip_refused and not report.saved:
        count = f"{len(refusals):,} rows were" if len(refusals) > 1 else "1 row was"
        remedy = "Nothing was changed. Fix the file, or pass --skip-refused to import the rest."
        raise Refused("\n".join([*refusals, f"{count} refused. {remedy}"]))
    facts = f" Facts: {report.facts:,} written." if report.facts else ""
    print(*refusals, *report.remarks, f"{report.of.capitalize()}: {report.totals}.{facts}", sep="\n")
    if not report.saved:
        print("This was a dry run. Nothing was changed.")
    elif refusals and not options.skip_refused:
        raise Refused("The refused rows were sound until their customers changed during the import. The rest is saved.")
