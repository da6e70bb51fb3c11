"""An action or an erasure needs a plain yes, and only a plain no drops it."""

import pytest

from memory.conversations.events import Channel
from tests.app.worker.test_actions import KETTLE, REFUND, statuses
from tests.support.calls import Call

FORGET = "Please forget everything about me"
SIDE_QUESTION = "How long do I have to return an item?"


@pytest.fixture
async def ana(company):
    ana = company.customer(records=[KETTLE])
    await company.told(ana, "Please call me Annie")
    return ana


async def asked(company, ana, wish, channel=Channel.PHONE):
    talk = await company.chat(ana, channel)
    talk = Call(talk) if channel is Channel.PHONE else talk
    assert "Shall I" in await talk.say(wish)
    return talk


def is_done(company, ana):
    return bool(statuses(company, ana)) or not company.facts(ana)


@pytest.mark.parametrize("doubt", ["Sure?", "ok??", "Yes, what weight?", "Yes, will my warranty still count?"])
async def test_a_yes_with_a_question_erases_nothing(company, ana, doubt):
    chat = await asked(company, ana, FORGET, Channel.CHAT)

    await chat.say(doubt)

    assert not is_done(company, ana)
    await chat.say("yes")
    assert is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        (REFUND, "Yes the weather"),
        (REFUND, "Yeah bought weight."),
        (FORGET, "Yes, the weather."),
        (FORGET, "yes I'm moving abroad anyway"),
    ],
)
async def test_a_callers_yes_with_stray_words_is_asked_for_again(company, ana, wish, answer):
    call = await asked(company, ana, wish)

    assert "a yes or a no?" in await call.say(answer)
    assert not is_done(company, ana)
    await call.say("Yes.")
    assert is_done(company, ana)


@pytest.mark.parametrize("wish", [REFUND, FORGET])
async def test_a_caller_who_always_adds_a_word_of_their_own_is_asked_only_once_more(company, ana, wish):
    call = await asked(company, ana, wish)

    assert "a yes or a no?" in await call.say("Yes, go ahead, chief.")
    await call.say("Yes, go ahead, chief.")

    assert is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        (REFUND, "Yes please, go ahead and refund it, thanks love"),
        (REFUND, "Yes, that would be brilliant, cheers mate."),
        (REFUND, "Yes, the kettle, that's right."),
        (REFUND, "Yeah, no problem."),
        (REFUND, "Yes please, I've been waiting for weeks."),
        (FORGET, "Yes, I'm absolutely positive, thank you."),
        (FORGET, "Yes, I understand that it can't be undone."),
    ],
)
async def test_an_emphatic_yes_stands_at_once(company, ana, wish, answer):
    call = await asked(company, ana, wish)

    await call.say(answer)

    assert is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        (FORGET, "yes, I'm sure. I don't want you keeping anything"),
        (FORGET, "Yes, just get rid of it."),
        (REFUND, "yes, I don't need it any more"),
    ],
)
async def test_a_yes_beside_words_that_sound_like_a_no_is_never_taken_for_a_no(company, ana, wish, answer):
    chat = await asked(company, ana, wish, Channel.CHAT)

    reply = await chat.say(answer)

    if not is_done(company, ana):
        assert reply == "Sorry, was that a yes or a no?"
        await chat.say("yes")
    assert is_done(company, ana)


@pytest.mark.parametrize("answer", ["yes, actually no", "no", "maybe", "yes, just forget my name and nothing else"])
async def test_an_erasure_that_is_turned_down_or_narrowed_is_not_put_again(company, ana, answer):
    chat = await asked(company, ana, FORGET, Channel.CHAT)

    replies = [await chat.say(answer), await chat.say("no"), await chat.say(SIDE_QUESTION)]

    assert "go ahead" not in " ".join(replies) and not is_done(company, ana)


