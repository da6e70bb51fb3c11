import asyncio
import gc
import logging
from dataclasses import replace

import numpy as np
import pytest
from loguru import logger

from benchmarks._carrier import RATE
from channels.voice.options import Prompts
from memory.conversations.events import Author, Expecting, Kind
from tests.channels.voice.phone import eventually

INSTALLATION = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}


async def ask_for_a_code(caller):
    await caller.say("What is the status of my order?")
    return await caller.reply(1)


async def test_a_caller_who_talks_over_a_message_stops_it_and_the_log_keeps_only_what_they_heard(phone, speech):
    words = await speech.synthesiser.synthesise("I would like to speak to a person.", RATE)
    async with phone.call() as caller:
        await caller.greeted()
        played = len(caller.call.played)
        await caller.say("Are you a real person?")
        reply = await caller.reply(1)
        await caller.call.until(lambda: len(caller.call.played) > played and caller.call.seconds_into_sentence > 0.5)
        await caller.call.say(words)
        await caller.reply(2)

    (cut,) = [event for event in caller.record.events if event.kind is Kind.AMENDED]
    heard = cut.text.removesuffix("…")
    assert caller.call.clears == 1
    assert cut.amends == reply.seq
    assert reply.text.startswith(heard)
    assert reply.text.index(".") < len(heard) < len(reply.text) - 20


async def test_a_caller_who_keys_over_the_greeting_is_still_told_that_this_is_an_ai(phone):
    async with phone.call() as caller:
        await caller.call.until(lambda: not caller.call.quiet)
        await caller.call.press("0")
        heard = await caller.hears("stay on the line")

    assert caller.call.clears == 1
    assert "assistant" in heard
    assert "how can i help" not in heard


async def test_a_murmur_over_a_message_is_no_turn_and_the_message_is_said_to_its_end(phone, speech):
    murmur = await speech.synthesiser.synthesise("Okay.", RATE)
    async with phone.call(speed=1.5) as caller:
        await caller.call.until(lambda: caller.call.played and caller.call.seconds_into_sentence > 0.1)
        await caller.call.say(murmur)
        await caller.hears("can i help")
        assert caller.call.clears == 1

    assert caller.record.heard == []
    assert not [event for event in caller.record.events if event.kind is Kind.AMENDED]


