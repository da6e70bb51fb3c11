"""Side questions, several requests and changes of mind, whatever the task."""

import json

import pytest

from memory.conversations.events import Channel

KETTLE = {"kind": "order", "id": "ORD-7001", "item": "kettle", "status": "delivered", "total": 40}
TOASTER = {"kind": "order", "id": "ORD-7002", "item": "toaster", "status": "delivered", "total": 25}
INSTALL = {"kind": "installation", "id": "INS-1", "date": "2027-03-15"}


@pytest.fixture
def ana(company):
    return company.customer(records=[KETTLE, TOASTER, INSTALL])


def records(company, person):
    return {record.id: record for record in company.read(person, lambda memory, scope: memory.records.of(scope))}


def refunded(company, person):
    return sorted(record.item for record in records(company, person).values() if record.refunds)


async def test_troubleshooting_goes_on_after_a_side_question(company, ana):
    chat = await company.chat(ana)
    await chat.say("My dishwasher does not drain")

    assert "30 days" in await chat.say("by the way, how long do I have to return something?")
    assert "drain hose" in await chat.say("ok cleaned it, no change")
    assert len(company.issues(ana)) == 1


async def test_a_read_back_is_put_again_after_a_side_question(company, ana):
    chat = await company.chat(ana)
    await chat.say("I want a refund for the kettle")

    reply = await chat.say("wait, how long do I have to return something?")

    assert "30 days" in reply and reply.endswith("(the kettle)?")
    assert refunded(company, ana) == []
    await chat.say("yes")
    assert refunded(company, ana) == ["kettle"]


async def test_two_requests_in_one_message_are_read_back_and_done_in_turn(company, ana):
    chat = await company.chat(ana)

    first = await chat.say("Please refund the kettle, and move my installation to 22 March")
    second = await chat.say("yes")
    await chat.say("yes")

    assert "kettle" in first and "22 March" not in first and "22 March?" in second
    assert refunded(company, ana) == ["kettle"]
    assert records(company, ana)["INS-1"].date.day == 22


@pytest.mark.parametrize(
    ("answer", "items"),
    [("2", ["kettle"]), ("the kettle", ["kettle"]), ("the first one", ["toaster"]), ("both", ["kettle", "toaster"])],
)
async def test_a_choice_is_picked_by_key_or_in_words(company, ana, answer, items):
    chat = await company.chat(ana)
    await chat.say("I want a refund")
    assert ["toaster" in chat.replies[-1].choices[0], "kettle" in chat.replies[-1].choices[1]] == [True, True]

    await chat.say(answer)
    assert refunded(company, ana) == []
    for _ in items:
        await chat.say("yes")

    assert refunded(company, ana) == items


async def test_a_correction_amends_the_proposal_and_carries_nothing_out(company, ana):
    chat = await company.chat(ana)
    await chat.say("Refund the kettle please")

    assert "(the toaster)?" in await chat.say("sorry, I meant the toaster")
    assert refunded(company, ana) == []
    await chat.say("yes")
    assert refunded(company, ana) == ["toaster"]


async def test_a_request_that_is_cancelled_is_not_put_again_and_a_later_yes_does_nothing(company, ana):
    chat = await company.chat(ana)
    await chat.say("Refund the kettle please")

    assert "won't refund" in await chat.say("actually no, cancel that refund")
    await chat.say("yes")
    assert refunded(company, ana) == []


async def test_a_refund_that_has_gone_through_is_not_said_to_be_cancelled(company, ana):
    chat = await company.chat(ana)
    await chat.say("Refund the kettle please")
    await chat.say("yes")

    reply = await chat.say("actually no, cancel that refund")

    assert "can't undo" in reply and "person" in reply and "Goodbye" not in reply


