"""Keeps a caller company from the moment that they are queued until a rep speaks or a callback is booked."""

import time
from collections.abc import Callable
from contextlib import aclosing

from channels.voice.leg import Leg
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.turn_state import TurnState
from channels.voice_port import CallHandover, Rep, Standing
from memory.conversations.events import Expecting
from memory.identity.visits import Visit
from memory.store import Memory

_CALLBACK_KEY = "1"
_MOST_TRANSFERS = 3
_LOOK_SECONDS = 2
# The share of the longest hold for which a rep may have a call without a word.
_MUTE_REP = 0.3


class Hold:
    def __init__(self, call_handover: CallHandover, leg: Leg, turn_state: TurnState, options: VoiceOptions) -> None:
        self._call_handover, self._leg, self._turn_state = call_handover, leg, turn_state
        self._options, self._prompts = options, options.prompts
        self.rep_spoke = False
        self._voice_of: str | None = None
        """The rep whose voice was on the line. It may be seen once more after they have passed the call on."""
        self._standing: Standing | None = None
        self._since = self._attended_at = time.monotonic()
        self._gave_up = False
        self._told: object = None
        self._told_at = 0.0

    @property
    def with_a_rep(self) -> bool:
        return bool(self._standing and self._standing.rep and self._standing.rep.holds)

    @property
    def occupied(self) -> bool:
        return self.with_a_rep or (self._standing is not None and not self._gave_up)

    @property
    def keys(self) -> tuple[str, ...]:
        """Those that mean something by themselves now."""
        unasked = self._turn_state.expecting in (Expecting.ANYTHING, Expecting.OUTCOME)
        return (_CALLBACK_KEY,) if self._standing and not self.with_a_rep and unasked else ()

    def new_rep(self) -> None:
        self.rep_spoke, self._voice_of = False, None
        self._attended_at = time.monotonic()

    async def call_back(self) -> None:
        await self._write(self._call_handover.offer_callback)

    async def until_transfer(self) -> str:
        """Return when a rep's phone is to be rung, with what the caller must be told first."""
        topic, every = self._call_handover.topic(self._leg.call.tenant), min(_LOOK_SECONDS, self._options.hold_seconds)
        await self._look()
        async with aclosing(self._call_handover.store.pubsub.watch(topic, every)) as changes:
            async for _ in changes:
                await self._turn_state.until_calm()
                standing = await self._look()
                if not standing or not self._turn_state.calm or self._turn_state.expecting is Expecting.NOTHING:
                    continue
                rep = standing.rep
                if rep and rep.phone and self._leg.call.sid and self._leg.call.misses < _MOST_TRANSFERS:
                    return self._prompts.putting_through.format(name=rep.name)
                await self._attend(standing)
        raise AssertionError("Changes never end.")

    async def _look(self) -> Standing | None:
        was, self._standing = self.occupied, await self._call_handover.store.read(self._leg.with_visit(self._read))
        if self._standing is None:
            self._gave_up = False
        if not was or self.with_a_rep:
            self._since = time.monotonic()
        return self._standing

    def _read(self, memory: Memory, visit: Visit) -> Standing | None:
        return None if visit.ended_at else self._call_handover.standing(memory, visit)

    async def _attend(self, standing: Standing) -> None:
        rep = standing.rep
        # A browser's call cannot be put through to a phone.
        if rep and (rep.phone or self._has_deserted(rep)):
            await self._write(lambda memory, visit: self._call_handover.pass_over(memory, visit, rep.id))
        elif rep and rep.holds:
            await self._announce_rep(rep)
        elif not self._gave_up:
            await self._keep_waiting(standing)

    def _has_deserted(self, rep: Rep) -> bool:
        mute = not self.rep_spoke and time.monotonic() - self._attended_at > self._options.max_hold_seconds * _MUTE_REP
        return rep.holds and not self._leg.rep_bridge.joined.is_set() and (rep.gone or mute)

    async def _keep_waiting(self, standing: Standing) -> None:
        misses = self._leg.call.misses
        if misses >= _MOST_TRANSFERS or standing.hopeless:
            await self._give_up(None if misses else self._prompts.nobody_left)
        elif time.monotonic() - self._since > self._options.max_hold_seconds:
            await self._give_up(self._prompts.long_wait)
        elif self._is_due(standing.place):
            place = self._prompts.place_in_line.format(place=standing.place)
            await self._turn_state.prompt(
                place if standing.place > 1 else self._prompts.next_in_line,
                self._prompts.or_be_called if self.keys else None,
            )

    async def _announce_rep(self, rep: Rep) -> None:
        if self._leg.rep_bridge.joined.is_set() and self._leg.rep_bridge.staff == rep.id:
            self.rep_spoke, self._voice_of, self._told = False, rep.id, None
            self._attended_at = time.monotonic()
        elif not self.rep_spoke and self._is_due(rep.id):
            news = self._prompts.rep_lost if self._voice_of == rep.id else self._prompts.joining
            await self._turn_state.prompt(news.format(name=rep.name))

    async def _give_up(self, why: str | None) -> None:
        if why:
            await self._turn_state.prompt(why)
        await self.call_back()
        self._gave_up = True

    def _is_due(self, news: object) -> bool:
        """News is told at once, and then again at intervals, so that the line never seems dead."""
        due = news != self._told or time.monotonic() - self._told_at >= self._options.hold_seconds
        if due:
            self._told, self._told_at = news, time.monotonic()
        return due

    async def _write(self, work: Callable[[Memory, Visit], None]) -> None:
        await self._call_handover.store.write(self._leg.with_visit(work))
