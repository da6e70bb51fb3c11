# ruff: noqa: F811
import asyncio
import logging
from dataclasses import replace

import numpy as np
import pytest
from loguru import logger

from benchmarks.support.carrier import RATE
from memory.conversations.events import Author, Expecting, Kind
from memory.identity.visits import Proof
from tests.channels.voice.network import new_network  # noqa: F401
from tests.channels.voice.phone import Phone, Scripted, Teletype, eventually
from tests.support.company import offer

INSTALLATION = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}


@pytest.fixture
def quick_phone(new_phone, speech):
    """For tests in which it does not matter how the assistant sounds."""

    def new(**options):
        phone = new_phone(speech=replace(speech, synthesiser=Teletype()), **options)
        return Phone(phone.url, phone.company, phone.watched, speech)

    return new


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


async def test_a_caller_who_breaks_in_to_ask_for_it_again_hears_all_of_it_and_the_log_keeps_all_of_it(phone, speech):
    words = await speech.synthesiser.synthesise("Sorry, could you repeat that?", RATE)
    async with phone.call(speed=1.5) as caller:
        await caller.call.until(lambda: caller.call.played and caller.call.seconds_into_sentence > 0.1)
        await caller.call.say(words)
        heard = await caller.hears("can i help")

    assert caller.call.clears >= 1
    assert "assistant" in heard
    assert caller.record.heard == []
    assert not [event for event in caller.record.events if event.kind is Kind.AMENDED]


async def test_a_caller_who_keys_over_the_greeting_is_still_told_that_this_is_an_ai(phone):
    async with phone.call() as caller:
        await caller.call.until(lambda: not caller.call.quiet)
        await caller.call.press("0")
        heard = await caller.hears("assistant")
        heard += await caller.hears(".")

    assert caller.call.clears == 1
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


class Stalling(Teletype):
    stalls = has_stalled = False

    async def synthesise(self, *arguments):
        if self.stalls:
            self.has_stalled = True
            await asyncio.Future()
        return await super().synthesise(*arguments)


async def test_thanks_that_come_before_any_of_the_answer_do_not_cost_the_caller_that_answer(new_phone, speech):
    voice = Stalling()
    question, thanks = [
        await speech.synthesiser.synthesise(text, RATE)
        for text in ("What is your returns policy?", "Thank you so much.")
    ]
    async with new_phone(speech=replace(speech, synthesiser=voice)).call() as caller:
        await caller.greeted()
        voice.stalls = True
        await caller.call.say(question)
        await eventually(lambda: voice.has_stalled)
        voice.stalls = False
        await caller.call.say(thanks)
        await caller.call.until(lambda: "thirty days" in " ".join(map(Teletype.read, caller.call.played)))

    assert len(caller.record.heard) == 1


async def test_a_caller_who_goes_on_before_hearing_any_of_the_answer_has_one_turn(company, new_phone, speech):
    ana, voice = company.customer(), Stalling()
    first, second = [
        await speech.synthesiser.synthesise(text, RATE)
        for text in ("My dishwasher does not drain.", "I already cleaned the filter.")
    ]
    phone = new_phone(speech=replace(speech, synthesiser=voice))
    async with phone.call(ana.phone) as caller:
        await caller.greeted()
        with company.store.writing() as memory:
            visit = memory.visits.with_ticket(caller.record.line.ticket)
            memory.visits.verify(visit, memory.customers.scope(company.tenant, ana.id), Proof.CODE)
        voice.stalls = True
        await caller.call.say(first)
        await caller.reply(1)
        await caller.call.say(bytes(2 * RATE * 2) + second)
        await caller.reply(2)

    taken_back, whole = [event.text for event in phone.log(caller.record) if event.author is Author.CUSTOMER]
    assert taken_back == "…" and "drain" in whole and "filter" in whole
    (issue,) = company.issues(ana)
    assert len(issue.tried) == 1


