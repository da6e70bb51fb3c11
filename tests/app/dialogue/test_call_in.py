import httpx
import pytest

from app.server.application import create_app
from memory.conversations.events import Channel, Expecting, Kind
from memory.identity import call_ins

INSTALL = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}


async def fetch_code(company, chat, person=None):
    body = {"ticket": chat.line.ticket, "site_token": company.token(person) if person else None}
    transport = httpx.ASGITransport(create_app(company.application))
    async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
        return await client.post("/call-in/main", json=body)


def code_of(company, chat):
    with company.store.writing() as memory:
        return memory.codes.call_ins.issue(memory.visits.with_ticket(chat.line.ticket)).code


def is_verified(talk):
    return any(event.kind is Kind.VERIFIED for event in talk.events)


async def test_the_chat_shows_the_number_to_call_in_groups(new_company):
    company = new_company(settings={"twilio_number": "+12025550100"})
    ana = company.customer()

    shown = (await fetch_code(company, await company.chat(ana), ana)).json()

    assert (shown["number"], shown["written"]) == ("+12025550100", "+1 202-555-0100")


@pytest.mark.both_databases
async def test_a_call_in_code_proves_a_withheld_number_once_and_goes_on_from_the_chat(company):
    ana = company.customer()
    chat = await company.chat(ana)
    await chat.say("My dishwasher does not drain")
    await chat.say("I cleaned the filter and it didn't help")
    await chat.say("Can we carry on over the phone?")
    assert Kind.CALL_IN in [event.kind for event in chat.events]
    shown = (await fetch_code(company, chat, ana)).json()
    code = shown["code"]
    assert shown["expires_in"] == 600
    await chat.say(f"is it {code[:4]} {code[4:]}?")

    call = await company.call("anonymous")
    reply = await call.say(code)

    assert "Ana" in reply and "dishwasher" in reply and "drain hose" in reply
    assert not any(code[4:] in event.text for event in (*chat.events, *call.events))
    second = await company.call("anonymous")
    assert "isn't a call-in code" in await second.say(code)
    assert not is_verified(second)


async def test_only_a_verified_chat_with_its_site_token_is_given_a_code(company):
    ana = company.customer()
    stranger, signed_in = await company.chat(), await company.chat(ana)

    assert "verify" in await stranger.say("I'd like to continue by phone")
    assert (await fetch_code(company, stranger)).status_code == 403
    assert (await fetch_code(company, signed_in)).status_code == 403


async def test_a_confirmation_left_open_in_the_chat_is_put_on_the_call(company):
    ana = company.customer(records=[INSTALL])
    chat = await company.chat(ana)
    await chat.say("Please move my installation to the 19th of March")
    await chat.say("Could I call you instead?")
    call = await company.call("anonymous")

    await call.say("I have a code from the chat")
    assert call.replies[-1].expecting is Expecting.CALL_IN_CODE

    assert "Shall I move the install" in await call.say(code_of(company, chat))


async def test_a_call_in_code_expires(company):
    code = code_of(company, await company.chat(company.customer()))
    await company.later(minutes=11)
    call = await company.call("anonymous")

    await call.say(code)

    assert not is_verified(call)


async def test_guesses_are_limited_for_a_number_and_across_all_calls(company, monkeypatch):
    monkeypatch.setattr(call_ins, "TENANT_FAILURE_LIMITS", ((7, call_ins.LIFETIME),))
    code = code_of(company, await company.chat(company.customer()))

    async def attempt(number, digits):
        call = await company.call(number)
        return await call.say(digits)

    for guess in range(5):
        await attempt("+12025550199", f"2000000{guess}")
    assert "can't accept" in await attempt("+12025550199", code)
    for guess in range(2):
        assert "isn't a call-in code" in await attempt("anonymous", f"2100000{guess}")
    assert "can't accept" in await attempt("anonymous", code)


async def test_a_landline_gets_its_code_by_mail_and_an_unknown_one_hears_the_same(company):
    ana = company.customer(phone="+442079460123")
    known, unknown = await company.call(ana.phone), await company.call("+442079460999")

    replies = [await call.say("What did I contact you about?") for call in (known, unknown)]

    assert replies[0] == replies[1] and "example.com" not in replies[0]
    to, code = await company.codes.next()
    assert to == ana.email and company.codes.sent.empty()
    await unknown.say(code)
    await known.say(code)
    assert is_verified(known) and not is_verified(unknown)


@pytest.mark.parametrize(
    "words", ["This is a landline.", "I can't get texts on this phone.", "Can you email it to me?"]
)
async def test_a_caller_who_gets_no_texts_has_the_code_sent_to_another_address(company, words):
    ana = company.customer()
    call = await company.call(ana.phone)
    await call.say("What did I contact you about?")
    await company.codes.next()

    await call.say(words)

    to, code = await company.codes.next()
    await call.say(code)
    assert to == ana.email and is_verified(call)


async def test_a_landline_on_two_records_sends_no_code(company):
    for name in ("Ana Costa", "Rui Costa"):
        company.customer(name, phone="+442079460123")
    call = await company.call("+442079460123")

    await call.say("What did I contact you about?")

    assert company.codes.sent.empty()
    await call.say("It's rui.costa@example.com")
    assert (await company.codes.next())[0] == "rui.costa@example.com"


async def test_a_call_cannot_be_given_a_call_in_code(company):
    call = await company.chat(company.customer(), Channel.PHONE)

    await call.say("Can we continue by phone?")

    assert Kind.CALL_IN not in [event.kind for event in call.events]
