import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn

from memory.redaction.awaited_codes import candidates, without
from memory.redaction.digits import runs
from memory.redaction.redact import redact

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def digits(length):
    return st.text("0123456789", min_size=length, max_size=length)


@st.composite
def cards(draw):
    prefix, length = draw(st.sampled_from([("4", 16), ("51", 16), ("2221", 16), ("37", 15), ("6011", 16)]))
    body = prefix + draw(digits(length - len(prefix) - 1))
    return body + luhn.calc_check_digit(body)


def in_fours(separator):
    return lambda number: separator.join(re.findall(".{1,4}", number))


def aloud(number):
    return " ".join(WORDS[int(digit)] for digit in number)


renderings = st.sampled_from([str, in_fours(" "), in_fours("-"), in_fours(", "), ", ".join, aloud])


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("forty-one eleven", "4111"),
        ("double five oh triple two", "550222"),
        ("oh seven, um, nine", "079"),
        ("four thousand one hundred and eleven", "4111"),
        ("forty two hundred", "4200"),
        ("twenty zero five", "2005"),
        ("six for two", "642"),
        ("treinta y cuatro, dieciséis, once", "341611"),
        ("cuatro mil ochocientos veintiuno", "4821"),
        ("４１ double 1", "4111"),
    ],
)
def test_digits_are_read_however_a_caller_says_them(said, value):
    assert [run.value for run in runs(f"Oh, it is {said} and that is all")] == [value]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Charge 4111 1111 1111 1111 for it", "Charge [card number removed] for it"),
        ("use 4111 1111 1111 1112 please", "use [card number removed] please"),
        ("my visa is 41111111111", "my visa is [card number removed]"),
        ("4242424242424242 12/28 123", "[card number removed] [expiry date removed] [security code removed]"),
        (
            "card 378282246310005, expires March 2029, CVC: 1234",
            "card [card number removed], expires [expiry date removed], CVC: [security code removed]",
        ),
        ("forty-one eleven eleven eleven eleven eleven eleven eleven", "[card number removed]"),
        ("the digits on the back are one two three", "the digits on the back are [security code removed]"),
        ("The PIN for my card is 4821.", "The PIN for my card is [PIN removed]."),
        ("I changed my pin to 9090", "I changed my pin to [PIN removed]"),
        ("4821 is my pin", "[PIN removed] is my pin"),
        ("refund to GB82 WEST 1234 5698 7654 32 please", "refund to [bank number removed] please"),
        ("de89370400440532013000 is where it goes", "[bank number removed] is where it goes"),
        ("IBAN: GB82 WEST 1234 5698 7654 33", "IBAN: [bank number removed]"),
        (
            "sort code 20-00-00, account number 55779911",
            "sort code [bank number removed], account number [bank number removed]",
        ),
        ("routing 021000021 acct 123456789", "routing [bank number removed] acct [bank number removed]"),
        ("it's 536-22-8726", "it's [identity number removed]"),
        ("my social is 536228726", "my social is [identity number removed]"),
        ("passport no. X1234567, thanks", "passport no. [identity number removed], thanks"),
        ("NI number AB 12 34 56 C", "NI number [identity number removed]"),
        ("my password is Tr0ub4dor&3", "my password is [password removed]"),
        ("my password is swordfish and it fails", "my password is [password removed] and it fails"),
        ("the password for the router is 'open sesame'", "the password for the router is '[password removed]'"),
        ("my passphrase is correct horse battery staple", "my passphrase is [password removed]"),
        (
            "password is capital B, a, n, j, o, four two. Can you check?",
            "password is [password removed]. Can you check?",
        ),
        ("user ana password hunter2", "user ana password [password removed]"),
        ("I reset my password to Spring2027! but no luck", "I reset my password to [password removed] but no luck"),
        ("my login is ana@example.com / Passw0rd!", "my login is ana@example.com / [password removed]"),
        ("for order 1001 4111 1111 1111 1111", "for order 1001 [card number removed]"),
        ("hunter2 is my password", "[password removed] is my password"),
        ("DB_PASSWORD=s3cret", "DB_PASSWORD=[password removed]"),
        ("postgres://app:s3cret@db/main fails", "postgres://app:[password removed]@db/main fails"),
        ("I use sk_" + "test_a1B2c3D4e5F6g7H8 there", "I use [key removed] there"),
        ("my api key is 9f8e7d6c5b4a39281706", "my api key is [key removed]"),
        ("Authorization: Bearer abc123def456", "Authorization: Bearer [key removed]"),
        ("https://example.com/hook?token=abcdefgh12&v=2", "https://example.com/hook?token=[key removed]&v=2"),
        ("try q7Lm2Xv9Rt4Kp8Zs1Wd6Hn3Bc5Yf0JgA now", "try [key removed] now"),
        ("the verification code is 482 913", "the verification code is [code removed]"),
        ("the code you sent me is 4829", "the code you sent me is [code removed]"),
        ("my code is four eight two nine one three", "my code is [code removed]"),
    ],
)
def test_a_secret_goes_and_the_sentence_stays(said, kept):
    assert redact(said).text == kept


