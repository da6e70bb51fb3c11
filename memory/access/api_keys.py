"""Keys with which a company's other software uses its memory. Only their digests are stored."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col

from memory.access.tables import ApiKeyRow
from memory.audit.change_log import ChangeLog
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator, TenantScope
from memory.identity.staff import digest
from memory.identity.tenants import Tenants
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import new_id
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
    expires_at: datetime | None
    """Set once another key has taken its place."""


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
            digest=digest(secret),
            permissions=sorted(set(permissions)),
            at=self._tx.now,
        )
        ChangeLog(self._tx).add(by, "keys", f'Made an API key for "{name}", to {", ".join(row.permissions)}')
        return self._key(self._tx.add(row)), secret

    def rotate(self, by: Operator, key: str, overlap: timedelta) -> tuple[ApiKey, str]:
        """Make a key like this one, which goes on working for `overlap` so that software can be moved over."""
        row = self._row(by, key)
        if row.expires_at:
            raise Conflict("That key has been replaced already.")
        row.expires_at = self._tx.now + overlap
        self._journal.append(Change(change="revoked", tenant=by.tenant, ids=[key]))
        ChangeLog(self._tx).add(
            by, "keys", f'Set the API key of "{row.name}" to end at {row.expires_at:%Y-%m-%d %H:%M} UTC'
        )
        return self.new(by, row.name, self._key(row).permissions)

    def all(self, by: Operator) -> list[ApiKey]:
        rows = self._tx.rows(ApiKeyRow, ApiKeyRow.tenant_id == by.tenant, order=col(ApiKeyRow.at))
        return [self._key(row) for row in rows if self._works(row)]

    def revoke(self, by: Operator, key: str) -> None:
        self._tx.session.delete(row := self._row(by, key))
        ChangeLog(self._tx).add(by, "keys", f'Revoked an API key of "{row.name}"')
        self._journal.append(Change(change="revoked", tenant=by.tenant, ids=[key]))

    def with_secret(self, secret: str) -> ApiKey | None:
        row = self._tx.first(ApiKeyRow, ApiKeyRow.digest == digest(secret))
        return self._key(row) if row and self._works(row) else None

    def _works(self, row: ApiKeyRow) -> bool:
        return row.expires_at is None or row.expires_at > self._tx.now

    def _row(self, by: Operator, key: str) -> ApiKeyRow:
        self._tx.lock(f"{by.tenant}/API keys")
        if not key.isprintable() or (row := self._tx.of_tenant(by, ApiKeyRow, key)) is None:
            raise NotFound("There is no API key with that id. `tellonce api-key list` shows the ids.")
        return row

    def _key(self, row: ApiKeyRow) -> ApiKey:
        permissions = frozenset(map(Permission, row.permissions))
        return ApiKey(row.id, self._tenants.with_id(row.tenant), row.name, permissions, row.at, row.expires_at)
