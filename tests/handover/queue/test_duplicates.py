import pytest

from handover.queue.queue import Outcome
from memory.conversations.events import Channel
from tests.support.team import SupportTeam

DRAIN = "My dishwasher does not drain"


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


def queue(support_team):
    with support_team.store.reading() as memory:
        return [handover.conversation for handover in memory.queue.unfinished(support_team.tenant)]


@pytest.mark.both_databases
@pytest.mark.parametrize("again", [[DRAIN], []], ids=["the same issue", "only a person"])
async def test_three_chats_about_one_issue_are_one_entry_at_the_place_of_the_first(company, support_team, again):
    ana, ben = company.customer(), company.customer("Ben Okafor")
    first = await support_team.waiting(ana, DRAIN)
    await first.end()
    other = await support_team.waiting(ben, DRAIN)
    await support_team.waiting(ana, *again)
    last = await support_team.waiting(ana, *again)

    assert queue(support_team) == [last.line.conversation, other.line.conversation]
    assert support_team.handover(first).outcome is Outcome.MERGED
    brief = (await support_team.brief(last)).text
    assert brief.count("Also waiting") == 2 and "drain" in brief


async def test_another_issue_a_visitor_and_a_chat_that_a_rep_holds_keep_their_entries(company, support_team):
    ana, sam = company.customer(), company.rep()
    held = await support_team.waiting(ana, DRAIN)
    await support_team.act("claim", sam, held)
    others = [await support_team.waiting(ana, DRAIN), await support_team.waiting(ana, "My remote will not pair")]
    others += [await support_team.waiting(None, DRAIN) for _ in range(2)]

    assert queue(support_team) == [talk.line.conversation for talk in (held, *others)]


async def test_a_caller_who_rings_twice_is_owed_one_callback(company, support_team):
    ana = company.customer()
    for _ in range(2):
        call = await company.chat(ana, Channel.PHONE)
        await call.say(DRAIN)
        await call.say("Please call me back")
        await call.end()

    promises = company.read(ana, lambda memory, scope: memory.commitments.all(scope))
    assert queue(support_team) == [call.line.conversation]
    assert sorted(promise.status for promise in promises) == ["cancelled", "open"]
