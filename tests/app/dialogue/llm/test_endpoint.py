"""Endpoints that are slow, down, odd or absent."""

import asyncio

import pytest

from app.settings import load_settings
from memory.db.engine import CONNECTIONS
from memory.kit.errors import Refused
from tests.doubles.openai_chat import Held, OpenAIChat, Raw, proposals

PROBLEM = "My dishwasher does not drain"
ROLE = "The badge says head gardener"
READ_ROLE = proposals(("fact:role", ROLE, "head gardener"))
STREAM = {"Content-Type": "text/event-stream"}


async def test_openai_variables_alone_call_no_model(new_company, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", llm.url)
    monkeypatch.setenv("OPENAI_API_KEY", llm.key)

    assert "Clean the filter" in await (await new_company().chat()).say(PROBLEM)
    assert llm.requests == []


async def test_openai_variables_never_reach_the_configured_endpoint(new_company, llm, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient")
    llm.key = None
    llm.next("reading", READ_ROLE)

    assert "is that right?" in await (await new_company(settings=llm.settings).chat()).say(ROLE)
    assert "ambient" not in str(llm.requests[0].headers)
    assert "authorization" not in llm.requests[0].headers


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"MODEL": "a-model"}, "set both TELLONCE_LLM_URL and TELLONCE_LLM_MODEL"),
        ({"URL": "http://127.0.0.1:1/v1"}, "set both TELLONCE_LLM_URL and TELLONCE_LLM_MODEL"),
        ({"URL": "localhost:8080", "MODEL": "a-model"}, "TELLONCE_LLM_URL"),
        ({"API_KEY": "two words"}, "TELLONCE_LLM_API_KEY"),
        ({"TIMEOUT": "0"}, "TELLONCE_LLM_TIMEOUT"),
    ],
)
def test_half_a_configuration_is_refused_with_its_cause(tmp_path, monkeypatch, given, cause):
    for name, value in given.items():
        monkeypatch.setenv(f"TELLONCE_LLM_{name}", value)

    with pytest.raises(Refused, match=cause):
        load_settings(tmp_path)


async def test_a_server_without_structured_output_is_understood_and_not_asked_for_it_again(company, llm):
    llm.lacks = {"json_schema", "json_object", "stream_options", "temperature", "max_tokens"}
    llm.next(
        "reading",
        '<think>A {role}.</think>Here:\n```json\n{"commands": [{"act": "fact", "name": "role", '
        '"quote": "says head gardener", '
        '"value": "head gardener"}]}\n```',
    )
    chat = await company.chat()
    assert "is that right?" in await chat.say(ROLE)

    llm.requests.clear()
    await chat.say("yes")
    assert len(llm.requests) == 1


async def test_the_local_path_answers_whatever_the_endpoint_does(company, llm, outcomes):
    elsewhere = OpenAIChat()
    faults = [
        "I am a poet, not a labeller.",
        '{"commands": [{"act": "problem", "quo',
        {"commands": "none"},
        '{"commands":' + "[" * 3000 + "]" * 3000 + "}",
        "x" * 20_000,
        Raw(200, "<html>A login page</html>"),
        Raw(200, "data: {not json\n\n", STREAM),
        Raw(200, 'data: {"choices": [7], "usage": "lots"}\n\n', STREAM),
        Raw(200, 'data: {"error": {"message": "Overloaded"}}\n\n', STREAM),
        Raw(500),
        Raw(401),
        Raw(307, "", {"Location": f"{elsewhere.url}/chat/completions"}),
    ]
    for fault in faults:
        llm.next("reading", fault)
        await company.later(minutes=6)
        assert "Clean the filter" in await (await company.chat()).say(PROBLEM)
    elsewhere.close()

    assert outcomes(company) == {"bad_output": 8, "failed": 4}
    assert elsewhere.requests == []


async def test_an_endpoint_that_hangs_is_waited_for_once_and_then_rested(new_company, llm, outcomes):
    company = new_company(settings={**llm.settings, "llm_timeout": 0.2})
    llm.always["reading"] = Held(READ_ROLE)
    chat = await company.chat()

    assert "Clean the filter" in await chat.say(PROBLEM)
    assert "drain hose" in await chat.say("Did that, no luck")
    assert outcomes(company) == {"timeout": 1, "skipped": 1}


