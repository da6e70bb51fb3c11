"""A language model as the reader of a message. Where nothing that it gives stands, the trained reader's does.

The trained reader reads every message too, and both fill the same slots, so either can finish what the other began. The
model is asked once more when it wants a search, when the customer describes an option that was not yet shown, or when a
request has waited for a one-time code. A request that waited for a sign-in has its slots found by code.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.context import bare_context
from app.dialogue.flows import grounded_requests
from app.dialogue.llm.building import commands_kept, commands_of
from app.dialogue.llm.client import LanguageModel, Prompt
from app.dialogue.llm.company import instructions_for, programs_of
from app.dialogue.llm.comparison import Heard, ReadingComparison
from app.dialogue.llm.intents import SCHEMA, Proposals
from app.dialogue.llm.narrow_schema import narrow_schema
from app.dialogue.llm.view import View
from app.dialogue.procedures.look_ups import Answers, with_look_ups
from app.dialogue.reading import Context, Reader, RepWords
from app.dialogue.state import Request, State
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import DialogueServices, Turn
from handover.store import Memory, Store
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.audit.llm_readings import Reading
from memory.conversations.events import Channel, Event
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.records.records import Record, RecordsDown, SystemOfRecord

Result = TypeVar("Result")

MOST_READ_AGAIN = 2
SEARCH_CHARS = 200
_NEED_RECORDS = (c.RequestAction, c.AskRecord, c.AskIssue, c.AskPromise)


@dataclass
class Understood:
    said: Event
    commands: list[Command]
    """The trained reader's, unless the model's reading was used."""
    reading: Reading | None = None
    """None if the model gave no answer."""
    calls: list[Call] = field(default_factory=list)
    language: str = ""
    """The message's, as the model names it."""


@dataclass(frozen=True)
class _Look:
    """One call's worth of reading."""

    search: str = ""
    requests: Sequence[Request] | None = None


