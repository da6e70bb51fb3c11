"""What the journeys of staff share."""

from memory.identity.scopes import Role
from tests.support.company import PASSWORD
from tests.support.desk import session_of


def at_desk(page, company, site, name="Sam Rivera", role=Role.REP, place="desk"):
    page.context.add_cookies([{"name": "tellonce_desk", "value": session_of(company, name, role), "url": site.server}])
    page.goto(f"{site.server}/{place}")
    return page


def press(page, name):
    _click(page.get_by_role("button", name=name).last)


def follow(page, name):
    _click(page.get_by_role("link", name=name).first)


def _click(control):
    """From elsewhere, or a control that lies where the last one did would take this for half of a double click."""
    control.page.mouse.move(0, 0)
    control.click()


def reply(desk, text):
    desk.get_by_role("textbox", name="Reply").fill(text)
    desk.keyboard.press("Enter")


def focus_is_lost(page):
    return page.evaluate("document.activeElement === document.body")


def sign_in(page, name):
    page.get_by_label("Email").fill(f"{name}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
