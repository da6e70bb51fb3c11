"""Counts codes that were sent or entered wrongly, under keyed digests that an erasure does not reset."""

from datetime import timedelta
from enum import StrEnum

from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope
from memory.identity.tables import AttemptRow
from memory.kit.ids import new_id

Limits = tuple[tuple[int, timedelta], ...]

SENDING_LIMITS = ((5, timedelta(hours=1)), (12, timedelta(days=1)))
FAILURE_LIMITS = ((5, timedelta(hours=1)), (10, timedelta(days=1)))


class CodeResult(StrEnum):
    VERIFIED = "verified"
    NEEDS_SECOND_PROOF = "needs_second_proof"
    AMBIGUOUS = "ambiguous"
    """The address is proved, but does not single out one record."""
    ON_ANOTHER_RECORD = "on_another_record"
    """A verified customer proved an address that somebody else has. Staff decide whether they are one person."""
    ADDRESS_ADDED = "address_added"
    WRONG = "wrong"
    WRONG_LENGTH = "wrong_length"
    EXPIRED = "expired"
    LOCKED = "locked"
    CALL_IN_WRONG = "call_in_wrong"
    """Mistaken, used or expired: a guesser is not told which."""
    CALL_IN_LOCKED = "call_in_locked"


class Attempts:
    """One count for each of `against`, such as an address and an asker. Any of them can reach the limit."""

    def __init__(self, tx: Transaction, scope: AnyScope, what: str, limits: Limits, *against: str) -> None:
        self._tx, self._tenant, self._limits = tx, scope.tenant, limits
        self._digests = [tx.secret.derive(what, scope.tenant, whom) for whom in against]

    def note(self) -> None:
        for digest in self._digests:
            self._tx.add(AttemptRow(id=new_id("att"), tenant_id=self._tenant, digest=digest, at=self._tx.now))

    def spent(self) -> bool:
        return any(
            self._tx.count(AttemptRow, AttemptRow.digest == digest, AttemptRow.at > self._tx.now - window) >= most
            for digest in self._digests
            for most, window in self._limits
        )
