"""What comes back from a helpdesk or an agent, as it enters the conversation."""

import hashlib
import textwrap
from contextlib import suppress
from typing import Protocol

from handover.helpdesks.port import Ending, Incoming, Reply
from handover.helpdesks.settings import Helpdesk
from handover.queue.queue import Status
from handover.store import Memory
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel
from memory.identity.visits import Visit
from memory.kit.errors import Refused
from memory.kit.ids import ConversationId, TenantId
from memory.privacy.tables import DeliveryRow

MAX_NAME_CHARS = 60
MAX_PARTS = 10


class Bridge(Protocol):
    """What the assistant adds to a handover that lies elsewhere."""

    def line(self, memory: Memory, visit: Visit, key: str, **values: str) -> str: ...

    def tell(self, memory: Memory, visit: Visit, key: str, **values: str) -> None: ...

    async def wants_person(self, tenant: TenantId, conversation: ConversationId, texts: list[str]) -> bool: ...

    def wake(self, tenant: TenantId, conversation: ConversationId) -> None: ...


def take_news(memory: Memory, voice: Bridge, helpdesk: Helpdesk, row: DeliveryRow, news: Incoming) -> None:
    """Taking the same news twice changes nothing."""
    tenant, queue = memory.tenants.with_id(row.tenant), memory.queue
    visit = memory.visits.get(tenant, ConversationId(row.subject))
    current = queue.current(visit)
    is_ours = current is not None and current.id == row.handover_id and row.live
    if helpdesk.is_agent and not (is_ours and current and current.outside == helpdesk.name):
        # The customer was told that a person is coming, and an agent's late answer would talk over them.
        return
    name = voice.line(memory, visit, "agent_name", name=helpdesk.label) if helpdesk.is_agent else helpdesk.label
    known = {event.key for event in memory.log.events(visit)} if news.replies else set()
    for reply in news.replies:
        name = " ".join("".join(filter(str.isprintable, reply.author)).split())[:MAX_NAME_CHARS] or name
        for key, text in _parts(row, reply):
            if key in known:
                continue
            # A reply of control characters alone, or one to a full log, must not hold up those after it.
            with suppress(Refused):
                if is_ours:
                    queue.send_outside(visit, helpdesk.name)
                if is_ours or current is None:
                    queue.say(name, visit, text, key)
                else:
                    memory.log.hear_rep(visit, name, text, key, after_end=True)
    if news.ending and row.live:
        row.live = False
        if is_ours:
            _end(memory, voice, memory.visits.again(visit), news.ending, name)


def _end(memory: Memory, voice: Bridge, visit: Visit, ending: Ending, name: str) -> None:
    queue = memory.queue
    if (handover := queue.current(visit)) is None or handover.status is Status.HELD:
        return
    if ending is Ending.RETURNED:
        queue.bring_home(visit)
    elif ending is Ending.DONE and not visit.ended_at:
        queue.hand_back(name, visit)
    else:
        if not visit.ended_at and visit.channel is not Channel.PHONE:
            voice.tell(memory, visit, "resolved_elsewhere")
        queue.resolve(handover.staff_name or name, visit)


def _parts(row: DeliveryRow, reply: Reply) -> list[tuple[str, str]]:
    key = f"{row.id}/{hashlib.sha256(reply.key.encode(errors='replace')).hexdigest()[:32]}"
    text = reply.text[: MAX_PARTS * MAX_MESSAGE_CHARS]
    parts = textwrap.wrap(text, MAX_MESSAGE_CHARS, replace_whitespace=False, expand_tabs=False)
    return [(f"{key}/{number}", part) for number, part in enumerate(parts)]
