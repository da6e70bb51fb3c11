"""Seeded walks through writes, chats, merges, retries, erasures and restores, checked against a plain model."""

import random
import re
from copy import copy
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

import httpx
import pytest

from app.server.application import create_app
from memory.access.api_keys import Permission
from memory.db.backups.taking import take_backup
from memory.facts.facts import Writer
from tests.support.company import Company, Person
from tests.support.restoring import restore
from tests.support.traces import traces

# Both tenants know an "ana" in an account "globex", and only teammates share facts.
ACCOUNTS = {("main", "ana"): "globex", ("main", "bo"): "globex", ("main", "cy"): None, ("other", "ana"): "globex"}
MARKER = re.compile(r"zq[a-j]+qz", re.IGNORECASE)
SAYINGS = (
    "My {} dishwasher does not drain.",
    "Please leave my deliveries behind the {} statue.",
    "Do you sell {} calendars?",
    "The dishwasher still does not drain. I poured {} down it and it did not help.",
)


@dataclass(frozen=True)
class Write:
    """Each holds a word that no other does."""

    word: str
    who: tuple[str, str]
    method: str
    path: str
    body: str | dict
    item: str = ""

    @property
    def shared(self):
        return self.path == "facts/product"


class Walk:
    def __init__(self, company, seed, restore):
        self.chance, self.restore_backup = random.Random(seed), restore
        self.companies = {"main": company, "other": Company(company.application, company.codes, "other")}
        self.company, self.secrets, self.numbers = company, {}, count()
        with company.store.writing() as memory:
            for slug, owner in self.companies.items():
                self.secrets[slug] = memory.api_keys.new(owner.tenant, "Bot", list(Permission))[1]
            for (slug, name), account in ACCOUNTS.items():
                memory.customers.put(self.companies[slug].tenant, name, name.title(), account=account)
        self.writes, self.held, self.erased, self.merges = {}, set(), set(), {}
        self.start()
        self.saved = (take_backup(company.store), set(), set())

    def start(self):
        self.client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(self.company.application)))

    async def call(self, who, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.secrets[who[0]]}", **({"Idempotency-Key": key} if key else {})}
        url = f"http://localhost/api/v1/customers/{who[1]}/{path}"
        return (await self.client.request(method, url, json=body, headers=headers)).raise_for_status()

    def somebody(self):
        return self.chance.choice(list(ACCOUNTS))

    def group(self, who):
        group = {who}
        for _ in ACCOUNTS:
            group |= {end for ends in self.merges.values() if group & set(ends) for end in ends}
        return group

    async def send(self, write):
        answer = (await self.call(write.who, write.method, write.path, write.body, write.word)).json()
        item = answer[0]["source"] if write.path == "events" else answer["id"]
        self.writes[write.word] = Write(**vars(write) | {"item": item})
        self.held |= {write.word} - self.erased

    async def write(self):
        word = "zq" + "".join(chr(97 + int(digit)) for digit in str(next(self.numbers))) + "qz"
        event = {"id": word, "author": "customer", "text": self.chance.choice(SAYINGS).format(word)}
        told = ("POST", "events", {"conversation": "c", "events": [event], "end": self.chance.random() < 0.5})
        ways = [
            *[told] * 3,
            ("PUT", f"facts/{self.chance.choice(['product', 'role', 'preferred_name'])}", {"value": word}),
            ("POST", "commitments", {"text": f"Send {word} samples"}),
            ("POST", "decisions", {"text": f"Waive {word} fees", "reason": "Fair"}),
        ]
        await self.send(Write(word, self.somebody(), *self.chance.choice(ways)))

    async def retry(self):
        for word in self.chance.sample(sorted(self.writes), min(3, len(self.writes))):
            await self.send(self.writes[word])

    async def chat(self):
        """The assistant repeats what it knows, so that there are echoes."""
        slug, name = self.somebody()
        talk = await self.companies[slug].chat(Person(name, "", "", "", ""))
        await talk.say(self.chance.choice(["What do you know about me?", "The dishwasher still does not drain."]))
        if self.chance.random() < 0.7:
            await talk.end()

    async def merge(self):
        one, other = self.chance.sample([who for who in ACCOUNTS if who[0] == "main"], 2)
        if other not in self.group(one):
            made = await self.call(one, "POST", "merges", {"other": other[1], "decided_by": "Sam", "reason": "Same"})
            self.merges[made.json()["id"]] = (one, other)

    async def unmerge(self):
        if self.merges:
            merge = self.chance.choice(list(self.merges))
            await self.call(self.merges.pop(merge)[0], "POST", f"merges/{merge}/undo", {"decided_by": "Sam"})

    async def erase_item(self):
        if self.held:
            write = self.writes[self.chance.choice(sorted(self.held))]
            await self.call(write.who, "DELETE", f"items/{write.item}")
            self.forget({write.word})

    async def erase_everything(self):
        await self.call(who := self.somebody(), "DELETE", "memory")
        self.forget({word for word in self.held if self.writes[word].who in self.group(who)})

    def forget(self, words):
        self.held, self.erased = self.held - words, self.erased | words

    async def back_up(self):
        self.saved = (take_backup(self.company.store), copy(self.held), set(self.merges))

    async def restore(self):
        backup, held, merges = self.saved
        self.restore_backup(backup)
        other = self.companies["other"]
        other.application, other.store = self.company.application, self.company.store
        self.start()
        self.held, self.merges = held - self.erased, {m: ends for m, ends in self.merges.items() if m in merges}

    async def check_scopes(self):
        for who in ACCOUNTS:
            answers = [await self.call(who, "GET", path) for path in ("export", "facts")]
            answers.append(await self.call(who, "POST", "recall", {"query": "product dishwasher statue samples"}))
            seen = {word.lower() for answer in answers for word in MARKER.findall(answer.text)}
            group = self.group(who)
            accounts = {(slug, ACCOUNTS[slug, name]) for slug, name in group}
            theirs = {word for word in self.held if self.writes[word].who in group}
            shared = {w.word for w in self.writes.values() if w.shared and (w.who[0], ACCOUNTS[w.who]) in accounts}
            assert seen <= theirs | (shared & self.held), who
            # A message may go as an echo of another like it. Nothing else may.
            assert {word for word in theirs if self.writes[word].path != "events"} <= seen, who

    def check_files(self):
        if not self.company.store.database.is_sqlite:
            self.company.store.purge()
        assert not traces(self.company.application.settings, *self.erased)


