import hashlib

import pytest

from memory.db.tables import all_tables
from memory.identity.scopes import Role
from memory.privacy.inventory import purposes


@pytest.mark.both_databases
async def test_a_letter_is_exported_then_erased_and_its_receipts_name_nobody(company, ada):
    ana = company.customer()
    await company.told(ana, "Call me Annie")
    letter = {"received_on": "2027-01-31", "reference": "DP-17"}
    copy = await ada.post("privacy/requests", **letter, kind="export", sender="A. Costa")
    erasure = await ada.post("privacy/requests", **letter, kind="erase", customer=ana.id)
    copying, erasing = (f"privacy/requests/{request['id']}" for request in (copy, erasure))
    assert (copy["due_on"], copy["overdue"]) == ("2027-02-28", True)
    assert "Match" in await ada.refusal(f"{copying}/export")
    await ada.ask("PUT", copying, json={"customer": ana.id, "due_on": "2027-04-30"})
    assert "Export that first" in await ada.refusal(f"{erasing}/erasure", card=True)
    assert "request to export" in await ada.refusal(f"{copying}/erasure", card=True)
    assert (await ada.colleague(Role.SUPERVISOR, "Sue Visor").ask("POST", f"{copying}/export")).status_code == 403

    file = await ada.ask("POST", f"{copying}/export")
    await ada.post(f"{erasing}/erasure", card=True)

    assert file.json()["fact"][0]["value"] == "Annie"
    listed = await ada.ask("GET", "privacy/requests")
    closed = {request["kind"]: request for request in listed.json()["closed"]}
    assert (closed["export"]["digest"], closed["export"]["overdue"]) == (
        hashlib.sha256(file.content).hexdigest(),
        False,
    )
    assert closed["erase"]["receipt"]["removed"]["facts"] == 1
    assert "Costa" not in listed.text
    assert ana.id not in listed.text
    assert (await ada.ask("GET", f"customers/{ana.id}")).status_code == 404
    assert "closed this request already" in await ada.refusal(f"{erasing}/erasure", card=True)


async def test_a_strangers_name_goes_when_their_request_is_closed(ada):
    letter = {"kind": "erase", "reference": "DP-18", "sender": "Zed Unknown"}
    assert "past year" in await ada.refusal("privacy/requests", **letter, received_on="2027-03-02")
    path = f"privacy/requests/{(await ada.post('privacy/requests', **letter, received_on='2027-03-01'))['id']}"

    assert "carrying it out" in await ada.refusal(f"{path}/closing", outcome="erased")
    await ada.post(f"{path}/closing", outcome="nothing_kept")

    assert (await ada.get(path))["name"] == ""


async def test_the_record_follows_the_policy_and_gives_a_purpose_for_all_customers_data(company, ada):
    company.set_policy(lambda text: text.replace("transcripts_days: 180", "transcripts_days: 45"))

    record = await ada.get("privacy/record")

    kept = {data["label"]: data["kept"] for data in record["data"]}
    assert (kept["messages"], kept["conversations"]) == ("45 days", "45 days after the last message")
    assert [data["label"] for data in record["data"] if not data["purpose"]] == [], (
        "Add to memory/privacy/purposes.yaml."
    )
    assert set(purposes()) <= {table.handling.label for table in all_tables()}
