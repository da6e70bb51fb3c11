"""A data folder and a backup that version 0.1.0 made, opened by today's code. See 0.1.0/README.md."""

import json
import tarfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import httpx
import psycopg
import pytest
from sqlalchemy import MetaData

from app.cli.backups import restore_into
from app.server.application import create_app
from app.settings import Settings
from app.wiring import build
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.db.engine import Database, sqlite_url
from memory.kit.clock import SetClock
from tests.support.company import PASSWORD, SentCodes
from tests.support.traces import traces

ERASED = ("Zebedee", "numbat", "quokka")
RENAMED = {"held_change": "pending_change"}
# Articles are indexed anew, which the stamps announce, and a pending deletion now names a column.
UPGRADE_CHANGES = {
    *("article.method", "article.terms", "article.vectors", "knowledge_edition.stamp", "tenant.stamp"),
    "pending_change.field",
}
# A restore ends conversations, holds actions until it is known what became of them, and dates its own erasures.
RESTORE_CHANGES = {
    *("conversation.ended_at", "conversation.last_at", "conversation.last_seq", "mail_thread.live"),
    *("action.status", "customer.erased_at"),
}


class OldInstallation:
    def __init__(self, folder, url, models, cleanup):
        self.folder, self.models, self.cleanup = folder, models, cleanup
        self.known = json.loads((folder / "known.json").read_text())
        self.clock = SetClock(datetime.fromisoformat(self.known["now"]))
        # Nothing is mailed or fetched, as no worker runs. These only switch the mail channel on.
        mail = {"imap_host": "127.0.0.1", "smtp_host": "127.0.0.1", "smtp_from": "support@acme.example.com"}
        self.settings = Settings(
            data_dir=folder / "data", database_url=url, public_url="https://help.acme.example.com", voice=False, **mail
        )
        self.url = url or sqlite_url(folder / "data")

    def start(self):
        self.application = build(self.settings, models=self.models, clock=self.clock, sender=SentCodes())
        self.cleanup.callback(self.application.store.close)
        self.store, transport = self.application.store, httpx.ASGITransport(create_app(self.application))
        key = {"Authorization": f"Bearer {self.known['api_key']}"}
        self.http = httpx.AsyncClient(transport=transport, base_url=self.settings.public_url, headers=key)

    async def get(self, path):
        return (await self.http.get(f"/api/v1/customers/{path}")).raise_for_status().json()

    async def facts(self, customer):
        return {fact["field"]: fact["value"] for fact in await self.get(f"{customer}/facts")}

    async def issues(self, customer):
        issues = await self.get(f"{customer}/issues")
        return [(issue["status"], [step["status"] for step in issue["steps"]]) for issue in issues]

    async def reply(self, customer, text):
        assistant = self.application.assistant
        chat = await assistant.open(Arrival("main", Channel.CHAT, site_token=self.known["tokens"][customer]))
        said = await assistant.hear(chat, text, "key")
        await assistant.settled()
        with self.store.reading() as memory:
            return " ".join(event.text for event in memory.log.events(memory.visits.with_ticket(chat.ticket), said.seq))

    async def press(self, link):
        return (await self.http.post(self.known["links"][link], data={"answer": "yes"})).status_code


