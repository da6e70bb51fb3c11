"""A case played a turn at a time, with its last conversation left open."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from pydantic import Field, model_validator

from app.console.oversight.llm_trace import ModelWork, model_work
from app.evaluation.cases import Cast, Conversation, Turn, check_order
from app.evaluation.results import ConversationResult, Message
from app.evaluation.sandbox import Sandbox
from app.evaluation.simulator import CODE, Simulator
from app.evaluation.snapshots import Effect, Held, differences, happened, held
from memory.identity.scopes import CustomerScope

MAX_CUSTOMERS = 10
MAX_CONVERSATIONS = 20
MAX_TURNS = 100

Step = Conversation | Turn


class Script(Cast):
    """All that a preview consists of. The browser holds it, so any server process can go on with it."""

    conversations: list[Conversation] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        turns = sum(len(conversation.turns) for conversation in self.conversations)
        if len(self.conversations) > MAX_CONVERSATIONS or turns > MAX_TURNS:
            raise ValueError(f"a preview holds {MAX_CONVERSATIONS} conversations and {MAX_TURNS} turns. Start again")
        if len(self.customers) > MAX_CUSTOMERS:
            raise ValueError(f"a preview has up to {MAX_CUSTOMERS} test customers")
        if self.articles or self.sections or len({person.tenant for person in self.customers.values()}) > 1:
            raise ValueError("a preview is of one company, with the articles and procedures of its draft")
        check_order(self, self.conversations, ["conversations"])
        return self

    @property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for conversation in self.conversations:
            steps += [conversation.model_copy(update={"turns": []}), *conversation.turns]
        return steps


@dataclass(frozen=True)
class Moment:
    """The opening of a conversation, or one of its turns."""

    messages: list[Message]
    effects: list[Effect]
    withheld: list[str]
    """The texts and mails that would have gone out."""
    faults: list[str]
    by_model: list[ModelWork]


@dataclass
class Played:
    at: datetime
    state: ConversationResult
    verified: bool = False
    awaits_approval: bool = False
    moments: list[Moment] = field(default_factory=list)


class Preview:
    def __init__(self, sandbox: Sandbox, script: Script) -> None:
        self._sandbox = sandbox
        self._cast = script.customers, script.tools
        self._steps: list[Step] = []
        self._simulator: Simulator | None = None
        self._memories: dict[str, Held] = {}
        self._seen: Held = {}
        self._sent = 0
        self._explained: set[str] = set()
        self.played: list[Played] = []

    def leads_to(self, script: Script) -> bool:
        return self._cast == (script.customers, script.tools) and self._steps == script.steps[: len(self._steps)]

    async def catch_up(self, script: Script) -> None:
        for step in script.steps[len(self._steps) :]:
            if isinstance(step, Conversation):
                await self._begin(step)
            elif simulator := self._simulator:
                said, faults = len(simulator.messages), len(simulator.faults)
                await simulator.take(step)
                await self._observe(simulator, said, faults)
            self._steps.append(step)

    async def _begin(self, conversation: Conversation) -> None:
        if self._simulator:
            self.played[-1].state = await self._simulator.finish()
        simulator = self._simulator = await self._sandbox.begin(conversation)
        self._seen = self._memories.get(simulator.customer, {})
        self.played.append(Played(self._sandbox.clock.now(), await simulator.result()))
        await self._observe(simulator, 0, 0)

    async def _observe(self, simulator: Simulator, said: int, faults: int) -> None:
        visit, played = simulator.visit(), self.played[-1]
        with self._sandbox.application.store.reading() as memory:
            self._memories[simulator.customer] = own = held(memory, simulator.scope(memory))
            now = own | held(memory, visit.scope) | happened(memory, visit)
            events = [event for event in memory.log.events(visit) if event.id not in self._explained]
            work = model_work(memory, visit, events)
        self._explained |= work.keys()
        by_model = [work[event.id] for event in events if event.id in work]
        effects, self._seen = differences(self._seen, now), now
        # A code differs each time that the script is played, so it is of no use to the reader.
        sent, self._sent = self._sandbox.outbox.sent[self._sent :], len(self._sandbox.outbox.sent)
        withheld = [f"To {to}: {re.sub(CODE, '••••••', text)}" for to, text in sent]
        played.moments.append(Moment(simulator.messages[said:], effects, withheld, simulator.faults[faults:], by_model))
        played.state, played.verified = await simulator.result(), isinstance(visit.scope, CustomerScope)
        played.awaits_approval = any(effect.status == "awaiting_approval" for effect in now.values())
