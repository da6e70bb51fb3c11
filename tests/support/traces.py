"""Looks for words in the bytes of an installation's files, as somebody who had the disk would."""

import subprocess
import sys
from pathlib import Path

import psycopg

# Closing a file drops every lock that its process holds on it, SQLite's included, so another process does the reading.
_SEARCH = """
import sys
from pathlib import Path
paths, words = sys.argv[1].split("\\n"), sys.argv[2:]
for path in filter(Path.is_file, map(Path, paths)):
    content = path.read_bytes().lower()
    print(*(f"{word}:{path.name}" for word in words if word.lower().encode() in content))
"""


def traces(settings, *words):
    """Return "word:file" for each word in the data folder, backups aside, or in PostgreSQL's tables."""
    paths = list(settings.data_dir.iterdir())
    if settings.database_url:
        with psycopg.connect(settings.database_url.get_secret_value(), autocommit=True) as connection:
            connection.execute("CHECKPOINT")
            ours = "SELECT current_setting('data_directory') || '/base/' || oid FROM pg_database WHERE datname = %s"
            paths += Path(connection.execute(ours, (connection.info.dbname,)).fetchone()[0]).iterdir()
    search = [sys.executable, "-I", "-S", "-c", _SEARCH, "\n".join(map(str, paths)), *words]
    return sorted(subprocess.run(search, check=True, capture_output=True, text=True).stdout.split())
