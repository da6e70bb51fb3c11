# ruff: noqa: F811
import shutil
import wave
from contextlib import asynccontextmanager

import pytest
from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from playwright.async_api import async_playwright

from tests.channels.voice.phone import speech  # noqa: F401
from tests.journeys.browser import CHEAP_FLAGS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

START = """async (options) => {
  const { start } = await import("/static/phone/call.js");
  window.events = [];
  window.call = start({ ...options, onEvent: (event) => events.push(event) });
}"""
FIND = """(wanted) => events.find((event) =>
  Object.entries(wanted).every(([key, value]) => String(event[key]).includes(value)))"""


class Softphone:
    def __init__(self, page):
        self.page = page

    async def start(self, **options):
        await self.page.evaluate(START, {"tenant": "main", **options})

    async def event(self, **wanted):
        return await (await self.page.wait_for_function(FIND, arg=wanted, timeout=60_000)).json_value()


@pytest.fixture
def softphone(company, serve, speech):
    pages = APIRouter()
    pages.add_api_route("/", lambda: HTMLResponse("<title>A page that calls</title>"))
    url = serve(company.application, speech=speech, demo=pages)

    @asynccontextmanager
    async def open_page(*flags):
        async with async_playwright() as playwright:
            flags = ["--use-fake-device-for-media-stream", *CHEAP_FLAGS, *flags]
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
            page = await browser.new_page(bypass_csp=True)
            await page.goto(url)
            yield Softphone(page)
            await browser.close()

    return open_page


async def test_a_customer_calls_with_the_browsers_microphone_and_keys_the_code(company, softphone, speech, tmp_path):
    ana = company.customer(records=[{"kind": "installation", "id": "INS-1", "date": "2027-03-14"}])
    with wave.open(str(tmp_path / "microphone.wav"), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 96000) + await speech.synthesiser.synthesise("When is my installation?", 48000))
    microphone = f"--use-file-for-fake-audio-capture={tmp_path / 'microphone.wav'}%noloop"

    async with softphone("--use-fake-ui-for-media-stream", microphone) as phone:
        await phone.start(**{"from": ana.phone})
        await phone.event(type="caption", speaker="caller", text="installation")
        await phone.event(type="expecting", answer="code")
        _, code = await company.codes.next()
        await phone.page.evaluate("(code) => [...code].forEach(call.press)", code)
        await phone.event(type="status", status="verified")
        await phone.event(type="caption", speaker="assistant", text="the install on 14 March, is that right?")
        await phone.page.evaluate("call.hangUp()")

        assert (await phone.event(type="ended"))["reason"] == ""
        assert code not in await phone.page.evaluate("JSON.stringify(events)")


async def test_someone_who_refuses_the_microphone_still_hears_the_call_and_can_type(softphone):
    async with softphone("--use-fake-ui-for-media-stream=deny") as phone:
        await phone.start()
        await phone.event(type="microphone", on="false", reason="not allowed")
        await phone.event(type="speaking", on="true")
        await phone.page.evaluate("call.say('x'.repeat(4001))")
        await phone.event(type="error", message="4000")
        await phone.page.evaluate("call.say('Can I return unused goods?')")
        await phone.event(type="caption", speaker="assistant", text="30 days")

        await phone.start(tenant="nobody")
        assert "no tenant" in (await phone.event(type="ended"))["reason"]
