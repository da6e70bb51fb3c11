from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.company import PASSWORD, Company
from tests.support.desk import DeskServer

SAM = {"email": "sam.rivera@example.com", "password": PASSWORD}


@pytest.fixture
def desk_server(company, serve, cleanup):
    return DeskServer(company, serve(company.application), cleanup)


def test_a_rep_signs_in_with_a_cookie_that_scripts_and_other_sites_cannot_use(company, desk_server):
    company.rep(password=PASSWORD)
    browser = desk_server.browser()
    assert browser.get("session").status_code == 401

    cookie = browser.post("session", json=SAM).headers["set-cookie"].lower()

    assert "httponly" in cookie and "samesite=strict" in cookie and "secure" not in cookie
    session = browser.get("session")
    assert session.json().items() >= {"name": "Sam Rivera", "role": "rep", "company": "Acme"}.items()
    assert session.headers["cache-control"] == "no-store"


def test_behind_a_proxy_the_public_address_is_let_in_and_gets_a_secure_cookie(new_company, serve, cleanup):
    company = new_company(settings={"public_url": "https://support.example.com/"})
    company.rep(password=PASSWORD)
    browser = DeskServer(company, serve(company.application), cleanup).browser()

    answer = browser.post("session", json=SAM, headers={"Origin": "https://support.example.com"})

    assert "Secure" in answer.headers["set-cookie"]


def test_guessing_locks_one_account_and_leaves_colleagues_alone(company, desk_server):
    company.rep(password=PASSWORD)
    company.rep("Kim Lee", password=PASSWORD)
    browser = desk_server.browser()

    guesses = [browser.post("session", json={**SAM, "password": "\n"}).status_code for _ in range(11)]

    assert guesses == [401] * 10 + [429]
    assert browser.post("session", json={**SAM, "email": SAM["email"].upper()}).status_code == 429
    assert browser.post("session", json={**SAM, "email": "kim.lee@example.com"}).status_code == 200


def test_guessing_across_accounts_locks_the_address(desk_server):
    browser = desk_server.browser()

    guesses = [browser.post("session", json={"email": f"{n}@example.com", "password": "\n"}) for n in range(51)]

    assert [guess.status_code for guess in guesses] == [401] * 50 + [429]


def test_another_site_cannot_use_a_reps_cookie(desk_server):
    _, conversation = desk_server.waiting_customer()
    sam = desk_server.signed_in()

    for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert sam.post(f"{conversation}/claim", headers=headers).status_code == 403
        assert sam.post("session", json=SAM, headers=headers).status_code == 403
    for path in ("queue", conversation):
        with pytest.raises(InvalidStatus, match="403"), desk_server.feed(sam, path, origin="http://127.0.0.1:1"):
            pass
    with desk_server.feed(sam, "queue", origin=desk_server.url) as feed:
        assert feed.until(type="queue")["queue"][0]["held_by"] is None


def test_a_stranger_and_another_companys_rep_get_nothing(company, desk_server):
    _, conversation = desk_server.waiting_customer()
    outsider = desk_server.signed_in("Kim Lee", Company(company.application, company.codes, slug="other"))

    for browser, status, code in ((desk_server.browser(), 401, "signed_out"), (outsider, 404, "refused")):
        assert browser.get(f"{conversation}/source", params={"id": "x"}).status_code == status
        assert browser.post("matters/x", json={"accept": True}).status_code == status
        for action in ("claim", "messages", "finish"):
            assert browser.post(f"{conversation}/{action}", json={"text": "Hi", "key": "k"}).status_code == status
        with desk_server.feed(browser, conversation) as feed:
            assert feed.until(type="refused")["code"] == code
            assert {frame["type"] for frame in feed.frames} <= {"ready", "refused"}
    assert desk_server.browser().get("matters").status_code == 401


def test_an_open_socket_tells_nothing_more_after_signing_out(desk_server):
    sam = desk_server.signed_in()
    with desk_server.feed(sam, "queue") as feed:
        assert feed.until(type="queue")["queue"] == []
        sam.delete("session")

        desk_server.waiting_customer()

        assert feed.until(type="refused")["code"] == "signed_out"
        assert not any(frame.get("queue") for frame in feed.frames)


def test_a_tab_that_reconnects_after_a_colleague_signed_in_gets_no_key_of_theirs(desk_server):
    sam, kim = desk_server.signed_in(), desk_server.signed_in("Kim Lee")
    _, conversation = desk_server.waiting_customer()

    with desk_server.feed(kim, f"{conversation}?as={sam.get('session').json()['id']}") as feed:
        assert feed.until(type="refused")["code"] == "signed_out"
        assert not any("state" in frame for frame in feed.frames)


def test_a_session_ends_after_a_shift(company, desk_server):
    sam = desk_server.signed_in()
    assert sam.get("session").status_code == 200

    company.clock.advance(timedelta(hours=13))

    assert sam.get("session").status_code == 401


def test_of_reps_who_claim_at_once_one_wins_and_only_they_may_speak(desk_server):
    chat, conversation = desk_server.waiting_customer()
    reps = {name: desk_server.signed_in(name) for name in ("Sam Rivera", "Kim Lee", "Jo Park", "Lou Diaz")}

    with ThreadPoolExecutor() as pool:
        claims = list(pool.map(lambda rep: rep.post(f"{conversation}/claim"), reps.values()))

    assert sorted(claim.status_code for claim in claims) == [200, 409, 409, 409]
    winner = chat.until(kind="rep_joined")["name"]
    loser = next(rep for name, rep in reps.items() if name != winner)
    refusal = loser.post(f"{conversation}/messages", json={"text": "Hi", "key": "k"})
    assert refusal.status_code == 409 and winner in refusal.json()["detail"]
    assert loser.post(f"{conversation}/finish").status_code == 409


def test_a_reps_resent_message_arrives_once_and_an_oversized_one_not_at_all(desk_server):
    chat, conversation = desk_server.waiting_customer()
    sam = desk_server.signed_in()
    sam.post(f"{conversation}/claim")

    for _ in range(2):
        sam.post(f"{conversation}/messages", json={"text": "Hello, Sam here.", "key": "k"}).raise_for_status()
    too_long = sam.post(f"{conversation}/messages", json={"text": "a" * 4001, "key": "l"})
    sam.post(f"{conversation}/finish")

    chat.until(kind="ended")
    assert chat.said_by("rep") == ["Hello, Sam here."]
    assert too_long.status_code == 400 and "4,000" in too_long.json()["detail"]


def test_every_line_of_the_brief_opens_a_source(desk_server):
    _, conversation = desk_server.waiting_customer()
    sam = desk_server.signed_in()
    with desk_server.feed(sam, conversation) as feed:
        lines = [line for part in feed.until(type="brief")["brief"]["sections"] for line in part["lines"]]

    sources = [sam.get(f"{conversation}/source", params={"id": line["source"]}).json() for line in lines]

    assert len(sources) >= 4 and all(source["details"] or source["events"] for source in sources)
