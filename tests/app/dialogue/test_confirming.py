import pytest

from memory.conversations.events import Channel
from memory.records.records import RecordsDown
from memory.records.systems import Systems

INSTALL = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}


async def call_about_the_install(company):
    ana = company.customer(records=[INSTALL])
    call = await company.chat(ana, Channel.PHONE)
    assert await call.say("When is my installation?") == "Our record shows the install on 14 March, is that right?"
    return ana, call


def disputes(company):
    with company.store.reading() as memory:
        return [dispute.claim for dispute in memory.conflicts.unsettled(company.tenant)]


async def test_a_yes_to_the_install_date_disputes_nothing(company):
    _, call = await call_about_the_install(company)

    assert "anything else" in await call.say("yes that's right")
    assert disputes(company) == []


@pytest.mark.parametrize("answers", [["no, it's on the 19th of March"], ["no", "the 19th of March"]])
async def test_a_correction_is_flagged_for_staff_and_the_record_stands(company, answers):
    ana, call = await call_about_the_install(company)

    replies = [await call.say(answer) for answer in answers]

    assert "flagged" in replies[-1] and "14 March" in replies[-1]
    (claim,) = disputes(company)
    assert "19th" in claim
    assert company.read(ana, lambda memory, scope: memory.records.of(scope))[0].date.day == 14


async def test_a_no_to_a_recalled_fact_stops_it_holding_and_asks_for_the_value(company):
    ana = company.customer()
    await company.told(ana, "We are running version 4.2")
    call = await company.chat(ana, Channel.PHONE)
    await call.say("Which version do you have for us?")

    assert "What should" in await call.say("no")
    assert company.facts(ana) == {}
    await call.say("5.1")
    assert company.facts(ana) == {"product_version": "5.1"}


async def test_a_question_that_was_cut_off_confirms_nothing(company):
    ana = company.customer()
    await company.told(ana, "We are running version 4.2")
    call = await company.chat(ana, Channel.PHONE)
    await call.say("Which version do you have for us?")
    question = call.replies[-1]

    await company.application.assistant.cut_short(call.line, question.seq, "Our record shows")
    again = await call.say("yes")

    assert "4.2, is that right?" in again
    assert call.events[question.seq - 1].text == "Our record shows…"
    assert company.read(ana, lambda memory, scope: memory.facts.current(scope, "product_version")).confirmed_at is None


async def test_a_hedged_fact_is_kept_only_after_a_yes(company):
    ana = company.customer()
    chat = await company.chat(ana)

    assert "is that right?" in await chat.say("I think we might be on version 4.2")
    assert company.facts(ana) == {}
    await chat.say("yes")
    assert company.facts(ana) == {"product_version": "4.2"}


async def test_an_outage_of_the_system_of_record_is_said_plainly(new_company):
    class Down(Systems):
        def of(self, scope):
            raise RecordsDown("down")

    company = new_company(records=Down(None, None))

    reply = await (await company.chat(company.customer())).say("When is my installation?")

    assert "can't reach our records" in reply


async def test_an_operator_adds_a_field_with_examples_and_no_code(company):
    field = """fields:
  loyalty_number:
    label: loyalty number
    purpose: To credit points.
    examples: ["My loyalty number is [LX4410]", "Put the points on loyalty card [LX9001]"]
"""
    company.set_policy(lambda text: text.replace("fields:\n", field, 1))
    ana = company.customer()

    await company.told(ana, "By the way, my loyalty number is QP7723")

    assert company.facts(ana) == {"loyalty_number": "QP7723"}
    assert "QP7723" in await company.told(ana, "What loyalty number do you have for me?")


async def test_the_language_follows_the_customer_and_survives_one_word(company):
    ana = company.customer()
    await company.told(ana, "Hola, quiero hablar con una persona de su equipo por favor")
    chat = await company.chat(ana)

    assert chat.replies[0].text.startswith("Hola, Ana.")
    await chat.say("ok")
    assert company.facts(ana) == {"language": "es"}
    assert "30 days" in await chat.say("How long do I have to return the goods that I bought?")
    assert company.facts(ana) == {"language": "en"}


async def test_with_memory_off_nothing_is_recalled_or_kept(company):
    ana = company.customer()
    await company.told(ana, "Leave parcels at the side gate", "Please switch my memory off")

    recalled = await company.told(ana, "Call me Annie", "Where do you leave my parcels?")

    assert "side gate" not in recalled
    assert company.facts(ana) == {"delivery_note": "at the side gate"}
    assert "Annie" not in str(company.read(ana, lambda memory, scope: memory.export.of(scope)))


async def test_a_no_to_an_erasure_deletes_nothing(company):
    ana = company.customer()

    await company.told(ana, "I prefer email", "Delete everything you know about me", "no")

    assert company.facts(ana) == {"contact_preference": "email"}


async def test_a_personal_remark_changes_no_teammates_value_and_a_teams_needs_a_yes(company):
    ana, ben = company.customer(account="cafe"), company.customer("Ben Adler", account="cafe")
    await company.told(ana, "Please bill the company", "We are running version 4.2")

    await company.told(ben, "Bill me personally", "We are running version 5.1", "no")
    assert company.facts(ana) == {"bill_to": "company", "product_version": "4.2"}
    assert company.facts(ben) == {"bill_to": "personal", "product_version": "5.1"}

    await company.told(ben, "We are running version 6.0", "yes")
    assert company.facts(ana) == {"bill_to": "company", "product_version": "6.0"}


async def test_a_teammate_cannot_erase_the_accounts_value(company):
    ana, ben = company.customer(account="cafe"), company.customer("Ben Adler", account="cafe")
    await company.told(ana, "We are running version 4.2")

    await company.told(ben, "Forget my product version", "yes")

    assert company.facts(ana) == {"product_version": "4.2"}
