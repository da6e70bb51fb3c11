"""What several commands share."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from app.settings import Settings, load_settings
from app.wiring import SECRET_FILE, open_store
from handover.store import Memory, Store
from memory.identity.scopes import TenantScope
from memory.kit.errors import Refused

DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="tellonce-data", metavar="DIR")]
TenantName = Annotated[str, typer.Option("--tenant", help="The company's short name, as used in addresses.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")]
Sheet = Annotated[str | None, typer.Option(help="The workbook's sheet, or the key of a JSON list.", metavar="NAME")]
Encoding = Annotated[str | None, typer.Option(help="If it is not UTF-8, such as cp1252.", metavar="NAME")]
DEFAULT_TENANT = "main"


def existing(data_dir: Path | None) -> Settings:
    """A mistyped folder must not quietly become a new, empty installation."""
    settings = load_settings(data_dir)
    if not (settings.data_dir / SECRET_FILE).exists() and not settings.secret:
        raise Refused(f"{settings.data_dir} holds no installation. Run `tellonce init`, or name another --data-dir.")
    return settings


@contextmanager
def tenant_memory(data_dir: Path | None, tenant: str) -> Iterator[tuple[Memory, TenantScope]]:
    with closing(open_store(existing(data_dir))) as store, store.writing() as memory:
        yield memory, memory.tenants.named(tenant)


@contextmanager
def tenant_store(data_dir: Path | None, tenant: str) -> Iterator[tuple[Store, TenantScope]]:
    """For a command whose work takes more than one transaction."""
    with closing(open_store(existing(data_dir))) as store:
        with store.reading() as memory:
            scope = memory.tenants.named(tenant)
        yield store, scope


def add_group(cli: typer.Typer, name: str, about: str, **commands: Callable[..., None]) -> None:
    group = typer.Typer(help=about, no_args_is_help=True)
    for verb, command in commands.items():
        group.command(verb)(command)
    cli.add_typer(group, name=name)
