"""A company's own system behind the connector protocol, on loopback."""

import base64
import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class CompanySystem:
    def __init__(self):
        self.secret = ""
        self.customers, self.records, self.notes, self.done = [], {}, {}, {}
        self.received = []
        """Every action that arrived, repeats included."""
        self.mishaps = {}
        """By type of request, what goes wrong the next time: "down", "garbage", or "hang_after" doing it."""
        self._closing = threading.Event()
        system = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = system._handle(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
                if status:
                    self.send_response(status)
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/tellonce"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _handle(self, headers, body):
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.{body.decode()}".encode()
        expected = hmac.new(base64.b64decode(self.secret.removeprefix("whsec_")), signed, hashlib.sha256).digest()
        if headers["webhook-signature"] != f"v1,{base64.b64encode(expected).decode()}":
            return 401, b""
        request = json.loads(body)
        mishap = self.mishaps.pop(request["type"], None)
        if mishap in ("down", "garbage"):
            return (503, b"") if mishap == "down" else (200, b"<html>")
        answer = json.dumps(self._answer(request["type"], request["data"])).encode()
        if mishap == "hang_after":
            self._closing.wait()
            return None, b""
        return 200, answer

    def _answer(self, kind, data):
        match kind:
            case "customers.find":
                return {"customers": [card for card in self.customers if data.items() <= card.items()]}
            case "records.list":
                return {"records": self.records.get(data["customer"], [])}
            case "action.do":
                self.received.append(data)
                return self.done.setdefault(data["key"], {"status": "done"})
            case "action.status":
                return self.done.get(data["key"], {"status": "unknown"})
        self.notes[data["key"]] = data["text"]
        return {}
