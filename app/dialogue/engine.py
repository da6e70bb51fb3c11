"""Takes each acknowledged message through one turn."""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Literal

import structlog

from app.dialogue import commands as c
from app.dialogue import dispatch
from app.dialogue.commands import Command
from app.dialogue.context import context_of
from app.dialogue.flows import agenda, greeting, handover, mail, observing
from app.dialogue.llm.assist import LlmAssist, LlmResult
from app.dialogue.llm.early_speech import Listeners
from app.dialogue.llm.writer import Draft, WordsNeeded, Writer
from app.dialogue.procedures.look_ups import Answers, with_look_ups
from app.dialogue.reading import Context, RepWords
from app.dialogue.resolution.context import anticipate
from app.dialogue.resolution.turn_searches import TurnSearches
from app.dialogue.retries import is_tried_again
from app.dialogue.spoken.pace import recall_pace
from app.dialogue.spoken.speculation import Memo, Speculation, Speculations
from app.dialogue.state import Question, State
from app.dialogue.turn import DialogueServices, Turn
from app.metrics import Metrics
from handover.queue.queue import Reason
from handover.store import Memory, Store
from memory.conversations.events import Author, Channel, Event, Expecting, Kind
from memory.conversations.log import Pending
from memory.identity.codes import CodeResult
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.kit.errors import Unavailable
from memory.kit.ids import ConversationId, MessageId, TenantId
from memory.knowledge.gaps import FAULT
from memory.knowledge.searches import Searches
from memory.records.records import Record, RecordsDown, SystemOfRecord

_SURE = 0.85

Stage = Literal["read", "finish"]
InLine = Callable[[Stage], AbstractAsyncContextManager[object]]
"""Entered for as long as a turn holds one of the store's threads."""

log = structlog.get_logger()


@dataclass(frozen=True)
class _Prepared:
    """A message as understood before its turn's transaction, so that no other writer waits for that."""

    visit: Visit
    pending: Pending
    context: Context
    meaning: list[Command] | RepWords
    services: DialogueServices
    """They remember the comparisons that were made for this message."""
    searches: TurnSearches
    memo: Memo
    draft: Draft | None = None
    is_a_request: bool = False
    has_a_model: bool = False


