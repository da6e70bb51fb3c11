# ruff: noqa: F811
import re
import socket
from contextlib import closing

import pytest
from fastapi import FastAPI

import channels.voice
from app.server.application import create_app
from memory.config.llm_connections import ModelSettings
from tests.app.cli.conftest import tellonce  # noqa: F401
from tests.channels.voice.phone import speech  # noqa: F401
from tests.doubles.openai_chat import MODEL, OpenAIChat
from tests.doubles.twilio_sms import NUMBER
from tests.doubles.twilio_voice import Twilio
from tests.support.serving import serving

SALES, FALLBACK = "+12025550101", "+12025550199"


class Installation:
    def __init__(self, run, monkeypatch, company, twilio):
        self._run, self._monkeypatch, self.company, self.twilio = run, monkeypatch, company, twilio

    def set(self, **settings):
        for name, value in settings.items():
            self._monkeypatch.setenv(f"TELLONCE_{name.upper()}", str(value))

    def run(self, *arguments):
        return self._run(*arguments, "--data-dir", self.company.application.settings.data_dir)

    def doctor(self):
        """Return the exit status, and each finding with its remedy as one line."""
        status, out, _ = self.run("doctor")
        return status, re.sub(r" +", " ", re.sub(r"\n +", " ", out))


@pytest.fixture
def installation(tellonce, monkeypatch, new_company, speech, cleanup, database_url):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    twilio = Twilio(f"http://127.0.0.1:{port}")
    cleanup.callback(twilio.close)
    settings = {**twilio.settings, "public_url": twilio.public_url}
    settings |= {"database_url": database_url} if database_url else {}
    company = new_company(settings=settings)
    cleanup.enter_context(serving(create_app(company.application, speech=speech), port))
    installation = Installation(tellonce, monkeypatch, company, twilio)
    installation.set(**settings)
    monkeypatch.setattr(channels.voice, "load_speech", lambda *_: speech)
    return installation


def test_an_operator_goes_from_a_new_number_to_a_line_that_the_doctor_passes(installation, cleanup):
    twilio, model = installation.twilio, OpenAIChat()
    cleanup.callback(model.close)
    model.passes_the_check()
    installation.set(**model.settings)
    twilio.buy(SALES, "https://demo.twilio.com/welcome/voice/")
    installation.run("phone", "add", "(202) 555-0101")
    installation.run("phone", "off")

    _, before = installation.doctor()
    for command in (("add", SALES, "--set-webhook"), ("fallback", FALLBACK), ("on",)):
        assert installation.run("phone", *command)[0] == 0
    twilio.numbers[SALES]["voice_fallback_url"] = "https://handler.twilio.com/twiml/EH1"
    _, after = installation.doctor()

    assert f"FAULT {SALES} Its calls go to https://demo.twilio.com/welcome/voice/. Run `tellonce phone add" in before
    assert "switched it off. Run `tellonce phone on`" in before
    assert "no fallback number" in before
    for passed in ("Database", "Webhook", "Audio stream", "Twilio", SALES, NUMBER, "Language model", "Speech"):
        assert f"ok {passed} " in after
    assert "and its answer was used." in after
    assert f"warning {SALES}" not in after
    assert f"warning {NUMBER} While this server is down" in after
    # The one fault is that this server has no public https address.
    assert re.findall(r"FAULT (.*)", after)[0].startswith("Public URL Twilio streams only")
    assert "Faults: 1." in after
    assert installation.run("phone", "list")[1].splitlines()[1:] == [
        f"Calls that the assistant cannot take go to {FALLBACK}.",
        f"{SALES}  default",
    ]
    assert "not on this Twilio account" in installation.run("phone", "add", "+12025550102", "--set-webhook")[2]


def test_the_doctor_plays_a_tenants_own_model_and_says_when_its_answer_goes_unused(installation, cleanup):
    model, company = cleanup.enter_context(closing(OpenAIChat())), installation.company
    installation.set(voice=False, allowed_networks="127.0.0.1")
    with company.store.writing() as memory:
        memory.llm_connections.put(company.tenant, ModelSettings(url=model.url, model=MODEL), model.key)

    _, report = installation.doctor()

    assert re.search("warning Language model In the console of main: a-model answered .* was not used", report), report


def test_a_trial_account_dropped_texts_and_lost_replies_are_faults(installation):
    twilio = installation.twilio
    installation.set(voice=False)
    twilio.account["type"], twilio.numbers[NUMBER]["sms_url"] = "Trial", "https://demo.twilio.com/welcome/sms/reply"
    twilio.log += [{"status": "undelivered", "error_code": 30034}] * 2 + [{"status": "delivered"}]

    _, before = installation.doctor()
    installation.run("phone", "add", NUMBER, "--set-webhook")

    assert "FAULT Twilio It is a trial account" in before
    assert "FAULT Texts 2 of the last 3 were not delivered, the latest with error 30034. Register" in before
    assert "FAULT Texts Replies to them do not come here" in before
    assert "Replies to them" not in installation.doctor()[1]


def test_the_doctor_names_each_fault_with_its_remedy_and_no_secret(installation, cleanup):
    model = OpenAIChat()
    cleanup.callback(model.close)
    # Bound and not listening, so that connections to it are refused.
    closed = cleanup.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    port = closed.getsockname()[1]
    installation.set(**model.settings | {"llm_api_key": "a-wrong-key"}, twilio_auth_token="a-wrong-token")
    installation.set(smtp_host="127.0.0.1", smtp_port=port, smtp_from="help@example.com")
    installation.set(imap_host="127.0.0.1", imap_port=port)
    installation.set(database_url=f"postgresql://tellonce:a-wrong-password@127.0.0.1:{port}/tellonce")

    status, report = installation.doctor()
    installation.set(public_url=cleanup.enter_context(serving(FastAPI())), voice=False)
    _, elsewhere = installation.doctor()

    assert status == 1
    for subject, remedy in {
        "Database": "TELLONCE_DATABASE_URL",
        "Webhook": "Restart it",
        "Twilio": "TELLONCE_TWILIO_AUTH_TOKEN",
        "SMTP": "TELLONCE_SMTP",
        "IMAP": "TELLONCE_IMAP",
        "Language model": "TELLONCE_LLM_API_KEY",
    }.items():
        assert re.search(f"FAULT {subject} .*{remedy}", report), report
    assert "a-wrong" not in report
    assert "answers 404, and not as Tellonce does" in elsewhere
