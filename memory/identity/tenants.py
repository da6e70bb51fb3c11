"""The companies that one installation serves."""

import re
from dataclasses import dataclass
from zoneinfo import ZoneInfo, available_timezones

import phonenumbers
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, TenantScope
from memory.identity.tables import TenantRow
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import TenantId, new_id

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


@dataclass(frozen=True)
class Tenant:
    slug: str
    name: str
    region: str
    """The country of phone numbers that are given without a country code."""
    timezone: ZoneInfo
    """Used for customers whose own is not known."""


class Tenants:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def create(self, slug: str, name: str, *, region: str = "US", timezone: str = "UTC") -> TenantScope:
        if not SLUG.fullmatch(slug):
            raise Refused(f'The short name "{slug}" must be up to 40 lower-case letters, digits, "-" or "_".')
        _check(name, region, timezone)
        if self._tx.count(TenantRow, TenantRow.slug == slug):
            raise Conflict(f'There is already a tenant "{slug}".')
        tenant = TenantId(new_id("ten"))
        self._tx.add(
            TenantRow(
                id=tenant, tenant_id=tenant, slug=slug, name=name.strip(), region=region.upper(), timezone=timezone
            )
        )
        return TenantScope(tenant)

    def change(self, by: AnyScope, name: str, *, region: str, timezone: str) -> None:
        _check(name, region, timezone)
        row = self._row(by.tenant)
        row.name, row.region, row.timezone = name.strip(), region.upper(), timezone

    def named(self, slug: str) -> TenantScope:
        if not SLUG.fullmatch(slug) or (row := self._tx.first(TenantRow, TenantRow.slug == slug)) is None:
            raise NotFound("There is no tenant of that name. Create one with `tellonce init`.")
        return TenantScope(TenantId(row.id))

    def with_id(self, tenant: TenantId) -> TenantScope:
        return TenantScope(TenantId(self._row(tenant).id))

    def all(self) -> list[TenantScope]:
        return [TenantScope(TenantId(row.id)) for row in self._tx.rows(TenantRow, order=col(TenantRow.slug))]

    def describe(self, scope: AnyScope) -> Tenant:
        row = self._row(scope.tenant)
        return Tenant(row.slug, row.name, row.region, ZoneInfo(row.timezone))

    def _row(self, tenant: TenantId) -> TenantRow:
        if (row := self._tx.get(TenantRow, tenant)) is None:
            raise NotFound("There is no such tenant.")
        return row


def _check(name: str, region: str, timezone: str) -> None:
    if not name.strip() or not name.strip().isprintable():
        raise Refused("The company needs a name, on one line.")
    if region.upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise Refused(f'"{region}" is not a two-letter country code such as US or GB.')
    if timezone != "UTC" and timezone not in available_timezones():
        raise Refused(f'"{timezone}" is not a time zone such as Europe/Lisbon.')