@pytest.mark.parametrize(
    "said",
    [
        "My order number is 4532015112830366",
        "order 112-4455667-1234567 and ORD-1001",
        "call me on +44 20 7946 0958 or 415 555 0143",
        "error code 401233",
        "The oven shows a fault and the code is 401233",
        "I'm on version 4.12.2031 since 2027-03-14",
        "You charged my card $1299.00 on 03/14",
        "you charged my card 12500 dollars",
        "tracking 9400 1118 9922 3197 4284 90, or 1Z999AA10123456784",
        "the IMEI is 356938035643809",
        "the card ending in 4242 was declined",
        "my card expires 12/28",
        "my account number is 88231907",
        "the gate code is 4471",
        "login fails, the browser is Firefox120",
        "do you deliver to PIN code 560001?",
        "my password is not working",
        "I reset the password",
        "I reset my password 3 times",
        "my password is incorrect, it says",
        "the password was changed yesterday",
        "my password is 12 characters long",
        "the password is case sensitive",
        "send the password to ana@example.com",
        "I forgot my PIN 2 days ago",
        "my API key is invalid since the rotation",
        "the token expired with error 401",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 broke it",
        "request 123e4567-e89b-12d3-a456-426614174000 failed",
    ],
)
def test_what_support_needs_to_know_is_spared(said):
    assert redact(said).text == said


@pytest.mark.parametrize(
    ("earlier", "question", "said", "kept"),
    [
        ("my password is", "", "hunter2", "[password removed]"),
        ("my PIN is", "Sorry, could you say more?", "four eight two one", "[PIN removed]"),
        ("", "What is the CVV?", "it's 123", "it's [security code removed]"),
        ("", "Thanks. And your password?", "swordfish", "[password removed]"),
        ("", "Could you read me the card number?", "4111 1111", "[card number removed]"),
        ("my card is [card number removed]", "", "1111 1111", "[card number removed]"),
        ("[card number removed]", "", "12/28", "[expiry date removed]"),
        ("[card number removed]", "What is your order number?", "55012", "55012"),
        ("I forgot my password", "", "E4417", "E4417"),
        ("I forgot my PIN", "", "55012", "55012"),
        ("", "Have you tried resetting your password?", "Tuesday", "Tuesday"),
        ("", "What is your password?", "I don't remember", "I don't remember"),
        ("", "What is wrong with your password?", "Keeps failing", "Keeps failing"),
        ("", "What does the password page say?", "Server busy", "Server busy"),
        ("I will send my password in the next message", "", "swordfish", "[password removed]"),
        ("here's my API key", "", "9f8e7d6c5b4a3928", "[key removed]"),
        ("my password fails", "", "Zebra!9981", "[password removed]"),
        ("my card is [card number removed]", "Which order is it?", "1111 1111", "[card number removed]"),
        ("use [card number removed]", "", "and the code is 737", "and the code is [security code removed]"),
        ("", "Which error code do you see?", "the code is 401233", "the code is 401233"),
    ],
)
def test_a_bare_value_is_judged_by_what_came_before(earlier, question, said, kept):
    redacted = redact(said, earlier=earlier, question=question)

    assert (redacted.text, redacted.earlier) == (kept, None)


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (
            "it starts 4242 4242",
            "and ends 4242 4242",
            ("it starts [card number removed]", "and ends [card number removed]"),
        ),
        ("GB82 WEST 1234", "5698 7654 32", ("[bank number removed]", "[bank number removed]")),
    ],
)
def test_two_parts_that_check_out_together_go_together(first, second, kept):
    redacted = redact(second, earlier=redact(first).text, question="What is your order number?")

    assert (redacted.earlier, redacted.text) == kept


