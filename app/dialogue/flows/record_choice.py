"""Picking the record of a request, and changing it."""

import re
from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.flows import consent
from app.dialogue.flows.actions import forget
from app.dialogue.procedures.record_slot import RecordSlot
from app.dialogue.procedures.utterances import later_sayings
from app.dialogue.resolution import records
from app.dialogue.resolution.items import items_of, named_in
from app.dialogue.state import Awaiting, Question, Request, Role, Saying
from app.dialogue.text.terms import has, terms
from app.dialogue.turn import Turn
from memory.kit.words import stems
from memory.procedures.format import SlotType
from memory.procedures.program import Program
from memory.records.records import Record

_WORDS_FOR_AN_ITEM = 4


def take_answer(
    turn: Turn, task: Awaiting, request: Request, program: Program, picked: Sequence[str], spans: Sequence[c.Span]
) -> bool:
    chosen = [[one] for one in picked] or _records_answered(turn, task, request, program, _words(turn, spans))
    if chosen:
        _choose_records(
            turn, task, request.after([] if picked else later_sayings(turn, spans, Role.BESIDE, "")), chosen
        )
    return bool(chosen)


def may_rule_out(turn: Turn, words: str) -> bool:
    """ "Yes, the lamp is fine" may choose the lamp or rule it out."""
    items = [item for record in turn.records or () for item in items_of(record)]
    return has("is kept", terms(words)) and bool(named_in(words, items))


def _words(turn: Turn, spans: Sequence[c.Span]) -> str:
    return " ".join(turn.words_at(turn.said.id, span) for span in spans)


def _records_answered(turn: Turn, task: Awaiting, request: Request, program: Program, words: str) -> list[list[str]]:
    slot = RecordSlot(turn, request.action, program)
    offered = [one for one in slot.held if one.id in task.about]
    found = slot.named(words, among=offered) or slot.named(words) or slot.named(words, loosely=True)
    found = found or [*filter(None, [records.named(turn, words, offered) or records.named(turn, words, slot.held)])]
    found = found or [slot.by_status(words, offered)] * (len(offered) > 1)
    ids = [[record.id for record in among] for among in found]
    return ids if ids != [task.about] or len(task.about) == 1 else []


def _choose_records(turn: Turn, task: Awaiting, request: Request, chosen: Sequence[Sequence[str]]) -> None:
    forget(turn, task)
    sayings = [
        one.model_copy(update={"role": Role.EARLIER}) if one.is_later and one.role is Role.BESIDE else one
        for one in request.sayings
    ]
    request = request.model_copy(update={"sayings": [*sayings, *(one for one in request.sayings if one.is_later)]})
    turn.state.requests[:0] = [
        request.model_copy(
            update={
                "record": among[0] if len(among) == 1 else None,
                "among": [*among],
                "run": "" if at else request.run,
            },
            deep=True,
        )
        for at, among in enumerate(chosen)
    ]


def change(
    turn: Turn, task: Awaiting, request: Request, program: Program, spans: Sequence[c.Span], *, yes: bool
) -> bool:
    """Return whether the words name another record: beside this one, or in its place. They are then no yes to it."""
    slot, words = RecordSlot(turn, request.action, program), _words(turn, spans)
    here = next((one for one in slot.held if one.id == request.record), None)
    if here and yes and not named_in(words, items_of(here)) and may_rule_out(turn, words):
        turn.tell("all_right")
        return True
    if not here or not (
        others := _other_records(turn, slot, here, words, is_asked=task.question is not Question.ACTION, is_a_yes=yes)
    ):
        return False
    is_added = has("in addition", terms(words)) or terms(words)[:1] == ("and",)
    earlier = [
        one.model_copy(update={"role": Role.EARLIER, "picked": []})
        for one in request.sayings
        if one.role is not Role.EARLIER
    ]
    own = [Saying(message=turn.said.id, span=span, role=Role.REQUEST) for span in spans]
    keeps_its_details = not is_added and not any(program.slots(SlotType.ITEMS))
    new = [
        Request(
            action=request.action,
            message=request.message if keeps_its_details else turn.said.id,
            span=request.span if keeps_its_details else spans[0],
            sayings=[*(request.sayings if keeps_its_details else earlier), *own],
            record=among[0].id if len(among) == 1 else None,
            among=[one.id for one in among],
            run="" if is_added or at else request.run,
        )
        for at, among in enumerate(others)
    ]
    if is_added and yes:
        consent.confirm_action(turn, task)
        turn.state.requests += new
    elif is_added:
        turn.tell("one_action_at_a_time")
        turn.state.requests += new
    else:
        forget(turn, task)
        turn.state.requests[:0] = new
    return True


def _other_records(
    turn: Turn, slot: RecordSlot, here: Record, words: str, *, is_asked: bool, is_a_yes: bool
) -> list[list[Record]]:
    """While a slot is asked for, a word that an item of another order shares is most likely the answer."""
    if numbered := records.all_numbered(turn, words, slot.held):
        return [[one] for one in numbered if one != here]
    locates = any(one.only_locates for one in named_in(words, [item for one in slot.held for item in items_of(one)]))
    if is_asked and not locates and not any(has(cue, terms(words)) for cue in ("in addition", "instead")):
        return []
    if any(not one.is_left_out for one in named_in(words, items_of(here))):
        return []
    if found := [among for among in slot.named(words) if here not in among]:
        return found
    is_short = len(stems(words)) <= _WORDS_FOR_AN_ITEM and not (is_asked or slot.has_details or is_a_yes)
    loose = (
        records.named(turn, words, slot.held) if is_short or re.search(r"(?i)\bother (?:one|order)\b", words) else []
    )
    return [loose] if loose and here not in loose and not named_in(words, items_of(here)) else []
