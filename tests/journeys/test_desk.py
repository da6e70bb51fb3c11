import threading
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from handover.queue.queue import Reason
from memory.conversations.mail.texts import WholeText
from memory.facts.facts import Writer
from memory.identity.addresses import Address
from memory.identity.scopes import Role
from tests.channels.chat.test_files import picture
from tests.journeys.browser import Network, Widget, accessibility_faults, overflows, until
from tests.journeys.desk import at_desk, focus_is_lost, follow, press, reply
from tests.support.chat import chat_socket
from tests.support.company import PASSWORD
from tests.support.desk import REPORT


def attach(place, name, content):
    place.locator("input[type=file]").set_input_files({"name": name, "mimeType": "image/png", "buffer": content})


@pytest.fixture
def waiting(company, site, cleanup):
    """Ana's chat, which waits for a person."""
    chat = cleanup.enter_context(chat_socket(site.server))
    chat.hello(token=company.token(company.customer()))
    chat.say(REPORT)
    chat.say("I want to talk to a person")
    return chat


def test_a_rep_gets_the_whole_story_and_sees_it_through_to_a_rating(company, site, new_page):
    ana = company.customer(records=[{"kind": "installation", "id": "INS-7", "date": "2027-03-14"}])
    site.token = company.token(ana, lasts=timedelta(days=7))
    with chat_socket(site.server) as monday:
        monday.hello(token=site.token)
        monday.say(REPORT)
        monday.say("I prefer to be contacted by email")
        monday.send("end")
        monday.until(kind="ended")
    company.clock.advance(timedelta(days=3))
    with company.store.writing() as memory:
        priya = memory.staff.add(company.tenant, "priya@example.com", "Priya Nair", None, Role.SUPERVISOR)
        memory.saved_replies.put(priya, "hello", "<script>Hello {customer}</script>, {rep} here", shared=True)
    desk, widget = at_desk(new_page(), company, site), Widget(new_page())
    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    widget.page.goto(site.url)

    widget.open().press("Talk to a person")
    expect(widget.panel.locator("header")).to_contain_text("You are next in the queue")
    follow(desk, "Ana Costa")
    expect(desk.get_by_role("region", name="In short")).to_contain_text("signing in")
    brief, source = desk.get_by_role("region", name="Brief"), desk.get_by_role("dialog", name="Source")
    for line, behind in (("Did not help", REPORT), ("Contact preference", "Now, from"), ("INS-7", "2027-03-14")):
        brief.get_by_role("button", name=line).click()
        expect(source.locator(".marked, dl").first).to_contain_text(behind)
        if line == "Contact preference":
            assert accessibility_faults(desk) == []
        desk.keyboard.press("Escape")
        expect(brief.get_by_role("button", name=line)).to_be_focused()

    desk.keyboard.press("a")
    expect(desk.get_by_role("textbox", name="Reply")).to_be_focused()
    expect(widget.log).to_contain_text("Sam Rivera joined")
    replies, log = widget.replies.count(), desk.get_by_role("log")
    desk.keyboard.type("/he")
    expect(widget.log).to_contain_text("Sam Rivera is typing")
    widget.field.fill("<i>How</i> long do I have to return goods?")
    expect(log).to_contain_text("Ana Costa is typing")
    widget.field.press("Enter")
    expect(log).to_contain_text("<i>How</i> long")
    attach(widget.panel, "<b>label.png", picture("PNG"))
    expect(log.get_by_role("button", name="<b>label.png").locator("img")).to_have_js_property("naturalWidth", 40)
    assert accessibility_faults(desk) == []
    widget.press("Close chat")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("textbox", name="Reply")).to_have_value("<script>Hello Ana</script>, Sam here")
    desk.keyboard.press("Enter")
    attach(desk, "manual.pdf", picture("PDF"))
    expect(widget.launcher).to_have_accessible_name("Chat with support, 2 unread")
    for key in ("Escape", "n"):
        desk.keyboard.press(key)
    desk.get_by_role("textbox", name="Private note").fill("<u>Second</u> time this week")
    desk.keyboard.press("Enter")
    expect(log.locator(".private")).to_contain_text("<u>Second</u> time")

    press(desk, "Customer")
    press(desk, "Correct the contact preference")
    desk.get_by_role("combobox").select_option("phone")
    assert accessibility_faults(desk) == []
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.get_by_role("region", name="Facts")).to_contain_text("From Sam Rivera")
    press(desk, "Timeline")
    press(desk, "Read the transcript")
    expect(desk.get_by_role("log", name="Earlier conversation")).to_contain_text(REPORT)
    press(desk, "Close")
    press(desk, "Resolve")
    desk.get_by_label("Wrap up").check()
    desk.get_by_label("Promise 1", exact=True).fill("We will send a new key")
    assert accessibility_faults(desk) == []
    desk.keyboard.press("Control+Enter")

    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    expect(widget.open().log).to_contain_text("This chat has ended")
    assert widget.replies.all_inner_texts()[replies:] == ["<script>Hello Ana</script>, Sam here", "manual.pdf"]
    with widget.page.expect_download() as saved:
        widget.press("Download manual.pdf")
    assert saved.value.path().read_bytes().startswith(b"%PDF")
    assert not focus_is_lost(widget.page)
    widget.press("4 of 5")
    widget.log.get_by_role("textbox").fill("Quick")
    assert accessibility_faults(widget.page) == []
    widget.press("Send")
    expect(widget.log).to_contain_text("Thank you for telling us")
    assert not focus_is_lost(widget.page)
    widget.press("Close chat")
    expect(widget.open().log).to_contain_text("Thank you for telling us")
    with company.store.reading() as memory:
        (rating,) = memory.ratings.between(company.tenant, memory.now, memory.now + timedelta(1))
    assert (rating.score, rating.comment) == (4, "Quick")
    assert [p.text for p in company.read(ana, lambda m, scope: m.commitments.all(scope))] == ["We will send a new key"]
    widget.press("Start a new chat")
    expect(widget.replies).to_have_count(1)


