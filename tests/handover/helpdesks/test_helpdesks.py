import asyncio
from datetime import timedelta

import pytest

from handover.helpdesks.settings import Chatwoot, Credentials, Webhook, Zendesk
from memory.identity.scopes import Role
from tests.doubles import helpdesks as doubles
from tests.support.company import Company

KINDS = {
    "chatwoot": (doubles.Chatwoot, Chatwoot, {"account_id": 1, "inbox_id": 1}),
    "zendesk": (doubles.Zendesk, Zendesk, {"client_id": "tellonce"}),
    "webhook": (doubles.Endpoint, Webhook, {}),
}
each_kind = pytest.mark.parametrize("kind", KINDS)


def connected(outside, kind, **options):
    double, endpoint, given = KINDS[kind]
    theirs = double()
    endpoint = endpoint(url=outside.serve(theirs), **given | options)
    outside.connect(endpoint, Credentials(token=doubles.TOKEN, signing_secret=doubles.SECRET))
    return theirs


async def handed_over(company, person=None):
    chat = await company.chat(person)
    await chat.say("The dishwasher does not drain. I cleaned the filter.")
    await chat.say("I want to talk to a person")
    return chat


def said_by_reps(chat):
    return [(event.name, event.text) for event in chat.events if event.author == "rep"]


@each_kind
async def test_all_arrives_once_through_limits_and_lost_answers_and_replies_come_back(company, outside, kind):
    theirs, ana = connected(outside, kind, timeout_seconds=2), company.customer()
    chat = await handed_over(company, ana)

    theirs.faults = ["limit", *[None] * (kind == "chatwoot"), "lose_answer"]
    await outside.sweep()
    await outside.sweep(seconds=39)
    assert not theirs.tickets and "rate limit" in outside.standing(chat)[1].error
    await outside.sweep(seconds=1)
    await chat.say("The code on it is {{ticket.id}} E24.")
    if kind == "zendesk":
        theirs.keys.clear()
        theirs.tokens.clear()
    theirs.faults = [None] * {"chatwoot": 2, "zendesk": 1, "webhook": 1}[kind] + ["lose_answer"]
    for _ in range(4):
        await outside.sweep(seconds=20)

    [ticket] = theirs.tickets
    assert not theirs.faults and outside.standing(chat)[1].state == "delivered"
    assert "Ana Costa" in ticket.notes[0]["text"] and "I cleaned the filter." in ticket.notes[1]["text"]
    assert ticket.text.count("I want to talk to a person") == 1
    assert sum("ticket.id}} E24" in note["text"] for note in ticket.notes[2:]) == 1

    async def call(**changed):
        response = await outside.http.post(
            "/helpdesks/main/theirs", **theirs.call(ticket, company.clock.now()) | changed
        )
        await outside.sweep()
        return response.status_code

    theirs.reply(ticket, "Between us, she sounds cross.", private=True)
    await call()
    theirs.reply(ticket, "I will send you a new pump by Friday.")
    stale = theirs.call(ticket, company.clock.now() - timedelta(minutes=6))
    assert [await call(content="{}"), await call(**stale)] == [401, 401] and said_by_reps(chat) == []
    assert [await call(), await call()] == [204, 204]
    assert said_by_reps(chat) == [("Maya", "I will send you a new pump by Friday.")]
    assert [p.owed_by for p in company.read(ana, lambda memory, scope: memory.commitments.all(scope))] == ["Maya"]
    assert await chat.say("Thank you!") == ""

    await outside.sweep()
    theirs.resolve(ticket)
    await call()
    assert outside.standing(chat)[0] == "closed" and "resolved" in chat.replies[-1].text
    assert not company.issues(ana)[0].is_open and ticket.text.count("new pump") <= 1


