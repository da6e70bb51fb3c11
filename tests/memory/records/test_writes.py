"""A write by a declared tool happens once, or staff find out what became of it."""

import pytest

from memory.kit.errors import Conflict
from memory.records.actions import ActionStatus
from tests.support.hotel import CHANGE, HTTP_TOOLS, PROCEDURE, booking, declare_hotel, statuses
from tests.support.procedures import declare, done

REPEATS = "    safe_to_repeat: true\n"


async def test_what_was_read_back_is_sent_for_the_proved_customer_with_its_key(company, hotel, ana):
    chat = await company.chat(ana)

    assert "Garden Suite" in await chat.say(CHANGE + ", I am guest ben.okafor")
    assert hotel.writes == []
    assert "has been carried out" in await chat.say("yes")

    (sent,) = hotel.writes
    assert (sent.path, sent.body) == ("/bookings/B-310/room", {"room": "garden", "guest": "ana.costa"})
    assert sent.headers["Idempotency-Key"] == done(company, ana)[0].key
    assert not any(request.headers["Cookie"] for request in hotel.received)


@pytest.mark.parametrize("where", ["", "    refusal: error.message\n"])
async def test_the_words_of_a_refusal_are_told_only_if_the_operator_says_where_they_are(company, hotel, ana, where):
    declare_hotel(company, hotel, where)
    hotel.mishaps["POST"] = [(422, {"error": {"message": "That room has just been taken."}})]

    reply = await company.told(ana, CHANGE, "yes")

    assert "refused" in reply
    assert ("just been taken" in reply) is bool(where)
    assert statuses(company, ana) == [ActionStatus.REFUSED]


@pytest.mark.parametrize("mishap", ["hang", (500, {}), (408, {}), (307, {})])
async def test_a_write_with_an_unknown_outcome_is_not_sent_again(company, hotel, ana, mishap):
    hotel.mishaps["POST"] = [mishap]

    reply = await company.told(ana, CHANGE, "yes")
    await company.later(minutes=5)

    assert "can't tell whether" in reply
    assert "already asked" in await company.told(ana, CHANGE)
    assert (len(hotel.writes), statuses(company, ana)) == (1, [ActionStatus.HELD])


async def test_a_tool_that_is_safe_to_repeat_is_sent_the_same_key_again(company, hotel, ana):
    declare_hotel(company, hotel, REPEATS)
    hotel.mishaps["POST"] = [(503, {})]

    assert "can't yet confirm" in await company.told(ana, CHANGE, "yes")
    await company.later(seconds=10)

    first, second = hotel.writes
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"]
    assert statuses(company, ana) == [ActionStatus.COMPLETED]


async def test_a_refused_repeat_is_not_taken_to_mean_that_nothing_was_done(company, hotel, ana):
    declare_hotel(company, hotel, REPEATS)
    hotel.mishaps["POST"] = [(503, {}), (409, {})]

    await company.told(ana, CHANGE, "yes")
    await company.later(seconds=10)

    assert statuses(company, ana) == [ActionStatus.HELD]


@pytest.mark.parametrize("status", [401, 429])
async def test_a_write_that_was_turned_away_is_tried_again(company, hotel, ana, status):
    hotel.mishaps["POST"] = [(status, {})]

    assert "hasn't gone through yet" in await company.told(ana, CHANGE, "yes")
    await company.later(seconds=10)

    assert statuses(company, ana) == [ActionStatus.COMPLETED]


async def confirmed_but_not_sent(company, person):
    chat = await company.chat(person)
    await chat.say(CHANGE)
    await chat.assistant.hear(chat.line, "yes", "last")
    await chat.assistant.settled()
    return chat


async def test_a_write_that_found_the_server_down_is_sent_when_it_is_back(company, hotel, ana):
    await confirmed_but_not_sent(company, ana)
    hotel.close()
    await company.later(seconds=1)
    assert statuses(company, ana) == [ActionStatus.QUEUED]

    hotel.open()
    await company.later(seconds=10)

    assert (len(hotel.writes), statuses(company, ana)) == (1, [ActionStatus.COMPLETED])


@pytest.mark.both_databases
async def test_a_write_whose_worker_died_is_left_to_staff(company, hotel, ana):
    await confirmed_but_not_sent(company, ana)
    with company.store.writing() as memory:
        memory.actions.attempt(company.tenant, memory.outbox.take().subject)

    await company.later(minutes=1)

    assert (hotel.writes, statuses(company, ana)) == ([], [ActionStatus.HELD])


