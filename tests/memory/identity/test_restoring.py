"""A backup that is older than a customer, or than their address, and the imports that follow its restore."""

from contextlib import nullcontext
from datetime import timedelta
from functools import partial

import pytest

from memory.db.backups.taking import take_backup
from memory.kit.errors import Refused
from memory.records.records import Record
from tests.memory.identity.people import export, imported, on_card, put, sign_in, token, visit_of
from tests.support import restoring
from tests.support.traces import traces

CUSTOMERS = ("id,name,email,role", "ana,Ana Zebedee,zebedee@example.com,Quokka keeper")
TICKETS = (
    "id,customer_id,subject,opened_at,status",
    "1,ana,My wombat dishwasher does not drain,2027-02-20,open",
    "2,ana,The bilby remote will not pair,2027-02-21,open",
)


@pytest.fixture
def restore(company, models, cleanup):
    return partial(restoring.restore, company, models, cleanup, replace=True)


def erase(company, *, card):
    on_card(company, lambda memory, scope: memory.erasure.everything(scope, card=card))


def import_all(company):
    imported(company, "customers", *CUSTOMERS)
    imported(company, "tickets", *TICKETS)


@pytest.mark.parametrize("in_backup", [False, True])
async def test_somebody_made_or_readdressed_since_the_backup_and_then_erased_stays_out(company, restore, in_backup):
    if in_backup:
        put(company, "first@example.com")
    backup = take_backup(company.store)
    put(company, "second@example.com")
    put(company, "zebedee@example.com", "+12025550143")
    await sign_in(company, old := token(company, name="Ana Zebedee"))
    erase(company, card=True)

    restore(backup)

    rows = ("second@example.com,", "zebedee@example.com,", ",+12025550143")
    imported(company, "customers", "name,email,phone", *(f"Ana Zebedee,{row}" for row in rows))
    imported(company, "customers", "id,name,email", "another-id,Ana Zebedee,zebedee@example.com")
    assert not visit_of(await sign_in(company, old)).proof
    assert not traces(company.application.settings, "Zebedee")


@pytest.mark.parametrize("card_too", [False, True])
def test_the_erased_memory_of_somebody_newer_than_the_backup_is_not_imported_again(company, restore, card_too):
    backup = take_backup(company.store)
    import_all(company)
    erase(company, card=False)
    if card_too:
        erase(company, card=True)

    restore(backup)
    import_all(company)

    assert not traces(company.application.settings, "Quokka", "wombat", "bilby")
    assert bool(traces(company.application.settings, "Zebedee")) != card_too


def test_an_erased_fact_or_ticket_that_is_newer_than_the_backup_is_not_imported_again(company, restore):
    backup = take_backup(company.store)
    import_all(company)
    (wombat,) = (one.id for one in on_card(company, lambda m, scope: m.issues.all(scope)) if "wombat" in one.title)
    on_card(company, lambda memory, scope: (memory.erasure.items(scope, [wombat]), memory.erasure.field(scope, "role")))

    restore(backup)
    import_all(company)

    assert [word for word in ("Quokka", "wombat", "bilby") if word in export(company, "ana")] == ["bilby"]


def test_an_erasure_reaches_a_backup_that_holds_the_customer_under_an_earlier_id(company, restore):
    without = take_backup(company.store)
    import_all(company)
    with_her = take_backup(company.store)
    restore(without)
    import_all(company)
    erase(company, card=True)

    restore(with_her)

    assert not traces(company.application.settings, "Zebedee", "Quokka", "wombat")


async def test_a_chat_that_was_deleted_before_it_had_ended_is_not_listed_or_kept(company, restore):
    ana = company.customer()
    deleted, here = await company.chat(ana), await company.chat(ana)
    await deleted.say("My wombat dishwasher does not drain.")
    backup = take_backup(company.store)

    async def listed(chat):
        return [past.id for past in (await company.application.self_service.overview(chat.line.ticket)).conversations]

    await company.application.self_service.delete(here.line.ticket, "conversation", deleted.line.conversation)
    assert await listed(here) == [here.line.conversation]
    await company.later(hours=1)
    assert deleted.line.conversation not in export(company, ana.key)

    restore(backup)

    assert deleted.line.conversation not in export(company, ana.key)


