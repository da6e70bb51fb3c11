"""How often a turn is ended while the caller has more to say, and how long a finished one is waited out.

Times are counted in audio, which stands still while a model runs, so the figures do not depend on the machine.
"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from app.settings import Settings
from benchmarks.support.paused_turns import Spoken, paused_turns
from benchmarks.support.voice_clips import recording, rows, voiced_span
from channels.voice import offline
from channels.voice.speech import Speech, load_speech
from memory.conversations.events import Expecting


def run(data: Path) -> dict[str, float]:
    settings, folder = Settings(), data / "speech/harper_valley"
    recorded = [
        Spoken(Expecting.ANYTHING, recording(folder / row["file"]).tobytes()) for row in rows(folder / "clips.jsonl")
    ]
    speech = load_speech(
        settings.model_files, settings.recognition_model, settings.speech_voice, settings.speech_providers
    )

    async def both() -> dict[str, float]:
        synthesised = await paused_turns(speech.synthesiser)
        return await _figures("recorded", recorded, speech) | await _figures("synthesised", synthesised, speech)

    return asyncio.run(both())


async def _figures(name: str, turns: Sequence[Spoken], speech: Speech) -> dict[str, float]:
    cut_off, waits = 0, []
    for turn in turns:
        endings = await offline.play(speech, turn.audio, turn.expecting)
        last_voiced = voiced_span(np.frombuffer(turn.audio, np.int16))[1] / offline.RATE
        cut_off += any(ending.at < last_voiced for ending in endings)
        waits += [1000 * (ending.at - last_voiced) for ending in endings if ending.at >= last_voiced][:1]
    return {
        f"{name}_turns": len(turns),
        f"{name}_cut_off_rate": cut_off / len(turns),
        f"{name}_p50_silence_ms": float(np.percentile(waits, 50)),
        f"{name}_p90_silence_ms": float(np.percentile(waits, 90)),
    }
