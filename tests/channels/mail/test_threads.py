import asyncio
from datetime import timedelta
from pathlib import Path

import pytest

from app.bridges.mail.wiring import imap_of
from app.notifications.senders import smtp_of
from app.settings import Settings
from app.wiring import build
from handover.brief.builder import headline
from handover.helpdesks.outgoing import events_of
from handover.queue.queue import Reason
from memory.identity.visits import Proof
from memory.kit.errors import Conflict, NotFound, Refused
from tests.channels.mail.conftest import SUPPORT

KETTLE = {"id": "ORD-1001", "kind": "order", "item": "Kettle", "status": "delivered", "total": 40}
PDF = b"%PDF-1.4\n1 0 obj\n<<>>\nendobj\ntrailer\n<<>>\n%%EOF\n"


def remembered(company, person):
    issues = [(i.title, i.status, i.last_at, len(i.mentions), [*i.steps]) for i in company.issues(person)]
    return company.facts(person), issues


def queued(company):
    with company.store.reading() as memory:
        return [memory.visits.get(company.tenant, one.conversation) for one in memory.queue.unfinished(company.tenant)]


def rep_says(company, rep, visit, text):
    with company.store.writing() as memory:
        memory.queue.claim(rep, memory.visits.again(visit))
        memory.queue.say(rep, memory.visits.again(visit), text, text[:20])
    company.application.assistant.wake(visit.scope.tenant, visit.conversation)


@pytest.mark.both_databases
async def test_mail_is_answered_from_memory_but_enters_it_only_by_the_link(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, "Webhook deliveries get a 401. Rotating the credential didn't help.")
    before = remembered(company, ana)

    elsewhere = {"Reply_To": "eve@example.net", "Cc": "eve@example.net"}
    first = await mailroom.write(ana.email, "Any news on my webhook problem?", subject="Webhook", **elsewhere)
    second = await mailroom.write(ana.email, "I checked the clock, no luck. Call me Annie.", answering=first)
    page = await mailroom.browser.get(mailroom.link(second))

    assert first.recipients == second.recipients == [ana.email] and "eve@" not in first.as_string()
    assert "rotating the credential" in first.text and "firewall" in second.text
    assert (first["Subject"], first["Auto-Submitted"]) == ("Re: Webhook", "auto-replied")
    assert first["Message-ID"] in second["References"]
    assert "Annie" in page.text and remembered(company, ana) == before
    assert (await mailroom.press(first)).status_code == 410

    assert [(await mailroom.press(second)).status_code for _ in range(2)] == [200, 410]
    confirmed = remembered(company, ana)
    assert company.facts(ana) == {"preferred_name": "Annie"}
    assert [step.status for step in company.issues(ana)[0].steps] == ["failed", "failed", "suggested"]

    await mailroom.write(ana.email, "That fixed it. Call me Eve.", answering=second)
    await company.later(days=4)
    assert remembered(company, ana) == confirmed
    assert not company.read(
        ana, lambda memory, scope: [i for i in memory.recall.search(scope, "Eve") if "Eve" in i.text]
    )


async def test_a_stranger_who_has_a_threads_ids_learns_nothing(mailroom):
    company = mailroom.company
    ana, eve = company.customer(records=[KETTLE]), company.customer("Eve Stone")
    hers = await mailroom.write(ana.email, "Where is my order? And I want to talk to a person.", subject="Private")
    hers.replace_header("Subject", "Re: hi")

    replies = [
        await mailroom.write(sender, f"Where is my order? I am {ana.email}.", answering=hers)
        for sender in (eve.email, "eve@example.net", f'"{ana.email}" <eve@example.org>')
    ]

    assert "ORD-1001" in hers.text
    assert not any(word in reply.as_string() for reply in replies for word in ("ORD-1001", "Kettle", "Private", "Ana"))
    assert company.codes.sent.empty()
    with pytest.raises(Conflict):
        company.write(eve, lambda memory, scope: memory.visits.verify(queued(company)[0], scope, Proof.CHECKLIST))


async def test_an_action_needs_the_button_and_happens_once(mailroom):
    company = mailroom.company
    ana = company.customer(records=[KETTLE])

    def refunds():
        return company.read(ana, lambda memory, scope: memory.records.of(scope))[0].refunds

    stale = await mailroom.write(ana.email, "Please refund the kettle.")
    company.clock.advance(timedelta(days=3, minutes=1))
    assert (await mailroom.press(stale)).status_code == 410
    asked = await mailroom.write(ana.email, "Please refund the kettle. <b>Now</b>")
    again = await mailroom.write(ana.email, "Yes", answering=asked)
    page = await mailroom.browser.get(mailroom.link(again))
    assert (await mailroom.browser.post(mailroom.link(again)[:-1] + "x", data={"answer": "yes"})).status_code == 410
    assert await mailroom.replies() == [] and refunds() == 0
    assert "Shall I refund" in page.text and "<b>" not in page.text

    pressed = await asyncio.gather(mailroom.press(again), mailroom.press(again))

    assert sorted(page.status_code for page in pressed) == [200, 410]
    [done] = await mailroom.replies()
    assert "has been requested" in done.text and refunds() == 1


