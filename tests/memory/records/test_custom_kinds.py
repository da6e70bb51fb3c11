"""Kinds of record that a company declares."""

import pytest

from tests.support.procedures import declare, record_of

KINDS = """
records:
  booking: {words: [reservation], fields: [room, guests, contact]}
  claim: {fields: [excess]}
"""
FIELDS = {"room": "Sea View", "guests": 2, "contact": "pat@example.org"}
BOOKING = {"kind": "booking", "id": "B-310", "date": "2027-03-12", "status": "confirmed", "fields": FIELDS}
CLAIM = {"kind": "claim", "id": "CL-88", "status": "under review", "fields": {"excess": 250}}
ORDER = {"kind": "order", "id": "A-100", "item": "kettle", "status": "shipped"}


@pytest.fixture
def company(new_company):
    declare(company := new_company(), KINDS)
    return company


@pytest.fixture
def ana(company):
    return company.customer(records=[BOOKING, CLAIM, ORDER])


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("When is my booking?", "12 March"),
        ("what day is our reservation again", "12 March"),
        ("Is my reservation confirmed?", "confirmed"),
        ("Do I have any bookings?", "B-310"),
        ("What's the status of my claim?", "under review"),
        ("any news on my insurance claim?", "under review"),
        ("has my claim been approved yet", "under review"),
        ("what's happening with CL-88?", "under review"),
        ("Which room is my booking for?", "Sea View"),
        ("how many guests are on my reservation?", "guests as 2"),
        ("What is the excess on my claim?", "250"),
        ("Where is my order?", "A-100"),
    ],
)
async def test_a_question_is_answered_from_the_record(company, ana, words, told):
    reply = await company.told(ana, words)

    assert told in reply
    assert sum(reference in reply for reference in ("B-310", "CL-88", "A-100")) == 1
    assert "pat@" not in reply


async def test_whoever_has_none_is_told_so(company):
    assert "no record of a claim" in await company.told(company.customer(records=[ORDER]), "Any update on my claim?")


async def test_a_visitor_is_asked_for_proof_first(company, ana):
    call = await company.call(ana.phone)

    assert "CL-88" not in await call.say("What's the status of my claim?")
    assert "under review" in await call.enter_code()


async def test_a_question_about_the_rules_is_for_the_articles(company, ana):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Cancelling a booking", "You can cancel a booking for free until noon.")

    assert "until noon" in await company.told(ana, "How do I cancel my booking?")


def test_a_record_that_moves_to_another_customer_leaves_its_fields_behind(company, ana):
    ben = company.customer("Ben Okafor", records=[{"kind": "booking", "id": "B-310", "fields": {"guests": 4}}])

    assert record_of(company, ben, "B-310").fields == {"guests": 4}


def test_the_fields_are_exported_and_are_erased_with_the_card(company, ana):
    assert "pat@example.org" in str(company.read(ana, lambda memory, scope: memory.export.of(scope)))
    scope = company.read(ana, lambda _, scope: scope)

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))

    with company.store.reading() as memory:
        assert [record.fields for record in memory.records.of(scope)] == [{}, {}, {}]
