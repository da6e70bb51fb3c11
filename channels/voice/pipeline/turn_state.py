"""A call's turn state: who is speaking, for barge-in, and what the line says and shows for itself."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable

from pipecat.frames.frames import Frame, OutputTransportMessageUrgentFrame
from pydantic import BaseModel

from channels.voice.browser_events import Awaited, Caption
from channels.voice.pipeline.frames import Means
from channels.voice.pipeline.serializer import CallSerializer
from channels.voice.pipeline.tts import TtsProcessor, Utterance
from memory.conversations.events import Expecting


class TurnState:
    def __init__(
        self, serializer: CallSerializer, speaker: TtsProcessor, push: Callable[[Frame], Awaitable[None]]
    ) -> None:
        self.serializer, self.speaker, self._push = serializer, speaker, push
        self.expecting = Expecting.ANYTHING
        self.choice_keys: tuple[str, ...] = ()
        self.question: str | None = None
        """What the assistant last asked."""
        self.last: Utterance | None = None
        self._caller: dict[Means, dict[Utterance, int]] = {}
        """The caller's turns in progress, each with what it talks over and how much of that was heard before it."""
        self._free = asyncio.Event()
        self._free.set()
        self._prompts = itertools.count(1)

    @property
    def free(self) -> bool:
        return not self._caller

    @property
    def calm(self) -> bool:
        return self.free and self.speaker.finished.is_set()

    def take(self, means: Means) -> None:
        self._caller.setdefault(means, self.speaker.so_far())
        self._free.clear()

    def talked_over(self, means: Means) -> dict[Utterance, int]:
        return self._caller.get(means, {})

    def give_back(self, *means: Means) -> None:
        for one in means:
            self._caller.pop(one, None)
        if self.free:
            self._free.set()

    async def until_free(self) -> None:
        await self._free.wait()

    async def until_calm(self) -> None:
        while not self.calm:
            await self.speaker.finished.wait()
            await self._free.wait()

    def say(self, utterance: Utterance) -> None:
        self.last = utterance
        for unfinished in self._caller.values():
            unfinished[utterance] = utterance.heard
        self.speaker.say(utterance)

    def say_again(self) -> None:
        if self.last:
            self.say(Utterance(self.last.text, self.last.seq, heard=self.last.heard, choices=self.last.choices))

    async def prompt(self, *sentences: str | None, again: bool = True) -> None:
        """Say what is in no log. Without `again`, a request to repeat goes to what came before it."""
        text, last = " ".join(filter(None, sentences)), self.last
        self.say(Utterance(text))
        if not again:
            self.last = last
        await self.show(Caption(id=f"prompt-{next(self._prompts)}", speaker="assistant", text=text))

    async def expect(self, expecting: Expecting, choices: int = 0) -> None:
        self.expecting, self.choice_keys = expecting, tuple(str(key + 1) for key in range(choices))
        await self.show(Awaited(answer=expecting))

    async def show(self, notice: BaseModel) -> None:
        if message := self.serializer.notice(notice):
            await self._push(OutputTransportMessageUrgentFrame(message))

    async def play(self, audio: bytes) -> None:
        """Pass on a rep's voice. The far end does not mix, so it gives way to what is being read out."""
        if self.speaker.finished.is_set():
            await self._push(OutputTransportMessageUrgentFrame(self.serializer.voice(audio)))