def test_a_password_that_is_named_afterwards_is_taken_out_of_the_stored_message():
    assert redact("that's my password", earlier="hunter2").earlier == "[password removed]"


@seeded
@given(cards(), renderings, st.sampled_from(["{}", "Please bill {} today", "my card is {}.", "Hi,\n{}\nThanks"]))
def test_any_card_number_goes_however_it_is_written(card, render, sentence):
    assert redact(sentence.format(render(card))).text == sentence.format("[card number removed]")


@seeded
@given(cards(), renderings, st.sampled_from([4, 8, 12]))
def test_a_card_number_in_two_messages_goes_from_both(card, render, cut):
    stored = redact(f"here it comes {render(card[:cut])}").text

    redacted = redact(render(card[cut:]), earlier=stored)

    assert (redacted.earlier, redacted.text) == ("here it comes [card number removed]", "[card number removed]")


@seeded
@given(
    st.sampled_from(["order", "my phone number is", "tracking number:", "error"]), st.integers(4, 20).flatmap(digits)
)
def test_any_number_that_is_named_as_harmless_stays(name, number):
    assert redact(f"{name} {number}").text == f"{name} {number}"


fragments = st.sampled_from(
    [
        *["my password is", "pin", "card", "cvv", "code", "token:", "order", "iban", "exp", "is my password", "and"],
        *[
            "4111 1111",
            "4111111111111111",
            "123",
            "12/28",
            "double five",
            "hunter2",
            "'",
            "[password removed]",
            ".",
            "\n",
        ],
    ]
)
messages = st.lists(fragments | st.text(max_size=6), max_size=10).map(" ".join)


@seeded
@given(messages, messages, messages)
def test_redacting_again_changes_nothing(text, earlier, question):
    once = redact(text, earlier=earlier, question=question)

    twice = redact(once.text, earlier=once.earlier or earlier, question=question)

    assert (twice.text, twice.earlier) == (once.text, None)


@pytest.mark.parametrize(
    ("said", "code", "kept"),
    [
        ("482913", "482913", "[code removed]"),
        ("Okay, it's 4, 8, 2, 9, 1, 3.", "482913", "Okay, it's [code removed]."),
        ("forty-eight twenty-nine thirteen", "482913", "[code removed]"),
        ("oh double four 913", "044913", "[code removed]"),
        ("I think 482913 should do it", "482913", "I think [code removed] should do it"),
        ("my wife read out four eight two nine one three", "482913", "my wife read out [code removed]"),
        ("me llegó el cuatro ocho dos, novecientos trece al móvil", "482913", "me llegó el [code removed] al móvil"),
        ("it came as 482913, 2 minutes ago", "482913", "it came as [code removed], 2 minutes ago"),
        ("4829", "4829", "[code removed]"),
        ("482913, 482913", "482913", "[code removed]"),
        ("482912 sorry 482913", "482913", "[code removed] sorry [code removed]"),
        ("the code is 482-913 and my order is 55012", "482913", "the code is [code removed] and my order is 55012"),
        ("482913. Where is my parcel?", "482913", "[code removed]. Where is my parcel?"),
    ],
)
def test_an_awaited_code_is_taken_out_as_a_proof(said, code, kept):
    attempts = candidates(said, 6, asked=True).attempts

    assert (attempts[-1].value, without(said, attempts)) == (code, kept)


@pytest.mark.parametrize(
    "said",
    [
        "my order is 482913",
        "ORD-482913",
        "202 555 0143",
        "555-0143",
        "14/03/2027",
        "2027-03-14",
        "I have been a customer since 2019",
        "it shows error code 4012",
        "I paid $1299",
        "no code came",
        "the screen keeps flashing 401233",
        "the gate code is 401233",
        "I live in Leeds, 48291",
        "123",
    ],
)
def test_another_number_does_not_use_up_an_attempt_at_the_code(said):
    assert candidates(said, 6, asked=True).attempts == []