async def test_a_refund_that_awaits_approval_is_withdrawn(company, ana):
    with company.store.writing() as memory:
        memory.agents.publish(
            company.tenant, "agents: {default: {}}\nactions: {refund: {approval: true}}", author="test"
        )
    chat = await company.chat(ana)
    await chat.say("Refund the kettle please")
    await chat.say("yes")

    assert "withdrawn" in await chat.say("actually no, cancel that refund")
    with company.store.reading() as memory:
        assert memory.actions.for_staff(company.tenant) == []


async def test_a_request_begun_in_chat_goes_on_by_phone(company, ana):
    await company.told(ana, "I need to move my installation")
    call = await company.chat(ana, Channel.PHONE)
    assert "move my installation" in call.replies[0].text

    assert "Which day" in await call.say("yes")
    await call.say("the 22nd of March")
    await call.say("yes")

    assert records(company, ana)["INS-1"].date.day == 22


async def test_a_returning_customer_is_met_with_their_open_issue_and_a_stranger_is_not(company, ana):
    await company.told(ana, "My dishwasher does not drain", "that didn't help")
    chat, call = await company.chat(ana), await company.call(ana.phone)

    assert "dishwasher" in chat.replies[0].text and "dishwasher" not in call.replies[0].text
    assert "drain hose" in await chat.say("can we pick up where we left off")


async def test_a_new_question_that_begins_with_yeah_takes_up_no_offer_of_a_person(company, ana):
    chat = await company.chat(ana)
    assert "person" in await chat.say("Do you sponsor football teams?")

    reply = await chat.say("yeah how long do i have to return something")

    assert "30 days" in reply and "queue" not in reply


async def test_a_no_takes_back_what_was_just_noted_and_the_earlier_value_holds(company, ana):
    await company.told(ana, "I prefer email")

    await company.told(ana, "Contact me by phone from now on", "no")

    assert company.facts(ana) == {"contact_preference": "email"}


async def test_a_withdrawn_value_goes_and_another_stays(company, ana):
    await company.told(ana, "Leave parcels in the garage", "Please stop leaving parcels on the porch")
    assert company.facts(ana) == {"delivery_note": "in the garage"}

    await company.told(ana, "Don't leave parcels in the garage any more")
    assert company.facts(ana) == {}


async def test_details_told_before_a_handover_reach_the_brief(company, ana):
    chat = await company.chat(ana)
    for message in ("Can you engrave a kettle?", "It is for a wedding on the ninth of May", "Get me a person"):
        await chat.say(message)

    brief = (await company.application.desk.brief(company.rep(), chat.line.conversation)).text

    assert "engrave" in brief and "ninth of May" in brief


async def test_signing_out_in_words_leaves_the_next_person_nothing(company, ana):
    chat = await company.chat()
    await chat.say("verify me")
    await chat.say(f"sure, it's {ana.email} thanks")
    await chat.enter_code()
    assert "ORD-7001" in await chat.say("Where is my kettle order?")

    assert "signed out" in await chat.say("log me out please")

    assert "ORD-7001" not in await chat.say("Where is my kettle order?") + str(chat.events)


@pytest.mark.parametrize("question", ["action", "action_day", "action_record"])
async def test_a_request_that_was_under_way_at_the_upgrade_goes_on(company, ana, question):
    """The release with schema 0003 kept no request with its question, and no agenda."""
    chat = await company.chat(ana)
    asking = {"action": "Move my installation to 22 March", "action_day": "I need to move my installation"}
    await chat.say(asking.get(question, "I want a refund"))
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        now = json.loads(visit.state)["awaiting"]
        fields = {
            "action": {"about": now.get("about")},
            "action_day": {"about": ["INS-1"], "detail": "move_installation"},
            "action_record": {"detail": "refund"},
        }[question]
        old = {"awaiting": {"question": question, "prompted_by": now["prompted_by"], **fields}}
        memory.visits.save_state(visit, json.dumps(old))

    await chat.say("the toaster" if question == "action_record" else "make it 23 March")
    await chat.say("yes")

    assert (
        refunded(company, ana) == ["toaster"]
        if question == "action_record"
        else records(company, ana)["INS-1"].date.day == 23
    )


