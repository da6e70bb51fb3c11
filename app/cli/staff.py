"""`tellonce staff`: what the console does for staff, for when nobody can sign in to it."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from app.admin.staff import address_of, deactivate, in_words
from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, existing, tenant_memory
from handover.store import Memory
from memory.access.roster import PasswordLink
from memory.identity.scopes import Role, StaffScope, TenantScope
from memory.kit.errors import NotFound

Name = Annotated[str, typer.Option(help="The name that customers see.")]
NewRole = Annotated[Role, typer.Option(help="What they may do.")]


def add_to(cli: typer.Typer) -> None:
    about = "The people who sign in at the desk and the console."
    add_group(
        cli,
        "staff",
        about,
        list=list_staff,
        add=add,
        invite=invite,
        reset=reset,
        role=set_role,
        deactivate=deactivate_staff,
        reactivate=reactivate,
    )


def new_password() -> str:
    return secrets.token_urlsafe(15)


def list_staff(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print each member of staff."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        for member in memory.roster.all(scope):
            marks = {"deactivated": not member.active, "invited": member.invited, "second factor": member.second_factor}
            print(member.email, member.name, member.role, *(mark for mark, holds in marks.items() if holds), sep="  ")


def add(
    email: str, name: Name, role: NewRole = Role.REP, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT
) -> None:
    """Add a member of staff, and print their password."""
    password = new_password()
    with tenant_memory(data_dir, tenant) as (memory, scope):
        added = memory.staff.add(scope, email, name, password, role)
        memory.change_log.add(scope, "staff", f"Added {added.name} as {role}")
    print(f"Added {name}. Their password is shown only now: {password}")


def invite(
    email: str, name: Name, role: NewRole = Role.REP, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT
) -> None:
    """Add a member of staff, and print the link with which they choose a password."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        link = memory.roster.invite(scope, email, name, role)
    _print_link(link, data_dir)


def reset(
    email: str,
    second_factor: Annotated[bool, typer.Option("--second-factor", help="Remove their second factor too.")] = False,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Print a link with which they choose a new password."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        member = _member(memory, scope, email)
        link = memory.roster.new_link(scope, member.staff)
        if second_factor:
            memory.second_factors.remove(scope, member)
    _print_link(link, data_dir)


def set_role(email: str, role: Role, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Make somebody a rep, supervisor or admin. They must sign in again."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.roster.change(scope, _member(memory, scope, email).staff, role=role)
    print(f"The role of {email} is now {role}.")


def deactivate_staff(
    email: str,
    to: Annotated[str | None, typer.Option(help="The colleague who takes over their work.", metavar="EMAIL")] = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Sign somebody out for good, and pass on their conversations and promises."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        heir = _member(memory, scope, to).staff if to else None
        moved = deactivate(memory, scope, _member(memory, scope, email).staff, to=heir)
    print(f"Deactivated {email}. Passed on: conversations {moved.conversations}, promises {moved.promises}.")


def reactivate(email: str, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Let somebody sign in again."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        memory.roster.set_active(scope, _member(memory, scope, email).staff, active=True)
    print(f"Reactivated {email}.")


def _member(memory: Memory, scope: TenantScope, email: str) -> StaffScope:
    if (member := memory.staff.with_email(scope, email)) is None:
        raise NotFound(f"{email} is not on the staff. `tellonce staff list` shows who is.")
    return member


def _print_link(link: PasswordLink, data_dir: Path | None) -> None:
    settings = existing(data_dir)
    where = "" if settings.public_url else ", after your server's address"
    print(f"Give {link.member.name} this link{where}. It works once, for {in_words(link.lasts)}:")
    print(address_of(link, settings))
