"""The slips of somebody who writes a first procedure from the manual are answered with what to do."""

import pytest

STEPS = "description: Hello\nexamples: [Say hello]\nsteps:\n"


@pytest.mark.parametrize(
    ("path", "text", "advice"),
    [
        ("sections/tools", "tools:\n  cars: {get: 'https://api.example.com/cars'}\n", "leave out `tools:`"),
        ("procedures/hello", "procedures:\n  hello: {description: Hello}\n", "leave out `procedures:` and the name"),
        ("sections/records", "rental: {from: list_rentals}\n", "Declare the tool first"),
        ("procedures/hello", f"{STEPS}  - {{slot: rental, type: record}}\n", "Declare it under `records`"),
        ("procedures/hello", f"{STEPS}  - say: {{today}} it is.\n", "Put quotes round"),
        ("procedures/hello", f"{STEPS}  - say: Note: we are closed.\n", "Put quotes round"),
    ],
)
def test_a_fault_says_what_to_do(console_server, path, text, advice):
    (fault,) = console_server.signed_in().post(f"checks/{path}", json={"text": text}).json()["faults"]

    assert advice in fault["cause"]
