import pytest

from app.dialogue.deeds import Deeds

STEPS = [
    "Restart the router.",
    "Rotate the credential under Settings.",
    "Reinstall the app.",
    "Turn off your VPN.",
    "Replace the thermostat batteries.",
    "Descale the boiler with citric solution.",
]


@pytest.mark.parametrize(
    ("deed", "step"),
    [
        ("turned it off and on again", 0),
        ("power cycled the modem", 0),
        ("regenerated the secret", 1),
        ("swapped the token", 1),
        ("deleted the app and installed it again", 2),
        ("disabled the vpn", 3),
        ("put new batteries in", 4),
        ("descaled it on Sunday", 5),
    ],
)
def test_a_step_is_known_in_other_words(embedder, deed, step):
    assert Deeds(embedder).same_step(deed, STEPS) == STEPS[step]


@pytest.mark.parametrize(
    "deed", ["moved the router", "restarted my laptop", "updated the app", "turned the thermostat up"]
)
def test_another_deed_or_another_thing_is_another_step(embedder, deed):
    assert Deeds(embedder).same_step(deed, STEPS) is None
