"""Reading the system of record aloud. A customer's word never overwrites it."""

from app.dialogue.commands import AskRecord, OrderDetail
from app.dialogue.flows.handover import offer_person
from app.dialogue.procedures.values import record_value
from app.dialogue.resolution.custom_kinds import fields_asked_for
from app.dialogue.resolution.records import OVER, meant, named
from app.dialogue.spoken.keypad import MISSES_BEFORE_KEYS
from app.dialogue.spoken.phonetic_matching import is_exact, nearest_reference
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.dates import find_date
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.conversations.events import Expecting
from memory.identity.scopes import CustomerScope
from memory.kit.words import identifiers, shortened, stems
from memory.records.kinds import BUILT_IN_KINDS
from memory.records.records import Record

LISTED = 10
LISTED_ALOUD = 3


def ask_record(turn: Turn, command: AskRecord) -> None:
    if turn.records is None:
        turn.tell("records_down")
        offer_person(turn, Reason.RECORD)
        return
    of_kind = [record for record in turn.records if record.kind == command.kind]
    found = [record for record in of_kind if command.every or record.id in command.records]
    found, asked = found or meant(turn, command.text, command.item, of_kind), command.field or command.text
    if not found and not identifiers(command.text):
        # They may have their own word for it, and each order is told by name.
        found = meant(turn, "", None, of_kind)
    if (
        len(found) == 1
        and turn.spoken
        and nearest_reference(command.text, [found[0].id])
        and not is_exact(command.text, found[0].id)
    ):
        turn.tell("nearest_order")
    if not found:
        turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
        if command.kind in BUILT_IN_KINDS:
            turn.tell("no_such_order" if of_kind else f"no_{command.kind}")
        else:
            turn.tell("no_such_record" if of_kind else "no_record_of_kind", kind=command.kind.replace("_", " "))
        turn.misheard = bool(of_kind) and turn.said.confidence is not None
        if turn.misheard and turn.state.mishearings < MISSES_BEFORE_KEYS:
            turn.ask(Awaiting(question=Question.PROBLEM, form=Expecting.DIGITS), "which_number")
        else:
            offer_person(turn, Reason.RECORD)
    elif len(found) > 1:
        turn.state.topic.record, turn.state.topic.is_a_record = None, True
        most = LISTED_ALOUD if turn.spoken else LISTED
        for record in found[:most]:
            tell_record(turn, record)
            _tell_detail(turn, record, command.detail)
            _tell_fields(turn, record, asked)
        if len(found) > most:
            turn.tell("more_records", count=len(found) - most)
    elif command.stated and (agrees := _agrees(turn, command.text, found[0])) is not None:
        if agrees:
            turn.tell("record_matches", found[0].source, record=describe(turn, found[0]))
        else:
            dispute(turn, found[0], command.text)
    else:
        recall_record(turn, found[0], command.detail)
        _tell_fields(turn, found[0], asked)


def recall_record(turn: Turn, record: Record, detail: OrderDetail | None = None) -> None:
    turn.state.topic.record, turn.state.topic.is_a_record = record.id, True
    if record.source in turn.sources:
        _tell_detail(turn, record, detail)
        return
    awaiting = Awaiting(question=Question.RECORD, about=[record.id], detail=record.kind)
    key = "order_check" if record.kind == "order" else "record_check"
    if not (turn.spoken and turn.ask(awaiting, key, record.source, record=describe(turn, record))):
        tell_record(turn, record)
        turn.ask(awaiting, None)
    _tell_detail(turn, record, detail)


