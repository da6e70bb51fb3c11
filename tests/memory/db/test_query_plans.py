import re
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
from sqlalchemy import Engine, event

from app.settings import Settings
from app.wiring import build
from benchmarks.support.crowd import TENANT, gather, mark
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.db.tables import all_tables

GROWING = {table.__tablename__ for table in all_tables() if table.handling.erased != "holds_no_customer_data"}
GROWING -= {"article", "taught_answer", "playbook"}
READS = re.compile(r"(?:SCAN|SEARCH) (\w+)")
NARROW = re.compile(
    r"[( ](?:id|(?!tenant_)\w+_id|owner|account|subject|source|key|reference)=\?|tenant_id=\? AND closed_at=\?"
)
"""By one customer's, conversation's or row's id. The open handovers are the queue, which is read whole."""
CROWD = 3000
EXPLAIN = "EXPLAIN (ANALYZE, FORMAT JSON)"


@pytest.fixture
def plans(company):
    """SQLite's plan for each statement. The planner's figures are fixed, so it is the plan at any size."""
    found = {}

    @event.listens_for(company.store.database.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, values, context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not many:
            found[statement] = [row[3] for row in cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)]

    return found


@pytest.mark.sqlite_only
async def test_nothing_that_one_customer_does_reads_the_rows_of_all(company, plans):
    order = {"kind": "order", "id": "A-100", "item": "kettle", "status": "processing", "total": 40}
    ana = company.customer(account="Costa Ltd", records=[order])
    chat = await company.chat(ana)
    for words in ("We are on version 4.2", "My dishwasher does not drain", "Cancel my order", "Yes", "A person please"):
        await company.application.assistant.hear(chat.line, words, words.replace(" ", "-").replace(".", ""))
        await company.application.assistant.settled()
    assert company.read(ana, lambda memory, scope: memory.recall.search(scope, "Which version are we on?"))
    await company.application.desk.brief(company.rep(), chat.line.conversation)
    company.read(ana, lambda memory, _: memory.customers.known_as(company.tenant, ana.key))
    company.read(ana, lambda memory, scope: memory.export.of(scope))

    steps = [(step, statement) for statement, plan in plans.items() for step in plan]
    assert any("ix_fact_owner" in step for step, _ in steps)
    of_growing = [one for one in steps if (read := READS.match(one[0])) and read[1] in GROWING]
    assert [one for one in of_growing if not NARROW.search(one[0])] == []


def rows_read(plan):
    """Yield each table that PostgreSQL read, with the number of rows that it looked at there."""
    if "Relation Name" in plan:
        looked_at = plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)
        yield plan["Relation Name"], looked_at * plan["Actual Loops"]
    for part in plan.get("Plans", ()):
        yield from rows_read(part)


@pytest.mark.postgresql_only
async def test_among_many_customers_postgresql_reads_the_rows_of_one(database_url, models, tmp_path):
    (tmp_path / "stackfaq").mkdir()
    for name in ("articles", "questions"):
        (tmp_path / f"stackfaq/{name}.jsonl").touch()
    application = build(Settings(data_dir=tmp_path, database_url=database_url), models=models)
    store, assistant, statements = application.store, application.assistant, {}

    def note(connection, cursor, statement, values, context, many):
        if statement.lstrip().startswith("SELECT") and "pg_" not in statement:
            statements[statement] = values

    with closing(store):
        crowd = await gather(application, tmp_path, CROWD)
        token = crowd.site_key.sign(mark(7), store.clock.now() + timedelta(hours=1))
        event.listen(Engine, "before_cursor_execute", note)
        try:
            handle = await assistant.open(Arrival(TENANT, Channel.CHAT, site_token=token))
            for key, words in enumerate(("We are on version 5.1", "What have I already tried?", "Where is my order?")):
                await assistant.hear(handle, words, str(key))
                await assistant.settled()
            with store.reading() as memory:
                scope = memory.customers.known_as(memory.tenants.named(TENANT), mark(7))
                assert memory.recall.search(scope, "Which warehouse is it?")
        finally:
            event.remove(Engine, "before_cursor_execute", note)

    with psycopg.connect(database_url) as connection:
        read = [
            (table, rows, statement)
            for statement, values in statements.items()
            for [[explained]] in psycopg.ClientCursor(connection).execute(f"{EXPLAIN} {statement}", values)
            for table, rows in rows_read(explained["Plan"])
        ]
    assert {"recall_entry", "fact", "issue", "message"} <= {table for table, _, _ in read}
    assert [one for one in read if one[1] > CROWD / 10] == []
