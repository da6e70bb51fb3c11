# ruff: noqa: F811
from dataclasses import replace
from datetime import timedelta

import pytest

from benchmarks.support.carrier import Carrier
from memory.conversations.calls.calls import CallStates, Step
from memory.kit.errors import Refused
from tests.channels.voice.network import new_network, talk_both_ways  # noqa: F401
from tests.channels.voice.phone import PUBLIC_URL, Teletype, eventually
from tests.doubles.twilio_sms import AUTH_TOKEN, NUMBER

ANA, DESK_PHONE, NIGHT_PHONE, SALES = "+12025550143", "+12025550190", "+12025550191", "+12025550101"


def with_fallback(network):
    network.numbers(lambda numbers, tenant: numbers.set_fallback(tenant, DESK_PHONE))
    return network


def switch(network, *, on):
    network.numbers(lambda numbers, tenant: numbers.switch(tenant, on=on, author="Ada"))


async def is_put_through(network, caller, number=DESK_PHONE):
    phone = await network.twilio.rings(number)
    phone.answer()
    await caller.until(lambda: caller.joined_to is phone)
    return phone


async def test_when_the_line_is_full_or_switched_off_calls_go_to_the_fallback_number(new_network):
    network = with_fallback(new_network(processes=2, max_calls=1))
    first = network.twilio.call(ANA)
    await first.hears("can I help")

    assert (await is_put_through(network, network.twilio.call(ANA))).caller == ANA
    switch(network, on=False)
    await first.press("0")
    await first.hears("call you back")
    first.hang_up()
    await network.leaves_nothing(first)
    assert (await is_put_through(network, network.twilio.call())).caller == NUMBER
    switch(network, on=True)
    await network.twilio.call().hears("can I help")


async def test_with_no_fallback_a_caller_leaves_a_number_without_the_assistant(new_network):
    network = new_network()
    switch(network, on=False)
    known, withheld, undecided = network.twilio.call(ANA), network.twilio.call("+266696687"), network.twilio.call()

    await known.press("1")
    await withheld.press("1")
    await withheld.hears("Key in the number")
    await withheld.press("9002345678#")
    await withheld.hears("not a number that we can call")
    await withheld.press("442079460123#")
    undecided.stay_silent()

    assert "can't take your call" in await known.hears("call you back on 2 0 2 5 5 5 0 1 4 3")
    await withheld.hears("call you back")
    await undecided.hears("call again")
    assert [network.callback(caller).number.value for caller in (known, withheld)] == [ANA, "+442079460123"]
    assert len(network.read(lambda memory: memory.queue.unfinished(network.tenant))) == 2
    await network.leaves_nothing(known)


async def test_when_speech_fails_the_caller_is_forwarded_and_if_nobody_picks_up_is_called_back(new_network, speech):
    class Deaf:
        async def transcribe(self, *_):
            raise ValueError

    network = with_fallback(new_network(processes=0))
    network.start_process(replace(speech, synthesiser=Teletype(), recogniser=Deaf()))
    caller = network.twilio.call(ANA)
    await caller.hears("can I help")

    await network.say(caller, "My dishwasher does not drain.", speech)
    await caller.hears("gone wrong on our side. Please hold")
    (await network.twilio.rings(DESK_PHONE)).ring_out()
    await caller.hears("nobody could pick up")
    await caller.press("1")
    await caller.hears("call you back on")

    assert network.callback(caller).number.value == ANA
    await network.leaves_nothing(caller)


async def test_behind_a_proxy_that_drops_sockets_calls_go_to_the_fallback_number(new_network):
    network = with_fallback(new_network())
    network.twilio.passes_sockets = False
    caller = network.twilio.call(ANA)

    await is_put_through(network, caller)

    await network.leaves_nothing(caller)


async def test_while_the_database_is_down_calls_go_to_the_installations_own_fallback(new_network, monkeypatch):
    network = new_network(settings={"fallback_number": NIGHT_PHONE})

    with monkeypatch.context() as rep_bridge:
        rep_bridge.setattr(
            CallStates, "lines_in_use", lambda book: book._tx.session.connection().exec_driver_sql("down")
        )
        await is_put_through(network, network.twilio.call(ANA), NIGHT_PHONE)


async def test_a_stopping_process_passes_its_call_and_its_rep_to_another_and_the_last_one_to_the_fallback(new_network):
    network = with_fallback(new_network(processes=3, drain_seconds=0.3, let_go_seconds=1.5))
    old, new, desk = network.urls
    network.twilio.servers[:] = [old]
    sam = network.rep()
    caller = await network.asks_for_a_person(ANA)
    await caller.hears("in line")
    network.claim(sam, caller)
    async with network.desk(sam, caller, "/audio", desk) as headset:
        await headset.recv()

        network.twilio.servers[:] = [new]
        await network.post(old, "/sigterm")
        await caller.until(lambda: len(caller.streams) == 2)
        while isinstance(frame := await headset.recv(), bytes):
            pass
        await talk_both_ways(headset, caller, frame)

        await network.post(new, "/sigterm")
        await is_put_through(network, caller)
        await headset.wait_closed()
    newcomer = network.twilio.call()
    await is_put_through(network, newcomer)

    assert not newcomer.streams
    await network.leaves_nothing(caller)


