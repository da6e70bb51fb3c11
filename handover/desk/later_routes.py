"""What a rep keeps of a conversation for later: tags, promises, snoozing and reopening."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Body, Depends

from handover.desk.conversation_routes import LastSeen
from handover.desk.promises import Promises
from handover.desk.service import Desk
from handover.queue.snoozing import LONGEST
from handover.staff_sessions import Sessions
from memory.identity.scopes import StaffScope
from memory.kit.ids import ConversationId

Tag = Annotated[str, Body(embed=True, max_length=100, pattern=r"^[^\x00-\x1f]*$")]
Text = Annotated[str, Body()]
Due = Annotated[date | None, Body()]
Was = Annotated[tuple[str, date | None] | None, Body(embed=True)]
Hours = Annotated[int, Body(ge=1, le=LONGEST // timedelta(hours=1))]


def add_to(api: APIRouter, desk: Desk, sessions: Sessions) -> None:
    """`api` has the path of one conversation as its prefix."""
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    @api.post("/tags")
    async def add_tag(rep: Rep, conversation: ConversationId, tag: Tag) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.tags.add(visit, tag))

    @api.post("/tags/remove")
    async def remove_tag(rep: Rep, conversation: ConversationId, tag: Tag) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.tags.remove(visit, tag))

    @api.post("/promises")
    async def add_promise(rep: Rep, conversation: ConversationId, text: Text, due: Due = None) -> None:
        await desk.change(rep, conversation, lambda memory, visit: Promises(memory, visit).add(rep, text, due))

    @api.put("/promises/{noted}")
    async def confirm_promise(
        rep: Rep, conversation: ConversationId, noted: str, text: Text, due: Due = None, was: Was = None
    ) -> None:
        await desk.change(
            rep, conversation, lambda m, visit: Promises(m, visit).confirm(rep, noted, text, due, was=was)
        )

    @api.delete("/promises/{noted}")
    async def dismiss_promise(rep: Rep, conversation: ConversationId, noted: str, was: Was = None) -> None:
        await desk.change(rep, conversation, lambda memory, visit: Promises(memory, visit).dismiss(rep, noted, was=was))

    @api.post("/snooze")
    async def snooze(rep: Rep, conversation: ConversationId, hours: Hours, seen: LastSeen = None) -> None:
        await desk.snooze(rep, conversation, timedelta(hours=hours), seen=seen)

    @api.post("/wake")
    async def wake(rep: Rep, conversation: ConversationId) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.snoozes.wake(visit, rep))

    @api.post("/reopen")
    async def reopen(rep: Rep, conversation: ConversationId) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.queue.reopen(rep, visit))
