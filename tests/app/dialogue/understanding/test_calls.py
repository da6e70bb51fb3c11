from dataclasses import replace
from datetime import date

import pytest

from app.dialogue import commands as c
from app.dialogue.reading import Asked, Context
from app.dialogue.text.dictation import dictated_date, dictated_digits
from app.dialogue.text.self_corrections import repaired
from memory.facts.policy import default_policy

TODAY = date(2027, 3, 1)
CONTEXT = Context(default_policy(), TODAY)


@pytest.mark.parametrize(
    ("text", "region", "day"),
    [
        ("3 4 85", "US", date(1985, 3, 4)),
        ("3 4 85", "GB", date(1985, 4, 3)),
        ("25 12 85", "US", date(1985, 12, 25)),
        ("11 1 84", "US", date(1984, 11, 1)),
        ("1 11 84", "US", date(1984, 1, 11)),
        ("02291992", "US", date(1992, 2, 29)),
        ("the third of May, two thousand and four", "GB", date(2004, 5, 3)),
        ("May 1990", "US", None),
        ("02301990", "US", None),
    ],
)
def test_a_whole_date_is_read_by_its_pauses_and_the_local_order(text, region, day):
    assert dictated_date(text, TODAY, region, "past", needs_year=True) == day


@pytest.mark.parametrize(
    ("text", "digits"), [("no, not 90211, 90210", "90210"), ("oh I don't know", None), ("the blue one please", None)]
)
def test_only_a_number_that_is_meant_is_taken(text, digits):
    assert dictated_digits(text) == digits


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("It shows E24, no, E25", "It shows E25"),
        ("I reset the router, sorry, I mean the modem, and it still drops", "I reset the modem, and it still drops"),
        ("Make it Tuesday, no wait, Friday.", "Make it Friday."),
        ("I tried it on Monday, no luck", None),
        ("I reset the router, no, the light stayed red", None),
    ],
)
def test_a_speakers_own_correction_replaces_the_like_words_before_it(text, meant):
    assert repaired(text) == (meant or text)


@pytest.mark.parametrize(
    ("text", "command", "is_meant"),
    [
        ("You talk much too fast", c.SetPace(slow=True), True),
        ("The fan spins too fast", c.SetPace(slow=True), False),
        ("Could somebody ring me back?", c.WantCallback(), True),
        ("Sam said he would ring me back", c.WantCallback(), False),
        ("Please stop emailing me", c.OptOut("email"), True),
        ("Your emails never arrive", c.OptOut("email"), False),
        ("The doorbell is on 2.7", c.StateFact("product_version", "2.7"), True),
        ("My sister's doorbell is on 2.7", c.StateFact("product_version", "2.7"), False),
        ("Lena Ortiz here, wipe my data", c.Forget("everything"), True),
    ],
)
def test_a_wish_is_told_from_words_that_only_resemble_it(models, text, command, is_meant):
    assert (command in models.reader.read(text, CONTEXT)) is is_meant


def test_while_a_code_is_awaited_that_nothing_came_is_about_the_code(models):
    awaiting = replace(CONTEXT, asked=Asked.CODE)

    assert models.reader.read("Nothing came through", awaiting) == [c.WantCode()]
    assert c.WantCode() not in models.reader.read("My parcel never arrived", awaiting)


@pytest.mark.parametrize(
    ("text", "is_a_yes"),
    [
        ("Know.", False),
        ("Heather.", False),
        ("Yes the mirror", False),
        ("yes, hold on a sec", False),
        ("yeah hang on let me check", False),
        ("Sure, one minute.", False),
        ("Sí, un momento.", False),
        ("Yeah, fine.", True),
        ("y", True),
        ("That won't do.", False),
        ("yes, I'm sure. I don't want you keeping anything", True),
    ],
)
def test_a_misheard_or_held_yes_is_none_and_a_reinforced_one_stands(read, text, is_a_yes):
    assert (c.Affirm() in read(text, asked=Asked.YES_NO, question="Shall I go ahead?")) is is_a_yes
