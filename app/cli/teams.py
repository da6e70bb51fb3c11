"""The teams file and the reps' profiles, from the command line."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from app.cli.options import DEFAULT_TENANT, DataDir, TenantName, add_group, tenant_memory
from handover.routing.reps import Profile
from memory.config.yaml_reading import read_text
from memory.kit.errors import NotFound, Refused

Several = Annotated[str | None, typer.Option(help="Separated by commas. An empty one clears them.")]


def add_to(cli: typer.Typer) -> None:
    about = "Who takes over from the assistant, and when."
    add_group(cli, "teams", about, show=show_teams, set=set_teams, reps=list_reps, rep=set_rep)


def show_teams(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Print the teams, their hours and the sensitive matters, as a file to edit."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        print(memory.teams.text(scope), end="")


def set_teams(file: Path, data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """Publish a new version of the teams file. A running server uses it at once."""
    with tenant_memory(data_dir, tenant) as (memory, scope):
        version = memory.teams.publish(scope, read_text(file), author="command line", name=str(file))
    print(f"Published version {version}.")


def list_reps(data_dir: DataDir = None, tenant: TenantName = DEFAULT_TENANT) -> None:
    """List the reps, with what they can take on and whether they are there."""
    table = Table("Name", "Teams", "Skills", "Languages", "Load", "Phone", "Presence")
    with tenant_memory(data_dir, tenant) as (memory, scope):
        routing = memory.teams.current(scope)
        for rep in memory.reps.all(scope):
            profile = rep.profile
            lists = (
                ", ".join(one) for one in (sorted(rep.teams(routing)), profile.skills, profile.languages or ["any"])
            )
            table.add_row(escape(rep.name), *lists, f"{rep.load} of {profile.capacity}", profile.phone, rep.presence)
    Console().print(table)


def set_rep(
    email: str,
    teams: Several = None,
    skills: Several = None,
    languages: Several = None,
    capacity: Annotated[int | None, typer.Option(help="How many conversations they are offered at once.")] = None,
    phone: Annotated[str | None, typer.Option(help="The number on which calls reach them.")] = None,
    data_dir: DataDir = None,
    tenant: TenantName = DEFAULT_TENANT,
) -> None:
    """Change a rep's profile. What you leave out stays as it is."""
    lists = {"teams": teams, "skills": skills, "languages": languages}
    changes: dict[str, object] = {
        key: text.replace(",", " ").split() for key, text in lists.items() if text is not None
    }
    changes |= {key: value for key, value in (("capacity", capacity), ("phone", phone)) if value is not None}
    with tenant_memory(data_dir, tenant) as (memory, scope):
        if (staff := memory.staff.with_email(scope, email)) is None:
            raise NotFound(f"{email} is not on the staff. Add them with `tellonce staff add`.")
        try:
            profile = Profile.model_validate(memory.reps.get(scope, staff.staff).profile.model_dump() | changes)
        except ValidationError as error:
            raise Refused(f"--{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None
        memory.reps.set_profile(scope, staff.staff, profile)
        memory.change_log.add(scope, "teams", f"Changed the profile of {staff.name}")
    print(f"Changed the profile of {staff.name}.")
