import json
import re
from datetime import timedelta
from queue import Queue
from types import SimpleNamespace

import pyotp
import pytest
from websockets.sync.client import connect

from memory.identity.scopes import Role
from tests.app.console.conftest import ConsoleServer
from tests.doubles.mail_servers import smtp_server
from tests.support.chat import chat_socket
from tests.support.company import PASSWORD, Company

KIM = {"email": "kim@example.com", "password": PASSWORD}


def token_of(link):
    return re.search(r"/console#/password/(\S+)", link)[1]


def member(admin, name):
    return next(one for one in admin.get("staff").json()["members"] if one["name"] == name)


@pytest.fixture
def admin(console_server):
    return console_server.signed_in()


@pytest.fixture
def kim(console_server, admin):
    """A rep who has accepted her invitation."""
    link = admin.post("staff", json={"email": "Kim@Example.com", "name": "Kim Lee", "role": "rep"}).json()["link"]
    browser = console_server.browser()
    browser.post("password", json={"token": token_of(link), "password": PASSWORD}).raise_for_status()
    return browser


def test_a_link_works_once_expires_and_signs_out_whoever_had_the_old_password(company, console_server, admin, kim):
    assert kim.get(f"{console_server.url}/desk/api/session").status_code == 200
    assert kim.get("staff").status_code == 403
    address, thief = f"staff/{member(admin, 'Kim Lee')['id']}/link", console_server.browser()
    replaced, token = (token_of(admin.post(address).json()["link"]) for _ in range(2))

    def choose(token, password="quite another password"):
        return thief.post("password", json={"token": token, "password": password}).status_code

    assert (choose(replaced), choose(token, "short"), choose(token), choose(token)) == (404, 400, 200, 404)
    assert kim.get("session").status_code == 401
    late = token_of(admin.post(address).json()["link"])
    company.clock.advance(timedelta(hours=2, seconds=1))
    assert choose(late) == 404


def test_a_forgotten_password_is_reset_by_mail_to_the_public_address(new_company, serve, cleanup):
    port, sent = cleanup.enter_context(smtp_server())
    arrived = Queue()
    sent.mails = SimpleNamespace(append=arrived.put)
    mail = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_security": "none", "smtp_from": "desk@example.com"}
    company = new_company(settings={**mail, "public_url": "https://support.example.com"}, sender=None)
    console_server = ConsoleServer(company, serve(company.application), cleanup)

    admin = console_server.signed_in()
    assert len(admin.post("mail/check").json()) == 1
    invited = admin.post("staff", json={"email": KIM["email"], "name": "Kim", "role": "rep"})
    assert invited.json()["link"] is None and "invited" in arrived.get(timeout=30).text
    asked = [
        console_server.browser().post("password/forgot", json={"email": who})
        for who in ("no@example.com", KIM["email"])
    ]

    assert len({(answer.status_code, answer.text) for answer in asked}) == 1
    reset = arrived.get(timeout=30)
    assert reset["To"] == KIM["email"] and "https://support.example.com/console#/" in reset.text
    console_server.browser().post("password", json={"token": token_of(reset.text), "password": PASSWORD})
    assert console_server.browser().post("session", json=KIM).status_code == 200


def test_a_second_factor_takes_each_code_once_and_outlives_a_reset(company, console_server, admin, kim):
    assert kim.post("account/second-factor", json={"password": "not her password"}).status_code == 400
    seed = kim.post("account/second-factor", json={"password": PASSWORD}).json()["seed"]
    first = pyotp.TOTP(seed).at(company.clock.now())
    recovery = kim.post("account/second-factor/confirm", json={"code": first}).json()
    company.clock.advance(timedelta(seconds=30))
    second = pyotp.TOTP(seed).at(company.clock.now())

    def sign_in(code, path="session"):
        return console_server.browser().post(path, json={**KIM, "code": code}).status_code

    assert sign_in("", f"{console_server.url}/desk/api/session") == 428
    assert [sign_in(code) for code in (first, second, second)] == [401, 200, 401]
    assert [sign_in(recovery[0].upper()) for _ in range(2)] == [200, 401]
    stored = b"".join(file.read_bytes() for file in company.application.settings.data_dir.glob("tellonce.db*"))
    assert seed.encode() not in stored and recovery[1].replace("-", "").encode() not in stored

    her = member(admin, "Kim Lee")["id"]
    reset = console_server.browser()
    reset.post(
        "password", json={"token": token_of(admin.post(f"staff/{her}/link").json()["link"]), "password": PASSWORD}
    )
    assert reset.get("session").status_code == 401
    admin.delete(f"staff/{her}/second-factor")
    assert sign_in("") == 200


def test_deactivating_closes_open_sockets_and_passes_the_work_on(company, console_server, admin, kim):
    ana = company.customer()
    with chat_socket(console_server.url) as chat:
        chat.hello(token=company.token(ana))
        chat.say("I want to talk to a person")
        conversation = chat.ticket.partition(".")[0]
        with company.store.writing() as memory:
            her = memory.staff.with_email(company.tenant, KIM["email"])
            visit = memory.visits.get(her, conversation)
            memory.queue.claim(her, visit)
            memory.commitments.make(visit.scope, "Call back", owed_by=her.name, due=None, staff=her.staff)
        cookie = {"Cookie": f"tellonce_desk={kim.cookies['tellonce_desk']}"}
        with connect(
            f"{console_server.url.replace('http', 'ws')}/desk/api/queue", additional_headers=cookie, proxy=None
        ) as desk:
            desk.recv(30)

            moved = admin.post(f"staff/{her.staff}/deactivate", json={"to": member(admin, "Ada Admin")["id"]})

            while (frame := json.loads(desk.recv(30)))["type"] != "refused":
                pass
    assert frame["code"] == "signed_out"
    assert moved.json() == {"conversations": 1, "promises": 1}
    assert company.read(ana, lambda memory, scope: memory.commitments.all(scope))[0].owed_by == "Ada Admin"
    assert console_server.browser().post("session", json=KIM).status_code == 401
    admin.post(f"staff/{her.staff}/reactivate")
    assert kim.get("session").status_code == 401
    assert console_server.browser().post("session", json=KIM).status_code == 200


def test_the_last_admin_who_can_sign_in_stays_one(company, console_server, admin, kim):
    me, her = member(admin, "Ada Admin")["id"], member(admin, "Kim Lee")["id"]
    admin.post("staff", json={"email": "new@example.com", "name": "Not Yet Here", "role": "admin"})

    assert admin.post(f"staff/{me}/deactivate", json={}).status_code == 409
    assert "last admin" in admin.put(f"staff/{me}", json={"name": "Ada Admin", "role": "rep"}).text
    elsewhere = console_server.signed_in(
        Role.ADMIN, "Other Admin", Company(company.application, company.codes, "other")
    )
    assert elsewhere.post(f"staff/{her}/link").status_code == 404

    admin.put(f"staff/{her}", json={"name": "Kim Lee", "role": "admin", "profile": {"capacity": 5}})
    assert kim.get("session").status_code == 401
    log = [(one["author"], one["summary"]) for one in admin.get("changes", params={"area": "staff"}).json()["changes"]]
    assert log[:2] == [
        ("Ada Admin", "Changed the capacity of Kim Lee"),
        ("Ada Admin", "Changed the role of Kim Lee from rep to admin"),
    ]
    assert admin.post(f"staff/{me}/deactivate", json={}).status_code == 200
