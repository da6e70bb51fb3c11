"""What a caller never heard does not count as said."""

import pytest

from memory.conversations.events import Channel
from memory.issues.status import StepStatus
from tests.app.dialogue.test_issues import PROBLEM, steps
from tests.app.worker.test_actions import KETTLE, REFUND, refunds

STEP, TRIED, CALL_ME = "Clean the filter.", "I already tried that", "Please have someone call me back"


@pytest.fixture
def ana(company):
    return company.customer(records=[KETTLE])


@pytest.fixture
async def call(company, ana):
    return await company.chat(ana, Channel.PHONE)


async def break_in(call, *, after):
    reply = call.replies[-1]
    await call.assistant.cut_short(call.line, reply.seq, reply.text[: reply.text.index(after) + len(after)])


def promises(company, person):
    return company.read(person, lambda memory, scope: memory.commitments.all(scope))


@pytest.mark.both_databases
@pytest.mark.parametrize("heard", ["", "Clean"])
async def test_a_step_that_was_not_played_is_not_advised_and_cannot_have_failed(company, ana, call, heard):
    await call.say(PROBLEM)

    await break_in(call, after=heard)

    assert steps(company, ana) == []
    assert STEP in await call.say(TRIED)
    assert steps(company, ana) == [(STEP, StepStatus.SUGGESTED)]


async def test_a_step_that_was_played_counts_although_the_question_after_it_was_not(company, ana, call):
    await call.say(PROBLEM)

    await break_in(call, after=STEP)

    assert "Straighten" in await call.say(TRIED)
    assert steps(company, ana)[0] == (STEP, StepStatus.FAILED)


async def test_an_earlier_step_stays_advised_and_is_not_what_that_means_until_it_is_played(company, ana):
    await company.told(ana, PROBLEM)
    call = await company.chat(ana, Channel.PHONE)
    assert STEP in await call.say(PROBLEM)

    await break_in(call, after="")
    await call.say(TRIED)

    assert steps(company, ana) == [(STEP, StepStatus.SUGGESTED)]
    assert "Straighten" in await call.say(TRIED)


async def test_words_spoken_before_a_step_was_written_are_not_about_it(company, ana, call):
    with company.store.writing() as memory:
        for key, text in enumerate((PROBLEM, TRIED)):
            memory.log.hear(memory.visits.with_ticket(call.line.ticket), text, f"early-{key}")

    await company.later(seconds=10)

    assert steps(company, ana) == [(STEP, StepStatus.SUGGESTED)]


@pytest.mark.both_databases
async def test_a_reply_written_after_a_hang_up_promises_nothing_and_the_team_still_has_the_request(company, ana, call):
    said = await call.assistant.hear(call.line, CALL_ME, "last")

    await call.assistant.never_played(call.line, said.seq)
    await call.end()

    assert (call.replies[-1].text, call.replies[-1].sources) == ("…", ())
    assert promises(company, ana) == []
    with company.store.reading() as memory:
        visit = memory.visits.with_ticket(call.line.ticket)
        assert memory.queue.current(visit).callback
        assert memory.callbacks.number_for(visit).value == ana.phone


async def test_a_callback_is_promised_once_its_words_have_been_played(company, ana, call):
    await call.say(CALL_ME)
    await break_in(call, after="A person")
    assert promises(company, ana) == []

    assert "will call you back" in await call.say("Thanks")
    await break_in(call, after="will call you back on")

    assert len(promises(company, ana)) == 1


async def test_a_known_fault_that_was_not_played_has_not_been_told(company, ana):
    with company.store.writing() as memory:
        memory.incidents.declare(company.tenant, "Deliveries are late", everyone=True)
    call = await company.chat(ana, Channel.PHONE)
    assert "Deliveries are late" in call.replies[-1].text

    await break_in(call, after="")

    with company.store.reading() as memory:
        assert memory.incidents.told_in(memory.visits.with_ticket(call.line.ticket)) == []


async def test_a_yes_over_the_last_word_of_a_read_back_confirms_nothing(company, ana, call):
    question = await call.say(REFUND)

    await break_in(call, after=question)

    assert call.replies[-1].text == question
    assert question in await call.say("yes")
    assert refunds(company, ana) == {"A-100": 0}
    await call.say("yes")
    assert refunds(company, ana) == {"A-100": 1}
