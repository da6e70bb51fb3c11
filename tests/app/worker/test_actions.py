import asyncio
from contextlib import closing

import pytest

from channels.port import Arrival
from memory.conversations.events import Channel
from memory.kit.errors import NotFound, Refused
from memory.records.actions import ActionStatus
from memory.records.connector import signing_secret
from tests.doubles.connector import CompanySystem
from tests.support.company import Talk

KETTLE = {
    "kind": "order",
    "id": "A-100",
    "item": "kettle",
    "status": "delivered",
    "total": 40,
    "delivery_date": "2027-01-10",
}
TOASTER = {**KETTLE, "id": "A-101", "item": "toaster", "total": 90}
REFUND = "I want a refund for the kettle"


def configure(company, edit):
    with company.store.writing() as memory:
        memory.agents.publish(company.tenant, edit(memory.agents.text(company.tenant)), author="test")


def refund_rule(company, rule):
    configure(company, lambda text: text.replace("refund: {approval: false}", f"refund: {rule}"))


def refunds(company, person):
    return {
        record.id: record.refunds for record in company.read(person, lambda memory, scope: memory.records.of(scope))
    }


def statuses(company, person):
    return [action.status for action in company.read(person, lambda memory, scope: memory.actions.all(scope))]


@pytest.fixture
def system(company):
    with closing(CompanySystem()) as double:
        with company.store.reading() as memory:
            double.secret = signing_secret(memory.tx.secret, company.tenant.tenant)
        configure(company, lambda text: f"{text}connector: {{url: '{double.url}', timeout_seconds: 2, notes: true}}\n")
        double.records["ana.costa"] = [{**KETTLE, "warehouse": "north"}]
        yield double


@pytest.mark.both_databases
async def test_a_yes_on_two_channels_at_once_refunds_once(company):
    ana = company.customer(records=[KETTLE])
    chat, call = await company.chat(ana), await company.chat(ana, Channel.PHONE)
    for talk in (chat, call):
        assert "Shall I refund 40.00" in await talk.say(REFUND)

    replies = await asyncio.gather(chat.say("yes"), call.say("yes"))

    assert sum("already" in reply for reply in replies) == 1
    assert statuses(company, ana) == [ActionStatus.WITH_STAFF]
    assert refunds(company, ana) == {"A-100": 1}


@pytest.mark.parametrize("answer", ["no", "hold on", "maybe", "how long do refunds take?"])
async def test_nothing_but_a_yes_carries_an_action_out(company, answer):
    ana = company.customer(records=[KETTLE])

    await company.told(ana, REFUND, answer)

    assert refunds(company, ana) == {"A-100": 0}


async def test_a_yes_that_was_sent_before_the_question_confirms_nothing(company):
    ana = company.customer(records=[KETTLE])
    chat = await company.chat(ana)
    with company.store.writing() as memory:
        for key, text in enumerate((REFUND, "yes")):
            memory.log.hear(memory.visits.with_ticket(chat.line.ticket), text, f"early-{key}")

    await company.later(seconds=10)

    assert refunds(company, ana) == {"A-100": 0}
    assert "has been requested" in await chat.say("yes")


async def test_an_unclear_order_is_asked_for_and_a_corrected_one_is_confirmed_anew(company):
    ana = company.customer(records=[KETTLE, TOASTER])
    chat = await company.chat(ana)

    assert "Which one" in await chat.say("I would like a refund")
    assert "Shall I refund 40.00" in await chat.say("the kettle")
    assert "Shall I refund 90.00" in await chat.say("no, sorry, the toaster")
    await chat.say("yes")
    assert refunds(company, ana) == {"A-100": 0, "A-101": 1}


async def test_an_item_that_was_never_bought_is_not_taken_for_the_only_order(company):
    ana = company.customer(records=[KETTLE])

    assert "no record of that order" in await company.told(ana, "Please refund my bicycle")


async def test_a_visitor_proves_who_they_are_before_an_action_is_put_to_them(company):
    call = await company.call(company.customer(records=[KETTLE]).phone)

    assert "A-100" not in await call.say(REFUND)
    assert "Shall I refund" in await call.enter_code()


async def test_a_move_asks_for_its_day_and_takes_a_correction(company):
    ana = company.customer(records=[{"kind": "installation", "id": "I-1", "date": "2027-03-22"}])
    chat = await company.chat(ana)

    assert "Which day" in await chat.say("I need to reschedule my installation")
    assert "Thursday 25 March?" in await chat.say("25 March")
    assert "Friday 26 March?" in await chat.say("yes, but make it 26 March")
    assert "has been moved to Friday 26 March" in await chat.say("yes")


@pytest.mark.parametrize("rule", ["{approval: true}", "{approval_above: 25}", None])
async def test_an_action_that_needs_approval_waits_for_it(company, rule):
    ana, rep, desk = company.customer(records=[KETTLE], account="cafe"), company.rep(), company.application.desk
    if rule:
        refund_rule(company, rule)
    else:
        with company.store.writing() as memory:
            memory.playbooks.put(company.tenant, "cafe", "refund", "Dana approves refunds.", author="test")
    chat = await company.chat(ana)
    await chat.say(REFUND)

    assert "needs approval" in await chat.say("yes")
    assert refunds(company, ana) == {"A-100": 0}
    (matter,) = await desk.matters(rep)
    await desk.settle(rep, matter.id, accept=True)
    await company.later(seconds=1)
    assert refunds(company, ana) == {"A-100": 1}
    assert "has been requested" in chat.replies[-1].text
    assert [matter.kind for matter in await desk.matters(rep)] == ["task"]


