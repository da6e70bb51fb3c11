"""Handover on a call: the queue and the dialogue, as the phone line needs them."""

from contextlib import AbstractContextManager, suppress
from functools import partial

from app.dialogue.commands import Affirm, AskRepeat, Social
from app.dialogue.context import bare_context
from app.dialogue.engine import Engine
from app.dialogue.flows.handover import call_back
from app.dialogue.spoken.playback import never_played
from app.dialogue.spoken.vocabulary import vocabulary
from app.dialogue.state import State
from channels.voice_port import EarlySpeech, Rep, Standing
from handover.brief.builder import top_lines
from handover.queue.queue import Handover, Reason, Status, queue_topic
from handover.routing.reps import Presence
from handover.store import Memory, Store
from memory.conversations.calls.calls import Call, Step
from memory.identity.addresses import Address
from memory.identity.scopes import AnyScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, StaffId


class QueueCallHandover:
    def __init__(self, store: Store, engine: Engine) -> None:
        self.store = store
        self._engine = engine

    def topic(self, scope: AnyScope) -> str:
        return queue_topic(scope)

    def early_speech(self, conversation: ConversationId) -> AbstractContextManager[EarlySpeech]:
        return self._engine.listeners.on(conversation)

    def standing(self, memory: Memory, visit: Visit) -> Standing | None:
        queue = memory.queue
        if (handover := queue.current(visit)) is None:
            return None
        # One who was told not to wait is not on hold, unless a rep takes the call all the same.
        if not handover.staff_name and not handover.on_the_line:
            return None
        prospect, rep = queue.prospect(visit), _rep(memory, visit, handover)
        hopeless = not rep and (prospect.nobody_there or handover.status is Status.OUTSIDE or queue.nobody_left(visit))
        return Standing(prospect.place, hopeless, rep)

    def brief(self, memory: Memory, visit: Visit) -> list[str]:
        """Return the few lines that a rep must hear first."""
        handover = memory.queue.current(visit)
        lines = top_lines(memory, visit, handover) if handover else ()
        return [memory.speech_mask.masked(visit.scope, line.text) for line in lines]

    def accept(self, memory: Memory, visit: Visit, rep: StaffId) -> None:
        """Raise `Refused` if a colleague has the conversation."""
        memory.queue.claim(memory.reps.scope(visit.scope, rep), visit)

    def pass_over(self, memory: Memory, visit: Visit, rep: StaffId) -> None:
        queue = memory.queue
        handover = queue.current(visit)
        if handover and handover.staff == rep:
            queue.put_back(visit, "not_connected")
        elif handover and handover.offered_to == rep:
            with suppress(NotFound):
                queue.decline(memory.reps.scope(visit.scope, rep), visit)

    def offer_callback(self, memory: Memory, visit: Visit) -> None:
        if (handover := memory.queue.current(visit)) and not handover.callback and not visit.held_by:
            self._engine.interject(memory, visit, call_back)

    def book_callback(self, memory: Memory, visit: Visit, number: Address) -> None:
        """Book one for a caller whom the assistant could not serve."""
        memory.log.end(visit)
        visit = memory.visits.again(visit)
        memory.queue.open(visit, Reason.MISSED_CALL, None)
        promise = self._engine.services.languages.of(memory, visit).line("callback_for_a_missed_call", visit.channel)
        memory.callbacks.book(visit, promise, number=number)

    def vocabulary(self, memory: Memory, visit: Visit) -> tuple[str, ...]:
        return vocabulary(memory, visit)

    def awaits_consent(self, memory: Memory, visit: Visit) -> bool:
        awaiting = State.load(visit.state).awaiting
        return awaiting is not None and awaiting.seeks_consent

    def only_agrees(self, memory: Memory, visit: Visit, words: str) -> bool:
        commands = self._engine.services.reader.read(words, bare_context(memory, visit, memory.now))
        return bool(commands) and all(one in (Affirm(), Social("acknowledge"), Social("thank")) for one in commands)

    def asks_again(self, memory: Memory, visit: Visit, words: str) -> bool:
        commands = self._engine.services.reader.read(words, bare_context(memory, visit, memory.now))
        return [command for command in commands if not isinstance(command, Social)] == [AskRepeat()]

    async def sweep(self) -> None:
        """End the calls that ended without word, such as those of a process that died."""
        for call in await self.store.read(lambda memory: memory.calls.lapsed()):
            await self.store.write(partial(self._end, call=call))

    def _end(self, memory: Memory, call: Call) -> None:
        visit = memory.visits.get(call.tenant, call.conversation) if call.conversation else None
        if memory.calls.move(call, Step.OVER, peer=None) and visit and not call.returned:
            if call.has_unplayed:
                never_played(memory, visit, self._engine.services.languages.of(memory, visit), call.heard)
            memory.log.end(visit)
            memory.queue.touch(visit)


def _rep(memory: Memory, visit: Visit, handover: Handover) -> Rep | None:
    if handover.outside and handover.staff_name:
        return Rep(StaffId(handover.outside), handover.staff_name, None, holds=True, gone=False)
    wanted = handover.staff or handover.offered_to
    rep = next((rep for rep in memory.reps.all(visit.scope) if rep.id == wanted), None) if wanted else None
    if rep is None:
        return None
    phone = rep.profile.phone if rep.presence is Presence.ON_CALL else None
    return Rep(rep.id, rep.name, phone, holds=handover.staff is not None, gone=rep.presence is Presence.OFFLINE)
