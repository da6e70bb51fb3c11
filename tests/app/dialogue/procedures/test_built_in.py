"""What the product's own procedures do with parts of an order, addresses and days."""

from contextlib import closing

import pytest

from memory.conversations.events import Channel
from memory.records.connector import signing_secret
from tests.doubles.connector import CompanySystem
from tests.support.procedures import declare, done, part_of, record_of

HOME = {
    "kind": "order",
    "id": "ORD-7001",
    "status": "delivered",
    "item": "Toaster, Desk Lamp, Mug ×4 and 2 more",
    "total": 950,
    "items": [
        {"name": "Toaster", "price": 40},
        {"name": "Desk Lamp", "price": 30},
        {"name": "Mug", "price": 5, "quantity": 4},
        {"name": "Cushion", "price": 20, "options": "colour: blue"},
        {"name": "Cushion", "price": 40, "options": "colour: red"},
        {"name": "Sofa", "price": 800},
    ],
}
GRILL = {"kind": "order", "id": "ORD-7002", "status": "pending", "item": "Gas Grill", "total": 300}
VISIT = {"kind": "installation", "id": "INS-1", "date": "2027-03-15"}
PLAN = {"kind": "subscription", "id": "SUB-1", "plan": "Starter", "status": "active"}


@pytest.fixture
def ana(company):
    return company.customer(records=[HOME, GRILL, VISIT, PLAN])


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ("Please refund only the toaster, the other things are fine", {"Toaster": 1}),
        ("I'd like a refund for the lamp and the toaster", {"Toaster": 1, "Desk Lamp": 1}),
        ("refund two of the mugs please", {"Mug": 2}),
        ("I love the sofa. I want a refund for the toaster though", {"Toaster": 1}),
        ("I want a refund for the toaster, I'm keeping the lamp and the sofa", {"Toaster": 1}),
        ("can I get a refund for the couch", {"Sofa": 1}),
        ("refund everything but the sofa and the mugs", {"Toaster": 1, "Desk Lamp": 1, "Cushion": 1}),
    ],
)
async def test_a_refund_is_for_the_items_that_were_named(company, ana, words, part):
    await company.told(ana, words, "yes")

    assert [part_of(one) for one in done(company, ana)] == [part]
    assert record_of(company, ana, "ORD-7001").status == "delivered"


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        (["refund the blue cushion"], "20.00"),
        (["I want a refund for the cheaper of the two cushions"], "20.00"),
        (["I want a refund for the cushion", "the red one"], "40.00"),
        (["I want a refund for the cushion", "both"], "60.00"),
        (["refund the toaster", "and the lamp too"], "70.00"),
        (["refund the toaster", "no sorry, I meant the lamp"], "30.00"),
        (["refund the toaster and the lamp", "actually I'll keep the lamp"], "40.00"),
        (["refund the toaster and the lamp", "yes but not the toaster"], "30.00"),
        (["I want a refund for ORD-7001", "only the sofa"], "800.00"),
        (["refund the mugs", "just one of them"], "5.00"),
        (["The sofa and the lamp are very good. Half of the mugs are chipped. Could you refund those?"], "10.00"),
        (["refund two of the mugs", "sorry, make it 3"], "15.00"),
        (["refund the toaster and the lamp", "take the lamp off"], "40.00"),
        (["all but one of the mugs are chipped, please refund them"], "15.00"),
        (["my toaster burns the bread", "I want a refund"], "40.00"),
    ],
)
async def test_the_read_back_follows_each_detail(company, ana, words, amount):
    assert f"Shall I refund {amount} for " in await company.told(ana, *words)
    assert done(company, ana) == []


async def test_a_part_that_cannot_be_made_out_is_asked_for_and_never_taken_for_the_whole(company, ana):
    chat = await company.chat(ana)

    assert "Which of the items" in await chat.say("I want a refund for one of the things in ORD-7001")
    assert "Shall I refund 70.00" in await chat.say("1 and 2")