async def test_a_code_spoken_in_two_groups_with_a_pause_arrives_whole(phone, speech):
    first, second = [await speech.synthesiser.synthesise(t, RATE) for t in ("Seven, three, nine.", "Five, one, seven.")]
    async with phone.call(phone.company.customer().phone) as caller:
        assert (await ask_for_a_code(caller)).expecting is Expecting.CODE
        await caller.call.say(first + bytes(2 * RATE * 3 // 2) + second)
        await caller.reply(2)

    assert caller.record.heard[1:] == ["739517"]


async def test_a_caller_with_a_withheld_number_gets_through_by_keypad(phone):
    ana = phone.company.customer(records=[INSTALLATION])
    async with phone.call() as caller:
        await caller.say("When is my installation?")
        assert (await caller.reply(1)).expecting is Expecting.ADDRESS
        await caller.call.press(f"09*{ana.phone[2:]}#")
        await caller.reply(2)
        _, code = await phone.company.codes.next()
        await caller.call.press(f"{code}#")
        assert (await caller.reply(3)).expecting is Expecting.YES_NO
        await caller.hears("that right")
        await caller.call.press("2")
        await caller.reply(4)

    assert caller.record.heard[1:] == [ana.phone[2:], code, "no"]


async def test_zero_reaches_a_person_also_while_a_code_is_awaited(new_phone):
    phone = new_phone(key_seconds=0.2)
    async with phone.call(phone.company.customer().phone) as caller:
        await ask_for_a_code(caller)
        await caller.call.press("0")
        await caller.call.until(lambda: any(event.kind is Kind.QUEUED for event in caller.record.events))

    assert caller.record.heard[1:] == ["0"]


async def test_a_caller_on_a_hissing_line_who_says_nothing_is_asked_twice_and_then_let_go(new_phone):
    phone = new_phone(silence_seconds=0.1, prompts=Prompts(gone_quiet="Goodbye for now."))
    hiss = np.random.default_rng(1).normal(0, 600, 8 * RATE).astype(np.int16).tobytes()
    async with phone.call() as caller:
        await caller.call.say(hiss)
        heard = await caller.hears("for now")
        await caller.call.until(lambda: caller.call.closed)

    assert heard.count("still there") == 2
    assert caller.record.heard == []
    assert caller.call.socket.close_code == 1000


async def test_a_caller_waits_in_peace_for_a_rep_and_hears_their_last_words_before_the_line_drops(new_phone):
    phone = new_phone(silence_seconds=0.3)
    desk, sam = phone.company.product.desk, phone.company.rep()
    async with phone.call() as caller:
        await caller.call.press("0")
        await caller.hears("stay on the line")
        await caller.call.say(bytes(2 * RATE * 5))
        conversation = caller.record.line.conversation
        await desk.claim(sam, conversation)
        await caller.say("My order is late.")
        await caller.call.until(lambda: len(caller.record.heard) == 2)
        await desk.say(sam, conversation, "I have refunded **$20**. Have a good day.", "1")
        await desk.finish(sam, conversation)
        heard = await caller.hears("good day")
        await caller.call.until(lambda: caller.call.closed)

    assert "$20" in heard
    assert "still there" not in " ".join(caller.transcript)
    assert "late" in caller.record.messages(Author.CUSTOMER)[-1].text


async def test_the_line_hangs_up_after_a_goodbye_without_asking_if_the_caller_is_still_there(new_phone):
    phone = new_phone(silence_seconds=2)
    async with phone.call() as caller:
        await caller.say("That is all, thank you. Goodbye.")
        await caller.call.until(lambda: caller.call.closed)
        heard = await caller.hears("bye")

    assert "still there" not in heard
    assert len(caller.call.played) == len(caller.transcript)


async def test_a_call_that_runs_too_long_is_told_so_and_ended(new_phone):
    async with new_phone(max_call_seconds=0.5, prompts=Prompts(too_long="Your time is up.")).call() as caller:
        await caller.hears("time is up")
        await caller.call.until(lambda: caller.call.closed)

    await eventually(lambda: caller.record.ended)


@pytest.mark.parametrize("moment", ["at once", "in the greeting", "in mid-word", "in mid-entry", "after a key"])
async def test_a_caller_who_hangs_up_ends_the_conversation_and_leaves_no_task(phone, speech, moment):
    def tasks_of_calls():
        tasks = [task for task in gc.get_objects() if type(task) is asyncio.Task and not task.done()]
        files = [task.get_coro().cr_code.co_filename for task in tasks if hasattr(task.get_coro(), "cr_code")]
        return [file for file in files if "pipecat" in file or ("channels/voice" in file and "tests" not in file)]

    async with phone.call() as caller:
        if moment != "at once":
            await caller.call.until(lambda: not caller.call.quiet)
            assert tasks_of_calls()
        if moment == "in mid-word":
            await caller.say("My dishwasher")
        await caller.call.press({"in mid-entry": "12", "after a key": "0"}.get(moment, ""))

    await eventually(lambda: caller.record.ended)
    assert not tasks_of_calls()
    kinds = [event.kind for event in phone.log(caller.record)]
    assert kinds[-1] is Kind.ENDED
    assert (Kind.QUEUED in kinds) == (moment == "after a key")


async def test_nothing_that_a_caller_says_or_keys_reaches_a_log(phone, capfd, caplog):
    caplog.set_level(logging.DEBUG)
    lines = []
    sink = logger.add(lines.append, level="TRACE")
    try:
        async with phone.call() as caller:
            await caller.call.press("86753#")
            await caller.reply(1)
            await caller.say("The dishwasher is leaking.")
            await caller.reply(2)
        await eventually(lambda: caller.record.ended)
    finally:
        logger.remove(sink)

    written = "".join([*lines, *capfd.readouterr(), caplog.text])
    assert "leaking" in caller.record.heard[1]
    assert not lines
    assert "86753" not in written
    assert "leaking" not in written
    assert "assistant for" not in written


async def test_when_speech_fails_the_call_is_ended_and_the_log_says_where_but_not_what(new_phone, speech, capfd):
    class Failing:
        async def synthesise(self, sentence, rate):
            raise ValueError(sentence)

    async with new_phone(speech=replace(speech, synthesiser=Failing())).call() as caller:
        await caller.call.until(lambda: caller.call.closed)

    await eventually(lambda: caller.record.ended)
    written = "".join(capfd.readouterr())
    assert caller.call.socket.close_code == 1011
    assert "ValueError" in written
    assert "Hello" not in written


async def test_only_sentences_that_are_the_same_for_everyone_are_kept_between_calls(new_phone, speech):
    synthesised = []

    class Counting:
        async def synthesise(self, sentence, rate):
            synthesised.append(sentence)
            return await speech.synthesiser.synthesise("", rate)

    phone = new_phone(speech=replace(speech, synthesiser=Counting()))
    desk, sam = phone.company.product.desk, phone.company.rep()
    for _ in range(2):
        async with phone.call() as caller:
            await caller.greeted()
            await caller.call.press("0")
            await caller.reply(1)
            await desk.claim(sam, caller.record.line.conversation)
            await desk.say(sam, caller.record.line.conversation, "Hello Ana.", "1")
            await desk.finish(sam, caller.record.line.conversation)
            await caller.call.until(lambda: caller.call.closed)

    assert synthesised.count("Hello Ana.") == 2
    assert sum("Acme" in sentence for sentence in synthesised) == 1
