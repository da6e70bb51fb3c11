from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.dialogue import commands as c
from app.dialogue.reading import Asked
from app.dialogue.text.own_words import words_within
from app.dialogue.understanding.tagging import _WORD
from memory.redaction.labels import Kind
from training import examples


def test_conversations_side_by_side_read_as_they_do_alone(read):
    texts = ["my oven won't heat", "call me Kit", "where is my order?", "I descaled it, no luck"] * 10

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, texts)) == [read(text) for text in texts]


def test_a_request_at_the_end_of_a_very_long_message_is_still_read(read):
    assert c.WantPerson() in read("It leaks. " * 390 + "Get me a person.")


def test_a_command_points_at_the_words_that_carry_it(read):
    text = "The oven stays cold. Where is my order?"

    assert [words_within(text, command.span) for command in read(text)] == ["The oven stays cold", "Where is my order"]


def test_the_weights_that_ship_know_every_label_of_the_examples(models):
    assert models.encoder.labels == sorted({part.label for message in examples.messages() for part in message.parts})


WORDS = "i not no yes and but if my the it call me leave reset tried still forget at 5.1 ya sí de é ' , . ? : \n [ ] @"
MESSAGES = st.text(max_size=60) | st.lists(st.sampled_from([*WORDS.split(" "), "[SEP]"]), max_size=14).map(" ".join)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    text=MESSAGES,
    asked=st.sampled_from(Asked),
    field=st.sampled_from([None, "preferred_name", "delivery_note", "product_version", "unknown"]),
)
def test_whatever_a_customer_types_gives_a_command(read, read_rep, text, asked, field):
    assert read(text, asked=asked, field=field)
    assert all(promise.text for promise in read_rep(text).promises)


def test_a_reps_words_in_a_language_that_the_reader_does_not_know_hold_no_step(read_rep):
    german = (
        "Das tut mir leid. Stellen Sie den Hub bitte weiter weg von Metalltüren und Mikrowellen, und ich melde mich."
    )

    assert read_rep(german).advice == ()


@pytest.mark.parametrize("kind", [Kind.PIN, Kind.CARD])
def test_a_message_is_never_cut_within_a_marker(kind):
    assert [word[0] for word in _WORD.finditer(f"it is {kind.marker}, ok")] == ["it", "is", f"{kind.marker},", "ok"]
