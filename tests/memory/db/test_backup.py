import json
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from functools import partial
from unittest.mock import Mock

import pytest

from app.cli.backups import restore_into
from app.settings import Settings
from memory.access.api_keys import Permission
from memory.db.backups.taking import take_backup
from memory.facts.facts import Writer
from memory.identity.addresses import Address
from memory.kit.errors import Conflict, Refused
from memory.records.actions import ActionStatus
from memory.records.records import Instruction
from tests.support import restoring
from tests.support.traces import traces

NOTE = "Please leave my deliveries behind the quokka statue."
PROBLEM = "My wombat dishwasher does not drain."


@pytest.fixture
def restore(company, models, cleanup):
    return partial(restoring.restore, company, models, cleanup, replace=True)


def keep(company, person, field, value):
    return company.write(person, lambda memory, scope: memory.facts.replace(scope, field, value, author=Writer.STAFF))


def export(company, person):
    return company.read(person, lambda memory, scope: memory.export.of(scope))


def left(company, *words):
    return traces(company.application.settings, *words)


@pytest.mark.both_databases
async def test_a_restore_brings_back_what_was_there_and_repeats_the_erasures_since(company, restore):
    ana, bo, cy = company.customer(), company.customer("Bo Zebedee"), company.customer("Cy Lind")
    await company.told(ana, NOTE, PROBLEM)
    await company.told(bo, "My numbat dishwasher does not drain.")
    await company.told(cy, "My bilby dishwasher does not drain.")
    backup, before = take_backup(company.store), export(company, cy)
    keep(company, cy, "role", "Written too late")
    asked = company.write(ana, lambda memory, scope: memory.erasure.field(scope, "delivery_note"))
    company.write(bo, lambda memory, scope: memory.erasure.everything(scope, card=True))

    done = restore(backup)

    assert done.erasures == 2
    assert not left(company, "quokka", "numbat", "Zebedee", "too late")
    assert export(company, cy) == before
    assert company.read(ana, lambda memory, scope: memory.erasure.receipt(scope, asked.id)).done_at
    assert "wombat" in await company.told(ana, "What did I contact you about?")
    assert [path.name for path in backup.parent.iterdir()] == [backup.name]


async def test_an_erasure_from_before_the_backup_spares_what_was_said_after_it(company, restore):
    ana = company.customer()
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    keep(company, ana, "role", "Vet")

    assert restore(take_backup(company.store)).erasures == 0
    assert company.facts(ana) == {"role": "Vet"}


async def test_a_backup_moves_between_sqlite_and_postgresql(company, restore, new_postgres_database, tmp_path):
    ana = company.customer(records=[{"kind": "order", "id": "A-1", "total": "12.50"}])
    await company.told(ana, NOTE, PROBLEM)
    before, folder = export(company, ana), company.application.settings.data_dir

    for url in (new_postgres_database(), f"sqlite:///{tmp_path}/moved.db"):
        settings, journal = Settings(data_dir=folder, database_url=url), company.store.journal.path
        restore(take_backup(company.store), settings=settings, replace=False, journal=journal)

        assert export(company, ana) == before
        assert company.read(ana, lambda memory, scope: memory.recall.search(scope, "parcels left near a sculpture"))


@pytest.mark.both_databases
def test_a_backup_taken_during_writes_holds_whole_transactions(company):
    ana, stop, started = company.customer(), threading.Event(), threading.Event()

    def write():
        while not stop.is_set():
            company.write(
                ana, lambda memory, scope: memory.commitments.decide(scope, "Yes", reason="So", decided_by="S")
            )
            started.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        started.wait()
        backups = [take_backup(company.store) for _ in range(2)]
    finally:
        stop.set()
        writer.join()

    for backup in backups:
        with closing(sqlite3.connect(backup)) as copy:
            decisions = set(copy.execute("SELECT id FROM decision"))
            assert decisions
            assert decisions == set(copy.execute("SELECT subject FROM recall_entry"))


async def test_an_erasure_reaches_rows_that_only_the_backup_still_had(company, restore):
    ana = company.customer()
    await company.told(ana, PROBLEM)
    waiting = company.write(
        ana, lambda m, scope: m.facts.replace(scope, "delivery_note", "By the bilby", author=Writer.API, doubtful=True)
    )
    promise = company.write(ana, lambda m, s: m.commitments.make(s, "Post a quokka print", owed_by="Sam", due=None))
    backup = take_backup(company.store)
    company.write(ana, lambda memory, scope: memory.facts.review(scope, waiting.id, approve=False, reviewer="Sam"))
    keep(company, ana, "delivery_note", "quokka")
    company.write(ana, lambda memory, scope: memory.erasure.field(scope, "delivery_note"))

    restore(backup)

    assert not left(company, "bilby", "quokka")
    assert [kept.id for kept in company.read(ana, lambda memory, scope: memory.commitments.all(scope))] == [promise.id]
    assert company.issues(ana)


