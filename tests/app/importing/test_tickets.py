from datetime import timedelta

import pytest

from handover.brief.sources import GONE
from memory.facts.facts import Writer
from memory.issues.status import IssueStatus

HEADER = "Id,Requester id,Requester email,Subject,Description,Status,Created at,Solved at,Resolution\n"
DRAIN = (
    "501,C2,ana@example.com,Re: Dishwasher will not drain,"
    "<p>Water stays in the tub. I already cleaned the filter and it did not help.</p>,Pending,2027-02-20 10:00,,\n"
)
LAMP = (
    "502,C2,ana@example.com,Hallway lamp flickers,It flickers at dusk. My card is 4111 1111 1111 1111,"
    "Solved,2027-01-05 10:00,2027-01-07 16:00,Replaced the dimmer\n"
)
FILE = HEADER + DRAIN + LAMP


@pytest.fixture(autouse=True)
def customers(importer):
    importer.customers()


@pytest.mark.both_databases
def test_tickets_become_issues_with_their_dates_and_outcome_once(importer):
    assert importer.tickets(FILE).outcomes == {"added": 2}
    once = importer.everything()

    drain, lamp = importer.issues()
    assert (drain.title, drain.source, drain.is_open) == ("Dishwasher will not drain", "ticket:501", True)
    assert (lamp.status, lamp.outcome, lamp.article) == (IssueStatus.RESOLVED, "Replaced the dimmer", None)
    assert (lamp.opened_at.day, lamp.closed_at.day) == (5, 7)
    assert importer.issues("C2") == []
    assert "4111 1111" not in once
    assert importer.tickets(FILE).outcomes == {"unchanged": 2}
    assert importer.everything() == once


async def test_the_assistant_recalls_a_ticket_and_skips_what_failed_there(importer):
    importer.tickets(FILE)
    reply = await importer.company.told(importer.person(), "My dishwasher still won't drain")

    assert "20 February" in reply
    assert "drain hose" in reply
    assert "Clean the filter" not in reply


async def test_a_rep_sees_past_tickets_and_opens_them(importer):
    importer.tickets(FILE)
    chat, other = await importer.company.chat(importer.person()), await importer.company.chat(importer.person("C2"))
    await chat.say("I want to talk to a person")
    rep, desk = importer.company.rep(), importer.company.application.desk

    brief = await desk.brief(rep, chat.line.conversation)
    [line] = [line for section in brief.sections for line in section.lines if "Replaced the dimmer" in line.text]
    source = await desk.source(rep, chat.line.conversation, line.source)
    assert "ticket 501" in brief.text
    assert (source.title, "at dusk" in repr(source)) == ("Imported ticket 502", True)
    await other.say("I want to talk to a person")
    assert await desk.source(rep, other.line.conversation, line.source) == GONE


def test_a_helpdesks_own_number_for_a_person_does_not_stand_in_for_their_mail_address(importer):
    assert list(importer.tickets(HEADER + DRAIN + LAMP.replace("ana@example.com", "")).refused) == [3]


def test_a_later_export_closes_the_issue_and_an_earlier_one_does_not_reopen_it(importer):
    importer.tickets(HEADER + DRAIN)
    solved = DRAIN.replace("Pending", "Solved").replace(",,\n", ",2027-02-25,New pump\n")

    assert importer.tickets(HEADER + solved).outcomes == {"updated": 1}
    assert importer.tickets(HEADER + DRAIN).outcomes == {"unchanged": 1}
    assert [(issue.status, issue.outcome) for issue in importer.issues()] == [(IssueStatus.RESOLVED, "New pump")]


@pytest.mark.parametrize("card", [True, False])
@pytest.mark.parametrize("imported_before", [True, False])
def test_an_erased_memory_is_not_refilled(importer, card, imported_before):
    if imported_before:
        importer.tickets(FILE)
    importer.erase(card=card)
    report = importer.tickets(FILE)

    assert (report.refusals, list(report.left_out.values())) == ([], [[2, 3]])
    assert "flickers" not in importer.everything()


def test_a_ticket_opened_after_an_erasure_is_kept(importer):
    importer.erase(card=False)
    importer.company.clock.advance(timedelta(days=5))

    assert importer.tickets(HEADER + DRAIN.replace("02-20", "03-04")).outcomes == {"added": 1}


async def test_a_ticket_that_the_customer_had_forgotten_stays_so(importer):
    importer.tickets(FILE)
    await importer.company.told(importer.person(), "Please forget what I told you about the hallway lamp", "yes")
    importer.tickets(FILE)

    assert [issue.source for issue in importer.issues()] == ["ticket:501"]
    assert "dimmer" not in importer.everything()


def test_words_erased_from_a_ticket_do_not_come_back(importer):
    file = HEADER + "9,,ana@example.com,Zizi lost a parcel,Zizi lost a parcel. Ask for Zizi,Open,2027-02-20,,\n"
    importer.tickets(file)

    def name_and_erase(memory, scope):
        memory.facts.replace(scope, "preferred_name", "Zizi", author=Writer.CUSTOMER)
        memory.erasure.field(scope, "preferred_name")

    importer.company.write(importer.person(), name_and_erase)
    assert importer.tickets(file.replace("Open", "Closed")).outcomes == {"updated": 1}
    assert "zizi" not in importer.everything().lower()


def test_nothing_is_kept_past_retention_or_while_memory_is_off(importer):
    importer.company.write(importer.person("C2"), lambda memory, scope: memory.customers.switch_memory(scope, on=False))
    report = importer.tickets(
        HEADER
        + LAMP.replace("2027", "2024")
        + DRAIN.replace("ana@", "bo@")
        + "7,,ana@example.com,Old fault,,Open,2026-09-01,,"
    )

    assert list(report.left_out.values()) == [[2], [3]]
    assert [issue.status for issue in importer.issues()] == [IssueStatus.LAPSED]


def test_a_status_of_the_companys_own_needs_an_option(importer):
    file = "ticket,customer id,subject,status,date\n1,C1,Jam,Wrapped up,2027-02-01\n2,C2,Hum,Tier 2,2027-02-01"
    assert "--closed" in importer.tickets(file).refused[2][0]

    importer.tickets(file, closed=("wrapped up",))
    assert (importer.issues("C1")[0].is_open, importer.issues("C2")[0].is_open) == (False, True)


def test_a_ticket_points_to_the_order_that_it_names(importer):
    importer.records("customer id,order\nC1,#A-1001\nC1,#A-1002\n")
    ticket = {"id": 3, "subject": "Order A-1002 came dented", "requester": {"email": "ana@example.com"}}
    importer.tickets({"tickets": [ticket | {"status": "new", "created_at": "2027-02-27T08:00:00Z"}], "count": 1})

    assert importer.issues()[0].record == "#A-1002"
