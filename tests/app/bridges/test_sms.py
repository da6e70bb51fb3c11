from contextlib import closing
from itertools import count

import httpx
import pytest
from twilio.request_validator import RequestValidator

from app.server.application import create_app
from handover.follow_ups.follow_ups import FollowUpKind
from memory.identity.addresses import Address
from tests.doubles.twilio_sms import AUTH_TOKEN, NUMBER, TwilioSms
from tests.support.company import Company
from tests.support.team import PERSON, SupportTeam
from tests.support.traces import traces

PUBLIC = "https://help.example.com"
INBOUND = f"{PUBLIC}/sms/twilio"


class Texting:
    def __init__(self, company, twilio):
        self.company, self.twilio, self._sids = company, twilio, count()
        self._server = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(company.application)))

    async def post(self, url, form, secret=AUTH_TOKEN, algorithm=None):
        headers = {"X-Twilio-Signature": RequestValidator(secret).compute_signature(url, form, algorithm)}
        if algorithm:
            headers["X-Twilio-Webhooks-Signature-Settings"] = f"key=webhooks_sharedkey_1,algorithm={algorithm}"
        return await self._server.post(url, data=form, headers=headers)

    async def send(self, sender, body, **more):
        form = {"MessageSid": f"SM{next(self._sids)}", "From": sender, "To": NUMBER, "Body": body, "NumMedia": "0"}
        answer = (await self.post(INBOUND, form | more)).raise_for_status()
        assert answer.headers["content-type"].startswith("text/xml") and "<Message" not in answer.text

    async def report(self, text, status, **more):
        form = {"MessageSid": text["MessageSid"], "MessageStatus": status, "To": text["To"], **more}
        (await self.post(text["StatusCallback"], form)).raise_for_status()

    async def follow_up(self, company, person):
        company.write(person, lambda m, s: m.follow_ups.send(s, "It shipped.", key="news", kind=FollowUpKind.PROMISE))
        await company.later(hours=8)
        return self.twilio.texts.get_nowait()

    def queue(self, company):
        with company.store.reading() as memory:
            waiting = memory.queue.unfinished(company.tenant)
            return [memory.visits.get(company.tenant, handover.conversation) for handover in waiting]


@pytest.fixture
def sms(new_company):
    with closing(TwilioSms()) as twilio:
        settings = {**twilio.settings, "public_url": PUBLIC, "twilio_shared_keys": "old-secret, new-secret"}
        yield Texting(new_company(settings=settings, sender=None), twilio)


@pytest.mark.both_databases
async def test_a_text_that_a_carrier_drops_returns_to_the_desk(sms):
    company, support_team = sms.company, SupportTeam(sms.company)
    text = await sms.follow_up(company, company.customer())
    await sms.report(text, "sent")
    assert support_team.failed(company.tenant) == []

    await sms.report(text, "undelivered", ErrorCode="30034")

    [failed] = support_team.failed(company.tenant)
    assert (failed.text, failed.failure) == ("It shipped.", "It came back as undeliverable.")


async def test_a_dropped_code_is_told_to_the_rep_and_not_to_the_caller(sms):
    call = await sms.company.call(sms.company.customer().phone)
    await call.say("Any update on my problem?")
    before = call.events

    await sms.report(sms.twilio.texts.get_nowait(), "undelivered", ErrorCode="30006")

    assert call.events == before
    await call.say(PERSON)
    assert "code was not delivered" in (await SupportTeam(sms.company).brief(call)).text


@pytest.mark.both_databases
async def test_replies_reach_a_rep_of_the_company_that_wrote_and_the_answer_goes_back_by_text(sms):
    other = Company(sms.company.application, sms.company.codes, "other")
    ana, sam = other.customer(), other.rep()
    await sms.follow_up(other, ana)

    await sms.send(ana.phone, "It came broken. My card is 4242 4242 4242 4242", MessageSid="SMfirst")
    await sms.send(ana.phone, "It came broken. My card is 4242 4242 4242 4242", MessageSid="SMfirst")
    await sms.send(ana.phone, "", NumMedia="1")

    assert sms.queue(sms.company) == []
    [visit] = sms.queue(other)
    with other.store.writing() as memory:
        said = [event.text for event in memory.log.events(visit) if event.kind == "message"]
        memory.queue.claim(sam, visit)
        memory.queue.say(sam, memory.visits.again(visit), "We will send another.", "reply")
    await other.later(minutes=3)

    assert len(said) == 2 and "broken" in said[0] and "4242 4242" not in said[0] and "picture" in said[1]
    assert visit.proof is None
    answer = sms.twilio.texts.get_nowait()
    assert answer["To"] == ana.phone and "We will send another." in answer["Body"]


async def test_a_code_that_is_texted_back_is_kept_nowhere(sms):
    ana = sms.company.customer()
    await (await sms.company.call(ana.phone)).say("Any update on my problem?")

    await sms.send(ana.phone, f"{(code := sms.twilio.next_code(ana.phone))} here you go")

    assert len(sms.queue(sms.company)) == 1
    assert not traces(sms.company.application.settings, f"{code} here")


async def test_other_numbers_in_a_text_stay_though_a_code_was_sent_last(sms):
    ana, text = sms.company.customer(), "Ring 202 555 0143 about ORD-204417 and invoice 771204"
    await (await sms.company.call(ana.phone)).say("Any update on my problem?")
    code = sms.twilio.next_code(ana.phone)

    await sms.send(ana.phone, f"{text}. Take {code} for my parcel")

    [visit] = sms.queue(sms.company)
    with sms.company.store.reading() as memory:
        said = [event.text for event in memory.log.events(visit) if event.kind == "message"]
    assert said == [f"{text}. Take [code removed] for my parcel"]


async def test_stop_and_start_switch_texts_off_and_on_and_need_no_rep(sms):
    company, ana = sms.company, sms.company.customer()
    opted_out = []

    for body, more in ((" Stop ", {}), ("start", {}), ("ALTO", {"OptOutType": "STOP"}), ("unstop", {})):
        await sms.send(ana.phone, body, **more)
        opted_out.append(company.read(ana, lambda memory, scope: memory.opt_outs.holds(scope, Address(ana.phone))))

    assert opted_out == [True, False, True, False]
    assert sms.queue(company) == []


@pytest.mark.parametrize(
    ("secret", "algorithm", "status", "advice"),
    [
        ("old-secret", "HMAC_SHA256", 200, ""),
        ("new-secret", "HMAC_SHA1", 200, ""),
        ("new-secret", None, 403, "TELLONCE_TWILIO_AUTH_TOKEN"),
        ("another", "HMAC_SHA256", 403, "TELLONCE_TWILIO_SHARED_KEYS"),
    ],
)
async def test_a_request_that_is_signed_with_a_shared_key_is_checked_against_it(sms, secret, algorithm, status, advice):
    form = {"MessageSid": "SM1", "From": "+12025550143", "To": NUMBER, "Body": "Hello"}

    answer = await sms.post(INBOUND, form, secret, algorithm)

    assert answer.status_code == status and advice in answer.text
    assert len(sms.queue(sms.company)) == (status == 200)
