"""An operator writes a procedure in the console, and a customer completes it."""

import pytest
from playwright.sync_api import expect

from memory.config.yaml_editing import as_yaml
from memory.identity.scopes import Role
from tests.journeys.browser import Widget, accessibility_faults, overflows
from tests.journeys.desk import at_desk, follow, press
from tests.support.procedures import declare, done

MOVE = """description: Move a booking <b>now</b>
examples: [Move my booking, Change the day of my reservation]
steps:
  - {slot: booking, type: record}
  - require: booking.status != "seated"
    otherwise: You are at the <i>table</i> already.
  - {slot: day, type: date, ask: "Which day would suit you?"}
  - {slot: guests, type: number, ask: "For how many?", default: booking.guests}
  # The events team plans large parties.
  - if: gests > 8
    then:
      - hand_over: Our events team takes over.
  - do: move_booking
    confirm: move {booking} to {day}
"""
BOOKING = {"kind": "booking", "id": "B-310", "date": "2027-03-12", "fields": {"guests": 2}}


@pytest.fixture
def console(company, site, new_page):
    return at_desk(new_page(1440, 900), company, site, "Ada", Role.ADMIN, "console#/procedures")


def say_in_preview(console, words, reply):
    console.get_by_role("textbox", name="Message").fill(words)
    console.keyboard.press("Enter")
    expect(console.get_by_role("log")).to_contain_text(reply)


def test_an_operator_writes_tries_and_publishes_a_procedure_and_a_customer_completes_it(
    company, site, console, new_page
):
    follow(console, "Kinds of record")
    press(console, "Begin with an example")
    press(console, "Save")
    expect(console.get_by_text("Saved in the draft")).to_be_visible()
    follow(console, "Procedures")
    follow(console, "Write a procedure")
    text, steps = console.get_by_label("The procedure, in YAML"), console.get_by_role("list", name="Steps")
    expect(steps).to_contain_text("By email or by post?")
    expect(console.get_by_text("No faults found")).to_be_visible()

    console.get_by_label("Name", exact=True).fill("Move booking")
    text.fill(MOVE)
    expect(console.locator("#verdict")).to_contain_text("Line 10: if: gests is not set on every way to this step.")
    console.get_by_role("button", name="Save", exact=True).click()
    expect(console.get_by_role("alert")).to_contain_text("Not saved")
    assert accessibility_faults(console) == []
    console.on("dialog", lambda leaving: leaving.accept())
    console.reload()
    expect(text).to_have_value(MOVE)
    console.locator("#verdict").get_by_role("button", name="Line 10").click()
    for key in [*["ArrowRight"] * len("- if: g"), "u"]:
        console.keyboard.press(key)
    expect(console.get_by_text("No faults found")).to_be_visible()
    expect(steps).to_contain_text("guests > 8")
    expect(steps).to_contain_text("You are at the <i>table</i> already.")
    expect(steps.get_by_role("button", name="No: go to 7")).to_be_visible()

    press(console, "Save and try it")
    press(console, "Give Tess Marlow one")
    booking = console.get_by_role("group", name="Booking", exact=True)
    for label, value in (("Booking number", "B-1"), ("Date", "2027-03-05"), ("Guests", "4")):
        booking.get_by_label(label, exact=True).fill(value)
    press(booking, "Add an item")
    booking.get_by_label("Name").fill("Set menu")
    press(console.get_by_role("dialog"), "Save")
    press(console, "Start as Tess Marlow")
    expect(console.get_by_role("textbox", name="Message")).to_have_value("Move my booking")
    say_in_preview(console, "Move my booking", "Which day would suit you?")
    say_in_preview(console, "9 March", "(Set menu, 5 March) to Tuesday 9 March (guests: 4)")
    follow(console, "Back to the procedure")
    expect(text).to_have_value(MOVE.replace("gests", "guests"))

    follow(console, "Review and publish")
    expect(console.get_by_text("Procedure added: Move booking")).to_be_visible()
    press(console, "Publish")
    expect(console.get_by_text("Everything is published")).to_be_visible()

    ana = company.customer(records=[BOOKING])
    site.token, page = company.token(ana), new_page()
    page.goto(site.url)
    widget = Widget(page).open()
    for words in ("I need to change the day of my reservation", "20 March", "yes"):
        widget.say(words)
    assert done(company, ana)[0].arguments == {"day": "2027-03-20", "guests": 2}

    console.goto(f"{site.server}/console#/trail/{company.read(ana, lambda m, scope: m.visits.of_customer(scope))[0]}")
    slots = console.get_by_role("table", name="Slots of Move booking")
    expect(slots.get_by_role("row", name="Guests")).to_contain_text("From the records")
    slots.get_by_role("row", name="Saturday 20 March").get_by_role("link", name="Given in answer").click()
    expect(console.locator(".marked .bubble")).to_have_text("20 March")
    assert accessibility_faults(console) == []
    follow(console, "Insights")
    expect(console.get_by_role("table", name="Procedures", exact=True)).to_contain_text("Move booking")


