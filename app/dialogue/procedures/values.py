"""What a procedure's expressions see, and how each value is put into words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from decimal import Decimal
from hashlib import sha256

from pydantic import JsonValue

from app.dialogue.resolution.items import Units, as_option, described, items_of
from app.dialogue.resolution.options import NAME, Option, traits_in
from app.dialogue.text.postal import PostalAddress, find_postal
from app.dialogue.turn import Turn
from memory.kit.words import shortened
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.program import Node
from memory.records.records import Record

MOST_NAMED = 12


class Thing(dict[str, object]):
    """A value with fields, and the words that it is told by."""

    def __init__(self, fields: Mapping[str, object], words: str) -> None:
        super().__init__(fields)
        self.words = words


class Things(list[object]):
    def __init__(self, members: Iterable[object], words: str) -> None:
        super().__init__(members)
        self.words = words


def shown(turn: Turn, value: object) -> str:
    match value:
        case Thing() | Things():
            return value.words
        case bool():
            return turn.line("word_yes" if value else "word_no")
        case date():
            return f"{turn.words.weekday(value)} {turn.day(value)}"
        case Decimal():
            return f"{value:.2f}"
        case list():
            return turn.words.listed([shown(turn, member) for member in value])
        case dict():
            return _label(value)
        case None:
            raise FaultyExpression("a text holds a value that is missing")
    return turn.words.label(shortened(str(value)))


def unbracketed(words: str) -> str:
    """Return words that can stand within brackets, with commas in place of their own."""
    return re.sub(r"\)(?=[,;.)]|$)", "", words.replace(" (", ", ")).replace(") ", ", ") if " (" in words else words


def from_json(value: object) -> object:
    """Amounts are exact, so that sums of prices are."""
    if isinstance(value, dict):
        return {key: from_json(member) for key, member in value.items()}
    if isinstance(value, list):
        return [from_json(member) for member in value]
    return Decimal(str(value)) if isinstance(value, float) else value


def as_json(value: object) -> JsonValue:
    match value:
        case dict():
            return {str(key): as_json(member) for key, member in value.items()}
        case list() | tuple():
            return [as_json(member) for member in value]
        case Decimal():
            return float(value)
        case str() | int() | None:
            return value
    return str(value)


def record_value(turn: Turn, record: Record) -> Thing:
    fields = {name: from_json(value) for name, value in record.fields.items()} | record.model_dump(exclude={"fields"})
    every = {position: item.quantity for position, item in enumerate(items_of(record))}
    return Thing(fields | {"items": items_value(turn, record, every)}, _record_words(turn, record))


def items_value(turn: Turn, record: Record, units: Units) -> Things:
    items, picked = items_of(record), []
    variants = Counter(name for name, _ in {(one.name, one.options) for one in items})
    for position, quantity in sorted(units.items()):
        item = items[position]
        fields = {name: from_json(value) for name, value in item.fields.items()} | item.model_dump(exclude={"fields"})
        fields |= {"quantity": quantity, "position": position, "options": traits_in(item.options)}
        name = as_option(position, item).label if variants[item.name] > 1 else item.name
        counted = max(quantity, item.quantity) > 1
        picked.append(Thing(fields, turn.line("so_many_items" if counted else "the_item", count=quantity, item=name)))
    words = turn.words.listed([one.words for one in picked])
    return Things(picked, turn.line("items_of_record", items=words, kind=_kind(turn, record), id=record.id))


def worth_of(record: Record, units: Units, *, whole: bool) -> Decimal | None:
    """Prices that come to more than the total were discounted, and what one item cost is then not known."""
    items = items_of(record)
    if whole or any(item.price is None for item in items):
        return record.total if whole else None
    prices = [item.price or Decimal(0) for item in items]
    if (
        record.total is not None
        and sum(p * item.quantity for p, item in zip(prices, items, strict=True)) > record.total
    ):
        return None
    return sum((prices[position] * quantity for position, quantity in units.items()), Decimal(0))


def option_of(value: object, label: str | None) -> Option:
    """A look-up gives texts, or objects with any of `id`, `name`, `options`, `price` and `available`."""
    fields = value if isinstance(value, dict) else {"name": str(value)}
    given = fields.get("options")
    traits = (
        {key: str(one) for key, one in given.items()} if isinstance(given, dict) else traits_in(given and str(given))
    )
    price = Decimal(fields["price"]) if isinstance(fields.get("price"), int | Decimal) else None
    label = shortened(label or _label(fields) + (f", {price:.2f}" if price is not None else ""), 200)
    name = {} if traits else {NAME: label if price is None else label.removesuffix(f", {price:.2f}")}
    key = sha256(repr(fields.get("id", label)).encode()).hexdigest()[:12]
    value = Thing(value, label) if isinstance(value, dict) else value
    return Option(key, label, traits | name, value, price, is_available=fields.get("available") is not False)


def _label(fields: Mapping[str, object]) -> str:
    options = fields.get("options")
    traits = described({key: str(value) for key, value in options.items()}) if isinstance(options, dict) else ()
    named = [str(name) for name in (fields.get("name") or fields.get("text"), *traits) if name]
    rest = (str(value) for key, value in fields.items() if key not in ("id", "price") and isinstance(value, str))
    return ", ".join(named or rest) or str(fields.get("id", ""))


def _kind(turn: Turn, record: Record) -> str:
    return turn.words.label(record.kind.replace("_", " "))


def _record_words(turn: Turn, record: Record) -> str:
    if record.kind == "installation":
        return (
            turn.line("installation", day=turn.day(record.date)) if record.date else turn.line("installation_undated")
        )
    if record.kind == "subscription":
        return turn.line("subscription", plan=record.plan) if record.plan else turn.line("subscription_unnamed")
    names = [f"{item.quantity} × {item.name}" if item.quantity > 1 else item.name for item in record.items]
    item = turn.words.listed(names) if 0 < len(names) <= MOST_NAMED else record.item
    item = unbracketed(item) if item else None
    if record.kind == "order":
        return turn.line("order_with_item" if item else "order", id=record.id, item=item)
    about = ", ".join(filter(None, (item, turn.day(record.date) if record.date else None)))
    return f"{_kind(turn, record)} {record.id}" + f" ({about})" * bool(about)


def as_type_of(node: Node, value: object) -> object:
    """A fact and a field hold text, and a slot must hold its type."""
    if not isinstance(value, str):
        return value
    if node.step.type is SlotType.ADDRESS:
        return Thing((find_postal(value, asked=True) or PostalAddress(value)).fields | {"text": value}, value)
    convert: Mapping[SlotType | None, Callable[[str], object]] = {
        SlotType.DATE: date.fromisoformat,
        SlotType.AMOUNT: Decimal,
        SlotType.NUMBER: int,
        SlotType.YES_NO: lambda text: text.lower() in ("yes", "true"),
    }
    try:
        return convert.get(node.step.type, str)(value)
    except (ValueError, ArithmeticError):
        raise FaultyExpression(f"the default of `{node.slot}` is no {node.step.type}") from None
