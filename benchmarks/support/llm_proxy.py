"""Stands between the product and a model's endpoint, and keeps what the product sends."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_PASSED_ON = ("authorization", "content-type", "retry-after")


def _quotes(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("quote", {}).get("enum", ())
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from _quotes(part)


@contextmanager
def relay(upstream: str, prompts: list[list[str]]) -> Iterator[str]:
    """Yield a base URL. Each request adds to `prompts` its instructions, the quotations in its schema, and its data."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self._pass_on(None)

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            request = json.loads(body)
            instructions, data = (message["content"] for message in request["messages"])
            prompts.append([instructions, json.dumps([*_quotes(request.get("response_format"))]), data])
            self._pass_on(body)

        def _pass_on(self, body: bytes | None) -> None:
            headers = {name: self.headers[name] for name in _PASSED_ON if name in self.headers}
            url = upstream.rstrip("/") + self.path
            with (
                suppress(httpx.TransportError, ConnectionError),
                httpx.stream(self.command, url, content=body, headers=headers, timeout=None) as response,
            ):
                self.send_response(response.status_code)
                for name in response.headers.keys() & _PASSED_ON:
                    self.send_header(name, response.headers[name])
                self.end_headers()
                for chunk in response.iter_bytes():
                    self.wfile.write(chunk)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
