import pytest

from memory.conversations.events import Kind
from memory.identity.scopes import VisitorScope
from tests.memory.identity.people import QUESTION, export, visit_of, with_code

NOTE = "Please leave my deliveries behind the quokka statue."
PROBLEM = "My wombat dishwasher does not drain."


def end_proof(talk, asked_in=None):
    with talk.company.store.writing() as memory:
        return memory.proofs.end(memory.visits.with_ticket(talk.line.ticket), asked_in)


def in_queue(company, conversation):
    with company.store.reading() as memory:
        return memory.queue.current(memory.visits.get(company.tenant, conversation)) is not None


@pytest.mark.both_databases
async def test_the_next_person_is_a_visitor_and_each_keeps_only_their_own_part(company):
    ben, cy = company.customer("Ben Okafor"), company.customer("Cy Lind")
    chat = await with_code(company, ben.email)
    await chat.say(NOTE)
    shown = {event.seq for event in chat.events if event.text}

    visit = end_proof(chat)

    assert isinstance(visit.scope, VisitorScope) and not visit.ended_at
    assert {event.amends for event in chat.events if event.kind is Kind.AMENDED and not event.text} == shown
    assert "quokka" not in await chat.say(QUESTION)
    await chat.say(cy.email)
    await chat.enter_code()
    await chat.say(PROBLEM)
    await chat.end()
    assert not any(word in event.text for event in chat.events for word in ("quokka", "Ben"))
    assert [word in export(company, ben.key) for word in (NOTE, "wombat", cy.email)] == [True, False, False]
    assert [word in export(company, cy.key) for word in ("quokka", "wombat", ben.email)] == [False, True, False]


async def test_the_message_that_asked_and_those_behind_it_stay_and_are_answered_as_a_visitors(company):
    ben = company.customer("Ben Okafor")
    await company.told(ben, NOTE)
    chat = await company.chat(ben)
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        asked = memory.log.hear(visit, "Log me out", "first")
        memory.log.claim(memory.log.next_pending(visit))
        memory.log.hear(visit, QUESTION, "second")
        memory.proofs.end(visit, asked.id)

    await company.later(minutes=1)
    await chat.assistant.settled()

    texts = [event.text for event in chat.events if event.text]
    assert texts[:2] == ["Log me out", QUESTION] and len(texts) == 3 and "quokka" not in texts[2]


async def test_a_waiting_chats_place_goes_with_its_customer_and_a_caller_keeps_theirs(company):
    ben, cy = company.customer("Ben Okafor"), company.customer("Cy Lind")
    chat, call = await company.chat(ben), await company.call(cy.phone)
    await call.say(QUESTION)
    await call.enter_code()
    for talk in (chat, call):
        await talk.say("I want to talk to a person")
        end_proof(talk)

    his = company.read(ben, lambda memory, scope: memory.visits.of_customer(scope))
    assert [in_queue(company, conversation) for conversation in his] == [True]
    assert [in_queue(company, talk.line.conversation) for talk in (chat, call)] == [False, True]


async def test_a_rep_keeps_the_chat_and_sees_it_unverified(company):
    ben, rep = company.customer("Ben Okafor"), company.rep()
    chat = await company.chat(ben)
    await chat.say(NOTE)
    await chat.say("I want to talk to a person")
    await company.application.desk.claim(rep, chat.line.conversation)

    end_proof(chat)

    brief = await company.application.desk.brief(rep, chat.line.conversation)
    assert visit_of(chat).held_by and not brief.verified and "quokka" not in brief.text


async def test_a_verified_chat_that_was_ended_or_left_cannot_be_read_with_its_ticket(company):
    ben = company.customer("Ben Okafor")
    ended, left = await with_code(company, ben.email), await with_code(company, ben.phone)

    await ended.end()
    assert await company.application.assistant.resume("main", ended.line.ticket, None) is None
    assert await company.application.assistant.resume("main", left.line.ticket, None)

    await company.later(minutes=31)
    assert await company.application.assistant.resume("main", left.line.ticket, None) is None
