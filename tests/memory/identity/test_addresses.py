from datetime import timedelta

import pytest

from memory.db.backups.taking import take_backup
from memory.identity.address_book import Origin
from memory.identity.addresses import Address
from memory.records.cards import keep_cards
from memory.records.records import Card
from tests.memory.identity.people import (
    QUESTION,
    addresses,
    imported,
    on_card,
    put,
    sign_in,
    token,
    visit_of,
    with_code,
)
from tests.support.restoring import restore

OLD, NEW, OWN, PHONE = "old@example.com", "new@example.com", "home@example.org", "+12025550143"


def add_by_code(company, address):
    on_card(company, lambda memory, scope: memory.addresses.add(scope, Address(address), Origin.CODE))


@pytest.mark.both_databases
async def test_an_address_that_the_company_replaced_proves_nothing_whatever_the_site_still_signs(company):
    old_token = token(company, email=OLD)
    chat, waiting = await sign_in(company, old_token), await company.chat()
    await waiting.say(QUESTION)
    await waiting.say(OLD)

    put(company, NEW)
    await company.application.assistant.resume("main", chat.line.ticket, old_token)
    await sign_in(company, token(company, email=OLD, name="Ana C"))

    assert addresses(company) == {NEW}
    await waiting.enter_code()
    assert not visit_of(waiting).proof
    await waiting.say(OLD)
    assert company.codes.sent.empty()


def test_what_was_added_by_hand_stays_only_while_the_companys_list_is_unchanged(company):
    put(company, OLD, PHONE)
    add_by_code(company, OWN)
    put(company, OLD, PHONE)
    assert addresses(company) == {OLD, PHONE, OWN}

    put(company, OLD)
    assert addresses(company) == {OLD}

    add_by_code(company, OWN)
    put(company)
    assert addresses(company) == set()


@pytest.mark.parametrize("with_iat", [True, False])
async def test_a_change_on_the_site_replaces_the_address_and_an_older_token_does_not_undo_it(company, with_iat):
    def signed(email, account):
        return token(company, email=email, account=account, **{"iat": company.clock.now()} if with_iat else {})

    put(company, OLD, PHONE)
    older = signed(OLD, "globex")
    await sign_in(company, signed(NEW, "initech"))
    await sign_in(company, older)
    assert addresses(company) == {NEW, PHONE}
    assert on_card(company, lambda _, scope: scope.account) == "initech"

    await sign_in(company, signed(OLD, "globex"))
    assert addresses(company) == {OLD, PHONE}


async def test_a_number_that_the_site_has_emptied_goes_and_one_that_it_leaves_out_stays(company):
    await sign_in(company, token(company, phone=PHONE))
    await sign_in(company, token(company, email=NEW))
    assert addresses(company) == {NEW, PHONE}

    await sign_in(company, token(company, email=NEW, phone=""))
    assert addresses(company) == {NEW}


async def test_an_export_from_before_the_customers_change_does_not_undo_it(company):
    imported(company, "customers", "id,name,email", f"ana,Ana,{OLD}")
    await sign_in(company, token(company, email=NEW))

    imported(company, "customers", "id,name,email", f"ana,Ana,{OLD}")
    assert addresses(company) == {NEW}

    imported(company, "customers", "id,name,email", f"ana,Ana,{OWN}")
    assert addresses(company) == {OWN}


async def test_what_staff_removed_comes_back_only_by_hand(company):
    put(company, OLD, PHONE)
    on_card(company, lambda memory, scope: memory.addresses.remove(scope, Address(OLD), Origin.STAFF))

    put(company, OLD, PHONE)
    imported(company, "customers", "id,name,email", f"ana,Ana,{OLD}")
    await sign_in(company, token(company, email=OLD))
    assert addresses(company) == {PHONE}

    add_by_code(company, OLD)
    assert addresses(company) == {OLD, PHONE}


def test_an_address_that_the_system_of_record_no_longer_knows_goes(company):
    put(company, OLD, key="imported")
    keep_cards(company.store, company.tenant, Address(PHONE), [Card(id="ana", name="Ana", email=OLD, phone=PHONE)])

    keep_cards(company.store, company.tenant, Address(OLD), [])
    assert addresses(company) == {OLD, PHONE}, "Without a connector, nothing was asked."
    with company.store.writing() as memory:
        setup = "agents: {default: {}}\nconnector: {url: 'https://crm.example.com/'}"
        memory.agents.publish(company.tenant, setup, author="test")

    keep_cards(company.store, company.tenant, Address(OLD), [])

    assert (addresses(company), addresses(company, "imported")) == ({PHONE}, {OLD})


async def test_a_chat_that_the_old_address_proved_is_dropped_to_a_visitor(company):
    put(company, OLD, PHONE)
    by_mail, by_text = await with_code(company, OLD), await with_code(company, PHONE)

    put(company, NEW, PHONE)

    assert not visit_of(by_mail).proof and not any(event.text for event in by_mail.events)
    assert visit_of(by_text).proof


async def test_a_removed_address_is_no_longer_half_of_a_proof(company):
    for key, theirs in {"ana": [PHONE, OLD], "ben": [OLD], "cy": [PHONE]}.items():
        put(company, *theirs, key=key)
    call = await company.call(PHONE)
    await call.say(QUESTION)
    await call.enter_code()

    put(company, OLD)
    await call.say(OLD)
    await call.enter_code()

    assert not visit_of(call).proof


def test_a_restore_repeats_a_removal_but_not_one_that_was_only_a_dry_run(company, models, cleanup):
    put(company, OLD, PHONE)
    backup = take_backup(company.store)
    imported(company, "customers", "id,name,phone", "ana,Ana,+12025550199", dry_run=True)
    put(company, NEW, PHONE)
    company.clock.advance(timedelta(minutes=1))

    restore(company, models, cleanup, backup, replace=True)

    assert addresses(company) == {PHONE}


def test_an_old_export_does_not_bring_back_one_of_two_addresses_that_the_company_removed(company):
    old_export = ("id,name,email", f"ana,Ana,{OLD}; {NEW}")
    imported(company, "customers", *old_export)
    company.clock.advance(timedelta(minutes=1))
    put(company, NEW)

    imported(company, "customers", *old_export)

    assert addresses(company) == {NEW}
