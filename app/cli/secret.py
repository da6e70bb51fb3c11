"""`tellonce rotate-secret`."""

import secrets
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile

import typer

from app.cli.options import DataDir, existing
from app.wiring import SECRET_FILE, open_database, open_store
from memory.db.backups.targets import alone_with
from memory.kit.errors import Refused


def add_to(cli: typer.Typer) -> None:
    cli.command()(rotate_secret)


def rotate_secret(data_dir: DataDir = None) -> None:
    """Replace the installation's secret, after a leak. Site keys and the connector's secret change with it."""
    settings = existing(data_dir)
    path = settings.data_dir / SECRET_FILE
    if settings.secret or not path.exists():
        raise Refused(f"The secret is rotated in its file. Move the value of TELLONCE_SECRET to {path} first.")
    with closing(open_database(settings)) as database, alone_with(database):
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            file.write(f"{path.read_text(encoding='ascii').strip()}\n{secrets.token_urlsafe(48)}\n")
        Path(file.name).replace(path)
    with closing(open_store(settings)) as store, store.writing() as memory:
        memory.seal_anew()
        for tenant in memory.tenants.all():
            memory.change_log.add(tenant, "keys", "Rotated the installation's secret")
    print(f"Added a new secret to {path}. Keep a copy of the whole file: its earlier lines are still needed.")
    print("Open chats, codes and mailed links no longer work.")
    print("Give your site and your connector their new secrets: `tellonce site-key list`, `tellonce connector secret`.")
