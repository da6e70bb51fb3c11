"""Voice activity detection, with the Silero model that Pipecat bundles."""

import copy
from importlib.resources import files

import numpy as np
from pipecat.audio.vad.silero import SileroOnnxModel

WINDOW_SECONDS = 0.032

# Pipecat's own threshold misses a bare "yes". What gets through in error yields no words.
_LEAST_CONFIDENCE = 0.5
_RESET_AFTER_QUIET_WINDOWS = 60
# The model goes on reporting a voice for 0.1 to 0.3 s after it has stopped. So a window must also come within 28 dB
# of the loudest that the voice has lately been, a level that is forgotten at 6 dB a second.
_FAINTEST, _FADING = 10 ** (-28 / 20), 10 ** (-6 * WINDOW_SECONDS / 20)
_QUIETEST_BURST, _OVER_BACKGROUND = 0.01, 4
_BACKGROUND_PACE = WINDOW_SECONDS / 2
_SHORTEST_BURST_WINDOWS = 3


class VoiceActivity:
    """Holds the model. Pipecat's own analyser would load it again, on the event loop, for each call."""

    def __init__(self) -> None:
        path = files("pipecat.audio.vad.data") / "silero_vad.onnx"
        self._model = SileroOnnxModel(str(path))  # type: ignore[no-untyped-call]

    def detector(self, rate: int) -> "Detector":
        # A shallow copy shares the session, and gets a state of its own when it first runs.
        return Detector(copy.copy(self._model), rate)


class Detector:
    def __init__(self, model: SileroOnnxModel, rate: int) -> None:
        self._model, self._rate = model, rate
        self._size = 2 * round(rate * WINDOW_SECONDS)
        self._left_over = b""
        self._quiet_windows = 0
        self._loudest = 0.0

    def windows(self, audio: bytes) -> list[tuple[bytes, bool]]:
        """Cut the line's next audio into windows, and tell of each whether a voice is in it. This blocks."""
        audio = self._left_over + audio
        whole = len(audio) - len(audio) % self._size
        self._left_over = audio[whole:]
        cut = (audio[at : at + self._size] for at in range(0, whole, self._size))
        return [(window, self._is_voiced(window)) for window in cut]

    def _is_voiced(self, window: bytes) -> bool:
        samples = np.frombuffer(window, np.int16).astype(np.float32) / 32768
        confidence = float(self._model(samples, self._rate).item())
        self._quiet_windows = self._quiet_windows + 1 if confidence < 0.1 else 0
        # After a long silence the model is slow to notice a short word.
        if self._quiet_windows >= _RESET_AFTER_QUIET_WINDOWS:
            self._model.reset_states()  # type: ignore[no-untyped-call]
            self._quiet_windows = 0
        self._loudest *= _FADING
        if confidence < _LEAST_CONFIDENCE:
            return False
        level = float(samples.std())
        self._loudest = max(self._loudest, level)
        return level > self._loudest * _FAINTEST


class Bursts:
    """Notices a short sound that stands out from the line's background, and in which the model finds no voice."""

    def __init__(self) -> None:
        self._background = 0.0
        self._loud_windows = 0

    def has_ended(self, window: bytes, *, expected: bool) -> bool:
        """Sound that is `expected` belongs to a turn."""
        if expected:
            self._loud_windows = 0
            return False
        level = float(np.frombuffer(window, np.int16).std()) / 32768
        is_loud = level > max(_QUIETEST_BURST, _OVER_BACKGROUND * self._background)
        self._background += (level - self._background) * _BACKGROUND_PACE
        lasted, self._loud_windows = self._loud_windows, self._loud_windows + 1 if is_loud else 0
        return not is_loud and lasted >= _SHORTEST_BURST_WINDOWS
