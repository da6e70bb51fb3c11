"""What a rep's shift rests on: the request in the brief, promises, snoozing, incidents and search."""

import json
from datetime import date, timedelta

import pytest

from handover.desk import tasks
from handover.desk.customers import People
from handover.desk.draft_keys import draft_keys
from handover.desk.promises import Promises
from handover.desk.search import Filters, search
from handover.queue.queue import Outcome
from memory.conversations.events import Channel
from memory.facts.facts import Writer
from memory.kit.errors import Conflict, Refused
from tests.support.team import PERSON, SupportTeam

ORDER = {"kind": "order", "id": "ORD-1058", "item": "probe", "status": "processing"}
WEBHOOKS = "Webhooks are rejected with 401"


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


async def with_sam(support_team, person, *said):
    sam, talk = support_team.rep(), await support_team.waiting(person, *said)
    await support_team.act("claim", sam, talk)
    return sam, talk


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("I want to cancel order ORD-1058", ["cancel order ORD-1058"]),
        ("My probe is broken. I want a refund.", ["probe is broken", "refund"]),
        ("Where is my order ORD-1058?", ["Where is my order"]),
    ],
)
async def test_the_top_of_the_brief_quotes_what_they_want(company, support_team, said, wanted):
    brief = await support_team.brief(await support_team.waiting(company.customer(records=[ORDER]), said))

    assert all(words in brief.top[1].text for words in wanted), brief.text
    assert "talk to a person" not in brief.top[1].text


@pytest.mark.parametrize(
    ("said", "wanted", "unwanted"),
    [
        (["Do you engrave trophies?", "Could they be in brass?"], "engrave trophies", "Wants"),
        (["The door is cracked.", "I would like a supervisor to deal with this."], "cracked", "supervisor"),
        (["The door is cracked.", "Could you hand me over?"], "cracked", "Wants"),
        (["The door is cracked.", "Do I need to say it all again?"], "cracked", "Wants"),
        (
            ["My aunt passed away in May. Her dishwasher is leaking and I do not know who to tell."],
            "leaking",
            "A sensitive matter",
        ),
        (["Do you sponsor races with 1,300 runners?"], "1,300", ": 300"),
    ],
)
async def test_the_request_is_not_pushed_off_the_top_by_what_came_with_it(
    company, support_team, said, wanted, unwanted
):
    brief = await support_team.brief(await support_team.waiting(company.customer(), *said))

    top = " ".join(line.text for line in brief.top)
    assert wanted in brief.top[1].text and unwanted not in top, brief.text


async def test_a_doubtful_promise_stands_only_once_it_is_confirmed(company, support_team):
    sam, talk = await with_sam(support_team, ana := company.customer())
    await support_team.act("say", sam, talk, "I'll keep my fingers crossed for you.", "1")
    await support_team.act("say", sam, talk, "I'll try to call you tomorrow.", "2")

    def standing():
        return [promise.text for promise in company.read(ana, lambda m, scope: m.commitments.all(scope))]

    *_, call = support_team.do(
        talk, lambda memory, visit: [p for p in Promises(memory, visit).noted() if "call" in p.text]
    )
    assert standing() == []
    support_team.do(talk, lambda memory, visit: Promises(memory, visit).confirm(sam, call.id, "A call", call.due))
    assert standing() == ["A call"]

    answer = await company.told(ana, "What about the voucher that you promised me?")
    assert "A call" in answer and "no record" not in answer

    support_team.do(talk, lambda memory, visit: Promises(memory, visit).dismiss(sam, call.id))
    assert standing() == []


async def test_an_overdue_promise_to_a_visitor_is_followed_up(company, support_team):
    sam, talk = await with_sam(support_team, None)
    support_team.do(talk, lambda memory, visit: Promises(memory, visit).add(sam, "A new hub", date(2027, 3, 1)))
    await support_team.after(days=1)

    (matter,) = await company.application.desk.matters(sam)
    await company.application.desk.settle(sam, matter.id, accept=True)

    assert (matter.kind, matter.conversation) == ("overdue_promise", talk.line.conversation)
    assert support_team.do(talk, lambda memory, _: tasks.matters(memory, sam)) == []


async def test_a_snoozed_conversation_outlasts_its_reps_absence_and_wakes_in_time(company, support_team):
    sam, talk = await with_sam(support_team, company.customer())

    def snooze(memory, visit):
        memory.snoozes.snooze(sam, visit, memory.now + timedelta(hours=4))

    with pytest.raises(Conflict, match="waiting for you"):
        support_team.do(talk, snooze)
    await talk.end()
    support_team.do(talk, snooze)

    await company.later(hours=3)
    assert support_team.handover(talk).staff == sam.staff and support_team.handover(talk).snoozed_until
    await support_team.after(hours=2)
    assert support_team.handover(talk).snoozed_until is None


async def by_mail_with_sam(support_team):
    sam, talk = support_team.rep(), await support_team.company.chat(support_team.company.customer(), Channel.EMAIL)
    await talk.say(PERSON)
    await support_team.act("claim", sam, talk)
    return sam, talk


