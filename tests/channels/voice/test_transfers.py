# ruff: noqa: F811
import json

import pytest

from handover.queue.queue import Status
from handover.routing.reps import Presence
from memory.conversations.events import Kind
from memory.issues.status import CommitmentStatus
from tests.channels.voice.network import new_network, talk_both_ways  # noqa: F401
from tests.channels.voice.phone import eventually
from tests.doubles.twilio_sms import NUMBER

ANA, BEN = "+12025550143", "+12025550144"
SAM, KIM = "+12025550171", "+12025550172"


def promises(network, caller):
    return [p.status for p in network.about(caller, lambda memory, visit: memory.commitments.all(visit.scope))]


@pytest.mark.both_databases
async def test_a_rep_hears_the_brief_and_is_joined_on_a_key_though_each_request_reaches_another_process(
    new_network, speech
):
    network = new_network(processes=2)
    kim, sam = network.rep("Kim Lee", KIM), network.rep("Sam Rivera", SAM)
    caller = network.twilio.call()
    await caller.hears("can I help")
    await network.say(caller, "My dishwasher does not drain.", speech)
    await caller.hears("filter")
    await caller.press("0")

    assert "Kim Lee" in await caller.hears("putting you through")
    first = await network.twilio.rings(KIM)
    first.answer()
    await first.press("2")
    await caller.hears("couldn't pick up")
    second = await network.twilio.rings(SAM)
    second.answer()
    assert await second.hears("Press one") == "A call for Acme. Press one to take the call, or two to pass."
    assert not caller.joined_to
    await second.press("1")
    brief = await second.hears("Here is the caller")
    await caller.until(lambda: caller.joined_to is second)

    assert second.caller == NUMBER
    assert "drain" in brief
    assert "verified" in brief
    assert "AI" not in " ".join(map(network.twilio.read, caller.streams[1].played))
    second.hang_up()
    await caller.is_cut_off()
    await network.leaves_nothing(caller)
    assert network.handover(caller).staff == sam.staff != kim.staff
    assert network.callback(caller) is None


@pytest.mark.parametrize("what_happens", ["rings out", "voicemail", "busy"])
async def test_a_transfer_that_nobody_takes_books_a_callback(new_network, what_happens):
    network = new_network()
    network.rep(phone=SAM)
    caller = await network.asks_for_a_person(ANA)
    phone = await network.twilio.rings(SAM)
    {"rings out": phone.ring_out, "voicemail": phone.answer, "busy": phone.hang_up}[what_happens]()
    phone.stay_silent()

    await caller.hears("couldn't pick up")
    await caller.hears("call you back")

    assert network.callback(caller).number.value == ANA
    assert promises(network, caller) == [CommitmentStatus.OPEN]
    assert not network.twilio.has_rung(SAM)


async def test_in_closed_hours_a_caller_with_a_withheld_number_is_asked_for_one(new_network):
    network = new_network()
    network.rep(phone=SAM)
    hours = "teams: {support: {hours: {open: {sat: 10:00-14:00}}}}"
    network.write(lambda memory: memory.teams.publish(network.tenant, hours, author="test"))
    caller = await network.asks_for_a_person()

    assert "in line" not in await caller.hears("number")
    await caller.press(f"{ANA[2:]}#")
    await eventually(lambda: network.callback(caller))

    assert network.callback(caller).number.value == ANA
    assert not network.twilio.has_rung(SAM)


async def test_callers_hold_hear_their_place_and_keep_it_by_a_callback(new_network, speech):
    network = new_network(hold_seconds=600)
    sam = network.rep(capacity=1)
    first = await network.asks_for_a_person(ANA)
    await first.hears("next in line")
    second = await network.asks_for_a_person(BEN)
    await second.hears("number two in line")
    await second.hears("press one")

    await network.say(second, "Could you say that again?", speech)
    await second.hears("number two in line")
    network.claim(sam, first)
    await first.hears("Sam Rivera is reading")
    await second.hears("next in line")
    await second.press("1")
    await second.hears("call you back")
    second.hang_up()
    third = await network.asks_for_a_person()

    await third.hears("number two in line")
    assert network.callback(second).number.value == BEN
    assert network.callback(first) is None


async def test_a_caller_who_holds_in_silence_is_not_hung_up_on_and_in_the_end_is_promised_a_callback(new_network):
    network = new_network(silence_seconds=1, hold_seconds=0.4, max_hold_seconds=2.5)
    network.rep()
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("next in line")

    held = await caller.hears("taking longer")
    await caller.hears("call you back")

    assert "next in line" in held
    assert "still there" not in held
    assert network.callback(caller)


@pytest.mark.parametrize("how", ["goes offline", "says nothing"])
async def test_a_caller_whose_rep_deserts_them_is_not_left_with_nobody(new_network, how):
    network = new_network(**{"hold_seconds": 0.3, "max_hold_seconds": 8} if how == "says nothing" else {})
    sam = network.rep()
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("next in line")
    network.claim(sam, caller)
    await caller.hears("Sam Rivera is reading")

    if how == "goes offline":
        network.write(lambda memory: memory.reps.set_presence(sam, Presence.OFFLINE))

    await caller.hears("call you back")
    assert network.handover(caller).status is not Status.HELD