async def test_a_code_spoken_in_two_groups_with_a_pause_arrives_whole(quick_phone, speech):
    phone = quick_phone()
    first, second = [await speech.synthesiser.synthesise(t, RATE) for t in ("Seven, three, nine.", "Five, one, seven.")]
    async with phone.call(phone.company.customer().phone) as caller:
        assert (await ask_for_a_code(caller)).expecting is Expecting.CODE
        await caller.call.say(first + bytes(2 * RATE * 3 // 2) + second)
        await caller.reply(2)

    assert caller.record.heard[1:] == ["739517"]


async def test_a_caller_with_a_withheld_number_gets_through_by_keypad(quick_phone):
    phone = quick_phone()
    ana = phone.company.customer(records=[INSTALLATION])
    async with phone.call() as caller:
        await caller.say("When is my installation?")
        assert (await caller.reply(1)).expecting is Expecting.ADDRESS
        await caller.call.press(f"09*{ana.phone[2:]}#")
        await caller.reply(2)
        _, code = await phone.company.codes.next()
        await caller.call.press(f"{code}#")
        assert (await caller.reply(3)).expecting is Expecting.YES_NO
        await caller.call.until(lambda: any("that right" in Teletype.read(audio) for audio in caller.call.played))
        await caller.call.press("2")
        await caller.reply(4)

    assert caller.record.heard[1:] == [ana.phone[2:], code, "no"]


async def test_choices_are_spoken_with_their_keys_and_one_key_answers_at_once(quick_phone):
    phone = quick_phone(key_seconds=600)
    async with phone.call() as caller:
        await caller.greeted()
        offer(phone.company, caller.record.events[0].conversation, "Which is it?", "Pairing a probe", "Is it offline?")
        await caller.call.until(lambda: any("press two" in Teletype.read(audio) for audio in caller.call.played))
        said = [Teletype.read(audio) for audio in caller.call.played[-3:]]
        await caller.call.press("2")
        await caller.reply(2)

    assert said == ["Which is it?", "For Pairing a probe press one.", "For Is it offline press two."]
    assert caller.record.heard == ["2"]


async def test_zero_reaches_a_person_also_while_a_code_is_awaited(quick_phone):
    phone = quick_phone(key_seconds=0.2)
    async with phone.call(phone.company.customer().phone) as caller:
        await ask_for_a_code(caller)
        await caller.call.press("0")
        await caller.call.until(lambda: any(event.kind is Kind.QUEUED for event in caller.record.events))

    assert caller.record.heard[1:] == ["0"]


async def test_a_caller_on_a_hissing_line_who_says_nothing_is_asked_twice_and_then_let_go(new_network):
    network = new_network(silence_seconds=0.15)
    caller = network.twilio.call()
    await caller.until(lambda: caller.stream)
    caller.stream.begin_saying(np.random.default_rng(1).normal(0, 600, 8 * RATE).astype(np.int16).tobytes())

    heard = await caller.hears("Goodbye")
    await caller.is_cut_off()

    assert heard.count("still there? How can I help?") == 2
    assert heard.count("press zero") == 1
    assert Author.CUSTOMER not in [event.author for event in network.events(caller)]


@pytest.mark.parametrize("words", ["", "Hmm."], ids=["cough", "hmm"])
async def test_a_sound_that_is_no_answer_has_the_question_put_again_without_the_long_wait(new_phone, speech, words):
    cough = np.random.default_rng(1).normal(0, 9000, RATE // 4) * np.linspace(1, 0, RATE // 4)
    hmm = await speech.synthesiser.synthesise("Um.", RATE)

    def said():
        return " ".join(map(Teletype.read, caller.call.played))

    phone = new_phone(speech=replace(speech, synthesiser=Teletype(), recogniser=Scripted(words)))
    async with phone.call() as caller:
        await caller.greeted()
        await caller.call.say(bytes(RATE) + (hmm if words else cough.astype(np.int16).tobytes()))
        await caller.call.until(lambda: "catch that. How can I help?" in said())
        await caller.call.say(bytes(RATE) + (hmm if words else cough.astype(np.int16).tobytes()))
        await caller.call.until(lambda: said().count("catch that. How can I help?") == 2)

    assert caller.record.heard == []


async def test_a_caller_with_a_rep_who_types_hears_their_last_words_before_the_line_drops(new_network, speech):
    network = new_network()
    sam = network.rep()
    caller = await network.asks_for_a_person()
    await caller.hears("in line")
    network.claim(sam, caller)
    await network.say(caller, "My order is late.", speech)
    await eventually(lambda: any("late" in event.text for event in network.events(caller)))

    def reply_and_resolve(memory, visit):
        memory.queue.say(sam, visit, "I have refunded **$20**. Have a good day.", "1")
        memory.queue.resolve(sam, visit)

    network.about(caller, reply_and_resolve, writing=True)

    assert "refunded twenty dollars" in await caller.hears("good day")
    await caller.is_cut_off()


async def test_the_line_hangs_up_after_all_of_a_goodbye_without_asking_if_the_caller_is_there(new_network, speech):
    network = new_network(silence_seconds=3)
    caller = network.twilio.call()
    await caller.hears("can I help")
    await network.say(caller, "That is all, thank you. Goodbye.", speech)

    await caller.is_cut_off()

    goodbye = [event.text for event in network.events(caller) if event.author is Author.ASSISTANT][-1]
    assert goodbye.replace(",", "").endswith(caller.heard[-1])
    assert "bye" in goodbye
    assert len(caller.streams) == 1


async def test_a_call_that_runs_too_long_is_told_so_and_ended(new_network):
    network = new_network(max_call_seconds=0.5)
    caller = network.twilio.call()

    assert "time limit" in await caller.hears("Goodbye")
    await caller.is_cut_off()
    await network.leaves_nothing(caller)


async def test_a_caller_who_hangs_up_on_the_assistant_leaves_nothing_half_done(new_network, speech):
    network = new_network()
    words = await speech.synthesiser.synthesise("My dishwasher does not drain.", RATE)
    for moment in ("at once", "in the greeting", "in mid-word", "after the last word", "in mid-entry", "after a key"):
        caller = network.twilio.call()
        await caller.until(lambda caller=caller: caller.stream)
        if moment != "at once":
            await caller.hears("Hello")
            assert await network.tasks()
        await caller.stream.say(
            {"in mid-word": words[: len(words) // 4 * 2], "after the last word": words}.get(moment, b"")
        )
        await caller.press({"in mid-entry": "12", "after a key": "0"}.get(moment, ""))
        caller.hang_up()

        await network.leaves_nothing(caller)
        kinds = [event.kind for event in network.events(caller)]
        assert kinds[-1] is Kind.ENDED, moment
        assert (Kind.QUEUED in kinds) == (moment == "after a key"), moment


async def test_nothing_that_a_caller_says_or_keys_reaches_a_log(quick_phone, capfd, caplog):
    phone = quick_phone()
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
        async def synthesise(self, sentence, rate, *manner):
            raise ValueError(sentence)

    async with new_phone(speech=replace(speech, synthesiser=Failing())).call() as caller:
        await caller.call.until(lambda: caller.call.closed)

    await eventually(lambda: caller.record.ended)
    written = "".join(capfd.readouterr())
    assert caller.call.socket.close_code == 1011
    assert "ValueError" in written
    assert "Hello" not in written


async def test_only_sentences_that_are_the_same_for_everyone_are_kept_between_calls(new_network, speech):
    synthesised = []

    class Counting:
        async def synthesise(self, sentence, rate, *manner):
            synthesised.append(sentence)
            return b""

    network = new_network(processes=0)
    network.start_process(replace(speech, synthesiser=Counting()))
    sam = network.rep()
    for _ in range(2):
        caller = network.twilio.call()
        await caller.until(lambda caller=caller: len(caller.heard) == 3)
        await caller.press("0")
        await caller.until(lambda caller=caller: network.handover(caller))
        network.claim(sam, caller)
        network.about(caller, lambda memory, visit: memory.queue.say(sam, visit, "Hello Ana.", "1"), writing=True)
        network.about(caller, lambda memory, visit: memory.queue.resolve(sam, visit), writing=True)
        await caller.is_cut_off()

    assert synthesised.count("Hello Ana.") == 2
    assert sum("Acme" in sentence for sentence in synthesised) == 1