class Engine:
    def __init__(
        self,
        store: Store,
        services: DialogueServices,
        records: SystemOfRecord,
        metrics: Metrics,
        llm_assist: LlmAssist | None = None,
        writer: Writer | None = None,
    ) -> None:
        self._store = store
        self._services = services
        self._records = records
        self._metrics = metrics
        self._llm_assist = llm_assist
        self._writer = writer
        self.listeners = writer.listeners if writer else Listeners()
        self.speculations = Speculations(store, self._likely_reply)

    def greet(self, memory: Memory, visit: Visit) -> None:
        if visit.proof:
            memory.log.mark(visit, Kind.VERIFIED)
            recall_pace(memory, visit)
        greeting.greet(memory, visit, self._services.languages.of(memory, visit))

    @property
    def services(self) -> DialogueServices:
        return self._services

    def interject(self, memory: Memory, visit: Visit, flow: Callable[[Turn], object]) -> None:
        """Have the assistant speak out of turn."""
        events = memory.log.events(visit)
        said = next((event for event in reversed(events) if event.author is Author.CUSTOMER), events[-1])
        turn = self._turn(memory, visit, said, None)
        turn.state.awaiting = None
        flow(turn)
        dispatch.close_turn(turn)
        _write_turn(turn)

    def welcome(self, visit: Visit) -> None:
        """Go on with a conversation whose visitor has signed in on the site meanwhile."""
        with_look_ups(self._records, partial(self._welcome, visit, self._records_of(visit)))

    def _welcome(self, visit: Visit, records: list[Record] | None, answers: Answers) -> None:
        with self._store.writing() as memory:
            visit = memory.visits.again(visit)
            last = memory.log.events(visit)[-1]
            turn = self._turn(memory, visit, last, records)
            turn.state.awaiting, turn.answers = None, answers
            dispatch.welcome(turn)
            if not turn.silent:
                dispatch.finish_advice(turn)
                agenda.resume(turn)
                dispatch.close_turn(turn)
            _write_turn(turn)

    async def answer(self, tenant: TenantId, conversation: ConversationId, in_line: InLine) -> None:
        """Answer every pending message of a conversation, in order. Any process may call this, at any time."""
        sent_to_llm, more = None, True
        while more and (prepared := await self._next(tenant, conversation, in_line)):
            visit, said, meaning = prepared.visit, prepared.pending.event, prepared.meaning
            code = prepared.pending.code_result
            # A message comes round again when the model's answer to it was late, and is then answered without one.
            for_the_model = prepared.has_a_model and said.id != sent_to_llm and code in (None, CodeResult.VERIFIED)
            for_the_model &= not (visit.held_by or visit.ended_at)
            if self._llm_assist and for_the_model and isinstance(meaning, list):
                sent_to_llm, context = said.id, None if code else prepared.context
                llm_result = await self._llm_assist.advise(visit, said, meaning, context, prepared.services)
                try:
                    more = await self._run_with_writer(prepared, llm_result, in_line)
                finally:
                    await self._llm_assist.account_for(llm_result)
            else:
                more = await self._run_with_writer(prepared, None, in_line)

    async def _next(self, tenant: TenantId, conversation: ConversationId, in_line: InLine) -> _Prepared | None:
        memo = await self.speculations.take(conversation)
        async with in_line("read"):
            return await self._store.in_thread(partial(self._prepare, tenant, conversation, memo))

    async def _run_with_writer(self, prepared: _Prepared, llm_result: LlmResult | None, in_line: InLine) -> bool:
        """Take the turn, and again each time that it has been rolled back for the model to write."""
        writer, visit, said, draft = self._writer, prepared.visit, prepared.pending.event, None
        if writer and llm_result:
            read_as = next((one.language for one in llm_result.understood if one.said == said), "")
            draft = writer.draft(visit, said, llm_result.model, read_as)
        elif writer and prepared.pending.code_result:
            draft = await writer.draft_unread(visit, said)

        async def finish() -> bool:
            async with in_line("finish"):
                return await self._store.in_thread(partial(self._transact, replace(prepared, draft=draft), llm_result))

        if writer is None or draft is None:
            return await finish()
        try:
            while True:
                try:
                    return await finish()
                except WordsNeeded as needed:
                    await writer.write(draft, needed.wanted)
        finally:
            await writer.conclude(draft)

    def _prepare(self, tenant: TenantId, conversation: ConversationId, memo: Memo) -> _Prepared | None:
        while True:
            with self._store.reading() as memory:
                visit = memory.visits.get(memory.tenants.with_id(tenant), conversation)
                if (pending := memory.log.next_pending(visit)) is None:
                    return None
                try:
                    with self._remembering(visit, memo):
                        return self._read(memory, visit, pending, memo)
                except Unavailable:
                    raise
                except Exception:
                    log.exception("turn_failed", conversation=conversation, message=pending.event.id)
            self._apologise(visit, pending)

    @contextmanager
    def _remembering(self, visit: Visit, memo: Memo) -> Iterator[None]:
        haste = self._services.matcher.encoder.in_haste(memo.runs) if visit.channel is Channel.PHONE else nullcontext()
        with self._store.embedder.once_each(memo.embedded), haste:
            yield

    def _likely_reply(self, speculation: Speculation) -> str | None:
        """Take a turn that may never come, in a dry run, as far as it needs no system outside."""
        with self._store.dry_run() as memory:
            visit, pending = speculation.as_if_heard(memory)
        with self._store.reading() as memory, self._remembering(visit, speculation.memo):
            prepared = self._read(memory, visit, pending, speculation.memo)
            are_outside = memory.agents.current(visit.scope).has_outside_records
        needs_records = prepared.is_a_request or _may_need_records(visit, pending, prepared.meaning)
        awaiting = State.load(visit.state).awaiting
        if speculation.is_over or (awaiting and awaiting.seeks_consent) or isinstance(prepared.meaning, RepWords):
            return None
        if prepared.has_a_model or (needs_records and are_outside):
            return None
        records = self._records_of(visit) if needs_records else None
        commands = prepared.meaning

        def attempt() -> str | None:
            with self._store.dry_run() as memory:
                visit, pending = speculation.as_if_heard(memory)
                memory.log.claim(pending)
                turn = self._turn(memory, visit, pending.event, records, prepared.services)
                with prepared.searches.deferring():
                    dispatch.take_turn(turn, commands, None)
                return None if turn.silent else memory.speech_mask.masked(turn.scope, turn.text)

        with self._remembering(visit, speculation.memo):
            return prepared.searches.until_none_is_deferred(attempt)

    def _read(self, memory: Memory, visit: Visit, pending: Pending, memo: Memo) -> _Prepared:
        said, context = pending.event, context_of(memory, visit, pending.event.at)
        matcher = self._services.matcher
        searches = TurnSearches(matcher.search)
        services = replace(
            self._services, matcher=matcher.for_one_turn(searches), searches=Searches(matcher.encoder.each)
        )
        prepared = _Prepared(visit, pending, context, [], services, searches, memo)
        if said.author is Author.REP:
            return replace(prepared, meaning=services.reader.read_rep(said.text, context))
        # The few words around a code are "it is" and the like.
        commands = (
            [] if pending.code_result and len(said.text.split()) < 8 else services.reader.read(said.text, context)
        )
        is_a_request = anticipate(Turn(services, memory, visit, said, State.load(visit.state), []), commands)
        has_a_model = self._llm_assist is not None and self._llm_assist.has_a_model(memory, visit)
        return replace(prepared, meaning=commands, is_a_request=is_a_request, has_a_model=has_a_model)

    def _transact(self, prepared: _Prepared, llm_result: LlmResult | None) -> bool:
        """Return whether a message may still be pending."""
        visit, pending, meaning = (
            prepared.visit,
            prepared.pending,
            llm_result.commands if llm_result else prepared.meaning,
        )
        try:
            needs_records = prepared.is_a_request or _may_need_records(visit, pending, meaning)
            records = self._records_of(visit) if needs_records else None

            def attempt(answers: Answers) -> bool:
                def take() -> bool:
                    with self._store.writing() as memory:
                        return self._apply(memory, replace(prepared, meaning=meaning), records, answers, llm_result)

                with self._remembering(visit, prepared.memo):
                    return prepared.searches.until_none_is_deferred(take)

            return with_look_ups(self._records, attempt, prepared.draft.answers if prepared.draft else None)
        except (Unavailable, WordsNeeded):
            # The message stays pending, and is answered once the database is back, or the model has written.
            raise
        except Exception:
            log.exception("turn_failed", conversation=visit.conversation, message=pending.event.id)
            self._apologise(visit, pending)
            return True

    def _records_of(self, visit: Visit) -> list[Record] | None:
        if visit.channel is Channel.EMAIL:
            with self._store.reading() as memory:
                visit = memory.mail_threads.as_sender(visit)
        try:
            return self._records.of(visit.scope) if isinstance(visit.scope, CustomerScope) else []
        except RecordsDown:
            return None

    def _apply(
        self,
        memory: Memory,
        prepared: _Prepared,
        records: list[Record] | None,
        answers: Answers,
        llm_result: LlmResult | None,
    ) -> bool:
        # Read again under the lock: a rep may have taken over, or an erasure have run, since the turn was prepared.
        visit = memory.visits.again(prepared.visit)
        if llm_result and not llm_result.still_holds(memory):
            return True
        if visit != prepared.visit or not memory.log.claim(prepared.pending):
            return True
        more = memory.log.goes_on_after(visit, prepared.pending.event)
        turn = self._turn(memory, visit, prepared.pending.event, records, prepared.services)
        turn.answers = answers
        if llm_result:
            llm_result.keep_reading(turn)
        with prepared.searches.deferring():
            if isinstance(prepared.meaning, RepWords):
                observing.hear_rep(turn, prepared.meaning, prepared.pending.staff)
            elif visit.channel is Channel.EMAIL:
                mail.take_turn(turn, prepared.meaning, prepared.pending.code_result)
            else:
                dispatch.take_turn(turn, prepared.meaning, prepared.pending.code_result)
        notes = prepared.draft.put_into(turn) if prepared.draft else []
        _write_turn(turn, prepared.pending.event.id, took := self._store.clock.now() - prepared.pending.event.at)
        if notes:
            memory.reply_notes.keep(turn.reply_id, notes, turn.policy)
        self._metrics.turns.labels(visit.channel).observe(took.total_seconds())
        return more

    def _turn(
        self,
        memory: Memory,
        visit: Visit,
        said: Event,
        records: list[Record] | None,
        services: DialogueServices | None = None,
    ) -> Turn:
        services = services or self._services
        services = self._llm_assist.services_within(services, memory, visit) if self._llm_assist else services
        return Turn(services, memory, visit, said, State.load(visit.state), records)

    def _apologise(self, visit: Visit, pending: Pending) -> None:
        if is_tried_again(self._store, visit, pending.event):
            raise Unavailable("The message stays pending.")
        with self._store.writing() as memory:
            visit = memory.visits.again(visit)
            if memory.log.claim(pending):
                memory.log.make_searchable(visit, pending.event)
                turn = self._turn(memory, visit, pending.event, None)
                turn.tell("fault", FAULT)
                handover.offer_person(turn, Reason.FAULT)
                dispatch.close_turn(turn)
                _write_turn(turn, pending.event.id)


