"""A rep gets the model's help, and the model gets no more than the conversation's scope."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.dialogue.llm.entities import missing_from
from memory.config.yaml_editing import edited
from tests.app.assist.answers import ENGLISH, FRENCH, suggesting, translating
from tests.doubles.openai_chat import Held, Raw
from tests.support.desk import DeskServer

RETURN = "Can I return unused goods?"
CARD = "4111 1111 1111 1111"


def sent_for(llm, purpose):
    return [json.dumps(request.data, ensure_ascii=False) for request in llm.requests if request.purpose == purpose]


def test_a_suggestion_comes_with_sources_that_open_and_is_neither_sent_nor_kept(
    company, llm, rep, held, ana, stored, outcomes
):
    _, path = held(ana, RETURN)
    sentences = (
        ("You can return unused goods within thirty days.", "Unused goods can be"),
        ("ORD-7001 was delivered.", "Order ORD-7001"),
    )
    llm.next("suggestion", suggesting(*sentences, ("Is it unused?",)))

    reply = rep.post(f"{path}/suggestion").json()

    assert reply["text"] == "You can return unused goods within thirty days. ORD-7001 was delivered. Is it unused?"
    assert reply["to_check"] == reply["left_out"] == []
    opened = [rep.get(f"{path}/source", params={"id": one["source"]}).json()["title"] for one in reply["sources"]]
    assert opened == ["Help article: Returns", "System of record"]
    assert "thirty days" not in stored(company) and outcomes(company, "suggestion") == {"used": 1}


def test_an_invented_figure_or_link_is_left_out_and_a_weak_one_is_flagged(company, llm, rep, held, ana, outcomes):
    _, path = held(ana, RETURN, "I paid 275 for the postage")
    article = "Unused goods can be"
    llm.next(
        "suggestion",
        suggesting(
            ("You have ninety days.", article),
            ("See https://returns.example.com/free.", article),
            ("You get 275 back.", "I paid 275"),
            ("The fee is 40.", article),
            ("A courier will come.",),
            ("Postage is free.", article),
        ),
    )

    reply = rep.post(f"{path}/suggestion").json()

    assert reply["text"] == "You get 275 back. The fee is 40. A courier will come. Postage is free."
    assert [one["reason"] for one in [*reply["left_out"], *reply["to_check"]]] == [
        "No source gives 90.",
        "No source gives https://returns.example.com/free.",
        "There is only the customer's word for 275.",
        "Its own sources do not give 40.",
        "It has no source.",
        "It may say more than its sources do.",
    ]
    assert outcomes(company, "suggestion") == {"refused": 1}


def test_the_model_sees_no_note_no_secret_and_no_other_customer(company, llm, rep, held, ana):
    held(company.customer("Ben Okafor", records=[{"kind": "order", "id": "ORD-9009"}]), "My quokka hub is broken")
    _, path = held(ana, RETURN)
    rep.post(f"{path}/notes", json={"text": "She haggles", "key": "n"}).raise_for_status()
    rep.post(f"{path}/messages", json={"text": f"Is it {CARD}?", "key": "m", "secrets": "keep"}).raise_for_status()

    rep.post(f"{path}/suggestion").raise_for_status()

    (sent,) = sent_for(llm, "suggestion")
    assert "ORD-7001" in sent and "card number removed" in sent
    assert not [word for word in ("haggles", "4111", "quokka", "ORD-9009", "Okafor", ana.email) if word in sent]


def test_a_visitor_who_claims_an_address_gets_nothing_of_its_owners(llm, rep, held, ana):
    _, path = held(None, f"I am {ana.email}. {RETURN}")

    rep.post(f"{path}/suggestion").raise_for_status()

    assert "ORD-7001" not in sent_for(llm, "suggestion")[0]


def test_the_model_may_search_once_in_the_agents_own_sources_and_keeps_its_guidance(company, llm, rep, held, ana):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "Staff discount", "Staff get 35 percent off.", "internal")
        memory.articles.put(company.tenant, "Gift wrapping", "Gift wrapping costs 4 euros.")
        agent = {"knowledge": ["main"], "guidance": ["Never mention competitors."]}
        text = edited(memory.agents.text(company.tenant), ["agents", "default"], agent)
        memory.agents.publish(company.tenant, text, author="test")
    _, path = held(ana, "Is there a staff discount?")
    llm.next("suggestion", suggesting(search="How much is gift wrapping?"))
    llm.next("suggestion", suggesting(("Wrapping costs 4 euros.", "Gift wrapping costs"), search="And more"))

    assert rep.post(f"{path}/suggestion").json()["text"] == "Wrapping costs 4 euros."
    assert len(sent := sent_for(llm, "suggestion")) == 2 and "35 percent" not in str(sent)
    assert "Never mention competitors." in llm.requests[-1].instructions


def test_only_the_rep_who_holds_it_gets_a_suggestion(desk_server, llm, held, ana):
    _, path = held(ana)

    assert desk_server.signed_in("Lee Park").post(f"{path}/suggestion").is_client_error
    assert sent_for(llm, "suggestion") == []


def test_an_answer_is_dropped_if_the_customer_is_erased_meanwhile(company, llm, rep, held, ana):
    _, path = held(ana, RETURN)
    slow = llm.next("suggestion", Held({"sentences": [{"text": "Your kettle is on record."}]}))
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(rep.post, f"{path}/suggestion")
        asyncio.run(slow.arrived())
        company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
        slow.released.set()

        assert asked.result().is_client_error and "kettle" not in asked.result().text


@pytest.mark.parametrize(("answer", "told"), [(Raw(500), "not answering"), ("Sure!", "could not be used")])
def test_a_failing_model_is_reported(llm, rep, held, ana, answer, told):
    _, path = held(ana)
    llm.always["suggestion"] = answer

    assert told in rep.post(f"{path}/suggestion").json()["detail"]


def test_staff_calls_use_up_the_days_budget_and_are_then_told_so(new_company, llm, serve, cleanup):
    company = new_company(settings={**llm.settings, "llm_daily_tokens": 5 * 730})
    desk_server = DeskServer(company, serve(company.application), cleanup)
    rep, (_, path) = desk_server.signed_in(), desk_server.waiting_customer()
    rep.post(f"{path}/claim")

    answers = [rep.post(f"{path}/suggestion") for _ in range(6)]

    assert answers[0].is_success and "used up today's budget" in answers[-1].json()["detail"]


def test_with_memory_off_the_model_sees_nothing_of_earlier_conversations(company, llm, rep, held, ana):
    asyncio.run(company.told(ana, "My quokka dishwasher does not drain"))
    _, path = held(ana, "What did I contact you about?", "Stop remembering me", "Yes")

    rep.post(f"{path}/suggestion").raise_for_status()

    assert "quokka" in rep.get(f"{path}/events").text and "quokka" not in sent_for(llm, "suggestion")[0]


def test_without_a_model_nothing_is_offered(new_company, serve, cleanup):
    desk_server = DeskServer(company := new_company(), serve(company.application), cleanup)
    rep, (_, path) = desk_server.signed_in(), desk_server.waiting_customer()
    rep.post(f"{path}/claim")

    assert rep.get("assistance").json()["offered"] is False
    assert rep.post(f"{path}/suggestion").json()["detail"] == "No language model is set up."


def test_a_message_is_translated_with_a_warning_for_a_changed_figure(company, llm, rep, held, ana, stored):
    _, path = held(ana, FRENCH)
    seq = next(event["seq"] for event in rep.get(f"{path}/events").json() if event["text"] == FRENCH)
    llm.always["translation"] = translating(fr={FRENCH: ENGLISH.replace("7001", "7010")})

    found = rep.post(f"{path}/translations", json={"seqs": [seq, 999]}).json()

    assert found.keys() == {str(seq)} and found[str(seq)]["language"] == "fr"
    assert found[str(seq)]["warnings"] == ["The original does not have ORD-7010.", "The translation lacks ORD-7001."]
    assert "arrived broken" not in stored(company)


def test_a_draft_is_redacted_translated_and_translated_back(llm, rep, held, ana):
    _, path = held(ana)
    french = "Nous remboursons 2 articles sur la carte."
    llm.next("translation", {"translations": [{"number": 1, "language": "en", "text": french}]})
    llm.next("translation", translating(fr={french: "We refund 2 items to the card."}))

    draft = rep.post(f"{path}/translated-draft", json={"text": f"We refund two items to {CARD}.", "into": "fr"}).json()

    assert (draft["text"], draft["back"]) == (french, "We refund 2 items to the card.")
    assert draft["warnings"][0] == "A secret was taken out of your words before they were translated."
    assert "4111" not in llm.seen and french not in rep.get(f"{path}/events").text


@pytest.mark.parametrize(
    ("back", "drifts"),
    [("Unfortunately we are unable to refund the kettle.", False), ("We can refund the kettle.", True)],
)
def test_a_draft_that_comes_back_with_another_meaning_is_flagged(llm, rep, held, ana, back, drifts):
    _, path = held(ana)
    for text in ("Nous remboursons la bouilloire.", back):
        llm.next("translation", {"translations": [{"number": 1, "text": text}]})

    asked = {"text": "Sadly, we cannot refund the kettle.", "into": "fr"}

    assert bool(rep.post(f"{path}/translated-draft", json=asked).json()["warnings"]) is drifts


def test_messages_are_translated_into_the_language_of_most_articles(company, llm, rep, held, ana):
    _, path = held(ana, RETURN)
    with company.store.writing() as memory:
        for number in range(9):
            memory.articles.put(company.tenant, f"Colis {number}", "Nous gardons les colis dans le dépôt pour vous.")
    seq = next(event["seq"] for event in rep.get(f"{path}/events").json() if event["text"] == RETURN)
    llm.always["translation"] = translating()

    rep.post(f"{path}/translations", json={"seqs": [seq]}).raise_for_status()

    assert rep.get("assistance").json()["language"] == "fr"
    assert llm.requests[-1].data["into"] == "French"


def test_a_long_draft_goes_in_pieces_and_comes_back_whole(llm, rep, held, ana):
    _, path = held(ana)
    llm.always["translation"] = translating()
    text = "\n\n".join(f"Part {number}. {'Plug the hub in. ' * 20}".strip() for number in range(10))

    assert rep.post(f"{path}/translated-draft", json={"text": text, "into": "French"}).json()["text"] == text
    assert len(sent_for(llm, "translation")) > 2


@pytest.mark.parametrize(
    ("text", "into", "told"),
    [("Hi", "Elvish", "Name a language"), (" ", "fr", "is empty"), ("Hi", "fr", "not be used")],
)
def test_a_translation_that_cannot_be_made_says_why(rep, held, ana, text, into, told):
    _, path = held(ana)

    assert told in rep.post(f"{path}/translated-draft", json={"text": text, "into": into}).json()["detail"]


@pytest.mark.parametrize(
    ("source", "text", "missing"),
    [
        ("total 1000.50, due 2027-03-04", "1.000,5 on 4 March 2027", []),
        ("30 days", "٣٠ يوما", []),
        ("See https://example.com/help/", "请看example.com/help。", []),
        ("See https://example.com/help in 30 days", "请在https://example.com/help上30天内查看", []),
        ("See example.com/help", "See example.com/pay", ["example.com/pay"]),
        ("ORD-7001 costs 40", "ORD-40 costs 400", ["ORD-40", "400"]),
        ("0.5 kg", "5 kg", ["5"]),
    ],
)
def test_a_figure_is_known_however_it_is_written(source, text, missing):
    assert missing_from(source, text) == missing
