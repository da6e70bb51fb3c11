"""What an unconfirmed mail would change in rows that are already the customer's."""

import pytest
from sqlmodel import col

from handover.tables import CallbackRow
from memory.conversations.mail.tables import PendingChangeRow, ThreadRow
from memory.conversations.tables import ConversationRow
from memory.facts.facts import Writer
from memory.identity.addresses import Address
from memory.identity.visits import Proof
from memory.issues.tables import IssueRow
from memory.privacy.cascade import owned_tables
from tests.channels.mail.test_threads import KETTLE
from tests.support.traces import traces

PROBLEM = "My dishwasher does not drain."
NEWS = "Any news on my dishwasher problem?"


def owned_by(company, person):
    with company.store.reading() as memory:
        # These two count the thread's messages, and the worker embeds later.
        tables = (table for table in owned_tables() if table not in (ConversationRow, ThreadRow))
        rows = (row for table in tables for row in memory.tx.rows(table, col(table.owner) == person.id))
        return {row.id: row.model_dump(exclude={"vector", "model"}) for row in rows}


def waiting(company):
    with company.store.reading() as memory:
        return memory.tx.rows(PendingChangeRow)


def thread_of(company, memory):
    return memory.visits.get(company.tenant, memory.incident_desk.under_way(company.tenant)[0])


def steps(company, person):
    [issue] = company.issues(person)
    return issue.status, [step.status for step in issue.steps]


@pytest.mark.both_databases
async def test_commands_wait_and_build_on_each_other_and_are_applied_once(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, PROBLEM)
    before = owned_by(company, ana)

    reply, advice = await mailroom.write(ana.email, NEWS), []
    for words in ("I cleaned the filter and it didn't help.", "That fixed it.", "The dishwasher does not drain again."):
        reply = await mailroom.write(ana.email, words, answering=reply)
        advice.append(reply.text)
        assert owned_by(company, ana) == before

    assert "hose" in advice[0] and "rinse" in advice[2]
    assert [(await mailroom.press(reply)).status_code for _ in range(2)] == [200, 410]
    assert steps(company, ana) == ("open", ["failed", "failed", "suggested"]) and not waiting(company)


async def test_what_changed_meanwhile_stands_and_the_rest_is_applied(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, PROBLEM)
    reply = await mailroom.write(ana.email, "I cleaned the filter and that fixed the dishwasher.")
    company.write(ana, lambda memory, scope: memory.issues.resolve(scope, memory.issues.all(scope)[0], "Replaced."))

    await mailroom.press(reply)

    assert steps(company, ana) == ("resolved", ["worked"]) and company.issues(ana)[0].outcome == "Replaced."


async def test_a_later_mail_takes_back_what_a_link_confirmed_only_by_a_link_of_its_own(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await mailroom.press(first := await mailroom.write(ana.email, PROBLEM))
    before = owned_by(company, ana)

    second = await mailroom.write(ana.email, "Never mind.", answering=first)

    assert owned_by(company, ana) == before and len(company.issues(ana)) == 1
    await mailroom.press(second)
    assert company.issues(ana) == []


async def test_a_reps_check_applies_what_waits(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, PROBLEM)
    await mailroom.write(ana.email, "I cleaned the filter and that fixed the dishwasher.")

    company.write(ana, lambda memory, scope: memory.visits.verify(thread_of(company, memory), scope, Proof.CHECKLIST))

    assert steps(company, ana) == ("resolved", ["worked"]) and not waiting(company)


@pytest.mark.parametrize("end", ["disowned", "expired", "issue erased", "all erased"])
async def test_what_waits_goes_with_its_thread_and_with_what_it_would_change(mailroom, end):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, PROBLEM)
    reply = await mailroom.write(ana.email, "I cleaned the filter with a quokka brush and the dishwasher is no better.")
    assert any("quokka" in (change.text or "") for change in waiting(company))

    if end == "disowned":
        await mailroom.press(reply, "no")
    elif end == "expired":
        await company.later(days=4)
        await company.later(days=31)
    elif end == "issue erased":
        company.write(ana, lambda memory, scope: memory.erasure.items(scope, [company.issues(ana)[0].id]))
    else:
        company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    await company.later(minutes=1)

    assert not waiting(company)
    assert [issue.tried for issue in company.issues(ana)] == ([] if "erased" in end else [[]])
    assert end in ("expired", "issue erased") or not traces(company.application.settings, "quokka")


async def test_a_fact_is_withdrawn_for_the_thread_at_once_and_for_the_customer_by_the_link(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    company.write(ana, lambda m, scope: m.facts.replace(scope, "preferred_name", "Annie", author=Writer.CUSTOMER))

    reply = await mailroom.write(ana.email, "Don't call me Annie.")

    assert "Annie" not in reply.text and company.facts(ana) == {"preferred_name": "Annie"}
    await mailroom.press(reply)
    assert company.facts(ana) == {}


async def test_the_button_starts_an_action_while_memory_is_off(mailroom):
    company = mailroom.company
    ana = company.customer(records=[KETTLE])
    company.write(ana, lambda memory, scope: memory.customers.switch_memory(scope, on=False))

    await mailroom.press(await mailroom.write(ana.email, "Please refund the kettle."))

    assert len(company.read(ana, lambda memory, scope: memory.actions.all(scope))) == 1


async def test_a_write_that_bypasses_the_commands_is_refused(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, PROBLEM)
    await mailroom.write(ana.email, NEWS)

    with pytest.raises(RuntimeError, match="issues"), company.store.writing() as memory:
        visit = thread_of(company, memory)
        with memory.pending_changes.answering(memory.mail_threads.sender(visit), memory.log.events(visit)[0]):
            memory.tx.first(IssueRow).title = "Forged"

    assert company.issues(ana)[0].title != "Forged"


async def test_a_later_mail_changes_the_number_of_a_confirmed_callback_only_by_its_link(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    first = await mailroom.write(ana.email, f"{PROBLEM} Please have somebody call me back on +1 202 555 0143.")
    await mailroom.press(first)

    def number():
        with company.store.reading() as memory:
            return memory.tx.first(CallbackRow).number

    with company.store.writing() as memory:
        visit = memory.mail_threads.as_sender(thread_of(company, memory))
        memory.callbacks.book(visit, "We will call.", number=Address("+12025550199"))
        assert memory.callbacks.of(visit).number.value == "+12025550199"
    assert number() != "+12025550199"

    company.write(ana, lambda memory, scope: memory.visits.join(thread_of(company, memory)))
    assert number() == "+12025550199"


async def test_a_code_that_is_mailed_back_joins_the_threads_problem_to_the_one_on_record(mailroom):
    company, ana, sam = mailroom.company, mailroom.company.customer(), mailroom.company.rep()
    await company.told(ana, PROBLEM)
    first = await mailroom.write("ana@work.example.com", f"{PROBLEM} I want to talk to a person.")
    with company.store.writing() as memory:
        memory.queue.claim(sam, thread_of(company, memory))
        memory.rep_verification.send_code(sam, thread_of(company, memory), ana.email)
    await company.later(seconds=1)

    _, code = await company.codes.next()
    mailroom.drop(mailroom.compose("ana@work.example.com", code, answering=first))
    await mailroom.replies()

    [issue] = company.issues(ana)
    assert len(issue.conversations) == 2
