"""News for customers who have not asked: of their place in the queue, of incidents, and all that follows them home."""

import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

import structlog

from app.dialogue.engine import Engine
from app.dialogue.flows import handover, incidents, problems
from app.dialogue.state import Question, State
from app.dialogue.turn import Turn
from app.notifications.announcements import announce, notify
from app.notifications.senders import MessageSender, OptedOut, Undeliverable, certainly_not_sent
from app.worker.handlers import Handler
from handover.follow_ups.follow_ups import Failure, FollowUpKind, OutgoingFollowUp
from handover.queue.queue import Move, MoveKind
from handover.store import Memory, Store
from memory.conversations.events import Channel, Expecting
from memory.db.outbox import Job, JobKind
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope, Scope, TenantScope
from memory.issues.incidents import Incident
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, CustomerId, TenantId

log = structlog.get_logger()

# Twilio takes 1,600, of which the frame around the words needs some.
MAX_TEXT_CHARS = 1300


class MailSender(Protocol):
    async def follow_up(
        self, tenant: TenantId, conversation: ConversationId | None, to: Address, subject: str, text: str, key: str
    ) -> bool:
        """Mail it so that an answer comes back. False means that this company has no mailbox."""


class Notifier:
    def __init__(self, store: Store, engine: Engine, sender: MessageSender, post: MailSender | None) -> None:
        self._store = store
        self._engine = engine
        self._services = engine.services
        self._sender = sender
        self._post = post

    def handlers(self) -> list[Handler]:
        return [
            Handler(JobKind.TELL_MOVE, self.tell_move),
            Handler(JobKind.FOLLOW_UP, self.follow_up),
            Handler(JobKind.TELL_INCIDENT, self.tell_incident),
        ]

    async def tell_move(self, job: Job) -> None:
        def tell(memory: Memory) -> None:
            if found := memory.queue.to_tell(memory.tenants.with_id(job.tenant), job.subject):
                visit, move = found
                self._engine.interject(memory, visit, partial(_tell_move, move=move))

        await self._store.write(tell)

    async def follow_up(self, job: Job) -> None:
        tenant = await self._store.read(lambda memory: memory.tenants.with_id(job.tenant))
        outgoing = await self._store.write(
            lambda m: m.follow_ups.undertake(tenant, job.subject, self._services.code_routes)
        )
        if outgoing:
            result: Address | Failure = Failure.NO_ADDRESS
            for address in outgoing.addresses:
                result = await self._send(tenant, outgoing, address)
                if result not in (Failure.OPTED_OUT, Failure.REFUSED):
                    break
            await self._store.write(lambda memory: memory.follow_ups.report(tenant, job.subject, result))

    async def tell_incident(self, job: Job) -> None:
        tenant = await self._store.read(lambda memory: memory.tenants.with_id(job.tenant))
        incident = await self._store.read(lambda memory: memory.incidents.get(tenant, job.subject))
        # One transaction for each customer, so that no turn waits behind thousands of notices.
        for step in await self._store.read(partial(self._whom_to_tell, tenant=tenant, incident=incident)):
            with suppress(NotFound):
                await self._store.write(step)

    def _whom_to_tell(self, memory: Memory, tenant: TenantScope, incident: Incident) -> list[Callable[[Memory], None]]:
        found = memory.incident_desk
        if incident.closed_at:
            talks, customers = memory.incidents.awaiting_the_end(incident), found.written_to(incident)
        else:
            customers = found.candidates(tenant, incident) if incident.notify else []
            talks = found.concerned(tenant, incident, partial(incidents.is_explained_by, self._services.matcher))
        return [
            *(partial(self._tell_conversation, incident=incident, tenant=tenant, where=one) for one in talks),
            *(partial(self._write_to, incident=incident, tenant=tenant, customer=one) for one in customers),
        ]

    def _tell_conversation(
        self, memory: Memory, tenant: TenantScope, incident: Incident, where: ConversationId
    ) -> None:
        visit, follow_ups = memory.visits.get(tenant, where), memory.follow_ups
        if memory.incidents.get(tenant, incident.id) != incident or visit.channel is Channel.API:
            return
        with_a_rep = visit.held_by is not None and not visit.ended_at
        note = memory.incidents.note_told_end if incident.closed_at else memory.incidents.note_told
        key = _key(incident, visit.scope)
        if not note(visit, incident) or (incident.closed_at and follow_ups.knows(tenant, key)):
            return
        text = incidents.notice(self._services.languages.of(memory, visit), visit.channel, incident)
        # Beside a rep the assistant is silent, so it comes as a notice, or else as a letter.
        if with_a_rep and (notice := notify(memory, visit, text, [incident.id])):
            follow_ups.unless_seen(visit, notice, FollowUpKind.INCIDENT, key=key)
        elif visit.ended_at or with_a_rep:
            follow_ups.send(
                visit.scope, text, key=key, kind=FollowUpKind.INCIDENT, conversation=where, subject=incident.id
            )
        else:
            message = announce(memory, visit, text, [incident.id])
            follow_ups.unless_seen(visit, message, FollowUpKind.INCIDENT, key=key)

    def _write_to(self, memory: Memory, tenant: TenantScope, incident: Incident, customer: CustomerId) -> None:
        scope = memory.customers.scope(tenant, customer)
        if memory.incidents.get(tenant, incident.id) == incident and (
            incident.closed_at or memory.incidents.affects(scope, incident)
        ):
            text = incidents.notice(self._services.languages.for_letters(memory, scope), Channel.EMAIL, incident)
            memory.follow_ups.send(
                scope, text, key=_key(incident, scope), kind=FollowUpKind.INCIDENT, subject=incident.id
            )

    async def _send(self, tenant: TenantScope, outgoing: OutgoingFollowUp, to: Address) -> Address | Failure:
        subject, texts = await self._store.read(partial(self._letter, outgoing=outgoing, to=to))
        for sent, text in enumerate(texts):
            if failure := await self._send_part(tenant, outgoing, to, subject, text):
                # Another try would repeat the parts that went, so staff decide.
                return Failure.UNSURE if sent else failure
        return to

    async def _send_part(
        self, tenant: TenantScope, outgoing: OutgoingFollowUp, to: Address, subject: str, text: str
    ) -> Failure | None:
        follow_up = outgoing.follow_up
        try:
            post = self._post if to.kind == "email" else None
            mailed = post and await post.follow_up(
                tenant.tenant, follow_up.conversation, to, subject, text, follow_up.id
            )
            if not mailed and (sid := await self._sender.send(to, subject, text)):
                await self._store.write(lambda m: m.sent_messages.note(tenant.tenant, sid, to, follow_up.id))
        except OptedOut:
            await self._store.write(lambda memory: memory.opt_outs.set(tenant, to))
            return Failure.OPTED_OUT
        except Undeliverable:
            return Failure.REFUSED
        except Exception as error:
            log.warning("follow_up_not_sent", follow_up=follow_up.id, error=type(error).__name__)
            return Failure.PROVIDER_DOWN if certainly_not_sent(error) else Failure.UNSURE
        return None

    def _letter(self, memory: Memory, outgoing: OutgoingFollowUp, to: Address) -> tuple[str, list[str]]:
        words, company = (
            self._services.languages.for_letters(memory, outgoing.scope),
            memory.tenants.describe(outgoing.scope).name,
        )
        by_mail = to.kind == "email"
        parts = [outgoing.follow_up.text] if by_mail else _in_parts(outgoing.follow_up.text)
        frame = "follow_up_mail" if by_mail else "follow_up_text"
        sender = (
            words.line("rep_of_company", Channel.EMAIL, rep=outgoing.sender, company=company)
            if outgoing.sender
            else company
        )
        return (
            words.line(f"follow_up_subject_{outgoing.follow_up.kind}", Channel.EMAIL, company=company),
            [words.line(frame, Channel.EMAIL, text=part, sender=sender) for part in parts],
        )


