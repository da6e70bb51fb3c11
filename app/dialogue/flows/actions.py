"""The requests that are under way, and the ledger: what was confirmed, what became of it, and taking it back."""

from datetime import timedelta

from app.dialogue.flows import mail_confirmation
from app.dialogue.flows.handover import await_approval, offer_person
from app.dialogue.replies.actions import name_action, tell_status
from app.dialogue.resolution import records
from app.dialogue.resolution.matching import ON_TOPIC
from app.dialogue.state import ACTION_QUESTIONS, Awaiting, Question, Request, Role, Saying, State
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from handover.store import Memory
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof, Visit
from memory.kit.words import stems
from memory.procedures.format import Rules
from memory.procedures.program import Program
from memory.procedures.runs import RunStatus
from memory.records.actions import Action, ActionStatus
from memory.records.records import Record

LISTED = 4
STILL_WANTED = timedelta(days=7)


def program_of(turn: Turn, action: str) -> Program | None:
    return turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent).get(action)


def left_unfinished(memory: Memory, visit: Visit) -> list[Request]:
    """Return the requests that were under way when the customer's last conversation ended, on any channel."""
    if (last := memory.visits.before(visit, within=STILL_WANTED)) is None:
        return []
    state = State.load(last.state)
    tasks = [task for task in (state.awaiting, *reversed(state.agenda)) if task and task.question in ACTION_QUESTIONS]
    requests = (*filter(None, (task.request for task in tasks)), *state.requests)
    taken_up = {run.id for run in memory.runs.in_conversation(visit.scope, visit.conversation)}
    return [one for one in requests if one.run not in taken_up and memory.log.message(visit.scope, one.message)]


def in_hand(turn: Turn) -> Awaiting | None:
    return next((task for task in reversed(turn.state.agenda) if task.question in ACTION_QUESTIONS), None)


def proposed_in(turn: Turn, task: Awaiting) -> Action | None:
    is_proposal = task.question is Question.ACTION and isinstance(turn.scope, CustomerScope)
    return (
        turn.memory.actions.get(turn.scope, task.about[0])
        if is_proposal and isinstance(turn.scope, CustomerScope)
        else None
    )


def drop(turn: Turn) -> bool:
    """Give up the request in hand, and return whether there was one."""
    if (task := in_hand(turn)) is None:
        return False
    if action := proposed_in(turn, task):
        turn.tell("action_not_done", action=name_action(action.instruction))
    else:
        turn.tell("request_dropped")
    forget(turn, task, RunStatus.DROPPED)
    return True


def names_what_was_confirmed(turn: Turn, words: str) -> bool:
    action = last_confirmed(turn)
    named = [record.id for record in records.named(turn, words, turn.records or [])] if action else []
    return action is not None and named == [action.instruction.record]


def call_off(turn: Turn, words: str) -> bool:
    """Take back the last action of this conversation, if it has not been sent. Return whether the words meant it."""
    if (action := last_confirmed(turn)) is None or not isinstance(turn.scope, CustomerScope):
        return False
    last = turn.memory.log.last_reply(turn.visit)
    is_named = stems(words) & stems(name_action(action.instruction)) or names_what_was_confirmed(turn, words)
    if not is_named and not (last and action.id in last.sources):
        return False
    if mail_confirmation.is_needed(turn) or action.status is not ActionStatus.AWAITING_APPROVAL:
        _tell(turn, action)
        pass_on(turn, turn.line("undo_request", action=name_action(action.instruction)), "cannot_undo")
        return True
    turn.tell("action_called_off", action=name_action(action.instruction))
    turn.memory.actions.withdraw(turn.scope, action)
    queued = turn.memory.queue.current(turn.visit)
    others = turn.memory.actions.in_conversation(turn.scope, turn.visit.conversation)
    if queued and queued.reason is Reason.APPROVAL and not any(other.status.under_way for other in others):
        turn.memory.queue.withdraw(turn.visit)
    return True


def tell_actions_on(turn: Turn, topic: str) -> bool:
    """Say what became of the actions that a question is about, and return whether there were any."""
    actions = turn.memory.actions.all(turn.scope)[-LISTED:]
    meant = [action for action in actions if turn.matcher.closeness(topic, [action.instruction.summary]) >= ON_TOPIC]
    for action in meant:
        _tell(turn, action)
    return bool(meant)


