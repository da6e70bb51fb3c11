from datetime import date

import httpx
import pytest

from app.demo.company import resolve_day, seed
from app.demo.inbox import Inbox
from app.demo.routes import demo_routes
from app.server.application import create_app
from app.settings import Settings
from app.wiring import build
from memory.kit.errors import Refused
from tests.support.chat import chat_socket
from tests.support.serving import serving


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("03-14", date(2027, 3, 14)),
        ("03-01", date(2028, 3, 1)),
        ("02-29", date(2028, 2, 29)),
        ("+3", date(2027, 3, 4)),
        ("-12", date(2027, 2, 17)),
        ("2026-05-06", date(2026, 5, 6)),
    ],
)
def test_the_demos_dates_count_from_today(written, day):
    assert resolve_day(written, date(2027, 3, 1)) == day


def test_a_restart_keeps_the_company_and_what_was_said(tmp_path, models, cleanup):
    def start():
        application = build(Settings(data_dir=tmp_path), models=models, sender=(inbox := Inbox()))
        cleanup.callback(application.store.close)
        return serving(create_app(application, demo=demo_routes(application, inbox)))

    def sign_in(url):
        return httpx.post(f"{url}/demo/shop/session", json={"customer": "ana"}, trust_env=False).json()

    with start() as url, chat_socket(url) as before:
        session = sign_in(url)
        before.hello(token=session["token"])
        reply = before.say("The hub keeps going offline")

    with start() as url, chat_socket(url) as after:
        after.hello(ticket=before.ticket, token=session["token"])
        assert after.until(seq=reply["seq"], type="event") == reply
        assert sign_in(url)["records"] == session["records"]


def test_the_demo_refuses_a_real_companys_data(company):
    with pytest.raises(Refused, match="another --data-dir"):
        seed(company.application)


def test_a_real_server_has_none_of_the_demos_shortcuts(company, serve):
    with httpx.Client(base_url=serve(company.application), trust_env=False) as client:
        answers = [client.post("/demo/desk/session"), client.post("/demo/shop/session"), client.get("/demo/inbox")]

    assert [answer.status_code for answer in answers] == [404] * 3
