"""The real assistant, with a record of what passed between it and the channels."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field

from channels.port import Arrival, Assistant, ConversationHandle
from memory.conversations.events import Author, Event, Hearing, Kind
from memory.kit.ids import ConversationId


@dataclass
class Record:
    arrival: Arrival
    line: ConversationHandle
    heard: list[str] = field(default_factory=list)
    """What the channel passed on, before redaction."""
    events: list[Event] = field(default_factory=list)
    ended: bool = False

    def messages(self, author: Author) -> list[Event]:
        return [event for event in self.events if event.kind is Kind.MESSAGE and event.author is author]


class Watched:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self.records: dict[ConversationId, Record] = {}

    def __getattr__(self, name: str) -> object:
        return getattr(self._assistant, name)

    async def open(self, arrival: Arrival) -> ConversationHandle:
        line = await self._assistant.open(arrival)
        self.records[line.conversation] = Record(arrival, line)
        return line

    async def hear(self, line: ConversationHandle, text: str, key: str, hearing: Hearing | None = None) -> Event:
        self.records[line.conversation].heard.append(text)
        return await self._assistant.hear(line, text, key, hearing)

    async def follow(self, line: ConversationHandle, after: int = 0) -> AsyncGenerator[Event, None]:
        async with aclosing(self._assistant.follow(line, after)) as events:
            async for event in events:
                self.records[line.conversation].events.append(event)
                yield event

    async def end(self, line: ConversationHandle) -> None:
        await self._assistant.end(line)
        self.records[line.conversation].ended = True
