"""Local recognition with Whisper on CTranslate2."""

import copy
import math
import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import ctranslate2
import numpy as np
import soxr
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from channels.voice.speech.cpu_scheduler import CpuScheduler, Priority
from channels.voice.speech.vocabulary import brings_in_a_name, names_like, words_in
from channels.voice.speech.whisper_prompts import (
    CASUAL_SPEECH,
    YES_OR_NO,
    Guide,
    guide_for,
    guide_to_names,
    is_a_code_with_a_stray_word,
    is_a_whole_code,
)
from channels.voice.speech.whisper_weights import converted
from channels.voice.transcripts import (
    CONVERSING,
    Transcript,
    digits_in,
    is_mostly_digits,
    is_only_listening,
    is_yes_or_no,
)
from memory.conversations.events import Expecting
from memory.kit.model_files import ModelFiles

_RATE = 16000
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_END = "<|endoftext|>"
# The model is trained on 30 seconds. A third of that costs a quarter as much, and below it the decoder starts to loop.
_SHORT_WINDOW, _FULL_WINDOW = 10, 30
_STARTS_OVER = re.compile(r"(.{12,}?[.?!]) \1 \1")
_SAID_TWICE = re.compile(r"(.{8,}?)[.,]? \1\b.*", re.IGNORECASE)
_SOUND_LABEL = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")
_NO_SPEECH = 0.6
_WHEN_READINGS_DIFFER = 0.75
_SURE_OF_A_WORD = 0.85
# At this confidence the dialogue asks once more, and takes no consent.
_IN_DOUBT = 0.45
_POOR_SCORE, _PASSABLE_SCORE, _GOOD_SCORE = -0.9, -0.75, -0.45
_SAME_ANSWER = dict.fromkeys(("yeah", "yep", "yup"), "yes") | dict.fromkeys(("nope", "nah"), "no")
_STATES_A_SECOND = 50
_QUICK_MARGIN_SECONDS = 1.5
_SHORTEST_SENTENCE_SECONDS = 2
_ECHOED = re.compile(r"(\D+?)\W*(?: \1\W*)+", re.IGNORECASE)


@dataclass(frozen=True)
class _Reading:
    text: str
    score: float
    """The mean log probability of its tokens."""
    no_speech: float
    confidence: float
    doubted: frozenset[str]
    """The words that it was unsure of, or had to piece together."""

    @property
    def invented(self) -> bool:
        return self.score < -1.6 or (self.no_speech > 0.5 and self.score < -1) or not re.search(r"\w", self.text)

    @property
    def loops(self) -> bool:
        return len(self.text) > 2.4 * len(zlib.compress(self.text.encode()))


