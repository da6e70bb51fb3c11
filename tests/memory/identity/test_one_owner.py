"""Nothing of one customer's stays with another: not after a merge is undone, nor after an order or a ticket moves."""

import json

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from memory.issues.tables import TicketRow
from memory.kit.errors import Conflict
from memory.records.records import Plan, Record
from memory.records.tables import RecordRow, TaskRow
from tests.memory.identity.people import export, imported
from tests.support.traces import traces

KETTLE = {"kind": "order", "id": "ORD-7001", "item": "Quokka kettle", "status": "delivered", "total": 40}
SHIPPED = {**KETTLE, "ship_to": "Max Zebedee, 7 Numbat Lane, Leeds"}
MUG = {"kind": "order", "id": "ORD-1002", "item": "Bilby mug", "status": "shipped"}
WHERE = "Which address is order ORD-7001 going to?"
HIS = ("Zebedee", "Numbat", "Quokka")
TICKETS = "id,customer_id,subject,opened_at,status"


def merge(company, one, other, decided_by="Sam"):
    def link(memory, scope):
        theirs = memory.customers.scope(company.tenant, other.id)
        return memory.customers.link(scope, theirs, decided_by=decided_by, reason=f"She is {other.name}.")

    return company.write(one, link)


def undo(company, person, link):
    company.write(person, lambda memory, scope: memory.erasure.unlink(scope, link.id, decided_by="Sam"))


def orders(company, person):
    return {record.id: record for record in company.read(person, lambda memory, scope: memory.records.of(scope))}


def held(company, person, *words):
    return [word for word in words if word in export(company, person.key)]


def test_readers_and_writers_find_the_same_memory_by_a_customers_id(company):
    people = [company.customer(name, account="acme") for name in ("Mia Lind", "Max Zebedee", "Cy Lund")]

    def sizes():
        found = []
        for transaction in (company.store.reading, company.store.writing):
            with transaction() as memory:
                found.append([memory.customers.known_as(company.tenant, one.key) for one in people])
        assert found[0] == found[1]
        return [len(scope.linked) for scope in found[0]]

    link = merge(company, *people[:2])
    assert sizes() == [2, 2, 1]
    undo(company, people[0], link)
    assert sizes() == [1, 1, 1]


@pytest.mark.both_databases
async def test_undoing_a_merge_leaves_nothing_of_his_order_or_card_in_her_download(company):
    mia, max_ = company.customer("Mia Lind", records=[MUG]), company.customer("Max Zebedee", records=[SHIPPED])
    link, rep = merge(company, mia, max_), company.rep()
    await company.told(mia, "Where is order ORD-1002?", WHERE, "I want a refund for order ORD-7001", "Yes")
    chat = await company.chat(mia)
    await chat.say("I want to talk to a person")
    await company.application.desk.claim(rep, chat.line.conversation)
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        memory.log.hear_rep(visit, rep, f"I see 7 Numbat Lane and {max_.email} here.", "1")
        memory.log.hear_rep(visit, rep, "Thanks for waiting, Mia.", "2")
        memory.notes.add(rep, visit, "Also known as Mr Zebedee. Be brief.", "3")
    assert held(company, mia, *HIS) == list(HIS)

    undo(company, mia, link)

    assert held(company, mia, *HIS, max_.email) == []
    assert held(company, mia, WHERE, "Thanks for waiting", "Be brief") == [WHERE, "Thanks for waiting", "Be brief"]
    hers, his = (json.loads(export(company, person.key)) for person in (mia, max_))
    assert any("Bilby" in message["text"] for message in hers["message"])
    assert [len(copy[table]) for copy in (hers, his) for table in ("action", "task")] == [0, 0, 1, 1]
    company.write(max_, lambda memory, scope: memory.erasure.everything(scope, card=True))
    company.store.purge()
    assert not traces(company.application.settings, "Zebedee", "Numbat")


