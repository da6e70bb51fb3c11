"""An erased customer's old token, and the imports that follow their return."""

import pytest

from tests.memory.identity.people import addresses, export, imported, on_card, put, sign_in, token, visit_of
from tests.support.traces import traces

CUSTOMERS = ("id,name,email,phone", "ana,Ana Zebedee,zebedee@example.com,+12025550143")
ORDERS = ("order_id,customer_id,item,placed_on,ship_to", "A-1,ana,Quokka kettle,2027-02-01,7 Numbat Lane")
CLAIMS = {"name": "Ana Zebedee", "email": "zebedee@example.com"}


def erase(company):
    on_card(company, lambda memory, scope: memory.erasure.everything(scope, card=True))


def orders(company):
    return [record.id for record in on_card(company, lambda memory, scope: memory.records.of(scope))]


@pytest.mark.both_databases
async def test_neither_a_reconnection_a_reload_nor_a_new_chat_with_the_old_token_rewrites_the_card(company):
    assistant, control = company.application.assistant, company.application.self_service
    chat = await sign_in(company, old := token(company, **CLAIMS))
    await control.delete_everything(chat.line.ticket)

    for site_token in (old, token(company, **CLAIMS)):
        assert await assistant.resume("main", chat.line.ticket, site_token)
        assert (await control.overview(chat.line.ticket)).customer.name == ""
    again = await sign_in(company, old)

    assert not visit_of(again).proof
    assert await assistant.resume("main", again.line.ticket, old)
    await company.purged()
    assert not traces(company.application.settings, "Zebedee")


async def test_a_token_that_was_issued_before_the_erasure_is_old_even_if_it_was_never_seen(company):
    put(company)
    old = token(company, iat=company.clock.now(), **CLAIMS)
    erase(company)

    assert not visit_of(await sign_in(company, old)).proof
    await company.later(minutes=1)
    assert visit_of(await sign_in(company, token(company, iat=company.clock.now()))).proof
    await sign_in(company, old)
    assert "Zebedee" not in export(company, "ana")


@pytest.mark.both_databases
async def test_without_iat_an_unseen_token_is_old_if_the_site_had_made_a_later_one_for_anybody(company):
    put(company)
    old = token(company, **CLAIMS)
    await sign_in(company, token(company, "ben"))
    erase(company)

    assert not visit_of(await sign_in(company, old)).proof
    assert visit_of(await sign_in(company, token(company))).proof


@pytest.mark.both_databases
async def test_a_returning_customer_starts_empty_and_only_newer_orders_are_imported(company):
    imported(company, "customers", *CUSTOMERS)
    imported(company, "records", *ORDERS)
    erase(company)
    await company.later(days=3)

    for _ in range(2):
        await sign_in(company, token(company, email="new@example.com"))
        imported(company, "customers", *CUSTOMERS)
        imported(company, "records", *ORDERS, "A-0,ana,Bilby mug,2026-12-01,", "A-9,ana,Undated,,")
        assert (orders(company), addresses(company)) == ([], {"new@example.com"})
        assert not [word for word in ("Zebedee", "Quokka", "Numbat") if word in export(company, "ana")]
        erase(company)

    await company.later(days=3)
    await sign_in(company, token(company))
    imported(company, "records", *ORDERS, "A-2,ana,Mug,2027-03-06,")
    assert orders(company) == ["A-2"]


def test_an_address_book_does_not_bring_the_erased_back_by_an_address_that_they_had_earlier(company):
    put(company, "zebedee@example.com")
    put(company, "new@example.com")
    erase(company)

    imported(company, "customers", "name,email", "Ana Zebedee,zebedee@example.com")

    company.store.purge()
    assert not traces(company.application.settings, "Zebedee")
