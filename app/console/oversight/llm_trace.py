"""What a language model was given for each message, what it proposed, and what was refused and why, in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from app.dialogue.text.own_words import own_words
from handover.store import Memory
from memory.audit.llm_readings import Kind, Proposed, Reading, Ref, Refusal
from memory.audit.reply_notes import Note
from memory.conversations.citations import Item, items
from memory.conversations.events import Event
from memory.identity.visits import Visit
from memory.knowledge.markdown import take_apart
from memory.records.records import SOURCE_PREFIX

REFUSALS = {
    Refusal.UNKNOWN_ACT: "There is no such command.",
    Refusal.UNKNOWN_NAME: "No such procedure, slot, field or matter is declared.",
    Refusal.UNKNOWN_ID: "It names something that the model was not shown, or of the wrong kind.",
    Refusal.NOT_THEIR_WORDS: "Its words do not stand in the customer's message.",
    Refusal.BAD_VALUE: "The policy, or the slot's type, does not allow the value.",
    Refusal.NOT_ASKED: "It answers a question that was not being asked.",
    Refusal.NOT_AGREED: "The model's word is not enough for this, and the trained reader did not agree.",
    Refusal.NEEDS_A_BUTTON: "In a language that the trained reader does not know, a yes needs a button or a link.",
    Refusal.OVERRULED: "The message was a button or a key, which means one thing only.",
}


@dataclass(frozen=True)
class Proposal:
    act: str
    name: str
    quote: str
    value: str
    about: list[Item]
    refused: str | None
    put_to_customer: bool


@dataclass(frozen=True)
class ModelReading:
    given: list[Item]
    proposed: list[Proposal]
    searched: bool
    used: bool


@dataclass(frozen=True)
class ModelWork:
    reading: ModelReading | None
    """Of a customer's message."""
    wording: list[Note]
    """Of a reply."""


def model_work(memory: Memory, visit: Visit, events: Sequence[Event]) -> dict[str, ModelWork]:
    """Return it by message. Ids are looked up now, so what was erased since shows as gone."""
    texts: dict[str, str] = {event.id: own_words(event.text) for event in events if event.text}
    readings = {said: reading for said, reading in memory.llm_calls.readings(visit).items() if said in texts}
    notes = {reply: some for reply, some in memory.reply_notes.of(visit).items() if reply in texts}
    refs = {ref for one in readings.values() for some in (one.given, *(p.refs for p in one.proposed)) for ref in some}
    known = _described(memory, visit, refs)
    work = {reply: ModelWork(None, some) for reply, some in notes.items()}
    return work | {said: ModelWork(_told(one, texts[said], known), []) for said, one in readings.items()}


def _told(reading: Reading, text: str, known: Mapping[Ref, Item]) -> ModelReading:
    def proposal(one: Proposed) -> Proposal:
        quote, value = (text[slice(*span)] if span else "" for span in (one.span, one.value))
        refused = REFUSALS[one.refused] if one.refused else None
        return Proposal(one.act, one.name, quote, value, [known[ref] for ref in one.refs], refused, one.put_to_customer)

    given = [known[ref] for ref in dict.fromkeys(reading.given)]
    return ModelReading(given, [*map(proposal, reading.proposed)], reading.searched, reading.used)


def _described(memory: Memory, visit: Visit, refs: Iterable[Ref]) -> dict[Ref, Item]:
    ids = {ref: SOURCE_PREFIX * (ref.kind in (Kind.RECORD, Kind.ITEM)) + ref.id for ref in refs}
    kept = items(memory, visit.scope, ids.values())

    def describe(ref: Ref, source: str) -> Item:
        if ref.kind is Kind.OPTION:
            return Item(source, "option", ref.id)
        if (item := kept.get(source)) is None:
            return Item(source, "gone", "")
        if ref.place is None:
            return item
        if ref.kind is Kind.ITEM:
            return Item(source, "record", f"{item.text}, item {ref.place + 1}" + f" × {ref.count}" * bool(ref.count))
        article = memory.articles.get(visit.scope, ref.id)
        sentences = take_apart(article.text).sentences[ref.place :] if article else ()
        return Item(source, item.kind, f"{item.text}: {sentences[0].text}" if sentences else item.text)

    return {ref: describe(ref, source) for ref, source in ids.items()}
