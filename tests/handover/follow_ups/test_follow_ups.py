import hashlib
import re
from contextlib import closing

import pytest

from app.notifications.senders import Undeliverable
from app.wiring import build
from handover.follow_ups.follow_ups import FollowUpKind
from handover.queue.queue import Outcome, Reason
from handover.tables import OptOutRow
from memory.db.backups.taking import take_backup
from memory.facts.facts import Writer
from memory.identity.addresses import Address
from memory.kit.errors import Conflict, NotFound, Refused
from memory.privacy.journal import Change
from tests.doubles.twilio_sms import TwilioSms
from tests.support.restoring import restore
from tests.support.team import SupportTeam

pytestmark = pytest.mark.usefixtures("sent_messages")

ANSWER = "Your pump is on its way."


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


def know(company, person, **facts):
    for field, value in facts.items():
        company.write(person, lambda m, scope, f=field, v=value: m.facts.replace(scope, f, v, author=Writer.STAFF))


async def answered_after_leaving(support_team, person, *said, answer=ANSWER):
    sam, talk = support_team.rep(), await support_team.waiting(person, *said)
    await talk.end()
    await support_team.act("claim", sam, talk)
    await support_team.act("say", sam, talk, answer, "k")
    return sam, talk


@pytest.mark.both_databases
async def test_a_reply_follows_once_by_their_preferred_channel_after_their_night(company, support_team, sent_messages):
    ana = company.customer()
    know(company, ana, contact_preference="sms", timezone="America/Los_Angeles")

    sam, talk = await answered_after_leaving(support_team, ana)
    await support_team.act("say", sam, talk, ANSWER, "k")
    await support_team.after(hours=6)
    assert sent_messages == []
    await support_team.after(hours=1)
    await support_team.after(hours=1)

    assert sent_messages == [(ana.phone, f"Sam Rivera, Acme: {ANSWER} Reply STOP to get no more texts.")]


async def test_a_reply_that_the_chat_showed_is_not_sent_and_one_that_it_did_not_is(
    company, support_team, sent_messages
):
    ana, sam = company.customer(), support_team.rep()
    talk = await support_team.waiting(ana, "My new address is somebody.else@example.com")
    await support_team.act("claim", sam, talk)
    await support_team.act("say", sam, talk, "Hello Ana.", "a")
    await support_team.act("say", sam, talk, ANSWER, "b")
    support_team.do(talk, lambda memory, visit: memory.follow_ups.seen(visit, memory.log.events(visit)[-2].id))

    await support_team.after(minutes=2)

    assert sent_messages == [(ana.email, f"{ANSWER}\n\nSam Rivera, Acme")]


async def test_an_opt_out_is_remembered_and_the_failure_returns_to_its_owner(new_company, cleanup):
    twilio = cleanup.enter_context(closing(TwilioSms()))
    support_team = SupportTeam(company := new_company(settings=twilio.settings, sender=None))
    ana = company.customer()
    twilio.outages = 1
    sam, talk = await answered_after_leaving(support_team, ana)
    await support_team.after(minutes=1)
    assert ANSWER in twilio.texts.get_nowait()["Body"]

    twilio.opted_out.add(ana.phone)
    for key in "ab":
        await support_team.act("say", sam, talk, "Has it come?", key)
    await support_team.after(hours=1)

    assert twilio.requests == 3
    assert [one.failure for one in support_team.failed(sam)] == ["They have opted out of messages."] * 2
    assert support_team.failed(support_team.rep("Lee Park")) == []


@pytest.mark.parametrize("killed", [True, False])
async def test_what_may_have_gone_is_never_sent_again_unless_its_owner_says_so(
    company, support_team, sent_messages, killed
):
    ana, sam = company.customer(), support_team.rep()
    sent_messages.faults += [] if killed else [TimeoutError()]

    def send(memory, scope):
        memory.follow_ups.send(scope, ANSWER, key="k", kind=FollowUpKind.PROMISE, staff=sam.staff)
        if killed:
            memory.follow_ups.undertake(company.tenant, memory.follow_ups.of(scope)[0].id, ["email"])

    company.write(ana, send)
    await support_team.after()
    await support_team.after(minutes=6)
    (failed,) = support_team.failed(sam)
    assert sent_messages == [] and "may or may not" in failed.failure

    company.write(ana, lambda memory, _: memory.follow_ups.retry(sam, failed.id))
    await support_team.after()
    assert len(sent_messages) == 1 and support_team.failed(sam) == []


