import pytest

from memory.kit.errors import NotFound, Refused
from memory.knowledge.taught import TaughtAnswerDraft

VISITING = """We open at 6 am and close at 10 pm.

Parking behind the building is free for two hours.

Towels are not provided, so bring your own."""


def put(company, source="main", **articles):
    with company.store.writing() as memory:
        for title, text in articles.items():
            memory.articles.put(company.tenant, title, text, source)


def search(company, query, sources=None):
    with company.store.reading() as memory:
        return memory.articles.scoped_articles(company.tenant, sources).search(query)


def test_a_problem_finds_its_article_in_other_words(company):
    put(company, **{"Wi-Fi keeps dropping": "1. Restart the router."})

    assert search(company, "the wireless cuts out").article.title == "Wi-Fi keeps dropping"
    assert search(company, "are you hiring bakers?") is None


def test_an_error_code_gets_its_own_article_or_none(company):
    put(company, **{f"Oven shows error {code}": "1. Switch it off." for code in ("E24", "E04")})

    assert search(company, "the oven says e-24").article.title.endswith("E24")
    assert search(company, "oven error E 4").article.title.endswith("E04")
    assert search(company, "the oven shows error E15") is None


def test_the_passage_that_answers_is_the_one_quoted(company):
    put(company, **{"Visiting the gym": VISITING})

    assert search(company, "is parking free at the gym?").passage.startswith("Parking")
    assert search(company, "does the gym have towels?").passage.startswith("Towels")


def test_a_closing_courtesy_does_not_take_the_place_of_the_steps(company):
    put(company, **{"Printer does not print": "1. Add paper.\n2. Reinstall the driver.\n\nWe are happy to help."})

    assert search(company, "my printer won't print").passage is None


def test_two_copies_of_an_article_do_not_cancel_each_other_out(company):
    put(company, "copy", **{"Returns": "Unused goods can be returned within 30 days of delivery."})

    assert "30 days" in search(company, "how long do I have to send goods back?").passage


@pytest.mark.both_databases
def test_search_keeps_to_its_sources_and_its_company_and_forgets_what_was_rolled_back(company):
    put(company, "gym", **{"Visiting the gym": VISITING})
    question = "When does the gym open?"
    with pytest.raises(Refused), company.store.writing() as memory:
        memory.articles.remove(company.tenant, "gym")
        assert memory.articles.search(company.tenant, question, ["gym"]) is None
        memory.articles.put(company.tenant, "Empty", "")

    assert search(company, question, ["gym"]).passage.startswith("We open")
    assert search(company, question, ["main"]) is search(company, question, []) is None
    with company.store.writing() as memory:
        assert [source.name for source in memory.articles.sources(company.tenant)] == ["gym", "main"]
        [taught] = memory.taught.teach(company.tenant, [TaughtAnswerDraft.of([question], "At six.")], author="Sam")
        other = memory.tenants.create("other", "Other")
        assert memory.articles.search(other, question, None) is memory.taught.match(other, question, None) is None
        with pytest.raises(NotFound):
            memory.taught.withdraw(other, taught.id, author="Kim")


def test_a_question_that_is_taught_again_has_only_the_new_answer(company):
    with company.store.writing() as memory:
        for answer, author in (("At six.", "Sam"), ("At seven.", "Kim")):
            memory.taught.teach(company.tenant, [TaughtAnswerDraft.of(["When do you open?"], answer)], author=author)

        assert memory.taught.match(company.tenant, "when do u open", None).taught.answer == "At seven."
        assert {(t.answer, t.withdrawn_by) for t in memory.taught.all(company.tenant)} == {
            ("At six.", "Kim"),
            ("At seven.", None),
        }


def test_a_card_number_pasted_into_an_example_is_not_kept():
    assert "4111" not in TaughtAnswerDraft.of(["Why was 4111 1111 1111 1111 declined?"], "Ask your bank.").questions[0]
