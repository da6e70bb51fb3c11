"""The built-in system of record moves no money, so a refund is only requested until staff have paid it."""

import json
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config

from channels.account.view import account_of
from memory.conversations.events import Author, Channel
from memory.db.engine import Database, sqlite_url
from memory.kit.errors import NotFound
from memory.privacy.self_service import SelfService
from memory.privacy.subject_requests import RequestKind
from memory.records.actions import ActionStatus
from memory.records.tables import TaskRow
from tests.app.worker.test_actions import KETTLE, REFUND, configure, refund_rule, statuses

pytestmark = pytest.mark.usefixtures("sent_messages")

PAID = "has been put through"


@pytest.fixture
def ana(company):
    return company.customer(records=[KETTLE])


@pytest.fixture
def sam(company):
    return company.rep()


def order(company, person):
    (record,) = company.read(person, lambda memory, scope: memory.records.of(scope))
    return record.status, record.refunds


def sent(sent_messages):
    return " ".join(map(str, sent_messages))


async def requested(company, person, channel=Channel.CHAT):
    talk = await company.chat(person, channel)
    await talk.say(REFUND)
    await talk.say("yes")
    return talk


async def settle(company, rep, *, accept=True):
    (matter,) = await company.application.desk.matters(rep)
    await company.application.desk.settle(rep, matter.id, accept=accept)
    await company.later(seconds=1)
    return matter


@pytest.mark.both_databases
async def test_a_refund_is_only_requested_until_staff_have_paid_it(company, ana, sam):
    chat = await requested(company, ana)

    assert "has been requested" in chat.replies[-1].text
    assert (order(company, ana), statuses(company, ana)) == (("refund requested", 1), [ActionStatus.WITH_STAFF])
    assert "yet to pay" in await chat.say(REFUND)

    task = await settle(company, sam)

    assert task.awaited
    assert (order(company, ana), statuses(company, ana)) == (("refunded", 1), [ActionStatus.COMPLETED])
    assert [reply for reply in chat.replies if PAID in reply.text] == chat.replies[-1:]
    with pytest.raises(NotFound):
        await company.application.desk.settle(sam, task.id, accept=False)


@pytest.mark.parametrize("ended", [True, False])
async def test_a_customer_who_has_left_is_written_to_once_when_it_is_paid(company, ana, sam, sent_messages, ended):
    chat = await requested(company, ana)
    if ended:
        await chat.end()
    assert sent(sent_messages) == ""

    await settle(company, sam)
    await company.later(minutes=3)

    assert sent(sent_messages).count(PAID) == 1


@pytest.mark.parametrize("same_chat", [True, False])
async def test_a_customer_who_is_with_a_rep_reads_in_that_chat_that_it_is_paid(
    company, ana, sam, sent_messages, same_chat
):
    chat = await requested(company, ana)
    if not same_chat:
        await chat.end()
        chat = await company.chat(ana)
    await chat.say("I want to talk to a person")
    await company.application.desk.claim(sam, chat.line.conversation)

    await settle(company, sam)

    (notice,) = [event for event in chat.events if PAID in event.text]
    assert (notice.author, sent(sent_messages)) == (Author.SYSTEM, "")
    with company.store.writing() as memory:
        memory.follow_ups.seen(memory.visits.with_ticket(chat.line.ticket), notice.id)
    await company.later(minutes=3)
    assert PAID not in sent(sent_messages)


async def test_news_of_a_refund_is_not_shown_in_a_chat_whose_customer_has_signed_out(company, ana, sam, sent_messages):
    chat = await requested(company, ana)
    await chat.say("Log me out")

    await settle(company, sam)

    assert not any(PAID in reply.text for reply in chat.replies)
    assert PAID in sent(sent_messages)


async def test_news_that_a_call_did_not_play_is_sent_after_the_caller(company, ana, sent_messages):
    call = await requested(company, ana, Channel.PHONE)

    await call.assistant.cut_short(call.line, call.replies[-1].seq, "The refund")
    await call.end()

    assert "has been requested" in sent(sent_messages) and "anything else" not in sent(sent_messages)


