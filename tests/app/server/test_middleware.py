import json
import logging

import httpx
import pytest
import structlog
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app.logs import configure_logs
from channels.chat.routes import ChatLimits
from tests.support.chat import Chat, chat_socket

TOKEN = "a token for prometheus"


def socket_from(url, **options):
    return connect(f"{url.replace('http', 'ws')}/chat/main", proxy=None, **options)


def test_the_widget_works_on_any_site_until_sites_are_listed(company, serve):
    url = serve(company.application)
    with socket_from(url, origin="https://elsewhere.example") as socket:
        assert Chat(socket).hello()["type"] == "ready"

    with company.store.writing() as memory:
        memory.origins.allow(company.tenant, ["shop.example.com"])

    with pytest.raises(InvalidStatus, match="403"), socket_from(url, origin="https://elsewhere.example"):
        pass
    refused = httpx.post(f"{url}/chat/main/rating", headers={"Origin": "https://elsewhere.example"})
    assert (refused.status_code, "not allowed on this site" in refused.text) == (403, True)
    for origin in ("https://shop.example.com", url):
        with socket_from(url, origin=origin) as socket:
            assert Chat(socket).hello()["type"] == "ready"
    asking = {"Origin": "https://shop.example.com", "Access-Control-Request-Method": "POST"}
    assert httpx.options(f"{url}/chat/main/files", headers=asking).headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-origin" not in httpx.options(f"{url}/desk/api/session", headers=asking).headers


@pytest.mark.parametrize(("trusted", "second"), [("127.0.0.1", "ready"), ("10.0.0.0/8", "refused")])
def test_only_a_trusted_proxy_can_say_who_is_calling(new_company, serve, trusted, second):
    company = new_company(settings={"trusted_proxies": trusted})
    url, answers = serve(company.application, chat_limits=ChatLimits(new_chats="1/hour")), []

    for address in ("192.0.2.1", "192.0.2.2"):
        with socket_from(url, additional_headers={"X-Forwarded-For": address}) as socket:
            answers.append(Chat(socket).hello()["type"])

    assert answers == ["ready", second]


def test_a_full_server_refuses_at_once_and_still_answers_its_probes(new_company, serve):
    url = serve(new_company(settings={"max_connections": 1}).application)

    with chat_socket(url) as chat:
        chat.hello()
        full = httpx.get(f"{url}/desk")

        assert (full.status_code, full.headers["retry-after"]) == (503, "1")
        assert "limit of 1 connections" in full.text
        assert httpx.get(f"{url}/readyz").json() == {"status": "ready"}
        assert "30 days" in chat.say("What is your returns policy?")["text"]


def test_every_answer_has_a_policy_and_metrics_need_their_token_and_name_nobody(new_company, serve):
    company = new_company(settings={"metrics_token": TOKEN, "public_url": "https://support.example.com"})
    url = serve(company.application)
    with chat_socket(url) as chat:
        chat.hello()
        chat.say("I want to talk to a person")
        for path in ("desk", "console", "account", "api/v1/customers/zebra", "zebra", "static/widget/embed.js"):
            headers = httpx.get(f"{url}/{path}").headers
            assert "default-src" in headers["content-security-policy"]
            assert "unsafe" not in headers["content-security-policy"]
            assert (headers["x-content-type-options"], "strict-transport-security" in headers) == ("nosniff", True)
        assert httpx.get(f"{url}/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401
        text = httpx.get(f"{url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text

    found = {(s.name, *s.labels.values()): s.value for f in text_string_to_metric_families(text) for s in f.samples}
    assert found["tellonce_handovers_waiting", "main"] == found["tellonce_connections", "socket"] == 1
    assert found["tellonce_turn_seconds_count", "chat"] == 1
    assert found["tellonce_request_seconds_count", "GET", "/api/v1/customers/{customer}", "401"] == 1
    assert "zebra" not in text


def test_a_librarys_error_is_logged_as_json_without_its_words(capsys, cleanup):
    cleanup.callback(structlog.reset_defaults)
    cleanup.callback(logging.basicConfig, handlers=logging.root.handlers[:], force=True)
    configure_logs()

    try:
        raise ValueError("ana@example.com")
    except ValueError:
        logging.getLogger("uvicorn.error").exception("Could not serve %s", "ana@example.com")

    written = capsys.readouterr().err
    assert json.loads(written).items() >= {"level": "error", "logger": "uvicorn.error", "error": "ValueError"}.items()
    assert "ana@" not in written
