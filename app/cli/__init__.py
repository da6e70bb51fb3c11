"""The `tellonce` command."""

import sys

import typer

from app.cli import backups, doctor, evaluate, importing, keys, knowledge, phone, secret, serve, setup, teams, usage
from app.logs import configure_logs
from memory.kit.errors import Refused, Unavailable

REFUSED = 2


def command_line() -> typer.Typer:
    # A traceback's locals could hold a customer's words.
    cli = typer.Typer(
        help="A support assistant that never makes a customer repeat themselves.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for commands in (
        serve,
        setup,
        doctor,
        teams,
        phone,
        keys,
        secret,
        backups,
        importing,
        knowledge,
        evaluate,
        usage,
    ):
        commands.add_to(cli)
    return cli


def main() -> None:
    configure_logs()
    try:
        command_line()()
    except (Refused, Unavailable) as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(REFUSED)
