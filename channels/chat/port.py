"""What a chat needs beside the assistant: files, signs of typing, its place in the queue, and the rating."""

from collections.abc import AsyncGenerator, Collection
from typing import Protocol

from memory.conversations.attachments.uploads import Upload
from memory.conversations.events import Event
from memory.kit.ids import MessageId


class Standing(Protocol):
    @property
    def waiting(self) -> bool: ...

    @property
    def left_message(self) -> bool:
        """They were told not to wait."""

    @property
    def place(self) -> int | None:
        """1 is next. None unless somebody is there to take the chat."""

    @property
    def typing(self) -> bool:
        """Whether the rep is."""


class Helpers(Protocol):
    """Each method takes a conversation's ticket, and raises `Refused` with a message fit to show."""

    def watch(self, ticket: str) -> AsyncGenerator[Standing, None]:
        """Yield how the conversation stands, now and whenever that differs. Closing it says that they have gone."""

    async def typing(self, ticket: str, *, on: bool) -> None: ...

    async def seen(self, ticket: str, messages: Collection[MessageId]) -> None:
        """The customer has had these in front of them, so they need not be sent after them by mail or text."""

    async def attach(self, ticket: str, upload: Upload, key: str) -> Event: ...

    async def file(self, ticket: str, seq: int) -> Upload: ...

    async def awaits_rating(self, ticket: str) -> bool: ...

    async def rate(self, ticket: str, score: int, comment: str) -> None: ...
