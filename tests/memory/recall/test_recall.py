from datetime import date, timedelta

import pytest
from sqlalchemy import event

from memory.conversations.events import Channel
from memory.facts.facts import Writer
from memory.identity.visits import Proof
from memory.kit.errors import Refused
from memory.recall.index import ItemKind
from memory.recall.periods import Period, take_period
from memory.recall.search import CHARS_PER_TOKEN, MAX_QUERY_CHARS

ROUTER = "My router shows error E4417"


def log(company, person, *turns, embed=True):
    """Log one conversation, in which a turn is the customer's words or a pair of a rep's name and words."""

    def write(memory, scope):
        visit = memory.visits.start(company.tenant, Channel.CHAT, policy_version=0)
        visit = memory.visits.join(memory.visits.verify(visit, scope, Proof.VOUCHED))
        events = [
            memory.log.hear(visit, turn, str(key))
            if isinstance(turn, str)
            else memory.log.hear_rep(visit, *turn, str(key))
            for key, turn in enumerate(turns)
        ]
        for said in events:
            memory.log.make_searchable(visit, said)
        return events

    events = company.write(person, write)
    if embed:
        company.store.embed_waiting()
    return events


def state(company, person, field, value, source=None):
    company.write(person, lambda m, scope: m.facts.replace(scope, field, value, author=Writer.CUSTOMER, source=source))
    company.store.embed_waiting()


def search(company, person, query, **options):
    return company.read(person, lambda memory, scope: memory.recall.search(scope, query, **options))


def texts(company, person, query, **options):
    return [item.text for item in search(company, person, query, **options)]


@pytest.fixture
def ana(company):
    return company.customer()


@pytest.mark.both_databases
def test_an_answer_comes_with_its_date_and_source(company, ana):
    said, *_ = log(company, ana, ROUTER, "I work nights", "ok thanks")
    company.clock.advance(timedelta(days=3))

    best = search(company, ana, "what error code did I give you?")[0]

    assert (best.text, best.kind, best.source, best.at) == (ROUTER, ItemKind.MESSAGE, said.id, said.at)


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ("The airline lost my suitcase", "what did I tell you about my luggage?"),
        ("The oven flashes F21", "what was the code?"),
        ("I bought it in Leeds", "where did I buy it?"),
        ("The monthly report is blank", "report"),
        ("I am away from 12 April", "what did I say about 12 April?"),
    ],
)
def test_a_question_need_not_repeat_the_words_of_the_message(company, ana, said, question):
    log(company, ana, "Please write to me in the evening", said, "yes")

    assert texts(company, ana, question)[0] == said


@pytest.mark.parametrize("question", ["what did I tell you about my invoice?", "what did I say?", "hello", "", "%_'\0"])
def test_nothing_is_returned_about_what_was_never_mentioned(company, ana, question):
    log(company, ana, "Our webhook fails with a 401", "I told you about it last week", "yes")

    assert search(company, ana, question) == []


def test_an_answer_comes_before_an_earlier_question_about_it(company, ana):
    log(company, ana, "A witness called Mrs Okafor saw the crash")
    log(company, ana, "Who was the witness?")
    log(company, ana, "Did you ring the witness?")

    assert texts(company, ana, "who was the witness?") == [
        "A witness called Mrs Okafor saw the crash",
        "Did you ring the witness?",
    ]


def test_the_reply_to_a_matching_question_comes_along_as_context(company, ana):
    log(company, ana, ("Sam", "Which thermostat model do you have?"), "The round silver one from 2019")
    log(company, ana, "The round table arrived")

    found = search(company, ana, "thermostat model")

    assert [(item.text, item.direct) for item in found] == [
        ("Which thermostat model do you have?", True),
        ("The round silver one from 2019", False),
    ]


@pytest.mark.parametrize(
    ("question", "speaker"),
    [
        ("what did I say about the refund?", ""),
        ("what did Ana say about the refund?", ""),
        ("what did Bill say about the refund?", "Bill Ng"),
        ("what did your colleague say about the refund?", "Bill Ng"),
        ("what did I say about the refund on my bill?", ""),
    ],
)
def test_the_person_asked_about_is_quoted_first(company, ana, question, speaker):
    log(company, ana, "I want the refund in cash", ("Bill Ng", "The refund takes five days"))

    assert search(company, ana, question)[0].speaker == speaker


def test_of_two_like_messages_the_later_comes_first_unless_a_day_is_named(company, ana):
    log(company, ana, "The meter reads 48213")
    company.clock.advance(timedelta(days=60))
    log(company, ana, "The meter reads 48312")

    assert texts(company, ana, "what did the meter read?")[0] == "The meter reads 48312"
    assert texts(company, ana, "what did the meter read in March?")[0] == "The meter reads 48213"


