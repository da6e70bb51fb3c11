from datetime import timedelta

from playwright.sync_api import expect

from channels.chat.routes import ChatLimits
from tests.journeys.browser import Network, Widget, accessibility_faults, company_site, until
from tests.support.company import offer

PROBLEM = "My dishwasher does not drain"
HOSTILE_CSS = """
    html { font-size: 3px; direction: rtl }
    body { transform: scale(0.4); overflow: hidden; height: 10px }
    * { color: red !important; font: 40px serif !important; letter-spacing: 9px !important; --accent: red !important }
    body > :not(main), button, dialog, div, p, textarea { display: none !important; visibility: hidden !important }
    main { position: fixed; inset: -500vh -500vw; z-index: 2147483647; background: red }
"""


def visit(page, site):
    page.goto(site.url)
    return Widget(page)


def chat_has_ended(company, person):
    return company.read(person, lambda m, scope: m.visits.get(company.tenant, m.visits.of_customer(scope)[0]).ended_at)


def test_the_widget_looks_the_same_and_works_under_hostile_styles(site, new_page):
    def looks(widget):
        widget.open().say(PROBLEM)
        style = "(e) => ['font', 'color', 'background', 'letterSpacing'].map((name) => getComputedStyle(e)[name])"
        return widget.panel.bounding_box(), widget.said.bounding_box(), widget.said.evaluate(style)

    page = new_page()
    plain = looks(visit(page, site))
    page.evaluate("Tellonce.signOut()")
    site.css = HOSTILE_CSS

    assert looks(visit(page, site)) == plain


def test_nothing_is_opened_until_the_visitor_asks_and_the_keyboard_does_it_all(company, site, new_page):
    site.token = company.token(company.customer())
    page, addresses = new_page(), []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    widget = visit(page, site)
    expect(widget.launcher).to_be_visible()
    assert not any(address.startswith("ws") for address in addresses)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(widget.field).to_be_focused()
    page.keyboard.type("Delete everything you know about me")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Quick answers")).to_be_visible()
    assert accessibility_faults(page) == []
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(widget.said.last).to_have_text("No")
    page.keyboard.press("Escape")

    expect(widget.launcher).to_be_focused()
    assert site.token not in widget.stored()
    assert not any(site.token in address or "con_" in address for address in addresses)


def test_on_a_phone_the_chat_fills_the_screen(site, new_page):
    widget = visit(new_page(360, 640), site).open()

    widget.say("x" * 300)

    assert widget.panel.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 640}
    assert widget.log.evaluate("(log) => log.scrollWidth <= log.clientWidth")
    assert accessibility_faults(widget.page) == []


def test_choices_are_buttons_on_the_latest_message_and_leave_a_draft_alone(company, site, new_page):
    ana = company.customer()
    site.token = company.token(ana)
    widget = visit(new_page(360, 640), site).open()
    long = "Why does the <b>hub</b> go offline every night, although the router is beside it and has been restarted?"
    (conversation,) = company.read(ana, lambda memory, scope: memory.visits.of_customer(scope))
    widget.field.fill("And another thing")

    offer(company, conversation, "1. Unplug it.\n2. Wait.\nWhich is closest?", "Pairing a probe", long)

    buttons = widget.page.get_by_role("group", name="Quick answers").get_by_role("button")
    expect(buttons).to_have_text(["Pairing a probe", long])
    expect(widget.replies.nth(1)).to_have_text("1. Unplug it. 2. Wait. Which is closest?")
    assert widget.log.evaluate("(log) => log.scrollWidth <= log.clientWidth")
    assert accessibility_faults(widget.page) == []

    buttons.first.press("Enter")

    expect(widget.said).to_have_text("Pairing a probe")
    expect(widget.replies.nth(1)).to_contain_text("1. Pairing a probe")
    expect(widget.field).to_have_value("And another thing")


