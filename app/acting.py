"""Carries out confirmed actions, so that a timeout, a crash or a second worker never does one twice."""

from app.dialogue.replies.actions import tell_status
from app.dialogue.replies.languages import Languages
from app.dialogue.state import Awaiting, Question, State
from memory.errors import NotFound
from memory.identity.scopes import TenantScope
from memory.ids import MessageId, TenantId, new_id
from memory.privacy.screening import screened
from memory.records.actions import ActionStatus
from memory.records.records import Outcome, RecordsDown, SystemOfRecord
from memory.store import Memory, Store


class Actor:
    def __init__(self, store: Store, records: SystemOfRecord, languages: Languages) -> None:
        self._store = store
        self._records = records
        self._languages = languages

    def carry_out(self, tenant_id: TenantId, action_id: str) -> None:
        """Raise RecordsDown while the outcome is unknown, so that the job is tried again."""
        with self._store.writing() as memory:
            tenant = memory.tenants.with_id(tenant_id)
            if (action := memory.actions.get(tenant, action_id)) is None:
                return
            scope = memory.customers.scope(tenant, action.customer)
            may_send = memory.actions.attempt(tenant, action_id)
            if action.status is ActionStatus.DECLINED:
                self._tell(memory, tenant, action_id)
        try:
            # An earlier attempt may have gone through without our hearing of it.
            unsure = action.attempts or action.status is ActionStatus.HELD
            outcome = self._records.outcome(scope, action.instruction.key) if unsure else None
            if outcome is None and may_send:
                outcome = self._records.carry_out(scope, action.instruction)
        except RecordsDown:
            if may_send and not action.attempts:
                with self._store.writing() as memory:
                    self._tell(memory, tenant, action_id)
            raise
        if outcome:
            self._finish(tenant, action_id, outcome)

    def _finish(self, tenant: TenantScope, action_id: str, outcome: Outcome) -> None:
        with self._store.writing() as memory:
            if (action := memory.actions.get(tenant, action_id)) is None:
                return
            memory.customers.scope(tenant, action.customer)
            detail = screened(outcome.detail, memory.policies.current(tenant)) if outcome.detail else None
            if memory.actions.finish(tenant, action_id, Outcome(outcome.done, detail)):
                self._tell(memory, tenant, action_id)

    def _tell(self, memory: Memory, tenant: TenantScope, action_id: str) -> None:
        """Say where the action stands, if the assistant is still talking to the customer."""
        if (action := memory.actions.get(tenant, action_id)) is None:
            return
        try:
            visit = memory.visits.get(tenant, action.conversation)
        except NotFound:
            return
        if visit.ended_at or visit.held_by:
            return
        words, state = self._languages.of(memory, visit), State.load(visit.state)
        rule = memory.agents.current(tenant).actions.get(action.instruction.action)
        text = tell_status(words, action, None, memory.day(visit.scope, memory.now), rule.label if rule else None)
        if state.awaiting is None:
            text, state.awaiting = (
                f"{text} {words.line('anything_else', visit.channel)}",
                Awaiting(question=Question.ANYTHING_ELSE),
            )
        elif state.awaiting.question.confirms:
            # A yes that follows this message might be meant for it, so the open question must be put again.
            state.awaiting.cut_off = True
        memory.log.reply(visit, MessageId(new_id("msg")), text, to=None, sources=[action.id])
        memory.visits.save_state(visit, state.saved())
