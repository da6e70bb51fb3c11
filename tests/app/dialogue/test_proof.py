from datetime import timedelta

import jwt
import pytest

from channels.port import Arrival
from memory.conversations.events import Channel, Expecting
from memory.identity.customers import Origin
from memory.identity.duplicates import REQUESTED
from memory.kit.errors import Refused

pytestmark = pytest.mark.both_databases

PROBLEM = "My dishwasher does not drain and shows error E24"
QUESTION = "Any update on my problem?"


def other_than(code):
    return f"{(int(code) + 1) % 1_000_000:06}"


async def test_caller_id_alone_reveals_nothing_and_the_code_opens_the_story(company):
    ana = company.customer()
    await company.told(ana, PROBLEM)
    call = await company.call(ana.phone)

    before = await call.say(QUESTION)
    asked_for = call.replies[-1].expecting
    to, code = await company.codes.next()
    after = await call.say(code)

    assert "E24" not in before and "Ana" not in before + call.replies[0].text
    assert (asked_for, to) == (Expecting.CODE, ana.phone)
    assert "E24" in after
    assert all(code not in event.text for event in call.events)


async def test_a_stranger_cannot_tell_whether_an_address_is_on_file(company):
    ana = company.customer(email="one@example.com")
    heard = []
    for address in (ana.email, "two@example.com"):
        chat = await company.chat()
        replies = [await chat.say(text) for text in (QUESTION, address, "000000")]
        heard.append([reply.replace(address, "") for reply in replies])

    assert heard[0] == heard[1]
    assert company.codes.sent.qsize() == 1


async def test_wrong_codes_lock_the_address_and_a_new_call_does_not_reset_the_count(company):
    ana = company.customer()
    for tries in (3, 2):
        call = await company.call(ana.phone)
        await call.say(QUESTION)
        _, code = await company.codes.next()
        replies = [await call.say(other_than(code)) for _ in range(tries)]

    assert "isn't right" in replies[0] and "too many" in replies[1]
    assert "too many" in await call.say(code)
    await company.later(hours=2)
    call = await company.call(ana.phone)
    await call.say(QUESTION)
    assert "You're verified" in await call.enter_code()


async def test_an_address_is_sent_only_so_many_codes(company):
    ana = company.customer()

    replies = [await (await company.call(ana.phone)).say(QUESTION) for _ in range(6)]

    assert company.codes.sent.qsize() == 5
    assert "too many" in replies[-1]


async def test_a_code_expires_and_works_only_in_its_own_conversation(company):
    ana = company.customer()
    first, second = await company.call(ana.phone), await company.call(ana.phone)
    await first.say(QUESTION)
    _, code = await company.codes.next()
    await second.say(QUESTION)

    assert "isn't right" in await second.say(code)
    company.clock.advance(timedelta(minutes=11))
    assert "expired" in await first.say(code)


async def test_a_shared_number_needs_a_second_proof(company):
    ana = company.customer()
    ben = company.customer("Ben Costa", phone=ana.phone)
    await company.told(ana, PROBLEM)
    await company.told(ben, "Our webhook fails with 401")
    call = await company.call(ana.phone)
    await call.say(QUESTION)

    halfway = await call.enter_code()
    await call.say(ben.email)
    verified = await call.enter_code()

    assert "one more check" in halfway and "E24" not in halfway
    assert "401" in verified and "E24" not in verified


async def test_the_policy_can_ask_for_more_than_a_long_unused_number(company):
    ana = company.customer()
    company.set_policy(lambda text: text.replace("second_proof_after_days: null", "second_proof_after_days: 200"))
    await company.later(days=201)
    call = await company.call(ana.phone)
    await call.say(QUESTION)

    assert "one more check" in await call.enter_code()
    await call.say(ana.email)
    assert "You're verified" in await call.enter_code()


