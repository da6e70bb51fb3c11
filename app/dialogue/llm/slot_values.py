"""Turns what a model gives for a slot into keys and spans, by the slot's type."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from app.dialogue.commands import SlotValue
from app.dialogue.llm.view import View
from app.dialogue.procedures.said import ASK_AGAIN
from app.dialogue.procedures.values import option_of
from app.dialogue.resolution.items import items_of
from memory.audit.llm_readings import Kind, Ref
from memory.procedures.format import SlotType
from memory.procedures.program import Node

_FORMS = {
    SlotType.NUMBER: re.compile(r"[0-9]{1,6}"),
    SlotType.AMOUNT: re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,2})?"),
    SlotType.YES_NO: re.compile("yes|no"),
}


def of(node: Node, said: SlotValue, value: str, refs: Sequence[Ref], view: View) -> list[SlotValue] | None:
    """Return None if the slot cannot hold it."""
    kind = node.step.type
    if kind is SlotType.RECORD:
        return [] if refs else None
    if kind is SlotType.ITEMS and refs:
        return items(said, refs, view)
    places = [ref.place for ref in refs if ref.kind is Kind.ITEM] or [ref.place for ref in refs]
    slots = [f"{node.slot}/{place}" for place in places if place is not None and node.step.each] or [node.slot]
    picked = _picked(node, value, refs)
    return None if picked is None else [replace(said, slot=slot, picked=picked) for slot in dict.fromkeys(slots)]


def items(said: SlotValue, refs: Sequence[Ref], view: View) -> list[SlotValue]:
    """A record stands for all of its items, unless some of them are named beside it."""
    found = []
    for record in dict.fromkeys(ref.id for ref in refs if ref.kind in (Kind.RECORD, Kind.ITEM)):
        named = [ref for ref in refs if (ref.kind, ref.id) == (Kind.ITEM, record)]
        picked = [f"{ref.place}x{ref.count}" if ref.count else str(ref.place) for ref in named]
        if picked := picked or [*map(str, range(len(items_of(view.records[record]))))]:
            found.append(replace(said, picked=tuple(picked), record=record))
    return found


def _picked(node: Node, value: str, refs: Sequence[Ref]) -> tuple[str, ...] | None:
    """With no key, the words that were quoted are read as the answer to the slot's question."""
    if value == ASK_AGAIN:
        return (ASK_AGAIN,)
    if options := [ref.id for ref in refs if ref.kind is Kind.OPTION]:
        return (options[0],)
    if node.step.type is SlotType.DATE:
        try:
            return (date.fromisoformat(value).isoformat(),)
        except ValueError:
            return None
    if node.step.type in _FORMS:
        return (value.lower(),) if _FORMS[node.step.type].fullmatch(value.lower()) else None
    return tuple(option_of(name, None).key for name in node.step.choices if name.casefold() == value.casefold())
