"""A shift through the desk's routes, beside customers on the chat's socket."""

import asyncio
import json
from contextlib import aclosing
from datetime import timedelta

import httpx
import pytest

from handover.desk.live_queries import changing
from handover.desk.widget import WidgetSide
from handover.desk.wrap_up import WrapUp
from handover.queue.queue import Outcome
from memory.conversations.events import Channel
from memory.identity.scopes import Role
from tests.support.chat import chat_socket
from tests.support.company import Company
from tests.support.desk import DeskServer
from tests.support.traces import traces


@pytest.fixture
def desk_server(company, serve, cleanup):
    return DeskServer(company, serve(company.application), cleanup)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    assert response.is_client_error, response.text
    return response.json()["detail"]


def person_of(conversation):
    return conversation.replace("conversations", "people")


def until(feed, name, holds):
    while not holds(value := feed.until(type=name)[name]):
        pass
    return value


@pytest.mark.both_databases
def test_a_private_note_is_redacted_never_reaches_the_customer_and_goes_with_them(company, desk_server):
    chat, conversation = desk_server.waiting_customer(ana := company.customer())
    sam, kim = desk_server.signed_in(), desk_server.signed_in("Kim Lee")
    note = {"text": "Zanzibar reseller, card 4242 4242 4242 4242", "key": "n"}

    first, again = (ok(sam.post(f"{conversation}/notes", json=note)) for _ in range(2))
    ok(sam.post(f"{conversation}/claim"))
    ok(sam.post(f"{conversation}/messages", json={"text": "Hello", "key": "m"}))

    assert first == again and "Zanzibar" in first["text"] and "4242" not in first["text"]
    assert "Sam Rivera or a supervisor" in refusal(kim.delete(f"{conversation}/notes/{first['id']}"))
    assert [hit["is_note"] for hit in ok(kim.post("search", json={"query": "zanzibar"}))["conversations"]] == [True]
    chat.until(author="rep")
    proof = {"X-Ticket": chat.ticket, "X-Site-Token": company.token(ana)}
    with httpx.Client(base_url=f"{desk_server.url}/account/api/main", headers=proof, trust_env=False) as account:
        theirs = [chat.frames, ok(account.get("export")), ok(account.get("memory"))]
        assert "Zanzibar" not in json.dumps(theirs)
        assert "Zanzibar" in json.dumps(company.read(ana, lambda memory, scope: memory.export.of(scope)))
        ok(account.delete("memory"))
    company.store.purge(thorough=True)
    assert traces(company.application.settings, "Zanzibar") == []


@pytest.mark.both_databases
def test_each_side_sees_the_other_type_and_a_rep_what_is_unread(desk_server):
    sam = desk_server.signed_in()
    with desk_server.feed(sam, "queue") as queue:
        queue.until(type="snapshot")
        ahead, first = desk_server.waiting_customer(visitor=True)
        chat, conversation = desk_server.waiting_customer(visitor=True)
        assert any(frame.get("place") == 2 for frame in chat.frames) or chat.until(type="status", place=2)
        ok(sam.post(f"{first}/claim"))
        chat.until(type="status", place=1)
        assert "Take the conversation" in refusal(sam.post(f"{conversation}/typing", json={"on": True}))

        ok(sam.post(f"{first}/typing", json={"on": True}))
        ahead.until(type="status", typing=True)
        said = ok(sam.post(f"{first}/messages", json={"text": "Hello", "key": "m"}))
        ahead.until(type="status", typing=False)
        ok(sam.post(f"{first}/read", json={"seq": said["seq"]}))
        ok(sam.post(f"{first}/read", json={"seq": 1}))
        with desk_server.feed(sam, first) as feed:
            ahead.send("typing", on=True)
            feed.until(type="typing", typing=True)
            desk_server.company.clock.advance(timedelta(seconds=8))
            ahead.send("message", key="k", text="Thanks for coming")

        mine = until(queue, "queue", lambda rows: rows and rows[0]["last"]["text"] == "Thanks for coming")[0]
        assert (mine["mine"], mine["unread"]) == (True, 1)


def test_a_reply_is_sent_after_a_customer_only_if_their_widget_did_not_show_it(company, desk_server):
    sam, ana = desk_server.signed_in(), company.customer()
    with chat_socket(desk_server.url) as chat:
        chat.hello(token=company.token(ana), receipts=True)
        chat.say("I want to talk to a person")
        conversation = f"conversations/{chat.ticket.partition('.')[0]}"
        ok(sam.post(f"{conversation}/claim"))
        seen, _ = (ok(sam.post(f"{conversation}/messages", json={"text": t, "key": t})) for t in ("one", "two"))
        chat.until(text="two")

        chat.send("seen", seq=seen["seq"])
        chat.send("ping")
        chat.until(type="pong")

    with desk_server.feed(sam, conversation) as feed:
        follow_ups = feed.until(type="state")["state"]["follow_ups"]
    assert {one["text"]: one["status"] for one in follow_ups} == {"one": "seen", "two": "due"}


