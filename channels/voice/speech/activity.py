"""Tells a voice from silence and noise, with the Silero model that Pipecat bundles."""

import copy
from importlib.resources import files

import numpy as np
from pipecat.audio.vad.silero import SileroOnnxModel
from pipecat.audio.vad.vad_analyzer import VADAnalyzer, VADParams

START_SECONDS = 0.1
STOP_SECONDS = 0.2

# Pipecat's defaults miss a bare "yes", and a quiet caller altogether. What gets through in error yields no words.
_PARAMS = VADParams(confidence=0.5, start_secs=START_SECONDS, stop_secs=STOP_SECONDS, min_volume=0)
_WINDOW_SECONDS = 0.032
_RESET_AFTER_QUIET_WINDOWS = 60


class VoiceActivity:
    """Holds the model. Pipecat's own analyser would load it again, on the event loop, for each call."""

    def __init__(self) -> None:
        path = files("pipecat.audio.vad.data") / "silero_vad.onnx"
        self._model = SileroOnnxModel(str(path))  # type: ignore[no-untyped-call]

    def analyser(self) -> VADAnalyzer:
        # A shallow copy shares the session, and gets a state of its own when it first runs.
        return _Analyser(copy.copy(self._model))


class _Analyser(VADAnalyzer):
    def __init__(self, model: SileroOnnxModel) -> None:
        super().__init__(params=_PARAMS)
        self._model = model
        self._quiet_windows = 0

    def num_frames_required(self) -> int:
        return round(self.sample_rate * _WINDOW_SECONDS)

    def voice_confidence(self, buffer: bytes) -> float:
        samples = np.frombuffer(buffer, np.int16).astype(np.float32) / 32768
        confidence = float(self._model(samples, self.sample_rate).item())
        self._quiet_windows = self._quiet_windows + 1 if confidence < 0.1 else 0
        # After a long silence the model is slow to notice a short word.
        if self._quiet_windows >= _RESET_AFTER_QUIET_WINDOWS:
            self._model.reset_states()  # type: ignore[no-untyped-call]
            self._quiet_windows = 0
        return confidence