async def test_a_snoozed_mail_wakes_when_the_customer_writes(company, support_team):
    sam, talk = await by_mail_with_sam(support_team)
    support_team.do(talk, lambda memory, visit: memory.snoozes.snooze(sam, visit, memory.now + timedelta(days=7)))
    await support_team.act("say", sam, talk, "I have asked the warehouse.", "reply")
    assert support_team.handover(talk).snoozed_until

    await talk.say("Wait, send it to our new address")
    await support_team.after(seconds=5)

    assert (support_team.handover(talk).snoozed_until, support_team.handover(talk).staff) == (None, sam.staff)


async def test_snoozing_hides_no_mail_that_the_rep_has_not_seen(company, support_team):
    sam, talk = await by_mail_with_sam(support_team)
    seen = support_team.handover(talk).last_seq
    await talk.say("Wait, send it to our new address")

    with pytest.raises(Conflict, match="written again"):
        await company.application.desk.snooze(sam, talk.line.conversation, timedelta(days=7), seen=seen)

    assert support_team.handover(talk).snoozed_until is None


async def test_tags_notes_tasks_and_snoozes_are_exported_and_erased(company, support_team):
    sam, talk = await with_sam(support_team, ana := company.customer())
    support_team.do(
        talk, lambda memory, visit: (memory.tags.add(visit, "quokka"), memory.notes.add(sam, visit, "Wombat", "1"))
    )
    await company.application.desk.finish(sam, talk.line.conversation, Outcome.FOLLOW_UP, to_do="Ask about the numbat")
    await support_team.act("reopen", sam, talk)
    support_team.do(talk, lambda memory, visit: memory.snoozes.snooze(sam, visit, memory.now + timedelta(days=7)))

    copy = company.read(ana, lambda memory, scope: memory.export.of(scope))
    assert all(word in json.dumps(copy) for word in ("quokka", "Wombat", "numbat"))
    assert copy["handover"][0]["snoozed_until"]

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    await support_team.after(days=8)

    files = b"".join(path.read_bytes() for path in company.application.settings.data_dir.rglob("*") if path.is_file())
    assert [word for word in (b"quokka", b"Wombat", b"numbat") if word in files] == []
    assert await company.application.desk.matters(sam) == []
    assert company.read(ana, lambda memory, _: memory.queue.unfinished(sam)) == []


async def test_a_rep_is_told_that_no_follow_up_is_kept_for_somebody_whose_memory_is_off(company, support_team):
    company.write(ana := company.customer(), lambda memory, scope: memory.customers.switch_memory(scope, on=False))
    sam, talk = await with_sam(support_team, ana)

    with pytest.raises(Refused, match="memory is off"):
        await company.application.desk.finish(sam, talk.line.conversation, Outcome.FOLLOW_UP, to_do="Send the part")

    assert support_team.handover(talk).staff == sam.staff


async def test_nothing_is_put_off_until_after_a_visitors_conversation_has_expired(company, support_team):
    sam, talk = await with_sam(support_team, None)
    await talk.end()
    await support_team.after(hours=1)
    desk, conversation, today = company.application.desk, talk.line.conversation, company.clock.now().date()

    with pytest.raises(Refused, match="31 March 2027"):
        await desk.snooze(sam, conversation, timedelta(days=30))
    with pytest.raises(Refused, match="31 March 2027"):
        await desk.finish(sam, conversation, Outcome.FOLLOW_UP, due=today + timedelta(days=45))

    await desk.finish(sam, conversation, Outcome.FOLLOW_UP, due=today + timedelta(days=29))
    await support_team.after(days=29)
    assert [matter.kind for matter in await desk.matters(sam)] == ["follow_up"]


def test_a_supervisor_is_told_of_an_incident_that_was_reworded_while_they_edited_it(company):
    with company.store.writing() as memory:
        outages, incident = memory.incident_desk, memory.incident_desk.declare(company.tenant, WEBHOOKS)
        outages.reword(company.tenant, incident.id, WEBHOOKS, "Retry in an hour.")

        with pytest.raises(Conflict, match="Retry in an hour"):
            outages.reword(company.tenant, incident.id, "Webhooks fail", "", was=(WEBHOOKS, ""))

        outages.reword(company.tenant, incident.id, "Webhooks fail", "", was=(WEBHOOKS, "Retry in an hour."))
        assert [one.title for one in memory.incidents.open(company.tenant)] == ["Webhooks fail"]


async def test_a_status_code_alone_makes_nobody_part_of_an_incident(company):
    with company.store.writing() as memory:
        memory.incident_desk.declare(company.tenant, WEBHOOKS)

    signing_in = await company.told(company.customer(), "I can't sign in, it says error 401")
    webhook = await company.told(company.customer("Ben Okafor"), "Our webhook returns 401")

    assert WEBHOOKS not in signing_in and WEBHOOKS in webhook


