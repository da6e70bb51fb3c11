"""`tellonce usage`."""

from datetime import timedelta
from typing import Annotated

import typer

from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, tenant_memory
from memory.audit.llm_calls import Outcome

_ROW = "{:<9}{:<14}{:>8}{:>14}{:>15}{:>9}  {}"


def add_to(cli: typer.Typer) -> None:
    cli.command("usage")(usage)


def usage(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How far back to count.")] = 30,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Total the language model's calls, tokens and time, by purpose and outcome."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        rows = memory.llm_calls.usage(scope, memory.now - timedelta(days))
    if not rows:
        print(f"No language model was called in the last {days} days.")
        return
    print(_ROW.format("purpose", "outcome", "calls", "input tokens", "output tokens", "mean ms", "model"))
    for row in rows:
        figures = (row.calls, row.input_tokens, row.output_tokens, row.milliseconds // row.calls)
        print(_ROW.format(row.purpose, row.outcome, *(f"{figure:,}" for figure in figures), row.model))
    sent = [row for row in rows if row.outcome not in (Outcome.SKIPPED, Outcome.OVER_BUDGET)]
    calls, unmetered = sum(row.calls for row in sent), sum(row.calls - row.metered for row in sent)
    read, written = sum(row.input_tokens for row in sent), sum(row.output_tokens for row in sent)
    print(f"\nLast {days} days. Calls sent: {calls:,}. Input tokens: {read:,}. Output tokens: {written:,}.")
    if cached := sum(row.cached_tokens for row in sent):
        print(f"Of the input tokens, {cached:,} came from the provider's cache.")
    if unmetered:
        print(f"The endpoint reported no tokens for {unmetered:,} of those calls.")
