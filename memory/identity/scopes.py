"""Who is asking. Every read and write takes a scope, and only this package makes one."""

from dataclasses import dataclass
from enum import StrEnum

from memory.kit.ids import ConversationId, CustomerId, StaffId, TenantId


class Role(StrEnum):
    REP = "rep"
    SUPERVISOR = "supervisor"
    ADMIN = "admin"


@dataclass(frozen=True)
class TenantScope:
    tenant: TenantId


@dataclass(frozen=True)
class StaffScope:
    tenant: TenantId
    staff: StaffId
    name: str
    role: Role


@dataclass(frozen=True)
class VisitorScope:
    """Somebody who has not proved who they are. It holds one conversation."""

    tenant: TenantId
    conversation: ConversationId

    @property
    def owner(self) -> str:
        return self.conversation

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.conversation,)

    @property
    def shared_with(self) -> None:
        return None


@dataclass(frozen=True)
class CustomerScope:
    tenant: TenantId
    customer: CustomerId
    linked: tuple[CustomerId, ...]
    """This record and every record merged with it."""
    account: str | None
    confined_to: ConversationId | None = None
    """Set while memory is off: reads and writes then reach this conversation alone."""
    aside: ConversationId | None = None
    """Set once memory is on again: what this conversation was told meanwhile still holds in it, and only in it."""

    @property
    def owner(self) -> str:
        """Who owns what is written."""
        return self.confined_to or self.customer

    @property
    def owners(self) -> tuple[str, ...]:
        """Whose rows may be read."""
        if self.confined_to:
            return (self.confined_to,)
        return (*self.linked, self.aside) if self.aside else self.linked

    @property
    def shared_with(self) -> str | None:
        """The account whose shared facts may be read and written."""
        return None if self.confined_to else self.account


Scope = VisitorScope | CustomerScope
Operator = TenantScope | StaffScope
AnyScope = Scope | Operator
