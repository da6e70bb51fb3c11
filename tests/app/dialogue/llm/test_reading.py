"""What a capable model has resolved is acted on."""

import pytest

from memory.issues.status import IssueStatus, StepStatus
from memory.knowledge.taught import TaughtAnswerDraft
from tests.app.dialogue.procedures import test_declared, test_guides
from tests.doubles.openai_chat import Raw, proposals
from tests.support.procedures import declare, done, part_of

MUGS = {
    "kind": "order",
    "id": "ORD-7003",
    "status": "delivered",
    "items": [{"name": "Lamp", "price": 30}, {"name": "Mug", "quantity": 4, "price": 5}],
}
UNSENT = {"kind": "order", "id": "ORD-7004", "status": "pending", "item": "rug"}
HOURS = "We open at nine. Dogs are welcome in the shop. We close at five. Parking is free."


def id_of(data, words):
    """Return the id under which a request shows these words."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, str) and words in value and key not in ("message", "text", "question"):
            return key if str(key)[-1].isdigit() else data.get("id")
        if isinstance(value, dict | list) and key != "pending" and (found := id_of(value, words)):
            return found
    return None


@pytest.fixture
def say(llm):
    async def said(chat, words, *each, **more):
        """An id is given as words that the request shows for it, and an empty quotation is the whole message."""

        def answer(request):
            def part(one):
                return [id_of(request.data, w.partition("*")[0]) + w.partition("*")[2] for w in one]

            found = [
                (act, quote or words, *(part(o) if isinstance(o, list) else o for o in rest))
                for act, quote, *rest in each
            ]
            return proposals(*found, **more)

        llm.next("reading", answer)
        return await chat.say(words)

    return said


@pytest.fixture
def shopper(company):
    declare(company, test_declared.FILE)
    return company.customer(records=[test_declared.ORDER, test_declared.BOOKING])


async def test_the_sentence_that_the_model_picks_is_the_answer(company, say):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Visiting the shop", HOURS)
    chat = await company.chat()

    reply = await say(chat, "Can Rex come along to the shop?", ("question", "", ["Dogs are welcome"]))
    assert "Dogs are welcome" in reply
    assert "Parking" not in reply
    assert "don't have an answer" in await say(chat, "When does the shop's cafe open?", ("question", ""))


async def test_a_search_in_the_models_words_finds_an_article_for_any_language(company, llm, say, outcomes):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Visiting the shop", HOURS)
    llm.reads(("question", "犬を連れて"), search="are dogs allowed in the shop", language="ja")

    reply = await say(await company.chat(), "犬を連れて行けますか", ("question", "", ["Dogs are"]), search="and again")

    assert "Dogs are welcome" in reply
    assert outcomes(company) == {"used": 2}


async def test_a_taught_answer_is_given_as_it_was_approved(company, say):
    answer = "Our organ grinder takes no calls, but reads every letter."
    with company.store.writing() as memory:
        memory.taught.teach(company.tenant, [TaughtAnswerDraft.of(["Who is the organ grinder?"], answer)], author="Sam")

    assert answer in await say(await company.chat(), "Who is the organ grinder?", ("question", "", [answer]))


async def test_items_and_quantities_are_taken_by_id_and_can_be_corrected(company, say):
    ana = company.customer(records=[MUGS, UNSENT])
    chat, words = await company.chat(ana), "Money back for a pair of the drinking things, the lamp stays"

    question = await say(chat, words, ("do:refund", "", ["ORD-7003"]), ("slot:items", "a pair", ["Mug*x2"]))
    assert "2 of the Mug" in question
    assert "Lamp" not in question
    assert "3 of the Mug" in await say(chat, "yes, plus one", ("yes", "yes"), ("slot:items", "plus one", ["Mug*x3"]))
    assert not done(company, ana)
    await say(chat, "yes please, go ahead", ("yes", ""))

    assert [part_of(one) for one in done(company, ana)] == [{"Mug": 3}]


async def test_a_part_is_not_taken_for_the_whole_when_the_model_names_no_items(company, say):
    chat = await company.chat(company.customer(records=[MUGS]))

    assert "Mug" not in await say(chat, "Refund the lamp", ("do:refund", "", ["ORD-7003"]))


async def test_two_requests_are_served_in_turn_and_an_address_is_cut_from_their_words(company, say):
    ana, address = company.customer(records=[MUGS, UNSENT]), "12 Elm Street, Springfield, IL 62701"
    chat = await company.chat(ana)
    await say(
        chat,
        f"The lamp is for the bin, and the floor thing goes to {address}",
        ("do:refund", "The lamp is for the bin", ["Lamp"]),
        ("do:change_address", "the floor thing goes to", ["ORD-7004"]),
        ("slot:address", address),
    )
    assert address in await chat.say("yes")
    await chat.say("yes")

    assert [one.action for one in done(company, ana)] == ["refund", "change_address"]


async def test_options_are_shown_in_a_second_look_and_picked_by_id(company, shopper, llm, say):
    chat, words = await company.chat(shopper), "The tee, but like the sky and roomier, on the voucher"
    llm.next(
        "reading",
        lambda request: proposals(
            ("do:exchange", words, [id_of(request.data, "T-Shirt")]), ("slot:new", "like the sky and roomier")
        ),
    )
    first = [("do:exchange", "", ["T-Shirt"]), ("slot:new", "like the sky", ["blue, size L"])]
    await say(chat, words, *first, ("slot:payment", "the voucher", ["gift card"]))
    await chat.say("yes")

    assert [one.arguments for one in done(company, shopper)] == [{"new": ["blue-l"], "payment": "gift"}]


async def test_choices_dates_amounts_and_texts_go_through_the_model(company, shopper, say):
    chat = await company.chat(shopper)
    slots = [("slot:cause", "the bath overflowed", "water"), ("slot:cost", "a grand", "1000")]

    assert "When did it happen?" in await say(
        chat, "Pay up, the bath overflowed, a grand", ("do:claim", "Pay up"), *slots
    )
    await say(
        chat, "On Valentine's, and I'm caretaker", ("slot:day", "Valentine's", "2027-02-14"), ("slot:role", "caretaker")
    )
    await chat.say("yes")

    [claim] = done(company, shopper)
    assert claim.arguments == {"cause": "water", "day": "2027-02-14", "cost": 1000, "role": "caretaker"}


async def test_the_conversation_finishes_when_the_endpoint_dies_in_the_middle_of_a_procedure(
    company, shopper, llm, say
):
    chat = await company.chat(shopper)
    asked = await say(
        chat,
        "Shift the table, we're half a dozen",
        ("do:move_booking", "", ["B-310"]),
        ("slot:guests", "half a dozen", "6"),
    )
    assert "Which day?" in asked
    llm.always["reading"] = Raw(503)

    assert "guests: 6" in await chat.say("19 March")
    await chat.say("yes")
    assert [(one.arguments["day"], one.arguments["guests"]) for one in done(company, shopper)] == [("2027-03-19", 6)]


async def test_a_request_that_waited_for_proof_is_read_again_with_the_records(company, llm):
    ana, words = company.customer(records=[MUGS, UNSENT]), "Money back for the bright thing"
    llm.reads(("do:refund", words))
    llm.next("reading", lambda request: proposals(("do:refund", words, [id_of(request.data, "Lamp")])))
    call = await company.call(ana.phone)

    assert "ORD-7003" not in await call.say(words) + llm.seen
    assert "Shall I refund 30.00 for the Lamp" in await call.enter_code()


async def test_a_question_that_waited_for_proof_survives_the_endpoint(company, ana, llm):
    llm.reads(("ask_record:order", "pine for that kettle"))
    llm.always["reading"] = Raw(503)
    call = await company.call(ana.phone)

    assert "ORD-7001" not in await call.say("I pine for that kettle")
    assert "ORD-7001" in await call.enter_code()


async def test_a_step_is_matched_to_the_article_by_id_and_is_not_advised_again(company, ana, say):
    chat, words = await company.chat(ana), "The dishwasher won't drain. I degunked the mesh thing, no luck"
    problem = ("problem", "The dishwasher won't drain", ["Clean the filter"])

    reply = await say(
        chat,
        words,
        problem,
        ("step:failed", "I degunked the mesh thing, no luck", ["Clean the filter"], "degunked the mesh thing"),
    )

    [issue] = company.issues(ana)
    assert [(step.words, step.status) for step in issue.tried] == [("degunked the mesh thing", StepStatus.FAILED)]
    assert issue.tried[0].advice.startswith("Clean the filter")
    assert issue.steps[-1].advice in reply
    assert issue.steps[-1].advice != issue.tried[0].advice


async def test_a_guide_takes_volunteered_and_corrected_answers(company, ana, llm):
    declare(
        company,
        test_guides.FILE.replace(
            "- ask: Is the power", "- slot: power\n        type: yes_no\n        ask: Is the power"
        ),
    )
    chat = await company.chat(ana)

    llm.reads(("problem", "Paper stays blank", ["g1"]), ("slot:power", "juice is flowing", "yes"))
    assert test_guides.LAMP in await chat.say("Paper stays blank though the juice is flowing")
    llm.reads(("choose", "like marmalade", "2"))
    assert "ink cartridge" in await chat.say("like marmalade")
    llm.reads(("slot:power", "it was dark all along", "no"))
    assert "another socket" in await chat.say("My mistake, it was dark all along")
    llm.next("reading", lambda request: proposals(("step:worked", "That did it", [request.data["pending"]["step"]])))
    await chat.say("That did it")

    assert company.issues(ana)[0].status is IssueStatus.RESOLVED


async def test_the_same_conversation_gives_the_same_requests_and_their_fixed_part_never_changes(company, llm):
    sent = []
    for name in ("Ana Costa", "Ana Cole"):
        llm.requests.clear()
        ana = company.customer(name, records=[MUGS, UNSENT])
        await company.told(ana, "My dishwasher does not drain", "did that, no luck", "Refund the lamp", "no", "Thanks")
        sent.append([request for request in llm.requests if request.purpose == "reading"])

    assert [request.body for request in sent[0]] == [request.body for request in sent[1]]
    assert len({(request.instructions, str(request.body["response_format"])) for request in sent[0]}) == 1