def test_yesterday_is_counted_where_the_customer_lives(company, ana):
    state(company, ana, "timezone", "Pacific/Auckland")
    log(company, ana, ROUTER)
    # From ten at night to one in the morning in Auckland, and all within one day in UTC.
    company.clock.advance(timedelta(hours=3))
    log(company, ana, "The lamp flickers")

    assert texts(company, ana, "what did I tell you yesterday?", kinds=[ItemKind.MESSAGE]) == [ROUTER]


@pytest.mark.both_databases
def test_a_replaced_fact_is_never_returned_and_the_words_that_gave_it_come_last(company, ana):
    [old] = log(company, ana, "My delivery note: leave parcels in the purple shed")
    state(company, ana, "delivery_note", "leave parcels in the purple shed", old.id)
    company.clock.advance(timedelta(days=1))
    state(company, ana, "delivery_note", "ring the bell")

    found = search(company, ana, "what delivery note did I give for parcels?")

    assert [item.kind for item in found] == [ItemKind.FACT, ItemKind.MESSAGE]
    assert "ring the bell" in found[0].text


@pytest.mark.both_databases
def test_a_teammate_recalls_the_accounts_facts_and_nothing_personal(company):
    ana, ben = company.customer(account="acme"), company.customer("Ben Okoro", account="acme")
    stranger = company.customer("Cy Lund")
    log(company, ana, ROUTER)
    state(company, ana, "product_version", "4.2")
    state(company, ana, "delivery_note", "ring the bell")

    assert ["4.2" in text for text in texts(company, ben, "product version")] == [True]
    assert search(company, ben, "router error") == search(company, ben, "delivery note") == []
    assert search(company, stranger, "product version") == []


def test_a_message_that_could_not_be_embedded_is_found_by_its_words_and_indexed_later(company, ana, monkeypatch):
    def broken(text):
        raise RuntimeError("out of memory")

    log(company, ana, ROUTER)
    log(company, ana, "The airline lost my suitcase", embed=False)
    with monkeypatch.context() as patch:
        patch.setattr(company.store.embedder, "embed", broken)
        with pytest.raises(RuntimeError):
            company.store.embed_waiting()

        assert texts(company, ana, "my suitcase") == ["The airline lost my suitcase"]
        assert texts(company, ana, "what error did I mention?") == [ROUTER]
    assert search(company, ana, "my luggage") == []

    company.store.embed_waiting()

    assert texts(company, ana, "my luggage") == ["The airline lost my suitcase"]


def test_what_is_returned_fits_the_budget_even_when_the_best_item_does_not(company, ana):
    log(company, ana, *(f"The router dropped the line again in room {n}. " * 5 for n in range(12)))

    assert len(search(company, ana, "router")) == 10
    assert len(search(company, ana, "router", limit=3)) == 3
    for budget in (20, 150):
        assert 0 < len("".join(texts(company, ana, "router", budget=budget))) <= budget * CHARS_PER_TOKEN


def test_an_oversized_query_is_refused(company, ana):
    with pytest.raises(Refused, match="limit is 20,000"):
        search(company, ana, "a" * (MAX_QUERY_CHARS + 1))


@pytest.mark.sqlite_only
def test_a_recall_reads_nobody_elses_rows(company):
    ana = company.customer(account="acme")
    log(company, ana, ROUTER)
    state(company, ana, "product", "router")
    engine, run = company.store.database.engine, []
    event.listen(engine, "before_cursor_execute", lambda *given: run.append(given[2:4]))

    assert search(company, ana, "What did Ana say about the router today?")

    with engine.connect() as connection:
        reads = [(sql, values) for sql, values in run if sql.startswith("SELECT")]
        steps = [
            row[-1] for sql, values in reads for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)
        ]
    assert any("recall_entry" in step for step in steps)
    assert [step for step in steps if step.startswith("SCAN")] == []


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("yesterday", "2027-03-03", "2027-03-03"),
        ("on Thursday", "2027-02-25", "2027-02-25"),
        ("last week", "2027-02-22", "2027-02-28"),
        ("last month", "2027-02-01", "2027-02-28"),
        ("two weeks ago", "2027-02-15", "2027-02-21"),
        ("in December", "2026-12-01", "2026-12-31"),
        ("on the 14th of March", "2026-03-14", "2026-03-14"),
        ("May 3, 2025", "2025-05-03", "2025-05-03"),
        ("in 2026", "2026-01-01", "2026-12-31"),
    ],
)
def test_a_named_period_lies_in_the_past(words, first, last):
    period, rest = take_period(f"my order {words}?", date(2027, 3, 4))

    assert (period, rest) == (Period(date.fromisoformat(first), date.fromisoformat(last)), "my order ?")


@pytest.mark.parametrize("text", ["may I ask", "April told me", "on 31 February", "0000-00-00"])
def test_words_that_only_look_like_a_date_name_no_period(text):
    assert take_period(text, date(2027, 3, 4)) == (None, text)
