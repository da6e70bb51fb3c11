"""What can be said of a conversation, as SQL. The charts count by these, and lists filter by them."""

from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Exists, and_, case, exists, func, or_, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from handover.desk.tables import RatingRow
from handover.queue.models import Outcome
from handover.tables import HandoverRow
from memory.conversations.events import FREE_FORM, Author, Channel, Kind
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow, RepeatRow, RequestRow
from memory.facts.tables import FactRow
from memory.identity.tables import AddressRow
from memory.issues.status import IssueStatus
from memory.issues.tables import IssueRow, MentionRow
from memory.knowledge.gaps import FALLBACKS, NO_ANSWER
from memory.records.actions import ActionStatus
from memory.records.tables import ActionRow

LOW_RATING = 2
# As an expression it uses no index, so the planner cannot choose to walk every citation of a marker.
_CITED = col(CitationRow.cited) + ""


class Ending(StrEnum):
    RESOLVED = "resolved"
    ANSWERED = "answered"
    """Nothing was left open, but the customer did not say that it helped."""
    RESOLVED_BY_PERSON = "resolved_by_person"
    HANDED_OVER = "handed_over"
    LEFT_QUEUE = "left_queue"
    ABANDONED = "abandoned"
    UNRESOLVED = "unresolved"
    ONGOING = "ongoing"
    ELSEWHERE = "elsewhere"
    """Held by another of the company's agents, and reported through the API."""


class Trait(StrEnum):
    RECOGNISED = "recognised"
    UNRECOGNISED = "unrecognised"
    REPEATED = "repeated"
    CAME_BACK = "came_back"
    NO_ANSWER = "no_answer"
    RATED_LOW = "rated_low"


def spoke(conversation: Any = ConversationRow) -> Exists:
    """A chat that was only opened, or a call that was dropped at the greeting, counts nowhere."""
    said = aliased(MessageRow)
    return exists().where(col(said.conversation_id) == conversation.id, col(said.author) == Author.CUSTOMER)


def ending() -> ColumnElement[str]:
    here = ConversationRow
    told_to_wait = (
        col(HandoverRow.message_at).is_(None),
        col(HandoverRow.callback_at).is_(None),
        col(HandoverRow.outside).is_(None),
        col(here.channel) != Channel.EMAIL,
    )
    came = func.coalesce(col(HandoverRow.claimed_at), col(HandoverRow.closed_at))
    left_first = and_(col(here.ended_at).is_not(None), or_(came.is_(None), col(here.ended_at) < came))
    return case(
        (col(here.channel) == Channel.API, Ending.ELSEWHERE.value),
        (_handover(*told_to_wait, left_first), Ending.LEFT_QUEUE.value),
        (_handover(col(HandoverRow.outcome) == Outcome.RESOLVED), Ending.RESOLVED_BY_PERSON.value),
        (_handover(), Ending.HANDED_OVER.value),
        (col(here.ended_at).is_(None), Ending.ONGOING.value),
        (_left_hanging(), Ending.ABANDONED.value),
        (_left_open(), Ending.UNRESOLVED.value),
        (_confirmed(), Ending.RESOLVED.value),
        else_=Ending.ANSWERED.value,
    )


def trait(which: Trait) -> ColumnElement[bool]:
    here = ConversationRow
    repeated = exists().where(col(RepeatRow.conversation_id) == here.id)
    match which:
        case Trait.RECOGNISED:
            # What a teammate or a merged record told was known too.
            return and_(col(here.customer_id).is_not(None), or_(_known_before(here.customer_id), repeated))
        case Trait.UNRECOGNISED:
            on_file = (col(AddressRow.value) == here.claimed, col(AddressRow.tenant_id) == here.tenant_id)
            return and_(
                col(here.customer_id).is_(None), exists().where(*on_file, _known_before(AddressRow.customer_id))
            )
        case Trait.REPEATED:
            return repeated
        case Trait.CAME_BACK:
            return _issue(col(IssueRow.at) < here.at, ~col(IssueRow.is_task))
        case Trait.NO_ANSWER:
            return exists().where(col(MessageRow.conversation_id) == here.id, _cites(MessageRow, NO_ANSWER))
        case Trait.RATED_LOW:
            return exists().where(col(RatingRow.conversation_id) == here.id, col(RatingRow.score) <= LOW_RATING)


def _known_before(customer: Any) -> ColumnElement[bool]:
    earlier, began = aliased(ConversationRow), col(ConversationRow.at)
    return or_(
        exists()
        .where(col(earlier.customer_id) == customer, earlier.at < began, spoke(earlier))
        .correlate_except(earlier),
        exists().where(col(FactRow.owner) == customer, FactRow.at < began).correlate_except(FactRow),
        exists().where(col(IssueRow.owner) == customer, IssueRow.at < began).correlate_except(IssueRow),
    )


def _handover(*where: ColumnElement[bool]) -> Exists:
    return exists().where(col(HandoverRow.conversation_id) == ConversationRow.id, *where)


def _cites(message: Any, *sources: str) -> Exists:
    return exists().where(col(CitationRow.message_id) == message.id, _CITED.in_(sources))


def _left_hanging() -> Exists:
    """The last reply was a miss, or asked for a yes, a code or a detail that never came."""
    reply = aliased(MessageRow)
    replies = (col(reply.author) == Author.ASSISTANT, col(reply.kind) == Kind.MESSAGE)
    last = select(func.max(reply.seq)).where(col(reply.conversation_id) == ConversationRow.id, *replies)
    return exists().where(
        col(MessageRow.conversation_id) == ConversationRow.id,
        col(MessageRow.seq) == last.correlate_except(reply).scalar_subquery(),
        or_(col(MessageRow.expecting).not_in(FREE_FORM), _cites(MessageRow, *FALLBACKS)),
    )


def _left_open() -> ColumnElement[bool]:
    here, reply = ConversationRow, aliased(MessageRow)
    unmet = (col(RequestRow.owner) == here.owner, col(RequestRow.conversation_id) == here.id, ~col(RequestRow.met))
    asked_here = (col(ActionRow.owner) == here.customer_id, col(ActionRow.conversation_id) == here.id)
    undone = col(ActionRow.status).not_in((ActionStatus.COMPLETED, ActionStatus.PROPOSED))
    answers = (col(reply.conversation_id) == here.id, col(reply.reply_to).is_not(None))
    # The card is cited for a name, which answers nothing.
    sourced = (col(CitationRow.message_id) == reply.id, _CITED.not_in(FALLBACKS), ~_CITED.startswith("cus_"))
    return or_(
        ~exists().where(*answers, *sourced),
        _issue(or_(col(IssueRow.closed_at).is_(None), col(IssueRow.closed_at) > here.ended_at)),
        exists().where(*unmet),
        exists().where(*asked_here, undone),
    )


def _confirmed() -> ColumnElement[bool]:
    """With no rep there, a problem is closed only on the customer's word, and an action is done only on their yes."""
    here = ConversationRow
    asked_here = (col(ActionRow.owner) == here.customer_id, col(ActionRow.conversation_id) == here.id)
    return or_(
        _issue(col(IssueRow.status) == IssueStatus.RESOLVED, col(IssueRow.closed_at) >= here.at),
        exists().where(*asked_here, col(ActionRow.status) == ActionStatus.COMPLETED),
    )


def _issue(*where: ColumnElement[bool]) -> Exists:
    told = (col(MentionRow.owner) == ConversationRow.owner, col(MentionRow.conversation_id) == ConversationRow.id)
    return exists().where(*told, col(IssueRow.id) == MentionRow.issue_id, *where)
