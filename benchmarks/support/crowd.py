"""A company with very many customers, and what they say.

One customer's history is made through the product. PostgreSQL then copies their rows for everybody else, with new ids
and with a word that is that customer's alone, so that a reply which holds somebody else's word is a leak.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, cycle
from pathlib import Path
from string import ascii_lowercase

import psycopg
from psycopg import sql

from app.wiring import Application
from benchmarks.support.memories import rows
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.identity.site_tokens import SiteKey
from memory.records.records import Record

TENANT = "main"
MARK = re.compile(r"zq[a-z]{5}", re.IGNORECASE)
KINDS = ("recall", "write", "article")

_GUIDE = ("Hub keeps going offline", "1. Restart the hub.\n2. Replace the network cable.\n3. Update the firmware.")
_HISTORY = (
    "Please leave my parcels with the porter at {mark} House",
    "We are on version 4.2",
    "The hub in the {mark} warehouse keeps going offline",
    "I restarted the hub and it didn't help",
    "I prefer email",
)
_RECALLS = (
    "Where do you leave my parcels?",
    "Which version are we on?",
    "What have I already tried?",
    "Where is my order?",
    "What did I tell you about the warehouse?",
    "What do you know about me?",
)
_WRITES = (
    "We upgraded to version {number}.{other}",
    "Please leave my parcels at door {number} of {mark} House",
    "From now on leave deliveries behind gate {number} at {mark} Yard",
)


def mark(customer: int) -> str:
    return "Zq" + "".join(ascii_lowercase[customer // 26**place % 26] for place in range(5))


@dataclass(frozen=True)
class Crowd:
    size: int
    site_key: SiteKey
    questions: list[str]

    def script(self, customer: int) -> Iterator[tuple[str, str]]:
        """Yield a kind of turn and its words, for ever."""
        chance = random.Random(customer)
        for kind in cycle(chance.sample(KINDS, len(KINDS))):
            if kind == "article":
                yield kind, chance.choice(self.questions)
            else:
                numbers = {"number": chance.randint(5, 99), "other": chance.randint(0, 99)}
                words = chance.choice(_RECALLS if kind == "recall" else _WRITES)
                yield kind, words.format(mark=mark(customer), **numbers)


async def gather(application: Application, data: Path, size: int) -> Crowd:
    """Fill an empty installation. Customer `n` has the id `mark(n)`."""
    store, first = application.store, mark(0)
    with store.writing() as memory:
        tenant = memory.tenants.create(TENANT, "Acme")
        site_key = memory.site_tokens.new_key(tenant)
        for title, text in [_GUIDE, *((row["title"], row["text"]) for row in rows(data / "stackfaq/articles.jsonl"))]:
            memory.articles.put(tenant, title, text)
    with psycopg.connect(store.database.dsn) as connection:
        company = set(_every_row(connection))
    with store.writing() as memory:
        scope = memory.customers.put(tenant, first, f"Ana {first}", [f"{first.lower()}@example.com"])
        order = {"kind": "order", "id": f"{first}-17", "status": "processing", "item": f"{first} sensor"}
        memory.records.put(scope, Record.model_validate(order))
    token = site_key.sign(first, store.clock.now() + timedelta(hours=1))
    line = await application.assistant.open(Arrival(TENANT, Channel.CHAT, site_token=token))
    for key, words in zip(count(), _HISTORY):
        await application.assistant.hear(line, words.format(mark=first), str(key))
        await application.assistant.settled()
    await application.assistant.end(line)
    await application.worker.catch_up()
    with psycopg.connect(store.database.dsn, autocommit=True) as connection:
        # The counts of what advice has helped are the company's too, though a customer's turns made them.
        theirs = [row for row in _every_row(connection) if row not in company and row[0] != "advice_count"]
        _copy(connection, theirs, size)
    asked = rows(data / "stackfaq/questions.jsonl")
    return Crowd(size, site_key, [row["question"] for row in asked if row["article_id"]])


def _columns(connection: psycopg.Connection) -> dict[str, dict[str, str]]:
    tables: dict[str, dict[str, str]] = {}
    listed = "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'public'"
    for table, column, kind in connection.execute(listed):
        tables.setdefault(table, {})[column] = kind
    return {table: columns for table, columns in tables.items() if "id" in columns}


def _every_row(connection: psycopg.Connection) -> list[tuple[str, str]]:
    ids = sql.SQL("SELECT id FROM {}")
    return [(t, row[0]) for t in _columns(connection) for row in connection.execute(ids.format(sql.Identifier(t)))]


def _copy(connection: psycopg.Connection, theirs: list[tuple[str, str]], size: int) -> None:
    connection.execute("CREATE TEMPORARY TABLE crowd (mark text)")
    with connection.cursor().copy("COPY crowd FROM STDIN") as copy:
        copy.write("".join(f"{mark(customer)}\n" for customer in range(1, size)))
    tables, ids = _columns(connection), {row_id for _, row_id in theirs}
    # Building an index afterwards is several times quicker than keeping it up.
    listed = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname LIKE 'ix\\_%'"
    indexes = connection.execute(listed).fetchall()
    for name, _ in indexes:
        connection.execute(sql.SQL("DROP INDEX {}").format(sql.Identifier(name)))
    for table, row_id in theirs:
        columns = tables[table]
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        source = sql.SQL("FROM {}, crowd WHERE id = {}").format(sql.Identifier(table), row_id)
        one = sql.SQL("SELECT {} FROM {} WHERE id = {}").format(names, sql.Identifier(table), row_id)
        [row] = connection.execute(one)
        values = (_copied(name, kind, value, ids) for (name, kind), value in zip(columns.items(), row, strict=True))
        insert = sql.SQL("INSERT INTO {} ({}) SELECT {} {}")
        connection.execute(insert.format(sql.Identifier(table), names, sql.SQL(", ").join(values), source))
    for _, definition in indexes:
        connection.execute(definition)
    connection.execute("VACUUM ANALYZE")
    connection.execute("CHECKPOINT")


def _copied(name: str, kind: str, value: object, ids: set[str]) -> sql.Composable:
    column = sql.Identifier(name)
    if isinstance(value, str) and value in ids:
        return sql.SQL("left({0}, 4) || left(md5({0} || mark), 24)").format(column)
    if kind != "bytea" and MARK.search(str(value)):
        replaced = sql.SQL("replace(replace({}::text, {}, mark), {}, lower(mark))::{}")
        return replaced.format(column, mark(0), mark(0).lower(), sql.SQL(kind))
    return column
