"""The assistant's part in a handover to a helpdesk or another agent."""

from dataclasses import dataclass

from app.assistant import Assistant
from app.dialogue.commands import Ambiguous, RaiseSensitive, WantPerson
from app.dialogue.context import bare_context
from app.dialogue.turn import DialogueServices
from handover.store import Memory, Store
from memory.identity.visits import Visit
from memory.kit.ids import ConversationId, MessageId, TenantId, new_id


@dataclass(frozen=True)
class HelpdeskBridge:
    store: Store
    services: DialogueServices
    assistant: Assistant

    def line(self, memory: Memory, visit: Visit, key: str, **values: str) -> str:
        return self.services.languages.of(memory, visit).line(key, visit.channel, **values)

    def tell(self, memory: Memory, visit: Visit, key: str, **values: str) -> None:
        memory.log.reply(visit, MessageId(new_id("msg")), self.line(memory, visit, key, **values), to=None)

    async def wants_person(self, tenant: TenantId, conversation: ConversationId, texts: list[str]) -> bool:
        """While an agent speaks nobody can ask what was meant, so a likely wish for a person counts as one."""
        context = await self.store.read(
            lambda memory: bare_context(
                memory, memory.visits.get(memory.tenants.with_id(tenant), conversation), memory.now
            )
        )
        read = self.services.reader.read
        commands = await self.store.in_thread(lambda: [command for text in texts for command in read(text, context)])
        likeliest = (command.options[0] if isinstance(command, Ambiguous) else command for command in commands)
        return any(isinstance(command, WantPerson | RaiseSensitive) for command in likeliest)

    def wake(self, tenant: TenantId, conversation: ConversationId) -> None:
        self.assistant.wake(tenant, conversation)
