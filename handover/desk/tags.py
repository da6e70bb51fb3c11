"""The words under which staff file a conversation, and by which the search finds it."""

import re

from sqlmodel import col

from handover.desk.tables import TagRow
from memory.identity.visits import Visit
from memory.kit.errors import Refused, TooMany
from memory.kit.ids import new_id
from memory.redaction.screening import screened
from memory.store import Memory

MAX_TAGS = 10
_TAG = re.compile(r"[\w-]{1,40}")


class Tags:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def of(self, visit: Visit) -> list[str]:
        rows = self._tx.rows(TagRow, TagRow.conversation_id == visit.conversation, order=col(TagRow.text))
        return [row.text for row in rows]

    def add(self, visit: Visit, text: str) -> None:
        tag = "-".join(text.lower().removeprefix("#").split())
        if not _TAG.fullmatch(tag) or screened(tag, self._memory.policies.current(visit.scope)) != tag:
            raise Refused("A tag has up to 40 letters, digits and hyphens, such as late-delivery, and holds no secret.")
        if tag in (tags := self.of(visit)):
            return
        if len(tags) >= MAX_TAGS:
            raise TooMany(f"A conversation can have {MAX_TAGS} tags. Remove one first.")
        self._tx.add(
            TagRow(
                id=new_id("tag"),
                tenant_id=visit.scope.tenant,
                owner=visit.scope.owner,
                conversation_id=visit.conversation,
                text=tag,
                at=self._tx.now,
            )
        )
        self._tx.touched.add(visit.conversation)

    def remove(self, visit: Visit, tag: str) -> None:
        self._tx.delete(TagRow, col(TagRow.conversation_id) == visit.conversation, col(TagRow.text) == tag)
        self._tx.touched.add(visit.conversation)
