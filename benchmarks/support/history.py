"""Two months of a company's conversations, held through the real product and then copied to a large company's size."""

import random
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product as every
from pathlib import Path

from app.wiring import Application
from channels.port import Arrival
from handover.routing.reps import Presence
from memory.conversations.events import Channel
from memory.identity.scopes import Role, StaffScope
from memory.kit.clock import SetClock
from memory.records.records import Record

START, DAYS = datetime(2027, 2, 1, 8, tzinfo=UTC), 60
CUSTOMERS = 100
FIRST = re.findall(r"\w+", "Ana Ben Chloe Dev Elif Femi Grace Hugo Ines Jonas Kaito Lena Marco Nadia Omar Priya Wei")
_SYLLABLES = re.findall(r"\w+", "bar cos dal fen gor hal jan kel lom mar nor pet quin ros sal tor vek wil yam zan")
LAST = ["".join(parts).capitalize() for parts in every(_SYLLABLES, _SYLLABLES, ("a", "son", "ez", "ov", "i", "berg"))]
ARTICLES = {
    "Dishwasher does not drain": "1. Clean the filter.\n2. Straighten the drain hose.\n3. Run the rinse programme.",
    "Returns": "Unused goods can be returned within 30 days of delivery.",
}
PERSON = "I would like to speak to a person"
TALKS = (
    ("We are on version 4.2", "Thanks, bye"),
    ("We upgraded to version 5.0",),
    ("Which version are we on?", "Thanks"),
    ("Please leave parcels with the neighbour", "That's all"),
    ("I prefer to be contacted by email",),
    ("What is your returns policy?", "Thank you"),
    ("What is your returns policy?",),
    ("My dishwasher does not drain", "I cleaned the filter and it still does not drain"),
    ("My dishwasher does not drain", "That fixed it, thanks"),
    ("Do you offer a student discount?",),
    ("Can I pay in instalments?", "No thanks"),
    ("I want a refund for the kettle", "Yes"),
    ("When does my kettle arrive?", "No, you promised it for the 3rd of February"),
    ("My dishwasher does not drain", PERSON),
    (PERSON,),
)
# The tables that the oversight pages read, each with the kind of its ids, which set a copy apart.
_COPIED = {
    **{"conversation": "con", "message": "msg", "citation": "cit", "request": "req", "fact": "fct", "issue": "iss"},
    **{"mention": "men", "step": "stp", "conflict": "cfl", "action": "act", "handover": "hnd", "rating": "rat"},
    "repeat": "rpt",
}


async def hold(application: Application, clock: SetClock) -> StaffScope:
    """Hold about three conversations a day, and return the company's admin."""
    chance, store = random.Random(0), application.store
    with store.writing() as memory:
        tenant = memory.tenants.create("main", "Harbour Home")
        key, rep = memory.site_tokens.new_key(tenant), memory.staff.add(tenant, "sam@example.com", "Sam Rivera", None)
        admin = memory.staff.add(tenant, "ada@example.com", "Ada Lindqvist", None, Role.ADMIN)
        agents = memory.agents.text(tenant).replace("refund: {approval: false}", "refund: {approval_above: 100}")
        memory.agents.publish(tenant, agents, author="benchmark")
        for title, text in ARTICLES.items():
            memory.articles.put(tenant, title, text)
        for number in range(CUSTOMERS):
            name, mail, phone = _card(chance, number)
            scope = memory.customers.put(
                tenant, f"C{number}", name, [mail, phone], f"Firm {number}" * (number % 3 == 0)
            )
            order = {"kind": "order", "id": f"A-{number + 100}", "item": "kettle", "status": "shipped"}
            total = chance.choice((40, 60, 180))
            memory.records.put(scope, Record.model_validate(order | {"total": total, "delivery_date": "2027-04-09"}))
    for day in range(DAYS):
        for hour in range(chance.randint(2, 5)):
            clock.at = START + timedelta(days=day, hours=2 * hour)
            number, talk = int(chance.triangular(0, CUSTOMERS, 0)), chance.choice(TALKS)
            token = key.sign(f"C{number}", clock.now() + timedelta(hours=1)) if chance.random() < 0.85 else None
            channel = chance.choice((Channel.CHAT, Channel.CHAT, Channel.PHONE))
            line = await application.assistant.open(Arrival("main", channel, _phone(number), token))
            with store.writing() as memory:
                memory.reps.set_presence(rep, Presence.AVAILABLE)
                memory.reps.heartbeat(rep)
            for place, text in enumerate(talk):
                clock.advance(timedelta(seconds=9))
                await application.assistant.hear(line, text, str(place))
                clock.advance(timedelta(milliseconds=chance.randint(30, 140)))
                await application.assistant.settled()
            clock.advance(timedelta(seconds=chance.randint(5, 200)))
            with store.writing() as memory:
                if memory.queue.current(visit := memory.visits.with_ticket(line.ticket)) and chance.random() < 0.85:
                    memory.queue.claim(rep, visit)
                    memory.ratings.ask(rep, visit)
                    memory.queue.resolve(rep, memory.visits.again(visit))
                    memory.ratings.answer(visit, chance.choice((2, 3, 4, 4, 5, 5, 5)))
            await application.assistant.end(line)
            await application.worker.run_jobs()
    return admin


def multiply(database: Path, customers: int) -> dict[str, int]:
    """Copy every customer's history, under new names, until there are so many. Return the rows of each table."""
    chance, copies = random.Random(1), customers // CUSTOMERS - 1
    kinds = ", ".join(f"'{kind}_'" for kind in ("cus", *_COPIED.values()))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-400000; CREATE TEMP TABLE copies(copy);")
        connection.executemany("INSERT INTO copies VALUES (?)", [(f"{n:04x}",) for n in range(copies)])
        for table in _COPIED:
            names = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(
                f'"{name}" || copy'
                if name == "account"
                else f'iif(substr("{name}", 1, 4) IN ({kinds}), "{name}" || copy, "{name}")'
                for name in names
            )
            connection.execute(f"INSERT INTO {table} SELECT {values} FROM {table} CROSS JOIN copies")
        originals = connection.execute("SELECT id, tenant_id, account, at FROM customer").fetchall()
        for number, (copy, (row_id, tenant, account, at)) in enumerate(every(range(copies), originals), CUSTOMERS):
            customer, (name, mail, phone) = f"{row_id}{copy:04x}", _card(chance, number)
            connection.execute(
                "INSERT INTO customer (id, tenant_id, external_id, name, account, origin, memory_on, active, at) "
                "VALUES (?, ?, ?, ?, ?, 'company', 1, 1, ?)",
                (customer, tenant, f"C{number}", name, account and f"{account}{copy:04x}", at),
            )
            connection.executemany(
                "INSERT INTO address (id, tenant_id, customer_id, kind, value, origin, at) "
                "VALUES (?, ?, ?, ?, ?, 'company', ?)",
                [
                    (f"{kind}{number}", tenant, customer, kind, value, at)
                    for kind, value in (("email", mail), ("phone", phone))
                ],
            )
        return {table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in _COPIED}


def _card(chance: random.Random, number: int) -> tuple[str, str, str]:
    first, last = chance.choice(FIRST), chance.choice(LAST)
    return f"{first} {last}", f"{first}.{last}{chance.randrange(100)}@example.com".lower(), _phone(number)


def _phone(number: int) -> str:
    return f"+1202{5_000_000 + 37 * number}"
