import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.journeys.browser import CHEAP_FLAGS, company_site

PATIENCE_MS = 30_000


# Playwright holds the thread's event loop while it runs, so it must stop before a module of async tests starts.
@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHEAP_FLAGS)


@pytest.fixture
def new_page(chromium, cleanup):
    """Open a page in a browser of its own. An uncaught error in any page fails the test."""
    contexts, errors = [], []

    def new(width=1280, height=800):
        context = chromium.new_context(
            viewport={"width": width, "height": height}, locale="en-GB", timezone_id="UTC", reduced_motion="reduce"
        )
        context.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error.message))
        contexts.append(context)
        return context.new_page()

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(company, serve, cleanup):
    return cleanup.enter_context(company_site(serve(company.application)))