async def test_a_429_is_left_alone_for_as_long_as_it_asks(company, llm, outcomes):
    llm.next("reading", Raw(429, headers={"Retry-After": "600"}))
    llm.always["reading"] = READ_ROLE
    chat = await company.chat()
    await chat.say(ROLE)

    await company.later(minutes=9)
    assert "is that right?" not in await chat.say(ROLE)
    await company.later(minutes=1)
    assert "is that right?" in await (await company.chat()).say(ROLE)
    assert outcomes(company) == {"rate_limited": 1, "skipped": 1, "used": 1}


async def test_more_waiting_turns_than_the_store_has_threads_hold_up_nobody(company, llm):
    held = llm.always["reading"] = Held(proposals())
    chats = [await company.chat() for _ in range(CONNECTIONS + 2)]
    for chat in chats:
        await chat.assistant.hear(chat.line, PROBLEM, "1")
    await held.arrived(len(chats))

    assert (await asyncio.wait_for(company.chat(), 60)).replies
    held.released.set()
    await company.application.assistant.settled()
    assert all("Clean the filter" in chat.replies[-1].text for chat in chats)


async def test_a_late_answer_is_dropped_when_a_rep_has_taken_over(company, ana, llm, outcomes):
    chat = await company.chat(ana)
    await chat.say("Can I talk to a person?")
    held, replies = llm.next("reading", Held(READ_ROLE)), chat.replies
    await chat.assistant.hear(chat.line, ROLE, "late")
    await held.arrived()

    await company.application.desk.claim(company.rep(), chat.line.conversation)
    held.released.set()
    await chat.assistant.settled()

    assert chat.replies == replies
    assert outcomes(company)["late"] == 1


@pytest.mark.both_databases
async def test_a_late_answer_is_dropped_when_an_erasure_has_run(company, ana, llm, outcomes):
    await company.told(ana, "Leave parcels at the side gate")
    chat, held = await company.chat(ana), llm.next("reading", Held(READ_ROLE))
    await chat.assistant.hear(chat.line, ROLE, "late")
    await held.arrived()

    company.write(ana, lambda memory, scope: memory.erasure.field(scope, "delivery_note"))
    held.released.set()
    await chat.assistant.settled()

    assert chat.replies[-1].reply_to
    assert "role" not in chat.replies[-1].text
    assert outcomes(company)["late"] == 1


async def test_usage_totals_the_tokens_and_outlives_an_erasure_with_no_words(company, ana, llm, stored):
    llm.next("reading", READ_ROLE)
    llm.next("reading", proposals())
    llm.next("reading", Raw(500))
    await company.told(ana, ROLE, "yes", "Thanks")
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=True))

    printed = company.command("usage").output

    assert "Calls sent: 3. Input tokens: 1,400. Output tokens: 60." in printed
    assert "no tokens for 1 of" in printed
    assert "gardener" not in stored(company)
    assert "fact:role" not in stored(company)


async def test_a_hosted_provider_is_sent_one_schema_for_all_messages(company, ana, llm):
    chat = await company.chat(ana)
    await chat.say("Where is my kettle?")
    await chat.say("Thanks a lot")

    first, second = (one.body["response_format"] for one in llm.requests if one.purpose == "reading")
    assert first == second


async def test_a_server_with_grammars_is_held_to_what_this_message_allows(company, ana, llm):
    llm.owned_by = "llamacpp"
    await (await company.chat(ana)).say("Where is my kettle?")

    schema = llm.requests[0].body["response_format"]["json_schema"]["schema"]
    forms = [one["properties"] for one in schema["properties"]["commands"]["items"]["anyOf"]]
    asking = next(form for form in forms if form["act"]["enum"] == ["ask_record"])
    assert asking["ids"]["items"]["enum"] == ["r1", "r1.1"]
    assert asking["quote"]["enum"] == ["Where is my kettle"]
    assert all(form["act"]["enum"] != ["choose"] for form in forms)
