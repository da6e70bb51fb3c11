"""The one way into an import, for the command line and the console."""

from collections.abc import Callable
from typing import Literal

from app.importing.customers import import_customers
from app.importing.files import Export
from app.importing.reading import Options
from app.importing.records import import_records
from app.importing.report import Report
from app.importing.tickets import import_tickets
from app.wiring import Models
from handover.store import Store
from memory.identity.scopes import TenantScope

ImportKind = Literal["customers", "records", "tickets"]


def import_export(
    kind: ImportKind,
    store: Store,
    tenant: TenantScope,
    file: Export,
    options: Options,
    models: Callable[[], Models],
) -> Report:
    """Only tickets need the reader, which is slow to load."""
    if kind == "tickets":
        return import_tickets(store, tenant, file, options, models())
    return (import_customers if kind == "customers" else import_records)(store, tenant, file, options)
