"""Carries a call's turns to the assistant and its messages back, and ends the stream when it is time."""

import asyncio
import itertools
import re
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial

from fastapi import status
from pipecat.frames.frames import Frame, StartFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.browser_events import Caption, Connected, Problem, Status
from channels.voice.hold import Hold
from channels.voice.leg import Leg
from channels.voice.options import VoiceOptions
from channels.voice.pipeline.frames import Fault, LineClosed, Means, Stirred, TurnEnded, TurnStarted
from channels.voice.pipeline.idle import IdleProcessor
from channels.voice.pipeline.processor import Processor
from channels.voice.pipeline.serializer import Allowance, Broken, CallSerializer
from channels.voice.pipeline.tts import TtsProcessor, Utterance
from channels.voice.pipeline.turn_state import TurnState
from channels.voice.speech.pace import Pace
from channels.voice.speech.text_normalisation import sentences, with_keys
from channels.voice.transcripts import is_only_listening
from channels.voice_port import EarlySpeech, PhoneAssistant, Revision
from memory.conversations.calls.calls import Step
from memory.conversations.events import FREE_FORM, Author, Event, Expecting, Hearing, Kind
from memory.kit.errors import Refused, Unavailable
from memory.store import Memory

_FALSE_ALARMS = 2
_LONGEST_REQUEST_TO_REPEAT = 14
_NO = re.compile(r"(?i)\W*(?:no|nope|nah|not|don.?t)\b")
"""A yes after this is a change of mind."""
_STOPPING = Fault(status.WS_1012_SERVICE_RESTART, "The server is restarting. Please call again.")

_Delivery = Callable[[], Awaitable[object]]