async def test_a_caller_who_hangs_up_at_any_stage_leaves_their_brief_in_the_queue_and_nothing_running(new_network):
    network = new_network()
    sam = network.rep(phone=SAM, capacity=9)
    for sandbox in ("told", "ringing", "brief", "joined", "back on the line"):
        caller = await network.asks_for_a_person(ANA)
        await caller.until(lambda caller=caller: network.handover(caller))
        if sandbox == "told":
            await caller.hears("putting you through")
        else:
            phone = await network.twilio.rings(SAM)
        if sandbox in ("brief", "joined"):
            phone.answer()
            await phone.hears("Press one")
        if sandbox == "joined":
            await phone.press("1")
            await caller.until(lambda caller=caller: caller.joined_to)
        if sandbox == "back on the line":
            phone.ring_out()
            await caller.until(lambda caller=caller: len(caller.streams) == 2)
        caller.hang_up()

        await network.leaves_nothing(caller)
        handover = network.handover(caller)
        assert handover.left_at, sandbox
        assert handover.staff == sam.staff if sandbox == "joined" else handover.in_queue, sandbox
        assert [event.kind for event in network.events(caller)].count(Kind.ENDED) == 1
        while network.twilio.has_rung(SAM):
            await network.twilio.rings(SAM)


async def test_a_rep_who_presses_the_key_after_a_colleague_took_the_call_is_not_joined(new_network):
    network = new_network()
    network.rep(phone=SAM)
    caller = await network.asks_for_a_person(ANA)
    phone = await network.twilio.rings(SAM)
    phone.answer()
    kim = network.rep("Kim Lee")
    network.claim(kim, caller)

    await phone.press("1")

    await phone.hears("no longer waits")
    await caller.hears("Kim Lee is reading")
    assert not caller.joined_to
    assert network.handover(caller).staff == kim.staff


async def test_a_rep_at_another_process_talks_with_the_caller_and_hangs_up(new_network):
    network = new_network(processes=2)
    here, there = network.urls
    network.twilio.servers[:] = [here]
    sam, kim = network.rep(), network.rep("Kim Lee")
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("in line")
    network.claim(sam, caller)
    hang_up = f"/desk/api/calls/{network.call_of(caller).conversation}/hang-up"

    for stranger, reason in ((kim, "Sam Rivera has this"), (None, "Sign in")):
        async with network.desk(stranger, caller, "/audio", there) as refused:
            await refused.wait_closed()
        assert reason in refused.close_reason
        assert (await network.post(there, hang_up, stranger)).status_code in (401, 409)
    async with network.desk(sam, caller, "/audio", there) as first_window:
        await talk_both_ways(first_window, caller)
        async with network.desk(sam, caller, "/audio", here) as headset:
            await first_window.wait_closed()
            assert (await network.post(there, hang_up, sam)).is_success
            await caller.is_cut_off()
            await headset.wait_closed()

    assert "another window" in first_window.close_reason
    assert headset.close_code == 1000
    await network.leaves_nothing(caller)
    assert network.handover(caller).status is Status.HELD


async def test_a_rep_who_passes_the_call_on_stops_hearing_it(new_network):
    network = new_network()
    sam, kim = network.rep(), network.rep("Kim Lee")
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("in line")
    network.claim(sam, caller)
    async with network.desk(sam, caller, "/audio") as headset:
        await headset.recv()

        network.about(caller, lambda memory, visit: memory.queue.transfer(sam, visit, to=kim.staff), writing=True)

        await headset.wait_closed()
    assert "Kim Lee has this" in headset.close_reason
    await caller.hears("Kim Lee is reading")


async def test_a_rep_returns_a_call_from_the_desk_under_the_companys_number(new_network):
    network = new_network(processes=2)
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("call you back")
    caller.hang_up()
    await network.leaves_nothing(caller)
    sam = network.rep()
    network.claim(sam, caller)

    async with network.desk(sam, caller) as control:

        async def shown(**wanted):
            async for frame in control:
                if wanted.items() <= json.loads(frame).get("call", {}).items():
                    return

        await shown(owed=True, number=ANA, cannot_dial=None)
        async with network.desk(sam, caller, "/audio?dial=true") as headset:
            (await network.twilio.rings(ANA)).ring_out()
            await shown(outcome="no-answer", owed=True)
        async with network.desk(sam, caller, "/audio?dial=true") as headset:
            left_ringing = await network.twilio.rings(ANA)
        await left_ringing.is_cut_off()
        await shown(outcome="cancelled")
        async with network.desk(sam, caller, "/audio?dial=true") as headset:
            phone = await network.twilio.rings(ANA)
            async with network.desk(sam, caller, "/audio?dial=true") as twice:
                await twice.wait_closed()
            phone.answer()
            await talk_both_ways(headset, phone)
            phone.hang_up()
            await headset.wait_closed()
        await shown(outcome="answered", owed=True)
        await network.post(network.urls[0], f"/desk/api/calls/{network.call_of(caller).conversation}/reached", sam)
        await shown(owed=False)

    assert phone.caller == NUMBER
    assert "under way" in twice.close_reason
    assert promises(network, caller) == [CommitmentStatus.KEPT]
    network.twilio.barred = ("+1",)
    async with network.desk(sam, caller, "/audio?dial=true") as barred:
        await barred.wait_closed()
    assert "may not call that country" in barred.close_reason
    await network.falls_idle()