async def test_an_incident_shows_a_value_that_nobody_has_is_declared_once_and_can_be_withdrawn(company, sent_messages):
    company.write(company.customer(), lambda m, s: m.facts.replace(s, "product", "Fernhill Hub", author=Writer.API))
    with company.store.writing() as memory:
        plan = {"message": None, "while_field": "product", "everyone": False, "notify": True}
        vague, exact = (
            memory.incident_desk.reach(
                company.tenant,
                memory.incidents.planned(company.tenant, "Alerts are late", while_value=value, **plan),
                company.application.desk.explains,
            )
            for value in ("Hub", "Fernhill Hub")
        )
        incident = memory.incident_desk.declare(
            company.tenant, "Alerts are late", field="product", value="Fernhill Hub", notify=True
        )
    await company.later(seconds=1)
    with company.store.writing() as memory:
        with pytest.raises(Conflict, match="open already"):
            memory.incident_desk.declare(company.tenant, "alerts are late.", field="product", value="fernhill hub")
        memory.incident_desk.end(company.tenant, incident.id, quietly=True)
    await company.later(minutes=5)

    assert (vague.told, vague.unmatched, vague.values_like) == (0, True, ["Fernhill Hub"])
    assert list(exact.named.values()) == ["Ana Costa"]
    assert len(sent_messages) == 1


async def test_search_joins_a_name_with_words_from_several_messages(company, support_team):
    sam, talk = await with_sam(support_team, company.customer(), "My hub is offline", "The light blinks orange")
    await support_team.waiting(company.customer("Ben Okafor"), "My hub is offline")

    def found(query, **filters):
        return [
            hit.name
            for hit in support_team.do(talk, lambda m, _: search(m, sam, query, Filters(**filters))).conversations
        ]

    assert found("Ana Costa hub") == found("offline orange") == found("", mine=True) == ["Ana Costa"]
    assert sorted(found("hub", channel="chat", days=1)) == ["Ana Costa", "Ben Okafor"]
    assert found("hub", channel="phone") == found("") == []


def test_a_rep_is_told_of_a_value_that_changed_while_they_corrected_it(company):
    ana, sam = company.customer(), company.rep()
    company.write(ana, lambda memory, scope: memory.facts.replace(scope, "role", "owner", author=Writer.API))

    with pytest.raises(Conflict, match="owner"):
        company.write(ana, lambda memory, _: People(memory, sam, ana.id).correct("role", "buyer", was=""))

    assert company.facts(ana) == {"role": "owner"}


async def test_a_hand_back_after_a_transfer_answers_what_the_first_rep_was_asked(company, support_team):
    (sam, talk), kim = await with_sam(support_team, company.customer(), PERSON), support_team.rep("Kim Lee")
    await talk.say("How long do I have to return goods?")
    with company.store.writing() as memory:
        memory.queue.transfer(sam, memory.visits.get(sam, talk.line.conversation), to=kim.staff)

    await company.application.desk.hand_back(kim, talk.line.conversation, answer=True)
    await talk.assistant.settled()

    assert "30 days" in talk.replies[-1].text


async def test_a_drafts_key_outlasts_the_deletion_of_a_fact_and_not_an_erasure(company, support_team):
    ana = company.customer()
    await company.told(ana, "Please call me Annie")
    sam, talk = await with_sam(support_team, ana, PERSON)

    def key_after(erase):
        company.write(ana, erase)
        with company.store.reading() as memory:
            return draft_keys(memory, sam, [talk.line.conversation])[talk.line.conversation]

    first = key_after(lambda *_: None)
    assert key_after(lambda memory, scope: memory.erasure.field(scope, "preferred_name")) == first
    assert talk.replies[0].text == ""
    second = key_after(lambda memory, scope: memory.erasure.conversation(scope, talk.line.conversation))
    third = key_after(lambda memory, scope: memory.erasure.everything(scope, card=False))
    assert len({first, second, third}) == 3


async def test_words_that_look_like_a_visitors_label_are_searched_as_words_too(company, support_team):
    sam, talk = await with_sam(support_team, company.customer(), "Why is there a new customer fee?", PERSON)

    with company.store.reading() as memory:
        found = search(memory, sam, "customer fee", Filters())

    assert [hit.conversation for hit in found.conversations] == [talk.line.conversation]


def test_an_open_editor_brings_back_no_fact_that_was_deleted_meanwhile(company):
    ana, sam = company.customer(), company.rep()

    with pytest.raises(Conflict, match="deleted since"), company.store.writing() as memory:
        People(memory, sam, ana.id).correct("delivery_note", "Red gate", was="Blue gate")

    assert company.facts(ana) == {}


async def test_the_brief_gives_the_rule_that_refused_an_action_in_words(company, support_team):
    ana = company.customer(records=[ORDER | {"status": "delivered"}])
    talk = await support_team.waiting(ana, "Please cancel order ORD-1058")

    text = (await support_team.brief(talk)).text

    assert "refused, as it needs order status to be pending, processing, unfulfilled or" in text and "[" not in text
