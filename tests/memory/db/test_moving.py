import shutil
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from alembic import command
from alembic.config import Config
from cryptography.fernet import InvalidToken
from pydantic import SecretStr
from sqlalchemy import MetaData, select
from sqlmodel import SQLModel, col

from app.cli.backups import migrate_data
from app.cli.secret import rotate_secret
from app.doctor.checks import examine
from app.doctor.findings import Verdict
from app.settings import load_settings
from app.wiring import build
from handover.helpdesks.settings import Credentials, Webhook
from handover.helpdesks.tables import HelpdeskRow
from memory.audit.tables import DailyCountsRow
from memory.conversations.tables import MessageRow
from memory.db.engine import Database
from memory.db.secret import Secret
from memory.kit.errors import Refused
from memory.recall.tables import EntryRow


def restart(company, models, cleanup, url):
    settings = company.application.settings.model_validate({**dict(company.application.settings), "database_url": url})
    company.application = build(settings, models=models, clock=company.clock, sender=company.codes)
    company.store = company.application.store
    cleanup.callback(company.store.close)


@pytest.mark.sqlite_only
async def test_a_company_moves_to_postgresql_in_the_middle_of_a_chat(
    company, models, cleanup, new_postgres_database, tmp_path_factory
):
    ana, url, folder = company.customer(), new_postgres_database(), company.application.settings.data_dir
    await company.told(ana, "We are on version 4.2", "My dishwasher does not drain", "I cleaned the filter, no luck")
    chat = await company.chat(ana)

    with pytest.raises(Refused, match="Stop the server"):
        migrate_data(url, folder)
    company.store.close()
    shutil.copytree(folder, twin := tmp_path_factory.mktemp("twin") / "data")
    migrate_data(url, folder)
    with pytest.raises(Refused, match="already holds a company"):
        migrate_data(url, twin)
    assert (twin / "tellonce.db").exists() and not list(folder.glob("tellonce.db*"))
    assert load_settings(folder).database_url.get_secret_value() == url
    assert len(list(folder.glob("backups/*.backup"))) == 1
    finding = await anext(examine(load_settings(twin).model_copy(update={"database_url": SecretStr(url)})))
    assert finding.verdict is Verdict.FAULT and "tellonce.db" in finding.text

    restart(company, models, cleanup, url)
    chat.assistant = company.application.assistant
    assert not company.store.database.is_sqlite
    assert "4.2" in await chat.say("Which version are we on?")
    assert "filter" in await chat.say("What have I already tried?")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
async def test_data_in_the_first_tables_opens_whole(company, models, cleanup, tmp_path, request, kind):
    ana, sam = company.customer(), company.rep()
    await company.told(ana, "We are on version 4.2", "My dishwasher does not drain", "I want to talk to a person")
    await company.told(ana, "路由器每天晚上重启", "包裹被压坏了")
    with company.store.writing() as memory:
        memory.tx.update(EntryRow, col(EntryRow.text).contains("路由器"), terms="路由器每天晚上重启")
        memory.tx.delete(EntryRow, col(EntryRow.text).contains("包裹"))
    url = f"sqlite:///{tmp_path}/old.db" if kind == "sqlite" else request.getfixturevalue("new_postgres_database")()
    with closing(Database(url)) as old, old.session(writing=True) as session, company.store.reading() as memory:
        config, first = Config(attributes={"connection": session.connection()}), MetaData()
        config.set_main_option("script_location", "memory.db:migrations")
        command.upgrade(config, "0001")
        first.reflect(session.connection(), only=lambda name, _: name != "alembic_version")
        said = memory.tx.first(MessageRow, MessageRow.text == "We are on version 4.2")
        marks = {"message_id": said.id, "chars": len(said.text), "marks": [["fact:product_version", 0, 21]]}
        session.execute(first.tables["model_reading"].insert(), {"id": "rdg_1", "tenant_id": said.tenant_id, **marks})
        conversation = said.conversation_id
        for table in (table for table in first.tables.values() if table.name != "model_reading"):
            today = SQLModel.metadata.tables[table.name]
            for row in memory.tx.session.execute(select(*(today.c[column.name] for column in table.c))).mappings():
                session.execute(table.insert(), dict(row))

    restart(company, models, cleanup, url)

    with company.store.reading() as memory:
        (reading,) = memory.llm_calls.readings(memory.visits.get(company.tenant, conversation)).values()
    assert [(one.act, one.name, one.span) for one in reading.proposed] == [("fact", "product_version", (0, 21))]
    assert "4.2" in await company.told(ana, "Which version are we on?")
    for words in ("路由器", "包裹"):
        assert words in company.read(ana, lambda memory, scope, words=words: memory.recall.search(scope, words))[0].text
    [waiting] = await company.application.desk.queue(sam)
    assert (waiting.name, "drain" in waiting.need) == ("Ana Costa", True)


@pytest.mark.both_databases
async def test_a_rotation_ends_the_old_credentials_and_keeps_all_else(company, models, cleanup, database_url):
    ana, ben, folder = company.customer(), company.customer("Ben Okafor"), company.application.settings.data_dir
    await company.told(ana, "We are on version 4.2")
    await company.told(ben, "Forget everything about me", "Yes")
    ticket, leaked = (await company.chat(ana)).line.ticket, Secret((folder / "secret.key").read_bytes())
    with company.store.writing() as memory:
        hook = memory.helpdesks.put(company.tenant, "hook", Webhook(url="https://example.com"), Credentials())
        memory.customers.erase_card(company.tenant, ben.id)
    (folder / "tellonce.env").write_text(f"TELLONCE_DATABASE_URL={database_url or ''}")

    with pytest.raises(Refused, match="Stop the server"):
        rotate_secret(folder)
    company.store.close()
    rotate_secret(folder)
    restart(company, models, cleanup, database_url)

    assert await company.application.assistant.resume("main", ticket, None) is None
    with pytest.raises(Refused):
        await company.chat(ana)
    with company.store.reading() as memory:
        [company.site_key] = memory.site_tokens.keys(company.tenant)
        assert memory.customers.was_erased(company.tenant, ben.key)
        assert memory.helpdesks.all(company.tenant)[0].credentials == hook.credentials
        with pytest.raises(InvalidToken):
            leaked.unseal(memory.tx.first(HelpdeskRow).credentials_sealed)
    assert "4.2" in await company.told(ana, "Which version are we on?")


def test_days_that_were_counted_without_the_customers_word_count_as_answered(tmp_path):
    counts = {"ending": {"resolved": 3, "abandoned": 1}, "channel": {"chat": 4}}
    with closing(Database(f"sqlite:///{tmp_path}/old.db")) as database:
        with database.session(writing=True) as session:
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", "memory.db:migrations")
            command.upgrade(config, "0003")
            session.add(
                DailyCountsRow(id="tly", tenant_id="ten", day=date(2027, 1, 4), counts=counts, at=datetime.now(UTC))
            )

        database.migrate()

        with database.session(writing=False) as session:
            assert session.get(DailyCountsRow, "tly").counts == counts | {"ending": {"answered": 3, "abandoned": 1}}
