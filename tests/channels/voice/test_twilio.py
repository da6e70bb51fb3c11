import base64
import json
from contextlib import suppress
from dataclasses import replace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.support.carrier import Stream
from tests.channels.voice.phone import eventually


async def refusal_of(carrier, stream):
    async with carrier.connect(stream) as call:
        await call.until(lambda: call.closed)
    assert not call.played
    return call.socket.close_code, call.socket.close_reason


async def test_a_webhook_that_is_forged_unsigned_oversized_or_for_nobody_is_refused_and_opens_no_conversation(phone):
    # The last is signed for the address that it reached, and not for the public one.
    for forgery in ({"auth_token": "a guess"}, {"public_url": "https://example.org"}, {"public_url": phone.url}):
        response = await replace(phone.carrier, **forgery).ring("CA1")
        assert response.status_code == 403
        assert "X-Twilio-Signature" in response.text
    async with httpx.AsyncClient(base_url=phone.url, trust_env=False) as client:
        unsigned = await client.post("/voice/main/twilio", content=b"CallSid=CA1&From=\xff")
        steps = ("next", "brief", "take", "rung", "forwarded", "callback", "returned")
        later = [
            await client.post(f"/voice/main/twilio/{step}?call=c&leg=1", data={"CallSid": "CA1"}) for step in steps
        ]
        oversized = await client.post("/voice/main/twilio", data={"CallSid": "C" * 40_000})

    assert (unsigned.status_code, oversized.status_code) == (403, 413)
    assert {response.status_code for response in later} == {403}
    assert (await replace(phone.carrier, tenant="nobody").ring("CA1")).status_code == 404
    assert (await phone.carrier.ring("CA1", query="?agent=nobody")).status_code == 404
    assert not phone.records


@pytest.mark.parametrize(("missing", "setting"), [("twilio_auth_token", "AUTH_TOKEN"), ("public_url", "PUBLIC_URL")])
async def test_an_operator_who_has_not_set_twilio_up_is_told_which_setting_is_missing(new_phone, missing, setting):
    carrier = new_phone(**{missing: None}).carrier

    response = await carrier.ring("CA1")
    with pytest.raises(InvalidStatus) as refused:
        await refusal_of(carrier, Stream("CA1", "wss://support.example.com/voice/main/twilio/stream", {}))

    assert response.status_code == refused.value.response.status_code == 503
    assert setting in response.text


async def test_a_retried_webhook_gets_the_same_answer_and_one_conversation_with_the_agent_that_it_names(new_phone):
    phone = new_phone(max_calls=1)

    first, second = [await phone.carrier.ring("CA1", query="?agent=default") for _ in range(2)]

    assert "<Stream" in first.text
    assert first.text == second.text
    assert [record.arrival.agent for record in phone.records] == ["default"]


async def test_a_token_works_once_signed_and_for_its_own_call_and_replaying_the_webhook_gives_no_other(phone):
    stream, theirs = await phone.carrier.answered(), await phone.carrier.answered()
    with pytest.raises(InvalidStatus) as forged:
        await refusal_of(replace(phone.carrier, auth_token="a guess"), stream)
    assert forged.value.response.status_code == 403
    assert (await refusal_of(phone.carrier, replace(stream, call_sid=theirs.call_sid)))[0] == 1008
    assert (await refusal_of(phone.carrier, replace(stream, parameters={"token": "é"})))[0] == 1008

    async with phone.carrier.connect(stream, speed=3) as call:
        await call.until(lambda: not call.quiet)

        code, reason = await refusal_of(phone.carrier, stream)
        replayed = await phone.carrier.ring(stream.call_sid)

        await call.until(lambda: len(call.played) >= 2)
    assert code == 1008
    assert "already used" in reason
    assert replayed.status_code == 409


async def test_a_call_whose_stream_never_comes_gives_up_its_token_its_place_and_its_conversation(new_phone):
    phone = new_phone(connect_seconds=0.5, max_calls=1)
    stream = await phone.carrier.answered()

    await eventually(lambda: phone.records[0].ended)

    assert (await refusal_of(phone.carrier, stream))[0] == 1008
    assert "<Stream" in (await phone.carrier.ring("CA2")).text


async def test_a_caller_past_the_limit_hears_that_the_lines_are_busy_until_one_is_free(new_phone):
    phone = new_phone(max_calls=1)
    async with phone.call() as caller:
        await caller.call.until(lambda: not caller.call.quiet)
        busy = await phone.carrier.ring("CA2")
    await eventually(lambda: caller.record.ended)

    assert "lines are busy" in busy.text
    assert "<Hangup" in busy.text
    assert "<Stream" in (await phone.carrier.ring("CA3")).text


def media(size):
    return json.dumps({"event": "media", "media": {"payload": base64.b64encode(b"\xff" * size).decode()}})


BAD_FRAMES = [
    (["{"], 1007, "json_invalid"),
    (["[" * 5000], 1007, "json_invalid"),
    ([b"\x00\x01"], 1007, "Malformed"),
    (['{"event": "media"}'], 1007, "media"),
    (['{"event": "media", "media": {"payload": "not base64"}}'], 1007, "media.payload"),
    (['{"event": "dtmf", "dtmf": {"digit": "77"}}'], 1007, "dtmf.digit"),
    ([media(30_000)], 1009, "32768 bytes"),
    ([media(24_000)] * 40, 1008, "faster than it can be spoken"),
    ([json.dumps({"event": "dtmf", "dtmf": {"digit": key}}) for key in "55#" * 40], 1008, "too fast"),
]


async def test_a_bad_frame_ends_its_own_call_with_the_reason_and_another_call_goes_on(phone):
    async with phone.call(speed=1) as bystander:
        for frames, code, reason in BAD_FRAMES:
            async with phone.call() as caller:
                with suppress(ConnectionClosed):
                    for frame in frames:
                        await caller.call.socket.send(frame)
                await eventually(lambda: caller.call.closed)
            assert caller.call.socket.close_code == code
            assert reason in caller.call.socket.close_reason

        await bystander.call.socket.send('{"event": "something that Twilio adds later"}')
        await bystander.call.press("0")
        assert "person" in (await bystander.reply(1)).text
