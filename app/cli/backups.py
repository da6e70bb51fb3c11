"""`tellonce backup`, `tellonce restore` and `tellonce migrate-data`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from dotenv import set_key
from pydantic import SecretStr

from app.cli.options import DataDir, existing
from app.settings import SETTINGS_FILE, Settings, load_settings
from app.wiring import SECRET_FILE, open_database, open_store
from handover.follow_ups.follow_ups import after_restore
from handover.store import Store
from memory.db.backups.expiry import expire_backups
from memory.db.backups.folder import remove_database
from memory.db.backups.moving import move
from memory.db.backups.reconciling import Reconciled
from memory.db.backups.restoring import Manifest, restore
from memory.db.backups.taking import take_backup
from memory.db.engine import SQLITE_FILE, Database, sqlite_url
from memory.kit.clock import Clock, SystemClock
from memory.kit.errors import Refused
from memory.privacy.journal import JOURNAL_FILE, Journal
from memory.recall.embedding import Embedder


def add_to(cli: typer.Typer) -> None:
    cli.command()(backup)
    cli.command("restore")(restore_file)
    cli.command()(migrate_data)


def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder.", show_default="backups/ in the data folder")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Copy every tenant's data into one file. The server may keep running."""
    with closing(open_store(existing(data_dir))) as store:
        print(f"Wrote {take_backup(store, to)}.")
        for expired in expire_backups(store):
            print(f"Deleted {expired}, which was past its time.")
    print(f"To restore it you need the secret and the latest {store.journal.path}. Neither is in the backup.")


def restore_file(
    file: Path,
    data_dir: DataDir = None,
    replace: Annotated[bool, typer.Option("--replace", help="Destroy the data that the database holds now.")] = False,
    journal: Annotated[
        Path | None, typer.Option(help="The current erasures.jsonl. A restore into a new folder or database needs it.")
    ] = None,
    without_journal: Annotated[
        bool, typer.Option("--without-journal", help="Go on without the erasure journal. Erased data can come back.")
    ] = False,
) -> None:
    """Restore a backup, and repeat the erasures made since. Stop the server first."""
    manifest, done = restore_into(
        load_settings(data_dir), file, replace=replace, journal=journal, without_journal=without_journal
    )
    print(f"Restored the backup of {manifest.taken_at:%Y-%m-%d %H:%M} UTC.")
    print(f"Erasures repeated: {done.erasures}")
    print(f"Conversations ended: {done.conversations_ended}")
    print(f"Actions held until the system of record or staff confirm them: {done.actions_held}")
    if without_journal:
        print("Erasures, memory switched off and revoked keys that the journal does not hold have been undone.")


def migrate_data(
    to: Annotated[
        str | None, typer.Argument(help="An empty PostgreSQL database.", show_default="TELLONCE_DATABASE_URL")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Move everything from the data folder's SQLite file to PostgreSQL. Stop the server first."""
    settings = load_settings(data_dir)
    if not (url := to or (settings.database_url and settings.database_url.get_secret_value())):
        raise Refused("Name the database, as in: tellonce migrate-data postgresql://user:password@host/name")
    if not (file := settings.data_dir / SQLITE_FILE).is_file():
        raise Refused(f"There is no {file} to copy from.")
    with closing(Database(sqlite_url(settings.data_dir))) as source, closing(Database(str(url))) as target:
        print(f"Copied and counted {move(source, target):,} rows.")
    if to:
        set_key(settings.data_dir / SETTINGS_FILE, "TELLONCE_DATABASE_URL", to)
        print(f"Set TELLONCE_DATABASE_URL in {settings.data_dir / SETTINGS_FILE}.")
    # No erasure would reach the file from now on. A backup expires, and restoring one repeats them.
    with closing(open_store(settings.model_copy(update={"database_url": None}))) as store:
        kept = take_backup(store)
    remove_database(file)
    print(f"Replaced {file} with the backup {kept}. Keep the data folder, and start the server.")


def restore_into(
    settings: Settings,
    file: Path,
    *,
    embedder: Embedder | None = None,
    clock: Clock | None = None,
    replace: bool = False,
    journal: Path | None = None,
    without_journal: bool = False,
) -> tuple[Manifest, Reconciled]:
    if not settings.secret and not (secret := settings.data_dir / SECRET_FILE).exists():
        raise Refused(
            f"The secret is missing. Copy the old installation's {SECRET_FILE} to {secret}, or set TELLONCE_SECRET. "
            "Without it no site key works, and an import could bring erased customers back."
        )

    if journal and not journal.is_file():
        raise Refused(f"There is no journal {journal}.")

    def open_copy(url: str) -> Store:
        return open_store(settings.model_copy(update={"database_url": SecretStr(url)}), embedder, clock)

    with closing(open_database(settings)) as database:
        return restore(
            file,
            database,
            Journal(settings.data_dir / JOURNAL_FILE),
            clock or SystemClock(),
            open_copy,
            after_restore,
            replace=replace,
            current_journal=Journal(journal) if journal else None,
            without_journal=without_journal,
        )
