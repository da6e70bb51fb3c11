import socket

import pytest

from app.wiring import build
from memory.db.tables import all_tables
from tests.app.console.conftest import ConsoleServer

ORDER = {"kind": "order", "id": "7001", "item": "kettle", "status": "delivered", "total": 40}
IVY = {"ivy": {"name": "Ivy Marsh", "email": "ana.costa@example.com", "phone": "+12025550110", "records": [ORDER]}}
TOLD = {"customer": "ivy", "turns": ["My oven stays cold. I reset the timer and it did not help."]}
BACK = {"customer": "ivy", "day": 3, "channel": "phone", "turns": ["The oven is still cold"]}
OVEN = {"title": "Oven does not heat", "text": "1. Reset the timer.\n2. Check the fuse.\n3. Test the element."}


def preview(browser, *conversations):
    answer = browser.post("preview", json={"customers": IVY, "conversations": conversations})
    assert answer.status_code == 200, answer.text
    return answer.json()


def said(played):
    return " ".join(message["text"] for moment in played["moments"] for message in moment["messages"])


def edit(browser, kind, path, value):
    browser.post(f"files/{kind}/edits", json={"edits": [{"path": path, "value": value}]}).raise_for_status()


def test_a_preview_goes_on_in_another_process_and_follows_the_draft(company, console_server, serve, cleanup, models):
    admin = console_server.signed_in()
    twin = build(company.application.settings, models=models, clock=company.clock)
    cleanup.callback(twin.store.close)
    elsewhere = ConsoleServer(company, serve(twin), cleanup).browser(cookies=admin.cookies)

    assert "fuse" not in said(preview(admin, TOLD)[0])
    admin.post("knowledge/article", json=OVEN)
    (first,) = preview(admin, TOLD)
    here, there = preview(admin, TOLD, BACK), preview(elsewhere, TOLD, BACK)

    assert "fuse" in said(first)
    assert {(e["kind"], e["status"]) for e in first["moments"][1]["effects"]} >= {("step", "failed"), ("issue", "open")}
    assert here[1]["at"].startswith("2027-03-04")
    assert any(source["recalled"] for message in here[1]["moments"][1]["messages"] for source in message["sources"])
    assert [said(one) for one in here] == [said(one) for one in there]
    too_long = {"customers": IVY, "conversations": [{"customer": "ivy", "turns": ["hello"] * 101}]}
    assert "100 turns" in admin.post("preview", json=too_long).text


def test_a_preview_changes_no_live_row_and_connects_to_nothing(new_company, serve, cleanup):
    """Every outside service is set up, at a port that notices any connection. A live customer has Ivy's addresses."""
    trap = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    port = trap.getsockname()[1]
    smtp = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_from": "desk@example.com"}
    twilio = {"twilio_account_sid": "AC1", "twilio_auth_token": "t", "twilio_number": "+12025550100"}
    company = new_company(settings={**smtp, **twilio, "twilio_api_url": f"http://127.0.0.1:{port}"}, sender=None)
    company.customer()
    admin = ConsoleServer(company, serve(company.application, works=False), cleanup).signed_in()
    hook = {"endpoint": {"kind": "webhook", "url": f"http://127.0.0.1:{port}/hook"}, "is_new": True}
    admin.put("helpdesks/outside", json=hook).raise_for_status()
    edit(admin, "teams", ["teams", "support", "send_to"], "outside")
    edit(admin, "agents", ["connector"], {"url": f"http://127.0.0.1:{port}/crm", "notes": True})
    edit(admin, "agents", ["actions", "refund", "approval"], True)

    def live():
        with company.store.reading() as memory:
            rows = [row.model_dump() for table in all_tables() for row in memory.tx.rows(table)]
        return rows, company.store.journal.entries()

    before = live()
    refund = [{"verify": True}, "I want a refund for order 7001", "yes", {"approve": True}]
    played = preview(
        admin,
        {"customer": "ivy", "verified": False, "turns": refund},
        {"customer": "ivy", "channel": "phone", "verified": False, "turns": [{"verify": True}, "Get me a person"]},
        {"customer": "ivy", "day": 1, "turns": ["Forget everything about me", "yes"]},
        {"customer": "ivy", "day": 400, "channel": "email", "turns": ["Hello"]},
    )

    moments = [moment for one in played for moment in one["moments"]]
    effects = {(effect["kind"], effect["status"]) for moment in moments for effect in moment["effects"]}
    assert effects >= {("action", "awaiting_approval"), ("action", "with_staff"), ("handover", "in the queue")}
    withheld = " ".join(text for moment in moments for text in moment["withheld"])
    assert "To ana.costa@example.com" in withheld and "To +12025550110" in withheld
    assert live() == before
    trap.setblocking(False)
    with pytest.raises(BlockingIOError):
        trap.accept()


def test_a_saved_case_runs_on_the_draft_and_fails_when_the_draft_breaks_it(company, console_server):
    admin = console_server.signed_in()
    admin.post("knowledge/article", json=OVEN)
    edit(admin, "policy", ["fields", "oven_model"], {"label": "oven model", "purpose": "To help."})
    checks = {"heard": ["fuse|element"], "facts": {"oven_model": None}}
    back = {**BACK, "turns": [{"say": BACK["turns"][0], "recalls": ["oven"]}], "then": checks}
    script = {"customers": IVY, "conversations": [TOLD, back]}
    admin.post("cases/recorded", json={"name": "the oven", "script": script}).raise_for_status()
    (case,) = admin.get("cases").json()

    assert admin.post(f"cases/{case['id']}/run").json()["failures"] == []
    assert admin.get("cases").json()[0]["failures"] == []
    with company.store.reading() as memory:
        assert memory.saved_cases.get(company.tenant, case["id"]).score.found == 1

    admin.post("draft/discard", json={"stamp": admin.get("draft").json()["stamp"], "parts": ["knowledge"]})

    assert admin.get("cases").json()[0]["failures"] is None
    assert "fuse|element" in admin.post(f"cases/{case['id']}/run").json()["failures"][0]