async def test_a_refund_that_staff_decline_leaves_the_order_as_it_was_and_can_be_asked_for_again(company, ana, sam):
    chat = await requested(company, ana)

    await settle(company, sam, accept=False)

    assert order(company, ana) == ("delivered", 0)
    assert "didn't approve" in chat.replies[-1].text
    await requested(company, ana)
    await settle(company, sam)
    assert statuses(company, ana) == [ActionStatus.DECLINED, ActionStatus.COMPLETED]


async def test_an_operators_own_action_is_not_said_to_be_done_before_staff_have_done_it(company, ana, sam):
    own = "  resend_invoice: {label: send your invoice again, examples: [Resend my invoice, Send me the bill again]}\n"
    configure(company, lambda text: text.replace("  open_task:", own + "  open_task:", 1))
    chat = await company.chat(ana)
    await chat.say("Resend my invoice")

    assert "isn't done yet" in await chat.say("yes")
    await settle(company, sam)
    assert "carried out" in chat.replies[-1].text


@pytest.mark.both_databases
@pytest.mark.parametrize("approval", [True, False])
async def test_an_erasure_warns_of_a_waiting_refund_and_leaves_it_with_staff(company, ana, sam, approval):
    refund_rule(company, f"{{approval: {approval}}}")
    await (await requested(company, ana)).end()
    chat = await company.chat(ana)
    with company.store.writing() as memory:
        requests = memory.subject_requests
        letter = requests.get(sam, requests.log(sam, RequestKind.ERASE, "DP-1", memory.now.date(), customer=ana.id))
    page = account_of(await SelfService(company.store).overview(chat.line.ticket))

    assert letter.unfinished == page.unfinished == ("Refund A-100, worth 40.00",)
    assert "order A-100 (the kettle) isn't finished" in await chat.say("Forget everything about me")
    await chat.say("yes")

    assert statuses(company, ana) == []
    task = await settle(company, sam)
    assert "Refund A-100" in task.text and ("was erased" in task.text) is approval
    assert order(company, ana) == (("delivered", 0) if approval else ("refunded", 1))
    assert await company.application.desk.matters(sam) == []


async def test_a_receipt_counts_a_waiting_refund_and_asking_again_does_not_make_it_done(company, ana):
    await (await requested(company, ana)).end()

    receipt = company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    assert any("not finished (1 in all)" in line for line in receipt.remains)
    assert "yet to pay" in await company.told(ana, REFUND)


@pytest.mark.parametrize("accept", [True, False])
async def test_of_a_refund_that_an_earlier_release_called_paid_only_a_refusal_is_news(
    company, ana, sam, sent_messages, accept
):
    await (await requested(company, ana)).end()
    company.write(ana, lambda memory, _: memory.tx.update(TaskRow, said_done=True))

    await settle(company, sam, accept=accept)

    assert bool(sent(sent_messages)) is not accept
    assert statuses(company, ana) == [ActionStatus.COMPLETED if accept else ActionStatus.DECLINED]


def test_an_upgrade_marks_refunds_that_staff_have_yet_to_pay_as_requested(tmp_path):
    config = Config()
    config.set_main_option("script_location", "memory.db:migrations")
    with closing(Database(sqlite_url(tmp_path))) as database, database.session(writing=True) as session:
        config.attributes["connection"] = connection = session.connection()
        command.upgrade(config, "0003")
        for number, done_by in (("1", None), ("2", "Sam")):
            body = json.dumps({"kind": "order", "id": number, "status": "refunded", "refunds": 1})
            for table, values in {
                "record": {"customer_id": "c", "reference": number, "body": body},
                "task": {"customer_id": "c", "action": "refund", "reference": number, "done_by": done_by},
                "action": {"owner": "c", "conversation_id": "v", "key": number, "action": "refund", "text": ""}
                | {"status": "completed", "attempts": 1},
            }.items():
                row = {"id": number, "tenant_id": "t", "at": "2026-01-01 00:00:00", **values}
                marks = ", ".join("?" * len(row))
                connection.exec_driver_sql(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", (*row.values(),))

        command.upgrade(config, "head")

        bodies = connection.exec_driver_sql("SELECT body FROM record ORDER BY id").scalars()
        assert [json.loads(body)["status"] for body in bodies] == ["refund requested", "refunded"]
        ledger = connection.exec_driver_sql("SELECT status FROM action ORDER BY id").scalars()
        assert list(ledger) == ["with_staff", "completed"]
        assert connection.exec_driver_sql("SELECT said_done FROM task WHERE id = '1'").scalar()
