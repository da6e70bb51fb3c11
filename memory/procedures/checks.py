"""Finds what would go wrong in a procedure, when it is saved and not when a customer runs it."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from memory.config.yaml_reading import Misplaced
from memory.procedures.expressions import FUNCTIONS, calls_in, fields_in, names_in, placeholders
from memory.procedures.format import SlotType
from memory.procedures.program import Node, Place, Program
from memory.records.kinds import RecordType
from memory.records.records import Record
from memory.records.tools import CUSTOMER, Tool

GIVEN = ("today", "facts", "done_before")
GIVEN_WITH_ITEMS = ("whole", "worth")
_RESERVED = (*GIVEN, *GIVEN_WITH_ITEMS, "item", "option", "true", "false", "none", CUSTOMER)


def check(program: Program, kinds: Mapping[str, RecordType], tools: Mapping[str, Tool]) -> None:
    known: dict[Node, set[str]] = {program.start: set(GIVEN)}
    for node in program.in_order:
        if node not in known:
            continue
        names = _check_names(node, known[node], tools)
        _check_slot(program, node, known[node], kinds)
        _check_fields(program, node, kinds)
        _check_step(program, node, tools)
        for after in node.successors:
            if after:
                known[after] = known.get(after, names) & names
            elif not program.procedure.guide and node.step.verb != "say":
                raise Misplaced(node.place, "the steps end here, with no `do`, `hand_over`, `say` or `end`")
    if unreached := next((node for node in program.nodes if node not in known), None):
        raise Misplaced(unreached.place, "this step can never be reached")


def expressions_of(node: Node) -> Iterator[tuple[Place, str]]:
    step = node.step
    bare = {"options": step.options, "same": step.same, "default": step.default, "check": step.check}
    bare |= {"require": step.require, "if": step.condition, "approval": step.approval}
    yield from (((key,), expression) for key, expression in bare.items() if expression)
    for key, named in (("let", step.let), ("with", step.arguments or {})):
        yield from (((key, name), expression) for name, expression in named.items())
    texts = {"ask": step.ask, "help": step.help, "label": step.label, "otherwise": step.otherwise, "say": step.say}
    texts |= {"try": step.advice, "end": step.end, "hand_over": step.hand_over}
    for key, text in (texts | {"confirm": step.confirm, "done": step.done, "pending": step.pending}).items():
        yield from (((key,), found) for wording in (text or {}).values() for found in placeholders(wording))


def _check_names(node: Node, before: set[str], tools: Mapping[str, Tool]) -> set[str]:
    """Return the names that are set after it."""
    step, known = node.step, set(before)
    own = {node.slot, *(GIVEN_WITH_ITEMS if step.type is SlotType.ITEMS else ())} if step.type else set()
    for name in (*([node.slot] if step.type else []), *step.let):
        if name in _RESERVED or name in before:
            cause = "is a name of the product's own" if name in _RESERVED else "is set by an earlier step"
            raise Misplaced(node.place, f"`{name}` {cause}. Choose another name")
    for keys, expression in expressions_of(node):
        here = known | (own if keys[0] in ("check", "otherwise") else set())
        here |= {"item"} if step.each and keys[0] not in ("check", "otherwise") else set()
        here |= {"option"} if keys[0] == "label" else set()
        if unknown := names_in(expression) - here:
            advice = _hint(min(unknown), here) or " If it is text, put it in quotes inside the expression"
            raise Misplaced([*node.place, *keys], f"`{min(unknown)}` is not set on every way to this step.{advice}")
        for name, call in calls_in(expression):
            if fault := _fault_of_call(name, {one.arg or "" for one in call.keywords}, bool(call.args), tools):
                raise Misplaced([*node.place, *keys], fault)
        known |= {str(keys[1])} if keys[0] == "let" else set()
    return known | own


def _fault_of_call(name: str, given: set[str], by_position: bool, tools: Mapping[str, Tool]) -> str | None:
    if name in FUNCTIONS:
        return None
    if name not in tools:
        return f"`{name}` is no function, and is not listed under `tools`.{_hint(name, [*FUNCTIONS, *tools])}"
    if not tools[name].only_reads:
        return f"`{name}` may change something, so only `do` can call it. If it does not, give it `reads: true`"
    if by_position:
        return f"name each argument, as in {name}(id=...)"
    return _fault_of_arguments(name, given, tools[name])


def _fault_of_arguments(name: str, given: set[str], tool: Tool) -> str | None:
    if own := given & {CUSTOMER, tool.customer_key}:
        return f"`{min(own)}` is always the customer who has proved who they are, and cannot be given"
    missing = tool.placeholders - given - {CUSTOMER}
    return f"the address of `{name}` needs `{min(missing)}`. Give an argument of that name" if missing else None


def _check_slot(program: Program, node: Node, known: set[str], kinds: Mapping[str, RecordType]) -> None:
    step = node.step
    if step.type is SlotType.RECORD and node.kind not in kinds:
        cause = f"`{node.kind}` is no kind of record. Declare it under `records`, or give a `kind`: {', '.join(kinds)}"
        raise Misplaced(node.place, cause)
    if step.type is SlotType.RECORD and (node is not program.record or step.default or step.check):
        raise Misplaced(node.place, "a procedure has one record, with no `default` or `check`. Use `require` after it")
    if step.type is SlotType.ITEMS and (not program.record or program.record.slot not in known or "whole" in known):
        raise Misplaced(node.place, "items are picked once, after a slot of type record")
    if step.each and step.each not in known & {one.slot for one in program.slots(SlotType.ITEMS)}:
        raise Misplaced([*node.place, "each"], f"`{step.each}` is no earlier slot of type items")
    if step.each and step.when:
        raise Misplaced([*node.place, "when"], "a choice for each item cannot branch")


def _check_fields(program: Program, node: Node, kinds: Mapping[str, RecordType]) -> None:
    if (record := program.record) is None or record.kind not in kinds:
        return
    fields = [*(name for name in Record.model_fields if name != "fields"), *kinds[record.kind].fields]
    for keys, expression in expressions_of(node):
        for name, field in fields_in(expression):
            if name == record.slot and field not in fields:
                advice = _hint(field, fields) or f" List it under `records`, in the `fields` of `{record.kind}`"
                raise Misplaced([*node.place, *keys], f"`{name}` has no field `{field}`.{advice}")


def _check_step(program: Program, node: Node, tools: Mapping[str, Tool]) -> None:
    step, is_guide = node.step, program.procedure.guide
    if step.advice and not is_guide:
        raise Misplaced([*node.place, "try"], "advice belongs in a guide. Give the procedure `guide: true`")
    if is_guide and (step.do or step.type in (SlotType.RECORD, SlotType.ITEMS)):
        raise Misplaced(node.place, "a guide also serves visitors, so it reads no record and does nothing")
    if is_guide and any(name in tools for _, one in expressions_of(node) for name, _ in calls_in(one)):
        raise Misplaced(node.place, "a guide also serves visitors, so it calls no tool")
    if step.do and (tool := tools.get(step.do)):
        given = set(step.arguments) if step.arguments is not None else {one.slot for one in program.slots()}
        if cause := "it only reads" if tool.only_reads else _fault_of_arguments(step.do, given, tool):
            raise Misplaced([*node.place, "do"], cause)
    elif step.do and get_close_matches(step.do, tools, 1, 0.85):
        raise Misplaced([*node.place, "do"], f"`{step.do}` is not listed under `tools`.{_hint(step.do, tools)}")


def _hint(name: str, known: Collection[str]) -> str:
    return "".join(f" Did you mean `{near}`?" for near in get_close_matches(name, known, 1, 0.75))
