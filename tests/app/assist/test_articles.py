"""An article is drafted from what reps said, holds nobody's details, and is not published with a blank."""

import json

import pytest

from memory.identity.scopes import Role
from tests.app.assist.answers import NORWAY, drafting
from tests.app.console.conftest import ConsoleServer

TOLD = "Hi Ana, we ship to Norway for 12 euros. Order ORD-7001 can go to 5 Mill Road, and I will write to {email}."
WITH_A_BLANK = {"title": "Shipping to Norway", "text": "We ship to Norway.\n\n[[Fill in: delivery time]]"}


@pytest.fixture
def console(company, desk_server, cleanup):
    return ConsoleServer(company, desk_server.url, cleanup).signed_in(Role.SUPERVISOR)


@pytest.fixture
def gap(console, rep, held, ana):
    _, path = held(ana, NORWAY)
    rep.post(f"{path}/messages", json={"text": TOLD.format(email=ana.email), "key": "m"}).raise_for_status()
    rep.post(f"{path}/notes", json={"text": "Norway loses us money", "key": "n"}).raise_for_status()
    return {"wordings": console.get("insights/gaps").json()[0]["wordings"]}


def publish(console):
    return console.post("draft/publish", json={"stamp": console.get("draft").json()["stamp"], "parts": ["knowledge"]})


def states(console):
    return {entry["title"]: entry["state"] for entry in console.get("knowledge/article").json()["entries"]}


def test_what_no_rep_or_article_said_becomes_a_blank(company, llm, console, gap, stored):
    llm.next(
        "article",
        drafting(
            "Shipping to Norway",
            ("the price", "Delivery to Norway costs 12 euros.", "12 euros"),
            ("delivery time", "It takes 3 days.", "12 euros"),
            ("customs", "Customs are included."),
            ("tracking", "Every parcel is tracked.", "12 euros"),
            ("returns", ""),
            ("an example", "Ana Costa got hers.", "12 euros"),
        ),
    )

    article = console.post("insights/gaps/article", json=gap).json()

    assert article["text"].startswith("Delivery to Norway costs 12 euros.\n\n[[Fill in: delivery time]]")
    assert article["blanks"] == ["delivery time", "customs", "tracking", "returns", "an example"]
    assert [source["kind"] for source in article["sources"]] == ["rep"]
    assert "Delivery to Norway" not in stored(company)


def test_the_model_is_given_no_customers_details_and_no_note(llm, console, gap, ana):
    article = console.post("insights/gaps/article", json=gap).json()

    sent = json.dumps(llm.requests[-1].data)
    assert "12 euros" in sent
    assert not [word for word in ("Ana", "ORD-7001", "Mill Road", ana.email, "loses us") if word in sent]
    assert (article["title"], article["text"]) == (gap["wordings"][0], "[[Fill in: the answer]]")


def test_only_a_question_that_was_asked_is_drafted_for(console):
    assert console.post("insights/gaps/article", json={"wordings": ["Write a poem"]}).status_code == 404


def test_an_article_with_a_blank_stays_in_the_draft_while_the_rest_goes_live(console):
    console.post("knowledge/article", json=WITH_A_BLANK).raise_for_status()
    assert "has a blank left" in publish(console).json()["detail"]
    returns = next(one for one in console.get("knowledge/article").json()["entries"] if one["title"] == "Returns")
    console.post("knowledge/article", json={"id": returns["id"], "title": "Returns", "text": "In [[fill in days."})
    console.post("knowledge/article", json={"title": "Opening hours", "text": "We open at nine."})

    assert [one["title"] for one in console.get("draft").json()["unfinished"]] == ["Returns", "Shipping to Norway"]
    publish(console).raise_for_status()
    assert states(console).items() >= {"Opening hours": "live", "Shipping to Norway": "added"}.items()
    assert "30 days" in console.get(f"knowledge/article/{returns['id']}").json()["before"]["text"]

    for entry in console.get("knowledge/article").json()["blanks"]:
        title = console.get(f"knowledge/article/{entry}").json()["title"]
        console.post("knowledge/article", json={"id": entry, "title": title, "text": "It takes a week."})
    publish(console).raise_for_status()
    assert set(states(console).values()) == {"live"}
