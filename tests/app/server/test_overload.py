import asyncio
from contextlib import ExitStack
from threading import Event, Semaphore

import httpx

from app.server.backlog import FINISHED_AT_ONCE, READ_AT_ONCE
from app.worker.worker import ABANDONED_AFTER
from memory.conversations.events import Channel
from memory.db.engine import CONNECTIONS
from tests.support.chat import PATIENCE_SECONDS, chat_socket
from tests.support.stalling import SLOW, behind

TOKEN = "a token for the metrics"


def answer_to(chat, key):
    chat.send("message", key=key, text="We are on version 4.2")
    while (frame := chat.until()).get("key") != key or frame["type"] == "event":
        pass
    return frame


def test_a_server_that_is_behind_serves_chats_under_way_and_has_new_visitors_wait_until_it_has_caught_up(
    new_company, serve
):
    company = new_company(settings={"max_waiting_turns": 16, "metrics_token": TOKEN})
    url = serve(company.application)
    with chat_socket(url) as under_way:
        under_way.hello()
        under_way.until(kind="message", author="assistant")

        with behind(company, url, waiting=2), chat_socket(url) as newcomer, chat_socket(url) as reconnecting:
            told = newcomer.hello()
            metrics = httpx.get(f"{url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text

            assert (told["code"], told["retry_after"] > 0) == ("busy", True)
            assert "tellonce_backlog 2.0" in metrics
            assert 'tellonce_told_to_wait_total{what="new_chat"} 1.0' in metrics
            assert reconnecting.hello(ticket=under_way.ticket)["type"] == "ready"
            assert answer_to(under_way, "first")["type"] == "ack"
            assert answer_to(under_way, "second")["code"] == "busy"

        assert "4.2" in under_way.until(kind="message", author="assistant")["text"]
    with chat_socket(url) as newcomer:
        assert newcomer.hello()["type"] == "ready"


def test_a_full_server_stores_no_more_messages_and_takes_the_same_one_later(new_company, serve):
    company = new_company(settings={"max_waiting_turns": 1})
    url = serve(company.application)
    with chat_socket(url) as chat:
        chat.hello()

        with behind(company, url, waiting=1):
            put_off = answer_to(chat, "once")

        assert (put_off["code"], put_off["retry_after"] > 0) == ("busy", True)
        assert chat.said_by("customer") == []
        assert "4.2" in chat.say("We are on version 4.2", "once")["text"]


async def test_a_caller_is_answered_while_chats_wait(company, models, monkeypatch):
    assistant, over, read = company.application.assistant, Event(), models.reader.read
    monkeypatch.setattr(models.reader, "read", lambda text, c: (text == SLOW and over.wait(), read(text, c))[1])
    chats = [await company.chat() for _ in range(3 * READ_AT_ONCE)]
    call = await company.call("+12025550199")

    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for chat in chats:
                await assistant.hear(chat.line, SLOW, "slow")
            await assistant.hear(call.line, "What is your returns policy?", "quick")
            await assistant.settled(call.line.conversation)

        assert "30 days" in call.replies[-1].text
        assert assistant.backlog.size == 2 * READ_AT_ONCE
    finally:
        over.set()
        await assistant.settled()
    assert all("30 days" in chat.replies[-1].text for chat in chats)


async def test_a_caller_is_answered_while_chats_wait_for_the_system_of_record(company, monkeypatch):
    assistant, records, over, asked = company.application.assistant, company.application.records, Event(), Semaphore(0)
    of, person = records.of, company.customer()
    chats = [await company.chat(person) for _ in range(CONNECTIONS)]
    call = await company.call("+12025550199")
    monkeypatch.setattr(records, "of", lambda scope: (asked.release(), over.wait(), of(scope))[2])

    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for chat in chats:
                await assistant.hear(chat.line, "Where is my order?", "slow")
            for _ in range(FINISHED_AT_ONCE):
                assert await asyncio.to_thread(asked.acquire, timeout=PATIENCE_SECONDS)
            await assistant.hear(call.line, "What is your returns policy?", "quick")
            await assistant.settled(call.line.conversation)

        assert "30 days" in call.replies[-1].text
        assert not asked.acquire(blocking=False)
    finally:
        over.set()
        await assistant.settled()
    assert all(chat.replies[-1].reply_to for chat in chats)


def test_the_last_connections_are_kept_for_those_under_way(new_company, serve):
    url = serve(new_company(settings={"max_connections": 10}).application)
    with ExitStack() as stack:
        answers = [stack.enter_context(chat_socket(url)).hello() for _ in range(10)]

    assert [answer.get("code") for answer in answers] == [*9 * [None], "busy"]


async def test_abandoned_turns_are_taken_over_no_faster_than_there_is_room(new_company):
    company = new_company(settings={"max_waiting_turns": 4})
    chats = [await company.chat() for _ in range(3)]
    with company.store.writing() as memory:
        for chat in chats:
            memory.log.hear(memory.visits.with_ticket(chat.line.ticket), "What is your returns policy?", "key")
    answered = []

    for _ in range(2):
        company.clock.advance(ABANDONED_AFTER)
        await company.application.worker.sweep()
        await company.application.assistant.settled()
        answered.append(sum("30 days" in chat.replies[-1].text for chat in chats))

    assert answered == [2, 3]


async def test_abandoned_calls_are_all_taken_over_before_any_chat(new_company):
    company = new_company(settings={"max_waiting_turns": 4})
    talks = [await company.chat(channel=channel) for channel in (Channel.CHAT, *3 * [Channel.PHONE])]
    with company.store.writing() as memory:
        for talk in talks:
            memory.log.hear(memory.visits.with_ticket(talk.line.ticket), "What is your returns policy?", "key")

    company.clock.advance(ABANDONED_AFTER)
    await company.application.worker.sweep()
    await company.application.assistant.settled()

    assert ["30 days" in talk.replies[-1].text for talk in talks] == [False, True, True, True]
