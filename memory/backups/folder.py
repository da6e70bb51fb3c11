"""The default folder for backups, in which the policy's `backups_days` holds."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from memory.store import Store

FOLDER = "backups"
_STAMP = "%Y%m%dT%H%M%SZ"
_BACKUP = re.compile(r"tellonce-(\d{8}T\d{6}Z)(?:-\d+)?\.backup")
_SCRATCH = re.compile(r"\.tellonce-(\d{8}T\d{6}Z)-\w+\.partial(?:-wal|-shm|-journal)?")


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


def expire_backups(store: Store) -> list[Path]:
    """Delete backups past their time, and what a crashed backup or restore left. Other files are never touched."""
    if not (folder := default_folder(store)).is_dir():
        return []
    with store.reading() as memory:
        now = memory.now
        # A backup holds every tenant, so the strictest policy decides.
        days = [memory.policies.current(tenant).retention.backups_days for tenant in memory.tenants.all()]
    expired = []
    for path in sorted(folder.iterdir()) if days else ():
        for name, kept in ((_BACKUP, timedelta(min(days))), (_SCRATCH, timedelta(1))):
            # The name gives the age, because copying a file changes its dates.
            if (named := name.fullmatch(path.name)) and named[1] < f"{(now - kept).astimezone(UTC):{_STAMP}}":
                path.unlink(missing_ok=True)
                expired.append(path)
    return expired