@pytest.mark.both_databases
async def test_an_item_is_refunded_once_and_the_rest_can_still_be(company, ana):
    await company.told(ana, "refund the toaster", "yes")

    assert "already asked" in await company.told(ana, "I want a refund for the toaster")
    assert "Shall I refund 910.00" in await company.told(ana, "I want a refund for ORD-7001")
    await company.told(ana, "refund the lamp", "yes")
    tasks = [task.text for task in await company.application.desk.matters(company.rep())]
    assert sorted(tasks) == [
        "Refund ORD-7001, only 1 × Desk Lamp, worth 30.00",
        "Refund ORD-7001, only 1 × Toaster, worth 40.00",
    ]


@pytest.mark.parametrize(
    "words", ["refund the toaster, the lamp's fine", "the toaster is broken so refund that, the rest is fine"]
)
async def test_what_is_called_fine_is_not_refunded(company, ana, words):
    await company.told(ana, words, "yes")

    assert [part_of(one) for one in done(company, ana)] == [{"Toaster": 1}]


async def test_a_second_request_that_names_no_order_is_served_too(company, ana):
    await company.told(ana, "Refund the toaster. Cancel the pending one.", "yes", "yes")

    assert [one.action for one in done(company, ana)] == ["refund", "cancel_order"]


async def test_after_an_erasure_staff_still_see_which_item_and_the_order_is_not_refunded_again(company, ana):
    await company.told(ana, "refund the toaster", "yes")
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    assert "already been a refund" in await company.told(ana, "I want a refund for ORD-7001")
    (task,) = await company.application.desk.matters(company.rep())
    assert "only 1 × Toaster" in task.text


@pytest.mark.parametrize("knows_items", [False, True])
async def test_a_connector_is_sent_a_part_only_if_it_knows_parts(company, knows_items):
    ana = company.customer()
    with closing(CompanySystem()) as system:
        with company.store.reading() as memory:
            system.secret = signing_secret(memory.tx.secret, company.tenant.tenant)
        system.records["ana.costa"] = [HOME]
        declare(company, f"actions: {{refund: }}\nconnector: {{url: '{system.url}', items: {knows_items}}}")
        chat = await company.chat(ana)

        reply = await chat.say("refund only the toaster")
        await chat.say("yes")

    assert ("only do that for a whole order" in reply) is not knows_items
    assert [[item["name"] for item in sent["items"]] for sent in system.received] == [["Toaster"]] * knows_items


@pytest.mark.parametrize(
    ("words", "day"),
    [
        (["Can you move my installation to a week later?"], 22),
        (["I need to reschedule my installation", "push it back two days"], 17),
        (["please move my visit to the Thursday after"], 18),
        (["can we push the install back three days?"], 18),
        (["move my install to Wednesday 17 March", "no, I can't do Wednesday. Thursday 18 March"], 18),
        (["move my install a week later", "no, make it the day before"], 14),
    ],
)
async def test_a_week_later_counts_from_the_booked_day(company, ana, words, day):
    await company.told(ana, *words, "yes")

    assert record_of(company, ana, "INS-1").date.day == day


async def test_an_order_that_has_not_shipped_is_cancelled_once_staff_have_done_it(company, ana):
    chat, rep, desk = await company.chat(ana), company.rep(), company.application.desk

    assert "Shall I cancel order ORD-7002" in await chat.say("please cancel my order")
    assert "isn't done yet" in await chat.say("yes")
    await desk.settle(rep, (await desk.matters(rep))[0].id, accept=True)
    assert record_of(company, ana, "ORD-7002").status == "cancelled"


@pytest.mark.parametrize(
    "words",
    [
        "cancel my subscription",
        "and the grill",
        "am I still signed up to that plan?",
        "don't cancel my order",
        "Why was my order cancelled?",
        "how do I cancel an order?",
        "I cancelled the grill yesterday, did it go through?",
        "I need to change my email address",
        "please change my password",
        "please send the grill soon",
        "We had wanted to cancel the grill order. Please do not cancel it.",
        "Could you send me the tracking link for the grill",
    ],
)
async def test_words_that_are_only_near_a_procedure_start_none(company, ana, words):
    reply = await company.told(ana, words)

    assert not any(
        word in reply for word in ("Shall I", "sounds like", "Which address", "What would you like", "Which plan")
    )


