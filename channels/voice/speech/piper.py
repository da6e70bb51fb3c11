"""Local synthesis with Piper. This is the only module that imports it, since it is under the GPL."""

import json
import re
import zlib
from collections.abc import AsyncGenerator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice, SynthesisConfig

from channels.voice.speech.cpu_scheduler import CpuScheduler, Priority
from channels.voice.speech.piper_split import halves
from memory.kit.model_files import ModelFiles, ModelUnavailable

_VOICES = "rhasspy/piper-voices"
# A voice's randomness now and then slurs a short word, and without it a sentence always sounds the same.
_MANNER = SynthesisConfig(noise_scale=0, noise_w_scale=0)
_LENGTH_SCALE = 0.92
# Of a sample sentence. It leaves room for louder ones.
_PEAK = 0.6
# A frame lasts 12 ms. With this much context on each side, pieces join as if they had been made in one.
_FIRST_FRAMES, _FRAMES, _CONTEXT_FRAMES = 32, 96, 12

_Floats = NDArray[np.float32]


def voice_files(files: ModelFiles, voice: str) -> list[Path]:
    """Return the model and its configuration."""
    name = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", voice)
    if not name:
        raise ModelUnavailable(f"{voice!r} is not the name of a Piper voice. One is en_US-ljspeech-medium.")
    locale, language, speaker, quality = name.groups()
    file = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
    return files.fetch(_VOICES, [file, f"{file}.json"])


class PiperSynthesiser:
    def __init__(self, files: ModelFiles, voice: str, scheduler: CpuScheduler) -> None:
        model, config = voice_files(files, voice)
        options = onnxruntime.SessionOptions()
        # A job has one of the shared cores. An arena would keep the longest sentence's memory for good.
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        planner, self._vocoder = (
            onnxruntime.InferenceSession(str(half), options, providers=["CPUExecutionProvider"])
            for half in halves(files, voice, model)
        )
        self._planner = PiperVoice(session=planner, config=PiperConfig.from_dict(json.loads(config.read_bytes())))
        self._scheduler = scheduler
        manner = (_MANNER, _LENGTH_SCALE, _PEAK, version("piper-tts"))
        self.name = f"{voice}-{zlib.crc32(repr(manner).encode()):08x}"
        """Differs whenever the same words would sound different."""
        # Voices differ in loudness. This first run also loads the pronunciation data, which no caller should wait for.
        [sample] = self._plan("Hello, how can I help you today?", 1)
        self._gain = _PEAK / float(np.abs(self._sound(sample, 0, sample.shape[1])).max())

    async def synthesise(
        self, text: str, rate: int, speed: float = 1, priority: Priority = Priority.ANSWERING
    ) -> bytes:
        return b"".join([piece async for piece in self.pieces(text, rate, speed, priority)])

    async def pieces(self, text: str, rate: int, speed: float, priority: Priority) -> AsyncGenerator[bytes, None]:
        size = _FIRST_FRAMES if priority is Priority.ANSWERING else _FRAMES
        for frames in await self._scheduler.run(priority, self._plan, text, speed):
            resampler, start = soxr.ResampleStream(self._planner.config.sample_rate, rate, 1), 0
            while start < frames.shape[1]:
                sound = await self._scheduler.run(priority, self._sound, frames, start, start + size)
                start, size = start + size, _FRAMES
                samples = resampler.resample_chunk(sound, last=start >= frames.shape[1])
                yield (np.clip(samples * self._gain, -1, 1) * 32767).astype(np.int16).tobytes()

    def _plan(self, text: str, speed: float) -> list[_Floats]:
        """Return the frames of each sentence."""
        voice, manner = self._planner, replace(_MANNER, length_scale=_LENGTH_SCALE / speed)
        # Piper takes what stands in double brackets as phonemes.
        sentences = filter(None, voice.phonemize(text.replace("[", " ")))
        return [np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(sounds), manner)) for sounds in sentences]

    def _sound(self, frames: _Floats, start: int, end: int) -> _Floats:
        first = max(0, start - _CONTEXT_FRAMES)
        heard = frames[None, :, first : end + _CONTEXT_FRAMES]
        given = (np.ascontiguousarray(heard), np.array([self._planner.config.default_speaker_id], np.int64))
        # Only a voice with several speakers takes the second.
        feed = {wanted.name: value for wanted, value in zip(self._vocoder.get_inputs(), given, strict=False)}
        sound: _Floats = self._vocoder.run(None, feed)[0].ravel()
        samples_a_frame = len(sound) // heard.shape[2]
        return sound[(start - first) * samples_a_frame : (end - first) * samples_a_frame]
