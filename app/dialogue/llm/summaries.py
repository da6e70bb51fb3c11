"""Adds a model's lines to the summary of a conversation that has ended. Each restates one message, and goes with it.

Recall does not search these lines.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import BaseModel, JsonValue

from app.dialogue import commands as c
from app.dialogue.context import bare_context
from app.dialogue.llm.client import LanguageModel, Prompt, as_data, list_of, object_of, text_of
from app.dialogue.llm.prompts import load_instructions
from app.dialogue.llm.providers import LanguageModels
from app.dialogue.llm.sentence_checks import SentenceChecks, is_english
from app.dialogue.reading import Reader
from app.worker.handlers import Handler
from handover.store import Memory, Store
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.conversations.events import Author, Event
from memory.conversations.summaries import SummaryLine
from memory.db.outbox import Job, JobKind
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId
from memory.kit.words import shortened

MAX_LINES = 3
MAX_MESSAGES = 20
MAX_ITEM_CHARS = 600
FEWEST_WORDS = 20
"""Below this, the written summary has said it all."""
WHEN_BUSY = timedelta(seconds=5)
_TELLS = (c.ReportProblem, c.AskQuestion, c.RequestAction)


class _Line(BaseModel):
    source: int
    text: str


class _Lines(BaseModel):
    lines: list[_Line]


@dataclass(frozen=True)
class _Material:
    visit: Visit
    said: list[tuple[Event, str]]
    erasures: int


class Summariser:
    def __init__(self, store: Store, reader: Reader, models: LanguageModels, checks: SentenceChecks) -> None:
        self._store = store
        self._reader = reader
        self._models = models
        self._instructions = load_instructions().summary
        self._checks = checks
        self._busy = False

    def handlers(self) -> list[Handler]:
        return [Handler(JobKind.SUMMARISE, self.summarise)]

    async def queue(self, job: Job, wait: timedelta = timedelta()) -> None:
        """Have the conversation that is this job's subject summarised."""
        if not await self._model_for(job):
            return
        kind = JobKind.SUMMARISE
        await self._store.write(
            lambda memory: memory.outbox.add_for(job.tenant, kind, job.subject, at=memory.now + wait)
        )

    async def summarise(self, job: Job) -> None:
        """One at a time, so that a slow model never keeps a code or a refund waiting for a job runner."""
        if self._busy:
            await self.queue(job, WHEN_BUSY)
            return
        self._busy = True
        try:
            model = await self._model_for(job)
            if model and (material := await self._store.read(lambda memory: self._material(memory, job))):
                answer, call = await model.ask(self._prompt(material), _Lines)
                lines = await self._store.in_thread(lambda: list(self._faithful(material, answer)))
                call = replace(call, outcome=Outcome.REFUSED) if answer and answer.lines and not lines else call
                await self._store.write(lambda memory: _keep(memory, material, lines, call))
        finally:
            self._busy = False

    async def _model_for(self, job: Job) -> LanguageModel | None:
        return await self._models.of(await self._store.read(lambda memory: memory.tenants.with_id(job.tenant)))

    def _material(self, memory: Memory, job: Job) -> _Material | None:
        try:
            visit = memory.visits.get(memory.tenants.with_id(job.tenant), ConversationId(job.subject))
        except NotFound:
            return None
        scope = visit.scope
        if not isinstance(scope, CustomerScope) or scope.confined_to or memory.summaries.is_worded(visit):
            return None
        own = [event for event in memory.log.events(visit) if event.author is Author.CUSTOMER and event.text]
        # A summary never holds a fact's value, which may be replaced or expire before it does.
        fields = memory.policies.current(scope).fields
        gave_facts = {fact.source for field in fields for fact in memory.facts.history(scope, field)}
        told = [(e, self._told(memory, visit, e)) for e in own[-MAX_MESSAGES:] if e.id not in gave_facts]
        said = [(event, text) for event, text in told if text and is_english(text)]
        is_long = sum(len(text.split()) for _, text in said) >= FEWEST_WORDS
        return _Material(visit, said, memory.llm_calls.erasures(scope)) if is_long else None

    def _told(self, memory: Memory, visit: Visit, event: Event) -> str:
        """Commands quote no greetings, moods or text that poses as an instruction. A remark may be about anybody."""
        context = bare_context(memory, visit, event.at)
        texts = [one.text for one in self._reader.read(event.text, context) if isinstance(one, _TELLS)]
        return shortened(context.policy.without_forbidden(". ".join(dict.fromkeys(texts))), MAX_ITEM_CHARS)

    def _prompt(self, material: _Material) -> Prompt:
        def lines(source: JsonValue) -> dict[str, JsonValue]:
            return object_of(lines=list_of(object_of(source=source, text=text_of(160)), MAX_LINES))

        return Prompt(
            Purpose.SUMMARY,
            self._instructions,
            as_data(said=[{"number": number, "text": text} for number, (_, text) in enumerate(material.said, 1)]),
            lines({"type": "integer"}),
            lines({"type": "integer", "enum": [*range(1, len(material.said) + 1)]}),
        )

    def _faithful(self, material: _Material, answer: _Lines | None) -> Iterator[SummaryLine]:
        said = dict(enumerate(material.said, 1))
        for line in {one.text: one for one in answer.lines[:MAX_LINES]}.values() if answer else ():
            if line.source in said:
                event, text = said[line.source]
                if not self._checks.misreports(line.text, text):
                    yield SummaryLine(line.text, event.id)


def _keep(memory: Memory, material: _Material, lines: list[SummaryLine], call: Call) -> None:
    visit = material.visit
    if lines:
        try:
            is_unchanged = memory.visits.again(visit) == visit
        except NotFound:
            is_unchanged = False
        if not is_unchanged or memory.llm_calls.erasures(visit.scope) != material.erasures:
            call = replace(call, outcome=Outcome.LATE)
        elif memory.summaries.add_worded(visit, lines):
            call = replace(call, outcome=Outcome.USED)
    memory.llm_calls.note(visit.scope, visit.conversation, [call])
