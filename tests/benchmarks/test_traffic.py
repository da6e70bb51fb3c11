import os
from types import SimpleNamespace

import pytest

from benchmarks.support.crowd import Crowd, mark
from benchmarks.support.traffic import Traffic
from memory.kit.clock import SystemClock


@pytest.mark.postgresql_only
async def test_a_burst_that_overloads_a_server_is_all_answered_once(new_company, serve, database_url):
    company = new_company(clock=SystemClock(), settings={"max_waiting_turns": 2})
    crowd = Crowd(3, company.site_key, ["What is your returns policy?"])
    with company.store.writing() as memory:
        for customer in range(crowd.size):
            memory.customers.put(company.tenant, mark(customer), f"Ana {mark(customer)}")
    server = SimpleNamespace(port=int(serve(company.application).rpartition(":")[2]), pid=os.getpid())
    traffic = Traffic(crowd, range(crowd.size), [server], database_url)

    async with traffic.open():
        sandbox = await traffic.play(rate=600, seconds=0.01)

    assert [turn.is_lost for turn in sandbox.turns] == 6 * [False]
    assert (traffic.audit().duplicated, traffic.audit().cross_customer) == (0, 0)