def test_nothing_is_lost_or_doubled_by_a_lost_answer_an_outage_and_a_reload(site, new_page):
    page = new_page()
    network = Network(page.context)
    widget = visit(page, site).open()

    network.deaf = True
    widget.send(PROBLEM)
    until(page, lambda: any('"ack"' in frame for frame in network.lost))
    network.cut()
    expect(widget.panel).to_contain_text("Reconnecting")
    network.down = False
    expect(widget.replies).to_have_count(2)

    network.cut()
    widget.send("That did not help")
    widget.send("How long do I have to return goods?")
    widget.field.fill("half a thought")
    page.reload()
    network.down = False
    widget.open()

    expect(widget.replies.last).to_contain_text("30 days")
    expect(widget.said).to_have_text([PROBLEM, "That did not help", "How long do I have to return goods?"])
    expect(widget.replies).to_have_count(4)
    expect(widget.field).to_have_value("half a thought")


def test_a_topic_leaves_the_draft_and_words_that_outlast_their_chat_are_accounted_for(company, site, new_page):
    page = new_page()
    network = Network(page.context)
    widget = visit(page, site).open()
    widget.field.fill("Half a thought")
    for topic in ("Returns", "Warranty"):
        page.evaluate("(topic) => Tellonce.open(topic)", topic)
    expect(widget.field).to_have_value("Half a thought\nWarranty")

    def leave_unsent(widget, text):
        network.cut()
        widget.send(text)
        expect(widget.log).to_contain_text("Sending")
        ticket = widget.page.evaluate("Object.entries(localStorage).find(([key]) => key.endsWith(':ticket'))[1]")
        widget.page.goto("about:blank")
        with company.store.writing() as memory:
            memory.visits.revoke_ticket(memory.visits.with_ticket(ticket.strip('"')))
        network.down = False

    leave_unsent(widget, "My own words")
    widget = visit(page, site).open()
    expect(widget.log).to_contain_text("My own words")
    widget.press("Discard")
    expect(widget.log).to_be_focused()

    leave_unsent(widget, "For no other eyes")
    stranger = visit(page.context.new_page(), site).open()
    expect(stranger.panel).to_contain_text("ended with a message unsent")
    assert "other eyes" not in stranger.panel.text_content() + stranger.stored()


def test_a_quiet_chat_keeps_its_socket(site, new_page):
    page, sockets = new_page(), []
    page.clock.install()
    page.on("websocket", lambda socket: sockets.append(socket))
    widget = visit(page, site).open()

    page.clock.run_for(20_000)
    widget.say(PROBLEM)

    assert len(sockets) == 1


def test_the_chat_shows_what_the_server_kept_with_markup_as_text(company, site, new_page):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Where to find the manual", "The manual is at https://example.com/manual.")
    widget = visit(new_page(), site).open()
    markup = "<img src=x onerror=alert(1)> <b>https://example.org</b>"

    widget.say(markup)
    widget.say("Where can I find the manual?")
    widget.say("My card number is 4242 4242")
    widget.say("4242 4242")

    expect(widget.said.first).to_have_text(markup)
    expect(widget.log.locator("img, .bubble b")).to_have_count(0)
    expect(widget.log.get_by_role("link")).to_have_attribute("href", "https://example.com/manual")
    expect(widget.panel).not_to_contain_text("4242")
    assert "4242" not in widget.stored()


def test_too_long_a_message_stays_in_the_field_and_too_fast_ones_wait_their_turn(company, serve, cleanup, new_page):
    url = serve(company.application, chat_limits=ChatLimits(messages="1/second"))
    page = new_page()
    widget = visit(page, cleanup.enter_context(company_site(url))).open()

    widget.send("a" * 4001)
    expect(widget.panel.get_by_role("alert")).to_contain_text("4,000")
    expect(widget.field).to_have_value("a" * 4001)
    for text in ("one", "two", "three"):
        widget.send(text)

    expect(widget.said).to_have_text(["one", "two", "three"])