def test_of_two_reps_who_claim_at_once_one_gets_to_reply(company, site, new_page, waiting):
    desks, claims = {}, []
    for name in ("Sam Rivera", "Kim Lee"):
        desks[name] = desk = at_desk(new_page(), company, site, name)
        desk.route("**/claim", lambda route: claims.append(route))
        follow(desk, "Ana Costa")
        press(desk, "Take over")
    until(desk, lambda: len(claims) == 2)

    for claim in claims:
        claim.continue_()

    winner = waiting.until(kind="rep_joined")["name"]
    expect(desks.pop(winner).get_by_role("textbox", name="Reply")).to_be_focused()
    [loser] = desks.values()
    expect(loser.get_by_role("alert")).to_contain_text(f"{winner} has this conversation")
    expect(loser.get_by_role("textbox")).to_have_count(0)


def test_a_reply_in_the_making_is_dropped_and_a_lost_socket_loses_and_doubles_nothing(
    company, site, new_page, monkeypatch
):
    site.token = company.token(company.customer(records=[{"kind": "order", "id": "A-7", "status": "shipped"}]))
    desk, widget = new_page(), Widget(new_page())
    networks = [Network(page.context) for page in (desk, widget.page)]
    at_desk(desk, company, site)
    widget.page.goto(site.url)
    widget.open().say("I want to talk to a person")
    follow(desk, "Ana Costa")
    expect(desk.get_by_role("region", name="Brief")).to_contain_text("A-7")
    asked, answer, records = threading.Event(), threading.Event(), company.application.records.of

    def slowly(scope):
        asked.set()
        answer.wait(30)
        return records(scope)

    monkeypatch.setattr(company.application.records, "of", slowly)
    replies = widget.replies.count()
    widget.send("Where is my order?")
    until(widget.page, asked.is_set)
    press(desk, "Take over")
    expect(widget.log).to_contain_text("Sam Rivera joined")
    answer.set()
    expect(desk.get_by_role("textbox", name="Reply")).to_be_focused()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    for network in networks:
        network.cut()
    desk.route("**/messages", lose_the_answer, times=1)
    widget.send("Hello?")
    reply(desk, "Still there?")
    with desk.expect_response(lambda response: "Take your time" in (response.request.post_data or "")):
        reply(desk, "Take your time.")
    for network in networks:
        network.down = False
    for page in (desk, widget.page):
        page.evaluate("dispatchEvent(new Event('online'))")

    theirs, ours = ["I want to talk to a person", "Where is my order?", "Hello?"], ["Still there?", "Take your time."]
    expect(desk.get_by_role("log").locator(".own .bubble")).to_have_text(ours)
    expect(desk.get_by_role("log").locator(".message:not(.mine) .bubble:not(.dots)")).to_have_text(theirs)
    expect(widget.said).to_have_text(theirs)
    expect(widget.replies.last).to_have_text(ours[-1])
    assert widget.replies.all_inner_texts()[replies:] == ours
    expect(desk.get_by_text("Sending…")).to_have_count(0)

    press(desk, "Hand back")
    desk.get_by_role("dialog").get_by_role("button", name="Hand back").click()
    expect(widget.log).to_contain_text("Sam Rivera left the chat")
    widget.send("Where is my order?")
    expect(widget.log).to_contain_text("shipped")


