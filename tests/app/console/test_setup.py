import json
import socket
from datetime import timedelta

import httpx
import pytest

from memory.identity.scopes import Role
from tests.app.console.conftest import ConsoleServer
from tests.support.chat import chat_socket


@pytest.fixture
def admin(console_server):
    return console_server.signed_in()


def edit(browser, kind, path, value):
    return browser.post(f"files/{kind}/edits", json={"edits": [{"path": path, "value": value}]})


def decide(browser, *parts, verb="publish", **more):
    return browser.post(f"draft/{verb}", json={"stamp": browser.get("draft").json()["stamp"], "parts": parts, **more})


def states(browser, kind="article"):
    return {entry["title"]: entry["state"] for entry in browser.get(f"knowledge/{kind}").json()["entries"]}


def test_a_form_changes_the_draft_and_only_publishing_reaches_customers(company, console_server, admin):
    def greeting():
        with chat_socket(console_server.url) as chat:
            chat.hello()
            with company.store.reading() as memory:
                return memory.log.events(memory.visits.with_ticket(chat.ticket))[0].text

    seen = admin.get("draft").json()["stamp"]
    edit(admin, "agents", ["agents", "default", "greeting"], "Ahoy: what is up?")

    assert "Ahoy" not in greeting()
    assert admin.post("draft/publish", json={"stamp": seen, "parts": ["agents"]}).status_code == 409
    assert decide(console_server.signed_in(Role.SUPERVISOR, "Sue Pervisor"), "agents").status_code == 403
    assert decide(admin, "agents").status_code == 200
    assert "Ahoy: what is up?" in greeting()
    file = admin.get("files/agents").json()
    assert "# What agents may do." in file["text"] and [v["author"] for v in file["versions"]] == ["Ada Admin"]
    assert "+    greeting: 'Ahoy: what is up?'" in admin.get("files/agents/versions/1").json()["difference"]
    admin.post("files/agents/versions/0/restore")
    decide(admin, "agents")
    assert "Ahoy" not in greeting()


def test_faulty_stale_and_costly_changes_are_stopped_with_their_cause(admin):
    opened = admin.get("files/policy").json()

    assert edit(admin, "policy", ["retention", "logs_days"], 0).json()["detail"].startswith("logs_days: ")
    assert edit(admin, "agents", ["agents", "default", "name"], "A\0B").status_code == 422
    assert "line 2" in admin.put("files/policy", json={"text": "fields: {}\nnevr: []", "stamp": opened["stamp"]}).text
    assert admin.get("draft/parts").json() == []
    edit(admin, "policy", ["fields", "role"], None)
    assert admin.put("files/policy", json={"text": opened["text"], "stamp": opened["stamp"]}).status_code == 409
    assert "leaves out role" in decide(admin, "policy").text
    assert decide(admin, "policy", accept_losses=True).status_code == 200


def test_neither_a_connector_nor_a_fetched_site_may_lie_on_an_internal_network(new_company, serve, cleanup):
    company = new_company(settings={"allowed_networks": ()})
    admin = ConsoleServer(company, serve(company.application), cleanup).signed_in()
    address = f"http://127.0.0.1:{cleanup.enter_context(socket.create_server(('127.0.0.1', 0))).getsockname()[1]}/x"

    assert "internal network" in edit(admin, "agents", ["connector", "url"], address).text
    assert "internal network" in edit(admin, "agents", ["tools", "rooms", "get"], address + "/{id}").text
    assert "internal network" in admin.post("knowledge/site", json={"address": address}).text