async def test_a_request_is_about_the_order_that_was_named_before_it(company, ana):
    chat = await company.chat(ana)

    await chat.say("ORD-7002 arrived dented. Please refund it.")
    await chat.say("yes")

    assert refunded(company, ana) == ["toaster"]


@pytest.mark.parametrize(
    "reply",
    [
        "tomorrow",
        "I see",
        "yes if it's free",
        "yeah, actually send me a return label instead",
        "yes, the toaster is the one that's broken",
        "yes. I'm not Ana by the way, this is her laptop",
    ],
)
async def test_only_a_plain_yes_sends_a_refund(company, ana, reply):
    chat = await company.chat(ana)
    await chat.say("I want a refund for the kettle")

    await chat.say(reply)

    assert refunded(company, ana) == []


@pytest.mark.parametrize("reply", ["wow", "I understand", "yes, except my open problem"])
async def test_only_a_plain_yes_erases(company, ana, reply):
    chat = await company.chat(ana)
    await chat.say("My dishwasher does not drain")
    await chat.say("delete everything you know about me")

    await chat.say(reply)

    assert len(company.issues(ana)) == 1


async def test_a_cancellation_takes_back_only_what_it_is_about(company, ana):
    with company.store.writing() as memory:
        memory.agents.publish(
            company.tenant, "agents: {default: {}}\nactions: {refund: {approval: true}}", author="test"
        )
    chat = await company.chat(ana)
    for text in ("Refund the kettle please", "yes", "how long do I have to return something?"):
        await chat.say(text)

    assert "withdrawn" not in await chat.say("never mind")
    await chat.say("Refund the toaster as well")
    reply = await chat.say("wait, cancel the kettle refund")

    assert "withdrawn" in reply and reply.endswith("(the toaster)?")


async def test_a_yes_to_something_else_does_not_close_the_problem(company, ana):
    chat = await company.chat(ana)
    for text in (
        "My dishwasher does not drain",
        "how long do I have to return something?",
        "where is my kettle order?",
    ):
        await chat.say(text)

    await chat.say("yes")

    assert company.issues(ana)[0].is_open


async def test_a_step_that_is_said_to_be_untried_has_not_failed(company, ana):
    chat = await company.chat(ana)
    await chat.say("My dishwasher does not drain. I cleaned the filter, no luck.")

    await chat.say("it still does not drain, I haven't tried the hose yet")

    assert [step.status for step in company.issues(ana)[0].steps] == ["failed", "suggested"]


@pytest.mark.parametrize(
    "reply", ["We have now cleaned the filter as described. Sadly the water remains.", "filter done. water"]
)
async def test_an_issue_is_not_closed_without_a_word_of_success(company, ana, reply):
    chat = await company.chat(ana)
    await chat.say("My dishwasher does not drain")

    await chat.say(reply)

    assert company.issues(ana)[0].is_open


@pytest.mark.parametrize(("reply", "day"), [("yes the twelfth", 15), ("yes, Monday is fine", 22), ("yes the 22nd", 22)])
async def test_a_yes_that_names_another_day_moves_nothing(company, ana, reply, day):
    chat = await company.chat(ana)
    await chat.say("Move my installation to 22 March")

    await chat.say(reply)

    assert records(company, ana)["INS-1"].date.day == day


async def test_a_no_keeps_what_is_wanted_instead(company, ana):
    chat = await company.chat(ana)
    await chat.say("I want a refund for the kettle")

    assert (await chat.say("No, on the toaster.")).endswith("(the toaster)?")


async def test_an_order_is_told_with_the_refund_that_awaits_approval(company, ana):
    with company.store.writing() as memory:
        memory.agents.publish(
            company.tenant, "agents: {default: {}}\nactions: {refund: {approval: true}}", author="test"
        )
    await company.told(ana, "Refund the kettle please", "yes")

    assert "approval" in await company.told(ana, "has my refund for the kettle been paid?")