@dataclass
class ModelReader:
    """Reads for one turn. No call is made within a transaction."""

    store: Store
    system: SystemOfRecord
    comparison: ReadingComparison
    model: LanguageModel
    services: DialogueServices
    visit: Visit
    still_holds: Callable[[Memory], bool]
    _records: list[Record] | None = None
    _answers: Answers = field(default_factory=dict)

    async def read(self, said: Event, local: list[Command], context: Context) -> Understood:
        await self.store.in_thread(self._fetch_records)
        return await self._read(said, local, context, State.load(self.visit.state))

    async def read_what_waited(self) -> list[Understood]:
        """The visitor has just proved who they are, so what they asked for can now be matched to their records."""
        if not (waiting := await self.store.read(lambda memory: [*self._waiting(memory)][-MOST_READ_AGAIN:])):
            return []
        await self.store.in_thread(self._fetch_records)
        state = State.load(self.visit.state).model_copy(update={"awaiting": None, "agenda": []})
        found = [await self._read(*one, state) for one in waiting]
        for one in found:
            if not (one.reading and one.reading.used and any(isinstance(own, _NEED_RECORDS) for own in one.commands)):
                one.reading = None
        return found

    def _waiting(self, memory: Memory) -> Iterator[tuple[Event, list[Command], Context]]:
        for message in State.load(self.visit.state).need_proof:
            if said := memory.log.message(self.visit.scope, message):
                context = bare_context(memory, self.visit, said.at)
                before = AsRead(self.services.reader, memory, self.visit).read(said.text, context)
                if any(isinstance(one, _NEED_RECORDS) for one in before):
                    yield said, self.services.reader.read(said.text, context), context

    def _fetch_records(self) -> None:
        if self.visit.channel is Channel.EMAIL:
            with self.store.reading() as memory:
                self.visit = memory.mail_threads.as_sender(self.visit)
        try:
            self._records = self.system.of(self.visit.scope) if isinstance(self.visit.scope, CustomerScope) else []
        except RecordsDown:
            self._records = None

    async def _read(self, said: Event, local: list[Command], context: Context, state: State) -> Understood:
        heard = await self.store.in_thread(partial(self.comparison.heard, said, local, context))
        understood = Understood(said, local)
        look: _Look | None = _Look()
        while look and heard.shown:
            if (shown := await self._within(heard, state, partial(_shown, heard, look))) is None:
                break
            view, prompt = shown
            answer, call = await self.model.ask(prompt, Proposals)
            understood.calls.append(call)
            if answer is None:
                break
            understood.language = answer.language.lower().partition("-")[0]
            look = await self._within(heard, state, partial(self._judge, heard, look, view, answer, understood))
        return understood

    async def _within(self, heard: Heard, state: State, work: Callable[[Turn], Result]) -> Result | None:
        """Return None if a rep has taken over, or an erasure has run, since the turn began."""

        def attempt(answers: Answers) -> Result | None:
            with self.store.reading() as memory, self.store.embedder.once_each():
                if not self.still_holds(memory):
                    return None
                self._answers |= answers
                turn = Turn(self.services, memory, self.visit, heard.said, state, self._records, self._answers)
                turn.commands = heard.local
                return work(turn)

        return await self.store.in_thread(partial(with_look_ups, self.system, attempt))

    def _judge(
        self, heard: Heard, look: _Look, view: View, answer: Proposals, understood: Understood, turn: Turn
    ) -> _Look | None:
        """Return what a second look should add, if one is due."""
        view.turn = turn
        validated, corroboration = self.comparison.weigh(heard, view, answer)
        commands = commands_of(validated, heard.words, with_slots=turn.verified)
        is_refused = any(one.proposed.refused for one in validated)
        is_used = any(not isinstance(one, (c.Social, c.Unclear) if is_refused else ()) for one in commands)
        chosen = self.comparison.settled(heard, validated, commands if is_used else [], corroboration)
        proposed = [one.proposed for one in validated]
        understood.commands = chosen or corroboration.alone()
        understood.reading = Reading(given=view.given, proposed=proposed, searched=bool(look.search), used=bool(chosen))
        if not chosen and any(one.refused for one in proposed):
            understood.calls[-1] = replace(understood.calls[-1], outcome=Outcome.REFUSED)
        if look.requests is not None or heard.is_a_button:
            return None
        search = answer.search.strip()[:SEARCH_CHARS] if any(map(str.isalpha, answer.search)) else ""
        requests = [*_with_options_unseen(turn, view, chosen)]
        return _Look(search, requests) if search or requests else None


@dataclass(frozen=True)
class AsRead:
    """A reader for use inside a transaction. It asks no model, and knows what one made of a message before."""

    local: Reader
    memory: Memory
    visit: Visit

    def read(self, text: str, context: Context) -> list[Command]:
        kept = self.memory.llm_calls.reading(self.visit, text)
        return (commands_kept(kept, own_words(text)) if kept and kept.used else []) or self.local.read(text, context)

    def read_rep(self, text: str, context: Context) -> RepWords:
        return self.local.read_rep(text, context)


def _shown(heard: Heard, look: _Look, turn: Turn) -> tuple[View, Prompt]:
    view = View(turn, heard.shown, heard.context, search=look.search, requests=look.requests)
    return view, Prompt(Purpose.READING, instructions_for(turn), view.data, SCHEMA, narrow_schema(heard, view))


def _with_options_unseen(turn: Turn, view: View, commands: Sequence[Command]) -> Iterator[Request]:
    """Yield the requests for which the customer has described an option that the model could not yet pick."""
    programs, requests = programs_of(turn), list[Request]()
    for one in commands:
        if isinstance(one, c.RequestAction) and one.slots and one.action in programs:
            requests += grounded_requests.requests_in(turn, one, programs[one.action])
    if view.request and (details := [one for one in commands if isinstance(one, c.Inform)]):
        requests += grounded_requests.amended(turn, view.request, details)
    for request in (one for one in requests if one.action in programs):
        program = programs[request.action]
        listed = {node.slot for node in program.slots() if node.step.options and (request.record or not program.kind)}
        described = {one.slot for one in request.sayings if one.pinned and not one.picked and one.slot}
        seen = {slot for action, record, slot in view.offered if (action, record) == (request.action, request.record)}
        if any(slot.partition("/")[0] in listed for slot in described - seen):
            yield request
