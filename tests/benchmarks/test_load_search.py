import pytest

from benchmarks.load import is_held, search
from benchmarks.support.traffic import Stage, Turn


@pytest.mark.parametrize("capacity", [3, 20, 55, 150])
async def test_the_search_ends_just_below_the_rate_that_a_machine_holds(capacity, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    async def play(rate):
        turn = Turn("write", 50 if rate <= capacity else 5000, is_lost=False, has_own_word=False)
        # The cores would be full at a third more, and the idle servers take a little of them.
        answered = min(rate, capacity)
        return Stage(rate, [turn], 30, round(30 * answered), 3 + 45 * answered / capacity, 0, 0)

    highest = max(sandbox.rate for sandbox in await search(play) if is_held(sandbox))

    assert 0.9 * capacity <= highest <= capacity
