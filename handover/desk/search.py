"""The desk's search: customers by their card, and handed-over conversations by all that people wrote in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import ColumnElement, exists, or_
from sqlmodel import col

from handover.brief.builder import headline
from handover.desk.customers import customer_of
from handover.desk.tables import NoteRow, TagRow
from handover.desk.typing_and_receipts import SAID
from handover.store import Memory
from handover.tables import HandoverRow
from memory.conversations.events import Author, Channel
from memory.conversations.tables import ConversationRow, MessageRow
from memory.identity.customers import Customer
from memory.identity.directory import containing, find_customers, words_of
from memory.identity.scopes import StaffScope
from memory.identity.tables import CustomerRow
from memory.kit.ids import ConversationId, CustomerId

SHOWN = 15
AROUND_CHARS = 70

# The desk calls somebody without a name by the end of their conversation's id.
_LABEL = re.compile(r"(?:visitor|caller|customer) ([0-9a-f]{3})(?: |$)", re.IGNORECASE)
_BY_PEOPLE = col(MessageRow.kind).in_(SAID) & col(MessageRow.author).in_((Author.CUSTOMER, Author.REP))
_ITS_CONVERSATION = col(ConversationRow.id) == col(HandoverRow.conversation_id)


@dataclass(frozen=True)
class Hit:
    conversation: ConversationId
    customer: CustomerId | None
    name: str | None
    sender: str | None
    channel: str
    excerpt: str
    is_note: bool
    at: datetime


@dataclass(frozen=True)
class Found:
    customers: list[Customer]
    conversations: list[Hit]


class Filters(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    channel: Channel | None = None
    state: Literal["open", "closed"] | None = None
    mine: bool = False
    days: int | None = Field(default=None, ge=1, le=3650)


def search(memory: Memory, by: StaffScope, query: str, filters: Filters) -> Found:
    """Each word must stand somewhere in a conversation. With a filter and no words, all that pass it are found."""
    tx, words = memory.tx, words_of(query)
    where = [*_passing(memory, by, filters)]
    if label := _LABEL.match(" ".join(words)):
        # "customer fee" and "caller 401" are words as well.
        is_labelled = col(HandoverRow.conversation_id).endswith(label[1].lower())
        where.append(is_labelled | (_holding(words[0]) & _holding(words[1])))
    where += map(_holding, words[2:] if label else words)
    latest = col(HandoverRow.at).desc()
    rows = (
        tx.rows(HandoverRow, HandoverRow.tenant_id == by.tenant, *where, order=latest, limit=SHOWN * 3) if where else []
    )
    conversations = list({row.conversation_id: row for row in rows}.values())[:SHOWN]
    customers = find_customers(memory, by, query, SHOWN) if filters == Filters() else []
    return Found(customers, [_hit(memory, by, row, words) for row in conversations])


def _passing(memory: Memory, by: StaffScope, filters: Filters) -> Iterator[ColumnElement[bool]]:
    if filters.channel:
        yield exists().where(_ITS_CONVERSATION, col(ConversationRow.channel) == filters.channel)
    if filters.state:
        yield (
            col(HandoverRow.closed_at).is_(None) if filters.state == "open" else col(HandoverRow.closed_at).is_not(None)
        )
    if filters.mine:
        yield col(HandoverRow.staff_id) == by.staff
    if filters.days:
        yield col(HandoverRow.at) >= memory.now - timedelta(days=filters.days)


def _holding(word: str) -> ColumnElement[bool]:
    here = col(HandoverRow.conversation_id)
    theirs = col(CustomerRow.id) == col(ConversationRow.customer_id)
    return or_(
        exists().where(col(MessageRow.conversation_id) == here, _BY_PEOPLE, containing(word, MessageRow.text)),
        exists().where(col(NoteRow.conversation_id) == here, containing(word, NoteRow.text)),
        exists().where(col(TagRow.conversation_id) == here, containing(word.removeprefix("#"), TagRow.text)),
        exists().where(_ITS_CONVERSATION, containing(word, ConversationRow.claimed_name, ConversationRow.claimed)),
        exists().where(_ITS_CONVERSATION, theirs, containing(word, CustomerRow.name)),
    )


def _hit(memory: Memory, by: StaffScope, row: HandoverRow, words: list[str]) -> Hit:
    tx, visit = memory.tx, memory.visits.get(by, ConversationId(row.conversation_id))
    head = headline(memory, visit, memory.queue.all_of(visit)[-1])
    texts: list[MessageRow | NoteRow] = [
        *tx.rows(MessageRow, MessageRow.conversation_id == visit.conversation, _BY_PEOPLE, order=col(MessageRow.seq)),
        *tx.rows(NoteRow, NoteRow.conversation_id == visit.conversation),
    ]
    held = [([word for word in words if word.casefold() in one.text.casefold()], one) for one in texts]
    found, best = max(held, key=lambda pair: len(pair[0]), default=([], None))
    return Hit(
        conversation=visit.conversation,
        customer=customer_of(visit.scope),
        name=head.name,
        sender=head.sender,
        channel=visit.channel,
        excerpt=_excerpt(best.text, found[0]) if best and found else head.need,
        is_note=bool(found) and isinstance(best, NoteRow),
        at=best.at if best and found else row.at,
    )


def _excerpt(text: str, word: str) -> str:
    start = max(0, text.lower().find(word.lower()) - AROUND_CHARS)
    end = start + 2 * AROUND_CHARS + len(word)
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
