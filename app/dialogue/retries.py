"""Whether a message whose turn failed is tried again."""

from datetime import timedelta

from handover.store import Store
from memory.conversations.events import Event
from memory.identity.visits import Visit

TRIED_FOR = timedelta(minutes=1)


def is_tried_again(store: Store, visit: Visit, said: Event) -> bool:
    """Beside a rep or another agent nobody waits for a reply, so learning can wait until the fault has passed.

    A fault of the message's own must not hold up those after it for long. One of the model's would hit them too.
    """
    if not visit.held_by:
        return False
    try:
        store.embedder.embed("ready")
    except Exception:
        return True
    return store.clock.now() - said.at < TRIED_FOR
