# ruff: noqa: F811
import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from app.demo.inbox import Inbox
from app.demo.routes import demo_routes
from app.settings import Settings
from app.wiring import build
from memory.identity.addresses import Address
from tests.channels.voice.phone import speech  # noqa: F401
from tests.journeys.browser import accessibility_faults, overflows


def mail_to_ana(inbox, text):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, inbox.send(Address("ana@example.com"), "Hello", text)).result()


def test_a_newcomer_plays_the_story_from_the_first_page(tmp_path, models, speech, cleanup, serve, new_page):
    application = build(Settings(data_dir=tmp_path), models=models, sender=(inbox := Inbox()))
    cleanup.callback(application.store.close)
    url = serve(application, speech=speech, demo=demo_routes(application, inbox))
    page = new_page(1400, 850)
    page.goto(url)
    guide, captions = page.get_by_label("Guide"), page.get_by_role("log", name="What is said")
    shop = page.get_by_title("The shop").element_handle().content_frame()
    expect(shop.get_by_role("button", name="Sign in as Ana Costa")).to_be_visible()
    assert accessibility_faults(shop) == []

    guide.get_by_role("button", name="Our webhook").click()
    expect(shop.get_by_role("textbox")).not_to_have_value("")
    page.keyboard.press("Enter")
    expect(shop.get_by_role("log")).to_contain_text("clock")

    guide.get_by_role("button", name="Next step").click()
    guide.get_by_role("button", name="Any update").click()
    code = page.get_by_role("region", name="Inbox").locator(".code").inner_text()
    expect(captions).not_to_contain_text("webhook")
    for digit in code:
        page.get_by_role("group", name="Keypad").get_by_role("button", name=digit).click()
    expect(captions).to_contain_text("webhook")
    for words, answer in (("When is my installation?", "14 March"), ("Can I speak to a person?", "Waiting for a")):
        page.get_by_label("Type what you would say").fill(words)
        page.keyboard.press("Enter")
        expect(captions).to_contain_text(answer)
    assert accessibility_faults(page) == []

    guide.get_by_role("button", name="Next step").click()
    desk = page.frame_locator("iframe[src='/desk']")
    desk.get_by_role("link", name="Ana Costa").click()
    expect(desk.get_by_role("region", name="Brief")).to_contain_text("Did not help: rotated the credential")
    expect(desk.get_by_role("log")).to_contain_text("When is my installation?")
    desk.get_by_role("button", name="Take over").click()
    desk.get_by_placeholder("spoken to the caller").fill("Hello Ana, I have read it all.")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Phone", exact=True).click()
    expect(captions).to_contain_text("Hello Ana, I have read it all.")

    page.go_back()
    expect(guide.get_by_role("button", name="A rep knows it all")).to_have_attribute("aria-expanded", "true")
    expect(page.get_by_label("Signed in as")).to_have_value("sam")
    page.go_forward()

    page.get_by_role("button", name="Console").click()
    with page.expect_popup() as console:
        page.get_by_role("button", name="Open the console").click()
    expect(console.value.get_by_text("Alex Moreau").first).to_be_visible()
    console.value.goto(f"{url}/demo/shop")
    mail_to_ana(inbox, "Your code is 654321")
    expect(console.value.locator(".arrived")).to_contain_text("654321")

    # Once it has been read on the phone, it no longer lies over the shop.
    page.get_by_role("button", name="Phone", exact=True).click()
    expect(page.get_by_role("region", name="Inbox")).to_contain_text("654321")

    page.set_viewport_size({"width": 360, "height": 640})
    assert not overflows(page)
    page.get_by_role("button", name="Hang up").click()
    page.get_by_role("button", name="Shop", exact=True).click()
    shop.evaluate("Tellonce.close()")
    mail_to_ana(inbox, "A long message, which wraps over several lines of so narrow a screen, leaves the shop usable.")
    expect(page.locator(".arrived")).to_be_visible()
    shop.get_by_role("button", name="Sign out").click()
    expect(shop.get_by_role("button", name="Sign in as Ben Okafor")).to_be_visible()
    assert shop.evaluate("localStorage.length") == 0
