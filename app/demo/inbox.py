"""Stands in for text messages and mail, so that the demo sends nothing outside."""

import re
from collections import deque
from dataclasses import dataclass
from datetime import datetime

from memory.identity.addresses import Address, AddressKind
from memory.identity.codes import DIGITS
from memory.kit.clock import Clock, SystemClock

KEPT = 20


@dataclass(frozen=True)
class InboxMessage:
    number: int
    to: str
    text: str
    code: str | None
    at: datetime


class Inbox:
    """Letters are held in memory only, since no file may hold a code."""

    def __init__(self, clock: Clock | None = None) -> None:
        self._clock = clock or SystemClock()
        self.letters: deque[InboxMessage] = deque(maxlen=KEPT)
        """Newest first."""

    def reaches(self, kind: AddressKind) -> bool:
        return True

    async def send(self, to: Address, subject: str, text: str) -> None:
        number = self.letters[0].number + 1 if self.letters else 1
        code = re.search(rf"\b\d{{{DIGITS}}}\b", text)
        self.letters.appendleft(InboxMessage(number, to.value, text, code[0] if code else None, self._clock.now()))
