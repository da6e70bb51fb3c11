"""Seeded walks through changes of address, merges, imports, reconnections, erasures and restores.

Every name, address, street and saying holds a word of its own, which belongs to one person.
WALK_SEED takes another walk.
"""

import os
import random
import re
from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest

from memory.db.backups.taking import take_backup
from memory.identity.address_book import Origin
from memory.identity.addresses import Address
from memory.issues.tickets import ticket_of
from memory.kit.errors import NotFound, Refused
from tests.memory.identity.people import addresses, export, imported, on_card, put, sign_in
from tests.support.restoring import restore
from tests.support.traces import traces

PEOPLE = ("ana", "bo", "cy", "dee")
ORDERS = ("ORD-1001", "ORD-2002")
MARKER = re.compile(r"zq[a-j]+qz", re.IGNORECASE)
OFTEN = {
    **{"chat": 7, "put_address": 4, "sign_address": 4, "remove_address": 2, "give_order": 5, "give_ticket": 2},
    **{"merge": 4, "unmerge": 4, "reimport": 4, "reconnect": 5, "erase": 2, "back_up": 2, "restore": 2},
}


class Walk:
    def __init__(self, company, seed, restore_backup):
        self.company, self.chance, self.restore_backup = company, random.Random(seed), restore_backup
        self.numbers, self.owner, self.erased, self.replaced = count(), {}, set(), set()
        self.exports, self.browsers = [], []
        rows = [f"{who},{self.word(who).title()},{self.address(who)}" for who in PEOPLE]
        self.send("customers", "id,name,email", *rows)
        self.backups = [take_backup(company.store)]

    def word(self, who):
        word = "zq" + "".join(chr(97 + int(digit)) for digit in str(next(self.numbers))) + "qz"
        self.owner[word] = who
        return word

    def address(self, who):
        return f"{self.word(who)}@example.com"

    def send(self, what, *lines):
        self.exports.append((what, lines))
        imported(self.company, what, *lines, skip_refused=True)

    def groups(self):
        """Each customer who has a card, and those merged with them."""
        found = {}
        for who in PEOPLE:
            with suppress(NotFound):
                found[who] = set(on_card(self.company, lambda memory, scope: memory.customers.external_ids(scope), who))
        return found

    def somebody(self):
        return self.chance.choice(sorted(self.groups()))

    def addresses_of(self, who):
        return {one for one in addresses(self.company, who) if self.owner[one.partition("@")[0]] == who}

    async def browser(self, who, **claims):
        now = self.company.clock.now()
        # Two of the sites give no `iat`.
        claims |= {"iat": now} if who in PEOPLE[:2] else {}
        site_token = self.company.site_key.sign(who, now + timedelta(days=1), **claims)
        self.browsers.append((talk := await sign_in(self.company, site_token), site_token))
        return talk

    async def chat(self):
        talk = await self.browser(who := self.chance.choice(PEOPLE))
        await talk.say(f"Which address is order {self.chance.choice(ORDERS)} going to?")
        sayings = ("What do you know about me?", f"Please leave my deliveries behind the {self.word(who)} statue.")
        await talk.say(self.chance.choice(sayings))
        if self.chance.random() < 0.5:
            await talk.end()

    async def put_address(self):
        self.replaced |= self.addresses_of(who := self.somebody())
        put(self.company, self.address(who), key=who)

    async def sign_address(self):
        self.replaced |= self.addresses_of(who := self.somebody())
        await self.browser(who, email=self.address(who), name=self.word(who).title())

    async def remove_address(self):
        for address in self.addresses_of(who := self.somebody()):
            self.replaced.add(address)
            on_card(
                self.company, lambda m, scope, gone=address: m.addresses.remove(scope, Address(gone), Origin.STAFF), who
            )

    async def give_order(self):
        who, today = self.somebody(), self.company.clock.now().date()
        order = self.chance.choice(ORDERS)
        row = f"{order},{who},Kettle,{today},7 {self.word(who).title()} Lane"
        self.send("records", "order_id,customer_id,item,placed_on,ship_to", row)
        await (await self.browser(who)).say(f"Which address is order {order} going to?")

    async def give_ticket(self):
        who = self.somebody()
        row = f"77,{who},My {self.word(who)} dishwasher does not drain,2027-02-20,open"
        self.send("tickets", "id,customer_id,subject,opened_at,status", row)

    async def merge(self):
        one, other = self.somebody(), self.somebody()

        def link(memory, scope):
            theirs = memory.customers.known_as(self.company.tenant, other)
            memory.customers.link(scope, theirs, decided_by="Sam", reason="The same person.")

        if other not in self.groups()[one]:
            on_card(self.company, link, one)
            await (await self.browser(one)).say("What do you know about me?")

    async def unmerge(self):
        def unlink(memory, scope):
            link = self.chance.choice([one for one in memory.customers.links(scope) if not one.undone_at])
            memory.erasure.unlink(scope, link.id, decided_by="Sam")

        if merged := sorted(who for who, group in self.groups().items() if len(group) > 1):
            on_card(self.company, unlink, self.chance.choice(merged))

    async def reimport(self):
        for what, lines in (self.exports[0], *self.chance.sample(self.exports, min(3, len(self.exports)))):
            imported(self.company, what, *lines, skip_refused=True)

    async def reconnect(self):
        for talk, site_token in self.chance.sample(self.browsers, min(3, len(self.browsers))):
            with suppress(Refused):
                await self.company.application.assistant.resume("main", talk.line.ticket, site_token)
            await sign_in(self.company, site_token)

    async def erase(self):
        groups, who = self.groups(), self.somebody()
        if len(groups[who]) < len(groups):
            on_card(self.company, lambda memory, scope: memory.erasure.everything(scope, card=True), who)
            self.erased |= {word for word, owner in self.owner.items() if owner in groups[who]}

    async def back_up(self):
        self.backups.append(take_backup(self.company.store))

    async def restore(self):
        self.restore_backup(self.chance.choice(self.backups))
        if not self.groups():
            await self.browser(PEOPLE[0])

    def check(self, step):
        holders = {}
        for who, group in self.groups().items():
            seen = {word.lower() for word in MARKER.findall(export(self.company, who))}
            assert {self.owner[word] for word in seen} <= group, (step, who)
            assert not seen & self.erased, (step, who)
            assert not addresses(self.company, who) & self.replaced, (step, who)
            for record in on_card(self.company, lambda memory, scope: memory.records.of(scope), who):
                assert holders.setdefault(record.id, group) == group, (step, record.id)
            for issue in on_card(self.company, lambda memory, scope: memory.issues.all(scope), who):
                assert not ticket_of(issue) or holders.setdefault(issue.source, group) == group, (step, issue.source)


@pytest.mark.both_databases
async def test_no_sequence_gives_a_person_anothers_data_or_brings_back_an_address_or_the_erased(
    company, models, cleanup
):
    seed = int(os.environ.get("WALK_SEED", 3 if company.store.database.is_sqlite else 1))
    walk = Walk(company, seed, lambda backup: restore(company, models, cleanup, backup, replace=True))
    steps = [step for step, times in OFTEN.items() for _ in range(times)]
    walk.chance.shuffle(steps)

    for step in (*steps, "erase", "restore", "reimport", "reconnect"):
        company.clock.advance(timedelta(minutes=1))
        await getattr(walk, step)()
        if step in ("unmerge", "reimport", "reconnect", "restore", "give_order", "give_ticket"):
            walk.check(step)

    company.store.purge()
    assert walk.erased and walk.replaced
    assert not traces(company.application.settings, *walk.erased)
