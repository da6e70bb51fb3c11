"""Procedures that an operator writes."""

import pytest

from memory.procedures.runs import Origin, RunStatus
from tests.support.procedures import declare, done

FILE = """
records:
  order: {fields: [paid_with, wallet]}
  booking: {words: [reservation, table], fields: [guests]}
procedures:
  exchange:
    description: Exchange items for other variants
    examples: [I want to exchange an item, Swap the item for another size]
    steps:
      - {slot: order, type: record}
      - require: order.status == "delivered"
        otherwise: Only a delivered order can be exchanged.
      - {slot: items, type: items}
      - slot: new
        each: items
        options: item.variants
        ask: What would you like in place of {item}?
      - slot: payment
        options: order.wallet
        same: order.paid_with
        ask: How shall we settle the difference?
      - do: exchange
        with: {new: new.id, payment: payment.id}
        confirm: exchange {new}
  move_booking:
    description: Move a booking
    examples: [Move my booking, Change the day of my reservation]
    steps:
      - {slot: booking, type: record}
      - {slot: day, type: date, ask: "Which day?", check: days_until(day) > 0, otherwise: That day is past.}
      - {slot: guests, type: number, ask: "For how many people?", default: booking.guests}
      - if: guests > 8
        then:
          - hand_over: For a party of {guests}, our events team takes over.
      - do: move_booking
        confirm: move {booking} to {day}
  claim:
    description: File a claim
    examples: [I want to file a claim, Make a claim for damage]
    steps:
      - slot: cause
        ask: What caused it?
        choices: {water: [leak, flood], fire: , theft: [stolen, burglary]}
        when:
          theft:
            - ask: Have you told the police?
              no:
                - end: Please tell the police first.
      - {slot: day, type: date, ask: "When did it happen?"}
      - {slot: cost, type: amount, ask: "What will it cost?", help: A rough figure for the repair is enough.}
      - {slot: role, type: text, ask: "What is your role there?", default: facts.role}
      - do: claim
        approval: cost > 500
        confirm: file a claim for {cost}
"""
SHIRTS = [
    {"id": "red-m", "options": {"color": "red", "size": "M"}, "price": 20},
    {"id": "blue-m", "options": {"color": "blue", "size": "M"}, "price": 21},
    {"id": "blue-l", "options": {"color": "blue", "size": "L"}, "price": 22},
    {"id": "red-l", "options": {"color": "red", "size": "L"}, "price": 19},
    {"id": "green-m", "options": {"color": "green", "size": "M"}, "price": 20, "available": False},
]
SPEAKERS = [
    {"id": "dry", "options": {"battery": "20 hours", "waterproof": "no"}},
    {"id": "wet", "options": {"battery": "10 hours", "waterproof": "yes"}},
]
ORDER = {
    "kind": "order",
    "id": "W-1001",
    "status": "delivered",
    "items": [
        {"name": "T-Shirt", "options": {"color": "red", "size": "M"}, "fields": {"variants": SHIRTS}},
        {
            "name": "Bluetooth Speaker",
            "options": {"battery": "10 hours", "waterproof": "no"},
            "fields": {"variants": SPEAKERS},
        },
    ],
    "fields": {
        "paid_with": "visa",
        "wallet": [
            {"id": "visa", "name": "Visa card ending 4242"},
            {"id": "gift", "name": "gift card"},
            {"id": "paypal", "name": "PayPal"},
        ],
    },
}
BOOKING = {"kind": "booking", "id": "B-310", "date": "2027-03-12", "fields": {"guests": 2}}


@pytest.fixture
def ana(company):
    declare(company, FILE)
    return company.customer(records=[ORDER, BOOKING])


def runs(company, person, chat):
    return company.read(person, lambda memory, scope: memory.runs.in_conversation(scope, chat.line.conversation))


@pytest.mark.parametrize(
    ("words", "new", "payment"),
    [
        (["I'd like to exchange the shirt for a blue one, use my gift card"], ["blue-m"], "gift"),
        (["can you swap my red t-shirt for a size up", "same card"], ["red-l"], "visa"),
        (["can I get a blue one instead of the shirt?", "visa"], ["blue-m"], "visa"),
        (["exchange the shirt please", "large and blue", "paypal"], ["blue-l"], "paypal"),
        (["exchange the shirt for the cheapest one", "the one ending in 4242"], ["red-l"], "visa"),
        (["swap the shirt for a large and the speaker for a waterproof one", "2"], ["red-l", "wet"], "gift"),
        (["swap the shirt for a blue one", "visa", "sorry, make it a large"], ["blue-l"], "visa"),
        (["swap the shirt for a blue one", "visa", "actually use paypal"], ["blue-m"], "paypal"),
        (["I was wondering if I could trade in the shirt for a blue one", "the Visa card"], ["blue-m"], "visa"),
        (["I got the red shirt but meant to get the blue. Can you swap it?", "paypal"], ["blue-m"], "paypal"),
        (["swap the shirt from the order with the speaker for a large", "gift card"], ["red-l"], "gift"),
        (["swap the shirt for a green one", "blue then", "gift card"], ["blue-m"], "gift"),
        (
            ["swap the shirt for a blue one", "visa", "I also want to swap the speaker for the 20 hour one"],
            ["blue-m", "dry"],
            "visa",
        ),
        (["swap the shirt for a blue one", "how long do I have to return something?", "paypal"], ["blue-m"], "paypal"),
    ],
)
async def test_what_is_done_is_what_was_asked_for_in_whatever_order(company, ana, words, new, payment):
    await company.told(ana, *words, "yes")

    assert [one.arguments for one in done(company, ana)] == [{"new": new, "payment": payment}]


