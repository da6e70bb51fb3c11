"""Runs the procedure that was asked for: asks for what it lacks, and reads back what it would do."""

from collections.abc import Sequence

import structlog

from app.dialogue import commands as c
from app.dialogue.flows import actions, choices
from app.dialogue.flows.actions import forget, in_hand, pass_on, program_of, request_of
from app.dialogue.flows.handover import hand_over, offer_person
from app.dialogue.flows.records import describe
from app.dialogue.procedures.instructions import instruction_of
from app.dialogue.procedures.interpreter import Ask, Reach, Refuse, Walk
from app.dialogue.procedures.record_slot import RecordSlot
from app.dialogue.procedures.utterances import opening_sayings
from app.dialogue.state import ACTION_QUESTIONS, Awaiting, Question, Request, Role
from app.dialogue.text.terms import has, terms
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.identity.scopes import CustomerScope
from memory.kit.ids import new_id
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.program import Node
from memory.procedures.runs import Run, RunStatus
from memory.records.records import Record, RecordsDown

log = structlog.get_logger()

MOST_WAITING = 12
MOST_LISTED, MOST_ALOUD = 9, 4
CONFIRMATION = "confirmation"
_QUESTION_FOR = {
    SlotType.DATE: Question.ACTION_DAY,
    SlotType.YES_NO: Question.ACTION_YES_NO,
    SlotType.CHOICE: Question.ACTION_CHOICE,
    SlotType.ITEMS: Question.ACTION_CHOICE,
}


def request_action(turn: Turn, command: c.RequestAction) -> None:
    """Each record that it names has a request of its own, and they are taken one after the other."""
    request = Request(action=command.action, message=turn.said.id, span=command.span)
    program, found = program_of(turn, command.action), list[list[Record] | None]([None])
    if program and command.is_a_guess:
        description = program.procedure.description.rstrip(".")
        turn.tell("guessed_request", request=description[:1].lower() + description[1:])
    if program and turn.verified:
        request.sayings, slot = opening_sayings(turn, command), RecordSlot(turn, command.action, program)
        text, marked = turn.quote(command), command.details
        if program.kind and not slot.named(text) and (before := _spoken_of_before(turn, command, slot)):
            text, marked = turn.words_at(turn.said.id, before), ()
        found = [*slot.requested(text, marked)] if program.kind else found
    is_added = has("in addition", terms(turn.quote(command)))
    if (task := in_hand(turn)) and task.request and task.request.action == command.action and not is_added:
        forget(turn, task, RunStatus.DROPPED)
    for among in found:
        one = request.model_copy(update={"record": among[0].id if among and len(among) == 1 else None}, deep=True)
        one.among = [record.id for record in among or ()] if among is not None and not one.record else None
        with_what_was_left(turn, one)
        if same := waiting_for_the_same(turn, one):
            join(turn, same, one)
        elif turn.asks(*ACTION_QUESTIONS):
            turn.tell("one_action_at_a_time" if len(turn.state.requests) < MOST_WAITING else "too_many_requests")
            turn.state.requests = [*turn.state.requests, one][:MOST_WAITING]
        else:
            take_up_request(turn, one)


def _spoken_of_before(turn: Turn, command: c.RequestAction, slot: RecordSlot) -> c.Span | None:
    """In "return the lamp, and refund it to my card", the second request is about the lamp too."""
    before, text = (0, command.span[0]), turn.quote(command)
    if not command.span[0] or slot.named(text, loosely=True) or slot.by_status(text, slot.held) != slot.held:
        return None
    return before if len(slot.named(turn.words_at(turn.said.id, before))) == 1 else None


def with_what_was_left(turn: Turn, request: Request) -> None:
    """Whoever asks again for what they left unfinished has said its details already."""
    for old in actions.left_unfinished(turn.memory, turn.visit):
        if old.action == request.action and request.record in (None, old.record) and request.among != []:
            new = [
                saying.model_copy(update={"is_later": True})
                for saying in request.sayings
                if saying.message == request.message
            ]
            request.sayings, request.record, request.run = [*old.sayings, *new], old.record, old.run
            return


