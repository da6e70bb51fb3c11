import pytest

from app.dialogue.spoken.phonetic_matching import is_their_name
from memory.conversations.events import Expecting, Kind
from tests.app.worker.test_actions import KETTLE
from tests.support.calls import FAINT, GOES_ON, KEYED, SURE, Call, call_as

ORDERS = [
    {"kind": "order", "id": "ORD-48215", "item": "kettle", "status": "shipped"},
    {"kind": "order", "id": "ORD-77390", "item": "toaster", "status": "packed"},
]
INSTALL = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}
OWN_FIELDS = """fields:
  zip_code: {label: zip code, purpose: To deliver., type: digits}
  birthday: {label: date of birth, purpose: To send a card., type: date}
"""


async def test_a_value_in_doubt_is_kept_only_after_a_yes_to_the_whole_read_back(company):
    ana = company.customer()
    call = await call_as(company, ana)

    assert "4.2, is that right?" in await call.say("We are running version 4.2.", FAINT)
    await call.cut_off()
    assert "4.2, is that right?" in await call.say("Yes.")
    assert company.facts(ana) == {}
    assert company.read(ana, lambda memory, scope: memory.recall.search(scope, "running version")) == []

    await call.say("Yes.")
    assert company.facts(ana) == {"product_version": "4.2"}


async def test_two_values_in_doubt_are_confirmed_one_at_a_time(company):
    ana = company.customer()
    call = await call_as(company, ana)

    first = await call.say("Call me Annie, and we are running version 4.2.", FAINT)
    second = await call.say("Yes.")
    await call.say("No.")

    assert (first.count("?"), second.count("?")) == (1, 1)
    assert "Annie" in first and "4.2" not in first and "4.2" in second
    assert company.facts(ana) == {"preferred_name": "Annie"}


async def test_a_problem_whose_code_was_misheard_never_reaches_memory(company):
    ana = company.customer()
    call = await call_as(company, ana)

    assert "I heard" in await call.say("My dishwasher shows error E25.", FAINT)
    await call.say("No.")
    assert company.issues(ana) == [] and "E25" not in " ".join(call.said)

    await call.say("My dishwasher shows error E24.", FAINT)
    await call.say("Yes.")
    assert [issue.title for issue in company.issues(ana)] == ["My dishwasher shows error E24"]


@pytest.mark.both_databases
async def test_a_revision_replaces_what_it_revises(company):
    ana = company.customer()
    call = await call_as(company, ana)

    await call.say("Please call me Pam.")
    assert "Sam, is that right?" in await call.say("No, I said Sam.")
    await call.say("Yes.")
    await call.say("We are running version 4.", SURE)
    await call.say("Point two.", GOES_ON)
    await call.say("Yes.")
    await call.say("The dishwasher shows error E25.")
    await call.say("No, I said E24.")
    await call.say("Yes.")

    history = company.read(ana, lambda m, scope: [f.value for f in m.facts.history(scope, "preferred_name")])
    assert history == ["Sam"]
    assert company.facts(ana)["product_version"] == "4.2"
    assert [issue.title for issue in company.issues(ana)] == ["The dishwasher shows error E24"]
    assert not any(gone in " ".join(call.said) for gone in ("Pam", "E25"))


async def test_going_on_after_a_yes_does_not_undo_or_repeat_the_action(company):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)
    await call.say("Please move my installation to the 19th of March.")

    assert "yes or a no" in await call.say("Yes.", FAINT)
    await call.say("Yes.")
    await call.say("Thank you.", GOES_ON)

    (action,) = company.read(ana, lambda memory, scope: memory.actions.all(scope))
    assert action.instruction.date.day == 19
    assert call.said[-2:] == ["Yes.", "Thank you."]


async def test_after_two_misses_the_keypad_is_offered_and_a_keyed_date_is_read_in_the_local_order(company):
    call = await call_as(company, company.customer(records=[INSTALL]))
    await call.say("Can you reschedule my installation?")
    assert call.expecting is Expecting.DATE

    first, second = await call.say("Glarb the frum."), await call.say("Zibble wump.")

    assert "key in" not in first and "key in the month and the day" in second
    assert "2 April" in await call.say("0402", KEYED)


