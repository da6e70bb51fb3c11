"""Local synthesis with Piper. This is the only module that imports it, since it is under the GPL."""

import asyncio
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from memory.model_files import ModelFiles, ModelUnavailable

_VOICES = "rhasspy/piper-voices"
# A voice's randomness now and then slurs a short word, and without it a sentence always sounds the same. The volume
# leaves room for the resampler's overshoot.
_MANNER = SynthesisConfig(length_scale=0.92, noise_scale=0, noise_w_scale=0, volume=0.7)


class PiperSynthesiser:
    def __init__(self, files: ModelFiles, voice: str) -> None:
        name = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", voice)
        if not name:
            raise ModelUnavailable(f"{voice!r} is not the name of a Piper voice. One is en_US-ljspeech-medium.")
        locale, language, speaker, quality = name.groups()
        file = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
        model, config = files.fetch(_VOICES, [file, f"{file}.json"])
        options = onnxruntime.SessionOptions()
        # Calls share the cores, so no thread may spin. An arena would keep the longest sentence's memory for good.
        options.intra_op_num_threads = 2
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        self._voice = PiperVoice(
            session=onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]),
            config=PiperConfig.from_dict(json.loads(config.read_bytes())),
        )
        self._threads = ThreadPoolExecutor(max(2, (os.cpu_count() or 1) // 2), thread_name_prefix="synthesis")
        # The first run loads the pronunciation data, and no caller should wait for it.
        self._synthesise("Hello.", 8000)

    async def synthesise(self, sentence: str, rate: int) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._synthesise, sentence, rate)

    def _synthesise(self, sentence: str, rate: int) -> bytes:
        # Piper takes what stands in double brackets as phonemes.
        chunks = [chunk.audio_int16_array for chunk in self._voice.synthesize(sentence.replace("[", " "), _MANNER)]
        if not chunks:
            return b""
        return bytes(soxr.resample(np.concatenate(chunks), self._voice.config.sample_rate, rate).tobytes())