def _tell_detail(turn: Turn, record: Record, detail: OrderDetail | None) -> None:
    """Add what was asked for beyond the status, or say that the record lacks it."""
    if record.kind in ("installation", "subscription") or detail is None:
        return
    items = [turn.line("item_count", count=item.quantity, item=item.name) for item in record.items]
    details = {
        "total": None if record.total is None else f"{record.total:.2f} {record.currency or ''}".strip(),
        "tracking": record.tracking,
        "ship_to": record.ship_to,
        "placed_on": turn.day(record.placed_on) if record.placed_on else None,
        "items": turn.words.listed(items) if items else record.item,
    }
    key = f"order_{detail}" if details[detail] else f"order_no_{detail}"
    turn.tell(key, record.source, id=record.id, value=details[detail])


def _tell_fields(turn: Turn, record: Record, asked: str) -> None:
    for name, value in fields_asked_for(record, asked).items():
        turn.tell("record_field", record.source, id=record.id, field=name.replace("_", " "), value=value)


def tell_record(turn: Turn, record: Record) -> None:
    turn.tell("record_is", record.source, record=describe(turn, record))


def confirm_record(turn: Turn, awaiting: Awaiting, *, yes: bool, correction: str | None) -> None:
    record = next((record for record in turn.records or () if record.id == awaiting.about[0]), None)
    if record is None:
        turn.tell("records_down")
    elif yes or (correction and _agrees(turn, correction, record)):
        turn.tell("fact_confirmed", record.source)
    elif record.kind == "order" and correction and (others := named(turn, correction, turn.records or [])):
        recall_record(turn, others[0])
    elif correction:
        dispute(turn, record, correction)
    elif record.kind == "order":
        turn.ask(Awaiting(question=Question.PROBLEM, form=Expecting.DIGITS), "which_order")
    else:
        _flag(turn, record, turn.said.text)
        form = Expecting.DATE if record.kind == "installation" else None
        turn.ask(awaiting.model_copy(update={"question": Question.RECORD_VALUE, "form": form}), "which_record_value")


def is_borne_out(turn: Turn, claim: str) -> bool:
    """Whether the day or the plan that they name is that of one of their records."""
    return any(_agrees(turn, claim, record) for record in turn.records or ())


def dispute(turn: Turn, record: Record, claim: str) -> None:
    flagged = _flag(turn, record, claim)
    turn.tell("record_disputed", record.source, *flagged, claim=claim.rstrip(".!"), record=describe(turn, record))
    offer_person(turn, Reason.RECORD)


def describe(turn: Turn, record: Record) -> str:
    status = turn.words.label(record.status) if record.status else None
    if record.kind == "order":
        item = record.item or shortened(turn.words.listed([*dict.fromkeys(one.name for one in record.items)]), 100)
        text = turn.line("order_item" if item else "order", id=record.id, item=item)
        text = turn.line("order_status", order=text, status=status) if status else text.rstrip(",")
        return turn.line("order_due", order=text, day=turn.day(record.delivery_date)) if record.delivery_date else text
    if record.kind not in ("subscription", "installation"):
        text = record_value(turn, record).words
    elif record.kind == "subscription":
        text = turn.line("subscription", plan=record.plan) if record.plan else turn.line("subscription_unnamed")
    else:
        text = (
            turn.line("installation", day=turn.day(record.date)) if record.date else turn.line("installation_undated")
        )
        status = status if (record.status or "").lower() in OVER else None
    return turn.line("with_status", record=text, status=status) if status else text


def _flag(turn: Turn, record: Record, claim: str) -> list[str]:
    scope = turn.scope
    return [turn.memory.conflicts.flag(scope, record, claim, turn.said).id] if isinstance(scope, CustomerScope) else []


def _agrees(turn: Turn, claim: str, record: Record) -> bool | None:
    """Return None when the claim gives no value that could be compared."""
    if on_record := record.date or record.delivery_date:
        said = find_date(claim, turn.memory.day(turn.scope, turn.said.at), "future", turn.region)
        return (said.month, said.day) == (on_record.month, on_record.day) if said else None
    if record.plan and stems(record.plan) <= stems(claim):
        return True
    return False if record.plan and turn.matcher.names_a_plan(claim) else None
