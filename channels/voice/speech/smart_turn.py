"""Tells from the sound of a sentence whether it is over, with the smart-turn model that Pipecat bundles.

Its verdict can only lengthen a wait, because on telephone recordings it often takes a pause between two sentences for
the end of the turn.
"""

import numpy as np
import soxr
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3

from channels.voice.speech.cpu_scheduler import CpuScheduler, Priority

SECONDS_HEARD = 8
_RATE = 16000
# Pipecat's own is 0.5. On telephone recordings, what scores between the two has nearly always ended.
_LEAST_CHANCE = 0.1


class SmartTurn:
    def __init__(self, scheduler: CpuScheduler) -> None:
        self._scheduler = scheduler
        self._model = LocalSmartTurnAnalyzerV3()

    async def sounds_finished(self, audio: bytes, rate: int) -> bool:
        return await self._scheduler.run(Priority.HEARING, self._sounds_finished, audio, rate)

    def _sounds_finished(self, audio: bytes, rate: int) -> bool:
        samples = soxr.resample(np.frombuffer(audio, np.int16).astype(np.float32) / 32768, rate, _RATE)
        # The analyser's public methods keep the audio of one call, and all calls share this one.
        return bool(self._model._predict_endpoint(samples)["probability"] >= _LEAST_CHANCE)
