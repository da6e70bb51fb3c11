"""What staff keep for everybody takes in nobody's details, and gives them up at an erasure."""

import runpy
from pathlib import Path

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from fastapi import FastAPI

from app.console.access import Console
from app.console.oversight import routes
from app.console.setup import knowledge
from app.server.application import _refused
from app.wiring import build
from memory.db.backups.taking import take_backup
from memory.identity.scopes import Role
from memory.kit.errors import Refused
from memory.knowledge.taught import TaughtAnswerDraft
from tests.app.console.oversight.conftest import Staffer
from tests.support.restoring import restore
from tests.support.traces import traces

ASKED = "Do you sponsor marathon runners?"
ORDER = {"kind": "order", "id": "ORD-7731", "ship_to": "14 Larkspur Road, Dover"}
CASE = """
customers:
  one: {{name: {name}, email: {email}, records: [{{kind: order, id: ORD-7731}}]}}
cases:
  - name: {name} asks
    conversations: [{{customer: one, turns: [Hello]}}]
"""


@pytest.fixture
def olga(company):
    return company.customer("Olga Petrova", phone="+12025550115", records=[ORDER])


@pytest.fixture
def ada(company):
    app = FastAPI(exception_handlers={Refused: _refused})
    console = Console(company.application)
    routes.add_to(app.router, console)
    knowledge.add_to(app.router, console)
    return Staffer(company, app, Role.ADMIN, "Ada Admin")


def teach_unchecked(company, questions, answer):
    with company.store.writing() as memory:
        memory.taught.teach(company.tenant, [TaughtAnswerDraft.of(questions, answer)], author="Ada")


def save_case(company, name, email):
    with company.store.writing() as memory:
        memory.saved_cases.put(company.tenant, f"{name} asks", CASE.format(name=name, email=email))


def kept(company):
    with company.store.reading() as memory:
        answers = {one.answer: one.questions for one in memory.taught.all(company.tenant) if not one.withdrawn_at}
        return answers, [case.name for case in memory.saved_cases.all(company.tenant)]


@pytest.mark.both_databases
async def test_no_way_of_teaching_takes_a_persons_details(company, ada, olga):
    await company.told(None, "You can reach me on 303 555 0177, I live at 9 Quince Lane")
    personal = {
        "Hi Olga, we will call you on 202-555-0115": "202-555-0115",
        "Dear Mr Kowalski, we do not.": "Kowalski",
        "We will call you on (415) 555-0190.": "555-0190",
        "Ask Olga Petrova about it.": "Olga Petrova",
        "Write to OLGA.PETROVA@example.com.": "OLGA.PETROVA@example.com",
        "ORD-7731 is on its way.": "ORD-7731",
        "It goes to 14 Larkspur Road.": "14 Larkspur Road",
        "Try +1 (303) 555-0177.": "555-0177",
        "We collect it from 9 Quince Lane.": "9 Quince Lane",
    }

    for answer, detail in personal.items():
        assert detail in await ada.refusal("trail/lessons", questions=[ASKED], answer=answer)
        assert detail in await ada.refusal("knowledge/answer", title=ASKED, text=answer)
    assert "2025550115" in await ada.refusal("knowledge/answer", title="Can you ring 2025550115?", text="Yes.")
    taught = company.command("answers", "teach", "--question", ASKED, "--answer", "Ask Olga Petrova.", "--by", "Sam")

    assert "Olga Petrova" in str(taught.exception)
    assert kept(company) == ({}, [])


async def test_a_first_name_is_refused_when_its_bearer_asked_the_question(company, ada, olga):
    await company.told(olga, ASKED)
    (gap,) = await ada.get("insights/gaps")

    assert "Olga" in await ada.refusal("trail/lessons", questions=gap["wordings"], answer="Not this year, Olga.")
    about = {"questions": ["Any sponsoring?"], "conversation": gap["last_in"]}
    assert "Petrova" in await ada.refusal("trail/lessons", **about, answer="Ms Petrova was told no.")


