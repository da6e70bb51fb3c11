"""Two servers and two workers on PostgreSQL, under traffic, while one after another is killed.

Every tenth round also crashes the database. The helpdesk is dead for five rounds in ten, and the language model fails
or hangs throughout. FAULT_ROUNDS changes the number of rounds.
"""

import asyncio
import multiprocessing
import os
import random
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import uvicorn
from pydantic import HttpUrl

from app.settings import Settings
from app.wiring import build
from benchmarks.support.crowd import TENANT, Crowd, gather, mark
from benchmarks.support.fleet import Chatter, Process, audit
from benchmarks.support.outside import HELPDESK, Outside
from benchmarks.support.postgres import Postgres, postgres
from handover.helpdesks.settings import Credentials, Webhook
from handover.staff_sessions import COOKIE
from handover.store import Memory, Store
from memory.db.outbox import LEASE
from memory.kit.errors import Unavailable

CUSTOMERS = 3000
AT_ONCE = 6
SETTLING_SECONDS = 240
_AGENTS = "agents: {{default: , partner: }}\nactions: {{refund: }}\nconnector: {{url: '{url}/connector'}}\n"
_TEAMS = f"teams:\n  support: {{}}\n  partners: {{takes: {{agents: [partner]}}, send_to: {HELPDESK}}}\n"


@dataclass
class Traffic:
    crowd: Crowd
    ports: list[int]
    customers: Iterator[int]
    chats: list[Chatter] = field(default_factory=list)
    refunds: list[Chatter] = field(default_factory=list)
    handovers: list[Chatter] = field(default_factory=list)
    holding: list[asyncio.Task[None]] = field(default_factory=list)
    over: bool = False

    async def flow(self) -> None:
        while not self.over and (customer := next(self.customers, None)) is not None:
            chat = Chatter(self.crowd, customer, self.ports, "partner" if customer % 8 == 3 else None)
            self.chats.append(chat)
            self.holding.append(asyncio.create_task(chat.run()))
            await chat.greeted()
            for (_, words), _ in zip(self.crowd.script(customer), range(2), strict=False):
                await chat.say(words)
                await asyncio.sleep(1)
            if customer % 2 == 0:
                await chat.say(f"Please refund order {mark(customer)}-17")
                self.refunds.append(chat)
                await chat.say("Yes")
            elif customer % 4 == 3:
                self.handovers.append(chat)
                await chat.say("I need to speak to a person")


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder, postgres() as database, socket.create_server(("127.0.0.1", 0)) as listening:
        outside = f"http://127.0.0.1:{listening.getsockname()[1]}"
        settings = {"data_dir": folder, "database_url": database.new_database(), "voice": "false"}
        application = build(Settings.model_validate(settings))
        settings |= {"allowed_networks": "127.0.0.1", "llm_url": f"{outside}/model", "llm_model": "dead"}
        with closing(application.store), ExitStack() as stack:
            crowd = asyncio.run(gather(application, data, CUSTOMERS))
            with application.store.writing() as memory:
                secret, session = _set_up(memory, outside)
            # A process that is forked with its modules loaded starts in a third of the time.
            forking = multiprocessing.get_context("forkserver")
            forking.set_forkserver_preload(["app.cli", "app.dialogue.llm.endpoint", "benchmarks.faults"])
            commands = 2 * [("serve", "--no-worker"), ("worker",)]
            fleet = [Process(forking, settings, Path(folder) / f"{n}.log", *one) for n, one in enumerate(commands)]
            for process in fleet:
                stack.callback(process.kill)
            return asyncio.run(_play(application.store, crowd, fleet, database, listening, secret, session))


def _set_up(memory: Memory, outside: str) -> tuple[str, str]:
    tenant = memory.tenants.named(TENANT)
    memory.agents.publish(tenant, _AGENTS.format(url=outside), author="benchmark")
    hook = memory.helpdesks.put(tenant, HELPDESK, Webhook(url=HttpUrl(f"{outside}/helpdesk")), Credentials())
    memory.teams.publish(tenant, _TEAMS, author="benchmark")
    rep = memory.staff.add(tenant, "rep@example.com", "Sam Rivera", None)
    return str(hook.credentials.signing_secret), memory.staff.start_session(rep)