def _in_parts(text: str) -> list[str]:
    """Carriers may deliver texts out of order, hence the numbers."""
    if len(text) <= MAX_TEXT_CHARS:
        return [text]
    parts = textwrap.wrap(text, MAX_TEXT_CHARS, replace_whitespace=False, break_on_hyphens=False)
    return [f"({number}/{len(parts)}) {part}" for number, part in enumerate(parts, 1)]


def _key(incident: Incident, scope: Scope) -> str:
    """A customer hears once, however many conversations and records they have."""
    whom = scope.linked[0] if isinstance(scope, CustomerScope) else scope.conversation
    return f"{incident.id}/{'over' if incident.closed_at else 'on'}/{whom}"


def _tell_move(turn: Turn, move: Move) -> None:
    if move.kind is MoveKind.VERIFIED:
        problems.join_issues(turn)
        turn.state.need_proof = []
    elif move.kind is MoveKind.CODE_SENT:
        notify(turn.memory, turn.visit, turn.line("code_sent_by_rep"), expecting=Expecting.CODE)
    elif move.kind is MoveKind.HANDED_BACK:
        turn.state.misses = 0
        turn.tell("handed_back")
        turn.ask(Question.ANYTHING_ELSE, "anything_else")
    # The phone line speaks to those who hold.
    elif not turn.spoken and not turn.silent:
        if move.kind is MoveKind.PUT_BACK and move.detail != "not_delivered":
            turn.tell("being_transferred" if move.detail == "transfer" else "rep_dropped")
        if move.kind is MoveKind.PUT_BACK:
            handover.wait_again_if_any_can_come(turn)
        handover.tell_standing(turn)
    if not turn.question and (awaiting := State.load(turn.visit.state).awaiting):
        turn.state.awaiting = awaiting.model_copy(update={"cut_off": awaiting.cut_off or awaiting.question.confirms})