async def test_what_a_visitor_says_joins_their_memory_only_once_they_are_verified(company):
    ana = company.customer()
    await company.told(ana, PROBLEM, "I cleaned the filter and it did not help")
    chat = await company.chat()
    for text in ("I prefer email", "The dishwasher will not drain", "verify me", ana.email):
        await chat.say(text)
    assert company.facts(ana) == {}

    reply = await chat.enter_code()

    assert company.facts(ana) == {"contact_preference": "email"}
    assert len(company.issues(ana)) == 1
    assert "cleaning the filter" in reply and "Straighten" in reply


async def test_a_code_to_another_customers_address_merges_nothing_and_puts_the_pair_before_staff(company):
    ann, tom = company.customer("Ann Weber"), company.customer("Tom Fuller")
    await company.told(tom, PROBLEM)
    chat = await company.chat(ann)
    await chat.say(f"My other address is {tom.email}")
    await chat.say("yes")

    assert "haven't added it" in await chat.enter_code()

    assert company.issues(ann) == []
    assert len(company.read(ann, lambda memory, scope: memory.customers.describe(scope).addresses)) == 2
    (pair,) = company.read(ann, lambda memory, _: memory.duplicates.suggested(company.tenant))
    assert (pair.ids, pair.reasons) == ({ann.id, tom.id}, (REQUESTED,))
    company.write(ann, lambda memory, scope: memory.erasure.everything(scope, card=True))
    assert len(company.issues(tom)) == 1
    assert company.read(tom, lambda memory, scope: memory.duplicates.of(company.tenant, scope)) == []


async def test_somebody_who_is_no_customer_leaves_their_details_for_a_rep(company):
    chat, rep = await company.chat(), company.rep()
    for text in ("I'm not a customer yet", "Priya Nair", "priya@example.org"):
        await chat.say(text)

    brief = (await company.application.desk.brief(rep, chat.line.conversation)).text

    assert "Priya Nair, priya@example.org" in brief and "Not verified" in brief
    assert company.codes.sent.empty()


async def test_a_site_token_creates_a_customer_who_is_new(company):
    token = company.site_key.sign(
        "u-7", company.clock.now() + timedelta(minutes=5), name="Mei Lin", email="Mei@Example.com"
    )

    await company.application.assistant.open(Arrival("main", Channel.CHAT, site_token=token))

    with company.store.reading() as memory:
        mei = memory.customers.describe(memory.customers.known_as(company.tenant, "u-7"))
    assert [(on_file.address.value, on_file.origin) for on_file in mei.addresses] == [
        ("mei@example.com", Origin.SITE_TOKEN)
    ]


async def test_a_faulty_site_token_is_refused_with_its_cause(company):
    key, soon = company.site_key, company.clock.now() + timedelta(minutes=5)
    faulty = {
        "expired": key.sign("u", company.clock.now() - timedelta(minutes=5)),
        "Signature": jwt.encode({"sub": "u", "exp": soon}, "x" * 64, "HS256", {"kid": key.kid}),
        "`exp`": jwt.encode({"sub": "u"}, key.secret, "HS256", {"kid": key.kid}),
        "`sub`": jwt.encode({"exp": soon}, key.secret, "HS256", {"kid": key.kid}),
        "`kid`": jwt.encode({"sub": "u", "exp": soon}, key.secret, "HS256"),
        "alg": jwt.encode({"sub": "u", "exp": soon}, None, "none", {"kid": key.kid}),
    }
    for cause, token in faulty.items():
        with pytest.raises(Refused, match=cause):
            await company.application.assistant.open(Arrival("main", Channel.CHAT, site_token=token))


async def test_a_deactivated_customer_is_proved_by_neither_token_nor_code(company):
    ana = company.customer()
    company.write(ana, lambda memory, scope: memory.customers.set_active(scope, active=False))

    await (await company.call(ana.phone)).say(QUESTION)

    assert company.codes.sent.empty()
    with pytest.raises(Refused, match="deactivated"):
        await company.chat(ana)
