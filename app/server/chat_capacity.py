"""Whether this server has room for more chat."""

from dataclasses import dataclass

from app.assistant import Assistant
from app.metrics import Metrics
from app.server.middleware import Connections
from memory.kit.ids import ConversationId


@dataclass(frozen=True)
class ChatCapacity:
    assistant: Assistant
    connections: Connections
    metrics: Metrics

    def takes_new_chat(self) -> bool:
        # The last tenth of the connections is kept for calls, reps, and chats that reconnect.
        limit = self.connections.limit
        is_crowded = self.connections.open.total() > limit - limit // 10
        return self._unless("new_chat", is_busy=is_crowded or self.assistant.backlog.is_behind)

    def takes_message(self, conversation: ConversationId) -> bool:
        backlog = self.assistant.backlog
        is_ahead_of_its_reply = backlog.is_behind and conversation in self.assistant.in_hand()
        return self._unless("message", is_busy=backlog.is_full or is_ahead_of_its_reply)

    def _unless(self, what: str, *, is_busy: bool) -> bool:
        if is_busy:
            self.metrics.told_to_wait.labels(what).inc()
        return not is_busy
