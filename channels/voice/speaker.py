"""Speaks messages sentence by sentence, and knows how much of each the caller has heard."""

import asyncio
import itertools
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pipecat.frames.frames import Frame, InterruptionFrame, OutputAudioRawFrame, OutputTransportMessageFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.frames import Played
from channels.voice.pronounce import Sentence, sentences
from channels.voice.stage import Stage
from channels.voice.wire import CHUNK_SECONDS, Wire

_PAUSE_SECONDS = 0.2
# People answer over a question's last word, and have understood it.
_LAST_WORD_SECONDS = 0.35
_SENTENCES_AHEAD = 3
_MARK_GRACE_SECONDS = 1.0


@dataclass(eq=False)
class Utterance:
    text: str
    seq: int | None = None
    """The number of the assistant's message that this is."""
    owed: int = 0
    """Sentences that start within this many characters are said even if the caller talks over them."""
    heard: int = 0
    """How many characters have been heard."""


@dataclass
class _Part:
    utterance: Utterance
    sentence: Sentence
    audio: bytes | None = None
    mark: str = ""
    seconds: float = 0


class Speaker(Stage):
    """Audio is sent ahead and buffered at the far end, so a busy server does not stutter. A mark follows each sentence,
    and its echo says that the sentence was played. Within a sentence, and when no echo comes, the clock decides.
    """

    def __init__(self, wire: Wire, synthesise: Callable[[str], Awaitable[bytes]]) -> None:
        super().__init__()
        self._wire = wire
        self._synthesise = synthesise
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
            while any(part.mark == frame.mark for part in self._on_line):
                self._played(next_starts=time.monotonic())
        else:
            await self.push_frame(frame, direction)

    def say(self, utterance: Utterance) -> None:
        self._waiting.extend(_Part(utterance, sentence) for sentence in sentences(utterance.text))
        self._carry_on()

    async def hold(self) -> None:
        """Fall silent at once. What was not heard waits for `resume`, from the start of its sentence."""
        self._held = True
        await self.stop(self._sending)
        if not self._on_line:
            return
        while self._on_line and self._elapsed() >= self._on_line[0].seconds - _PAUSE_SECONDS - _LAST_WORD_SECONDS > 0:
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
            part = self._waiting[0]
            if part.audio is None:
                part.audio = self._with_pause(await self._synthesise(part.sentence.spoken))
            part.mark, part.seconds = str(next(self._marks)), len(part.audio) / 2 / self._wire.rate
            self._on_line.append(self._waiting.popleft())
            if len(self._on_line) == 1:
                self._playing_since = time.monotonic()
                self._watch()
            await self.push_frame(OutputAudioRawFrame(part.audio, self._wire.rate, num_channels=1))
            await self.push_frame(OutputTransportMessageFrame(self._wire.mark(part.mark)))

    def _with_pause(self, audio: bytes) -> bytes:
        # The transport keeps back a chunk that is not full, which would put a sentence's end after its mark.
        chunk = 2 * round(CHUNK_SECONDS * self._wire.rate)
        return audio + bytes(round(_PAUSE_SECONDS / CHUNK_SECONDS) * chunk + -len(audio) % chunk)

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
        if self._on_line:
            left = self._on_line[0].seconds - self._elapsed() + _MARK_GRACE_SECONDS
            self._overdue = asyncio.get_running_loop().call_later(left, self._played)

    def _elapsed(self) -> float:
        return time.monotonic() - self._playing_since

    def _note_words_heard(self, part: _Part) -> None:
        start, end, utterance = part.sentence.start, part.sentence.end, part.utterance
        reached = start + (end - start) * self._elapsed() / max(part.seconds - _PAUSE_SECONDS, CHUNK_SECONDS)
        ends = (word.end() for word in re.compile(r"\S+").finditer(utterance.text, start, end))
        utterance.heard = max([utterance.heard, *(at for at in ends if at <= reached and at < end)])