async def test_erasure_takes_a_follow_up_that_has_not_gone_yet(company, support_team, sent_messages):
    ana = company.customer()
    know(company, ana, contact_preference="sms", timezone="America/Los_Angeles")
    await answered_after_leaving(support_team, ana)

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    await support_team.after(hours=12)

    assert sent_messages == []


@pytest.mark.parametrize(("approve", "told"), [(True, "ORD-1001"), (False, "didn't approve")])
async def test_an_approval_waits_in_the_queue_and_its_result_follows_the_customer(
    company, support_team, sent_messages, approve, told
):
    ana = company.customer(records=[{"kind": "order", "id": "ORD-1001", "item": "kettle", "status": "delivered"}])
    with company.store.writing() as memory:
        text = memory.agents.text(company.tenant).replace("refund: {approval: false}", "refund: {approval: true}")
        memory.agents.publish(company.tenant, text, author="test")
    talk = await company.chat(ana)
    await talk.say("I want a refund for the kettle")
    assert "send their decision to a…@example.com" in await talk.say("yes")
    assert support_team.handover(talk).reason is Reason.APPROVAL
    assert (await support_team.brief(talk)).top[1].text == "Needs approval: Refund ORD-1001"
    await talk.end()

    def review(memory, scope):
        memory.actions.review(company.tenant, memory.actions.all(scope)[0].id, approve=approve, reviewer="Sue")

    company.write(ana, review)
    await support_team.after()
    await support_team.after(minutes=10)

    assert [(to, told in text) for to, text in sent_messages] == [(ana.email, True)]
    assert support_team.handover(talk).outcome is Outcome.WITHDRAWN


@pytest.mark.both_databases
async def test_those_who_meet_an_incident_skip_the_troubleshooting_and_hear_once_that_it_is_over(
    company, support_team, sent_messages
):
    ana, ben, cy = company.customer(), company.customer("Ben Adler"), company.customer("Cy Young")
    await company.told(ana, "Our webhook fails with 401")
    sam = company.rep()
    with pytest.raises(Refused, match="supervisor"), company.store.writing() as memory:
        memory.incident_desk.declare(sam, "Anything")
    with company.store.writing() as memory:
        incident = memory.incident_desk.declare(
            company.tenant, "Webhooks are rejected with 401", message="We're on it."
        )
    await support_team.after()
    assert [(to, "We're on it" in text) for to, text in sent_messages] == [(ana.email, True)]

    for person in (ana, ben, ben):
        reply = await company.told(person, "The webhook is returning 401")
        assert "fault on our side" in reply and "credential" not in reply
    assert "filter" in await company.told(cy, "My dishwasher does not drain")
    visitor = await company.chat()
    assert "email address" in await visitor.say("our webhooks get a 401 error")
    await visitor.say("zoe@example.com")
    await visitor.end()
    sent_messages.clear()
    with company.store.writing() as memory:
        memory.incident_desk.end(company.tenant, incident.id)
    await support_team.after()
    await support_team.after(hours=1)

    assert sorted(to for to, text in sent_messages if "is fixed" in text) == [ana.email, ben.email, "zoe@example.com"]
    assert "credential" in await company.told(ben, "The webhook still returns 401")


async def test_an_incident_with_a_condition_reaches_those_of_whom_it_holds_and_no_others(
    company, support_team, sent_messages
):
    ana, ben, cy = company.customer(), company.customer("Ben Adler"), company.customer("Cy Young")
    for person, version in ((ana, "4.2"), (ben, "4.2"), (ben, "5.0"), (cy, "4.2")):
        know(company, person, product_version=version)
    chatting = await company.chat(cy)
    with company.store.writing() as memory:
        memory.incident_desk.declare(company.tenant, "Webhooks fail", field="product_version", value="4.2", notify=True)
    await support_team.after()

    assert [to for to, _ in sent_messages] == [ana.email]
    assert "Webhooks fail" in chatting.replies[-1].text
    assert "Webhooks fail" in (await company.chat(ana)).replies[0].text
    assert "Webhooks fail" not in (await company.call(ana.phone)).replies[0].text
    assert "credential" in await company.told(ben, "Our webhook fails with 401")


async def test_somebody_who_says_to_stop_texting_them_gets_a_mail_instead(company, support_team, sent_messages):
    ana = company.customer()
    know(company, ana, contact_preference="sms")
    assert "no more text messages" in await company.told(ana, "Please stop texting me")

    await answered_after_leaving(support_team, ana)

    assert [to for to, _ in sent_messages] == [ana.email]


