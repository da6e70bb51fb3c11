from datetime import timedelta

import httpx
import pytest

from memory.facts.facts import Writer
from tests.support.chat import chat_socket

ROUTES = [
    ("GET", "memory"),
    ("PATCH", "memory"),
    ("DELETE", "memory"),
    ("PUT", "memory/field/delivery_note"),
    ("DELETE", "memory/field/delivery_note"),
    ("POST", "addresses/remove"),
    ("GET", "export"),
]


@pytest.fixture
def url(company, serve):
    return serve(company.application)


@pytest.fixture
def ask(url, cleanup):
    client = cleanup.enter_context(httpx.Client(base_url=f"{url}/account/api/main", trust_env=False))

    def ask(method, path, ticket="", token="", **body):
        headers = {"X-Ticket": ticket, "X-Site-Token": token}
        return client.request(
            method,
            path,
            headers=headers,
            json=body or {"on": False, "value": "Anywhere", "address": "ana.costa@example.com"},
        )

    return ask


@pytest.fixture
def ana(company):
    ana = company.customer()
    company.write(ana, lambda m, scope: m.facts.replace(scope, "delivery_note", "Blue gate", author=Writer.CUSTOMER))
    return ana


def ticket_of(url, *, ended=False, **hello):
    with chat_socket(url) as chat:
        chat.hello(**hello)
        if ended:
            chat.send("end")
            chat.until(kind="ended")
        return chat.ticket


def test_only_a_live_verified_chat_with_its_own_token_opens_anything(company, url, ask, ana):
    token, bens = company.token(ana), company.token(company.customer("Ben Okafor"))
    expired = company.token(ana, lasts=-timedelta(hours=1))
    for method, path in ROUTES:
        assert ask(method, path).status_code == 403
        assert ask(method, path, ticket_of(url)).status_code == 403
        assert ask(method, path, ticket_of(url, token=token)).status_code == 403
        assert ask(method, path, ticket_of(url, token=token), bens).status_code == 403
        assert ask(method, path, ticket_of(url, token=token, ended=True), token).status_code == 403
        assert "expired" in ask(method, path, ticket_of(url, token=token), expired).json()["detail"]

    answer = ask("GET", "memory", ticket_of(url, token=token), token)

    assert "Blue gate" in answer.text and answer.json()["memory_on"]
    assert answer.headers["cache-control"] == "no-store"


def test_a_customer_cannot_see_or_delete_what_is_anothers(company, url, ask, ana):
    token, bens = company.token(ana), company.token(company.customer("Ben Okafor"))
    with chat_socket(url) as hers:
        hers.hello(token=token)
        hers.say("My dishwasher does not drain")
    account = ask("GET", "memory", hers.ticket, token).json()
    his = (ticket_of(url, token=bens), bens)

    for item in (account["issues"][0], account["conversations"][0]):
        assert ask("DELETE", f"memory/{item['kind']}/{item['id']}", *his).status_code == 404

    assert not any("Blue gate" in ask("GET", path, *his).text for path in ("memory", "export"))
    assert len(company.issues(ana)) == 1


def test_a_customer_removes_an_address_of_their_own_and_nobody_elses(company, url, ask, ana):
    hers, ben = (ticket_of(url, token=company.token(ana)), company.token(ana)), company.customer("Ben Okafor")

    assert ask("POST", "addresses/remove", *hers, address=ben.email).status_code == 404
    assert ask("POST", "addresses/remove", *hers, address=ana.phone).status_code == 200

    company.customer(phone=ana.phone)
    assert ask("GET", "memory", *hers).json()["addresses"] == [ana.email]


def test_a_correction_passes_the_policy(company, url, ask, ana):
    hers = (ticket_of(url, token=company.token(ana)), company.token(ana))

    not_a_choice = ask("PUT", "memory/field/contact_preference", *hers, value="pigeon")
    undeclared = ask("PUT", "memory/field/mood", *hers, value="cross")

    assert "email, phone" in not_a_choice.json()["detail"]
    assert "no field" in undeclared.json()["detail"]
    assert company.facts(ana) == {"delivery_note": "Blue gate"}