async def test_undoing_a_merge_erases_what_was_read_meanwhile_from_a_system_that_cannot_say_whose_it_was(company):
    mia, max_ = company.customer("Mia Lind", records=[MUG]), company.customer("Max Lind", records=[SHIPPED])
    await company.told(mia, "Where is order ORD-1002?")
    await company.later(minutes=1)
    link = merge(company, mia, max_)
    await company.told(mia, WHERE)
    company.write(mia, lambda memory, _: memory.tx.delete(RecordRow))

    undo(company, mia, link)

    assert held(company, mia, *HIS, "Bilby") == ["Bilby"]


@pytest.mark.both_databases
async def test_an_order_that_an_import_gives_to_another_customer_moves_and_is_refunded_once(company):
    ana, ben = company.customer(records=[SHIPPED]), company.customer("Ben Okafor")
    await company.told(ana, WHERE, "I want a refund for order ORD-7001", "Yes")

    report = imported(company, "records", "order_id,customer_id,status", f"ORD-7001,{ben.key},delivered")
    await company.told(ben, "I want a refund for order ORD-7001", "Yes")

    assert any("taken from them" in note for note in report.notes)
    assert orders(company, ana) == {} and held(company, ana, *HIS) == []
    assert [(one.item, one.refunds, one.ship_to) for one in orders(company, ben).values()] == [
        ("Quokka kettle", 1, None)
    ]
    assert len(company.read(ben, lambda memory, _: memory.records.open_tasks(company.tenant))) == 1


def test_a_different_record_with_the_same_number_takes_nothing_away(company):
    ana, ben = company.customer(records=[KETTLE]), company.customer("Ben Okafor")

    def give(record):
        company.write(ben, lambda memory, scope: memory.records.put(scope, Record.model_validate(record)))

    with pytest.raises(Conflict, match="its own number"):
        give({**KETTLE, "item": "Mug", "total": 5})
    rows = ("order_id,customer_id,item,total", f"ORD-1,{ben.key},Mug,5", f"ORD-7001,{ben.key},Mug,5")
    assert list(imported(company, "records", *rows).refused) == [3] and orders(company, ben) == {}
    give({"kind": "installation", "id": "ORD-7001"})

    assert [orders(company, person)["ORD-7001"].kind for person in (ana, ben)] == ["order", "installation"]


async def test_a_ticket_that_an_import_gives_to_another_customer_moves_and_can_move_back(company):
    ana, ben = company.customer(), company.customer("Ben Okafor")

    def give(person, subject="My wombat dishwasher does not drain", day="2027-02-20"):
        imported(company, "tickets", TICKETS, f"77,{person.key},{subject},{day},open")
        return [len(company.issues(one)) for one in (ana, ben)]

    give(ana)
    assert "wombat" in await company.told(ana, "What did I contact you about?")

    assert give(ben) == [0, 1] and held(company, ana, "wombat") == []
    assert give(ana) == [1, 0]
    assert give(ben, "The remote will not pair", "2027-01-05") == [1, 1]


def upgrade_again(company):
    """Run the step on data that this test has put into the state in which the last release could leave it."""
    scripts = ScriptDirectory("memory/db/migrations").walk_revisions()
    (step,) = (script.module for script in scripts if script.path.endswith("_one_owner.py"))
    with company.store.database.session(writing=True) as session:
        connection = session.connection()
        for statement in ("TABLE merge_request", "INDEX ix_record_reference", "INDEX ix_ticket_reference"):
            connection.exec_driver_sql(f"DROP {statement}")
        with Operations.context(MigrationContext.configure(connection)):
            step.upgrade()


