"""Lets a write be sent any number of times, and happen once."""

from collections.abc import Callable
from dataclasses import dataclass

from memory.access.tables import RequestKeyRow
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope
from memory.kit.errors import Conflict

# Enough to catch a key that is used again by mistake. More would be a better test of a guess at erased words.
FINGERPRINT_CHARS = 4


@dataclass(frozen=True)
class Made:
    """All that is remembered of a write. It is never erased, so it holds no content."""

    id: str = ""
    detail: str = ""
    """A status, or a further id."""


class Idempotency:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def once(self, scope: AnyScope, key: str, request: str, write: Callable[[], Made]) -> Made:
        """Return what `write` returns, or what it returned when this key was first used."""
        digest = self._tx.secret.derive("idempotency", scope.tenant, key)
        fingerprint = self._tx.secret.derive("request", digest, request)[:FINGERPRINT_CHARS]
        self._tx.lock(digest)
        if row := self._tx.of_tenant(scope, RequestKeyRow, digest):
            if row.fingerprint != fingerprint:
                raise Conflict("That idempotency key or event id was already used for something else. Give a new one.")
            return Made(row.made, row.detail)
        made = write()
        self._tx.add(
            RequestKeyRow(
                id=digest,
                tenant_id=scope.tenant,
                fingerprint=fingerprint,
                made=made.id,
                detail=made.detail,
                at=self._tx.now,
            )
        )
        return made
