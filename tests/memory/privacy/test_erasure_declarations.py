"""Erasure, export and expiry walk what each table declares, so a wrong declaration is a leak."""

import importlib
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import JSON, DateTime, LargeBinary, String
from sqlmodel import SQLModel

from memory.db.engine import Database, sqlite_url
from memory.db.tables import Derived, Expiry, Owned, all_tables
from memory.facts.policy import Retention

ROOT = Path(__file__).parents[3]
for module in (*ROOT.glob("memory/**/tables.py"), *ROOT.glob("handover/**/tables.py")):
    importlib.import_module(".".join(module.relative_to(ROOT).with_suffix("").parts))

each_table = pytest.mark.parametrize("table", list(all_tables()), ids=lambda table: table.__tablename__)

# Columns that hold ids, names from a fixed list, or a member of staff's name. A new one is added here or to `texts`.
NO_WORDS = {
    *("id", "owner", "source", "subject", "key", "reply_to", "candidates", "held_by", "reference", "state"),
    *("kind", "status", "channel", "agent", "proof", "author", "expecting", "code_result", "counted_as", "field"),
    *("action", "account", "name", "author_name", "reviewed_by", "owed_by", "decided_by", "settled_by", "approved_by"),
}
# These go with their row or their conversation, and nothing else quotes them.
NOT_CUT = {
    "conversation": {"claimed", "half_proved", "proof_detail"},
    "challenge": {"address", "elsewhere"},
    "reply_note": {"reason"},
    "call_in": {"used_by"},
    "mail_thread": {"address"},
    "action": {"plan"},
    "procedure_run": {"procedure", "request", "step"},
    "procedure_slot": {"origin"},
    "conflict": {"on_record"},
    "recall_entry": {"text", "terms", "speaker", "model", "vector"},
}


def columns(table, *types):
    return {c.name for c in table.__table__.columns if isinstance(getattr(c.type, "impl", c.type), types or object)}


def test_every_table_in_the_database_declares_its_handling():
    assert {table.__tablename__ for table in all_tables() if "handling" in vars(table)} == set(SQLModel.metadata.tables)


@each_table
def test_a_table_is_erased_in_a_way_that_its_columns_allow(table):
    handling, names = table.handling, columns(table)

    assert {*handling.parents, *handling.texts} <= columns(table, String)
    assert (handling.erased == "with_owner") == issubclass(table, Owned)
    assert handling.parents or handling.erased != "with_parent"
    assert issubclass(table, Derived) or not handling.restates_source
    assert issubclass(table, Owned) or not handling.texts
    if handling.erased == "holds_no_customer_data":
        assert not names & {"customer_id", "conversation_id", "message_id", "issue_id", "address"}
    if handling.erased == "with_card":
        assert "customer_id" in names or table.__tablename__ == "customer"


@each_table
def test_a_table_is_exported_if_it_holds_a_customers_data_and_can_be_found_by_them(table):
    handling = table.handling

    assert handling.exported or not (handling.texts or handling.erased in ("with_card", "system_of_record"))
    assert not handling.exported or columns(table) & {"owner", "customer_id", "conversation_id", "external_id"}


@each_table
def test_a_table_of_customers_memory_expires(table):
    expires = table.handling.expires

    if isinstance(expires, Expiry):
        assert expires.column in columns(table, DateTime)
        assert isinstance(expires.after, int) or expires.after in Retention.model_fields
    assert table.handling.parents or expires != "with_parent"
    assert table.__tablename__ == "fact" or expires != "by_field"
    assert table.handling.erased not in ("with_owner", "with_parent") or expires != "never"


def test_every_column_that_could_hold_a_customers_words_is_declared():
    undeclared = {
        f"{table.__tablename__}.{name}"
        for table in all_tables()
        if issubclass(table, Owned)
        for name in columns(table, String, JSON, LargeBinary) - NO_WORDS - NOT_CUT.get(table.__tablename__, set())
        if name not in table.handling.texts and not name.endswith("_id")
    }

    assert undeclared == set()


@pytest.mark.both_databases
def test_the_migrations_build_the_tables_that_the_code_declares(database_url, tmp_path, cleanup):
    database = Database(database_url or sqlite_url(tmp_path))
    cleanup.callback(database.close)

    database.migrate()

    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