async def test_the_companys_own_details_can_be_taught_whoever_has_said_them(company, ada, olga):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Contact", "Our shop is at 3 Mill Street. Write to help@acme.example.com.")
    company.customer("Tom Lee", email="help@acme.example.com", records=[{"kind": "order", "id": "1000"}])
    await company.told(olga, "I called 202-555-0100 twice and went to 3 Mill Street")

    for answer in (
        "Ring 202-555-0100, or come to 3 Mill Street.",
        "Write to help@acme.example.com.",
        "Hi there, Royal Mail brings orders over 1000 dollars, 5 miles down the road.",
        "Sorry, Norway is too far. Thanks, Acme Support.",
    ):
        await ada.post("trail/lessons", questions=[answer], answer=answer)

    company.write(olga, lambda memory, scope: memory.erasure.everything(scope, card=True))
    assert len(kept(company)[0]) == 4


@pytest.mark.both_databases
async def test_an_erasure_reaches_answers_drafts_cases_and_what_others_were_told(company, ada, models, cleanup):
    await ada.post("knowledge/answer", title="Who runs the club?", text="Olga Petrova does.")
    olga = company.customer("Olga Petrova", phone="+12025550115", records=[ORDER])
    teach_unchecked(company, [ASKED], "Hi Olga, we will call you on 202-555-0115")
    teach_unchecked(company, ["I'm Olga Petrova, do you ship to Norway?", "Do you deliver to Oslo?"], "In five days.")
    save_case(company, "Olga Petrova", olga.email)
    save_case(company, "Tess Marlow", "tess@example.com")
    assert "555-0115" in await company.told(None, ASKED)
    backup = take_backup(company.store)

    receipt = company.write(olga, lambda memory, scope: memory.erasure.everything(scope, card=True))

    assert (receipt.removed["taught answers"], receipt.removed["test cases"]) == (2, 1)
    for restored in (False, True):
        if restored:
            restore(company, models, cleanup, backup, replace=True)
        await company.later(days=1)
        assert kept(company) == ({"In five days.": ("Do you deliver to Oslo?",)}, ["Tess Marlow asks"])
        assert "In five days." in await company.told(None, "Do you deliver to Oslo?")
        assert "call you" not in await company.told(None, ASKED)
        assert traces(company.application.settings, "Petrova", "Hi Olga", "555-0115") == []


async def test_a_visitor_who_deletes_their_chat_takes_its_details_out_of_a_case(company):
    chat = await company.chat()
    await chat.say("My email is quill@example.org")
    save_case(company, "Some One", "quill@example.org")

    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        memory.erasure.conversation(visit.scope, visit.conversation)

    assert kept(company) == ({}, [])


async def test_taking_a_test_customers_name_erases_no_case(company):
    save_case(company, "Tess Marlow", "tess@example.com")
    await company.later(days=1)
    namesake = company.customer("Tess Marlow", records=[ORDER])
    await company.told(namesake, "Write to me at tess@example.com")

    company.write(namesake, lambda memory, scope: memory.erasure.everything(scope, card=True))

    assert kept(company)[1] == ["Tess Marlow asks"]


@pytest.mark.both_databases
async def test_the_upgrade_withdraws_personal_answers_that_were_taught_before(company, olga, models, cleanup):
    teach_unchecked(company, [ASKED], "Hi Olga, we will call you on 202-555-0115")
    teach_unchecked(company, ["How do I reach you?"], "Ring 202-555-0100.")
    (path,) = Path(__file__).parents[3].glob("memory/db/migrations/versions/*_unchecked_answers.py")
    with (
        company.store.writing() as memory,
        Operations.context(MigrationContext.configure(memory.tx.session.connection())),
    ):
        runpy.run_path(str(path))["upgrade"]()

    cleanup.callback(build(company.application.settings, models=models, clock=company.clock).store.close)

    assert list(kept(company)[0]) == ["Ring 202-555-0100."]
    with company.store.reading() as memory:
        assert not any("Olga" in one.answer or "0115" in one.answer for one in memory.taught.all(company.tenant))


async def test_an_erasure_deletes_a_case_that_holds_words_which_only_that_person_had_said(company, olga):
    def save(name, turn):
        with company.store.writing() as memory:
            memory.saved_cases.put(company.tenant, name, f"cases:\n- conversations:\n  - turns:\n    - {turn}\n")

    common, made_up = "My dishwasher does not drain properly", "The remote control melted beside the oven"
    save("made up", made_up)
    await company.later(minutes=1)
    await company.told(None, common)
    await company.told(olga, "Hello. My son's dialysis machine shares the socket, so hurry!", common, made_up, "Thanks")
    save("hers", "my son's dialysis machine\n      shares the socket so hurry")
    save("common", common)
    save("short", "Thanks")

    company.write(olga, lambda memory, scope: memory.erasure.everything(scope, card=False))

    assert kept(company)[1] == ["common", "made up", "short"]


