"""A company for tests: the real product, with codes caught instead of sent."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from queue import Queue

from typer.testing import CliRunner

from app.cli import command_line
from channels.port import Arrival
from memory.conversations.events import Author, Channel, Expecting, Kind
from memory.kit.ids import new_id
from memory.records.records import Record

PASSWORD = "a password for tests"
ARTICLES = {
    "Webhook returns 401": (
        "1. Rotate the credential under Settings.\n2. Check your server's clock.\n3. Allow us in your firewall."
    ),
    "Dishwasher does not drain": "1. Clean the filter.\n2. Straighten the drain hose.\n3. Run the rinse programme.",
    "How to pair the remote": "1. Hold the pair button.\n2. Open Devices in the app.\n3. Tap the remote's name.",
    "Returns": "Unused goods can be returned within 30 days of delivery.",
}
_ARTICLE_VECTORS = defaultdict(dict)
"""Every company has the same articles, so each embedder embeds them once."""


class SentCodes:
    def __init__(self):
        self.sent = Queue()

    def reaches(self, kind):
        return True

    async def send(self, to, subject, text):
        if code := re.search(r"\d{6}", text):
            self.sent.put((to.value, code[0]))

    async def next(self):
        """Wait for a code, and return where it went and its digits."""
        return await asyncio.to_thread(self.sent.get, timeout=30)


@dataclass
class Person:
    key: str
    name: str
    email: str
    phone: str
    id: str


class Company:
    def __init__(self, application, codes, slug="main"):
        self.application, self.codes, self.slug, self.store = application, codes, slug, application.store
        self.clock = application.store.clock
        self._numbers = count(110)
        embedder = self.store.embedder
        with embedder.once_each(_ARTICLE_VECTORS[embedder]), self.store.writing() as memory:
            self.tenant = memory.tenants.create(slug, "Acme")
            self.site_key = memory.site_tokens.new_key(self.tenant)
            for title, text in ARTICLES.items():
                memory.articles.put(self.tenant, title, text)

    def customer(self, name="Ana Costa", *, email=None, phone=None, account=None, records=()):
        key = name.lower().replace(" ", ".")
        email, phone = email or f"{key}@example.com", phone or f"+12025550{next(self._numbers)}"
        with self.store.writing() as memory:
            scope = memory.customers.put(self.tenant, key, name, [email, phone], account)
            for record in records:
                memory.records.put(scope, Record.model_validate(record))
        return Person(key, name, email, phone, scope.customer)

    def rep(self, name="Sam Rivera", password=None):
        """Their address is sam.rivera@example.com. Without a password they can only be used through `product.desk`."""
        with self.store.writing() as memory:
            return memory.staff.add(self.tenant, f"{name.lower().replace(' ', '.')}@example.com", name, password)

    def token(self, person, lasts=timedelta(hours=1)):
        return self.site_key.sign(person.key, self.clock.now() + lasts)

    def read(self, person, what):
        """Return `what(memory, scope)` for the person's whole memory."""
        with self.store.reading() as memory:
            return what(memory, memory.customers.scope(self.tenant, person.id))

    def write(self, person, what):
        with self.store.writing() as memory:
            return what(memory, memory.customers.scope(self.tenant, person.id))

    def facts(self, person):
        return {fact.field: fact.value for fact in self.read(person, lambda m, scope: m.facts.all_current(scope))}

    def issues(self, person):
        return self.read(person, lambda memory, scope: memory.issues.all(scope))

    def set_policy(self, edit):
        with self.store.writing() as memory:
            memory.policies.publish(self.tenant, edit(memory.policies.text(self.tenant)), author="test")

    async def later(self, **time):
        self.clock.advance(timedelta(**time))
        await self.application.worker.catch_up()

    async def purged(self):
        """PostgreSQL's files are rewritten at night, and a small SQLite file at once."""
        if self.application.settings.database_url:
            await self.later(days=1)

    def command(self, *words, **options):
        """Run the command line on this installation."""
        settings = self.application.settings
        url = {"TELLONCE_DATABASE_URL": settings.database_url and settings.database_url.get_secret_value()}
        words = [*map(str, words), "--data-dir", str(settings.data_dir)]
        return CliRunner().invoke(command_line(), words, env=url, **options)

    async def chat(self, person=None, channel=Channel.CHAT):
        """A conversation in which the person, if one is given, is verified from the start."""
        arrival = Arrival(self.slug, channel, site_token=self.token(person) if person else None)
        return Talk(self, await self.application.assistant.open(arrival))

    async def call(self, from_number):
        return Talk(self, await self.application.assistant.open(Arrival(self.slug, Channel.PHONE, claimed=from_number)))

    async def told(self, person, *messages):
        """A whole conversation that has ended. Returns the last reply."""
        chat = await self.chat(person)
        replies = [await chat.say(message) for message in messages]
        await chat.end()
        return replies[-1]


def offer(company, conversation, lead_in, *labels):
    """Log a reply with choices, whatever the dialogue would have said."""
    text = "\n".join([lead_in, *(f"{number}. {label}" for number, label in enumerate(labels, 1))])
    with company.store.writing() as memory:
        visit = memory.visits.get(company.tenant, conversation)
        memory.log.reply(visit, new_id("msg"), text, to=None, expecting=Expecting.CHOICE)


class Talk:
    def __init__(self, company, line):
        self.company, self.line, self.assistant = company, line, company.application.assistant
        self._keys = count()

    @property
    def events(self):
        with self.company.store.reading() as memory:
            return memory.log.events(memory.visits.with_ticket(self.line.ticket))

    @property
    def replies(self):
        return [event for event in self.events if event.author is Author.ASSISTANT and event.kind is Kind.MESSAGE]

    async def say(self, text):
        """Return the assistant's reply, which is empty when it stays silent."""
        self.company.clock.advance(timedelta(seconds=5))
        said = await self.assistant.hear(self.line, text, str(next(self._keys)))
        await self.assistant.settled()
        await self.company.application.worker.run_jobs()
        await self.company.application.worker.embed()
        return " ".join(reply.text for reply in self.replies if reply.seq > said.seq)

    async def enter_code(self):
        return await self.say((await self.company.codes.next())[1])

    async def end(self):
        await self.assistant.end(self.line)
        await self.company.application.worker.catch_up()
