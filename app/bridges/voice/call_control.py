"""Decides what the carrier does next with a call: stream it, ring a rep, forward it, or take a number to call back."""

from contextlib import suppress

import phonenumbers
import structlog

from app.bridges.voice.admission import CallAdmission
from app.bridges.voice.handover import QueueCallHandover
from channels.port import Arrival
from channels.voice.options import VoiceOptions
from channels.voice.policy import (
    Asking,
    AskNumber,
    Brief,
    Connect,
    Forward,
    HangUp,
    Instruction,
    OfferCallback,
    Ring,
    Stopping,
    SwitchedOff,
    Whisper,
)
from channels.voice_port import Rep
from handover.store import Memory
from memory.conversations.calls.calls import Call, Step
from memory.conversations.calls.numbers import callable_number
from memory.conversations.events import Channel
from memory.identity.addresses import Address
from memory.kit.errors import Conflict, Refused, TooMany

_DONE = (Step.ENDING, Step.OVER)
_MOST_BREAKS = 2
_NUMBER_ATTEMPTS = 3


class CallControl:
    """Of one tenant, for one request."""

    def __init__(
        self, call_handover: QueueCallHandover, admission: CallAdmission, options: VoiceOptions, tenant: str
    ) -> None:
        self._call_handover, self._store, self._admission = call_handover, call_handover.store, admission
        self._options, self._prompts, self._tenant = options, options.prompts, tenant

    async def answer(self, asking: Asking, agent: str | None) -> Instruction:
        agent = agent or await self._store.read(lambda memory: self._agent_of(memory, asking.called))
        try:
            arrival = Arrival(self._tenant, Channel.PHONE, claimed=asking.caller, agent=agent)
            return Connect(await self._admission.answer(arrival, asking.sid, asking.called), leg=1)
        except (TooMany, SwitchedOff, Stopping) as refusal:
            structlog.get_logger().warning("call turned away", reason=type(refusal).__name__)
            return await self._elsewhere(asking, str(refusal), in_mid_call=False)

    async def stream_closed(self, asking: Asking, leg: int) -> Instruction:
        call = await self._call(asking)
        if call and call.leg == leg:
            call = await self._admission.settled(call)
        if call is None or call.step in _DONE or asking.hung_up:
            return await self._hang_up(call)
        if call.leg != leg or call.step is Step.BRIDGED:
            return await self._as_before(call)
        if call.step is Step.RINGING:
            return await self._ring(call)
        if call.step is Step.FAILED or call.breaks >= _MOST_BREAKS or self._admission.draining.is_set():
            await self._admission.give_up(call)
            return await self._elsewhere(asking, self._prompts.failed, in_mid_call=True)
        # Its process is stopping or has died, or the stream never arrived. Any other process can go on from the log.
        return await self._reconnect(call, staff=None, breaks=call.breaks + (call.step is not Step.MOVING))

    async def brief(self, call_id: str, leg: int) -> Instruction:
        def read(memory: Memory) -> Instruction:
            if (call := self._ringing(memory, call_id, leg)) is None:
                return _goodbye(self._prompts.too_late)
            return Whisper(memory.tenants.describe(call.tenant).name, call.id, leg)

        return await self._store.read(read)

    async def take(self, asking: Asking, call_id: str, leg: int) -> Instruction:
        def join(memory: Memory) -> list[str]:
            call = self._ringing(memory, call_id, leg)
            if not call or not call.staff or (visit := memory.visits.get(call.tenant, call.conversation)).ended_at:
                raise Conflict("The caller has gone.")
            self._call_handover.accept(memory, visit, call.staff)
            memory.calls.move(call, Step.BRIDGED)
            return self._call_handover.brief(memory, visit)

        if asking.digits != "1":
            return _goodbye()
        try:
            return Brief(await self._store.write(join))
        except Refused:
            return _goodbye(self._prompts.too_late)

    async def rung(self, asking: Asking, leg: int) -> Instruction:
        call = await self._call(asking)
        if call and call.leg != leg and not asking.hung_up:
            return await self._as_before(call)
        # Twilio reports a declined whisper as "completed". Only DialBridged says that the two have spoken.
        if call is None or call.step in _DONE or asking.bridged:
            return await self._hang_up(call)

        def pass_over(memory: Memory) -> None:
            if call.staff and (call.step is Step.BRIDGED or not asking.hung_up):
                self._call_handover.pass_over(memory, memory.visits.get(call.tenant, call.conversation), call.staff)

        await self._store.write(pass_over)
        return await self._hang_up(call) if asking.hung_up else await self._reconnect(call, misses=call.misses + 1)

    async def forwarded(self, asking: Asking) -> Instruction:
        return _goodbye() if asking.bridged or asking.hung_up else OfferCallback(self._prompts.unanswered)

    async def callback(self, asking: Asking, attempt: int) -> Instruction:
        if asking.hung_up or (not attempt and asking.digits not in ("0", "1")):
            return _goodbye(self._prompts.call_later)
        number = await self._store.write(lambda m: self._book(m, asking, asking.digits if attempt else asking.caller))
        if number:
            national = str(phonenumbers.parse(number.value).national_number)
            return _goodbye(self._prompts.callback_booked.format(number=" ".join(national)))
        if attempt >= _NUMBER_ATTEMPTS:
            return _goodbye(self._prompts.not_a_number, self._prompts.call_later)
        return AskNumber(attempt + 1)

    async def returned(self, call_id: str, status: str) -> None:
        call = await self._store.read(lambda m: m.calls.get(m.tenants.named(self._tenant), call_id))
        if call and call.returned and call.step is not Step.OVER:
            unanswered = status if status in ("busy", "no-answer") else "failed"
            await self._admission.end(call, outcome="answered" if call.step is Step.LIVE else unanswered)

    def _agent_of(self, memory: Memory, called: str | None) -> str | None:
        tenant = memory.tenants.named(self._tenant)
        number = memory.phone_numbers.find(tenant, called) if called else None
        # The agent may have been removed since the number was added.
        return number.agent if number and number.agent in memory.agents.current(tenant).agents else None

    async def _call(self, asking: Asking) -> Call | None:
        return await self._store.read(lambda m: m.calls.with_sid(m.tenants.named(self._tenant), asking.sid))

    def _ringing(self, memory: Memory, call_id: str, leg: int) -> Call | None:
        call = memory.calls.get(memory.tenants.named(self._tenant), call_id)
        return call if call and call.leg == leg and call.step in (Step.RINGING, Step.BRIDGED) else None

    async def _ring(self, call: Call) -> Instruction:
        def choose(memory: Memory) -> Rep | None:
            standing = self._call_handover.standing(memory, memory.visits.get(call.tenant, call.conversation))
            rep = standing.rep if standing else None
            return rep if rep and rep.phone and memory.calls.move(call, Step.RINGING, staff=rep.id) else None

        # While the caller was being told, a rep at the desk may have taken the call.
        if (rep := await self._store.write(choose)) and rep.phone:
            return Ring(rep.phone, call.number, call.id, call.leg)
        return await self._reconnect(call)

    async def _reconnect(self, call: Call, **changes: object) -> Instruction:
        return Connect(await self._admission.reconnect(call, **changes), call.leg + 1)

    async def _as_before(self, call: Call) -> Instruction:
        """Twilio asks again when an answer is lost on its way."""
        if call.step is not Step.CONNECTING:
            raise Conflict("This call has moved on.")
        return Connect(await self._store.read(lambda memory: memory.calls.token(call)), call.leg)

    async def _hang_up(self, call: Call | None) -> Instruction:
        if call and call.step not in _DONE:
            await self._admission.give_up(call)
        return _goodbye()

    async def _elsewhere(self, asking: Asking, apology: str, *, in_mid_call: bool) -> Instruction:
        staying = not self._admission.draining.is_set()
        if number := await self._admission.fallback(self._tenant, asking.called):
            return Forward(number, asking.own_caller_id, apology if in_mid_call else None, follow_up=staying)
        return OfferCallback(apology) if staying else _goodbye(apology, self._prompts.call_later)

    def _book(self, memory: Memory, asking: Asking, given: str | None) -> Address | None:
        tenant, book = memory.tenants.named(self._tenant), memory.calls
        if (number := callable_number(given or "", memory.tenants.describe(tenant).region)) is None:
            return None
        memory.lock(f"call/{asking.sid}")
        visit = None
        if call := book.with_sid(tenant, asking.sid):
            with suppress(Refused):
                visit = memory.visits.get(tenant, call.conversation)
        if visit is None:
            version = memory.policies.version(tenant)
            visit = memory.visits.start(tenant, Channel.PHONE, policy_version=version, claimed=number)
        if call is None:
            book.add(tenant, Step.OVER, sid=asking.sid, number=asking.called, conversation=visit.conversation)
        self._call_handover.book_callback(memory, visit, number)
        return number


def _goodbye(*last_words: str) -> HangUp:
    return HangUp(last_words)
