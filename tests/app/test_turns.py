import asyncio

import pytest

from app.wiring import Models
from memory.conversations.events import Author
from memory.kit.errors import Conflict, Refused

pytestmark = pytest.mark.both_databases


class Meddling:
    """Lets something happen while a reply is in the making."""

    def __init__(self, reader):
        self.inner, self.meanwhile = reader, None

    def read(self, text, context):
        meanwhile, self.meanwhile = self.meanwhile, None
        if meanwhile:
            meanwhile()
        return self.inner.read(text, context)

    def read_rep(self, text, context):
        return self.inner.read_rep(text, context)


@pytest.fixture
def meddling(models):
    return Meddling(models.reader)


@pytest.fixture
def company(new_company, models, meddling):
    return new_company(models=Models(models.embedder, models.encoder, meddling))


async def test_a_message_sent_twice_is_logged_and_answered_once(company):
    chat = await company.chat()

    first, second = await asyncio.gather(
        *(chat.assistant.hear(chat.line, "Can I return goods?", "k") for _ in range(2))
    )
    await chat.assistant.settled()

    assert first.id == second.id
    assert len(chat.replies) == 2


async def test_messages_sent_at_once_are_each_answered_in_order(company):
    chat = await company.chat()

    await asyncio.gather(*(chat.assistant.hear(chat.line, "hello", str(key)) for key in range(6)))
    await chat.assistant.settled()

    said = [event.id for event in chat.events if event.author is Author.CUSTOMER]
    assert [reply.reply_to for reply in chat.replies[1:]] == said
    assert [event.seq for event in chat.events] == list(range(1, 14))


async def test_a_message_acknowledged_before_a_crash_is_answered_by_the_worker(company):
    chat = await company.chat()
    with company.store.writing() as memory:
        memory.log.hear(memory.visits.with_ticket(chat.line.ticket), "How long do I have to return goods?", "k")

    await company.later(seconds=10)

    assert "30 days" in chat.replies[-1].text


async def test_a_reply_in_the_making_is_dropped_when_a_rep_takes_over(company, meddling):
    chat = await company.chat(company.customer())

    def take_over():
        with company.store.writing() as memory:
            memory.visits.hold(memory.visits.with_ticket(chat.line.ticket), "somebody")

    meddling.meanwhile = take_over
    assert await chat.say("My dishwasher does not drain") == ""


async def test_a_turn_in_the_making_brings_nothing_back_after_an_erasure(company, meddling):
    ana = company.customer()
    chat = await company.chat(ana)
    meddling.meanwhile = lambda: company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    await chat.say("Leave parcels at the side gate")

    assert company.facts(ana) == {}
    assert not any("gate" in event.text for event in chat.events)


async def test_a_fault_in_one_turn_gets_an_apology_and_the_conversation_goes_on(company, meddling, monkeypatch):
    chat = await company.chat()

    with monkeypatch.context() as broken:
        broken.setattr(meddling, "read", lambda *_: 1 / 0)
        assert "went wrong on my side" in await chat.say("Can I return goods?")
    assert "30 days" in await chat.say("How long do I have to return goods?")


async def test_what_cannot_be_taken_is_refused_with_its_cause(company):
    chat = await company.chat()

    with pytest.raises(Refused, match="limit is 4,000"):
        await chat.say("x" * 4001)
    with pytest.raises(Refused, match="empty"):
        await chat.say(" \x00 ")
    assert await chat.say("hel\x00lo \ud800")
    await chat.end()
    with pytest.raises(Conflict, match="has ended"):
        await chat.say("hello")


async def test_a_card_number_in_two_messages_leaves_neither_half(company):
    chat = await company.chat()

    await chat.say("my card is 4242 4242")
    await chat.say("4242 4242")

    assert not any("4242" in event.text for event in chat.events)
