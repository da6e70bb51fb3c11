import re

import pytest
from sqlalchemy import event

from memory.db.tables import all_tables

pytestmark = pytest.mark.sqlite_only

GROWING = {table.__tablename__ for table in all_tables() if table.handling.erased != "holds_no_customer_data"}
GROWING -= {"article", "taught_answer", "playbook"}
READS = re.compile(r"(?:SCAN|SEARCH) (\w+)")
NARROW = re.compile(
    r"[( ](?:id|(?!tenant_)\w+_id|owner|account|subject|source|key|reference)=\?|tenant_id=\? AND closed_at=\?"
)
"""By one customer's, conversation's or row's id. The open handovers are the queue, which is read whole."""


@pytest.fixture
def plans(company):
    """SQLite's plan for each statement. The planner's figures are fixed, so it is the plan at any size."""
    found = {}

    @event.listens_for(company.store.database.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, values, context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not many:
            found[statement] = [row[3] for row in cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)]

    return found


async def test_nothing_that_one_customer_does_reads_the_rows_of_all(company, plans):
    order = {"kind": "order", "id": "A-100", "item": "kettle", "status": "processing", "total": 40}
    ana = company.customer(account="Costa Ltd", records=[order])
    chat = await company.chat(ana)
    for words in ("We are on version 4.2", "My dishwasher does not drain", "Cancel my order", "Yes", "A person please"):
        await company.application.assistant.hear(chat.line, words, words.replace(" ", "-").replace(".", ""))
        await company.application.assistant.settled()
    assert company.read(ana, lambda memory, scope: memory.recall.search(scope, "Which version are we on?"))
    await company.application.desk.brief(company.rep(), chat.line.conversation)
    company.read(ana, lambda memory, scope: memory.export.of(scope))

    steps = [(step, statement) for statement, plan in plans.items() for step in plan]
    assert any("ix_fact_owner" in step for step, _ in steps)
    of_growing = [one for one in steps if (read := READS.match(one[0])) and read[1] in GROWING]
    assert [one for one in of_growing if not NARROW.search(one[0])] == []
