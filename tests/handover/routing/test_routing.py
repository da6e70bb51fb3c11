import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic import command
from alembic.config import Config

from handover.queue.queue import Outcome, Reason, Status
from handover.routing.dispatch import Dispatcher
from handover.routing.hours import Hours, end_of
from handover.routing.reps import Presence
from handover.routing.teams import Routing
from memory.config.yaml_reading import parse_yaml
from memory.conversations.events import Channel
from memory.db.engine import Database, sqlite_url
from memory.kit.errors import Conflict, Refused
from tests.support.team import PERSON, SupportTeam

DRAIN = "My dishwasher does not drain"
TEAMS = """
teams:
  support:
  billing:
    takes: {skills: [invoices]}
    overflow: support
  press:
    takes: {matters: [press]}
skills:
  invoices: [invoice, charged twice]
  plumbing: [dishwasher]
sensitive:
  fraud:
  press: {words: [journalist], examples: [I am writing an article about your company]}
"""
HOURS = """
teams:
  support:
    hours:
      timezone: America/New_York
      open: {mon-fri: [09:00-12:00, 13:00-17:00], sat: 22:00-02:00}
      holidays: US
      closed: [2027-03-02]
"""


@pytest.fixture
def support_team(company):
    return SupportTeam(company)


async def test_those_who_wait_hear_their_place_and_a_sensitive_matter_goes_first(company, support_team):
    support_team.rep(capacity=1)
    first, second, urgent = [await company.chat() for _ in range(3)]

    assert "next in the queue" in await first.say(PERSON)
    assert "number 2" in await second.say(PERSON)
    assert "next in the queue" in await urgent.say("Someone hacked my account and stole my money")
    assert "number 3" in await second.say("how long is the wait?")
    assert "out of the queue" in await first.say("never mind, I don't need a person any more")
    assert "number 2" in await second.say("where am I in the queue?")


@pytest.mark.both_databases
async def test_offers_respect_capacity_however_many_processes_make_them_and_pass_on_when_they_lapse(
    company, support_team
):
    sam = support_team.rep(capacity=1)
    talks = [await company.chat() for _ in range(2)]
    for talk in talks:
        await talk.say(PERSON)

    await asyncio.gather(*(Dispatcher(company.store).sweep() for _ in range(3)))
    assert [support_team.handover(talk).offered_to for talk in talks] == [sam.staff, None]

    lee = support_team.rep("Lee Park", capacity=2)
    await support_team.after(seconds=31)
    assert support_team.handover(talks[0]).offered_to == lee.staff
    await support_team.act("claim", lee, talks[0])
    with pytest.raises(Conflict, match="Lee Park has"):
        await support_team.act("claim", sam, talks[0])


async def test_a_conversation_goes_by_team_then_language_then_skill(company, support_team):
    support_team.configure(TEAMS)
    support_team.rep("Al Any", languages=("en",))
    plumber = support_team.rep("Pat Pipe", skills=("plumbing",), languages=("en",))
    spanish = support_team.rep("Sol Vega", languages=("en", "es"))
    billing = support_team.rep("Bea Bill", teams=("billing",))

    assert support_team.handover(await support_team.waiting(None, DRAIN)).offered_to == plumber.staff
    hablante = await support_team.waiting(None, "Hola, por favor háblame en español")
    assert support_team.handover(hablante).offered_to == spanish.staff
    late = await support_team.waiting()
    await late.say("They charged my card twice last month")
    await support_team.after()
    assert (support_team.handover(late).team, support_team.handover(late).offered_to) == ("billing", billing.staff)

    support_team.at_their_desks.remove(billing)
    await support_team.after(seconds=61)
    assert support_team.handover(late).offered_to not in (None, billing.staff)


async def test_the_operators_own_matters_go_to_a_person_and_those_left_out_do_not(company, support_team):
    support_team.configure(TEAMS)
    for text, matter in {
        "I'm a journalist with a few questions": "press",
        "I'm writing a newspaper article on your company": "press",
        "What does your company do?": None,
        "My lawyer will sue you": None,
        "Is there an article about returns?": None,
    }.items():
        await (talk := await company.chat()).say(text)
        assert getattr(support_team.handover(talk), "team", None) == matter, text


