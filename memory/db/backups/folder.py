"""The default folder for backups, in which the policy's `backups_days` holds."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from memory.store import Store

FOLDER = "backups"
_STAMP = "%Y%m%dT%H%M%SZ"
BACKUP = re.compile(r"tellonce-(\d{8}T\d{6}Z)(?:-\d+)?\.backup")
SCRATCH = re.compile(r"\.tellonce-(\d{8}T\d{6}Z)-\w+\.partial(?:-wal|-shm|-journal)?")


def default_folder(store: Store) -> Path:
    return store.journal.path.parent / FOLDER


def new_name(folder: Path, now: datetime) -> Path:
    path, number = folder / f"tellonce-{now:{_STAMP}}.backup", 1
    while path.exists():
        number += 1
        path = folder / f"tellonce-{now:{_STAMP}}-{number}.backup"
    return path


@contextmanager
def scratch_file(folder: Path, now: datetime) -> Iterator[Path]:
    """Yield an empty file that only its owner can read, and remove it afterwards."""
    path = folder / f".tellonce-{now:{_STAMP}}-{secrets.token_hex(4)}.partial"
    path.touch(mode=0o600, exist_ok=False)
    try:
        yield path
    finally:
        remove_database(path)


def remove_database(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def made_before(folder: Path, name: re.Pattern[str], time: datetime) -> dict[Path, bool]:
    """Return the files of one kind, and for each whether it is older than that."""
    # The name gives the age, because copying a file changes its dates.
    named = ((path, name.fullmatch(path.name)) for path in sorted(folder.iterdir()))
    return {path: found[1] < f"{time.astimezone(UTC):{_STAMP}}" for path, found in named if found}