async def test_a_refund_past_the_rules_days_is_refused(company):
    refund_rule(company, "{within_days: 30}")

    assert "within 30 days" in await company.told(company.customer(records=[KETTLE]), REFUND)


@pytest.mark.both_databases
async def test_a_refund_that_times_out_after_succeeding_is_reconciled_and_not_sent_again(company, system):
    ana = company.customer()
    system.mishaps["action.do"] = "hang_after"
    chat = await company.chat(ana)
    await chat.say(REFUND)

    assert "can't yet confirm" in await chat.say("yes")
    assert statuses(company, ana) == [ActionStatus.ATTEMPTED]
    await company.later(seconds=10)
    assert statuses(company, ana) == [ActionStatus.COMPLETED]
    assert len(system.received) == 1


async def test_a_refund_whose_worker_died_before_sending_it_is_sent_once(company, system):
    ana = company.customer()
    chat = await company.chat(ana)
    await chat.say(REFUND)
    await chat.assistant.hear(chat.line, "yes", "last")
    await chat.assistant.settled()
    with company.store.writing() as memory:
        memory.actions.attempt(company.tenant, memory.outbox.take().subject)

    await company.later(minutes=6)

    assert statuses(company, ana) == [ActionStatus.COMPLETED]
    assert len(system.received) == 1


async def test_a_refund_asked_for_again_after_an_erasure_has_the_same_key(company, system):
    ana = company.customer()
    await company.told(ana, REFUND, "yes")
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    await company.told(ana, REFUND, "yes")

    assert (len(system.received), len(system.done)) == (2, 1)


async def test_held_actions_are_only_asked_about_never_sent(company, system):
    ana = company.customer()
    system.mishaps["action.do"] = "down"
    await company.told(ana, REFUND, "yes")
    with company.store.writing() as memory:
        memory.actions.hold_unfinished()

    await company.later(minutes=1)

    assert statuses(company, ana) == [ActionStatus.HELD]
    assert system.received == []


@pytest.mark.parametrize("mishap", ["down", "garbage", "hang_after"])
async def test_an_outage_of_the_connector_is_said_plainly(company, system, mishap):
    chat = await company.chat(company.customer())
    system.mishaps["records.list"] = mishap

    assert "can't reach our records" in await chat.say("Where is my order?")
    assert "A-100" in await chat.say("Where is my order?")


async def test_the_connector_finds_a_caller_whom_memory_has_not_met_and_gets_a_note_back(company, system):
    system.customers.append({"id": "ana.costa", "name": "Ana Costa", "phone": "+12025550199"})
    call = await company.call("+12025550199")
    await call.say("Where is my order?")

    assert "A-100" in await call.enter_code()
    await call.say("My dishwasher does not drain")
    await call.end()
    assert "does not drain" in system.notes[call.line.conversation]


async def test_an_operators_own_action_goes_through_the_connector(company, system):
    own = "  resend_invoice: {label: send your invoice again, examples: [Resend my invoice, Send me the bill again]}\n"
    configure(company, lambda text: text.replace("  open_task:", own + "  open_task:", 1))
    chat = await company.chat(company.customer())

    assert "Shall I send your invoice again?" in await chat.say("Could you resend the invoice?")
    assert "carried out" in await chat.say("yes")
    assert [sent["action"] for sent in system.received] == ["resend_invoice"]


async def test_agents_share_facts_and_reach_only_their_own_knowledge_and_actions(company):
    agent = "  billing: {name: Bea, greeting: Ask me about bills., knowledge: [billing], actions: [open_task]}\n"
    configure(company, lambda text: text.replace("  default: {}\n", "  default: {}\n" + agent))
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Invoices", "Invoices are sent on the first of each month.", "billing")
    ana = company.customer(records=[KETTLE])
    await company.told(ana, "Call me Annie")
    arrival = Arrival("main", Channel.CHAT, site_token=company.token(ana), agent="billing")
    chat = Talk(company, await company.application.assistant.open(arrival))

    assert chat.replies[0].text == "Hello, Annie. I'm Bea, the AI assistant for Acme. Ask me about bills."
    assert "first of each month" in await chat.say("When are invoices sent?")
    assert "30 days" not in await chat.say("How long do I have to return goods?")
    assert "a person on the team has to do" in await chat.say(REFUND)
    with pytest.raises(NotFound, match="no agent"):
        await company.application.assistant.open(Arrival("main", Channel.CHAT, agent="sales"))


def test_a_connector_elsewhere_needs_https(company):
    with pytest.raises(Refused, match=r"line \d+: url: use https"):
        configure(company, lambda text: text + "connector: {url: 'http://crm.example.com'}\n")