async def test_the_rep_who_had_the_issue_is_asked_first(company, support_team):
    ana, _, sam = company.customer(), support_team.rep("Abe Idle"), support_team.rep()
    before = await support_team.waiting(ana, DRAIN)
    await support_team.act("claim", sam, before)
    await support_team.act("resolve", sam, before, Outcome.FOLLOW_UP)
    await support_team.act("claim", sam, await support_team.waiting())

    assert (
        support_team.handover(await support_team.waiting(ana, "The dishwasher still won't drain")).offered_to
        == sam.staff
    )


@pytest.mark.parametrize("cause", ["offline", "timeout", "deactivated"])
async def test_what_a_rep_drops_goes_back_in_the_queue_and_the_customer_is_told(company, support_team, cause):
    ana, sam = company.customer(), support_team.rep()
    talk = await support_team.waiting(ana, DRAIN)
    await support_team.act("claim", sam, talk)
    await support_team.act("say", sam, talk, "I will send you a new pump by Friday.", "k")
    lee = support_team.rep("Lee Park")
    await support_team.after(minutes=30)
    assert support_team.handover(talk).staff == sam.staff

    if cause == "timeout":
        await talk.say("Are you still there?")
        await support_team.after(minutes=10)
    elif cause == "offline":
        support_team.at_their_desks.remove(sam)
        await support_team.after(seconds=61)
    else:
        released = support_team.do(talk, lambda memory, _: memory.queue.release(company.tenant, sam.staff))
        await support_team.after()
        assert (released.conversations, released.promises) == (1, 1)
        assert company.read(ana, lambda memory, scope: memory.commitments.all(scope))[0].owed_by == "The team"

    assert support_team.handover(talk).offered_to == lee.staff
    assert "step away" in talk.replies[-1].text and "next in the queue" in talk.replies[-1].text


async def test_a_desk_left_open_stops_drawing_offers_and_the_wait_becomes_a_message(company, support_team):
    sam = support_team.rep()
    talk = await support_team.waiting(company.customer())
    for _ in range(10):
        await support_team.after(seconds=61)

    assert support_team.do(talk, lambda memory, _: memory.reps.get(sam, sam.staff).presence) is Presence.AWAY
    assert sum("as a message" in reply.text and "a…@example.com" in reply.text for reply in talk.replies) == 1
    await talk.end()
    assert support_team.handover(talk).status is Status.WAITING and not support_team.handover(talk).abandoned


async def test_handing_back_makes_no_loop(company, support_team):
    sam, talk = support_team.rep(), await company.chat(company.customer())
    await talk.say("Someone hacked my account and stole my money")
    await support_team.act("claim", sam, talk)
    await support_team.act("hand_back", sam, talk)
    assert "back with me" in talk.replies[-1].text

    assert "Would you like" in await talk.say("As I said, someone hacked my account")
    assert support_team.handover(talk).outcome is Outcome.HANDED_BACK
    await talk.say("yes")
    await support_team.act("claim", sam, talk)
    await support_team.act("hand_back", sam, talk)
    await talk.say(PERSON)
    await support_team.act("claim", sam, talk)
    with pytest.raises(Conflict, match="twice already"):
        await support_team.act("hand_back", sam, talk)


async def test_only_the_holder_or_a_supervisor_passes_it_on_and_resolving_closes_the_issue(company, support_team):
    ana, sam, lee, gone = company.customer(), support_team.rep(), support_team.rep("Lee Park"), company.rep("Gus Gone")
    talk = await support_team.waiting(ana, DRAIN)
    await support_team.after(seconds=20)
    await support_team.act("claim", sam, talk)
    with pytest.raises(Conflict, match="Sam Rivera has"):
        await support_team.act("transfer", lee, talk, to=lee.staff)
    with pytest.raises(Conflict, match="offline"):
        await support_team.act("transfer", sam, talk, to=gone.staff)

    await support_team.act("transfer", company.tenant, talk, to=lee.staff)
    await support_team.act("resolve", lee, talk)

    assert support_team.handover(talk).waited.total_seconds() == 20 and not support_team.handover(talk).abandoned
    assert company.issues(ana)[0].outcome == "Resolved by Lee Park."


