"""An operator follows docs/setup/going-live.md. Whatever they press or fill in must be named there."""

import re
import shlex
from pathlib import Path

from playwright.sync_api import expect

from app.cli import command_line
from app.settings import load_settings
from app.wiring import build
from tests.doubles.mail_servers import smtp_server
from tests.journeys.browser import Widget, accessibility_faults, company_site, overflows, until

MANUAL = (Path(__file__).parents[2] / "docs/setup/going-live.md").read_text(encoding="utf-8")
ARTICLE = "# Disc brakes squeal\n\n1. Clean the rotors.\n2. Sand the pads.\n3. Realign the caliper.\n"
PROBLEM = "My disc brakes squeal. I cleaned the rotors and it did not help."


class Operator:
    def __init__(self, page):
        self.page = page

    def open(self, view):
        self.page.get_by_role("navigation").get_by_role("link", name=self.named(view)).first.click()

    def press(self, name):
        self.front.get_by_role("button", name=re.compile(rf"^{self.named(name)}( default)?$")).click()

    def submit(self, name):
        self.press(name)
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def field(self, label):
        return self.front.get_by_label(self.named(label), exact=True)

    def say(self, text):
        moments = self.page.locator(".notes")
        expect(self.field("Message")).to_be_focused()
        before = moments.count()
        self.field("Message").fill(text)
        self.field("Message").press("Enter")
        expect(moments).to_have_count(before + 1)
        return moments.last

    @property
    def front(self):
        return self.page.locator("dialog, main:not(:has(dialog))")

    @staticmethod
    def named(name):
        assert f"**{name}**" in MANUAL
        return name


def test_from_init_to_a_first_remembered_conversation(tmp_path, monkeypatch, capsys, models, serve, cleanup, new_page):
    monkeypatch.chdir(tmp_path)
    command_line()(shlex.split(re.search(r"^tellonce (init .*)$", MANUAL, re.M)[1]), standalone_mode=False)
    password = re.search(r"only now: (\S+)", capsys.readouterr().out)[1]
    port, sent = cleanup.enter_context(smtp_server())
    settings = re.search(r"```ini\n(.*?)```", MANUAL, re.S)[1].replace("smtp.example.com", "127.0.0.1")
    Path("tellonce-data/tellonce.env").write_text(f"{settings}TELLONCE_SMTP_PORT={port}\nTELLONCE_SMTP_SECURITY=none\n")
    Path("brakes.md").write_text(ARTICLE)
    Path("customers.csv").write_text("Customer ID,Name,E-mail\n17,Ben Okoro,ben@example.com\n")
    application = build(load_settings(), models=models)
    cleanup.callback(application.store.close)
    server = serve(application)
    site = cleanup.enter_context(company_site(server))
    page = new_page()
    you = Operator(page)

    def next_mail():
        until(page, lambda: sent.mails)
        return sent.mails.pop().text

    page.goto(f"{server}/console")
    you.field("Email").fill("you@example.com")
    you.field("Password").fill(password)
    you.press("Sign in")
    expect(page.get_by_text("3 of 11 done")).to_be_visible()

    you.open("Knowledge")
    you.press("Upload")
    you.field("Files").set_input_files("brakes.md")
    you.submit("Upload")
    you.open("Agents")
    you.press("Edit")
    you.field("Name").fill("Sprocket")
    you.submit("Save")
    you.open("Imports")
    you.field("File").set_input_files("customers.csv")
    you.press("Import")
    expect(page.get_by_text("The import is done.")).to_be_visible()

    you.open("Test")
    you.press("Start the conversation")
    expect(you.say(PROBLEM)).to_contain_text("Wrote")
    you.press("Start the next conversation")
    expect(page.get_by_role("log")).to_contain_text("Day 2")
    expect(you.say("The brakes still squeal")).to_contain_text("Recalled")
    assert accessibility_faults(page) == []
    you.press("Save as a case")
    you.field("Name").fill("Brakes are remembered")
    you.submit("Save")
    you.open("Cases")
    you.press("Run all")
    expect(page.get_by_text("1 of 1 pass.")).to_be_visible()
    you.open("Publish")
    expect(page.get_by_text("Every case passes on this draft.")).to_be_visible()
    you.press("Publish")
    expect(page.get_by_text("Everything is published")).to_be_visible()

    you.open("Staff")
    you.press("Invite a colleague")
    you.field("Name").fill("Sam Rivera")
    you.field("Email").fill("sam@example.com")
    you.submit("Invite")
    invitation = re.search(r"https://support.example.com(/\S+)", next_mail())[1]
    you.open("Channels")
    snippet = page.get_by_role("group", name=you.named("Snippet"), exact=True)
    expect(snippet).to_contain_text('src="https://support.example.com/static/widget/embed.js" data-tenant="main" async')
    you.field("Sites").fill(site.url)
    you.press("Save")
    expect(page.get_by_text("The widget works only on these.")).to_be_visible()

    def verified_chat():
        visitor = new_page()
        visitor.goto(site.url)
        widget = Widget(visitor).open()
        widget.say("Please send me a verification code")
        widget.say("ben@example.com")
        widget.say(re.search(r"\d{6}", next_mail())[0])
        return widget

    first = verified_chat()
    first.say(PROBLEM)
    expect(first.replies.first).to_contain_text("Sprocket")
    expect(first.replies.last).to_contain_text("Sand the pads")
    later = verified_chat()
    later.say("What did I contact you about?")
    expect(later.replies.last).to_contain_text("brakes squeal")

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server}/console#/start")
    expect(page.get_by_text("10 of 11 done")).to_be_visible()
    assert not overflows(page)
    page.goto(f"{server}{invitation}")
    page.get_by_label("New password").fill("four words of my own")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{server}/desk")
