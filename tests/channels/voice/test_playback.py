"""The line tells the assistant how much of a reply was played. The tests decide how fast the far end plays it."""

from dataclasses import replace

import pytest

from benchmarks.support.carrier import RATE
from handover.queue.queue import Reason
from memory.conversations.events import Author
from memory.identity.visits import Proof
from tests.app.worker.test_actions import KETTLE, REFUND, statuses
from tests.channels.voice.phone import Phone, Teletype, eventually

AT_ONCE = 200


class Drawl(Teletype):
    """A read-back or a step lasts longer than a test, unless the far end hurries through it."""

    async def synthesise(self, text, rate, *manner):
        is_long = "Shall I" in text or "filter" in text
        return await super().synthesise(text, rate) + bytes(2 * rate * 60 * is_long)


@pytest.fixture
def phone(new_phone, speech):
    phone = new_phone(speech=replace(speech, synthesiser=Drawl()))
    return Phone(phone.url, phone.company, phone.watched, speech)


@pytest.fixture
def ana(company):
    return company.customer(records=[KETTLE])


async def verified_and_answered(company, caller, person, words):
    await caller.greeted()
    caller.call.listening_speed = 1
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(caller.record.line.ticket)
        memory.visits.verify(visit, memory.customers.scope(company.tenant, person.id), Proof.CODE)
    await company.application.assistant.hear(caller.record.line, words, "first")
    await company.application.assistant.settled()
    await caller.reply(1)
    await caller.call.until(lambda: not caller.call.quiet)


async def test_on_a_noisy_line_a_yes_that_began_during_the_read_back_confirms_nothing(company, phone, speech, ana):
    yes = await speech.synthesiser.synthesise("Yes, please go ahead.", RATE)
    async with phone.call(ana.phone, speed=1) as caller:
        await verified_and_answered(company, caller, ana, REFUND)
        for false_alarms in (1, 2):
            await caller.call.press("5*")
            await caller.call.until(lambda count=false_alarms: caller.call.clears == count and not caller.call.quiet)
        await caller.call.say(yes[: len(yes) // 4 * 2])
        caller.call.listening_speed = AT_ONCE
        await caller.call.say(yes[len(yes) // 4 * 2 :])
        again = await caller.reply(2)

    assert caller.call.clears == 2
    assert "Shall I refund" in again.text
    assert statuses(company, ana) == []


async def test_a_caller_who_hangs_up_before_the_step_was_not_advised_it(company, phone, ana):
    async with phone.call(ana.phone) as caller:
        await verified_and_answered(company, caller, ana, "My dishwasher does not drain")
    await eventually(lambda: caller.record.ended)

    assert [issue.steps for issue in company.issues(ana)] == [()]


async def test_a_reply_to_the_last_key_before_a_hang_up_is_not_logged_as_said(company, phone, ana):
    async with phone.call(ana.phone) as caller:
        await caller.greeted()
        await caller.call.press("0")
    await eventually(lambda: caller.record.ended)

    with company.store.reading() as memory:
        assert memory.commitments.all(memory.visits.with_ticket(caller.record.line.ticket).scope) == []
    assert [event.text for event in phone.log(caller.record) if event.author is Author.ASSISTANT][1:] == ["…"]


async def test_what_a_rep_typed_is_sent_after_a_caller_who_hangs_up_before_its_end(company, phone, ana):
    sam, desk, said = company.rep(), company.application.desk, ["Hello, Sam here.", "I am sending you a new filter."]
    async with phone.call(ana.phone) as caller:
        await caller.greeted()
        conversation = caller.record.line.conversation
        with company.store.writing() as memory:
            visit = memory.visits.get(company.tenant, conversation)
            visit = memory.visits.verify(visit, memory.customers.scope(company.tenant, ana.id), Proof.CODE)
            memory.queue.open(visit, Reason.ASKED, None)
            memory.queue.claim(sam, visit)
        first = await desk.say(sam, conversation, said[0], "1")
        await eventually(lambda: company.read(ana, lambda m, s: m.calls.of(s, conversation))[0].heard >= first.seq)
        caller.call.listening_speed = 1
        await desk.say(sam, conversation, said[1], "2")
        await caller.call.until(lambda: not caller.call.quiet)
    await eventually(lambda: caller.record.ended)

    assert [one.text for one in company.read(ana, lambda memory, scope: memory.follow_ups.of(scope))] == said[1:]
    assert [event.text for event in phone.log(caller.record) if event.author is Author.REP] == said
