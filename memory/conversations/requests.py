"""What a customer asked for that is neither a problem nor a fact, and whether they got it."""

from dataclasses import dataclass

from memory.conversations.events import Event
from memory.conversations.tables import RequestRow
from memory.db.transaction import Transaction
from memory.identity.visits import Visit
from memory.kit.ids import new_id
from memory.kit.words import shortened


@dataclass(frozen=True)
class Request:
    text: str
    met: bool
    source: str | None
    is_detail: bool
    """It asks for nothing, and only adds to what they need."""


class Requests:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, visit: Visit, text: str, said: Event, *, met: bool, is_detail: bool = False) -> None:
        if not any(request.text == shortened(text) for request in self.of(visit)):
            self._tx.add(
                RequestRow(
                    id=new_id("req"),
                    tenant_id=visit.scope.tenant,
                    owner=visit.scope.owner,
                    conversation_id=visit.conversation,
                    text=shortened(text),
                    met=met,
                    is_detail=is_detail,
                    source=said.id,
                    at=said.at,
                )
            )

    def note_detail(self, visit: Visit, text: str, said: Event) -> None:
        self.note(visit, text, said, met=True, is_detail=True)

    def leave_unmet(self, visit: Visit, message: str | None) -> None:
        """The answer to this message never reached them."""
        for row in self._tx.owned_cached(visit.scope, RequestRow, "at", conversation_id=visit.conversation):
            if message and row.source == message and not row.is_detail:
                row.met = False

    def of(self, visit: Visit) -> list[Request]:
        rows = self._tx.owned_cached(visit.scope, RequestRow, "at", conversation_id=visit.conversation)
        return [Request(row.text, row.met, row.source, row.is_detail) for row in rows]
