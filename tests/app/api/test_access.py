"""Every route, found in the OpenAPI description, so that a new one cannot go untested."""

import json
import re

import pytest

from memory.access.api_keys import Permission
from tests.support.company import Company

BODIES = {
    "put_customer": {"name": "Somebody Else"},
    "switch_customer": {"active": True},
    "put_record": {"kind": "order", "id": "A-1"},
    "merge": {"other": "cy", "decided_by": "Sam", "reason": "The same person."},
    "unmerge": {"decided_by": "Sam"},
    "add_events": {"conversation": "c", "events": [{"id": "1", "author": "customer", "text": "Hello"}]},
    "recall": {"query": "dishwasher"},
    "put_fact": {"value": "Ring twice"},
    "resolve_issue": {"status": "resolved", "outcome": "Replaced."},
    "add_commitment": {"text": "We will call."},
    "set_commitment_status": {"status": "kept"},
    "add_decision": {"text": "Fee waived.", "reason": "Our fault."},
    "settle_matter": {"accept": True, "decided_by": "Sam"},
    "declare_incident": {"title": "Payments are slow"},
    "add_workaround": {"text": "Try later."},
    "set_opt_out": {"out": True},
    "put_playbook": {"text": "Ask Lee."},
}
NEED_NO_MEMORY = {
    *("put_customer", "get_customer", "switch_customer", "put_record", "list_records", "list_actions"),
    *("set_opt_out", "remove_address"),
    *("merge", "list_merges", "unmerge", "export", "erase_item", "erase_field", "erase_memory", "erase_customer"),
}


class Route:
    def __init__(self, method, path, operation):
        self.method, self.path, self.name = method, path.removeprefix("/api/v1"), operation["operationId"]
        (self.permission,) = operation["security"][0]["ApiKey"]

    async def call(self, client, ids, **options):
        return await client.request(self.method, self.path.format(**ids), json=BODIES.get(self.name), **options)


@pytest.fixture(scope="module")
def paths():
    """Filled in once, since describing the API takes a second."""
    return {}


@pytest.fixture
async def routes(api, paths):
    paths |= paths or (await api.get("http://localhost/openapi.json")).json()["paths"]
    found = [Route(m, path, o) for path in paths if path.startswith("/api/v1") for m, o in paths[path].items()]
    assert {route.name for route in found} > {*BODIES, *NEED_NO_MEMORY}
    return found


@pytest.fixture
async def ids(api):
    """A real thing for each of the paths' parameters. All their words hold "zebra"."""

    async def made(method, path, **body):
        return (await api.request(method, path, json=body)).raise_for_status().json()["id"]

    for name in ("bo", "cy"):
        await api.put(f"/customers/{name}", json={"name": "Zebra"})
    said = [{"id": "1", "author": "customer", "text": "My zebra dishwasher does not drain."}]
    await api.post("/customers/ana/events", json={"conversation": "first", "events": said})
    await api.put("/accounts/globex/playbooks/refund", json={"text": "Ask the zebra."})
    await made("PUT", "/customers/ana/facts/delivery_note", value="By the zebra")
    await made("PUT", "/customers/ana/facts/role", value="Keeper")
    return {
        "customer": "ana",
        "address": "ana@example.com",
        "field": "delivery_note",
        "account": "globex",
        "topic": "refund",
        "kind": "email",
        "issue": (await api.get("/customers/ana/issues")).json()[0]["id"],
        "receipt": await made("DELETE", "/customers/ana/facts/role"),
        "merge": await made("POST", "/customers/ana/merges", other="bo", decided_by="Sam", reason="A zebra said so."),
        "commitment": await made("POST", "/customers/ana/commitments", text="A zebra will call."),
        "item": await made("POST", "/customers/ana/decisions", text="Zebra fee waived.", reason="Our fault."),
        "matter": await made("PUT", "/customers/ana/facts/product", value="Zebrafish", doubtful=True),
        "incident": await made("POST", "/incidents", title="Zebra outage"),
    }


async def everything(api):
    paths = ("/customers/ana/export", "/matters", "/incidents", "/accounts/globex/playbooks")
    return [(await api.get(path)).raise_for_status().json() for path in paths]


