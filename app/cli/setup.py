"""`tellonce init`, and the commands that keep a company's site keys, policy and agents."""

from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from app.admin.files import dropped_fields, publish
from app.cli import staff
from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, tenant_memory
from app.settings import SETTINGS_FILE, load_settings
from app.wiring import open_store
from memory.config.onboarding import UNNAMED
from memory.config.yaml_reading import read_text
from memory.identity.scopes import Role
from memory.identity.site_tokens import SiteKey
from memory.kit.errors import Refused
from memory.records.connector import signing_secret


def add_to(cli: typer.Typer) -> None:
    cli.command()(init)
    staff.add_to(cli)
    add_group(cli, "site-key", "The keys that sign your site's tokens.", list=list_keys, new=new_key, revoke=revoke_key)
    add_group(cli, "policy", "What may be remembered, and for how long.", show=show_policy, set=set_policy)
    add_group(cli, "agents", "Who answers, and what they may do.", show=show_agents, set=set_agents)
    add_group(cli, "connector", "Your own system of record.", secret=connector_secret)


def init(
    data_dir: DataDir = None,
    company: Annotated[str, typer.Option(help="The name that customers hear.")] = UNNAMED,
    admin: Annotated[str, typer.Option(help="The mail address with which you sign in.")] = "admin@example.com",
    tenant: TenantName = DEFAULT_TENANT,
    region: Annotated[str, typer.Option(help="The country of phone numbers given without a code.")] = "US",
    timezone: Annotated[str, typer.Option(help="Used for customers whose own is not known.")] = "UTC",
) -> None:
    """Create a company, with a first admin and a site key. Run it again with --tenant to add another."""
    settings, password = load_settings(data_dir), staff.new_password()
    with closing(open_store(settings)) as store, store.writing() as memory:
        scope = memory.tenants.create(tenant, company, region=region, timezone=timezone)
        memory.staff.add(scope, admin, admin.partition("@")[0].capitalize(), password, Role.ADMIN)
        memory.change_log.add(scope, "company", f"Created {company}, with {admin} as its admin")
        key = memory.site_tokens.new_key(scope)
        # A new company gives no money away until its operator says so.
        careful = memory.agents.text(scope).replace("refund: {approval: false}", "refund: {approval: true}")
        memory.agents.publish(scope, careful, author="tellonce init")
    if not (path := settings.data_dir / SETTINGS_FILE).exists():
        path.touch(mode=0o600)
        path.write_text(files("app").joinpath("settings.template").read_text(encoding="utf-8"), encoding="utf-8")
    print(f"Created {company} in {settings.data_dir}. Its settings are in {path}.\n")
    print(f"Sign in at /console as {admin} with this password, which is shown only now: {password}\n")
    _print_key(key)
    print(f'\nWidget: <script src="https://YOUR-HOST/static/widget/embed.js" data-tenant="{tenant}" async></script>')
    print(f"Next: tellonce serve --data-dir {settings.data_dir}, and open http://127.0.0.1:8000/console")


def list_keys(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print the site keys in use."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        for key in memory.site_tokens.keys(scope):
            _print_key(key)


def new_key(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Add a site key. Earlier ones work until they are revoked."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        key = memory.site_tokens.new_key(scope)
    _print_key(key)


def revoke_key(kid: str, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Refuse every token signed with this key."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.site_tokens.revoke(scope, kid)
    print(f"Revoked {kid}.")


def show_policy(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print the policy, as a file to edit."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        print(memory.policies.text(scope), end="")


def set_policy(
    file: Path,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
    drop_fields: Annotated[
        bool, typer.Option("--drop-fields", help="Allow it to leave out fields, whose facts are then deleted.")
    ] = False,
) -> None:
    """Publish a new version of the policy. A running server uses it from the next message."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        before = memory.policies.current(scope)
        version = publish(memory, scope, "policy", read_text(file), str(file))
        if (dropped := dropped_fields(before, memory.policies.current(scope))) and not drop_fields:
            raise Refused(f"{file} {dropped[0]} Start from `tellonce policy show`, or pass --drop-fields.")
    print(f"Published version {version}.")


def show_agents(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print the agents, their actions and the connector, as a file to edit."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        print(memory.agents.text(scope), end="")


def set_agents(file: Path, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Publish a new version of the agents file. A running server uses it from the next message."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        version = publish(memory, scope, "agents", read_text(file), str(file))
    print(f"Published version {version}.")


def connector_secret(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print the secret with which requests to the connector are signed."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        print(signing_secret(memory.secret, scope.tenant))


def _print_key(key: SiteKey) -> None:
    print(f"Site key: kid {key.kid}, secret {key.secret}")
