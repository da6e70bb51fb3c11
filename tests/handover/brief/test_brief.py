import asyncio
from contextlib import aclosing
from datetime import timedelta

import pytest

from handover.brief.service import Briefs
from handover.brief.sources import GONE
from memory.facts.facts import Writer
from memory.kit.errors import Conflict, Refused
from tests.support.team import SupportTeam

HISTORY = "My dishwasher does not drain and shows E24. I cleaned the filter, and it did not help."


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


async def test_three_lines_tell_the_story_and_every_line_opens_even_when_its_transcript_has_expired(
    company, support_team
):
    ana = company.customer(records=[{"kind": "order", "id": "ORD-1001", "item": "dishwasher"}])
    await company.told(ana, "I prefer email")
    await company.told(ana, HISTORY)
    for _ in range(3):
        await company.later(days=65)
        await company.told(ana, "The dishwasher still does not drain")
    talk = await support_team.waiting(ana, "The dishwasher still does not drain", "ok thanks, ref 77")

    brief = await support_team.brief(talk)

    who, need, tried = (line.text for line in brief.top)
    assert who == "Ana Costa, verified by signing in on the site."
    assert "E24" in need and "contact 5" in need
    assert tried == "Already tried: cleaned the filter"
    assert "email (said 6 months ago, not confirmed since)" in brief.text and "ref 77" in brief.text
    for line in brief.lines:
        assert await support_team.briefs.source(company.tenant, talk.line.conversation, line.source) != GONE, line


async def test_a_doubtful_value_is_shown_as_unconfirmed(company, support_team):
    ana = company.customer()
    talk = await support_team.waiting(ana)
    said = next(event for event in talk.events if event.author == "customer")
    company.write(
        ana,
        lambda m, scope: m.facts.replace(scope, "role", "nurse", author=Writer.CUSTOMER, source=said.id, doubtful=True),
    )

    assert "nurse (heard, not confirmed)" in [
        line.text.partition(": ")[2] for line in (await support_team.brief(talk)).lines
    ]


async def test_the_top_stays_short_however_much_was_said(company, support_team):
    ana = company.customer("Ana " + "María " * 20 + "Costa", email="ana@example.com")
    deeds = ("cleaned the filter", "straightened the drain hose", "ran the rinse programme", "replaced the pump seal")
    talk = await support_team.waiting(
        ana, "My dishwasher " + "really " * 40 + "does not drain", *(f"I {d}, no luck" for d in deeds)
    )

    assert 25 < sum(len(line.text.split()) for line in (await support_team.brief(talk)).top) <= 50


async def test_a_watched_brief_stays_current_without_asking_the_system_of_record_each_time(company, support_team):
    class Counted:
        asked = 0

        def of(self, scope):
            self.asked += 1
            return []

    talk, records = await support_team.waiting(company.customer()), Counted()
    async with (
        asyncio.timeout(30),
        aclosing(Briefs(company.store, records).watch(company.tenant, talk.line.conversation)) as briefs,
    ):
        await anext(briefs)
        await talk.say(HISTORY)
        assert "E24" in (await anext(briefs)).top[1].text and records.asked == 1
        company.clock.advance(timedelta(minutes=1))
        await talk.say("I prefer email")
        assert "email" in (await anext(briefs)).text and records.asked == 2


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["code", "checklist"])
async def test_a_callers_history_opens_only_when_their_rep_has_proved_them(company, support_team, way):
    ana, sam, lee = company.customer(), support_team.rep(), support_team.rep("Lee Park")
    await company.told(ana, HISTORY)
    call = await company.call(ana.phone)
    await call.say("My dishwasher does not drain. Get me a person.")
    await support_team.act("claim", sam, call)

    def check(verb, by, *values):
        return support_team.do(call, lambda memory, visit: getattr(memory.rep_verification, verb)(by, visit, *values))

    with pytest.raises(Conflict, match="Sam Rivera has"):
        check("complete", lee, ana.id, ["name", "order", "address"])
    with pytest.raises(Refused, match="At least 3"):
        check("complete", sam, ana.id, ["name", "name", "order"])
    assert "E24" not in (await support_team.brief(call)).text
    if way == "code":
        check("send_code", sam, ana.email)
        await support_team.after()
        check("enter_code", sam, (await company.codes.next())[1])
    else:
        check("complete", sam, ana.id, ["name", "order", "address"])
    await support_team.after()

    brief = await support_team.brief(call)
    assert "E24" in brief.text and f"by {'a code' if way == 'code' else 'checklist (Sam Rivera)'}" in brief.top[0].text
    assert len(company.issues(ana)) == 1
    proof = await support_team.briefs.source(sam, call.line.conversation, brief.top[0].source)
    assert ("name, address, order" in [detail.value for detail in proof.details]) == (way == "checklist")
