"""Two products on one PostgreSQL share nothing else, as two processes would not."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from datetime import timedelta

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from app.wiring import build
from channels.chat.routes import ChatLimits
from memory.db.outbox import LEASE, JobKind
from tests.support.chat import chat_socket

pytestmark = pytest.mark.postgresql_only


@pytest.fixture
def twin(company, models, cleanup):
    application = build(company.application.settings, models=models, clock=company.clock, sender=company.codes)
    cleanup.callback(application.store.close)
    return application


def test_a_chat_and_its_limit_span_two_servers(company, twin, serve):
    limits = ChatLimits(messages="2/hour")
    one, other = (serve(application, chat_limits=limits) for application in (company.application, twin))
    with chat_socket(one) as first, chat_socket(other) as second:
        first.hello()
        second.hello(ticket=first.ticket)

        first.say("What is your returns policy?", key="a")
        assert second.until(key="a") and "30 days" in second.until(author="assistant")["text"]
        second.say("How do I pair the remote?", key="b")
        assert first.until(key="b") and "pair button" in first.until(author="assistant")["text"]

        first.send("message", key="c", text="Hello")
        assert first.until(key="c")["code"] == "too_many"


async def test_a_policy_or_article_published_in_one_process_holds_at_once_in_the_other(company, twin):
    def known(memory):
        return "role" in memory.policies.current(company.tenant).fields, memory.articles.search(
            company.tenant, "Do you sell gift cards?", None
        )

    assert await twin.store.read(known) == (True, None)

    company.set_policy(lambda text: text.replace("  role:", "  job:"))
    await company.store.write(lambda m: m.articles.put(company.tenant, "Gift cards", "We sell gift cards online."))

    has_role, answer = await twin.store.read(known)
    assert (has_role, answer.article.title) == (False, "Gift cards")


async def test_a_job_goes_to_one_worker_and_to_another_only_when_its_lease_is_not_renewed(company, twin):
    def take(store):
        return store.write(lambda memory: memory.outbox.take())

    await company.store.write(lambda memory: memory.outbox.add(company.tenant, JobKind.WRITE_NOTE, "con_1"))
    [job] = filter(None, await asyncio.gather(*map(take, 4 * [company.store, twin.store])))

    company.clock.advance(LEASE - timedelta(seconds=1))
    await company.store.write(lambda memory: memory.outbox.renew([job.id]))
    company.clock.advance(LEASE - timedelta(seconds=1))
    assert await take(twin.store) is None

    company.clock.advance(timedelta(seconds=2))
    assert await take(twin.store) == job


def test_a_server_outlives_the_loss_of_its_database(company, serve, database_url):
    url, name = serve(company.application), psycopg.conninfo.conninfo_to_dict(database_url)["dbname"]
    with psycopg.connect(database_url, dbname="postgres", autocommit=True) as admin, chat_socket(url) as chat:
        chat.hello()
        chat.until(author="assistant")
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", (name,))

        assert [httpx.get(f"{url}/{path}").status_code for path in ("healthz", "readyz")] == [200, 503]
        refused = httpx.get(f"{url}/api/v1/customers/ana", headers={"Authorization": "Bearer tk_1"})
        assert (refused.status_code, "database" in refused.text) == (503, True)
        with pytest.raises(ConnectionClosed, match="1013"):
            chat.say("What is your returns policy?", key="once")

        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        company.store.database.close()
    with chat_socket(url) as again:
        again.hello(ticket=chat.ticket)
        assert "30 days" in again.say("What is your returns policy?", key="once")["text"]


def test_a_server_that_is_told_to_stop_answers_what_it_acknowledged_and_sends_its_chats_elsewhere(
    company, database_url, cleanup
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"DATA_DIR": company.application.settings.data_dir, "DATABASE_URL": database_url, "VOICE": False}
    command = [sys.executable, "-c", "from app.cli import main; main()", "serve", "--no-worker", "--port", str(port)]
    environment = os.environ | {f"TELLONCE_{name}": str(value) for name, value in settings.items()}
    server = cleanup.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
    cleanup.callback(server.kill)
    assert "Serving" in server.stdout.readline()

    with chat_socket(f"http://127.0.0.1:{port}") as chat:
        chat.hello()
        chat.send("message", key="last", text="What is your returns policy?")
        chat.until(type="ack")
        server.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosed, match="1012"):
            chat.until(type="never")

    assert server.wait(30) == 0
    with company.store.reading() as memory:
        assert "30 days" in memory.log.last_words(memory.visits.with_ticket(chat.ticket))


def test_a_worker_stops_cleanly_where_the_event_loop_takes_no_signal_handlers(company, database_url, cleanup):
    as_on_windows = "import asyncio; del asyncio.SelectorEventLoop.add_signal_handler"
    command = [sys.executable, "-c", f"{as_on_windows}; from app.cli import main; main()", "worker"]
    settings = {"TELLONCE_DATA_DIR": str(company.application.settings.data_dir), "TELLONCE_DATABASE_URL": database_url}
    worker = cleanup.enter_context(subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE))
    cleanup.callback(worker.kill)
    assert b"Working" in worker.stdout.readline()

    worker.send_signal(signal.SIGTERM)

    assert worker.wait(30) == 0
