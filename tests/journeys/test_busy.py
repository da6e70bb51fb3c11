from playwright.sync_api import expect

from tests.journeys.browser import Widget, company_site
from tests.support.stalling import behind


def test_a_visitor_who_is_told_to_wait_is_answered_without_writing_again(new_company, serve, cleanup, new_page):
    company = new_company(settings={"max_waiting_turns": 8})
    site, page = cleanup.enter_context(company_site(url := serve(company.application))), new_page()
    page.goto(site.url)
    widget = Widget(page)

    with behind(company, url, waiting=1):
        widget.launcher.click()
        expect(widget.panel).to_contain_text("We are very busy just now")
        widget.send("My dishwasher does not drain")
        expect(widget.log).to_contain_text("My dishwasher does not drain")

    expect(widget.replies.last).to_contain_text("Clean the filter")
    expect(widget.said).to_have_count(1)
    expect(widget.panel).not_to_contain_text("busy")