@pytest.mark.both_databases
async def test_a_dead_helpdesk_sends_the_customer_to_the_desk_and_still_gets_the_brief(company, outside):
    theirs = connected(outside, "chatwoot")
    theirs.contacts.append({"id": 900, "email": "not.ana.costa@example.com"})
    theirs.down = True
    chat = await handed_over(company, company.customer())
    for _ in range(5):
        await outside.sweep(seconds=45)
    outside.sign_in(Role.REP)
    [shown] = (await outside.http.get(f"/desk/api/conversations/{chat.line.conversation}/deliveries")).json()
    assert (outside.standing(chat)[0], shown["state"], shown["can_retry"]) == ("waiting", "retrying", True)

    theirs.down = False
    await outside.http.post(f"/desk/api/deliveries/{shown['id']}/retry")
    await asyncio.gather(outside.sweep(), outside.sweep())
    [ticket] = theirs.tickets
    assert outside.standing(chat)[0] == "outside" and ticket.fields["contact_id"] != 900

    await outside.sweep(days=1)
    assert outside.standing(chat)[0] == "waiting"
    theirs.reply(ticket, "Sorry for the wait.")
    await outside.sweep(minutes=10)
    assert said_by_reps(chat) == [("Maya", "Sorry for the wait.")] and outside.standing(chat)[0] == "outside"

    outside.sign_in(company=Company(company.application, company.codes, "other"))
    assert (await outside.http.post(f"/desk/api/deliveries/{shown['id']}/retry")).status_code == 404
    assert (await outside.http.get(f"/desk/api/conversations/{chat.line.conversation}/deliveries")).status_code == 404


async def test_a_worker_that_dies_unanswered_is_not_repeated_and_late_words_reopen_a_ticket(company, outside):
    theirs = connected(outside, "chatwoot")
    chat = await handed_over(company)
    theirs.faults = [None, None, "lose_answer"]
    dying = asyncio.create_task(outside.sweep())
    while not (dying.done() or (theirs.tickets and theirs.tickets[0].notes)):
        await asyncio.wait([dying], timeout=0.02)
    dying.cancel()

    await outside.sweep(seconds=29)
    [ticket] = theirs.tickets
    assert len(ticket.notes) == 1
    await outside.sweep(seconds=1)
    assert len(theirs.tickets) == 1 and len(ticket.notes) == 2

    theirs.resolve(ticket)
    await chat.say("Wait, it is leaking now too.")
    await outside.sweep()
    assert (ticket.status, outside.standing(chat)[0]) == ("open", "outside")


async def test_a_caller_with_no_mail_address_gets_a_ticket_also_where_no_user_may_be_made(company, outside):
    theirs = connected(outside, "zendesk")
    theirs.may_manage_users = False
    await handed_over(company)
    await outside.sweep()

    [ticket] = theirs.tickets
    assert not {"requester", "requester_id"} & set(ticket.fields)


async def test_a_visitor_is_linked_to_nobody_and_an_erasure_says_what_went_there(company, outside):
    theirs, ana = connected(outside, "zendesk"), company.customer()
    await company.told(ana, "My remote will not pair.")
    chat = await handed_over(company)
    await chat.say(ana.email)
    await outside.sweep()
    [ticket] = theirs.tickets
    [user] = theirs.made_users.values()
    assert (user["id"], user["name"]) == (ticket.fields["requester_id"], "Unverified visitor")
    assert "email" not in user and "remote" not in ticket.text
    assert not any(note["public"] for note in ticket.notes)

    await chat.say("Please verify me")
    await chat.enter_code()
    await outside.sweep()
    assert "remote" in ticket.text

    receipt = company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))
    await outside.sweep()
    assert any('1 conversation, which went to Zendesk ("theirs")' in line for line in receipt.remains)
    assert "was erased" in ticket.notes[-1]["text"]


async def test_an_endpoint_that_is_gone_is_switched_off_until_it_is_saved_again(company, outside):
    theirs = connected(outside, "webhook")
    theirs.gone = True
    first = await handed_over(company)
    await outside.sweep()
    theirs.gone = False
    second = await handed_over(company)
    await outside.sweep(hours=1)
    assert [outside.standing(chat)[0] for chat in (first, second)] == ["waiting"] * 2 and not theirs.events

    outside.sign_in()
    overview = (await outside.http.get("/console/api/helpdesks")).json()
    await outside.http.put("/console/api/helpdesks/theirs", json={"endpoint": overview["helpdesks"][0]["endpoint"]})
    await outside.sweep()

    assert len(overview["troubled"]) == len(theirs.tickets) == 2


