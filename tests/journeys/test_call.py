# ruff: noqa: F811
import asyncio
import re

from benchmarks.support.carrier import Carrier
from handover.routing.reps import Presence
from memory.conversations.events import Author
from tests.channels.voice.phone import PUBLIC_URL, SPEED, Caller, speech  # noqa: F401
from tests.doubles.twilio_sms import AUTH_TOKEN, TwilioSms


async def test_a_customer_who_chatted_on_monday_phones_on_thursday_and_repeats_nothing(
    new_company, serve, speech, cleanup
):
    sms = TwilioSms()
    cleanup.callback(sms.close)
    company = new_company(settings={**sms.settings, "public_url": PUBLIC_URL}, sender=None)
    ana = company.customer(records=[{"kind": "installation", "id": "INS-1", "date": "2027-03-14"}])
    await company.told(ana, "Our webhook fails with a 401.", "I rotated the credential and it didn't help.")
    await company.later(days=3)
    desk, sam = company.application.desk, company.rep()
    with company.store.writing() as memory:
        memory.reps.set_presence(sam, Presence.AVAILABLE)
    carrier = Carrier(serve(company.application, speech=speech), PUBLIC_URL, AUTH_TOKEN, "main")

    async with carrier.call(ana.phone, SPEED) as call:
        caller = Caller(call, speech)
        unproven = await caller.hears("can i help")
        await caller.say("What did I contact you about?")
        unproven += await caller.hears("say it")
        assert re.search(r"\ba\.?i\b", unproven)
        assert not re.search("hook|401|credential|march|costa", unproven)

        code = await asyncio.to_thread(sms.next_code, ana.phone)
        await call.press(code)
        recalled = await caller.hears("already tried")
        assert "401" in recalled
        assert "credential" in caller.transcript[-1]

        await caller.say("When is my installation?")
        await caller.hears("record shows")
        confirmation = re.sub(r"[^\w ]", "", caller.transcript[-1])
        assert re.fullmatch(r"our record shows the install on (the )?14(th)? (of )?march is that right", confirmation)

        await caller.say("Yes.")
        if "thank you" not in await caller.hears("thank you|yes or (a )?no"):
            # One clipped word is near the limit of what the recogniser is sure of, and doubt gets a second try.
            await caller.say("Yes that is correct.")
            await caller.hears("thank you")
        await caller.say("I would like to speak to a person.")
        await caller.hears("stay on the line")

        (waiting,) = await desk.queue(sam)
        await desk.claim(sam, waiting.conversation)
        await desk.say(sam, waiting.conversation, "I have read everything, and I will fix it today.", "1")
        await desk.finish(sam, waiting.conversation)
        await caller.hears("fix it today")
        await call.until(lambda: call.closed)

    with company.store.reading() as memory:
        transcript = memory.log.events(memory.visits.get(company.tenant, waiting.conversation))
    assert waiting.verified
    assert any("installation" in event.text for event in transcript if event.author is Author.CUSTOMER)
    assert not any(code in event.text or "Rotate" in event.text for event in transcript)
