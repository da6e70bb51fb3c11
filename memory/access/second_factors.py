"""Codes from an authenticator app (RFC 6238), and the recovery codes that stand in for a lost one."""

import base64
import re
import secrets
from dataclasses import dataclass

import pyotp

from memory.access.tables import SecondFactorRow
from memory.audit.change_log import ChangeLog
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator, StaffScope
from memory.identity.staff import CodeNeeded, NotSignedIn, digest
from memory.kit.errors import Conflict, Refused

RECOVERY_CODES = 10
# With 80 bits, a fast hash is enough to keep one.
_RECOVERY_BYTES = 10


@dataclass(frozen=True)
class Enrolment:
    seed: str
    uri: str
    """What an authenticator app reads from a QR code."""


class SecondFactors:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def recovery_codes_left(self, by: Operator, staff: str) -> int | None:
        """None means that they have no second factor."""
        row = self._tx.of_tenant(by, SecondFactorRow, staff)
        return len(row.recovery_digests) if row and row.confirmed else None

    def begin(self, staff: StaffScope, label: str) -> Enrolment:
        """Nothing is asked for at sign-in until `confirm` shows that the app has the seed."""
        row = self._row(staff, staff.staff)
        if row and row.confirmed:
            raise Conflict("You have a second factor already. Remove it first.")
        seed = pyotp.random_base32()
        row = row or SecondFactorRow(id=staff.staff, tenant_id=staff.tenant, seed_sealed="", recovery_digests=[])
        self._tx.add(row).seed_sealed = self._tx.secret.seal(seed)
        return Enrolment(seed, pyotp.TOTP(seed).provisioning_uri(label, issuer_name="Tellonce"))

    def confirm(self, staff: StaffScope, code: str) -> list[str]:
        """Return the recovery codes, which can never be read again."""
        row = self._row(staff, staff.staff)
        if row is None or row.confirmed:
            raise Conflict("No second factor is being set up. Start again.")
        if not self._spend(row, code):
            raise Refused("That is not the code that the app shows now. Check the phone's clock, and try the next one.")
        row.confirmed = True
        ChangeLog(self._tx).add(staff, "staff", "Set up a second factor")
        return _new_recovery_codes(row)

    def renew_recovery_codes(self, staff: StaffScope) -> list[str]:
        if (row := self._row(staff, staff.staff)) is None or not row.confirmed:
            raise Conflict("You have no second factor.")
        ChangeLog(self._tx).add(staff, "staff", "Replaced their recovery codes")
        return _new_recovery_codes(row)

    def check(self, staff: StaffScope, code: str) -> None:
        """Use the code up, if they have a second factor."""
        if (row := self._row(staff, staff.staff)) is None or not row.confirmed:
            return
        if not code.strip():
            raise CodeNeeded("Enter the code from your authenticator app.")
        if not self._spend(row, code):
            raise NotSignedIn("That code is wrong, or has been used. Wait for the app's next one.")

    def remove(self, by: Operator, whose: StaffScope) -> None:
        if (row := self._row(by, whose.staff)) is None or not row.confirmed:
            raise Conflict(f"{whose.name} has no second factor.")
        self._tx.session.delete(row)
        ChangeLog(self._tx).add(by, "staff", f"Removed the second factor of {whose.name}")

    def _spend(self, row: SecondFactorRow, code: str) -> bool:
        code = _bare(code)
        if digest(code) in row.recovery_digests:
            row.recovery_digests = [kept for kept in row.recovery_digests if kept != digest(code)]
            return True
        app = pyotp.TOTP(self._tx.secret.unseal(row.seed_sealed))
        now = app.timecode(self._tx.now)
        # A step either way allows for clocks that differ, and none is taken twice.
        for step in range(max(now - 1, row.last_step + 1), now + 2):
            if secrets.compare_digest(app.generate_otp(step), code):
                row.last_step = step
                return True
        return False

    def _row(self, by: Operator, staff: str) -> SecondFactorRow | None:
        self._tx.lock(f"second factor/{staff}")
        return self._tx.of_tenant(by, SecondFactorRow, staff)


def _new_recovery_codes(row: SecondFactorRow) -> list[str]:
    codes = [base64.b32encode(secrets.token_bytes(_RECOVERY_BYTES)).decode().lower() for _ in range(RECOVERY_CODES)]
    row.recovery_digests = [digest(code) for code in codes]
    return ["-".join(re.findall("....", code)) for code in codes]


def _bare(code: str) -> str:
    return re.sub("[^a-z0-9]", "", code.lower())