async def walk_through(company, seed, models, cleanup):
    walk = Walk(company, seed, lambda backup: restore(company, models, cleanup, backup, replace=True))
    often = {"write": 22, "chat": 9, "retry": 5, "merge": 4, "unmerge": 4, "erase_item": 7, "erase_everything": 3}
    steps = [step for step, times in (often | {"back_up": 4, "restore": 2}).items() for _ in range(times)]
    walk.chance.shuffle(steps)
    for step in (*steps, "retry"):
        company.clock.advance(timedelta(minutes=1))
        await getattr(walk, step)()
        if step in ("unmerge", "restore", "erase_everything"):
            await walk.check_scopes()
        if step == "restore" or (step.startswith("erase") and company.store.database.is_sqlite):
            walk.check_files()
    await company.later(hours=1)
    await walk.check_scopes()
    walk.check_files()
    assert walk.erased


@pytest.mark.both_databases
async def test_no_sequence_leaks_across_scopes_or_leaves_erased_text_in_a_file(company, models, cleanup):
    # Each database takes a walk of its own.
    await walk_through(company, int(not company.store.database.is_sqlite), models, cleanup)


@pytest.mark.both_databases
async def test_a_write_is_kept_while_embedding_fails_and_is_indexed_later(company, monkeypatch):
    ana = company.customer()

    def found(query):
        return [item.text for item in company.read(ana, lambda memory, scope: memory.recall.search(scope, query))]

    with monkeypatch.context() as outage:
        outage.setattr(company.store.embedder, "embed", lambda text: 1 / 0)
        company.write(ana, lambda m, scope: m.facts.replace(scope, "role", "Veterinarian", author=Writer.API))
        with pytest.raises(ZeroDivisionError):
            await company.application.worker.embed()
        assert found("veterinarian") == ["role: Veterinarian"]
    assert found("animal doctor") == []

    await company.application.worker.embed()

    assert found("animal doctor") == ["role: Veterinarian"]
