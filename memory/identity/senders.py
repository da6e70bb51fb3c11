"""Whoever writes from a customer's mail address. A From line proves nothing, but a reply to it reaches only them."""

from dataclasses import dataclass, field

from memory.identity.scopes import CustomerScope
from memory.kit.ids import ConversationId


@dataclass(frozen=True)
class SenderScope(CustomerScope):
    """Reads the customer's memory, for a reply that goes to their address on file. What it adds is the thread's."""

    thread: ConversationId = field(kw_only=True)

    @classmethod
    def of(cls, customer: CustomerScope, thread: ConversationId, *, memory_on: bool) -> "SenderScope":
        confined_to = None if memory_on else thread
        return cls(customer.tenant, customer.customer, customer.linked, customer.account, confined_to, thread=thread)

    @property
    def owner(self) -> str:
        return self.thread

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.thread,) if self.confined_to else (self.thread, *self.linked)

    @property
    def shared_with(self) -> None:
        """A fact written for the account would reach teammates before anybody had confirmed it."""
        return None
