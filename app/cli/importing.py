"""`tellonce import`."""

import typer

from app.cli.options import add_group


def add_to(cli: typer.Typer) -> None:
    add_group(cli, "import", "Bring in customers, records, past tickets and knowledge.")