def test_knowledge_waits_in_the_draft_and_keeps_its_ids_when_published(company, admin):
    def live():
        with company.store.reading() as memory:
            found = memory.articles.search(company.tenant, "how long do I have to return goods", None)
            taught = memory.taught.match(company.tenant, "do you gift wrap", None)
            return found.article, taught and taught.taught.answer

    def upload(text):
        return admin.post("uploads/knowledge/article", params={"name": "faq.csv"}, content=f"question,answer\n{text}")

    returns, _ = live()
    admin.post("knowledge/article", json={"id": returns.id, "title": "Returns", "text": "Return goods within 60 days."})
    admin.post("knowledge/answer", json={"title": "Do you gift wrap?", "text": "We wrap for free."})
    upload("Opening hours,Nine to five.\nParking,Behind the shop.")
    again = upload("Opening hours,Ten to six.").json()["changes"]
    remote = next(e["id"] for e in admin.get("knowledge/article").json()["entries"] if "remote" in e["title"])
    admin.delete(f"knowledge/article/{remote}")

    assert (again["updated"], again["retired"]) == (["Opening hours"], ["Parking"])
    changed = {title: state for title, state in states(admin).items() if state != "live"}
    assert changed == {"Returns": "changed", "Opening hours": "added", "How to pair the remote": "removed"}
    assert live() == (returns, None)
    assert admin.post("knowledge/article", json={"title": "returns", "text": "Twice."}).status_code == 409
    assert "not a web address" in admin.post("knowledge/site", json={"address": "docs"}).text

    decide(admin, "knowledge").raise_for_status()

    article, answer = live()
    assert (article.id, article.text, answer) == (returns.id, "Return goods within 60 days.", "We wrap for free.")
    assert set(states(admin).values()) == {"live"} and "How to pair the remote" not in states(admin)


def test_an_import_is_previewed_mapped_and_only_then_written(company, admin):
    def send(**options):
        file = "Kennung,Name,Rufnr\nK1,Ben Okoro,+12025550150\nK2,Lia Park,555"
        return admin.post("uploads/imports/customers", params={"name": "k.csv", **options}, content=file).json()

    mapped = "Kennung=id\nRufnr=phone"
    unmapped, preview = send(), send(mapped=mapped)

    assert "under Columns" in unmapped["fault"] and unmapped["columns"]["Kennung"] == ""
    assert (preview["counts"]["added"], preview["saved"]) == (1, False)
    assert preview["refusals"][0].startswith("k.csv, line 3") and "--" not in preview["refusals"][0]
    assert not send(mapped=mapped, save=True)["saved"]
    assert not admin.get("start").json()["done"]["customers"]
    assert send(mapped=mapped, save=True, skip_refused=True)["saved"]
    assert admin.get("start").json()["done"]["customers"]
    (logged,) = admin.get("changes", params={"area": "imports"}).json()["changes"]
    assert logged["author"] == "Ada Admin" and "customers: 1 added" in logged["summary"]


def test_an_import_answers_in_lines_that_end_with_its_report_or_its_fault(admin):
    def last_line(file):
        lines = {"Accept": "application/x-ndjson"}
        answer = admin.post("uploads/imports/customers", params={"name": "k.csv"}, content=file, headers=lines)
        return json.loads(answer.text.splitlines()[-1])

    assert last_line("id,name\nK1,Ben Okoro")["result"]["counts"]["added"] == 1
    assert last_line("id,name") == {"detail": "k.csv holds no rows."}


def test_a_rotated_key_overlaps_with_its_successor_and_no_secret_is_logged(company, console_server, admin):
    def works(key):
        headers = {"Authorization": f"Bearer {key['secret']}"}
        return httpx.get(f"{console_server.url}/api/v1/incidents", headers=headers, trust_env=False).status_code == 200

    old = admin.post("keys/api", json={"name": "Till", "permissions": ["read"]}).json()
    new = admin.post(f"keys/api/{old['id']}/rotate", json={"overlap_hours": 1}).json()
    site = admin.post(f"keys/site/{company.site_key.kid}/reveal").json()

    assert works(old) and works(new)
    company.clock.advance(timedelta(hours=1))
    assert not works(old) and works(new)
    assert site["secret"] == company.site_key.secret
    shown = admin.get("changes").text + admin.get("keys").text
    assert "Looked at the secret" in shown and not any(key["secret"] in shown for key in (old, new, site))


def test_sites_are_stored_as_browsers_name_them(admin):
    typed = ["Shop.Example.com/basket?x=1", "https://shop.example.com:443", "http://localhost:3000/", "bücher.example"]

    admin.put("widget/origins", json={"origins": typed})

    origins = ["https://shop.example.com", "http://localhost:3000", "https://xn--bcher-kva.example"]
    assert admin.get("widget").json()["origins"] == origins
    for wrong in ("*.example.com", "ftp://example.com", "two words", "https://"):
        assert admin.put("widget/origins", json={"origins": [wrong]}).status_code == 400
