"""What the tests of identity do as a customer, as their site and as the company."""

import json
from datetime import timedelta

from app.importing.customers import import_customers
from app.importing.reading import Options
from app.importing.records import import_records
from app.importing.tickets import import_tickets
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.identity.address_book import Listing
from tests.support.company import Talk

QUESTION = "What do you know about me?"


def token(company, key="ana", **claims):
    """Each is a minute younger than the last."""
    company.clock.advance(timedelta(minutes=1))
    return company.site_key.sign(key, company.clock.now() + timedelta(hours=1), **claims)


async def sign_in(company, site_token):
    return Talk(company, await company.application.assistant.open(Arrival("main", Channel.CHAT, site_token=site_token)))


async def with_code(company, address):
    """Return a chat that a code to the address has proved."""
    chat = await company.chat()
    await chat.say(QUESTION)
    await chat.say(address)
    await chat.enter_code()
    assert visit_of(chat).proof
    return chat


def visit_of(talk):
    with talk.company.store.reading() as memory:
        return memory.visits.with_ticket(talk.line.ticket)


def on_card(company, work, key="ana"):
    with company.store.writing() as memory:
        return work(memory, memory.customers.known_as(company.tenant, key))


def put(company, *addresses, key="ana", **more):
    with company.store.writing() as memory:
        memory.customers.put(company.tenant, key, key.title(), addresses, listing=Listing.COMPLETE, **more)


def addresses(company, key="ana"):
    return {one.address.value for one in on_card(company, lambda m, scope: m.customers.describe(scope), key).addresses}


def export(company, key):
    return json.dumps(on_card(company, lambda memory, scope: memory.export.of(scope), key), ensure_ascii=False)


def imported(company, what, *lines, **options):
    (file := company.application.settings.data_dir.parent / f"{what}.csv").write_text("\n".join(lines))
    given = (company.store, company.tenant, file, Options(**options))
    if what == "tickets":
        return import_tickets(*given, company.application.models)
    return {"customers": import_customers, "records": import_records}[what](*given)
