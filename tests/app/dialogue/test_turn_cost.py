from itertools import product

import pytest

from app.dialogue.flows.history import issue_on
from app.dialogue.replies.languages import Languages
from app.dialogue.resolution.matching import Matcher
from app.dialogue.state import State
from app.dialogue.turn import DialogueServices, Turn
from memory.knowledge.retrieval import ArticleIndex

OVEN = "My oven does not heat up"
THINGS = ("router", "printer", "camera", "doorbell", "speaker", "scanner", "lamp", "tablet")
FAULTS = ("keeps restarting", "is very slow", "shows a blank screen", "loses its settings", "drops the connection")


@pytest.fixture
def embedded(embedder, monkeypatch):
    """The token ids of each text that the model is run on."""
    encode, texts = embedder._encode, []
    monkeypatch.setattr(embedder, "_encode", lambda tokens: (texts.append(tuple(tokens.ids)), encode(tokens))[1])
    return texts


async def with_many_issues(company, title):
    """The oldest has that title, and was said to be about the oven."""
    ana = company.customer()
    await (chat := await company.chat(ana)).say("Hello")
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        issue = memory.issues.open(visit.scope, title, memory.log.events(visit)[-2])
        said = memory.log.hear(visit, OVEN, "oven")
        memory.log.claim(memory.log.next_pending(visit))
        memory.log.make_searchable(visit, said)
        memory.issues.mention(visit.scope, issue, said, OVEN)
    for thing, fault in product(THINGS, FAULTS):
        company.clock.advance(company.clock.now().resolution)
        with company.store.writing() as memory:
            visit = memory.visits.with_ticket(chat.line.ticket)
            memory.issues.open(visit.scope, f"The {thing} {fault}", memory.log.events(visit)[-2])
    await chat.end()
    return ana


@pytest.mark.parametrize("title", [OVEN, "It is broken"])
async def test_the_oldest_of_many_issues_is_found_by_its_meaning_without_embedding_them_all(
    company, models, embedded, title
):
    chat = await company.chat(ana := await with_many_issues(company, title))
    assert company.issues(ana)[-1].title == title
    skills = DialogueServices(models.reader, Matcher(models.embedder, models.encoder), Languages(), [])
    said = chat.events[-1]
    embedded.clear()

    with company.store.reading() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        found = issue_on(Turn(skills, memory, visit, said, State.load(visit.state), []), "the stove never gets hot")

    assert found.title == title
    assert len(embedded) < len(company.issues(ana)) / 2
    assert title in await chat.say("Any news on my oven?")


async def test_a_turn_embeds_no_text_twice(company, embedded):
    chat = await company.chat(company.customer())
    embedded.clear()

    assert "30 days" in await chat.say("What is your returns policy?")

    assert 0 < len(embedded) == len(set(embedded))


async def test_a_question_is_searched_for_once_though_the_turn_has_two_stages(company, monkeypatch):
    chat, search, queries = await company.chat(), ArticleIndex.candidates, []
    monkeypatch.setattr(ArticleIndex, "candidates", lambda *given: (queries.append(given[1]), search(*given))[1])

    assert "30 days" in await chat.say("What is your returns policy?")

    assert 0 < len(queries) == len(set(queries))


async def test_questions_past_the_judges_budget_are_still_answered(new_company, models, monkeypatch):
    judge, judged = models.encoder.answers, set()
    monkeypatch.setattr(models.encoder, "answers", lambda *given: (judged.add(given[1]), judge(*given))[1])
    monkeypatch.setattr("memory.knowledge.searches.MOST_JUDGED", 1)
    chat = await new_company().chat()

    reply = await chat.say("How do I pair the remote? Can I return unused goods?")

    assert len(judged) == 1
    assert "pair button" in reply
    assert "30 days" in reply


@pytest.mark.parametrize(
    "words", ["We are on version 4.2", "What have I already tried?", "Can I hear the doorbell from the garden?"]
)
async def test_words_that_could_start_no_procedure_are_not_searched_for_one(company, models, monkeypatch, words):
    chat, run, runs = await company.chat(company.customer()), models.encoder.procedure_logits, []
    monkeypatch.setattr(models.encoder, "procedure_logits", lambda ids: (runs.append(ids), run(ids))[1])

    await chat.say(words)
    assert runs == []

    await chat.say("Could you stop the order that I placed by mistake?")
    assert runs


async def test_an_article_that_was_quoted_is_quoted_anew_once_it_has_changed(company):
    for days in (14, 21):
        with company.store.writing() as memory:
            memory.articles.put(company.tenant, "Gift vouchers", f"A gift voucher is valid for {days} months.")

        assert f"{days} months" in await (await company.chat()).say("How long is a gift voucher valid?")