@pytest.mark.both_databases
@pytest.mark.parametrize("lasts", [timedelta(hours=1), timedelta(days=30)])
async def test_a_token_without_iat_that_a_restore_forgot_is_still_older_than_a_later_erasure(company, restore, lasts):
    def signed(**claims):
        company.clock.advance(timedelta(minutes=1))
        return company.site_key.sign("ana", company.clock.now() + lasts, **claims)

    put(company)
    backup = take_backup(company.store)
    await sign_in(company, old := signed(name="Ana Zebedee"))
    restore(backup)
    erase(company, card=True)

    assert not visit_of(await sign_in(company, old)).proof
    assert visit_of(await sign_in(company, signed())).proof
    await sign_in(company, old)
    assert "Zebedee" not in export(company, "ana")


def give(company, key):
    imported(company, "tickets", TICKETS[0], TICKETS[1].replace("ana", key))
    imported(company, "records", "order_id,customer_id,item", f"ORD-7001,{key},Numbat kettle")


def holds(company, key):
    return [word for word in ("wombat", "Numbat") if word in export(company, key)]


@pytest.mark.both_databases
@pytest.mark.parametrize("in_backup", [True, False])
async def test_a_ticket_or_order_that_moved_since_the_backup_does_not_go_back(company, restore, in_backup):
    put(company)
    give(company, "ana")
    chat = await sign_in(company, token(company))
    assert "wombat" in await chat.say("What did I contact you about?")
    assert "Numbat" in await chat.say("Where is order ORD-7001?")
    on_card(company, lambda m, scope: m.records.put(scope, Record(kind="order", id="ORD-7001", refunds=1)))
    if in_backup:
        put(company, key="ben")
    backup = take_backup(company.store)
    put(company, key="ben")
    give(company, "ben")

    restore(backup)

    put(company, key="ben")
    assert (holds(company, "ana"), holds(company, "ben")) == ([], ["Numbat"] * in_backup)
    give(company, "ben")
    assert (holds(company, "ana"), holds(company, "ben")) == ([], ["wombat", "Numbat"])
    assert on_card(company, lambda memory, scope: memory.records.of(scope), "ben")[0].refunds == 1


def test_what_had_moved_back_before_the_backup_stays(company, restore):
    for key in ("ana", "ben", "ana"):
        put(company, key=key)
        give(company, key)

    restore(take_backup(company.store))

    assert (holds(company, "ana"), holds(company, "ben")) == (["wombat", "Numbat"], [])


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("back_by", ["import", "sign-in"])
async def test_memory_off_and_deactivation_hold_for_somebody_newer_than_the_backup(company, restore, back_by, undone):
    backup = take_backup(company.store)
    import_all(company)
    for on in (False, True)[: 1 + undone]:
        on_card(company, lambda memory, scope, on=on: memory.customers.switch_memory(scope, on=on))
        on_card(company, lambda memory, scope, on=on: memory.customers.set_active(scope, active=on))

    restore(backup)
    assert not traces(company.application.settings, "Zebedee")
    if back_by == "sign-in":
        with nullcontext() if undone else pytest.raises(Refused, match="deactivated"):
            await sign_in(company, token(company))
    import_all(company)

    card = on_card(company, lambda memory, scope: memory.customers.describe(scope))
    assert (card.name, card.memory_on, card.active) == ("Ana Zebedee", undone, undone)


def test_memory_off_holds_for_somebody_whom_another_backup_has_under_an_earlier_id(company, restore):
    empty = take_backup(company.store)
    put(company, "first@example.com")
    company.clock.advance(timedelta(minutes=1))
    with_ana = take_backup(company.store)
    restore(empty)
    put(company, "first@example.com")
    on_card(company, lambda memory, scope: memory.customers.switch_memory(scope, on=False))

    restore(with_ana)

    assert not on_card(company, lambda memory, scope: memory.customers.remembers(scope))