def test_on_a_phone_a_rep_signs_in_proves_a_visitor_and_signs_out(company, site, new_page, cleanup):
    company.rep(password=PASSWORD)
    company.write(company.customer(), lambda m, s: m.facts.replace(s, "delivery_note", "Blue gate", author=Writer.API))
    chat = cleanup.enter_context(chat_socket(site.server))
    chat.hello()
    chat.say("I want to talk to a person")
    desk = new_page(360, 640)
    desk.goto(f"{site.server}/desk")
    desk.get_by_label("Email").fill("sam.rivera@example.com")
    desk.get_by_label("Password").fill("not the password")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("do not match")
    assert accessibility_faults(desk) == []
    desk.get_by_label("Password").fill(PASSWORD)
    desk.keyboard.press("Enter")

    follow(desk, "Visitor")
    press(desk, "Take over")
    reply(desk, "Hello")
    assert chat.until(author="rep")["text"] == "Hello"
    assert not overflows(desk)
    press(desk, "What is known")
    expect(desk.get_by_role("main")).not_to_contain_text("Blue gate")
    press(desk, "Checklist")
    desk.get_by_label("Who do they say").fill("costa")
    press(desk, "Ana Costa")
    for item in ("full name", "on file", "recent order"):
        desk.get_by_label(item).check()
    assert accessibility_faults(desk) == []
    press(desk, "Verify")
    expect(desk.get_by_role("region", name="Brief")).to_contain_text("Blue gate")
    assert accessibility_faults(desk) == [] and not overflows(desk)
    press(desk, "Back to the queue")
    press(desk, "Sam Rivera")
    press(desk, "Sign out")

    expect(desk.get_by_label("Password")).to_be_visible()
    assert "Ana" not in desk.content()