def tell_unapproved(turn: Turn) -> None:
    """A record that this reply tells shows nothing of a request that still awaits approval, or is for a part of it."""
    told = {record.id for record in turn.records or () if record.source in turn.sources}
    for action in turn.memory.actions.all(turn.scope) if told else ():
        is_of_a_part = bool(action.instruction.plan.part) and action.status is not ActionStatus.DECLINED
        is_waiting = action.status is ActionStatus.AWAITING_APPROVAL or is_of_a_part
        if is_waiting and action.id not in turn.sources and action.instruction.record in told:
            _tell(turn, action)


def warn_of_unfinished(turn: Turn) -> None:
    """Before an erasure, which takes the ledger with it."""
    for action in turn.memory.actions.unfinished(turn.memory.visits.whole_scope(turn.visit)):
        turn.tell("erase_while_waiting", action.id, action=name_action(action.instruction))


def request_of(turn: Turn, task: Awaiting) -> Request | None:
    """A question that was put by a release without an agenda has its request in other fields."""
    if task.request or not task.prompted_by:
        return task.request
    action, message = proposed_in(turn, task), task.prompted_by[-1]
    if action and (wanted := action.instruction):
        day = [Saying(message=message, role=Role.BESIDE, slot="day", picked=[str(wanted.date)])] if wanted.date else []
        return Request(action=wanted.action, message=message, record=wanted.record, sayings=day)
    record = task.about[0] if task.question is Question.ACTION_DAY else None
    return Request(action=task.detail, message=message, record=record) if task.detail else None


def forget(turn: Turn, task: Awaiting, status: RunStatus | None = None) -> None:
    turn.state.agenda = [other for other in turn.state.agenda if other != task]
    if status and task.request:
        turn.memory.runs.close(turn.scope, task.request.run, status)
    if (action := proposed_in(turn, task)) and action.status is ActionStatus.PROPOSED:
        assert isinstance(turn.scope, CustomerScope)
        turn.memory.actions.withdraw(turn.scope, action)


def is_asked_already(turn: Turn, scope: CustomerScope, action: Action) -> bool:
    """If it is, say so."""
    if twin := turn.memory.actions.twin(scope, action.instruction):
        turn.tell("already_asked", twin.id, day=turn.day(twin.at))
        _tell(turn, twin)
    return twin is not None


def confirm(
    turn: Turn, scope: CustomerScope, action: Action, rule: Rules, record: Record | None, *, needs_approval: bool
) -> None:
    visit = turn.visit
    playbooks = [
        playbook for playbook in turn.memory.playbooks.of(scope) if playbook.topic == action.instruction.action
    ]
    total = record.total if record else None
    large = rule.approval_above is not None and (total is None or total > rule.approval_above)
    by_mail = visit.proof in (Proof.CODE, Proof.MAIL_LINK) and "@" in (visit.proof_detail or "@")
    # A call-in code is no stronger than the proof of the chat that showed it.
    by_mail = by_mail or (visit.proof is Proof.CALL_IN and "@" in (visit.proof_detail or ""))
    needs_approval |= rule.approval or large or bool(playbooks) or (rule.approval_if_proved_by_mail and by_mail)
    turn.memory.actions.confirm(scope, action, needs_approval=needs_approval)
    for playbook in playbooks:
        turn.tell("playbook", playbook.id, rule=playbook.text)
    turn.tell("action_needs_approval" if needs_approval else "action_sent", action.id)
    if needs_approval:
        await_approval(turn)
    # Its outcome follows as a message of its own.
    turn.complete, turn.state.topic.is_a_record = not needs_approval, action.instruction.record is not None


def last_confirmed(turn: Turn) -> Action | None:
    here = [action for action in turn.memory.actions.all(turn.scope) if action.conversation == turn.visit.conversation]
    return next((one for one in reversed(here) if one.status.unfinished or one.status is ActionStatus.COMPLETED), None)


def _tell(turn: Turn, action: Action) -> None:
    turn.statements.append(tell_status(turn.words, action))
    turn.sources.append(action.id)


def pass_on(turn: Turn, asked: str, why: str, **values: str) -> None:
    turn.memory.requests.note(turn.visit, asked, turn.said, met=False)
    turn.tell(why, **values)
    offer_person(turn, Reason.ACTION)
