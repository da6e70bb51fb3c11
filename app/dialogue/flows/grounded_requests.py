"""Requests whose records and slots the reader has named. Their words are not searched for more."""

from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.commands import Command, SlotValue
from app.dialogue.flows import actions, consent, plain_answers, procedures
from app.dialogue.flows.actions import forget, in_hand, program_of, request_of
from app.dialogue.procedures.interpreter import Walk
from app.dialogue.procedures.record_slot import RecordSlot
from app.dialogue.state import ACTION_QUESTIONS, Awaiting, Question, Request, Role, Saying
from app.dialogue.turn import Turn
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.program import Program
from memory.records.records import RecordsDown

_ANSWERS = (c.Affirm, c.Deny, c.Unsure, c.Inform, c.Choose, c.Unclear)


def request_action(turn: Turn, command: c.RequestAction) -> None:
    if (program := program_of(turn, command.action)) is None or not turn.verified:
        procedures.request_action(turn, command)
        return
    for request in requests_in(turn, command, program):
        procedures.with_what_was_left(turn, request)
        _take_up(turn, request)


def requests_in(turn: Turn, command: c.RequestAction, program: Program) -> list[Request]:
    found: list[list[str] | None] = [[*command.records] if program.kind else None]
    if program.kind and not command.records:
        # It may be the only one that qualifies, or a number that they do not have.
        candidates = RecordSlot(turn, command.action, program).requested(turn.quote(command), ())
        found = [[record.id for record in among] for among in candidates]
    requests = []
    for among in found:
        record = among[0] if among and len(among) == 1 else None
        sayings = [*_opening(turn, command, program), *sayings_of(command.slots or (), record, is_later=False)]
        asked = Request(action=command.action, message=turn.said.id, span=command.span, sayings=sayings)
        requests.append(asked.model_copy(update={"record": record, "among": None if record else among}))
    return requests


def take_answer(turn: Turn, task: Awaiting, commands: list[Command], yes: bool | None) -> list[Command]:
    """Return the commands that remain."""
    rest: list[Command] = [one for one in commands if not isinstance(one, _ANSWERS)]
    substance: list[Command] = [one for one in rest if not isinstance(one, c.Social | c.Remark)]
    if any(isinstance(one, c.Cancel) for one in rest):
        actions.drop(turn)
        return [one for one in substance if not isinstance(one, c.Cancel)]
    details = [one for one in commands if isinstance(one, c.Inform)]
    if _amend(turn, task, [*_picked(turn, task, commands, yes), *details]):
        return substance
    if yes and task.question is Question.ACTION:
        if plain_answers.is_in_doubt(turn, task):
            return plain_answers.ask_again(turn, task, commands)
        consent.confirm_action(turn, task)
        return substance
    if yes is False and (task.question is Question.ACTION or not details):
        actions.drop(turn)
        return substance
    return rest or [c.Social("wait") if c.Unsure() in commands else c.Unclear()]


def amend(turn: Turn, detail: c.Inform) -> bool:
    """Give a detail to a request that is not the pending question. Return False if it has no use for it."""
    task = in_hand(turn)
    return task is not None and not turn.asks(*ACTION_QUESTIONS) and _amend(turn, task, [detail])


def amended(turn: Turn, request: Request, details: Sequence[c.Inform]) -> list[Request]:
    """Return the request as these details leave it, once for each record that they choose."""
    slots = [slot for detail in details for slot in detail.slots]
    named = [*dict.fromkeys(record for detail in details for record in detail.records)]
    program, changed = program_of(turn, request.action), []
    of_items = {
        node.slot for node in (program.slots() if program else ()) if _is_of_items(node.step.type, node.step.each)
    }
    for at, record in enumerate(named or [request.record]):
        one = request.after(sayings_of(slots, record, is_later=True))
        if record != request.record:
            # An item's place means nothing in another record.
            old = [s for s in request.after([]).sayings if not (s.picked and s.slot.partition("/")[0] in of_items)]
            one.sayings, one.record, one.among = [*old, *sayings_of(slots, record, is_later=True)], record, None
        changed.append(one.model_copy(update={"run": ""}) if at else one)
    return changed


