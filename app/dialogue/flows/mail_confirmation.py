"""Questions that a mail cannot answer with a yes, since anybody can write one in a customer's name."""

from datetime import timedelta

from app.dialogue.state import CONSENTS, Awaiting
from app.dialogue.turn import Turn
from handover.store import Memory
from memory.identity.senders import SenderScope
from memory.identity.visits import Visit

LINK_LIFETIME = timedelta(days=3)


def is_needed(turn: Turn) -> bool:
    return isinstance(turn.scope, SenderScope)


def insist(turn: Turn, awaiting: Awaiting) -> None:
    if question := question_put(turn.memory, turn.visit, awaiting):
        turn.tell("mail_yes_needs_link")
        turn.question = (awaiting, question)


def question_put(memory: Memory, visit: Visit, awaiting: Awaiting | None) -> str | None:
    """Return the question that a link would say yes to. It is the last paragraph of the reply that put it."""
    if awaiting is None or awaiting.question not in CONSENTS or not awaiting.put or visit.held_by or visit.ended_at:
        return None
    replies = [event.text for event in memory.log.events(visit) if event.reply_to in awaiting.prompted_by]
    return replies[-1].rpartition("\n\n")[2] or None if replies else None
