"""`tellonce api-key`."""

from datetime import timedelta
from typing import Annotated

import typer

from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, tenant_memory
from memory.access.api_keys import Permission
from memory.kit.errors import Refused

PERMISSIONS = ", ".join(Permission)


def add_to(cli: typer.Typer) -> None:
    about = "The keys with which your other software uses the HTTP API."
    add_group(cli, "api-key", about, list=list_keys, new=new_key, rotate=rotate_key, revoke=revoke_key)


def new_key(
    name: Annotated[str, typer.Argument(help="Shown as the author of what is written with the key.")],
    allow: Annotated[str, typer.Option(help=f"Permissions, with commas between: {PERMISSIONS}.")],
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Make a key for one tenant, and print it."""
    words = allow.replace(",", " ").split()
    if unknown := [word for word in words if word not in list(Permission)]:
        raise Refused(f'There is no permission "{unknown[0]}". Choose among: {PERMISSIONS}.')
    with tenant_memory(data_dir, tenant) as (memory, scope):
        key, secret = memory.api_keys.new(scope, name, [Permission(word) for word in words])
    print(f"Made {key.id} for {key.name}. The key is shown only now: {secret}")


def rotate_key(
    key_id: Annotated[str, typer.Argument(metavar="ID")],
    overlap_hours: Annotated[int, typer.Option(min=0, max=24 * 30, help="How long the old key goes on working.")] = 24,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Make a key with the same name and permissions, and print it."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        key, secret = memory.api_keys.rotate(scope, key_id, timedelta(hours=overlap_hours))
    print(f"Made {key.id} in place of {key_id}. The key is shown only now: {secret}")


def list_keys(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print each key's id, date, permissions and name."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        keys = memory.api_keys.all(scope)
    for key in keys:
        ends = f"  (until {key.expires_at:%Y-%m-%d %H:%M} UTC)" if key.expires_at else ""
        print(f"{key.id}  {key.created_at:%Y-%m-%d}  {','.join(sorted(key.permissions))}  {key.name}{ends}")
    if not keys:
        print("There are no API keys. Make one with `tellonce api-key new`.")


def revoke_key(
    key_id: Annotated[str, typer.Argument(metavar="ID")], data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT
) -> None:
    """Refuse this key from the next request on."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.api_keys.revoke(scope, key_id)
    print(f"Revoked {key_id}.")