def waiting_for_the_same(turn: Turn, request: Request) -> Request | None:
    """Where the words are themselves what is asked for, as with a task, other words are another request."""
    program = program_of(turn, request.action)
    is_its_words = program is not None and any(node.step.from_request for node in program.slots())
    for old in filter(None, (turn.question and turn.question[0].request, *turn.state.requests)):
        is_alike = old.action == request.action and request.record in (None, old.record)
        if is_alike and (not is_its_words or (old.message, old.span) == (request.message, request.span)):
            return old
    return None


def join(turn: Turn, first: Request, second: Request) -> None:
    """Two requests are for one thing: "return the lamp, and send the rug back too"."""
    if (first.message, first.span) == (second.message, second.span):
        return
    first.sayings += [one for one in second.sayings if one.role is not Role.EARLIER and one not in first.sayings]
    if turn.question and turn.question[0].request is first:
        turn.question = None
        take_up_request(turn, first)
    elif first.message != second.message:
        turn.tell("one_action_at_a_time")


def take_up_request(turn: Turn, request: Request) -> None:
    text, program = turn.words_at(request.message, request.span), program_of(turn, request.action)
    if not isinstance(turn.scope, CustomerScope) or program is None:
        pass_on(turn, text, "cannot_act")
        return
    request.run = request.run or new_id("run")
    held = RecordSlot(turn, request.action, program).held
    walk = Walk(turn, program, request, next((one for one in held if one.id == request.record), None))
    try:
        status, step = _go_on(turn, walk, held)
    except (FaultyExpression, RecordsDown) as fault:
        log.warning("procedure_failed", procedure=request.action, cause=str(fault))
        pass_on(turn, text, "records_down_for_action" if isinstance(fault, RecordsDown) else "cannot_act")
        status, step = RunStatus.FAILED, str(fault)
    keep_run(turn, walk, status, step)


def keep_run(turn: Turn, walk: Walk, status: RunStatus, step: str, issue: str | None = None) -> None:
    request = walk.request
    saved = request.model_dump_json(exclude_defaults=True)
    run = Run(request.run, request.action, turn.visit.conversation, status, step, saved, issue, walk.slots)
    turn.memory.runs.keep(turn.visit, run, source=request.message)


def _go_on(turn: Turn, walk: Walk, held: Sequence[Record]) -> tuple[RunStatus, str]:
    request, stop = walk.request, walk.run()
    asked = turn.words_at(request.message, request.span)
    tell_what_was_passed(turn, walk)
    turn.state.topic.record = request.record or turn.state.topic.record
    match stop:
        case Ask():
            ask_for_slot(turn, walk, stop)
            return RunStatus.WAITING, stop.node.slot
        case Refuse():
            turn.memory.requests.note(turn.visit, asked, turn.said, met=not stop.offers_person)
            _say(turn, stop.text, *walk.sources)
            if stop.offers_person:
                offer_person(turn, Reason.ACTION)
            return RunStatus.REFUSED, stop.node.step.require or stop.node.slot
        case Reach(node=Node() as node) if node.step.type is SlotType.RECORD:
            return _ask_for_record(turn, walk, node, held), node.slot
        case Reach(node=Node() as node) if node.step.do:
            return _propose(turn, walk, node), CONFIRMATION
        case Reach(node=Node() as node) if node.step.hand_over:
            turn.memory.requests.note(turn.visit, asked, turn.said, met=False)
            _say(turn, walk.text(node.step.hand_over), *walk.sources)
            hand_over(turn, Reason.ACTION)
            return RunStatus.HANDED_OVER, ""
    turn.memory.requests.note(turn.visit, asked, turn.said, met=True)
    if (last := walk.text(stop.node.step.end) if stop.node else "") or not turn.statements:
        _say(turn, last or turn.line("all_right"), *walk.sources)
    return RunStatus.ENDED, ""


def tell_what_was_passed(turn: Turn, walk: Walk) -> None:
    for node, text in walk.told:
        if (place := ".".join(map(str, node.place))) not in walk.request.told:
            walk.request.told.append(place)
            _say(turn, text, *walk.sources)


