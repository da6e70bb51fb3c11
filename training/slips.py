"""Makes examples with a recogniser's slips: messages are spoken, sent down a poor line, and written as they were heard.

`python -m training.slips COUNT` tries so many messages, and prints those that came out changed and still mean the same.
"""

import asyncio
import random
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np
import soxr

from app.dialogue.understanding.inputs import Head
from app.settings import Settings
from channels.voice.speech.cpu_scheduler import CpuScheduler
from channels.voice.speech.piper import PiperSynthesiser
from channels.voice.speech.text_normalisation import sentences
from channels.voice.speech.whisper import WhisperRecogniser
from memory.conversations.events import Expecting
from training.examples import Message, Part, is_held_out, messages

_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
_RATE = 8000
_NEVER_SPOKEN = ("slips", "spanish", "tweets", "reps", "opposite")
_WORDS = range(3, 24)
_LEAST_ALIKE = 0.85
_POLARITY = re.compile(r"\b(?:no|not|nope|never|nothing|yes|yeah|yep|\w+n'?t)\b", re.IGNORECASE)


def relabelled(message: Message, heard: str) -> Message | None:
    """Give each heard word the part and the span of the word that it stands for. None if no slip can be learnt."""
    said = [
        (at, *marked) for at, part in enumerate(message.parts) for marked in zip(part.words, part.spans, strict=True)
    ]
    words = heard.split()
    before, after = [_bare(word) for _, word, _ in said], [_bare(word) for word in words]
    is_alike = SequenceMatcher(None, " ".join(before), " ".join(after), autojunk=False).ratio() >= _LEAST_ALIKE
    if before == after or not is_alike or len(_POLARITY.findall(heard)) != len(_POLARITY.findall(message.text)):
        return None
    parts: list[list[tuple[str, Head]]] = [[] for _ in message.parts]
    for _, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        for place in range(first, last):
            source = start + (place - first) * (end - start) // (last - first) if end > start else max(start - 1, 0)
            at, _, span = said[source]
            follows = bool(parts[at]) and parts[at][-1][1] is not Head.OUTSIDE_SPAN
            if span is not Head.OUTSIDE_SPAN:
                span = Head.INSIDE_SPAN if follows and span is Head.INSIDE_SPAN else Head.STARTS_SPAN
            parts[at].append((words[place], span))
    made = [
        Part(part.label, tuple(word for word, _ in marked), tuple(span for _, span in marked))
        for part, marked in zip(message.parts, parts, strict=True)
    ]
    is_whole = all(
        new.words and new.spans.count(Head.STARTS_SPAN) == old.spans.count(Head.STARTS_SPAN)
        for old, new in zip(message.parts, made, strict=True)
    )
    return Message(message.prompt, tuple(made), message.file) if is_whole else None


def written(message: Message) -> str:
    prompt = ": ".join(filter(None, (message.prompt.kind, message.prompt.text)))
    return f"@ {prompt}\n" + " | ".join(f"{part.label}: {' '.join(_bracketed(part))}" for part in message.parts)


def _bracketed(part: Part) -> Iterator[str]:
    for word, span, following in zip(part.words, part.spans, [*part.spans[1:], None], strict=True):
        closes = span is not Head.OUTSIDE_SPAN and following is not Head.INSIDE_SPAN
        yield "[" * (span is Head.STARTS_SPAN) + word + "]" * closes


def _bare(word: str) -> str:
    return re.sub(r"\W", "", word.lower())


def _on_a_poor_line(audio: bytes, dice: np.random.Generator) -> bytes:
    """Resampling moves the pitch with the pace, which makes many speakers of one voice."""
    samples = soxr.resample(np.frombuffer(audio, np.int16).astype(np.float32), _RATE, _RATE * dice.uniform(0.85, 1.12))
    noise = dice.normal(0, samples.std() * 10 ** (-dice.uniform(10, 24) / 20), len(samples))
    return bytes(np.clip(samples + noise, -32768, 32767).astype(np.int16).tobytes())


async def _make(count: int) -> None:
    settings, scheduler, dice = Settings(), CpuScheduler(), np.random.default_rng(0)
    voices = [PiperSynthesiser(settings.model_files, voice, scheduler) for voice in _VOICES]
    recogniser = WhisperRecogniser(settings.model_files, settings.recognition_model, scheduler)
    spoken = [
        one
        for one in messages()
        if not one.file.startswith(_NEVER_SPOKEN)
        and one.prompt.kind != "rep"
        and len(one.text.split()) in _WORDS
        and not is_held_out(one.text)
        and not any(part.label in ("aside", "noise") for part in one.parts)
    ]
    for place, message in enumerate(random.Random(0).sample(spoken, min(count, len(spoken)))):
        words = " ".join(sentence.spoken for sentence in sentences(message.text))
        audio = _on_a_poor_line(await voices[place % len(voices)].synthesise(words, _RATE), dice)
        heard = await recogniser.transcribe(audio, _RATE, Expecting.ANYTHING)
        if slipped := relabelled(message, heard.text):
            print(written(slipped), flush=True)


if __name__ == "__main__":
    asyncio.run(_make(int(sys.argv[1])))
