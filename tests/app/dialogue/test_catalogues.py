from string import Formatter

import pytest

from app.dialogue.replies.languages import Languages

CATALOGUES = Languages().catalogues


def placeholders(line):
    return {name for _, name, _, _ in Formatter().parse(line) if name}


@pytest.mark.parametrize("language", sorted(set(CATALOGUES) - {"en"}))
def test_every_language_has_every_line_with_the_same_blanks(language):
    english, other = (CATALOGUES[name].lines for name in ("en", language))

    written = {key: placeholders(line) for key, line in english.items() if not key.endswith("@phone")}

    assert {key: placeholders(line) for key, line in other.items()} == written


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ("Restart the router. It takes a minute.", "restarting the router"),
        ("rotated my credential", "rotating your credential"),
        ("Unplug the hub and plug it in again", "unplugging the hub and plugging it in again"),
        ("Fan the paper", "fanning the paper"),
        ("Factory reset the hub", "factory resetting the hub"),
        ("emptied the tray", "emptying the tray"),
        ("reset it", "resetting it"),
        ("a new cable", "a new cable"),
        ("In the app, open Devices.", "“In the app, open Devices”"),
    ],
)
def test_a_step_that_was_tried_is_named_so_that_it_cannot_be_heard_as_advice(step, named):
    assert CATALOGUES["en"].step(step, imperative=step[0].isupper()) == named