def test_signing_out_leaves_nothing_in_any_tab(company, site, new_page):
    site.token = company.token(company.customer())
    page = new_page()
    network = Network(page.context)
    widget = visit(page, site).open()
    widget.say(PROBLEM)
    other_tab = visit(page.context.new_page(), site).open()
    expect(other_tab.said).to_have_text([PROBLEM])
    network.cut()
    widget.send("An unsent secret")
    widget.field.fill("A secret draft")

    page.evaluate("Tellonce.signOut()")

    expect(other_tab.panel).to_contain_text("No chat is open")
    assert widget.stored() == other_tab.stored() == '[{},{},""]'
    network.down = False
    other_tab.press("Start a chat")
    expect(other_tab.replies).to_have_count(1)
    for tab in (other_tab, widget.open()):
        expect(tab.field).to_have_value("")
        assert not any(word in tab.panel.text_content() for word in ("Ana", "dishwasher", "secret", "Verified"))


def test_the_next_person_finds_nothing_of_the_last(company, site, new_page):
    site.token = company.token(ana := company.customer("Ana Costa"))
    page = new_page()
    old_tab = visit(page, site).open()
    old_tab.say(PROBLEM)
    old_tab.field.fill("A secret draft")

    site.token = company.token(company.customer("Ben Okafor"))
    bens = visit(page.context.new_page(), site).open()

    expect(bens.replies).to_contain_text(["Ben"])
    expect(old_tab.panel).to_contain_text("Your sign-in changed")
    for left in (bens.panel.text_content(), old_tab.panel.text_content(), bens.stored()):
        assert not any(word in left for word in ("Ana", "ana.costa", "dishwasher", "secret"))

    until(bens.page, lambda: chat_has_ended(company, ana))

    site.token = None
    bens.page.reload()
    expect(bens.launcher).to_be_visible()
    assert bens.stored() == '[{},{},""]'


def test_a_visitor_who_signs_in_and_says_the_chat_was_theirs_keeps_it_across_pages(company, site, new_page):
    site.attributes = 'data-identify="later"'
    token = company.token(ana := company.customer())
    page = new_page()
    widget = visit(page, site)
    page.evaluate("Tellonce.identify(null)")
    widget.open().say(PROBLEM)
    widget.field.fill("And the door")

    page.evaluate("(token) => Tellonce.identify(token)", token)
    widget.press("Yes, that was me")
    expect(widget.field).to_have_value("And the door")
    expect(widget.log).to_contain_text("You are verified")
    page.reload()
    page.evaluate("(token) => Tellonce.identify(token)", token)

    expect(widget.open().said).to_have_text([PROBLEM])
    assert len(company.issues(ana)) == 1


def test_whoever_signs_in_after_a_visitor_is_asked_and_sees_nothing_of_their_chat(company, site, new_page):
    page = new_page()
    visit(page, site).open().say(PROBLEM)
    Widget(page).field.fill("And the door")

    site.token = company.token(ana := company.customer())
    widget = visit(page, site)
    widget.launcher.click()
    expect(widget.panel).to_contain_text("Was that you?")
    assert "dishwasher" not in widget.panel.text_content()
    assert accessibility_faults(page) == []
    widget.press("No, start a new chat")

    expect(widget.replies).to_contain_text(["Ana"])
    expect(widget.field).to_have_value("")
    expect(widget.said).to_have_count(0)
    assert company.issues(ana) == []


def test_the_site_is_asked_for_a_token_in_time_and_the_chat_goes_on_with_it(company, site, new_page):
    site.token = company.token(ana := company.customer(), lasts=timedelta(seconds=1))
    page, frames = new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    widget = visit(page, site)
    page.evaluate(
        "(token) => addEventListener('tellonce:expiring', () => Tellonce.identify(token))", company.token(ana)
    )
    widget.open()
    until(page, lambda: any('"renewed"' in frame for frame in frames))

    company.clock.advance(timedelta(minutes=5))
    widget.say(PROBLEM)

    assert len(company.issues(ana)) == 1
    assert not any('"refused"' in frame for frame in frames)


def test_without_a_new_token_the_chat_leaves_the_screen_and_goes_on_as_a_visitors(company, site, new_page):
    site.token = company.token(ana := company.customer(), lasts=timedelta(minutes=5))
    page = new_page()
    page.clock.install()
    widget = visit(page, site).open()
    widget.say(PROBLEM)
    company.clock.advance(timedelta(minutes=6))

    widget.send("What do you know about me?")
    expect(widget.panel.get_by_role("alert")).to_contain_text("expired")
    expect(widget.panel).not_to_contain_text("dishwasher")
    page.clock.fast_forward(10_000)

    expect(widget.replies).to_have_count(2)
    expect(widget.said).to_have_text(["What do you know about me?"])
    assert not any(word in widget.panel.text_content() for word in ("Ana", "dishwasher", "Verified"))
    until(page, lambda: chat_has_ended(company, ana))


