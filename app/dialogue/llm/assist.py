"""The model's part in one turn, all of which comes before the turn's transaction."""

from dataclasses import dataclass, field, replace

import structlog

from app.dialogue.commands import Command
from app.dialogue.llm.client import LanguageModel
from app.dialogue.llm.comparison import ReadingComparison
from app.dialogue.llm.providers import LanguageModels
from app.dialogue.llm.reading import AsRead, ModelReader, Understood
from app.dialogue.reading import Context
from app.dialogue.turn import DialogueServices, Turn
from handover.store import Memory, Store
from memory.audit.llm_calls import Call, Outcome
from memory.conversations.events import Event
from memory.identity.visits import Visit
from memory.records.records import SystemOfRecord

log = structlog.get_logger()


@dataclass
class LlmResult:
    visit: Visit
    said: Event
    commands: list[Command]
    erasures: int | None = None
    understood: list[Understood] = field(default_factory=list)
    """The message in hand, or after a code those that waited for it."""
    model: LanguageModel | None = None
    """The reply is written with it too, within the same time."""
    late: bool = False

    def still_holds(self, memory: Memory) -> bool:
        """Whether the conversation is as it was when the model was asked."""
        if self.erasures is None:
            self.erasures = memory.llm_calls.erasures(self.visit.scope)
        said = memory.log.message(self.visit.scope, self.said.id)
        is_unchanged = (
            said is not None and said.text == self.said.text and memory.visits.again(self.visit) == self.visit
        )
        self.late |= not is_unchanged or memory.llm_calls.erasures(self.visit.scope) != self.erasures
        return not self.late

    def keep_reading(self, turn: Turn) -> None:
        for one in self.understood:
            if one.reading:
                turn.memory.llm_calls.keep_reading(self.visit, one.said, one.reading)
            if one.reading and one.reading.used:
                turn.readings = {**turn.readings, one.said.id: one.commands}

    @property
    def calls(self) -> list[Call]:
        return [
            _came_to(Outcome.LATE if self.late else Outcome.USED, call)
            if self.late or (one.reading and one.reading.used)
            else call
            for one in self.understood
            for call in one.calls
        ]


class LlmAssist:
    def __init__(
        self, store: Store, records: SystemOfRecord, models: LanguageModels, comparison: ReadingComparison
    ) -> None:
        self._store = store
        self._records = records
        self._models = models
        self._hearing = comparison

    def has_a_model(self, memory: Memory, visit: Visit) -> bool:
        return self._models.has_one(memory, visit.scope)

    async def advise(
        self, visit: Visit, said: Event, local: list[Command], context: Context | None, services: DialogueServices
    ) -> LlmResult:
        """Whatever goes wrong here, the turn goes on with what the trained reader found.

        A message that gave a right code has no `context`, and is never sent.
        """
        advice = LlmResult(visit, said, local)
        try:
            if model := await self._models.for_turn(visit):
                advice.model = model
                reader = ModelReader(
                    self._store, self._records, self._hearing, model, services, visit, advice.still_holds
                )
                if context is None:
                    advice.understood = await reader.read_what_waited()
                else:
                    advice.understood = [await reader.read(said, local, context)]
                    advice.commands = advice.understood[0].commands
        except Exception:
            log.exception("model_advice_failed", conversation=visit.conversation, message=said.id)
        return advice

    def services_within(self, services: DialogueServices, memory: Memory, visit: Visit) -> DialogueServices:
        return replace(services, reader=AsRead(services.reader, memory, visit))

    async def account_for(self, advice: LlmResult) -> None:
        """In a transaction of its own, so that tokens are counted even when the turn is not taken."""
        if calls := advice.calls:
            await self._store.write(lambda memory: memory.llm_calls.note(advice.visit.scope, advice.said.id, calls))


def _came_to(outcome: Outcome, call: Call) -> Call:
    return replace(call, outcome=outcome) if call.outcome is Outcome.UNUSED else call