@pytest.mark.parametrize("wish", [REFUND, FORGET])
@pytest.mark.parametrize(
    ("channel", "answers"),
    [
        (Channel.CHAT, ["yeah, don't", "yeah don't do it"]),
        (Channel.PHONE, ["Yeah, I don't want that.", "Yeah, not today."]),
        (Channel.PHONE, ["Yes, I changed my mind.", "Yes, I might."]),
    ],
)
async def test_whoever_hedges_twice_has_declined(company, ana, wish, channel, answers):
    talk = await asked(company, ana, wish, channel)

    *_, reply = [await talk.say(answer) for answer in answers]

    assert "a yes or a no" not in reply and not is_done(company, ana)
    await talk.say("Yes.")
    assert not is_done(company, ana)


@pytest.mark.parametrize("channel", [Channel.CHAT, Channel.PHONE])
@pytest.mark.parametrize("answer", ["Yes, just my email.", "Yes, my email.", "Yes, just the conversations."])
async def test_a_yes_to_part_of_an_erasure_never_erases_it_all(company, ana, channel, answer):
    talk = await asked(company, ana, FORGET, channel)

    replies = [await talk.say(answer), await talk.say("yes please, my email address")]

    assert "a yes or a no" not in " ".join(replies) and not is_done(company, ana)


@pytest.mark.parametrize(
    "words", [f"Don't delete anything. {SIDE_QUESTION}", "Please keep my data", "bye", "Forget my shoe size"]
)
async def test_an_erasure_waits_through_nothing_but_side_questions(company, ana, words):
    chat = await asked(company, ana, FORGET, Channel.CHAT)

    replies = [await chat.say(words), await chat.say(SIDE_QUESTION), await chat.say("yes")]

    assert "go ahead" not in " ".join(replies) and not is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        (FORGET, "okay, where is my order?"),
        (FORGET, "please doe knot"),
        (REFUND, f"ok. {SIDE_QUESTION}"),
        (REFUND, "fine, after I have spoken to my wife"),
    ],
)
async def test_a_mere_ok_in_front_of_something_else_is_no_consent(company, ana, wish, answer):
    chat = await asked(company, ana, wish, Channel.CHAT)

    await chat.say(answer)

    assert not is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "answers"),
    [
        (REFUND, ["yes, after I have spoken to my wife", "Yes, go ahead, I never used it."]),
        (REFUND, ["Yes please. When I opened it the lid was cracked."]),
        (FORGET, ["Yes, delete it all. I just don't want to be on file."]),
        (FORGET, ["Will I not lose my orders?", "yes"]),
    ],
)
async def test_a_reason_or_a_question_is_not_held_against_a_yes(company, ana, wish, answers):
    chat = await asked(company, ana, wish, Channel.CHAT)

    for answer in answers:
        assert not is_done(company, ana)
        await chat.say(answer)

    assert is_done(company, ana)


async def test_thanks_for_a_side_answer_erase_nothing(company, ana):
    chat = await asked(company, ana, FORGET, Channel.CHAT)
    await chat.say(SIDE_QUESTION)

    await chat.say("ok thanks")
    await chat.say("ok thanks")

    assert not is_done(company, ana)


async def test_an_erasure_is_read_back_anew_when_its_second_asking_is_cut_off(company, ana):
    call = await asked(company, ana, FORGET)
    await call.say("Yes, the weather.")
    await call.cut_off()

    assert "It can't be undone" in await call.say("Yes.")
    assert not is_done(company, ana)


@pytest.mark.parametrize(
    ("wish", "again"), [(FORGET, "Shall I go ahead?"), ("Forget my preferred name", "you asked me to forget?")]
)
@pytest.mark.parametrize("lead_in", ["", "Yes. "])
async def test_a_side_question_is_answered_and_the_erasure_is_put_again(company, ana, wish, again, lead_in):
    chat = await asked(company, ana, wish, Channel.CHAT)

    reply = await chat.say(f"{lead_in}{SIDE_QUESTION}")

    assert "30 days" in reply and reply.endswith(again) and not is_done(company, ana)
    await chat.say("yes")
    assert is_done(company, ana)


async def test_a_yes_that_names_another_order_has_that_one_read_back(company):
    ana = company.customer(records=[KETTLE, {**KETTLE, "id": "A-102", "item": "mattress covers"}])
    call = await asked(company, ana, REFUND)

    assert (await call.say("Yes, the mattress covers.")).endswith("A-102 (the mattress covers)?")
    assert statuses(company, ana) == []
