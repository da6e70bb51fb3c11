"""Tokens with which a company's own site vouches for the person signed in there."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

import jwt
from pydantic import ValidationError
from sqlmodel import col

from memory.audit.change_log import ChangeLog
from memory.db.transaction import Transaction
from memory.identity.address_book import AddressBook
from memory.identity.addresses import Address
from memory.identity.customers import Customers, Origin
from memory.identity.scopes import CustomerScope, Operator, TenantScope
from memory.identity.tables import CustomerRow, SiteKeyRow
from memory.identity.tenants import Tenants
from memory.identity.token_claims import Claims
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import CustomerId, new_id
from memory.privacy.journal import Change, Journal, TokenLife

MAX_TOKEN_CHARS = 4096
CLOCK_SKEW_SECONDS = 30
LONGEST_LIFE = timedelta(days=366)


@dataclass(frozen=True)
class SiteKey:
    kid: str
    secret: str
    created_at: datetime | None = None

    def sign(self, subject: str, expires: datetime, **claims: str) -> str:
        return jwt.encode({"sub": subject, "exp": expires, **claims}, self.secret, "HS256", {"kid": self.kid})


@dataclass(frozen=True)
class Bearer:
    """Whoever holds a valid token."""

    customer: CustomerId | None
    """None if they have no record yet."""
    erased: bool
    stale: bool
    """The token was made before its customer was erased, so it is no sign of their return."""
    expires_at: datetime


class SiteTokens:
    def __init__(self, tx: Transaction, customers: Customers, addresses: AddressBook, journal: Journal) -> None:
        self._tx = tx
        self._customers = customers
        self._addresses = addresses
        self._journal = journal

    def new_key(self, by: Operator) -> SiteKey:
        row = self._tx.add(SiteKeyRow(id=new_id("site"), tenant_id=by.tenant, at=self._tx.now))
        ChangeLog(self._tx).add(by, "keys", f"Made the site key {row.id}")
        return self._key(row)

    def keys(self, by: Operator) -> list[SiteKey]:
        rows = self._tx.rows(SiteKeyRow, SiteKeyRow.tenant_id == by.tenant, order=col(SiteKeyRow.at))
        return [self._key(row) for row in rows]

    def revoke(self, by: Operator, kid: str) -> None:
        if not self._tx.delete(SiteKeyRow, col(SiteKeyRow.tenant_id) == by.tenant, col(SiteKeyRow.id) == kid):
            raise NotFound(f"There is no site key {kid}.")
        ChangeLog(self._tx).add(by, "keys", f"Revoked the site key {kid}")
        self._journal.append(Change(change="revoked", tenant=by.tenant, ids=[kid]))

    def check(self, tenant: TenantScope, token: str) -> Bearer:
        """Say whom a token names, without signing them in."""
        claims, row = self._valid(tenant, token)
        return Bearer(
            customer=CustomerId(row.id) if row else None,
            erased=bool(row and row.erased_at),
            stale=bool(row and _predates_erasure(claims, row)),
            expires_at=claims.expires_at,
        )

    def prove(self, tenant: TenantScope, token: str) -> CustomerScope | None:
        """Sign in the customer whom the token names, creating one who is new. None means that they were erased since.

        A token is sent again with every reconnection, so only one that says something new changes the card.
        """
        claims, row = self._valid(tenant, token)
        if row and _predates_erasure(claims, row):
            return None
        self._note_life(token, claims)
        digest = self._tx.secret.derive("token", claims.model_dump_json(exclude={"exp", "nbf", "iat"}))[:32]
        scope = self._customers.scope(tenant, CustomerId(row.id)) if row and not row.erased_at else None
        addresses = claims.addresses(Tenants(self._tx).describe(tenant).region)
        if not (
            row and scope and (row.token_digest == digest or self._is_outdated(claims, row, scope, addresses.values()))
        ):
            scope = self._customers.put(tenant, claims.sub, claims.name or "", (), claims.account, Origin.SITE_TOKEN)
            for kind, address in addresses.items():
                self._addresses.sign(scope, kind, address)
            row = self._tx.session.get_one(CustomerRow, scope.customer)
            row.token_digest = digest
        row.token_expires_at = max(claims.expires_at, row.token_expires_at or claims.expires_at)
        row.token_issued_at = max(filter(None, (claims.issued_at, row.token_issued_at)), default=None)
        return scope

    def after_restore(self, lives: Iterable[TokenLife]) -> None:
        """The restored data has forgotten the tokens seen since the backup, so any that could exist counts as seen."""
        for life in lives:
            if key := self._tx.get(SiteKeyRow, life.site_key):
                key.token_seconds = max(life.seconds, key.token_seconds or 0)
                key.forgotten_until = self._tx.now + timedelta(seconds=key.token_seconds)

    def _note_life(self, token: str, claims: Claims) -> None:
        seconds = ceil(min(claims.expires_at - self._tx.now, LONGEST_LIFE).total_seconds())
        key = None if claims.iat else self._tx.get(SiteKeyRow, jwt.get_unverified_header(token)["kid"])
        if key and seconds > (key.token_seconds or 0):
            key.token_seconds = seconds
            self._journal.append_on_commit(self._tx, TokenLife(site_key=key.id, seconds=seconds))

    def _is_outdated(
        self, claims: Claims, row: CustomerRow, scope: CustomerScope, addresses: Iterable[Address | None]
    ) -> bool:
        """An earlier `exp` alone does not settle it, as a site's tokens need not all last equally long."""
        if _is_newest(claims, row):
            return False
        earlier = claims.issued_at and row.token_issued_at and claims.issued_at < row.token_issued_at
        return bool(earlier or row.erased_before) or any(self._addresses.had(scope, one) for one in addresses if one)

    def _valid(self, tenant: TenantScope, token: str) -> tuple[Claims, CustomerRow | None]:
        claims = self._read(tenant, token)
        now = self._tx.now.timestamp()
        if claims.exp < now - CLOCK_SKEW_SECONDS:
            raise Refused("The site token has expired. Reload the page or sign in again.")
        if (claims.nbf or 0) > now + CLOCK_SKEW_SECONDS:
            raise Refused("The site token is not valid yet. Check the site's clock.")
        if claims.iat and claims.iat > now + CLOCK_SKEW_SECONDS:
            claims.iat = None
        if not claims.sub.isprintable():
            raise Refused("The site token lacks a valid `sub` claim.")
        self._tx.lock(f"{tenant.tenant}/{claims.sub}")
        if row := self._customers.row_known_as(tenant, claims.sub):
            # An erasure locks the customer, and may have gone first.
            self._customers.scope(tenant, CustomerId(row.id))
            row = self._tx.get(CustomerRow, row.id)
        if row and not row.active:
            raise Refused("This customer's account has been deactivated.")
        return claims, row

    def _read(self, tenant: TenantScope, token: str) -> Claims:
        if len(token) > MAX_TOKEN_CHARS or not token.isascii():
            raise Refused(f"The site token must be a JWT of at most {MAX_TOKEN_CHARS} characters.")
        try:
            kid = jwt.get_unverified_header(token).get("kid")
            if (key := next((key for key in self.keys(tenant) if key.kid == kid), None)) is None:
                raise Refused("The site token's `kid` header names no site key of this company.")
            # Times are checked by the caller, against the product's one clock.
            payload = jwt.decode(
                token,
                key.secret,
                algorithms=["HS256"],
                options={"verify_exp": False, "verify_nbf": False, "verify_iat": False, "verify_sub": False},
            )
            return Claims.model_validate(payload)
        except jwt.InvalidTokenError as error:
            raise Refused(f"The site token is not valid: {error}.") from error
        except ValidationError as error:
            raise Refused(f"The site token lacks a valid `{error.errors()[0]['loc'][0]}` claim.") from error

    def _key(self, row: SiteKeyRow) -> SiteKey:
        return SiteKey(row.id, self._tx.secret.sign("site key", row.id), row.at)


def _predates_erasure(claims: Claims, row: CustomerRow) -> bool:
    """Without `iat`, a token is taken to be old if it expires no later than one that was seen before the erasure."""
    if row.erased_at is None:
        return False
    return claims.issued_at <= row.erased_at if claims.issued_at else not _is_newest(claims, row)


def _is_newest(claims: Claims, row: CustomerRow) -> bool:
    if claims.issued_at and row.token_issued_at:
        return claims.issued_at > row.token_issued_at
    return row.token_expires_at is None or claims.expires_at > row.token_expires_at