@pytest.mark.parametrize("words", ["Please refund ORD-1001 and ORD-1002.", "Please refund the kettle and the rug."])
async def test_the_button_says_yes_to_its_own_question_and_the_next_needs_another(mailroom, words):
    company = mailroom.company
    ana = company.customer(records=[KETTLE, {**KETTLE, "id": "ORD-1002", "item": "Rug"}])
    asked = await mailroom.write(ana.email, words)

    await mailroom.press(asked)
    [second] = [mail for mail in await mailroom.replies() if "Shall I" in mail.text]

    [refund] = company.read(ana, lambda memory, scope: memory.actions.all(scope))
    assert f"Shall I {refund.instruction.wording}?" in asked.text
    await mailroom.press(second)
    assert len(company.read(ana, lambda memory, scope: memory.actions.all(scope))) == 2


async def test_after_a_take_over_the_page_and_the_brief_say_that_the_button_does_nothing(mailroom):
    company, sam = mailroom.company, mailroom.company.rep()
    ana = company.customer(records=[KETTLE])
    asked = await mailroom.write(f"Annie C <{ana.email}>", "Please refund the kettle.")
    assert "carries out no request" not in (await mailroom.browser.get(mailroom.link(asked))).text
    with company.store.writing() as memory:
        visit = memory.visits.get(sam, memory.incident_desk.under_way(sam)[0])
        assert headline(memory, visit, memory.queue.open(visit, Reason.ASKED, None)).sender == "Annie C"
    rep_says(company, sam, visit, "I am looking into it.")
    await mailroom.replies()

    pages = [await mailroom.browser.get(mailroom.link(asked)), await mailroom.press(asked)]

    assert all("carries out no request" in page.text for page in pages)
    assert "no longer carries it out" in (await company.application.desk.brief(sam, visit.conversation)).text


