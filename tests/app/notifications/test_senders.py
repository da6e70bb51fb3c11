import socket
from contextlib import closing
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.doubles.twilio_sms import TwilioSms

QUESTION = "Any update on my problem?"


@pytest.fixture
def twilio():
    with closing(TwilioSms()) as double:
        yield double


async def test_a_code_goes_by_text_and_outlasts_an_outage(new_company, twilio):
    company = new_company(settings=twilio.settings, sender=None)
    ana = company.customer()
    twilio.outages = 1
    call = await company.call(ana.phone)

    await call.say(QUESTION)
    assert twilio.texts.empty()
    await company.later(seconds=5)

    assert "You're verified" in await call.say(twilio.next_code(ana.phone))


async def test_a_text_to_somebody_who_opted_out_is_never_retried(new_company, twilio):
    company = new_company(settings=twilio.settings, sender=None)
    ana = company.customer()
    twilio.opted_out.add(ana.phone)

    await (await company.call(ana.phone)).say(QUESTION)
    await company.later(minutes=1)

    assert twilio.requests == 1


async def test_a_code_goes_by_mail_when_texts_are_not_set_up(new_company, cleanup):
    class Mailbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(mailbox := Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    cleanup.callback(server.stop)
    smtp = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_security": "none", "smtp_from": "help@example.com"}
    company = new_company(settings=smtp, sender=None)
    ana = company.customer()
    call = await company.call(ana.phone)

    assert "another address on the account" in await call.say(QUESTION)

    (mail,) = mailbox
    assert (mail["To"], mail["Auto-Submitted"]) == (ana.email, "auto-generated")
    assert "You're verified" in await call.say(mail.get_content()[:6])


async def test_with_no_way_to_send_a_code_a_person_is_offered(new_company):
    company = new_company(sender=None)

    reply = await (await company.chat()).say(QUESTION)

    assert "no way to send a code" in reply and "person" in reply
