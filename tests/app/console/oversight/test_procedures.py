"""What the trail, the insights and a rep's brief say of procedures."""

import pytest

from handover.brief.sources import GONE
from tests.support.procedures import declare, done
from tests.support.team import SupportTeam

FILE = """
actions: {refund: {approval: true}}
records: {booking: {fields: [guests]}}
procedures:
  move_booking:
    description: Move a booking
    examples: [Move my booking, Change the day of my reservation]
    steps:
      - {slot: booking, type: record}
      - {require: booking.status != "seated", otherwise: You are at the table already.}
      - {slot: role, type: text, ask: "What is your role?", default: facts.role or "guest"}
      - {slot: day, type: date, ask: "Which day?"}
      - ask: Is it for a wedding?
        yes: [hand_over: Our events team takes over.]
      - {do: move_booking, with: {date: day}, confirm: "move {booking} to {day}"}
"""
BOOKING = {"kind": "booking", "id": "B-310", "date": "2027-03-12", "status": "booked"}
ORDER = {
    "kind": "order",
    "id": "7001",
    "items": [{"name": "Lamp", "price": 9}, {"name": "Mug", "quantity": 4, "price": 5}],
}


@pytest.fixture
def ana(company):
    declare(company, FILE)
    return company.customer(records=[BOOKING, ORDER])


async def test_the_trail_shows_where_each_slot_came_from(company, ada, ana):
    chat = await company.chat(ana)
    for words in ("Move my booking to 20 March", "no", "yes"):
        await chat.say(words)

    told = await ada.get(f"/trail/conversations/{chat.line.conversation}")

    (run,), said = told["runs"], {entry["event"]["id"]: entry["event"]["text"] for entry in told["entries"]}
    assert (run["procedure"], run["status"]) == ("move_booking", "confirmed")
    assert [(slot["label"], slot["origin"], said.get(slot["message"])) for slot in run["slots"]] == [
        ("Booking", "from the records", None),
        ("Role", "from memory", None),
        ("Day", "said in the request", "Move my booking to 20 March"),
        ("Is it for a wedding?", "given in answer", "no"),
    ]


async def test_insights_count_a_drop_out_only_once_the_conversation_is_over(company, ada, ana):
    seated = company.customer("Bo Lind", records=[{**BOOKING, "id": "B-9", "status": "seated"}])
    await company.told(seated, "Move my booking")
    await company.told(ana, "Move my booking to 20 March", "yes")
    for number, words in enumerate([["no", "yes"], ["no", "no"], []]):
        other = company.customer(f"Cy Number{number}", records=[{**BOOKING, "id": f"B-{number}"}])
        await company.told(other, "Move my booking to 20 March", *words)
    await (await company.chat(company.customer("Di Ray", records=[{**BOOKING, "id": "B-7"}]))).say("Move my booking")

    (funnel,) = await ada.get("/insights/procedures")

    counts = {outcome: count for outcome, count in funnel["outcomes"].items() if count}
    assert funnel["began"] == 6
    assert counts == {"confirmed": 1, "refused": 1, "handed_over": 1, "dropped": 2, "going_on": 1}
    assert {(stop["outcome"], stop["at"]) for stop in funnel["stops"]} == {
        ("refused", 'booking.status != "seated"'),
        ("dropped", "The read-back"),
        ("dropped", "Is it for a wedding?"),
    }
    assert "Procedures,move_booking,Dropped out: The read-back,1" in (await ada.ask("GET", "/insights.csv")).text


async def test_the_brief_has_what_was_collected_for_a_procedure_that_did_nothing(company, ana):
    support_team = SupportTeam(company)
    await company.told(ana, "I'm the store manager")
    talk = await support_team.waiting(ana, "Please refund two mugs", "yes", "Move my booking to 20 March", "yes")

    brief = await support_team.brief(talk)

    (lines,) = (section.lines for section in brief.sections if section.title == "Collected")
    assert [line.text for line in lines] == [
        "Move booking: passed to a person",
        "Booking: booking B-310 (12 March) (from the records)",
        "Role: “store manager” (from memory)",
        "Day: Saturday 20 March",
        "Is it for a wedding? yes",
    ]
    opened = [await support_team.briefs.source(company.tenant, talk.line.conversation, line.source) for line in lines]
    assert GONE not in opened
    assert [source.title for source in opened] == ["Chat", "System of record", "Role", "Chat", "Chat"]


async def test_staff_are_told_which_part_of_an_order_is_meant(company, ana):
    await company.told(ana, "Please refund two mugs", "yes")

    assert done(company, ana)[0].summary == "Refund 7001, only 2 × Mug, worth 10.00"
