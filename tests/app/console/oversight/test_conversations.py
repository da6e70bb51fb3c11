from datetime import timedelta

import pytest

from memory.facts.facts import Writer
from memory.identity.scopes import Role
from tests.app.console.oversight.history import KETTLE, UNANSWERABLE, hold_refunds
from tests.support.company import Company


async def latest(staffer):
    return await staffer.get(f"trail/conversations/{(await staffer.get('trail'))[0]['id']}")


async def test_a_reply_leads_to_its_fact_and_the_fact_to_its_replies(company, ada):
    ana, ben = company.customer(account="Acme"), company.customer("Ben Okafor", account="Acme")
    await company.told(ana, "We are on version 4.2")
    (wrote,) = [item for entry in (await latest(ada))["entries"] for item in entry["wrote"]]
    reply = await company.told(ben, "Which version are we on?")

    entry = next(entry for entry in (await latest(ada))["entries"] if entry["event"]["text"] == reply)
    fact = await ada.get(f"trail/facts/{wrote['id']}")

    assert [(item["id"], item["text"]) for item in entry["sources"]] == [(wrote["id"], "product version: 4.2")]
    assert fact["write"]["said"] == "We are on version 4.2"
    assert [one["owner"] for one in fact["replies"]] == [ben.id, ana.id]
    looks = (await ada.get(f"customers/{ben.id}/care"))["looks"]
    assert {(look["staff_name"], look["kind"]) for look in looks} >= {
        ("Ada Admin", "conversation"),
        ("Ada Admin", "fact"),
    }
    stranger = ada.colleague(Role.ADMIN, "Oz Other", Company(company.application, company.codes, "other"))
    for path in (
        f"trail/facts/{wrote['id']}",
        f"trail/conversations/{entry['event']['conversation']}",
        f"customers/{ana.id}",
    ):
        assert (await stranger.ask("GET", path)).status_code == 404


async def test_a_corrected_answer_is_given_to_the_next_customer_and_holds_nobodys_name(company, ada):
    await company.told(company.customer(), UNANSWERABLE)
    told = await latest(ada)
    bad = next(entry["event"] for entry in told["entries"] if entry["event"]["reply_to"])
    lesson = {"conversation": bad["conversation"], "reply": bad["id"], "answer": "We sponsor no athletes."}

    assert "ana costa" in await ada.refusal("trail/lessons", **lesson, questions=[f"I am ana costa. {UNANSWERABLE}"])
    await ada.post("trail/lessons", **lesson, questions=[UNANSWERABLE])

    assert [e["correction"]["staff_name"] for e in (await latest(ada))["entries"] if e["correction"]] == ["Ada Admin"]
    assert await ada.get("insights/gaps") == []
    assert "We sponsor no athletes." in await company.told(None, "Would you sponsor a marathon runner?")


async def test_pages_of_conversations_that_began_at_one_instant_miss_none(company, ada, monkeypatch):
    monkeypatch.setattr("handover.analytics.conversation_lists.PAGE", 2)
    chats = [await company.chat() for _ in range(3)]
    for chat in chats:
        await chat.say("Hello")

    first = await ada.get("trail")
    second = await ada.get("trail", before=first[-1]["id"])

    assert sorted(one["id"] for one in first + second) == sorted(chat.line.conversation for chat in chats)


async def test_an_approved_action_shows_its_parameters_approver_and_times(company, ada):
    hold_refunds(company)
    await company.told(company.customer(records=[KETTLE]), "I want a refund for the kettle", "Yes")
    (waiting,) = (await ada.get("approvals"))["actions"]
    path = f"approvals/actions/{waiting['action']['id']}"
    assert (waiting["said"], (await ada.get(f"{path}/record"))["total"]) == ("I want a refund for the kettle", "40")
    assert (await ada.colleague(Role.REP, "Rae Rep").ask("POST", path, json={"approve": True})).status_code == 403

    company.clock.advance(timedelta(minutes=5))
    await ada.post(path, approve=True)
    await company.application.worker.run_jobs()

    assert "No such action" in await ada.refusal(path, approve=False)
    opened = await ada.get(f"trail/conversations/{waiting['action']['conversation']}/source", id="record:A-100")
    assert {"label": "Refunds", "value": "1", "at": None} in opened["details"]
    (action,) = [action for entry in (await latest(ada))["entries"] for action in entry["actions"]]
    assert (action["status"], action["approved_by"], action["instruction"]["record"]) == (
        "with_staff",
        "Ada Admin",
        "A-100",
    )
    assert (action["confirmed_at"][11:19], action["reviewed_at"][11:19]) == ("09:00:10", "09:05:10")


async def test_a_held_write_is_used_only_once_it_is_approved_or_amended(company, ada):
    company.set_policy(lambda text: text.replace("approve_all_writes: false", "approve_all_writes: true"))
    ana = company.customer()
    await company.told(ana, "We are on version 4.2", "Call me Annie", "I prefer to be contacted by email")
    writes = {write["field"]: f"approvals/writes/{write['id']}" for write in (await ada.get("approvals"))["writes"]}
    assert company.facts(ana) == {}

    assert "must hold a number" in await ada.refusal(writes["product_version"], approve=True, value="latest")
    await ada.post(writes["product_version"], approve=True, value="4.3")
    await ada.post(writes["preferred_name"], approve=True)
    await ada.post(writes["contact_preference"], approve=False)

    assert company.facts(ana) == {"preferred_name": "Annie", "product_version": "4.3"}
    assert (await ada.get("approvals"))["all_writes"] == 0


@pytest.mark.both_databases
async def test_a_wrong_write_is_taken_back_and_the_audit_shows_what_disagrees(company, ada):
    ana, ben = company.customer(), company.customer("Ben Okafor")
    company.write(ana, lambda m, scope: m.facts.replace(scope, "product_version", "4.1", author=Writer.IMPORT))
    company.write(ben, lambda m, scope: m.facts.replace(scope, "role", "buyer", author=Writer.IMPORT))
    await company.told(ana, "We are on version 4.2", "Call me Annie")
    company.write(ben, lambda m, scope: m.facts.dispute(scope, m.facts.current(scope, "role").id))
    await company.later(days=8)
    await company.told(ana, "Call me Nan")

    found = [(one["kind"], one["was"], one["then"]) for one in (await ada.get("audit"))["contradictions"]]
    assert sorted(found) == [("denied", "buyer", ""), ("replaced", "4.1", "4.2")]

    sample = {
        write["value"]: f"approvals/sample/{write['id']}" for write in (await ada.get("approvals/sample"))["writes"]
    }
    assert set(sample) == {"4.2", "Annie", "Nan"}
    await ada.post(sample["4.2"], right=False)
    await ada.post(sample["Annie"], right=False, value="Anni")
    await ada.post(sample["Nan"], right=True)

    assert "already" in await ada.refusal(sample["Nan"], right=False)
    assert company.facts(ana) == {"preferred_name": "Nan", "product_version": "4.1"}
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))
    precision = next(one for one in (await ada.get("insights"))["figures"] if one["id"] == "write_precision")
    assert precision["drawn"]["total"] == {"value": 1 / 3, "part": 1, "whole": 3}
    await ada.post("audit/sign-offs", month="2027-03-09", note="All read.")
    assert [one["note"] for one in (await ada.get("audit", month="2027-03-01"))["sign_offs"]] == ["All read."]
    assert "not begun" in await ada.refusal("audit/sign-offs", month="2027-04-01")
