"""Text to speech: speaks messages sentence by sentence, and knows how much of each the caller has heard."""

import asyncio
import itertools
import re
import time
from bisect import bisect_right
from collections import deque
from contextlib import aclosing
from dataclasses import dataclass, replace

from pipecat.frames.frames import Frame, InterruptionFrame, OutputAudioRawFrame, OutputTransportMessageFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.pipeline.frames import Played
from channels.voice.pipeline.processor import Processor
from channels.voice.pipeline.serializer import CHUNK_SECONDS, CallSerializer
from channels.voice.speech.interfaces import Voice
from channels.voice.speech.pace import Pace
from channels.voice.speech.text_normalisation import Sentence, sentences, spoken

_PAUSE_SECONDS = 0.2
# People answer over a question's last word, and have understood it.
_LAST_WORD_SECONDS = 0.35
_SENTENCES_AHEAD = 3
# Slower than any voice, so that a guess never logs a word that was not heard.
_CHARACTERS_A_SECOND = 11
_MARK_GRACE_SECONDS = 1.0


@dataclass(eq=False)
class Utterance:
    text: str
    seq: int | None = None
    """The number of the message in the log that this is."""
    owed: int = 0
    """Sentences that start within this many characters are said even if the caller talks over them."""
    heard: int = 0
    """How many characters have been heard."""
    choices: tuple[str, ...] = ()
    """The labels of the numbered lines with which the text ends."""
    settled: int | None = None
    """While its end may still be reworded: the sentences that end within this many characters can be said."""


@dataclass
class _Part:
    utterance: Utterance
    sentence: Sentence
    mark: str = ""
    """Given once all of its sound has been sent."""
    seconds: float = 0
    """Of the sound that has been sent."""
    audio: bytes | None = None
    """All of that sound, to say it again after a false alarm."""

    @property
    def is_settled(self) -> bool:
        return self.utterance.settled is None or self.sentence.end <= self.utterance.settled


def _parts(utterance: Utterance, start: int = 0) -> list[_Part]:
    text = utterance.text
    found = [
        replace(one, start=start + one.start, end=start + one.end) for one in sentences(text[start:], utterance.choices)
    ]
    # A blank that is never settled keeps the place of what may still be added.
    more = [] if utterance.settled is None else [Sentence(len(text), len(text) + 1, "")]
    return [_Part(utterance, sentence) for sentence in (*found, *more)]