def questions(depth, path="1"):
    if not depth:
        return [{"try": f"Reseat cable {path}, and wait until the light has stopped blinking."}, "end"]
    branches = {answer: questions(depth - 1, f"{path}.{n}") for n, answer in enumerate(("yes", "no"), 1)}
    return [{"ask": f"Is light {path} on?", **branches}]


def test_a_long_guide_is_drawn_at_phone_width(company, console):
    guide = {"description": "No internet", "guide": True, "examples": ["No internet"], "steps": questions(4)}
    declare(company, as_yaml({"procedures": {"no_internet": guide}}))
    console.reload()
    expect(console.get_by_role("table", name="Guides")).to_contain_text("No internet")
    follow(console, "No internet")
    steps = console.get_by_role("list", name="Steps").get_by_role("listitem")
    expect(steps).to_have_count(47)

    console.set_viewport_size({"width": 360, "height": 800})
    steps.first.get_by_role("button", name="go to 25").click()

    expect(steps.nth(24).locator(".step")).to_be_focused()
    expect(console.locator(".flow path")).to_have_count(15)
    assert not overflows(console)
    assert accessibility_faults(console) == []


def test_a_copy_of_a_built_in_procedure_takes_its_place_until_it_is_removed(console):
    follow(console, "Refund")
    expect(console.get_by_role("list", name="Steps")).to_contain_text("Shall I refund {what}?")
    press(console, "Copy and change it")
    text = console.get_by_label("The procedure, in YAML")
    text.fill(f"within_days: 30\n{text.input_value()}")
    follow(console, "Agents")
    console.go_back()
    console.get_by_role("button", name="Save", exact=True).click()
    expect(console.get_by_text("Saved in the draft")).to_be_visible()

    follow(console, "Agents")
    follow(console, "Actions")
    refund = console.get_by_role("row", name="Refund an order")
    expect(refund).to_contain_text("As its procedure says")
    expect(console.get_by_role("row", name="Exchange an item")).to_be_visible()
    follow(refund, "Edit Refund")
    press(console, "Remove")
    press(console.get_by_role("dialog"), "Remove")
    expect(console.get_by_role("table", name="Built in")).to_contain_text("Refund")

    follow(console, "Agents")
    follow(console, "Actions")
    expect(refund).to_contain_text("Within 30 days of delivery")


def test_every_starter_is_free_of_faults(console):
    for place in ("new/guide", "tools"):
        console.evaluate("(place) => (location.hash = `/procedures/${place}`)", place)
        if place == "tools":
            with console.expect_response(lambda answer: "free_days" in (answer.request.post_data or "")) as checked:
                press(console, "Begin with an example")
            assert checked.value.json()["faults"] == []
        expect(console.get_by_text("No faults found")).to_be_visible()


def test_a_procedure_is_tried_with_a_made_up_answer_of_its_look_up_and_saved_as_a_case(company, console):
    declare(
        company,
        """
        tools: {free_rooms: {get: "https://hotel.example.com/rooms"}}
        procedures:
          book_room:
            description: Book a room
            examples: [I want to book a room, Reserve a room for me]
            steps:
              - {slot: room, options: free_rooms(), ask: "Which room?"}
              - {do: book_room, confirm: "book the {room}"}
        """,
    )
    console.reload()
    follow(console, "Book room")
    press(console, "Try it")
    press(console, "Set their answers")
    console.get_by_label("free_rooms").fill('[{"id": "12", "name": "Garden Suite"}, {"id": "14", "name": "Sea View"}]')
    press(console.get_by_role("dialog"), "Save")
    expect(console.get_by_text("Has an answer")).to_be_visible()

    say_in_preview(console, "I want to book a room", "Sea View")
    say_in_preview(console, "the garden suite", "Shall I book the Garden Suite?")
    say_in_preview(console, "yes", "The team has your request")

    press(console, "Save as a case")
    expect(console.get_by_label('Exactly this is done: Book room (room: "12")')).to_be_checked()
    console.get_by_role("dialog").get_by_label("Name").fill("A room is booked")
    press(console.get_by_role("dialog"), "Save")
    expect(console.get_by_role("dialog")).to_have_count(0)
    follow(console, "Cases")
    press(console, "Run all")
    expect(console.get_by_role("row", name="A room is booked")).to_contain_text("Pass")
