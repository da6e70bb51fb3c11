"""Deletes backups in the default folder that are past the policy's `backups_days`."""

from datetime import timedelta
from pathlib import Path

from memory.db.backups.folder import BACKUP, SCRATCH, default_folder, made_before
from memory.db.backups.taking import take_backup
from memory.store import Store


def expire_backups(store: Store) -> list[Path]:
    """Delete backups past their time, and what a crashed backup or restore left. Other files are never touched."""
    folder = default_folder(store)
    with store.reading() as memory:
        now = memory.now
        # A backup holds every tenant, so the strictest policy decides.
        days = [memory.policies.current(tenant).retention.backups_days for tenant in memory.tenants.all()]
    if not days or not folder.is_dir():
        return []
    backups = made_before(folder, BACKUP, now - timedelta(min(days)))
    if backups and all(backups.values()):
        # Keeping the last one would keep the erased in it for ever. If this fails, nothing is deleted.
        take_backup(store)
    expired = [path for path, old in (backups | made_before(folder, SCRATCH, now - timedelta(1))).items() if old]
    for path in expired:
        path.unlink(missing_ok=True)
    return expired
