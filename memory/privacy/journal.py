"""What a restore must not undo, by id alone, kept outside the database.

It only grows, and each line is on disk before its change commits. Since it holds no words, a restore removes the whole
of a text from which an erasure had only cut some.
"""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from memory.db.transaction import Transaction
from memory.kit.errors import Refused
from memory.kit.ids import TenantId

JOURNAL_FILE = "erasures.jsonl"
Extent = Literal["items", "memory", "memory_and_card"]


class Entry(BaseModel):
    """An erasure."""

    receipt: str
    tenant: TenantId
    extent: Extent
    owners: list[str]
    asked_at: datetime
    fields: list[str] = []
    """The names of the fields whose whole history went."""
    named: list[str] = []
    """The rows that were asked for. A backup may hold copies of them that the live database no longer had."""
    ids: list[str] = []
    """Every row that was deleted or blanked."""
    spared: list[str] = []
    """The rows that stayed although their source was blanked."""
    cut: list[tuple[str, str]] = []
    """The row and the column of each text that stayed, less some words."""
    tombstones: list[tuple[str, str]] = []
    """Each erased card's id, and the keyed digest that keeps an import from reviving it."""
    cards: list[tuple[str, str]] = []
    """The same of each card that stayed. If a backup lacks it, the next import must still know what was erased."""
    marks: list[str] = []
    """The keyed digests that keep an import from bringing back erased addresses, facts and tickets."""
    tokens_until: datetime | None = None
    """When the site tokens that were made before a card's erasure expire."""
    retries: list[tuple[str, str, str, str]] = []
    """The idempotency keys of the erased writes, which their senders may send again after a restore."""


class Change(BaseModel):
    """Consent or access that was withdrawn, or given again."""

    change: Literal[
        "memory_off", "memory_on", "deactivated", "reactivated", "unlinked", "revoked", "opted_out", "opted_in"
    ]
    tenant: TenantId
    ids: list[str]
    """Customers, staff, a link, a key, or the digest of an address."""
    cards: list[tuple[str, str]] = []
    """Each customer's id and keyed digest, by which the change holds for one whom a backup lacks."""


class AddressesGone(BaseModel):
    """Addresses that stopped proving their customers."""

    removed_by: str
    at: datetime
    addresses: list[tuple[str, str, str]]
    """The id of each one's row and of its customer, and its keyed digest."""


class Moved(BaseModel):
    """Tickets and records that went to other customers."""

    tenant: TenantId
    at: datetime
    moves: list[tuple[str, str, str | None]]
    """Each one's keyed digest, the id of the customer who lost it, and for a record that of its new owner."""


class TokenLife(BaseModel):
    """The longest for which a site key's tokens without `iat` have been seen to last."""

    site_key: str
    seconds: int


class BackupMark(BaseModel):
    """By this a restore knows that the journal belongs to the backup, and is no older."""

    backup: str
    inode: int | None = None
    """The journal's own at the time. A copy has another, and may have missed later lines."""


Line = Entry | Change | AddressesGone | Moved | TokenLife | BackupMark


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path

    def append(self, *lines: Line) -> None:
        """Called before the commit: a line too many errs towards privacy, and one too few does not."""
        with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "ab") as file:
            # The leading line break keeps this line apart from one that a crash cut short.
            file.write("".join(f"\n{line.model_dump_json(exclude_defaults=True)}" for line in lines).encode())
            file.flush()
            os.fsync(file.fileno())

    def mark_backup(self, backup: str) -> None:
        self.append()
        self.append(BackupMark(backup=backup, inode=self.path.stat().st_ino))

    def append_on_commit(self, tx: Transaction, line: Line) -> None:
        """For work that is often rolled back on purpose, as a dry run or a turn is. The line may still grow."""
        tx.before_commit.append(lambda: self.append(line))

    def entries(self) -> list[Line]:
        lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        adapter: TypeAdapter[Line] = TypeAdapter(Line)
        entries = []
        for number, line in enumerate(lines, 1):
            # A line without its closing brace was cut short by a crash, so what it tells of never committed.
            if line.rstrip().endswith(b"}"):
                try:
                    entries.append(adapter.validate_json(line))
                except ValidationError as error:
                    raise Refused(f"{self.path}, line {number}: this is not an entry of the journal.") from error
        return entries


class UnwrittenJournal(Journal):
    """For a transaction that will never commit."""

    def append(self, *lines: Line) -> None:
        pass