@pytest.fixture(params=["sqlite", "postgresql"])
def old(request, tmp_path, models, cleanup):
    with tarfile.open(Path(__file__).parent / "0.1.0" / f"{request.param}.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (file := tmp_path / member.name).parent.mkdir(mode=0o700, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
    url = None
    if request.param == "postgresql":
        with psycopg.connect(url := request.getfixturevalue("new_postgres_database")()) as connection:
            connection.execute((tmp_path / "database.sql").read_bytes())
    return OldInstallation(tmp_path, url, models, cleanup)


def rows_in(url):
    """Return every row of every table by its id, as the database itself describes it."""
    with closing(Database(url)) as database, database.engine.connect() as connection:
        (schema := MetaData()).reflect(connection)
        return {
            RENAMED.get(name, name): {row.id: _plain(row._asdict()) for row in connection.execute(table.select())}
            for name, table in schema.tables.items()
            if name not in ("alembic_version", "backup_manifest")
        }


def _plain(row):
    """A backup is an SQLite file, whose times are UTC and name no zone."""
    return {name: value.utctimetuple() if isinstance(value, datetime) else value for name, value in row.items()}


def differences(before, after):
    """Return the ids of the rows that have gone, by table, and the columns in which a remaining row has changed."""
    gone = {table: rows.keys() - after[table].keys() for table, rows in before.items()}
    changed = {
        f"{table}.{column}"
        for table, rows in before.items()
        for row_id in rows.keys() - gone[table]
        for column, value in rows[row_id].items()
        if after[table][row_id][column] != value
    }
    return {table: ids for table, ids in gone.items() if ids}, changed


def changes_of_owner(rows):
    """They need no command, since the row is its thread's and joins the customer's memory with it."""
    return {row["id"] for row in rows["pending_change"].values() if row["field"] == "owner"}


async def check_that_it_serves(old):
    assert await old.facts("ana.costa") == {"preferred_name": "Annie", "loyalty_number": "LX9001"}
    assert [fact["value"] for fact in await old.get("ana.costa/facts/loyalty_number/history")] == ["LX4410", "LX9001"]
    assert await old.issues("ana.costa") == [("open", ["failed", "failed", "suggested"])]
    assert "new hose" in (await old.get("cy.lind/commitments"))[0]["text"]
    assert [len(await old.get(f"{customer}/actions")) for customer in ("ana.costa", "cy.lind")] == [1, 1]
    found = await old.http.post("/api/v1/customers/cy.lind/recall", json={"query": "water stays in the appliance"})
    assert "bilby" in found.text

    assert "firewall" in await old.reply("ana.costa", "Any news on my webhook problem?")
    assert "from 10 dollars" in await old.reply("ana.costa", "Do you sell gift vouchers?")
    assert "within 30 days" in await old.reply("ana.costa", "Can I return goods?")

    for page, email in (("console", "ada@example.com"), ("desk", "sam.rivera@example.com")):
        (await old.http.post(f"/{page}/api/session", json={"email": email, "password": PASSWORD})).raise_for_status()
    file = await old.http.get(f"/desk/api/conversations/{old.known['conversation']}/files/{old.known['file']}")
    assert file.content.startswith(b"%PDF-1.4")

    revoked = {"Authorization": f"Bearer {old.known['revoked_key']}"}
    assert (await old.http.get("/api/v1/fields", headers=revoked)).status_code == 401
    assert (await old.http.get(f"/api/v1/receipts/{old.known['receipt']}")).status_code == 200
    assert (await old.http.get("/api/v1/customers/bo.zebedee")).status_code == 404
    assert await old.facts("gus.berg") == {} and not traces(old.settings, *ERASED)


async def test_an_old_data_folder_is_whole_and_its_links_do_what_they_promised(old):
    before = rows_in(old.url)

    old.start()

    gone, changed = differences(before, rows_in(old.url))
    assert gone == {"pending_change": changes_of_owner(before)}
    assert changed <= UPGRADE_CHANGES

    old.http.cookies.set("tellonce_desk", old.known["session"])
    assert (await old.http.get("/desk/api/session")).json()["name"] == "Sam Rivera"
    old.http.cookies.clear()
    assert await old.application.assistant.resume("main", old.known["ticket"], old.known["tokens"]["cy.lind"])
    await check_that_it_serves(old)

    async def held():
        with old.store.reading() as memory:
            disputes = memory.conflicts.unsettled(memory.tenants.named("main"))
        days = [day for day in ("19th", "21st") for one in disputes if day in one.claim and one.owner[:3] == "cus"]
        return await old.issues("di.moreau"), await old.facts("di.moreau"), len(await old.get("ed.varga/actions")), days

    assert await held() == ([("open", ["suggested"])], {}, 0, ["19th"])
    assert [await old.press(link) for link in old.known["links"] for _ in range(2)] == [200, 410] * 3
    assert await held() == ([("resolved", ["failed", "worked"])], {"preferred_name": "Didi"}, 1, ["21st"])


async def test_an_old_backup_is_restored_whole_but_for_what_was_erased_since(old):
    backup = old.folder / "backup.db"
    (copy := old.folder / "copy.db").write_bytes(backup.read_bytes())
    backed_up, at_the_end = rows_in(f"sqlite:///{copy}"), rows_in(old.url)
    assert all(word.encode() in backup.read_bytes() for word in ERASED)

    journal = old.settings.data_dir / "erasures.jsonl"
    options = {"embedder": old.models.embedder, "clock": old.clock, "replace": True, "journal": journal}
    _, done = restore_into(old.settings, backup, **options)
    old.start()

    restored, (erased, _) = rows_in(old.url), differences(backed_up, at_the_end)
    spent = {table: set(backed_up[table]) for table in ("challenge", "staff_session")}
    assert differences(backed_up, restored)[0] == erased | spent | {"pending_change": changes_of_owner(backed_up)}
    assert done.erasures == 2 and {"fact", "issue", "message", "recall_entry", "api_key"} <= erased.keys()
    # What remains is as the old version's own erasures left it.
    remaining = {
        table: {i: row for i, row in rows.items() if i in backed_up[table]} for table, rows in at_the_end.items()
    }
    assert differences(remaining, restored)[1] <= UPGRADE_CHANGES | RESTORE_CHANGES
    await check_that_it_serves(old)