def sayings_of(slots: Sequence[SlotValue], record: str | None, *, is_later: bool) -> list[Saying]:
    return [
        Saying(
            message=one.message,
            span=one.span,
            role=Role.ANSWER,
            is_later=is_later,
            slot=one.slot,
            picked=[*one.picked],
            pinned=True,
        )
        for one in slots
        if one.record in (None, record)
    ]


def walk_of(turn: Turn, request: Request) -> Walk | None:
    if (program := program_of(turn, request.action)) is None:
        return None
    record = next((one for one in turn.records or () if (one.kind, one.id) == (program.kind, request.record)), None)
    return Walk(turn, program, request, record)


def _is_of_items(kind: SlotType | None, each: str | None) -> bool:
    return kind is SlotType.ITEMS or bool(each)


def _opening(turn: Turn, command: c.RequestAction, program: Program) -> list[Saying]:
    """Its words still say which items if the reader did not, or a part would be taken for the whole."""
    given = {one.slot for one in command.slots or ()}
    own = [node.slot for node in program.slots() if node.step.type is SlotType.ITEMS or node.step.from_request]
    return [
        Saying(message=turn.said.id, span=command.span, role=Role.REQUEST, slot=slot, pinned=True)
        for slot in ("", *own)
        if slot not in given
    ]


def _take_up(turn: Turn, request: Request) -> None:
    """One more of the kind in hand waits its turn. Any other comes first."""
    state, task = turn.state, in_hand(turn)
    if same := procedures.waiting_for_the_same(turn, request):
        procedures.join(turn, same, request)
    elif turn.asks(*ACTION_QUESTIONS) or (task and task.request and task.request.action == request.action):
        turn.tell("one_action_at_a_time" if len(state.requests) < procedures.MOST_WAITING else "too_many_requests")
        state.requests = [*state.requests, request][: procedures.MOST_WAITING]
    else:
        procedures.take_up_request(turn, request)


def _picked(turn: Turn, task: Awaiting, commands: Sequence[Command], yes: bool | None) -> list[c.Inform]:
    """Put a yes, a no or the numbers of choices as the detail that they give."""
    numbers = [one.number for one in commands if isinstance(one, c.Choose)]
    keys = [key for number, key in enumerate(task.about, 1) if number in numbers or None in numbers]
    keys = keys or (task.about if yes and len(task.about) == 1 else [])
    if task.question is Question.ACTION_YES_NO and yes is not None:
        keys = ["yes" if yes else "no"]
    elif task.question is Question.ACTION_RECORD:
        return [c.Inform("", records=tuple(keys))]
    elif task.question is not Question.ACTION_CHOICE or not keys:
        return []
    return [c.Inform("", slots=(SlotValue(task.detail, turn.said.id, (0, 0), tuple(keys)),))]


def _amend(turn: Turn, task: Awaiting, details: Sequence[c.Inform]) -> bool:
    """Return whether the details change anything. The message is then no yes to what was read back."""
    request = request_of(turn, task)
    if request is None or not any(one.records or one.slots for one in details):
        return False
    first, *others = amended(turn, request, details)
    is_same = not others and first.record == request.record and _outcome(turn, first) == _outcome(turn, request)
    if is_same and (task.question is Question.ACTION or _only_of(task.detail, details)):
        return False
    forget(turn, task)
    turn.state.requests[:0] = others
    procedures.take_up_request(turn, first)
    return True


def _only_of(slot: str, details: Sequence[c.Inform]) -> bool:
    """What is given for a later slot changes nothing yet, and must still be kept."""
    return all(one.slot == slot for detail in details for one in detail.slots)


def _outcome(turn: Turn, request: Request) -> object:
    try:
        walk = walk_of(turn, request)
        return walk and (walk.run(), [(slot.name, slot.text) for slot in walk.slots], walk.part)
    except (FaultyExpression, RecordsDown):
        return None
