import pytest
from sqlalchemy import event

from handover.desk.row_previews import FRESH_FOR, NEVER_OLDER_THAN, SharedWords
from handover.desk.shift import Entries
from tests.support.team import SupportTeam

NAMES = ("Ana Costa", "Ben Okafor", "Chloe Martin")


@pytest.fixture
def look(company):
    """Return a desk's rows, and how many conversations' words were read for them."""
    statements = []
    event.listen(company.store.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))

    def look(desk):
        statements.clear()
        with company.store.reading() as memory:
            return desk.unfinished(memory), sum("FROM request" in statement for statement in statements)

    return look


@pytest.mark.sqlite_only
async def test_a_long_queue_is_read_once_for_all_desks_and_then_a_few_rows_at_a_time(company, look, monkeypatch):
    monkeypatch.setattr("handover.desk.row_previews.REFRESHED_AT_ONCE", 1)
    support_team, shared, people = SupportTeam(company), SharedWords(), [company.customer(name) for name in NAMES]
    for person in people:
        await (await support_team.waiting(person, "My dishwasher does not drain")).end()
    first, second = (Entries(company.rep(name), shared) for name in ("Sam Rivera", "Kim Lee"))

    assert [look(desk)[1] for desk in (first, first, second)] == [3, 0, 1]

    with company.store.writing() as memory:
        for person in people:
            memory.customers.put(company.tenant, person.key, f"Dr {person.name}")
    company.clock.advance(FRESH_FOR)
    assert [look(first)[1] for _ in range(4)] == [1, 1, 1, 0]
    assert [row.name for row in look(second)[0]] == [f"Dr {name}" for name in NAMES]

    company.clock.advance(NEVER_OLDER_THAN)
    assert look(first)[1] == 3

    [issue] = company.issues(people[0])
    company.write(people[0], lambda memory, scope: memory.erasure.items(scope, [issue.id]))
    assert ["dishwasher" in row.need for row in look(first)[0]] == [False, True, True]

    del first, second
    assert not shared
