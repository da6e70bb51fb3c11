"""Carries out confirmed actions, so that a timeout, a crash or a second worker never does one twice."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from app.dialogue.context import question_in
from app.dialogue.llm.phrasebook import Phrasebook
from app.dialogue.replies.actions import tell_status
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.replies.languages import Languages
from app.dialogue.state import Awaiting, Question, State
from app.notifications.announcements import announce, notify
from app.worker.handlers import Handler
from handover.follow_ups.follow_ups import FollowUpKind
from handover.queue.models import queue_topic
from handover.queue.queue import Reason
from handover.store import Memory, Store
from memory.conversations.events import Channel
from memory.db.outbox import JobKind
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import TenantId
from memory.records.actions import Action, ActionStatus
from memory.records.calls import NotSent
from memory.records.records import Outcome, RecordsDown, SystemOfRecord
from memory.redaction.screening import screened

_PUT_AGAIN = (Question.ACTION, Question.ACTION_YES_NO, Question.ACTION_DAY, Question.ACTION_VALUE)


class ActionExecutor:
    def __init__(self, store: Store, records: SystemOfRecord, languages: Languages) -> None:
        self._store = store
        self._records = records
        self._languages = languages

    def handlers(self) -> list[Handler]:
        return [
            Handler(JobKind.CARRY_OUT, lambda job: to_thread(self._carry_out, job.tenant, job.subject)),
            Handler(JobKind.TELL_TASK_CLOSED, lambda job: to_thread(self._tell_task_closed, job.tenant, job.subject)),
        ]

    def _carry_out(self, tenant_id: TenantId, action_id: str) -> None:
        """Raise RecordsDown while the outcome is unknown, so that the job is tried again."""
        with self._store.writing() as memory:
            tenant = memory.tenants.with_id(tenant_id)
            memory.lock(action_id)
            if (action := memory.actions.get(tenant, action_id)) is None:
                return
            scope = memory.customers.scope(tenant, action.customer)
            tool = memory.agents.current(tenant).tools.get(action.instruction.operation)
            may_repeat = not action.instruction.plan.by_tool or bool(tool and tool.safe_to_repeat)
            if action.status is ActionStatus.ATTEMPTED and not may_repeat:
                self._hold(memory, tenant, action_id)
                return
            may_send = memory.actions.attempt(tenant, action_id)
            if action.status is ActionStatus.DECLINED:
                self._tell(memory, tenant, action_id)
        if action.instruction.plan.by_tool:
            if may_send:
                self._send_by_tool(tenant, scope, action, may_repeat=may_repeat)
            return
        try:
            # An earlier attempt may have gone through without our hearing of it.
            unsure = action.attempts or action.status is ActionStatus.HELD
            outcome = self._records.outcome(scope, action.instruction.key) if unsure else None
            if outcome is None and may_send:
                is_whole = action.instruction.arguments is not None
                outcome = self._records.carry_out(scope, action.instruction) if is_whole else Outcome(done=False)
        except RecordsDown:
            if may_send and not action.attempts:
                with self._store.writing() as memory:
                    self._tell(memory, tenant, action_id)
            raise
        if outcome:
            self._finish(tenant, action_id, outcome)

    def _tell_task_closed(self, tenant_id: TenantId, action_id: str) -> None:
        with self._store.writing() as memory:
            self._tell(memory, memory.tenants.with_id(tenant_id), action_id, task_closed=True)

    def _send_by_tool(self, tenant: TenantScope, scope: CustomerScope, action: Action, *, may_repeat: bool) -> None:
        """A tool cannot be asked what became of a key. `action` is as it was before this attempt."""
        is_repeat, is_whole = action.status is ActionStatus.ATTEMPTED, action.instruction.arguments is not None
        try:
            outcome = self._records.carry_out(scope, action.instruction) if is_whole else Outcome(done=False)
        except RecordsDown as down:
            with self._store.writing() as memory:
                if memory.actions.get(tenant, action.id) is None:
                    return
                if isinstance(down, NotSent) and not is_repeat:
                    memory.actions.not_sent(tenant, action.id)
                elif not may_repeat:
                    self._hold(memory, tenant, action.id)
                    return
                if not action.attempts:
                    self._tell(memory, tenant, action.id)
            raise
        if outcome.done or not is_repeat:
            self._finish(tenant, action.id, outcome)
            return
        # It may have been refused just because the first attempt went through.
        with suppress(NotFound), self._store.writing() as memory:
            self._hold(memory, tenant, action.id)

    def _hold(self, memory: Memory, tenant: TenantScope, action_id: str) -> None:
        memory.actions.hold(tenant, action_id)
        memory.notify(queue_topic(tenant))
        self._tell(memory, tenant, action_id)

    def _finish(self, tenant: TenantScope, action_id: str, outcome: Outcome) -> None:
        with self._store.writing() as memory:
            if (action := memory.actions.get(tenant, action_id)) is None:
                return
            memory.customers.scope(tenant, action.customer)
            detail = screened(outcome.detail, memory.policies.current(tenant)) if outcome.detail else None
            if memory.actions.finish(tenant, action_id, replace(outcome, detail=detail)):
                self._tell(memory, tenant, action_id)

    def _tell(self, memory: Memory, tenant: TenantScope, action_id: str, *, task_closed: bool = False) -> None:
        """Say where the action stands: in its conversation, and by a follow-up if they may have left it."""
        if (action := memory.actions.get(tenant, action_id)) is None:
            return
        scope, visit = memory.customers.scope(tenant, action.customer), None
        with suppress(NotFound):
            visit = memory.visits.get(tenant, action.conversation)
        here = visit if visit and _is_still_theirs(visit, action) else None
        # What staff decide comes at any time, so it asks nothing and may find the customer gone.
        from_staff = task_closed or action.reviewed_at is not None
        is_decided = from_staff and not action.status.under_way
        if is_decided and not (here and here.held_by):
            here = _chat_with_a_rep(memory, scope, action) or here
        words = self._languages.of(memory, here) if here else self._languages.for_letters(memory, scope)
        say = (Phrasebook.of(memory, visit) if visit else Phrasebook()).say
        text = say(tell_status(words, action))
        key, follow_ups = f"{action.id}/{action.status}", memory.follow_ups
        if follow_ups.knows(tenant, key):
            return
        if visit and not action.status.under_way:
            _withdraw_if_decided(memory, visit)
        if action.status is ActionStatus.REFUSED and action.reviewed_at:
            memory.desk_tasks.flag_refusal(scope, action)
        if here and here.held_by and is_decided:
            # The rep who has them need not be the one who decided, or know of it.
            if notice := notify(memory, here, text, [action.id]):
                follow_ups.unless_seen(here, notice, FollowUpKind.APPROVAL, key=key)
                return
            here = None
        if here:
            asks, question = _next_question(memory, here, words)
            text += f" {say(question)}" if question and not from_staff else ""
            asks = asks if not from_staff or (asks and asks.question is Question.ANYTHING_ELSE) else None
            # Beside a rep the assistant is silent, and the brief tells the rep.
            message = announce(memory, here, text, [action.id], asks=asks) if not here.held_by else None
            # On a call it may go unheard, and is then sent after them.
            if message and (from_staff or here.channel is Channel.PHONE) and not action.status.under_way:
                follow_ups.unless_seen(here, message, FollowUpKind.APPROVAL, key=key)
        elif not action.status.under_way:
            where = visit.conversation if visit else None
            follow_ups.send(scope, text, key=key, kind=FollowUpKind.APPROVAL, conversation=where, subject=action.id)


def _is_still_theirs(visit: Visit, action: Action) -> bool:
    """Somebody else may be using a chat whose proof has ended."""
    proved = isinstance(visit.scope, CustomerScope) and action.customer in visit.scope.linked
    return not visit.ended_at and (proved or visit.channel is Channel.EMAIL)


def _chat_with_a_rep(memory: Memory, scope: CustomerScope, action: Action) -> Visit | None:
    """They may have come back in another chat, to ask a rep what became of it."""
    chats = (one for one in memory.visits.going_on(scope) if one.held_by and one.channel is Channel.CHAT)
    return next((one for one in chats if _is_still_theirs(one, action)), None)


def _withdraw_if_decided(memory: Memory, visit: Visit) -> None:
    handover = memory.queue.current(visit)
    theirs = (action for action in memory.actions.all(visit.scope) if action.conversation == visit.conversation)
    if handover and handover.reason is Reason.APPROVAL and not any(action.status.under_way for action in theirs):
        memory.queue.withdraw(visit)


def _next_question(memory: Memory, visit: Visit, words: Catalogue) -> tuple[Awaiting | None, str]:
    """A question of the customer's next request is put again after the news, so that their answer follows it."""
    awaiting = State.load(visit.state).awaiting
    if visit.held_by or (awaiting and (awaiting.question not in _PUT_AGAIN or not awaiting.put)):
        return None, ""
    if awaiting is None:
        return Awaiting(question=Question.ANYTHING_ELSE), words.line("anything_else", visit.channel)
    question = question_in(memory.log.last_words(visit)) if visit.channel is not Channel.EMAIL else ""
    return (awaiting, question) if question.endswith("?") else (None, "")
