"""One customer leaves a trace in every corner of the product. Export, erasure, expiry and restore must find each."""

import json

import pytest

from handover.desk.customers import People
from handover.follow_ups.follow_ups import FollowUpKind
from memory.audit.access_log import AccessKind
from memory.conversations.attachments.uploads import inspect
from memory.db.backups.taking import take_backup
from memory.db.tables import all_tables
from memory.identity.addresses import Address
from tests.support import restoring
from tests.support.traces import traces

WORDS = ("wombat", "quokka", "numbat", "bilby", "dingo", "2025550199", "wallaby")


@pytest.fixture
async def ana(company):
    ana, ben, rep = company.customer(), company.customer("Ben Okafor"), company.rep()
    chat = await company.chat(ana)
    await chat.say("My wombat dishwasher does not drain")
    await chat.say("I want to talk to a person")
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        memory.attachments.add(visit, inspect("quokka.txt", b"The echidna log"), "file")
        memory.callbacks.book(visit, "We will call you back.", number=Address("+12025550199"))
        memory.queue.claim(rep, visit)
        memory.notes.add(rep, visit, "Keeps a numbat", "note")
        People(memory, rep, ana.id).correct("role", "wallaby keeper")
        memory.follow_ups.send(visit.scope, "Your bilby part has come", key="part", kind=FollowUpKind.PROMISE)
        memory.ratings.ask(rep, visit)
        memory.queue.resolve(rep, memory.visits.again(visit))
        memory.ratings.answer(visit, 4, "Quick as a dingo")
        memory.access_log.note(rep, AccessKind.PROFILE, [ana.id])
        memory.duplicates.keep_apart(rep, visit.scope, memory.customers.scope(rep, ben.id))
    await company.application.worker.catch_up()
    return ana


def tables_with_customers_data(company):
    personal = [
        table for table in all_tables() if table.handling.erased not in ("holds_no_customer_data", "where_named")
    ]
    with company.store.reading() as memory:
        return {table.__tablename__ for table in personal if memory.tx.count(table)} - {"job"}


async def test_an_export_holds_it_and_an_erasure_takes_it_even_from_a_restored_backup(company, ana, models, cleanup):
    copy = company.read(ana, lambda memory, scope: memory.export.of(scope))
    assert [word for word in WORDS if word not in json.dumps(copy)] == []
    assert all(copy[table] for table in ("attachment", "handover", "look", "distinct_pair", "fact_edit"))
    backup = take_backup(company.store)

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))
    # Ben's card, and what is left of hers.
    assert tables_with_customers_data(company) == {"customer", "address"}

    restoring.restore(company, models, cleanup, backup, replace=True)
    assert tables_with_customers_data(company) == {"customer", "address"}
    assert traces(company.application.settings, *WORDS, "echidna", "Ana Costa") == []


async def test_in_time_nothing_but_the_card_is_left(company, ana):
    await company.later(days=731)
    await company.later(days=366)

    assert tables_with_customers_data(company) == {"customer", "address", "distinct_pair"}
