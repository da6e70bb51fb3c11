"""Speech to text: turns the caller's audio into turns of text."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pipecat.frames.frames import Frame, InputAudioRawFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.pipeline.frames import LineClosed, Means, Stirred, TurnEnded, TurnPaused, TurnResumed, TurnStarted
from channels.voice.pipeline.processor import Processor
from channels.voice.speech import Speech
from channels.voice.speech.batch_stt import BatchReader
from channels.voice.speech.endpointing import consent_delay, endpointing_delay, is_whole
from channels.voice.speech.interfaces import Reader
from channels.voice.speech.pace import Pace
from channels.voice.speech.smart_turn import SECONDS_HEARD
from channels.voice.speech.vad import WINDOW_SECONDS, Bursts
from channels.voice.transcripts import CONVERSING, Transcript, as_typed, is_hesitation
from memory.conversations.events import Expecting

_WINDOWS_TO_START = 3
_LEAD_IN_SECONDS = 0.5
# The short pause is also found between words. A reading that it starts is often wasted, which only an idle local
# model can afford.
_SHORT_PAUSE, _CLEAR_PAUSE = 0.125, 0.25
# About what an answer takes to prepare. To begin sooner would only waste more on pauses that are no ends.
_PREPARATION_SECONDS = 0.6
_LONGEST_TURN_SECONDS = 90
_SHORTEST_MISSED_SECONDS = 0.35
_CONTINUES_WITHIN_SECONDS = 1.0
_LAST_WORDS_SECONDS = 5
"""The longest that a hang-up waits for recognition. Until it is passed on, a rep sees the call as live."""
# Some lines send nothing while they are quiet.
_DEAD_AIR_SECONDS = 1.0


class SttProcessor(Processor):
    """Recognition starts at each pause and runs while the pause is waited out. Silence is counted in audio, so that a
    late packet is not taken for a pause.
    """

    def __init__(
        self,
        speech: Speech,
        rate: int,
        expecting: Callable[[], Expecting],
        pace: Callable[[], Pace],
        reader: Reader | None = None,
        *,
        awaits_consent: Callable[[], bool] = bool,
        is_live: bool = True,
    ) -> None:
        """On a line that `is_live`, a lack of audio counts as silence."""
        # With no queue here, any backlog of audio stays in the transport, and keys, marks and the hang-up do not wait
        # behind it.
        super().__init__(queued=False)
        self._speech, self._rate, self._expecting, self._pace = speech, rate, expecting, pace
        self._detector = speech.activity.detector(rate)
        self._reader = reader or BatchReader(
            speech.recogniser, rate, partial(is_whole, completeness=speech.completeness)
        )
        self._awaits_consent, self._is_live = awaits_consent, is_live
        self._heard: Transcript | None = None
        """The words before the pause that is being waited out."""
        self._awaited = Expecting.ANYTHING
        """What the turn in progress answers."""
        self._bursts = Bursts()
        self._lead_in = bytearray()
        self._lately = bytearray()
        self._in_turn = self._speaking = self._continues = False
        self._voiced_in_a_row = 0
        self._voiced = self._silent = self._length = 0.0
        self._since_words = math.inf
        self._audio_came = asyncio.Event()
        self._caught_up = asyncio.Event()
        self._closing: asyncio.Task[None] | None = None

    @property
    def in_turn(self) -> bool:
        return self._in_turn

    async def caught_up(self) -> None:
        """Wait until all is done that the audio so far calls for."""
        if self._closing and not self._closing.done():
            await self._caught_up.wait()

    async def cleanup(self) -> None:
        await super().cleanup()
        self._reader.clear()

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, LineClosed) and not frame.fault and self._in_turn:
            await self._take_last_words()
        if not isinstance(frame, InputAudioRawFrame):
            await self.push_frame(frame, direction)
            return
        for window, voiced in await asyncio.to_thread(self._detector.windows, frame.audio):
            await self._take(window, voiced)
        self._caught_up.clear()
        self._audio_came.set()

    async def _take_last_words(self) -> None:
        """A caller who hangs up has no more to say. Words that the line broke off are kept, and decide nothing."""
        had_paused, self._speaking = self._silent >= _SHORT_PAUSE, False
        await self.stop(self._closing)
        with suppress(TimeoutError):
            if self._in_turn:
                heard = self._heard or await asyncio.wait_for(self._read(), _LAST_WORDS_SECONDS)
                await self._end_turn(heard if had_paused else Transcript(heard.text, 0))
        self._reader.clear()

    async def _take(self, window: bytes, voiced: bool) -> None:
        self._voiced_in_a_row = self._voiced_in_a_row + 1 if voiced else 0
        self._since_words += WINDOW_SECONDS
        self._silent += WINDOW_SECONDS
        self._lead_in += window
        del self._lead_in[: -2 * int(_LEAD_IN_SECONDS * self._rate)]
        if not self._speaking and self._voiced_in_a_row >= _WINDOWS_TO_START:
            await self._voice_started()
        if self._bursts.has_ended(window, expected=self._in_turn):
            await self.push_frame(Stirred(0))
        if not self._speaking:
            return
        if voiced:
            self._silent = 0
            self._voiced += WINDOW_SECONDS
        await self._keep_lead_in()
        if self._length >= _LONGEST_TURN_SECONDS:
            await self.stop(self._closing)
            self._speaking = False
            await self._end_turn(await self._read())
        elif self._silent >= self._pause():
            self._speaking = False

    async def _voice_started(self) -> None:
        await self.stop(self._closing)
        self._speaking, self._heard = True, None
        self._closing = self.spawn(self._close_turn)
        self._closing.add_done_callback(lambda _: self._caught_up.set())
        if not self._in_turn:
            self._in_turn = True
            self._continues = self._since_words < _CONTINUES_WITHIN_SECONDS * self._pace().waits
            # The rest of a number is still dictation, whatever the answer to its first half has asked.
            if not self._continues or self._awaited in CONVERSING:
                self._awaited = self._expecting()
            await self.push_frame(TurnStarted(Means.VOICE))
        else:
            await self.push_frame(TurnResumed())

    async def _keep_lead_in(self) -> None:
        audio = bytes(self._lead_in)
        self._lead_in.clear()
        self._length += len(audio) / 2 / self._rate
        self._lately += audio
        del self._lately[: -2 * SECONDS_HEARD * self._rate]
        await self._reader.add(audio)

    def _pause(self) -> float:
        # What is dictated is full of pauses and is waited for anyway, and its last digit may end in a faint sound.
        eager = self._awaited in CONVERSING and self._speech.hears_locally and not self._speech.scheduler.busy
        return _SHORT_PAUSE if eager else _CLEAR_PAUSE

    async def _close_turn(self) -> None:
        await self._listen_until(lambda: not self._speaking)
        self._speaking = False
        sounds_finished = partial(self._speech.smart_turn.sounds_finished, bytes(self._lately), self._rate)
        # Dictation does not need this judged, and only an idle core can do it before the words are known.
        early = self._awaited in CONVERSING and not self._speech.scheduler.busy
        judging = asyncio.create_task(sounds_finished()) if early else None
        try:
            heard = self._heard = await self._read()
            wait, longer = endpointing_delay(heard, self._awaited, self._speech.completeness), self._pace().waits
            seconds = wait.seconds * longer
            if (open_until := (wait.if_it_sounds_unfinished or 0) * longer) > max(self._silent, seconds):
                seconds = seconds if await (judging or sounds_finished()) else open_until
        finally:
            if judging:
                judging.cancel()
        if await self._listen_until(lambda: self._silent >= seconds - _PREPARATION_SECONDS, seconds):
            if heard.text and self._silent + WINDOW_SECONDS < seconds and not self._speech.scheduler.full:
                await self.push_frame(TurnPaused(heard.text, heard.confidence, self._continues))
            await self._wait_out(seconds)
        if self._awaits_consent() and (least := consent_delay(heard.text) * longer) > seconds:
            await self._wait_out(least)
        await self._end_turn(heard)

    async def _wait_out(self, seconds: float) -> None:
        await self._listen_until(lambda: self._silent >= seconds and not self._voiced_in_a_row, seconds)

    async def _listen_until(self, condition: Callable[[], bool], dead_air: float = 0) -> bool:
        """False means that the line has gone quiet instead."""
        with suppress(TimeoutError):
            while not condition():
                self._audio_came.clear()
                self._caught_up.set()
                async with asyncio.timeout(max(dead_air, _DEAD_AIR_SECONDS) if self._is_live else None):
                    await self._audio_came.wait()
        return condition()

    async def _read(self) -> Transcript:
        heard = await self._reader.read(self._awaited)
        return Transcript(as_typed(heard.text, self._awaited), heard.confidence)

    async def _end_turn(self, heard: Transcript) -> None:
        missed = not heard.text and self._voiced >= _SHORTEST_MISSED_SECONDS
        text = "" if is_hesitation(heard.text) else heard.text
        self._reader.clear()
        self._lately.clear()
        self._in_turn, self._heard = False, None
        self._voiced = self._length = 0
        if text:
            self._since_words = 0
        await self.push_frame(TurnEnded(Means.VOICE, text, missed, heard.confidence, self._continues))
        if not (text or missed):
            await self.push_frame(Stirred(self._silent, is_a_hesitation=bool(heard.text)))