def test_when_a_proof_ends_the_open_widget_shows_nothing_of_the_customer(company, site, new_page):
    site.token = company.token(ana := company.customer())
    widget = visit(new_page(), site).open()
    widget.say(PROBLEM)

    company.write(ana, lambda m, scope: m.proofs.end(m.visits.get(company.tenant, m.visits.of_customer(scope)[0])))

    expect(widget.log).to_contain_text("You are no longer verified")
    widget.say("Hello")
    assert not any(word in widget.panel.text_content() for word in ("Ana", "dishwasher", "Verified", "Your data"))


def test_a_visitor_who_entered_a_code_can_end_the_chat_and_clear_it(company, site, new_page):
    ana = company.customer()
    widget = visit(new_page(), site).open()
    widget.say("What do you know about me?")
    widget.say(ana.email)
    _, code = company.codes.sent.get(timeout=30)
    widget.say(code)
    expect(widget.log).to_contain_text("You are verified")
    expect(widget.log).not_to_contain_text(code)

    widget.press("End chat")
    widget.press("End and clear")

    expect(widget.launcher).to_be_visible()
    assert widget.stored() == '[{},{},""]'
    until(widget.page, lambda: chat_has_ended(company, ana))
    expect(widget.open().panel).not_to_contain_text(ana.email)


def test_a_message_waits_while_the_site_renews_an_expired_token(company, site, new_page):
    ana = company.customer()
    site.token = company.token(ana, lasts=timedelta(minutes=1))
    page = new_page()
    network = Network(page.context)
    widget = visit(page, site).open()
    page.evaluate("addEventListener('tellonce:expired', () => (document.title = 'Expired'))")
    company.clock.advance(timedelta(minutes=5))
    network.cut()
    network.down = False

    expect(widget.panel.get_by_role("alert")).to_contain_text("expired")
    expect(page).to_have_title("Expired")
    widget.send(PROBLEM)
    page.evaluate("(token) => Tellonce.identify(token)", company.token(ana))

    expect(widget.said).to_have_text([PROBLEM])


def test_each_agents_widget_has_its_own_chat_and_signing_out_clears_both(company, site, new_page):
    with company.store.writing() as memory:
        memory.agents.publish(company.tenant, "agents: {default: {}, sales: {}}", author="test")
    page = new_page()
    visit(page, site).open().say(PROBLEM)

    site.attributes = 'data-agent="sales"'
    sales = visit(page, site).open()
    sales.say("Hello")
    expect(sales.said).to_have_text(["Hello"])
    site.attributes = ""
    expect(visit(page, site).open().said).to_have_text([PROBLEM])

    page.evaluate("Tellonce.signOut()")
    assert sales.stored() == '[{},{},""]'


def test_on_a_spanish_page_the_widget_is_in_spanish(site, new_page):
    site.language = "es-MX"
    widget = visit(new_page(), site)

    widget.press("Chatear con soporte")
    widget.press("Hablar con alguien")

    expect(widget.page.get_by_role("log", name="Mensajes")).to_contain_text("Esperando a una persona")


def test_a_file_that_is_refused_says_why_and_a_code_for_the_phone_is_stored_nowhere(company, site, new_page):
    site.token = company.token(company.customer())
    widget = visit(new_page(), site).open()
    program = {"name": "photo.png", "mimeType": "image/png", "buffer": b"MZ\x90\0" + bytes(99)}

    widget.panel.locator("input[type=file]").set_input_files(program)
    expect(widget.log.get_by_role("alert")).to_contain_text("That kind of file cannot be sent")
    widget.press("Continue by phone")

    code = widget.page.get_by_role("dialog", name="Continue by phone").locator(".digits").inner_text().replace(" ", "")
    assert len(code) == 8 and code not in widget.stored()