def test_a_supervisor_reassigns_declares_an_incident_approves_and_searches(company, site, new_page, waiting):
    company.set_policy(lambda text: text.replace("label: delivery note", "label: delivery note\n    approval: true"))
    ben = company.customer("Ben Okafor")
    company.write(ben, lambda m, scope: m.facts.replace(scope, "delivery_note", "Blue gate", author=Writer.CUSTOMER))
    sam = at_desk(new_page(), company, site)
    expect(sam.get_by_role("link", name="Ana Costa")).to_be_visible()
    expect(sam.get_by_role("link", name="Team")).to_have_count(0)
    desk = at_desk(new_page(), company, site, "Priya Nair", Role.SUPERVISOR)

    follow(desk, "Team")
    press(desk, "Reassign Ana Costa")
    desk.get_by_role("radio", name="Sam Rivera").check()
    assert accessibility_faults(desk) == []
    press(desk, "Transfer")
    expect(desk.get_by_role("group", name="Reps").get_by_role("row", name="Sam Rivera")).to_contain_text("1 of 3")
    expect(sam.get_by_role("region", name="Yours")).to_contain_text("2 unread")
    expect(sam).to_have_title("(1) Tellonce desk")
    follow(sam, "Ana Costa")
    expect(sam).to_have_title("Tellonce desk")

    press(desk, "Declare an incident")
    desk.get_by_label("What is wrong").fill("Invoices are late")
    desk.get_by_label("What else to tell them").fill("They come on Friday.")
    desk.get_by_label("Who is affected").select_option("*")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_role("dialog", name="Declare it now")).to_contain_text("Told at once: Ana Costa.")
    press(desk, "Declare it")
    expect(sam.get_by_label("Inbox", exact=True)).to_contain_text("Invoices are lateThey come on Friday.")
    assert "Invoices are late" in waiting.until(kind="message", author="system")["text"]
    press(desk, "Edit")
    desk.get_by_label("What else to tell them").fill("They come on Monday.")
    press(desk, "Save")
    expect(sam.get_by_label("Inbox", exact=True)).to_contain_text("They come on Monday.")
    expect(desk.get_by_role("dialog")).to_have_count(0)
    assert accessibility_faults(desk) == []
    press(desk, "End it")
    desk.get_by_role("dialog").get_by_role("button", name="End it").click()
    expect(sam.get_by_label("Inbox", exact=True)).not_to_contain_text("Invoices are late")
    assert "Invoices are late" in waiting.until(kind="message", author="system")["text"]

    follow(desk, "Follow-ups")
    expect(desk.get_by_role("main")).to_contain_text("Blue gate")
    assert accessibility_faults(desk) == [] and company.facts(ben) == {}
    press(desk, "Approve")
    desk.get_by_role("dialog").get_by_role("button", name="Approve").click()
    expect(desk.get_by_text("Nothing to follow up")).to_be_visible()
    desk.keyboard.press("Control+k")
    desk.get_by_role("textbox", name="Search").fill("okafor")
    expect(desk.get_by_role("dialog").get_by_role("link")).to_have_count(1)
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("region", name="Facts")).to_contain_text("Blue gate")
    assert accessibility_faults(desk) == []

    follow(desk, "Replies")
    press(desk, "New reply")
    desk.get_by_label("Shortcut", exact=True).fill("bye")
    desk.get_by_label("Text").fill("Goodbye")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_role("group", name="Saved replies")).to_contain_text("/bye")
    assert accessibility_faults(desk) == []


def test_a_rep_opens_the_whole_of_a_mail_that_was_left_to_them(company, site, new_page):
    with company.store.writing() as memory:
        visit = memory.mail_threads.start(company.tenant, Address("mira@example.com"), None)
        said = memory.log.hear(visit, "See my answers below.", "1")
        whole = WholeText(f"{said.text}\n\nFrom: Shop\nSent: Monday\n\nWhich order is it? <b>ORD-501</b>")
        memory.mail_texts.keep(visit, said, said.text, whole, quotes=True)
        memory.log.claim(memory.log.next_pending(visit))
        memory.queue.open(visit, Reason.UNSURE_MAIL, said.id)
    desk = at_desk(new_page(), company, site)

    follow(desk, "The assistant did not answer this mail")
    expect(desk.get_by_role("heading", level=1)).to_have_text("mira@example.com")
    press(desk, "Show the whole mail")

    expect(desk.get_by_text("Which order is it? <b>ORD-501</b>")).to_be_visible()
    assert accessibility_faults(desk) == []


def test_a_rep_sees_a_removal_before_it_is_sent_and_decides(company, site, new_page, waiting):
    desk = at_desk(new_page(), company, site)
    follow(desk, "Ana Costa")
    press(desk, "Take over")
    removal = desk.get_by_role("group", name="Not sent yet")

    reply(desk, "Your temporary password is Kestrel#41")
    expect(removal.locator("mark")).to_have_text("[password removed]")
    assert accessibility_faults(desk) == []
    removal.get_by_role("button", name="Edit").click()
    expect(desk.get_by_role("textbox", name="Reply")).to_have_value("Your temporary password is Kestrel#41")
    reply(desk, "Your temporary password is Kestrel#42")
    removal.get_by_role("button", name="Send as I wrote it").click()

    expect(removal).to_have_count(0)
    assert waiting.until(author="rep")["text"] == "Your temporary password is Kestrel#42"
