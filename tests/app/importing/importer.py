"""An operator with files to import."""

import csv
import io
import json
from pathlib import Path

import openpyxl

from app.importing.customers import import_customers
from app.importing.reading import Options
from app.importing.records import import_records
from app.importing.tickets import import_tickets
from memory.db.tables import all_tables
from tests.support.company import Person

TWO_CUSTOMERS = "id,name,email\nC1,Ana Costa,ana@example.com\nC2,Bo Lind,bo@example.com\n"


class Importer:
    def __init__(self, company, models, folder):
        self.company, self.store, self.models, self.folder = company, company.store, models, folder

    def file(self, content):
        """Text and bytes are written as they are, a `workbook` as xlsx, and anything else as JSON."""
        path = self.folder / "export"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            content = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def customers(self, content=TWO_CUSTOMERS, **options):
        return import_customers(self.store, self.company.tenant, self.file(content), Options(**options))

    def records(self, content, **options):
        return import_records(self.store, self.company.tenant, self.file(content), Options(**options))

    def tickets(self, content, **options):
        return import_tickets(self.store, self.company.tenant, self.file(content), Options(**options), self.models)

    def person(self, key="C1"):
        with self.store.reading() as memory:
            return Person(key, "", "", "", memory.customers.known_as(self.company.tenant, key).customer)

    def card(self, key="C1"):
        card = self.company.read(self.person(key), lambda memory, scope: memory.customers.describe(scope))
        return card.name, *(known.address.value for known in card.addresses)

    def facts(self, key="C1"):
        return self.company.facts(self.person(key))

    def orders(self, key="C1"):
        return self.company.read(self.person(key), lambda memory, scope: memory.records.of(scope))

    def issues(self, key="C1"):
        return self.company.issues(self.person(key))

    def erase(self, key="C1", *, card):
        self.company.write(self.person(key), lambda memory, scope: memory.erasure.everything(scope, card=card))

    def everything(self):
        """Every row of the database, as text."""
        with self.store.reading() as memory:
            rows = (row for table in all_tables() for row in memory.tx.rows(table))
            return "\n".join(sorted(repr(sorted(row.model_dump().items())) for row in rows))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def clean(report):
    assert report.refusals == []
    return report


def wide(header, *rows):
    """An export with every column, of which each row fills a few."""
    file = io.StringIO()
    writer = csv.DictWriter(file, header.split(","))
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()
