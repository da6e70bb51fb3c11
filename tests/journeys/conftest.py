import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.journeys.browser import CHEAP_FLAGS, company_site

PATIENCE_MS = 30_000
# The shell is the same engine without the windows, and takes about half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_running = ExitStack()


@cache
def _launch():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE_MS)
    _running.callback(_launch.cache_clear)
    return _running.enter_context(sync_playwright()).chromium.launch(executable_path=path, args=CHEAP_FLAGS)


@pytest.fixture
def chromium():
    """One browser serves all the journeys that run in a row."""
    return _launch()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        # Playwright holds the thread's event loop while it runs, so it must stop before an async test starts.
        if nextitem is None or "chromium" not in nextitem.fixturenames:
            _running.close()


@pytest.fixture
def new_page(chromium, cleanup):
    """Open a page with cookies and storage of its own. An uncaught error in any page fails the test."""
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
