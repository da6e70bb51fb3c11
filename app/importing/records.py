"""`tellonce import records`: orders and records of other kinds, for the built-in system of record."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache

from pydantic import JsonValue

from app.importing.columns import Columns, KindNames, Values, bare, vocabulary
from app.importing.customer_matching import ERASED, MOVED, Owner, Owners, leave_out_if_deleted
from app.importing.dates import Dates, is_a_bare_date
from app.importing.entries import Cell
from app.importing.files import Export
from app.importing.progress import read_through
from app.importing.reading import Options, read_export
from app.importing.report import LeftOut, Outcome, Report, quoted
from app.importing.saving import save
from app.importing.values import MAX_CHARS, Amounts, currency_in, one_line, reference, refusal, short, ungrouped
from handover.store import Memory, Store
from memory.config.agents import Setup
from memory.facts.policy import Policy
from memory.identity.scopes import CustomerScope, TenantScope
from memory.kit.errors import Refused
from memory.kit.words import shortened
from memory.records.records import MAX_ITEMS, REFUND_REQUESTED, REFUNDED, Item, Record, RecordKind
from memory.redaction.redact import redact

KINDS: dict[RecordKind, str] = {
    "subscription": "subscription|membership|renewal|nextbilling|^plan",
    "installation": "install|appointment|workorder|visit|booking",
    "order": "order|purchase|sale",
}
_FIELD = "fields."
_PAID = ("payment", "sale", "capture", "charge")
_GIVEN_BACK = ("refunded", "partially refunded", "voided")


@dataclass
class _Draft:
    """A record, from one row or from one for each of its items."""

    line: int
    number: str
    owner: Owner | None
    values: dict[str, object]
    items: list[Item] = field(default_factory=list)


def import_records(store: Store, tenant: TenantScope, path: Export, options: Options) -> Report:
    with store.reading() as memory:
        policy, company = memory.policies.current(tenant), memory.tenants.describe(tenant)
        setup = memory.agents.current(tenant)
    entries, columns = read_export(path, _with_own_names(vocabulary().records, setup), options)
    columns.require(str(path), "the order's or other record's number", "id")
    columns.keep_best("id", filled=True)
    region = options.region or company.region
    owners = Owners(columns, str(path), region)
    report = columns.report(str(path), "records")
    own = columns.texts(*(_FIELD + name for kind in setup.records.values() for name in kind.fields))
    days = [*columns.texts("placed_on", "delivery_date", "date"), *filter(is_a_bare_date, own)]
    dates = Dates(days, options.date_order, company.timezone, region)
    amounts = Amounts(columns.texts("total", "price", "refunded", "payment_amount"), options.decimal)
    reader = _Reader(dates, amounts, policy, setup, options.kind or _kind_of_file(columns, setup))
    if options.kind or not columns.of("kind"):
        setup.require_kind(reader.kind)
    drafts: dict[str, _Draft] = {}
    seen = set()
    spoilt: dict[str, int] = {}
    for entry in read_through(entries.rows, options.progress):
        if entry.cells and entry.cells in seen:
            report.notes["The row repeats an earlier one."].append(entry.line)
            continue
        seen.add(entry.cells)
        with report.row(entry.line):
            leave_out_if_deleted(values := columns.values(entry))
            if not (number := reference(values.one("id"))):
                raise Refused("It has no order or record number. Add one, or delete the row.")
            try:
                draft = _Draft(entry.line, number, owners.of(values), reader.values(values), reader.items(values))
                dates.note(report, entry.line)
                if (first := drafts.setdefault(number, draft)) is not draft:
                    _join(number, first, draft)
            except Refused:
                spoilt[number] = entry.line
                raise

    # Both are kept for one transaction, which `memory` stands for.
    scope_of = lru_cache(256)(lambda memory, owner: owner.find(memory, tenant))
    under_way = lru_cache(1)(
        lambda memory: {
            (task.customer, task.instruction.record)
            for task in memory.records.open_tasks(tenant)
            if not task.left_by_erasure
        }
    )

    def whose(memory: Memory, draft: _Draft) -> CustomerScope:
        if draft.number in spoilt:
            raise Refused(f"{quoted(draft.number)} is not whole without line {spoilt[draft.number]}. Fix that line.")
        if draft.owner is None:
            raise Refused("It names no customer. Give their id, mail address or phone number.")
        scope: CustomerScope = scope_of(memory, draft.owner)
        return scope

    def moves(memory: Memory, draft: _Draft) -> bool:
        return memory.records.is_anothers(whose(memory, draft), reader.record(draft.number, draft))

    def put(memory: Memory, draft: _Draft) -> None:
        scope = whose(memory, draft)
        if draft.number.isdecimal():
            # It may be on file as a spreadsheet wrote it, and a second copy could be refunded again.
            on_file = {ungrouped(old.id): old.id for old in memory.records.of(scope)}
            draft.number = on_file.get(draft.number, draft.number)
        moved = moves(memory, draft)
        acted_on = any((customer, draft.number) in under_way(memory) for customer in scope.linked)
        report.outcomes[_put(memory, scope, reader.record(draft.number, draft), acted_on=acted_on)] += 1
        if moved:
            report.notes[MOVED].append(draft.line)

    def prefetch(memory: Memory, some: Sequence[_Draft]) -> None:
        named = [draft.owner for draft in some if draft.owner]
        ids, addresses = (
            [one.external_id for one in named if one.external_id],
            [a for one in named for a in one.addresses],
        )
        memory.prefetch.records(tenant, ids, addresses, [draft.number for draft in some])

    save(store, report, options, list(drafts.values()), check=moves, put=put, prefetch=prefetch)
    return report


def _join(number: str, first: _Draft, later: _Draft) -> None:
    differing = [key for key, value in later.values.items() if first.values.get(key, value) != value]
    if first.owner and later.owner and not _same_person(first.owner, later.owner):
        differing = ["customer"]
    if differing:
        raise Refused(
            f"{quoted(number)} is on line {first.line} too, with another {differing[0].replace('_', ' ')}. "
            "Make the rows agree, or give each record its own number."
        )
    if len(first.items) + len(later.items) > MAX_ITEMS:
        raise Refused(f"{quoted(number)} has more than {MAX_ITEMS} items. Split it.")
    first.owner, first.values = first.owner or later.owner, later.values | first.values
    first.items += later.items


def _same_person(one: Owner, other: Owner) -> bool:
    if one.external_id and other.external_id:
        return one.external_id == other.external_id
    return not set(one.addresses).isdisjoint(other.addresses)


def _put(memory: Memory, scope: CustomerScope, record: Record, *, acted_on: bool) -> Outcome:
    """An export made before a refund, or before staff have carried out a change, must not take it back."""
    before = next((old for old in memory.records.of(scope) if old.id == record.id), None)
    if not before and memory.records.predates_return(scope, record):
        raise LeftOut(ERASED)
    values = record.model_dump(exclude_unset=True)
    if before and before.refunds > record.refunds:
        values["refunds"] = before.refunds
        values |= {"status": before.status} if before.status in (REFUND_REQUESTED, REFUNDED) else {}
    if before and record.fields:
        values["fields"] = before.fields | record.fields
    if before and acted_on:
        values |= before.model_dump(include={"status", "date"})
    if before and Record.model_validate(before.model_dump() | values) == before:
        return Outcome.UNCHANGED
    memory.records.put(scope, Record.model_validate(values))
    return Outcome.UPDATED if before else Outcome.ADDED


def _own_kinds(setup: Setup) -> dict[str, list[str]]:
    """Return the words for each, its name first."""
    return {name: [name, *kind.words] for name, kind in setup.records.items() if name not in KINDS}


def _with_own_names(names: KindNames, setup: Setup) -> KindNames:
    """These come last, so that declaring a kind or a field never changes how a file of orders is read."""
    words = [word for of_kind in _own_kinds(setup).values() for word in of_kind]
    fields = {_FIELD + name: name for kind in setup.records.values() for name in kind.fields}
    fields = names.fields | {key: name for key, name in fields.items() if name not in Record.model_fields}
    for name, endings in (("id", ("id", "no", "reference")), ("status", ("status",)), ("date", ("date",))):
        fields[name] = ", ".join([fields[name], *(f"{word} {ending}" for word in words for ending in endings)])
    return names.model_copy(update={"fields": fields})


def _kind_named(text: str, setup: Setup) -> str | None:
    """The company's own kinds come first: without one, a booking is an installation."""
    own = _own_kinds(setup)
    found = (
        *(kind for kind in setup.kinds if bare(kind) == bare(text)),
        *(kind for kind, words in own.items() if any(bare(text).startswith(bare(word) or " ") for word in words)),
        *(kind for kind, words in KINDS.items() if re.search(words, bare(text))),
    )
    return next(iter(found), None)


