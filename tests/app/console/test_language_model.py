"""Setting up a language model in the console."""

from contextlib import closing

import pytest

from app.wiring import build
from memory.config.tables import ConnectionRow
from tests.app.console.conftest import ConsoleServer
from tests.doubles.openai_chat import FILTERED, MODEL, OpenAIChat, Raw
from tests.support.company import Company, SentCodes

PROBLEM = "My dishwasher does not drain"


@pytest.fixture
def new_llm(cleanup):
    return lambda: cleanup.enter_context(closing(OpenAIChat()))


def save(admin, llm, *, key=..., **settings):
    own = admin.get("/model").json()["own"]
    given = {"settings": {"url": llm.url, "model": MODEL, "timeout": 120, **settings}}
    return admin.put(
        "/model", json=given | {"key": llm.key if key is ... else key, "revision": own and own["revision"]}
    )


def check(admin):
    return admin.post("/model/check").json()


async def test_the_page_says_that_the_model_is_failing_until_it_answers_again(company, console_server, new_llm):
    admin, llm = console_server.signed_in(), new_llm()
    save(admin, llm)
    llm.next("reading", Raw(500))
    chat = await company.chat()

    await chat.say(PROBLEM)
    assert admin.get("/model").json()["failing_since"]

    await company.later(minutes=10)
    await chat.say(PROBLEM)
    assert admin.get("/model").json()["failing_since"] is None


@pytest.mark.both_databases
async def test_a_model_serves_at_once_in_every_process_until_it_is_removed(company, console_server, new_llm, cleanup):
    admin, first, second = console_server.signed_in(), new_llm(), new_llm()
    other = build(company.application.settings, models=company.application.models, clock=company.store.clock)
    cleanup.callback(other.store.close)
    chat = await company.chat()
    chat.assistant = other.assistant

    async def callers():
        for llm in (first, second):
            llm.requests.clear()
        await chat.say(PROBLEM)
        return [llm for llm in (first, second) if llm.requests]

    assert await callers() == []
    assert save(admin, first).is_success
    assert await callers() == [first]
    assert save(admin, second).is_success
    assert await callers() == [second]
    assert admin.delete("/model", params={"revision": "an-older-one"}).status_code == 409
    admin.delete("/model", params={"revision": admin.get("/model").json()["own"]["revision"]})
    assert await callers() == []


def test_the_key_is_sealed_never_shown_and_never_follows_the_address(company, console_server, new_llm):
    admin, llm, elsewhere = console_server.signed_in(), new_llm(), new_llm()
    save(admin, llm)

    for url in (elsewhere.url, f"{llm.url}/another-customer"):
        assert "type the key again" in save(admin, llm, key=None, url=url).text
    assert save(admin, llm, key=None, url=f"{llm.url}/chat/completions").is_success
    assert check(admin)["verdict"] != "failed"
    with company.store.reading() as memory:
        assert llm.key not in str(memory.tx.first(ConnectionRow).model_dump())
    assert llm.key not in admin.get("/model").text + admin.get("/changes").text
    assert "two words" not in save(admin, llm, key="two words").text

    assert save(admin, elsewhere, key="").is_success
    assert check(admin)["remedy"] == "Check the key."
    assert "authorization" not in elsewhere.requests[0].headers


async def test_a_tenants_model_is_its_own_and_never_gets_the_installations_key(new_company, new_llm, serve, cleanup):
    installed, own = new_llm(), new_llm()
    company, own.key = new_company(settings=installed.settings), None
    neighbour, console_server = (
        Company(company.application, SentCodes(), "other"),
        ConsoleServer(company, serve(company.application), cleanup),
    )
    admin, theirs = console_server.signed_in(), console_server.signed_in(company=neighbour)

    assert save(admin, own).is_success
    await (await company.chat()).say(PROBLEM)
    await (await neighbour.chat()).say("My kettle leaks")

    assert ("dishwasher" in own.requests[0].body["messages"][-1]["content"], "kettle leaks" in own.seen) == (
        True,
        False,
    )
    assert ("kettle leaks" in installed.seen, PROBLEM in installed.seen) == (True, False)
    assert not any("authorization" in request.headers for request in own.requests)
    shown = theirs.get("/model")
    assert (shown.json()["own"], shown.json()["today"]["calls"]) == (None, len(installed.requests))
    assert installed.url not in shown.text
    installed.next("reading", Raw(429, '{"error": {"message": "The organisation org-7 is out of quota."}}'))
    assert "org-7" not in str(check(theirs))


def test_the_address_obeys_the_allowed_networks_when_saved_and_when_called(new_company, new_llm, serve, cleanup):
    company, llm = new_company(), new_llm()
    console_server = ConsoleServer(company, serve(company.application), cleanup)
    assert save(console_server.signed_in(), llm).is_success
    strict = build(
        company.application.settings.model_copy(update={"allowed_networks": ()}),
        models=company.application.models,
        clock=company.store.clock,
    )
    cleanup.callback(strict.store.close)
    admin = ConsoleServer(company, serve(strict), cleanup).signed_in(name="Bo Admin")

    assert "TELLONCE_ALLOWED_NETWORKS" in save(admin, llm).text
    assert "TELLONCE_ALLOWED_NETWORKS" in check(admin)["provider_said"]
    assert llm.requests == []


def test_the_test_names_the_real_cause_and_its_tokens_count(console_server, new_llm):
    admin, llm = console_server.signed_in(), new_llm()
    assert "No language model" in admin.post("/model/check").text
    save(admin, llm, model="another")
    wrong_name = check(admin)
    save(admin, llm, daily_tokens=700)
    llm.next("reading", FILTERED)
    filtered, idle, spent = check(admin), check(admin), check(admin)

    assert (wrong_name["text"], wrong_name["provider_said"]) == ("another failed: HTTP 404.", "There is no such model.")
    assert "content filter" in filtered["text"]
    assert "30 days" in filtered["reply"]
    assert idle["verdict"] == "unused"
    assert "today's tokens are used up" in spent["text"]
    assert admin.get("/model").json()["today"]["is_spent"]


def test_the_preview_uses_the_tenants_own_model(console_server, new_llm):
    admin, llm = console_server.signed_in(), new_llm()
    save(admin, llm)
    script = {"customers": {"ana": {"name": "Ana"}}, "conversations": [{"customer": "ana", "turns": [PROBLEM]}]}

    assert admin.post("/preview", json=script).is_success
    assert admin.get("/model").json()["today"]["calls"] == len(llm.requests) > 0
