import json
from datetime import timedelta

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from channels.chat.routes import ChatLimits
from tests.support.chat import chat_socket


@pytest.fixture
def url(company, serve):
    return serve(company.application)


def close_code(chat):
    with pytest.raises(ConnectionClosed) as closed:
        chat.until(type="never sent")
    return closed.value.rcvd.code


def test_a_visitor_is_greeted_and_helped_without_seeing_internal_ids(url):
    with chat_socket(url) as chat:
        assert chat.hello()["company"] == "Acme"

        reply = chat.say("How many days do I have to return goods?")

    assert "30 days" in reply["text"]
    assert "AI" in chat.said_by("assistant")[0]
    assert not any(prefix in json.dumps(chat.frames[1:]) for prefix in ("art_", "msg_", "con_"))


def test_a_message_resent_after_a_drop_is_kept_and_answered_once(url):
    with chat_socket(url) as first:
        first.hello()
        first.send("message", key="once", text="My dishwasher does not drain")
        stored = first.until(type="ack")

    with chat_socket(url) as again:
        again.hello(ticket=first.ticket)
        again.send("message", key="once", text="My dishwasher does not drain")
        assert again.until(type="ack") == stored
        again.send("end")
        again.until(kind="ended")

        assert again.said_by("customer") == ["My dishwasher does not drain"]
        assert sum("filter" in text for text in again.said_by("assistant")) == 1
        assert close_code(again) == 1000


def test_a_client_resumes_from_the_number_that_it_gives(url):
    with chat_socket(url) as first:
        first.hello()
        reply = first.say("My dishwasher does not drain")

    with chat_socket(url) as again:
        again.hello(ticket=first.ticket, after=reply["seq"] - 1)
        assert again.until(type="event") == reply


def test_a_ticket_opens_nothing_for_another_person_or_for_nobody(company, url):
    ana, ben = company.customer("Ana Costa"), company.customer("Ben Okafor")
    with chat_socket(url) as hers:
        hers.hello(token=company.token(ana))

    for hello in ({"ticket": hers.ticket, "token": company.token(ben)}, {"ticket": hers.ticket}, {"ticket": "made.up"}):
        with chat_socket(url) as chat:
            chat.hello(**hello)
            close_code(chat)
            assert chat.frames == [{"type": "reset"}]


def test_malformed_frames_are_refused_and_the_chat_goes_on(url):
    causes = {
        "not json": '"type"',
        "[1]": '"type"',
        "[" * 20_000: '"type"',
        b"\xff\x00": "binary",
        '{"type": "shout"}': '"type"',
        '{"type": "hello"}': "only once",
        '{"type": "message", "text": "hi"}': '"key"',
        '{"type": "message", "key": "a b", "text": "hi"}': '"key"',
        '{"type": "message", "key": "k", "text": 7}': '"text"',
        '{"type": "message", "key": "k", "text": "\\ud800"}': "JSON",
        '{"type": "message", "key": "k", "text": "hi", "author": "rep"}': '"author"',
    }
    with chat_socket(url) as chat:
        chat.hello()
        for frame, cause in causes.items():
            chat.socket.send(frame)
            refusal = chat.until(type="refused")
            assert refusal["code"] == "malformed" and cause in refusal["message"], frame[:60]

        assert "filter" in chat.say("My dishwasher does not drain")["text"]
        assert len(chat.said_by("customer")) == 1


def test_oversized_and_empty_messages_are_refused_and_the_chat_goes_on(url):
    with chat_socket(url) as chat:
        chat.hello()
        refusals = []
        for text in ("a" * 4001, "a" * 70_000, " \n"):
            chat.send("message", key="k", text=text)
            refusals.append(chat.until(type="refused"))

        assert [(r["code"], r.get("key")) for r in refusals] == [
            ("too_long", "k"),
            ("too_long", None),
            ("refused", "k"),
        ]
        assert "4,000" in refusals[0]["message"]
        assert "filter" in chat.say("My dishwasher does not drain", key="k")["text"]


def test_a_bad_hello_is_told_why_and_other_chats_go_on(company, url):
    ana = company.customer()
    expired = company.token(ana, lasts=-timedelta(hours=1))
    forged = f"{company.token(ana).rpartition('.')[0]}.{expired.rpartition('.')[2]}"
    attempts = [
        ("main", {"type": "hello", "token": expired}, "bad_token", "expired"),
        ("main", {"type": "hello", "token": forged}, "bad_token", "not valid"),
        ("main", {"type": "hello", "after": -1}, "malformed", '"after"'),
        ("main", {"type": "ping"}, "malformed", "hello"),
        ("main", {"type": "hello", "agent": "nobody"}, "not_found", "agent"),
        ("nobody", {"type": "hello"}, "not_found", "tenant"),
    ]
    with chat_socket(url) as bystander:
        bystander.hello()
        for tenant, frame, code, cause in attempts:
            with chat_socket(url, tenant) as chat:
                chat.send(**frame)
                refusal = chat.until()
                assert refusal["code"] == code and cause in refusal["message"]
                assert close_code(chat) == 1008

        assert "filter" in bystander.say("My dishwasher does not drain")["text"]


