"""Of the natural phone cases that pass as text, the share that pass when they are spoken."""

import asyncio
from pathlib import Path

from app.evaluation import suite
from app.evaluation.speaking import VOICES
from app.evaluation.voices import load_voices
from app.settings import Settings
from app.wiring import Models

_OWN = Path(__file__).parents[2] / "cases/natural"
_MOST_CASES = 30


def audio_over_text(data: Path, settings: Settings, models: Models) -> dict[str, float]:
    """The cases are those of `cases/natural` beside DATA, or else the project's own, taken at even steps."""
    files = sorted((data.resolve().parent / "cases/natural").glob("*.yaml")) or sorted(_OWN.glob("*.yaml"))
    calls = [(file, case) for file, case in suite.choose(files, []) if case.has_a_call]
    return asyncio.run(_play(calls[:: len(calls) // (_MOST_CASES + 1) + 1], settings, models))


async def _play(calls: suite.Cases, settings: Settings, models: Models) -> dict[str, float]:
    as_text = [result.passed async for result in suite.run(calls, settings, models, keep=None, memory=True)]
    passing = [call for call, passed in zip(calls, as_text, strict=True) if passed]
    if not passing:
        raise SystemExit(f"None of the {len(calls)} phone cases passes as text.")
    voices = load_voices(settings, VOICES)
    spoken = [result async for result in suite.run(passing, settings, models, keep=None, memory=True, voices=voices)]
    by_voice = {
        f"audio_over_text_{name}": sum(one.passed for one in spoken if one.voice == name) / len(passing)
        for name in VOICES
    }
    share = sum(one.passed for one in spoken) / len(spoken)
    return {"phone_cases": len(calls), "phone_cases_passing_as_text": len(passing), "audio_over_text": share} | by_voice