def test_a_rep_corrects_and_deletes_facts_on_record_and_every_look_is_logged(company, desk_server):
    chat, conversation = desk_server.waiting_customer(ana := company.customer())
    chat.say("I prefer to be contacted by email")
    sam, kim = desk_server.signed_in(), desk_server.signed_in("Kim Lee")
    facts = f"people/{ana.id}/facts"

    ok(sam.put(f"{facts}/contact_preference", json={"value": "phone"}))
    assert "one of" in refusal(sam.put(f"{facts}/contact_preference", json={"value": "pigeon"}))
    assert "never be stored" in refusal(sam.put(f"{facts}/delivery_note", json={"value": "4242 4242 4242 4242"}))
    (fact,) = [field["fact"] for field in ok(sam.get(person_of(conversation)))["fields"] if field["fact"]]
    assert (fact["value"], fact["author_name"]) == ("phone", "Sam Rivera")
    ok(kim.delete(f"{facts}/contact_preference"))

    assert company.facts(ana) == {}
    assert {moment["title"] for moment in ok(kim.get(f"people/{ana.id}/timeline")) if moment["kind"] == "fact"} == {
        "Sam Rivera corrected their contact preference",
        "Kim Lee deleted their contact preference",
    }
    ok(sam.post("search", json={"query": "costa"}))
    ok(kim.get(f"{conversation}/events"))
    looks = company.read(ana, lambda memory, scope: memory.access_log.at(scope))
    assert {(look.staff_name[:3], look.kind) for look in looks} == {
        *(("Sam", kind) for kind in ("profile", "list")),
        *(("Kim", kind) for kind in ("profile", "conversation")),
    }


@pytest.mark.both_databases
def test_search_finds_a_customer_as_people_write_them_and_nobody_of_another_company(company, desk_server):
    company.customer(
        "Émile Roux", email="er@example.org", phone="+12025550143", records=[{"kind": "order", "id": "A-7"}]
    )
    desk_server.waiting_customer(company.customer("Ben Okafor"))
    sam = desk_server.signed_in()
    outsider = desk_server.signed_in("Kim Lee", Company(company.application, company.codes, slug="other"))

    def found(query, rep=sam):
        answer = ok(rep.post("search", json={"query": query}))
        return [one["name"] for one in (*answer["customers"], *answer["conversations"])]

    for query in ("roux émile", "ER@example.org", "(202) 555-0143", "0143", "a-7"):
        assert found(query) == ["Émile Roux"], query
    assert found("CREDENTIAL webhook") == ["Ben Okafor"]
    assert found("%") == found("_") == found(" ") == found("roux", outsider) == found("webhook", outsider) == []
    assert "printable" in refusal(sam.post("search", json={"query": "a\0"}))


def test_a_visitor_becomes_a_new_customer_but_never_somebody_on_file(company, desk_server):
    ana = company.customer()
    chat, conversation = desk_server.waiting_customer(visitor=True)
    sam, new = desk_server.signed_in(), {"name": "Lou Diaz", "email": "lou@example.com"}
    assert "Take the conversation" in refusal(sam.post(f"{conversation}/customer", json=new))
    ok(sam.post(f"{conversation}/claim"))
    assert ok(sam.get(person_of(conversation)))["card"] is None

    assert "Send a code" in refusal(sam.post(f"{conversation}/customer", json={**new, "phone": ana.phone}))
    ok(sam.post(f"{conversation}/customer", json=new))

    chat.until(kind="verified")
    (card,) = ok(sam.post("search", json={"query": "lou@example.com"}))["customers"]
    assert "401" in ok(sam.get(f"people/{card['id']}"))["problems"][0]["title"]
    assert [address["proved_at"] for address in card["addresses"]] == [None]


async def test_what_was_said_on_a_call_enters_memory_through_the_wrap_up_and_goes_with_the_call(company):
    ana, sam, desk = company.customer(), company.rep(), company.application.desk
    call = await company.chat(ana, Channel.PHONE)
    await call.say("I want to talk to a person")
    await desk.claim(sam, call.line.conversation)
    await call.end()
    wrap_up = WrapUp(
        problem="The oven door will not latch",
        steps=[{"text": "Tighten the hinge", "status": "failed"}],
        promises=[{"text": "We will send a new latch", "due": "2027-03-05"}],
    )

    await desk.finish(sam, call.line.conversation, Outcome.FOLLOW_UP, wrap_up)

    chat = await company.chat(ana)
    assert "hinge" in await chat.say("What have I tried so far?")
    await chat.say("I want to talk to a person")
    (promised,) = [
        line for line in (await desk.brief(sam, chat.line.conversation)).lines[3:] if "new latch" in line.text
    ]
    source = await desk.source(sam, chat.line.conversation, promised.source)
    assert (source.title, source.details[0].label) == ("Wrap-up", "Sam Rivera")
    company.write(ana, lambda memory, scope: memory.erasure.conversation(scope, call.line.conversation))
    company.store.purge()
    assert traces(company.application.settings, "latch", "hinge") == []