def test_a_flood_is_refused_in_its_own_conversation_only(company, serve):
    url = serve(company.application, chat_limits=ChatLimits(messages="2/hour", frames="5/hour"))
    with chat_socket(url) as flood, chat_socket(url) as bystander:
        flood.hello()
        bystander.hello()
        for key in "abc":
            flood.send("message", key=key, text="Hello")
        refusal = flood.until(type="refused")
        assert (refusal["code"], refusal["key"]) == ("too_many", "c") and refusal["retry_after"] > 0

        for _ in range(3):
            flood.send("ping")
        assert "frames" in flood.until(type="refused")["message"]
        assert close_code(flood) == 1008
        assert "filter" in bystander.say("My dishwasher does not drain")["text"]


def test_an_address_at_its_limit_of_new_chats_can_resume_until_its_limit_of_sockets(company, serve):
    url = serve(company.application, chat_limits=ChatLimits(new_chats="1/hour", connections="3/hour"))
    with chat_socket(url) as first, chat_socket(url) as second, chat_socket(url) as third:
        first.hello()
        assert "new chats" in second.hello()["message"]
        assert third.hello(ticket=first.ticket)["type"] == "ready"
    with chat_socket(url) as fourth:
        assert "connections" in fourth.until(code="too_many")["message"]


def test_a_visitors_chat_joins_a_customer_only_when_they_say_that_it_was_theirs(company, url):
    ana = company.customer()
    with chat_socket(url) as visitor:
        visitor.hello()
        visitor.say("Call me Bob")

    with chat_socket(url) as signed_in:
        assert signed_in.hello(ticket=visitor.ticket, token=company.token(ana)) == {"type": "reset", "unclaimed": True}
    headers = {"X-Ticket": visitor.ticket, "X-Site-Token": company.token(ana)}
    assert httpx.get(f"{url}/account/api/main/memory", headers=headers, trust_env=False).status_code == 404
    assert company.read(ana, lambda memory, scope: memory.visits.of_customer(scope)) == []
    assert company.facts(ana) == {}

    with chat_socket(url) as claimed:
        claimed.hello(ticket=visitor.ticket, token=company.token(ana), mine=True)
        claimed.until(kind="verified")
    assert company.facts(ana) == {"preferred_name": "Bob"}


def test_an_open_socket_is_closed_once_its_token_has_expired_or_lost_its_key(company, url):
    ana = company.customer()

    def revoke():
        company.write(ana, lambda memory, _: memory.site_tokens.revoke(company.tenant, company.site_key.kid))

    for lapse in (lambda: company.clock.advance(timedelta(minutes=3)), revoke):
        with chat_socket(url) as chat:
            assert chat.hello(token=company.token(ana, lasts=timedelta(minutes=2)))["expires_in"] == 120
            lapse()
            chat.send("message", key="late", text="My dishwasher does not drain")

            assert chat.until(type="refused")["code"] == "bad_token"
            assert close_code(chat) == 1008
    assert company.issues(ana) == []


def test_a_silent_socket_is_closed_when_its_token_expires(company, url):
    with chat_socket(url) as chat:
        chat.hello(token=company.token(company.customer(), lasts=timedelta(seconds=-29)))
        company.clock.advance(timedelta(seconds=2))

        assert "expired" in chat.until(type="refused")["message"]


def test_a_renewed_token_keeps_the_chat_and_another_persons_ends_it(company, url):
    ana, ben = company.customer(), company.customer("Ben Okafor")
    with chat_socket(url) as chat:
        chat.hello(token=company.token(ana, lasts=timedelta(minutes=2)))
        chat.send("renew", token=company.token(ana))
        assert chat.until(type="renewed")["expires_in"] == 3600
        company.clock.advance(timedelta(minutes=10))
        assert "filter" in chat.say("My dishwasher does not drain")["text"]

        chat.send("renew", token=company.token(ben))
        close_code(chat)
    assert (len(company.issues(ana)), len(company.issues(ben))) == (1, 0)


def test_a_signed_out_tab_loses_the_chat_that_another_tab_has_signed_in_to(company, url):
    ana = company.customer()
    with chat_socket(url) as signed_out, chat_socket(url) as signed_in:
        signed_out.hello()
        signed_out.say("Hello")
        signed_in.hello(ticket=signed_out.ticket, token=company.token(ana), mine=True)

        assert signed_out.until(type="refused")["code"] == "bad_token"
        assert not any("Ana" in text for text in signed_out.said_by("assistant"))
        assert "filter" in signed_in.say("My dishwasher does not drain")["text"]


def test_a_token_stops_opening_another_records_chat_when_their_merge_is_undone(company, url):
    ana, ben = company.customer(), company.customer("Ben Okafor")
    link = company.write(
        ana,
        lambda m, scope: m.customers.link(
            scope, m.customers.scope(company.tenant, ben.id), decided_by="Sam", reason="One"
        ),
    )
    with chat_socket(url) as hers, chat_socket(url) as his:
        hers.hello(token=company.token(ana))
        his.hello(ticket=hers.ticket, token=company.token(ben))
        company.write(ana, lambda memory, scope: memory.erasure.unlink(scope, link.id, decided_by="Sam"))
        his.send("message", key="late", text="What do you know about me?")

        assert his.until(type="refused")["code"] == "bad_token"
