"""Runs files of cases."""

import re
import tempfile
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path

from app.admin.draft import Configuration
from app.dialogue.llm.providers import LanguageModels
from app.evaluation.cases import Case, CaseFile
from app.evaluation.results import CaseResult
from app.evaluation.runner import play
from app.evaluation.speaking import Voice
from app.settings import Settings
from app.wiring import Models
from memory.config.yaml_reading import read_yaml
from memory.kit.errors import Refused

Cases = Sequence[tuple[CaseFile, Case]]


def choose(paths: Sequence[Path], groups: Sequence[str], format: type[CaseFile] = CaseFile) -> Cases:
    """Read every file before any case runs, so that a faulty one is reported at once."""
    return among([read_yaml(path, format) for path in paths], groups)


def among(files: Sequence[CaseFile], groups: Sequence[str]) -> Cases:
    cases = [(file, case) for file in files for case in file.cases]
    known = sorted({case.group for _, case in cases if case.group})
    if unknown := [group for group in groups if group not in known]:
        raise Refused(f'No case is in the group "{unknown[0]}". The groups are: {", ".join(known) or "none"}.')
    return [(file, case) for file, case in cases if not groups or case.group in groups]


async def run(
    cases: Cases,
    settings: Settings,
    models: Models,
    *,
    keep: Path | None,
    memory: bool,
    draft: Configuration | None = None,
    llms: LanguageModels | None = None,
    voices: Sequence[Voice] = (),
) -> AsyncIterator[CaseResult]:
    """A case with a call is played once in each of the `voices`, if there are any."""
    played = partial(play, settings=settings, models=models, memory=memory, configuration=draft, llms=llms)
    for number, (file, case) in enumerate(cases, 1):
        for voice in voices if voices and case.has_a_call else (None,):
            if keep is None:
                with tempfile.TemporaryDirectory(prefix="tellonce-") as folder:
                    yield await played(file, case, Path(folder), voice=voice)
                continue
            kept = _own_folder(keep, number, case)
            result = await played(file, case, kept, voice=voice)
            yield result.model_copy(update={"data_dir": str(kept)})


def _own_folder(keep: Path, number: int, case: Case) -> Path:
    """Always a new one, so that the case starts empty and an earlier run's data stays as it is."""
    name = re.sub(r"[^a-z0-9]+", "-", case.name.lower()).strip("-")[:50]
    try:
        keep.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=f"{number:03}-{name}-", dir=keep)).resolve()
    except OSError as error:
        raise Refused(f"Cannot write to {keep}: {error.strerror}.") from error