async def test_a_choice_can_be_keyed(company):
    ana = company.customer()
    await company.told(ana, "I prefer to be contacted by email")
    call = await call_as(company, ana)
    await call.say("What's my contact preference?")
    await call.say("No.")
    await call.say("Glarb the frum.")

    assert "3 for SMS" in await call.say("Zibble wump.")
    await call.say("3", KEYED)
    assert company.facts(ana) == {"contact_preference": "sms"}


async def test_dictated_numbers_and_dates_fill_an_operators_fields(company):
    company.set_policy(lambda text: text.replace("fields:\n", OWN_FIELDS, 1))
    ana = company.customer()
    call = await call_as(company, ana)

    await call.say("My zip code is 90219.", FAINT)
    await call.say("No.")
    assert call.expecting is Expecting.DIGITS
    await call.say("It's nine oh two, one oh.")
    await call.say("Yes.")
    assert "8 June 1983" in await call.say("My date of birth is June 8th, 1983.", FAINT)
    await call.say("No.")
    assert call.expecting is Expecting.DATE
    await call.say("6 18 83")
    await call.say("Yes.")

    assert company.facts(ana) == {"zip_code": "90210", "birthday": "1983-06-18"}


async def test_a_misheard_order_number_is_matched_with_the_callers_own_orders_only(company):
    company.customer("Ben Okafor", records=[{"kind": "order", "id": "ORD-55120", "item": "drill"}])
    ana = company.customer(records=ORDERS)
    call = await call_as(company, ana)

    near = await call.say("Where is order 48, 216?")
    assert "ORD-48215" in near and near.endswith("Is that the one you mean?")
    await call.say("No.")
    assert "drill" not in await call.say("55120")
    assert "toaster" in await call.say("77390", KEYED)
    assert "kettle" not in await company.told(ana, "Where is order 48216?")


async def test_a_name_is_spelled_as_on_the_callers_record_or_as_they_spell_it(company):
    geoffrey = company.customer("Geoffrey Marsh")
    call = await call_as(company, geoffrey)

    await call.say("Please call me Jeffrey.")
    assert company.facts(geoffrey) == {"preferred_name": "Geoffrey"}

    assert "spelled G, E, O, F, F" in await call.say("Call me Jeff, that's G-E-O-F-F.")
    await call.say("Yes.")
    assert company.facts(geoffrey) == {"preferred_name": "Geoff"}


async def test_a_verified_caller_whose_name_was_misheard_can_spell_it(company):
    call = await call_as(company, company.customer("Siobhan Keane"))

    assert "different name" in await call.say("My name is Chevron King.")
    assert call.expecting is Expecting.NAME
    assert "How can I help?" in await call.say("S-I-O-B-H-A-N, K-E-A-N-E.")


@pytest.mark.parametrize(
    ("attempts", "theirs"),
    [
        (["Katherine Phillips"], True),
        (["Catherine", "Fillips"], True),
        (["c a t h e r i n e papa hotel india lima india papa sierra"], True),
        (["Catherine"], False),
        (["Catherine Fletcher"], False),
        (["Martin Philips"], False),
    ],
)
def test_both_names_must_be_heard(attempts, theirs):
    assert is_their_name(attempts, "Catherine Philips") is theirs


async def test_a_strangers_spelled_name_is_read_back_before_it_goes_to_the_desk(company):
    call = Call(await company.call("anonymous"))
    await call.say("I'm not a customer.")

    assert "N, G, O, Z, I" in await call.say("N-G-O-Z-I.")
    assert "reach you" in await call.say("Yes.")


async def test_half_a_phone_number_is_asked_for_again(company):
    ana = company.customer()
    call = Call(await company.call("anonymous"))
    await call.say("Verify me.")

    await call.say("202555")
    assert "keypad" in await call.say("2025")
    await call.say(ana.phone[2:], KEYED)

    assert (await company.codes.next())[0] == ana.phone


