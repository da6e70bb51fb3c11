import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from channels.voice.speech.text_normalisation import sentences, spoken


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("on 14 March", "on the fourteenth of March"),
        ("on the 2nd of May 2025", "on the second of May, twenty twenty-five"),
        ("by Sept 3", "by the third of September"),
        ("on 2026-01-31", "on the thirty-first of January, twenty twenty-six"),
        ("at 14:05 or 3pm", "at two oh five P M or three P M"),
        ("$1,200.50", "one thousand two hundred dollars and fifty cents"),
        ("£1 or 0.01 GBP", "one pound or one penny"),
        ("error 401, then a 500", "error four oh one, then a five hundred"),
        ("wait 120 seconds", "wait one hundred and twenty seconds"),
        ("it shows E24", "it shows E twenty-four"),
        ("order ORD-10482", "order O R D, one zero four eight two"),
        ("ending in 2019", "ending in two zero one nine"),
        ("since 2019", "since twenty nineteen"),
        ("+12025550143", "plus one, two zero two, five five five, zero one four three"),
        ("version 3.10 needs 2.5 GB", "version three point ten needs two point five gigabytes"),
        ("a 6-digit code, in 3-5 days", "a six-digit code, in three to five days"),
        ("r***@example.com", "r at example dot com"),
        ("Open **Settings** > `Keys`.", "Open Settings, then Keys."),
        ("See [the guide](https://example.com/a?b=1).", "See the guide."),
        ("Go to https://help.example.com/keys/4?x=1.", "Go to help dot example dot com."),
        ("<b>Then</b> press #", "Then press hash"),
        ("Mon-Fri, 9:30am-5pm", "Monday to Friday, nine thirty eigh M to five P M"),
        ("10-15 March", "the tenth to the fifteenth of March"),
        ("on 03/14/2027", "on the fourteenth of March, twenty twenty-seven"),
        ("on 03/04/2027", "on three, four, twenty twenty-seven"),
        ("2026-03-14T14:30:00Z", "the fourteenth of March, twenty twenty-six at two thirty P M UTC"),
        ("$10-$20/month", "ten dollars to twenty dollars per month"),
        ("$1.5M or $20 CAD", "one point five million dollars or twenty Canadian dollars"),
        ("keep it at -18°C", "keep it at minus eighteen degrees Celsius"),
        ("dial *123# or press *", "dial star one two three hash or press star"),
        ("| Starter | $9 |", "Starter, nine dollars"),
        ("![logo](a.png) <td>Hi</td><script>x()</script>", "Hi"),
    ],
)
def test_a_caller_hears_what_is_written_as_a_person_would_read_it(written, said):
    assert spoken(written) == said


def test_a_list_is_read_item_by_item_and_each_keeps_its_place_in_the_message():
    message = "Ask Dr. Osei first.\n1. Unplug it.\n2. Wait."

    found = sentences(message)

    assert [message[s.start : s.end] for s in found] == ["Ask Dr. Osei first.", "Unplug it.", "Wait."]


def test_a_rep_who_types_without_full_stops_is_heard_in_pieces_with_nothing_left_out():
    message = "and then we check the next one " * 40

    found = sentences(message)

    assert len(found) > 5
    assert " ".join(s.spoken for s in found) == message.strip()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0123456789$£.,:-+#@/*[]<> \n", "May", "pm", "v", "th", "é", "٣"])).map("".join))
def test_no_message_leaves_a_digit_or_markup_for_the_synthesiser_to_guess_at(message):
    for sentence in sentences(message):
        assert not re.search(r"[0-9$£#@*\[\]<>]", sentence.spoken)