@pytest.mark.parametrize(
    "words",
    [
        ["please send the grill to 12 Elm Street, Suite 4, Austin, TX 78701 instead"],
        ["send the grill to 21 Elm Street, Suite 4, Austin, TX 78701 instead", "no, 12 not 21"],
        ["Please deliver ORD-7002 here:\n\n12 Elm Street\nSuite 4\nAustin, TX 78701\n\nThank you"],
        ["change where my order is going", "12 Elm Street Suite 4 in Austin, TX, zip code 78701"],
        ["I need to change the delivery address", "12 elm street suite 4 austin texas 78701"],
        ["change the address on ORD-7002 to 12 Elm Street, Suite 4", "Austin, TX 78701"],
        ["change the address on my order to 12 Elm Street, Suite 9, Austin, TX 78701", "no, it's suite 4"],
        ["send the grill to 21 Elm Street, Suite 4, Austin, TX 78701 instead", "sorry, it's 12 Elm Street"],
        ["I've moved to 12 Elm Street, Suite 4, Austin, TX 78701", "can you change the address on my order?"],
    ],
)
async def test_an_address_is_taken_wherever_and_however_it_was_said(company, ana, words):
    await company.told(ana, *words, "yes")

    assert record_of(company, ana, "ORD-7002").ship_to == "12 Elm Street, Suite 4, Austin, TX 78701"


async def test_an_address_that_lacks_its_state_is_not_sent_without_it(company, ana):
    chat = await company.chat(ana)

    assert "rest of it" in await chat.say("send my order to 12 Elm Street, Austin 78701 instead")
    assert "12 Elm Street, Austin, TX 78701?" in await chat.say("Texas")


async def test_forgetting_an_address_takes_it_out_of_the_ledger_too(company, ana):
    chat = await company.chat(ana)
    for words in ("I need to change the delivery address", "12 Zanzibar Street, Austin, TX 78701", "yes"):
        await chat.say(words)
    said = next(event for event in chat.events if event.text.startswith("12 Zanzibar"))

    company.write(ana, lambda memory, scope: memory.erasure.items(scope, [said.id]))

    assert "Zanzibar" not in repr(company.read(ana, lambda memory, scope: memory.actions.all(scope)))
    assert "Zanzibar" not in repr(chat.events)


async def test_a_cancellation_that_they_made_themselves_is_checked_on_the_record(company, ana):
    assert "pending" in await company.told(ana, "I cancelled the grill last night, just making sure that worked")


@pytest.mark.parametrize(
    "words", ["I'd like a refund of 10 dollars for the toaster", "I want $15 back for the toaster"]
)
async def test_a_smaller_sum_is_not_widened_to_the_price(company, ana, words):
    reply = await company.told(ana, words)

    assert "another amount" in reply and "Shall I refund" not in reply


async def test_being_content_turns_an_offer_of_a_person_down(company, ana):
    assert "team" not in await company.told(ana, "Do you sell hammocks?", "that's fine, thanks")


async def test_an_exchange_and_a_change_of_plan_in_one_message_are_both_served(company, ana):
    chat = await company.chat(ana)

    first = await chat.say("Can you swap the lamp for the brass one, and also upgrade my plan to Kitchen Pro?")
    second = await chat.say("yes")
    await chat.say("yes")

    assert "Desk Lamp" in first and "“the brass one”" in first and "“Kitchen Pro”" in second
    assert [one.arguments for one in done(company, ana)] == [{"instead": "the brass one"}, {"plan": "Kitchen Pro"}]


async def test_requests_begun_in_chat_go_on_by_phone_with_nothing_asked_again(company, ana):
    chat = await company.chat(ana)
    await chat.say("Refund the toaster, and move my installation to 22 March")
    await chat.say("add the lamp as well")
    await chat.end()
    call = await company.chat(ana, Channel.PHONE)

    assert "Shall I refund 70.00" in await call.say("yes let's carry on")
    assert "22 March" in await call.say("yes")


async def test_a_yes_counts_only_while_the_amount_is_the_one_that_was_read_back(company, ana):
    chat = await company.chat(ana)
    await chat.say("refund the grill")
    dearer = record_of(company, ana, "ORD-7002").model_copy(update={"total": 350})
    company.write(ana, lambda memory, scope: memory.records.put(scope, dearer))

    assert "Shall I refund 350.00" in await chat.say("yes")
    assert done(company, ana) == []
