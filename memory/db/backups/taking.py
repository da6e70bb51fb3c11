"""Takes a backup while the server runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import OperationalError

from memory.db.backups.copying import copy_rows
from memory.db.backups.folder import default_folder, new_name, scratch_file
from memory.db.engine import Database
from memory.kit.errors import Refused
from memory.kit.ids import new_id
from memory.store import Store

MANIFEST = "backup_manifest"


def take_backup(store: Store, to: Path | None = None) -> Path:
    """Write a new file `to`, or one in that folder or the default one. It appears only once it is whole."""
    backup = new_id("bak")
    with store.reading() as memory:
        now, check = memory.now, memory.tx.secret.sign("backup", backup)
    try:
        if to is None:
            (to := default_folder(store)).mkdir(mode=0o700, exist_ok=True)
        if (path := new_name(to, now) if to.is_dir() else to).exists():
            raise Refused(f"{path} exists already. Name a new file.")
        with scratch_file(path.parent, now) as scratch:
            _copy(store.database, scratch)
            with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
                connection.execute(f"CREATE TABLE {MANIFEST} (id TEXT, taken_at TEXT, secret_check TEXT)")
                connection.execute(f"INSERT INTO {MANIFEST} VALUES (?, ?, ?)", (backup, now.isoformat(), check))
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            store.journal.mark_backup(backup)
            scratch.rename(path)
    except OSError as error:
        raise Refused(f"Cannot write a backup to {to}: {error.strerror}.") from error
    except (sqlite3.OperationalError, OperationalError) as error:
        raise Refused(f"Cannot write a backup to {to}: {getattr(error, 'orig', error)}.") from error
    return path


def _copy(database: Database, path: Path) -> None:
    if database.is_sqlite:
        # A copy of the pages would carry deleted text along in their unused space.
        with closing(database.engine.raw_connection()) as raw:
            raw.cursor().execute("VACUUM INTO ?", (str(path),))
        return
    with closing(Database(f"sqlite:///{path}")) as copy:
        copy.migrate()
        with copy.session(writing=True) as session:
            copy_rows(database, session.connection())