class TtsProcessor(Processor):
    """Audio is sent ahead and buffered at the far end, so a busy server does not stutter. A mark follows each sentence,
    and its echo says that the sentence was played. Within a sentence, and when no echo comes, the clock decides.
    """

    def __init__(self, serializer: CallSerializer, voice: Voice) -> None:
        super().__init__()
        self._serializer = serializer
        self._voice = voice
        self.pace = Pace.USUAL
        self._waiting: deque[_Part] = deque()
        self._on_line: deque[_Part] = deque()
        self._playing_since = 0.0
        self._marks = itertools.count(1)
        self._held = False
        self._sending: asyncio.Task[None] | None = None
        self._overdue: asyncio.TimerHandle | None = None
        self._room = asyncio.Event()
        self.finished = asyncio.Event()
        """Set while nothing is left to say."""
        self.finished.set()

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, Played):
            # Marks of cleared audio are echoed too. They are no longer on the line, and count for nothing.
            while frame.mark and any(part.mark == frame.mark for part in self._on_line):
                self._played(next_starts=time.monotonic())
        else:
            await self.push_frame(frame, direction)

    def say(self, utterance: Utterance) -> None:
        self._waiting.extend(_parts(utterance))
        self._carry_on()

    def revise(self, utterance: Utterance, text: str, settled: int | None) -> None:
        """Replace what was not settled. It keeps its place before later utterances."""
        parts = [*self._waiting]
        places = [at for at, part in enumerate(parts) if part.utterance is utterance and not part.is_settled]
        utterance.text, utterance.settled = text, settled
        if places:
            parts[places[0] : places[-1] + 1] = _parts(utterance, parts[places[0]].sentence.start)
            self._waiting = deque(parts)
            self._carry_on()

    def so_far(self) -> dict[Utterance, int]:
        """Return each utterance whose sound has not ended, with how many of its characters have been heard."""
        parts = [*self._on_line, *self._waiting]
        if self._on_line:
            playing, left = parts[0], self._spoken_seconds(parts[0]) - self._elapsed()
            if left <= _LAST_WORD_SECONDS < self._spoken_seconds(playing) or left <= 0:
                playing.utterance.heard = max(playing.utterance.heard, playing.sentence.end)
            else:
                self._note_words_heard(playing)
            parts = parts[1:] if left <= 0 else parts
        return {part.utterance: part.utterance.heard for part in parts}

    async def hold(self) -> None:
        """Fall silent at once. What was not heard waits for `resume`, from the start of its sentence."""
        self._held = True
        await self.stop(self._sending)
        if not self._on_line:
            return
        while self._on_line and self._elapsed() >= self._spoken_seconds(self._on_line[0]) - _LAST_WORD_SECONDS > 0:
            self._played()
        if self._on_line:
            self._note_words_heard(self._on_line[0])
        self._waiting.extendleft(reversed(self._on_line))
        self._on_line.clear()
        self._watch()
        await self.push_frame(InterruptionFrame())

    def resume(self) -> None:
        self._held = False
        self._carry_on()

    def drop(self, *, even_if_owed: bool = False) -> list[Utterance]:
        """While held, give up what is left to say. Return the utterances that this cuts short."""
        kept: deque[_Part] = deque()
        cut: dict[Utterance, None] = {}
        for part in self._waiting:
            if part.sentence.start < part.utterance.owed and not even_if_owed:
                kept.append(part)
                part.utterance.heard = part.sentence.end
            else:
                if part.sentence.start < part.utterance.owed:
                    # An earlier drop counted it as heard, because it was still to be said.
                    part.utterance.heard = min(part.utterance.heard, part.sentence.start)
                cut[part.utterance] = None
        self._waiting = kept
        self._carry_on()
        return list(cut)

    async def cleanup(self) -> None:
        await super().cleanup()
        if self._overdue:
            self._overdue.cancel()

    def _carry_on(self) -> None:
        if self._waiting or self._on_line:
            self.finished.clear()
        else:
            self.finished.set()
        if self._waiting and not self._held and (not self._sending or self._sending.done()):
            self._sending = self.spawn(self._send)

    async def _send(self) -> None:
        while self._waiting:
            while len(self._on_line) >= _SENTENCES_AHEAD:
                self._room.clear()
                await self._room.wait()
            if not (self._waiting and self._waiting[0].is_settled):
                return
            await self._send_sentence(self._waiting[0])

    async def _send_sentence(self, part: _Part) -> None:
        part.mark, part.seconds = "", 0
        if (audio := part.audio) is not None:
            await self._send_audio(part, audio)
        else:
            audio = b""
            async with aclosing(self._voice.stream(part.sentence.spoken, self.pace.speed, not self._on_line)) as sound:
                async for piece in sound:
                    audio += piece
                    await self._send_audio(part, piece)
            # The transport keeps back a chunk that is not full, which would put a sentence's end after its mark.
            chunk = 2 * round(CHUNK_SECONDS * self._serializer.rate)
            pause = bytes(round(_PAUSE_SECONDS * self.pace.waits / CHUNK_SECONDS) * chunk + -len(audio) % chunk)
            await self._send_audio(part, pause)
            part.audio = audio + pause
        part.mark = str(next(self._marks))
        self._watch()
        await self.push_frame(OutputTransportMessageFrame(self._serializer.mark(part.mark)))

    async def _send_audio(self, part: _Part, audio: bytes) -> None:
        if self._waiting and self._waiting[0] is part:
            self._on_line.append(self._waiting.popleft())
            if len(self._on_line) == 1:
                self._playing_since = time.monotonic()
        if self._on_line[0] is part:
            # Time in which the line had run dry was not spent on this sentence.
            self._playing_since = max(self._playing_since, time.monotonic() - part.seconds)
        part.seconds += len(audio) / 2 / self._serializer.rate
        await self.push_frame(OutputAudioRawFrame(audio, self._serializer.rate, num_channels=1))

    def _played(self, next_starts: float | None = None) -> None:
        part = self._on_line.popleft()
        part.utterance.heard = max(part.utterance.heard, part.sentence.end)
        self._playing_since = next_starts or self._playing_since + part.seconds
        self._watch()
        self._room.set()
        self._carry_on()

    def _watch(self) -> None:
        if self._overdue:
            self._overdue.cancel()
        if self._on_line and self._on_line[0].mark:
            left = self._on_line[0].seconds - self._elapsed() + _MARK_GRACE_SECONDS
            self._overdue = asyncio.get_running_loop().call_later(left, self._played)

    def _elapsed(self) -> float:
        elapsed = time.monotonic() - self._playing_since
        return elapsed if self._on_line[0].mark else min(elapsed, self._on_line[0].seconds)

    def _spoken_seconds(self, part: _Part) -> float:
        if part.mark:
            return max(part.seconds - _PAUSE_SECONDS * self.pace.waits, CHUNK_SECONDS)
        likely = len(part.sentence.spoken) / _CHARACTERS_A_SECOND / self.pace.speed
        return max(likely, part.seconds + 2 * _LAST_WORD_SECONDS)

    def _note_words_heard(self, part: _Part) -> None:
        start, text = part.sentence.start, part.utterance.text
        reached = len(part.sentence.spoken) * self._elapsed() / self._spoken_seconds(part)
        ends = [word.end() for word in re.compile(r"\S+").finditer(text, start, part.sentence.end)][:-1]
        # An amount or a date is short to write and long to say.
        count = bisect_right(ends, reached, key=lambda end: len(spoken(text[start:end])))
        part.utterance.heard = max([part.utterance.heard, *ends[:count]])