def _may_need_records(visit: Visit, pending: Pending, meaning: list[Command] | RepWords) -> bool:
    """A slow system of record must not hold up a turn that has no use for it."""
    if isinstance(meaning, RepWords):
        return False
    state = State.load(visit.state)
    tasks = [task.question for task in (state.awaiting, *state.agenda) if task]
    free = not state.requests and {*tasks} <= {Question.ANYTHING_ELSE, Question.PROBLEM, Question.STEP}
    without = (c.Social, c.StateFact, c.AskFact, c.WantPerson, c.Forget, c.Unclear, c.Affirm, c.Deny)
    # What is only guessed to ask for a person may ask for a procedure.
    free = free and not any(isinstance(one, c.WantPerson) and one.confidence < _SURE for one in meaning)
    return bool(pending.code_result) or not free or not all(isinstance(command, without) for command in meaning)


def _write_turn(turn: Turn, reply_to: MessageId | None = None, took: timedelta | None = None) -> None:
    awaiting = turn.state.awaiting
    if turn.text and not turn.silent:
        asked = awaiting.expecting if awaiting and awaiting.put else Expecting.ANYTHING
        expecting = Expecting.NOTHING if turn.farewell else asked
        # A reply to a message that waited for proof rests on that message too, and must go when it does.
        sources = [*turn.sources, *turn.taken_up[1:]]
        turn.memory.log.reply(
            turn.visit, turn.reply_id, turn.text, to=reply_to, sources=sources, expecting=expecting, took=took
        )
    turn.memory.visits.save_state(turn.visit, turn.state.saved())
    if handover.is_queued(turn):
        turn.memory.queue.touch(turn.visit)
