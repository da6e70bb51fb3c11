import shutil

import pytesseract
import pytest

from memory.identity.scopes import Role
from tests.app.console.oversight.cards import card
from tests.app.importing.knowledge.documents import pdf

FORM = pdf(
    [
        (60, 780, 16, "Customer details: Ana Costa"),
        *((60, 740, 11, "Job title"), (260, 740, 11, "Site manager")),
        *((60, 720, 11, "Preferred language"), (260, 720, 11, "Spanish")),
        *((60, 700, 11, "Time zone"), (260, 700, 11, "Mars")),
        *((60, 680, 11, "Product"), (260, 680, 11, "n/a")),
        (60, 660, 11, "Delivery note: card 4111 1111 1111 1111"),
        (60, 620, 11, "We are on version 5.1."),
        (60, 600, 11, "Tel. 202 555 0177    Fax 202 555 0178"),
    ]
)


async def upload(staffer, person, content, name="card.png"):
    return await staffer.ask("POST", f"customers/{person.id}/documents", params={"name": name}, content=content)


def pairs(found):
    return {(*sorted(one["external_id"] for one in pair["cards"]), *pair["reasons"]) for pair in found}


async def test_a_rep_is_briefed_on_a_customer_and_their_account_and_is_logged(company, ada):
    ana, ben = company.customer(account="Harbour"), company.customer("Ben Okafor", account="Harbour")
    await company.told(ana, "Call me Annie")
    await company.told(ben, "My dishwasher does not drain", "We are on version 4.2")
    rep = ada.colleague(Role.REP, "Rae Rep")

    (found,) = await rep.get("customers", q="costa")
    brief = await rep.get(f"customers/{found['id']}")

    assert {fact["value"] for fact in brief["facts"]} == {"Annie", "4.2"}
    assert [(one["name"], one["problems"]) for one in brief["teammates"]] == [
        ("Ben Okafor", ["My dishwasher does not drain"])
    ]
    looks = (await ada.get(f"customers/{ana.id}/care"))["looks"]
    assert sorted((look["staff_name"], look["kind"]) for look in looks) == [("Rae Rep", "list"), ("Rae Rep", "profile")]
    assert (await rep.ask("GET", f"customers/{ana.id}/care")).status_code == 403

    company.write(ben, lambda memory, scope: memory.customers.switch_memory(scope, on=False))
    assert (await rep.get(f"customers/{ben.id}"))["issues"] == []
    assert (await rep.get(f"customers/{ana.id}"))["teammates"][0]["problems"] == []
    assert (await upload(ada, ben, FORM)).status_code == 409


@pytest.mark.both_databases
async def test_likeness_only_suggests_and_each_decision_can_be_undone(company, ada):
    people = {}
    with company.store.writing() as memory:
        for key, name, addresses, account in (
            ("a1", "Ana Costa", ["ana.costa@example.com", "+12025550110"], None),
            ("a2", "COSTA, Ána", ["anacosta+shop@example.com"], None),
            ("a3", "Rui Costa", ["+12025550110"], None),
            ("j1", "Jon Smyth", ["+12025550120"], "Harbour"),
            ("j2", "John Smyth", ["+12025550199"], "Harbour"),
            ("m1", "M. Okafor", ["+12025550130"], None),
            ("m2", "Mary Jane Okafor", ["+12025550130"], None),
            ("w1", "Wei Chen", [], "Harbour"),
            ("w2", "Wei Chen", [], "Quay"),
        ):
            people[key] = memory.customers.put(company.tenant, key, name, addresses, account).customer
    anas = ("a1", "a2", "same mail address", "same name")
    johns = ("j1", "j2", "same account", "similar name")
    marys = ("m1", "m2", "same phone number", "similar name")

    assert pairs((await ada.get("duplicates"))["pairs"]) == {anas, johns, marys}
    assert pairs((await ada.get(f"customers/{people['j1']}/care"))["duplicates"]) == {johns}
    assert (await ada.get(f"customers/{people['a1']}"))["merges"] == []

    assert "reason" in await ada.refusal("duplicates/merges", one=people["a1"], other=people["a2"], reason=" ")
    await ada.post("duplicates/merges", one=people["a1"], other=people["a2"], reason="She told us")
    await ada.post("duplicates/apart", one=people["j1"], other=people["j2"])
    assert pairs((await ada.get("duplicates"))["pairs"]) == {marys}
    assert len((await ada.get(f"customers/{people['a2']}"))["card"]["addresses"]) == 3

    decisions = {made["merged"]: made["id"] for made in await ada.get("duplicates/decisions")}
    await ada.ask("DELETE", f"customers/{people['a1']}/merges/{decisions[True]}")
    await ada.ask("DELETE", f"duplicates/apart/{decisions[False]}")
    assert len((await ada.get(f"customers/{people['a2']}"))["card"]["addresses"]) == 1
    assert pairs((await ada.get("duplicates"))["pairs"]) == {johns, marys}
    with company.store.reading() as memory:
        assert [change.author for change in memory.change_log.page(company.tenant, area="customers")] == [
            "Ada Admin"
        ] * 4


async def test_a_form_proposes_facts_that_hold_only_once_approved(company, ada):
    ana = company.customer()

    await upload(ada, ana, FORM, "form.pdf")
    read = (await upload(ada, ana, FORM, "form.pdf")).json()

    facts = {fact["label"]: fact for fact in read["facts"]}
    assert {label: fact["value"] for label, fact in facts.items() if fact["status"] == "waits"} == {
        "role": "Site manager",
        "language": "es",
        "product version": "5.1",
    }
    assert {label for label, fact in facts.items() if fact["status"] == "refused"} == {"time zone", "delivery note"}
    assert "4111" not in str(read)
    assert read["addresses"] == [{"address": "+12025550177", "status": "new"}]
    assert (company.facts(ana), (await ada.get("approvals"))["all_writes"]) == ({}, 3)
    await ada.post(f"approvals/writes/{facts['role']['id']}", approve=True)
    assert company.facts(ana) == {"role": "Site manager"}
    assert "already" in await ada.refusal(f"customers/{ana.id}/addresses", address=company.customer("Ben Okafor").email)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed.")
async def test_a_scanned_card_is_read_on_its_side(company, ada):
    read = (await upload(ada, company.customer("Ben Okafor"), card(kind="PDF", turn=90), "scan.pdf")).json()

    assert [(fact["label"], fact["value"]) for fact in read["facts"]] == [("role", "Head of Purchasing")]
    assert [one["address"] for one in read["addresses"]] == ["ana@harbourfoods.com", "+12025550188"]
    assert not read["names_them"]


async def test_a_file_that_cannot_be_read_is_refused_with_the_cause(company, ada, monkeypatch):
    monkeypatch.setattr(pytesseract.pytesseract, "tesseract_cmd", "a-program-that-is-not-installed")
    ana = company.customer()

    for content, cause in (
        (card(), "Tesseract, which is not installed"),
        (b"", "is empty"),
        (card()[:900], "damaged"),
        (FORM[:60], "damaged"),
        (b"PK\x03\x04 a Word file", "is none of PDF, PNG"),
        (pdf(*[[(60, 700, 11, "A page")]] * 21), "more than 20 pages"),
    ):
        response = await upload(ada, ana, content)
        assert (response.status_code, cause in response.text) == (400, True), response.text