class AssistantProcessor(Processor):
    def __init__(
        self,
        assistant: PhoneAssistant,
        leg: Leg,
        serializer: CallSerializer,
        speaker: TtsProcessor,
        options: VoiceOptions,
        hang_up: Callable[[Fault | None], None],
    ) -> None:
        super().__init__()
        self._assistant, self._leg, self._line, self._tts = assistant, leg, leg.line, speaker
        self._options, self._prompts, self._hang_up = options, options.prompts, hang_up
        self._turn_state = TurnState(serializer, speaker, self.push_frame)
        self._hold = Hold(assistant.call_handover, leg, self._turn_state, options)
        self._silence = IdleProcessor(self._turn_state, options, lambda: self._hold.occupied)
        self._false_alarms = 0
        self._asked: Event | None = None
        self._said_last = ""
        self._early: EarlySpeech | None = None
        self._answers: list[Utterance] | None = None
        """What the assistant has replied to the caller's last turn, if that was spoken."""
        self.vocabulary: tuple[str, ...] = ()
        self._learning: asyncio.Task[None] | None = None
        self.awaits_consent = False
        """Whether a yes would start what cannot be undone. Until that is known of a new question, it is assumed."""
        self._is_overruled = False
        """A key has answered such a question since the caller last began to speak."""
        self._weighing: asyncio.Task[None] | None = None
        self._unplayed = asyncio.Event()
        leg.followed = leg.call.heard
        self._greeted = bool(leg.call.heard)
        self._leaving = self._ended = False
        self._captions: dict[int, Caption] = {}
        self._numbers = itertools.count(1)
        self._turns = Allowance(1, 30, "Messages are arriving too fast.")
        self._undelivered: deque[_Delivery] = deque()
        self._delivering: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._holding: asyncio.Task[None] | None = None

    @property
    def expecting(self) -> Expecting:
        return self._turn_state.expecting

    @property
    def menu(self) -> tuple[str, ...]:
        return self._turn_state.choice_keys or self._hold.keys

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        match frame:
            case StartFrame():
                await self.push_frame(frame, direction)
                await self._turn_state.show(Connected(company=self._line.company))
                self._turn_state.serializer.tap = self._leg.rep_bridge.overhear
                self._leg.rep_bridge.open(self._turn_state.serializer.rate, self._turn_state.play)
                for work in (self._listen, self._limit_length, self._move_when_told, self._give_way_to_a_voice):
                    self.spawn(work)
                self.spawn(self._note_played)
            case TurnStarted() if not self._leaving:
                await self._turn_started(frame.means)
            case TurnEnded() if not self._leaving:
                await self._turn_ended(frame)
            case Stirred():
                self._silence.stirred(frame)
            case LineClosed():
                self._end(Step.OVER, frame.fault)
            case _:
                await self.push_frame(frame, direction)

    async def finish(self) -> None:
        """Once the pipeline has stopped: deliver what is left, and record what went unheard."""
        self._leaving = True
        for deliver in [*self._undelivered, *self._cuts(self._tts.drop(even_if_owed=True))]:
            with suppress(Refused):
                await deliver()
        if self._leg.then is not Step.MOVING:
            await self._assistant.never_played(self._line, self._leg.followed or 0)

    def _end(self, then: Step, fault: Fault | None = None) -> None:
        # Our own closing of the socket comes back as a hang-up.
        if not self._ended:
            self._ended, self._leaving, self._leg.then = True, True, then
            self._hang_up(fault)

    async def _turn_started(self, means: Means) -> None:
        self._is_overruled = means is Means.KEYS and (self._is_overruled or self.awaits_consent)
        self._turn_state.take(means)
        # On a noisy line the same sentence would start over for ever, so there only words interrupt.
        if means is not Means.VOICE or self._false_alarms < _FALSE_ALARMS:
            await self._tts.hold()

    async def _turn_ended(self, turn: TurnEnded) -> None:
        overlapped = self._turn_state.talked_over(turn.means)
        # Keys are what is left to a caller in a noisy place, so the answer to them does not wait for the noise to end.
        self._turn_state.give_back(turn.means, *([Means.VOICE] if turn.text else []))
        talked_over = not self._tts.finished.is_set()
        murmur = turn.means is Means.VOICE and talked_over and is_only_listening(turn.text)
        if turn.text and not murmur and not await self._is_an_overruled_yes(turn):
            await self._accept(turn, overlapped)
        elif talked_over:
            self._false_alarms += 1
        elif turn.missed and self._turn_state.free:
            await self._silence.missed()
        if self._turn_state.free:
            self._tts.resume()

    async def _is_an_overruled_yes(self, turn: TurnEnded) -> bool:
        """It must not act, nor answer the question that follows the key's. Any other words are still heard."""
        if turn.means is not Means.VOICE or not self._is_overruled:
            return False
        with suppress(Refused, Unavailable):
            return await self._reads_as(self._assistant.call_handover.only_agrees, turn.text)
        return True

    async def _reads_as(self, check: Callable[..., bool], words: str) -> bool:
        return await self._assistant.call_handover.store.read(self._leg.with_visit(partial(check, words=words)))

    async def _accept(self, turn: TurnEnded, overlapped: dict[Utterance, int]) -> None:
        try:
            self._turns.spend()
        except Broken as broken:
            self._end(Step.OVER, broken.fault)
            return
        self._false_alarms = 0
        self._silence.broken()
        if self.expecting is Expecting.NOTHING:
            self._turn_state.expecting = Expecting.ANYTHING
        await self._tts.hold()
        cut = self._tts.drop()
        if self._early:
            self._early.give_up()
        # A message may have played on, even to its end, but these words answer only what came before them.
        for utterance, heard in overlapped.items():
            if not utterance.owed:
                utterance.heard = heard
                cut += [] if utterance in cut else [utterance]
        is_spoken = turn.means is Means.VOICE
        # However long they paused, a caller who has heard none of the answer is still on the same turn.
        if is_spoken and self._answers is not None and not any(answer.heard for answer in self._answers):
            turn = replace(turn, continues=True)
        self._answers = [] if is_spoken and not self._hold.occupied else None
        if turn.means is not Means.VOICE and turn.text in self._hold.keys:
            self._deliver_in_order(*self._cuts(cut), self._hold.call_back)
        else:
            self._deliver_in_order(
                partial(self._pass_on, turn, f"turn-{self._leg.call.leg}-{next(self._numbers)}", cut)
            )
        await self._await_the_caller()

    async def _pass_on(self, turn: TurnEnded, key: str, cut: list[Utterance]) -> None:
        again = await self._is_for_the_line_to_repeat(turn, cut)
        for record in self._cuts(
            [utterance for utterance in cut if not (again and utterance is self._turn_state.last)]
        ):
            await record()
        if again:
            self._answers = None
            self._turn_state.say_again()
            self._silence.asked()
            await self._await_the_caller()
        else:
            self._said_last = turn.text
            await self._assistant.hear(self._line, turn.text, key, Hearing(turn.confidence, turn.continues))

    async def _is_for_the_line_to_repeat(self, turn: TurnEnded, cut: list[Utterance]) -> bool:
        """The assistant repeats from the log, which holds neither the line's prompts nor the rest of a cut message."""
        last, call_handover = self._turn_state.last, self._assistant.call_handover
        if self._leaving or not last or (last.seq and last not in cut) or self._hold.with_a_rep:
            return False
        if turn.means is Means.KEYS or len(turn.text.split()) > _LONGEST_REQUEST_TO_REPEAT:
            return False
        # In "Yes... that's right", the tail adds nothing, and must not cost the caller the answer to their yes.
        is_a_tail = turn.continues and bool(last.seq) and not last.heard and not _NO.match(self._said_last)
        for check in (call_handover.asks_again, *([call_handover.only_agrees] if is_a_tail else [])):
            if await self._reads_as(check, turn.text):
                return True
        return False

    def _cuts(self, cut: list[Utterance]) -> list[_Delivery]:
        heard = {utterance.seq: utterance.text[: utterance.heard] for utterance in cut if utterance.seq}
        # A prompt that puts the question again is a read-back too.
        if (
            self._asked
            and (question := self._turn_state.question)
            and any(not u.seq and question in u.text for u in cut)
        ):
            heard.setdefault(self._asked.seq, self._asked.text)
        return [partial(self._assistant.cut_short, self._line, seq, text) for seq, text in heard.items()]

    def _deliver_in_order(self, *deliveries: _Delivery) -> None:
        self._undelivered.extend(deliveries)
        if not self._delivering or self._delivering.done():
            self._delivering = self.spawn(self._deliver)

    async def _deliver(self) -> None:
        # A delivery stays queued until it is done, so `finish` repeats one that a hang-up broke off.
        while self._undelivered:
            try:
                await self._undelivered[0]()
            except Refused as refusal:
                await self._turn_state.show(Problem(message=str(refusal)))
                if not self._leaving:
                    self._turn_state.say(Utterance(str(refusal)))
            self._undelivered.popleft()

    async def _listen(self) -> None:
        with self._assistant.call_handover.early_speech(self._line.conversation) as self._early:
            await self._follow()

    async def _follow(self) -> None:
        async with aclosing(self._assistant.follow(self._line)) as events:
            async for event in events:
                self._leg.followed = max(self._leg.followed or 0, event.seq)
                match event.kind:
                    case Kind.MESSAGE:
                        await self._message(event)
                    case Kind.AMENDED if event.amends in self._captions:
                        await self._turn_state.show(
                            self._captions[event.amends].model_copy(update={"text": event.text})
                        )
                    case Kind.SLOWER | Kind.USUAL_PACE:
                        self._tts.pace = Pace.SLOW if event.kind is Kind.SLOWER else Pace.USUAL
                    case Kind.VERIFIED:
                        await self._turn_state.show(Status(status=event.kind))
                    case Kind.QUEUED | Kind.REP_JOINED | Kind.REP_LEFT:
                        await self._handed_over(event)
                if event.seq == self._leg.call.heard:
                    await self._take_up_again()
        await self._leave()

    async def _message(self, event: Event) -> None:
        caption = Caption(id=str(event.seq), speaker="assistant", name=event.name, text="")
        new = event.seq > self._leg.call.heard
        if event.author is Author.CUSTOMER:
            caption.speaker = "caller"
        elif event.author is Author.REP:
            caption.speaker, self._hold.rep_spoke = "rep", True
            # A rep cannot tell that the caller talked over them, so nothing that they typed is dropped.
            if new:
                self._turn_state.say(Utterance(event.text, event.seq, owed=len(event.text)))
        elif event.author is Author.ASSISTANT:
            if new:
                self._reply(event)
            self._asked, self._turn_state.question = event, _last_question(event)
            self._silence.asked()
            await self.stop(self._weighing)
            self.awaits_consent, self._weighing = True, self.spawn(self._weigh_the_question)
            await self._turn_state.expect(event.expecting, len(event.choices))
            # Any turn may have verified the caller or signed them out. This is done while the reply plays.
            if not self._learning or self._learning.done():
                self._learning = self.spawn(self._learn_names)
            await self._await_the_caller()
        else:
            return
        if new and event.author is not Author.CUSTOMER:
            self._unplayed.set()
        self._captions[event.seq] = caption
        await self._turn_state.show(caption.model_copy(update={"text": event.text}))

    def _reply(self, event: Event) -> None:
        utterance = Utterance(event.text, event.seq, owed=self._disclosure(event.text), choices=event.choices)
        if self._early and (revisions := self._early.revisions(event)):
            utterance.settled = 0
            self.spawn(partial(self._revise, utterance, revisions))
        if self._answers is not None:
            self._answers.append(utterance)
        self._turn_state.say(utterance)

    async def _revise(self, utterance: Utterance, revisions: AsyncIterator[Revision]) -> None:
        async for revision in revisions:
            self._tts.revise(utterance, revision.text, revision.settled)
        self._tts.revise(utterance, utterance.text, None)

    async def _learn_names(self) -> None:
        call_handover = self._assistant.call_handover
        with suppress(Refused, Unavailable):
            self.vocabulary = await call_handover.store.read(self._leg.with_visit(call_handover.vocabulary))

    async def _weigh_the_question(self) -> None:
        call_handover = self._assistant.call_handover
        with suppress(Refused, Unavailable):
            self.awaits_consent = await call_handover.store.read(self._leg.with_visit(call_handover.awaits_consent))

    async def _note_played(self) -> None:
        """If this process dies, another must know what the caller has yet to hear."""
        while await self._unplayed.wait():
            while not self._tts.finished.is_set():
                await self._tts.finished.wait()
            self._unplayed.clear()
            with suppress(Unavailable):
                await self._assistant.call_handover.store.write(partial(self._save_heard, seq=self._leg.followed or 0))

    def _save_heard(self, memory: Memory, seq: int) -> None:
        memory.calls.note_heard(self._leg.call, seq)

    def _disclosure(self, message: str) -> int:
        """A caller must be told that this is an AI, also one who says hello over the greeting."""
        greeting, self._greeted = not self._greeted, True
        said = re.search(r"\bAI\b", message)
        return said.end() if greeting and said else 0

    async def _take_up_again(self) -> None:
        if self._leg.call.staff:
            await self._turn_state.prompt(self._prompts.not_picked_up)
        else:
            later = await self._assistant.call_handover.store.read(
                self._leg.with_visit(lambda memory, visit: memory.log.events(visit, self._leg.call.heard))
            )
            answered = any(event.kind is Kind.MESSAGE for event in later)
            await self._turn_state.prompt(self._prompts.cut_off, None if answered else self._turn_state.question)

    async def _handed_over(self, event: Event) -> None:
        await self._turn_state.show(Status(status=event.kind, name=event.name))
        if event.kind is not Kind.QUEUED:
            self._hold.new_rep()
            self._turn_state.question = None
            await self._turn_state.expect(Expecting.ANYTHING)
            await self._await_the_caller()
        self._holding = self._holding or self.spawn(self._transfer)

    async def _transfer(self) -> None:
        await self._leave(await self._hold.until_transfer(), Step.RINGING)

    async def _give_way_to_a_voice(self) -> None:
        """A rep who joins by voice does not wait for the end of an announcement about them."""
        while True:
            await self._leg.rep_bridge.joined.wait()
            if not self._leaving and not self._tts.finished.is_set():
                await self._tts.hold()
                self._deliver_in_order(*self._cuts(self._tts.drop()))
                self._tts.resume()
            await self._leg.rep_bridge.parted.wait()

    async def _await_the_caller(self) -> None:
        previous, self._watching = self._watching, None
        if not self._leaving:
            self._watching = self.spawn(self._end_after_silence)
        await self.stop(previous)

    async def _end_after_silence(self) -> None:
        self.spawn(partial(self._leave, await self._silence.outlast()))

    async def _limit_length(self) -> None:
        await asyncio.sleep(self._options.max_call_seconds)
        self._leaving = True
        await self._tts.hold()
        self._deliver_in_order(*self._cuts(self._tts.drop(even_if_owed=True)))
        await self._leave(self._prompts.too_long)

    async def _move_when_told(self) -> None:
        await self._leg.must_move.wait()
        self._end(Step.MOVING if self._leg.call.sid else Step.OVER, _STOPPING)

    async def _leave(self, last_words: str | None = None, then: Step = Step.OVER) -> None:
        self._leaving = True
        await self.stop(self._watching, None if then is Step.RINGING else self._holding)
        if last_words:
            await self._turn_state.prompt(last_words)
        self._tts.resume()
        await self._tts.finished.wait()
        self._end(then)


def _last_question(event: Event) -> str | None:
    if event.choices:
        return " ".join(with_keys(event.choices))
    written = [event.text[sentence.start : sentence.end] for sentence in sentences(event.text)]
    if questions := [sentence for sentence in written if sentence.endswith("?")]:
        return questions[-1]
    # A request for a code or an address need not be put as a question, nor come last.
    return " ".join(written[-2:]) if event.expecting not in FREE_FORM else None
