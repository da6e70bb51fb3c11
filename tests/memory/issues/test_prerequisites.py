import pytest

from memory.issues.prerequisites import in_workable_order


@pytest.mark.parametrize(
    "steps",
    [
        ["Clear the cache.", "Then reload the page."],
        ["Update the app.", "Once that is done, pair the remote."],
        ["Pull out the plug.", "Plug it back in."],
        ["Clean the filter.", "Check the hose.", "If that did not work, run a rinse."],
        ["Clean the filter.", "Check the hose.", "If it still leaks, replace the seal."],
        ["Clean the filter.", "Check the hose.", "As a last resort, replace the pump."],
        ["Restart the hub.", "Reset the hub to its factory settings."],
        ["Ask for a recovery code.", "Sign in with the code."],
        ["Open Settings.", "Tap Storage.", "Select Clear."],
        ["First, isolate the supply.", "Tighten the terminal."],
        ["Remove the battery.", "Reinsert the battery."],
        ["Limpie el filtro.", "Luego encienda la bomba."],
    ],
)
def test_the_most_successful_step_is_not_put_before_one_that_it_depends_on(steps):
    assert in_workable_order(steps, [steps[-1], *steps[:-1]]) == steps


def test_steps_that_stand_alone_are_ranked_freely():
    steps = ["Restart the hub by unplugging it.", "Sign out of the app and sign in again.", "Clean the filter."]

    assert in_workable_order(steps, steps[::-1]) == steps[::-1]


def test_a_step_brings_forward_what_it_follows_and_nothing_comes_between():
    clean, unplug, plug, last = steps = [
        "Clean the filter.",
        "Unplug the pump.",
        "Plug it back in.",
        "Otherwise, wait.",
    ]

    assert in_workable_order(steps, [plug, last, clean, unplug]) == [unplug, plug, clean, last]
