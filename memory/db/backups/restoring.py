"""Restores a backup. It is reconciled in a copy, so erased data never returns to the database, even for a moment."""

import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from memory.db.backups.folder import FOLDER, scratch_file
from memory.db.backups.reconciling import AfterRestore, Reconciled, reconcile
from memory.db.backups.taking import MANIFEST
from memory.db.backups.targets import alone_with
from memory.db.engine import Database
from memory.kit.clock import Clock
from memory.kit.errors import Refused
from memory.privacy.journal import BackupMark, Journal, Line
from memory.store import Store

_IF_LOST = "If it is lost for good, pass --without-journal, and repeat the erasures made since the backup yourself."


@dataclass(frozen=True)
class Manifest:
    id: str
    taken_at: datetime
    secret_check: str


def read_manifest(path: Path) -> Manifest:
    if not path.is_file():
        raise Refused(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            ((backup, taken_at, check),) = connection.execute(f"SELECT id, taken_at, secret_check FROM {MANIFEST}")
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Refused(f"The backup {path} is damaged. Restore another.")
        return Manifest(backup, datetime.fromisoformat(taken_at), check)
    except (sqlite3.DatabaseError, ValueError) as error:
        raise Refused(f"{path} is not a whole backup made by `tellonce backup` ({error}).") from error


def restore(
    backup: Path,
    database: Database,
    journal: Journal,
    clock: Clock,
    open_copy: Callable[[str], Store],
    also: AfterRestore,
    *,
    replace: bool = False,
    current_journal: Journal | None = None,
    without_journal: bool = False,
) -> tuple[Manifest, Reconciled]:
    """`open_copy` opens the database at a URL with this installation's secret. A refusal changes no data.

    `current_journal` is one that the operator vouches for. What it adds is taken into `journal`.
    """
    manifest, folder = read_manifest(backup), journal.path.parent / FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with alone_with(database) as target, scratch_file(folder, clock.now()) as scratch:
            if target.holds_data and not replace:
                raise Refused("The database already holds data. Pass --replace to destroy it and restore the backup.")
            # Read only now, when no server can add to it any more.
            lines = journal.entries()
            vouched = current_journal.entries() if current_journal else lines
            shutil.copyfile(backup, scratch)
            with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
                connection.execute(f"DROP TABLE {MANIFEST}")
            with closing(open_copy(f"sqlite:///{scratch}")) as copy:
                _check_secret(copy, manifest)
                if not without_journal:
                    mark = _mark_of(manifest, vouched, current_journal or journal)
                    if not (
                        current_journal or (target.holds_data and mark.inode in (None, journal.path.stat().st_ino))
                    ):
                        raise Refused(_may_be_a_copy(journal))
                common = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(lines, vouched, strict=False)))
                done = reconcile(copy, [*lines, *vouched[common:]], also)
                journal.append(*vouched[common:])
                target.replace_with(copy.database)
    except OSError as error:
        raise Refused(f"Cannot restore: {error.filename or folder}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise Refused(f"Cannot restore: {error}.") from error
    return manifest, done


def _check_secret(copy: Store, manifest: Manifest) -> None:
    with copy.reading() as memory:
        if not memory.tx.secret.ever_signed(manifest.secret_check, "backup", manifest.id):
            raise Refused(
                "This backup was made under another secret. Put that installation's secret.key in the data folder, "
                "or its TELLONCE_SECRET in the environment."
            )


def _mark_of(manifest: Manifest, lines: Sequence[Line], journal: Journal) -> BackupMark:
    for line in lines:
        if isinstance(line, BackupMark) and line.backup == manifest.id:
            return line
    fault = "is older than this backup, or another installation's" if journal.path.exists() else "is missing"
    raise Refused(
        f"The erasure journal {journal.path} {fault}, so erased data could come back. Name its latest copy with "
        f"--journal FILE. {_IF_LOST}"
    )


def _may_be_a_copy(journal: Journal) -> str:
    """Nothing in a copy shows that lines were added to the original since."""
    return (
        f"The erasure journal {journal.path} may be a copy, and whoever was erased after it was made would come back. "
        f"Name the current journal with --journal FILE, even if it is this one. {_IF_LOST}"
    )
