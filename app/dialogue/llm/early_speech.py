"""Lets a caller hear an answer's first checked sentence while the model still writes the rest.

The turn commits first, and whole: behind that sentence, its reply has the sources' own words. Each later sentence that
passes takes their place in the log, and only then is it spoken. So the log always holds all that may be said, and a
crash or a failing model leaves a complete reply.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic_core import from_json
from rapidfuzz.distance import Prefix

from app.dialogue.llm.client import Completion, LanguageModel, Prompt
from app.dialogue.llm.rephrasing import Wording
from channels.voice_port import Revision
from handover.store import Memory
from memory.audit.llm_calls import Call
from memory.conversations.events import Event
from memory.identity.visits import Visit
from memory.kit.ids import ConversationId, MessageId


class Arriving:
    """A call for a wording, whose sentences can be had as they close."""

    def __init__(self, model: LanguageModel, prompt: Prompt) -> None:
        self._completion = completion = Completion()
        self._asking = asyncio.create_task(model.ask(prompt, Wording, completion))
        self._asking.add_done_callback(lambda _: completion.grown.set())
        self._given = 0

    async def one_more(self) -> Wording | None:
        """Return the wording up to its next sentence, or None once the call has ended."""
        while not self._asking.done():
            self._completion.grown.clear()
            if (so_far := _closed_in(self._completion.text)) and len(so_far.sentences) > self._given:
                self._given, self._completion.is_in_use = self._given + 1, True
                return so_far.model_copy(update={"sentences": so_far.sentences[: self._given]})
            await self._completion.grown.wait()
        return None

    async def whole(self) -> tuple[Wording | None, Call]:
        return await self._asking

    def give_up(self) -> None:
        self._completion.give_up()

    @property
    def is_given_up(self) -> bool:
        return self._completion.is_given_up


@dataclass(frozen=True)
class Frame:
    """A reply, and its words on either side of the model's answer."""

    reply: MessageId
    before: str
    after: str
    erasures: int
    """How many the company had seen when it committed."""

    def around(self, memory: Memory, visit: Visit, answer: str, settled: str) -> Revision:
        """`settled` is the start of the answer that no later sentence can change."""
        whole, start = (self.before + answer + self.after), (self.before + settled)
        text, start = (memory.speech_mask.masked(visit.scope, one) for one in (whole, start))
        return Revision(text, Prefix.similarity(text, start))


class Listener:
    """The phone line of one conversation."""

    def __init__(self) -> None:
        self._coming: dict[MessageId | None, asyncio.Queue[Revision | None]] = {}
        self._arriving: Arriving | None = None

    def expect(self, said: MessageId, arriving: Arriving) -> asyncio.Queue[Revision | None]:
        """Call it before the reply commits. None in the queue settles the reply as it stands."""
        self._arriving, self._coming[said] = arriving, asyncio.Queue()
        return self._coming[said]

    def revisions(self, reply: Event) -> AsyncIterator[Revision] | None:
        queue = self._coming.pop(reply.reply_to, None)
        return _until_none(queue) if queue else None

    def give_up(self) -> None:
        if self._arriving:
            self._arriving.give_up()


class Listeners:
    """Those of this process. A turn that another process takes waits for the whole answer."""

    def __init__(self) -> None:
        self._on_calls: dict[ConversationId, Listener] = {}

    def of(self, conversation: ConversationId) -> Listener | None:
        return self._on_calls.get(conversation)

    @contextmanager
    def on(self, conversation: ConversationId) -> Iterator[Listener]:
        listener = self._on_calls[conversation] = Listener()
        try:
            yield listener
        finally:
            listener.give_up()
            if self.of(conversation) is listener:
                del self._on_calls[conversation]


async def _until_none(queue: asyncio.Queue[Revision | None]) -> AsyncIterator[Revision]:
    while revision := await queue.get():
        yield revision


def _closed_in(text: str) -> Wording | None:
    text = text.rpartition("</think>")[2]
    if "<think>" in text:
        return None
    try:
        return Wording.model_validate(from_json(text[text.find("{") : text.rfind("}") + 1], allow_partial=True))
    except ValueError:
        return None
