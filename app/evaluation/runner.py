"""Plays one case from start to end, and checks it."""

from contextlib import closing
from pathlib import Path

from app.admin.draft import Configuration
from app.dialogue.llm.providers import LanguageModels
from app.evaluation.cases import Case, Cast
from app.evaluation.results import CaseResult, ConversationResult, failures, found_in_files
from app.evaluation.sandbox import Sandbox
from app.evaluation.speaking import Voice
from app.settings import Settings
from app.wiring import Models
from memory.kit.errors import Refused


async def play(
    cast: Cast,
    case: Case,
    folder: Path,
    settings: Settings,
    models: Models,
    *,
    memory: bool,
    configuration: Configuration | None = None,
    llms: LanguageModels | None = None,
    voice: Voice | None = None,
) -> CaseResult:
    faults: list[str] = []
    results: list[ConversationResult] = []
    sandbox = Sandbox(cast, folder, settings, models, memory=memory, configuration=configuration, llms=llms)
    with closing(sandbox):
        for number, conversation in enumerate(case.conversations):
            try:
                simulator = await sandbox.begin(conversation, voice)
            except Refused as refusal:
                faults.append(f"conversation {number} (day {conversation.day}) could not begin: {refusal}")
                break
            for turn in conversation.turns:
                await simulator.take(turn)
            results.append(await simulator.finish())
            found = [*simulator.faults, *failures(conversation, results[-1])]
            faults += [f"conversation {number} (day {conversation.day}): {fault}" for fault in found]
        await sandbox.application.worker.catch_up()
        faults += found_in_files(folder, case.nowhere) if case.nowhere else []
    return CaseResult(
        name=case.name,
        group=case.group,
        passed=not faults,
        failures=faults,
        data_dir=None,
        conversations=results,
        voice=voice.name if voice else None,
    )
