"""The people who work at the desk, and their sessions."""

import hashlib
import secrets
from datetime import timedelta

from pwdlib import PasswordHash
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.addresses import parse_address
from memory.identity.scopes import Operator, Role, StaffScope
from memory.identity.tables import StaffRow, StaffSessionRow
from memory.kit.errors import Conflict, Refused
from memory.kit.ids import StaffId, TenantId, new_id

SESSION_LENGTH = timedelta(hours=12)
PASSWORD_CHARS = range(12, 201)
MIN_DIFFERENT_CHARS = 5
MAX_NAME_CHARS = 100


class NotSignedIn(Refused):
    pass


class CodeNeeded(Refused):
    """The password was right, and the second factor is still to come."""


class Staff:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def add(self, by: Operator, email: str, name: str, password: str | None, role: Role = Role.REP) -> StaffScope:
        """Add a member of staff. One without a password cannot sign in by themselves."""
        if "@" not in email:
            raise Refused(f'"{email}" is not a mail address.')
        email = parse_address(email, "US").value
        name, hashed = checked_name(name), "" if password is None else password_hash(password)
        self._tx.lock(f"{by.tenant}/staff")
        if self.with_email(by, email):
            raise Conflict(f"{email} is already on the staff.")
        row = StaffRow(id=new_id("stf"), tenant_id=by.tenant, email=email, name=name, role=role, password_hash=hashed)
        return scope_of(self._tx.add(row))

    def with_email(self, by: Operator, email: str) -> StaffScope | None:
        row = self._tx.first(StaffRow, StaffRow.tenant_id == by.tenant, StaffRow.email == email.lower())
        return scope_of(row) if row else None

    def check_password(self, email: str, password: str, within: Operator | None = None) -> StaffScope:
        """Slow on purpose, so call it in a reading transaction."""
        hasher = PasswordHash.recommended()
        if email.isprintable() and password.isprintable() and len(password) <= PASSWORD_CHARS[-1]:
            known = (StaffRow.email == email.strip().lower(), col(StaffRow.active), StaffRow.password_hash != "")
            rows = self._tx.rows(StaffRow, *known, StaffRow.tenant_id == within.tenant if within else True)
            for row in rows:
                if hasher.verify(password, row.password_hash):
                    return scope_of(row)
            if not rows:
                # An unknown address takes as long to refuse as a wrong password.
                hasher.hash(password)
        raise NotSignedIn("That mail address and password do not match.")

    def start_session(self, staff: StaffScope) -> str:
        token = secrets.token_urlsafe(32)
        self._tx.add(StaffSessionRow(id=digest(token), tenant_id=staff.tenant, staff_id=staff.staff, at=self._tx.now))
        return token

    def in_session(self, token: str) -> StaffScope:
        session = self._tx.session.get(StaffSessionRow, digest(token))
        row = self._tx.session.get(StaffRow, session.staff_id) if session else None
        if not session or not row or not row.active or session.at + SESSION_LENGTH < self._tx.now:
            raise NotSignedIn("Your session has ended. Sign in again.")
        return scope_of(row)

    def end_session(self, token: str) -> None:
        if session := self._tx.session.get(StaffSessionRow, digest(token)):
            self._tx.delete(StaffSessionRow, col(StaffSessionRow.id) == session.id)
            self._tx.touched.add(session.staff_id)

    def end_sessions(self, staff: StaffScope) -> None:
        """Their open sockets watch for this."""
        self._tx.delete(StaffSessionRow, col(StaffSessionRow.staff_id) == staff.staff)
        self._tx.touched.add(staff.staff)


def password_hash(password: str) -> str:
    """Slow on purpose."""
    if len(password) not in PASSWORD_CHARS or not password.isprintable():
        raise Refused(f"A password must be {PASSWORD_CHARS[0]} to {PASSWORD_CHARS[-1]} printable characters long.")
    if len(set(password)) < MIN_DIFFERENT_CHARS:
        raise Refused(f"A password needs at least {MIN_DIFFERENT_CHARS} different characters.")
    return PasswordHash.recommended().hash(password)


def checked_name(name: str) -> str:
    if not 0 < len(name := " ".join(name.split())) <= MAX_NAME_CHARS or not name.isprintable():
        raise Refused(f"A name must be 1 to {MAX_NAME_CHARS} printable characters.")
    return name


def digest(token: str) -> str:
    """For a long random token, to which a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def scope_of(row: StaffRow) -> StaffScope:
    return StaffScope(TenantId(row.tenant_id), StaffId(row.id), row.name, Role(row.role))
