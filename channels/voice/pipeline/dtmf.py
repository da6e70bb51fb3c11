"""DTMF: collects key presses into entries, according to the kind of answer that is awaited."""

import asyncio
from collections.abc import Callable, Collection

from pipecat.frames.frames import Frame, InputDTMFFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.pipeline.frames import Means, TurnEnded, TurnStarted
from channels.voice.pipeline.processor import Processor
from channels.voice.transcripts import CODE_LENGTHS
from memory.conversations.events import Expecting

_LONGEST_ENTRY = 32
_ANSWERS = {"1": "yes", "2": "no"}
_OPEN_NUMBERS = (Expecting.ADDRESS, Expecting.DIGITS, Expecting.DATE)


def offer(expecting: Expecting) -> str:
    """Return what to tell a caller whose words could not be made out twice running."""
    if expecting is Expecting.YES_NO:
        return "You can also press 1 for yes, or 2 for no."
    if expecting is Expecting.CHOICE:
        return "You can also press the number of your choice."
    if expecting in CODE_LENGTHS:
        return "You can also enter the code on your keypad."
    if expecting in _OPEN_NUMBERS:
        return "You can also enter the numbers on your keypad, then press hash."
    return "You can also press 0 for a person."


class DtmfProcessor(Processor):
    def __init__(
        self,
        expecting: Callable[[], Expecting],
        wait_seconds: Callable[[], float],
        menu: Callable[[], Collection[str]] = tuple,
    ) -> None:
        """`menu` gives the keys that are a whole entry by themselves just now."""
        super().__init__()
        self._expecting = expecting
        self._wait_seconds = wait_seconds
        self._menu = menu
        self._entry = ""
        self._waiting: asyncio.Task[None] | None = None

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, InputDTMFFrame):
            await self._press(frame.button.value)
        else:
            await self.push_frame(frame, direction)

    async def _press(self, key: str) -> None:
        # People end a code with # out of habit, and by then the answer to the code may be playing.
        if key in "#*" and not self._entry:
            return
        await self.stop(self._waiting)
        if not self._entry:
            await self.push_frame(TurnStarted(Means.KEYS))
        if key in "#*":
            await self._end_entry(self._entry if key == "#" else "")
            return
        self._entry += key
        if text := self._complete():
            await self._end_entry(text)
        else:
            self._waiting = self.spawn(self._end_after_a_wait)

    def _complete(self) -> str | None:
        match self._expecting(), self._entry:
            case expecting, entry if len(entry) >= CODE_LENGTHS.get(expecting, _LONGEST_ENTRY) or entry in self._menu():
                return entry
            case Expecting.YES_NO, entry if entry in _ANSWERS:
                return _ANSWERS[entry]
            case expecting, "0" if expecting not in (Expecting.CODE, *_OPEN_NUMBERS):
                return "0"
        return None

    async def _end_after_a_wait(self) -> None:
        # Half a code is of no use, and its reader may be looking back at the message.
        part_of_a_code = self._expecting() in CODE_LENGTHS and self._entry != "0"
        await asyncio.sleep(self._wait_seconds() * (2 if part_of_a_code else 1))
        await self._end_entry(self._entry)

    async def _end_entry(self, text: str) -> None:
        self._entry = ""
        await self.push_frame(TurnEnded(Means.KEYS, text))
