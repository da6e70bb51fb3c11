"""What the assistant says without having been spoken to."""

from collections.abc import Sequence

from app.dialogue.state import Awaiting, State
from handover.store import Memory
from memory.conversations.events import Channel, Expecting
from memory.identity.visits import Visit
from memory.kit.ids import MessageId, new_id


def announce(
    memory: Memory,
    visit: Visit,
    text: str,
    sources: Sequence[str] = (),
    *,
    asks: Awaiting | None = None,
) -> MessageId:
    """Add a message without disturbing the question that is open. `asks` takes its place."""
    state, message = State.load(visit.state), MessageId(new_id("msg"))
    if asks:
        state.awaiting = asks
    elif state.awaiting and state.awaiting.question.confirms:
        # A yes that follows this message might be meant for it, so the open question must be put again.
        state.awaiting.cut_off = True
    expecting = asks.expecting if asks else Expecting.ANYTHING
    memory.log.reply(visit, message, text, to=None, sources=sources, expecting=expecting)
    memory.visits.save_state(visit, state.saved())
    return message


def notify(
    memory: Memory, visit: Visit, text: str, sources: Sequence[str] = (), expecting: Expecting = Expecting.ANYTHING
) -> MessageId | None:
    """Put a notice before both the customer and the rep who has them. Only a chat that is going on can show one."""
    if visit.channel is not Channel.CHAT or visit.ended_at:
        return None
    message = MessageId(new_id("msg"))
    memory.log.reply(visit, message, text, to=None, sources=sources, expecting=expecting, as_notice=True)
    return message