async def test_out_of_hours_a_chat_leaves_a_message_and_a_call_books_a_callback(company, support_team):
    support_team.configure(HOURS)
    ana, visitor = company.customer(), await company.chat()
    company.write(ana, lambda m, scope: m.facts.replace(scope, "timezone", "Europe/Lisbon", author="staff"))

    assert "back today at 14:00 UTC" in await visitor.say(PERSON)
    assert "reach you at z…@example.com" in await visitor.say("zoe@example.com")
    call = await company.chat(ana, Channel.PHONE)
    reply = await call.say(PERSON)
    assert "14:00 Western European" in reply and "call you back" in reply
    assert ana.phone in (await support_team.brief(call)).text

    withheld = await company.call(None)
    assert "Which number" in await withheld.say(PERSON)
    assert "call you back" in await withheld.say("202 555 0188")
    assert "+12025550188" in (await support_team.brief(withheld)).text

    await call.end()
    await support_team.act("claim", sam := support_team.rep(), call)
    await support_team.act("resolve", sam, call)
    assert company.read(ana, lambda memory, scope: memory.commitments.all(scope))[0].status == "kept"


@pytest.mark.parametrize(
    ("now", "opens"),
    [
        ("2027-03-01T15:00", "2027-03-01T15:00"),
        ("2027-03-01T17:30", "2027-03-01T18:00"),
        ("2027-03-01T22:00", "2027-03-03T14:00"),
        ("2027-03-07T06:30", "2027-03-07T06:30"),
        ("2027-03-14T08:00", "2027-03-15T13:00"),
        ("2027-07-04T12:00", "2027-07-06T13:00"),
    ],
    ids=["open", "lunch", "day off", "past midnight", "clocks change", "observed holiday"],
)
def test_the_team_is_back_when_its_own_calendar_says(now, opens):
    hours = parse_yaml(HOURS, Routing, "teams").teams["support"].hours

    found = hours.next_open(datetime.fromisoformat(now).replace(tzinfo=UTC), ZoneInfo("UTC"))

    assert found == datetime.fromisoformat(opens).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("span", "opens", "closes"),
    [
        ("9am-5pm", "09:00", "17:00"),
        ("9:30 A.M. to 5:15 P.M.", "09:30", "17:15"),
        ("9-5pm", "09:00", "17:00"),
        ("1-5pm", "13:00", "17:00"),
        ("08:00-10pm", "08:00", "22:00"),
        ("08:00-midnight", "08:00", "00:00"),
        ("9-17", "09:00", "17:00"),
        ("8.30–12.30", "08:30", "12:30"),
        ("noon-midnight", "12:00", "00:00"),
        ("10pm-2am", "22:00", "02:00"),
    ],
)
def test_hours_are_read_as_people_write_them(span, opens, closes):
    hours, utc = Hours(open={"Monday to Thurs": span}), ZoneInfo("UTC")

    start = hours.next_open(datetime(2027, 2, 26, 12, tzinfo=UTC), utc)

    assert (f"{start:%a %H:%M}", f"{end_of(span, start, utc):%H:%M}") == (f"Mon {opens}", closes)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("mon-fri", "weekdays", "line 6: .*name days"),
        ("13:00-17:00", "afternoons", "line 6: .*not a span"),
        ("13:00-17:00", "9-5", "line 6: .*Add am or pm"),
        ("13:00-17:00", "9-9:30pm", "line 6: .*Add am or pm"),
        ("13:00-17:00", "9am-5", "line 6: .*Add am or pm"),
        ("13:00-17:00", "1pm-17pm", "line 6: .*not from 1 to 12"),
        ("holidays: US", "holidays: Narnia", "line 7: .*not a code"),
        ("America/New_York", "Mars", "line 5: timezone"),
        ("    hours:", "    overflow: night\n    hours:", "line 4: overflow"),
        ("    hours:", "    takes: {channels: [chat]}\n    hours:", "no `takes`"),
    ],
)
def test_a_faulty_teams_file_names_its_line(old, new, fault):
    with pytest.raises(Refused, match=fault):
        parse_yaml(HOURS.replace(old, new), Routing, "teams")


@pytest.mark.both_databases
def test_a_handover_stored_before_there_could_be_several_survives(database_url, tmp_path, cleanup):
    database, config = Database(database_url or sqlite_url(tmp_path)), Config()
    cleanup.callback(database.close)
    config.set_main_option("script_location", "memory.db:migrations")
    insert = (
        "INSERT INTO handover (id, tenant_id, conversation_id, reason, at) VALUES ('{}', 't', 'c', '{}', '2027-01-01')"
    )
    with database.engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.exec_driver_sql(insert.format("old", Reason.FAULT))

    database.migrate()

    with database.engine.begin() as connection:
        connection.exec_driver_sql(insert.format("new", Reason.ASKED))
        assert connection.exec_driver_sql("SELECT reason FROM handover ORDER BY 1").scalars().all() == [
            "asked",
            "fault",
        ]