async def test_slower_speech_is_announced_in_the_log_and_remembered_for_a_verified_call(company):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)
    await call.say("When is my installation?")

    again = await call.say("Sorry, could you talk a bit slower?")
    assert "more slowly" in again and again.endswith("14 March, is that right?")
    assert call.paces == [Kind.SLOWER]
    await call.talk.end()

    later = Call(await company.call(ana.phone))
    await later.say("Verify me.")
    assert later.paces == []
    await later.talk.enter_code()
    assert later.paces == [Kind.SLOWER]
    await later.say("You can speak at normal speed again.")
    assert later.paces[-1] is Kind.USUAL_PACE and company.facts(ana) == {"speaking_pace": "usual"}

    await later.say("My internet is too slow.")
    assert len(later.paces) == 2


async def test_a_field_that_is_never_spoken_reaches_speech_by_no_path(company):
    company.set_policy(lambda text: text.replace("# spoken: false", "spoken: false"))
    ana = company.customer()
    await company.told(ana, "Please leave my parcels in the shed with padlock 7741")
    await company.told(ana, "My dishwasher does not drain, and padlock 7741 is stuck too")
    assert "7741" in await company.told(ana, "What's my delivery note?")
    call = await call_as(company, ana)

    for question in (
        "What's my delivery note?",
        "What was my delivery note before?",
        "What do you know about me?",
        "What did I tell you about the shed?",
        "What did I contact you about?",
        "Leave my parcels in the garage with code word walnut.",
    ):
        reply = await call.say(question)
        assert reply and not any(secret in reply for secret in ("7741", "shed", "walnut")), question
    brief = company.read(ana, lambda memory, scope: memory.speech_mask.masked(scope, "Padlock 7-7-4-1. Order 77410."))
    assert brief == "Padlock (withheld). Order 77410."


@pytest.mark.parametrize(
    ("heard", "kept"), [("Nimbo Hub", "Nimbo Hub"), ("Nymbo Hub", "Nimbo Hub"), ("Limber Hut", None)]
)
async def test_a_product_is_kept_unasked_only_under_a_name_that_the_company_uses(company, heard, kept):
    ana = company.customer()
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Pairing", "Hold the button on the Nimbo Hub. Wait for the light.")
    call = await call_as(company, ana)

    reply = await call.say(f"My product is the {heard}.")

    assert company.facts(ana).get("product") == kept
    assert ("is that right?" in reply) is (kept is None)


@pytest.mark.parametrize(
    ("more", "whole"),
    [
        ("To send a kettle back.", "What does it cost to send a kettle back?"),
        ("I have a kettle.", "What does it cost? I have a kettle."),
    ],
)
async def test_the_rest_of_a_question_that_was_cut_at_a_pause_goes_inside_it(company, more, whole):
    call = await call_as(company, company.customer())
    await call.say("What does it cost?")
    await call.say(more, GOES_ON)

    assert call.said[-1] == whole


@pytest.mark.parametrize(
    ("first", "goes_on", "is_queued"), [("Okay.", True, False), ("Okay.", False, True), ("Yes.", True, True)]
)
async def test_an_okay_that_only_led_into_a_request_leaves_nobody_in_the_queue(company, first, goes_on, is_queued):
    call = await call_as(company, company.customer(records=[KETTLE]))
    assert "bring in a person" in await call.say("Do you sell giraffes?")
    await call.say(first)
    if goes_on:
        await call.cut_off()

    assert "Shall I refund" in await call.say("I do want the refund.", GOES_ON if goes_on else SURE)
    with company.store.reading() as memory:
        visit = memory.visits.with_ticket(call.talk.line.ticket)
        assert (memory.queue.current(visit) is not None) is is_queued
        assert is_queued or not memory.commitments.all(visit.scope)


async def test_a_caller_who_asks_for_news_and_gives_an_orders_number_hears_of_that_order(company):
    call = await call_as(company, company.customer(records=ORDERS))

    assert "ORD-77390" in await call.say("Is there any news on that? It's 77390.")
