import pytest

from channels.voice.transcripts import as_typed
from memory.conversations.events import Expecting

ANYTHING, YES_NO, CODE, ADDRESS = Expecting.ANYTHING, Expecting.YES_NO, Expecting.CODE, Expecting.ADDRESS


@pytest.mark.parametrize(
    ("heard", "expecting", "typed"),
    [
        ("Oh, nine, three. Double seven, one.", CODE, "093771"),
        ("Number two, please.", Expecting.CHOICE, "2"),
        ("For.", Expecting.CHOICE, "4"),
        ("Two of my probes.", Expecting.CHOICE, "Two of my probes."),
        ("Oh.", Expecting.CHOICE, "Oh."),
        ("Um, 31 58 20.", CODE, "315820"),
        ("Twenty-one, twenty, one, for.", CODE, "212014"),
        ("Three hundred and six, nine hundred twelve.", CODE, "306912"),
        ("The code is 7-4-1, 9-6-3.", CODE, "The code is 741963."),
        ("+1 202-555-0143", ADDRESS, "+12025550143"),
        ("It's rosa dot lind at example dot com.", ADDRESS, "It's rosa.lind@example.com."),
        ("R-O-S-A at example.com", ADDRESS, "rosa@example.com"),
        ("Nine oh two, one oh.", Expecting.DIGITS, "90210"),
        ("Eleven, one, eighty-four.", Expecting.DATE, "11 1 84."),
        ("Six, oh nine, two thousand and three.", Expecting.DATE, "6 09 2003."),
        ("It's H, A, double L.", Expecting.NAME, "It's H-A-L-L."),
        ("It's order 4-1-2-6.", ANYTHING, "It's order 4126."),
        ("We run 2.4.1.3 since 1-2-27.", ANYTHING, "We run 2.4.1.3 since 1-2-27."),
        ("My card is 4111, 1111, 1111, 1111.", ANYTHING, "My card is 4111111111111111."),
    ],
)
def test_what_a_caller_dictates_arrives_as_they_would_type_it(heard, expecting, typed):
    assert as_typed(heard, expecting) == typed


@pytest.mark.parametrize(
    ("heard", "expecting"),
    [
        ("Oh.", CODE),
        ("I never got one.", CODE),
        ("I am at home. Try later.", ADDRESS),
        ("No, it was March 15, 2026.", YES_NO),
        ("Version 2.4.1 on 192.168.100.200 since 2026-03-14 cost $1,000,000.", ANYTHING),
    ],
)
def test_ordinary_words_and_numbers_are_left_alone(heard, expecting):
    assert as_typed(heard, expecting) == heard
