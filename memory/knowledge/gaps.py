"""What customers asked or reported, and the company's knowledge had nothing for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from sqlmodel import col, select

from memory.conversations.tables import CitationRow, MessageRow, RequestRow
from memory.identity.scopes import Operator
from memory.issues.tables import IssueRow
from memory.knowledge.examples import same_wording
from memory.knowledge.terms import codes
from memory.recall.embedding import Embedder
from memory.store import Memory

# What a reply cites when it had nothing to give.
NO_ANSWER = "fallback:no_answer"
NOT_UNDERSTOOD = "fallback:unclear"
FAULT = "fallback:fault"
CHOICES = "fallback:choices"
"""Near articles were offered, and none was asserted."""
FALLBACKS = (NO_ANSWER, NOT_UNDERSTOOD, FAULT, CHOICES)

MAX_READ = 5000
SAME_QUESTION = 0.72


@dataclass(frozen=True)
class Unanswered:
    text: str
    conversation: str
    at: datetime


@dataclass(frozen=True)
class Gap:
    wordings: tuple[str, ...]
    """The commonest first."""
    conversations: int
    last_at: datetime
    last_in: str
    """The conversation in which it was last asked."""


def unanswered(
    memory: Memory, by: Operator, marker: str, since: datetime, until: datetime | None = None
) -> list[Unanswered]:
    """Return the latest questions and problems whose reply cited `marker`. Nothing is copied, so erasure holds."""
    reply = (MessageRow.tenant_id == by.tenant, CitationRow.message_id == MessageRow.id, CitationRow.cited == marker)
    then = (MessageRow.at >= since, until is None or MessageRow.at < until)
    questions = select(RequestRow.text, MessageRow.conversation_id, MessageRow.at).where(
        RequestRow.source == MessageRow.reply_to, col(RequestRow.met).is_(False)
    )
    problems = select(IssueRow.title, MessageRow.conversation_id, MessageRow.at).where(
        IssueRow.owner == MessageRow.owner, IssueRow.source == MessageRow.reply_to
    )
    found = [
        Unanswered(*row)
        for query in (questions, problems)
        for row in memory.tx.session.exec(
            query.where(*reply, *then).order_by(col(MessageRow.at).desc()).limit(MAX_READ)
        )
    ]
    return sorted(found, key=lambda one: one.at, reverse=True)[:MAX_READ]


def grouped(
    asked: Sequence[Unanswered], embedder: Embedder, is_answered: Callable[[str], bool], most: int = MAX_READ
) -> list[Gap]:
    """Put the wordings of one question together, most asked first, without those that have an answer by now.

    Each wording is embedded and searched for, so `most` bounds the work to the commonest and latest of them.
    """
    by_wording: dict[str, list[Unanswered]] = {}
    for one in asked:
        by_wording.setdefault(same_wording(one.text), []).append(one)
    commonest = sorted(by_wording.values(), key=len, reverse=True)[:most]
    wordings = [alike for alike in commonest if not is_answered(alike[0].text)]
    if not wordings:
        return []
    vectors = embedder.embed_all([alike[0].text for alike in wordings])
    named = [codes(alike[0].text) for alike in wordings]
    free, gaps = np.ones(len(wordings), bool), []
    for first in range(len(wordings)):
        if free[first]:
            near = np.flatnonzero(free & (vectors @ vectors[first] >= SAME_QUESTION))
            members = [place for place in near if named[place] == named[first]]
            free[members] = False
            every = [one for place in members for one in wordings[place]]
            texts = tuple(wordings[place][0].text for place in members)
            last = max(every, key=lambda one: one.at)
            gaps.append(Gap(texts, len({one.conversation for one in every}), last.at, last.conversation))
    return sorted(gaps, key=lambda gap: (gap.conversations, gap.last_at), reverse=True)
