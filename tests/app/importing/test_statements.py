import pytest
from sqlalchemy import event

ROWS = 200
CUSTOMERS = "id,name,email,account,language,product\n" + "".join(
    f"C{n},Ana,ana{n}@example.com,A{n // 2},es,Hub\n" for n in range(ROWS)
)
RECORDS = "email,order\n" + "".join(f"ana{n // 2}@example.com,ORD-{n}\n" for n in range(ROWS))


@pytest.mark.both_databases
def test_an_import_asks_the_database_about_many_rows_at_once(importer, monkeypatch):
    monkeypatch.setattr("app.importing.saving.BATCH_SECONDS", 60)
    statements = []
    event.listen(importer.store.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))

    for bring, rows in ((importer.customers, CUSTOMERS), (importer.records, RECORDS)):
        for outcome in ("added", "unchanged"):
            statements.clear()
            assert bring(rows).outcomes == {outcome: ROWS}
            assert len(statements) < 2 * ROWS

    assert importer.facts("C7") == {"language": "es", "product": "Hub"}
    assert {order.id for order in importer.orders("C7")} == {"ORD-14", "ORD-15"}
