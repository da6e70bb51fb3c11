"""A link in a mail, and a helpdesk from its set-up to a retry at the desk."""

import re

from imapclient import IMAPClient
from playwright.sync_api import expect

from memory.identity.scopes import Role
from tests.channels.mail.conftest import imap_server, mail_settings  # noqa: F401
from tests.doubles.helpdesks import SECRET, Endpoint
from tests.doubles.mail_servers import PASSWORD
from tests.journeys.browser import accessibility_faults, overflows, until
from tests.support.serving import serving


def test_a_mail_is_confirmed_by_its_link_and_reaches_a_helpdesk(new_company, mail_settings, serve, new_page, cleanup):  # noqa: F811
    settings, sent = mail_settings
    company = new_company(settings=settings | {"imap_poll_seconds": 0.5})
    ana, theirs = company.customer(), Endpoint()
    with company.store.writing() as memory:
        session = memory.staff.start_session(
            memory.staff.add(company.tenant, "ada@example.com", "Ada", None, Role.ADMIN)
        )
        memory.teams.publish(company.tenant, "teams:\n  support: {send_to: webhook}\n", author="test")
    url, staff = serve(company.application), new_page()
    staff.context.add_cookies([{"name": "tellonce_desk", "value": session, "url": url}])

    staff.goto(f"{url}/console#/helpdesks")
    staff.get_by_role("button", name="Webhook").click()
    staff.get_by_label("Address", exact=True).fill(cleanup.enter_context(serving(theirs.app)))
    staff.get_by_label("Webhook signing secret").fill(SECRET)
    staff.get_by_role("button", name="Save").click()
    staff.get_by_role("button", name="Test").click()
    expect(staff.get_by_text("It accepted a signed ping.")).to_be_visible()

    theirs.down = True
    with IMAPClient("127.0.0.1", settings["imap_port"], ssl=False) as imap:
        imap.login(settings["imap_username"], PASSWORD)
        imap.append("INBOX", f"From: {ana.email}\n\nCall me Annie. <i>Please</i> let me talk to a person.")
    until(staff, lambda: sent.mails)
    phone = new_page(375, 700)
    phone.goto(url + re.search(r"/mail/confirm/\S+", sent.mails[0].text)[0])
    expect(phone.get_by_role("blockquote")).to_contain_text("<i>Please</i>")
    assert accessibility_faults(phone) == [] and not overflows(phone) and company.facts(ana) == {}
    phone.get_by_role("button", name="Yes, that was me").click()
    expect(phone.get_by_role("heading", name="Confirmed")).to_be_visible()
    assert company.facts(ana) == {"preferred_name": "Annie"}

    until(staff, lambda: "retrying" in staff.request.get(f"{url}/console/api/helpdesks").text())
    staff.reload()
    expect(staff.get_by_text("Not yet delivered to Webhook.")).to_be_visible()
    assert accessibility_faults(staff) == []
    staff.get_by_role("table").get_by_role("link").click()
    expect(staff.get_by_role("button", name="Try now")).to_be_visible()
    theirs.down = False
    staff.get_by_role("button", name="Try now").click()
    expect(staff.get_by_text("Delivered to Webhook.", exact=True)).to_be_visible()
    assert [ticket.fields["brief"]["verified"] for ticket in theirs.tickets] == [True]
