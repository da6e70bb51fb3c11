# ruff: noqa: F811
import asyncio
import wave

import numpy as np
import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from handover.staff_sessions import COOKIE
from memory.conversations.events import Expecting
from tests.channels.voice.network import new_network, sent_to  # noqa: F401
from tests.channels.voice.phone import speech  # noqa: F401
from tests.doubles.twilio_sms import NUMBER
from tests.journeys.browser import CHEAP_FLAGS
from tests.journeys.test_call_from_browser import CHROMIUM, Softphone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

ANA = "+12025550143"
# Keeps what a page sends to its speakers.
SPEAKERS = """window.played = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  if (this.context.sampleRate === this.buffer.sampleRate) played.push(...this.buffer.getChannelData(0));
  return start.apply(this, when);
};"""


async def eventually_in(page, condition):
    """Playwright's own wait needs eval, which the pages' policy forbids."""
    async with asyncio.timeout(30):
        while not await page.evaluate(condition):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_rep_takes_a_phone_call_calls_back_and_takes_a_browsers_call_by_voice(new_network, speech, tmp_path):
    async def words(audio, rate):
        return (await speech.recogniser.transcribe(audio, rate, Expecting.ANYTHING)).text.lower()

    async def speakers(page, rate, seconds):
        await eventually_in(page, f"played.length > {rate * seconds}")
        samples = await page.evaluate(f"played.splice(0).slice(-{rate * 12}).map((s) => Math.round(s * 32767)).join()")
        return await words(np.array(samples.split(","), np.int16).tobytes(), rate)

    with wave.open(str(tmp_path / "microphone.wav"), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(await speech.synthesiser.synthesise("Good morning.", 48000) + bytes(48000))
    network = new_network(browser_calls=True)
    sam, (url,) = network.rep(), network.urls
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", *CHEAP_FLAGS]
    flags += [f"--use-file-for-fake-audio-capture={tmp_path / 'microphone.wav'}"]
    expect.set_options(timeout=30_000)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        context = await browser.new_context(reduced_motion="reduce")
        await context.add_cookies([{"name": COOKIE, "value": network.session(sam), "url": url}])
        await context.add_init_script(SPEAKERS)
        desk, errors = await context.new_page(), []
        context.on("weberror", lambda failure: errors.append(failure.error.message))
        await desk.goto(f"{url}/desk")
        control = desk.get_by_role("region", name="Call", exact=True)

        async def press(name, within=control):
            await within.get_by_role("button", name=name, exact=True).click()

        caller = await network.asks_for_a_person(ANA)
        await press("Accept", desk)
        await expect(control).to_contain_text("The caller is on the line")
        await press("Join by voice")
        await expect(control).to_contain_text("On the call")
        await network.say(caller, "My dishwasher is leaking.", speech)
        await expect(desk.get_by_role("log")).to_contain_text("leaking")
        assert "leaking" in await speakers(desk, 8000, 2)
        await caller.until(lambda: len(sent_to(caller.stream)) > 2 * 8000 * 4)
        assert "morning" in await words(sent_to(caller.stream)[-2 * 8000 * 3 :], 8000)
        assert (await Axe().run(desk, context=".call-control")).violations_count == 0
        await desk.evaluate("location.hash = ''")
        await press("Mute", bar := desk.get_by_role("region", name="Your call"))
        await bar.get_by_role("link", name="Open").click()
        await expect(control).to_contain_text("Muted")
        await press("Hang up")
        await caller.is_cut_off()

        await press("Call back")
        phone = await network.twilio.rings(ANA)
        await expect(control).to_contain_text("Calling")
        phone.answer()
        await phone.until(lambda: phone.stream and len(sent_to(phone.stream)) > 2 * 8000 * 3)
        assert phone.caller == NUMBER
        assert "morning" in await words(sent_to(phone.stream), 8000)
        phone.hang_up()
        await expect(control.get_by_role("button", name="Call again")).to_be_visible()

        customer = Softphone(await browser.new_page())
        await customer.page.add_init_script(SPEAKERS)
        await customer.page.goto(f"{url}/desk")
        await customer.start()
        await customer.page.evaluate("call.mute(true), call.press('0')")
        await press("Accept", desk)
        await press("Join by voice")
        await expect(control).to_contain_text("On the call")
        await customer.page.evaluate("call.mute(false)")
        await desk.evaluate("played.length = 0")
        assert "morning" in await speakers(customer.page, 16000, 3)
        assert "morning" in await speakers(desk, 16000, 3)
        await customer.page.evaluate("call.hangUp()")
        await expect(desk.get_by_role("button", name="Hang up")).to_have_count(0)
        await browser.close()

    assert errors == []
    await network.falls_idle()
