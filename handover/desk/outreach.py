"""A rep writes to a customer outside any conversation, and confirms the promises that the message makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from handover.follow_ups.follow_ups import Via
from handover.store import Memory
from memory.identity.scopes import CustomerScope, Scope, StaffScope
from memory.kit.errors import Refused


@dataclass(frozen=True)
class NoticedPromise:
    text: str
    due: date | None
    doubtful: bool


class NoticesPromises(Protocol):
    def __call__(self, memory: Memory, scope: Scope, text: str) -> list[NoticedPromise]:
        """Return the promises in what a rep has written."""


def write_first(
    memory: Memory, by: StaffScope, scope: Scope, text: str, promises: Sequence[NoticedPromise], *, key: str, via: Via
) -> None:
    if not isinstance(scope, CustomerScope):
        raise Refused("Only a customer with an address on file can be written to first.")
    if message := memory.follow_ups.write_first(by, scope, text, key=key, via=via):
        for promise in promises:
            memory.commitments.make(
                scope, promise.text, owed_by=by.name, due=promise.due, staff=by.staff, source=message
            )
