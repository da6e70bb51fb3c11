"""Lists of conversations, the latest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import or_, select
from sqlmodel import col

from handover.analytics.filters import Ending, Trait, ending, spoke, trait
from handover.store import Memory
from memory.conversations.events import Author, Channel
from memory.conversations.tables import ConversationRow, MessageRow
from memory.identity.scopes import CustomerScope, Operator
from memory.identity.tables import CustomerRow
from memory.kit.periods import Period
from memory.kit.words import shortened

PAGE = 40


@dataclass(frozen=True)
class Listed:
    id: str
    at: datetime
    channel: Channel
    customer: str | None
    name: str | None
    opening: str
    """The customer's first words that are still kept."""
    ending: Ending
    traits: tuple[Trait, ...]


@dataclass(frozen=True)
class Filters:
    period: Period | None = None
    customer: CustomerScope | None = None
    channel: Channel | None = None
    endings: Sequence[Ending] = ()
    trait: Trait | None = None
    before: str | None = None
    """The last conversation of the page before."""


def conversations(memory: Memory, by: Operator, filters: Filters) -> list[Listed]:
    here = ConversationRow
    where: list[Any] = [spoke()]
    if period := filters.period:
        where += [here.at >= period.start, here.at < period.end]
    if filters.customer:
        where.append(col(here.customer_id).in_(filters.customer.linked))
    if filters.channel:
        where.append(here.channel == filters.channel)
    if filters.endings:
        where.append(ending().in_([one.value for one in filters.endings]))
    if filters.trait:
        where.append(trait(filters.trait))
    if filters.before:
        last = memory.visits.row(by, filters.before)
        where += [here.at <= last.at, or_(col(here.at) < last.at, col(here.id) < last.id)]
    page = select(col(here.id)).where(col(here.tenant_id) == by.tenant, *where)
    ids = memory.tx.session.scalars(page.order_by(col(here.at).desc(), col(here.id).desc()).limit(PAGE))
    return described(memory, list(ids))


def described(memory: Memory, ids: list[str]) -> list[Listed]:
    here = ConversationRow
    words = (col(MessageRow.author) == Author.CUSTOMER, col(MessageRow.text) != "")
    opening = select(col(MessageRow.text)).where(col(MessageRow.conversation_id) == here.id, *words)
    name = select(col(CustomerRow.name)).where(col(CustomerRow.id) == here.customer_id)
    query = select(
        col(here.id),
        col(here.at),
        col(here.channel),
        col(here.customer_id),
        name.scalar_subquery(),
        opening.order_by(col(MessageRow.seq)).limit(1).scalar_subquery(),
        ending(),
        *(trait(one).label(one) for one in Trait),
    )
    found = {}
    for row_id, at, channel, customer, called, text, ended, *flags in memory.tx.session.execute(
        query.where(col(here.id).in_(ids))
    ):
        traits = tuple(one for one, flag in zip(Trait, flags, strict=True) if flag)
        found[row_id] = Listed(
            row_id, at, Channel(channel), customer, called, shortened(text or ""), Ending(ended), traits
        )
    return [found[row_id] for row_id in ids if row_id in found]
