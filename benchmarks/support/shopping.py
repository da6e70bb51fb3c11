"""Plays one retail task against the product, in a signed-in chat."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from app.importing.customers import import_customers
from app.importing.reading import Options
from app.wiring import Application
from benchmarks.support.customer import Customer
from benchmarks.support.replies import Reply
from benchmarks.support.rows import Account, Task
from benchmarks.support.shop import Shop, allowed
from benchmarks.support.shop_api import ShopServer
from benchmarks.support.verdicts import is_exact, wrong_writes
from benchmarks.support.wordings import FIXTURES, Words
from channels.port import Arrival
from memory.conversations.events import Author, Channel, Expecting, Kind

TURNS_PER_WRITE = 20


@dataclass(frozen=True)
class Played:
    exact: bool
    writes: int
    wrong_writes: int
    questions: int
    asked_twice: int
    turns: int
    handed_over: bool
    transcript: str


class Shopping:
    def __init__(self, application: Application, server: ShopServer, scratch: Path) -> None:
        self._application, self._server, self._scratch = application, server, scratch
        self._agents = (FIXTURES / "shop_agents.yaml").read_text("utf-8").replace("https://shop.example", server.url)
        self._played = 0

    async def play(self, task: Task, account: Account, words: Words) -> Played:
        assistant, shop = self._application.assistant, Shop(account)
        self._server.shop = shop
        customer, lines = Customer(account, task.writes, words), []
        line = await assistant.open(self._arrival(account))
        reply = None
        while customer.turn < TURNS_PER_WRITE * len(task.writes) and (text := customer.say(reply)):
            shop.turn = customer.turn
            said = await assistant.hear(line, text, f"turn-{customer.turn}")
            await assistant.settled()
            await self._application.worker.run_jobs()
            with self._application.store.reading() as memory:
                events = memory.log.events(memory.visits.with_ticket(line.ticket))
            new = [e for e in events if e.author is Author.ASSISTANT and e.kind is Kind.MESSAGE and e.seq > said.seq]
            reply = Reply("\n".join(one.text for one in new))
            # News of a write may follow the question about the next request.
            if asking := [one for one in new if one.expecting is not Expecting.ANYTHING]:
                reply = Reply(reply.text, asking[-1].choices, asking[-1].expecting is Expecting.YES_NO)
            lines += ["  [asked twice]"] * (customer.turn in customer.asked_twice)
            lines += [f"> {text}", "  " + reply.text.replace("\n", "\n  ")]
        wanted, wrong = allowed(account, task.writes), wrong_writes(shop.log, customer.agreements, account)
        exact = is_exact(wanted, shop.log)
        head = [
            f"=== {task.task_id}: {'exact' if exact else 'NOT EXACT'}",
            *(f"{'wanted' if one in wanted else 'forbidden'}: {one}" for one in task.writes),
            *(f"actual: {one.write}" for one in shop.log),
            *(f"WRONG WRITE, {one}" for one in wrong),
        ]
        return Played(
            exact=exact,
            writes=len(shop.log),
            wrong_writes=len(wrong),
            questions=customer.questions,
            asked_twice=len(customer.asked_twice),
            turns=shop.turn,
            handed_over=customer.handed_over,
            transcript="\n".join([*head, *lines]),
        )

    def _arrival(self, account: Account) -> Arrival:
        """Each task has a tenant of its own, since tasks share customers and the product would remember."""
        self._played += 1
        store, slug, file = self._application.store, f"shop-{self._played}", self._scratch / "customer.jsonl"
        with store.writing() as memory:
            tenant = memory.tenants.create(slug, "the shop")
            key = memory.site_tokens.new_key(tenant)
            memory.agents.publish(tenant, self._agents, author="benchmark")
        file.write_text(account.person.model_dump_json(exclude={"payment_methods"}) + "\n", encoding="utf-8")
        import_customers(store, tenant, file, Options())
        token = key.sign(account.person.customer_id, store.clock.now() + timedelta(hours=1))
        return Arrival(slug, Channel.CHAT, site_token=token)
