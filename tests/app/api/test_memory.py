import asyncio
from datetime import timedelta
from unittest.mock import Mock
from urllib.parse import quote

import pytest

from memory.records.records import Instruction
from tests.support.company import Person
from tests.support.procedures import declare
from tests.support.traces import traces

ANA = Person("ana", "Ana Costa", "ana@example.com", "", "")
PROBLEM = "My dishwasher does not drain. I cleaned the filter and it did not help."


def events(conversation, *texts, start=0, end=False):
    """A text that begins with ">" is the agent's."""
    said = [
        {"id": number, "author": "agent" if text.startswith(">") else "customer", "text": text.lstrip("> ")}
        for number, text in enumerate(texts, start)
    ]
    return {"conversation": conversation, "events": said, "end": end}


async def read(api, path, **params):
    return (await api.get(path, params=params)).raise_for_status().json()


async def test_what_is_sent_while_the_model_fails_is_learnt_once_it_works_again(company, api, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(company.store.embedder, "embed", Mock(side_effect=MemoryError))
        answer = await api.post("/customers/ana/events", json=events("call-7", PROBLEM, "We are on version 4.2"))
        company.clock.advance(timedelta(minutes=10))
        await company.application.worker.sweep()
        await company.application.assistant.settled()
    await company.later(seconds=10)

    recalled = (await api.post("/customers/ana/recall", json={"query": "dishwasher filter"})).json()
    assert answer.status_code == 202
    assert answer.json()[0]["source"] in [item["source"] for item in recalled]
    assert len(await read(api, "/customers/ana/issues")) == 1
    assert [fact["value"] for fact in await read(api, "/customers/ana/facts")] == ["4.2"]


async def test_a_message_that_can_never_be_read_is_still_recalled_and_holds_up_no_other(company, api, monkeypatch):
    embed = company.store.embedder.embed
    monkeypatch.setattr(company.store.embedder, "embed", lambda text: 1 / 0 if "dishwasher" in text else embed(text))
    batch = events("call-7", PROBLEM, "We are on version 4.2")
    told, _ = (await api.post("/customers/ana/events", json=batch)).json()
    company.clock.advance(timedelta(minutes=2))
    await company.application.worker.sweep()
    await company.application.assistant.settled()

    recalled = (await api.post("/customers/ana/recall", json={"query": "dishwasher filter"})).json()
    assert told["source"] in [item["source"] for item in recalled]
    assert [fact["value"] for fact in await read(api, "/customers/ana/facts")] == ["4.2"]


@pytest.mark.parametrize(
    ("said", "beside", "queries"),
    [
        ("Мой роутер перезагружается каждую ночь", "Посылка пришла мятой", ["роутер", "Что я говорил про роутеры?"]),
        ("ルーターが毎晩再起動します", "荷物の箱がつぶれていました", ["再起動", "ルーターはどうなりましたか"]),
        ("我的路由器每天晚上显示E24错误", "包裹的箱子被压坏了", ["路由器", "我的路由器怎么了", "E24"]),
        ("공유기가 밤마다 재시작됩니다", "택배 상자가 찌그러졌어요", ["공유기", "재시작"]),
        ("เราเตอร์รีสตาร์ททุกคืน", "กล่องพัสดุบุบ", ["ทุกคืน"]),
    ],
)
async def test_a_message_in_another_script_is_found_by_its_words(company, api, said, beside, queries):
    await company.told(ANA, beside)
    await api.post("/customers/ana/events", json=events("call-7", said))
    await company.application.worker.embed()

    for query, wanted in [*((query, said) for query in queries), (beside, beside)]:
        recalled = (await api.post("/customers/ana/recall", json={"query": query, "kinds": ["message"]})).json()
        assert [item["text"] for item in recalled] == [wanted], query


async def test_what_another_agent_was_told_is_not_asked_again_in_chat(company, api):
    batch = events("call-7", PROBLEM, "> I will send you a new hose by Friday.", end=True)
    told, promised = (await api.post("/customers/ana/events", json=batch)).json()
    await company.later(days=1)

    (issue,) = await read(api, "/customers/ana/issues")
    (promise,) = await read(api, "/customers/ana/commitments")
    (summary,) = await read(api, "/customers/ana/summaries")
    assert (issue["source"], [step["status"] for step in issue["steps"]]) == (told["source"], ["failed"])
    assert (promise["source"], promise["owed_by"], promise["due"]) == (promised["source"], "Billing bot", "2027-03-05")
    assert (summary["channel"], summary["conversation"]) == ("api", told["conversation"])
    assert {m["author"] for m in (await read(api, "/customers/ana/export"))["message"] if m["text"]} == {
        "customer",
        "rep",
    }
    reply = await (await company.chat(ANA)).say("The dishwasher still does not drain.")
    assert "drain hose" in reply


async def test_recall_dates_and_sources_each_item_and_keeps_to_its_budget(company, api):
    (told,) = (await api.post("/customers/ana/events", json=events("c", PROBLEM))).json()
    await company.later(days=2)

    async def recall(query, **options):
        return (await api.post("/customers/ana/recall", json={"query": query, **options})).json()

    (found,) = await recall("dishwasher", kinds=["message"])
    assert (found["text"], found["source"], found["at"]) == (PROBLEM, told["source"], "2027-03-01T09:00:00Z")
    assert 0 < sum(len(item["text"]) for item in await recall("dishwasher", budget=5)) <= 20
    assert await recall("visa for Mongolia") == []


@pytest.mark.both_databases
async def test_events_sent_many_times_at_once_are_kept_once(api):
    batch = events("c", PROBLEM, "> Sorry to hear that.")

    answers = await asyncio.gather(*(api.post("/customers/ana/events", json=batch) for _ in range(4)))

    assert len({answer.raise_for_status().text for answer in answers}) == 1
    assert len((await read(api, "/customers/ana/export"))["message"]) == 2


async def test_an_event_id_used_again_for_other_words_refuses_the_whole_batch(api):
    await api.post("/customers/ana/events", json=events("c", "Hello", start=1))

    answer = await api.post("/customers/ana/events", json=events("c", PROBLEM, "Something else"))

    assert answer.status_code == 409
    assert [message["text"] for message in (await read(api, "/customers/ana/export"))["message"]] == ["Hello"]


async def test_a_conversation_that_went_idle_here_goes_on(company, api):
    await api.post("/customers/ana/events", json=events("c", PROBLEM))
    await company.later(hours=2)

    first, second = (await api.post("/customers/ana/events", json=events("c", PROBLEM, "Call me Nita."))).json()

    assert first["conversation"] != second["conversation"]
    assert (await read(api, "/customers/ana/facts/preferred_name"))["value"] == "Nita"


async def test_two_customers_may_have_the_same_conversation_id(api):
    await api.put("/customers/bo", json={"name": "Bo"})

    await api.post("/customers/ana/events", json=events("1", PROBLEM))
    await api.post("/customers/bo/events", json=events("1", "Call me Bobo."))

    assert await read(api, "/customers/bo/issues") == await read(api, "/customers/ana/facts") == []
    assert (await read(api, "/customers/bo/facts/preferred_name"))["value"] == "Bobo"


async def test_a_card_number_is_kept_by_no_route(company, api):
    card = "4111 1111 1111 1111"

    await api.post("/customers/ana/events", json=events("c", f"My card is {card}"))
    await api.post("/customers/ana/commitments", json={"text": f"Refund to {card}"})
    await api.post("/customers/ana/decisions", json={"text": "Refunded", "reason": f"Charged {card} twice"})
    fact = await api.put("/customers/ana/facts/delivery_note", json={"value": f"Pay with {card}"})

    assert fact.status_code == 400
    assert traces(company.application.settings, "Refund to")
    assert not traces(company.application.settings, card)


async def test_a_retry_after_an_erasure_brings_nothing_back(company, api):
    async def send():
        return [
            (await api.post("/customers/ana/events", json=events("c", "My quokka feeder is broken.", end=True))).json(),
            (
                await api.put(
                    "/customers/ana/facts/role", json={"value": "Quokka vet"}, headers={"Idempotency-Key": "1"}
                )
            ).json(),
        ]

    first = await send()
    assert traces(company.application.settings, "quokka")
    await api.delete("/customers/ana/memory")

    assert await send() == first
    await company.purged()
    assert not traces(company.application.settings, "quokka")


async def test_a_write_with_an_idempotency_key_happens_once(api):
    async def promise(text):
        return await api.post("/customers/ana/commitments", json={"text": text}, headers={"Idempotency-Key": "k"})

    first, again, other = (
        await promise("We will call."),
        await promise("We will call."),
        await promise("We will write."),
    )

    assert (first.status_code, again.json(), other.status_code) == (201, first.json(), 409)
    assert len(await read(api, "/customers/ana/commitments")) == 1


async def test_a_fact_is_read_now_on_a_day_of_the_customers_and_as_history(company, api):
    path = "/customers/ana/facts/product_version"
    await api.put("/customers/ana/facts/timezone", json={"value": "Asia/Tokyo"})
    await api.put(path, json={"value": "3.0", "since": "2026-06-01T00:00:00Z"})
    await api.put(path, json={"value": "4.2", "since": "2027-02-10T20:00:00Z"})

    assert [(await read(api, path, on=day))["value"] for day in ("2027-02-10", "2027-02-11")] == ["3.0", "4.2"]
    assert [(await api.get(path, params={"on": day})).status_code for day in ("0001-01-01", "9999-12-31")] == [404, 200]
    assert [(f["value"], f["until"]) for f in await read(api, f"{path}/history")] == [
        ("3.0", "2027-02-10T20:00:00Z"),
        ("4.2", None),
    ]
    company.clock.advance(timedelta(100))
    now = await read(api, path)
    assert (now["value"], now["stale"], now["author"], now["author_name"]) == ("4.2", True, "api", "Billing bot")


@pytest.mark.parametrize(
    ("field", "body", "cause"),
    [
        ("mood", {"value": "angry"}, 'declares no field "mood"'),
        ("contact_preference", {"value": "pigeon"}, "one of: email"),
        ("role", {"value": "Vet", "since": "2030-01-01T00:00:00Z"}, "between 1970 and now"),
        ("role", {"value": "Vet", "since": "0001-01-01T00:00:00+14:00"}, "between 1970 and now"),
        ("role", {"value": "Vet", "sure": True}, "body.sure"),
    ],
)
async def test_a_faulty_fact_is_refused_with_the_cause(api, field, body, cause):
    answer = await api.put(f"/customers/ana/facts/{field}", json=body)

    assert answer.is_client_error
    assert cause in answer.json()["detail"]


async def test_a_doubtful_fact_holds_only_once_it_is_approved(api):
    written = (await api.put("/customers/ana/facts/role", json={"value": "Vet", "doubtful": True})).json()
    assert (written["status"], await read(api, "/customers/ana/facts")) == ("awaiting_approval", [])

    (matter,) = await read(api, "/matters")
    await api.post(f"/matters/{matter['id']}/settle", json={"accept": True, "decided_by": "Sam"})

    assert (matter["kind"], matter["customer"]) == ("write_to_approve", "ana")
    assert (await read(api, "/customers/ana/facts/role"))["id"] == written["id"]


async def test_an_overdue_commitment_waits_for_staff_until_it_is_kept(company, api):
    made = (await api.post("/customers/ana/commitments", json={"text": "We will call.", "due": "2027-03-02"})).json()
    await company.later(days=3)
    assert [(m["id"], m["kind"]) for m in await read(api, "/matters")] == [(made["id"], "overdue_promise")]

    await api.patch(f"/customers/ana/commitments/{made['id']}", json={"status": "kept"})

    assert await read(api, "/matters") == []


async def test_an_issue_is_resolved_only_through_its_own_customer(api):
    await api.put("/customers/bo", json={"name": "Bo", "account": "globex"})
    await api.post("/customers/ana/events", json=events("c", PROBLEM))
    (issue,) = await read(api, "/customers/ana/issues")
    end = {"status": "resolved", "outcome": "The pump was replaced."}

    assert (await api.patch(f"/customers/bo/issues/{issue['id']}", json=end)).status_code == 404
    assert (await api.delete(f"/customers/bo/items/{issue['id']}")).status_code == 404
    assert (await api.post("/customers/bo/commitments", json={"text": "Soon", "issue": issue["id"]})).status_code == 404
    await api.patch(f"/customers/ana/issues/{issue['id']}", json=end)

    assert (await read(api, "/customers/ana/issues"))[0]["outcome"] == end["outcome"]


async def test_a_merge_is_logged_shares_memory_and_can_be_undone(api):
    await api.put("/customers/ana-2", json={"name": "A. Costa"})
    await api.put("/customers/ana/facts/role", json={"value": "Vet"})

    decision = {"other": "ana-2", "decided_by": "Sam", "reason": "She proved both by phone."}
    merge = (await api.post("/customers/ana/merges", json=decision)).json()["id"]
    assert (await read(api, "/customers/ana-2/facts/role"))["value"] == "Vet"
    assert (await read(api, "/customers/ana-2"))["merged_with"] == ["ana"]
    await api.post(f"/customers/ana-2/merges/{merge}/undo", json={"decided_by": "Lee"})

    (logged,) = await read(api, "/customers/ana/merges")
    assert await read(api, "/customers/ana-2/facts") == []
    assert (logged["customers"], logged["reason"]) == (["ana", "ana-2"], decision["reason"])
    assert (logged["decided_by"], logged["undone_by"]) == ("Sam (through Billing bot)", "Lee (through Billing bot)")


async def test_a_deactivated_customer_is_shut_out_until_reactivated(company, api):
    chat = await company.chat(ANA)

    await api.patch("/customers/ana", json={"active": False})

    assert chat.events[-1].kind == "ended"
    assert (await api.post("/customers/ana/events", json=events("c", "Hello"))).status_code == 409
    await api.patch("/customers/ana", json={"active": True})
    assert (await api.post("/customers/ana/events", json=events("c", "Hello"))).status_code == 200


async def test_a_record_put_here_is_what_the_assistant_reads(company, api):
    await api.post(
        "/customers/ana/records", json={"kind": "order", "id": "A-100", "item": "kettle", "status": "packed"}
    )
    await api.post("/customers/ana/records", json={"kind": "order", "id": "A-100", "status": "shipped"})

    assert [(r["item"], r["status"]) for r in await read(api, "/customers/ana/records")] == [("kettle", "shipped")]
    assert "shipped" in await (await company.chat(ANA)).say("Where is my order?")


async def test_a_record_may_be_of_a_declared_kind_with_its_declared_fields(company, api):
    declare(company, "records: {booking: {fields: [room, guests]}}")

    async def put(kind, **fields):
        return await api.post("/customers/ana/records", json={"kind": kind, "id": "B-1", "fields": fields})

    await put("booking", room="attic", guests=2)
    await put("booking", guests=3)
    no_kind, no_field = await put("claim"), await put("booking", passport="X1")

    assert (no_kind.status_code, no_field.status_code) == (422, 422)
    assert "no kind of record" in no_kind.text
    assert "passport" in no_field.text
    assert [one["fields"] for one in await read(api, "/customers/ana/records")] == [{"room": "attic", "guests": 3}]


async def test_an_action_that_the_customer_confirmed_is_shown_to_other_agents(company, api):
    await api.post("/customers/ana/records", json={"kind": "order", "id": "A-100", "item": "kettle"})
    (told,) = (await api.post("/customers/ana/events", json=events("c", "Hello"))).json()
    with company.store.writing() as memory:
        scope = memory.customers.known_as(company.tenant, "ana")
        said = memory.log.message(scope, told["source"])
        action = memory.actions.propose(scope, Instruction("", "refund", "A-100", None, ""), said)
        memory.actions.confirm(scope, action, needs_approval=True)

    (shown,) = await read(api, "/customers/ana/actions")

    assert (shown["action"], shown["record"], shown["status"]) == ("refund", "A-100", "awaiting_approval")


async def test_a_workaround_holds_while_its_condition_and_its_incident_do(api):
    incident = (await api.post("/incidents", json={"title": "Exports time out"})).json()["id"]
    workaround = {"text": "Export one month at a time.", "while_field": "product_version", "while_value": "4.2"}
    await api.post(f"/incidents/{incident}/workarounds", json=workaround)
    assert await read(api, "/customers/ana/workarounds") == []

    await api.put("/customers/ana/facts/product_version", json={"value": "4.2"})
    assert [w["text"] for w in await read(api, "/customers/ana/workarounds")] == [workaround["text"]]

    await api.post(f"/incidents/{incident}/close")
    assert await read(api, "/customers/ana/workarounds") == await read(api, "/incidents") == []


async def test_a_playbook_is_replaced_by_topic_and_removed(api):
    for approver in ("Lee", "Kim"):
        await api.put("/accounts/globex/playbooks/refund", json={"text": f"{approver} approves."})
    assert [playbook["text"] for playbook in await read(api, "/accounts/globex/playbooks")] == ["Kim approves."]

    await api.delete("/accounts/globex/playbooks/refund")

    assert await read(api, "/accounts/globex/playbooks") == []


async def test_erasing_a_customer_gives_a_receipt_that_a_retry_gets_again(company, api):
    await api.post("/customers/ana/records", json={"kind": "order", "id": "A-1", "ship_to": "9 Wombat Way"})
    chat = await company.chat(ANA)
    await chat.say("My quokka feeder is broken.")

    receipt, again = [(await api.delete("/customers/ana", headers={"Idempotency-Key": "e"})).json() for _ in range(2)]

    assert receipt == again == await read(api, f"/receipts/{receipt['id']}")
    await company.purged()
    receipt = await read(api, f"/receipts/{receipt['id']}")
    assert (receipt["extent"], receipt["removed"]["issues"], bool(receipt["done_at"])) == ("memory_and_card", 1, True)
    assert chat.events[-1].kind == "ended"
    assert not traces(company.application.settings, "quokka", "Ana Costa", "ana@example.com", "Wombat")
    assert (await api.get("/customers/ana")).status_code == 404
    assert (await api.put("/customers/ana", json={"name": "Ana Costa"})).status_code == 409


@pytest.mark.parametrize("external_id", ["ana/memory", "gid://shop/Customer/7", "auth0|7", "100%2F", "José M?#"])
async def test_an_id_with_slashes_or_other_signs_names_only_its_own_customer(api, external_id):
    await api.put("/customers/ana/facts/role", json={"value": "Vet"})
    path = f"/customers/{quote(external_id, safe='')}"

    await api.put(path, json={"name": "Another"})
    assert (await read(api, path))["id"] == external_id
    assert (await api.delete(path)).json()["extent"] == "memory_and_card"

    assert len(await read(api, "/customers/ana/facts")) == 1


async def test_a_card_has_the_addresses_that_were_last_put_and_one_can_be_removed(api):
    async def after(method, path="", **card):
        (await api.request(method, f"/customers/ana{path}", json={"name": "Ana", **card})).raise_for_status()
        return (await api.get("/customers/ana")).json()["addresses"]

    assert await after("PUT") == ["ana@example.com"]
    assert await after("PUT", addresses=["+12025550143", "b@example.com"]) == ["+12025550143", "b@example.com"]
    assert await after("DELETE", "/addresses/B%40example.com") == ["+12025550143"]
    assert await after("PUT", addresses=["b@example.com"]) == ["b@example.com"]
    assert await after("PUT", addresses=[]) == []
    assert (await api.delete("/customers/ana/addresses/b@example.com")).status_code == 404