async def test_a_call_whose_process_died_goes_on_in_another_or_else_is_ended_by_the_worker(new_network):
    network = new_network(let_go_seconds=0.2)
    carrier = Carrier(network.urls[0], PUBLIC_URL, AUTH_TOKEN, "main")

    async def orphan():
        stream = await carrier.answered(ANA)
        call = network.read(lambda memory: memory.calls.with_sid(network.tenant, stream.call_sid))
        return network.write(lambda memory: memory.calls.move(call, Step.LIVE, peer="127.0.0.1:1"))

    rescued, lost = await orphan(), await orphan()
    form = {"CallSid": rescued.sid, "From": ANA, "CallStatus": "in-progress"}
    answers = [await network.twilio.post(f"{PUBLIC_URL}/voice/main/twilio/next?leg=1", form) for _ in range(2)]
    assert "<Stream" in answers[0].text
    assert answers[0].text == answers[1].text

    network.company.clock.advance(timedelta(minutes=3))
    await network.company.application.assistant.call_handover.sweep()
    await eventually(lambda: network.call_of(lost).step is Step.OVER)
    assert network.about(lost, lambda _, visit: visit.ended_at)


@pytest.mark.parametrize("then", ["goes on", "hangs up", "is never heard of"])
async def test_a_reply_that_a_dead_process_never_played_is_played_by_another_or_taken_back(new_network, then):
    network = new_network(let_go_seconds=0.2)
    company, carrier = network.company, Carrier(network.urls[0], PUBLIC_URL, AUTH_TOKEN, "main")
    stream = await carrier.answered(ANA)
    call = network.read(lambda memory: memory.calls.with_sid(network.tenant, stream.call_sid))
    greeted = network.events(call)[-1].seq
    network.write(lambda memory: memory.calls.move(call, Step.LIVE, peer="127.0.0.1:1", heard=greeted))
    network.about(call, lambda memory, visit: memory.log.hear(visit, "My dishwasher does not drain", "1"), writing=True)
    company.clock.advance(timedelta(seconds=10))
    await eventually(lambda: network.about(call, lambda memory, visit: memory.issues.all(visit.scope)))

    if then == "is never heard of":
        company.clock.advance(timedelta(minutes=3))
        await company.application.assistant.call_handover.sweep()
    else:
        form = {"CallSid": call.sid, "From": ANA, "CallStatus": "completed" if then == "hangs up" else "in-progress"}
        await network.twilio.post(f"{PUBLIC_URL}/voice/main/twilio/next?leg=1", form)

    (issue,) = network.about(call, lambda memory, visit: memory.issues.all(visit.scope))
    assert (len(issue.steps), network.call_of(call).heard) == (then == "goes on", greeted)
    assert "can I help" in network.events(call)[greeted - 1].text


async def test_what_was_played_is_on_record_while_the_call_goes_on(new_network):
    network = new_network()
    caller = network.twilio.call(ANA)
    await caller.hears("can I help")

    await eventually(lambda: network.call_of(caller).heard == network.events(caller)[-1].seq)


async def test_each_number_is_answered_by_its_own_tenant_and_agent_and_has_its_own_fallback(new_network):
    network = with_fallback(new_network())
    with network.store.writing() as memory:
        globex = memory.tenants.create("globex", "Globex")
        memory.agents.publish(globex, "agents: {default: {}, sales: {name: Sally}}", author="test")
        memory.phone_numbers.put(globex, SALES, "sales", NIGHT_PHONE)
        memory.phone_numbers.put(network.tenant, NUMBER)
    for number in (NUMBER, SALES, ANA):
        network.twilio.buy(number, f"{PUBLIC_URL}/voice/twilio")

    assert "Acme" in await network.twilio.call(to=NUMBER).hears("can I help")
    greeting = await network.twilio.call(to=SALES).hears("can I help")
    network.write(lambda memory: memory.phone_numbers.switch(globex, on=False, author="Ada"))
    await is_put_through(network, network.twilio.call(to=SALES), NIGHT_PHONE)
    await network.twilio.call(to=NUMBER).hears("can I help")
    await network.twilio.call(to=ANA).is_cut_off()

    assert "Sally" in greeting
    assert "Globex" in greeting
    assert "tellonce phone add" in network.twilio.errors.pop()


def test_a_number_that_would_break_the_line_is_refused(company):
    with company.store.writing() as memory:
        numbers, main, other = memory.phone_numbers, company.tenant, memory.tenants.create("globex", "Globex")
        numbers.put(main, "(202) 555-0100")
        numbers.set_fallback(main, DESK_PHONE)
        for change, cause in [
            (lambda: numbers.put(other, NUMBER), "another tenant"),
            (lambda: numbers.remove(other, NUMBER), "not one of this company's"),
            (lambda: numbers.put(main, SALES, "sales"), 'no agent "sales"'),
            (lambda: numbers.put(main, "0100"), "not a whole phone number"),
            (lambda: numbers.put(main, "a@example.com"), "not a phone number"),
            (lambda: numbers.put(main, DESK_PHONE), "circle"),
            (lambda: numbers.set_fallback(main, NUMBER), "cannot be a fallback"),
        ]:
            with pytest.raises(Refused, match=cause):
                change()