class WhisperRecogniser:
    def __init__(self, files: ModelFiles, model: str, scheduler: CpuScheduler) -> None:
        folder = converted(files, model)
        self._scheduler = scheduler
        self._names: Callable[[], Sequence[str]] = tuple
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=scheduler.count, intra_threads=1
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        # The first run is several times slower than the rest, and no caller should wait for it.
        murmur = np.random.default_rng(0).normal(0, 3000, _RATE) * np.hanning(_RATE)
        self._padding = np.array(self._encode(murmur.astype(np.int16).tobytes(), _RATE, _FULL_WINDOW))
        self._decode(self._encode_quickly(bytes(_RATE), _RATE), 1, spare_tokens=0)

    def knowing(self, names: Callable[[], Sequence[str]]) -> "WhisperRecogniser":
        taught = copy.copy(self)
        taught._names = names
        return taught

    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> Transcript:
        seconds, run = len(audio) / 2 / rate, self._scheduler.run
        is_casual = expecting in CONVERSING and seconds >= _SHORTEST_SENTENCE_SECONDS
        if expecting in CONVERSING and seconds < _SHORT_WINDOW - 2:
            encoded = await run(Priority.HEARING, self._encode_quickly, audio, rate)
            manner = CASUAL_SPEECH if is_casual else None
            quick = await run(Priority.HEARING, self._decode, encoded, seconds, manner, "", 0)
            if echoed := _ECHOED.fullmatch(quick.text):
                quick = replace(quick, text=f"{echoed[1]}.")
            if _will_do(quick, expecting) and (not is_casual or _is_clear_speech(quick)):
                return await self._with_names(quick, encoded, seconds)
            is_casual = False
        for window in (min(max(_SHORT_WINDOW, seconds + 2), _FULL_WINDOW), _FULL_WINDOW):
            encoded = await run(Priority.HEARING, self._encode, audio, rate, window)
            if is_casual:
                plain, is_casual = await run(Priority.HEARING, self._decode, encoded, seconds, CASUAL_SPEECH), False
                if _is_clear_speech(plain):
                    break
            if not (plain := await run(Priority.HEARING, self._decode, encoded, seconds)).loops:
                break
        # What is expected is tried second, and must fit well: it may settle a doubt, but not turn a noise into a yes.
        is_noise = plain.invented and (plain.no_speech > _NO_SPEECH or not re.search(r"\w", plain.text))
        if not is_noise and (guide := guide_for(plain.text, expecting, faint=plain.invented)):
            guided = await run(Priority.HEARING, self._decode, encoded, seconds, guide, plain.text)
            if is_a_code_with_a_stray_word(guided.text, expecting):
                strict = await run(Priority.HEARING, self._decode, encoded, seconds, guide)
                if is_a_whole_code(strict.text, expecting) and strict.score >= guide.least_score:
                    return Transcript(strict.text, strict.confidence * _WHEN_READINGS_DIFFER)
            if _is_better(guided := _once(guided, plain), guide, plain) and not guide.barred:
                differs = len(digits := digits_in(plain.text)) > 1 and digits != digits_in(guided.text)
                return Transcript(guided.text, guided.confidence * (_WHEN_READINGS_DIFFER if differs else 1))
            if expecting is Expecting.YES_NO and (answer := _doubtful_answer(guided, guide, plain)):
                return answer
        return Transcript("") if plain.invented or plain.loops else await self._with_names(plain, encoded, seconds)

    async def _with_names(self, plain: _Reading, encoded: ctranslate2.StorageView, seconds: float) -> Transcript:
        """Told of all names, Whisper would hear them in any noise. So it is told only of those that came near."""
        if not is_yes_or_no(plain.text) and (names := names_like(plain.text, plain.doubted, self._names())):
            guide = guide_to_names(names, plain.score)
            named = await self._scheduler.run(Priority.HEARING, self._decode, encoded, seconds, guide, "", 4)
            is_sound = not named.loops and named.score >= guide.least_score
            if is_sound and digits_in(named.text) == digits_in(plain.text):
                plain = named if brings_in_a_name(plain.text, named.text, names) else plain
        return Transcript(plain.text, plain.confidence)

    def _encode_quickly(self, audio: bytes, rate: int) -> ctranslate2.StorageView:
        """The decoder needs to see silence after the words, and what silence encodes to hardly depends on them."""
        states = np.array(self._encode(audio, rate, len(audio) / 2 / rate + _QUICK_MARGIN_SECONDS))
        after = self._padding[:, states.shape[1] :][:, : 3 * _STATES_A_SECOND]
        last = self._padding[:, -2 * _STATES_A_SECOND :]
        return ctranslate2.StorageView.from_array(np.concatenate([states, after, last], axis=1))

    def _encode(self, audio: bytes, rate: int, window: float) -> ctranslate2.StorageView:
        samples = soxr.resample(np.frombuffer(audio, np.int16).astype(np.float32), rate, _RATE)
        samples *= 0.5 / max(np.abs(samples).max(initial=0), 32)
        padded = np.zeros(int(window * _STATES_A_SECOND) * _RATE // _STATES_A_SECOND, np.float32)
        padded[: len(samples)] = samples[: len(padded)]
        features = np.ascontiguousarray(self._features(padded, padding=0)[None], dtype=np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def _decode(
        self,
        encoded: ctranslate2.StorageView,
        seconds: float,
        guide: Guide | None = None,
        plain: str = "",
        spare_tokens: int = 24,
    ) -> _Reading:
        context = self._tokenizer.encode(f" {guide.after}", add_special_tokens=False).tokens if guide else []
        prompt = [*(["<|startofprev|>", *context] if guide else ()), *_START]
        spellings = (
            self._tokenizer.encode(word, add_special_tokens=False).ids for word in (guide.barred if guide else ())
        )
        # The first piece of a longer word may also be that of the word that is wanted.
        barred = [ids[0] for ids in spellings if len(ids) == 1]
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=1,
            # CTranslate2 generates half of this at most. Nobody says more than eight tokens a second.
            max_length=min(448, 2 * (len(prompt) + spare_tokens + int(8 * seconds))),
            suppress_tokens=self._barred(guide.words, plain) if guide and guide.words else [-1, *barred],
            return_scores=True,
            return_no_speech_prob=True,
            return_logits_vocab=True,
        )
        tokens = result.sequences_ids[0]
        text = " ".join(_SOUND_LABEL.sub("", self._tokenizer.decode(tokens)).split())
        # With a short window the decoder may get to the end of the speech and start over.
        if (again := _STARTS_OVER.match(text)) and not is_mostly_digits(text):
            text = again[1]
        return _Reading(text, result.scores[0], result.no_speech_prob, *self._confidence(tokens, result.logits[0]))

    def _barred(self, words: tuple[str, ...], plain: str) -> list[int]:
        """A word or two that do not fit may be what is expected, misheard. More are what the caller said around it."""
        around = re.findall(r"[^\W\d][\w'’]*", plain) if len(plain.split()) > 2 or digits_in(plain) else []
        around = [word for word in around if not (len(words[0]) == 1 and word.isupper())]
        forms = {f" {form}" for word in words for form in (word, word.capitalize())}
        forms |= {f" {word}" for word in around} | {f"-{word}" for word in words} | {",", ".", "-"}
        barred = np.ones(self._tokenizer.get_vocab_size(), bool)
        barred[[token for form in forms for token in self._tokenizer.encode(form, add_special_tokens=False).ids]] = (
            False
        )
        barred[self._tokenizer.token_to_id(_END)] = False
        return [int(token) for token in np.flatnonzero(barred)]

    def _confidence(self, tokens: list[int], logits: list[ctranslate2.StorageView]) -> tuple[float, frozenset[str]]:
        """Return the chance of the least likely name or number, or the mean for all words if that is lower.

        With it come the doubted words.
        """
        chances, of_values, doubted, so_far = [], [], set[str](), ""
        for place, (token, step) in enumerate(zip(tokens, logits, strict=False)):
            piece = self._tokenizer.decode([token])
            goes_on = piece[:1].isalpha() and so_far[-1:].isalpha()
            so_far += piece
            if word := _gist(piece):
                scores = np.asarray(step).ravel()
                rivals = np.flatnonzero(scores > scores[token] - 5)[:200]
                odds = np.exp(scores[rivals] - scores[token])
                # A doubt between "5" and "five", "yes" and "yeah", or over a comma, is no doubt about what was said.
                gists = [_gist(self._tokenizer.decode([int(rival)])) for rival in rivals]
                same = sum(odd for odd, gist in zip(odds, gists, strict=True) if _agree(gist, word))
                other = sum(odd for odd, gist in zip(odds, gists, strict=True) if gist and not _agree(gist, word))
                chances.append(float(max(same, 1) / (max(same, 1) + other)))
                if word.isdecimal() or (place and piece.strip()[0].isupper() and word != "i"):
                    of_values.append(chances[-1])
                if goes_on or chances[-1] < _SURE_OF_A_WORD:
                    doubted.update(words_in(so_far)[-1:])
        mean = math.exp(sum(map(math.log, chances)) / len(chances)) if chances else 0
        return min([mean, *of_values]), frozenset(doubted)


def _will_do(quick: _Reading, expecting: Expecting) -> bool:
    if quick.invented or quick.loops:
        return False
    if guide := guide_for(quick.text, expecting, faint=False):
        # Two clear words, such as "not yet" or "do it", are no misheard yes or no.
        is_clear = quick.score > _GOOD_SCORE and not digits_in(quick.text) and len(quick.text.split()) == 2
        return is_clear and guide is YES_OR_NO
    # A word or two score low even when they are right.
    least_score = -1.1 if len(quick.text.split()) < 4 else -0.55
    return quick.score > least_score and not re.search(r"\d{3}", quick.text)


def _is_clear_speech(casual: _Reading) -> bool:
    """A prompt makes Whisper find words in noise, so whatever is less than clear is read again without one."""
    return casual.score > CASUAL_SPEECH.least_score and CASUAL_SPEECH.fits(casual.text) and not casual.loops


def _doubtful_answer(guided: _Reading, guide: Guide, plain: _Reading) -> Transcript | None:
    """A word that is nearly a yes or a no must not be passed on as surely some other word."""
    fits = guide.fits(guided.text) and not guided.loops
    if guide.barred:
        best = guided if fits and guided.score >= guide.least_score else plain
        is_borne_out = best is guided and len(best.text.split()) > 1
        return Transcript(best.text, min(best.confidence, _WHEN_READINGS_DIFFER if is_borne_out else _IN_DOUBT))
    if fits and plain.score < _POOR_SCORE and guided.score >= _PASSABLE_SCORE and not is_only_listening(plain.text):
        return None if is_yes_or_no(plain.text) and not plain.invented else Transcript(guided.text, _IN_DOUBT)
    return None


def _gist(piece: str) -> str:
    letters = re.sub(r"[\W_]", "", piece.lower())
    return digits_in(letters) or _SAME_ANSWER.get(letters, letters)


def _agree(one: str, other: str) -> bool:
    """Numerals may be cut into tokens anywhere, so "41" and "412" are the same reading so far."""
    return one == other or (one.isdecimal() and other.isdecimal() and (one.startswith(other) or other.startswith(one)))


def _once(guided: _Reading, plain: _Reading) -> _Reading:
    """Undo a starting over. A number that truly repeats itself does so in the plain reading too."""
    twice = _SAID_TWICE.fullmatch(guided.text)
    size = len(digits_in(plain.text)) or len(re.findall(r"\w", plain.text))
    once = len(digits_in(twice[1])) or len(re.findall(r"\w", twice[1])) if twice else 0
    return replace(guided, text=twice[1]) if twice and once >= size else guided


def _is_better(guided: _Reading, guide: Guide, plain: _Reading) -> bool:
    if guided.loops or guided.score < guide.least_score:
        return False
    if guide.words and (digits_in(plain.text) or guide.fits(plain.text)):
        return len(digits_in(guided.text)) >= len(digits_in(plain.text)) - 1
    return guide.fits(guided.text) and guided.score > plain.score