async def test_an_erasure_waits_for_the_link_and_takes_unconfirmed_threads_too(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    await company.told(ana, "The zeppelin printer jams on every page.")
    assert "zeppelin" in (await mailroom.write(ana.email, "Any news on my printer problem?")).text
    forged = await mailroom.write(ana.email, "My quokka dishwasher does not drain.")
    assert "deleted" in (await mailroom.press(forged, "no")).text

    asked = await mailroom.write(ana.email, "Delete everything you know about me.")
    again = await mailroom.write(ana.email, "Yes, go ahead", answering=asked)
    assert len(company.issues(ana)) == 1
    assert "rcp_" in (await mailroom.press(again)).text
    await company.later(minutes=1)

    files = b"".join(path.read_bytes() for path in company.application.settings.data_dir.iterdir() if path.is_file())
    assert b"zeppelin" not in files and b"quokka" not in files


async def test_a_thread_goes_on_after_its_conversation_has_lapsed(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    first = await mailroom.write(ana.email, "It stands full of water.", subject="Dishwasher does not drain")
    await company.later(days=9)

    second = await mailroom.write(ana.email, "Sorry, I was away. That didn't help.", answering=first)
    await mailroom.press(second)

    assert "filter" in first.text and "hose" in second.text
    assert [step.status for step in company.issues(ana)[0].steps] == ["failed", "suggested"]


async def test_a_reply_that_names_only_the_id_from_amazon_ses_stays_in_its_thread(mailroom):
    ana, mailroom.sent.as_ses = mailroom.company.customer(), True
    first = await mailroom.write(ana.email, "I want to talk to a person about this invoice.")
    answer = mailroom.compose(ana.email, "It is the one from January.", answering=first)
    del answer["References"]

    mailroom.drop(answer.as_bytes(policy=answer.policy.clone(max_line_length=998)))
    await mailroom.replies()

    [visit] = queued(mailroom.company)
    with mailroom.company.store.reading() as memory:
        assert any("January" in event.text for event in memory.log.events(visit))


@pytest.mark.parametrize("as_ses", [False, True])
async def test_a_reps_reply_is_mailed_through_an_outage_and_a_bounce_returns_to_the_rep(mailroom, as_ses):
    mailroom.sent.as_ses = as_ses
    company, ana, sam = mailroom.company, mailroom.company.customer(), mailroom.company.rep()
    mail = mailroom.compose(ana.email, "I want to talk to a person about this invoice.", subject="Invoice")
    mail.add_attachment(PDF, "application", "pdf", filename="invoice.pdf")
    mail.add_attachment(b"MZ\x90\x00\x03" + bytes(200), "application", "octet-stream", filename="setup.exe")
    mailroom.drop(mail)
    [told] = await mailroom.replies()
    [visit] = queued(company)
    with company.store.reading() as memory:
        assert [file.name for file in memory.attachments.of(visit)] == ["invoice.pdf"]
    assert "setup.exe" in told.text and "a person" in told.text

    rep_says(company, sam, visit, "I have corrected the invoice.")
    mailroom.sent.refusals = ["451 Try later"]
    assert await mailroom.replies() == []
    [reply] = await mailroom.replies(minutes=1)
    assert "corrected" in reply.text and "Sam Rivera" in reply.text and reply["Auto-Submitted"] is None
    assert mail["Message-ID"] in reply["References"]

    mailroom.drop(
        b"From: MAILER-DAEMON@example.com\r\nContent-Type: multipart/report; boundary=b\r\n\r\n"
        b"--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; x\r\n\r\nAction: failed\r\n\r\n"
        b"--b\r\nContent-Type: text/rfc822-headers\r\n\r\nMessage-ID: %s\r\n\r\n--b--" % reply["Message-ID"].encode()
    )
    mailroom.sent.refusals = ["550 No such user"]
    assert await mailroom.replies() == []
    with company.store.reading() as memory:
        assert [one.text for one in memory.follow_ups.failed(sam)] == ["I have corrected the invoice."]


@pytest.mark.both_databases
async def test_each_mail_is_answered_once_by_two_workers_and_after_a_lost_mark(mailroom, models, cleanup):
    company = mailroom.company
    other = build(company.application.settings, models=models, clock=company.clock, sender=company.codes)
    cleanup.callback(other.store.close)
    mailroom.drop(mailroom.compose("old@example.com", "This was dealt with last year."), [b"\\Seen"])
    mails = [mailroom.compose(f"p{number}@example.com", "Can I return goods?") for number in range(3)]
    for mail in (*mails, mails[0]):
        mailroom.drop(mail)

    await asyncio.gather(other.mail.intake.collect(), company.application.mail.intake.collect())
    await asyncio.gather(other.assistant.settled(), company.application.assistant.settled())
    await asyncio.gather(other.mail.dispatch.send_due(), company.application.mail.dispatch.send_due())
    mailroom.drop(mails[1])
    await mailroom.replies(minutes=5)

    assert sorted(mail["In-Reply-To"] for mail in mailroom.sent.mails) == sorted(mail["Message-ID"] for mail in mails)


async def test_robots_get_no_answer_and_one_that_hides_is_cut_off(mailroom):
    for sender, headers in (("a@example.com", {"Auto_Submitted": "auto-replied"}), (SUPPORT, {}), ("", {})):
        mailroom.drop(mailroom.compose(sender, "Can I return goods?", **headers))
    assert await mailroom.replies() == []

    for number in range(13):
        mailroom.drop(mailroom.compose("desk@example.org", f"We have opened ticket {number} for you."))

    assert len(await mailroom.replies()) == 10
    assert len(queued(mailroom.company)) == 3


def whole_mails(company, visit):
    with company.store.reading() as memory:
        return [memory.mail_texts.open(visit, seq) for seq in memory.mail_texts.numbers(visit)]


async def test_the_sender_and_the_rep_learn_of_every_file_that_is_not_kept(mailroom):
    mail = mailroom.compose("ana@example.com", "I want to talk to a person.")
    for number in range(1, 36):
        mail.add_attachment(PDF, "application", "pdf", filename=f"page{number}.pdf")
    mailroom.drop(mail)

    [reply] = await mailroom.replies()

    [whole] = whole_mails(mailroom.company, *queued(mailroom.company))
    assert "page31.pdf" in reply.text and "none of the last 5" in reply.text
    assert "[Only in the mailbox: “page21.pdf”" in whole and whole.endswith("“page31.pdf”, and 4 more]")
    mailroom.imap.select_folder("INBOX")
    assert mailroom.imap.search("FLAGGED")


async def test_a_contact_form_reaches_a_rep_whose_answer_goes_to_the_writer(mailroom):
    company = mailroom.company
    company.customer("Mira Holt", email="mira@example.com", records=[KETTLE])
    mailroom.drop((Path(__file__).parent / "samples/contact-form.eml").read_bytes())
    assert await mailroom.replies() == []

    [visit] = queued(company)
    with company.store.reading() as memory:
        assert "My printer does not print" in headline(memory, visit, memory.queue.of(visit)).need
    rep_says(company, company.rep(), visit, "Which printer is it?")

    [reply] = await mailroom.replies()
    assert (visit.proof, reply.recipients) == (None, ["mira@example.com"]) and "Which printer" in reply.text


async def test_a_footer_causes_nothing(mailroom):
    mailroom.drop((Path(__file__).parent / "samples/disclaimer.eml").read_bytes())

    [reply] = await mailroom.replies()

    assert queued(mailroom.company) == [] and "legal" not in reply.text


@pytest.mark.both_databases
async def test_a_rep_can_read_all_of_a_long_mail_but_no_secret_in_it(mailroom):
    ending = "My card is 4111 1111 1111 1111. Please refund ORD-501."
    mailroom.drop(mailroom.compose("ana@example.com", "プリンターが動きません。" * 400 + f"\n\n{ending}"))
    assert await mailroom.replies() == []

    [visit] = queued(mailroom.company)
    [whole] = whole_mails(mailroom.company, visit)

    assert whole.endswith("Please refund ORD-501.") and "4111" not in whole
    with mailroom.company.store.reading() as memory:
        assert len(memory.log.events(visit)[0].text) > 3900
        assert events_of(memory, visit)[0].text == whole


async def test_a_whole_mail_holds_no_link_and_no_secret_that_only_the_question_shows(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    first = await mailroom.write(ana.email, "I want to talk to a person.")
    [visit] = queued(company)
    rep_says(company, company.rep(), visit, "What is your password?")
    await mailroom.replies()
    mailroom.drop(mailroom.compose(ana.email, "Blue7Falcon", answering=first))
    await mailroom.replies()

    [whole] = whole_mails(company, visit)

    assert "/mail/confirm/" in whole and mailroom.link(first)[-20:] not in whole and "Falcon" not in whole


async def test_a_password_that_the_next_mail_names_goes_from_the_whole_mail_too(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    first = await mailroom.write(ana.email, "I want to talk to a person.")
    [visit] = queued(company)
    for text in ("hunter22", "that's my password"):
        mailroom.drop(mailroom.compose(ana.email, text, answering=first))
        await mailroom.replies()

    with company.store.reading() as memory:
        assert "[password removed]" in [event.text for event in memory.log.events(visit)]
    wholes = whole_mails(company, visit)
    assert len(wholes) == 2 and "hunter22" not in wholes[0]


async def test_an_erased_message_does_not_live_on_where_a_later_mail_quotes_it(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    told = mailroom.compose(ana.email, "I want to talk to a person about my quokka.")
    told.text = told.get_content()
    mailroom.drop(told)
    await mailroom.replies()
    mailroom.drop(mailroom.compose(ana.email, "Is anybody there?", answering=told))
    await mailroom.replies()
    [visit] = queued(company)
    assert "quokka" in whole_mails(company, visit)[0]

    with company.store.writing() as memory:
        first, *_, last = (event for event in memory.log.events(visit) if event.author == "customer")
        memory.erasure.items(visit.scope, [first.id])
        with pytest.raises(NotFound):
            memory.mail_texts.open(visit, last.seq)


async def test_mail_that_cannot_be_taken_is_flagged_and_holds_up_no_other(mailroom):
    mailroom.drop(b"From: a@example.com, b@example.com\r\n\r\nHello")
    mailroom.drop(b"From: a@example.com\r\nContent-Type: application/pdf\r\n\r\n" + PDF)

    [reply] = await mailroom.replies()

    mailroom.imap.select_folder("INBOX")
    assert (mailroom.imap.search("FLAGGED"), mailroom.imap.search("ANSWERED")) == ([1], [2])
    assert reply["Subject"] == "Your message to Acme" and "kept what you attached" in reply.text


async def test_the_checks_name_what_is_wrong(mail_settings):
    def settings(**changed):
        return Settings(**mail_settings[0] | changed)

    assert "0 unread" in imap_of(settings()).check() and "Signed in" in await smtp_of(settings()).check()
    with pytest.raises(Refused, match="TELLONCE_IMAP_FOLDER"):
        imap_of(settings(imap_folder="Nowhere")).check()
    with pytest.raises(Refused, match="TELLONCE_IMAP_PASSWORD"):
        imap_of(settings(imap_password="wrong")).check()
    with pytest.raises(Refused, match="_SECURITY"):
        imap_of(settings(imap_security="starttls")).check()
    with pytest.raises(Refused, match="TELLONCE_SMTP_PASSWORD"):
        await smtp_of(settings(smtp_password="wrong")).check()


async def test_a_link_that_went_to_an_address_is_spent_once_that_address_is_replaced(mailroom):
    company, ana = mailroom.company, mailroom.company.customer()
    reply = await mailroom.write(ana.email, "Call me Annie.")

    company.customer(email="new@example.com", phone=ana.phone)

    assert (await mailroom.press(reply)).status_code == 410
    assert company.facts(ana) == {}