async def test_only_an_admin_connects_one_and_its_credentials_are_never_shown(company, outside):
    url = outside.serve(doubles.Chatwoot())

    async def save(token=doubles.TOKEN, **changed):
        endpoint = {"kind": "chatwoot", "url": url, "account_id": 1, "inbox_id": 1, **changed}
        body = {"endpoint": endpoint, "credentials": {"token": token}}
        return await outside.http.put("/console/api/helpdesks/theirs", json=body)

    async def check():
        return (await outside.http.post("/console/api/helpdesks/theirs/check")).text

    outside.sign_in(Role.SUPERVISOR)
    assert (await save()).status_code == 403
    outside.sign_in()
    await save("wrong")
    assert "credentials were refused" in await check()
    await save(inbox_id=2)
    assert "not of the API kind" in await check()
    await save("")
    assert "Connected" in await check()
    assert "must be given again" in (await save("", url=outside.serve(doubles.Chatwoot()))).text

    files = b"".join(path.read_bytes() for path in company.application.settings.data_dir.iterdir() if path.is_file())
    assert doubles.TOKEN not in (await outside.http.get("/console/api/helpdesks")).text
    assert doubles.TOKEN.encode() not in files


@pytest.mark.parametrize("kind", ["chatwoot", "zendesk"])
async def test_a_helpdesks_rep_is_told_when_their_reply_lost_a_secret(company, outside, kind):
    theirs = connected(outside, kind)
    chat = await handed_over(company, company.customer())
    await outside.sweep()
    [ticket] = theirs.tickets

    theirs.reply(ticket, "Your locker PIN is 5521")
    theirs.reply(ticket, "Your password is Kestrel#41")
    for _ in range(3):
        await outside.sweep(seconds=30)

    assert [text for _, text in said_by_reps(chat)] == [
        "Your locker PIN is 5521",
        "Your password is [password removed]",
    ]
    [told] = [note["text"] for note in ticket.notes if "was not passed on" in note["text"]]
    assert "Your password is [password removed]" in told


@each_kind
async def test_a_second_chat_about_the_same_issue_goes_on_in_the_first_ones_ticket(company, outside, kind):
    theirs, ana = connected(outside, kind), company.customer()
    first = await handed_over(company, ana)
    await outside.sweep()
    await first.end()
    await outside.sweep(seconds=1)

    again = await company.chat(ana)
    for text in ("My dishwasher still does not drain, and now it smells", "I want to talk to a person"):
        await again.say(text)
    await outside.sweep(seconds=1)

    [ticket] = theirs.tickets
    assert "now it smells" in ticket.text and outside.standing(first)[0] == "closed"
    theirs.reply(ticket, "An engineer will come.")
    await outside.http.post("/helpdesks/main/theirs", **theirs.call(ticket, company.clock.now()))
    await outside.sweep()
    assert [[text for _, text in said_by_reps(chat)] for chat in (first, again)] == [[], ["An engineer will come."]]

    receipt = company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    await outside.sweep(seconds=1)
    assert any("2 conversations" in line for line in receipt.remains) and len(theirs.tickets) == 1


@pytest.mark.parametrize("second", ["is urgent", "is a merged record's"])
async def test_a_second_chat_gets_a_ticket_of_its_own_if_it(company, outside, second):
    theirs, ana = connected(outside, "zendesk"), company.customer()
    await (await handed_over(company, ana)).end()
    await outside.sweep()
    await outside.sweep(seconds=1)

    if second == "is urgent":
        await company.told(ana, "My dishwasher still does not drain", "It caught fire and burned my hand")
    else:
        max_ = company.customer("Max Lind")
        company.write(
            ana,
            lambda m, scope: m.customers.link(
                scope, m.customers.scope(company.tenant, max_.id), decided_by="Sam", reason="One person"
            ),
        )
        await company.told(max_, "I want to talk to a person")
    await outside.sweep(seconds=1)

    assert len(theirs.tickets) == 2