async def test_a_customer_who_came_and_was_erased_since_the_backup_stays_barred(company, restore):
    backup = take_backup(company.store)
    company.write(company.customer(), lambda memory, scope: memory.erasure.everything(scope, card=True))

    restore(backup)

    with pytest.raises(Conflict, match="erased"):
        company.customer()


async def test_a_restore_gives_back_no_consent_or_access_that_was_withdrawn_since(company, restore):
    ana, bo, cy = company.customer(), company.customer("Bo Lind"), company.customer("Cy Lind")
    with company.store.writing() as memory:
        key, secret = memory.api_keys.new(company.tenant, "Bot", [Permission.READ])
        scopes = [memory.customers.scope(company.tenant, person.id) for person in (bo, cy)]
        merge = memory.customers.link(*scopes, decided_by="Sam", reason="A mistake.")
        session = memory.staff.start_session(memory.staff.add(company.tenant, "sam@example.com", "Sam", None))
    backup = take_backup(company.store)
    company.write(ana, lambda memory, scope: memory.customers.switch_memory(scope, on=False))
    company.write(bo, lambda memory, scope: memory.erasure.unlink(scope, merge.id, decided_by="Sam"))
    company.write(cy, lambda memory, scope: memory.customers.set_active(scope, active=False))
    with company.store.writing() as memory:
        memory.api_keys.revoke(company.tenant, key.id)
        memory.site_tokens.revoke(company.tenant, company.site_key.kid)

    restore(backup)

    assert not company.read(ana, lambda memory, scope: memory.customers.describe(scope).memory_on)
    assert company.read(bo, lambda memory, scope: scope.linked) == (bo.id,)
    assert not company.read(cy, lambda memory, scope: memory.customers.describe(scope).active)
    with company.store.reading() as memory:
        assert (memory.api_keys.with_secret(secret), memory.site_tokens.keys(company.tenant)) == (None, [])
        with pytest.raises(Refused, match="Sign in"):
            memory.staff.in_session(session)


async def test_a_restore_applies_retention(company, restore):
    await company.told(company.customer(), "Hello from a numbat.")
    backup = take_backup(company.store)
    company.clock.advance(timedelta(200))

    restore(backup)

    assert not left(company, "numbat")


async def test_work_that_was_pending_in_the_backup_is_not_done_a_second_time(company, restore):
    ana = company.customer(records=[{"kind": "order", "id": "A-100", "item": "kettle", "status": "delivered"}])
    chat, visitor = await company.chat(ana), await company.chat()
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        said = memory.log.hear(visit, f"{NOTE} I want to talk to a person.", "unanswered")
        action = memory.actions.propose(visit.scope, Instruction("", "refund", "A-100", None, ""), said)
        memory.actions.confirm(visit.scope, action, needs_approval=False)
        memory.codes.send(memory.visits.with_ticket(visitor.line.ticket), Address(ana.email))

    done = restore(take_backup(company.store))
    await company.later(minutes=1)

    assert (done.actions_held, done.conversations_ended) == (1, 2)
    assert [a.status for a in company.read(ana, lambda m, scope: m.actions.all(scope))] == [ActionStatus.HELD]
    assert company.read(ana, lambda memory, scope: memory.records.of(scope))[0].refunds == 0
    assert company.codes.sent.empty()
    assert not [event for event in chat.events if event.reply_to == said.id or event.kind == "queued"]
    assert "quokka" in company.facts(ana)["delivery_note"]


@pytest.mark.both_databases
def test_a_restore_neither_runs_under_a_server_nor_destroys_data_unasked(company, restore, embedder):
    ana, backup = company.customer(), take_backup(company.store)
    keep(company, ana, "role", "Vet")

    with pytest.raises(Refused, match="Stop the server"):
        restore_into(company.application.settings, backup, embedder=embedder, replace=True)
    with pytest.raises(Refused, match="--replace"):
        restore(backup, replace=False)

    assert company.facts(ana) == {"role": "Vet"}


