"""Admits calls up to a limit, and hands each stream its leg. All that it knows of a call is in the database."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace

import structlog

from channels.port import Arrival, ConversationHandle
from channels.voice.leg import Leg
from channels.voice.options import VoiceOptions
from channels.voice.policy import Stopping, SwitchedOff
from channels.voice.rep_bridge import Peers
from channels.voice_port import PhoneAssistant
from memory.conversations.calls.calls import LEASE, Call, Step, call_topic
from memory.kit.errors import Conflict, NotFound, Refused, TooMany
from memory.store import Memory

# Of the time that a stopping process has, this much is kept for moving the calls that are left.
_TO_MOVE_SECONDS = 15
_FOR_THE_CARRIER_SECONDS = 3


class CallAdmission:
    def __init__(self, assistant: PhoneAssistant, options: VoiceOptions, draining: asyncio.Event) -> None:
        self._assistant, self._store, self._options = assistant, assistant.call_handover.store, options
        self.draining = draining
        self._peers = Peers(options.peer_host)
        self._expiries: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._peers.listening():
            yield
        # Their streams may yet reach another process. If not, the worker ends them.
        for task in self._expiries:
            task.cancel()

    async def tenant_of(self, called: str | None) -> str:
        return await self._store.read(lambda m: m.tenants.describe(m.phone_numbers.tenant_of(called or "")).slug)

    async def answer(self, arrival: Arrival, sid: str | None = None, number: str | None = None) -> str:
        """Take a line and return the token that claims it. Asking again for the same call gives the same token."""

        def take(memory: Memory) -> Call:
            tenant, book = memory.tenants.named(arrival.tenant), memory.calls
            in_use = book.lines_in_use()
            if sid and book.is_known(sid):
                if (call := book.with_sid(tenant, sid)) and call.step is Step.CONNECTING and call.leg == 1:
                    return call
                raise Conflict("This call has already been connected, or has expired.")
            if not memory.phone_numbers.line(tenant).on:
                raise SwitchedOff(self._options.prompts.unavailable)
            if in_use >= self._options.max_calls:
                raise TooMany(self._options.prompts.busy)
            return book.add(tenant, Step.CONNECTING, sid=sid, number=number)

        self._refuse_if_stopping()
        call = await self._store.write(take)
        try:
            # The key is the row's and not the carrier's. A signed webhook never expires, and a copy that is replayed
            # once the row has gone must not be given the first caller's conversation.
            line = await self._assistant.open(replace(arrival, key=call.id))
        except Refused:
            await self._store.write(lambda memory: memory.calls.drop(call))
            raise
        return await self._await_stream(call, conversation=line.conversation)

    async def reconnect(self, call: Call, **changes: object) -> str:
        """Return the token for the call's next stream."""
        return await self._await_stream(call, leg=call.leg + 1, peer=None, **changes)

    @asynccontextmanager
    async def claim(self, tenant: str, sid: str | None, token: str) -> AsyncIterator[Leg]:
        def take(memory: Memory) -> tuple[Leg, str]:
            book = memory.calls
            call = book.with_token(memory.tenants.named(tenant), token)
            # A returned call's stream can arrive before the carrier has told us the call's id.
            awaited = Step.RINGING if call and call.returned else Step.CONNECTING
            if call and call.step is awaited and (call.sid == sid or (call.returned and not call.sid)):
                line = line_of(memory, call)
                if live := book.move(call, Step.LIVE, peer=self._peers.address):
                    return Leg(live, line), book.peer_key(live)
            raise Refused("The stream token is wrong, expired or already used, or belongs to another call.")

        self._refuse_if_stopping()
        leg, key = await self._store.write(take)
        keeping = [asyncio.create_task(work(leg)) for work in (self._renew, self._move_before_stopping)]
        try:
            with self._peers.offering(key, leg.rep_bridge):
                yield leg
        except BaseException:
            leg.then = Step.FAILED if sid else Step.OVER
            raise
        finally:
            for task in keeping:
                task.cancel()
            await self._release(leg)
            await leg.rep_bridge.close()
            await asyncio.wait(keeping)
        if sid and self.draining.is_set():
            # The server stops once its last call's handler returns, and the carrier has yet to ask what comes next.
            await asyncio.sleep(min(_FOR_THE_CARRIER_SECONDS, self._options.let_go_seconds))

    async def settled(self, call: Call) -> Call:
        """Wait for the process that held the stream to let go of the call. One that has died never does."""
        return await self._after(call, self._options.let_go_seconds) if call.step is Step.LIVE else call

    async def end(self, call: Call, *, outcome: str = "") -> None:
        def move(start: Call, step: Step) -> Awaitable[Call | None]:
            return self._store.write(lambda memory: memory.calls.move(start, step, peer=None, outcome=outcome))

        if call.returned:
            await move(call, Step.OVER)
        # A process that dies between these leaves a call whose lease lapses, and the worker then ends it.
        elif ending := await move(call, Step.ENDING):
            await self._end_conversation(ending)
            await move(ending, Step.OVER)

    async def give_up(self, call: Call) -> None:
        """End a call whose stream may have gone without saying what it had played."""
        await self.end(call)
        await self._take_back_unplayed(call)

    async def fallback(self, tenant: str, called: str | None) -> str | None:
        own = await self._store.read(
            lambda memory: memory.phone_numbers.fallback_for(memory.tenants.named(tenant), called)
        )
        return own or self._options.fallback_number

    def _refuse_if_stopping(self) -> None:
        if self.draining.is_set():
            raise Stopping(self._options.prompts.unavailable)

    async def _await_stream(self, call: Call, **changes: object) -> str:
        def move(memory: Memory) -> tuple[Call, str]:
            book = memory.calls
            if (moved := book.move(call, Step.CONNECTING, **changes)) is None:
                raise Conflict("This call has already been connected, or has expired.")
            return moved, book.token(moved)

        moved, token = await self._store.write(move)
        self._expiries.add(expiry := asyncio.create_task(self._expire(moved)))
        expiry.add_done_callback(self._expiries.discard)
        return token

    async def _expire(self, call: Call) -> None:
        if await self._after(call, self._options.connect_seconds) is call:
            failed = await self._store.write(lambda memory: memory.calls.move(call, Step.FAILED))
            if failed:
                await self._end_conversation(failed)
                await self._take_back_unplayed(call)

    async def _take_back_unplayed(self, call: Call) -> None:
        if call.has_unplayed:
            with suppress(NotFound):
                line = await self._store.read(lambda memory: line_of(memory, call))
                await self._assistant.never_played(line, call.heard)

    async def _after(self, call: Call, seconds: float) -> Call:
        """Return the call once it has moved on, or as it was if it has not in this time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), aclosing(self._store.pubsub.watch(call_topic(call.id), 0.5)) as moves:
                async for _ in moves:
                    if ((now := await self._again(call)).step, now.leg) != (call.step, call.leg):
                        return now
        return call

    async def _end_conversation(self, call: Call) -> None:
        with suppress(NotFound):
            await self._assistant.end(await self._store.read(lambda memory: line_of(memory, call)))

    async def _release(self, leg: Leg) -> None:
        call = await self._again(leg.call)
        if (call.step, call.leg) != (Step.LIVE, leg.call.leg):
            return
        if leg.then is Step.OVER or call.returned:
            await self.end(call, outcome="answered" if call.returned else "")
            # News, such as an action's outcome, may have been logged while the call was being ended.
            if leg.followed is not None:
                await self._assistant.never_played(leg.line, leg.followed)
            return

        def move(memory: Memory) -> Call | None:
            # The next stream of a call that only moves speaks what this one did not reach.
            heard = leg.followed if leg.then is Step.MOVING and leg.followed else last_event(memory, call)
            return memory.calls.move(call, leg.then, peer=None, staff=None, heard=heard)

        if (moved := await self._store.write(move)) and moved.step is Step.FAILED:
            await self._end_conversation(moved)

    async def _again(self, call: Call) -> Call:
        found = await self._store.read(lambda memory: memory.calls.get(call.tenant, call.id))
        return found or replace(call, step=Step.OVER)

    async def _renew(self, leg: Leg) -> None:
        while True:
            await asyncio.sleep(LEASE.total_seconds() / 4)
            try:
                await self._store.write(lambda memory: memory.calls.move(leg.call, Step.LIVE))
            except Exception as error:
                structlog.get_logger().warning("call not renewed", call=leg.call.id, error=type(error).__name__)

    async def _move_before_stopping(self, leg: Leg) -> None:
        await self.draining.wait()
        seconds = self._options.drain_seconds
        await asyncio.sleep(max(seconds - _TO_MOVE_SECONDS, seconds / 3))
        leg.must_move.set()


def line_of(memory: Memory, call: Call) -> ConversationHandle:
    visit = memory.visits.get(call.tenant, call.conversation)
    return ConversationHandle(
        visit.conversation, memory.visits.ticket(visit), memory.tenants.describe(call.tenant).name
    )


def last_event(memory: Memory, call: Call) -> int:
    return memory.visits.row(call.tenant, call.conversation).last_seq