async def test_no_route_answers_without_a_valid_key(company, connect, api, routes, ids):
    before, revoked = await everything(api), connect(company, name="Retired")
    with company.store.writing() as memory:
        (key,) = (key for key in memory.api_keys.all(company.tenant) if key.name == "Retired")
        memory.api_keys.revoke(company.tenant, key.id)

    for route in routes:
        for header in ("", "Bearer", "Bearer tellonce_guess", "Basic YTpi", revoked.headers["Authorization"]):
            answer = await route.call(api, ids, headers={"Authorization": header})
            assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer"), route.name

    assert await everything(api) == before


async def test_every_route_refuses_a_key_that_has_all_permissions_but_its_own(company, connect, api, routes, ids):
    before = await everything(api)
    lacking = {missing: connect(company, *(set(Permission) - {missing})) for missing in Permission}

    for route in routes:
        answer = await route.call(lacking[route.permission], ids)
        assert answer.status_code == 403, route.name
        assert route.permission in answer.json()["detail"]

    assert await everything(api) == before


async def test_every_route_works_with_its_own_permission_alone(company, connect, routes, ids):
    having = {permission: connect(company, permission) for permission in Permission}

    for route in sorted(routes, key=lambda route: (route.method == "delete", -len(route.path))):
        assert (await route.call(having[route.permission], ids)).is_success, route.name


async def test_a_key_that_only_reads_reaches_no_route_that_changes_anything(company, connect, api, routes, ids):
    before, reader = await everything(api), connect(company, Permission.READ)

    answers = {route.name: await route.call(reader, ids) for route in routes}

    assert answers["recall"].json()
    assert await everything(api) == before


@pytest.mark.parametrize("namesake", [False, True])
async def test_another_tenants_key_sees_and_changes_nothing(company, connect, api, routes, ids, namesake):
    before, other = await everything(api), connect(Company(company.application, company.codes, "other"))
    if namesake:
        await other.put("/customers/ana", json={"name": "Their Own Ana", "account": "globex"})
    theirs = {"merge", "issue", "commitment", "item", "receipt", "matter", "incident"} | (
        set() if namesake else {"customer"}
    )

    for route in sorted(routes, key=lambda route: (route.name == "put_customer", route.name == "erase_customer")):
        answer = await route.call(other, ids)
        assert "zebra" not in answer.text.lower(), route.name
        if theirs & set(re.findall(r"{(\w+)}", route.path)) and route.name != "put_customer":
            assert answer.status_code == 404, route.name

    assert await everything(api) == before


async def test_while_memory_is_off_no_route_recalls_or_keeps_anything(api, routes, ids):
    await api.patch("/customers/ana", json={"memory_on": False})
    before = await everything(api)

    for route in routes:
        if "{customer}" in route.path and route.name not in NEED_NO_MEMORY:
            assert (await route.call(api, ids)).status_code == 423, route.name

    assert (await api.get("/matters")).json() == []
    assert (await api.post(f"/matters/{ids['matter']}/settle", json=BODIES["settle_matter"])).status_code == 404
    assert (await api.patch("/customers/ana", json={"memory_on": True})).status_code == 422
    assert (await api.get("/customers/bo/facts")).status_code == 423
    assert await everything(api) == before
    assert "By the zebra" in json.dumps(before)
    assert (await api.delete("/customers/ana/memory")).json()["removed"]["facts"] == 2


@pytest.mark.both_databases
async def test_odd_text_in_any_path_or_body_is_refused_or_kept_as_text(api, routes, ids):
    for route in sorted(routes, key=lambda route: route.method == "delete"):
        for odd in ("%00", "%ff%fe", "x" * 300, "%27%20OR%201=1--"):
            for name in re.findall(r"{(\w+)}", route.path):
                answer = await route.call(api, ids | {name: odd})
                assert answer.status_code < 500, (route.name, name, odd)
        for odd in ("a\x00b", "\ud800", " ", "x" * 5000, None, 1e400, [[]]):
            for name in BODIES.get(route.name, ()):
                body, headers = json.dumps(BODIES[route.name] | {name: odd}), {"Content-Type": "application/json"}
                answer = await api.request(route.method, route.path.format(**ids), content=body, headers=headers)
                assert answer.status_code < 500, (route.name, name, odd)


async def test_a_key_past_its_rate_is_told_when_to_come_back_and_others_go_on(new_company, connect):
    company = new_company(settings={"api_requests_per_minute": 2})
    busy, calm = connect(company), connect(company)

    answers = [await busy.get("/incidents") for _ in range(3)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60
    assert (await calm.get("/incidents")).status_code == 200
