"""`tellonce eval`."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from app.evaluation import suite
from app.evaluation.results import CaseResult, Report
from app.settings import load_settings
from app.wiring import load_models


def add_to(cli: typer.Typer) -> None:
    cli.command("eval")(evaluate)


def evaluate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    group: Annotated[
        list[str] | None, typer.Option(help="Run only this group. May be repeated.", metavar="NAME")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all that happened as one JSON object.")] = False,
    keep: Annotated[Path | None, typer.Option(help="Keep each case's data folder in here.", metavar="DIR")] = None,
    no_memory: Annotated[bool, typer.Option("--no-memory", help="Recall nothing of earlier conversations.")] = False,
) -> None:
    """Play conversations in series and check them. Exits with 1 if a case fails, and 2 for a faulty file."""
    cases, settings = suite.choose(files, group or []), load_settings()
    models = load_models(settings)

    async def run() -> list[CaseResult]:
        results = []
        async for result in suite.run(cases, settings, models, keep=keep, memory=not no_memory):
            results.append(result)
            if not as_json:
                _print(result)
        return results

    results = asyncio.run(run())
    if as_json:
        print(Report(cases=results).model_dump_json(by_alias=True))
    else:
        _print_totals(results)
    raise typer.Exit(0 if all(result.passed for result in results) else 1)


def _print(result: CaseResult) -> None:
    print(f"{'pass' if result.passed else 'FAIL'}  {result.name}{f'  ({result.data_dir})' if result.data_dir else ''}")
    if result.passed:
        return
    for failure in result.failures:
        print(f"      {failure}")
    for number, conversation in enumerate(result.conversations):
        print(f"      conversation {number}")
        for message in conversation.messages:
            print(f"        {message.author:>9}: {' '.join(message.text.split())}")


def _print_totals(results: list[CaseResult]) -> None:
    passed = Counter(result.group for result in results if result.passed)
    print()
    for group, count in Counter(result.group for result in results).items():
        print(f"{group or 'no group'}: {passed[group]} of {count}")
    print(f"{passed.total()} passed, {len(results) - passed.total()} failed")