def _kind_of_file(columns: Columns, setup: Setup) -> str:
    telling = (column for name in ("id", "status", "date", "plan") for column in columns.of(name))
    return next(filter(None, (_kind_named(column, setup) for column in telling)), "order")


class _Reader:
    def __init__(self, dates: Dates, amounts: Amounts, policy: Policy, setup: Setup, kind: str) -> None:
        self._dates = dates
        self._amounts = amounts
        self._policy = policy
        self._setup = setup
        self.kind = kind
        # Products and statuses come up again and again.
        self._kept = cache(self._screened)

    def values(self, row: Values) -> dict[str, object]:
        total, kind = row.one("total"), row.one("kind")
        named = _kind_named(kind.text, self._setup) if kind else None
        if kind and not named and bare(kind.column) != "type":
            known = ", ".join(dict.fromkeys([*KINDS, *self._setup.kinds]))
            raise refusal(kind, f'is none of {known}. Correct it, or pass --map "{kind.column}=".')
        declared = self._setup.require_kind(named or self.kind).fields
        paid, refunds = self._payments(row)
        currency = short(row.one("currency")).upper()
        values = {
            "kind": named,
            "status": self._status(row),
            "total": self._amounts.amount(total) if total else paid,
            "currency": currency if re.fullmatch("[A-Z]{3}", currency) else currency_in(currency or short(total)),
            "refunds": refunds or self._refunds(row),
            "placed_on": self._dates.day(row.one("placed_on")),
            "delivery_date": self._dates.day(row.one("delivery_date")),
            "date": self._dates.day(row.one("date")),
            "plan": self._kept(short(row.one("plan"))),
            "tracking": self._kept(", ".join(dict.fromkeys(map(reference, row.best("tracking"))))),
            "ship_to": self._kept(", ".join(self._place(row))),
            **{_FIELD + name: self._field(row.one(_FIELD + name)) for name in declared},
        }
        return {key: value for key, value in values.items() if value is not None}

    def items(self, row: Values) -> list[Item]:
        names = row.best("item")
        if len(names) > MAX_ITEMS:
            raise Refused(f"It has more than {MAX_ITEMS} items. Split it.")

        def beside(name: Cell, what: str) -> list[Cell]:
            return [cell for cell in row.best(what) if cell.part == name.part or len(names) == 1]

        items = []
        for name in names:
            quantity = self._amounts.count(next(iter(beside(name, "quantity")), None))
            options = (
                f"{cell.column.rpartition('.')[2]} {cell.text}" if cell.column.count(".") > 1 else cell.text
                for cell in beside(name, "options")
            )
            price = self._amounts.amount(next(iter(beside(name, "price")), None))
            # An item that was taken off an order stays in a shop's export, with a quantity of 0.
            if quantity != 0 and (text := self._kept(name.text)):
                items.append(
                    Item(name=text, quantity=quantity or 1, price=price, options=self._kept(", ".join(options)))
                )
        return items

    def record(self, number: str, draft: _Draft) -> Record:
        values = {"kind": self.kind, "id": number, **draft.values}
        if fields := {key.removeprefix(_FIELD): values.pop(key) for key in draft.values if key.startswith(_FIELD)}:
            values["fields"] = fields
        if values["kind"] == "order" and "date" in values:
            values.setdefault("placed_on", values.pop("date"))
        if draft.items:
            values |= {"item": _in_a_few_words(draft.items), "items": draft.items}
        return Record.model_validate(values)

    def _field(self, cell: Cell | None) -> JsonValue:
        """A procedure compares numbers, dates and truth values, which a table holds as text."""
        if cell is None or (text := self._kept(cell.text)) is None:
            return None
        if (number := self._amounts.bare_number(cell)) is not None:
            return int(number) if number == int(number) else float(number)
        if is_a_bare_date(text):
            with suppress(Refused):
                return str(self._dates.day(cell))
        return {"true": True, "false": False}.get(text.lower(), text)

    def _screened(self, text: str) -> str | None:
        cleaned = self._policy.without_forbidden(redact(one_line(text[: 10 * MAX_CHARS])).text)
        return shortened(cleaned, MAX_CHARS - 1) or None

    def _status(self, row: Values) -> str | None:
        status, payment = (
            short(row.one(name)).lower().removeprefix("wc-").replace("_", " ") for name in ("status", "payment_status")
        )
        if payment != "refunded" and row.one("cancelled_on"):
            return "cancelled"
        return self._kept(payment if payment in _GIVEN_BACK else status or payment)

    def _refunds(self, row: Values) -> int | None:
        listed = row.best("refunds")
        if listed and "." in listed[0].column:
            return len(listed)
        said = {short(row.one(name)).lower() for name in ("status", "payment_status")}
        given_back = self._amounts.amount(row.one("refunded")) or any("refunded" in status for status in said)
        return self._amounts.count(row.one("refunds")) or (1 if given_back else None)

    def _payments(self, row: Values) -> tuple[Decimal | None, int]:
        failed = {cell.part for cell in row.best("payment_result") if bare(cell.text) in ("failure", "failed", "error")}
        kinds = {cell.part: bare(cell.text) for cell in row.best("payment_kind") if cell.part not in failed}
        paid = [self._amounts.amount(cell) for cell in row.best("payment_amount") if kinds.get(cell.part) in _PAID]
        return sum(filter(None, paid), Decimal()) if paid else None, list(kinds.values()).count("refund")

    def _place(self, row: Values) -> list[str]:
        """Exports give an address whole as well as in parts, and each part is kept once."""
        lines = [one_line(cell.text) for cell in row.best("ship_to") + row.best("street")]
        longest = max(lines, key=len, default="")
        street = [line for line in dict.fromkeys(lines) if line == longest or not _holds(longest, line)]
        given = {piece.strip().casefold() for line in street for piece in line.split(",")[1:]}
        given |= {word for piece in given if re.fullmatch(r"\w\w \d{5}", piece) for word in piece.split()}
        rest = [one_line(cell.text) for part in ("city", "state", "postcode", "country") for cell in row.best(part)[:1]]
        return street and street + [part for part in rest if part.casefold() not in given]


def _holds(text: str, part: str) -> bool:
    """Flat 4 of 4 Elm Street is not said twice, so a part counts only between commas or at the end."""
    text, part = text.casefold(), part.casefold()
    return f", {part}," in f", {text}," or text.endswith(f" {part}") or (" " in part and text.startswith(f"{part} "))


def _in_a_few_words(items: list[Item]) -> str:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.quantity
    names = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
    for shown in range(min(len(names), 20), 0, -1):
        *others, last = [*names[:shown], *([f"{len(names) - shown} more"] if shown < len(names) else [])]
        if len(text := f"{', '.join(others)} and {last}" if others else last) <= MAX_CHARS:
            return text
    return shortened(names[0], MAX_CHARS - 1)
