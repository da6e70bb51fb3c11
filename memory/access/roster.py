"""Who is on the staff and in which role, and the links with which they choose a password."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import col

from memory.access.tables import PasswordLinkRow, SecondFactorRow
from memory.audit.change_log import ChangeLog
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator, Role, StaffScope
from memory.identity.staff import Staff, checked_name, digest, scope_of
from memory.identity.tables import StaffRow
from memory.kit.errors import Conflict, NotFound
from memory.privacy.journal import Change, Journal

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(hours=2)


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    email: str
    role: Role
    active: bool
    invited: bool
    """They have yet to choose a password."""
    second_factor: bool


@dataclass(frozen=True)
class PasswordLink:
    member: Member
    token: str
    lasts: timedelta


class Roster:
    def __init__(self, tx: Transaction, staff: Staff, journal: Journal) -> None:
        self._tx = tx
        self._staff = staff
        self._journal = journal
        self._log = ChangeLog(tx)

    def all(self, by: Operator) -> list[Member]:
        order = (col(StaffRow.active).desc(), col(StaffRow.name))
        return [self._member(row) for row in self._tx.rows(StaffRow, StaffRow.tenant_id == by.tenant, order=order)]

    def get(self, by: Operator, staff: str) -> Member:
        return self._member(self._row(by, staff))

    def scope(self, by: Operator, staff: str) -> StaffScope:
        return scope_of(self._row(by, staff))

    def invite(self, by: Operator, email: str, name: str, role: Role) -> PasswordLink:
        added = self._staff.add(by, email, name, None, role)
        self._log.add(by, "staff", f"Invited {added.name} as {role}")
        return self._link(self._row(by, added.staff))

    def new_link(self, by: Operator, staff: str) -> PasswordLink:
        """Their password works until the link is used. An earlier link stops working at once."""
        row = self._locked(by, staff)
        if not row.active:
            raise Conflict(f"{row.name} is deactivated. Reactivate them first.")
        self._log.add(by, "staff", f"Made a link with which {row.name} can choose a password")
        return self._link(row)

    def links_for(self, email: str) -> list[tuple[StaffScope, PasswordLink]]:
        """For somebody who has forgotten their password. One address can be on the staff of several companies."""
        known = (StaffRow.email == email.strip().lower(), col(StaffRow.active))
        rows = self._tx.rows(StaffRow, *known) if email.isprintable() else []
        # A stranger can ask for this, so it must not spoil a link that is on its way.
        return [(scope_of(row), self._link(row, alone=False)) for row in rows]

    def holder(self, token: str) -> StaffScope:
        link = self._tx.first(PasswordLinkRow, PasswordLinkRow.id == digest(token))
        if link is None or link.expires_at < self._tx.now:
            raise NotFound("This link has expired, or has been used. Ask an admin for a new one.")
        return scope_of(self._tx.session.get_one(StaffRow, link.staff_id))

    def use_link(self, token: str, password_hash: str) -> StaffScope:
        staff = self.holder(token)
        self._locked(staff, staff.staff)
        self.set_password(self.holder(token), password_hash)
        return staff

    def set_password(self, staff: StaffScope, password_hash: str) -> None:
        """Whoever held the old password, or a link, is shut out."""
        row = self._locked(staff, staff.staff)
        self._log.add(staff, "staff", "Changed their password" if row.password_hash else "Accepted their invitation")
        row.password_hash = password_hash
        self._shut_out(row)

    def change(self, by: Operator, staff: str, *, name: str | None = None, role: Role | None = None) -> None:
        row = self._locked(by, staff)
        if name is not None and (name := checked_name(name)) != row.name:
            self._log.add(by, "staff", f"Renamed {row.name} to {name}")
            row.name = name
        if role is not None and role != row.role:
            self._keep_an_admin(row)
            self._log.add(by, "staff", f"Changed the role of {row.name} from {row.role} to {role}")
            row.role = role
            # An open socket holds the role with which it began.
            self._staff.end_sessions(scope_of(row))

    def set_active(self, by: Operator, staff: str, *, active: bool) -> None:
        row = self._locked(by, staff)
        if row.active == active:
            raise Conflict(f"{row.name} is {'active' if active else 'deactivated'} already.")
        if not active:
            self._keep_an_admin(row)
            self._shut_out(row)
        row.active = active
        self._log.add(by, "staff", f"{'Reactivated' if active else 'Deactivated'} {row.name}")
        self._journal.append(Change(change="reactivated" if active else "deactivated", tenant=by.tenant, ids=[row.id]))

    def _keep_an_admin(self, leaving: StaffRow) -> None:
        others = (StaffRow.tenant_id == leaving.tenant_id, StaffRow.id != leaving.id, StaffRow.role == Role.ADMIN)
        able = (col(StaffRow.active), StaffRow.password_hash != "")
        if leaving.role == Role.ADMIN and leaving.active and not self._tx.count(StaffRow, *others, *able):
            raise Conflict(f"{leaving.name} is the last admin who can sign in. Make somebody else an admin first.")

    def _shut_out(self, row: StaffRow) -> None:
        self._tx.delete(PasswordLinkRow, col(PasswordLinkRow.staff_id) == row.id)
        self._staff.end_sessions(scope_of(row))

    def _link(self, row: StaffRow, *, alone: bool = True) -> PasswordLink:
        if alone:
            self._tx.delete(PasswordLinkRow, col(PasswordLinkRow.staff_id) == row.id)
        token, lasts = secrets.token_urlsafe(32), RESET_LASTS if row.password_hash else INVITATION_LASTS
        self._tx.add(
            PasswordLinkRow(id=digest(token), tenant_id=row.tenant_id, staff_id=row.id, expires_at=self._tx.now + lasts)
        )
        return PasswordLink(self._member(row), token, lasts)

    def _locked(self, by: Operator, staff: str) -> StaffRow:
        """One lock for all, so that two admins cannot remove each other at once."""
        self._tx.lock(f"{by.tenant}/staff")
        return self._row(by, staff)

    def _row(self, by: Operator, staff: str) -> StaffRow:
        if not staff.isprintable() or (row := self._tx.of_tenant(by, StaffRow, staff)) is None:
            raise NotFound("There is no such member of staff.")
        return row

    def _member(self, row: StaffRow) -> Member:
        second = self._tx.count(SecondFactorRow, SecondFactorRow.id == row.id, col(SecondFactorRow.confirmed))
        return Member(row.id, row.name, row.email, Role(row.role), row.active, not row.password_hash, bool(second))