async def test_the_read_back_names_the_slots_that_its_author_left_out(company, ana):
    reply = await company.told(ana, "exchange the shirt for a blue one with paypal")

    assert "the T-Shirt for blue, size M, 21.00" in reply and "payment: PayPal" in reply


async def test_a_variant_that_cannot_be_had_is_said_so(company, ana):
    assert "isn't available" in await company.told(ana, "swap the shirt for a green one")


async def test_a_condition_refuses_in_the_operators_words(company):
    declare(company, FILE)
    ana = company.customer(records=[{**ORDER, "status": "pending"}])

    assert "Only a delivered order can be exchanged." in await company.told(ana, "I want to exchange the shirt")


async def test_an_own_kind_of_record_gives_defaults_and_the_booked_day(company, ana):
    chat = await company.chat(ana)

    reply = await chat.say("Could you move my reservation to a week later?")
    await chat.say("yes")

    assert "booking B-310 (12 March) to Friday 19 March (guests: 2)" in reply
    assert done(company, ana)[0].arguments == {"day": "2027-03-19", "guests": 2}


@pytest.mark.parametrize(
    "words",
    ["I'm away that week, any chance we could come another day?", "can't do the 12th any more, can we reschedule"],
)
async def test_a_request_in_none_of_the_examples_words_is_known_by_its_meaning(company, ana, words):
    assert "Friday 26 March" in await company.told(ana, words, "26th")


async def test_agreeing_to_something_that_was_not_read_back_is_no_yes(company, ana):
    await company.told(ana, "move my booking to 20 March", "evening is fine")

    assert done(company, ana) == []


async def test_a_slots_help_is_given_and_the_question_put_again(company, ana):
    reply = await company.told(ana, "I want to file a claim, we had a flood on 2 February", "what cost do you mean?")

    assert reply == "A rough figure for the repair is enough.\nWhat will it cost?"


async def test_a_record_is_picked_by_its_month(company):
    declare(company, FILE)
    ana = company.customer(records=[BOOKING, {**BOOKING, "id": "B-420", "date": "2027-04-09"}])

    assert "B-420" in await company.told(ana, "I need to move my booking", "the April one", "16 April")


async def test_telling_of_what_was_done_starts_nothing(company, ana):
    reply = await company.told(ana, "just letting you know the claim for the flood should be $300, I sent it by post")

    assert "When did" not in reply and "What caused" not in reply


async def test_a_value_that_fails_its_check_is_asked_for_again_with_the_reason(company, ana):
    reply = await company.told(ana, "I need to move my booking", "3 January 2020")

    assert reply == "That day is past.\nWhich day?"


async def test_a_branch_hands_over_with_what_was_collected(company, ana):
    chat = await company.chat(ana)

    assert "For a party of 12" in await chat.say("move my booking to 20 March, for 12 people")
    (run,) = runs(company, ana, chat)
    assert run.status is RunStatus.HANDED_OVER
    assert [(slot.name, slot.origin) for slot in run.slots[1:]] == [("day", Origin.REQUEST), ("guests", Origin.REQUEST)]


async def test_slots_come_from_the_request_and_from_memory_and_only_the_rest_is_asked(company, ana):
    await company.told(ana, "I'm the store manager")
    chat = await company.chat(ana)

    assert await chat.say("I want to file a claim, we had a flood on 2 February") == "What will it cost?"
    reply = await chat.say("about $1,200")

    assert "claim for 1200.00" in reply and "cause: water" in reply and "role: store manager" in reply
    assert runs(company, ana, chat)[0].slots[-1].origin is Origin.MEMORY
    assert "needs approval" in await chat.say("yes")


async def test_an_answer_in_their_own_words_takes_its_branch(company, ana):
    reply = await company.told(ana, "I need to make a claim", "someone broke in and took the laptop", "not yet")

    assert reply.startswith("Please tell the police first.")


async def test_a_slot_that_is_called_wrong_is_asked_for_again(company, ana):
    assert await company.told(ana, "move my booking to 20 March", "no, wrong day") == "Which day?"


async def test_a_change_of_mind_at_any_question_does_nothing(company, ana):
    chat = await company.chat(ana)
    await chat.say("I want to file a claim")

    assert "dropped" in await chat.say("never mind, forget it")
    assert runs(company, ana, chat)[0].status is RunStatus.DROPPED


@pytest.mark.parametrize(
    ("words", "is_asked_for"),
    [
        ("please lock my card", True),
        ("can i freeze the card", True),
        ("unblock my card", False),
        ("don't block my card", False),
        ("Why was my card blocked?", False),
    ],
)
async def test_an_action_in_the_short_form_is_started_only_by_a_request_for_it(company, words, is_asked_for):
    declare(company, "actions: {freeze_card: {label: freeze your card, examples: [Freeze my card, Block my card]}}")

    assert ("Shall I freeze your card?" in await company.told(company.customer(), words)) is is_asked_for


async def test_a_read_back_has_no_brackets_within_brackets(company):
    declare(company, FILE)
    other = {"kind": "order", "id": "W-1002", "status": "delivered", "item": "kettle"}

    reply = await company.told(company.customer(records=[ORDER, other]), "swap the shirt for a blue one", "paypal")

    assert reply.endswith("(order W-1001, the T-Shirt and Bluetooth Speaker; payment: PayPal)?")
