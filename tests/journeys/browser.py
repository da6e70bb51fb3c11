"""What the Chromium tests share: a company's site on another origin, the widget, and a network that can fail."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Chromium draws its address bar's popups as pages, which is most of what a new window costs. It heeds only the last
# --disable-features, so the second line repeats those of Playwright's that matter here.
CHEAP_FLAGS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PaintHolding,HttpsUpgrades,MediaRouter,LensOverlay,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch",
]


class Site(ThreadingHTTPServer):
    """It embeds the widget for whoever holds `token`, under the policy that docs/setup/chat.md asks for."""

    token = None
    attributes = ""
    css = ""
    language = "en"

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Page)
        self.server = server
        self.url = f"http://localhost:{self.server_port}/"


class _Page(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        token = f'data-token="{site.token}"' if site.token else ""
        page = f"""<!doctype html><html lang="{site.language}"><title>Acme</title>
            <link rel="stylesheet" href="/site.css">
            <meta name="viewport" content="width=device-width"><main><h1>Acme</h1></main>
            <script src="{site.server}/static/widget/embed.js" data-tenant="main" {token} {site.attributes} async>
            </script>"""
        kind, body = ("text/css", site.css) if self.path == "/site.css" else ("text/html", page)
        host, socket = site.server, site.server.replace("http", "ws")
        policy = (
            f"default-src 'self'; script-src {host}; style-src 'self' {host}; connect-src {socket} {host}; "
            f"frame-src {host}; img-src data:"
        )
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def company_site(server):
    with Site(server) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


class Widget:
    def __init__(self, page):
        self.page = page
        self.launcher = page.get_by_role("button", name="Chat with support")
        self.panel = page.get_by_role("dialog", name="Support chat")
        self.log = self.panel.get_by_role("log")
        self.field = self.panel.get_by_role("textbox", name="Message")
        self.said = self.log.locator(".own .bubble")
        self.replies = self.log.locator(".message:not(.mine) .bubble:not(.dots)")

    def open(self):
        self.launcher.click()
        expect(self.replies.first).to_be_visible()
        return self

    def send(self, text):
        self.field.fill(text)
        self.field.press("Enter")

    def say(self, text):
        """Send a message, and wait for the reply."""
        before = self.replies.count()
        self.send(text)
        expect(self.replies.nth(before)).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def stored(self):
        return self.page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])")


class Network:
    """Carries a browser's sockets. While `deaf`, the server's frames are lost; while `down`, none connects."""

    def __init__(self, context):
        self.deaf = self.down = False
        self.lost = []
        self._sockets = []
        context.route_web_socket("**/*", self._connect)

    def cut(self):
        self.down, self.deaf = True, False
        while self._sockets:
            self._sockets.pop().close()

    def _connect(self, browser):
        if self.down:
            return browser.close()
        server = browser.connect_to_server()
        self._sockets += [browser, server]
        return server.on_message(lambda frame: self.lost.append(frame) if self.deaf else browser.send(frame))


def until(page, holds):
    """Wait for something outside the page, while the page and its network go on."""
    for _ in range(1800):
        if holds():
            return
        page.evaluate("new Promise(requestAnimationFrame)")
    raise AssertionError("It never came about.")


def accessibility_faults(page):
    """Return what axe finds in a page or frame, in light and in dark."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(Axe().axe_script)
    faults = []
    # Only colours differ in the dark.
    for scheme, rules in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
        getattr(page, "page", page).emulate_media(color_scheme=scheme)
        options = {"iframes": False, "resultTypes": ["violations"], **rules}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        faults += [f"{scheme} {fault['id']}: {node['html'][:120]}" for fault in found for node in fault["nodes"]]
    return faults


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
