"""What the line does when the caller says nothing, or nothing that can be made out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from channels.voice.options import VoiceOptions
from channels.voice.pipeline.dtmf import offer
from channels.voice.pipeline.frames import Stirred
from channels.voice.pipeline.turn_state import TurnState
from memory.conversations.events import Expecting

# The waits before each reprompt and before hanging up, as multiples of `silence_seconds`. They grow because a silent
# caller is often trying a step.
_SILENCES = (1, 3, 5)
# Long enough for "oh, and one more thing".
_AFTER_GOODBYE = 1 / 3
# A busy room gets few of them, and a caller who is heard to hesitate gets more.
_APOLOGIES, _APOLOGIES_TO_A_VOICE = 2, 6
# From the end of a sound that was no answer. People often clear their throat and then speak.
_SECOND_TRY_SECONDS = 2.5


class IdleProcessor:
    def __init__(self, turn_state: TurnState, options: VoiceOptions, excused: Callable[[], bool]) -> None:
        """A caller is `excused` from speaking while they hold for a rep, or are with one."""
        self._turn_state, self._options, self._prompts, self._excused = turn_state, options, options.prompts, excused
        self._reprompts = 0
        self._misses = 0
        self._stirred = asyncio.Event()
        self._sound = Stirred(0)
        self._is_their_turn = False

    def broken(self) -> None:
        self._reprompts = self._misses = 0
        self._is_their_turn = False
        self._stirred.clear()

    def asked(self) -> None:
        self._is_their_turn = True

    async def missed(self, most: int = _APOLOGIES) -> None:
        self._stirred.clear()
        if self._misses < most and not self._excused():
            self._misses += 1
            keys = offer(self._turn_state.expecting) if self._misses == _APOLOGIES else None
            await self._turn_state.prompt(self._prompts.not_caught, self._turn_state.question, keys, again=False)

    def stirred(self, sound: Stirred) -> None:
        """The caller may believe that they have answered."""
        is_awaited = self._is_their_turn and self._turn_state.calm and self._turn_state.question
        if is_awaited and self._misses < _apologies_for(sound) and not self._excused():
            self._sound = sound
            self._stirred.set()

    async def outlast(self) -> str | None:
        """Return once the call should end, with the last words that it still needs."""
        turn_state = self._turn_state
        while True:
            await turn_state.speaker.finished.wait()
            if turn_state.expecting is Expecting.NOTHING:
                await asyncio.sleep(self._seconds(_AFTER_GOODBYE))
                await turn_state.until_free()
                return None
            self._stirred.clear()
            # A code takes a while to arrive.
            if await self._is_stirred_within(
                _SILENCES[self._reprompts] * (1 + (turn_state.expecting is Expecting.CODE))
            ):
                await self._offer_a_second_try()
                continue
            # Words start the watch afresh. A noise only delays it, or a radio would keep a dead call open.
            await turn_state.until_free()
            if self._excused():
                self._reprompts = 0
                continue
            if self._reprompts == len(_SILENCES) - 1:
                return self._prompts.gone_quiet
            self._reprompts += 1
            last_chance = self._prompts.zero_for_a_person if self._reprompts == len(_SILENCES) - 1 else None
            await turn_state.prompt(self._prompts.still_there, turn_state.question, last_chance, again=False)

    async def _is_stirred_within(self, times: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stirred.wait(), self._seconds(times))
        return self._stirred.is_set()

    async def _offer_a_second_try(self) -> None:
        await asyncio.sleep(_SECOND_TRY_SECONDS * self._turn_state.speaker.pace.waits - self._sound.seconds_ago)
        await self._turn_state.until_free()
        if self._stirred.is_set():
            await self.missed(_apologies_for(self._sound))

    def _seconds(self, times: float) -> float:
        return (
            self._options.silence_seconds
            * times
            * self._turn_state.serializer.leisure
            * self._turn_state.speaker.pace.waits
        )


def _apologies_for(sound: Stirred) -> int:
    return _APOLOGIES_TO_A_VOICE if sound.is_a_hesitation else _APOLOGIES
