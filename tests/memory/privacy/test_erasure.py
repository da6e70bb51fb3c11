import json
import random
import sqlite3
from contextlib import closing
from dataclasses import asdict
from datetime import timedelta

import pytest

from memory.conversations.events import Channel
from memory.facts.facts import Writer
from memory.identity.customers import Origin
from memory.issues.status import StepStatus
from memory.kit.errors import NotFound
from memory.privacy import purge
from memory.privacy.quoted_copies import QuotedCopies
from memory.privacy.self_service import erase_own
from memory.records.actions import ActionStatus
from memory.records.records import Instruction
from tests.support.traces import traces

NOTE = "Please leave my deliveries behind the quokka statue."
PROBLEM = "My wombat dishwasher does not drain."


def keep(company, person, field, value):
    return company.write(person, lambda memory, scope: memory.facts.replace(scope, field, value, author=Writer.STAFF))


def erase(company, person, how):
    receipt = company.write(person, lambda memory, scope: how(memory.erasure, scope))
    company.store.purge()
    return company.read(person, lambda memory, scope: memory.erasure.receipt(scope, receipt.id))


def everything(erasure, scope):
    return erasure.everything(scope, card=False)


def left(company, *words):
    return traces(company.application.settings, *words)


def export(company, person):
    return json.dumps(company.read(person, lambda memory, scope: memory.export.of(scope)))


def link(company, one, other):
    def merge(memory, scope):
        theirs = memory.customers.scope(company.tenant, other.id)
        return memory.customers.link(scope, theirs, decided_by="Sam", reason="The same person.")

    return company.write(one, merge)


@pytest.mark.both_databases
async def test_erasing_everything_leaves_no_word_in_any_file_and_spares_others(company):
    ana, bo = company.customer(), company.customer("Bo Lind")
    await company.told(ana, NOTE, PROBLEM, "I want to talk to a person.")
    await company.told(bo, "My numbat dishwasher does not drain.")
    # On PostgreSQL this also gathers the planner's statistics, which sample the words.
    company.store.purge()
    assert len({trace.partition(":")[0] for trace in left(company, "quokka", "wombat")}) == 2

    receipt = erase(company, ana, everything)

    assert not left(company, "quokka", "wombat")
    assert "numbat" in export(company, bo)
    assert {"messages", "facts", "issues", "summaries", "embeddings", "trail entries"} < set(receipt.removed)
    assert receipt.removed["handovers and briefs"] == 1
    assert receipt.asked_at <= receipt.erased_at <= receipt.done_at
    assert not any(detail in str(asdict(receipt)) for detail in (ana.id, ana.key, ana.name, ana.email))
    assert ("write-ahead log" in str(receipt.remains)) != company.store.database.is_sqlite


@pytest.mark.both_databases
async def test_erasing_the_only_customer_leaves_no_sample_in_the_planners_statistics(company):
    ana = company.customer("Ana Zebedee")
    for _ in range(2):
        await company.told(ana, PROBLEM)
    company.store.purge()
    assert left(company, "wombat")

    erase(company, ana, lambda erasure, scope: erasure.everything(scope, card=True))

    assert not left(company, "wombat", "Zebedee", ana.phone)


def test_rows_that_moved_between_pages_leave_no_copy_behind(company):
    """Rows grow when they are embedded, and SQLite's secure_delete does not clear the place that they move from."""
    people, chance = [company.customer(f"Person {number}") for number in range(12)], random.Random(1)
    with company.store.writing() as memory:
        scopes = [memory.customers.scope(company.tenant, person.id) for person in people]
        for _ in range(400):
            whose = chance.randrange(len(people))
            memory.index.put(scopes[whose], "msg", "message", f"word{whose}x " * chance.randrange(1, 9), at=memory.now)
        vector = company.store.embedder.embed("a")
        for entry in chance.sample(sorted(memory.index.unembedded(400), key=lambda entry: entry.text), 400):
            memory.index.set_vectors([entry], [vector], "model")

    for person in people[::2]:
        company.write(person, lambda memory, scope: everything(memory.erasure, scope))
    company.store.purge()

    assert left(company, "word1x")
    assert not left(company, *(f"word{number}x" for number in range(0, 12, 2)))


