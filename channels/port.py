"""The one protocol through which a channel talks to the assistant.

Each method raises `memory.errors.Refused`, with a message fit to show, when it cannot do what is asked.
"""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Protocol

from memory.conversations.events import Channel, Event, Hearing
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId


@dataclass(frozen=True)
class Arrival:
    tenant: str
    """The tenant's short name."""
    channel: Channel
    claimed: str | None = None
    """A caller ID or a mail's From. It proves nothing, and one that is no address is ignored."""
    site_token: str | None = None
    key: str | None = None
    """A second arrival with the same key, such as a carrier's retry, gets the same conversation."""
    agent: str | None = None
    """Which of the tenant's agents answers. None is its default one."""


@dataclass(frozen=True)
class ConversationHandle:
    """A channel's hold on one conversation."""

    conversation: ConversationId
    ticket: str
    """The secret with which a browser resumes the conversation."""
    company: str
    expires_in: float | None = None
    """The seconds until its site token expires, if the conversation rests on one."""


class Unclaimed(NotFound):
    """Somebody has signed in where a visitor was chatting, and has not said that the chat is theirs."""


class Assistant(Protocol):
    async def open(self, arrival: Arrival) -> ConversationHandle:
        """Start a conversation. The greeting is in its log on return."""

    async def resume(
        self, tenant: str, ticket: str, site_token: str | None, *, mine: bool = False
    ) -> ConversationHandle | None:
        """Pick a conversation up again. None means that the browser must drop all it holds and open a new one.

        That is so when the ticket is unknown, the conversation has ended, or the site's signed-in person has signed
        out or changed. A token verifies a visitor's conversation only with `mine`, and otherwise raises `Unclaimed`.
        """

    async def check_token(self, handle: ConversationHandle, site_token: str | None) -> float | None:
        """Return for how many more seconds a token is accepted, or None if the conversation does not rest on one.

        If it does, Refused is raised for any but a valid token of its customer.
        """

    async def hear(self, handle: ConversationHandle, text: str, key: str, hearing: Hearing | None = None) -> Event:
        """Log what the customer said, redacted, and return once that has committed. The reply follows in the log.

        A key that was already used returns the first message and causes no second reply.
        """

    def follow(self, handle: ConversationHandle, after: int = 0) -> AsyncGenerator[Event, None]:
        """Yield each event numbered above `after`, in order and as it happens, up to and including ENDED."""

    async def cut_short(self, handle: ConversationHandle, seq: int, heard: str) -> None:
        """Record that the caller had heard only this much of a message when they spoke or left.

        What the rest would have advised or promised is taken back, and a question that was cut off confirms nothing.
        With the whole text, they spoke over its last word.
        """

    async def never_played(self, handle: ConversationHandle, after: int) -> None:
        """Answer what is still pending, and record that no reply numbered above `after` reached the caller."""

    async def end(self, handle: ConversationHandle) -> None:
        """End the conversation, after answering what is still pending. Ending it again does nothing.

        A verified chat that its customer has ended cannot be resumed.
        """
