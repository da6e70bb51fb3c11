"""Local recognition with Whisper on CTranslate2."""

import asyncio
import os
import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import ctranslate2
import numpy as np
import soxr
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from channels.voice.speech.whisper_weights import converted
from channels.voice.transcripts import is_mostly_digits, is_yes_or_no
from memory.conversations.events import Expecting
from memory.model_files import ModelFiles

_RATE = 16000
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
# The model is trained on 30 seconds. A third of that costs a quarter as much, and below it the decoder starts to loop.
_SHORT_WINDOW, _FULL_WINDOW = 10, 30
# Whisper continues in the manner of the text that it is told came before. Digits as words are dropped less often.
_AS_DIGITS = "The digits are seven, oh, four, nine, zero, two, oh, oh, eight."
_AS_YES_OR_NO = "Is that right? Yes. No."
_STARTS_OVER = re.compile(r"(.{12,}?[.?!]) \1 \1")
_SOUND_LABEL = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")


@dataclass(frozen=True)
class _Reading:
    text: str
    score: float
    """The mean log probability of its tokens."""
    no_speech: float

    @property
    def invented(self) -> bool:
        return self.score < -1.6 or (self.no_speech > 0.5 and self.score < -1) or not re.search(r"\w", self.text)

    @property
    def loops(self) -> bool:
        return len(self.text) > 2.4 * len(zlib.compress(self.text.encode()))


class WhisperRecogniser:
    def __init__(self, files: ModelFiles, model: str) -> None:
        folder = converted(files, model)
        workers = max(2, (os.cpu_count() or 1) // 2)
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=workers, intra_threads=1
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="recognition")
        # The first run is several times slower than the rest, and no caller should wait for it.
        self._transcribe(bytes(_RATE), _RATE, Expecting.ANYTHING)

    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> str:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._transcribe, audio, rate, expecting)

    def _transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> str:
        samples = soxr.resample(np.frombuffer(audio, np.int16).astype(np.float32), rate, _RATE)
        samples *= 0.5 / max(np.abs(samples).max(initial=0), 32)
        seconds = len(samples) / _RATE
        encoded = self._encode(samples, min(max(_SHORT_WINDOW, seconds + 2), _FULL_WINDOW))
        plain = self._decode(encoded, seconds)
        if plain.loops:
            encoded = self._encode(samples, _FULL_WINDOW)
            plain = self._decode(encoded, seconds)
        # What is expected is tried second, and must fit well: it may settle a doubt, but not turn a noise into a yes.
        brief = len(plain.text.split()) <= 2
        if expecting in (Expecting.CODE, Expecting.ADDRESS) and (brief or is_mostly_digits(plain.text)):
            guided = self._decode(encoded, seconds, after=_AS_DIGITS)
            if is_mostly_digits(guided.text) and guided.score > -0.85 and not guided.loops:
                return guided.text
        if expecting is Expecting.YES_NO and brief and (plain.invented or not is_yes_or_no(plain.text)):
            guided = self._decode(encoded, seconds, after=_AS_YES_OR_NO)
            if is_yes_or_no(guided.text) and guided.score > max(-0.5, plain.score):
                return guided.text
        return "" if plain.invented or plain.loops else plain.text

    def _encode(self, samples: np.ndarray, window: float) -> ctranslate2.StorageView:
        padded = np.zeros(int(window) * _RATE, np.float32)
        padded[: len(samples)] = samples[: len(padded)]
        features = np.ascontiguousarray(self._features(padded, padding=0)[None], dtype=np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def _decode(self, encoded: ctranslate2.StorageView, seconds: float, after: str = "") -> _Reading:
        context = ["<|startofprev|>", *self._tokenizer.encode(f" {after}", add_special_tokens=False).tokens]
        prompt = [*(context if after else ()), *_START]
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=1,
            # CTranslate2 generates half of this at most. Nobody says more than eight tokens a second.
            max_length=min(448, 2 * (len(prompt) + 24 + int(8 * seconds))),
            return_scores=True,
            return_no_speech_prob=True,
        )
        text = _SOUND_LABEL.sub("", self._tokenizer.decode(result.sequences_ids[0]))
        text = " ".join(text.split())
        # With a short window the decoder may get to the end of the speech and start over.
        if (again := _STARTS_OVER.match(text)) and not is_mostly_digits(text):
            text = again[1]
        return _Reading(text, result.scores[0], result.no_speech_prob)