def test_a_rating_is_asked_only_when_the_rep_says_so_and_a_refused_wrap_up_resolves_nothing(company, desk_server):
    (asked, first), (unasked, second) = (desk_server.waiting_customer(visitor=True) for _ in range(2))
    sam = desk_server.signed_in()
    for conversation in (first, second):
        ok(sam.post(f"{conversation}/claim"))
    late = {"promises": [{"text": "A refund", "due": "2020-01-01"}]}
    assert "has passed" in refusal(sam.post(f"{first}/finish", json={"wrap_up": late}))

    ok(sam.post(f"{first}/finish", json={"outcome": "unresolved", "ask_rating": True}))
    ok(sam.post(f"{second}/finish", json={"outcome": "spam"}))

    def rate(chat, **answer):
        return httpx.post(
            f"{desk_server.url}/chat/main/rating", json=answer, headers={"X-Ticket": chat.ticket}, trust_env=False
        )

    for chat in (asked, unasked):
        chat.until(kind="ended")
    assert [{"type": "survey"} in chat.frames for chat in (asked, unasked)] == [True, False]
    assert "no question" in refusal(rate(unasked, score=5))
    assert "1 to 5" in refusal(rate(asked, score=6))
    ok(rate(asked, score=2, comment="Refund my card 4242 4242 4242 4242"))
    with company.store.reading() as memory:
        (rating,) = memory.ratings.between(company.tenant, memory.now, memory.now + timedelta(1))
    assert rating.score == 2 and "Refund" in rating.comment and "4242" not in rating.comment


def test_suggested_articles_mark_what_was_tried(desk_server):
    _, conversation = desk_server.waiting_customer()
    sam = desk_server.signed_in()

    (suggested,) = ok(sam.get(f"{conversation}/articles"))

    assert suggested["title"] == "Webhook returns 401"
    assert [step["status"] for step in suggested["steps"]] == ["failed", "suggested", None]
    assert "30 days" in ok(sam.get(f"{conversation}/articles", params={"q": "unused goods"}))[0]["passage"]


def test_what_only_a_supervisor_may_do_and_what_no_outsider_can(company, desk_server):
    _, conversation = desk_server.waiting_customer(ana := company.customer())
    sam, kim = desk_server.signed_in(), desk_server.signed_in("Kim Lee")
    priya = desk_server.signed_in("Priya Nair", role=Role.SUPERVISOR)
    outsider = desk_server.signed_in("Lou Diaz", Company(company.application, company.codes, slug="other"), Role.ADMIN)
    ok(sam.post(f"{conversation}/claim"))
    ok(kim.put("presence", json={"presence": "available"}))
    to_kim = {"to": ok(kim.get("session"))["id"], "note": "Yours"}
    shared = {"shortcut": "/Hello", "text": "Hello {customer}", "shared": True}

    for path, body in ((f"{conversation}/transfer", to_kim), ("replies", shared), ("incidents", {"title": "Outage"})):
        assert "Sam Rivera has" in (why := refusal(kim.post(path, json=body))) or "supervisor" in why
        ok(priya.post(path, json=body))
    ok(sam.post("replies", json={"shortcut": "mine", "text": "Sam's own"}))

    assert "{order}" in refusal(sam.post("replies", json={"shortcut": "x", "text": "{order}"}))
    assert [[reply["shortcut"] for reply in ok(rep.get("replies"))] for rep in (sam, kim, outsider)] == [
        ["hello", "mine"],
        ["hello"],
        [],
    ]
    assert "supervisor" in refusal(kim.delete(f"replies/{ok(kim.get('replies'))[0]['id']}"))
    with desk_server.feed(kim, conversation) as feed:
        state = feed.until(type="state")["state"]
    assert state["entry"]["mine"] and [note["name"] for note in state["notes"]] == ["Priya Nair"]
    for path in (f"people/{ana.id}", f"{person_of(conversation)}/timeline", f"{conversation}/events"):
        assert (outsider.get(path).status_code, desk_server.browser().get(path).status_code) == (404, 401)


async def test_a_chat_counts_as_left_only_once_its_last_tab_has_closed(company):
    chat, side = await company.chat(), WidgetSide(company.store)
    await chat.say("I want to talk to a person")

    def away_since(memory):
        return memory.queue.of(memory.visits.with_ticket(chat.line.ticket)).away_since

    first, second = side.watch(chat.line.ticket), side.watch(chat.line.ticket)
    await anext(first), await anext(second)
    await first.aclose()
    assert await company.store.read(away_since)

    staying = asyncio.create_task(anext(second))
    async with aclosing(changing(company.store, away_since, chat.line.conversation)) as marks, asyncio.timeout(30):
        while await anext(marks):
            pass
    staying.cancel()
    await asyncio.gather(staying, return_exceptions=True)
    assert await company.store.read(away_since)
