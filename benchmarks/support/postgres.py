"""A throwaway PostgreSQL server, from the programs on this machine. It listens on a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

# PostgreSQL refuses to run as root.
_USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def programs() -> Path | None:
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


@dataclass(frozen=True)
class Postgres:
    programs: Path
    folder: str
    options: str

    @property
    def pid(self) -> int:
        return int(Path(self.folder, "data", "postmaster.pid").read_text().split()[0])

    def new_database(self, like: str | None = None) -> str:
        """Return the URL of an empty database, or of a copy of the one with the URL `like`."""
        name = f"db_{os.urandom(6).hex()}"
        template = psycopg.conninfo.conninfo_to_dict(like)["dbname"] if like else "template1"
        self._run_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"postgresql://test@/{name}?host={self.folder}"

    def drop(self, url: str) -> None:
        self._run_sql(f"DROP DATABASE {psycopg.conninfo.conninfo_to_dict(url)['dbname']} WITH (FORCE)")

    def start(self) -> None:
        options = f"-k {self.folder} -c listen_addresses='' {self.options}"
        self.run("pg_ctl", "start", "-w", "-l", f"{self.folder}/log", "-o", options)

    def crash(self) -> None:
        """Stop with no checkpoint, so that the next start must recover."""
        self.run("pg_ctl", "stop", "-m", "immediate")

    def run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, user=_USER, cwd=self.folder, stdout=subprocess.DEVNULL)

    def _run_sql(self, statement: str) -> None:
        with psycopg.connect(host=self.folder, user="test", dbname="postgres", autocommit=True) as connection:
            connection.execute(statement)


@contextmanager
def postgres(options: str = "", within: str | None = None) -> Iterator[Postgres]:
    if (found := programs()) is None:
        raise SystemExit("This needs PostgreSQL's server programs. On Debian: apt-get install postgresql")
    with tempfile.TemporaryDirectory(prefix="pg-", dir=within) as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = Postgres(found, folder, options)
        server.run("initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync")
        with _stopped_afterwards(server):
            server.start()
            yield server


@contextmanager
def _stopped_afterwards(server: Postgres) -> Iterator[None]:
    """The server is a daemon. A shell stops it when its input closes, which happens even if this process is killed."""
    script = 'read -r _; "$1/pg_ctl" stop -D "$2/data" -m immediate; rm -rf "$2"'
    command = ["sh", "-c", script, "sh", str(server.programs), server.folder]
    quiet = subprocess.DEVNULL
    # In a session of its own, so that Ctrl+C does not end it first.
    shell = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, user=_USER, cwd="/", start_new_session=True
    )
    try:
        yield
    finally:
        shell.communicate()