def test_a_new_machine_needs_the_secret_and_a_journal_no_older_than_the_backup(company, embedder, tmp_path):
    ana, old, new = company.customer(), company.application.settings.data_dir, tmp_path / "new"
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    stale, backup = (old / "erasures.jsonl").read_text(), take_backup(company.store)
    new.mkdir()
    attempt = partial(restore_into, Settings(data_dir=new), backup, embedder=embedder)

    for cause, mend in (
        ("secret is missing", lambda: (new / "secret.key").write_text("x" * 40)),
        ("another secret", lambda: shutil.copy(old / "secret.key", new)),
        ("erasures.jsonl is missing", lambda: (new / "erasures.jsonl").write_text(stale)),
        ("older than this backup", lambda: (new / "erasures.jsonl").write_text('{"receipt": 1}')),
        ("line 1", lambda: (new / "erasures.jsonl").unlink()),
    ):
        with pytest.raises(Refused, match=cause):
            attempt()
        mend()
    attempt(without_journal=True)

    assert traces(Settings(data_dir=new), "Costa")


def test_a_copy_of_the_journal_is_not_taken_for_the_current_one(company, embedder, tmp_path):
    ana, old, new = company.customer(), company.application.settings.data_dir, tmp_path / "new"
    backup = take_backup(company.store)
    new.mkdir()
    for name in ("secret.key", "erasures.jsonl"):
        shutil.copy(old / name, new)
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))
    attempt = partial(restore_into, Settings(data_dir=new), backup, embedder=embedder, replace=True)

    with pytest.raises(Refused, match=r"--journal FILE.*--without-journal"):
        attempt()
    with pytest.raises(Refused, match="no journal"):
        attempt(journal=tmp_path / "mistyped")
    attempt(journal=old / "erasures.jsonl")

    assert not traces(Settings(data_dir=new), "Costa")
    assert (new / "erasures.jsonl").read_text() == (old / "erasures.jsonl").read_text()
    with pytest.raises(Refused, match="may be a copy"):
        attempt()


def test_a_line_of_the_journal_that_a_crash_cut_short_hides_no_later_erasure(company, restore):
    ana = company.customer()
    keep(company, ana, "role", "Quokka keeper")
    backup = take_backup(company.store)
    with company.store.journal.path.open("a") as journal:
        journal.write("\n" + json.dumps({"receipt": "rcp_1", "tenant": "ten_1"})[:-4])
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    restore(backup)

    assert not left(company, "quokka")


def test_a_file_that_is_no_whole_backup_is_refused(company, restore, tmp_path):
    ana, whole = company.customer(), take_backup(company.store).read_bytes()
    keep(company, ana, "role", "Vet")
    half = len(whole) // 2
    damaged = whole[:half] + bytes(20_000) + whole[half + 20_000 :]

    for content in (b"", b"name,email\n", whole[:half], damaged):
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(Refused, match=r"not a whole backup|damaged"):
            restore_into(company.application.settings, tmp_path / "file", replace=True)

    assert company.facts(ana) == {"role": "Vet"}


@pytest.mark.sqlite_only
def test_a_ruined_database_can_be_restored(company, restore):
    ana = company.customer()
    keep(company, ana, "role", "Vet")
    backup = take_backup(company.store)
    company.store.close()
    (company.application.settings.data_dir / "tellonce.db").write_bytes(b"ruined" * 1000)

    restore(backup)

    assert company.facts(ana) == {"role": "Vet"}


def test_a_backup_is_private_and_overwrites_nothing(company, tmp_path):
    backup = take_backup(company.store, tmp_path / "mine")

    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(Refused, match="exists already"):
        take_backup(company.store, backup)
    with pytest.raises(Refused, match="No such file or directory"):
        take_backup(company.store, tmp_path / "missing" / "mine")


async def test_the_last_backup_is_deleted_only_once_a_new_one_has_taken_its_place(company, monkeypatch):
    old = take_backup(company.store)
    with monkeypatch.context() as full:
        full.setattr("os.fsync", Mock(side_effect=OSError(28, "No space left on device")))
        with pytest.raises(Refused, match="No space"):
            await company.later(days=31)
    assert list(old.parent.iterdir()) == [old]

    await company.later(hours=1)

    [new] = old.parent.iterdir()
    assert new.name > old.name and new.suffix == ".backup"


async def test_backups_in_the_default_folder_expire_and_other_files_stay(company):
    old = take_backup(company.store)
    (own := old.with_name("before-the-move.backup")).write_text("kept")
    await company.later(days=20)
    recent = take_backup(company.store)

    await company.later(days=11)

    assert set(old.parent.iterdir()) == {own, recent}