async def test_an_erasure_cuts_a_person_out_of_a_playbook_and_leaves_its_rule(company, olga, models, cleanup):
    await company.later(minutes=1)
    with company.store.writing() as memory:
        rule = "Refunds need a purchase order. Ask Olga Petrova on 202-555-0115."
        memory.playbooks.put(company.tenant, "A1", "refund", rule, author="Sam")
    backup = take_backup(company.store)

    company.write(olga, lambda memory, scope: memory.erasure.everything(scope, card=True))

    for restored in (False, True):
        if restored:
            restore(company, models, cleanup, backup, replace=True)
        await company.later(days=1)
        assert traces(company.application.settings, "Petrova", "555-0115") == []
        assert traces(company.application.settings, "Refunds need a purchase order")


ICELAND = "Do you ship to Iceland?"
ABOUT_PIET = (
    "Yes Piet, we do.",
    "Yes. Mr Varga's telescope goes wrapped.",
    "It goes wrapped to 18 Juniper Ct.",
    "Yes, as we did for order 5006.",
    "See ord 5006 or ORD5006.",
    "Ask for it under Varga, Piet.",
    "It is signed for by P. Varga.",
    "Piet Varga's went by air.",
)
EVERYDAY = (
    "Yes, from May. Brown boxes are used, and Will Call is open.",
    "Sorry, brown is sold out. Yes, May is the first month.",
    "It comes in Black, Brown, Rose and Green, in April, May, and June.",
    "You can order 5006 units. Model number 5006 fits Mr Coffee machines.",
)


@pytest.fixture
def piet(company):
    order = {"kind": "order", "id": "ORD-5006", "ship_to": "18 Juniper Court, Dover"}
    return company.customer("Piet Varga", records=[order])


def teach_by_command(company, question, answer):
    return company.command("answers", "teach", "--question", question, "--answer", answer, "--by", "Sam")


@pytest.mark.parametrize("asked", [ICELAND, "Hello, do you ship to iceland"])
async def test_the_command_line_refuses_an_askers_name_however_the_question_was_typed(company, piet, asked):
    await company.told(piet, asked)

    for answer in ("Yes Piet, we do.", "We do, as Piet was told."):
        assert "Piet" in str(teach_by_command(company, ICELAND, answer).exception)


@pytest.mark.both_databases
async def test_a_name_street_or_order_is_refused_in_its_other_forms(company, ada, piet):
    for answer in ABOUT_PIET:
        assert "points to one person" in await ada.refusal("trail/lessons", questions=[ASKED], answer=answer)


@pytest.mark.both_databases
async def test_an_erasure_withdraws_answers_that_hold_those_forms(company, piet):
    await company.told(piet, ICELAND)
    await company.later(minutes=1)
    teach_unchecked(company, [ICELAND], "We do, as Piet was told.")
    for number, answer in enumerate(ABOUT_PIET):
        teach_unchecked(company, [f"What about parcel {number}?"], answer)

    company.write(piet, lambda memory, scope: memory.erasure.everything(scope, card=True))

    assert kept(company)[0] == {}
    await company.later(days=1)
    assert traces(company.application.settings, "Piet", "Varga", "Juniper") == []


async def test_everyday_words_are_taught_and_stay_though_they_are_the_names_of_askers(company, ada, piet):
    people = [company.customer(name) for name in ("May Green", "Will Brown", "Rose Brown")]
    questions = [f"Do you ship to {place}?" for place in ("Iceland", "Norway", "Chile", "Japan")]
    for person in people:
        await company.told(person, " ".join(questions))
    await company.later(minutes=1)

    for question, answer in zip(questions, EVERYDAY, strict=True):
        await ada.post("trail/lessons", questions=[question], answer=answer)
    for answer in ("Yes Will, we do.", "Not this year, May.", "Mrs Brown was told so."):
        assert "points to one person" in await ada.refusal("trail/lessons", questions=[ICELAND], answer=answer)
    for person in (*people, piet):
        company.write(person, lambda memory, scope: memory.erasure.everything(scope, card=True))

    assert set(kept(company)[0]) == set(EVERYDAY)
