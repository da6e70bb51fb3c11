"""Carries a call's turns to the assistant and its messages back, and decides who has the floor."""

import asyncio
import itertools
import re
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial

from pipecat.frames.frames import Frame, OutputTransportMessageUrgentFrame, StartFrame
from pipecat.processors.frame_processor import FrameDirection
from pydantic import BaseModel

from channels.port import Assistant, Line
from channels.voice.frames import Fault, LineClosed, Means, TurnEnded, TurnStarted
from channels.voice.notices import Awaited, Caption, Connected, Problem, Status
from channels.voice.options import VoiceOptions
from channels.voice.pronounce import sentences
from channels.voice.speaker import Speaker, Utterance
from channels.voice.stage import Stage
from channels.voice.transcripts import is_only_listening
from channels.voice.wire import Allowance, Broken, Wire
from memory.conversations.events import Author, Event, Expecting, Kind
from memory.errors import Refused

# The waits before each reprompt and before hanging up, as multiples of `silence_seconds`. They grow because a silent
# caller is often trying a step.
_SILENCES = (1, 3, 5)
# Long enough for "oh, and one more thing".
_AFTER_GOODBYE = 1 / 3
_FALSE_ALARMS = 2
_APOLOGIES = 2


class Relay(Stage):
    def __init__(
        self,
        assistant: Assistant,
        line: Line,
        wire: Wire,
        speaker: Speaker,
        options: VoiceOptions,
        hang_up: Callable[[Fault | None], None],
    ) -> None:
        super().__init__()
        self._assistant, self._line, self._wire, self._speaker = assistant, line, wire, speaker
        self._options, self._prompts, self._hang_up = options, options.prompts, hang_up
        self.expecting = Expecting.ANYTHING
        self._floor: set[Means] = set()
        self._floor_free = asyncio.Event()
        self._floor_free.set()
        self._false_alarms = 0
        self._misses = 0
        self._reprompts = 0
        self._question: str | None = None
        self._greeted = False
        self._with_people = False
        self._leaving = False
        self._captions: dict[int, Caption] = {}
        self._numbers = itertools.count(1)
        self._turns = Allowance(1, 30, "Messages are arriving too fast.")
        self._undelivered: deque[Callable[[], Awaitable[object]]] = deque()
        self._delivering: asyncio.Task[None] | None = None
        self._silence: asyncio.Task[None] | None = None

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        match frame:
            case StartFrame():
                await self.push_frame(frame, direction)
                await self._show(Connected(company=self._line.company))
                self.spawn(self._follow)
                self.spawn(self._limit_length)
            case TurnStarted() if not self._leaving:
                await self._turn_started(frame.means)
            case TurnEnded() if not self._leaving:
                await self._turn_ended(frame)
            case LineClosed():
                self._hang_up(frame.fault)
            case _:
                await self.push_frame(frame, direction)

    async def finish(self) -> None:
        """Once the pipeline has stopped: deliver what is left, record what went unheard, and end the conversation."""
        try:
            self._undelivered.extend(self._cuts(self._speaker.drop(even_if_owed=True)))
            for deliver in self._undelivered:
                with suppress(Refused):
                    await deliver()
        finally:
            await self._assistant.end(self._line)

    async def _turn_started(self, means: Means) -> None:
        self._floor.add(means)
        self._floor_free.clear()
        # On a noisy line the same sentence would start over for ever, so there only words interrupt.
        if means is not Means.VOICE or self._false_alarms < _FALSE_ALARMS:
            await self._speaker.hold()

    async def _turn_ended(self, turn: TurnEnded) -> None:
        self._floor.discard(turn.means)
        talked_over = not self._speaker.finished.is_set()
        murmur = turn.means is Means.VOICE and talked_over and is_only_listening(turn.text)
        if turn.text and not murmur:
            await self._accept(turn.text)
        elif talked_over:
            self._false_alarms += 1
        elif turn.missed and not (self._floor or self._with_people):
            self._misses += 1
            if self._misses <= _APOLOGIES:
                await self._prompt(self._prompts.not_caught)
        if not self._floor:
            self._floor_free.set()
            self._speaker.resume()

    async def _accept(self, text: str) -> None:
        try:
            self._turns.spend()
        except Broken as broken:
            self._leaving = True
            self._hang_up(broken.fault)
            return
        self._false_alarms = self._misses = self._reprompts = 0
        if self.expecting is Expecting.NOTHING:
            self.expecting = Expecting.ANYTHING
        await self._speaker.hold()
        hear = partial(self._assistant.hear, self._line, text, f"turn-{next(self._numbers)}")
        self._deliver_in_order(*self._cuts(self._speaker.drop()), hear)
        await self._await_the_caller()

    def _cuts(self, cut: list[Utterance]) -> list[Callable[[], Awaitable[object]]]:
        return [partial(self._assistant.cut_short, self._line, u.seq, u.text[: u.heard]) for u in cut if u.seq]

    def _deliver_in_order(self, *deliveries: Callable[[], Awaitable[object]]) -> None:
        self._undelivered.extend(deliveries)
        if not self._delivering or self._delivering.done():
            self._delivering = self.spawn(self._deliver)

    async def _deliver(self) -> None:
        # A delivery stays queued until it is done, so `finish` repeats one that a hang-up broke off.
        while self._undelivered:
            try:
                await self._undelivered[0]()
            except Refused as refusal:
                await self._show(Problem(message=str(refusal)))
                if not self._leaving:
                    self._speaker.say(Utterance(str(refusal)))
            self._undelivered.popleft()

    async def _follow(self) -> None:
        async with aclosing(self._assistant.follow(self._line)) as events:
            async for event in events:
                match event.kind:
                    case Kind.MESSAGE:
                        await self._message(event)
                    case Kind.AMENDED if event.amends in self._captions:
                        await self._show(self._captions[event.amends].model_copy(update={"text": event.text}))
                    case Kind.VERIFIED:
                        await self._show(Status(status=event.kind))
                    case Kind.QUEUED | Kind.REP_JOINED:
                        await self._handed_over(event)
        await self._leave()

    async def _message(self, event: Event) -> None:
        caption = Caption(id=str(event.seq), speaker="assistant", name=event.name, text="")
        if event.author is Author.CUSTOMER:
            caption.speaker = "caller"
        elif event.author is Author.REP:
            caption.speaker = "rep"
            # A rep cannot tell that the caller talked over them, so nothing that they typed is dropped.
            self._speaker.say(Utterance(event.text, owed=len(event.text)))
        elif event.author is Author.ASSISTANT:
            self._speaker.say(Utterance(event.text, event.seq, owed=self._disclosure(event.text)))
            self._question = _last_question(event)
            await self._expect(event.expecting)
            await self._await_the_caller()
        else:
            return
        self._captions[event.seq] = caption
        await self._show(caption.model_copy(update={"text": event.text}))

    def _disclosure(self, message: str) -> int:
        """A caller must be told that this is an AI, also one who says hello over the greeting."""
        greeting, self._greeted = not self._greeted, True
        said = re.search(r"\bAI\b", message)
        return said.end() if greeting and said else 0

    async def _handed_over(self, event: Event) -> None:
        self._with_people = True
        await self.stop(self._silence)
        await self._show(Status(status=event.kind, name=event.name))
        if event.kind is Kind.REP_JOINED:
            await self._expect(Expecting.ANYTHING)

    async def _expect(self, expecting: Expecting) -> None:
        self.expecting = expecting
        await self._show(Awaited(answer=expecting))

    async def _await_the_caller(self) -> None:
        previous, self._silence = self._silence, None
        if not (self._with_people or self._leaving):
            self._silence = self.spawn(self._watch_silence)
        await self.stop(previous)

    async def _watch_silence(self) -> None:
        while True:
            await self._speaker.finished.wait()
            if self.expecting is Expecting.NOTHING:
                await asyncio.sleep(self._options.silence_seconds * _AFTER_GOODBYE * self._wire.leisure)
                await self._floor_free.wait()
                self._leaving = True
                self._hang_up(None)
                return
            # A code takes a while to arrive.
            slack = self._wire.leisure * (2 if self.expecting is Expecting.CODE else 1)
            await asyncio.sleep(self._options.silence_seconds * _SILENCES[self._reprompts] * slack)
            # Words start this watch afresh. A noise only delays it, or a radio would keep a dead call open.
            await self._floor_free.wait()
            if self._reprompts == len(_SILENCES) - 1:
                self.spawn(partial(self._leave, self._prompts.gone_quiet))
                return
            self._reprompts += 1
            await self._prompt(f"{self._prompts.still_there} {self._question or ''}".strip())

    async def _limit_length(self) -> None:
        await asyncio.sleep(self._options.max_call_seconds)
        self._leaving = True
        await self._speaker.hold()
        self._deliver_in_order(*self._cuts(self._speaker.drop(even_if_owed=True)))
        await self._leave(self._prompts.too_long)

    async def _leave(self, goodbye: str | None = None) -> None:
        self._leaving = True
        await self.stop(self._silence)
        if goodbye:
            await self._prompt(goodbye)
        self._speaker.resume()
        await self._speaker.finished.wait()
        self._hang_up(None)

    async def _prompt(self, text: str) -> None:
        self._speaker.say(Utterance(text))
        await self._show(Caption(id=f"prompt-{next(self._numbers)}", speaker="assistant", text=text))

    async def _show(self, notice: BaseModel) -> None:
        if message := self._wire.notice(notice):
            await self.push_frame(OutputTransportMessageUrgentFrame(message))


def _last_question(event: Event) -> str | None:
    written = [event.text[sentence.start : sentence.end] for sentence in sentences(event.text)]
    if questions := [sentence for sentence in written if sentence.endswith("?")]:
        return questions[-1]
    # A request for a code or an address need not be put as a question, nor come last.
    return " ".join(written[-2:]) if event.expecting in (Expecting.CODE, Expecting.ADDRESS) else None
