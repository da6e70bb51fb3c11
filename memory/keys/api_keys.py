"""Keys with which a company's other software uses its memory. Only their digests are stored."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.errors import NotFound, Refused
from memory.identity.scopes import Operator, TenantScope
from memory.identity.tenants import Tenants
from memory.ids import new_id
from memory.keys.tables import ApiKeyRow
from memory.privacy.journal import Change, Journal

MAX_NAME_CHARS = 60
PREFIX = "tellonce_"


class Permission(StrEnum):
    READ = "read"
    WRITE = "write"
    CUSTOMERS = "customers"
    MERGE = "merge"
    EXPORT = "export"
    ERASE = "erase"
    REVIEW = "review"
    GUIDE = "guide"


@dataclass(frozen=True)
class ApiKey:
    id: str
    tenant: TenantScope
    name: str
    """Stands as the author of all that is written with the key."""
    permissions: frozenset[Permission]
    created_at: datetime


class ApiKeys:
    def __init__(self, tx: Transaction, tenants: Tenants, journal: Journal) -> None:
        self._tx = tx
        self._tenants = tenants
        self._journal = journal

    def new(self, by: Operator, name: str, permissions: Collection[Permission]) -> tuple[ApiKey, str]:
        """Return the key and its secret, which can never be read again."""
        if not 0 < len(name := name.strip()) <= MAX_NAME_CHARS or not name.isprintable():
            raise Refused(f"A key's name must be 1 to {MAX_NAME_CHARS} printable characters.")
        if not permissions:
            raise Refused(f"A key needs at least one of these permissions: {', '.join(Permission)}.")
        secret = PREFIX + secrets.token_urlsafe(32)
        row = ApiKeyRow(
            id=new_id("api"),
            tenant_id=by.tenant,
            name=name,
            digest=_digest(secret),
            permissions=sorted(set(permissions)),
            at=self._tx.now,
        )
        return self._key(self._tx.add(row)), secret

    def all(self, by: Operator) -> list[ApiKey]:
        rows = self._tx.rows(ApiKeyRow, ApiKeyRow.tenant_id == by.tenant, order=col(ApiKeyRow.at))
        return [self._key(row) for row in rows]

    def revoke(self, by: Operator, key: str) -> None:
        if not self._tx.delete(ApiKeyRow, col(ApiKeyRow.tenant_id) == by.tenant, col(ApiKeyRow.id) == key):
            raise NotFound("There is no API key with that id. `tellonce api-key list` shows the ids.")
        self._journal.append(Change(change="revoked", tenant=by.tenant, ids=[key]))

    def with_secret(self, secret: str) -> ApiKey | None:
        row = self._tx.first(ApiKeyRow, ApiKeyRow.digest == _digest(secret))
        return self._key(row) if row else None

    def _key(self, row: ApiKeyRow) -> ApiKey:
        permissions = frozenset(map(Permission, row.permissions))
        return ApiKey(row.id, self._tenants.with_id(row.tenant), row.name, permissions, row.at)


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