async def test_a_restore_neither_sends_a_follow_up_again_nor_undoes_an_opt_out(
    company, support_team, sent_messages, models, cleanup
):
    ana = company.customer()
    company.write(ana, lambda memory, scope: memory.follow_ups.send(scope, ANSWER, key="k", kind=FollowUpKind.PROMISE))
    backup = take_backup(company.store)
    await support_team.after()
    company.write(ana, lambda memory, scope: memory.opt_outs.set_for(scope, ["email", "phone"]))

    restore(company, models, cleanup, backup, replace=True)
    support_team = SupportTeam(company)
    (unsure,) = support_team.failed(company.tenant)
    company.write(ana, lambda memory, _: memory.follow_ups.retry(company.tenant, unsure.id))
    await support_team.after()

    assert len(sent_messages) == 1 and "opted out" in support_team.failed(company.tenant)[0].failure


async def test_a_conversation_held_with_memory_off_is_forgotten_only_once_its_reply_has_gone(
    company, support_team, sent_messages
):
    ana = company.customer()
    company.write(ana, lambda memory, scope: memory.customers.switch_memory(scope, on=False))
    support_team.configure("teams: [support]\nquiet_hours: 08:00-10:00\nquiet_channels: [email]")
    sam, talk = await answered_after_leaving(support_team, ana)
    await support_team.act("resolve", sam, talk)

    await support_team.after(hours=1)
    await support_team.after(minutes=10)

    assert [to for to, _ in sent_messages] == [ana.email]
    with pytest.raises(NotFound):
        support_team.handover(talk)


async def test_a_long_reply_goes_whole_in_numbered_texts(new_company, cleanup):
    twilio = cleanup.enter_context(closing(TwilioSms()))
    support_team = SupportTeam(company := new_company(settings=twilio.settings, sender=None))
    steps = [f"Then turn the screw marked {number} to the left." for number in range(80)]

    await answered_after_leaving(support_team, company.customer(), answer=" ".join(steps))
    await support_team.after()

    bodies = [one["body"] for one in reversed(twilio.log)]
    assert [re.search(r"\((\d/\d)\)", body)[1] for body in bodies] == ["1/3", "2/3", "3/3"]
    assert re.findall(r"\b\d+\b(?![/)])", " ".join(bodies)) == [str(number) for number in range(80)]


async def test_a_long_reply_that_breaks_off_goes_back_to_staff_and_is_not_sent_twice(
    company, support_team, sent_messages
):
    ana = company.customer()
    know(company, ana, contact_preference="sms")
    sent_messages.faults += [None, Undeliverable()]

    await answered_after_leaving(support_team, ana, answer=f"{ANSWER} " * 80)
    await support_team.after(hours=2)

    assert (len(sent_messages), len(support_team.failed(company.tenant))) == (1, 1)


async def test_an_earlier_releases_opt_outs_hold_and_can_no_longer_be_guessed(company, models, cleanup):
    ana, tenant = company.customer(), company.tenant
    mail, phone = (hashlib.sha256(f"{tenant.tenant}/{one}".encode()).hexdigest() for one in (ana.email, ana.phone))
    with company.store.writing() as memory:
        for digest in (mail, phone):
            memory.tx.add(OptOutRow(id=digest, tenant_id=tenant.tenant, at=memory.now))
    backup = take_backup(company.store)

    def opted_out():
        with company.store.reading() as memory:
            assert not {row.id for row in memory.tx.rows(OptOutRow)} & {mail, phone}
            return [one for one in (ana.email, ana.phone) if memory.opt_outs.holds(tenant, Address(one))]

    build(company.application.settings, models=models, clock=company.clock).store.close()
    assert opted_out() == [ana.email, ana.phone]

    with company.store.writing() as memory:
        memory.journal.append(Change(change="opted_in", tenant=tenant.tenant, ids=[mail]))
    restore(company, models, cleanup, backup, replace=True)
    assert opted_out() == [ana.phone]


async def test_a_first_message_that_is_sent_again_from_a_reloaded_page_goes_once(company):
    ana, sam = company.customer(), company.rep()

    def write(key):
        company.write(
            ana, lambda memory, scope: memory.follow_ups.write_first(sam, scope, ANSWER, key=key, via="email")
        )

    write("before")

    with pytest.raises(Conflict, match="a moment ago"):
        write("after")