@pytest.mark.sqlite_only
async def test_a_large_database_is_rewritten_at_night_and_the_receipt_says_so_until_then(company, monkeypatch):
    monkeypatch.setattr(purge, "REWRITTEN_FOR_A_RECEIPT_BYTES", 1)
    ana = company.customer()
    await company.told(ana, PROBLEM)

    receipt = erase(company, ana, everything)
    await company.later(hours=18)

    assert receipt.done_at is None
    assert company.read(ana, lambda memory, scope: memory.erasure.receipt(scope, receipt.id)).done_at.hour == 3
    assert not left(company, "wombat")


@pytest.mark.sqlite_only
async def test_a_receipt_is_not_done_while_a_reader_holds_the_old_pages(company):
    ana = company.customer()
    chat = await company.chat(ana)
    await chat.say(PROBLEM)

    with closing(sqlite3.connect(company.store.database.engine.url.database, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM message")
        receipt = await company.application.self_service.delete_everything(chat.line.ticket)
    await company.later(seconds=1)

    assert receipt.done_at is None
    assert company.read(ana, lambda memory, scope: memory.erasure.receipt(scope, receipt.id)).done_at
    assert not left(company, "wombat")


@pytest.mark.both_databases
async def test_erasing_a_field_takes_its_history_and_echoes_and_keeps_the_rest(company):
    ana = company.customer()
    keep(company, ana, "delivery_note", "Under the bilby bench")
    await company.told(ana, NOTE, "What is my delivery note?", PROBLEM)
    company.write(ana, lambda m, s: m.commitments.make(s, "A hose goes to the quokka statue", owed_by="Sam", due=None))

    erase(company, ana, lambda erasure, scope: erasure.field(scope, "delivery_note"))
    await company.application.worker.embed()

    assert not left(company, "quokka", "statue", "bilby")
    assert "wombat" in company.issues(ana)[0].title
    found = company.read(ana, lambda memory, scope: memory.recall.search(scope, "hose", kinds=["commitment"]))
    assert [item.text for item in found] == ["A hose goes to the [removed]"]


async def test_erasing_one_fact_does_not_mangle_another_that_shares_a_word(company):
    ana = company.customer()
    kept = {"timezone": "Europe/Lisbon", "role": "Buyer for Lisbon"}
    for field, value in {**kept, "delivery_note": "Use the door of the Lisbon office"}.items():
        keep(company, ana, field, value)

    erase(company, ana, lambda erasure, scope: erasure.field(scope, "delivery_note"))

    assert company.facts(ana) == kept


@pytest.mark.parametrize(
    ("value", "text", "cut"),
    [
        ("behind the purple garden shed", "It is by the purple garden shed.", "It is by the [removed]."),
        ("Will", "We will call you, Will.", "We will call you, [removed]."),
        ("O'Brien", "Thank you, Ms O’Brien, at 5 o'clock.", "Thank you, Ms [removed], at 5 o'clock."),
        ("玄関前", "荷物は玄関前に置きます", "荷物は[removed]に置きます"),
        ("Sam", "The same sample.", "The same sample."),
        ("removed", "It was [removed].", "It was [removed]."),
    ],
)
def test_an_echo_is_cut_whole_and_nothing_else_is(value, text, cut):
    assert QuotedCopies([value]).cut_from(text) == cut
    assert QuotedCopies([value]).found_in(text) == (cut != text)


async def test_erasing_a_promise_blanks_where_it_was_repeated(company):
    ana = company.customer()
    promise = company.write(ana, lambda m, s: m.commitments.make(s, "Send a quokka calendar", owed_by="Sam", due=None))
    await company.told(ana, "Your colleague said he would send a quokka calendar.", PROBLEM)

    erase(company, ana, lambda erasure, scope: erasure.items(scope, [promise.id]))

    assert not left(company, "quokka")
    assert company.issues(ana)


async def test_erasing_a_conversation_takes_its_words_out_of_an_issue_that_began_in_another(company):
    ana = company.customer()
    await company.told(ana, PROBLEM)
    (issue,), chat = company.issues(ana), await company.chat(ana)
    await chat.say("I poured bilby vinegar down it.")
    await chat.end()
    said = next(event for event in chat.events if "bilby" in event.text)

    def close(memory, scope):
        step = memory.issues.note_step(scope, issue, StepStatus.ATTEMPTED, source=said.id, words="poured bilby vinegar")
        memory.issues.note_step(scope, issue, StepStatus.WORKED, source=issue.source, same_as=step)
        memory.issues.resolve(scope, issue, "I poured bilby vinegar down it")

    company.write(ana, close)

    erase(company, ana, lambda erasure, scope: erasure.conversation(scope, chat.line.conversation))

    assert not left(company, "bilby")
    assert company.issues(ana)[0].title == issue.title
    assert chat.line.conversation not in company.read(ana, lambda memory, scope: memory.visits.of_customer(scope))


async def test_a_summary_can_be_erased_after_its_transcript_has_expired(company):
    ana = company.customer()
    await company.told(ana, "Do you sell quokka calendars?")
    await company.later(days=200)
    (summary,) = company.read(ana, lambda memory, scope: memory.summaries.of(scope))

    erase(company, ana, lambda erasure, scope: erasure.conversation(scope, summary.conversation))

    assert not left(company, "quokka")


async def test_nobody_erases_what_is_anothers(company):
    ana, bo = company.customer(account="globex"), company.customer("Bo Lind", account="globex")
    await company.told(ana, NOTE, PROBLEM)
    before = export(company, ana)
    ids = [row["id"] for table in ("message", "fact", "issue", "conversation") for row in json.loads(before)[table]]

    with pytest.raises(NotFound):
        erase(company, bo, lambda erasure, scope: erasure.items(scope, ids))

    assert export(company, ana) == before


async def test_a_shared_fact_goes_with_its_author_from_teammates_transcripts_too(company):
    ana, bo = company.customer(account="globex"), company.customer("Bo Lind", account="globex")
    keep(company, ana, "product", "Quokka Pro")
    keep(company, bo, "product_version", "4.2")
    assert "Quokka Pro" in await company.told(bo, "What do you know about me?")

    erase(company, ana, everything)

    assert not left(company, "quokka")
    assert company.facts(bo) == company.facts(ana) == {"product_version": "4.2"}


async def test_an_erasure_covers_every_linked_record(company):
    ana, twin = company.customer(), company.customer("Anna Zebedee")
    await company.told(twin, NOTE)
    link(company, ana, twin)

    erase(company, ana, lambda erasure, scope: erasure.everything(scope, card=True))

    assert not left(company, "quokka", "Zebedee", twin.phone, ana.email)


async def test_undoing_a_merge_takes_each_persons_words_out_of_the_others_record(company):
    ana, bo = company.customer(account="globex"), company.customer("Bo Lind")
    await company.told(ana, NOTE, PROBLEM)
    keep(company, ana, "product", "Bilby Pro")
    merge = link(company, ana, bo)
    await company.told(bo, "What do you know about me?", "The dishwasher still does not drain.", "Call me Bobo.")
    assert "quokka" in export(company, bo)

    company.write(bo, lambda memory, scope: memory.erasure.unlink(scope, merge.id, decided_by="Sam"))

    assert not [word for word in ("quokka", "wombat", "Bilby") if word in export(company, bo)]
    assert company.facts(bo) == {"preferred_name": "Bobo"}
    assert "wombat" in company.issues(ana)[0].title


async def test_a_customer_cannot_erase_the_companys_card_through_a_record_of_their_own(company):
    ana = company.customer()
    with company.store.writing() as memory:
        own = memory.customers.put(company.tenant, "web-7", "Ana", origin=Origin.SITE_TOKEN)
        assert erase_own(memory, own).extent == "memory_and_card"
        own = memory.customers.put(company.tenant, "web-7", "Ana", origin=Origin.SITE_TOKEN)
        memory.customers.link(own, memory.customers.scope(company.tenant, ana.id), decided_by="Ana", reason="Proved.")

        assert erase_own(memory, memory.customers.known_as(company.tenant, "web-7")).extent == "memory"


async def test_an_open_chat_is_told_to_blank_what_it_shows_and_goes_on(company):
    chat = await company.chat(company.customer())
    await chat.say(NOTE)
    shown = {event.seq for event in chat.events if event.text}

    await company.application.self_service.delete_everything(chat.line.ticket)

    assert {event.amends for event in chat.events if event.kind == "amended" and not event.text} == shown
    assert await chat.say(PROBLEM)
    await company.purged()
    assert not left(company, "quokka")


@pytest.mark.both_databases
async def test_a_turn_a_summary_and_an_embedding_that_finish_late_bring_nothing_back(company):
    ana = company.customer()
    ended, going_on = await company.chat(ana), await company.chat(ana)
    await ended.say(PROBLEM)
    keep(company, ana, "role", "Bilby keeper")
    with company.store.writing() as memory:
        memory.log.end(memory.visits.with_ticket(ended.line.ticket))
        memory.log.hear(memory.visits.with_ticket(going_on.line.ticket), NOTE, "unanswered")
        (being_embedded,) = memory.index.unembedded(10)

    erase(company, ana, everything)
    with company.store.writing() as memory:
        memory.index.set_vectors([being_embedded], company.store.embedder.embed_all([being_embedded.text]), "model")
    await company.application.assistant.hear(going_on.line, NOTE, "unanswered")
    await company.later(minutes=1)

    assert not left(company, "quokka", "wombat", "bilby")


async def test_a_call_from_their_own_number_goes_too_but_not_one_from_a_shared_number(company):
    ana = company.customer()
    bo, _ = company.customer("Bo Lind", phone="+12025550199"), company.customer("Cy Lind", phone="+12025550199")
    for person, words in ((ana, PROBLEM), (bo, "My numbat dishwasher does not drain.")):
        call = await company.call(person.phone)
        await call.say(words)
        await call.end()

        erase(company, person, everything)

    assert not left(company, "wombat")
    assert left(company, "numbat")


async def test_what_is_said_while_memory_is_off_goes_when_the_conversation_ends(company):
    ana = company.customer()
    keep(company, ana, "role", "Vet")
    company.write(ana, lambda memory, scope: memory.customers.switch_memory(scope, on=False))

    await company.told(ana, NOTE, PROBLEM)
    await company.later(days=1)

    assert not left(company, "quokka", "wombat")
    assert company.facts(ana) == {"role": "Vet"}


async def test_what_is_said_after_the_card_was_erased_does_not_stay_without_an_owner(company):
    ana = company.customer()
    chat = await company.chat(ana, Channel.CHAT)
    erase(company, ana, lambda erasure, scope: erasure.everything(scope, card=True))
    await chat.say(PROBLEM)
    await chat.end()

    await company.later(days=2)
    await company.purged()

    assert not left(company, "wombat")


async def test_forgetting_a_request_keeps_its_action_going_without_the_words(company):
    ana = company.customer()
    chat = await company.chat(ana)
    said = await company.application.assistant.hear(chat.line, "Hello, quokka fan here.", "1")
    await company.application.assistant.settled()

    def ask(memory, scope):
        action = memory.actions.propose(scope, Instruction("", "open_task", None, None, said.text), said)
        memory.actions.confirm(scope, action, needs_approval=False)

    company.write(ana, ask)
    erase(company, ana, lambda erasure, scope: erasure.items(scope, [said.id]))

    assert [a.status for a in company.read(ana, lambda m, scope: m.actions.all(scope))] == [ActionStatus.QUEUED]
    assert not left(company, "quokka")


async def test_an_erasure_that_cannot_be_journalled_does_not_happen(company):
    ana = company.customer()
    keep(company, ana, "role", "Vet")
    company.store.journal.path.mkdir()

    with pytest.raises(IsADirectoryError):
        erase(company, ana, everything)

    assert company.facts(ana) == {"role": "Vet"}


async def test_an_export_holds_all_of_a_customers_data_and_why_and_nobody_elses(company):
    order = {"kind": "order", "id": "A-100", "item": "kettle"}
    ana = company.customer(account="globex", phone="+12025550199", records=[order])
    bo = company.customer("Bo Lind", account="globex", phone="+12025550199")
    await company.told(ana, NOTE, PROBLEM)
    await company.told(bo, "My numbat dishwasher does not drain.")
    company.clock.advance(timedelta(1))

    copy = json.loads(text := export(company, ana))

    assert [m["text"] for m in copy["message"] if m["author"] == "customer"] == [NOTE, PROBLEM]
    assert (copy["record"][0]["body"], copy["customer"][0]["name"]) == (order, ana.name)
    assert all(copy[table] for table in ("fact", "issue", "step", "summary_line", "address"))
    assert copy["fields"]["delivery_note"]["purpose"]
    assert not [word for word in ("numbat", "Lind", bo.id) if word in text]