@pytest.mark.both_databases
async def test_an_upgrade_leaves_an_order_or_a_ticket_with_its_latest_owner(company):
    ana = company.customer(records=[SHIPPED, MUG | {"total": 5}])
    imported(company, "tickets", TICKETS, f"77,{ana.key},My wombat dishwasher does not drain,2027-02-20,open")
    await company.told(ana, "What did I contact you about?", WHERE, "I want a refund for order ORD-7001", "Yes")
    ben = company.customer("Ben Okafor", records=[KETTLE | {"id": "K"}, MUG | {"id": "M", "item": "Fan", "total": 9}])
    imported(company, "tickets", TICKETS, f"78,{ben.key},My wombat dishwasher does not drain,2027-02-21,open")
    with company.store.writing() as memory:
        memory.tx.update(TicketRow, TicketRow.reference == "78", reference="77")
        for row in memory.tx.rows(RecordRow, RecordRow.customer_id == ben.id):
            row.reference = {"K": "ORD-7001", "M": "ORD-1002"}[row.reference]
            row.body = json.dumps(json.loads(row.body) | {"id": row.reference})

    upgrade_again(company)

    assert set(orders(company, ana)) == {"ORD-1002"}
    assert {number: one.refunds for number, one in orders(company, ben).items()} == {"ORD-7001": 1, "ORD-1002": 0}
    assert [len(company.issues(person)) for person in (ana, ben)] == [0, 1]
    await company.later(minutes=1)
    assert held(company, ana, *HIS, "wombat") == []


@pytest.mark.both_databases
async def test_an_upgrade_undoes_a_merge_that_a_code_made_between_two_names_and_asks_staff(company):
    mia, max_ = company.customer("Mia Lind"), company.customer("Max Zebedee", records=[SHIPPED])
    ana, twin = company.customer("Ana Costa"), company.customer("Ana  Costa", email="twin@example.com")
    company.write(twin, lambda memory, _: memory.customers.put(company.tenant, twin.key, "ana costa"))
    merge(company, mia, max_, "customer")
    merge(company, ana, twin, "customer")
    await company.told(mia, WHERE)

    upgrade_again(company)
    await company.later(minutes=1)

    assert held(company, mia, *HIS) == []
    assert len(company.read(ana, lambda _, scope: scope.linked)) == 2
    suggested = company.read(mia, lambda memory, _: memory.duplicates.suggested(company.tenant))
    assert [pair.ids for pair in suggested] == [{mia.id, max_.id}]


def test_a_record_that_shares_only_its_number_stays_with_its_owner_also_in_an_upgrade(company):
    basic = {"kind": "subscription", "id": "1", "plan": "Basic"}
    ana, ben = company.customer(records=[basic]), company.customer("Ben Okafor", records=[basic | {"id": "2"}])
    pro = Record.model_validate(basic | {"plan": "Pro"})

    with pytest.raises(Conflict, match="its own number"):
        company.write(ben, lambda memory, scope: memory.records.put(scope, pro))
    with company.store.writing() as memory:
        memory.tx.update(
            RecordRow, RecordRow.reference == "2", reference="1", body=pro.model_dump_json(exclude_defaults=True)
        )
    upgrade_again(company)

    assert [[one.plan for one in orders(company, person).values()] for person in (ana, ben)] == [["Basic"], ["Pro"]]


async def test_a_moved_order_still_reads_refund_requested_after_the_next_import(company):
    ana, ben = company.customer(records=[KETTLE]), company.customer("Ben Okafor")
    await company.told(ana, "I want a refund for order ORD-7001", "Yes")

    for _ in range(2):
        imported(company, "records", "order_id,customer_id,status", f"ORD-7001,{ben.key},delivered")

    assert orders(company, ben)["ORD-7001"].status == "refund requested"


async def test_the_task_for_part_of_an_order_that_moves_no_longer_names_its_items(company):
    order = KETTLE | {"items": [{"name": "Quokka kettle", "price": 30}, {"name": "Bilby mug", "price": 10}]}
    ana, ben = company.customer(records=[order]), company.customer("Ben Okafor")
    await company.told(ana, "Please refund only the mug", "Yes")
    assert held(company, ana, "Bilby") == ["Bilby"]

    imported(company, "records", "order_id,customer_id,status", f"ORD-7001,{ben.key},delivered")

    with company.store.reading() as memory:
        (task,) = memory.tx.rows(TaskRow)
    assert held(company, ana, "Bilby") == [] and "Bilby" not in task.plan
    assert Plan.model_validate_json(task.plan).part
