"""Ties a provider's id for a text or a mail to what was sent, so that a failure or a reply finds its way back."""

from dataclasses import dataclass

from sqlmodel import col

from handover.tables import SentRow
from memory.db.transaction import Transaction
from memory.identity.addresses import Address
from memory.identity.visits import Visit
from memory.kit.ids import TenantId


@dataclass(frozen=True)
class Sent:
    tenant: TenantId
    subject: str


class SentMessages:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, tenant: TenantId, provider_id: str, to: Address, subject: str) -> None:
        recipient = self._digest(to)
        self._tx.session.merge(
            SentRow(id=provider_id, tenant_id=tenant, recipient=recipient, subject=subject, at=self._tx.now)
        )

    def find(self, provider_id: str) -> Sent | None:
        row = self._tx.first(SentRow, SentRow.id == provider_id)
        return Sent(row.tenant, row.subject) if row else None

    def last_to(self, address: Address) -> Sent | None:
        row = self._tx.first(SentRow, SentRow.recipient == self._digest(address), order=col(SentRow.at).desc())
        return Sent(row.tenant, row.subject) if row else None

    def note_dropped(self, provider_id: str) -> bool:
        """False when that was known already."""
        named = col(SentRow.id) == provider_id
        return bool(self._tx.update(SentRow, named, ~col(SentRow.dropped), dropped=True))

    def last_code_was_dropped(self, visit: Visit) -> bool:
        row = self._tx.first(SentRow, SentRow.subject == visit.conversation, order=col(SentRow.at).desc())
        return bool(row and row.dropped)

    def _digest(self, address: Address) -> str:
        return self._tx.secret.derive("sent message", address.value)
