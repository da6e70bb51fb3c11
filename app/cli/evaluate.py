"""`tellonce eval`."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from app.admin.draft import Configuration, configuration, drafted_agents_file, drafted_policy
from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, tenant_store
from app.dialogue.llm.providers import LanguageModels
from app.evaluation import suite
from app.evaluation.cases import CaseFile
from app.evaluation.results import CaseResult, Report
from app.evaluation.speaking import VOICES, Voice
from app.settings import Settings, load_settings
from app.wiring import load_models
from memory.config.yaml_reading import parse_yaml
from memory.kit.errors import Refused


def add_to(cli: typer.Typer) -> None:
    cli.command("eval")(evaluate)


def evaluate(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="YAML files of cases.")] = None,
    group: Annotated[
        list[str] | None, typer.Option(help="Run only this group. May be repeated.", metavar="NAME")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all that happened as one JSON object.")] = False,
    keep: Annotated[Path | None, typer.Option(help="Keep each case's data folder in here.", metavar="DIR")] = None,
    no_memory: Annotated[bool, typer.Option("--no-memory", help="Recall nothing of earlier conversations.")] = False,
    on_draft: Annotated[
        bool,
        typer.Option("--draft", help="Use the company's own set-up and draft, and without a FILE its saved cases."),
    ] = False,
    audio: Annotated[bool, typer.Option("--audio", help="Speak the turns of calls, in each of three voices.")] = False,
    voice: Annotated[
        list[str] | None, typer.Option(help="Speak them in this Piper voice instead. May be repeated.", metavar="NAME")
    ] = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Play conversations in series and check them. Exits with 1 if a case fails, and 2 for a faulty file."""
    if on_draft:
        cases, draft = _of_company(files or [], group or [], data_dir, tenant)
    else:
        cases, draft = suite.choose(files or [], group or []), None
    if not cases:
        raise Refused("There is no case to run. Name a file, or save a case in the console and pass --draft.")
    settings = load_settings(data_dir)
    voices = _voices(settings, voice or VOICES, cases) if audio or voice else []
    models = load_models(settings)

    async def run(llms: LanguageModels | None) -> list[CaseResult]:
        results = []
        played = suite.run(
            cases, settings, models, keep=keep, memory=not no_memory, draft=draft, llms=llms, voices=voices
        )
        async for result in played:
            results.append(result)
            if not as_json:
                _print(result)
        return results

    if on_draft:
        with tenant_store(data_dir, tenant) as (store, scope):
            results = asyncio.run(run(LanguageModels(store, settings.language_model, payer=scope)))
    else:
        results = asyncio.run(run(None))
    if as_json:
        print(Report(cases=results).model_dump_json(by_alias=True))
    else:
        _print_totals(results)
    raise typer.Exit(0 if all(result.passed for result in results) else 1)


def _voices(settings: Settings, names: Sequence[str], cases: suite.Cases) -> Sequence[Voice]:
    if not any(case.has_a_call for _, case in cases):
        raise Refused("No case has a call to speak. Give a conversation `channel: phone`, or leave out --audio.")
    # Speech takes seconds to import, which no other use of the command line should wait for.
    from app.evaluation.voices import load_voices

    return load_voices(settings, names)


def _of_company(
    files: list[Path], groups: list[str], data_dir: Path | None, tenant: str
) -> tuple[suite.Cases, Configuration]:
    with tenant_store(data_dir, tenant) as (store, scope), store.reading() as memory:
        format = CaseFile.under(drafted_policy(memory, scope), drafted_agents_file(memory, scope))
        if files:
            return suite.choose(files, groups, format), configuration(memory, scope)
        saved = [parse_yaml(case.text, format, f'The case "{case.name}"') for case in memory.saved_cases.all(scope)]
        return suite.among(saved, groups), configuration(memory, scope)


def _print(result: CaseResult) -> None:
    notes = "".join(f"  ({note})" for note in (result.voice, result.data_dir) if note)
    print(f"{'pass' if result.passed else 'FAIL'}  {result.name}{notes}")
    if result.passed:
        return
    for failure in result.failures:
        print(f"      {failure}")
    for number, conversation in enumerate(result.conversations):
        print(f"      conversation {number}")
        for message in conversation.messages:
            if message.spoken:
                print(f"        {'spoken':>9}: {' '.join(message.spoken.split())}")
            print(f"        {message.author:>9}: {' '.join(message.text.split())}")


def _print_totals(results: list[CaseResult]) -> None:
    passed = Counter(result.group for result in results if result.passed)
    print()
    for group, count in Counter(result.group for result in results).items():
        print(f"{group or 'no group'}: {passed[group]} of {count}")
    print(f"{passed.total()} passed, {len(results) - passed.total()} failed")
