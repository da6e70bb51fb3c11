from datetime import timedelta

import pytest
from playwright.sync_api import expect

from memory.facts.facts import Writer
from tests.channels.chat.client import chat_socket
from tests.company import PASSWORD
from tests.journeys.browser import Network, Widget, accessibility_faults, overflows, until

REPORT = "Our webhook returns 401. I rotated the credential and it did not help."


def sign_in(page, site, email="sam.rivera@example.com", password=PASSWORD):
    page.goto(f"{site.server}/desk")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    return page


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def reply(desk, text):
    desk.get_by_role("textbox", name="Reply").fill(text)
    desk.keyboard.press("Enter")


@pytest.fixture
def waiting(company, site, cleanup):
    """Ana's chat, which waits for a person."""
    chat = cleanup.enter_context(chat_socket(site.server))
    chat.hello(token=company.token(company.customer()))
    chat.say(REPORT)
    chat.say("I want to talk to a person")
    return chat


def test_a_rep_gets_the_whole_story_and_takes_over_from_the_assistant(company, site, new_page):
    ana = company.customer(records=[{"kind": "installation", "id": "INS-7", "date": "2027-03-14"}])
    company.rep(password=PASSWORD)
    site.token = company.token(ana, lasts=timedelta(days=7))
    widget = Widget(new_page())
    widget.page.goto(site.url)
    widget.open().say(REPORT)
    widget.say("I prefer to be contacted by email")
    widget.press("End chat")
    widget.press("End and clear")
    company.clock.advance(timedelta(days=3))
    desk = sign_in(new_page(), site)
    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()

    widget.open().press("Talk to a person")
    press(desk, "Ana Costa")
    brief, source = desk.get_by_role("region", name="Brief"), desk.get_by_role("dialog", name="Source")
    for line, behind in (("Did not help", REPORT), ("Contact preference", "Now, from"), ("INS-7", "2027-03-14")):
        brief.get_by_role("button", name=line).click()
        expect(source.locator(".marked, dl").first).to_contain_text(behind)
        if line == "Contact preference":
            assert accessibility_faults(desk) == []
        desk.keyboard.press("Escape")
        expect(brief.get_by_role("button", name=line)).to_be_focused()
    expect(brief).to_contain_text("Verified by signing in")

    press(desk, "Take over")
    expect(widget.log).to_contain_text("Sam Rivera joined")
    replies = widget.replies.count()
    widget.send("<i>How</i> long do I have to return goods?")
    expect(desk.get_by_role("log")).to_contain_text("<i>How</i> long")
    widget.press("Close chat")
    reply(desk, "<script>Let me look</script>")
    expect(widget.launcher).to_have_accessible_name("Chat with support, 1 unread")
    assert accessibility_faults(desk) == []
    press(desk, "Finish")
    desk.get_by_role("dialog").get_by_role("button", name="Finish").click()

    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    expect(widget.open().log).to_contain_text("This chat has ended")
    assert widget.replies.all_inner_texts()[replies:] == ["<script>Let me look</script>"]
    widget.press("Start a new chat")
    expect(widget.replies).to_have_count(1)


def test_of_two_reps_who_claim_at_once_one_gets_to_reply(company, site, new_page, waiting):
    desks, claims = {}, []
    for name, email in (("Sam Rivera", "sam.rivera@example.com"), ("Kim Lee", "kim.lee@example.com")):
        company.rep(name, PASSWORD)
        desks[name] = desk = sign_in(new_page(), site, email)
        desk.route("**/claim", lambda route: claims.append(route))
        press(desk, "Ana Costa")
        press(desk, "Take over")
    until(desk, lambda: len(claims) == 2)

    for claim in claims:
        claim.continue_()

    winner = waiting.until(kind="rep_joined")["name"]
    expect(desks.pop(winner).get_by_role("textbox", name="Reply")).to_be_focused()
    [loser] = desks.values()
    expect(loser.get_by_role("alert")).to_contain_text(f"{winner} has this conversation")
    expect(loser.get_by_role("textbox")).to_have_count(0)


def test_a_desk_that_loses_its_connection_loses_and_doubles_nothing(company, site, new_page, waiting):
    company.rep(password=PASSWORD)
    desk = new_page()
    network = Network(desk.context)
    press(sign_in(desk, site), "Ana Costa")
    press(desk, "Take over")
    expect(desk.get_by_role("log")).to_contain_text("Sam Rivera took over")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    network.cut()
    desk.route("**/messages", lose_the_answer, times=1)
    reply(desk, "Still there?")
    reply(desk, "Take your time.")
    until(desk, lambda: desk.get_by_text("Sending…").count() == 2)
    with desk.expect_response(lambda response: "Take your time" in (response.request.post_data or "")):
        waiting.send("message", key="k", text="Yes, here")
    network.down = False

    expect(desk.get_by_role("log").locator(".own .bubble")).to_have_text(["Still there?", "Take your time."])
    expect(desk.get_by_text("Yes, here", exact=True).and_(desk.locator(".bubble"))).to_have_count(1)
    expect(desk.get_by_text("Sending…")).to_have_count(0)


def test_the_desk_works_on_a_phone_and_signing_out_empties_it(company, site, new_page, waiting):
    company.rep(password=PASSWORD)
    desk = sign_in(new_page(360, 640), site, password="not the password")
    expect(desk.get_by_role("alert")).to_contain_text("do not match")
    assert accessibility_faults(desk) == []

    press(sign_in(desk, site), "Ana Costa")
    expect(desk.get_by_role("region", name="Brief")).to_contain_text("401")
    assert not overflows(desk)
    press(desk, "Take over")
    reply(desk, "Hello")
    assert waiting.until(author="rep")["text"] == "Hello"
    assert accessibility_faults(desk) == []
    press(desk, "Back to the queue")
    press(desk, "Sign out")

    expect(desk.get_by_label("Password")).to_be_visible()
    assert "Ana" not in desk.content()


def test_a_rep_approves_a_change_that_waits(company, site, new_page):
    company.set_policy(lambda text: text.replace("label: delivery note", "label: delivery note\n    approval: true"))
    ana = company.customer()
    company.write(ana, lambda m, scope: m.facts.replace(scope, "delivery_note", "Blue gate", author=Writer.CUSTOMER))
    company.rep(password=PASSWORD)
    desk = sign_in(new_page(), site)

    press(desk, "Follow-ups")
    expect(desk.get_by_role("main")).to_contain_text("Blue gate")
    assert accessibility_faults(desk) == []
    assert company.facts(ana) == {}
    press(desk, "Approve")

    expect(desk.get_by_text("Nothing to follow up")).to_be_visible()
    assert company.facts(ana) == {"delivery_note": "Blue gate"}