def _say(turn: Turn, text: str, *sources: str) -> None:
    turn.tell("operators_words", *sources, text=text[:1].upper() + text[1:])


def _set_aside(turn: Turn) -> None:
    """A conversation has one request in hand at a time, so the one that is interrupted waits its turn."""
    if (task := in_hand(turn)) and (interrupted := request_of(turn, task)):
        forget(turn, task)
        turn.state.requests.append(interrupted)


def ask_for_slot(turn: Turn, walk: Walk, ask: Ask) -> None:
    _set_aside(turn)
    if ask.because:
        _say(turn, ask.because)
    options = ask.options[: MOST_ALOUD if turn.spoken else MOST_LISTED]
    question = _QUESTION_FOR.get(ask.node.step.type or SlotType.TEXT, Question.ACTION_VALUE)
    awaiting = Awaiting(question=question, about=[one.key for one in options], detail=ask.slot, request=walk.request)
    turn.to_advise = None
    if question is not Question.ACTION_CHOICE:
        turn.ask(awaiting, "operators_words", *walk.sources, text=ask.question)
        return
    key = "some_of_the_choices" if len(ask.options) > len(options) else "operators_words"
    choices.offer(
        turn, awaiting, key, [one.label for one in options], *walk.sources, text=ask.question, count=len(ask.options)
    )


def _ask_for_record(turn: Turn, walk: Walk, node: Node, held: Sequence[Record]) -> RunStatus:
    request, asked = walk.request, turn.words_at(walk.request.message, walk.request.span)
    if turn.records is None:
        raise RecordsDown("The records did not answer.")
    if not held:
        key = f"no_{node.kind}"
        pass_on(
            turn,
            asked,
            key if node.kind in ("order", "installation", "subscription") else "no_record_of_kind",
            kind=node.kind.replace("_", " "),
        )
        return RunStatus.REFUSED
    if request.among == []:
        turn.tell("no_such_order" if node.kind == "order" else "no_such_record")
        request.among = None
    _set_aside(turn)
    among = ([one for one in held if one.id in (request.among or ())] or held)[
        : MOST_ALOUD if turn.spoken else MOST_LISTED
    ]
    awaiting = Awaiting(question=Question.ACTION_RECORD, about=[record.id for record in among], request=request)
    labels, sources = [describe(turn, record) for record in among], [record.source for record in among]
    if len(among) > 1:
        question = walk.text(node.step.ask) or turn.line("which_record")
        choices.offer(
            turn, awaiting, "operators_words", [one[0].upper() + one[1:] for one in labels], *sources, text=question
        )
    else:
        turn.ask(awaiting, "order_check", *sources, record=labels[0])
    return RunStatus.WAITING


def _propose(turn: Turn, walk: Walk, node: Node) -> RunStatus:
    request, scope, wanted = walk.request, turn.scope, instruction_of(walk, node)
    assert isinstance(scope, CustomerScope)
    connector = turn.memory.agents.current(scope).connector
    if wanted.plan.part and connector and not connector.items and not wanted.plan.by_tool:
        pass_on(turn, turn.words_at(request.message, request.span), "only_whole_orders", action=wanted.wording)
        return RunStatus.REFUSED
    if node.step.approval:
        # One that cannot be worked out must fail now, or each yes would only bring the read-back again.
        walk.value_of(node.step.approval)
    _set_aside(turn)
    done, pending = (text[:1].upper() + text[1:] for text in map(walk.text, (node.step.done, node.step.pending)))
    action = turn.memory.actions.propose(scope, wanted, turn.said, done=done, pending=pending)
    if actions.is_asked_already(turn, scope, action):
        turn.memory.actions.withdraw(scope, action)
        return RunStatus.REFUSED
    turn.to_advise = None
    awaiting = Awaiting(question=Question.ACTION, about=[action.id], request=request)
    turn.ask(awaiting, "confirm_action", action.id, *walk.sources, action=wanted.wording)
    return RunStatus.WAITING


def ask_again(turn: Turn, task: Awaiting) -> None:
    if request := request_of(turn, task):
        take_up_request(turn, request)
        if turn.question:
            turn.question[0].reminders = task.reminders
