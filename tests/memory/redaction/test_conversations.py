"""What redaction makes of a message, given the conversation and the customer."""

import pytest

from memory.conversations.events import Author
from memory.redaction.redact import redact

QUESTION = "Any update on my problem?"
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
LIKE_A_CARD = "4012888888881881"


def said(chat):
    return [event.text for event in chat.events if event.author is Author.CUSTOMER]


def is_verified(chat):
    return any(event.kind == "verified" for event in chat.events)


async def awaiting_code(company, person):
    call = await company.call(person.phone)
    await call.say(QUESTION)
    return call, (await company.codes.next())[1]


@pytest.mark.parametrize(
    ("question", "said", "kept"),
    [
        ("I've removed part of that. Please never give passwords or card numbers on a call.", "kettle broken", None),
        ("Please never give passwords or card numbers here. What went wrong?", "kettle broken", None),
        ("No escriba nunca aquí contraseñas ni números de tarjeta.", "hervidor roto", None),
        ("Don't share your PIN with anyone.", "55012", None),
        ("Never give your password, but what is your PIN?", "7306", "[PIN removed]"),
        ("Please never give passwords here.", "my password is marigold", "my password is [password removed]"),
    ],
)
def test_a_warning_against_giving_a_secret_asks_for_none(question, said, kept):
    assert redact(said, question=question).text == (kept or said)


async def test_an_awaited_code_proves_from_anywhere_in_a_sentence_and_is_not_stored(company):
    sentences = [
        "Sorry for the wait, my daughter says {typed} came through on the kitchen tablet",
        "For order 55012, {typed}, and please hurry",
        "the number about my order is {typed}",
        "so it reads the one {spoken} if I see right",
        "{typed} or maybe 000000",
    ]
    for number, sentence in enumerate(sentences):
        call, code = await awaiting_code(company, company.customer(f"Person {WORDS[number]}"))
        spoken = " ".join(WORDS[int(digit)] for digit in code)

        await call.say(sentence.format(typed=code, spoken=spoken))

        assert is_verified(call), sentence
        assert "[code removed]" in said(call)[-1] and not any(code in text or spoken in text for text in said(call))


async def test_wrong_codes_in_sentences_count_and_order_numbers_lock_nobody_out(company):
    guesser, code = await awaiting_code(company, company.customer())
    replies = [await guesser.say(f"I believe {(int(code) + n) % 10**6:06} ought to work") for n in range(1, 6)]
    assert "isn't right" in replies[0] and "too many" in replies[-1]

    call, code = await awaiting_code(company, company.customer("Ben Okafor"))
    orders = [f"my order is {(int(code) + n) % 10**6:06}" for n in range(1, 7)]
    for order in orders:
        await call.say(order)
    await call.say(code)

    assert said(call)[1:-1] == orders and is_verified(call)


async def test_a_list_of_order_numbers_is_no_way_to_try_many_codes(company):
    call, code = await awaiting_code(company, company.customer())

    await call.say("my orders are " + ", ".join(f"{(int(code) - n) % 10**6:06}" for n in range(20, -1, -1)))

    assert not is_verified(call)


@pytest.mark.both_databases
async def test_the_numbers_of_a_customers_own_records_stay_and_a_strangers_go(company):
    orders = [{"kind": "order", "id": f"ORD-{number}"} for number in (4012, 8888, 1881, 447190)]
    ana = company.customer(records=[{"kind": "order", "id": "A-1", "tracking": LIKE_A_CARD}, *orders])
    messages = [f"What about {LIKE_A_CARD}?", "Cancel 4012 8888 8888 1881", "The code is 447190"]
    hers, claimed = await company.chat(ana), await company.call(ana.phone)

    for message in messages:
        await hers.say(message)
        await claimed.say(message)
    await hers.say("My PIN is 4012")

    assert said(hers) == [*messages, "My PIN is [PIN removed]"]
    assert [text for text in said(claimed) if " removed]" not in text] == []


async def test_a_customer_who_types_a_marker_is_not_told_that_anything_was_removed(company):
    chat = await company.chat()

    typed = await chat.say("My dishwasher shows [filter removed] and will not start")
    given = await chat.say("My card is 4111 1111 1111 1111")

    assert "removed part" not in typed and "removed part" in given
    assert [event.redacted for event in chat.events if event.author is Author.CUSTOMER] == [False, True]


async def test_a_message_counts_as_redacted_once_the_next_shows_that_it_held_half_a_secret(company):
    chat = await company.chat()

    await chat.say("4111 1111")
    await chat.say("1111 1111")

    theirs = [(event.text, event.redacted) for event in chat.events if event.author is Author.CUSTOMER]
    assert theirs == [("[card number removed]", True)] * 2
