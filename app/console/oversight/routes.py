"""Adds every oversight route to the console."""

from fastapi import APIRouter

from app.console.access import Console
from app.console.oversight import approvals, audit, conversations, customers, insights, privacy


def add_to(api: APIRouter, console: Console) -> None:
    for part in (insights, conversations, approvals, audit, privacy, customers):
        part.add_to(api, console)
