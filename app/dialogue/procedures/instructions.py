"""What a `do` step would send, and how that is read back."""

from datetime import date

from app.dialogue.procedures.interpreter import Walk
from app.dialogue.procedures.values import as_json, unbracketed
from app.dialogue.resolution.items import items_of
from memory.config.agents import built_in_procedures
from memory.procedures.checks import expressions_of
from memory.procedures.expressions import names_in
from memory.procedures.format import SlotType
from memory.procedures.program import Node, Program
from memory.records.records import TRAINED_ACTIONS, Instruction, Line, Plan


def instruction_of(walk: Walk, node: Node) -> Instruction:
    step, record, request, turn = node.step, walk.record, walk.request, walk.turn
    assert step.do
    if step.arguments is None:
        values = {
            one.slot: _as_argument(one, walk.values[one.slot])
            for one in walk.program.slots()
            if one.slot in walk.values
        }
    else:
        values = {name: walk.value_of(expression) for name, expression in step.arguments.items()}
    setup = turn.memory.agents.current(turn.scope)
    is_declared = request.action in setup.procedures
    is_short_form = (
        not is_declared and request.action not in TRAINED_ACTIONS and bool(setup.actions[request.action].label)
    )
    by_tool = step.do in setup.tools and (is_declared or is_short_form)
    if step.arguments is None and not by_tool and walk.program.record:
        # It has the record already, under that name.
        values.pop(walk.program.record.slot, None)
    has_what_it_needs = step.do != "change_address" or isinstance(values.get("address"), str)
    built_in = step.do in built_in_procedures() and not is_short_form and has_what_it_needs
    day, text = None, "" if record else turn.words_at(request.message, request.span)
    if not by_tool and isinstance(given := values.get("date"), date):
        day, _ = given, values.pop("date")
    if not by_tool and isinstance(values.get("text"), str):
        text = str(values.pop("text"))
    items, worth = items_of(record) if record else (), walk.values.get("worth")
    part = [
        Line(position=at, name=items[at].name, quantity=count, id=items[at].id, options=items[at].options)
        for at, count in sorted((walk.part or {}).items())
    ]
    plan = Plan.model_validate(
        {
            "operation": step.do,
            "by_tool": by_tool,
            "built_in": built_in,
            "declared": is_declared,
            "once": walk.program.procedure.once,
        }
        | {"part": part, "worth": worth if part or step.do == "refund" else None}
    )
    arguments = {name: as_json(value) for name, value in values.items()}
    return Instruction(
        "", request.action, record.id if record else None, day, text, plan, arguments, _read_back(walk, node)
    )


def _as_argument(node: Node, value: object) -> object:
    if isinstance(value, list):
        is_items = node.step.type is SlotType.ITEMS
        return [
            {key: one[key] for key in ("id", "name", "quantity")} if is_items else _as_argument(node, one)
            for one in value
        ]
    return value.get("id", value) if isinstance(value, dict) else value


def _read_back(walk: Walk, node: Node) -> str:
    """Whatever the operator's sentence leaves out is added, so that nothing is done that was not read back."""
    named = {
        name
        for keys, expression in expressions_of(node)
        if keys == ("confirm",)
        for name in _told_by(walk.program, expression)
    }
    slots = {one.slot: one for one in walk.program.slots()}
    if walk.program.record and (named & {one.slot for one in walk.program.slots(SlotType.ITEMS)}):
        named.add(walk.program.record.slot)
    if walk.program.record and sum(one.kind == walk.program.kind for one in walk.turn.records or ()) == 1:
        named.add(walk.program.record.slot)
    named |= {slots[name].step.each or "" for name in named if name in slots}
    left_out = [one for one in walk.slots if one.name not in named and not one.name.startswith("question_")]
    details = "; ".join(_detail(one.name.replace("_", " "), unbracketed(one.text)) for one in left_out)
    return walk.text(node.step.confirm).rstrip(".?") + f" ({details})" * bool(details)


def _detail(name: str, text: str) -> str:
    """A record's words begin with its kind, which is mostly the slot's name too."""
    return text if text.startswith(f"{name} ") else f"{name}: {text}"


def _told_by(program: Program, expression: str) -> set[str]:
    """A slot is told by its name alone, and not by `len(items)`. A record is told by any of its fields too."""
    lets = {name: value for node in program.nodes for name, value in node.step.let.items()}
    expression = lets.get(expression.strip(), expression).strip()
    if " if " in expression:
        return names_in(expression)
    name, _, field = expression.partition(".")
    return {name} if not field or field == "text" or (program.record and name == program.record.slot) else set()