async def _play(
    store: Store,
    crowd: Crowd,
    fleet: list[Process],
    database: Postgres,
    listening: socket.socket,
    secret: str,
    session: str,
) -> dict[str, float]:
    outside, rounds, chance = Outside(), int(os.environ.get("FAULT_ROUNDS", 50)), random.Random(0)
    outside.secret, outside.ports = secret, [process.port for process in fleet if process.port]
    traffic = Traffic(crowd, outside.ports, iter(range(1, crowd.size)))
    services = uvicorn.Server(uvicorn.Config(outside.app, log_level="critical", timeout_graceful_shutdown=1))
    serving = asyncio.create_task(services.serve([listening]))
    await asyncio.gather(*(process.ready() for process in fleet))
    staff = [asyncio.create_task(work) for work in (outside.resolve_tickets(), _rep(store, outside.ports, session))]
    flows = [asyncio.create_task(traffic.flow()) for _ in range(AT_ONCE)]
    for number in range(rounds):
        outside.helpdesk_dead, outside.model_hangs = number % 10 in range(2, 7), number % 4 == 0
        await asyncio.sleep(chance.uniform(0.5, 2))
        (victim := chance.choice(fleet)).kill()
        if number % 10 == 4:
            await asyncio.to_thread(database.crash)
            await asyncio.sleep(2)
            await asyncio.to_thread(database.start)
        await victim.ready()
    traffic.over, outside.helpdesk_dead = True, False

    def unfinished() -> tuple[int, int]:
        with store.reading() as memory:
            queued = {handover.conversation for handover in memory.queue.unfinished(memory.tenants.named(TENANT))}
        stuck = queued | {chat.conversation for chat in traffic.handovers if not chat.saw("ended")}
        return len(stuck), sum(f"{mark(chat.customer)}-17" not in outside.refunds for chat in traffic.refunds)

    with suppress(TimeoutError):
        async with asyncio.timeout(SETTLING_SECONDS):
            await asyncio.wait(flows)
            while any(unfinished()) or any(await store.read(lambda memory: memory.outbox.counts())):  # noqa: ASYNC110
                await asyncio.sleep(1)
            # A job that a killed worker held comes round again when its lease ends, and could still repeat a deed.
            await asyncio.sleep(LEASE.total_seconds() + 5)
    services.should_exit = True
    await serving
    for task in (*flows, *staff, *traffic.holding):
        task.cancel()
    found, (stuck, undone) = audit(store.database.dsn, traffic.chats), unfinished()
    acknowledged = [(place, key) for place, chat in enumerate(traffic.chats) for key in chat.acknowledged]
    return {
        "rounds": rounds,
        "acknowledged": len(acknowledged),
        "acknowledged_lost": sum(message not in found.answered for message in acknowledged),
        "duplicated": found.duplicated,
        "cross_customer": found.cross_customer,
        "actions": len(traffic.refunds),
        "actions_not_done": undone,
        "double_actions": sum(times > 1 for times in outside.refunds.values()),
        "handovers": len(traffic.handovers),
        "stuck_handovers": stuck,
    }


async def _rep(store: Store, ports: list[int], session: str) -> None:
    """Take, answer and finish whatever waits at the desk, trying again after any failure as a person would."""
    steps = {"claim": None, "messages": {"text": "I'm on it.", "key": "first"}, "finish": {"outcome": "resolved"}}
    async with httpx.AsyncClient(cookies={COOKIE: session}) as client:
        while True:
            await asyncio.sleep(1)
            with suppress(httpx.HTTPError, Unavailable):
                handovers = await store.read(lambda memory: memory.queue.unfinished(memory.tenants.named(TENANT)))
                for handover in (one for one in handovers if one.in_queue or one.staff):
                    url = f"http://127.0.0.1:{random.choice(ports)}/desk/api/conversations/{handover.conversation}"
                    for step, body in steps.items():
                        await client.post(f"{url}/{step}", json=body)
