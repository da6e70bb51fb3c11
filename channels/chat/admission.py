"""Tells a chat to wait while the server has no room for it. The client keeps its words, and sends them again."""

import random
from typing import Protocol

from channels.chat.protocol import Code, Refusal
from memory.kit.ids import ConversationId


class Capacity(Protocol):
    def takes_new_chat(self) -> bool: ...

    def takes_message(self, conversation: ConversationId) -> bool: ...


# The pauses vary, so that those who were turned away together do not come back together.
def wait_to_begin() -> Refusal:
    cause = "We are very busy just now. Your chat will begin in a moment, and what you write will be sent then."
    return Refusal(code=Code.BUSY, message=cause, retry_after=random.randint(3, 8))


def wait_to_send(key: str) -> Refusal:
    cause = "We are very busy just now. Your message will be sent in a moment."
    return Refusal(code=Code.BUSY, message=cause, key=key, retry_after=random.randint(1, 3))