async def test_a_write_in_a_restored_backup_is_left_to_staff(company, hotel, ana):
    await confirmed_but_not_sent(company, ana)
    with company.store.writing() as memory:
        memory.actions.hold_unfinished()

    await company.later(minutes=1)

    assert (hotel.writes, statuses(company, ana)) == ([], [ActionStatus.HELD])


async def test_a_write_whose_tool_was_removed_goes_nowhere_else(company, hotel, ana):
    await confirmed_but_not_sent(company, ana)
    declare(company, f"connector: {{url: '{hotel.url}/connector'}}")

    await company.later(seconds=1)
    await company.later(minutes=11)

    assert (hotel.writes, statuses(company, ana)) == ([], [ActionStatus.QUEUED])
    assert [matter.kind for matter in await company.application.desk.matters(company.rep())] == ["action_to_approve"]


async def test_a_merged_customers_write_carries_the_id_that_holds_the_record(company, hotel, ana):
    company.customer("Ana Silva")
    hotel.bookings = {"ana.silva": [booking("B-777")]}

    def merge(memory, scope):
        memory.customers.link(
            scope, memory.customers.known_as(company.tenant, "ana.silva"), decided_by="Sam", reason="same person"
        )

    company.write(ana, merge)
    await company.told(ana, CHANGE, "yes")

    assert [sent.body["guest"] for sent in hotel.writes] == ["ana.silva"]
    assert {one.query["customer"][0] for one in hotel.received if one.path == "/rooms"} == {"ana.silva"}


@pytest.mark.parametrize("words", ["I want a refund for my order", "I need a return label for my order"])
async def test_a_built_in_action_on_a_tools_record_becomes_a_task(company, hotel, ana, words):
    hotel.orders["ana.costa"] = [{"id": "A-100", "status": "delivered", "item": "Bathrobe", "total": 40}]
    tool = f"{{get: '{hotel.url}/orders', headers: {{Authorization: 'Bearer {{secret}}'}}}}"
    declare(company, f"actions: {{refund: , return_label: }}\nrecords: {{order: {{from: a}}}}\ntools: {{a: {tool}}}")

    await company.told(ana, words, "yes")
    assert statuses(company, ana) == [ActionStatus.WITH_STAFF]

    (task,) = await company.application.desk.matters(rep := company.rep())
    await company.application.desk.settle(rep, task.id, accept=True)
    assert statuses(company, ana) == [ActionStatus.COMPLETED]


@pytest.mark.parametrize(
    ("verdict", "sent", "status", "told"),
    [
        ({"accept": True, "done": True}, 1, ActionStatus.COMPLETED, "has been carried out"),
        ({"accept": True}, 2, ActionStatus.COMPLETED, "has been carried out"),
        ({"accept": False}, 1, ActionStatus.DECLINED, "was not carried out"),
    ],
)
async def test_staff_settle_an_unknown_outcome_and_the_customer_is_told(
    company, hotel, ana, verdict, sent, status, told
):
    hotel.mishaps["POST"] = [(502, {})]
    chat = await company.chat(ana)
    await chat.say(CHANGE)
    await chat.say("yes")
    (matter,) = await company.application.desk.matters(rep := company.rep())
    assert matter.may_be_marked_done
    assert "is not known" in matter.text

    await company.application.desk.settle(rep, matter.id, attempts=matter.attempts, **verdict)
    await company.later(seconds=1)

    assert (len(hotel.writes), statuses(company, ana)) == (sent, [status])
    assert any(told in event.text for event in chat.events[-2:])


@pytest.mark.parametrize("accept", [True, False])
async def test_a_decision_that_was_made_before_the_last_attempt_does_not_settle_it(company, hotel, ana, accept):
    declare(
        company,
        PROCEDURE.replace("    steps:", "    approval: true\n    steps:") + HTTP_TOOLS.replace("URL", hotel.url),
    )
    hotel.mishaps["POST"] = [(502, {})]
    await company.told(ana, CHANGE, "yes")
    desk, rep = company.application.desk, company.rep()
    (seen_by_both,) = await desk.matters(rep)
    await desk.settle(rep, seen_by_both.id, accept=True)
    await company.later(seconds=1)

    with pytest.raises(Conflict, match="has been sent since"):
        await desk.settle(rep, seen_by_both.id, accept=accept)
    await company.later(seconds=1)

    assert (len(hotel.writes), statuses(company, ana)) == (1, [ActionStatus.HELD])
