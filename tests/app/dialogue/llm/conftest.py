from contextlib import closing
from datetime import timedelta

import pytest

from memory.audit.reply_notes import Note
from memory.audit.tables import ReplyNoteRow
from memory.db.tables import all_tables
from tests.doubles.openai_chat import OpenAIChat


@pytest.fixture
def llm(cleanup):
    return cleanup.enter_context(closing(OpenAIChat()))


@pytest.fixture
def company(new_company, llm):
    return new_company(settings=llm.settings)


@pytest.fixture
def ana(company):
    kettle = {"kind": "order", "id": "ORD-7001", "item": "kettle", "status": "delivered", "total": 40}
    return company.customer(records=[kettle])


@pytest.fixture
def outcomes():
    """Return how often each outcome is in a company's trail, for one purpose."""

    def count(company, purpose="reading"):
        with company.store.reading() as memory:
            usage = memory.llm_calls.usage(company.tenant, memory.now - timedelta(1000))
        return {row.outcome: row.calls for row in usage if row.purpose == purpose}

    return count


@pytest.fixture
def stored():
    """Return all that a company's database holds, as text."""

    def dump(company):
        with company.store.reading() as memory:
            return str([row.model_dump() for table in all_tables() for row in memory.tx.rows(table)])

    return dump


@pytest.fixture
def notes():
    """Return a company's notes of one kind on its replies."""

    def of(company, kind):
        with company.store.reading() as memory:
            return [Note(kind, row.text, row.reason) for row in memory.tx.rows(ReplyNoteRow) if row.kind == kind]

    return of
