"""Twelve conversations, held through the real product, whose figures can be worked out by hand."""

from datetime import timedelta

from handover.routing.reps import Presence
from memory.records.records import Record

KETTLE = {"kind": "order", "id": "A-100", "status": "delivered", "item": "kettle", "total": 40}
UNANSWERABLE = "Do you sponsor marathon runners?"


def hold_refunds(company):
    with company.store.writing() as memory:
        text = memory.agents.text(company.tenant).replace("refund: {approval: false}", "refund: {approval: true}")
        memory.agents.publish(company.tenant, text, author="test")


def at_the_desk(company, rep):
    with company.store.writing() as memory:
        memory.reps.set_presence(rep, Presence.AVAILABLE)
        memory.reps.heartbeat(rep)


async def with_a_rep(company, person, rep, *, waits, score):
    at_the_desk(company, rep)
    chat = await company.chat(person)
    await chat.say("I want to talk to a person")
    company.clock.advance(timedelta(seconds=waits))
    with company.store.writing() as memory:
        memory.queue.claim(rep, memory.visits.with_ticket(chat.line.ticket))
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        memory.ratings.ask(rep, visit)
        memory.queue.resolve(rep, visit)
        memory.ratings.answer(visit, score)


async def play(company):
    """From Monday 1 March to Tuesday 2 March. Each comment gives the ending, and what else it counts as."""
    ana, ben, cy = (company.customer(name) for name in ("Ana Costa", "Ben Okafor", "Cy Young"))
    company.write(ben, lambda memory, scope: memory.records.put(scope, Record.model_validate(KETTLE)))
    rep = company.rep()
    hold_refunds(company)

    # Only opened, so it counts nowhere.
    await (await company.chat(cy)).end()
    # Answered.
    await company.told(ana, "We are on version 4.2", "Thanks, bye")
    # Left open.
    await company.told(ben, "My dishwasher does not drain", "I cleaned the filter and it still does not drain")
    # Abandoned, no answer.
    await company.told(None, UNANSWERABLE)
    # Answered.
    await company.told(None, "What is your returns policy?")
    # Resolved by a rep.
    await with_a_rep(company, cy, rep, waits=40, score=5)
    await company.later(days=1)

    # Answered, recognised, repeated.
    await company.told(ana, "We are on version 4.2")
    # Answered, recognised, and the version is used.
    await company.told(ana, "Which version are we on?")
    # Left open, recognised, repeated, came back.
    await company.told(ben, "My dishwasher does not drain. I already cleaned the filter and it did not help.")
    # Handed over, as the refund waits for approval. Recognised.
    await company.told(ben, "I want a refund for the kettle", "Yes")
    # Abandoned at the code, not recognised.
    call = await company.call(ana.phone)
    await call.say("What did I contact you about?")
    await call.end()
    # Resolved by a rep, recognised.
    await with_a_rep(company, cy, rep, waits=100, score=2)
    # Left the queue.
    at_the_desk(company, rep)
    await company.told(None, "I want to talk to a person")
    return ana, ben, cy
